#include "core/read/fixed/fixed_width.h"
#include "tests/read/sketches.h"

using namespace cupel;
using namespace cupel::test;

class FixedWidthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cutsAtTheGivenFields_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cells");
        QTest::newRow("trimmed") << "S1   6.5\n  S2 7  \n"
                                 << "id¬ph / S1¬6.5 / S2¬7";
        QTest::newRow("characters") << "µ😀é 6.50"
                                    << "id¬ph / µ😀é¬6.50";
        QTest::newRow("short lines and any end") << "S1\rS2  7\r\n\nS3  8\u001a"
                                                 << "id¬ph / S1¬ / S2¬7 / S3¬8";
        QTest::newRow("comment") << "# note\nS1  6"
                                 << "id¬ph / S1¬6";
        QTest::newRow("heading on each page") << "ID  pH\n--- ---\nS1  6\n\fID  pH\nS2  7"
                                              << "id¬ph / S1¬6 / S2¬7";
        QTest::newRow("a value like a name") << "id  6\n"
                                             << "id¬ph / id¬6";
        QTest::newRow("text outside") << "S1  6.5\nS2  7.0 late"
                                      << "id¬ph¬ / S1¬6.5¬ / S2¬7.0¬late";
    }

    void cutsAtTheGivenFields()
    {
        QFETCH(QString, text);
        QFETCH(QString, cells);
        const ReadOptions options{.commentPrefix = "#", .fields = {{1, 4, "id"}, {5, 4, "ph"}}};
        QCOMPARE(readAs(fixedWidthFormat, text.toUtf8(), options).sketch(), cells);
    }

    void namesLineAndCharacters()
    {
        const Reading reading = readAs(fixedWidthFormat, "A  x1\n\nB   2", {.fields = {{1, 2, "id"}, {5, 8, "v"}}});
        QCOMPARE(reading.placeOf(3, 1), "line 3, characters 5–12");
        VERIFY_CONTAINS(reading.description, "unnamed columns: characters 3–4");
        QVERIFY(reading.sheets[0].grid.hasOwnHeader);
        VERIFY_CONTAINS(readAs(fixedWidthFormat, "A", {.fields = {{0, 2, "id"}}}).error, "from 1");
    }

    void proposesBreaks_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cells");
        QTest::newRow("spaces in values")
            << "Sample ID  Site        pH\nS1         New York   6.5\nS2         Old Town  10.1\n"
            << "Sample ID¬Site¬pH / S1¬New York¬6.5 / S2¬Old Town¬10.1";
        QTest::newRow("title and footer")
            << "Soil report for the north farm\n\nid   ph   k\n---  ---  --\nS1   6.5  10\nS2        20\nS3   7    "
               "30\nEnd of the report\n"
            << "Soil report for the north farm¬¬ / id¬ph¬k / S1¬6.5¬10 / S2¬¬20 / S3¬7¬30 / End of the report¬¬";
        QTest::newRow("one space") << "id   ph\nS100 6.5\nS2   7.0\n"
                                   << "id¬ph / S100¬6.5 / S2¬7.0";
        QTest::newRow("date and time") << "id  taken\nS1  2024-01-02 10:30\nS2  2024-01-03 11:30\n"
                                       << "id¬taken / S1¬2024-01-02 10:30 / S2¬2024-01-03 11:30";
    }

    void proposesBreaks()
    {
        QFETCH(QString, text);
        QFETCH(QString, cells);
        QCOMPARE(readAs(fixedWidthFormat, text.toUtf8()).sketch(), cells);
    }

    void proposesFieldsForTheRuler()
    {
        QVERIFY(proposeFields({"id   ph", "S1   6.5"}) == std::vector<FixedField>({{1, 5}, {6, 3}}));
        QVERIFY(proposeFields({}).empty());
        QVERIFY(proposeFields({"", " "}).empty());
    }

    void refusesALateLineThatBreaksTheColumns()
    {
        const QByteArray text = "id  ph   k\n" + QByteArray("S1  6.5  1\n").repeated(40'000) + "S10000  6.5  1\n";
        VERIFY_CONTAINS(readAs(fixedWidthFormat, text).error, "line 40002");
    }

    void previewsOnlyTheStart() { QCOMPARE(must(previewedRows(fixedWidthFormat, "id  ph\n", "S1  6.5\n")), 10); }

    void isToldFromDelimitedText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("isClaimed");
        QTest::newRow("aligned") << "id   ph\nS1   6,5\nS2   7,0\n" << true;
        QTest::newRow("padded CSV") << "id,   ph\nS1,   6\nS2,   7\n" << false;
        QTest::newRow("tabs") << "id  a\tph\nS1  a\t6\nS2  a\t7\n" << false;
        QTest::newRow("names") << "Full name\nAnna King\nBert Ling\n" << false;
        QTest::newRow("ragged") << "id  ph  k\nS1000  6.5  1\nS2  7  2\n" << false;
        QTest::newRow("too short") << "id  ph\nS1  6\n" << false;
    }

    void isToldFromDelimitedText()
    {
        QFETCH(QString, text);
        QFETCH(bool, isClaimed);
        QCOMPARE(isRecognised(fixedWidthFormat, text.toUtf8()), isClaimed);
    }
};

QTEST_GUILESS_MAIN(FixedWidthTest)
#include "fixed_width_test.moc"
