#include "core/base/text.h"
#include "core/read/workbook/ods.h"
#include "core/read/workbook/value_speller.h"
#include "core/read/workbook/xlsx.h"
#include "core/read/xml/xml.h"
#include "tests/read/biff_fixtures.h"
#include "tests/support/answers.h"

using namespace cupel;
using namespace cupel::test;

namespace {

/// A struck character is followed by `~`, a number by `#`; and the hidden rows come last.
QString seen(const Format& format, const QByteArray& bytes)
{
    const Sheet sheet = must(readSheets(format.read, bytes)).front();
    QStringList rows;
    for (QStringList cells : sheet.cells) {
        for (int column = 0; column < cells.size(); ++column)
            if (sheet.numbers.contains(toQString(cellName({rows.size(), column}))))
                cells[column] += '#';
        rows << cells.join('|').replace(QChar(0x336), '~');
    }
    for (const GridFlaw& flaw : sheet.grid.flaws)
        rows << (flaw.flaw == Flaw::HiddenRow     ? "hidden "
                 : flaw.flaw == Flaw::ShownScaled ? "scaled "
                                                  : "flaw ") +
                    toQString(cellName(flaw.cell));
    return rows.join(" / ");
}

QString seenInXlsx(const QByteArray& styles, const QByteArray& strings, const QByteArray& rows)
{
    return seen(xlsxFormat,
                zipOf({{"[Content_Types].xml", "<Types/>"},
                       {"xl/workbook.xml", "<workbook><sheets><sheet name='S' r:id='s'/></sheets></workbook>"},
                       {"xl/_rels/workbook.xml.rels", "<R><Relationship Id='s' Type='worksheet' Target='s.xml'/></R>"},
                       {"xl/styles.xml", "<styleSheet>" + styles + "</styleSheet>"},
                       {"xl/sharedStrings.xml", "<sst>" + strings + "</sst>"},
                       {"xl/s.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}}));
}

QString seenInOds(const QByteArray& styles, const QByteArray& table)
{
    return seen(odsFormat, "<document>" + styles + "<body><spreadsheet><table name='S'>" + table +
                               "</table></spreadsheet></body></document>");
}

QString seenInXml(const QByteArray& styles, const QByteArray& table)
{
    return seen(xmlFormat, "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'><Styles>" + styles +
                               "</Styles><Worksheet><Table>" + table + "</Table></Worksheet></Workbook>");
}

QByteArray odsNumber(const QByteArray& style, const QByteArray& value, const QByteArray& type = "float")
{
    return "<table-cell style-name='" + style + "' value-type='" + type + "' value='" + value + "'/>";
}

QByteArray hiddenRowCase()
{
    return contentsOf(dataPath("said/hidden.xlsx"));
}

} // namespace

class FormattingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTheSavedCases_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::newRow("raised.xlsx") << "Sample|Count / S1|35# / S2|42¹ / S3|7.5² / S4|10⁴ / S5|31ᵃ / S6|28# / | / "
                                        "1 Holding time exceeded|";
        QTest::newRow("raised.xls") << "id|v / S1|10³";
        QTest::newRow("struck.xlsx") << "Sample|Pb / S1|21# / S~2~|8~7~0~ / S3|4~5~54 / S4|1~2~ 120 / S5|19#";
        QTest::newRow("number-formats.xlsx") << "id|Pb (mg/L) / S1|<0.5# / S2|<0.5# / S3|>2419.6# / S4|5.0 µg/L# / "
                                                "S5|0.5 U# / S6|ND / S7|12# / S8|0.7#";
        QTest::newRow("currencies.xlsx") << "Job|Fee / J1|€120# / J2|£120# / J3|CHF 120#";
        QTest::newRow("inherited-percent.xml") << "id|OM % / S1|3.2%# / S2|3.2%# / S3|3.2%#";
        QTest::newRow("hidden.xlsx") << "Sample|Zn / S1|12.1# / S2|99.9# / S3|14# / S4|13.2# / hidden A3";
    }

    void readsTheSavedCases()
    {
        const QString name = QTest::currentDataTag();
        const Format& format = name.endsWith("xlsx") ? xlsxFormat : name.endsWith("xls") ? xlsFormat : xmlFormat;
        QTEST(seen(format, contentsOf(dataPath("said/" + name))), "cells");
    }

    void spellsWhatAFormatSays_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("stored");
        QTest::addColumn<QString>("texts");
        const auto row = [](const char* code, const char* stored, const char* texts) {
            QTest::newRow(code) << code << stored << texts;
        };
        row(R"("<"0.0)", "0.5 0.05 2", "<0.5|<0.05|<2.0");
        row(R"("< "General" mg/L")", "0.25", "<0.25 mg/L");
        row(R"x(0.0" (est)";(0.0)" (est)")x", "1 -1", "1.0 (est)|-1.0 (est)");
        row(R"(0.0%" w/w")", "0.032", "3.2% w/w");
        row(R"(0.0E+00" cfu")", "1500", "1500 cfu");
        row(R"([<0.5]"<0.5";0.0)", "0.2 0.5 -1", "<0.5|0.5|<0.5");
        row(R"([<0.01]\<0.0\1;0.00)", "0.002 0.02", "<0.01|0.02");
        row(R"([>2419.6]">2419.6";[<1]"<1";0)", "3000 0 7", ">2419.6|<1|7");
        row(R"([=-999]"NA";General)", "-999 -5", "NA|-5");
        row("[<1]0.0%", "0.5 12", "50%|12");
        row("0.0;-0.0;ND", "0 -1", "ND|-1");
        row(R"(0.0;-0.0;"ND"??;@)", "0", "ND");
        row(R"(0.00;"<"0.00)", "0.5 -0.5", "0.5|<0.50");
        row(R"(0.0" N";0.0" S")", "33 -33", "33.0 N|33.0 S");
        row(R"(0" mg";[Red]0" mg")", "-5", "-5 mg");
        row(R"(#,##0.00" DR";#,##0.00" CR")", "120 -120", "120.00 DR|120.00 CR");
        row(R"("£"0.00;"£"0.00\ \C\R)", "-3.5", "£3.50 CR");
        row(R"("£"#,##0.00;[Red]\-"£"#,##0.00)", "1200 -3.5 0.125", "£1200|£-3.50|£0.125");
        row(R"(#,##0.00\ [$€-407];\-#,##0.00\ [$€-407])", "-120", "€-120");
        row(R"([$€-413]\ #,##0.00;[$€-413]\ #,##0.00\-)", "-120", "€-120");
        row(R"(_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_))", "5 -5 0", "$5|$-5|$0");
        row(R"(_(* #,##0.00_);_(* \(#,##0.00\);_(* "-"??_);_(@_))", "5 -5.5 0", "5|-5.5|0");
        row("(#,##0.00)", "87.2", "-87.20");
        row("(0.00)", "0.3", "0.3");
        row(R"(0" USD")", "5", "USD 5");
        row(R"(0" NTU")", "5", "5 NTU");
        row(R"(0.00" €/kg")", "5", "5.00 €/kg");
        row(R"("Fr. "0.\-)", "5", "Fr. 5");
        row("[$-409]0.00", "5", "5");
        row(R"([>=1000]0.0," kg";0" g")", "1500 250", "1.5 kg|250 g");
        row(R"(0.0,,"M")", "1234567", "1234567");
        row(R"("$"#,##0,"k")", "1500", "$1500");
        row(R"(0," k€")", "1500", "€1500");
        row(R"(+0.0;-0.0;"–")", "1 -1 0", "1|-1|0");
        row(R"(▲0.0%;▼0.0%)", "0.1 -0.1", "10%|-10%");
        row("0.0;[Red]0.0", "-1", "-1");
        row(R"(\-0;0)", "5 -5", "-5|5");
        row(";;;", "1 -1 0", "1|-1|0");
        row("0%;;", "-0.5 0", "-50%|0%");
        row("0 0/100", "3 3.25", "3|3.25");
        row(R"(# ?/8" in")", "1.125", "1.125 in");
        row(R"("$"#,##0"."00)", "123 -5", "$1.23|$-0.05");
        row(R"(#\.##0)", "1234", "1234");
        row(R"(aaa"曜日")", "45720", "45720");
        row("00/00/00", "10225", "01/02/25");
        row(R"([<=9999999]###\-####;\(###\)\ ###\-####)", "5551234567", "5551234567");
        row(R"(d/m/yy;;"none")", "45720 0", "2025-03-04|none");
        row(R"(">"[h]:mm)", "2", ">48:00:00");
        row(R"(yyyy\-mm\-dd\ hh:mm" UTC")", "45720.5", "2025-03-04T12:00:00Z");
    }

    void spellsWhatAFormatSays()
    {
        QFETCH(QString, code);
        QFETCH(QString, stored);
        const NumberFormat format = parseNumberFormat(code.toStdString());
        ValueSpeller speller;
        QStringList texts;
        for (const QString& number : stored.split(' '))
            texts << toQString(speller.number(number.toStdString(), format).text);
        QTEST(texts.join('|'), "texts");
    }

    void wordsThatCsvWouldQuoteAreNoNumber()
    {
        for (const char* code : {R"(0" a,b")", R"("=A1+"0)"})
            QVERIFY(!ValueSpeller().number(1.0, parseNumberFormat(code)).isNumber);
    }

    void spellsRaisedAndLoweredText_data()
    {
        QTest::addColumn<QString>("text");
        // Raised text is in braces, and lowered in square brackets.
        for (const auto& [marked, text] :
             std::initializer_list<std::pair<const char*, const char*>>{{"mg L{-1}", "mg L⁻¹"},
                                                                        {"NO[3]{−}", "NO₃⁻"},
                                                                        {"PM[2.5]", "PM₂.₅"},
                                                                        {"42{1,2}", "42¹,²"},
                                                                        {"0.5 {U}", "0.5 ᵁ"},
                                                                        {"0.5{Q}", "0.5^(Q)"},
                                                                        {"42{*}", "42^(*)"},
                                                                        {"1{e}5", "1ᵉ5"},
                                                                        {"{14}C", "¹⁴C"},
                                                                        {"Lead{b}", "Leadᵇ"},
                                                                        {"C[org]", "Corg"},
                                                                        {"Brand{®}", "Brand®"},
                                                                        {"{small print}", "small print"},
                                                                        {"21{st} 12{th} 2{nd}", "21st 12th 2nd"},
                                                                        {"0.2{ND}", "0.2ᴺᴰ"},
                                                                        {"25{o}C", "25°C"},
                                                                        {"42{ }", "42 "}})
            QTest::newRow(marked) << text;
    }

    void spellsRaisedAndLoweredText()
    {
        using enum Lettering::Height;
        std::string text;
        TextRuns runs;
        for (const char c : std::string_view(QTest::currentDataTag())) {
            if (std::string_view("{}[]").find(c) == std::string_view::npos)
                text += c;
            else
                runs.push_back({text.size(), Lettering{c == '{' ? Raised : c == '[' ? Lowered : Normal}});
        }
        QTEST(toQString(ValueSpeller().text(text, {}, runs).text), "text");
    }

    void readsXlsx()
    {
        const QByteArray styles =
            "<numFmts><numFmt numFmtId='164' formatCode='\"&lt;\"@'/></numFmts>"
            "<fonts><font><strike val='0'/></font><font><strike/></font><font><vertAlign val='superscript'/></font>"
            "</fonts><cellStyleXfs><xf numFmtId='9' fontId='1'/></cellStyleXfs>"
            "<cellXfs><xf/><xf fontId='1'/><xf fontId='2'/><xf xfId='0'/><xf numFmtId='164'/><xf numFmtId='7'/>"
            "</cellXfs><dxfs><dxf><font><strike/></font></dxf></dxfs>";
        const QByteArray strings = "<si><r><t>45</t></r><r><rPr><b/></rPr><t>54</t></r></si>"
                                   "<si><r><t>NO</t></r><r><rPr><vertAlign val='subscript'/></rPr><t>3</t></r></si>"
                                   "<si><t>5</t></si>";
        QCOMPARE(seenInXlsx(styles, strings,
                            "<row><c t='s'><v>0</v></c><c t='s' s='1'><v>0</v></c><c t='s'><v>1</v></c><c s='1'/></row>"
                            "<row ht='0'><c/><c s='2'><v>4</v></c><c s='3'><v>1</v></c></row><row hidden='1'/>"
                            "<row hidden='0' s='1' customFormat='1'><c t='s' s='4'><v>2</v></c><c s='5'><v>1</v></c>"
                            "<c><v>2</v></c></row>"),
                 "4554|4~5~54|NO₃ / |⁴|1~0~0~%~ / || / <5|1#|2# / hidden B2");
    }

    void readsXls()
    {
        using enum RecordType;
        const auto font = [](int flags, int script) { return record(Font, words(200, flags, 0, 400, script, 0, 0)); };
        const QByteArray fonts = font(0, 0).repeated(4) + font(8, 0) + font(0, 1);
        const QByteArray styles = record(Xf, words(0, 0)) + record(Xf, words(5, 0)) + record(Xf, words(0, 164));
        const QByteArray format = record(RecordType::Format, words(164, 3) + '\0' + "\\<0");
        const QByteArray strings = record(Sst, words(0, 0, 0, 0, 3) + '\x08' + words(1) + "\xb5m2" + words(2, 6));
        const auto row = [](int index, int height, int flags) {
            return record(Row, words(index, 0, 0, height, 0, 0, flags, 0));
        };
        const QByteArray cells = row(0, 255, 0x100) + row(1, 255, 0x120) + row(2, 0, 0x140) + row(3, 255, 0x120) +
                                 record(LabelSst, words(0, 0, 0, 0, 0)) +
                                 record(Number, words(1, 0, 1) + packedFields(87.0)) +
                                 record(Number, words(2, 0, 2) + packedFields(5.0));
        QCOMPARE(seen(xlsFormat, bookOf(fonts + format + styles + strings, cells)),
                 "µm² / 8~7~ / <5# / hidden A2 / hidden A3");
        QCOMPARE(seen(xlsFormat, bookOf(fonts + styles, record(RString, words(0, 0, 1, 4) + "4554\1\2" + '\0'), biff5)),
                 "4~5~54");
    }

    void readsOdsLetteringAndRows()
    {
        const QByteArray styles =
            "<style name='up' family='text'><text-properties text-position='33% 58%'/></style>"
            "<style name='down' family='text'><text-properties text-position='sub 58%'/></style>"
            "<style name='level' family='text'>"
            "<text-properties text-position='0% 100%' text-line-through-style='none'/></style>"
            "<style name='base' family='table-cell'><text-properties text-line-through-style='solid'/></style>"
            "<style name='struck' family='table-cell' parent-style-name='base'/>"
            "<style name='flat' family='table-row'><table-row-properties row-height='0cm'/></style>";
        const QByteArray seven = "<table-cell value-type='float' value='7'/>";
        QCOMPARE(seenInOds(styles, "<table-column/><table-column default-cell-style-name='struck'/><table-row>"
                                   "<table-cell><p>NO<span style-name='down'>3</span> 10<span style-name='up'>4</span>"
                                   "</p></table-cell><table-cell><p>45<span style-name='level'>54</span></p>"
                                   "</table-cell></table-row><table-row visibility='filter' number-rows-repeated='2'>" +
                                       seven + seven + "</table-row><table-row style-name='flat'>" + seven +
                                       "</table-row><table-row visibility='collapse' number-rows-repeated='99999'/>"),
                 "NO₃ 10⁴|4~5~54 / 7#|7~ / 7#|7~ / 7#| / hidden A2 / hidden A3 / hidden A4");
    }

    void readsOdsNumberStyles()
    {
        const QByteArray number = "<number decimal-places='1' min-integer-digits='1'/>";
        const QByteArray euros = number + "<text> </text><currency-symbol>€</currency-symbol>";
        QByteArray styles =
            "<number-style name='P'>" + number + "<text> U</text></number-style>" + "<number-style name='M'>" +
            "<text>&lt;</text>" + number + "</number-style><number-style name='a'><text>ND</text>" +
            "<map condition='value()&gt;0' apply-style-name='P'/><map condition='value()&lt;0' apply-style-name='M'/>" +
            "</number-style><currency-style name='E'>" + euros + "</currency-style><currency-style name='b'>" +
            "<text>-</text>" + euros + "<map condition='value()&gt;=0' apply-style-name='E'/></currency-style>" +
            "<number-style name='c'><number decimal-places='0' display-factor='1000'/><text>k</text></number-style>" +
            "<percentage-style name='d'>" + number + "<text>% w/w</text></percentage-style>";
        for (const QByteArray name : {"a", "b", "c", "d"})
            styles += "<style name='" + name + "' family='table-cell' data-style-name='" + name + "'/>";
        QCOMPARE(seenInOds(styles, "<table-row>" + odsNumber("a", "5") + odsNumber("a", "-0.5") + odsNumber("a", "0") +
                                       odsNumber("b", "-120", "currency") + odsNumber("c", "1500") +
                                       odsNumber("d", "0.032", "percentage") +
                                       "<table-cell value-type='currency' currency='CHF' value='9'/></table-row>"),
                 "5.0 U#|<0.5#|ND|€-120#|1500#|3.2% w/w#|CHF 9# / scaled E1");
    }

    void readsExcel2003Xml()
    {
        const QByteArray styles = "<Style ID='base'><Font StrikeThrough='1'/></Style><Style ID='out' Parent='base'/>"
                                  "<Style ID='less'><NumberFormat Format='\\&lt;0'/></Style>"
                                  "<Style ID='euro'><NumberFormat Format='Euro Currency'/></Style>"
                                  "<Style ID='loop' Parent='loop'/>";
        const QByteArray five = "<Cell><Data Type='Number'>5</Data></Cell>";
        QCOMPARE(
            seenInXml(styles, "<Column Index='2' Span='1' StyleID='less'/><Row>"
                              "<Cell><Data Type='String'><Font>10</Font><Sup><Font>4</Font></Sup> O<Sub>2</Sub></Data>"
                              "</Cell><Cell StyleID='out'><Data Type='String'><S>45</S><Font>54</Font></Data></Cell>"
                              "<Cell StyleID='out'><Data Type='Number'>87</Data></Cell></Row><Row>" +
                                  five.repeated(3) + "</Row><Row Index='4' Hidden='1' StyleID='euro'>" + five + five +
                                  "<Cell StyleID='loop'><Data Type='Number'>5</Data></Cell></Row>"),
            "10⁴ O₂|4~5~54|8~7~ / 5#|<5#|<5# / || / €5#|€5#|5# / hidden A4");
    }

    void hiddenRowsAreAskedAbout_data()
    {
        QTest::addColumn<int>("answer");
        QTest::addColumn<QString>("samples");
        QTest::newRow("left out") << 0 << "S1 / S3 / S4";
        QTest::newRow("kept") << 1 << "S1 / S2 / S3 / S4";
    }

    void hiddenRowsAreAskedAbout()
    {
        QFETCH(int, answer);
        Sandbox box;
        box.define("canonical_column_name,data_type\nSample,string\nZn,numeric\n");
        box.ingestPaths("lab", {box.write("a.xlsx", hiddenRowCase())});
        box.reopen();
        QCOMPARE(box.sketch("findings", {"severity", "cause", "cell"}), "warning,hidden_row,A3");
        const std::vector<Question> questions = questionsIn(box);
        QCOMPARE(questions.size(), 1U);
        QCOMPARE(questions[0].text, "1 row is hidden in a.xlsx, Sheet.");
        VERIFY_CONTAINS(questions[0].remedy, "--comment-rows 3,");

        const auto feeds = box.table("feeds");
        VERIFY_OK(box.project().apply(questions[0].answers.at(answer).command));
        QTEST(box.sketch("gold", {"Sample"}), "samples");
        QCOMPARE(box.sketch("findings", {"cause"}), "");
        QVERIFY(questionsIn(box).empty());
        QCOMPARE(box.table("feeds"), feeds);
    }

    void aHiddenRowOfATransposedTableIsNoRecord()
    {
        Sandbox box;
        box.ingestPaths("lab",
                        {box.write("a.xml", "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'>"
                                            "<Worksheet><Table><Row><Cell><Data>id</Data></Cell><Cell>"
                                            "<Data>S1</Data></Cell></Row><Row Hidden='1'><Cell Index='2'>"
                                            "<Data>5</Data></Cell></Row></Table></Worksheet></Workbook>")},
                        "--transpose");
        QVERIFY(questionsIn(box).empty());
    }
};

QTEST_GUILESS_MAIN(FormattingTest)
#include "formatting_test.moc"
