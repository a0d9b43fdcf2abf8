#include "core/read/formats.h"
#include "core/read/workbook/xlsx.h"
#include "tests/read/xlsb_fixtures.h"

using namespace cupel;
using namespace cupel::test;

namespace {

QString cellsOf(const BinaryBook& book)
{
    return firstSheetOf(xlsbFormat, book.bytes());
}

} // namespace

class XlsbTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsCells_data()
    {
        QTest::addColumn<QByteArray>("cells");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const QByteArray& cells, const char* text) {
            QTest::newRow(name) << cells << text;
        };
        const QByteArray formula = words(0) + longs(3) + "\x1e" + words(1) + longs(0);
        row("real", brtCell(5, 1, packedFields(16.399999999999999)), "|16.4");
        row("packed",
            brtCell(2, 0, longs(-7 * 4 + 2)) + brtCell(2, 1, longs(1234 * 4 + 3)) + brtCell(2, 2, longs(0x3ff80000)),
            "-7|12.34|1.5");
        row("formats",
            brtCell(5, 0, packedFields(45720.0), 1) + brtCell(2, 1, longs(30), 2) + brtCell(5, 2, packedFields(0.5), 4),
            "2025-03-04|007|<0.5");
        row("style with a phonetic flag", brtCell(2, 0, longs(30), 0x1000002), "007");
        row("text", brtCell(6, 0, wideString("µg 😀")) + brtCell(7, 1, longs(0)), "µg 😀|Site");
        row("raised", brtCell(7, 0, longs(1)) + brtCell(62, 1, '\1' + wideString("m2") + longs(1) + words(1, 2)),
            "10⁴|m²");
        row("struck", brtCell(2, 0, longs(30), 3), "7̶");
        row("truth and error", brtCell(4, 0, "\1") + brtCell(3, 1, "\x2a"), "TRUE|#N/A");
        row("formulas",
            brtCell(8, 0, wideString("a") + formula) + brtCell(9, 1, packedFields(0.0) + formula) +
                brtCell(10, 2, '\0' + formula) + brtCell(11, 3, "\7" + formula),
            "a|0|FALSE|#DIV/0!");
        row("short cells",
            brtCell(1, 1, {}) + brt(13, longs(0, 30)) + brt(12, longs(0)) + brt(17, longs(0) + wideString("a")) +
                brt(61, longs(0) + '\0' + wideString("b")),
            "||7||a|b");
        row("unknown record", brt(1024, QByteArray(300, 'x')) + brtCell(4, 0, "\1"), "TRUE");
    }

    void readsCells()
    {
        QFETCH(QByteArray, cells);
        QFETCH(QString, text);
        QCOMPARE(cellsOf({brtRow(0) + cells}), text);
    }

    void followsTheWorkbooksSettings()
    {
        QCOMPARE(cellsOf({.rows = brtRow(0) + brtCell(2, 0, longs(6), 1), .settings = brt(153, longs(1, 0, 0))}),
                 "1904-01-02");
        QCOMPARE(cellsOf({.rows = brtRow(0) + brtCell(9, 0, packedFields(0.0)),
                          .settings = brt(157, longs(0, 1, 100, 0, 0, 1) + words(1))}),
                 "=(formula with no result)");
    }

    void keepsWhatDescribesTheSheet()
    {
        const std::vector<Sheet> sheets = must(readSheets(readGrids, BinaryBook::ofEveryRecord().bytes()));
        QCOMPARE(sheets.size(), 1U);
        const Grid& grid = sheets[0].grid;
        QCOMPARE(grid.sheet, "Böden");
        QCOMPARE(sheets[0].numbers, QStringList{"A3"});
        QVERIFY(grid.merges == (std::vector<Area>{{1, 3, 0, 1}}));
        QCOMPARE(grid.flaws.size(), 1U);
        QVERIFY(grid.flaws[0].flaw == Flaw::HiddenRow && grid.flaws[0].cell.row == 2);
        QCOMPARE(grid.asides.size(), 4U);
        QVERIFY(grid.asides[3].kind == Aside::Kind::HiddenSheet);
        QVERIFY(grid.asides[0].kind == Aside::Kind::HiddenColumns && grid.asides[0].area.firstColumn == 1);
        QVERIFY(grid.asides[1].kind == Aside::Kind::ConditionalFormat && grid.asides[1].area == (Area{1, 3, 0, 1}));
        QVERIFY(grid.asides[2].area == (Area{1, 2, 1, 2}));
        QCOMPARE(grid.asides[2].text, "Diluted");
        QCOMPARE(must(formatNameOf(openerOf(BinaryBook().bytes()), {})), "xlsb");
    }

    void readsRecordsThatStraddlePieces()
    {
        BinaryBook book;
        for (int row = 0; row < 60'000; ++row)
            book.rows += brtRow(row) + brtCell(6, 0, wideString(QString::number(row)));
        const Cells cells = must(readSheets(xlsbFormat.read, book.bytes())).at(0).cells;
        QCOMPARE(cells.size(), 60'000);
        for (int row = 0; row < cells.size(); ++row)
            QCOMPARE(cells[row][0].toInt(), row);
        QCOMPARE(previewOf(xlsbFormat, book.bytes(), 10).at(0).rowCount, 10);
    }

    void refusesDamage()
    {
        const auto inRow = [](const QByteArray& cells) { return cellsOf({brtRow(1) + cells}); };
        VERIFY_CONTAINS(inRow(brtCell(7, 2, longs(2))), "cell C2: The workbook is damaged");
        VERIFY_CONTAINS(inRow(brtCell(5, 0, "1234")), "too short");
        VERIFY_CONTAINS(inRow(brtCell(6, 0, longs(0x7fffffff))), "too short");
        VERIFY_CONTAINS(inRow(brtCell(62, 0, '\1' + wideString("a") + longs(-1))), "too short");
        VERIFY_CONTAINS(inRow(brtCell(4, -1, "\1")), "beyond the edge");
        VERIFY_CONTAINS(inRow(brtRow(-1) + brtCell(4, 0, "\1")), "beyond the edge");
        VERIFY_CONTAINS(inRow("\6\xff\xff\xff\x7f"), "too long");
        VERIFY_CONTAINS(cellsOf({brtCell(4, 0, "\1")}), "in no row");
        VERIFY_CONTAINS(cellsOf({.afterRows = brtRow(0)}), "outside");
        const QByteArray changed =
            BinaryBook::ofEveryRecord().bytes().replace(wideString("Count"), wideString("Mount"));
        VERIFY_CONTAINS(firstSheetOf(xlsbFormat, changed), "CRC");
    }

    void refusesEveryPartThatIsCutShort()
    {
        const QList<ZipEntry> whole = BinaryBook::ofEveryRecord().parts();
        for (qsizetype part = 0; part < whole.size(); ++part) {
            for (qsizetype size = 0; size < whole[part].content.size() && whole[part].name.endsWith(".bin"); ++size) {
                QList<ZipEntry> parts = whole;
                parts[part].content.truncate(size);
                VERIFY_CONTAINS(firstSheetOf(xlsbFormat, zipOf(parts)), "cut short");
            }
        }
    }
};

QTEST_GUILESS_MAIN(XlsbTest)
#include "xlsb_test.moc"
