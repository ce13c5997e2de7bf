#pragma once

#include <functional>
#include <random>

#include "core/base/input_error.h"
#include "core/splitter/running_test.h"
#include "core/splitter/store.h"

namespace banditlab {

struct NotFound : InputError {
    using InputError::InputError;
};

/// The request is sound, but clashes with what is there.
struct Clash : InputError {
    using InputError::InputError;
};

/// Serves real users: it chooses from its own copy of each test, and has the store make the choice stick.
/// It is for one thread. Any call may throw StoreDown.
class Splitter {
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
    struct Order {
        std::string test;
        std::vector<Visit> visits;
        std::vector<Receipt> receipts;
        std::exception_ptr fault;
    };

    /// A stretch of a test's journal, with what is needed to read it.
    struct Excerpt {
        Store::Test test;
        Store::Result pages;
    };

    using Timepiece = std::function<journal::Time()>;

    static journal::Time systemTime();
    explicit Splitter(std::unique_ptr<Store> store, Timepiece now = systemTime,
                      std::uint64_t seed = std::random_device()());

    /// All in one write to the store.
    void serve(std::span<Order> orders);

    void create(const TestSpec& spec);
    void remove(const std::string& test);
    void change(const std::string& test, const Change& change);
    std::vector<std::string> names() { return store_->names(); }
    /// Up to date. It is the same object for as long as nothing has happened.
    std::shared_ptr<const TestState> state(const std::string& test);
    Excerpt journalAfter(const std::string& test, std::int64_t pagesRead);
    void tend() { store_->tend(now_()); }

private:
    struct Copy {
        Store::Test record;
        RunningTest test;
        std::int64_t pagesRead = 0;
        journal::Time readAt;
        journal::Split split; ///< of this server's users, not yet in the journal
        journal::Time splitSince;
        std::shared_ptr<const TestState> state;
    };
    struct Job;

    std::shared_ptr<Copy> copyOf(const std::string& name, std::chrono::milliseconds oldest);
    Store::Batch batchFor(const Copy& copy) const;
    bool write(Copy& copy, std::optional<std::string> lines);
    bool catchUp(Copy& copy, std::optional<Store::Result> result);
    std::optional<std::string> takeSplitLine(Copy& copy) const;
    static void tallySplit(Copy& copy, const Store::Batch& batch, std::span<const Store::Receipt> receipts);
    static void addWrites(Order& order, Job& job, Store::Batch& batch);
    void finish(Job& job, const Store::Batch& batch, std::optional<Store::Result> result);

    std::unique_ptr<Store> store_;
    Timepiece now_;
    std::uint64_t seed_;
    std::map<std::string, std::shared_ptr<Copy>> copies_;
};

} // namespace banditlab
