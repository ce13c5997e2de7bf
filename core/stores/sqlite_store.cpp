#include <algorithm>

#include <fmt/format.h>

#include <QLockFile>

#include "core/base/input_error.h"
#include "core/stores/row_index.h"
#include "core/stores/sqlite.h"
#include "core/stores/stores.h"

namespace banditlab {
namespace {

using sqlite::Statement;
using sqlite::Transaction;

constexpr std::int64_t applicationId = 0x42616e64; // "Band"
constexpr std::int64_t schemaVersion = 1;

constexpr auto schema = R"(
CREATE TABLE tests (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, spec TEXT NOT NULL,
    users INTEGER NOT NULL DEFAULT 0, pages INTEGER NOT NULL DEFAULT 0, clock INTEGER NOT NULL DEFAULT 0);
CREATE TABLE journal (
    test INTEGER NOT NULL, page INTEGER NOT NULL, lines TEXT NOT NULL, PRIMARY KEY (test, page)) WITHOUT ROWID;
CREATE TABLE users (
    row INTEGER PRIMARY KEY AUTOINCREMENT, test INTEGER NOT NULL, id TEXT NOT NULL, number INTEGER NOT NULL,
    variant INTEGER NOT NULL, converted INTEGER, expires INTEGER NOT NULL);
CREATE INDEX users_by_expiry ON users (expires);
)";

sqlite::Database opened(const std::string& path) {
    // SQLite reads these as a database in memory, or as a URI that may ask for one.
    if (path.empty() || path == ":memory:" || path.starts_with("file:"))
        throw InputError("--database", "it must be the path of a file, and not a URI");
    // Two servers that start together would both make the tables, and the switch to WAL does not wait its turn.
    QLockFile starting(QString::fromStdString(path + "-starting"));
    starting.lock();
    sqlite::Database database(path);
    const auto ask = [&](const char* sql) {
        Statement question(database, sql);
        return question() ? question.number(0) : 0;
    };
    const bool fresh = ask("SELECT count(*) FROM sqlite_schema") == 0;
    if (!fresh && ask("PRAGMA application_id") != applicationId)
        throw InputError(path, "this is another program's database");
    if (ask("PRAGMA user_version") > schemaVersion)
        throw InputError(path, "it was made by a newer Banditlab; update this one");
    database.execute("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
    if (fresh)
        database.execute(fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                                     schema, applicationId, schemaVersion)
                             .c_str());
    return database;
}

class SqliteStore : public Store {
public:
    explicit SqliteStore(const std::string& path) : database_(opened(path)) {
        const Transaction reading(database_, Transaction::Reading);
        indexNewRows();
        database_.rememberFiles();
    }

    bool create(const std::string& name, const std::string& spec, journal::Time /*now*/) override {
        return write([&] { return addTest_(name, spec); });
    }

    void remove(const Test& test) override {
        write([&] {
            dropTest_(test.id);
            dropJournal_(test.id);
            return true;
        });
    }

    std::optional<Test> find(const std::string& name) override {
        const Transaction reading(database_, Transaction::Reading);
        if (!testNamed_(name)) return std::nullopt;
        return Test{testNamed_.number(0), name, std::string(testNamed_.text(1))};
    }

    std::vector<std::string> names() override {
        const Transaction reading(database_, Transaction::Reading);
        std::vector<std::string> all;
        for (bool more = allNames_(); more; more = allNames_.next()) all.emplace_back(allNames_.text(0));
        return all;
    }

    std::vector<std::optional<Result>> apply(std::span<const Batch> batches) override {
        const auto applyAll = [&] {
            std::vector<std::optional<Result>> results;
            for (const Batch& batch : batches) results.push_back(apply(batch));
            return results;
        };
        if (std::ranges::any_of(batches,
                                [](const Batch& batch) { return !batch.writes.empty() || batch.lines; }))
            return write(applyAll);
        const Transaction reading(database_, Transaction::Reading);
        return applyAll();
    }

    void maintain(journal::Time now) override {
        // After a failure, only a write shows that writing works again, and a small one may fit where few do.
        const bool probe = failed_;
        write([&] {
            if (probe)
                database_.execute(
                    "INSERT INTO journal VALUES (0, 0, zeroblob(1 << 20)); DELETE FROM journal WHERE test = 0");
            for (bool more = dropExpired_(now.time_since_epoch().count()); more; more = dropExpired_.next())
                index_.remove(dropExpired_.number(0), dropExpired_.text(1), dropExpired_.number(2));
            return true;
        });
    }

private:
    /// One batch's page of the journal, as it is being written.
    struct Page {
        const Batch& batch;
        std::int64_t users;
        std::int64_t clock;
        std::string lines;
    };

    struct KnownUser {
        std::int64_t number;
        VariantId variant;
        std::optional<std::int64_t> converted;
        std::int64_t expires;
        std::int64_t row;
    };

    // Other processes may share the file.
    void indexNewRows() {
        for (bool more = rowsAfter_(indexed_); more; more = rowsAfter_.next()) {
            indexed_ = rowsAfter_.number(2);
            index_.add(rowsAfter_.number(0), rowsAfter_.text(1), indexed_);
        }
    }

    template <class Work>
    std::invoke_result_t<Work> write(Work work) {
        if (failed_) index_.forgetAfter(indexed_); // those rows were rolled back
        failed_ = true;                            // until it is committed
        Transaction writing(database_, Transaction::Writing);
        indexNewRows();
        auto result = work();
        const std::int64_t last = lastRow_() ? lastRow_.number(0) : 0;
        database_.requireSameFiles();
        writing.commit();
        indexed_ = std::max(indexed_, last);
        failed_ = false;
        return result;
    }

    std::optional<KnownUser> findUser(std::int64_t test, const std::string& id, std::int64_t now) {
        if (!index_.any(test, id, [&](std::int64_t row) { return user_(row, test, id, now); }))
            return std::nullopt;
        return KnownUser{.number = user_.number(0),
                         .variant = static_cast<VariantId>(user_.number(1)),
                         .converted = user_.optionalNumber(2),
                         .expires = user_.number(3),
                         .row = user_.number(4)};
    }

    // The Redis store's applyScript gives the same verdicts.
    Receipt apply(const Write& write, Page& page) {
        const Batch& batch = page.batch;
        const std::optional<std::int64_t> converted = write.converted;
        const std::optional<KnownUser> user = findUser(batch.test, write.user, page.clock);
        if (!user) {
            if (write.arrival.empty()) return {Verdict::Unknown};
            addUser_(batch.test, write.user, page.users++, write.variant, converted,
                     page.clock + batch.retention.count());
            index_.add(batch.test, write.user, database_.lastRowAdded());
            page.lines += write.arrival;
            return {Verdict::Arrived, write.variant};
        }
        const auto& [number, variant, known, expires, row] = *user;
        const std::int64_t arrived = expires - batch.retention.count();
        if ((write.imposed && variant != write.variant) || (known && converted && known != converted))
            return {Verdict::Conflict, variant};
        if (known || !converted) return {Verdict::Duplicate, variant};
        if (page.clock >= arrived + batch.window.count()) return {Verdict::Late, variant};
        setOutcome_(row, converted);
        page.lines += journal::line(journal::Report{number, *write.converted});
        return {Verdict::Reported, variant};
    }

    std::optional<Result> apply(const Batch& batch) {
        if (!testNumbered_(batch.test)) return std::nullopt;
        Result result{.pagesRead = batch.pagesRead, .pages = testNumbered_.number(1)};
        if (pageTime_(batch.test, batch.pagesRead - 1))
            result.previousPageTime = journal::Time(std::chrono::milliseconds(pageTime_.number(0)));
        if (batch.timeRead && batch.timeRead != result.previousPageTime) return result;
        Page page{batch, testNumbered_.number(0),
                  std::max<std::int64_t>(testNumbered_.number(2), batch.now.time_since_epoch().count())};
        for (const Write& write : batch.writes) result.receipts.push_back(apply(write, page));
        if (!page.lines.empty() || batch.lines) {
            const std::string lines = journal::line(journal::Time(std::chrono::milliseconds(page.clock))) +
                                      page.lines + batch.lines.value_or("");
            addPage_(batch.test, result.pages++, lines);
            updateTest_(batch.test, page.users, result.pages, page.clock);
        }
        for (bool more = pagesFrom_(batch.test, batch.pagesRead); more && result.newLines.size() < mostNewBytes;
             more = pagesFrom_.next()) {
            result.newLines += pagesFrom_.text(0);
            ++result.pagesRead;
        }
        return result;
    }

    sqlite::Database database_;
    RowIndex index_;
    std::int64_t indexed_ = 0; ///< the last row that is known to be in it
    bool failed_ = false;
    Statement addTest_{database_, "INSERT OR IGNORE INTO tests (name, spec) VALUES (?, ?) RETURNING id"};
    Statement dropTest_{database_, "DELETE FROM tests WHERE id = ?"};
    Statement dropJournal_{database_, "DELETE FROM journal WHERE test = ?"};
    Statement testNamed_{database_, "SELECT id, spec FROM tests WHERE name = ?"};
    Statement allNames_{database_, "SELECT name FROM tests ORDER BY name"};
    Statement testNumbered_{database_, "SELECT users, pages, clock FROM tests WHERE id = ?"};
    Statement updateTest_{database_, "UPDATE tests SET users = ?2, pages = ?3, clock = ?4 WHERE id = ?1"};
    Statement user_{database_,
                    "SELECT number, variant, converted, expires, row FROM users WHERE row = ? AND test = ? AND "
                    "id = ? AND expires > ?"};
    Statement addUser_{database_, "INSERT INTO users VALUES (NULL, ?, ?, ?, ?, ?, ?)"};
    Statement setOutcome_{database_, "UPDATE users SET converted = ?2 WHERE row = ?1"};
    Statement rowsAfter_{database_, "SELECT test, id, row FROM users WHERE row > ? ORDER BY row"};
    Statement lastRow_{database_, "SELECT max(row) FROM users"};
    Statement dropExpired_{database_,
                           "DELETE FROM users WHERE row IN (SELECT row FROM users WHERE expires <= ? LIMIT "
                           "20000) RETURNING test, id, row"};
    Statement addPage_{database_, "INSERT INTO journal VALUES (?, ?, ?)"};
    Statement pageTime_{
        database_, "SELECT CAST(substr(lines, 2, 20) AS INTEGER) FROM journal WHERE test = ? AND page = ?"};
    Statement pagesFrom_{database_, "SELECT lines FROM journal WHERE test = ? AND page >= ? ORDER BY page"};
};

} // namespace

std::unique_ptr<Store> openSqlite(const std::string& path) try {
    return std::make_unique<SqliteStore>(path);
} catch (const StoreDown& fault) {
    throw StoreDown(path + ": " + fault.what());
}

} // namespace banditlab
