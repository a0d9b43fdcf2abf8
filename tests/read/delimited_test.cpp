#include "core/read/formats.h"
#include "core/read/limits.h"
#include "tests/support/checks.h"
#include "tests/support/grids.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>

using namespace cupel;
using namespace cupel::test;

namespace {

Sheet sheetOf(const QByteArray& bytes, const ReadOptions& options = {})
{
    return must(readSheets(readGrids, bytes, options)).front();
}

/// Rows joined by " / " and cells by "¬".
QString sketch(const Sheet& sheet)
{
    QStringList rows;
    for (const QStringList& cells : sheet.cells)
        rows << cells.join("¬");
    return rows.join(" / ");
}

} // namespace

class DelimitedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheDialect_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cells");
        QTest::newRow("comma") << "a,b\n1,2\n"
                               << "a¬b / 1¬2";
        QTest::newRow("semicolon with decimal commas") << "a;b\n1,5;2,5\n3,5;4,5"
                                                       << "a¬b / 1,5¬2,5 / 3,5¬4,5";
        QTest::newRow("commas in every cell") << "a, x;b, y\n1,5;2,5\n"
                                              << "a, x¬b, y / 1,5¬2,5";
        QTest::newRow("tab") << "a\tb\nx, y\t2\n"
                             << "a¬b / x, y¬2";
        QTest::newRow("pipe") << "a|b\n1|2\n"
                              << "a¬b / 1¬2";
        QTest::newRow("semicolons in notes") << "a,b,c\n1,x; y,3\n2,z; w,4\n"
                                             << "a¬b¬c / 1¬x; y¬3 / 2¬z; w¬4";
        QTest::newRow("title with a comma") << "Lab, north\na;b\n1;2\n"
                                            << "Lab, north¬ / a¬b / 1¬2";
        QTest::newRow("one column of decimal commas") << "ph\n6,5\n7,1\n"
                                                      << "ph / 6,5 / 7,1";
        QTest::newRow("one column of names") << "Full name\nAda King\nBo Li\n"
                                             << "Full name / Ada King / Bo Li";
        QTest::newRow("one column of surnames") << "name\nSmith, Jo\nDoe, Al\n"
                                                << "name / Smith, Jo / Doe, Al";
        QTest::newRow("one column of timestamps") << "taken at\n2025-01-01 10:30\n"
                                                  << "taken at / 2025-01-01 10:30";
        QTest::newRow("two columns and a space") << "x y\n1 2\n3 4\n"
                                                 << "x¬y / 1¬2 / 3¬4";
        QTest::newRow("single quotes around an apostrophe") << "n,a,b\n1,'x','a, b'\n2,'y','won't'\n"
                                                            << "n¬a¬b / 1¬x¬a, b / 2¬y¬won't";
        QTest::newRow("one column of times") << "at\n10:30:00\n11:45:00\n"
                                             << "at / 10:30:00 / 11:45:00";
        QTest::newRow("space") << "a b c\n1 \"x y\" 3\n"
                               << "a¬b¬c / 1¬x y¬3";
        QTest::newRow("two pipes") << "a||b||c\n1||2||3\n"
                                   << "a¬b¬c / 1¬2¬3";
        QTest::newRow("caret") << "a^b\n1^2\n"
                               << "a¬b / 1¬2";
        QTest::newRow("sep line") << "sep=!\r\na!b\r\n1,2!3\r\n"
                                  << "sep=!¬ / a¬b / 1,2¬3";
        QTest::newRow("any line end") << "a,b\r1,2\r\n3,4\n5,6"
                                      << "a¬b / 1¬2 / 3¬4 / 5¬6";
        QTest::newRow("byte-order mark") << "\ufeffa,b\n1,2"
                                         << "a¬b / 1¬2";
        QTest::newRow("quotes") << "a,b\n\"x,\"\"y\"\"\",\"1\r\n2\"\n"
                                << "a¬b / x,\"y\"¬1\r\n2";
        QTest::newRow("single quotes") << "a,b\n'x,y',1\n'z',2\n"
                                       << "a¬b / x,y¬1 / z¬2";
        QTest::newRow("apostrophes") << "a,b\n'tis,1\nO'Neil,2\n"
                                     << "a¬b / 'tis¬1 / O'Neil¬2";
        QTest::newRow("backslash escapes") << "a,b\n\"x \\\"y\\\"\",1\n"
                                           << "a¬b / x \"y\"¬1";
        QTest::newRow("backslash in a path") << "a,b\n\"C:\\dir\\\",1\n"
                                             << "a¬b / C:\\dir\\¬1";
        QTest::newRow("ragged and empty rows") << "a,b\n1\n\n2,3,4\n"
                                               << "a¬b¬ / 1¬¬ / ¬¬ / 2¬3¬4";
    }

    void findsTheDialect()
    {
        QFETCH(QString, text);
        QTEST(sketch(sheetOf(text.toUtf8())), "cells");
    }

    void followsTheOptions()
    {
        const ReadOptions options{
            .delimiter = "<>", .quote = "$", .escape = "!", .rowDelimiter = "@@", .commentPrefix = "//"};
        const Sheet sheet = sheetOf("// a<>note@@a<>b@@$x<>!$y$<>1\n2@@", options);
        QCOMPARE(sketch(sheet), "// a<>note¬ / a¬b / x<>$y¬1\n2");
        QVERIFY(sheet.grid.isIdle(0));
    }

    void brokenQuoteDamagesOnlyItsRow_data()
    {
        QTest::addColumn<QString>("row");
        QTest::addColumn<QString>("cells");
        QTest::addColumn<int>("flaw");
        QTest::newRow("unclosed") << "2,\"wet,6.1"
                                  << "2¬\"wet¬6.1" << int(Flaw::UnclosedQuote);
        QTest::newRow("inch mark") << "2,6\" core,6.1"
                                   << "2¬6\" core¬6.1" << int(Flaw::StrayQuote);
        QTest::newRow("undoubled") << "2,\"a \"b\" c\",6.1"
                                   << "2¬a \"b\" c¬6.1" << int(Flaw::StrayQuote);
        QTest::newRow("shifting") << "2,\"wet, dark,6.1"
                                  << "2¬\"wet¬ dark¬6.1" << int(Flaw::ShiftedRow);
    }

    void brokenQuoteDamagesOnlyItsRow()
    {
        QFETCH(QString, row);
        const Sheet sheet = sheetOf("id,note,ph\n1,dry,6.0\n" + row.toUtf8() + "\n3,\"a, b\",6.2\n4,c,6.3\n");
        QCOMPARE(sheet.cells.size(), 5);
        QTEST(sheet.cells[2].join("¬"), "cells");
        QCOMPARE(sheet.cells[3].mid(0, 3), QStringList({"3", "a, b", "6.2"}));
        QCOMPARE(sheet.grid.flaws.size(), 1U);
        QCOMPARE(sheet.grid.flaws[0].cell, (CellPosition{2, 1}));
        QTEST(int(sheet.grid.flaws[0].flaw), "flaw");
    }

    void readsRowsAcrossPiecesAndBlocks()
    {
        QByteArray text = "id,note\r\n";
        for (int row = 0; row < 100'000; ++row)
            text += QByteArray::number(row) + ",\"é\r\n\"\"€" + QByteArray(row % 23, 'x') + "\"\r\n";
        const Sheet sheet = sheetOf(text);
        QCOMPARE(sheet.cells.size(), 100'001);
        QVERIFY(sheet.grid.blocks.size() > 1);
        for (int row = 0; row < 100'000; ++row)
            QCOMPARE(sheet.cells[row + 1], QStringList({QString::number(row), "é\r\n\"€" + QString(row % 23, 'x')}));
    }

    void decodesByMarkOrOption()
    {
        const QByteArray utf16 =
            QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(u"a\tb\nµ\t1");
        QCOMPARE(sketch(sheetOf(utf16)), "a¬b / µ¬1");
        QCOMPARE(sketch(sheetOf("a,b\n\xb5g \x80,1", {.encoding = "windows-1252"})), "a¬b / µg €¬1");
    }

    void refusesWithCauseAndRemedy_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        QTest::newRow("empty") << QByteArray() << "empty";
        QTest::newRow("binary") << QByteArray("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x02", 20) << "binary";
        QTest::newRow("wrong encoding") << QByteArray("a,b\n1,2\n\xb5g,3\n") << "line 3: The bytes here are not UTF-8";
        QTest::newRow("cut character") << QByteArray("a,b\n1,\xc3") << "--encoding";
        QTest::newRow("wide row") << QByteArray("x,").repeated(limits::columns + 1) << "50,000 cells";
        QTest::newRow("long cell") << "a,b\n1," + QByteArray(limits::cellBytes + 1, 'x') << "cell B2";
    }

    void refusesWithCauseAndRemedy()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        VERIFY_CONTAINS(errorOf(readSheets(readGrids, bytes)), message);
    }

    void agreesWithCsvSpectrum()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        const QFileInfoList files = QDir(publicPath("csv-spectrum/csvs")).entryInfoList(QDir::Files);
        QVERIFY(!files.isEmpty());
        for (const QFileInfo& file : files) {
            const Cells cells = sheetOf(contentsOf(file.filePath())).cells;
            QJsonArray records;
            for (const QStringList& row : cells.mid(1)) {
                QJsonObject record;
                for (qsizetype column = 0; column < row.size(); ++column)
                    record[cells[0][column]] = row[column];
                records << record;
            }
            const QByteArray answer = contentsOf(publicPath("csv-spectrum/json/" + file.baseName() + ".json"));
            QCOMPARE(QJsonDocument(records), QJsonDocument::fromJson(answer));
        }
    }
};

QTEST_GUILESS_MAIN(DelimitedTest)
#include "delimited_test.moc"
