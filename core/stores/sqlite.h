#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

// Just enough of SQLite's C interface. Every failure throws StoreDown.
namespace banditlab::sqlite {

class Database {
public:
    explicit Database(const std::string& path);

    void execute(const char* sql);
    std::int64_t lastRowAdded() const;
    /// Notes which files the database and its write-ahead log are.
    void rememberFiles() { files_ = identifyFiles(); }
    /// SQLite goes on writing to a file that has been deleted or replaced, and it is all lost when that is
    /// closed.
    void requireSameFiles() const;
    /// Never throws.
    void rollBack();
    sqlite3* handle() const { return handle_.get(); }

private:
    using Inodes = std::array<std::uint64_t, 2>; ///< 0 for a file that is not there

    Inodes identifyFiles() const;

    Inodes files_{};
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

class Statement {
public:
    Statement(Database& database, const char* sql);

    /// Starts it on these values, which must outlive its rows. Returns whether there is a row.
    template <class... Values>
    bool operator()(const Values&... values) {
        reset();
        int place = 0;
        (bind(++place, values), ...);
        return next();
    }
    bool next();

    std::optional<std::int64_t> optionalNumber(int column) const;
    std::int64_t number(int column) const { return optionalNumber(column).value_or(0); }
    std::string_view text(int column) const;

private:
    void reset();
    void bind(int place, std::optional<std::int64_t> number);
    void bind(int place, const std::string& text);

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

/// Rolls back unless it is committed.
class Transaction {
public:
    enum Kind { Reading, Writing };

    Transaction(Database& database, Kind kind);
    ~Transaction() { database_.rollBack(); }
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    void commit();

private:
    Database& database_;
};

} // namespace banditlab::sqlite
