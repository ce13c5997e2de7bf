#pragma once

#include <span>
#include <stdexcept>

#include "core/service/journal.h"

namespace banditlab {

/// The store cannot be read or written just now. A write that throws this may or may not have been made.
class StoreDown : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Keeps each test's users and its journal, and nothing that can be worked out from them. What it has
/// acknowledged is durable. One thread uses it at a time, though other processes may share what it holds.
class Store {
public:
    struct Test {
        std::int64_t id = 0; ///< never used again, even if the name is
        std::string name;
        std::string spec;
    };

    /// An arrival, an outcome, or both.
    struct Write {
        std::string user;
        std::string arrival; ///< the journal's line, should the user be new; if empty, they must be known
        VariantId variant = 0;
        bool imposed = false; ///< whether a known user must already have that variant
        std::optional<bool> converted;
    };

    /// The Redis script knows these by their numbers.
    enum class Verdict { Arrived, Reported, Duplicate, Conflict, Late, Unknown };

    struct Receipt {
        Verdict verdict = Verdict::Unknown;
        VariantId variant = 0; ///< the user's, if they are known
    };

    /// A journal is a list of pages, one for each batch that wrote anything.
    struct Batch {
        std::int64_t test = 0;
        std::int64_t pagesRead = 0;
        /// The time of the last page read. If the store's differs, it has been restored from a backup and the
        /// reader's variants may not exist there, so nothing is written.
        std::optional<journal::Time> timeRead;
        journal::Time now; ///< the store keeps each test's time from going back
        std::chrono::milliseconds window{};
        std::chrono::milliseconds retention{};
        std::vector<Write> writes;
        std::optional<std::string> lines; ///< for the journal; even if empty, they make a page with the time
    };

    struct Result {
        std::vector<Receipt> receipts;
        std::string newLines; ///< the pages after those read, or the first few of them
        std::int64_t pagesRead = 0;
        std::int64_t pages = 0;
        journal::Time previousPageTime; ///< of the page before those; 0 if there is no such page
    };

    /// In bytes. A result's new pages stop at the first that takes them past this.
    static constexpr std::size_t mostNewBytes = 256 << 10;

    virtual ~Store() = default;

    /// Returns false if the name is taken.
    virtual bool create(const std::string& name, const std::string& spec, journal::Time now) = 0;
    virtual void remove(const Test& test) = 0;
    virtual std::optional<Test> find(const std::string& name) = 0;
    virtual std::vector<std::string> names() = 0;
    /// Each batch is atomic. The result is none for a test that no longer exists.
    virtual std::vector<std::optional<Result>> apply(std::span<const Batch> batches) = 0;
    /// To be called every second or so: drops some expired users, and throws if the store is not well.
    virtual void maintain(journal::Time now) = 0;
};

} // namespace banditlab
