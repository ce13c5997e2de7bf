#include <QTemporaryDir>

#include "core/base/whole_file.h"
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

    void mergedNumbersCoverTheirRowsUnlessTheyAreCounts() {
        writeWorkbook(
            path_,
            {{"Data", sheetRows("date,variant,visitors,conversions\n46082,1,100,4\n,2,120,15\n46083,,,6"), "",
              R"(<mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="B3:B4"/><mergeCell ref="C3:C4"/></mergeCells>)"}});
        const Dataset data = read("blank zero");
        QCOMPARE(totalsText(data), "1=4/100 2=21/120");
        QCOMPARE(data.cells.at(1).period, 0);
    }

    void booleansAndFormulasAreReadAsASpreadsheetShowsThem() {
        const auto line = [](const std::string& name, const std::string& flag) {
            return R"(<row><c t="str"><f>X1</f><v>)" + name + R"(</v></c><c t="b"><v>)" + flag +
                   "</v></c></row>";
        };
        writeWorkbook(path_, {{"Data", sheetRows("variant,converted\nA 1,0") + line("A_x000D_1", "false") +
                                           line("B", "true")}});
        QCOMPARE(totalsText(read()), "A 1=0/2 B=1/1");
    }

    void aFormulaWithNoResultIsRefusedWhereItCounts() {
        const auto withLast = [&](const std::string& name, const std::string& cell,
                                  const std::string& settings = {}) {
            const std::string last =
                R"(<row><c t="str"><v>)" + name + "</v></c><c><v>50</v></c>" + cell + "</row>";
            writeWorkbook(path_, {{"Data", sheetRows("variant,visitors,conversions\nA,100,10") + last}}, {},
                          settings);
            return refusalOf([&] { read(); });
        };
        const std::string recalculate = R"(<calcPr fullCalcOnLoad="1"/>)";
        CHECK_CONTAINS(withLast("B", "<c><f>5+5</f><v/></c>"),
                       "row 3: \"=5+5\" in the column \"conversions\" is a formula");
        CHECK_CONTAINS(withLast("B", "<c><f>5+5</f><v>0</v></c>", recalculate), "never computed");
        CHECK_CONTAINS(withLast("B", R"(<c t="e"><v>#DIV/0!</v></c>)"), "is a spreadsheet's error");
        QCOMPARE(withLast("B", "<c><f>5-5</f><v>0</v></c>"), "nothing was refused");
        QCOMPARE(withLast("Total", "<c><f>SUM(C2)</f><v>0</v></c>", recalculate), "nothing was refused");
    }

    void rowsThatAFilterHidesAreAskedAbout() {
        std::string rows = sheetRows("variant,visitors,conversions\nA,100,10\nB,120,15\nB,30,29");
        rows.replace(rows.rfind("<row>"), 5, R"(<row hidden="true">)");
        writeWorkbook(path_, {{"Data", rows, "", R"(<autoFilter ref="A1:C4"/>)"}});
        CHECK_CONTAINS(refusalOf([&] { read(); }), "row 4: the sheet's filter hides this row");
        QCOMPARE(totalsText(read("hidden-rows skip")), "A=10/100 B=15/120");
        QCOMPARE(totalsText(read("hidden-rows keep")), "A=10/100 B=44/150");
        writeWorkbook(path_, {{"Data", rows}}); // hidden by hand, which a spreadsheet's own sums ignore
        QCOMPARE(read().notes.back(), "The counts include 1 row that the workbook hides.");
    }

    void severalSheetsCanBeNamed() {
        const std::string rows = sheetRows("variant,visitors,conversions\nA,100,10\nB,120,15");
        writeWorkbook(path_, {{"One", rows}, {"Two", rows}, {"Three", rows}});
        QCOMPARE(totalsText(read("sheet One; sheet Three")), "A=20/200 B=30/240");
        QCOMPARE(totalsText(read("sheet Two; variant @sheet; variant variant")),
                 "Two / A=10/100 Two / B=15/120");
        CHECK_CONTAINS(refusalOf([&] { read("sheet One; sheet Tow"); }), "no sheet is called \"Tow\"");
        writeWorkbook(path_, {{"Price +10%", rows}, {"Price -10%", rows}});
        QCOMPARE(totalsText(read("sheet Price +10%")), "A=10/100 B=15/120");
    }

    void theMainPartMayHaveAnyNameAndNoStrings() {
        const auto link = [](const std::string& type, const std::string& target) {
            return "<Relationship Id='" + type + "' Type='x/" + type + "' Target='" + target + "'/>";
        };
        writeZip(path_, {{"_rels/.rels", "<r>" + link("officeDocument", "book.xml") + "</r>"},
                         {"book.xml", R"(<workbook><sheet name="Data" id="worksheet"/></workbook>)"},
                         {"_rels/book.xml.rels",
                          "<r>" + link("worksheet", "1.xml") + link("sharedStrings", "gone.xml") + "</r>"},
                         {"1.xml", "<worksheet>" + sheetRows("variant,converted\nA,1\nB,0") + "</worksheet>"}});
        QCOMPARE(totalsText(read()), "A=1/1 B=0/1");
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
        writeZip(path_,
                 {{"content.xml", "<x/>"}, {"mimetype", "application/vnd.oasis.opendocument.spreadsheet"}});
        CHECK_CONTAINS(refusalOf([&] { read(); }), "an OpenDocument file");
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
