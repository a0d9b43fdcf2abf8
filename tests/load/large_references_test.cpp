#include "core/catalog/references.h"
#include "core/load/load.h"
#include "core/release/release.h"
#include "core/release/verify.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

class LargeReferencesTest : public QObject {
    Q_OBJECT

    Result<Report> loadSites(int count, const QByteArray& more = {})
    {
        QByteArray file = "site,name,region\n";
        for (int site = 0; site < count; ++site)
            file += QString("W%1,Well %1,R%2\n").arg(site).arg(site % 7).toUtf8();
        const LoadRequest request{.table = "sites", .path = m_box->write("sites.csv", file + more)};
        return m_box->project().apply([&](Edit& edit) { return loadReference(edit, request); });
    }

    QString names() const { return m_box->sketch("gold", {"site"}); }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,is_key\nid,true\nsite\n");
        m_box->ingest("lab", "id,site\nS1,W3\nS2,W8999\n");
        VERIFY_OK(loadSites(9000));
        VERIFY_OK(m_box->load(
            "mappings",
            "vendor_id,vendor_column_name,canonical_column_id,reference,reference_field\nlab,site,site,sites,name\n"));
    }

    void oneRowHoldsAllItsValues()
    {
        m_box->reopen();
        QVERIFY(m_box->project().catalog()->all<ReferenceValue>().empty());
        QCOMPARE(names(), "Well 3 / Well 8999");
        const Cells exported = m_box->table("reference_values");
        QCOMPARE(exported.size(), 18'001);
        QCOMPARE(exported.back().join(','), "sites,W8999,region,R4");
    }

    void aCellIsChangedReleasedAndUndone()
    {
        VERIFY_OK(m_box->load("reference_values", "reference,key,field,value\nsites,W3,name,Spring\n"));
        QCOMPARE(names(), "Spring / Well 8999");
        Job job;
        const Release release =
            must(makeRelease(m_box->project(), m_box->snapshot(), {.name = "one", .reviewer = "reviewer"}, job));
        VERIFY_OK(m_box->project().step(Direction::Undo));
        QCOMPARE(names(), "Well 3 / Well 8999");
        QCOMPARE(must(verifyProject(m_box->path(), job)).damage, QStringList());
        QCOMPARE(must(snapshotOf(m_box->project(), release, job))->gold->rowCount(), 2);
    }

    void aSmallFileTakesItsPlace()
    {
        VERIFY_OK(loadSites(5));
        QVERIFY(m_box->project().catalog()->all<PackedReference>().empty());
        QCOMPARE(names(), "Well 3");
    }

    void aKeyMayRepeatOnlyWithTheSameValues()
    {
        VERIFY_OK(loadSites(9000, "W3,Well 3,R3\n"));
        VERIFY_CONTAINS(errorOf(loadSites(9000, "W3,Other,R3\n")), "row 9002");
    }

    void everyRowWithAKeyIsLoaded_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("notice");
        const auto row = [](const char* name, const char* rows, const char* keys, const char* notice) {
            QTest::newRow(name) << QByteArray(rows) << QString(keys) << QString(notice);
        };
        row("alone in its row", "Unknown,,\nW4,Pool,3\n", " Unknown W4", "");
        row("alone at the end", "Not known,,\n", " Not known", "");
        row("the sum of the others", "ALL,Whole catchment,65.7\n", " ALL", "");
        row("a total with no key", ",Total,65.7\n", "", "left out: row 5");
        row("a footnote", "Source: our survey,,\n", "", "left out: row 5");
        row("a note after a gap", "\nSurveyed in spring,,\n", "", "row ");
    }

    void everyRowWithAKeyIsLoaded()
    {
        QFETCH(QByteArray, rows);
        QFETCH(QString, keys);
        QFETCH(QString, notice);
        Sandbox box;
        const QString path = box.write("a.csv", "code,name,area\nW1,Weir,12.3\nW2,Ford,45.6\nW3,Mill,7.8\n" + rows);
        const Report report =
            must(box.project().apply([&](Edit& edit) { return loadReference(edit, {.table = "a", .path = path}); }));
        QStringList loaded = box.sketch("reference_values", {"key"}).split(" / ");
        loaded.removeDuplicates();
        QCOMPARE(loaded.join(' '), "W1 W2 W3" + keys);
        QCOMPARE(report.notices.isEmpty(), notice.isEmpty());
        VERIFY_CONTAINS(report.notices.join(' '), notice);
    }

    void damageGivesNoValueAndFailsVerify()
    {
        m_box->close();
        {
            Database database(m_box->path());
            must(database.open());
            must(database.run(
                "UPDATE packed_references SET cells = substr(cells, 1, 200) || 'AAAA' || substr(cells, 205)"));
        }
        m_box->reopen();
        QCOMPARE(names(), "");
        Job job;
        VERIFY_CONTAINS(must(verifyProject(m_box->path(), job)).damage.join(' '), "“sites” is damaged");
    }
};

QTEST_GUILESS_MAIN(LargeReferencesTest)
#include "large_references_test.moc"
