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

    QString ask(const QString& sql)
    {
        Job job;
        const Result<ListingPtr> answer = runQuery(m_box.project(), mainDataset, sql, job);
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
