#include "core/read/formats.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

QByteArray cell(const QString& text)
{
    return '"' + text.toUtf8() + '"';
}

/// The first record's value with its qualifier, or the rule of its finding.
QString firstValue(const Sandbox& box)
{
    const Cells findings = box.table("findings");
    if (findings.size() > 1 && findings[1][6] == "B2")
        return findings[1][0] + ' ' + findings[1][1];
    const Cells silver = box.table("silver");
    return silver[2][silver[0].indexOf("qualifier")] + silver[2][silver[0].indexOf("value")];
}

} // namespace

class ValuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTheListedValues_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("beside");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("expected");
        for (const char* file : {"cases/values.csv", "said/values.csv", "more-values.csv"})
            for (const QStringList& row : must(readSheets(readGrids, contentsOf(dataPath(file)))).front().cells.mid(1))
                QTest::newRow(qUtf8Printable(row.mid(0, 3).join(' '))) << row[0] << row[1] << row[2] << row[4] + row[3];
    }

    void readsTheListedValues()
    {
        QFETCH(QString, text);
        QFETCH(QString, beside);
        QFETCH(QString, type);
        QFETCH(QString, expected);
        Sandbox box;
        box.define("canonical_column_name,data_type\nv," + type.toUtf8());
        box.ingest("lab", "id,v\nS1," + cell(text) + "\nS2," + cell(beside), "--header-rows 1 --unit-row 0");
        const QString value = firstValue(box);
        QCOMPARE(expected == "finding" && value.startsWith("fatal") ? expected : value, expected);
    }

    void settlesConventions_data()
    {
        QTest::addColumn<QString>("vendor");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("rows");
        QTest::addColumn<QString>("expected");
        QTest::newRow("comma from the file") << ";;"
                                             << "numeric"
                                             << "S1;1,234;6,5"
                                             << "1.234";
        QTest::newRow("point from the file") << ";;"
                                             << "numeric"
                                             << "S1;1,234;6.5"
                                             << "1234";
        QTest::newRow("points among hundreds") << ";;"
                                               << "numeric"
                                               << "S1;1.403;\nS2;764;"
                                               << "fatal decimal_mark";
        QTest::newRow("points among hundreds, commas elsewhere") << ";;"
                                                                 << "numeric"
                                                                 << "S1;1.403;6,5\nS2;764;"
                                                                 << "1403";
        QTest::newRow("commas among hundreds, and elsewhere") << ";;"
                                                              << "numeric"
                                                              << "S1;1,403;6,5\nS2;764;"
                                                              << "fatal decimal_mark";
        QTest::newRow("days and months have no say") << ";;"
                                                     << "numeric"
                                                     << "S1;1,250;12.03\nS2;2,500;13.03"
                                                     << "fatal decimal_mark";
        QTest::newRow("versions have no say") << ";;"
                                              << "date"
                                              << "S1;01/02/2024;1.15.10"
                                              << "fatal date_order";
        QTest::newRow("prose has no say") << ";;"
                                          << "numeric"
                                          << "S1;1,234;wet\nS2;;6,5\nS3;;dry"
                                          << "fatal decimal_mark";
        QTest::newRow("a typo does not scale its neighbours") << ";;"
                                                              << "numeric"
                                                              << "S1;1,234;6,5\nS2;2,345;7,5\nS3;6.5;8,5"
                                                              << "fatal decimal_mark";
        QTest::newRow("the minority is the finding") << ";;"
                                                     << "numeric"
                                                     << "S1;6,5;\nS2;7.5;\nS3;8.5;"
                                                     << "fatal decimal_mark";
        QTest::newRow("the majority is read") << ";;"
                                              << "numeric"
                                              << "S1;7.5;\nS2;6,5;\nS3;8.5;"
                                              << "7.5";
        QTest::newRow("vendor's comma") << ",;;"
                                        << "numeric"
                                        << "S1;1.234;"
                                        << "1234";
        QTest::newRow("against the vendor's comma") << ",;;"
                                                    << "numeric"
                                                    << "S1;6.5;"
                                                    << "fatal decimal_mark";
        QTest::newRow("date order from the file") << ";;"
                                                  << "date"
                                                  << "S1;03/04/2025;04/25/2025"
                                                  << "2025-03-04";
        QTest::newRow("both date orders") << ";;"
                                          << "date"
                                          << "S1;03/04/2025;\nS2;25/04/2025;\nS3;04/25/2025;"
                                          << "fatal date_order";
        QTest::newRow("vendor's date order") << ";;dmy"
                                             << "date"
                                             << "S1;03/04/2025;"
                                             << "2025-04-03";
        QTest::newRow("against the vendor's order") << ";;dmy"
                                                    << "date"
                                                    << "S1;04/25/2025;"
                                                    << "fatal date_order";
        QTest::newRow("vendor's year first") << ";;ymd"
                                             << "date"
                                             << "S1;25-04-03;"
                                             << "2025-04-03";
    }

    void settlesConventions()
    {
        QFETCH(QString, vendor);
        QFETCH(QString, type);
        QFETCH(QString, rows);
        Sandbox box;
        box.define("canonical_column_name,data_type\nv," + type.toUtf8());
        VERIFY_OK(box.load("vendors", "vendor_id;decimal_mark;thousands_mark;date_order\nlab;" + vendor.toUtf8()));
        box.ingest("lab", "id;v;other\n" + rows.toUtf8());
        QTEST(firstValue(box), "expected");
    }

    void aNumberOfAFormatThatKnowsItsNumbersIgnoresTheVendorsMark()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nv,numeric");
        VERIFY_OK(box.load("vendors", "vendor_id,decimal_mark\nlab,\",\""));
        box.ingest("lab", R"([{"v": 1.234}, {"v": "1,5"}])");
        QCOMPARE(box.sketch("gold"), "v / 1.234 / 1.5");
    }
};

QTEST_GUILESS_MAIN(ValuesTest)
#include "values_test.moc"
