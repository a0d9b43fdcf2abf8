#include "tests/support/command_line.h"
#include "tests/support/sending.h"

#include <QDirIterator>
#include <QRandomGenerator>
#include <QStandardPaths>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

using namespace cupel;
using namespace cupel::test;

namespace {

QString postgresProgram(const QString& name)
{
    QStringList folders;
    for (const QFileInfo& version : QDir("/usr/lib/postgresql").entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        folders << version.filePath() + "/bin";
    return folders.isEmpty() ? QStandardPaths::findExecutable(name) : QStandardPaths::findExecutable(name, folders);
}

/// Empty if it fails. PostgreSQL does not run as root.
std::optional<QString> runAsAnyone(const QString& program, const QStringList& arguments)
{
    QProcess process;
#ifdef Q_OS_UNIX
    process.setChildProcessModifier([] {
        constexpr uid_t nobody = 65'534;
        if (geteuid() == 0 && (setgid(nobody) != 0 || setuid(nobody) != 0))
            _exit(1);
    });
#endif
    process.setWorkingDirectory(QDir::tempPath());
    process.start(postgresProgram(program), arguments);
    process.waitForFinished(-1);
    return process.exitCode() == 0
               ? std::optional(QString::fromUtf8(process.readAllStandardOutput()).trimmed().replace('\n', " / "))
               : std::nullopt;
}

} // namespace

/// Against a server of its own, on loopback.
class DatabaseTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_port;
    std::unique_ptr<Sandbox> m_box;

    QString sql(const QString& query) const
    {
        return runAsAnyone("psql", {"-h", m_folder.path(), "-p", m_port, "-U", "steward", "-At", "-F,", "-c", query,
                                    "postgres"})
            .value_or("failed");
    }

    Run write(const QStringList& more = {}) const
    {
        m_box->close();
        return runCli(m_box->path({}), QStringList{"to-database", m_box->path(), "postgres"} + more +
                                           QStringList{"--host", "127.0.0.1", "--port", m_port, "--user", "steward"});
    }

private Q_SLOTS:
    void initTestCase()
    {
        if (postgresProgram("initdb").isEmpty())
            QSKIP("PostgreSQL is not installed");
        QVERIFY(QFile::setPermissions(m_folder.path(), QFile::Permissions(0x7777)));
        QFile password(m_folder.filePath("password"));
        QVERIFY(password.open(QIODevice::WriteOnly) && password.write("s3cret-word") > 0 && password.flush());
        QVERIFY(runAsAnyone("initdb",
                            {"-D", m_folder.filePath("data"), "-U", "steward", "-E", "UTF8", "--no-locale", "--no-sync",
                             "--auth-local=trust", "--auth-host=scram-sha-256", "--pwfile", password.fileName()}));
        bool isRunning = false;
        for (int attempt = 0; attempt < 5 && !isRunning; ++attempt) {
            m_port = QString::number(QRandomGenerator::global()->bounded(20'000, 30'000));
            isRunning =
                runAsAnyone("pg_ctl", {"start", "-w", "-D", m_folder.filePath("data"), "-l", m_folder.filePath("log"),
                                       "-o", QString("-F -h 127.0.0.1 -p %1 -k %2").arg(m_port, m_folder.path())})
                    .has_value();
        }
        QVERIFY(isRunning);
    }

    void cleanupTestCase()
    {
        if (!m_port.isEmpty())
            runAsAnyone("pg_ctl", {"stop", "-m", "immediate", "-D", m_folder.filePath("data")});
    }

    void init()
    {
        qputenv("CUPEL_DATABASE_PASSWORD", "s3cret-word");
        sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
        m_box = std::make_unique<Sandbox>();
        addWater(*m_box);
    }

    void tablesHaveTheirTypesAndKeys()
    {
        m_box->define("canonical_column_name\n\"a.b \"\"c\"\"?\"\n");
        m_box->ingest(
            "lab",
            "site,day,zinc,\"a.b \"\"c\"\"?\"\nO'Hé,2025-04-01,0.12345678901234567890123,'); DROP TABLE gold; --\n");
        QCOMPARE(write().code, 0);
        QCOMPARE(
            sql("SELECT day + 1, zinc, zinc_qualifier, zinc_limit FROM gold WHERE site = 'Mill' ORDER BY day LIMIT 2"),
            "2025-01-16,12.345,, / 2025-02-16,,<,5");
        QCOMPARE(sql(R"(SELECT site, zinc, "a.b ""c""?" FROM gold WHERE day = '2025-04-01')"),
                 "O'Hé,0.12345678901234567890123,'); DROP TABLE gold; --");
        QCOMPARE(sql("INSERT INTO gold (site, day) VALUES ('Mill', '2025-01-15')"), "failed");
        QCOMPARE(sql("DELETE FROM dim_vendor"), "failed");
        QVERIFY(!contentsOf(m_box->path()).contains("s3cret-word"));
    }

    void writingAgainReplacesRowsAndKeepsViews()
    {
        QCOMPARE(write().code, 0);
        sql("CREATE VIEW sites AS SELECT DISTINCT site FROM gold");
        m_box->reopen();
        m_box->ingest("lab", "site,day,zinc,nitrate_n\nWeir,2025-04-01,3,1\n");
        QCOMPARE(write().code, 0);
        QCOMPARE(sql("SELECT * FROM sites ORDER BY 1"), "Ford / Mill / Weir");
    }

    void aTableOfSomeoneElseIsNeverReplacedAndNothingIsHalfWritten()
    {
        sql("CREATE TABLE dim_date (mine text); INSERT INTO dim_date VALUES ('kept')");
        VERIFY_CONTAINS(write().messages, "“dim_date” that Cupel did not make");
        QCOMPARE(sql("SELECT * FROM dim_date"), "kept");
        QCOMPARE(sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), "dim_date");
        QCOMPARE(write({"gold"}).code, 0);
        sql("ALTER TABLE gold RENAME TO old; CREATE TABLE gold AS SELECT * FROM old");
        VERIFY_CONTAINS(write({"gold"}).messages, "did not make");
    }

    void aWrongPasswordIsSaid()
    {
        qputenv("CUPEL_DATABASE_PASSWORD", "wrong");
        VERIFY_CONTAINS(write().messages, "password authentication failed");
    }

    void odbcWritesTheSame()
    {
        if (!contentsOf("/etc/odbcinst.ini").contains("PostgreSQL Unicode"))
            QSKIP("PostgreSQL's ODBC driver is not installed");
        m_box->close();
        const QStringList arguments{"to-database",
                                    m_box->path(),
                                    "DRIVER={PostgreSQL Unicode};SERVER=127.0.0.1;DATABASE=postgres;PORT=" + m_port,
                                    "--odbc",
                                    "--user",
                                    "steward"};
        for (int time = 0; time < 2; ++time)
            VERIFY_CONTAINS(runCli(m_box->path({}), arguments).messages, "Wrote");
        QCOMPARE(sql("SELECT count(*), sum(zinc), max(day) FROM gold"), "4,63.345,2025-03-15");
    }
};

QTEST_GUILESS_MAIN(DatabaseTest)
#include "database_test.moc"
