// Reading again, correcting a row and loading a catalog back change what was asked for, and nothing else.
#include "core/bronze/deliveries.h"
#include "tests/support/command_line.h"
#include "tests/support/older_reading.h"

using namespace cupel;
using namespace cupel::test;

class SecondThoughtsTest : public QObject {
    Q_OBJECT

    Run cli(const QString& line)
    {
        m_box->close();
        Run run = runCli(m_box->path({}), QProcess::splitCommand(line));
        m_box->reopen();
        return run;
    }

    QString gold() const { return m_box->sketch("gold", {"id", "ph", "zinc"}); }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,data_type,is_key\nid,,true\nph,numeric\nzinc,numeric\nday,date\n");
    }

    void readingAgainKeepsItsOwnLayoutAndTakesNoSiblings()
    {
        m_box->ingest("lab", "id,ph,zinc\nS1,6,1\nS-2,7,2\nS3,8,3\n", "--comment-rows 3");
        m_box->ingest("lab", "id,ph,zinc\nS4,5,4\n", "--range A1:B");
        const QString tables = m_box->sketch("tables");
        const QString feeds = m_box->sketch("feeds");
        QCOMPARE(gold(), "S1,6,1 / S3,8,3 / S4,5,");
        QCOMPARE(cli("reread test.cupel 1.csv").code, 0);
        QCOMPARE(gold(), "S1,6,1 / S3,8,3 / S4,5,");
        QCOMPARE(m_box->sketch("tables"), tables);
        QCOMPARE(m_box->sketch("feeds"), feeds);
    }

    void aLayoutThatNoLongerFitsIsProposedAfresh()
    {
        m_box->ingest("lab", "id;ph;zinc\nS1;6;1\n", "--delimiter |");
        m_box->ingest("lab", "id,ph,zinc\nS4,5,4\n", "--range A1:B");
        VERIFY_CONTAINS(cli("reread test.cupel 1.csv --delimiter ;").messages, "check its layout");
        VERIFY_CONTAINS(gold(), "S1,6,1");
    }

    void aLongLayoutOutlivesAChangeOfEncoding()
    {
        m_box->ingest("lab", "id,Größe,Wert\nS1,ph,6\nS1,zinc,2\n",
                      "--encoding windows-1252 --long-name GrÃ¶ÃŸe --long-value Wert");
        QCOMPARE(gold(), "S1,6,2");
        QCOMPARE(cli("reread test.cupel 1.csv --encoding utf-8").code, 0);
        QCOMPARE(gold(), "S1,6,2");
    }

    void verifyNamesWhatReadsDifferentlyAndOneStepReadsItAgain()
    {
        m_box->ingest("lab", "id,ph\nS1,6\n");
        m_box->ingest("lab", "id,ph\nS2,7\n");
        m_box->ingest("lab", "id|ph\nS3|8\n", "--delimiter |");
        QVERIFY(!cli("verify test.cupel").out.contains("differently"));
        storeOlderReading(*m_box, 1, {{"id", "S1"}, {"ph", "66"}});
        storeOlderReading(*m_box, 3, {{"id", "S3"}, {"ph", "88"}});
        QCOMPARE(cli("release test.cupel first --reviewer ann").code, 0);
        const Run run = cli("verify test.cupel");
        QCOMPARE(run.code, 0);
        VERIFY_CONTAINS(run.out, "1.csv (delivery 1) would now read differently: B2 was “66” and would be “6”.");
        QCOMPARE(run.out.count("differently"), 2);
        VERIFY_CONTAINS(cli("reread test.cupel --changed").messages, "Read 2 files again");
        QCOMPARE(gold(), "S1,6, / S2,7, / S3,8,");
        VERIFY_CONTAINS(m_box->sketch("deliveries", {"read_options"}), "|");
        QVERIFY(cli("verify test.cupel").out.startsWith("Checked"));
        VERIFY_CONTAINS(cli("reread test.cupel --changed").messages, "Nothing changed");
        QCOMPARE(cli("undo test.cupel").code, 0);
        QCOMPARE(gold(), "S1,66, / S2,7, / S3,88,");
        for (const QString rest : {"", "1.csv --changed", "--changed --delimiter ,"})
            QCOMPARE(cli("reread test.cupel " + rest).code, 2);
    }

    void aKeyIsCorrectedInTheWholeRowAsOneStep()
    {
        m_box->ingest("lab", "id,ph\nS1,6\nS2,7\n");
        m_box->ingest("lab", "zinc,id\n3,S1\nbad,S1\n");
        VERIFY_CONTAINS(cli("correct test.cupel 1.csv A2 S9 --whole-row --reason typo").messages, "in 3 records");
        QCOMPARE(m_box->sketch("records", {"id"}), "S9 / S2 / S9 / S9");
        QCOMPARE(cli("undo test.cupel").code, 0);
        QCOMPARE(m_box->sketch("records", {"id"}), "S1 / S2 / S1 / S1");
        VERIFY_CONTAINS(cli("correct test.cupel 2.csv B3 S9 --whole-row --reason typo").messages,
                        "gives no value to a row");
    }

    void theWholeRowIsOnlyTheRecordsWithThatValue()
    {
        m_box->ingest("lab", "id,ph,day\nS1,6,2025-03-24\nS1,7,\nS1,6.0,\nS2,6,\n");
        m_box->ingest("lab", "id,day\nS1,24.03.2025\n");
        QCOMPARE(cli("correct test.cupel 1.csv B2 5 --whole-row --reason typo").code, 0);
        QCOMPARE(m_box->sketch("records", {"ph"}), "5 / 7 / 5 / 6 / ");
        VERIFY_CONTAINS(cli("correct test.cupel 2.csv B2 04.03.2025 --whole-row --reason typo").messages,
                        "could mean something else");
    }

    void aStaleDecisionLoadsBackAndStaysStale_data()
    {
        QTest::addColumn<Cells>("older");
        QTest::newRow("another text") << Cells{{"id", "S1"}, {"ph", "66"}};
        QTest::newRow("another record") << Cells{{"id", "S7"}, {"ph", "6"}};
    }

    void aStaleDecisionLoadsBackAndStaysStale()
    {
        QFETCH(const Cells, older);
        m_box->ingest("lab", "id,ph\nS1,6\n");
        storeOlderReading(*m_box, 1, older);
        for (const char* line : {"correct test.cupel 1.csv B2 5 --reason typo", "reread test.cupel --changed",
                                 "export-catalog test.cupel folder", "export test.cupel decisions -o decisions.csv"})
            QCOMPARE(cli(line).code, 0);
        const std::vector<Decision> before = m_box->project().catalog()->all<Decision>();
        for (const char* line : {"load-catalog test.cupel folder", "load test.cupel decisions decisions.csv",
                                 "revoke test.cupel 1", "load-catalog test.cupel folder"}) {
            const Run run = cli(line);
            QVERIFY2(run.code == 0, qPrintable(run.messages));
            QCOMPARE(gold(), "S1,6,");
        }
        QVERIFY(m_box->project().catalog()->all<Decision>() == before);
    }

    void aTableMovedElsewhereHasAHeaderOfOneLine()
    {
        const Layout tall{.firstLine = 2, .endLane = 3, .headerLines = 2, .unitLine = 4, .leftOut = {6, 9}};
        const Layout below = movedTo(tall, {6, 12, 0, 3});
        QCOMPARE(below.firstRecordLine(), 7);
        QCOMPARE(below.leftOut, std::vector<int64_t>{9});
        QCOMPARE(movedTo(tall, {3, 12, 0, 3}).firstRecordLine(), 4);
        QCOMPARE(movedTo(tall, {2, 8, 0, 2}).firstRecordLine(), 4);
        const Layout beside = movedTo(tall, {2, 12, 4, 6});
        QVERIFY(beside.headerLines == 1 && beside.unitLine == Layout::noLine && beside.leftOut.empty());
    }
};

QTEST_GUILESS_MAIN(SecondThoughtsTest)
#include "second_thoughts_test.moc"
