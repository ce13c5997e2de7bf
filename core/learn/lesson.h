#pragma once

#include <map>
#include <variant>

#include "core/numeric/interval.h"
#include "core/project/project.h"

// A lesson as data: what each step says, what it puts on the workbench, and where its figures come from.
namespace banditlab {

/// What a step puts on the workbench.
struct Stage {
    Page page = Page::Simulate;
    Project project;
    std::vector<std::string> shown; ///< charts, controls and other parts of the page, by name
    UserCount from = 0;
    UserCount to = 0; ///< it plays by itself until this user
    double speed = 1'000;
    bool hideTrueRates = false;

    /// Of any variant that the project's scenario has at some time, even one that joins late.
    std::optional<VariantId> findVariant(const std::string& name) const;
    bool operator==(const Stage&) const = default;
};

/// A number in a lesson's text. The engine computes it when the lesson is read.
struct LessonFigure {
    /// A figure in the JSON that the command for the stage's page would print.
    struct Printed {
        std::string path;
        std::optional<std::string> over; ///< another, to divide by
    };
    /// The user by which a variant has first led in traffic, in this share of runs.
    struct Lead {
        std::string variant;
        double quantile = 0.5;
        UserCount window = 0; ///< the traffic that counts; 0 for all of it
    };
    /// The share of runs in which a variant's share of traffic ends outside a range.
    struct Uneven {
        std::string variant;
        Interval range;
    };
    /// A number, or another figure's name.
    using Bound = std::variant<double, std::string>;

    Stage source; ///< a run is read at `from`
    std::variant<Printed, Lead, Uneven> measure;
    bool percent = false;
    int decimals = 0;
    /// What the text claims of it.
    std::optional<Bound> above;
    std::optional<Bound> below;
};

struct Lesson {
    struct Step {
        std::string title;
        std::string text; ///< literal, but for {figure}
        Stage stage;
        std::vector<std::string> choices; ///< predictions to pick from
        std::size_t answer = 0;
        bool reveals = false; ///< whether it says how the latest prediction did
    };

    std::string title;
    std::string summary;
    std::vector<Step> steps; ///< at least one
    std::map<std::string, LessonFigure> figures;
};

/// A stretch of a step's text.
struct Passage {
    std::string text;
    bool isFigure = false; ///< then the text is its name
};

std::vector<Passage> passagesOf(const std::string& text);

/// The parts of a page that a step can show, other than its charts.
std::vector<std::string_view> partsOf(Page page);
std::vector<std::string_view> chartsOf(Page page);

} // namespace banditlab
