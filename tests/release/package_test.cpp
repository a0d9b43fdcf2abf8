#include "core/gold/lineage/lineage.h"
#include "core/load/load.h"
#include "core/load/templates.h"
#include "core/read/formats.h"
#include "core/release/export.h"
#include "core/release/verify.h"
#include "core/store/sha256.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>

using namespace cupel;
using namespace cupel::test;

namespace {

/// Shares nothing with Cupel's reader. The demo's files have no doubled quote or line break within a cell.
QString cellInFile(const QString& path, const QString& cell)
{
    const QStringList lines = QString::fromUtf8(contentsOf(path)).remove('\r').split('\n');
    const QChar delimiter = lines.join(QString()).count(';') > lines.size() ? ';' : ',';
    QStringList cells{QString()};
    bool isQuoted = false;

    for (const QChar c : lines.value(cell.mid(1).toInt() - 1)) {
        if (c == '"' && (isQuoted || cells.back().isEmpty()))
            isQuoted = !isQuoted;
        else if (c == delimiter && !isQuoted)
            cells << QString();
        else
            cells.back() += c;
    }
    return cells.value(cell.front().unicode() - 'A');
}

} // namespace

class PackageTest : public QObject {
    Q_OBJECT

    QString exported(PackageFormat format, const QString& name, const QString& release = "spring")
    {
        must(exportPackage(m_box->project(), {.release = release}, format, m_box->path(name), m_job));
        return m_box->path(name);
    }

    static QMap<QString, QByteArray> filesIn(const QDir& folder)
    {
        QMap<QString, QByteArray> files;
        for (const QString& name : folder.entryList(QDir::Files))
            files[name] = contentsOf(folder.filePath(name));
        return files;
    }

    Result<Release> release(const QString& name)
    {
        return makeRelease(m_box->project(), m_box->snapshot(), {.name = name, .reviewer = "reviewer"}, m_job);
    }

    std::unique_ptr<Sandbox> m_box;
    Job m_job;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,column_category,data_type,is_key,unit\nid,,,true\n=note\nday,,date\nat,,"
                      "timestamp\nwet,,boolean\nzn,measurement,numeric,,mg/kg\n");
        m_box->ingest("lab", "id,=note,day,at,wet,zn\n007,=1+1,2025-03-04,2025-03-04T10:00:00Z,yes,1.50\nS2,\"a "
                             "\"\"b\"\",\nc\",1850-01-01,,no,<0.5\n");
        must(m_box->load("summaries", "name,columns,by_vendor\nzinc,zn,true\n"));
        must(m_box->load("queries",
                         "name,sql\nkeys,\"SELECT id, sample_key, 1 + 1 FROM dim_sample\"\nblank,SELECT NULL AS a\n"));
        must(release("spring"));
    }

    void everyGoldValueOfTheDemoIsInItsFile()
    {
        const ProjectPtr demo = must(createDemo(m_box->path("demo.cupel")));
        const GoldPtr gold = must(demo->snapshot(mainDataset, m_job))->gold;
        int followed = 0;
        for (int64_t row = 0; row < gold->rowCount(); ++row) {
            for (int column = 0; column < std::ssize(gold->silver().columns); ++column) {
                const QJsonObject lineage = must(traceOf(*gold, row, column));
                const QJsonObject source = lineage["source"].toObject();
                const QString value = lineage["value"].toString();
                QCOMPARE(source.isEmpty(), value.isEmpty());
                if (value.isEmpty())
                    continue;
                const QString text =
                    cellInFile(":/demo/" + source["vendor_id"].toString().section(' ', 0, 0).toLower() + '/' +
                                   source["file_name"].toString(),
                               source["cell"].toString());
                QCOMPARE(source["lab_provided_value"].toString(), text);
                const QString iso = QDate::fromString(text, "dd.MM.yyyy").toString(Qt::ISODate);
                QCOMPARE(value, !iso.isEmpty()                                    ? iso
                                : isNumeric(gold->silver().columns[column]->type) ? text.trimmed().replace(',', '.')
                                                                                  : text.trimmed());
                ++followed;
            }
        }
        QVERIFY(followed > 5000);
    }

    void aWorkbookKeepsTextThatLooksLikeItsOwnCodes()
    {
        const QStringList notes{"_x0041_", "_x0041_x0042_", "_x005F_", "<r>a</r>"};
        m_box->ingest(
            "lab",
            QString("id,=note\nT1,%1\nT2,%2\nT3,%3\nT4,%4\n").arg(notes[0], notes[1], notes[2], notes[3]).toUtf8());
        QStringList seen;
        for (const Sheet& sheet :
             must(readSheets(readGrids, contentsOf(exported(PackageFormat::Workbook, "codes.xlsx", {})))))
            for (const QStringList& row : sheet.cells)
                if (sheet.grid.sheet == "gold" && row.front().startsWith('T'))
                    seen << row[1];
        QCOMPARE(seen, notes);
    }

    /// The workbook's writer refuses these too, but only once the package is built, and with another remedy.
    void aWorkbookThatWillBeTooLongIsRefusedBeforeTheWork_data()
    {
        constexpr int rowsOfSheet = 1'048'576;
        QTest::addColumn<int>("samples");
        QTest::addColumn<QString>("table");
        QTest::newRow("gold") << rowsOfSheet << "gold";
        QTest::newRow("facts") << rowsOfSheet / 2 << "fact_measurement";
    }

    void aWorkbookThatWillBeTooLongIsRefusedBeforeTheWork()
    {
        QFETCH(int, samples);
        QFETCH(QString, table);
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,column_category,data_type,is_key\nid,sample_identifier,string,true\n"
                      "ph,measurement,numeric,\nzinc,measurement,numeric,\n");
        QByteArray file = "id,ph,zinc\n";
        for (int sample = 0; sample < samples; ++sample)
            file += 'S' + QByteArray::number(sample) + ",6.5,2\n";
        m_box->ingest("lab", file);
        Job job;
        const QString path = m_box->path("long.xlsx");
        VERIFY_CONTAINS(errorOf(exportPackage(m_box->project(), {}, PackageFormat::Workbook, path, job)),
                        "The table " + table +
                            ", with 1,048,576 rows, is larger than a sheet can hold. Export it as CSV");
        QVERIFY(!QFile::exists(path));
    }

    void aDatabaseKeepsEveryDigitOfALongWholeNumber()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,data_type,is_key\nid,integer,true\nn,numeric\nsmall,integer\n");
        m_box->ingest("lab", "id,n,small\n7,1.5,9223372036854775807\n12345678901234567891,12345678901234567891,"
                             "1\n12345678901234567892,2,2\n");
        Database database(exported(PackageFormat::Database, "long.sqlite", {}));
        must(database.open());
        QCOMPARE(must(database.value(
                          "SELECT group_concat(quote(id) || ',' || quote(n) || ',' || quote(small), ' / ') FROM gold"))
                     .toString(),
                 "7,1.5,9223372036854775807 / '12345678901234567891','12345678901234567891',1 / "
                 "'12345678901234567892',2.0,2");
    }

    void aPackageIsTheSameBytesForEver()
    {
        const auto before = filesIn(exported(PackageFormat::Folder, "one"));
        QCOMPARE(
            before.keys().join(' ').remove(".csv"),
            "blank datapackage.json dim_analyte dim_date dim_sample dim_vendor fact_measurement gold gold_typed keys "
            "provenance sources zinc");
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,zn,zn,2\n"));
        VERIFY_OK(m_box->load("queries", "name,sql\nkeys,SELECT 1\n"));
        m_box->ingest("lab", "id,zn\nS3,7\n");
        m_box->reopen();
        QCOMPARE(filesIn(exported(PackageFormat::Folder, "two")), before);
        VERIFY_CONTAINS(errorOf(exportPackage(m_box->project(), {}, PackageFormat::Folder, m_box->path("two"), m_job)),
                        "Something is there already");

        const QJsonObject package = QJsonDocument::fromJson(before["datapackage.json"]).object();
        QCOMPARE(package["cupel"]["status"].toString(), "release");
        QCOMPARE(package["sources"][0]["hash"].toString(), "sha256:" + Sha256::of(contentsOf(m_box->path("1.csv"))));
        const QJsonValue gold = package["resources"][0];
        QCOMPARE(gold["hash"].toString(), "sha256:" + Sha256::of(before["gold.csv"]));
        QCOMPARE(gold["schema"]["primaryKey"][0].toString(), "id");
        QCOMPARE(gold["schema"]["fields"][5]["unit"].toString(), "mg/kg");
        VERIFY_CONTAINS(QString(filesIn(exported(PackageFormat::Folder, "draft", {}))["datapackage.json"]),
                        R"("status": "draft")");
    }

    void passesTheFrictionlessValidator()
    {
        if (QStandardPaths::findExecutable("frictionless").isEmpty())
            QSKIP("frictionless is not installed.");
        const ProjectPtr demo = must(createDemo(m_box->path("demo.cupel")));
        must(exportPackage(*demo, {}, PackageFormat::Folder, m_box->path("demo"), m_job));
        for (const QString& folder : {exported(PackageFormat::Folder, "spring"), m_box->path("demo")}) {
            QProcess validator;
            validator.setWorkingDirectory(folder);
            validator.start("frictionless", {"validate", "--yaml", "datapackage.json"});
            validator.waitForFinished(-1);
            QVERIFY2(validator.exitStatus() == QProcess::NormalExit && validator.exitCode() == 0,
                     validator.readAllStandardOutput() + validator.readAllStandardError());
        }
    }

    void aDatabaseHasTypesAndNoOrphans()
    {
        Database database(exported(PackageFormat::Database, "spring.sqlite"));
        must(database.open());
        const auto ask = [&](const QString& sql) { return must(database.value(sql)).toString(); };
        QCOMPARE(ask("SELECT group_concat(quote(id) || quote(\"=note\") || wet || quote(zn) || quote(zn_limit), ' ') "
                     "FROM gold"),
                 "'007''=1+1'11.5NULL 'S2''a \"b\",\nc'0NULL0.5");
        QCOMPARE(ask("SELECT count(*) FROM pragma_foreign_key_check"), "0");
        QCOMPARE(ask("SELECT count(*) FROM keys JOIN fact_measurement USING (sample_key)"), "2");
        QCOMPARE(ask("SELECT value FROM about WHERE name = 'release'"), "spring");
    }

    void aWorkbookKeepsTextAsText()
    {
        const QString path = exported(PackageFormat::Workbook, "spring.xlsx");
        const auto sheet = [&](const QString& name) {
            Sandbox reader;
            reader.ingestPaths("lab", {path}, "--header-row 1 --sheet " + name);
            return reader.sketch("bronze", {"lab_provided_value"});
        };
        QCOMPARE(sheet("gold"), "007 / =1+1 / 2025-03-04 / 2025-03-04T10:00:00Z / TRUE / 1.5 /  /  / S2 / a \"b\",\nc "
                                "/ 1850-01-01 /  / FALSE /  / < / 0.5");
        VERIFY_CONTAINS(sheet("keys"), m_box->sketch("dim_sample", {"sample_key"}).section(' ', 0, 0));
    }

    void rulesAndTestsBlockARelease()
    {
        VERIFY_OK(m_box->load("row_rules", "name,formula,severity\ndry,NOT wet,fatal\nwet,wet,warning\n"));
        VERIFY_OK(m_box->load("query_tests", "query_name,test,columns\nkeys,unique,1 + 1\n"));
        QCOMPARE(errorOf(release("summer")),
                 "Gold cannot be released. The rule “dry” is broken in 1 row. The query keys fails its test unique 1 + "
                 "1. 1 row fails, first row 2 with “2”. Settle those first.");
    }

    void aWorkQueueHoldsTheOtherDatasetToo()
    {
        const auto loadSent = [&](const QString& table, const QByteArray& text) {
            must(m_box->project().apply([&](Edit& edit) {
                return loadTable(edit, {"sent", table, m_box->write("t.csv", text)});
            }));
        };
        loadSent("columns", "canonical_column_name,is_key\nid,true\n");
        loadSent("mappings", "vendor_id,vendor_column_name,canonical_column_id\nus,id,id\n");
        must(m_box->project().ingest(
            {.vendor = "us", .paths = {m_box->write("sent.csv", "id,to\nS2,lab\nS9,lab\n")}, .dataset = "sent"},
            m_job));
        VERIFY_OK(m_box->load("queries", "name,sql\nwaiting,SELECT id FROM sent_gold WHERE id NOT IN (SELECT id FROM "
                                         "gold)\ndice,SELECT random()\n"));
        QCOMPARE(m_box->sketch("waiting", {"id"}), "S9");
        VERIFY_OK(release("summer"));
        VERIFY_CONTAINS(errorOf(m_box->project().purge({2})), "a release depends on it: summer");
        const Verification found = must(verifyProject(m_box->path(), m_job));
        QCOMPARE(found.damage, QStringList());
        QCOMPARE(found.differences.size(), 1);
        VERIFY_CONTAINS(found.differences.front(), "its dice rebuilds differently");
    }
};

QTEST_GUILESS_MAIN(PackageTest)
#include "package_test.moc"
