// Runs published pipelines on the engines that are on the path, and compares all their tables with Cupel's own.
// CUPEL_PIPELINES sets how many random projects are tried. CUPEL_WORKLOAD names a large file of samples.
#include "core/bronze/deliveries.h"
#include "core/commands/decisions.h"
#include "core/load/templates.h"
#include "core/publish/publish.h"
#include "core/publish/unpivot.h"
#include "core/query/tables.h"
#include "core/read/formats.h"
#include "tests/publish/messy_project.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

using namespace cupel;
using namespace cupel::test;

namespace {

Result<QByteArray> runIn(const QString& folder, const QStringList& command)
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("SPARK_LOCAL_IP", "127.0.0.1");
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
    process.start(command.front(), command.mid(1));
    process.closeWriteChannel();
    process.waitForFinished(-1);
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        return fail(process.readAllStandardOutput().right(1500) + process.readAllStandardError().right(1500));
    return process.readAllStandardOutput();
}

/// The named columns of each row, with NULL as empty. DuckDB reads the Parquet of both engines.
Cells parquetIn(const QString& folder, const QStringList& names)
{
    const QByteArray json =
        must(runIn(folder, {"duckdb", "-jsonlines", "-c", "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM '*.parquet'"}));
    Cells rows;
    for (const QByteArray& line : json.split('\n')) {
        const QJsonObject row = QJsonDocument::fromJson(line).object();
        if (row.isEmpty())
            continue;
        QStringList& cells = rows.emplace_back();
        for (const QString& name : names)
            cells << (row.contains(name) ? row[name].toString() : "(no " + name + ')');
    }
    return rows;
}

/// Parquet has no order of rows, and a DOUBLE no trailing zeros.
QStringList sortedLines(const Cells& rows, const std::vector<TypedColumn>& types = {})
{
    QStringList lines;
    for (QStringList row : rows) {
        for (int column = 0; column < std::ssize(types); ++column)
            if (!row[column].isEmpty() &&
                (types[column].type == DataType::Numeric || types[column].type == DataType::Duration))
                row[column] = QString::number(row[column].toDouble(), 'g', 17);
        lines << row.join('|');
    }
    lines.sort();
    return lines;
}

QString differenceOf(const QString& table, const QStringList& own, const QStringList& theirs)
{
    const auto [a, b] = std::ranges::mismatch(own, theirs);
    return own == theirs ? QString()
                         : table + ": Cupel has " + (a == own.end() ? "no more" : *a) + ", the pipeline " +
                               (b == theirs.end() ? "no more" : *b) + ". ";
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

    QString folder() const { return m_box->path("pipe line"); }

    void publishOf(Project& project)
    {
        must(publish(*must(project.snapshot(mainDataset, m_job)), m_engine, folder(), m_job));
    }

    Result<QByteArray> run() const
    {
        return runIn(folder(),
                     m_engine == Engine::DuckDb
                         ? QStringList{"duckdb", "-f", "run.sql"}
                         : QStringList{"spark-submit", "--master", "local[2]", "--driver-memory", "4g", "--conf",
                                       "spark.ui.enabled=false", "--conf", "spark.sql.shuffle.partitions=2", "run.py"});
    }

    QString differencesFrom(Project& project)
    {
        if (const Result<QByteArray> ran = run(); !ran)
            return errorOf(ran);
        Tables tables(project, must(project.snapshot(mainDataset, m_job)), m_job);
        QString differences;
        for (const QString name :
             {"gold", "gold_typed", "fact_measurement", "dim_sample", "dim_analyte", "dim_vendor", "dim_date"}) {
            const TypedTable table = must(tables.named(name));
            const Cells own = cellsOf(*table.listing);
            const QString path = name == "gold"             ? "wide"
                                 : name == "gold_typed"     ? "typed"
                                 : name.startsWith("fact_") ? "facts/" + name
                                                            : "dimensions/" + name;
            differences += differenceOf(name, sortedLines(own.mid(1), table.columns),
                                        sortedLines(parquetIn(folder() + "/gold/" + path, own.front()), table.columns));
        }
        const QStringList place{"file_name", "row_index", "sys_state"};
        QStringList states = sketch(cellsOf(*must(tables.named("records")).listing), place).split(" / ");
        states.replaceInStrings(QRegularExpression("(in_gold|superseded|duplicate)$"), "passed")
            .replaceInStrings(",", "|");
        states.removeIf([](const QString& line) { return line.endsWith("withdrawn") || line.endsWith("replaced"); });
        states.sort();
        const bool listsAll = tables.snapshot()->silver->settings->history == VersionHistory::Kept;
        return differenceOf("records", listsAll ? states : QStringList(),
                            listsAll ? sortedLines(parquetIn(folder() + "/silver/records", place)) : QStringList()) +
               differences;
    }

    QString publishedDifferences()
    {
        publishOf(m_box->project());
        return differencesFrom(m_box->project());
    }

    void landFile(const QString& path, const QString& vendor, const QString& options = {}, const QString& time = {})
    {
        must(land({path, flags(options), vendor, time}, folder(), m_job));
    }

    std::unique_ptr<Sandbox> m_box;
    Engine m_engine = Engine::DuckDb;
    Job m_job;

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        for (const QString& name : engineNames)
            QTest::newRow(qPrintable(name)) << name;
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, engine);
        m_engine = static_cast<Engine>(engineNames.indexOf(engine));
        for (const char* program : {m_engine == Engine::Spark ? "spark-submit" : "duckdb", "duckdb"})
            if (QStandardPaths::findExecutable(program).isEmpty())
                QSKIP(qPrintable(QString(program) + " is not on the path."));
        m_box = std::make_unique<Sandbox>();
    }

    void theDemo()
    {
        const ProjectPtr demo = must(createDemo(m_box->path("demo.cupel")));
        publishOf(*demo);
        QCOMPARE(differencesFrom(*demo), "");
    }

    void eachCase_data()
    {
        QTest::addColumn<QString>("name");
        for (const QString& name : QDir(dataPath("cases")).entryList(QDir::Dirs | QDir::NoDotAndDotDot))
            QTest::newRow(qPrintable(name)) << name;
    }

    void eachCase()
    {
        QFETCH(const QString, name);
        m_box->loadCase(name);
        QCOMPARE(publishedDifferences(), "");
    }

    void eachListedValue()
    {
        QByteArray columns = "canonical_column_name,data_type\n";
        for (const QString& type : namesOf<DataType>())
            columns += (type + ',' + type + '\n').toUtf8();
        m_box->define(columns);
        int count = 0;
        for (const char* file : {"cases/values.csv", "more-values.csv"})
            for (QStringList row : must(readSheets(readGrids, contentsOf(dataPath(file)))).front().cells.mid(1))
                m_box->ingest("lab",
                              QString("id,%1\n%2,\"%3\"\n%2,\"%4\"\n")
                                  .arg(row[2], QString::number(++count), row[0].replace('"', "\"\""), row[1])
                                  .toUtf8(),
                              "--header-rows 1 --unit-row 0");
        QCOMPARE(publishedDifferences(), "");
    }

    void theWorkload()
    {
        if (qEnvironmentVariableIsEmpty("CUPEL_WORKLOAD"))
            QSKIP("CUPEL_WORKLOAD names no file; tests/publish/run makes one.");
        const QString path = qEnvironmentVariable("CUPEL_WORKLOAD");
        QByteArray columns = "canonical_column_name,data_type,is_key,column_category\n";
        int count = 0;
        for (const QByteArray& name : contentsOf(path).split('\n').front().trimmed().split(','))
            columns += name +
                       (++count == 1              ? ",,true"
                        : count > 6               ? ",numeric,,measurement"
                        : name.startsWith("date") ? ",date"
                                                  : "") +
                       '\n';
        m_box->define(columns);
        m_box->ingestPaths("lab", {path});
        QCOMPARE(publishedDifferences(), "");
    }

    void aMessyProjectAndFilesThatLandLater_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= std::max(4, qEnvironmentVariableIntValue("CUPEL_PIPELINES")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void aMessyProjectAndFilesThatLandLater()
    {
        QFETCH(const int, seed);
        Dice dice(seed);
        fillMessily(*m_box, dice);
        decideMessily(*m_box, dice);
        VERIFY_OK(m_box->project().apply([](Edit& edit) {
            withdrawDelivery(edit, Delivery(edit.catalog().all<Delivery>()[4]));
            return Status();
        }));
        QCOMPARE(publishedDifferences(), "");
        for (int count = 0; count < 4; ++count) {
            // Landed files count in the order in which they were received, so they are ingested in that order.
            MessyFile file = messyFile(dice, true);
            file.receivedAt = QString("2025-0%1-01T00:00:00Z").arg(count + 2);
            const QString path = m_box->write(QString("landed-%1.csv").arg(count), file.bytes);
            landFile(path, file.vendor, file.options, file.receivedAt);
            must(m_box->project().ingest({file.vendor, {path}, flags(file.options), {}, file.receivedAt}, m_job));
        }
        QCOMPARE(differencesFrom(m_box->project()), "");
    }

    void whatTheCatalogDoesNotKnowIsQuarantined()
    {
        m_box->define("canonical_column_name,is_key,data_type,unit\nid,true\nzinc,,numeric,mg/kg\n");
        m_box->ingest("lab", "id,zinc\nS1,x\nS2,2\n");
        VERIFY_OK(m_box->decideAt("1.csv!B2", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return correctCell(edit, *now.silver, cell, "1", "typo");
        }));
        publishOf(m_box->project());
        landFile(m_box->path("1.csv"), "lab");
        landFile(m_box->write("values.csv", "zinc,id\n3,S3\n4 %,S4\n5e0,S5\n"), "lab");
        landFile(m_box->write("renamed.csv", "id,zink\nS6,6\n"), "lab");
        landFile(m_box->write("units.csv", "id,zinc\n,%\nS7,7\n"), "lab", "--unit-row 2");
        landFile(m_box->write("keyless.csv", "zinc\n8\n"), "lab");
        landFile(m_box->write("stranger.csv", "id\nS9\n"), "other");
        VERIFY_CONTAINS(QString(must(run())), "Records quarantined: 6. Findings that are not_in_catalog: 5.");
        QCOMPARE(sortedLines(parquetIn(folder() + "/gold/wide", {"id", "zinc"})).join(' '), "S1|1 S2|2 S3|3");
    }

    void aRunThatWouldDifferStops()
    {
        m_box->loadCase("units");
        publishOf(m_box->project());
        m_box->write("pipe line/catalog/unit_factors.jsonl",
                     contentsOf(folder() + "/catalog/unit_factors.jsonl").replace("\"factor\":\"1", "\"factor\":\"2"));
        VERIFY_CONTAINS(errorOf(run()), "is not that of Cupel");
        QVERIFY(!QFile::exists(folder() + "/gold/wide"));
    }
};

QTEST_GUILESS_MAIN(PipelineTest)
#include "pipeline_test.moc"
