#include "tests/support/service_fixture.h"

#include <numeric>

#include <nlohmann/json.hpp>

#include <QTest>

#include "core/stores/stores.h"

namespace banditlab {

using Kind = Service::Visit::Kind;

TestSpec specOf(const char* patch) {
    nlohmann::json json =
        nlohmann::json::parse(R"({"name": "t", "variants": ["A", "B"], "attribution_minutes": 10})");
    json.merge_patch(nlohmann::json::parse(patch));
    return readTestSpec(JsonNode(json));
}

std::vector<Service::Receipt> serve(Service& service, std::vector<Service::Visit> visits) {
    Service::Request request{"t", std::move(visits)};
    service.serve({&request, 1});
    if (request.fault) std::rethrow_exception(request.fault);
    return request.receipts;
}

Service::Receipt assign(Service& service, int user) {
    return serve(service, {{Kind::Assignment, std::to_string(user)}}).front();
}

Store::Verdict report(Service& service, int user, bool converted) {
    return serve(service, {{.kind = Kind::Outcome, .user = std::to_string(user), .converted = converted}})
        .front()
        .verdict;
}

void record(Service& service, const std::string& variant, int first, int conversions, int users) {
    std::vector<Service::Visit> visits;
    for (int i = 0; i < users; ++i)
        visits.push_back({Kind::Event, std::to_string(first + i), "", variant, i < conversions});
    serve(service, visits);
}

Counts settled(Service& service) {
    const std::vector<VariantReading> readings = service.state("t")->run.readings;
    return std::transform_reduce(readings.begin(), readings.end(), Counts{}, std::plus{},
                                 [](const VariantReading& variant) { return variant.seen; });
}

std::unique_ptr<Store> ServiceFixture::store() {
    return redis_ ? openRedis(redis_->url().toStdString()) : openSqlite(folder_->filePath("db").toStdString());
}

Service ServiceFixture::server() {
    return Service(store(), [this] { return now_; }, seed_ += 100);
}

void ServiceFixture::initTestCase_data() {
    QTest::addColumn<bool>("onRedis");
    QTest::newRow("sqlite") << false;
    QTest::newRow("redis") << true;
}

void ServiceFixture::init() {
    QFETCH_GLOBAL(bool, onRedis);
    redis_.reset();
    if (onRedis) redis_.emplace();
    folder_.emplace();
    now_ = std::chrono::sys_days(std::chrono::March / 1 / 2020);
    seed_ = 0;
}

} // namespace banditlab
