#include "core/splitter/splitter.h"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace banditlab {
namespace {

using namespace std::chrono_literals;

// How far behind other servers a choice may be. A server always knows of its own writes.
constexpr auto briefly = 100ms;
// A line for every user would be longer than all the rest of the journal.
constexpr auto betweenSplitLines = 60s;

NotFound noSuchTest(const std::string& name) {
    return {"", fmt::format("there is no test called \"{:.64}\"", name)};
}

VariantId idOf(const RunningTest& test, const std::string& variant) {
    const auto found = std::ranges::find(test.names(), variant);
    if (found == test.names().end())
        throw NotFound("variant", fmt::format("the test has none called \"{:.200}\"", variant));
    return static_cast<VariantId>(found - test.names().begin());
}

} // namespace

/// The orders for one test.
struct Splitter::Job {
    std::shared_ptr<Copy> copy;
    std::vector<Order*> orders;
};

journal::Time Splitter::systemTime() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

Splitter::Splitter(std::unique_ptr<Store> store, Timepiece now, std::uint64_t seed)
    : store_(std::move(store)), now_(std::move(now)), seed_(seed) {}

Store::Batch Splitter::batchFor(const Copy& copy) const {
    return {copy.record.id, copy.pagesRead, now_(), copy.test.spec().window(), copy.test.spec().retention()};
}

/// These two return false if the test has gone, or is not what it was; the copy is then dropped.
bool Splitter::write(Copy& copy, std::optional<std::string> lines) {
    Store::Batch batch = batchFor(copy);
    batch.lines = std::move(lines);
    return catchUp(copy, store_->apply({&batch, 1}).front());
}

bool Splitter::catchUp(Copy& copy, std::optional<Store::Result> result) {
    // It is put back only once it is whole, so that a fault never leaves half a page read.
    auto entry = copies_.extract(copy.record.name);
    while (result && result->pages >= copy.pagesRead) {
        if (!result->news.empty()) copy.state.reset();
        copy.test.read(result->news);
        copy.pagesRead = result->pagesRead;
        if (copy.pagesRead == result->pages) {
            copy.readAt = now_();
            copies_.insert(std::move(entry));
            return true;
        }
        result = store_->apply(std::array{batchFor(copy)}).front();
    }
    return false;
}

std::shared_ptr<Splitter::Copy> Splitter::copyOf(const std::string& name, std::chrono::milliseconds oldest) {
    const auto known = copies_.find(name);
    std::shared_ptr<Copy> copy = known != copies_.end() ? known->second : nullptr;
    if (copy && std::chrono::abs(now_() - copy->readAt) < oldest) return copy;
    if (!copy || !write(*copy, std::nullopt)) {
        const std::optional<Store::Test> record = store_->find(name);
        if (!record) throw noSuchTest(name);
        copy = copies_[name] = std::make_shared<Copy>(
            Copy{*record, RunningTest(readTestSpec(JsonNode(parseJson(record->spec))), ++seed_)});
        if (!write(*copy, std::nullopt)) throw noSuchTest(name);
    }
    if (copy->test.isDue(now_()) && !write(*copy, "")) throw noSuchTest(name);
    return copy;
}

void Splitter::addWrites(Order& order, Job& job, Store::Batch& batch) {
    RunningTest& test = job.copy->test;
    for (const Visit& visit : order.visits) // so that an order is taken whole, or not at all
        if (visit.kind == Visit::Kind::Event) idOf(test, visit.variant);
    for (const auto& [kind, user, segment, variant, converted] : order.visits) {
        Store::Write& write = batch.writes.emplace_back(
            Store::Write{.user = user, .imposed = kind == Visit::Kind::Event, .converted = converted});
        if (kind == Visit::Kind::Outcome) continue;
        write.variant = write.imposed ? idOf(test, variant) : test.choose();
        write.arrival = journal::line(journal::Arrival{write.variant, segment, converted});
    }
    job.orders.push_back(&order);
}

void Splitter::serve(std::span<Order> orders) {
    std::vector<Job> jobs;
    std::vector<Store::Batch> batches;
    for (Order& order : orders) {
        try {
            auto job = std::ranges::find(jobs, order.test, [](const Job& other) -> const std::string& {
                return other.copy->record.name;
            });
            if (job == jobs.end()) {
                // An event may name a variant that another server has only just added.
                const bool names = !order.visits.empty() && order.visits.front().kind == Visit::Kind::Event;
                job = jobs.insert(job, {copyOf(order.test, names ? 0ms : briefly)});
                batches.push_back(batchFor(*job->copy));
            }
            addWrites(order, *job, batches[job - jobs.begin()]);
        } catch (const InputError&) {
            order.fault = std::current_exception();
        }
    }
    for (std::size_t i = 0; i < jobs.size(); ++i)
        if (batches[i].now - jobs[i].copy->splitSince > betweenSplitLines)
            batches[i].lines = takeSplitLine(*jobs[i].copy);
    std::vector<std::optional<Store::Result>> results = store_->apply(batches);
    for (std::size_t i = 0; i < jobs.size(); ++i) finish(jobs[i], batches[i], std::move(results[i]));
}

std::optional<std::string> Splitter::takeSplitLine(Copy& copy) const {
    copy.splitSince = now_();
    if (copy.split.expected.empty()) return std::nullopt;
    return journal::line(std::exchange(copy.split, {}));
}

// The odds are still those that the choices were made on, since the news has not been read yet.
void Splitter::tallySplit(Copy& copy, const Store::Batch& batch, std::span<const Store::Receipt> receipts) {
    // A team that splits its own traffic has only said what its odds are if they are fixed.
    const bool fixed = std::holds_alternative<FixedSplit>(copy.test.spec().scenario.settings.policy.rule);
    journal::Split split{.actual = std::vector<double>(copy.test.names().size())};
    double users = 0;
    for (std::size_t i = 0; i < receipts.size(); ++i) {
        if (receipts[i].verdict != Store::Verdict::Arrived || (batch.writes[i].imposed && !fixed)) continue;
        ++split.actual[receipts[i].variant];
        ++users;
    }
    if (users == 0 || !copy.test.knowsItsOdds()) return;
    for (const double chance : copy.test.allocation()) split.expected.push_back(users * chance);
    copy.split.add(split);
}

void Splitter::finish(Job& job, const Store::Batch& batch, std::optional<Store::Result> result) {
    Copy& copy = *job.copy;
    const std::vector<Store::Receipt> receipts = result ? result->receipts : std::vector<Store::Receipt>();
    tallySplit(copy, batch, receipts);
    const bool exists = result.has_value();
    if (!catchUp(copy, std::move(result)) && exists) throw StoreDown("the store has lost part of a journal");
    for (auto receipt = receipts.begin(); Order * order : job.orders) {
        if (!exists) order->fault = std::make_exception_ptr(noSuchTest(order->test));
        for (std::size_t i = 0; i < order->visits.size() && exists; ++i, ++receipt)
            order->receipts.push_back({receipt->verdict, copy.test.names().at(receipt->variant),
                                       !copy.test.isLive(receipt->variant)});
    }
}

void Splitter::create(const TestSpec& spec) {
    if (!store_->create(spec.name, writeTestSpec(spec).dump(), now_()))
        throw Clash("name", fmt::format("there is a test called \"{}\" already", spec.name));
    copies_.erase(spec.name);
}

void Splitter::remove(const std::string& test) {
    const std::optional<Store::Test> record = store_->find(test);
    if (!record) throw noSuchTest(test);
    store_->remove(*record);
    copies_.erase(test);
}

void Splitter::change(const std::string& test, const Change& change) {
    const std::shared_ptr<Copy> copy = copyOf(test, 0ms);
    const auto* add = std::get_if<AddVariant>(&change);
    if (add != nullptr && std::ranges::count(copy->test.names(), add->variant.name) > 0)
        throw Clash("name", "the test has, or has had, a variant of that name");
    if (add == nullptr && !copy->test.isLive(idOf(copy->test, std::get<RemoveVariant>(change).name))) return;
    try {
        copy->test.after(change);
    } catch (const InputError& fault) {
        throw InputError("", fault.cause()); // its place is in a scenario that the caller has never seen
    }
    if (!write(*copy, journal::line(change))) throw noSuchTest(test);
}

std::shared_ptr<const TestState> Splitter::state(const std::string& test) {
    const std::shared_ptr<Copy> copy = copyOf(test, 0ms);
    if (auto line = takeSplitLine(*copy)) write(*copy, std::move(line));
    if (!copy->state) copy->state = std::make_shared<const TestState>(copy->test.state());
    return copy->state;
}

Splitter::Excerpt Splitter::journalAfter(const std::string& test, std::int64_t pagesRead) {
    const std::shared_ptr<Copy> copy = copyOf(test, 0ms);
    Store::Batch batch = batchFor(*copy);
    batch.pagesRead = pagesRead;
    batch.lines = takeSplitLine(*copy);
    std::optional<Store::Result> result = store_->apply({&batch, 1}).front();
    if (!result) throw noSuchTest(test);
    return {copy->record, std::move(*result)};
}

} // namespace banditlab
