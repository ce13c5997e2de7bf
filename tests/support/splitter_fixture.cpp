#include "tests/support/splitter_fixture.h"

#include <numeric>

#include <nlohmann/json.hpp>

#include <QTest>

#include "core/stores/stores.h"

namespace banditlab {

using Kind = Splitter::Visit::Kind;

TestSpec specOf(const char* patch) {
    nlohmann::json json =
        nlohmann::json::parse(R"({"name": "t", "variants": ["A", "B"], "attribution_minutes": 10})");
    json.merge_patch(nlohmann::json::parse(patch));
    return readTestSpec(JsonNode(json));
}

std::vector<Splitter::Receipt> serve(Splitter& splitter, std::vector<Splitter::Visit> visits) {
    Splitter::Order order{"t", std::move(visits)};
    splitter.serve({&order, 1});
    if (order.fault) std::rethrow_exception(order.fault);
    return order.receipts;
}

Splitter::Receipt assign(Splitter& splitter, int user) {
    return serve(splitter, {{Kind::Assignment, std::to_string(user)}}).front();
}

Store::Verdict report(Splitter& splitter, int user, bool converted) {
    return serve(splitter, {{.kind = Kind::Outcome, .user = std::to_string(user), .converted = converted}})
        .front()
        .verdict;
}

void record(Splitter& splitter, const std::string& variant, int first, int conversions, int users) {
    std::vector<Splitter::Visit> visits;
    for (int i = 0; i < users; ++i)
        visits.push_back({Kind::Event, std::to_string(first + i), "", variant, i < conversions});
    serve(splitter, visits);
}

Counts settled(Splitter& splitter) {
    const std::vector<VariantReading> readings = splitter.state("t")->run.readings;
    return std::transform_reduce(readings.begin(), readings.end(), Counts{}, std::plus{},
                                 [](const VariantReading& variant) { return variant.seen; });
}

std::unique_ptr<Store> SplitterFixture::store() {
    return redis_ ? openRedis(redis_->url().toStdString()) : openSqlite(folder_->filePath("db").toStdString());
}

Splitter SplitterFixture::server() {
    return Splitter(store(), [this] { return now_; }, seed_ += 100);
}

void SplitterFixture::initTestCase_data() {
    QTest::addColumn<bool>("onRedis");
    QTest::newRow("sqlite") << false;
    QTest::newRow("redis") << true;
}

void SplitterFixture::init() {
    QFETCH_GLOBAL(bool, onRedis);
    redis_.reset();
    if (onRedis) redis_.emplace();
    folder_.emplace();
    now_ = std::chrono::sys_days(std::chrono::March / 1 / 2020);
    seed_ = 0;
}

} // namespace banditlab
