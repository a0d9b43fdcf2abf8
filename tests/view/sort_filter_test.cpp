#include "core/view/sort_filter.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const ListingPtr sample =
    listingOf(columnsNamed({"id", "v"}),
              {{"a", "10"}, {"B", ""}, {"c", "9.5"}, {"d", "ND"}, {"É", "<0.5"}, {"f", "10"}, {"g", "-2"}});

QString idsOf(const Filter& filter, Sorting sorting = {})
{
    Job job;
    return sketch(cellsOf(*must(viewOf(sample, filter, sorting, job))), {"id"}).remove(" / ");
}

} // namespace

class SortFilterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sortsAndFiltersAcrossBatches()
    {
        constexpr int count = 100'003;
        std::vector<QStringList> rows;
        for (int64_t i = 0; i < count; ++i)
            rows.push_back({QString::number(i * 7919 % count)});
        const ListingPtr all = listingOf(columnsNamed({"n"}), rows);
        Job job;
        const TextColumn sorted = must(must(viewOf(all, {}, {0}, job))->read(rowRange(0, count), 0));
        for (int i = 0; i < count; ++i)
            QVERIFY(sorted[i] == std::to_string(i));
        QCOMPARE(must(viewOf(all, {"777"}, {}, job))->rowCount(),
                 std::ranges::count_if(rows, [](const QStringList& row) { return row[0].contains("777"); }));
    }

    void sortsNumbersByValueAndEmptyCellsLast()
    {
        QCOMPARE(idsOf({}, {1}), "gÉcafdB");
        QCOMPARE(idsOf({}, {1, true}), "dafcÉgB");
        QCOMPARE(idsOf({}, {0}), "aBcdfgÉ");
    }

    void filters()
    {
        QCOMPARE(idsOf({"d"}), "d");
        QCOMPARE(idsOf({"b"}), "B");
        QCOMPARE(idsOf({"é"}), "É");
        QCOMPARE(idsOf({"0", 1}, {1}), "Éaf");
        QCOMPARE(idsOf({"", 1, true}), "B");
    }

    void aViewKeepsTheNumbersOfItsRows()
    {
        std::vector<QStringList> rows(100'000);
        for (int row = 0; row < std::ssize(rows); ++row)
            rows[row] << QString::number(row);
        Job job;
        const ListingPtr view = must(viewOf(listingOf(columnsNamed({"n"}), rows), {"9999"}, {0, true}, job));
        QCOMPARE(view->rowCount(), 19);
        QCOMPARE(view->rowNumber(0), 99'999);
        QCOMPARE(view->rowNumber(18), 9999);
        job.cancel();
        QVERIFY(!viewOf(view, {"9"}, {}, job));
    }

    void findsTheNextMatchAndWrapsRound()
    {
        Job job;
        const auto next = [&](const QString& text, CellPosition after) {
            return must(findNext(*sample, {text}, after, job));
        };
        QCOMPARE(next("10", {0, -1}), (CellPosition{0, 1}));
        QCOMPARE(next("10", {0, 1}), (CellPosition{5, 1}));
        QCOMPARE(next("10", {5, 1}), (CellPosition{0, 1}));
        QCOMPARE(next("9.5", {2, 1}), (CellPosition{2, 1}));
        QVERIFY(!next("zinc", {0, 0}));
    }
};

QTEST_GUILESS_MAIN(SortFilterTest)
#include "sort_filter_test.moc"
