#include "tests/support/command_line.h"
#include "tests/support/sandbox.h"

#include <QJsonDocument>

using namespace cupel;
using namespace cupel::test;

class CliTest : public QObject {
    Q_OBJECT

    Run cli(const QString& line) const
    {
        return runCli(m_box->path({}), QProcess::splitCommand(QString(line).replace(
                                           "CASE", QFileInfo(dataPath("cases/two-vendors")).absoluteFilePath())));
    }

    /// The messages of the first line that fails.
    QString firstFailure(const QStringList& lines) const
    {
        for (const QString& line : lines)
            if (const Run run = cli(line); run.code != 0)
                return line + ": " + run.messages;
        return {};
    }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        QCOMPARE(
            firstFailure({"init p.cupel", "load p.cupel columns \"CASE/columns.csv\"",
                          "load p.cupel mappings \"CASE/mappings.csv\"", "ingest p.cupel --vendor alder \"CASE/alder\"",
                          "ingest p.cupel --vendor birch --received 2025-04-03T10:00:00+02:00 \"CASE/birch/1.csv\""}),
            QString());
    }

    void exportsGoldAndSaysWhatIsMissing()
    {
        const Run run = cli("export p.cupel gold");
        QCOMPARE(run.out, contentsOf(dataPath("cases/two-vendors/gold.csv")));
        QCOMPARE(run.messages, "A draft: 1 record quarantined, 2 attributes unmapped.\n");
        QCOMPARE(cli("export p.cupel gold --bom --semicolons -o out.csv").out, "");
        VERIFY_CONTAINS(QString(contentsOf(m_box->path("out.csv"))), "B-17;2025-03-28;6,8;1204,5\r\n");
        VERIFY_CONTAINS(QString(cli("export p.cupel deliveries").out), "birch,1.csv,2025-04-03T08:00:00Z");
    }

    void worksFindingsAndVersions()
    {
        VERIFY_CONTAINS(QString(cli("export p.cupel findings").out), "C8,ph,six,not_a_number");

        QCOMPARE(cli("correct p.cupel 2 C8 6.1").code, 2);
        QCOMPARE(cli("waive p.cupel 2 --cause above_max --reason r").code, 1);
        VERIFY_CONTAINS(cli("report p.cupel 2 -o report.xlsx").messages, "lists 1 problem");
        QCOMPARE(firstFailure({"waive p.cupel 2 --cell C8 --reason r", "revoke p.cupel 1",
                               "correct p.cupel 2 C8 6.1 --reason typo"}),
                 QString());
        VERIFY_CONTAINS(QString(cli("export p.cupel gold").out), "S-005");
        QCOMPARE(firstFailure({"delete-record p.cupel 2 C8 --reason spilt", "withdraw p.cupel 3"}), QString());
        VERIFY_CONTAINS(QString(cli("check p.cupel").out), "1 deleted, ");
        QVERIFY(!cli("export p.cupel gold").out.contains("B-17"));
        VERIFY_CONTAINS(QString(cli("export p.cupel gold --as-of 2025-05-01").out), "B-17");
        QCOMPARE(cli("restore p.cupel 3").code, 0);
        VERIFY_CONTAINS(QString(cli("reconcile p.cupel vendor:alder vendor:birch").out), "only_in_second,B-17");
        VERIFY_CONTAINS(cli("purge p.cupel 3").messages, "Nothing is purged yet");
        VERIFY_CONTAINS(QString(cli("export p.cupel gold").out), "B-17");
        QCOMPARE(cli("purge p.cupel 3 --confirm").code, 0);
        QVERIFY(!cli("export p.cupel gold").out.contains("B-17"));
        QCOMPARE(cli("undo p.cupel").code, 1);
    }

    void suggestsAndKeepsTheCatalog()
    {
        m_box->write("in/next.csv", "pH (water),extra\n6.5,1\n");
        m_box->write("vendors.csv", "vendor_id,inbox_folder\ncedar,in\n");
        QCOMPARE(firstFailure({"load p.cupel vendors vendors.csv"}), QString());
        VERIFY_CONTAINS(QString(cli("inbox p.cupel --settle 0 --allow").out), "next.csv from cedar: To map:");
        QCOMPARE(cli("inbox p.cupel --settle 0").out, "No new files.\n");
        VERIFY_CONTAINS(QString(cli("suggest p.cupel --top 1 --accept").out), "cedar,pH (water),1,");
        VERIFY_CONTAINS(QString(cli("history p.cupel cedar \"pH (water)\"").out), "unmapped,ph,");
        VERIFY_CONTAINS(cli("remove-column p.cupel ph --dry-run").messages, "values in gold");
        QCOMPARE(firstFailure({"rename-column p.cupel ph reaction", "export-catalog p.cupel catalog", "init q.cupel",
                               "load-catalog q.cupel catalog"}),
                 QString());
        VERIFY_CONTAINS(QString(cli("export q.cupel matrix").out), "reaction,");
    }

    void publishesAndUnpivots()
    {
        QCOMPARE(cli("publish p.cupel out --engine other").code, 2);
        VERIFY_CONTAINS(cli("publish p.cupel out --engine spark").messages, "3 new tables in bronze");
        QVERIFY(QFile::exists(m_box->path("out/run.py")));
        m_box->write("new.csv", "id,ph\nS1,6\n");
        VERIFY_CONTAINS(QString(cli("unpivot new.csv").out), "\"lab_provided_value\":\"6\",\"cell\":\"B2\"");
        QCOMPARE(cli("unpivot new.csv --into out").code, 2);
        QCOMPARE(cli("unpivot new.csv --into out --vendor alder --received 2025-06-01").code, 0);
        QCOMPARE(QDir(m_box->path("out/bronze/vendor=alder/received=2025-06-01")).entryList(QDir::Files).size(), 1);
    }

    void releasesAndQueries()
    {
        QCOMPARE(cli("release p.cupel spring --reviewer r").code, 1);
        QCOMPARE(firstFailure({"correct p.cupel 2 C8 6.1 --reason typo", "ignore-rest p.cupel alder",
                               "ignore-rest p.cupel birch", "release p.cupel spring --reviewer r"}),
                 QString());
        const QByteArray gold = cli("export p.cupel gold").out;
        QCOMPARE(cli("correct p.cupel 2 C8 6.2 --reason again").code, 0);
        QCOMPARE(cli("export p.cupel gold --release spring").out, gold);
        VERIFY_CONTAINS(QString(cli("trace p.cupel ph S-005 --release spring").out), "Corrected to “6.1”");
        VERIFY_CONTAINS(QString(cli("diff p.cupel spring").out), "S-005,ph,6.1,6.2,correction: again");
        VERIFY_CONTAINS(QString(cli("verify p.cupel").out), "and 1 release. Nothing is damaged.");
        QCOMPARE(cli("sql p.cupel \"SELECT count(*) AS n FROM decisions\"").out, "n\n1\n");
        QCOMPARE(cli("sql p.cupel \"DROP TABLE gold\"").code, 1);
    }

    void tracesByKeyOrRow()
    {
        const QByteArray out = cli("trace p.cupel copper_ppm B-17").out;
        const QJsonDocument trace = QJsonDocument::fromJson(out);
        QCOMPARE(trace["value"], "1204.5");
        QCOMPARE(trace["source"]["cell"], "D2");
        QCOMPARE(trace["source"]["lab_provided_attribute"], "cu_total");
        QCOMPARE(trace["source"]["lab_provided_value"], "1.204,5");
        QCOMPARE(cli("trace p.cupel col_copper --row 5").out, out);
    }

    void checkFailsUntilNothingIsOpen()
    {
        const Run run = cli("check p.cupel");
        QCOMPARE(run.code, 1);
        VERIFY_CONTAINS(QString(run.out), "7 records: 6 valid, 1 quarantined");
        QCOMPARE(firstFailure({"create-columns p.cupel", "layout p.cupel 2-messy.csv --comment-rows 8", "check p.cupel",
                               "undo p.cupel"}),
                 QString());
        QCOMPARE(cli("check p.cupel").code, 1);
        QCOMPARE(firstFailure({"redo p.cupel", "check p.cupel"}), QString());
    }

    void readsWithoutAProject()
    {
        m_box->write("é.txt", "Title\na;b\n=1;2\n");
        QCOMPARE(cli("read é.txt").out, "a,b\n'=1,2\n");
        QCOMPARE(cli("read é.txt --grid --verbatim").out, "Title,\na,b\n=1,2\n");
        QCOMPARE(cli("read é.txt --delimiter none --header-row 2").out, "a;b\n'=1;2\n");
        QCOMPARE(cli("read é.txt --field 1,1,x --field 2,9,y").out, "x,y\nT,itle\na,;b\n=,1;2\n");
    }

    void doesWhatTheWindowCan()
    {
        QCOMPARE(cli("preview-key p.cupel date_received").out,
                 "6 records become 4 rows; 5 values overwritten; 5 conflicts; 1 quarantined\n");
        QCOMPARE(cli("preview-mapping p.cupel birch cu_total ph").out,
                 "2 of 2 read, 2 in disagreement with another attribute\n");
        QCOMPARE(cli("original p.cupel 1.csv").out, contentsOf(dataPath("cases/two-vendors/birch/1.csv")));
        QCOMPARE(firstFailure({"remove-column p.cupel date_received", "move-column p.cupel copper_ppm 1",
                               "unmap p.cupel birch acidity", "remove p.cupel 1-clean.csv",
                               "assign p.cupel 2-messy.csv --dataset later", "reread p.cupel 1.csv --range A1:D2",
                               "seen p.cupel 2"}),
                 QString());
        QCOMPARE(cli("export p.cupel gold").out, "copper_ppm,sample_barcode,ph\n1204.5,B-17,\n");
        VERIFY_CONTAINS(QString(cli("export p.cupel bronze --dataset later").out), "S-003");
    }

    void exitCodes_data()
    {
        QTest::addColumn<int>("code");
        QTest::addColumn<QString>("message");
        QTest::newRow("") << 2 << "Usage";
        QTest::newRow("polish p.cupel") << 2 << "“polish” is not a command";
        QTest::newRow("ingest p.cupel a.csv") << 2 << "--vendor";
        QTest::newRow("ingest p.cupel --vendor v --received soon a.csv") << 2 << "not a time";
        QTest::newRow("read a.csv --header-row x") << 2 << "--header-row";
        QTest::newRow("export p.cupel platinum") << 2 << "gold";
        QTest::newRow("trace p.cupel ph") << 2 << "--row";
        QTest::newRow("init p.cupel") << 1 << "never overwrites";
        QTest::newRow("read a.csv") << 1 << "a.csv: There is no such file";
        QTest::newRow("ingest p.cupel --vendor v a.csv") << 1 << "a.csv";
        QTest::newRow("check \"CASE/gold.csv\"") << 1 << "not a Cupel project";
        QTest::newRow("check p.cupel --dataset other") << 1 << "no dataset";
        QTest::newRow("trace p.cupel ph S-005") << 1 << "No row of gold";
        QTest::newRow("export p.cupel gold -o p.cupel") << 1 << "would destroy";
        QTest::newRow("undo test.cupel") << 1 << "is open in";
        QTest::newRow("ingest p.cupel --vendor birch \"CASE/birch\"") << 0 << "skipped";
    }

    void exitCodes()
    {
        QFETCH(QString, message);
        const QByteArray before = contentsOf(m_box->path("p.cupel"));
        const Run run = cli(QTest::currentDataTag());
        QTEST(run.code, "code");
        VERIFY_CONTAINS(run.messages, message);
        QCOMPARE(run.out, "");
        QVERIFY(contentsOf(m_box->path("p.cupel")) == before);
    }
};

QTEST_GUILESS_MAIN(CliTest)
#include "cli_test.moc"
