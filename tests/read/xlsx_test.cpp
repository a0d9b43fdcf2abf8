#include "core/read/workbook/xlsx.h"
#include "tests/read/workbook_fixtures.h"

using namespace cupel;
using namespace cupel::test;

namespace {

QByteArray relationship(const QByteArray& id, const QByteArray& kind, const QByteArray& target)
{
    return "<Relationship Id='" + id + "' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/" + kind +
           "' Target='" + target + "'/>";
}

struct Book {
    QByteArray rows;
    QByteArray afterRows;
    QByteArray settings;
    QByteArray target = "worksheets/sheet 1.xml";

    QByteArray bytes() const
    {
        return zipOf({
            {"_rels/.rels", "<R>" + relationship("a", "officeDocument", "xl/book.xml") + "</R>"},
            {"xl/book.xml", "<x:workbook>" + settings +
                                "<x:sheets><x:sheet name='Chart' r:id='c'/>"
                                "<x:sheet name='Data' state='hidden' r:id='s'/></x:sheets></x:workbook>"},
            {"xl/_rels/book.xml.rels",
             "<R>" + relationship("s", "worksheet", target) + relationship("c", "chartsheet", "c.xml") + "</R>"},
            {"xl/sharedStrings.xml", "<sst><si/><si><r><t>a </t></r>\n<r><t>b</t></r><rPh><t>no</t></rPh></si></sst>"},
            {"xl/styles.xml", "<s><numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts>"
                              "<cellStyleXfs><xf numFmtId='9'/></cellStyleXfs>"
                              "<cellXfs><xf/><xf numFmtId='14'/><xf numFmtId='164'/></cellXfs>"
                              "<dxfs><dxf><numFmt numFmtId='164' formatCode='d'/></dxf></dxfs></s>"},
            {"xl/worksheets/sheet 1.xml",
             "<worksheet><sheetData>" + rows + "</sheetData>" + afterRows + "</worksheet>"},
        });
    }

    QString cells() const { return firstSheetOf(xlsxFormat, bytes()); }
};

const QByteArray oneCell = "<row><c><v>1</v></c></row>";

} // namespace

class XlsxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsCells_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("cells");
        const auto row = [](const char* name, const QByteArray& cells, const char* text) {
            QTest::newRow(name) << QByteArray("<row>" + cells + "</row>") << text;
        };
        row("shared", "<c t='s'><v>0</v></c><c t='s'><v>1</v></c>", "|a b");
        row("inline", "<c t='inlineStr'><is><t>a</t><rPh><t>no</t></rPh></is></c>", "a");
        row("escapes", "<c t='str'><v>a_x000D__x005F_x000D__xD83D__xDE00__x12_</v></c>", "a\r_x000D_😀_x12_");
        row("prefixes", "<x:c r='B1'><x:v>1</x:v></x:c>", "|1");
        row("no positions", "<c r='B1'><v>1</v></c><c/><c><v>2</v></c></row><row><c><v>3</v></c>", "|1||2 / 3|||");
        row("out of order", "<c r='B2'><v>1</v></c><c r='A1'><v>2</v></c><c r='A1'><v>3</v></c>", "3| / |1");
        row("styles", "<c s='1'><v>45720</v></c><c s='2'><v>7</v></c><c s='9'><v>7</v></c>", "2025-03-04|007|7");
        row("types", "<c t='b'><v>0</v></c><c t='e'><v>#N/A</v></c><c t='d'><v>2025-03-04</v></c>",
            "FALSE|#N/A|2025-03-04");
        row("results", "<c t='str'><f>A2</f><v/></c><c><f>1-1</f><v>0</v></c>", "|0");
        row("no results", "<c><f>A2+B2</f><v/></c><c t='str'><f>A2</f></c><c><f t='shared' si='0'/></c>",
            "=A2+B2|=A2|=(formula with no result)");
        row("styled to the edge", "<c><v>1</v></c></row><row r='1048576'><c r='XFD1048576' s='1'/>", "1");
    }

    void readsCells()
    {
        QFETCH(QByteArray, rows);
        QTEST(Book{rows}.cells(), "cells");
    }

    void aPlaceholderZeroIsNoResult()
    {
        const Book book{.rows = "<row><c><f>1+1</f><v>0</v></c><c><f>1+1</f><v>2</v></c><c><v>0</v></c></row>",
                        .settings = "<calcPr fullCalcOnLoad='1'/>"};
        QCOMPARE(book.cells(), "=1+1|2|0");
    }

    void countsDaysFrom1904()
    {
        const Book book{.rows = "<row><c s='1'><v>0</v></c><c s='1'><v>60</v></c></row>",
                        .settings = "<workbookPr date1904='true'/><x15:workbookPr/>"};
        QCOMPARE(book.cells(), "1904-01-01|1904-03-01");
    }

    void followsOddTargets()
    {
        for (const char* target :
             {"/xl/worksheets/sheet 1.xml", "xl/worksheets/sheet%201.xml", "../xl/./Worksheets\\Sheet 1.xml"})
            QCOMPARE((Book{.rows = oneCell, .target = target}.cells()), "1");
    }

    void readsEverySheetWithItsMerges()
    {
        const auto sheets = must(readSheets(xlsxFormat.read, contentsOf(dataPath("workbooks/report.xlsx"))));
        QCOMPARE(sheets.size(), 2);
        QCOMPARE(sheets[0].cells[3].join('|'), "S-1|2025-03-04|16.4|120|6.5");
        QCOMPARE(sheets[0].grid.merges, std::vector<Area>({{1, 3, 0, 1}, {1, 3, 1, 2}, {1, 2, 2, 4}, {1, 3, 4, 5}}));
        QCOMPARE(sheets[1].grid.sheet, "Methods");
    }

    void aPreviewHasTheMergesCutToItsRows()
    {
        const Book book{oneCell.repeated(20'000), "<mergeCell ref='A1:C90'/><mergeCell ref='A91:A92'/>"};
        const std::vector<Grid> grids = previewOf(xlsxFormat, book.bytes(), 5);
        QCOMPARE(grids.front().rowCount, 5);
        QCOMPARE(grids.front().merges, std::vector<Area>({{0, 5, 0, 1}}));
    }

    void aPreviewOfALargeSheetStopsEarly()
    {
        QCOMPARE(previewOf(xlsxFormat, Book{oneCell.repeated(200'000), "<broken"}.bytes(), 5).front().rowCount, 5);
    }

    void refusesDamage()
    {
        VERIFY_CONTAINS(Book{"<row><c r='C2' t='s'><v>2</v></c></row>"}.cells(), "cell C2: The workbook is damaged");
        VERIFY_CONTAINS(Book{"<row><c r='7'/></row>"}.cells(), "is not a cell");
        VERIFY_CONTAINS(Book{"<row><c r='A2000000000'><v>1</v></c></row>"}.cells(), "beyond the edge");
        VERIFY_CONTAINS(Book{oneCell.repeated(20'000) + "<row r='1'><c><v>2</v></c></row>"}.cells(), "out of order");
        VERIFY_CONTAINS(Book{.target = "gone.xml"}.cells(), "is missing");
        VERIFY_CONTAINS(firstSheetOf(xlsxFormat, Book{oneCell}.bytes().replace("<v>1", "<v>2")), "CRC");
    }

    void namesOtherDocuments()
    {
        const auto refusal = [](const QByteArray& part, const QByteArray& content) {
            const QByteArray relationships = "<R>" + relationship("a", "officeDocument", part) + "</R>";
            return firstSheetOf(xlsxFormat, zipOf({{"_rels/.rels", relationships}, {part, content}}));
        };
        VERIFY_CONTAINS(refusal("word/document.xml", "<w:document/>"), "Word document");
        VERIFY_CONTAINS(refusal("xl/workbook.xml", "<workbook/>"), "no worksheets");
        VERIFY_CONTAINS(firstSheetOf(xlsxFormat, zipOf({{"a.csv", "1"}})), "zip archive");
    }
};

QTEST_GUILESS_MAIN(XlsxTest)
#include "xlsx_test.moc"
