#include "core/read/json/json.h"
#include "tests/read/sketches.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

class JsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void recordsKeyedByIdMayHaveMorePathsThanTheLimit()
    {
        constexpr int records = 21'000;
        QByteArray fields;
        for (int field = 0; field < 100; ++field)
            fields += "\"f" + QByteArray::number(field) + "\":1,";
        QByteArray text = R"({"lab":"A","samples":{)";
        for (int record = 0; record < records; ++record)
            text +=
                "\"S/" + QByteArray::number(record) + "\":{" + fields + "\"n\":" + QByteArray::number(record) + "},";
        const std::vector<Sheet> sheets = must(readSheets(jsonFormat.read, text.chopped(1) + "}}"));
        QCOMPARE(sheets.size(), 1U);
        const Cells& cells = sheets.front().cells;
        QCOMPARE(cells.size(), records + 1);
        QCOMPARE(sketch({cells.front(), cells.back()}, {"lab", "_key", "n"}), "A,S/20999,20999");
        QCOMPARE(sheets.front().rowOrigins.back(), "/samples/S~120999");
    }

    void findsTheRecords_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("collection");
        QTest::addColumn<QString>("cells");
        QTest::newRow("keys that differ") << "[{\"a\":1,\"b\":null},{\"c\":true,\"a\":\"x\"}]"
                                          << ""
                                          << "a¬b¬c / 1¬¬ / x¬¬true";
        QTest::newRow("nested") << "[{\"a\":{\"b\":1,\"c\":[1.50, {\"d\":\"\\\"\\n\"}]}},{\"a\":null}]"
                                << ""
                                << "a.b¬a.c / 1¬[1.50,{\"d\":\"\\\"\\n\"}]";
        QTest::newRow("value or object") << "[{\"a\":1},{\"a\":{\"b\":2}},{\"a\":[3]}]"
                                         << ""
                                         << "a¬a.b / 1¬ / ¬2 / [3]¬";
        QTest::newRow("repeated keys") << "[{\"a\":1,\"a\":2,\"a\":3},{\"a\":4,\"a\":5}]"
                                       << ""
                                       << "a¬a¬a / 1¬2¬3 / 4¬5¬";
        QTest::newRow("dotted key beside nested") << "[{\"a.b\":1,\"a\":{\"b\":2}}]"
                                                  << ""
                                                  << "a.b¬a.b / 1¬2";
        QTest::newRow("arrays") << "[[\"id\",\"ph\"],[\"S1\",6.50,[1]]]"
                                << ""
                                << "id¬ph¬ / S1¬6.50¬[1]";
        QTest::newRow("values") << "[1,\"x\"]"
                                << ""
                                << "value / 1 / x";
        QTest::newRow("lines") << "{\"a\":1}\r\n\r\n{\"a\":2}\r\n"
                               << ""
                               << "a / 1 / 2";
        QTest::newRow("lines of arrays") << "[\"a\"]\n[1]"
                                         << ""
                                         << "a / 1";
        QTest::newRow("joined objects") << "{\n \"a\": 1\n}{\n \"a\": 2\n}"
                                        << ""
                                        << "a / 1 / 2";
        QTest::newRow("joined arrays") << "[{\"a\":1}]\n﻿[{\"a\":2}]"
                                       << ""
                                       << "a / 1 / 2";
        QTest::newRow("fence and comment") << "```json\n// note\n[{\"a\":1}]\n```"
                                           << ""
                                           << "a / 1";
        QTest::newRow("one object") << "{\"id\":\"S1\",\"tags\":[\"a\"],\"r\":{\"ph\":7}}"
                                    << ""
                                    << "id¬tags¬r.ph / S1¬[\"a\"]¬7";
        QTest::newRow("Python") << "[{\"a\":NaN,\"b\":-Infinity }]"
                                << ""
                                << "a¬b / NaN¬-Infinity";
        QTest::newRow("proposed collection") << "{\"id\":\"L\",\"d\":{\"s\":[{\"id\":1},{\"id\":2}]},\"at\":3}"
                                             << ""
                                             << "$.id¬id¬at / L¬1¬3 / L¬2¬3";
        QTest::newRow("two collections") << "{\"qc\":[{\"b\":9}],\"s\":[{\"a\":1},{\"a\":2}]}"
                                         << ""
                                         << "a / 1 / 2 // b / 9";
        QTest::newRow("named collection") << "{\"qc\":[{\"b\":9}],\"s\":[{\"a\":1},{\"a\":2}]}"
                                          << "qc"
                                          << "b / 9";
        QTest::newRow("through arrays") << "{\"s\":[{\"r\":[{\"v\":1},{\"v\":2}],\"id\":\"A\"},{\"r\":[{\"v\":3}]}]}"
                                        << "s.r"
                                        << "v¬s.id / 1¬A / 2¬A / 3¬";
        QTest::newRow("the top") << "{\"id\":1,\"r\":[{\"v\":1}]}"
                                 << "."
                                 << "id¬r / 1¬[{\"v\":1}]";
        QTest::newRow("keyed") << "{\"A\":{\"ph\":6},\"B\":{\"ph\":7}}"
                               << ""
                               << "_key¬ph / A¬6 / B¬7";
        QTest::newRow("keyed below the top") << "{\"lab\":\"x\",\"s\":{\"S1\":{\"ph\":6},\"S2\":{\"ph\":7}}}"
                                             << ""
                                             << "lab¬_key¬ph / x¬S1¬6 / x¬S2¬7";
        QTest::newRow("not keyed") << "{\"site\":{\"name\":\"x\"},\"result\":{\"ph\":7}}"
                                   << ""
                                   << "site.name¬result.ph / x¬7";
        QTest::newRow("columns") << "{\"id\":{\"0\":\"A\",\"1\":\"B\"},\"ph\":{\"0\":6,\"1\":7}}"
                                 << ""
                                 << "_key¬id¬ph / 0¬A¬6 / 1¬B¬7";
        QTest::newRow("lists") << "{\"id\":[\"A\",\"B\"],\"ph\":[6,7]}"
                               << ""
                               << "id¬ph / A¬6 / B¬7";
        QTest::newRow("header and rows") << "{\"t\":{\"header\":[\"id\"],\"rows\":[[\"A\"]]},\"n\":1}"
                                         << "t"
                                         << "id¬n / A¬1";
        QTest::newRow("split") << "{\"columns\":[\"id\",\"ph\"],\"index\":[5],\"data\":[[\"A\",6]]}"
                               << ""
                               << "_key¬id¬ph / 5¬A¬6";
    }

    void findsTheRecords()
    {
        QFETCH(QString, text);
        QFETCH(QString, collection);
        QFETCH(QString, cells);
        QCOMPARE(readAs(jsonFormat, text.toUtf8(), {.collection = collection}).sketch(), cells);
    }

    void keepsNumbersAsWritten()
    {
        const Reading reading = readAs(jsonFormat, "[[1.10, 123456789012345678901234567890, 1E+999, -0, \"7\", NaN]]");
        QCOMPARE(reading.sketch(), "1.10¬123456789012345678901234567890¬1E+999¬-0¬7¬NaN");
        QCOMPARE(reading.sheets[0].numbers, QStringList({"A1", "B1", "C1", "D1"}));
        QVERIFY(!reading.sheets[0].grid.hasOwnHeader);
    }

    void namesEachCellsPath()
    {
        const Reading nested = readAs(jsonFormat, "{\"lab\":\"x\",\"s\":[{\"r\":{\"a/b\":1}},{\"r\":{\"a/b\":2}}]}");
        QVERIFY(nested.sheets[0].grid.hasOwnHeader);
        QCOMPARE(nested.placeOf(2, 0), "/lab");
        QCOMPARE(nested.placeOf(2, 1), "/s/1/r/a~1b");
        QCOMPARE(readAs(jsonFormat, "{\"a\":1}\r\n\r\n{\"a\":2}").placeOf(2, 0), "line 3, /a");
        QCOMPARE(readAs(jsonFormat, "{\"A\":{\"ph\":6},\"B\":{\"ph\":7}}").placeOf(2, 1), "/B/ph");
        QCOMPARE(readAs(jsonFormat, "{\"columns\":[\"a\",\"b\"],\"data\":[[1,2]]}").placeOf(1, 1), "/data/0/1");
    }

    void saysWhatItChoseAndLeft()
    {
        const QByteArray json = "{\"qc\":[{\"b\":9}],\"s\":[{\"id\":1,\"r\":[{\"v\":1}]},{\"id\":2,\"r\":[]}]}";
        QCOMPARE(readAs(jsonFormat, json).description, "JSON, collection s; further sheets: qc");
        QCOMPARE(readAs(jsonFormat, json, {.collection = "s.r"}).description,
                 "JSON, collection s.r; not read: 1 entry that holds no record, at /s/1; not read: qc");
        VERIFY_CONTAINS(readAs(jsonFormat, json, {.collection = "x"}).error, "qc, s, s.r");
        VERIFY_CONTAINS(readAs(jsonFormat, "{\"lab\":\"x\",\"rows\":[[1,2]]}").description, "not read: lab");
    }

    void honoursTheEncoding()
    {
        const QByteArray utf16 =
            QStringEncoder("UTF-16LE", QStringEncoder::Flag::WriteBom)(QString("[{\"u\":\"µg\"}]"));
        QCOMPARE(readAs(jsonFormat, utf16).sketch(), "u / µg");
        QCOMPARE(readAs(jsonFormat, "[[\"\xb5g\"]]", {.encoding = "windows-1252"}).sketch(), "µg");
    }

    void previewsOnlyTheStart()
    {
        QCOMPARE(must(previewedRows(jsonFormat, "{\"s\":[", "{\"a\":\"x,]\",\"b\":[1,2]},")), 10);
        QCOMPARE(must(previewedRows(jsonFormat, "", "{\"a\":1}\n")), 10);
    }

    void previewFindsALateCollection()
    {
        const QByteArray json =
            "{\"a\":[" + QByteArray("\"some early text\",").repeated(400'000) + "0],\"b\":[{\"c\":1}]}";
        VERIFY_OK(preview(jsonFormat, json, {.collection = "b"}));
    }

    void refusesEveryTruncation()
    {
        const QByteArray json = "{\"lab\": \"a\\\"b\", \"s\": [{\"id\": 1.5, \"ok\": true}, {\"id\": 2}]}";
        for (qsizetype size = 1; size < json.size(); ++size) {
            QVERIFY2(isRecognised(jsonFormat, json.left(size)), json.left(size));
            VERIFY_CONTAINS(readAs(jsonFormat, json.left(size)).error, "line 1");
        }
        VERIFY_CONTAINS(readAs(jsonFormat, QByteArray(100'000, '[')).error, "200 levels");
    }

    void refusesWithLineAndCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut line") << "{\"a\":1}\n{\"a\":"
                                  << "line 2: The JSON is damaged: the file ends";
        QTest::newRow("open string") << "[\n{\"a\":\"x},\n{\"a\":\"y\"}]"
                                     << "line 2: The JSON is damaged: a string";
        QTest::newRow("missing comma") << "[\n{\"a\":1}\n{\"a\":2}\n]"
                                       << "line 3: The JSON is damaged: a comma";
        QTest::newRow("missing comma between values") << "[[1\n2]]"
                                                      << "line 2";
        QTest::newRow("last comma") << "[\n1,\n]"
                                    << "line 3";
        QTest::newRow("bare word") << "[\n{\"a\":\nND}]"
                                   << "line 3: The JSON is damaged: “ND”";
        QTest::newRow("bad number") << "[1.2.3]"
                                    << "“1.2.3”";
        QTest::newRow("bad escape") << "[\n\"C:\\dir\"]"
                                    << "line 2: The JSON is damaged: a backslash";
        QTest::newRow("wrong bracket") << "[\n{\"a\":1]"
                                       << "line 2: The JSON is damaged: a bracket";
        QTest::newRow("text after") << "[1]\nend"
                                    << "line 2: The JSON is damaged: “end”";
        QTest::newRow("nothing") << "[]"
                                 << "no records";
    }

    void refusesWithLineAndCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_CONTAINS(readAs(jsonFormat, text.toUtf8()).error, message);
    }

    void isToldFromDelimitedText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("isClaimed");
        QTest::newRow("after a comment") << "// note\n{\"a\":1}" << true;
        QTest::newRow("objects") << " [{\"a\":1}]" << true;
        QTest::newRow("arrays") << "[1,2]\n[3,4]\n" << true;
        QTest::newRow("pretty") << "{\n  a: 1" << true;
        QTest::newRow("Python") << "[{'a': 1}]" << true;
        QTest::newRow("damaged first key") << "{\"a :1,\"b\":2}" << true;
        QTest::newRow("damaged") << "[{\"a\":1 x}]" << true;
        QTest::newRow("commented CSV") << "# note\n[id],b\n1,2" << false;
        QTest::newRow("bracketed names") << "[id],[ph]\n1,2" << false;
        QTest::newRow("bracketed numbers") << "[1],[2]\n1,2" << false;
        QTest::newRow("section") << "[Header]\na,b" << false;
        QTest::newRow("footnote") << "[1]\nfoo\n" << false;
        QTest::newRow("braces") << "{id};b\n1;2" << false;
        QTest::newRow("open bracket") << "[a,b\n1,2" << false;
        QTest::newRow("interval") << "[0,5),low\n[5,9),high" << false;
        QTest::newRow("JSON in a cell") << "{\"a\":1},x\n{\"a\":2},y" << false;
    }

    void isToldFromDelimitedText()
    {
        QFETCH(QString, text);
        QFETCH(bool, isClaimed);
        QCOMPARE(isRecognised(jsonFormat, text.toUtf8()), isClaimed);
    }
};

QTEST_GUILESS_MAIN(JsonTest)
#include "json_test.moc"
