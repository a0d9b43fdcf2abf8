#include "core/read/formats.h"
#include "core/read/html/html.h"
#include "tests/read/sketches.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray excel = "<meta name=Generator content='Microsoft Excel 11'>";
const QByteArray data = "<table><tr><td>a<td>b<tr><td>1<td>2</table>";

Reading page(const QByteArray& html)
{
    return readAs(htmlFormat, html);
}

Grid gridOf(const QByteArray& html)
{
    return must(readSheets(htmlFormat.read, html)).at(0).grid;
}

QString namesIn(const QByteArray& html)
{
    QStringList names;
    for (const Sheet& sheet : page(html).sheets)
        names << sheet.grid.sheet;
    return names.join('|');
}

void addCase(const char* name, const QByteArray& html, const char* expected)
{
    QTest::newRow(name) << html << expected;
}

void addCaseColumns()
{
    QTest::addColumn<QByteArray>("html");
    QTest::addColumn<QString>("expected");
}

QByteArray mimeOf(const QByteArrayList& parts)
{
    return "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=\"--=_Next\"\r\n\r\nA "
           "preamble\r\n----=_Next\r\n" +
           parts.join("\r\n----=_Next\r\n") + "\r\n----=_Next--\r\n";
}

QByteArray officeXml(const QByteArray& sheets)
{
    return "<!--[if gte mso 9]><xml><x:ExcelWorkbook>" + sheets + "</x:ExcelWorkbook></xml><![endif]-->";
}

QByteArray listedSheet(const QByteArray& name, const QByteArray& file)
{
    return "<x:ExcelWorksheet><x:Name>" + name + "</x:Name><x:WorksheetSource HRef=\"" + file +
           "\"/></x:ExcelWorksheet>";
}

} // namespace

class HtmlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsACellAsItIsSeen_data()
    {
        addCaseColumns();
        addCase("spaces", "<td>\n a \t<b> b</b>c&nbsp;</td>", "a bc");
        addCase("entities", "<td>&lt;5 &micro;g&nbsp;&#937; R&D Ni&shy;ckel", "<5 µg Ω R&D Nickel");
        addCase("bare signs", "<td><0.5</td><td><LOD</td><td><DL (1)</td><td>>9</td>", "<0.5¬<LOD¬<DL (1)¬>9");
        addCase("lines", "<td>1<br>2<p>3</p><div>4</div>5<span style='display:block'>6", "1\n2\n3\n4\n5\n6");
        addCase("raised", "<td>10<sup>4</sup><td>NO<sub><b>3</b></sub><td>31<SUP>a</SUP>", "10⁴¬NO₃¬31ᵃ");
        addCase("raised by style", "<td>10<span style='vertical-align: super'>4</span>", "10⁴");
        addCase("raised despite a reset", "<style>sup{vertical-align:baseline}</style><td>10<sup>4", "10⁴");
        addCase("struck", "<td><s>4</s>5<td><del>4</del><td style='TEXT-DECORATION:line-through'>4", "4̶5¬4̶¬4̶");
        addCase("misnested", "<td><b><s>1</b>2</s>3<td><s>4<td>5", "1̶2̶3¬4̶¬5");
        addCase("closed as XHTML", "<td>1<sup/>2<script src='a.js'/><td/><td>3", "12¬¬3");
        addCase("not shown", "<td>1<script>write('</td>2')</script><!-- 3 --><style>4</style><svg><text>5</text></svg>",
                "1");
        addCase("sort key", "<td><span hidden>0007</span>7", "7");
        addCase("controls",
                "<td><input value=5><input type=hidden value=6><td><input type=checkbox checked>"
                "<td><select><option>a<option selected>b</select><td><textarea><c></textarea>",
                "5¬TRUE¬b¬<c>");
        addCase("pictures", "<td><img src='a.png' alt='Pass'><td><img alt='icon'>5", "Pass¬5");
        addCase("quotes in attributes", "<td title='a > b' onclick=\"f('<td>')\">1", "1");
    }

    void readsACellAsItIsSeen()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        QCOMPARE(page("<table><tr>" + html + "</table>").sketch(), expected);
    }

    void appliesStyleSheets_data()
    {
        addCaseColumns();
        const QByteArray struck = "{text-decoration: line-through}";
        addCase("class", "<!-- /* } */ .OLD" + struck + "-->", "1̶¬2");
        addCase("row", "p, tr.r" + struck, "1̶¬2̶");
        addCase("ancestors", "#t .old" + struck + "div td" + struck, "1̶¬2");
        addCase("parent", "table > td" + struck + "#t tr > .old" + struck, "1̶¬2");
        addCase("specific", "td.old{text-decoration:none} td" + struck, "1¬2̶");
        addCase("important", "td{text-decoration:none !important} td.old" + struck, "1¬2");
        addCase("other media", "@import 'a.css'; @media print{td" + struck + "} @media screen{.old" + struck + "}",
                "1̶¬2");
        addCase("content", R"(td.old::before{content:"\3c "} td:after{content:" mg"})", "<1 mg¬2 mg");
        addCase("icons", R"(td::after{content:"\f0dc"} td::before{content:attr(title)})", "1¬2");
        addCase("states", "td:hover" + struck, "1¬2");
    }

    void appliesStyleSheets()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        QCOMPARE(page("<style>" + html + "</style><table id=t><tr class=r><td class='a old'>1<td>2</table>").sketch(),
                 expected);
    }

    void readsStoredValues_data()
    {
        addCaseColumns();
        const auto formatted = [](const QByteArray& code, const QByteArray& rest) {
            return "<td style='mso-number-format:\"" + code + "\"' " + rest;
        };
        addCase("digits", formatted("0\\.0", "x:num=1.2345>1.2"), "1.2345");
        addCase("date", formatted("Short Date", "x:num=45720>3/4/25"), "2025-03-04");
        addCase("1904", officeXml("<x:Date1904/>") + formatted("d\\/m", "x:num=1>2/1"), "1904-01-02");
        addCase("words", formatted("\\0022<\\00220\\.0\\;0", "x:num=.5>&lt;0.5"), "<0.5");
        addCase("no format", "<td x:num=1234.56>1.234,6<td x:num=45720>04.03.2025<td x:num=7>007<td x:num=.125>13%",
                "1234.56¬04.03.2025¬007¬12.5%");
        addCase("text", "<td x:str=\"'007\">007<td x:str>008" + formatted("\\@", ">1.50"), "007¬008¬1.50");
        addCase("truth and error", "<td x:bool=TRUE>WAHR<td x:err='#N/A'>#NV", "TRUE¬#N/A");
        addCase("left to Excel",
                formatted("000", ">7") + formatted("Percent", ">0.25") + formatted("d\\/m\\/yy", ">45720"),
                "007¬25%¬2025-03-04");
        addCase("made by Excel", formatted("yyyy", ">2025") + formatted("0%", ">25%"), "2025¬25%");
        addCase("struck number", "<td x:num=4.2><s>4</s>", "4̶");
        addCase("clipped", excel + "<td>North <span style='display:none'>field</span>", "North field");
        addCase("a part's own font",
                excel + "<td style='text-decoration:line-through'>4<font style='text-decoration:none'>5", "4̶5");
        addCase("LibreOffice", "<td sdval=1.25 sdnum='1033;'><comment>Note</comment>1.3", "1.25");
    }

    void readsStoredValues()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        QCOMPARE(page("<table><tr>" + html + "</table>").sketch(), expected);
    }

    void findsTheTables_data()
    {
        addCaseColumns();
        addCase("rows alone", "<tr><td>a</td><td>b</td></tr><tr><td>1</td></tr>", "a¬b / 1¬");
        addCase("head and foot", "<table><tfoot><tr><td>f<tbody><tr><td>b<thead><tr><td>h</table>", "h / b / f");
        addCase("text around",
                "<title>T</title><ul><li><a>Home</a></ul><h1>Lab</h1><b>Job:</b> 7 &nbsp; &nbsp;Day: 3" + data +
                    "<p>End",
                "Lab¬ / Job: 7¬Day: 3 / a¬b / 1¬2 / End¬");
        addCase("terms", "<dl><dt>Job</dt> <dd>7</dd><dt>Day:<dd>3</dl>" + data, "Job: 7¬ / Day: 3¬ / a¬b / 1¬2");
        addCase("labels", "<table><tr><td>Job:<td>7<tr><td>Day:<td>3</table>" + data, "Job:¬7 / Day:¬3 / a¬b / 1¬2");
        addCase("notes", "<h2>A</h2>" + data + "Note<h2>B</h2>" + data, "A¬ / a¬b / 1¬2 / Note¬ // B¬ / a¬b / 1¬2");
        addCase("fields", "Job: 1<h2>A</h2>" + data + "Job: 2<h2>B</h2>" + data,
                "Job: 1¬ / A¬ / a¬b / 1¬2 / Job: 2¬ / B¬ / a¬b / 1¬2");
        addCase("layout", "<table><tr><td>Job:<td>7<tr><td>Menu<td><table><tr><td>" + data + "</table></table>",
                "Job:¬7 / Menu¬ / a¬b / 1¬2");
        addCase("table in a cell", "<table><tr><td>a<td>b<tr><td>1<td><table><tr><td>2<td>mg</table></table>",
                "a¬b / 1¬2 mg");
        addCase("details in a row", "<table><tr><td>c<td>d<tr><td>3<td>4<tr><td colspan=2>" + data + "</table>",
                "c¬d / 3¬4 // a¬b / 1¬2");
        addCase("header apart", "<table><tr><th>x<th>y</table><div>" + data + "</div>", "x¬y / a¬b / 1¬2");
        addCase("hidden tab", "<div hidden>Text" + data + "</div>", "a¬b / 1¬2");
        addCase("form between rows", "<table><form><tr><td>a<td>b</tr></form><font><tr><td>1<td>2</table>",
                "a¬b / 1¬2");
    }

    void findsTheTables()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        QCOMPARE(page(html).sketch(), expected);
    }

    void namesSheets()
    {
        QCOMPARE(namesIn(data), "");
        QCOMPARE(namesIn("<h1>Lab</h1><h2>Soil</h2>" + data + data + "<table><caption>soil</caption>" + data.mid(7)),
                 "Soil|Table 2|soil (3)");
        QCOMPARE(namesIn(officeXml("<x:ExcelWorksheet><x:Name>R&amp;D</x:Name></x:ExcelWorksheet>") + data), "R&D");
    }

    void makesMergesOfSpans_data()
    {
        addCaseColumns();
        addCase("both ways", "<tr><td rowspan=2>a<td colspan=2>b<tr><td>1<td>2", "a¬b¬ / ¬1¬2 A1:A2 B1:C1");
        addCase("to the group's end", "<tr><td rowspan=0>a<td>1<tr><td>2<tbody><tr><td>b<td>3", "a¬1 / ¬2 / b¬3 A1:A2");
        addCase("past the group's end", "<thead><tr><td rowspan=9>a<td>b<tbody><tr><td>1<td>2", "a¬b / 1¬2");
        addCase("huge", "<tr><td colspan=99999999999999>a<tr><td>1<td>2", "a¬ / 1¬2 A1:B1");
        addCase("odd", "<tr><td colspan=0>a<td colspan=-2>b<td colspan='2px'>c<td rowspan=x>d", "a¬b¬c¬¬d C1:D1");
        addCase("overlapping", "<tr><td>a<td rowspan=2>b<td>c<tr><td colspan=2>1<td>2", "a¬b¬c / 1¬¬2 B1:B2");
        addCase("text that runs over", "<tr><td colspan=2 style='mso-ignore:colspan'>a<td>b", "a¬¬b");
        addCase("empty rows", "<tr><td>a<tr style='mso-xlrowspan:3'><tr><td colspan=2>b<td>c", "a¬¬ / b¬¬c A5:B5");
        addCase("hidden under a span", "<tr><td rowspan=2>a<td>1<tr><td hidden>a<td>2", "a¬1¬ / ¬2¬a A1:A2");
    }

    void makesMergesOfSpans()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        const Reading reading = page("<table>" + html + "</table>");
        std::string merges;
        for (const Area& area : reading.sheets.at(0).grid.merges)
            merges += ' ' + cellName({area.firstRow, static_cast<int>(area.firstColumn)}) + ':' +
                      cellName({area.endRow - 1, static_cast<int>(area.endColumn) - 1});
        QCOMPARE(reading.sketch() + QString::fromStdString(merges), expected);
    }

    void marksWhatIsHidden()
    {
        const Grid rows = gridOf(
            "<style>.x{display:none}</style><table><tr><td>a<tr class=x><td>1<tr><td>2<tbody hidden><tr><td>3</table>");
        QCOMPARE(rows.flaws.size(), 2U);
        QVERIFY(rows.flaws[0].flaw == Flaw::HiddenRow && rows.flaws[0].cell.row == 1 && rows.flaws[1].cell.row == 3);

        const auto check = [](const QByteArray& html, const char* cells, int hiddenColumn) {
            QCOMPARE(page(html).sketch(), cells);
            const Aside aside = gridOf(html).asides.at(0);
            QVERIFY(aside.kind == Aside::Kind::HiddenColumns);
            QVERIFY(aside.area == (Area{.firstColumn = hiddenColumn, .endColumn = hiddenColumn + 1}));
        };
        check("<table><tr><td hidden>a<td>b<tr><td hidden>1<td>2</table>", "a¬b / 1¬2", 0);
        check("<table><col><col style='display:none'>" + data.mid(7), "a¬b / 1¬2", 1);
        check("<table><tr><td>a<td>b<tr><td hidden>9<td>1<td>2</table>", "a¬b¬ / 1¬2¬9", 2);
        QCOMPARE(gridOf("<table><tr><td>a<td style='visibility:hidden'>5</table>").asides.at(0).text, "Hidden text: 5");
        const QByteArray commented =
            "<table><tr><td>5<![if !supportAnnotations]><a class=msocomanch>[1]</a><![endif]></table>";
        QCOMPARE(page(commented).sketch(), "5");
        QVERIFY(gridOf(commented).asides.at(0).kind == Aside::Kind::Comment);
    }

    void followsTheDeclaredCharset()
    {
        const QByteArray latin = "<table><tr><td>\xb5g \x80</table>";
        QCOMPARE(page("<!-- <meta charset=utf-8> --><meta charset='ISO-8859-1'>" + latin).sketch(), "µg €");
        QCOMPARE(page("<meta http-equiv=Content-Type content='text/html; charset=windows-1251'>" + latin).sketch(),
                 "µg Ђ");
        QCOMPARE(readAs(htmlFormat, "<meta charset=utf-8>" + latin, {.encoding = "windows-1252"}).sketch(), "µg €");
        QCOMPARE(page("<meta charset=utf-16><table><tr><td>µg</table>").sketch(), "µg");
        QStringEncoder wide(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        QCOMPARE(page(wide(QString("<meta charset=latin1><table><tr><td>µg</table>"))).sketch(), "µg");
        VERIFY_CONTAINS(page(latin).error, "--encoding");
    }

    void readsASingleFileWebPage()
    {
        const QByteArray list = "Content-Type: text/html\r\n\r\n" +
                                officeXml(listedSheet("Soil", "b_files/2.htm") + listedSheet("Water", "b_files/1.htm"));
        const QByteArray printable =
            "Content-Location: file:///C:/b_files/2.htm\r\nContent-Transfer-Encoding: Quoted-Printable\r\n"
            "Content-Type: text/html; charset=\"windows-1252\"\r\n\r\n"
            "<table><tr><td>=B5=\r\ng<td class=3Dd x:num=3D\"45720\">4-Mar</table>";
        const QByteArray message = mimeOf({
            list,
            "Content-Location: file:///C:/b_files/1.htm\r\nContent-Transfer-Encoding: base64\r\nContent-Type: "
            "text/html\r\n\r\n" +
                data.toBase64().insert(8, "\r\n"),
            printable,
            "Content-Location: file:///C:/b_files/tabstrip.htm\r\nContent-Type: text/html\r\n\r\n" + data,
            "Content-Type: image/png\r\n\r\n\x89PNG",
            "Content-Type: text/css\r\n\r\n.d {mso-number-format:\"d\\\\-mmm\";}",
        });
        QCOMPARE(page(message).sketch(), "µg¬2025-03-04 // a¬b / 1¬2");
        QCOMPARE(namesIn(message), "Soil|Water");
        QCOMPARE(page(mimeOf({"Content-Type: text/html\r\n\r\n" + data})).sketch(), "a¬b / 1¬2");
        VERIFY_CONTAINS(page(message.chopped(40)).error, "cut short");
        VERIFY_CONTAINS(page(mimeOf({list})).error, "“Soil” is in another file, “2.htm”");
    }

    void readsALongTableInRuns()
    {
        constexpr int count = 20'000;
        QByteArray html =
            "<style>#t .old{text-decoration:line-through}</style><table><tr><td><table id=t><tr><td rowspan=0>all<td>-";
        for (int row = 1; row < count; ++row)
            html += "<tr><td>" + QByteArray::number(row) + "<td class=old>x</tr>\n";
        html += "</table></table>";
        const Sheet sheet = page(html).sheets.at(0);
        QCOMPARE(sheet.cells.size(), count);
        for (int row = 1; row < count; ++row)
            QCOMPARE(sheet.cells[row], (QStringList{"", QString::number(row), "x̶"}));
        QVERIFY(preview(htmlFormat, html, {}));

        // The stream is asked once for the page, once for its end, and then between the runs.
        const auto cancelled = [&]() -> Result<ByteStream> {
            return ByteStream([&, pulls = 0]() mutable -> Result<QByteArray> {
                return ++pulls > 3 ? Failure(Error{.cancelled = true}) : Result<QByteArray>(pulls == 1 ? html : "");
            });
        };
        NoSink sink;
        GridBuilder grids(sink);
        const Result<QString> outcome = htmlFormat.read(cancelled, {}, grids);
        QVERIFY(!outcome && outcome.error().cancelled);
    }

    void refusesWithACause_data()
    {
        addCaseColumns();
        addCase("no table", "<html><body><p>Please sign in", "holds no table");
        addCase("cut in a row", "<table>\n<tr><td>1</td></tr>\n<tr><td>2", "line 3: The web page is cut short");
        addCase("cut in a tag", "<table><tr><td>1<td cla", "cut short");
        addCase("deep", QByteArray("<div>").repeated(1'000'000), "500 levels");
        addCase("deep tables", QByteArray("<table><tr><td>").repeated(100'000), "500 levels");
        addCase("wide", "<table><tr>" + QByteArray("<td colspan=1000>1").repeated(51) + "</table>", "50,000 cells");
        addCase("tall spans",
                "<table><tr>" + QByteArray("<td colspan=1000 rowspan=0>1").repeated(40) +
                    QByteArray("<tr><td>1").repeated(1000) + "</table>",
                "20,000,000 cells");
        addCase("many tables", data.repeated(1001), "1,000 tables");
        addCase("many rules",
                "<style>" + QByteArray("p td{display:block}").repeated(5000) + "</style>" + data.repeated(900),
                "style rules");
        QByteArray reopened;
        for (int i = 0; i < 20'000; ++i)
            reopened += "<div><b id=" + QByteArray::number(i) + "></div>";
        addCase("formatting left open", reopened, "leaves too many open");
        addCase("e-mail", mimeOf({"Content-Disposition: attachment; filename=a.csv\r\n\r\na,b"}), "attachment");
        addCase("bad base64", mimeOf({"Content-Transfer-Encoding: base64\r\n\r\n<td>"}), "not base64");
    }

    void refusesWithACause()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(page(html).error, expected);
    }

    void saysThatATableHasNoEnd()
    {
        VERIFY_CONTAINS(page("<table><tr><td>1</td></tr>").description, "rows may be missing");
        QCOMPARE(page("<table><tr><td>1</td></tr></body>").description, "Web page (HTML)");
    }

    void isToldFromOtherFormats_data()
    {
        addCaseColumns();
        addCase("page", "\n<!doctype html><p>", "html");
        addCase("XHTML", "<?xml version='1.0'?><html xmlns='http://www.w3.org/1999/xhtml'/>", "html");
        addCase("table", data, "html");
        addCase("after a title", "Monthly report<br>" + data, "html");
        addCase("after any element", "<span class=a>Report</span>" + data, "html");
        addCase("rows", "<tr><td>1</td></tr><tr><td>2</td></tr>", "html");
        addCase("message", "From: <Saved by Blink>\r\n" + mimeOf({data}), "html");
        addCase("XML with a table", "<lab><table><tr><td>1</td></tr></table></lab>", "xml");
        addCase("XML with a page's name", "<section><tr><td>1</td></tr></section>", "xml");
        addCase("XML named table", "<table><row><a>1</a></row></table>", "xml");
        addCase("table in a cell", "id,note\n1," + data, "delimited");
        addCase("table in a lone column", "note\n\"" + data + '"', "delimited");
        addCase("fields", "From: Acme\nDate: today\n\na,b\n1,2", "delimited");
    }

    void isToldFromOtherFormats()
    {
        QFETCH(QByteArray, html);
        QFETCH(QString, expected);
        QCOMPARE(must(formatNameOf(openerOf(html), {})), expected);
        QVERIFY(!isRecognised(htmlFormat, html, {.rowTag = "tr"}));
    }
};

QTEST_GUILESS_MAIN(HtmlTest)
#include "html_test.moc"
