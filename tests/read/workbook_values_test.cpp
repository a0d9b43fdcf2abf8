#include "core/base/text.h"
#include "core/read/workbook/ods.h"
#include "core/read/workbook/value_speller.h"
#include "core/read/workbook/xls.h"
#include "core/read/workbook/xlsx.h"
#include "tests/read/workbook_fixtures.h"

#include <QDirIterator>

using namespace cupel;
using namespace cupel::test;

namespace {

const Format* formatOf(const QByteArray& bytes)
{
    const std::string_view start(bytes.constData(), bytes.size());
    for (const Format* format : {&odsFormat, &xlsxFormat, &xlsFormat})
        if (format->recognises({start, start}, {}))
            return format;
    return nullptr;
}

/// One sheet, calculated and saved by LibreOffice in each format.
void addSavedFiles()
{
    QTest::addColumn<QByteArray>("bytes");
    for (const char* format : {"xlsx", "xls", "ods"})
        QTest::newRow(format) << contentsOf(dataPath(QString("workbooks/values.") + format));
}

} // namespace

class WorkbookValuesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spellsNumbers_data()
    {
        QTest::addColumn<QString>("stored");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("isNumber");
        const auto row = [](const char* stored, const char* code, const char* text, bool isNumber = false) {
            QTest::addRow("%s as %s", stored, code) << stored << code << text << isNumber;
        };
        row("16.399999999999999", "General", "16.4", true);
        row("0.99999999999999989", "0.00", "1", true);
        row("1.50", "", "1.5", true);
        row("-0", "", "0", true);
        row("-1.25E-7", "0.00E+00", "-0.000000125", true);
        row("1234567890123456789", "0", "1234567890123460000", true);
        row("1.5E+300", "", "1.5E+300", true);
        row("2e-21", "", "2E-21", true);
        row("1,5", "", "1,5");
        row("5", "0.0 \"days\"", "5.0 days", true);
        row("5", "0.0 mg", "5.0 mg", true);
        row("5", "[Magenta]Standard", "5", true);
        row("5", "_-* #,##0\\ [$kr.-406]_-", "kr. 5", true);
        row("0.07", "0%", "7%", true);
        row("0.12345", "0.0%", "12.345%", true);
        row("7", "0\"%\"", "7%", true);
        row("123", "00000", "00123");
        row("123456", "00000", "123456", true);
        row("1.5", "000", "1.5", true);
        row("21341234", "00000\\-0000", "02134-1234");
        row("7", "\"S0-\"000", "S0-007");
        row("45720", "m/d/yy", "2025-03-04");
        row("45720", "[$-411]ggge\"年\"m\"月\"d\"日\";@", "2025-03-04");
        row("45720", "[=0]\"\";mmm", "2025-03-04");
        row("45720.4375", "yyyy-mm-dd", "2025-03-04T10:30:00");
        row("45720", "d.m.yyyy h:mm", "2025-03-04T00:00:00");
        row("45720.99999999999", "d/m/y", "2025-03-05");
        row("0.4375", "h:mm AM/PM", "10:30:00");
        row("0.000014", "mm:ss.000", "00:00:01.210");
        row("1.5", "[h]:mm", "36:00:00");
        row("-0.5", "[mm]:ss", "-12:00:00");
        row("59", "d/m/y", "1900-02-28");
        row("60", "d/m/y", "1900-02-29");
        row("61", "d/m/y", "1900-03-01");
        row("-1", "d/m/y", "-1", true);
        row("2958466", "d/m/y", "2958466", true);
        row("20210505", "d/m/y", "20210505", true);
    }

    void spellsNumbers()
    {
        QFETCH(QString, stored);
        QFETCH(QString, code);
        const std::string bytes = stored.toStdString();
        ValueSpeller speller;
        const CellText cell = speller.number(bytes, parseNumberFormat(code.toStdString()));
        QTEST(toQString(cell.text), "text");
        QTEST(cell.isNumber, "isNumber");
    }

    void roundsIsoTextToMilliseconds()
    {
        ValueSpeller speller;
        const auto moment = [&](const char* stored) { return toQString(speller.moment(stored, {}).text); };
        QCOMPARE(moment("2024-12-31T23:59:59.99999999984Z"), "2025-01-01");
        QCOMPARE(moment("10:30:00.2500"), "10:30:00.250");
        QCOMPARE(moment("P1DT2H3M4.5S"), "26:03:04.500");
        QCOMPARE(moment("2025-03-04T10:30:00+02:00"), "2025-03-04T10:30:00+02:00");
        QCOMPARE(moment("2025-02-30"), "2025-02-30");
    }

    void everyFormatGivesTheSameCells_data() { addSavedFiles(); }
    void everyFormatGivesTheSameCells()
    {
        QFETCH(QByteArray, bytes);
        QCOMPARE(formatOf(bytes)->name, QTest::currentDataTag());
        QCOMPARE(firstSheetOf(*formatOf(bytes), bytes),
                 "16.4|16.7|z / 0.3|#DIV/0!| / 00123|ab| / 02134-1234|| / S-007|TRUE| / 12.5%|0| / 2025-03-04|| / "
                 "2025-03-04T10:30:00|| / 2025-03-04T00:00:00|m| / 10:30:00|| / 36:00:00|| / 2025-03-04T10:30:00|| / "
                 "2025-03-04|| / 00:00:01.210|| / 0.0000001|| / 1E+300|| / -5.5|| / 5.0 mg/day|| / TRUE|| / "
                 "a  b\nç 土 😀|| /  007 ||");
        const Sheet sheet = must(readSheets(formatOf(bytes)->read, bytes)).front();
        QCOMPARE(sheet.numbers.join(' '), "A1 B1 A2 A6 B6 A15 A16 A17 A18");
        QCOMPARE(sheet.grid.merges, std::vector<Area>({{8, 10, 1, 3}}));
        QCOMPARE(previewOf(*formatOf(bytes), bytes, 3).front().rowCount, 3);
    }

    void aFileCutShortIsNeverReadInPart_data() { addSavedFiles(); }
    void aFileCutShortIsNeverReadInPart()
    {
        QFETCH(QByteArray, bytes);
        const Format& format = *formatOf(bytes);
        for (qsizetype size = 0; size < bytes.size(); size += 97)
            if (readSheets(format.read, bytes.left(size)))
                QCOMPARE(firstSheetOf(format, bytes.left(size)), firstSheetOf(format, bytes));
    }

    void textIsNoWorkbook()
    {
        for (const QByteArray& text : {QByteArray("PK,pH\n1,2\n"), QByteArray("<a/>"), words('\t', '\t', 'a', 'b')})
            QVERIFY(formatOf(text) == nullptr);
    }

    void readsThePublicWorkbooks()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        QDirIterator files(publicPath({}), {"*.xlsx", "*.xls", "*.ods"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(files.hasNext());
        while (files.hasNext()) {
            const QByteArray bytes = contentsOf(files.next());
            const QString error = errorOf(inFile(files.fileName(), readSheets(formatOf(bytes)->read, bytes)));
            if (files.fileName() == "pass_protected.xlsx")
                QVERIFY(error.contains("password"));
            else
                QCOMPARE(error, QString());
        }
    }
};

QTEST_GUILESS_MAIN(WorkbookValuesTest)
#include "workbook_values_test.moc"
