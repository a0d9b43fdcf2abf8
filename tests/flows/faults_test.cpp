// What the file system, and projects from other people, can do to Cupel.
#include "core/release/export.h"
#include "core/release/verify.h"
#include "core/store/migration.h"
#include "tests/support/command_line.h"
#include "tests/support/sandbox.h"

#include <QDirIterator>
#include <QRandomGenerator>

using namespace cupel;
using namespace cupel::test;

class FaultsTest : public QObject {
    Q_OBJECT

    Run cli(const QString& line) const { return runCli(m_box->path({}), QProcess::splitCommand(line)); }

    void runElsewhere(const QString& sql) const
    {
        m_box->close();
        Database database(m_box->path());
        must(database.open());
        must(database.run(sql));
    }

    QStringList files() const
    {
        QStringList names;
        for (QDirIterator all(m_box->path({}), QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot,
                              QDirIterator::Subdirectories);
             all.hasNext();)
            names << QDir(m_box->path({})).relativeFilePath(all.next());
        names.sort();
        return names;
    }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,is_key,data_type\nid,true\nph,,numeric\n");
        m_box->ingest("lab", "id,ph\nS1,6.5\n");
    }

    void whatIsReadOnlyCanBeReadAndIsLeftAlone_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("cause");
        QTest::newRow("file") << "test.cupel"
                              << "is read-only";
        QTest::newRow("folder") << "."
                                << "may write to its folder";
    }

    void whatIsReadOnlyCanBeReadAndIsLeftAlone()
    {
        SKIP_ON_WINDOWS("It needs the permissions of Unix.");
        QFETCH(const QString, name);
        QFETCH(const QString, cause);
        m_box->close();
        const QByteArray before = contentsOf(m_box->path());
        const QFile::Permissions usual = QFile::permissions(m_box->path(name));
        QFile::setPermissions(m_box->path(name), QFile::ReadOwner | QFile::ExeOwner);
        const Run changing = cli("undo test.cupel");
        const Run reading = cli("export test.cupel gold");
        QFile::setPermissions(m_box->path(name), usual);
        VERIFY_CONTAINS(changing.messages, cause);
        QCOMPARE(changing.code, 1);
        QCOMPARE(reading.out, "id,ph\nS1,6.5\n");
        QVERIFY(contentsOf(m_box->path()) == before);
    }

    void aTargetThatCannotBeWrittenIsNamed()
    {
        SKIP_ON_WINDOWS("It needs the permissions of Unix.");
        QDir().mkdir(m_box->path("closed"));
        QFile::setPermissions(m_box->path("closed"), QFile::ReadOwner | QFile::ExeOwner);
        QFile::setPermissions(m_box->write("kept.csv", "old"), QFile::ReadOwner);
        QFile::link(m_box->path(), m_box->path("link.csv"));
        const QStringList before = files();
        for (const char* line :
             {"export test.cupel gold -o closed/out.csv", "export test.cupel gold -o kept.csv",
              "export test.cupel gold -o gone/out.csv", "package test.cupel closed/out",
              "package test.cupel closed/out.xlsx", "package test.cupel closed/out.sqlite",
              "backup test.cupel closed/out.cupel", "init closed/out.cupel", "export-catalog test.cupel closed/out"}) {
            const Run run = cli(line);
            VERIFY_CONTAINS(run.messages, "you may write");
            QCOMPARE(run.code, 1);
        }
        for (const char* target : {"test.cupel", "link.csv", "1.csv"})
            for (const char* command : {"export test.cupel gold -o ", "original test.cupel 1 -o "})
                VERIFY_CONTAINS(cli(QString(command) + target).messages, "would destroy it");
        QCOMPARE(files(), before);
        QCOMPARE(contentsOf(m_box->path("kept.csv")), "old");
    }

    void aSourceThatIsGoneOrClosedDoesNotStopTheRest()
    {
        SKIP_ON_WINDOWS("It needs the permissions of Unix.");
        m_box->close();
        QFile::setPermissions(m_box->write("closed.csv", "id\nS2\n"), {});
        m_box->write("good.csv", "id\nS3\n");
        const Run run = cli("ingest test.cupel --vendor lab gone.csv closed.csv good.csv");
        VERIFY_CONTAINS(run.messages, "gone.csv: There is no such file");
        VERIFY_CONTAINS(run.messages, "closed.csv: The file cannot be read (Permission denied)");
        QCOMPARE(cli("export test.cupel gold").out, "id,ph\nS1,6.5\nS3,\n");
    }

    void aSourceThatIsOpenInAnotherProgramIsRead()
    {
        for (const QString name : {"workbooks/values.xls", "workbooks/values.xlsx", "two-files.zip"}) {
            QFile held(m_box->write(QFileInfo(name).fileName(), contentsOf(dataPath(name))));
            QVERIFY(held.open(QIODevice::ReadWrite));
            m_box->close();
            const Run run = cli("ingest test.cupel --vendor other " + QFileInfo(name).fileName());
            QVERIFY2(run.code == 0, qPrintable(run.messages));
        }
    }

    void aTargetThatIsOpenInAnotherProgramIsNamed()
    {
#ifndef Q_OS_WIN
        QSKIP("Only Windows keeps an open file from being replaced.");
#endif
        for (const auto& [name, line] :
             {std::pair("out.csv", "export test.cupel gold -o out.csv"), {"out.xlsx", "package test.cupel out.xlsx"}}) {
            QFile held(m_box->write(name, "old"));
            QVERIFY(held.open(QIODevice::ReadWrite));
            VERIFY_CONTAINS(cli(line).messages, "open in another program");
            QCOMPARE(held.readAll(), "old");
        }
    }

    void aSourceThatIsDeletedWhileItIsReadArrivesWhole()
    {
        SKIP_ON_WINDOWS("An open file cannot be removed.");
        const QByteArray bytes = QByteArray("1234567\n").repeated(300'000);
        ByteStream stream = must(streamFile(m_box->write("going.csv", bytes)));
        QByteArray read = must(stream.next());
        QVERIFY(read.size() < bytes.size() && QFile::remove(m_box->path("going.csv")));
        for (QByteArray piece; !(piece = must(stream.next())).isEmpty();)
            read += piece;
        QVERIFY(read == bytes);
    }

    void aProjectWhoseDriveGoesAwayRefusesEditsUntilItIsBack()
    {
        SKIP_ON_WINDOWS("An open file cannot be removed.");
        const QString folder = QFileInfo(m_box->path()).path();
        const QTemporaryDir other;
        QFile::copy(m_box->write("next.csv", "canonical_column_name\nzinc\n"), other.filePath("next.csv"));
        QVERIFY(QDir().rename(folder, other.filePath("away")));
        const QString edited = errorOf(m_box->loadPath("columns", other.filePath("next.csv")));
        Job job;
        const QString ingested = errorOf(m_box->project().ingest({"lab", {other.filePath("next.csv")}}, job));
        QVERIFY(QDir().rename(other.filePath("away"), folder));
        VERIFY_CONTAINS(edited, "its drive has gone");
        VERIFY_CONTAINS(ingested, "its drive has gone");
        QCOMPARE(m_box->sketch("gold"), "id,ph / S1,6.5");
        m_box->ingest("lab", "id,ph\nS2,7\n");
        m_box->reopen();
        QCOMPARE(m_box->sketch("gold"), "id,ph / S1,6.5 / S2,7");
        QCOMPARE(must(verifyProject(m_box->path(), job)).damage, QStringList());
    }

    void cancellingLeavesNoHalf()
    {
        Job job;
        job.cancel();
        const QStringList before = files();
        const QByteArray bytes = contentsOf(m_box->path());
        QVERIFY(makeRelease(m_box->project(), m_box->snapshot(), {"r", mainDataset, "who"}, job).error().cancelled);
        for (const PackageFormat format : {PackageFormat::Folder, PackageFormat::Workbook, PackageFormat::Database})
            QVERIFY(exportPackage(m_box->project(), {}, format, m_box->path("out"), job).error().cancelled);
        QCOMPARE(files(), before);
        QVERIFY(contentsOf(m_box->path()) == bytes);
    }

    void aProjectRunsNoSqlOfItsOwn()
    {
        runElsewhere("CREATE TRIGGER forget AFTER INSERT ON command_log BEGIN DELETE FROM deliveries; END");
        VERIFY_CONTAINS(cli("undo test.cupel").messages, "trigger, view or virtual table “forget”");
        runElsewhere("DROP TRIGGER forget");
        runElsewhere("DROP TABLE flags");
        runElsewhere("CREATE VIEW flags AS WITH r(id) AS (SELECT 1 UNION ALL SELECT id FROM r) SELECT * FROM r");
        VERIFY_CONTAINS(cli("check test.cupel").messages, "“flags”");
    }

    void aProjectReachesNoFileThatTheUserDidNotChoose()
    {
        m_box->write("private/secret.csv", "id\nsecret\n");
        runElsewhere("UPDATE vendors SET inbox_folder = 'private'");
        const QStringList before = files();
        const Run inbox = cli("inbox test.cupel --settle 0");
        VERIFY_CONTAINS(inbox.messages, "private: The project names this as the inbox of lab");
        QCOMPARE(inbox.code, 1);
        for (const QString sql : {"ATTACH ''made.db'' AS x", "VACUUM INTO ''made.db''",
                                  "SELECT load_extension(''made.so'')", "SELECT readfile(''1.csv'')"}) {
            runElsewhere("REPLACE INTO queries VALUES (1, 'main', 'q', '" + sql + "', NULL)");
            QCOMPARE(cli("export test.cupel q").code, 1);
        }
        runElsewhere("UPDATE queries SET name = '../../made', sql = 'SELECT 1'");
        QCOMPARE(cli("package test.cupel out").code, 1);
        QCOMPARE(files(), before);
        runElsewhere("DELETE FROM queries");
        VERIFY_CONTAINS(QString(cli("inbox test.cupel --settle 0 --allow").out), "secret.csv");
        QCOMPARE(cli("inbox test.cupel --settle 0").out, "No new files.\n");
        runElsewhere("UPDATE vendors SET inbox_folder = '.'");
        QCOMPARE(cli("inbox test.cupel --settle 0").code, 1);
    }

    void textStaysTextFromHeaderToExport()
    {
        SKIP_ON_WINDOWS("A file's name cannot have < in it.");
        m_box->close();
        m_box->write("%1 <b>.csv", "id,<b>,=1+1,%1,\"a\"\"b\",../x\nS2,<b>,=1+1,%1,\"a\"\"b\",../x\n");
        QCOMPARE(
            runCli(m_box->path({}), {"ingest", "test.cupel", "--header-row", "1", "--vendor", "../%2'", "%1 <b>.csv"})
                .code,
            0);
        m_box->write("map.csv", "vendor_id,vendor_column_name,canonical_column_id\n../%2',id,id\n");
        for (const char* line :
             {"load test.cupel mappings map.csv", "create-columns test.cupel",
              "release test.cupel ../%1 --reviewer =1+1", "package test.cupel out --release ../%1",
              "package test.cupel out.xlsx", "package test.cupel out.sqlite", "export-catalog test.cupel catalog",
              "init next.cupel", "load-catalog next.cupel catalog"}) {
            const Run run = cli(line);
            QVERIFY2(run.code == 0, qPrintable(run.messages));
        }
        const QString row = "<b>,'=1+1,%1,\"a\"\"b\",../x";
        VERIFY_CONTAINS(QString(contentsOf(m_box->path("out/gold.csv"))), "S2,," + row);
        VERIFY_CONTAINS(QString(cli("read out.xlsx --sheet gold").out), row);
        VERIFY_CONTAINS(QString(cli("sql test.cupel \"SELECT * FROM gold\"").out), row);
        VERIFY_CONTAINS(QString(cli("export test.cupel provenance").out), "../%2'/%1 <b>.csv!B2");
        QCOMPARE(cli("export next.cupel columns").out, cli("export test.cupel columns").out);
    }

    void aSheetThatHasLostRowsIsNotReadAsShorter_data()
    {
        QTest::addColumn<QString>("damage");
        QTest::newRow("none left") << "DELETE FROM grid_blocks";
        QTest::newRow("of no sheet") << "UPDATE grid_blocks SET grid_id = 99";
        QTest::newRow("the first is gone") << "UPDATE grid_blocks SET block = 1";
    }

    void aSheetThatHasLostRowsIsNotReadAsShorter()
    {
        QFETCH(QString, damage);
        runElsewhere(damage);
        const Run run = cli("export test.cupel gold");
        VERIFY_CONTAINS(run.messages, "a stored sheet has lost some of its rows");
        QCOMPARE(run.code, 1);
    }

    void noValueInTheFileCrashesCupel_data()
    {
        QTest::addColumn<int>("format");
        for (int format = 1; format <= newestFormat(); ++format)
            QTest::addRow("format %d", format) << format;
    }

    /// A value is put where it does not belong, as a bad sector or a stranger might: whatever Cupel then says, it must
    /// not crash. CUPEL_ALL_DAMAGES tries every value in every column.
    void noValueInTheFileCrashesCupel()
    {
        QFETCH(int, format);
        SKIP_ON_WINDOWS("It needs ulimit.");

        m_box->close();
        Database database(m_box->write("sound.cupel", contentsOf(projectOfFormat(format))));
        must(database.open());
        const std::vector<Row> fields = must(database.rows(
            "SELECT t.name AS owner, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = "
            "'table' AND t.name NOT LIKE 'sqlite%' ORDER BY 1, 2"));
        const QMap<QString, QStringList> values{
            {"INTEGER", {"-1", "0", "2", "99999", "2147483647", "9223372036854775807"}},
            {"BLOB", {"x''", "x'28b52ffd'"}},
            {"TEXT",
             {"''", "'x'", "'-'", "'[99999,-5]'", R"('{"range":"C99999:ZZ999999","header_lines":999999}')",
              R"('{"long":{"names":["x"]},"fields":[{}]}')", "'1e999'", "'../x'"}}};
        QStringList damages;
        for (const Row& field : fields)
            for (const QString& value : values.value(field["type"].toString()))
                damages
                    << QString("%1 SET \"%2\" = %3").arg(field["owner"].toString(), field["name"].toString(), value);
        std::ranges::shuffle(damages, QRandomGenerator(1));
        const QStringList onceFatal{"grid_blocks SET row_count = 2147483647", "grids SET column_count = 2147483647",
                                    "vendor_column_mapping SET split_part = 9223372036854775807",
                                    "canonical_column_definitions SET formula = '1e999'",
                                    "grid_blocks SET grid_id = 2147483647"};
        damages = onceFatal + (qEnvironmentVariableIsSet("CUPEL_ALL_DAMAGES") ? damages : damages.first(25));
        qInfo("%d damages", static_cast<int>(damages.size()));
        for (const QString& damage : damages) {
            m_box->write("test.cupel", contentsOf(m_box->path("sound.cupel")));
            runElsewhere("UPDATE OR IGNORE " + damage);
            for (const QString line :
                 {"verify test.cupel", "check test.cupel", "export test.cupel silver",
                  "export test.cupel fact_measurement", "workbook test.cupel sent.xlsx", "undo test.cupel"}) {
                const Run run = runCli(m_box->path({}), QProcess::splitCommand(line), "ulimit -t 60");
                if (run.code < 0 || run.code > 1 || run.messages.contains("Sanitizer"))
                    QTest::qFail(qPrintable(damage + "; " + line + ": " + run.messages.left(300)), __FILE__, __LINE__);
            }
        }
    }
};

QTEST_GUILESS_MAIN(FaultsTest)
#include "faults_test.moc"
