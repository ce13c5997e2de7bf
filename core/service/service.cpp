#include "core/service/service.h"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace banditlab {
namespace {

using namespace std::chrono_literals;
using Kind = Service::Visit::Kind;

// How far behind other servers a choice may be. A server always knows of its own writes.
constexpr auto mostStaleness = 100ms;
// A line for every user would be longer than all the rest of the journal.
constexpr auto betweenSplitLines = 60s;

/// The requests for one test.
struct TestRequests {
    std::shared_ptr<CachedTest> cached;
    std::vector<Service::Request*> requests;
};

VariantId idOf(const RunningTest& test, const std::string& variant) {
    if (const auto id = test.agent().find(variant)) return *id;
    throw NotFound("variant",
                   fmt::format("the test has none called \"{:.200}\", so nothing was changed", variant));
}

/// Runs it for these requests, and gives them any fault but the store's, which is everyone's.
template <class Work>
void onBehalfOf(std::span<Service::Request* const> requests, Work work) try {
    work();
} catch (const StoreDown&) {
    throw;
} catch (const std::runtime_error&) {
    for (Service::Request* request : requests) request->fault = std::current_exception();
}

void addWrites(Service::Request& request, TestRequests& group, Store::Batch& batch) {
    RunningTest& test = group.cached->test;
    for (const Service::Visit& visit : request.visits) // so that a request is taken whole, or not at all
        if (visit.kind == Kind::Event) idOf(test, visit.variant);
    for (const Service::Visit& visit : request.visits) {
        Store::Write& write = batch.writes.emplace_back(Store::Write{
            .user = visit.user, .imposed = visit.kind == Kind::Event, .converted = visit.converted});
        if (visit.kind == Kind::Outcome) continue;
        write.variant = write.imposed ? idOf(test, visit.variant) : test.choose();
        write.arrival = journal::line(journal::Arrival{write.variant, visit.segment, visit.converted});
    }
    group.requests.push_back(&request);
}

std::optional<std::string> takeSplitLine(CachedTest& cached, journal::Time now) {
    cached.splitSince = now;
    if (cached.split.expected.empty()) return std::nullopt;
    return journal::line(std::exchange(cached.split, {}));
}

// The odds are still those that the choices were made on, since the new pages have not been read yet.
void tallySplit(CachedTest& cached, const Store::Batch& batch, std::span<const Store::Receipt> receipts) {
    journal::Split split{.actual = std::vector<double>(cached.test.agent().members().size())};
    double users = 0;
    for (std::size_t i = 0; i < receipts.size(); ++i) {
        if (receipts[i].verdict != Store::Verdict::Arrived || batch.writes[i].imposed) continue;
        ++split.actual[receipts[i].variant];
        ++users;
    }
    if (users == 0 || !cached.test.needsSplitLines()) return;
    for (const double chance : cached.test.allocation()) split.expected.push_back(users * chance);
    cached.split.add(split);
}

void finish(TestCache& cache, const TestRequests& group, const Store::Batch& batch,
            std::optional<Store::Result> result) {
    const std::vector<Store::Receipt> receipts = result ? result->receipts : std::vector<Store::Receipt>();
    tallySplit(*group.cached, batch, receipts);
    cache.catchUp(*group.cached, std::move(result));
    const RunningTest& test = group.cached->test;
    std::size_t next = 0; // the store's receipts are in the order of the visits
    for (Service::Request* request : group.requests) {
        for (std::size_t i = 0; i < request->visits.size(); ++i) {
            const Store::Receipt& receipt = receipts[next + i];
            request->receipts.push_back({.verdict = receipt.verdict,
                                         .variant = test.agent().members().at(receipt.variant).spec.name,
                                         .retired = !test.isLive(receipt.variant)});
        }
        next += request->visits.size();
    }
}

} // namespace

journal::Time Service::steadyTime() {
    const auto sinceBoot = [] {
        timespec time{};
        clock_gettime(CLOCK_BOOTTIME, &time); // unlike steady_clock, it runs on while the machine sleeps
        return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    };
    static const auto boot = std::chrono::system_clock::now() - sinceBoot();
    return std::chrono::floor<std::chrono::milliseconds>(boot + sinceBoot());
}

Service::Service(std::unique_ptr<Store> store, TestCache::Clock now, std::uint64_t seed)
    : store_(std::move(store)), cache_(*store_, std::move(now), seed) {}

void Service::serve(std::span<Request> requests) {
    // An event may name a variant that another server has only just added.
    const bool anyEvent = std::ranges::any_of(requests, [](const Request& request) {
        return !request.visits.empty() && request.visits.front().kind == Kind::Event;
    });
    std::vector<TestRequests> groups;
    std::vector<Store::Batch> batches;
    for (Request& request : requests) {
        onBehalfOf(std::array{&request}, [&] {
            auto group = std::ranges::find(
                groups, request.test,
                [](const TestRequests& other) -> const std::string& { return other.cached->record.name; });
            if (group == groups.end()) {
                group = groups.insert(group, {cache_.of(request.test, anyEvent ? 0ms : mostStaleness)});
                Store::Batch& batch = batches.emplace_back(cache_.batchFor(*group->cached));
                if (cache_.now() - group->cached->splitSince > betweenSplitLines)
                    batch.lines = takeSplitLine(*group->cached, cache_.now());
            }
            addWrites(request, *group, batches[group - groups.begin()]);
        });
    }
    std::vector<std::optional<Store::Result>> results = store_->apply(batches);
    for (std::size_t i = 0; i < groups.size(); ++i)
        onBehalfOf(groups[i].requests, [&] { finish(cache_, groups[i], batches[i], std::move(results[i])); });
}

void Service::create(const TestSpec& spec) {
    requireFitForRealUsers(spec);
    if (!store_->create(spec.name, writeTestSpec(spec).dump(), cache_.now()))
        throw Conflict("name", fmt::format("there is a test called \"{}\" already", spec.name));
    cache_.forget(spec.name);
}

void Service::remove(const std::string& test) {
    const std::optional<Store::Test> record = store_->find(test);
    if (!record) throw noSuchTest(test);
    store_->remove(*record);
    cache_.forget(test);
}

void Service::change(const std::string& test, const ExperimentChange& change) {
    const std::shared_ptr<CachedTest> cached = cache_.of(test);
    const auto* add = std::get_if<AddVariant>(&change);
    if (add != nullptr && cached->test.agent().find(add->variant.name))
        throw Conflict("name", "the test has, or has had, a variant of that name");
    if (add == nullptr && !cached->test.isLive(idOf(cached->test, std::get<RemoveVariant>(change).name)))
        return;
    try {
        cached->test.requireAllowed(change);
    } catch (const InputError& fault) {
        // Its place is among events that the caller has never seen.
        if (add == nullptr || cached->test.hasShipped()) throw Conflict("", fault.cause());
        throw InputError("", fault.cause());
    }
    cache_.write(*cached, journal::line(change));
    if (std::ranges::count(cached->test.changes(), change, &ExperimentEvent::change) == 0)
        throw Conflict("", "another change came first, and rules this one out");
}

std::vector<std::string> Service::names() {
    std::vector<std::string> names = store_->names();
    std::erase_if(names, [this](const std::string& name) {
        Request check{name};
        onBehalfOf(std::array{&check}, [&] { cache_.of(name); });
        return check.fault != nullptr;
    });
    return names;
}

std::shared_ptr<const RunningTest> Service::test(const std::string& name) {
    const std::shared_ptr<CachedTest> cached = cache_.of(name);
    return {cached, &cached->test};
}

std::shared_ptr<CachedTest> Service::withSplitWritten(const std::string& test) {
    std::shared_ptr<CachedTest> cached = cache_.of(test);
    if (auto line = takeSplitLine(*cached, cache_.now())) cache_.writeIfAble(*cached, std::move(*line));
    return cached;
}

std::shared_ptr<const TestState> Service::state(const std::string& test) {
    const std::shared_ptr<CachedTest> cached = withSplitWritten(test);
    if (cached->state) return cached->state;
    TestState state = cached->test.state();
    state.id = cached->record.id;
    cached->state = std::make_shared<const TestState>(std::move(state));
    return cached->state;
}

Service::JournalPages Service::journalAfter(const std::string& test, std::int64_t pagesRead) {
    const std::shared_ptr<CachedTest> cached = withSplitWritten(test);
    Store::Batch batch = cache_.batchFor(*cached);
    batch.pagesRead = pagesRead;
    batch.timeRead.reset();
    std::optional<Store::Result> result = store_->apply({&batch, 1}).front();
    if (!result) throw noSuchTest(test);
    return {cached->record, std::move(*result)};
}

} // namespace banditlab
