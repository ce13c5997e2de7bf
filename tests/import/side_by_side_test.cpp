#include "core/base/limits.h"
#include "tests/support/checks.h"
#include "tests/support/tables.h"

using namespace banditlab;

namespace {

/// Variant number i has 10,000 visitors and i conversions.
QByteArray sideBySide(std::size_t variants) {
    QStringList header;
    QStringList row;
    for (std::size_t i = 0; i < variants; ++i) {
        header << QString("V%1 visitors,V%1 conversions").arg(i);
        row << QString("10000,%1").arg(i);
    }
    return (header.join(',') + '\n' + row.join(',')).toUtf8();
}

} // namespace

class SideBySideTest : public QObject {
    Q_OBJECT

private slots:
    void everyPairOfColumnsIsRead() {
        const std::vector<NamedTotals> totals = importText(sideBySide(250)).data.totals();
        QCOMPARE(totals.size(), 250U);
        QCOMPARE(totals.back().totals, Totals::ofRate(249, 10'000));
    }

    void moreThanTheLimitAreRefused() {
        CHECK_CONTAINS(refusalOf([] { importText(sideBySide(limits::analysedVariants + 1)); }), "5,000");
    }
};

QTEST_APPLESS_MAIN(SideBySideTest)
#include "side_by_side_test.moc"
