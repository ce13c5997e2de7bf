#pragma once

#include <optional>
#include <string>
#include <string_view>

// What people call their columns.
namespace banditlab {

enum class Role {
    Variant,
    Conversions,
    Visitors,
    Date,
    Segment,
    Failures,
    Scope ///< rows with different values in it must not be added up: experiments, or metrics
};

inline constexpr int surestRank = 0;
/// Up to here, a header says "variant", "group" or "version". Later ones, such as "name", may mean anything.
inline constexpr int lastPlainVariantRank = 2;

/// How surely a header names this role: the lower the surer, and none is not at all.
std::optional<int> rankAs(Role role, std::string_view header);

bool namesAnyRole(std::string_view header);

/// Whether the header sounds like one visitor's yes or no, such as "converted".
bool soundsLikeOutcome(std::string_view header);

/// Whether it has a word for something that users do, as "retention_7" and "has_paid" have.
bool soundsLikeAction(std::string_view header);
/// Whether it says what users are, as "is_mobile" does.
bool soundsLikeAttribute(std::string_view header);
bool soundsLikeMoney(std::string_view header);
/// "Sales" are a count in some tables, and money in others.
bool mayBeMoney(std::string_view header);
bool soundsLikeIdentifier(std::string_view header);
/// Whether it names or numbers experiments, under any prefix: "trial_test_id".
bool identifiesExperiments(std::string_view header);
/// Whether it counts what one person can have many of, such as sessions or impressions.
bool countsRepeatedEvents(std::string_view header);

/// Whether it counts something that nobody wants more of, such as churn or refunds.
bool soundsUnwanted(std::string_view header);
/// Whether it has a word for a date or a time.
bool soundsLikeDate(std::string_view header);
/// Whether a date under it would be that of something other than the visit, such as a purchase or a birth.
bool datesSomethingElse(std::string_view header);
/// Whether it holds the campaigns or the like, within each of which variants should be compared.
bool soundsLikeCampaign(std::string_view header);

bool soundsCumulative(std::string_view header);
bool soundsPerPeriod(std::string_view header);
/// Whether it is a rate, a cost or the like, which no count is.
bool soundsDerived(std::string_view header);
/// Whether a segment's name, such as "All users", means everyone.
bool meansEveryone(std::string_view name);

/// What is left of a header such as "Control visitors" without its word for the role, if it has one.
std::optional<std::string> variantInHeader(Role role, std::string_view header);

} // namespace banditlab
