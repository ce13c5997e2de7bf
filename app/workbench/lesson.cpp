#include <fmt/format.h>

#include "app/workbench/subcommands.h"
#include "core/learn/lesson_figures.h"
#include "core/learn/lesson_file.h"

namespace banditlab {

void printLesson(const std::string& file) {
    const Lesson lesson = openLesson(QString::fromStdString(file));
    const FigureValues values = computeFigures(lesson);
    fmt::print("{}\n", lesson.title);
    for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
        const Lesson::Step& step = lesson.steps[index];
        fmt::print("\n{}. {}\n", index + 1, step.title);
        for (const auto& [text, isFigure] : passagesOf(step.text))
            fmt::print("{}", isFigure ? figureText(lesson.figures.at(text), values.at(text)) : text);
        fmt::print("\n");
        for (std::size_t i = 0; i < step.choices.size(); ++i)
            fmt::print("  [{}] {}\n", i == step.answer ? 'x' : ' ', step.choices[i]);
    }
    if (const auto faults = falseClaims(lesson, values); !faults.empty())
        throw InputError(file, fmt::format("{}", fmt::join(faults, " ")));
}

} // namespace banditlab
