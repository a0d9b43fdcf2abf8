// Kills, full disks, damage and second users. CUPEL_KILLS sets the number of kills.
#include "core/release/release.h"
#include "core/release/repair.h"
#include "core/release/verify.h"
#include "core/store/sharing.h"
#include "core/write/files.h"
#include "tests/support/command_line.h"
#include "tests/support/sandbox.h"

#include <QElapsedTimer>
#include <QRandomGenerator>
#include <QSysInfo>

using namespace cupel;
using namespace cupel::test;

namespace {

constexpr int recordsPerFile = 9000;

QByteArray fileNumber(int number)
{
    QByteArray bytes = "id,note\n";
    for (int record = 0; record < recordsPerFile; ++record)
        bytes +=
            QByteArray::number(number * recordsPerFile + record) + ",note " + QByteArray::number(record * 7919) + '\n';
    return bytes;
}

} // namespace

class SurvivalTest : public QObject {
    Q_OBJECT

    void startAnew()
    {
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name,is_key\nid,true\nnote\n");
        m_box->ingest("lab", fileNumber(0));
    }

    void runElsewhere(const QString& sql) const
    {
        Database database(m_box->path());
        must(database.open());
        must(database.run(sql));
    }

    QString damage() { return must(verifyProject(m_box->path(), m_job)).damage.join(' '); }

    /// A command of each kind in turn, and what it leaves behind when it is done.
    QStringList commandFor(int round) const
    {
        const QString name = "n" + QString::number(round);
        const std::array<QStringList, 4> commands{
            {{"ingest", m_box->path(), "--vendor", "lab", m_box->write(name, fileNumber(round + 1))},
             {"load", m_box->path(), "columns",
              m_box->write(name + ".csv", "canonical_column_name\n" + name.toUtf8() + "\nother " + name.toUtf8())},
             {"release", m_box->path(), name, "--reviewer", "reviewer"},
             {"export", m_box->path(), "gold", "-o", m_box->path(name + ".out")}}};
        return commands[round % commands.size()];
    }

    /// Whether all of the round's command is there. Fails if only a part of it is.
    Result<bool> isDone(int round)
    {
        const QString name = "n" + QString::number(round);
        const SnapshotPtr now = m_box->snapshot();
        const Catalog& catalog = now->catalog();
        const bool hasColumn = catalog.columnCalled(mainDataset, name) != nullptr;
        const bool isExported = QFile::exists(m_box->path(name + ".out"));
        if (now->gold->rowCount() != std::ssize(catalog.all<Delivery>()) * recordsPerFile ||
            hasColumn != (catalog.columnCalled(mainDataset, "other " + name) != nullptr) ||
            (isExported && contentsOf(m_box->path(name + ".out")).count('\n') != now->gold->rowCount() + 1))
            return fail("Half of round " + name + " is there.");
        return hasColumn || isExported || catalog.all<Delivery>().back().fileName == name ||
               releaseNamed(m_box->project(), name).has_value();
    }

    std::unique_ptr<Sandbox> m_box;
    Job m_job;

private Q_SLOTS:
    void init() { startAnew(); }

    void aKillLosesNothingAndLeavesNoHalf()
    {
        QRandomGenerator dice(1);
        const int wanted = qEnvironmentVariableIsSet("CUPEL_KILLS") ? qEnvironmentVariableIntValue("CUPEL_KILLS") : 12;
        std::array<int, 4> milliseconds{};
        int kills = 0;
        int round = 0;
        for (; kills < wanted; ++round) {
            if (round % 8 == 0)
                startAnew();
            m_box->close();
            QProcess process;
            QElapsedTimer timer;
            timer.start();
            process.start(CUPEL_CLI, commandFor(round));
            // The first of each kind runs to its end, to learn how long it takes.
            int& usual = milliseconds[round % milliseconds.size()];
            if (!process.waitForFinished(usual == 0 ? -1 : dice.bounded(usual / 3, usual + 2))) {
                process.kill();
                process.waitForFinished(-1);
            }
            const bool isKilled = process.exitStatus() == QProcess::CrashExit;
            QVERIFY2(isKilled || process.exitCode() == 0, process.readAllStandardError());
            kills += isKilled ? 1 : 0;
            usual = isKilled ? usual + 1 : static_cast<int>(timer.elapsed());
            QCOMPARE(damage(), "");
            // A kill between making the lock and writing it leaves it empty, and only that needs a person's word.
            if (const auto holder = holderOf(m_box->path()); holder && holder->process == 0)
                VERIFY_OK(takeOver(m_box->path()));
            m_box->reopen();
            QVERIFY(must(isDone(round)) || isKilled);
        }
        qInfo("%d kills in %d commands", kills, round);
    }

    void aFullDiskLosesNothing()
    {
        SKIP_ON_WINDOWS("It needs ulimit.");
        for (const int round : {0, 2, 3}) {
            m_box->close();
            const qint64 blocks = round == 3 ? 8 : QFileInfo(m_box->path()).size() / 1024;
            const Run run =
                runCli(m_box->path({}), commandFor(round), R"(trap "" XFSZ; ulimit -f )" + QString::number(blocks));
            QCOMPARE(run.code, 1);
            VERIFY_CONTAINS(run.messages, "room");
            QCOMPARE(damage(), "");
            m_box->reopen();
            QVERIFY(!must(isDone(round)));
        }
    }

    void aSourceThatChangesIsRefused()
    {
        const QString path = m_box->write("growing.csv", "id\n1\n");
        ByteStream bytes = must(streamFile(path));
        QCOMPARE(must(bytes.next()), "id\n1\n");
        m_box->write("growing.csv", "id\n");
        VERIFY_CONTAINS(errorOf(bytes.next()), "changed while it was read");
    }

    void anExportNeverReplacesASource()
    {
        const auto write = [&](const QString& path) {
            return writeFile(path, m_box->path(), [](QIODevice& out) { return writeAll(out, "x"); });
        };
        VERIFY_CONTAINS(errorOf(write(m_box->path("1.csv"))), "a file that a vendor sent");
        QCOMPARE(contentsOf(m_box->path("1.csv")), fileNumber(0));
        VERIFY_OK(write(m_box->write("like.csv", fileNumber(0).replace("note", "nose"))));
    }

    void damagedCellsAreRebuiltFromTheOriginal()
    {
        m_box->ingest("lab", "id|note\nS1|a,b\n", "--delimiter |");
        const QString gold = m_box->sketch("gold");
        m_box->close();
        runElsewhere("UPDATE chunks SET data = x'00' WHERE column_index <> 0");
        m_box->reopen();
        VERIFY_CONTAINS(damage(), "are damaged");
        QCOMPARE(must(repairProject(m_box->project(), m_job)).notices.size(), 2);
        QCOMPARE(damage(), "");
        QCOMPARE(m_box->sketch("gold"), gold);
        m_box->close();
        runElsewhere("DELETE FROM chunks");
        runElsewhere("DELETE FROM original_pieces WHERE original_id = 1");
        m_box->reopen();
        QCOMPARE(must(repairProject(m_box->project(), m_job)).errors.front().text(),
                 "1.csv: The stored original is damaged. Restore the project from a copy.");
    }

    void aNearlyEmptyTableIsStoredWholeAndMended()
    {
        constexpr int keys = 400;
        constexpr int records = 12'000;
        QByteArray lines;
        for (int record = 0; record < records; ++record)
            lines += QString(R"({"id":"S%1","k%2":%1})").arg(record).arg(record * 7 % keys).toUtf8() + '\n';
        m_box->ingestPaths("sparse", {m_box->write("sparse.jsonl", lines)});
        const auto isWhole = [&] {
            const BronzePtr bronze = m_box->snapshot()->silver->bronze;
            const int table = static_cast<int>(bronze->tables.size()) - 1;
            bool areRight = must(originOf(*bronze->store, *bronze->table(table).grid, {records, 0})).contains("12000");
            for (const int key : {0, 7, keys - 1}) {
                RecordCursor cells =
                    bronze->cursor(table, attributeNamed(bronze->table(table), 'k' + QString::number(key)));
                for (int record = 0; record < records; ++record)
                    areRight &= cells.at(record).text == (record * 7 % keys == key ? std::to_string(record) : "");
            }
            return areRight;
        };
        m_box->reopen();
        QVERIFY(isWhole());
        m_box->close();
        runElsewhere("UPDATE chunks SET data = x'05' WHERE column_index = -3");
        m_box->reopen();
        VERIFY_CONTAINS(damage(), "are damaged");
        must(repairProject(m_box->project(), m_job));
        QCOMPARE(damage(), "");
        QVERIFY(isWhole());
    }

    void aBackupOfAnOpenProjectIsWhole()
    {
        VERIFY_OK(backUp(m_box->path(), m_box->path("copy.cupel")));
        VERIFY_CONTAINS(errorOf(backUp(m_box->path(), m_box->path("copy.cupel"))), "never overwrites");
        QCOMPARE(must(verifyProject(m_box->path("copy.cupel"), m_job)).damage, QStringList());
        QCOMPARE(must(Project::open(m_box->path("copy.cupel"), Access::Write))->history().undoName, "Add 1.csv");
    }

    void aLockThatNobodyHereHoldsCanBeTakenOver_data()
    {
        QTest::addColumn<QString>("lock");
        QTest::addColumn<QString>("refusal");
        QTest::newRow("empty") << ""
                               << "does not say by whom";
        QTest::newRow("garbled") << "?\n"
                                 << "does not say by whom";
        // This process runs, so that the lock is not cleared where the computer has no id of its own.
        QTest::newRow("same name, another machine")
            << QString("%1\nsurvival_test\n%2\nabc\n\nann\n")
                   .arg(QString::number(QCoreApplication::applicationPid()),
                        qEnvironmentVariable("COMPUTERNAME", QSysInfo::machineHostName()))
            << "another computer named " + qEnvironmentVariable("COMPUTERNAME", QSysInfo::machineHostName()) +
                   "), by ann.";
    }

    void aLockThatNobodyHereHoldsCanBeTakenOver()
    {
        QFETCH(const QString, lock);
        QFETCH(const QString, refusal);
        m_box->close();
        m_box->write("test.cupel.lock", lock.toUtf8());
        const Run refused = runCli(m_box->path({}), {"undo", "test.cupel"});
        VERIFY_CONTAINS(refused.messages, refusal);
        VERIFY_CONTAINS(refused.messages, "(unlock)");
        QCOMPARE(runCli(m_box->path({}), {"unlock", "test.cupel"}).code, 0);
        m_box->reopen();
    }

    void aLockNamesThePersonAndHoldsAgainstUnlock()
    {
        const Run run = runCli(m_box->path({}), {"unlock", "test.cupel"});
        QCOMPARE(run.code, 1);
        SKIP_ON_WINDOWS("The lock does not name the person.");
        VERIFY_CONTAINS(run.messages, "), by " + currentAuthor() + '.');
    }

    void aCommitWaitsUntilItsJournalIsGoneForGood()
    {
        constexpr int extra = 3;
        QVariant level;
        must(m_box->project().query([&](Database& database) {
            return database.value("PRAGMA synchronous").map([&](const QVariant& value) { level = value; });
        }));
        QCOMPARE(level.toInt(), extra);
    }

    void anOutputThatDoesNotFitSaysWhyAndLeavesNothing()
    {
#ifndef Q_OS_LINUX
        QSKIP("It needs ulimit and /dev/full.");
#endif
        // The smaller one is all in Qt's buffer until the end.
        for (const int records : {400, 9000}) {
            Sandbox box;
            box.define("canonical_column_name\nid\n");
            box.ingest("lab", "id\n" + QByteArray("sample\n").repeated(records));
            for (const QString line : {"export test.cupel gold -o out", "package test.cupel out",
                                       "publish test.cupel pipeline --engine duckdb"}) {
                const Run run = runCli(box.path({}), line.split(' '), R"(trap "" XFSZ; ulimit -f 1)");
                // SQLite writes the published catalog, and does not pass the system's words on.
                VERIFY_CONTAINS(run.messages, line.startsWith("publish") ? "has room" : "File too large");
                QCOMPARE(run.code, 1);
                QVERIFY(!QFile::exists(box.path("out")));
            }
        }
        VERIFY_CONTAINS(runCli(m_box->path({}), {"export", "test.cupel", "log"}, "exec >/dev/full").messages,
                        "The drive is full.");
    }

    void aLockFromAnotherComputerCanBeTakenOver()
    {
        VERIFY_OK(takeOver(m_box->path()));
        VERIFY_CONTAINS(errorOf(must(Project::open(m_box->path(), Access::Read))->step(Direction::Undo)),
                        "is open in survival_test");
        SKIP_ON_WINDOWS("An open file cannot be removed.");
        QFile::remove(lockPathOf(m_box->path()));
        m_box->write("test.cupel.lock", "512\ncupel\nanother-computer\n");
        VERIFY_CONTAINS(errorOf(Project::open(m_box->path(), Access::Write)), "process 512 on another-computer");
        VERIFY_OK(takeOver(m_box->path()));
        const ProjectPtr taker = must(Project::open(m_box->path(), Access::Write));
        VERIFY_OK(taker->step(Direction::Undo));
        VERIFY_CONTAINS(errorOf(m_box->load("columns", "canonical_column_name\nlate\n")),
                        "Another program has changed the project");
        VERIFY_OK(taker->step(Direction::Redo));
    }
};

QTEST_GUILESS_MAIN(SurvivalTest)
#include "survival_test.moc"
