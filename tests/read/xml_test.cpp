#include "core/read/xml/xml.h"
#include "tests/read/sketches.h"

using namespace cupel;
using namespace cupel::test;

class XmlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheRecords_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("rootTag");
        QTest::addColumn<QString>("rowTag");
        QTest::addColumn<QString>("cells");
        QTest::newRow("root alone")
            << "<lab id=\"7\"><members><member id=\"1\"><name>A</name></member><member "
               "id=\"2\"><name>B</name></member></members><site><city>X</city></site></lab>"
            << "lab"
            << ""
            << "id¬members_member¬site_city / 7¬[{\"@id\":\"1\",\"name\":\"A\"},{\"@id\":\"2\",\"name\":\"B\"}]¬X";
        QTest::newRow("root of one repeated element")
            << "<books><book><title>T</title><author>A</author></book><book><title>U</title></book></books>"
            << "books"
            << ""
            << "book_title¬book_author / T¬A / U¬";
        QTest::newRow("root and row") << "<lab id=\"7\"><members><member id=\"1\"><name>A</name></member><member "
                                         "id=\"2\"><name>B</name></member></members><site><city>X</city></site></lab>"
                                      << "lab"
                                      << "member"
                                      << "id¬members_member_id¬members_member_name¬site_city / 7¬1¬A¬X / 7¬2¬B¬X";
        QTest::newRow("inner root") << "<lab id=\"7\"><members><member id=\"1\"><name>A</name></member><member "
                                       "id=\"2\"><name>B</name></member></members><site><city>X</city></site></lab>"
                                    << "members"
                                    << ""
                                    << "member_id¬member_name / 1¬A / 2¬B";
        QTest::newRow("proposed") << "<lab id=\"7\"><members><member id=\"1\"><name>A</name></member><member "
                                     "id=\"2\"><name>B</name></member></members><site><city>X</city></site></lab>"
                                  << ""
                                  << ""
                                  << "id¬members_member_id¬members_member_name¬site_city / 7¬1¬A¬X / 7¬2¬B¬X";
        QTest::newRow("fields after the rows") << "<l><s><r v=\"1\"/><r v=\"2\"/><id>A</id></s><s><r v=\"3\"/></s></l>"
                                               << ""
                                               << "r"
                                               << "s_r_v¬s_id / 1¬A / 2¬A / 3¬";
        QTest::newRow("sample without results")
            << "<l><s id=\"A\"><r k=\"a\" v=\"1\"/><r k=\"b\" v=\"2\"/></s><s id=\"B\"/></l>"
            << ""
            << ""
            << "s_id¬s_r_k¬s_r_v / A¬a¬1 / A¬b¬2 / B¬¬";
        QTest::newRow("two collections") << "<l><q n=\"8\"/><s a=\"1\"/><s a=\"2\"/><s a=\"3\"/><q n=\"9\"/></l>"
                                         << ""
                                         << ""
                                         << "s_a / 1 / 2 / 3 // q_n / 8 / 9";
        QTest::newRow("row at two paths") << "<l><a><s>1</s></a><b><s>2</s></b></l>"
                                          << ""
                                          << "s"
                                          << "a_s / 1 // b_s / 2";
        QTest::newRow("row by path") << "<l><a><s>1</s></a><b><s>2</s></b></l>"
                                     << ""
                                     << "b/s"
                                     << "a_s¬b_s / 1¬2";
        QTest::newRow("repeated values") << "<l><s><t>a</t><t>b</t></s><s><t>c</t></s></l>"
                                         << ""
                                         << ""
                                         << "s_t / [\"a\",\"b\"] / [\"c\"]";
        QTest::newRow("attribute and element of one name") << "<l id=\"1\"><id>2</id></l>"
                                                           << ""
                                                           << ""
                                                           << "@id¬id / 1¬2";
        QTest::newRow("namespaces") << "<l xmlns=\"u\"><a:s xmlns:a=\"v\" a:n=\"1\"/><b:s xmlns:b=\"v\" b:n=\"2\"/></l>"
                                    << ""
                                    << "s"
                                    << "s_n / 1 / 2";
        QTest::newRow("one name in two namespaces") << "<l xmlns:a=\"u\" xmlns:b=\"v\"><a:n>1</a:n><b:n>2</b:n></l>"
                                                    << ""
                                                    << ""
                                                    << "a:n¬b:n / 1¬2";
        QTest::newRow("CDATA and entities")
            << "<!DOCTYPE l [<!ENTITY e \"µ\">]><l><v u=\"&e;g\"><![CDATA[<0.5]]>&amp;</v></l>"
            << ""
            << ""
            << "v¬v_u / <0.5&¬µg";
        QTest::newRow("mixed content") << "<l><n>a <b>c</b> d</n><v>10<sup>3</sup></v><w>5<u>g</u></w></l>"
                                       << ""
                                       << ""
                                       << "n¬n_b¬v¬v_sup¬w¬w_u / a <b>c</b> d¬c¬10<sup>3</sup>¬3¬5¬g";
        QTest::newRow("space before the declaration") << "\n <?xml version=\"1.0\" encoding=\"utf-16\"?><l><a>µ</a></l>"
                                                      << ""
                                                      << ""
                                                      << "a / µ";
        QTest::newRow("unused external DTD") << "<!DOCTYPE l SYSTEM \"l.dtd\"><l a=\"&lt;&#49;\"/>"
                                             << ""
                                             << ""
                                             << "a / <1";
    }

    void findsTheRecords()
    {
        QFETCH(QString, text);
        QFETCH(QString, rootTag);
        QFETCH(QString, rowTag);
        QFETCH(QString, cells);
        QCOMPARE(readAs(xmlFormat, text.toUtf8(), {.rootTag = rootTag, .rowTag = rowTag}).sketch(), cells);
    }

    void namesEachCellsPath()
    {
        const Reading reading =
            readAs(xmlFormat, "<lab id=\"7\"><members><member id=\"1\"><name>A</name></member><member "
                              "id=\"2\"><name>B</name></member></members><site><city>X</city></site></lab>");
        QCOMPARE(reading.placeOf(2, 0), "/lab/@id");
        QCOMPARE(reading.placeOf(2, 1), "/lab/members/member[2]/@id");
        QCOMPARE(reading.placeOf(2, 3), "/lab/site/city");
    }

    void saysWhatItLeft()
    {
        const QByteArray xml = "<f><h>1</h><l><q n=\"1\"/><q n=\"2\"/><s id=\"A\"><r>1</r></s><s id=\"B\"/></l></f>";
        QCOMPARE(readAs(xmlFormat, xml, {.rootTag = "l", .rowTag = "r"}).description,
                 "XML, a record per r; not read: 1 entry that holds no record, at /f/l/s[2]; not read: f/h, l/q");
        VERIFY_CONTAINS(readAs(xmlFormat, xml, {.rowTag = "x"}).error, "--row-tag");
        VERIFY_CONTAINS(readAs(xmlFormat, xml, {.rootTag = "x"}).error, "--root-tag");
    }

    void honoursTheEncoding()
    {
        const QByteArray declared = "<?xml version='1.0' encoding='windows-1252'?><l><a>\x80</a></l>";
        QCOMPARE(readAs(xmlFormat, declared).sketch(), "a / €");
        QCOMPARE(readAs(xmlFormat, declared, {.encoding = "windows-1251"}).sketch(), "a / Ђ");
        VERIFY_CONTAINS(readAs(xmlFormat, "<l>\n<a>\xb5</a></l>").error, "line 2: The bytes here are not UTF-8");
    }

    void boundsEntityExpansion()
    {
        QString xml = "<!DOCTYPE l [<!ENTITY e0 'xxxxxxxxxx'>";
        for (int level = 1; level < 10; ++level)
            xml += QString("<!ENTITY e%1 '%2'>").arg(level).arg(QString("&e%1;").arg(level - 1).repeated(10));
        VERIFY_CONTAINS(readAs(xmlFormat, xml.toUtf8() + "]><l>&e9;</l>").error, "entities expand");
    }

    void readsSpreadsheetMl()
    {
        const Reading reading = readAs(xmlFormat, contentsOf(dataPath("spreadsheet-2003.xml")));
        QCOMPARE(reading.sketch(), "Report¬¬ / 00123¬¬16.4 / 2024-03-05¬10:30:00¬TRUE // pH high");
        const Sheet& first = reading.sheets[0];
        QCOMPARE(first.grid.sheet, "Soil");
        QCOMPARE(first.numbers, QStringList({"C3"}));
        QVERIFY(first.grid.merges == std::vector<Area>({{0, 1, 0, 2}}));
    }

    void spreadsheetMlSpellsNumbersAsXlsxDoes()
    {
        const auto shown = [](const QString& format, const QString& number) {
            const QString xml = "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'><Styles><Style ID='s'>"
                                "<NumberFormat Format='%1'/></Style></Styles><Worksheet><Table><Row><Cell StyleID='s'>"
                                "<Data Type='Number'>%2</Data></Cell></Row></Table></Worksheet></Workbook>";
            return readAs(xmlFormat, xml.arg(format, number).toUtf8()).sketch();
        };
        QCOMPARE(shown("0%", "0.05"), "5%");
        QCOMPARE(shown("Percent", "5.7000000000000002E-2"), "5.7%");
        QCOMPARE(shown("Standard", "45000"), "45000");
        QCOMPARE(shown("000\\-000", "1234"), "001-234");
        QCOMPARE(shown("General", "12345678901234567891"), "12345678901234567891");
        QCOMPARE(shown("General", " -12345678901234567891 "), "-12345678901234567891");
    }

    void previewsOnlyTheStart()
    {
        QCOMPARE(must(previewedRows(xmlFormat, "<l>", "<s><a>1</a></s>")), 10);
        QCOMPARE(must(previewedRows(xmlFormat,
                                    "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'><Worksheet><Table>",
                                    "<Row><Cell><Data>1</Data></Cell></Row>")),
                 10);
    }

    void previewFindsALateTag()
    {
        const QByteArray xml = "<l>" + QByteArray("<a>some early text</a>").repeated(300'000) + "<b>1</b></l>";
        VERIFY_OK(preview(xmlFormat, xml, {.rowTag = "b"}));
    }

    void proposesTheResultsOfALabReport()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        const Reading reading =
            readAs(xmlFormat, contentsOf(publicPath("soil-labs/al-great-lakes/MODUS_RESULT_SOIL_DATA_EXAMPLE.xml")));
        VERIFY_CONTAINS(reading.description, "a record per NutrientResult;");
        const Cells& cells = reading.sheets[0].cells;
        QCOMPARE(cells.size(), 101);
        const auto cell = [&](int row, const QString& ending) {
            return cells[row].value(cells[0].indexOf(cells[0].filter(ending).value(0)));
        };
        QCOMPARE(cell(1, "NutrientResult_Element"), "pH");
        QCOMPARE(cell(1, "NutrientResult_Value"), "7.0");
        QCOMPARE(cell(100, "SampleNumber"), "7");
        QCOMPARE(cell(100, "LabEventID"), "F76001-2222");
    }

    void refusesWithLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut") << "\n<?xml version=\"1.0\"?>\n<l>\n<a>1</a>"
                             << "line 4: The XML is damaged (it ends";
        QTest::newRow("bare sign") << "<l>\n<a><0.5</a></l>"
                                   << "line 2: The XML is damaged (a character";
        QTest::newRow("external entity") << "<!DOCTYPE l [<!ENTITY e SYSTEM \"absent.txt\">]>\n<l>&e;</l>"
                                         << "line 2: The XML takes “absent.txt”";
        QTest::newRow("entity of an external DTD") << "<!DOCTYPE l SYSTEM \"l.dtd\">\n<l>&e;</l>"
                                                   << "line 2: The XML takes “e”";
        QTest::newRow("the same in an attribute") << "<!DOCTYPE l SYSTEM \"l.dtd\">\n<l a=\"&e;\"/>"
                                                  << "line 2: The XML takes “e”";
        QTest::newRow("nothing") << "<l/>"
                                 << "no records";
    }

    void refusesWithLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(readAs(xmlFormat, text.toUtf8()).error, message);
    }

    void isToldFromDelimitedText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("isClaimed");
        QTest::newRow("declared") << "<?xml version" << true;
        QTest::newRow("bare") << "<l>\n\t<a>1" << true;
        QTest::newRow("attribute") << "<l a=\"1" << true;
        QTest::newRow("one value") << "<l>1</l>" << true;
        QTest::newRow("limit") << "<0.5,b\n1,2" << false;
        QTest::newRow("word") << "<LOD,b\n1,2" << false;
        QTest::newRow("bracketed names") << "<id>,<ph>\n1,2" << false;
        QTest::newRow("with tabs") << "<id>\t<ph>\n1\t2" << false;
        QTest::newRow("one column") << "<id>\n<0.5\n" << false;
        QTest::newRow("markup in a cell") << "<b>pH</b>;K\n1;2" << false;
    }

    void isToldFromDelimitedText()
    {
        QFETCH(QString, text);
        QFETCH(bool, isClaimed);
        QCOMPARE(isRecognised(xmlFormat, text.toUtf8()), isClaimed);
    }
};

QTEST_GUILESS_MAIN(XmlTest)
#include "xml_test.moc"
