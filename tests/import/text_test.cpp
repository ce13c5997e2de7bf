#include <rapidcheck.h>

#include <QDate>
#include <QLocale>
#include <QStringEncoder>

#include "tests/support/checks.h"
#include "tests/support/scenarios.h"
#include "tests/support/tables.h"

using namespace banditlab;

namespace {

template <class T>
T pickOne(std::initializer_list<T> options) {
    return *(options.begin() + pick(0, std::ssize(options) - 1));
}

QString periodsText(const Dataset& data) {
    QStringList labels;
    for (const Dataset::Period& period : data.periods) labels << QString::fromStdString(period.label);
    return labels.join('|');
}

/// One way of saving a table, picked at random.
struct Habits {
    QString separator = pickOne<QString>({",", ";", "\t"});
    QString lineEnd = pickOne<QString>({"\n", "\r\n", "\r"});
    QString pad = pickOne<QString>({"", " ", "\u00a0"});
    QString dateFormat = pickOne<QString>({"yyyy-MM-dd", "d.MM.yyyy", "M/d/yyyy", "d/M/yy", "d MMM yyyy",
                                           "MMMM d, yyyy", "yyyyMMdd", "yyyy-MM-dd'T08:15:00Z'"});
    QLocale locale{pickOne({QLocale::C, QLocale::English, QLocale::German, QLocale::French})};
    bool quoteAll = pick(0, 1) == 1;

    QString line(QStringList cells) const {
        for (QString& cell : cells) {
            cell = pad + cell + pad;
            if (quoteAll || cell.contains(separator) || cell.contains('"'))
                cell = '"' + cell.replace('"', "\"\"") + '"';
        }
        return cells.join(separator) + lineEnd + (pick(0, 5) == 0 ? lineEnd : "");
    }
};

} // namespace

class TextTest : public QObject {
    Q_OBJECT

    static void addColumns() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
    }
    static void row(const char* name, const QByteArray& text, const QString& options, const QString& expected) {
        QTest::newRow(name) << text << options << expected;
    }

private slots:
    void reads_data() {
        addColumns();
        const QString both = "A=10/100 B=15/120";
        const QByteArray head = "variant,visitors,conversions\n";
        row("other names",
            "Test Group,# of Users,Total Conversions,Conversion rate\nA,100,10,10%\nB,120,15,12.5%", "", both);
        row("German", "VARIANTE;BESUCHER;KONVERSIONEN\nA;100;10,0\nB;120;15", "", both);
        row("Russian", "Вариант\tПосетители\tКонверсии\nA\t100\t10\nB\t120\t15", "", both);
        row("clicks of impressions", "Headline,Impressions,Clicks\nA,100,10\nB,120,15", "", both);
        row("no header", "A\t10\t100\nB\t15\t120\n", "", both);
        row("a header in a comment", "# made on Monday\n# variant,visitors,conversions\nA,100,10\nB,120,15\n",
            "", both);
        row("a wide title",
            "Report, for Q3, final, v2, draft\nAccount,12345\n\n" + head +
                "A,100,10\nB,120,15\nExported, by the tool, today",
            "", both);
        row("labelled totals",
            head + "Total,220,25\nA,100,10\nB,120,15\nTOTAL: account,999,99\nGrand total,220,25", "", both);
        row("an unlabelled total", head + "A,100,10\nB,120,15\n,220,25", "", both);
        row("not a total", head + "Total control,100,10\nB,100,10\nC,200,20", "",
            "Total control=10/100 B=10/100 C=20/200");
        row("a variant's own total",
            "date," + head + "2026-01-01,A,70,4\n2026-01-02,A,30,6\n,A,100,10\n2026-01-01,B,120,15", "", both);
        row("a total of segments", "segment," + head + "x,A,70,4\ny,A,30,6\n,A,100,10\nx,B,120,15", "", both);
        row("a total with no labels",
            "visitors A,conversions A,visitors B,conversions B\n70,4,20,9\n30,6,100,6\n100,10,120,15", "",
            both);
        row("the header again", head + "A,100,10\n" + head + "B,120,15", "", both);
        row("repeated rows", head + "A,50,5\nA,50,5\nB,120,15", "", both);
        row("one row in excess", head + "A,2,7\nA,98,3\nB,120,15", "", both);
        row("a blank as zero", head + "A,60,10\nA,40, --\nB,120,15", "blank zero", both);
        row("a blank skipped", head + "A,100,10\nA,40,\nA,,\nB,120,15", "blank skip", both);
        row("running totals", head + "A,100,10\nA,60,4\nA,20,1\nB,120,15\nB,50,5\nB,9,0", "running-totals yes",
            both);
        row("side by side", "day,Old visitors,Old conversions,New visitors,New conversions\n1,100,10,120,15",
            "", "Old=10/100 New=15/120");
        row("one of many", "experiment," + head + "x,A,100,10\ny,A,7,1\nx,B,120,15", "where experiment=x",
            both);
        row("grouped by outcome", "variant,converted,count\nA,0,90\nA,1,10\nB,1,15\nB,0,105", "", both);
        row("grouped by words", "variant,converted,users\nA,no,90\nA,yes,10\nB,yes,15\nB,no,105", "", both);
        row("a log",
            "user,group,converted,note\n1,A,TRUE,Total\n2,A,false,\n3,B,yes,\n4,B,1.0,\n5,B,0,\nend of log", "",
            "A=1/2 B=2/3");
        row("0 and 1 are not visitors", "variant,impressions,clicks\nA,1,1\nA,0,0\nB,1,0", "", "A=1/2 B=0/1");
        row("ids stay text", head + "058875,100,10\n58875,120,15\nNA,1,0", "",
            "058875=10/100 58875=15/120 NA=0/1");
        row("quotes and breaks", head + "27\" tv,100,10\n\"two, \"\"long\"\"\nlines\",120,15", "",
            "27\" tv=10/100 two, \"long\" lines=15/120");
        row("a round thousand", head + "A,\"1,000\",10\nB,120,15", "", "A=10/1000 B=15/120");
        row("a segment for everyone", "device," + head + "All,A,100,10\nx,A,70,4\ny,A,30,6\nx,B,120,15", "",
            both);
        row("a spreadsheet's summaries", head + "A,70,4\nA,30,6\nA Total,100,10\nB,120,15\nAverage,73,8", "",
            both);
        row("failures", "Group,Converted,Not converted\nA,10,90\nB,15,105", "", both);
        row("a campaign of ads", "Campaign name,Ad name,Impressions,Clicks\nx,A,100,10\nx,B,120,15", "", both);
        row("case in a log", "group,converted\nA,1\na,0\na,0\nB,1", "", "a=1/3 B=1/1");
        row("case by day", "day," + head + "1,a,30,4\n2,A,70,6\n1,B,120,15", "", both);
        row("case as the experiment", head + "FREE,100,10\nFree,120,15", "", "FREE=10/100 Free=15/120");
        row("a name in two columns", "headline,image,views,clicks\nBees,i1,100,10\nBees,,120,15\n,,220,25",
            "variant headline; variant image", "Bees / i1=10/100 Bees=15/120");
        row("a log sorted by variant",
            "id,shown,converted\n" + QByteArray("u,old,1\nv,old,0\n").repeated(600) + "w,new,1", "",
            "old=600/1200 new=1/1");
        row("an action beside an attribute", "group,is_member,has_paid\nA,1,0\nB,0,1", "", "A=0/1 B=1/1");
        row("an unknown flag beside an attribute", "group,is_mobile,stayed\nA,1,0\nB,0,1", "", "A=0/1 B=1/1");
        row("an outcome beside an amount", "group,bought,spend\nA,0,0\nB,1,9.5", "", "A=0/1 B=1/1");
        row("revenue as yes or no", "group,Revenue\nA,FALSE\nB,TRUE", "conversions Revenue", "A=0/1 B=1/1");
        row("whole sales", "variant,visitors,sales\nA,100,10\nB,120,15.00", "", both);
        row("a count with a word for money", "variant,visitors,high value signups\nA,100,10\nB,120,15",
            "conversions high value signups", both);
        row("rounding noise", head + "A,100.00000000000001,10\nB,119.99999999999999,15", "", both);
        row("exponents", head + "A,1.000E+02,10\nB,120,15", "", both);
        row("accents two ways", head + "Caf\u00e9,60,4\nCafe\u0301 ,40,6\nB,1,0", "", "Caf\u00e9=10/100 B=0/1");
        row("thousands of visitors", "variant;visitors;conversions\nA;20,127;1,234\nB;1 234;12.5", "",
            "A=1234/20127 B=12.5/1234");
        row("points for thousands", "variant;visitors;conversions\nA;20.000;1.234\nB;1.500;13,00", "",
            "A=1234/20000 B=13/1500");
        row("settled by another column", "variant;visitors;conversions;cost\nA;2000;1,234;0,50\nB;120;15;2,10",
            "", "A=1.234/2000 B=15/120");
        row("Indian groups", "variant\tvisitors\tconversions\nA\t12,34,567\t1'000\nB\t1.2e3\t3.0", "",
            "A=1000/1234567 B=3/1200");
        row("a named encoding", head + "Gr\xf6\xdf\x65 \x80,100,10\nB,120,15", "encoding windows-1252",
            "Größe €=10/100 B=15/120");
    }
    void reads() {
        QFETCH(QByteArray, text);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        QString result;
        QCOMPARE(refusalOf([&] { result = totalsText(importText(text, options).data); }),
                 "nothing was refused");
        QCOMPARE(result, expected);
    }

    void refuses_data() {
        addColumns();
        const QByteArray head = "variant,visitors,conversions\n";
        row("empty", "", "", "t.csv: there is no table here");
        row("a variant column that is nearly empty",
            "Ad,Headline "
            "2,visitors,conversions\nx,a,9,1\n,b,9,1\n,a,9,1\n,b,9,1\n,c,9,1\n,c,9,1\n,c,9,1\n,c,9,1\n,c,9,1\n,"
            "c,9,1\n,c,9,1\nz,c,9,1",
            "", "which column holds the variants' names");
        row("only a header", head, "", "there are no rows of counts");
        row("junk", QByteArray("\x89\x90\r\n\x1a\n\0\0\0", 9), "", "--encoding");
        row("Parquet", "PAR1\x15\x04", "", "this is a Parquet file, which cannot be read; save it as CSV");
        row("JSON", "[\n {\"variant\": \"A\"}]", "", "a JSON file");
        row("JSON lines", "{\"variant\": \"A\"}\n{\"variant\": \"B\"}", "", "a JSON file");
        row("gzip", "\x1f\x8b\x08", "", "a compressed file");
        row("a web page", "<HTML><table>", "", "a web page");
        row("an attribute beside an amount", "group,is_mobile,spend\nA,1,0\nB,0,25.5", "",
            "\"spend\" holds money");
        row("sales with cents", "variant,visitors,sales\nA,9000,4210\nB,9000,4480.25", "",
            "line 3: \"4480.25\" in the column \"sales\" looks like money");
        for (const char* money : {"revenue", "Total Revenue (USD)", "Conv. value", "revenue_7d", "Sales (€)"})
            row(money, QByteArray("variant,visitors,") + money + "\nA,900,12\nB,900,14",
                QString("conversions ") + money, "holds money");
        row("an identifier as visitors", "userId,group,paid\n500,A,1\n501,B,0", "visitors userId",
            "\"userId\" holds identifiers");
        row("a column that changes late",
            "ad,page,converted\n" + QByteArray("x,p,1\ny,p,0\n").repeated(600) + "x,q,1", "",
            "which column holds the variants' names");
        row("an error", head + "A,100,10\nB,#REF!,#REF!", "", "line 3: \"#REF!\" in the column");
        row("Latin-1", head + "Gr\xf6\xdf\x65,100,10", "", "--encoding windows-1252");
        row("a missing column", head + "A,1,0", "visitors Users",
            "no column is called \"Users\". The columns are: variant, visitors");
        row("no visitors", "variant,conversions\nA,10\nB,15", "",
            "which column holds the visitors? Say which with --visitors");
        row("a funnel", "ad,impressions,clicks,conversions\nA,100,20,3", "", "--visitors impressions");
        row("one header twice", "variant,visitors,conversions,conversions\nA,100,20,3", "",
            "--conversions \"Column 4\"");
        row("negative", head + "A,100,10\nB,-120,15", "",
            "t.csv, line 3: \"-120\" in the column \"visitors\" is negative");
        row("half a visitor", head + "A,100.5,10", "", "is not a whole number of visitors");
        row("a typo in the last row", head + "A,100,10\nB,12O,15", "",
            "line 3: \"12O\" in the column \"visitors\" is not a number");
        row("text among the data", head + "A,100,10\nB,many,few\nC,1,0", "", "line 3: \"many\"");
        row("a rate for a count", head + "A,100,10%\nB,120,12%", "conversions conversions",
            "\"10%\" in the column \"conversions\" is not a number");
        row("unquoted thousands", head + "A,1,200,10", "", "line 2: the row has 4 cells, and the header 3");
        row("an open quote", head + "A,100,10\n\"B,120,15\nC,1,0\n", "",
            "line 3: a quote opens here and is never closed");
        row("an open quote that finds another", head + "\"A,100,10\nB,120,15\n\"C\",1,0\nD,2,1\n", "",
            "line 2: a quote opens here");
        row("lines after a break", head + "\"A\r\n1\",9,1\r\n\r\nB,x,1", "", "line 5:");
        row("too many conversions", head + "old,120,14\nnew,8,10", "",
            "line 3: the variant \"new\" has more conversions (10) than visitors (8)");
        row("a blank", head + "A,100,\nB,120,15", "", "line 2: \"conversions\" is blank");
        row("a blank in a log", "variant,converted\nA,1\nA,\nB,0", "", "--blank");
        row("either mark", "variant;visitors;conversions\nA;2000;1,234\nB;120;15", "",
            "line 2, \"1,234\": this reads two ways");
        row("only growing", head + "A,1,0\nB,2,1\nA,5,1\nB,4,1\nA,9,1\nB,8,3", "", "--running-totals yes");
        row("growing by date", "date," + head + "2026-01-02,A,5,1\n2026-01-03,A,9,2\n2026-01-01,A,1,0", "",
            "--running-totals");
        row("growing one way round", "date," + head + "1/3/26,A,5,1\n2/1/26,A,1,0\n3/2/26,A,3,1", "",
            "--running-totals");
        row("not growing", head + "A,1,0\nA,5,1\nA,3,1", "running-totals yes", "both rise and fall");
        row("several metrics", "Metric Name," + head + "x,A,9,1\ny,A,9,2", "", "--where \"Metric Name=y\"");
        row("overlapping segments", "segment," + head + "All Users,A,100,10\nMobile,A,70,4", "",
            "--where \"segment=All Users\"");
        row("a second table", head + "A,9,1\n\ndevice,visitors,conversions\nphone,9,1", "",
            "line 4: another table starts here");
        row("called cumulative", "variant,Cumulative visitors,Cumulative conversions\nA,5,1\nA,9,2", "",
            "--running-totals");
        row("rounded counts", head + "A,900,10\nB,1.2K,1.1K", "", "\"1.2K\" in the column");
        row("rates", "variant,visitors,conversion\nA,900,0.05\nB,900,0.06", "", "like a rate");
        row("several experiments", "test id," + head + "x,A,1,0\ny,A,1,0", "", "--where \"test id=y\"");
        row("sessions in a log", "variant,converted,sessions\nA,1,3\nB,0,1", "", "--visitors none");
        row("a late count in a log", "variant,clicks\n" + QByteArray("A,1\n").repeated(1'500) + "B,2\n", "",
            "line 1502: \"2\" is not a yes or a no");
        row("a bad date", "date," + head + "2026-01-01,A,1,0\nsoon,B,1,0", "date date",
            "line 3: \"soon\" is not a date");
        row("a long cell", head + QByteArray((1 << 20) + 1, 'x') + ",1,0\n", "", "limit of 1 MB");
        row("an endless cell", head + "\"" + QByteArray(3 << 20, 'x'), "", "line 2: a cell is longer");
        row("an endless row", QByteArray(600'000, ','), "", "limit of 20,000 cells");
        row("too many visitors", head + "A,10000000001,0", "", "to 10,000,000,000");
        QByteArray many = head;
        for (int i = 0; i <= 5'000; ++i) many += "V" + QByteArray::number(i) + ",2,1\n";
        row("too many variants", many, "", "line 5002: there are more than the limit of 5,000");
    }
    void refuses() {
        QFETCH(QByteArray, text);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        CHECK_CONTAINS(refusalOf([&] { importText(text, options); }), expected);
    }

    void reportsEveryRowLeftOut() {
        const Imported imported = importText(
            "Title\n\nvariant,visitors,conversions\nA,9,1\n,30,2\n,12,0\nB,9,2\nB,,\nTotal,60,5\nThe end\n");
        const std::vector<std::string> expected{
            R"(Read variants from "variant", conversions from "conversions", visitors from "visitors".)",
            "Left out lines 1–2 of t.csv: above the header.",
            "Left out lines 5–6 of t.csv: no variant name, as in an unlabelled total (42 visitors).",
            "Left out lines 8, 10 of t.csv: no counts.", "Left out line 9 of t.csv: a total."};
        QCOMPARE(imported.data.notes, expected);
    }

    void readsDates_data() {
        addColumns();
        row("one date settles the order", "3/7/2020|25/6/2020", "", "25 Jun 2020|3 Jul 2020");
        row("the shorter span", "7/3/2020|7/4/2020", "", "3 Jul 2020|4 Jul 2020");
        row("as told", "7/3/2020|7/4/2020", "date-order dmy", "7 Mar 2020|7 Apr 2020");
        row("times of one day", "2020-07-03 09:15:00+02:00|2020-07-03T23:59|7/4/2020 1:05 PM", "",
            "3 Jul 2020|4 Jul 2020");
        row("serials and seconds", "44015.75|1593820800", "", "3 Jul 2020|4 Jul 2020");
        row("no year", "Fri, Jan 2|Wed, Dec 31", "", "31 Dec|2 Jan");
        row("other languages", "5 de maio de 2026|3. März 2026", "", "3 Mar 2026|5 May 2026");
        row("numbered", "Week 10|Week 9", "", "Week 9|Week 10");
        row("months and short years", "Dec-23|Jan-24|Nov-23", "", "Nov 2023|Dec 2023|Jan 2024");
        row("days of one month", "Oct-23|Oct-24|Oct-25", "", "23 Oct|24 Oct|25 Oct");
        row("days over a month's end", "Oct-01|Sep-30", "", "30 Sep|1 Oct");
        row("months in numbers", "01/2024|2023-12", "", "Dec 2023|Jan 2024");
        row("days of ISO weeks", "2024-W06-3|2024W053|2020-W53-5", "", "1 Jan 2021|31 Jan 2024|7 Feb 2024");
        row("whole weeks", "KW 1 2025|2024-W52|Week of 2024-12-02", "", "2 Dec 2024|23 Dec 2024|30 Dec 2024");
        row("quarters", "Q1 2024|2023-Q4", "", "Q4 2023|Q1 2024");
        row("unreadable", "2020-07-03|launch", "", "");
    }
    void readsDates() {
        QFETCH(QByteArray, text);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        QCOMPARE(periodsText(importText("date\tvariant\tconverted\n" + text.replace('|', "\tA\t1\n") + "\tB\t0",
                                        options)
                                 .data),
                 expected);
    }

    void anUntidyCopyGivesTheSameCounts() {
        QVERIFY(rc::check([] {
            const Habits habits;
            Dataset clean{.variants = {"Größe, \"XL\"", "対照", "b; c"}};
            QStringList header{"date", "variant", "visitors", "conversions"};
            for (QString& name : header)
                name = pickOne({name, name.toUpper(), name.left(1).toUpper() + name.mid(1)});
            QString text = pickOne<QString>({"", "Sign-up test, March" + habits.lineEnd,
                                             "# a" + habits.lineEnd + "# b" + habits.lineEnd}) +
                           habits.line(header);
            for (Dataset::Index day = 0; day < 4; ++day) {
                const QDate date(2026, 3, static_cast<int>(11 + day));
                clean.periods.push_back({QLocale::c().toString(date, "d MMM yyyy").toStdString(),
                                         static_cast<double>(date.toJulianDay())});
                for (Dataset::Index variant = 0; variant < 3; ++variant) {
                    const Counts counts{static_cast<double>(pick(0, 3'000)) + 0.5,
                                        static_cast<double>(pick(0, 900) + (day % 2 == 0 ? 20'000 : 4'000))};
                    clean.cells.push_back({variant, day, Dataset::none, counts.totals()});
                    text += habits.line({QLocale::c().toString(date, habits.dateFormat),
                                         QString::fromStdString(clean.variants[variant]),
                                         habits.locale.toString(counts.visitors, 'f', 0),
                                         habits.locale.toString(counts.conversions, 'f', 1)});
                }
            }
            QStringEncoder encode(pickOne({QStringEncoder::Utf8, QStringEncoder::Utf16LE}),
                                  QStringEncoder::Flag::WriteBom);
            const Dataset read = importText(encode(text)).data;
            RC_ASSERT(read.variants == clean.variants);
            RC_ASSERT(read.periods == clean.periods);
            RC_ASSERT(std::ranges::is_permutation(read.cells, clean.cells));
        }));
    }

    void aCharacterMaySpanChunks() {
        for (const QString& shift : {QString(), QString("\n")}) { // one of the two puts a seam inside an emoji
            QStringEncoder encode(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
            const QString name = QString("😀").repeated(50);
            const QString text = shift + "variant,converted\n" + QString(name + ",1\r\n").repeated(5'000);
            QCOMPARE(totalsText(importText(encode(text)).data), name + "=5000/5000");
        }
    }

    void rowsMaySpanChunks() {
        const QByteArray rows = QByteArray("\"Ä\r\nb\",1\r\nB,0\r\n").repeated(60'000);
        QCOMPARE(totalsText(importText("variant,converted\r\n" + rows).data), "Ä b=60000/60000 B=0/60000");
        CHECK_CONTAINS(refusalOf([&] { importText("variant,converted\r\n" + rows + "B,7"); }), "line 180002:");
    }
};

QTEST_APPLESS_MAIN(TextTest)
#include "text_test.moc"
