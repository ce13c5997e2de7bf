#pragma once

#include <QObject>
#include <QTemporaryDir>

#include "core/service/service.h"
#include "tests/support/servers.h"

namespace banditlab {

/// The test "t", of A and B, with this merged into its JSON.
TestSpec specOf(const char* patch = "{}");

std::vector<Service::Receipt> serve(Service& service, std::vector<Service::Visit> visits);
Service::Receipt assign(Service& service, int user);
Store::Verdict report(Service& service, int user, bool converted);
/// Users from `first` on, with their outcomes: the first `conversions` of them convert.
void record(Service& service, const std::string& variant, int first, int conversions, int users);
Counts settled(Service& service);

/// Runs each test on an empty store of each kind, with a clock that the test moves.
class ServiceFixture : public QObject {
    Q_OBJECT

protected:
    std::unique_ptr<Store> store();
    Service server();

    std::optional<RedisProcess> redis_;
    std::optional<QTemporaryDir> folder_;
    journal::Time now_;
    std::uint64_t seed_ = 0;

private slots:
    void initTestCase_data();
    void init();
};

} // namespace banditlab
