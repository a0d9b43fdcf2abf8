// Runs published pipelines on the engines that are on the path, and compares all their tables with Cupel's own.
// CUPEL_PIPELINES sets how many random projects are tried. CUPEL_WORKLOAD names a large file of samples.
#include "core/bronze/deliveries.h"
#include "core/commands/decisions.h"
#include "core/load/templates.h"
#include "core/publish/publish.h"
#include "core/publish/unpivot.h"
#include "core/query/tables.h"
#include "core/read/formats.h"
#include "tests/support/messy_project.h"

#include <QDirIterator>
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

/// The kinds of rule and the transforms that the catalog lacks.
QStringList unusedIn(const Catalog& catalog)
{
    QStringList unused{"join_attribute", "split_on",  "extract",        "find",
                       "letter_case",    "reference", "flag_attribute", "limit_attribute"};
    for (const Mapping& mapping : catalog.all<Mapping>())
        unused.removeIf([values = valuesOf(mapping)](const QString& name) { return !values[name].isEmpty(); });
    for (const RuleKind* kind : ruleKinds())
        if (kind->label &&
            std::ranges::count(catalog.all<Rule>(), kind, [](const Rule& rule) { return kindOf(rule); }) == 0)
            unused << kind->name;
    return unused;
}

} // namespace

class PipelineTest : public QObject {
    Q_OBJECT

    QString folder() const { return m_box->path("pipe line"); }

    void publishOf(Project& project)
    {
        must(publish(project, must(project.snapshot(mainDataset, m_job)), m_engine, folder(), m_job));
    }

    Result<QByteArray> run(const QStringList& script = {"run.py"}) const
    {
        return runIn(folder(),
                     m_engine == Engine::DuckDb
                         ? QStringList{"duckdb", "-f", "run.sql"}
                         : QStringList{"spark-submit", "--master", "local[2]", "--driver-memory", "4g", "--conf",
                                       "spark.ui.enabled=false", "--conf", "spark.sql.shuffle.partitions=2"} +
                               script);
    }

    QString differencesFrom(Project& project)
    {
        const Result<QByteArray> ran = run();
        if (!ran)
            return errorOf(ran);
        m_report = *ran;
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

    /// Lands a file with no options, and adds it to the project too.
    void landAndIngest(const QString& name, const QByteArray& bytes, const QString& vendor = "lab",
                       const QString& options = {})
    {
        const QString path = m_box->write(name, bytes);
        const QString time = QString("2031-01-%1T00:00:00Z").arg(10 + m_landed++);
        landFile(path, vendor, options, time);
        must(m_box->project().ingest({vendor, {path}, flags(options), {}, time}, m_job));
    }

    QString wideGold(const QStringList& names) const
    {
        return sortedLines(parquetIn(folder() + "/gold/wide", names)).join(' ');
    }

    int m_landed = 0;
    std::unique_ptr<Sandbox> m_box;
    Engine m_engine = Engine::DuckDb;
    Job m_job;
    QString m_report;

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
        m_landed = 0;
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

    void aValueOfAWholeRowLastsUntilAFileLandsInThatRow()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category\nid,,true\nca,numeric,,measurement\nmg,"
                      "numeric,,measurement\nmethod,,,result_detail\n");
        VERIFY_OK(m_box->load("columns", "canonical_column_name,data_type,column_category,formula\nsum,numeric,"
                                         "measurement,ca + mg\nmore,numeric,,sum + 1\n"));
        m_box->ingest("lab", "id,what,result,method\nS1,ca,10,a\nS1,mg,4,b\nS2,ca,1,a\nS2,mg,2,\n",
                      "--long-name what --long-value result");
        QCOMPARE(publishedDifferences(), "");
        QCOMPARE(wideGold({"id", "sum"}), "S1|14 S2|3");
        landFile(m_box->write("later.csv", "id,what,result,method\nS1,ca,20,a\n"), "lab");
        VERIFY_CONTAINS(QString(must(run())), "Not computed: “sum”");
        QCOMPARE(wideGold({"id", "sum"}), "S1| S2|3");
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
        QCOMPARE(unusedIn(*m_box->project().catalog()), QStringList());
        QVERIFY(m_box->snapshot()->gold->rowCount() > 0);
        QCOMPARE(publishedDifferences(), "");
        QVERIFY(!m_report.contains("Not checked"));

        // No one file can settle a fatal `unique`, so for an equal gold it may only warn.
        VERIFY_OK(m_box->project().apply([](Edit& edit) {
            edit.setName("Only warn");
            for (Rule rule : std::vector(edit.catalog().all<Rule>())) {
                rule.severity = rule.kind == "unique" ? Severity::Warning : rule.severity;
                edit.put(rule);
            }
            return Status();
        }));
        // Nor is a value computed from several records of a row that a landed file changes.
        VERIFY_OK(m_box->load(
            "columns",
            "canonical_column_name,formula\nlabel,id || '-'\nsum,ph + 1\neither,\"coalesce(zn, zn_limit)\"\n"));
        publishOf(m_box->project());
        const SnapshotPtr published = m_box->snapshot();
        for (int count = 0; count < 4; ++count) {
            // Landed files count in the order in which they were received, so they are ingested in that order.
            MessyFile file = messyFile(dice);
            file.receivedAt = QString("2025-0%1-01T00:00:00Z").arg(count + 2);
            const QString path = m_box->write(QString("landed-%1.csv").arg(count), file.bytes);
            landFile(path, file.vendor, file.options, file.receivedAt);
            must(m_box->project().ingest({file.vendor, {path}, flags(file.options), {}, file.receivedAt}, m_job));
        }
        // Half of the projects must make do with the landed files' bronze.
        if (seed % 2 == 0) {
            QVERIFY(QDir(folder() + "/originals").removeRecursively());
            must(publish(m_box->project(), published, m_engine, folder(), m_job));
        }
        QCOMPARE(differencesFrom(m_box->project()), "");
        VERIFY_CONTAINS(m_report, "Not checked: the rule across columns “sour”");
    }

    void anEmptyProject()
    {
        publishOf(m_box->project());
        VERIFY_CONTAINS(QString(must(run())), "Rows of gold: 0.");
    }

    void aKnownVendorsFileNeedsNoOptionsAndMayHaveNewSpellings()
    {
        m_box->define(
            "canonical_column_name,is_key,data_type,unit\nid,true\nzinc,,numeric,mg/kg\nday,,date\nn,,integer\n");
        m_box->ingest("lab",
                      "id;day;n;what;result;in\nS1;2025-03-04;12345678901234567890123;zinc;1;mg/"
                      "kg\nS2;2025-03-04;;zinc;x;mg/kg\n",
                      "--long-name what --long-value result --long-unit in");
        VERIFY_OK(m_box->decideAt("1.csv!E3", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return correctCell(edit, *now.silver, cell, "2", "typo");
        }));
        publishOf(m_box->project());
        landFile(m_box->path("1.csv"), "LAB");
        landAndIngest("may.csv",
                      "id;day;n;what;result;in\nS2;;;zinc;x;mg/kg\nS3;4 May 2025;;zinc;0,5;g/kg\nS3;;;Tin;3;\n", "LAB");
        landAndIngest("stranger.csv", "id\nS9\n", "other");
        QCOMPARE(differencesFrom(m_box->project()), "");
        QCOMPARE(wideGold({"id", "zinc", "day"}), "S1|1|2025-03-04 S2|2|2025-03-04 S3|500|2025-05-04");
        VERIFY_CONTAINS(sortedLines(parquetIn(folder() + "/silver/quarantine", {"cause", "cell"})).join(' '),
                        "sent_again|E2");
        VERIFY_CONTAINS(m_report,
                        "Not in gold: the attribute “Tin” of lab, which is not mapped. Tables: 1, such as may.csv.");
    }

    void theRunSaysWhatALandedFileLeavesUnchecked()
    {
        m_box->define("canonical_column_name,is_key,data_type\nid,true\ntag\nzinc,,numeric\n");
        VERIFY_OK(m_box->load("rules", "canonical_column_id,rule\ntag,unique\n"));
        VERIFY_OK(m_box->load("row_rules", "name,formula\nsmall,zinc < 9\n"));
        m_box->ingest("lab", "id,tag,zinc\nS1,a,1\nS2,b,10\nS3,c,1\nS4,c,1\n");
        QCOMPARE(publishedDifferences(), "");
        VERIFY_CONTAINS(m_report, "Rows of the project that break the rule small (fatal): 1.");
        landFile(m_box->write("next.csv", "id,tag,zinc\n,,ppm\nS5,a,2\n"), "lab", "--unit-row 2");
        const QString report = must(run());
        VERIFY_CONTAINS(report, "Not checked: the rule unique of “tag”");
        VERIFY_CONTAINS(report, "Not checked: the rule across columns “small”");
        VERIFY_CONTAINS(report, "Not checked: whether all landed files give “zinc”, which has no unit, in ppm.");
    }

    void aLandedFileFollowsTheCatalogWhenItIsPublishedAgain()
    {
        m_box->define("canonical_column_name,is_key,data_type,unit\nid,true\nzinc,,numeric,mg/kg\n");
        m_box->ingest("lab", "id,zinc\nS1,1\n");
        publishOf(m_box->project());
        landFile(m_box->write("renamed.csv", "id,zink (%)\nS6,6\n"), "lab");
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,zink (%),zinc\n"));
        publishOf(m_box->project());
        VERIFY_OK(run());
        QCOMPARE(wideGold({"id", "zinc"}), "S1|1 S6|60000");

        QDirIterator landed(folder() + "/bronze", {"landed-*"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(QFile::remove(landed.next()));
        VERIFY_OK(run());
        QCOMPARE(wideGold({"id", "zinc"}), "S1|1");
    }

    /// The first release kept only the lines of bronze. These are as it wrote them.
    void filesThatTheFirstReleaseLandedStillCount()
    {
        m_box->define("canonical_column_name,is_key,data_type,unit\nid,true\nzinc,,numeric,mg/kg\nreport\n");
        m_box->ingest("lab", "id,what,result,in,flag\nS1,zinc,1,mg/kg,\n",
                      "--long-name what --long-value result --long-unit in --long-flag flag");
        publishOf(m_box->project());
        for (const QFileInfo& file : QDir(dataPath("landed")).entryInfoList(QDir::Files))
            m_box->write("pipe line/bronze/vendor=lab/received=2030-01-01/" + file.fileName(),
                         contentsOf(file.filePath()));
        VERIFY_CONTAINS(errorOf(run()), "has no silver from this catalog");

        publishOf(m_box->project());
        VERIFY_CONTAINS(QString(must(run())), "Findings that are not_in_catalog: 1.");
        QCOMPARE(wideGold({"id", "zinc", "report"}),
                 "A1|30000| L1|<2000| L2|7| S1|1| T1|4| T2|5| U1|1500|R7 U2|2500|R7");
        VERIFY_CONTAINS(sortedLines(parquetIn(folder() + "/silver/values", {"value", "cell"})).join(' '), "5|C2");
    }

    void sparkLandsAFolderAcrossItsExecutors()
    {
        if (m_engine != Engine::Spark)
            QSKIP("Only Spark has executors.");
        m_box->define("canonical_column_name,is_key,data_type\nid,true\nzinc,,numeric\n", {"Ash lab", "elm"});
        m_box->ingest("elm", "id,zinc\nS1,1\n");
        publishOf(m_box->project());
        m_box->write("raw/Ash lab/a.csv", "id,zinc\nS2,2\n");
        m_box->write("raw/elm/may/b.csv", "id;zinc\nS3;3,5\n");
        m_box->write("raw/elm/empty.csv", "");
        const QString said = errorOf(run({"land.py", m_box->path("raw"), "--cli", CUPEL_CLI}));
        VERIFY_CONTAINS(said, "Files landed: 2. Files that could not be read: 1.");
        VERIFY_OK(run());
        QCOMPARE(wideGold({"id", "zinc"}), "S1|1 S2|2 S3|3.5");
    }

    void aRunThatWouldDifferStops()
    {
        m_box->loadCase("units");
        publishOf(m_box->project());
        QDirIterator silver(folder() + "/conformed", {"project-*"}, QDir::Files, QDirIterator::Subdirectories);
        QVERIFY(QFile::remove(silver.next()));
        VERIFY_CONTAINS(errorOf(run()), "is not that of Cupel");
        QVERIFY(!QFile::exists(folder() + "/gold/wide"));
    }
};

QTEST_GUILESS_MAIN(PipelineTest)
#include "pipeline_test.moc"
