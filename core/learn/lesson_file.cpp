#include "core/learn/lesson_file.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <QDir>

#include "core/base/input_error.h"
#include "core/base/require.h"
#include "core/base/whole_file.h"
#include "core/formats/dataset_json.h"
#include "core/formats/scenario_json.h"
#include "core/import/importer.h"

namespace banditlab {
namespace {

constexpr std::size_t mostOfEach = 200; // branches, data sets, figures or steps
constexpr double mostRuns = 100'000;
constexpr double mostDecimals = 6;
constexpr std::size_t mostChoices = 6;
constexpr double slowestSpeed = 0.5; // users a second
constexpr double fastestSpeed = 1e6;
constexpr std::size_t mostChartsShown = 4;

const JsonNode::Words sourceKeys{"run", "beside", "compare", "analyse", "from"};

JsonNode::Words operator+(JsonNode::Words words, const JsonNode::Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

double within(const JsonNode& node, double low, double high) {
    requireRange(node.path(), node.number(), low, high);
    return node.number();
}

UserCount userIn(const JsonNode& parent, std::string_view key, UserCount otherwise) {
    const auto node = parent.find(key);
    if (!node) return otherwise;
    within(*node, 0, limits::users);
    return node->whole();
}

std::optional<LessonFigure::Bound> boundIn(const JsonNode& parent, std::string_view key) {
    const auto node = parent.find(key);
    if (!node) return std::nullopt;
    if (node->isText()) return node->text();
    return node->number();
}

std::vector<std::string> keysOf(const JsonNode& parent, std::string_view key) {
    const auto node = parent.find(key);
    std::vector<std::string> keys = node ? node->keys() : std::vector<std::string>();
    if (keys.size() > mostOfEach) node->refuse(fmt::format("there are more than the limit of {}", mostOfEach));
    return keys;
}

template <class Value>
const Value& lookUp(const std::map<std::string, Value>& known, const JsonNode& name, const char* where) {
    const auto found = known.find(name.text());
    if (found == known.end())
        name.refuse(fmt::format(R"("{}" is not among the lesson's {})", name.text(), where));
    return found->second;
}

class Reader {
public:
    explicit Reader(const JsonNode& root) {
        if (const auto runs = root.find("runs")) runs_ = std::llround(within(*runs, 2, mostRuns));
        for (const std::string& name : keysOf(root, "branches"))
            readBranch(root["scenario"], name, root["branches"][name]);
        for (const std::string& name : keysOf(root, "data")) readData(name, root["data"][name]);
    }

    LessonFigure figure(const JsonNode& node) const {
        node.allowOnly(sourceKeys + JsonNode::Words{"path", "over", "lead", "quantile", "window", "uneven",
                                                    "outside", "percent", "decimals", "above", "below"});
        LessonFigure figure{source(node, limits::users)};
        readMeasure(node, figure);
        node.read("percent", figure.percent);
        if (const auto decimals = node.find("decimals"))
            figure.decimals = static_cast<int>(within(*decimals, 0, mostDecimals));
        figure.above = boundIn(node, "above");
        figure.below = boundIn(node, "below");
        return figure;
    }

    Lesson::Step step(const JsonNode& node, const Lesson& lesson) const {
        const JsonNode::Words textKeys{"title", "text", "choices", "answer", "reveal"};
        const bool staged =
            lesson.steps.empty() || node.find("run") || node.find("compare") || node.find("analyse");
        node.allowOnly(staged
                           ? textKeys + sourceKeys + JsonNode::Words{"show", "to", "speed", "hide_true_rates"}
                           : textKeys);
        Lesson::Step step{node["title"].text(), node["text"].text(),
                          staged ? stage(node) : lesson.steps.back().stage};
        for (const auto& [name, isFigure] : passagesOf(step.text))
            if (isFigure && !lesson.figures.contains(name))
                node["text"].refuse(fmt::format("{{{}}} is not among the lesson's figures", name));
        if (const auto choices = node.find("choices")) {
            for (const JsonNode& choice : choices->items()) step.choices.push_back(choice.text());
            if (step.choices.size() < 2 || step.choices.size() > mostChoices)
                choices->refuse(fmt::format("give from 2 to {} choices", mostChoices));
            step.answer = node["answer"].oneOf(JsonNode::Words(step.choices.begin(), step.choices.end()));
        }
        node.read("reveal", step.reveals);
        if (step.reveals && std::ranges::all_of(lesson.steps, [](const Lesson::Step& earlier) {
                return earlier.choices.empty();
            }))
            node["reveal"].refuse("no earlier step has choices");
        return step;
    }

private:
    void readBranch(const JsonNode& base, const std::string& name, const JsonNode& patch) {
        requireName(patch.path(), name);
        nlohmann::json merged{{"format", 1}};
        for (const JsonNode& part : {base, patch}) {
            part.keys(); // it must be an object
            merged.merge_patch(part.json());
        }
        branches_[name] = {name, std::make_shared<const Scenario>(
                                     readScenario(JsonNode(merged, "scenario with " + patch.path())))};
    }

    void readData(const std::string& name, const JsonNode& node) {
        node.allowOnly({"rows", "analysis"});
        QByteArray text;
        for (const JsonNode& row : node["rows"].items()) text.append(row.text()).append('\n');
        ImportPreview unused;
        Dataset counts = importTables({{QString::fromStdString(node.path()), text}}, {}, unused).data;
        counts.source = name;
        counts.notes.clear();
        Project project = Project::blank();
        counts.metric.goal = Goal::Highest; // a lesson says so if lower is better; nothing is guessed
        if (const auto options = node.find("analysis")) {
            project.analysis = readAnalysisOptions(*options, counts.variants.size());
            counts.metric.goal = readGoal(*options);
        }
        project.data = std::make_shared<const Dataset>(std::move(counts));
        data_[name] = std::move(project);
    }

    Stage source(const JsonNode& node, UserCount usualFrom) const {
        if (const auto name = node.find("analyse")) return {Page::Analyse, lookUp(data_, *name, "data")};
        Stage stage{.from = userIn(node, "from", usualFrom)};
        Project& project = stage.project;
        if (const auto names = node.find("compare")) {
            stage.page = Page::Compare;
            project.comparison = {.base = 0, .contenders = {}, .runs = runs_};
            for (const JsonNode& name : names->items()) {
                project.comparison.contenders.push_back({project.branches.size()});
                project.branches.push_back(lookUp(branches_, name, "branches"));
            }
            if (project.branches.empty() || project.branches.size() > Comparison::mostContenders)
                names->refuse(fmt::format("name from 1 to {} branches", Comparison::mostContenders));
            return stage;
        }
        if (!node.find("run")) node.refuse("it needs one of run, compare and analyse");
        project.branches = {lookUp(branches_, node["run"], "branches")};
        project.comparison.runs = runs_;
        if (const auto rival = node.find("beside")) {
            project.branches.push_back(lookUp(branches_, *rival, "branches"));
            project.compared = 1;
        }
        return stage;
    }

    Stage stage(const JsonNode& node) const {
        Stage stage = source(node, 0);
        const JsonNode::Words charts = chartsOf(stage.page);
        const JsonNode::Words names = charts + partsOf(stage.page);
        std::size_t chartsShown = 0;
        for (const JsonNode& name : node["show"].items()) {
            const bool isChart = name.oneOf(names) < charts.size();
            if (isChart) ++chartsShown;
            stage.shown.push_back(name.text());
        }
        if (chartsShown == 0 || chartsShown > mostChartsShown)
            node["show"].refuse(fmt::format("show from 1 to {} charts", mostChartsShown));
        for (const char* key : {"from", "to"})
            if (const auto user = node.find(key))
                within(*user, 0, static_cast<double>(stage.project.scenario().users));
        stage.to = userIn(node, "to", 0);
        if (const auto speed = node.find("speed")) stage.speed = within(*speed, slowestSpeed, fastestSpeed);
        node.read("hide_true_rates", stage.hideTrueRates);
        return stage;
    }

    static std::string variantIn(const JsonNode& name, const Stage& source) {
        std::string variant = name.text();
        if (source.page == Page::Simulate && source.findVariant(variant)) return variant;
        name.refuse("it must name a variant of the branch under \"run\"");
    }

    static void readMeasure(const JsonNode& node, LessonFigure& figure) {
        if (const auto variant = node.find("lead")) {
            figure.measure = LessonFigure::Lead{variantIn(*variant, figure.source),
                                                within(node["quantile"], 0, 1), userIn(node, "window", 0)};
        } else if (const auto uneven = node.find("uneven")) {
            const std::vector<JsonNode> ends = node["outside"].items();
            if (ends.size() != 2)
                node["outside"].refuse("give the lowest and the highest share, such as [0.4, 0.6]");
            figure.measure = LessonFigure::Uneven{variantIn(*uneven, figure.source),
                                                  {within(ends[0], 0, 1), within(ends[1], 0, 1)}};
        } else {
            const auto over = node.find("over");
            figure.measure =
                LessonFigure::Printed{node["path"].text(), over ? std::optional(over->text()) : std::nullopt};
        }
    }

    std::int64_t runs_ = 1'000;
    std::map<std::string, Branch> branches_;
    std::map<std::string, Project> data_;
};

} // namespace

Lesson parseLesson(std::string_view text) {
    const nlohmann::json json = parseJson(text);
    const JsonNode root(json);
    requireKnownFormat(root);
    root.allowOnly({"format", "title", "summary", "runs", "scenario", "branches", "data", "figures", "steps"});
    const Reader reader(root);
    Lesson lesson{root["title"].text(), root.find("summary") ? root["summary"].text() : ""};
    for (const std::string& name : keysOf(root, "figures"))
        lesson.figures[name] = reader.figure(root["figures"][name]);
    for (const auto& [name, figure] : lesson.figures)
        for (const char* key : {"above", "below"})
            if (const auto bound = root["figures"][name].find(key); bound && bound->isText())
                lookUp(lesson.figures, *bound, "figures");
    const std::vector<JsonNode> steps = root["steps"].items();
    if (steps.empty() || steps.size() > mostOfEach)
        root["steps"].refuse(fmt::format("give from 1 to {} steps", mostOfEach));
    for (const JsonNode& step : steps) lesson.steps.push_back(reader.step(step, lesson));
    return lesson;
}

Lesson openLesson(const QString& path) {
    try {
        return parseLesson(readTextFile(path));
    } catch (const InputError& fault) {
        throw InputError(path.toStdString(), fault.what());
    }
}

bool isLessonFile(const QString& path) {
    return path.endsWith(".lesson", Qt::CaseInsensitive);
}

QStringList builtInLessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

} // namespace banditlab
