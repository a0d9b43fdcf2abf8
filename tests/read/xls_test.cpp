#include "tests/read/biff_fixtures.h"

using namespace cupel;
using namespace cupel::test;

namespace {

using enum RecordType;

QString cellsOf(const QByteArray& globals, const QByteArray& cells)
{
    return firstSheetOf(xlsFormat, bookOf(globals, cells));
}

QByteArray number(int row, int column, double value)
{
    return record(Number, words(row, column, 0) + packedFields(value));
}

QByteArray formula(int column, int resultKind, int value = 0)
{
    return record(Formula, words(0, column, 0, resultKind, value, 0, 0xffff, 0, 0, 0, 0));
}

/// A real compound file whose workbook stream has another name.
QByteArray containerWith(const QString& name)
{
    const auto field = [](const QString& text) {
        const QByteArray units(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
        return units.leftJustified(64, '\0') + words(units.size() + 2);
    };
    return contentsOf(dataPath("workbooks/values.xls")).replace(field("Workbook"), field(name));
}

} // namespace

class XlsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEachKindOfRkNumber()
    {
        const QByteArray run = words(0, 1) + words(0, 0, 0x3ff8) + words(0, 1, 0x3ff8) + words(0, -5 * 4 + 2, -1) +
                               words(0, 1640 * 4 + 3, 0) + words(4);
        QCOMPARE(cellsOf({}, record(MulRk, run)), "|1.5|0.015|-5|16.4");
    }

    void aStringMayChangeWidthWhereItContinues()
    {
        const QByteArray strings = record(Sst, words(9, 0, 9, 0, 3) + '\x08' + words(1) + "a\xe9") +
                                   record(Continue, '\1' + words(0x571f) + "ru") +
                                   record(Continue, "ns" + words(1) + '\0' + "b");
        QCOMPARE(cellsOf(strings, record(LabelSst, words(0, 0, 0, 0, 0)) + record(LabelSst, words(0, 1, 0, 1, 0))),
                 "aé土|b");
    }

    void readsFormulaResults()
    {
        const QByteArray cells = formula(0, 0) + record(String, words(1) + '\0' + "t") + formula(1, 3) +
                                 formula(2, 1, 1) + formula(3, 2, 0x2a);
        QCOMPARE(cellsOf(record(RecalcId), cells), "t||TRUE|#N/A");
        QCOMPARE(cellsOf({}, formula(0, 3) + formula(1, 0)), "=(formula with no result)|=(formula with no result)");
    }

    void aChartsNumbersAreNotCells()
    {
        QCOMPARE(cellsOf({}, number(1, 0, 1) + substream(biff8, 0x20, number(1, 0, 9)) + number(0, 0, 2)), "2 / 1");
    }

    void countsDaysFrom1904()
    {
        QCOMPARE(cellsOf(record(Date1904, words(1)) + record(Xf, words(0, 14)), number(0, 0, 1)), "1904-01-02");
    }

    void biff5TextIsInItsCodePage()
    {
        const QByteArray bytes =
            bookOf(record(CodePage, words(1251)), record(Label, words(0, 0, 0, 1) + "\xc6"), biff5);
        QCOMPARE(firstSheetOf(xlsFormat, bytes), "Ж");
        QCOMPARE(firstSheetOf(xlsFormat, bytes, {.encoding = "windows-1252"}), "Æ");
    }

    void readsAWorksheetWithNoWorkbook()
    {
        QCOMPARE(firstSheetOf(xlsFormat, substream(0, 0x10, record(Label, words(0, 0, 0, 2) + "pH") + number(1, 0, 7))),
                 "pH / 7");
    }

    void refusesDamage()
    {
        VERIFY_CONTAINS(cellsOf({}, record(Number, words(0, 0, 0, 0))), "too short");
        VERIFY_CONTAINS(cellsOf({}, record(Label, words(0, 0, 0, 9) + '\0' + "ab")), "too short");
        VERIFY_CONTAINS(cellsOf({}, record(LabelSst, words(1, 1, 0, 0, 0))), "cell B2");
        VERIFY_CONTAINS(firstSheetOf(xlsFormat, bookOf({}, number(0, 0, 1)).chopped(4)), "cut short");
    }

    void namesWhatItCannotRead()
    {
        VERIFY_CONTAINS(cellsOf(record(FilePass, words(1)), {}), "password");
        VERIFY_CONTAINS(firstSheetOf(xlsFormat, containerWith("EncryptedPackage")), "password");
        VERIFY_CONTAINS(firstSheetOf(xlsFormat, containerWith("WordDocument")), "Word document");
        VERIFY_CONTAINS(firstSheetOf(xlsFormat, words(0x409, 6, 0, 0x10, 0) + record(Eof)), "Excel 4");
    }
};

QTEST_GUILESS_MAIN(XlsTest)
#include "xls_test.moc"
