#pragma once

#include <functional>

#include "core/base/input_error.h"
#include "core/service/running_test.h"
#include "core/service/store.h"

namespace banditlab {

struct NotFound : InputError {
    using InputError::InputError;
};

NotFound noSuchTest(const std::string& name);

/// A test's journal makes no sense to this version. Other tests are not harmed.
struct Unreadable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The journal no longer starts with the pages that were read, as after a restore from a backup.
struct Rewound : StoreDown {
    Rewound() : StoreDown("the store has gone back to an earlier state") {}
};

/// A test as far as this server has read its journal.
struct CachedTest {
    Store::Test record;
    RunningTest test;
    std::int64_t pagesRead = 0;
    journal::Time timeRead; ///< of the last of them
    journal::Time readAt;
    /// How far the test's time is ahead of this server's. It never goes back, so without this it would stand
    /// still.
    std::chrono::milliseconds clockOffset{};
    std::string damage;   ///< why its journal cannot be read, if it cannot
    journal::Split split; ///< of this server's users, not yet in the journal
    journal::Time splitSince;
    std::shared_ptr<const TestState> state; ///< null if out of date
};

/// Keeps this server's cached tests in step with the store. Any call may throw StoreDown, NotFound or
/// Unreadable.
class TestCache {
public:
    using Clock = std::function<journal::Time()>;

    TestCache(Store& store, Clock now, std::uint64_t seed) : store_(store), now_(std::move(now)), seed_(seed) {}

    /// It has read the journal within the last `maxAge`.
    std::shared_ptr<CachedTest> of(const std::string& name, std::chrono::milliseconds maxAge = {});
    void forget(const std::string& name) { tests_.erase(name); }
    journal::Time now() const { return now_(); }

    Store::Batch batchFor(const CachedTest& cached) const;
    /// Adds the lines, if any, to the journal, and reads it to its end. They are dated now, unless `at` is
    /// given.
    void write(CachedTest& cached, std::optional<std::string> lines, std::optional<journal::Time> at = {});
    /// For what a reader can do without, so that results can still be had while the disk is full.
    void writeIfAble(CachedTest& cached, std::string lines, std::optional<journal::Time> at = {});
    /// Reads on from the result of a batch.
    void catchUp(CachedTest& cached, std::optional<Store::Result> result);

private:
    std::shared_ptr<CachedTest> load(const std::string& name);
    void readPages(CachedTest& cached, const std::optional<Store::Result>& result);

    Store& store_;
    Clock now_;
    std::uint64_t seed_;
    std::map<std::string, std::shared_ptr<CachedTest>> tests_;
};

} // namespace banditlab
