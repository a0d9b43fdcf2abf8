// What publish and unpivot write. pipeline_test.cpp runs it.
#include "core/publish/publish.h"
#include "core/publish/published_catalog.h"
#include "core/publish/unpivot.h"
#include "core/read/packed/unpacked.h"
#include "tests/support/sandbox.h"

#include <QBuffer>
#include <QDirIterator>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cupel;
using namespace cupel::test;

namespace {

Cells bronzeIn(const QByteArray& lines, const QStringList& names)
{
    Cells cells{names};
    for (const QByteArray& line : lines.trimmed().split('\n')) {
        const QVariantMap cell = QJsonDocument::fromJson(line).toVariant().toMap();
        QStringList& row = cells.emplace_back();
        for (const QString& name : names)
            row << cell.value(name).toString();
    }
    return cells;
}

} // namespace

class PublishTest : public QObject {
    Q_OBJECT

    Result<QString> publishTo(const QString& name, Engine engine = Engine::DuckDb)
    {
        return publish(m_box->project(), m_box->snapshot(), engine, m_box->path(name), m_job);
    }

    /// By path under that folder.
    QMap<QString, QByteArray> filesIn(const QString& folder) const
    {
        QMap<QString, QByteArray> files;
        for (QDirIterator all(m_box->path(folder), QDir::Files, QDirIterator::Subdirectories); all.hasNext();) {
            const QString path = all.next();
            files[QDir(m_box->path(folder)).relativeFilePath(path)] = contentsOf(path);
        }
        return files;
    }

    std::unique_ptr<Sandbox> m_box;
    Job m_job;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,is_key,data_type,unit\nid,true\nzinc,,numeric,mg/kg\n", {"../Ash lab"});
        m_box->ingest("../Ash lab", "Title\n\nid,zinc,acidity\n S1 ,\"1\"\"\n\",é\nS2,,7\n", {},
                      "2025-03-04T10:00:00Z");
    }

    void bronzeIsLongAndTheSameFromUnpivot()
    {
        VERIFY_OK(publishTo("out"));
        const QMap<QString, QByteArray> files = filesIn("out/bronze");
        QCOMPARE(files.size(), 1);
        VERIFY_CONTAINS(files.firstKey(), "vendor=_Ash_lab/received=2025-03-04/project-");
        const Cells own = m_box->table("bronze");
        QCOMPARE(bronzeIn(must(unpacked(openerOf(files.first()), {}).and_then(readWhole)), own.front()), own);
        QBuffer out;
        out.open(QIODevice::WriteOnly);
        VERIFY_OK(unpivot({m_box->path("1.csv"), {}, "../Ash lab", "2025-03-04T10:00:00Z"}, out, m_job));
        QCOMPARE(bronzeIn(out.data(), own.front()), own);
    }

    void publishingAgainAddsOnlyWhatIsNewAndDropsWhatIsGone()
    {
        VERIFY_OK(publishTo("out"));
        const QString first = "out/bronze/" + filesIn("out/bronze").firstKey();
        m_box->write(first, "left alone");
        VERIFY_OK(land({m_box->write("landed.csv", "id\nS9\n"), {}, "other"}, m_box->path("out"), m_job));
        m_box->ingest("../Ash lab", "id\nS3\n");
        VERIFY_CONTAINS(must(publishTo("out")), "1 new table in bronze");
        QCOMPARE(contentsOf(m_box->path(first)), "left alone");
        QCOMPARE(filesIn("out/bronze").size(), 3);
        VERIFY_OK(m_box->project().purge({1}));
        VERIFY_CONTAINS(must(publishTo("out")), "0 new tables");
        QVERIFY(!QFile::exists(m_box->path(first)));
        QCOMPARE(filesIn("out/bronze").size(), 2);
    }

    void aNewMappingChangesDataAndNotSql()
    {
        VERIFY_OK(publishTo("before"));
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nelm,Zn,zinc,%\n"));
        m_box->ingest("elm", "Zn\n0.5\n");
        VERIFY_OK(publishTo("after"));
        VERIFY_OK(publishTo("spark", Engine::Spark));
        QVERIFY(filesIn("before/models") == filesIn("after/models"));
        QVERIFY(filesIn("after/models").values().join().replace('"', '`') ==
                filesIn("spark/models").values().join().replace('"', '`'));
        VERIFY_CONTAINS(QString(filesIn("after/catalog")["mappings.jsonl"]), R"("vendor_column_name":"Zn")");
    }

    void thePublishedCatalogHasNoDeliveriesAndNothingOfOneTable()
    {
        VERIFY_OK(m_box->load(
            "mappings", "vendor_id,vendor_column_name,canonical_column_id,table_id\n../Ash lab,acidity,zinc,1\n"));
        VERIFY_OK(publishTo("out"));
        const Catalog catalog = must(readPublishedCatalog(m_box->path("out"))).catalog;
        QVERIFY(catalog.all<Delivery>().empty());
        QCOMPARE(catalog.all<Feed>().size(), 1);
        QCOMPARE(catalog.all<Mapping>().size(), 2);
    }

    void aTableOfAnotherDatasetIsNotLanded()
    {
        const QString sites = m_box->write("sites.csv", "site,river,town\nA,Aire,Leeds\n");
        must(m_box->project().ingest({.vendor = "../Ash lab", .paths = {sites}, .dataset = "sites"}, m_job));
        VERIFY_OK(publishTo("out"));
        const QStringList said = must(land(
            {m_box->write("more.csv", "site,river,town\nB,Ouse,York\n"), {}, "../Ash lab"}, m_box->path("out"), m_job));
        QCOMPARE(said, QStringList{"more.csv: left out, because it belongs to the dataset sites."});
        QCOMPARE(filesIn("out/bronze").size(), 1);
    }

    void aPipelineWithNoPublishedCatalogTakesBronzeAlone()
    {
        m_box->write("old/.cupel-pipeline", "");
        VERIFY_OK(land({m_box->path("1.csv"), {}, "lab"}, m_box->path("old"), m_job));
        QCOMPARE(filesIn("old/bronze").size(), 1);
        QVERIFY(filesIn("old/conformed").isEmpty());
    }

    void anotherFolderIsLeftAlone()
    {
        m_box->write("mine/README.md", "mine");
        VERIFY_CONTAINS(errorOf(publishTo("mine")), "Something is there already");
        VERIFY_CONTAINS(errorOf(land({m_box->path("1.csv"), {}, "lab"}, m_box->path("mine"), m_job)), "not a pipeline");
        QCOMPARE(filesIn("mine").values(), QByteArrayList{"mine"});
    }
};

QTEST_GUILESS_MAIN(PublishTest)
#include "publish_test.moc"
