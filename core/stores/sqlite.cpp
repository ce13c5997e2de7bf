#include "core/stores/sqlite.h"

#include <sqlite3.h>
#include <sys/stat.h>

#include "core/service/store.h"

namespace banditlab::sqlite {
namespace {

constexpr int busyTimeoutMs = 2'000;

void check(int status, sqlite3* database) {
    if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        throw StoreDown(std::string("SQLite: ") + sqlite3_errmsg(database));
}

// A statement that was left on a row would hold its snapshot open past the transaction.
void resetAll(sqlite3* database) {
    for (sqlite3_stmt* statement = sqlite3_next_stmt(database, nullptr); statement != nullptr;
         statement = sqlite3_next_stmt(database, statement))
        sqlite3_reset(statement);
}

} // namespace

Database::Database(const std::string& path) : handle_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    const int status = sqlite3_open_v2(
        path.c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    handle_.reset(opened);
    check(status, opened);
    sqlite3_busy_timeout(opened, busyTimeoutMs);
}

void Database::execute(const char* sql) {
    check(sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr), handle());
}

std::int64_t Database::lastRowAdded() const {
    return sqlite3_last_insert_rowid(handle());
}

Database::Inodes Database::identifyFiles() const {
    const auto inodeOf = [](const char* path) {
        struct stat status{};
        return stat(path, &status) == 0 ? status.st_ino : 0;
    };
    const char* path = sqlite3_db_filename(handle(), "main");
    return {inodeOf(path), inodeOf(sqlite3_filename_wal(path))};
}

void Database::requireSameFiles() const {
    if (identifyFiles() != files_)
        throw StoreDown(
            "the database or its -wal file has been deleted, moved or replaced; put it back, or start the "
            "server again");
}

void Database::rollBack() {
    resetAll(handle());
    if (sqlite3_get_autocommit(handle()) == 0) sqlite3_exec(handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

Statement::Statement(Database& database, const char* sql) : handle_(nullptr, sqlite3_finalize) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(database.handle(), sql, -1, &prepared, nullptr), database.handle());
    handle_.reset(prepared);
}

void Statement::reset() {
    sqlite3_reset(handle_.get());
}

void Statement::bind(int place, std::optional<std::int64_t> number) {
    check(number ? sqlite3_bind_int64(handle_.get(), place, *number) : sqlite3_bind_null(handle_.get(), place),
          sqlite3_db_handle(handle_.get()));
}

void Statement::bind(int place, const std::string& text) {
    check(sqlite3_bind_text64(handle_.get(), place, text.data(), text.size(), nullptr, SQLITE_UTF8),
          sqlite3_db_handle(handle_.get()));
}

bool Statement::next() {
    const int status = sqlite3_step(handle_.get());
    check(status, sqlite3_db_handle(handle_.get()));
    return status == SQLITE_ROW;
}

std::optional<std::int64_t> Statement::optionalNumber(int column) const {
    if (sqlite3_column_type(handle_.get(), column) == SQLITE_NULL) return std::nullopt;
    return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Statement::text(int column) const {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

Transaction::Transaction(Database& database, Kind kind) : database_(database) {
    database.execute(kind == Writing ? "BEGIN IMMEDIATE" : "BEGIN");
}

void Transaction::commit() {
    resetAll(database_.handle());
    database_.execute("COMMIT");
}

} // namespace banditlab::sqlite
