#include "core/query/tables.h"
#include "tests/support/sending.h"

using namespace cupel;
using namespace cupel::test;

class PivotSummaryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sumsAreExactWithDistinctCountsAndPercentiles()
    {
        Sandbox box;
        addPayments(box);
        VERIFY_OK(box.load(
            "summaries",
            "name,columns,by_month_of,statistics,filter\ns,amount|supplier,paid,sum|distinct|p25,supplier != Elm\n"));
        QCOMPARE(
            box.sketch("s", {"name", "month", "sum", "distinct", "p25"}),
            "amount,2025-01,0.3,2,0.125 / amount,2025-02,1045,3,22.5 / supplier,2025-01,,1, / supplier,2025-02,,3,");
    }

    void theTopGroupsComeFirstAndTheTotalHasThemAll()
    {
        Sandbox box;
        addPayments(box);
        VERIFY_OK(box.load("summaries", "name,columns,group_by,by_month_of,statistics,across,top,totals\ns,amount,"
                                        "supplier,paid,sum,month,2,yes\n"));
        QCOMPARE(box.sketch("s", {"supplier", "2025-01", "2025-02", "Total"}),
                 "Elm,2500.5,,2500.5 / Oak,0.3,1000,1000.3 / All others,,45,45 / Total,2500.8,1045,3545.8");
        Job job;
        const ListingPtr table = must(Tables(box.project(), box.snapshot(), job).named("s")).listing;
        QCOMPARE(sketch(cellsOf(*table->subjectAt({1, 2}).aggregate->values), {"source_cell"}),
                 "lab/1.csv!C2 / lab/1.csv!C3");
    }

    void aMonthIsNoPartOfWhatIsRanked()
    {
        Sandbox box;
        addPayments(box);
        VERIFY_OK(
            box.load("summaries", "name,columns,group_by,by_month_of,statistics,top\ns,amount,supplier,paid,sum,2\n"));
        QCOMPARE(box.sketch("s", {"supplier", "month", "sum"}),
                 "Elm,2025-01,2500.5 / Oak,2025-01,0.3 / Oak,2025-02,1000");
    }

    void whatCannotBeIsRefused()
    {
        Sandbox box;
        addPayments(box);
        VERIFY_CONTAINS(errorOf(box.load("summaries", "name,columns,across\ns,amount,supplier\n")),
                        "not one of the summary's groups");
        VERIFY_CONTAINS(errorOf(box.load("summaries", "name,columns,statistics\ns,amount,p100\n")), "not a statistic");
        VERIFY_CONTAINS(errorOf(box.load("summaries", "name,columns,filter\ns,amount,payee = A\n")), "payee");
    }
};

QTEST_GUILESS_MAIN(PivotSummaryTest)
#include "pivot_summary_test.moc"
