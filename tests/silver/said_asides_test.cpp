#include "tests/read/workbook_fixtures.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

// What a workbook says beside its cells.

namespace {

QByteArray xlsxWith(const QByteArray& beforeData, const QByteArray& afterData, const QByteArray& comments = {},
                    const QByteArray& note = {}, const QByteArray& lastRows = {})
{
    const auto row = [](const QByteArray& name, const QByteArray& value) {
        return "<row><c t='str'><v>" + name + "</v></c><c t='str'><v>" + value + "</v></c></row>";
    };
    return zipOf(
        {{"[Content_Types].xml", "<Types/>"},
         {"xl/workbook.xml", "<workbook><sheets><sheet name='S' r:id='s'/></sheets></workbook>"},
         {"xl/_rels/workbook.xml.rels", "<R><Relationship Id='s' Type='worksheet' Target='s.xml'/></R>"},
         {"xl/_rels/s.xml.rels", "<R><Relationship Id='c' Type='comments' Target='c.xml'/></R>"},
         {"xl/styles.xml", "<styleSheet><dxfs><dxf><font><b/></font></dxf><dxf><font><strike/></font></dxf>"
                           "</dxfs><cellXfs><xf/><xf fillId='2'/></cellXfs></styleSheet>"},
         {"xl/c.xml", "<comments><commentList>" + comments + "</commentList></comments>"},
         {"xl/s.xml", "<worksheet>" + beforeData + "<sheetData>" + row("Sample", "Zinc") + row("S1", "12") +
                          row("S2", "14") + row(note, "") + lastRows + "</sheetData>" + afterData + "</worksheet>"}});
}

QByteArray commentOn(const QByteArray& cell, const QByteArray& text)
{
    return "<comment ref='" + cell + "'><text><r><t>" + text + "</t></r></text></comment>";
}

QByteArray fodsWith(const QByteArray& column, const QByteArray& annotation)
{
    const auto row = [](const QByteArray& name, const QByteArray& value) {
        return "<table-row><table-cell><p>" + name + "</p></table-cell><table-cell>" + value +
               "</table-cell></table-row>";
    };
    return "<?xml version='1.0'?><office:document xmlns:office='urn:oasis:names:tc:opendocument:xmlns:office:1.0' "
           "office:mimetype='application/vnd.oasis.opendocument.spreadsheet'><body><spreadsheet><table name='S'>"
           "<table-column/>" +
           column + row("Sample", "<p>Zinc</p>") + row("S1", annotation + "<p>12</p>") + row("S2", "<p>14</p>") +
           "</table></spreadsheet></body></office:document>";
}

} // namespace

class SaidAsidesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPrintedHeaderIsANote()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg");
        box.ingest("lab",
                   xlsxWith({},
                            "<headerFooter><oddHeader>&amp;C&amp;\"Arial,Bold\"&amp;12All results in g/kg</oddHeader>"
                            "<oddFooter>&amp;LPage &amp;P of &amp;N</oddFooter></headerFooter>"));
        QCOMPARE(box.sketch("gold", {"Zinc"}), "12000 / 14000");
        QCOMPARE(causesIn(box), "");
    }

    void whatBearsOnAMappedValueIsAWarning_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QByteArray& file, const QString& message) {
            QTest::newRow(name) << file << message;
        };
        const auto conditional = [](const QByteArray& style) {
            return "<conditionalFormatting sqref='B2:B3'><cfRule dxfId='" + style + "'/></conditionalFormatting>";
        };
        row("hidden column", xlsxWith("<cols><col min='2' max='2' hidden='1'/></cols>", ""),
            "column B, which is hidden");
        row("hidden beside", xlsxWith("<cols><col min='3' max='9' hidden='1'/></cols>", ""), "");
        row("comment", xlsxWith("", "", commentOn("B3", "Diluted")), "B3 has the comment “Diluted”");
        row("comment elsewhere", xlsxWith("", "", commentOn("D3", "Ask")), "");
        row("struck by a rule", xlsxWith("", conditional("1")), "may strike out or reword B2:B3");
        row("bold by a rule", xlsxWith("", conditional("0")), "");
        row("a legend", xlsxWith("", "", "", "Values in red are below the detection limit"), "Values in red");
        row("a legend of exceedances", xlsxWith("", "", "", "Values in bold exceed the guideline limit"), "");
        row("hidden in ods", fodsWith("<table-column visibility='collapse'/>", ""), "column B, which is hidden");
        row("comment in ods", fodsWith("", "<annotation><date>2025-01-01</date><p>Diluted</p></annotation>"),
            "B2 has the comment “Diluted”");
    }

    void whatBearsOnAMappedValueIsAWarning()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, message);
        Sandbox box;
        box.define(columnsHeader + "Sample\nZinc,numeric");
        box.ingest("lab", file);
        box.reopen();
        QCOMPARE(box.sketch("gold"), "Sample,Zinc / S1,12 / S2,14");
        VERIFY_CONTAINS(box.sketch("findings", {"message"}), message);
        if (!message.isEmpty())
            must(answer(box, "values", "Yes, keep them"));
        QVERIFY(questionsIn(box).empty());
    }

    void aColourThatTheSheetExplainsIsAskedAbout()
    {
        const QByteArray filled = "<row r='4'><c t='str'><v>S3</v></c><c s='1'><v>9</v></c></row>";
        const auto swatch = [](const QByteArray& words) {
            return "<row r='7'><c s='1'/><c t='str'><v>" + words + "</v></c></row>";
        };
        for (const auto& [key, message] :
             {std::pair<QByteArray, QString>(swatch("Estimated"), "B4 has the colour of “Estimated”"),
              {"<row r='7'><c s='1' t='str'><v>Only an estimate</v></c></row>",
               "B4 has the colour of “Only an estimate”"},
              {swatch("Exceeds the guideline"), ""},
              {"", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "Sample\nZinc,numeric");
            box.ingest("lab", xlsxWith("", "", "", "", filled + key));
            QCOMPARE(box.sketch("gold", {"Zinc"}), "12 / 14 / 9");
            QCOMPARE(box.sketch("findings", {"message"}).remove('"').section(". The", 0, 0), message);
        }
    }

    void aValueThatIsMergedOverRecordsIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample\nZinc,numeric");
        box.ingest("lab", xlsxWith("", "<mergeCell ref='B3:B4'/>", "", "S3"));
        VERIFY_CONTAINS(box.sketch("findings", {"message"}), "B3:B4 is merged over several records");
    }

    void aCommentOnAHeaderGivesItsUnit()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample\nZinc,numeric,,mg/L");
        box.ingest("lab", xlsxWith("", "", commentOn("B1", "Reported in ug/L")));
        QCOMPARE(box.sketch("gold", {"Zinc"}), "0.012 / 0.014");
    }
};

QTEST_GUILESS_MAIN(SaidAsidesTest)
#include "said_asides_test.moc"
