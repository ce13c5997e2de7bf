// Which rows are counted: filters, experiments, placeholders and files that overlap.
#include <rapidcheck.h>

#include <QDate>

#include "core/report/analysis_report.h"
#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/tables.h"

using namespace banditlab;

namespace {

/// The cells of a column x, each on a row whose variant is its place: 0, 1, 2...
QByteArray tableOf(const QString& cells, const QString& header = "x") {
    QString text = "variant\tvisitors\tconversions\t" + header + '\n';
    for (int place = 0; const QString& cell : cells.split('|'))
        text += QString("%1\t9\t2\t%2\n").arg(place++).arg(cell);
    return (text + "Total\t\t\tTotal\nExported on Monday\n").toUtf8();
}

QString keptBy(const QString& options, const QByteArray& table) {
    QString kept;
    const std::string refusal = refusalOf([&] {
        for (const std::string& name : importText(table, options).data.variants) kept += asQString(name);
    });
    return kept.isEmpty() ? asQString(refusal) : kept;
}

Dataset importFiles(const QList<QByteArray>& texts, const QString& options = {}) {
    std::vector<ImportInput> inputs;
    for (const QByteArray& text : texts) inputs.push_back({QString("%1.csv").arg(inputs.size() + 1), text});
    ImportPreview preview;
    return importTables(inputs, importOptions(options), preview).data;
}

} // namespace

class SelectionTest : public QObject {
    Q_OBJECT

    static void addColumns() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("expected");
    }
    static void row(const QString& options, const QString& cells, const QString& expected) {
        QTest::newRow(qPrintable(options + " on " + cells)) << options << cells << expected;
    }

private slots:
    void filtersKeep_data() {
        addColumns();
        row("where x!=bot", "phone|bot||Bot", "02");
        row("where x <> bot", "phone|bot", "0");
        row("where x==bot", "phone|bot", "1");
        row("where x=bot; ignore-case no", "bot|Bot", "0");
        row("where x=ÄPFEL", "äpfel|apfel", "0");
        row("where x=a; where X=c", "a|b|c", "02");
        row("where x!=a; where x!=c", "a|b|c", "1");
        row("where x=", "a||c", "1");
        row("where x=a=b", "a|a=b", "1");
        row("where x=*", "a|b", "01");
        row("where x>9", "9|10|100|2.5|", "12");
        row("where x>=9; where x<100", "8|9|10|100", "12");
        row("where x<=-1", "-2|-1|0", "01");
        row("where x=5", "5.0|5|50|05", "01");
        row("where x=1.10", "1.1|1.10", "1");
        row("where x!=1.1", "1.1|1.10", "1");
        row("where x!=1", "true|FALSE|1", "1");
        row("where x>100; decimal ,", "1,500|1.500", "1");
        row("where x>=2026-03-02", "2026-03-01|2026-03-02T08:00|2026-03-10", "12");
        row("where x>2026-03-02", "2026-03-02 23:59|3 March 2026", "1");
        row("where x<2026-03-02", "28/2/2026|1/3/2026|2/3/2026", "01");
        row("where x<2026-03-02", "2/28/2026|3/1/2026|3/2/2026", "01");
        row("where x<2026-03-02", "2.28.2026|4.1.2026", "0");
        row("where x<2026-03-02; date-order mdy", "1/3/2026|4/1/2026", "0");
        row("where x=2026-03-02", "46083|46084|2026-03-02 10:00|soon", "02");
        row("where x>=20260302", "46082|46083|20260301|20260303", "13");
        row("where x<=2026-03", "2026-03-31|2026-04-01", "0");
        row("where x=2026-W10", "2026-03-01|2026-03-02|2026-03-08|2026-03-09", "12");
        row("where x>=2023-12", "Nov-23|Dec-23|Jan-24", "12");
        row("where x>Week 9", "Week 9|Week 10", "1");
        row("where x=Issue 8 / 1", "Issue 8 / 1|Combo 8 / 1", "0");
    }
    void filtersKeep() {
        QFETCH(QString, options);
        QFETCH(QString, cells);
        QFETCH(QString, expected);
        QCOMPARE(keptBy(options, tableOf(cells)), expected);
    }

    void filtersRefuse_data() {
        addColumns();
        row("where x=phone; where x=dektop", "phone|desktop",
            "no row has \"dektop\" in the column \"x\", whose values include");
        row("where x>bot", "a|b", "only a number, or a date");
        row("where x>=1.2.3", "1.2.3|1.10.0", "only a number, or a date");
        row("where x>=2026-03-02 12:00", "2026-03-02 11:00", "whole days");
        row("where x>5", "7|many", "line 3: \"many\" in the column \"x\" cannot be compared with \"5\"");
        row("where x>2026-03-02", "Mar 1|Mar 5", "cannot be compared");
        row("where x>100", "1,500|7", "--decimal");
        row("where x<2026-03-02", "1/3/2026|4/1/2026", "--date-order");
        row("where x", "a", "expected COL=VALUE");
        row("segment x; segment none", "a", "--segment: it takes one value, and is given twice");
        row("blank zero; blank skip", "a", "given twice");
        row("sheet Data", "a", "has no sheet \"Data\"");
        row("columns A=conversions/visitors; variant x", "a", "leave out --variant");
        row("date x; running-totals yes; where x>2026-03-01", "2026-03-02", "can only be cut at their end");
    }
    void filtersRefuse() {
        QFETCH(QString, options);
        QFETCH(QString, cells);
        QFETCH(QString, expected);
        CHECK_CONTAINS(keptBy(options, tableOf(cells)), expected);
    }

    void aHeaderMayHoldASign() { QCOMPARE(keptBy("where age>=30=yes", tableOf("no|yes", "age>=30")), "1"); }

    void aFilterAndItsOppositeShareOutTheRows() {
        QVERIFY(rc::check([] {
            const QString format = QStringList{"yyyy-MM-dd", "d.M.yyyy", "d MMM yyyy", "yyyyMMdd"}[pick(0, 3)];
            const QDate cut = QDate(2025, 12, 1).addDays(pick(0, 90));
            QStringList cells;
            for (int day = -4; day < 4; ++day) cells << QLocale::c().toString(cut.addDays(9LL * day), format);
            const QByteArray table = tableOf(cells.join('|'));
            RC_ASSERT(keptBy("where x<" + cut.toString(Qt::ISODate), table) == "0123");
            RC_ASSERT(keptBy("where x>=" + cut.toString(Qt::ISODate), table) == "4567");
        }));
    }

    void aReportSaysWhatWasCountedAndWhatWasNot() {
        Dataset data = importText(
                           "arm,device,sent,opens\nA,phone,900,90\nB,phone,900,99\nC,tablet,900,80\n"
                           "(not set),phone,50,1\nA,bot,5,5",
                           "where device=phone; where device=tablet; where sent>10")
                           .data;
        data.removeVariant(2);
        CHECK_CONTAINS(
            analysisReport(examine(data, {}), data).basis,
            "The rate is \"opens\" out of \"sent\". Only some rows were counted: device = phone or tablet; "
            "sent > 10. Taken out of the comparison: \"(not set)\" (50 visitors) and \"C\" (900 visitors).");
    }

    void aFilterThatDidNothingIsNotClaimed() {
        const Dataset data = importText(tableOf("phone|bot"), "where x!=bots").data;
        QVERIFY(data.provenance.filters.empty());
        CHECK_CONTAINS(data.notes.at(1), "left nothing out");
    }

    void aTotalDoesNotBringBackWhatWasFilteredOut() {
        for (const QByteArray everyone : {"", "All"}) {
            const QByteArray table =
                "country,variant,visitors,conversions\nUS,A,1000,50\nDE,A,500,9\n" + everyone + ",A,1500,59";
            QCOMPARE(totalsText(importText(table, "where country!=DE").data), "A=50/1000");
        }
    }

    void experimentsAreNeverPooledUnasked() {
        for (const char* header :
             {"experiment_id", "trial_test_id", "Exp", "ExperimentKey", "Feature flag", "study name"})
            CHECK_CONTAINS(keptBy("", tableOf("1|2", header)), "Which rows are the experiment?");
        CHECK_CONTAINS(keptBy("", tableOf("0|1", "test_id")), "Which rows");
        CHECK_CONTAINS(keptBy("where experiment!=c", tableOf("a|b|c", "experiment")), "Which rows");
        CHECK_CONTAINS(
            keptBy("", "experiment,variant,converted\n" + QByteArray("1,A,1\n1,B,0\n").repeated(600) + "2,A,1"),
            "experiment=2");
        CHECK_CONTAINS(refusalOf([] { importFiles({tableOf("a", "test_id"), tableOf("b", "test_id")}); }),
                       "Which rows");
        QCOMPARE(keptBy("where test_id=a; where test_id=c", tableOf("a|b|c", "test_id")), "02");
        QCOMPARE(keptBy("", tableOf("0|1", "goal")), "01");
    }

    void usersOutsideTheExperimentAreNoVariant() {
        const QByteArray head = "variant,users,conversions\n";
        QCOMPARE(keptBy("", head + "(not set),10,52\nA,9,1\n$multiple,4,\n(blank),5,5\nB,9,2"), "AB");
        QCOMPARE(keptBy("", head + "'(not set),9,1\nB,9,2"), "(not set)B");
        const QByteArray flags = head + "A,9,1\nB,9,2\nNone,40,3\nfalse,5,1";
        CHECK_CONTAINS(keptBy("", flags), "\"None\" or \"false\" may be a variant");
        QCOMPARE(keptBy("not-enrolled skip", flags), "AB");
        QCOMPARE(keptBy("not-enrolled keep", flags), "ABNonefalse");
        QCOMPARE(keptBy("", head + "None,9,1\nBanner,9,2"), "NoneBanner");
        QCOMPARE(keptBy("not-enrolled skip", head + "false,9,1\ntrue,9,2\nnull,9,2"), "falsetrue");
    }

    void overlappingExportsCountOnce() {
        const QByteArray head = "date,variant,visitors,conversions\n";
        const QList<QByteArray> files{head + "2026-03-13,A,100,10\n2026-03-14,A,40,3\n2026-03-14,B,50,4",
                                      head + "14/3/2026,A,90,8\n15/3/2026,A,10,1\n14/3/2026,B,0,0"};
        CHECK_CONTAINS(refusalOf([&] { importFiles(files); }),
                       "1.csv and 2.csv: both have \"A\" on 14 Mar 2026");
        QCOMPARE(totalsText(importFiles(files, "overlap latest")), "A=19/200 B=4/50");
        QCOMPARE(totalsText(importFiles({files[1], files[0]}, "overlap latest")), "A=19/200 B=4/50");
        QCOMPARE(totalsText(importFiles({files[0] + '\n' + files[1]}, "overlap latest")), "A=19/200 B=4/50");
        QCOMPARE(totalsText(importFiles(files, "overlap add")), "A=22/240 B=4/50");
        QCOMPARE(totalsText(importFiles({files[0], head + "2026-03-15,A,10,1"})), "A=14/150 B=4/50");

        const QByteArray phone = "device," + head + "phone,2026-03-14,A,30,2";
        QCOMPARE(totalsText(importFiles({phone, "device," + head + "tablet,2026-03-14,A,10,1"})), "A=3/40");
        CHECK_CONTAINS(refusalOf([&] { importFiles({phone, files[0]}); }), "--overlap latest");
    }
};

QTEST_APPLESS_MAIN(SelectionTest)
#include "selection_test.moc"
