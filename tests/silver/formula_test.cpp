#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/commands/validation.h"
#include "core/load/load.h"
#include "core/preview/formula_preview.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

class FormulaTest : public QObject {
    Q_OBJECT

    Result<Report> compute(const QByteArray& name, const QByteArray& type, QByteArray formula, bool isKey = false)
    {
        return m_box->load("columns", "canonical_column_name,data_type,is_key,formula\n" + name + ',' + type +
                                          (isKey ? ",true,\"" : ",,\"") + formula.replace('"', "\"\"") + "\"\n");
    }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,data_type,is_key,non_detects\nid,,true\nca,numeric,,zero\nmg,integer\nat,"
                      "timestamp\nwet,boolean\n");
        m_box->ingest("lab", "id,ca,mg,at,wet\nS1,7,2,2025-07-01T22:30:00Z,yes\nS2,<0.5,4,2025-01-01T23:30:00Z,no\n");
    }

    void computes_data()
    {
        QTest::addColumn<QByteArray>("type");
        QTest::addColumn<QByteArray>("formula");
        QTest::addColumn<QString>("values");
        const auto row = [](const char* type, const char* formula, const char* values) {
            QTest::newRow(formula) << QByteArray(type) << QByteArray(formula) << values;
        };
        row("numeric", "ca / mg", "3.5 / ");
        row("numeric", "7 / MG", "3.5 / 1.75");
        row("numeric", "coalesce(ca, ca_limit / 2) + 0.1 + 0.2 -- half", "7.3 / 0.55");
        row("numeric", "coalesce(ca * 2, ca_qualifier || (ca_limit * 2))", "14 / <1.0");
        row("string", "CASE WHEN ca > 100 THEN 'high' WHEN wet THEN 'wet' ELSE \"id\" END", "wet / S2");
        row("boolean", "mg > 3", "false / true");
        row("timestamp", "in_zone(at, 'Europe/Berlin')", "2025-07-02T00:30:00 / 2025-01-02T00:30:00");
        row("date", "date(in_zone(at, 'America/Chicago'))", "2025-07-01 / 2025-01-01");
    }

    void computes()
    {
        QFETCH(QByteArray, type);
        QFETCH(QByteArray, formula);
        VERIFY_OK(compute("x", type, formula));
        QTEST(m_box->sketch("gold", {"x"}), "values");
    }

    void refusesWhatIsNotOfTheRow()
    {
        for (const char* formula :
             {"random()", "(SELECT 1)", "date('now')", "current_timestamp", "datetime(at, 'localtime')", "ca + ?"})
            VERIFY_CONTAINS(errorOf(compute("x", "string", formula)), "only its own row");
        VERIFY_CONTAINS(errorOf(compute("x", "numeric", "sum(ca)")), "misuse of aggregate");
        VERIFY_CONTAINS(errorOf(compute("x", "numeric", "\"calcium\" + 1")), "no such column: calcium");
        VERIFY_CONTAINS(errorOf(compute("x", "numeric", "ca +")), "it is not complete");
        VERIFY_CONTAINS(errorOf(compute("x", "numeric", "1), y AS (2")), "syntax error");
        VERIFY_CONTAINS(errorOf(compute("ca", "numeric", "1")), "no attribute or default can feed it");
        VERIFY_OK(m_box->load("columns", "canonical_column_name,data_type,formula\ny,numeric,x + 1\nx,numeric,ca\n"));
        QCOMPARE(m_box->sketch("gold", {"y"}), "8 / ");
        VERIFY_CONTAINS(errorOf(compute("x", "numeric", "y")), "go in a circle");
        VERIFY_CONTAINS(errorOf(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,z,x\n")),
                        "has a formula");
    }

    void aResultIsCheckedLikeAnyValue()
    {
        VERIFY_OK(compute("half", "integer", "mg / 4"));
        QCOMPARE(m_box->sketch("findings", {"cause", "message"}).section(" Change", 0, 0),
                 "formula_failed,half cannot be computed: it gives “0.5”, which is no integer value.");
        QCOMPARE(m_box->sketch("gold", {"id"}), "S2");
        VERIFY_OK(m_box->load("columns", "canonical_column_name,data_type,max\nhalf,numeric,0.9\n"));
        VERIFY_CONTAINS(m_box->sketch("findings", {"message"}), "“1” is above 0.9");
        QCOMPARE(m_box->sketch("findings", {"cell"}), "C3");
        VERIFY_OK(m_box->decideAt("1.csv!C3", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return correctCell(edit, *now.silver, cell, "3", "typo");
        }));
        QCOMPARE(m_box->sketch("gold", {"half"}), "0.5 / 0.75");
        VERIFY_CONTAINS(m_box->lineage("half", "S2"), "typo");
    }

    void aTimeWithNoZoneHasNoOther()
    {
        VERIFY_OK(compute("local", "timestamp", "in_zone(at, 'Europe/Berlin')"));
        m_box->ingest("lab", "id,at\nS3,2025-01-01 10:00\n");
        VERIFY_CONTAINS(m_box->sketch("findings", {"message"}), "is not a time with a zone");
    }

    void canBeTheKey()
    {
        VERIFY_OK(m_box->load("columns", "canonical_column_name,is_key\nid,false\n"));
        VERIFY_OK(compute("sample", "string", "upper(id)", true));
        m_box->ingest("lab", "id,ca\ns1,9\n,3\n");
        m_box->ingest("lab", "ca,mg\n1,1\n");
        QCOMPARE(m_box->sketch("gold", {"sample", "ca", "mg"}), "S1,9,2 / S2,0,4");
        QCOMPARE(m_box->sketch("findings", {"cause"}), "empty_column / empty_key / key_unmapped");
    }

    void inputsFromDifferentRecordsAreComputedAfterTheMerge()
    {
        VERIFY_OK(compute("kind", "string", "CASE WHEN ca > 5 THEN 'rich' ELSE 'poor' END"));
        VERIFY_OK(compute("ratio", "numeric", "ca / mg"));
        m_box->ingest("lab", "id,mg\nS1,7\n");
        QCOMPARE(m_box->sketch("gold", {"kind", "ratio"}), "rich,1 / poor,");
        QCOMPARE(m_box->sketch("broken_rules", {"key"}), "");
        QCOMPARE(m_box->sketch("provenance", {"ratio_source"}), "lab/1.csv!B2; lab/2.csv!B2 / ");
        const QString steps = m_box->lineage("ratio", "S1");
        for (const char* part : {"ratio = 1", "ca / mg", "ca = 7", "1.csv, B2", "mg = 7", "2.csv, B2"})
            VERIFY_CONTAINS(steps, part);
    }

    void aValueOfTheWholeRowIsAFactAndKeepsItsColumnsRules()
    {
        m_box->ingest("lab", "id,what,result\nS3,ca,10\nS3,mg,4\nS4,ca,100\nS4,mg,50\nS5,ca,1\n",
                      "--long-name what --long-value result");
        VERIFY_OK(m_box->load("columns", "canonical_column_name,data_type,column_category,max,formula\nhardness,"
                                         "numeric,measurement,400,2.497 * ca + 4.118 * mg\n"
                                         "twice,numeric,,,2 * hardness\n"));
        QCOMPARE(m_box->sketch("gold", {"hardness", "twice"}), "25.715,51.43 / , / 41.442,82.884 / 455.6,911.2 / ,");
        QCOMPARE(m_box->sketch("dim_sample", {"twice"}), "51.43 /  / 82.884 / 911.2 / ");
        QCOMPARE(m_box->sketch("fact_measurement", {"value", "source_cell"}),
                 "25.715,lab/1.csv!B2,C2 / 41.442,lab/2.csv!C2,C3 / 455.6,lab/2.csv!C4,C5");
        QCOMPARE(m_box->sketch("broken_rules", {"severity", "rule", "key"}), "fatal,hardness,S4");
        VERIFY_OK(m_box->load("summaries", "name,columns,statistics\nhard,hardness,count|max\n"));
        QCOMPARE(m_box->sketch("hard", {"count", "max"}), "3,455.6");
    }

    void aRuleUsesWhatALimitSays_data()
    {
        QTest::addColumn<QByteArray>("formula");
        QTest::addColumn<QByteArray>("values");
        QTest::addColumn<bool>("isBroken");
        const auto row = [](const char* formula, const char* values, bool isBroken) {
            QTest::addRow("%s with %s", formula, values) << QByteArray(formula) << QByteArray(values) << isBroken;
        };
        row("ca <= mg", "276,<10", true);
        row("ca <= mg", "10,<10", true);
        row("ca / mg <= 1.2", "276,<10", true);
        row("ca / mg <= 1.2", "2,<10", false);
        row("ca <= mg", "10,<=10", false);
        row("ca <= mg", "9.9,<10", false);
        row("ca <= 1.2 * mg", "11,<10", false);
        row("ca <= mg", "<500,3", false);
        row("ca <= mg", ">500,300", true);
        row("ca <= mg", ">500,<10", true);
        row("ca <= mg", "<5,<1", false);
        row("ca <= mg", "276,ND", false);
        row("ca > 3.1 AND ca < 3.2", "<10,1", false);
        row("ca + 1.234 = mg", "<10,7", false);
    }

    void aRuleUsesWhatALimitSays()
    {
        QFETCH(QByteArray, formula);
        QFETCH(QByteArray, values);
        m_box->ingest("lab", "id,ca,mg\nS9," + values + '\n');
        VERIFY_OK(m_box->load("row_rules", "name,formula\nrule," + formula + '\n'));
        QTEST(m_box->sketch("broken_rules", {"key"}).contains("S9"), "isBroken");
    }

    void aValueNeverOutlivesItsInput()
    {
        VERIFY_OK(compute("twice", "numeric", "ca * 2"));
        VERIFY_OK(compute("more", "numeric", "twice + 1"));
        m_box->ingest("lab", "id,ca\nS1,<1\nS5,1\nS5,3\n");
        QCOMPARE(m_box->sketch("gold", {"twice", "more"}), ", / , / 6,7");
        QCOMPARE(m_box->sketch("conflicts", {"canonical_column_name"}), "ca");
        VERIFY_OK(m_box->decideAt("2.csv!B3", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return pickValue(edit, *now.gold, 2, 1, now.silver->records.start(cell.table) + cell.record, "the first");
        }));
        QCOMPARE(m_box->sketch("gold", {"twice", "more"}), ", / , / 2,3");
        QCOMPARE(m_box->sketch("broken_rules", {"key"}), "");
    }

    void followsARenameAndKeepsItsInputs()
    {
        VERIFY_OK(compute("x", "string", "'ca ' || coalesce(ca, ca_limit)"));
        VERIFY_OK(m_box->load("row_rules", "name,formula\nsome,ca > 0\n"));
        VERIFY_OK(m_box->load("columns", "canonical_column_id,canonical_column_name\nca,Ca total\n"));
        QCOMPARE(m_box->sketch("row_rules", {"formula"}), "\"Ca total\" > 0");
        QCOMPARE(m_box->sketch("gold", {"x"}), "ca 7.0 / ca 0.5");
        VERIFY_CONTAINS(errorOf(m_box->project().apply([](Edit& edit) {
                            removeColumn(edit, CanonicalColumn(*edit.catalog().columnCalled(mainDataset, "ca")));
                            return Status();
                        })),
                        "The formula of “x” would not work: no such column: Ca total");
    }

    void hasItsInputsInItsLineage()
    {
        VERIFY_OK(compute("ratio", "numeric", "ca / mg"));
        const QString steps = m_box->lineage("ratio", "S1");
        for (const char* part : {"ratio = 3.5", "ca / mg", "ca = 7", "1.csv, B2", "mg = 2", "1.csv, C2"})
            VERIFY_CONTAINS(steps, part);
        QCOMPARE(m_box->sketch("provenance", {"ratio_source"}), "lab/1.csv!B2,C2 / ");
    }

    void aRuleChecksTheMergedRow()
    {
        m_box->ingest("lab", "id,ca\nS3,1\nS2,<9\n");
        m_box->ingest("lab", "id,mg\nS3,5\n");
        const QString file = m_box->write("rules.csv", "name,formula\nmore calcium,ca > mg\n");
        Job job;
        const Readings seen = must(whatIfRuled(
            m_box->project(), mainDataset,
            [&](Edit& edit) {
                return loadTable(edit, {mainDataset, "row_rules", file});
            },
            "more calcium", job));
        QCOMPARE(seen.summary.text,
                 "Broken in 1 of 3 rows; 1 pass unchecked, because a value is empty or a non-detect");
        VERIFY_OK(m_box->loadPath("row_rules", file));
        QCOMPARE(m_box->sketch("broken_rules", {"severity", "rule", "key", "values"}),
                 "fatal,more calcium,S3,ca = 1, mg = 5");
    }
};

QTEST_GUILESS_MAIN(FormulaTest)
#include "formula_test.moc"
