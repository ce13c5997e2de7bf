#pragma once

#include <random>

#include "core/service/test_cache.h"

namespace banditlab {

/// The request is sound, but conflicts with what is there.
struct Conflict : InputError {
    using InputError::InputError;
};

/// Serves real users: it chooses from its cache of each test, and has the store make the choice stick.
/// It is for one thread. Any call may throw StoreDown.
class Service {
public:
    struct Visit {
        enum class Kind { Assignment, Outcome, Event };

        Kind kind = Kind::Assignment;
        std::string user;
        std::string segment;
        std::string variant; ///< an event's
        std::optional<bool> converted;
    };

    struct Receipt {
        Store::Verdict verdict;
        std::string variant;
        bool retired = false;
    };

    /// One request's visits, and what came of them: a receipt for each, or a fault.
    struct Request {
        std::string test;
        std::vector<Visit> visits;
        std::vector<Receipt> receipts;
        std::exception_ptr fault;
    };

    /// A stretch of a test's journal, with what is needed to read it.
    struct JournalPages {
        Store::Test test;
        Store::Result pages;
    };

    /// The system's time when first asked, and from then on a clock that nobody can set. A jump of the system's
    /// clock would close every attribution window, and expire every user.
    static journal::Time steadyTime();
    explicit Service(std::unique_ptr<Store> store, TestCache::Clock now = steadyTime,
                     std::uint64_t seed = std::random_device()());

    /// All in one write to the store.
    void serve(std::span<Request> requests);

    void create(const TestSpec& spec);
    void remove(const std::string& test);
    void change(const std::string& test, const ExperimentChange& change);
    /// Of the tests that can be read.
    std::vector<std::string> names();
    /// Up to date, until the next call.
    std::shared_ptr<const RunningTest> test(const std::string& name);
    /// Up to date. It is the same object for as long as nothing has happened.
    std::shared_ptr<const TestState> state(const std::string& test);
    JournalPages journalAfter(const std::string& test, std::int64_t pagesRead);
    void maintain() { store_->maintain(cache_.now()); }

private:
    std::shared_ptr<CachedTest> withSplitWritten(const std::string& test);

    std::unique_ptr<Store> store_;
    TestCache cache_;
};

} // namespace banditlab
