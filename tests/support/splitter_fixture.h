#pragma once

#include <QObject>
#include <QTemporaryDir>

#include "core/splitter/splitter.h"
#include "tests/support/servers.h"

namespace banditlab {

/// The test "t", of A and B, with this merged into its JSON.
TestSpec specOf(const char* patch = "{}");

std::vector<Splitter::Receipt> serve(Splitter& splitter, std::vector<Splitter::Visit> visits);
Splitter::Receipt assign(Splitter& splitter, int user);
Store::Verdict report(Splitter& splitter, int user, bool converted);
/// Users from `first` on, with their outcomes: the first `conversions` of them convert.
void record(Splitter& splitter, const std::string& variant, int first, int conversions, int users);
Counts settled(Splitter& splitter);

/// Runs each test on an empty store of each kind, with a clock that the test moves.
class SplitterFixture : public QObject {
    Q_OBJECT

protected:
    std::unique_ptr<Store> store();
    Splitter server();

    std::optional<RedisProcess> redis_;
    std::optional<QTemporaryDir> folder_;
    journal::Time now_;
    std::uint64_t seed_ = 0;

private slots:
    void initTestCase_data();
    void init();
};

} // namespace banditlab
