#include "core/splitter/splitter.h"

#include <algorithm>
#include <ctime>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace banditlab {
namespace {

using namespace std::chrono_literals;
using Kind = Splitter::Visit::Kind;

// How far behind other servers a choice may be. A server always knows of its own writes.
constexpr auto briefly = 100ms;
// A line for every user would be longer than all the rest of the journal.
constexpr auto betweenSplitLines = 60s;

/// The orders for one test.
struct Bundle {
    std::shared_ptr<Copy> copy;
    std::vector<Splitter::Order*> orders;
};

VariantId idOf(const RunningTest& test, const std::string& variant) {
    if (const auto id = test.find(variant)) return *id;
    throw NotFound("variant",
                   fmt::format("the test has none called \"{:.200}\", so nothing was changed", variant));
}

/// Runs it for these orders, and gives them any fault but the store's, which is everyone's.
template <class Work>
void onBehalfOf(std::span<Splitter::Order* const> orders, Work work) try {
    work();
} catch (const StoreDown&) {
    throw;
} catch (const std::runtime_error&) {
    for (Splitter::Order* order : orders) order->fault = std::current_exception();
}

void addWrites(Splitter::Order& order, Bundle& bundle, Store::Batch& batch) {
    RunningTest& test = bundle.copy->test;
    for (const Splitter::Visit& visit : order.visits) // so that an order is taken whole, or not at all
        if (visit.kind == Kind::Event) idOf(test, visit.variant);
    for (const auto& [kind, user, segment, variant, converted] : order.visits) {
        Store::Write& write = batch.writes.emplace_back(
            Store::Write{.user = user, .imposed = kind == Kind::Event, .converted = converted});
        if (kind == Kind::Outcome) continue;
        write.variant = write.imposed ? idOf(test, variant) : test.choose();
        write.arrival = journal::line(journal::Arrival{write.variant, segment, converted});
    }
    bundle.orders.push_back(&order);
}

std::optional<std::string> takeSplitLine(Copy& copy, journal::Time now) {
    copy.splitSince = now;
    if (copy.split.expected.empty()) return std::nullopt;
    return journal::line(std::exchange(copy.split, {}));
}

// The odds are still those that the choices were made on, since the news has not been read yet.
void tallySplit(Copy& copy, const Store::Batch& batch, std::span<const Store::Receipt> receipts) {
    journal::Split split{.actual = std::vector<double>(copy.test.names().size())};
    double users = 0;
    for (std::size_t i = 0; i < receipts.size(); ++i) {
        if (receipts[i].verdict != Store::Verdict::Arrived || batch.writes[i].imposed) continue;
        ++split.actual[receipts[i].variant];
        ++users;
    }
    if (users == 0 || !copy.test.needsSplitLines()) return;
    for (const double chance : copy.test.allocation()) split.expected.push_back(users * chance);
    copy.split.add(split);
}

void finish(Copies& copies, const Bundle& bundle, const Store::Batch& batch,
            std::optional<Store::Result> result) {
    const std::vector<Store::Receipt> receipts = result ? result->receipts : std::vector<Store::Receipt>();
    tallySplit(*bundle.copy, batch, receipts);
    copies.catchUp(*bundle.copy, std::move(result));
    const RunningTest& test = bundle.copy->test;
    for (auto receipt = receipts.begin(); Splitter::Order * order : bundle.orders)
        for (std::size_t i = 0; i < order->visits.size(); ++i, ++receipt)
            order->receipts.push_back(
                {receipt->verdict, test.names().at(receipt->variant), !test.isLive(receipt->variant)});
}

} // namespace

journal::Time Splitter::steadyTime() {
    const auto sinceBoot = [] {
        timespec time{};
        clock_gettime(CLOCK_BOOTTIME, &time); // unlike steady_clock, it runs on while the machine sleeps
        return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    };
    static const auto boot = std::chrono::system_clock::now() - sinceBoot();
    return std::chrono::floor<std::chrono::milliseconds>(boot + sinceBoot());
}

Splitter::Splitter(std::unique_ptr<Store> store, Copies::Timepiece now, std::uint64_t seed)
    : store_(std::move(store)), copies_(*store_, std::move(now), seed) {}

void Splitter::serve(std::span<Order> orders) {
    // An event may name a variant that another server has only just added.
    const bool anyEvent = std::ranges::any_of(orders, [](const Order& order) {
        return !order.visits.empty() && order.visits.front().kind == Kind::Event;
    });
    std::vector<Bundle> bundles;
    std::vector<Store::Batch> batches;
    for (Order& order : orders) {
        onBehalfOf(std::array{&order}, [&] {
            auto bundle = std::ranges::find(bundles, order.test, [](const Bundle& other) -> const std::string& {
                return other.copy->record.name;
            });
            if (bundle == bundles.end()) {
                bundle = bundles.insert(bundle, {copies_.of(order.test, anyEvent ? 0ms : briefly)});
                Store::Batch& batch = batches.emplace_back(copies_.batchFor(*bundle->copy));
                if (copies_.now() - bundle->copy->splitSince > betweenSplitLines)
                    batch.lines = takeSplitLine(*bundle->copy, copies_.now());
            }
            addWrites(order, *bundle, batches[bundle - bundles.begin()]);
        });
    }
    std::vector<std::optional<Store::Result>> results = store_->apply(batches);
    for (std::size_t i = 0; i < bundles.size(); ++i)
        onBehalfOf(bundles[i].orders, [&] { finish(copies_, bundles[i], batches[i], std::move(results[i])); });
}

void Splitter::create(const TestSpec& spec) {
    requireFitForRealUsers(spec);
    if (!store_->create(spec.name, writeTestSpec(spec).dump(), copies_.now()))
        throw Clash("name", fmt::format("there is a test called \"{}\" already", spec.name));
    copies_.forget(spec.name);
}

void Splitter::remove(const std::string& test) {
    const std::optional<Store::Test> record = store_->find(test);
    if (!record) throw noSuchTest(test);
    store_->remove(*record);
    copies_.forget(test);
}

void Splitter::change(const std::string& test, const Change& change) {
    const std::shared_ptr<Copy> copy = copies_.of(test);
    const auto* add = std::get_if<AddVariant>(&change);
    if (add != nullptr && copy->test.find(add->variant.name))
        throw Clash("name", "the test has, or has had, a variant of that name");
    if (add == nullptr && !copy->test.isLive(idOf(copy->test, std::get<RemoveVariant>(change).name))) return;
    try {
        copy->test.after(change);
    } catch (const InputError& fault) {
        // Its place is in a scenario that the caller has never seen.
        if (add == nullptr || copy->test.hasShipped()) throw Clash("", fault.cause());
        throw InputError("", fault.cause());
    }
    copies_.write(*copy, journal::line(change));
    if (std::ranges::count(copy->test.scenario().events, change, &Event::change) == 0)
        throw Clash("", "another change came first, and rules this one out");
}

std::vector<std::string> Splitter::names() {
    std::vector<std::string> names = store_->names();
    std::erase_if(names, [this](const std::string& name) {
        Order check{name};
        onBehalfOf(std::array{&check}, [&] { copies_.of(name); });
        return check.fault != nullptr;
    });
    return names;
}

std::shared_ptr<const RunningTest> Splitter::test(const std::string& name) {
    const std::shared_ptr<Copy> copy = copies_.of(name);
    return {copy, &copy->test};
}

std::shared_ptr<Copy> Splitter::withSplitWritten(const std::string& test) {
    std::shared_ptr<Copy> copy = copies_.of(test);
    if (auto line = takeSplitLine(*copy, copies_.now())) copies_.writeIfAble(*copy, std::move(*line));
    return copy;
}

std::shared_ptr<const TestState> Splitter::state(const std::string& test) {
    const std::shared_ptr<Copy> copy = withSplitWritten(test);
    if (copy->state) return copy->state;
    TestState state = copy->test.state();
    state.id = copy->record.id;
    return copy->state = std::make_shared<const TestState>(std::move(state));
}

Splitter::Excerpt Splitter::journalAfter(const std::string& test, std::int64_t pagesRead) {
    const std::shared_ptr<Copy> copy = withSplitWritten(test);
    Store::Batch batch = copies_.batchFor(*copy);
    batch.pagesRead = pagesRead;
    batch.timeRead.reset();
    std::optional<Store::Result> result = store_->apply({&batch, 1}).front();
    if (!result) throw noSuchTest(test);
    return {copy->record, std::move(*result)};
}

} // namespace banditlab
