#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/analysis/dataset.h"
#include "core/sim/run_view.h"
#include "core/study/comparison.h"
#include "core/study/comparison_results.h"
#include "core/study/plan.h"

namespace banditlab {

/// A named scenario. It is shared, not copied, between undo steps and with the worker.
struct Branch {
    std::string name;
    std::shared_ptr<const Scenario> scenario;

    bool operator==(const Branch& other) const {
        return name == other.name && (scenario == other.scenario || *scenario == *other.scenario);
    }
};

/// The source of the counts that a new project starts with.
inline constexpr auto exampleSource = "the passkey example";

/// What the user edits.
struct Project {
    std::vector<Branch> branches; ///< at least one, with different names
    std::size_t active = 0;
    std::optional<std::size_t> compared; ///< another branch, drawn beside the active one

    std::shared_ptr<const Dataset> data = std::make_shared<const Dataset>(); ///< real counts; never null
    AnalysisOptions analysis;
    Comparison comparison;
    PlanRequest plan;

    static Project of(Scenario scenario);
    /// With the least scenario that is valid, for where none is needed.
    static Project blank() { return of(Scenario::of(1, {{"A"}})); }
    const Scenario& scenario() const { return *branches[active].scenario; }
    std::string comparedName() const { return compared ? branches[*compared].name : ""; }
    /// Validated. Throws InputError.
    Scenario scenarioOf(const Contender& contender) const {
        return withSettings(*branches[contender.branch.value_or(comparison.base)].scenario, contender.changes);
    }
    /// Throws InputError.
    ComparisonResults::Request comparisonRequest() const;
    bool operator==(const Project& other) const;
};

/// Enough of a run's state to notice when a replay comes out differently.
struct Fingerprint {
    UserCount users = 0;
    UserCount conversions = 0;
    std::vector<UserCount> visitors; ///< by variant id

    static Fingerprint of(const RunView& view);
    bool operator==(const Fingerprint&) const = default;
};

enum class Page { Simulate, Compare, Analyse, Plan, Learn, Live };
inline constexpr auto pageKeys =
    std::to_array<std::string_view>({"simulate", "compare", "analyse", "plan", "learn", "live"});

/// Where the user left off.
struct Bookmark {
    UserCount position = 0;
    std::optional<Fingerprint> result;
    bool hideTrueRates = false;
    Page page = Page::Simulate;

    bool operator==(const Bookmark&) const = default;
};

struct SavedProject {
    Project project;
    Bookmark bookmark;
    bool plainScenario = false; ///< it was read from a scenario file

    bool operator==(const SavedProject&) const = default;
};

/// Says how a replay differs from the saved result; nothing if it does not.
std::optional<std::string> replayMismatch(const Fingerprint& saved, const RunView& replayed);

} // namespace banditlab
