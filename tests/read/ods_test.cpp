#include "core/read/workbook/ods.h"
#include "core/read/workbook/xlsx.h"
#include "tests/read/workbook_fixtures.h"

using namespace cupel;
using namespace cupel::test;

namespace {

/// The reader goes by local names, so these documents leave out most prefixes.
QByteArray documentOf(const QByteArray& table)
{
    return "<office:document mimetype='application/vnd.oasis.opendocument.spreadsheet'>"
           "<number-style name='N'><number min-integer-digits='3'/></number-style>"
           "<style name='base' family='table-cell' data-style-name='N'/>"
           "<style name='padded' family='table-cell' parent-style-name='base'/>"
           "<body><spreadsheet><table name='S'>" +
           table + "</table></spreadsheet></body></office:document>";
}

QString cellsOf(const QByteArray& table)
{
    return firstSheetOf(odsFormat, documentOf(table));
}

QByteArray row(const QByteArray& cells, int repeats = 1)
{
    return "<table-row number-rows-repeated='" + QByteArray::number(repeats) + "'>" + cells + "</table-row>";
}

QByteArray sevens(int repeats)
{
    return "<table-cell value-type='float' value='7' number-columns-repeated='" + QByteArray::number(repeats) + "'/>";
}

} // namespace

class OdsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void repeatsValuesButNotTrailingEmptiness()
    {
        const QByteArray empties = "<table-cell style-name='padded' number-columns-repeated='2000000000'/>";
        QCOMPARE(cellsOf(row(empties) + "<table-header-rows>" + row("<covered-table-cell/>" + sevens(2) + empties, 2) +
                         "</table-header-rows>" + row(empties + empties + empties, 2'000'000'000)),
                 "|| / |7|7 / |7|7");
    }

    void refusesRepeatsWithoutEnd()
    {
        VERIFY_CONTAINS(cellsOf(row("<table-cell><p>a<s c='9999'/></p></table-cell>", 1'000'000)), "times its size");
    }

    void leavesOutCommentsAndDrawings()
    {
        QCOMPARE(cellsOf("<shapes><table><table-row/></table></shapes>" +
                         row("<table-cell><annotation><p>no</p></annotation>\n<p>a<s c='2'/><span>b</span><tab/>c</p>"
                             "<p/><p>d</p><custom-shape><p>no</p></custom-shape></table-cell>")),
                 "a  b\tc\n\nd");
    }

    void aCellWithNoStyleHasItsColumns()
    {
        QCOMPARE(cellsOf("<table-column/><table-column default-cell-style-name='padded'/>" + row(sevens(3))),
                 "7|007|7");
    }

    void aFormulaIsNeverSilentlyBlankOrZero()
    {
        QCOMPARE(cellsOf(row("<table-cell formula='of:=[.A2]+1'/>"
                             "<table-cell formula='of:=1/0' value-type='float' value='0'><p>#DIV/0!</p></table-cell>")),
                 "=[.A2]+1|#DIV/0!");
    }

    void isFoundFlatOrInAnyZip()
    {
        const QByteArray flat = documentOf(row(sevens(1)));
        QVERIFY(odsFormat.recognises({flat.constData(), flat.constData()}, {}));
        QCOMPARE(firstSheetOf(xlsxFormat, zipOf({{"content.xml", flat}, {"mimetype", ""}})), "7");
    }

    void namesWhatItCannotRead()
    {
        const ZipEntry manifest{"META-INF/manifest.xml", "<m><file-entry><m:encryption-data/></file-entry></m>"};
        VERIFY_CONTAINS(firstSheetOf(odsFormat, zipOf({{"content.xml", "\x91\x02"}, manifest})), "password");
        VERIFY_CONTAINS(firstSheetOf(odsFormat, zipOf({{"content.xml", "<d><body><text/></body></d>"}})),
                        "OpenDocument text");
    }
};

QTEST_GUILESS_MAIN(OdsTest)
#include "ods_test.moc"
