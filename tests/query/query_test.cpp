#include "core/expr/sqlite.h"
#include "core/query/query.h"
#include "tests/support/messy_project.h"
#include "tests/support/sandbox.h"

#include <QThread>
#include <thread>

using namespace cupel;
using namespace cupel::test;

namespace {

bool isSeenAs(const QString& own, std::optional<DataType> type, const QString& seen)
{
    if (own.isEmpty() || own == seen)
        return own == seen;
    if (type == DataType::Boolean)
        return seen == (own == "true" ? "1" : "0");
    const std::string text = own.toStdString();
    const Value value = Value::fromSpelled(text);
    return (!type || isNumeric(*type)) &&
           (value.isCensored() ? seen.isEmpty()
                               : qFuzzyCompare(toQString(value.text).toDouble() + 1, seen.toDouble() + 1));
}

} // namespace

class SqlTest : public QObject {
    Q_OBJECT

    QString ask(const QString& sql) { return ask(sql, m_box); }
    static QString ask(const QString& sql, const Sandbox& box)
    {
        Job job;
        const Result<ListingPtr> answer = runQuery(box.project(), mainDataset, sql, job);
        return answer ? sketch(cellsOf(**answer).mid(1)) : errorOf(answer);
    }

    Sandbox m_box;

private Q_SLOTS:
    void initTestCase()
    {
        m_box.define(
            "canonical_column_name,data_type,is_key,non_detects\nid,,true\nzn,numeric,,zero\nn,integer\nwet,boolean\n");
        m_box.ingest("lab", "id,zn,n,wet\n007,0.1,7,yes\nS2,<0.5,12345678901234567,no\nS3,ND,,\nS4,0.2 J,,\n");
    }

    void aNonDetectIsNeverANumber()
    {
        QCOMPARE(ask("SELECT id, zn, zn_qualifier, zn_limit FROM gold"), "007,0.1,, / S2,,<,0.5 / S3,,ND, / S4,0.2,J,");
        QCOMPARE(ask("SELECT count(zn), sum(zn), min(zn), count(*) FILTER (WHERE zn > 100) FROM records"),
                 "2,0.3,0.1,0");
        QCOMPARE(ask("SELECT max(value), max(\"limit\") FROM silver WHERE canonical_column_name = 'zn'"), "0.2,0.5");
    }

    void valuesHaveTheirTypes()
    {
        QCOMPARE(ask("SELECT id, n / 2 FROM gold WHERE wet"), "007,3.5");
        QCOMPARE(ask("SELECT n FROM gold WHERE id = 's2' COLLATE NOCASE"), "12345678901234567");
        QCOMPARE(ask("SELECT records + 1 FROM deliveries WHERE records < 10"), "5");
    }

    void joins()
    {
        QCOMPARE(ask("SELECT g.id, b.cell FROM gold g JOIN bronze b ON b.lab_provided_value = g.id WHERE g.zn IS NULL "
                     "ORDER BY 1"),
                 "S2,A3 / S3,A4");
        QCOMPARE(ask("SELECT count(*) FROM gold a, gold b WHERE a.id < b.id"), "6");
    }

    void aNumberMatchesTheTextsThatSpellIt()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nid,,true\nplot,integer\n");
        box.ingest("lab", "id,plot\n007,7\n8.0,8\nS9,9\n");
        must(box.load("reference_values",
                      "reference,key,field,value\nplots,7,crop,oats\nplots,08,crop,rye\nplots,S9,crop,hay\n"));
        const auto ask = [&](const QString& sql) { return SqlTest::ask(sql, box); };
        QCOMPARE(ask("SELECT g.plot, r.value FROM gold g LEFT JOIN reference_values r ON r.key = g.plot"),
                 "7,oats / 8,rye / 9,");
        QCOMPARE(ask("SELECT r.value, g.plot FROM reference_values r LEFT JOIN gold g ON g.plot = r.key ORDER BY 1"),
                 "hay, / oats,7 / rye,8");
        QCOMPARE(ask("SELECT b.id FROM gold a LEFT JOIN gold b ON b.id = a.plot"), "007 / 8.0 / ");
        QCOMPARE(ask("SELECT r.value FROM gold g JOIN reference_values r ON r.key = g.id"), "hay");
        QCOMPARE(ask("SELECT id FROM gold WHERE plot IN (7, '7', '07', 9)"), "007 / S9");
        QCOMPARE(ask("SELECT count(*) FROM gold WHERE id = 7"), "0");
    }

    void aTableWiderThanSqliteAllowsCanBeAskedByName()
    {
        Sandbox box;
        QByteArray columns = "canonical_column_name,data_type\n";
        for (int column = 0; column < 700; ++column)
            columns += 'c' + QByteArray::number(column) + ",numeric\n";
        must(box.load("columns", columns));
        box.ingest("lab", "c0,c699\n1,<2\n");
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,c0,c0\nlab,c699,c699\n"));
        for (const QString table : {"gold", "records"}) {
            QCOMPARE(ask("SELECT C0, \"c699\", c699_qualifier, c699_limit FROM " + table, box), "1,,<,2");
            QCOMPARE(ask("SELECT count(*) FROM " + table, box), "1");
            VERIFY_CONTAINS(ask("SELECT * FROM " + table, box), "Name the columns in place of *");
        }
        VERIFY_CONTAINS(ask("SELECT 1 FROM gold NATURAL LEFT JOIN records", box), "natural join");
    }

    void theLimitOnMemoryEndsWithTheQuery()
    {
        QCOMPARE(ask("SELECT 1"), "1");
        VERIFY_CONTAINS(ask("SELECT nothing_known"), "no such column");
        QCOMPARE(sqlite3_hard_heap_limit64(-1), 0);
        QCOMPARE(sqlite3_soft_heap_limit64(-1), 0);
    }

    void everyCellOfEveryTableReachesSqlAsItsTypeSays()
    {
        Sandbox box;
        Dice dice(2);
        fillMessily(box, dice);
        decideMessily(box, dice);
        Job job;
        Tables tables(box.project(), box.snapshot(), job);
        int filledTables = 0;
        for (const QString& name : allTableNames(*box.project().catalog(), mainDataset)) {
            const TypedTable table = must(tables.named(name));
            const Cells own = cellsOf(*table.listing);
            const Cells seen = cellsOf(*must(runQuery(tables, "SELECT * FROM " + name)));
            QVERIFY2(seen.size() == own.size(), qPrintable(name));
            filledTables += own.size() > 1 ? 1 : 0;
            // SQL sees gold with its non-detects taken apart.
            for (int column = 0; name != "gold" && column < std::ssize(table.columns); ++column)
                for (qsizetype row = 1; row < own.size(); ++row)
                    QVERIFY2(isSeenAs(own[row][column], table.columns[column].type, seen[row][column]) ||
                                 (name == "silver" && own[0][column] == "value"),
                             qPrintable(
                                 QStringList({name, own[0][column], own[row][column], seen[row][column]}).join(", ")));
        }
        QVERIFY(filledTables >= 35);
    }

    void cupelsOwnColumnsHaveHeadings()
    {
        const Sandbox box;
        Job job;
        Tables tables(box.project(), box.snapshot(), job);
        for (const QString& name : allTableNames(*box.project().catalog(), mainDataset))
            for (const TypedColumn& column : must(tables.named(name)).listing->columns())
                QVERIFY2(!column.heading.isEmpty() && !column.heading.contains('_'),
                         qPrintable(name + '.' + column.name));
    }

    void onlyReads()
    {
        for (const QString& sql :
             QStringList{"ATTACH '" + m_box.path("x.db") + "' AS x", "VACUUM INTO '" + m_box.path("x.db") + "'",
                         "PRAGMA table_list", "CREATE TABLE t(a)", "SELECT 1; SELECT 2", ""})
            VERIFY_CONTAINS(ask(sql), "Only one query that reads");
        VERIFY_CONTAINS(ask("DELETE FROM gold"), "may not be modified");
        QVERIFY(!QFile::exists(m_box.path("x.db")));
        VERIFY_CONTAINS(ask("SELECT id,\n \"zinc\" FROM gold"), "line 2, character 2: no such column: zinc");
        QCOMPARE(ask("SELECT 1; -- done"), "1");
    }

    void anEndlessQueryCanBeCancelled()
    {
        Job job;
        std::thread canceller([&] {
            QThread::msleep(50);
            job.cancel();
        });
        const Result<ListingPtr> answer =
            runQuery(m_box.project(), mainDataset,
                     "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) SELECT count(*) FROM c", job);
        canceller.join();
        QVERIFY(!answer && answer.error().cancelled);
    }
};

QTEST_GUILESS_MAIN(SqlTest)
#include "query_test.moc"
