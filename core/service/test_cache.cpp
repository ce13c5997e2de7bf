#include "core/service/test_cache.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace banditlab {
namespace {

// Servers' clocks differ a little. If each made up every gap, they would push each other ahead for ever.
constexpr std::chrono::seconds toleratedSkew{1};

Unreadable unreadable(const std::string& test, const std::string& why) {
    return Unreadable{fmt::format("the test \"{}\" cannot be read: {}", test, why)};
}

} // namespace

NotFound noSuchTest(const std::string& name) {
    return {"", fmt::format("there is no test called \"{:.64}\"", name)};
}

Store::Batch TestCache::batchFor(const CachedTest& cached) const {
    return {.test = cached.record.id,
            .pagesRead = cached.pagesRead,
            .timeRead = cached.timeRead,
            .now = now_() + cached.clockOffset,
            .window = cached.test.spec().window(),
            .retention = cached.test.spec().retention()};
}

void TestCache::write(CachedTest& cached, std::optional<std::string> lines, std::optional<journal::Time> at) {
    Store::Batch batch = batchFor(cached);
    batch.lines = std::move(lines);
    batch.now = at.value_or(batch.now);
    catchUp(cached, store_.apply({&batch, 1}).front());
}

void TestCache::writeIfAble(CachedTest& cached, std::string lines, std::optional<journal::Time> at) try {
    write(cached, std::move(lines), at);
} catch (const StoreDown&) {
    return; // the next write, or the store's next maintenance, reports it
}

void TestCache::readPages(CachedTest& cached, const std::optional<Store::Result>& result) {
    if (!result || result->previousPageTime != cached.timeRead) forget(cached.record.name);
    if (!result) throw noSuchTest(cached.record.name);
    if (result->previousPageTime != cached.timeRead) throw Rewound();
    if (!result->newLines.empty()) cached.state.reset();
    try {
        if (cached.damage.empty()) cached.test.read(result->newLines);
    } catch (const InputError& fault) {
        cached.damage = fault.what();
    }
    if (!cached.damage.empty()) throw unreadable(cached.record.name, cached.damage);
    cached.pagesRead = result->pagesRead;
    cached.timeRead = cached.test.now();
}

void TestCache::catchUp(CachedTest& cached, std::optional<Store::Result> result) {
    readPages(cached, result);
    while (cached.pagesRead != result->pages) {
        result = store_.apply(std::array{batchFor(cached)}).front();
        readPages(cached, result);
    }
    cached.readAt = now_();
    const auto gap = cached.timeRead - cached.readAt;
    if (gap > cached.clockOffset + toleratedSkew) cached.clockOffset = gap;
}

std::shared_ptr<CachedTest> TestCache::load(const std::string& name) {
    const std::optional<Store::Test> record = store_.find(name);
    if (!record) throw noSuchTest(name);
    try {
        const TestSpec spec = readTestSpec(JsonNode(parseJson(record->spec)));
        ++seed_;
        auto cached = std::make_shared<CachedTest>(CachedTest{*record, RunningTest(spec, seed_)});
        tests_[name] = cached;
        return cached;
    } catch (const InputError& fault) {
        throw unreadable(name, fault.what());
    }
}

std::shared_ptr<CachedTest> TestCache::of(const std::string& name, std::chrono::milliseconds maxAge) {
    const auto known = tests_.find(name);
    std::shared_ptr<CachedTest> cached = known != tests_.end() ? known->second : load(name);
    if (cached->damage.empty() && std::chrono::abs(now_() - cached->readAt) < maxAge) return cached;
    const auto readAfresh = [&] {
        cached = load(name);
        write(*cached, std::nullopt);
    };
    try {
        write(*cached, std::nullopt);
    } catch (const NotFound&) { // but the name may have been given to a new test
        readAfresh();
    } catch (const Rewound&) {
        readAfresh();
    }
    // No time may pass before this line, or a deadline that came while the server was down would not wait.
    if (cached->test.needsDeadlineLine())
        writeIfAble(*cached, journal::line(journal::DeadlineWaits()),
                    cached->pagesRead > 0 ? cached->timeRead : now_());
    if (cached->test.isDue(now_() + cached->clockOffset)) writeIfAble(*cached, "");
    return cached;
}

} // namespace banditlab
