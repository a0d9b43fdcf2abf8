#include "core/bronze/deliveries.h"
#include "core/commands/decisions.h"
#include "core/release/diff.h"
#include "core/release/release.h"
#include "core/release/verify.h"
#include "tests/support/sandbox.h"

#include <QBuffer>

using namespace cupel;
using namespace cupel::test;

class ReleaseTest : public QObject {
    Q_OBJECT

    Result<Release> release(const QString& name)
    {
        return makeRelease(m_box->project(), m_box->snapshot(), {.name = name, .reviewer = "reviewer"}, m_job);
    }

    QByteArray exported(const QString& table = "gold")
    {
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        must(writeFrozenFile(must(loadFrozenFile(m_box->project(), "spring", table)), bytes));
        return bytes.data();
    }

    QString changes()
    {
        const SnapshotPtr before =
            must(snapshotOf(m_box->project(), must(releaseNamed(m_box->project(), "spring")), m_job));
        return sketch(cellsOf(*must(diffListing(before->gold, m_box->snapshot()->gold, m_job))).mid(1));
    }

    QString damage() { return must(verifyProject(m_box->path(), m_job)).damage.join(' '); }

    void flipAByteIn(const QString& table)
    {
        Database database(m_box->path());
        must(database.open());
        QByteArray data = must(database.value("SELECT data FROM " + table + " ORDER BY rowid LIMIT 1")).toByteArray();
        data[data.size() - 6] = static_cast<char>(data[data.size() - 6] ^ 1);
        must(database.run("UPDATE " + table + " SET data = ? WHERE rowid = (SELECT min(rowid) FROM " + table + ")",
                          {data}));
    }

    std::unique_ptr<Sandbox> m_box;
    Job m_job;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,data_type,is_key\nid,,true\nph,numeric\nzn,numeric\n");
        m_box->ingest("lab", "id,ph,zn\nS1,6.0,10\nS2,7,\n");
        must(release("spring"));
    }

    void openWorkBlocksIt()
    {
        VERIFY_CONTAINS(errorOf(release("SPRING")), "already a release");
        m_box->ingest("lab", "id,ph,x\nS3,six,1\nS4,1,1\nS4,2,1\n");
        VERIFY_CONTAINS(
            errorOf(release("summer")),
            "1 fatal finding is open. 1 attribute with values is neither mapped nor ignored. 1 conflict is open.");
        QCOMPARE(must(releasesOf(m_box->project())).size(), 1U);
    }

    void keepsItsBytesAndNamesTheCauseOfEachChange()
    {
        const QByteArray bytes = "id,ph,zn\r\nS1,6.0,10\r\nS2,7,\r\n";
        QCOMPARE(exported(), bytes);
        QCOMPARE(changes(), "");
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,zn,zn,2\n"));
        VERIFY_OK(m_box->decideAt("1.csv!B2", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return correctCell(edit, *now.silver, cell, "6.5", "typo");
        }));
        m_box->ingest("lab", "id,ph\nS2,7.5\n");
        m_box->reopen();
        QCOMPARE(changes(),
                 "S1,ph,6.0,6.5,correction: typo / S1,zn,10,20,mapping edit: lab / S2,ph,7,7.5,new delivery: 2.csv");
        QCOMPARE(exported(), bytes);
        VERIFY_CONTAINS(QString(exported("provenance")), "lab/1.csv!B2");
        QCOMPARE(damage(), "");
    }

    void aCorrectedKeyIsTheCauseForItsWholeRow()
    {
        VERIFY_OK(m_box->decideAt("1.csv!A3", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return correctCell(edit, *now.silver, cell, "S9", "label");
        }));
        QCOMPARE(changes().count("correction: label"), 4);
    }

    void outlivesItsDeliveries()
    {
        VERIFY_CONTAINS(errorOf(m_box->project().purge({1})), "a release depends on it: spring");
        VERIFY_OK(m_box->project().step(Direction::Undo));
        m_box->ingest("lab", "id,ph,zn\nS1,6,10\n");
        QCOMPARE(changes(), "S2,id,S2,,delivery removed: 1.csv / S2,ph,7,,delivery removed: 1.csv");
        VERIFY_OK(m_box->project().purge({1}));
        QCOMPARE(damage(), "");
    }

    void oneFlippedByteFailsVerify_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("message");
        QTest::newRow("chunk") << "chunks"
                               << "1.csv: The cells stored from A1 down are damaged.";
        QTest::newRow("original") << "original_pieces"
                                  << "1.csv: the stored original does not have its hash.";
        QTest::newRow("release") << "pieces"
                                 << "The stored catalog of the release “spring” is damaged.";
    }
    void oneFlippedByteFailsVerify()
    {
        QFETCH(QString, table);
        QFETCH(QString, message);
        flipAByteIn(table);
        VERIFY_CONTAINS(damage(), message);
    }
};

QTEST_GUILESS_MAIN(ReleaseTest)
#include "release_test.moc"
