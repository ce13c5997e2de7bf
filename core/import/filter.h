#pragma once

#include <span>
#include <string>

namespace banditlab {

/// One --where.
struct Filter {
    enum class Relation { Equal, Unequal, Less, AtMost, Greater, AtLeast };

    std::string column;
    Relation relation = Relation::Equal;
    std::string value;

    /// The text has =, < or > in it. So may a header, so the longest that fits is taken.
    static Filter parse(const std::string& text, std::span<const std::string> headers);

    bool comparesOrder() const { return relation != Relation::Equal && relation != Relation::Unequal; }
    /// COL=*, which only says that the column's values may be added up.
    bool keepsAll() const;
    /// "device != bot".
    std::string text() const;
};

} // namespace banditlab
