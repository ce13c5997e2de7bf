#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/input_error.h"
#include "core/import/dates.h"

namespace banditlab {

/// How to read a table. Whatever is not given is guessed, or asked for. Columns go by their headers.
struct ImportOptions {
    enum class Blank { Zero, Skip };
    enum class Overlap { Latest, Add };

    /// One of several variants side by side.
    struct Pair {
        std::string name;
        std::string conversions;
        std::string visitors;

        bool operator==(const Pair&) const = default;
    };

    // Words that stand in for a column or a sheet.
    static constexpr auto bySheet = "@sheet";
    static constexpr auto byFile = "@file";
    static constexpr auto allSheets = "@all";
    static constexpr auto anyValue = "*";
    static constexpr auto noColumn = "none";

    std::vector<std::string> variant; ///< several name a variant together
    std::optional<std::string> conversions;
    std::optional<std::string> visitors;
    std::vector<Pair> columns;
    std::optional<std::string> date;
    std::optional<std::string> segment;
    std::vector<std::string> where; ///< as typed, since only a header can tell where a column's name ends
    std::vector<std::string> sheets;
    std::optional<bool> keepHiddenRows;
    std::optional<bool> keepNotEnrolled;
    std::optional<Overlap> overlap;
    std::optional<Blank> blank;
    std::optional<bool> runningTotals;
    std::optional<bool> ignoreCase;
    std::optional<DateOrder> dateOrder;
    std::optional<char> decimal;
    std::optional<std::string> encoding;

    /// Takes an option by its name on the command line, less the dashes. Throws InputError, also for a second
    /// value where there can be only one.
    void set(std::string_view option, const std::string& value);
    /// Whether only the sheets that are named are read.
    bool namesSheets() const;
    bool operator==(const ImportOptions&) const = default;
};

/// An answer that an option can take, and what it means.
struct ImportChoice {
    std::string value;
    std::string meaning;
};

struct ImportOptionInfo {
    const char* name;
    const char* shape; ///< of its value, for the help
    const char* help;
    std::vector<ImportChoice> choices; ///< if there are only a few
    bool repeatable = false;
};

const std::vector<ImportOptionInfo>& importOptionInfo();
const ImportOptionInfo& importOptionInfo(std::string_view option);

/// The table can be read in more than one way, and the readings differ. The command line stops with the
/// message; the dialog asks.
class ImportQuestion : public InputError {
public:
    /// With no choices given, they are the option's own.
    ImportQuestion(const std::string& place, const std::string& question, const std::string& option,
                   const std::vector<ImportChoice>& choices = {});

    struct Details {
        std::string question; ///< with its place, and no word of the command line
        std::string option;
        std::vector<ImportChoice> choices;
    };

    const Details& details() const { return *details_; }

private:
    explicit ImportQuestion(Details details);

    std::shared_ptr<const Details> details_; ///< shared, so that copying cannot throw
};

} // namespace banditlab
