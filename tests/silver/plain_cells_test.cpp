// The quick paths must give what the general ones do.
#include "core/query/tables.h"
#include "core/read/delimited/splitter.h"
#include "core/silver/readers/plain_cells.h"
#include "core/view/board.h"
#include "tests/support/sandbox.h"

#include "core/base/arithmetic.h"
#include <QRandomGenerator>
#include <numeric>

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
        QTest::addColumn<QByteArray>("unit");
        for (const char* number : {"2.5", "2,5"}) {
            for (const char* settings : {",,", ".,,", "\",\",,", ",dmy,-999|0|2025-03-04"})
                QTest::addRow("%s %s", number, settings) << QByteArray(settings) << QByteArray(number) << QByteArray();
            for (const char* unit : {"K", "degF"})
                QTest::addRow("%s %s", number, unit) << QByteArray(",,") << QByteArray(number) << QByteArray(unit);
        }
    }

    void plainCellsReadLikeAnyOther()
    {
        QFETCH(QByteArray, vendor);
        QFETCH(QByteArray, number);
        QFETCH(QByteArray, unit);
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
        VERIFY_OK(box.load("columns", "canonical_column_name,unit\nn," + (unit.isEmpty() ? "" : QByteArray("degC"))));
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nlab,n,n," + unit));
        box.ingest("lab", file, "--header-row 1");
        const auto all = [&] {
            return box.sketch("gold") + box.sketch("records", {"s", "n", "i", "d"}) + box.sketch("findings");
        };
        QVERIFY(box.snapshot()->silver->tables[0].columns[2]->hasPlainCells);
        QCOMPARE(box.snapshot()->silver->tables[0].columns[2]->plainConversion != nullptr, !unit.isEmpty());
        const QString quick = all();
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,find\nlab,s,s,never\nlab,n,n,"
                                       "never\nlab,i,i,never\nlab,d,d,never\n"));
        QVERIFY(!box.snapshot()->silver->tables[0].columns[2]->hasPlainCells);
        QVERIFY(all() == quick);
    }

    void aSparseBitmapHoldsWhatAWholeOneDoes()
    {
        QRandomGenerator dice(4);
        for (const int widestGap : {2, 70, 300, 20'000}) {
            SparseBitmap sparse;
            Bitmap whole;
            // The first gap comes after more than a page with none.
            size_t end = 5000;
            sparse.addRange(0, end);
            whole.setRange(0, end);
            for (int step = 0; step < 60; ++step) {
                const size_t first = end + dice.bounded(widestGap);
                end = first + (step % 3 == 0 ? dice.bounded(200) : 1);
                end == first + 1 ? sparse.add(first) : sparse.addRange(first, end);
                whole.setRange(first, end);
            }
            QVERIFY(sparse.whole() == whole);
            QCOMPARE(sparse.count(), whole.count());
            QVERIFY(sparse.first(5030) == whole.select(rowRange(0, 5030)));
            std::vector<int64_t> visited;
            sparse.forEach([&](int64_t member) { visited.push_back(member); });
            std::vector<int64_t> found;
            std::ranges::copy_if(rowRange(0, static_cast<int64_t>(end) + 9000), std::back_inserter(found),
                                 [&](int64_t number) { return sparse.test(number); });
            QVERIFY(visited == whole.select(rowRange(0, whole.count())));
            QVERIFY(found == visited);
        }
    }

    void columnsThatAreReadTogetherAreAsEachAlone()
    {
        Sandbox box;
        box.define(
            "canonical_column_name,data_type,is_key,unit\nid,,true\nday,date\nzn,numeric,,mg/L\npb,numeric,,mg/L");
        const QByteArray header = "id;day;test;result;unit;flag;mdl\n";
        const QString longForm =
            "--long-name test --long-value result --long-unit unit --long-flag flag --long-limit mdl";
        box.ingest("lab", header + "A;13/03/2025;zn;1,5;ug/L;J;0,5\nA;13/03/2025;pb;0;mg/L;U;0,25\n", longForm);
        box.ingest("lab", header + "A;14/03/2025;zn;2,5;ug/L;;0,5\nB;soon;pb;many;mg/L;;0,25\n", longForm);
        Job job;
        for (const char* name : {"silver", "records"}) {
            const ListingPtr listing = must(Tables(box.project(), box.snapshot(), job).named(name)).listing;
            std::vector<int> columns(listing->headings().size());
            std::iota(columns.begin(), columns.end(), 0);
            const std::vector<TextColumn> all = must(listing->readAll(rowRange(0, listing->rowCount()), columns));
            for (const int column : columns) {
                QCOMPARE(std::ssize(all[column]), listing->rowCount());
                for (int64_t row = 0; row < listing->rowCount(); ++row)
                    QCOMPARE(toQString(all[column][row]), toQString(must(listing->read({&row, 1}, column))[0]));
            }
        }
        VERIFY_CONTAINS(box.sketch("silver", {"value", "qualifier", "limit"}), "0.0015,J,0.0005");
    }

    void manyKindsOfResultFindTheirSamples()
    {
        // More than one task's columns, and a sample whose records lie on both sides of a stretch of keys.
        constexpr int kinds = 70;
        QByteArray columns = "canonical_column_name,data_type,is_key\nid,,true\n";
        for (int kind = 0; kind < kinds; ++kind)
            columns += "kind" + QByteArray::number(kind) + ",integer\n";
        QByteArray file = "id,test,result\n";
        for (int row = 0; row < 500 * kinds; ++row)
            file += 'S' + QByteArray::number(row / kinds) + ",kind" + QByteArray::number(row % kinds) + ',' +
                    QByteArray::number(100'000 + row) + '\n';
        Sandbox box;
        box.define(columns);
        box.ingest("lab", file, "--long-name test --long-value result");
        const Cells gold = box.table("gold");
        QCOMPARE(gold.size(), 501);
        for (int row = 0; row < 500 * kinds; ++row)
            QCOMPARE(gold[1 + row / kinds][1 + row % kinds], QString::number(100'000 + row));
    }

    void theAttributesOfManyFilesComeInTheOrderOfTheirFirstAppearance()
    {
        Sandbox box;
        QStringList paths;
        for (int file = 0; file < 250; ++file)
            paths << box.write(QString("%1.csv").arg(file), "id,v\nA," + QByteArray::number(file) + '\n');
        box.ingestPaths("west", paths);
        box.ingestPaths("east", paths);
        box.ingest("west", "id,late\nA,1\n");
        QStringList entries;
        const SilverPtr silver = box.snapshot()->silver;
        for (const BoardEntry& entry : boardEntries(*silver, silver->scope))
            entries << QString("%1 %2 %3").arg(entry.ref.vendor, entry.ref.attribute).arg(entry.filled);
        QCOMPARE(entries.join(", "), "west id 251, west v 250, east id 250, east v 250, west late 1");
    }

    void aVeryWideHeaderHasTheShapeOfANarrowOne()
    {
        for (const int years : {5, 150}) {
            QByteArray header = "site";
            QByteArray values;
            for (int year = 1900; year < 1900 + years; ++year) {
                header += ",Budget " + QByteArray::number(year) + ",Actual " + QByteArray::number(year);
                values += ",1.5,2.5";
            }
            Sandbox box;
            box.ingest("lab", header + "\nA" + values + "\nB" + values + "\nC" + values + '\n');
            VERIFY_CONTAINS(box.project().catalog()->all<DeliveryTable>().front().layout.likelyShape,
                            "across the top, in groups (Budget 1900 to Actual");
        }
    }

    void aFlagThatMayMeanUnreliableIsDoubtedWhetherOrNotTheColumnIsConverted()
    {
        for (const QByteArray unit : {"kg", "g"}) {
            Sandbox box;
            box.define("canonical_column_name,data_type,unit\nid\nmass,numeric,kg\n");
            VERIFY_OK(
                box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nlab,mass,mass," + unit));
            box.ingest("lab", "id,mass\nA,12\nB,14 u\nC,13\n");
            VERIFY_CONTAINS(box.sketch("findings", {"message"}), "in statistics a u means unreliable");
        }
    }
};

QTEST_GUILESS_MAIN(PlainCellsTest)
#include "plain_cells_test.moc"
