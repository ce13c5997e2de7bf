// What the importer makes of columns whose headers it has never seen.
#include "core/analysis/analysis_input.h"
#include "tests/support/checks.h"
#include "tests/support/tables.h"

using namespace banditlab;

namespace {

/// Both variants have a row for each of the values, in a column under that header.
Dataset withColumn(const QString& header, const QString& values) {
    QString text = header + "\tvariant\tvisitors\tconversions\n";
    for (int visitors = 90; const QString& value : values.split('|'))
        text += QString("%1\tA\t%2\t5\n%1\tB\t%2\t7\n").arg(value).arg(--visitors);
    return importText(text.toUtf8()).data;
}

QString labelsOf(const Dataset& data) {
    QStringList labels;
    for (const Dataset::Period& period : data.periods) labels << asQString(period.label);
    return labels.join('|');
}

} // namespace

class GuessingTest : public QObject {
    Q_OBJECT

private slots:
    void datesAreFoundByWhatTheyLookLike() {
        for (const char* header : {"Week starting", "Date (UTC)", "first_exposure", "ds", "Woche"})
            QCOMPARE(labelsOf(withColumn(header, "2026-03-09|2026-03-02 10:00")), "2 Mar 2026|9 Mar 2026");
        QCOMPARE(labelsOf(withColumn("assigned_at", "1772445600|1773050400")), "2 Mar 2026|9 Mar 2026");
        QCOMPARE(labelsOf(withColumn("Year month", "202512|202601")), "Dec 2025|Jan 2026");
        QCOMPARE(labelsOf(withColumn("Week", "Mar 2, 2026 - Mar 8, 2026|Mar 9, 2026 - Mar 15, 2026")),
                 "2 Mar 2026|9 Mar 2026");
        QCOMPARE(labelsOf(withColumn("month", "Jan-23|Jul-23|Jan-24")), "Jan 2023|Jul 2023|Jan 2024");
    }

    void otherDatesAndNumbersAreNotTheDayOfTheVisit() {
        for (const char* header : {"purchased_at", "last_seen", "date_of_birth"})
            QCOMPARE(labelsOf(withColumn(header, "2026-03-02|2026-03-09")), "");
        QCOMPARE(labelsOf(withColumn("postcode", "46083|46084")), "");
        QCOMPARE(labelsOf(withColumn("day_of_week", "1|2")), "");
        QCOMPARE(labelsOf(withColumn("hours_at_work", "1.5|2.5")), "");
        QCOMPARE(
            labelsOf(importText("variant,made,visitors,conversions\nA,2026-03-02,9,1\nB,2026-03-09,9,2").data),
            "");
    }

    void datesAreNotGuessedToBeVariants() {
        CHECK_CONTAINS(
            refusalOf([] { importText("starting,visitors,conversions\n2026-03-02,9,1\n2026-03-09,8,2"); }),
            "which column holds the variants' names");
    }

    void campaignsAreComparedWithin() {
        QCOMPARE(withColumn("Campaign name", "Spring|Summer").segments.size(), 2);
    }

    void aColumnThatWasAddedUpIsNamed() {
        CHECK_CONTAINS(withColumn("plan", "free|paid").notes.at(1), "added up whatever their \"plan\"");
        QCOMPARE(withColumn("plan", "free|free").notes.size(), 1);
    }

    void aCountOfIdentifiersIsACount() {
        QCOMPARE(totalsText(importText("variant,Count of user_id,Clicks on price\nA,90,4",
                                       "visitors Count of user_id; conversions Clicks on price")
                                .data),
                 "A=4/90");
    }

    void lessChurnIsBetter() {
        const auto goalOf = [](const QByteArray& header) {
            AnalysisInput input;
            input.replaceData(importText("variant," + header + "\nA,1\nB,0", "conversions " + header).data);
            return input.data.metric.goal;
        };
        for (const char* header : {"churned", "is_refunded", "Unsubscribes", "churn_30d"})
            QCOMPARE(goalOf(header), Goal::Lowest);
        for (const char* header : {"converted", "not_churned", "crash_free"})
            QCOMPARE(goalOf(header), Goal::Highest);
    }
};

QTEST_APPLESS_MAIN(GuessingTest)
#include "guessing_test.moc"
