#pragma once

#include <optional>

#include "core/study/audit.h"

// How long an experiment will take, and what it will cost, before it starts.
namespace banditlab {

struct PlanRequest {
    double baseRate = 0.05;
    double lift = 0.2; ///< the smallest worth finding, relative to the base rate
    std::int64_t variants = 2;
    double dailyUsers = 1'000;
    double power = 0.8;        ///< of the classical test
    bool fromCounts = false;   ///< whether posteriors take the place of the base rate and the variants
    Goal goal = Goal::Highest; ///< where lower is better, the lift is a fall

    /// The rate of the variant that is better by this lift.
    double rateWith(double relativeLift) const {
        return baseRate * (goal == Goal::Highest ? 1 + relativeLift : 1 - relativeLift);
    }
    bool operator==(const PlanRequest&) const = default;
};

/// Throws InputError.
void validate(const PlanRequest& request);

enum class Design { Thompson, TopTwo, Classical };

inline constexpr auto designKeys = std::to_array<std::string_view>({"thompson", "top_two", "classical"});

struct DesignFigures {
    Design design = Design::Thompson;
    std::optional<double> threshold; ///< a bandit's chance to be best that ends the test
    /// Over independent groups of runs, since runs in a group may share their true rates.
    RunningMean pickedBest;
    RunningMean pickedWrong;
    RunningMean regret;
    std::vector<double> days; ///< ascending: when each run that named a winner did so
    std::int64_t runs = 0;

    /// The days within which this share of all runs had named a winner, if so many ever did.
    std::optional<double> daysUntil(double share) const;
};

struct Plan {
    PlanRequest request;
    double classicalUsers = 0; ///< in all
    UserCount horizon = 0;     ///< users over which every design is judged; 0 if it is too large to simulate
    /// The smallest lift that the classical test finds in four weeks, if the request needs over three months.
    /// Infinite if there is none.
    std::optional<double> findableLift;
    std::vector<DesignFigures> designs;

    double classicalDays() const { return classicalUsers / request.dailyUsers; }
};

struct PlanOptions {
    /// If any are given, each group of runs draws its true rates from them, and they set the base rate and the
    /// number of variants. Otherwise one variant has the lift.
    std::vector<Beta> posteriors;
    std::optional<std::int64_t> runs; ///< by default, as many as take a few seconds
    unsigned threads = 1;
    Progress progress;
    std::function<void(const Plan&)> soFar; ///< called before the first design, and after each
};

Plan makePlan(PlanRequest request, const PlanOptions& options);

} // namespace banditlab
