#include "core/gold/lineage/find.h"
#include "core/gold/lineage/flow.h"
#include "core/gold/summaries/summary.h"
#include "core/query/query.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

class AnalysisTest : public QObject {
    Q_OBJECT

    QString ask(const QString& sql)
    {
        const Result<ListingPtr> answer = runQuery(m_box->project(), mainDataset, sql, m_job);
        return answer ? sketch(cellsOf(**answer).mid(1)) : errorOf(answer);
    }

    void send(const QString& vendor, int month, const QByteArray& bytes)
    {
        m_box->ingest(vendor, bytes, {}, QString("2025-0%1-01T00:00:00Z").arg(month));
    }

    std::unique_ptr<Sandbox> m_box;
    Job m_job;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define(
            "canonical_column_name,column_category,data_type,is_key,unit,max,non_detects\nid,,,true\nsite\nday,,date\n"
            "zn,measurement,numeric,,mg/kg,100,zero\ncolour,Measurement\n",
            {"a", "b"});
        send("a", 2,
             "id,site,day,zn,colour\nS1,north,2024-12-30,2,red\nS2,south,2025-01-05,<1,\nS3,south,2025-01-06,9,\n");
        send("b", 3, "id,site,zn\nS4,north,4\nS5,north,ND\nS6,north,500\n");
    }

    void factsHaveTheirPartsAndTheirCells()
    {
        QCOMPARE(m_box->sketch("fact_measurement",
                               {"value", "qualifier", "limit", "unit", "value_text", "source_cell", "date_key"}),
                 "2,,,mg/kg,,a/1.csv!D2,20250201 / ,,,,red,a/1.csv!E2,20250201 / ,<,1,mg/kg,,a/1.csv!D3,20250201 / "
                 "9,,,mg/kg,,a/1.csv!D4,20250201 / 4,,,mg/kg,,b/2.csv!C2,20250301 / ,ND,,mg/kg,,b/2.csv!C3,20250301");
        QCOMPARE(m_box->sketch("dim_analyte", {"canonical_column_name", "unit", "max"}), "zn,mg/kg,100 / colour,,");
        QCOMPARE(ask("SELECT count(*), min(date), max(date) FROM dim_date"), "731,2024-01-01,2025-12-31");
        QCOMPARE(ask("SELECT iso_year, iso_week, iso_weekday FROM dim_sample JOIN dim_date ON dim_date.date = "
                     "dim_sample.day WHERE id = 'S1'"),
                 "2025,1,1");
    }

    void aDurationIsInSecondsInEveryTable()
    {
        m_box->define("canonical_column_name,column_category,data_type\nsoak,measurement,duration\n", {"a"});
        send("a", 4, "id,soak\nS9,00:02:00\n");
        QCOMPARE(ask("SELECT value, f.unit, a.unit FROM fact_measurement f JOIN dim_analyte a USING (analyte_key) "
                     "WHERE canonical_column_name = 'soak'"),
                 "120,s,s");
        QCOMPARE(ask("SELECT unit FROM silver WHERE canonical_column_name = 'soak'"), "s");
    }

    void aColumnMayHaveTheNameOfASystemColumn()
    {
        m_box->define("canonical_column_name\nfile_name\n", {"a"});
        send("a", 4, "id,file_name\nS9,photo.jpg\n");
        QVERIFY(m_box->sketch("records", {"id", "file_name", "file_name_"}).contains("S9,photo.jpg,3.csv"));
    }

    void aSampleHasAVersionForEachChange()
    {
        send("a", 4, "id,site,zn\nS1,north,3\nS2,east,\n");
        send("a", 5, "id,zn\nS2,5\n");
        const QString history = "SELECT id, site, substr(sys_valid_from, 6, 2), substr(sys_valid_until, 6, 2), "
                                "sys_is_latest_version FROM dim_sample WHERE id < 'S3'";
        QCOMPARE(ask(history), "S1,north,02,,1 / S2,south,02,04,0 / S2,east,04,,1");
        const QString joined = "SELECT id, site, value, vendor_id, month FROM fact_measurement JOIN dim_sample USING "
                               "(sample_key) JOIN dim_analyte USING (analyte_key) "
                               "JOIN dim_vendor USING (vendor_key) JOIN dim_date USING (date_key) ORDER BY 1, 3";
        QCOMPARE(ask(joined),
                 "S1,north,,a,2 / S1,north,3,a,4 / S2,east,5,a,5 / S3,south,9,a,2 / S4,north,4,b,3 / S5,north,,b,3");
        VERIFY_OK(m_box->load("datasets", "dataset,history\nmain,type1\n"));
        QCOMPARE(ask(history), "S1,north,,,1 / S2,east,,,1");
    }

    void keysNeverShift()
    {
        const QString keys = "SELECT id, sample_key, sample_durable_key FROM dim_sample WHERE id IN ('S1', 'S4') AND "
                             "sample_key = sample_durable_key ORDER BY 1";
        const QString before = ask(keys) + m_box->sketch("dim_analyte", {"analyte_key"});
        send("b", 1, "id,site\nS0,west\nS4,north\n");
        send("a", 6, "id,site\nS1,moved\n");
        VERIFY_OK(m_box->load("columns", "canonical_column_id,canonical_column_name\nzn,zinc\n"));
        m_box->reopen();
        QCOMPARE(ask(keys) + m_box->sketch("dim_analyte", {"analyte_key"}), before);
        QCOMPARE(ask("SELECT sample_key FROM dim_sample WHERE id = 'S4'"),
                 "1708116728977047855"); // Also between versions of Cupel.
        VERIFY_OK(m_box->load("datasets", "dataset,duplicates\nmain,keep_all\n"));
        QCOMPARE(ask("SELECT count(*), count(DISTINCT sample_key) FROM dim_sample"), "8,8");
    }

    void aSummarySaysHowNonDetectsCount()
    {
        VERIFY_OK(m_box->load("summaries", "name,columns,by_vendor\nzinc,zn,true\n"));
        const QStringList shown{"vendor_id", "count", "mean", "median", "std_dev", "min", "max", "non_detects_are"};
        QCOMPARE(m_box->sketch("zinc", shown), "a,2,5.5,5.5,4.949747468,2,9,1 left out / b,1,4,4,,4,4,1 left out");
        VERIFY_OK(m_box->load("summaries", "name,columns,non_detects\nzinc,zn,half_limit\n"));
        QCOMPARE(m_box->sketch("zinc", shown),
                 "a,3,3.833333333,2,4.536885863,0.5,9,1 counted as half the limit / b,1,4,4,,4,4,1 left out");
        const SummarisedPtr summary =
            must(summarise(m_box->snapshot()->gold, m_box->project().catalog()->all<Summary>().front(), m_job));
        QCOMPARE(sketch(cellsOf(*valuesBehind(summary, summary->rows[0])).mid(1)),
                 "S1,2,2,a/1.csv!D2 / S2,<1,0.5,a/1.csv!D3 / S3,9,9,a/1.csv!D4");
    }

    void summariesGroupByMonthAndColumn()
    {
        VERIFY_OK(m_box->load("summaries", "name,columns,group_by,by_month_of,statistics\nm,zn|colour,site,day,count|"
                                           "max\nr,zn,,sys_valid_from,count\n"));
        QCOMPARE(m_box->sketch("m", {"name", "month", "site", "count", "max"}),
                 "zn,2024-12,north,1,2 / zn,2025-01,south,1,9 / zn,,north,1,4 / colour,2024-12,north,1,");
        QCOMPARE(ask("SELECT month, count FROM r"), "2025-02,2 / 2025-03,1");
        VERIFY_CONTAINS(errorOf(m_box->load("summaries", "name,columns\ngold,zn\n")), "already a table");
        VERIFY_CONTAINS(errorOf(m_box->load("summaries", "name,columns\n../x,zn\n")), "cannot be the name");
        VERIFY_CONTAINS(errorOf(m_box->load("summaries", "name,columns,by_month_of\nx,zn,site\n")), "has no month");
    }

    void savedQueriesAreTablesWithTests()
    {
        VERIFY_OK(m_box->load("queries", "name,sql\nsites,\"SELECT site, zn FROM gold\"\nnorth,SELECT * FROM sites "
                                         "WHERE site = 'north'\nloop,SELECT * FROM loop\n"));
        QCOMPARE(m_box->sketch("north", {"zn"}), "2 / 4 / ");
        VERIFY_OK(m_box->load(
            "query_tests",
            "query_name,test,columns,accepted_values\nsites,unique,site\nsites,unique,zn\nsites,not_null,zn\n"
            "sites,accepted_values,site,north|east\nsites,accepted_values,zn,2.0|4|9\nsites,expected_columns,site|"
            "ph\nnorth,no_rows\n"));
        QCOMPARE(ask("SELECT test, message FROM test_results WHERE NOT is_passed"),
                 "unique,3 rows fail, first row 3 with “south”. / not_null,2 rows fail, first row 2 with NULL. / "
                 "accepted_values,2 rows fail, first row 2 with “south”. / "
                 "expected_columns,It lacks the column “ph”. It also has the column “zn”. / no_rows,It has 3 rows. / "
                 "runs,The table loop is made from itself. Change a saved query.");
    }

    void findsASampleWhateverBecameOfIt()
    {
        send("b", 4, "id,zn\nS60,1\n");
        const auto find = [&](const QString& text) {
            return sketch(cellsOf(*must(findSample(m_box->snapshot()->gold, text, m_job))),
                          {"key", "sys_state", "line"});
        };
        QCOMPARE(find(" s6"), "S6,quarantined,row 4 / S60,in_gold,row 2");
        QCOMPARE(find("60"), "S60,in_gold,row 2");
        QCOMPARE(find("S7"), "");
    }

    void aFlowAccountsForEveryValue()
    {
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nb,Zinc,zn,g/kg\n"));
        send("b", 4, "id,Zinc\nS4,0.01\nS7,\n");
        QCOMPARE(sketch(cellsOf(*flowListing(must(flowOf(*m_box->snapshot()->gold, 3, m_job)))).mid(1)),
                 "a,zn,,3,3,0,0,0 / b,Zinc,from g/kg,1,1,0,0,0 / b,zn,,3,1,1,1,0");
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
