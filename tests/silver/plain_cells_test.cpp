// The quick paths must give what the general ones do.
#include "core/read/delimited/splitter.h"
#include "core/silver/readers/plain_cells.h"
#include "tests/support/sandbox.h"

#include "core/base/arithmetic.h"
#include <QRandomGenerator>

using namespace cupel;
using namespace cupel::test;

namespace {

std::string textOf(QRandomGenerator& dice, std::string_view alphabet, int longest)
{
    std::string text(dice.bounded(longest + 1), ' ');
    for (char& c : text)
        c = alphabet[dice.bounded(static_cast<int>(alphabet.size()))];
    return text;
}

} // namespace

class PlainCellsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShapeIsThatOfAPlainDecimal()
    {
        QRandomGenerator dice(1);
        TextColumn cells;
        for (int i = 0; i < 200'000; ++i)
            cells.append(textOf(dice, "0001999../:-\xb0\xff", 10));
        for (size_t i = 0; i < cells.size(); ++i) {
            const bool isPlain = isPlainDecimal(cells[i]) && !cells[i].starts_with("-0");
            const bool hasPoint = cells[i].find('.') != std::string_view::npos;
            QVERIFY2(shapeOf(cells, i) == (!isPlain   ? DecimalShape::Other
                                           : hasPoint ? DecimalShape::Pointed
                                                      : DecimalShape::Whole),
                     std::string(cells[i]).c_str());
        }
    }

    void shortProductsAreThoseOfLongOnes()
    {
        QRandomGenerator dice(4);
        for (int round = 0; round < 200'000; ++round) {
            const std::string a = textOf(dice, "000199.-", 10);
            const std::string b = textOf(dice, "000199.-", 10);
            const std::string padding = a.find('.') == std::string::npos ? ".0000000000" : "0000000000";
            if (isPlainDecimal(a) && isPlainDecimal(b))
                QCOMPARE(multiplyDecimals(a, b), multiplyDecimals(a + padding, b));
        }
    }

    void bareLinesSplitLikeAnyOther()
    {
        QRandomGenerator dice(2);
        for (int round = 0; round < 5000; ++round) {
            const std::string text = textOf(dice, "aa1 ,,,\n\n\r\"", 40);
            Splitter quick({});
            Splitter general({.escape = '\x01'});
            for (std::string_view rest = text; !rest.empty();) {
                const std::optional<size_t> length = quick.split(rest, true);
                QVERIFY2(length == general.split(rest, true) && quick.row().cells == general.row().cells &&
                             quick.row().flaw == general.row().flaw,
                         text.c_str());
                rest.remove_prefix(length.value_or(rest.size()));
            }
        }
    }

    void plainCellsReadLikeAnyOther_data()
    {
        QTest::addColumn<QByteArray>("vendor");
        QTest::addColumn<QByteArray>("number");
        for (const char* number : {"2.5", "2,5"})
            for (const char* settings : {",,", ".,,", "\",\",,", ",dmy,-999|0|2025-03-04"})
                QTest::addRow("%s %s", number, settings) << QByteArray(settings) << QByteArray(number);
    }

    void plainCellsReadLikeAnyOther()
    {
        QFETCH(QByteArray, vendor);
        QFETCH(QByteArray, number);
        const QByteArrayList odd =
            QByteArray(
                "| |0|-0|-0.5|007|1.234|12.50|1,5|1,234|0,50|00,5|-1,5|-999|-999.0|123456789.25|1e3|<0.5|ND|NA|5 J|3 "
                "ppm| 7|x "
                "|é|2025-03-04|2025-02-30|0000-01-01|2025-3-4|04.03.2025")
                .split('|');
        QRandomGenerator dice(3);
        QByteArray file = "id;s;n;i;d\n";
        for (int row = 0; row < 9000; ++row) {
            file += QByteArray::number(row);
            for (const char* usual : {"a", number.constData(), "100", "2024-02-29"})
                file +=
                    ';' + (dice.bounded(40) == 0 ? odd[dice.bounded(static_cast<int>(odd.size()))] : QByteArray(usual));
            file += row % 1000 == 0 ? "\n\n" : "\n";
        }
        Sandbox box;
        box.define("canonical_column_name,data_type,min,required\nid\ns\nn,numeric,0\ni,integer\nd,date,,true\n");
        VERIFY_OK(box.load("vendors", "vendor_id,decimal_mark,date_order,missing_words\nlab," + vendor));
        box.ingest("lab", file, "--header-row 1");
        const auto all = [&] {
            return box.sketch("gold") + box.sketch("records", {"s", "n", "i", "d"}) + box.sketch("findings");
        };
        QVERIFY(box.snapshot()->silver->tables[0].columns[2]->hasPlainCells);
        const QString quick = all();
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,find\nlab,s,s,never\nlab,n,n,"
                                       "never\nlab,i,i,never\nlab,d,d,never\n"));
        QVERIFY(!box.snapshot()->silver->tables[0].columns[2]->hasPlainCells);
        QVERIFY(all() == quick);
    }
};

QTEST_GUILESS_MAIN(PlainCellsTest)
#include "plain_cells_test.moc"
