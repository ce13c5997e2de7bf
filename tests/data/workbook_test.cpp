#include <QTemporaryDir>

#include "core/project/whole_file.h"
#include "tests/support/checks.h"
#include "tests/support/tables.h"

using namespace banditlab;

class WorkbookTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    QString path_ = folder_.filePath("book.xlsx");

    Dataset read(const QString& options = {}) const {
        ImportPreview preview;
        return importTables({{path_}}, importOptions(options), preview).data;
    }

private slots:
    void readsStoredValues() {
        writeWorkbook(
            path_,
            {{"Data",
              sheetRows("date,variant,note,visitors,conversions") +
                  R"(<row r="7"><c r="A7"><v>46082.5</v></c><c r="B7" t="s"><v>0</v></c><c r="D7"><f>50*2</f><v>100</v></c><c r="E7"><v>1.234</v></c></row>)"
                  R"(<row><c t="d"><v>2026-03-02T00:00:00</v></c><c><v>2.0</v></c><c t="e"><v>#DIV/0!</v></c><c t="str"><v>1,200</v></c><c><v>1.5E1</v></c></row>)"}},
            "<si><r><t>東</t></r><r><t>京_x000A_&amp;</t></r><rPh><t>とうきょう</t></rPh></si>");
        QCOMPARE(totalsText(read()), "東京 &=1.234/100 2=15/1200");
        QCOMPARE(read().periods.at(0).label, "1 Mar 2026");
    }

    void aMergedNameCoversItsRows() {
        writeWorkbook(path_,
                      {{"Data", sheetRows("variant,visitors,conversions\nA,70,4\n,30,6\nB,120,15\n,220,25"), "",
                        R"(<mergeCells><mergeCell ref="A2:A3"/></mergeCells>)"}});
        QCOMPARE(totalsText(read()), "A=10/100 B=15/120");
    }

    void aSheetForEachVariant() {
        writeWorkbook(path_, {{"Read me", sheetRows("Made by the growth team")},
                              {"Control", sheetRows("day,visitors,conversions\n1,70,4\n2,30,6\n,100,10")},
                              {"Scratch", sheetRows("day,visitors,conversions\n1,5,5"), R"(state="hidden")"},
                              {"New", sheetRows("day,visitors,conversions\n1,120,15")},
                              {"Total", sheetRows("day,visitors,conversions\n1,220,25")}});
        QCOMPARE(totalsText(read()), "Control=10/100 New=15/120");
        QCOMPARE(read().notes.at(2),
                 "Left out row 4 of book.xlsx, sheet Control: equal to the sum of the other rows.");
        QCOMPARE(read().notes.at(3), "Left out book.xlsx, sheet Scratch: it is hidden.");
    }

    void aSummaryIsNotAddedToItsData() {
        writeWorkbook(path_, {{"Data", sheetRows("variant,converted\nA,1\nA,0\nB,1")},
                              {"Summary", sheetRows("variant,visitors,conversions\nA,2,1\nB,1,1")}});
        CHECK_CONTAINS(refusalOf([&] { read(); }), "--sheet Summary");
        QCOMPARE(totalsText(read("sheet data")), "A=1/2 B=1/1");
        QCOMPARE(totalsText(read("sheet @all")), "A=2/4 B=2/2");
        CHECK_CONTAINS(refusalOf([&] { read("sheet Nope"); }), "no sheet is called \"Nope\"");
        CHECK_CONTAINS(refusalOf([&] { read("variant arm"); }), "sheet Data: no column is called \"arm\"");
    }

    void aFileForEachVariant() {
        writeFile(folder_.filePath("old.csv"), "converted\n1\n0\n0\n");
        writeWorkbook(path_, {{"Sheet1", sheetRows("visitors,conversions\n10,4")}});
        ImportPreview preview;
        QCOMPARE(totalsText(importTables({{folder_.filePath("old.csv")}, {path_}}, {}, preview).data),
                 "old=1/3 book=4/10");
        CHECK_CONTAINS(refusalOf([&] { importTables({{path_}, {path_}}, {}, preview); }), "given twice");
    }

    void damageIsNamed() {
        const auto refusal = [&](const std::string& rows) {
            writeWorkbook(path_, {{"Data", rows}});
            return refusalOf([&] { read(); });
        };
        CHECK_CONTAINS(refusal("<row><c><v>1</c></row>"), "is not sound XML");
        CHECK_CONTAINS(refusal(R"(<row><c t="s"><v>5</v></c></row>)"), "a cell's text is missing");
        CHECK_CONTAINS(refusal(R"(<row><c r="ZZZZ1"/></row>)"), "beyond the last column");
        CHECK_CONTAINS(refusal(sheetRows(QString(2 << 20, 'x'))), "limit of 1 MB");

        writeWorkbook(path_, {{"Data", sheetRows("variant,converted\nA,1\nB,0")}});
        QVERIFY(QFile::resize(path_, QFileInfo(path_).size() - 40));
        CHECK_CONTAINS(refusalOf([&] { read(); }), "book.xlsx: the workbook is damaged or cut off");
        writeZip(path_, {{"content.xml", "<x/>"}});
        CHECK_CONTAINS(refusalOf([&] { read(); }), "not an Excel workbook");
    }

    void aHugeWorkbookIsRefusedUnread() {
        writeZip(path_, {{"xl/workbook.xml", std::string(1'000, ' ')}});
        QFile file(path_);
        QVERIFY(file.open(QIODevice::ReadWrite));
        constexpr int unpackedSizeField = 24;
        file.seek(file.readAll().indexOf("PK\x01\x02") + unpackedSizeField);
        file.write("\x01\x00\x00\x80", 4);
        file.close();
        CHECK_CONTAINS(refusalOf([&] { read(); }), "limit of 2 GB unpacked");
    }
};

QTEST_APPLESS_MAIN(WorkbookTest)
#include "workbook_test.moc"
