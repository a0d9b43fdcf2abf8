// Holds the manual to the product: its commands run, its links lead somewhere, and it names every command.
#include "tests/support/command_line.h"
#include "tests/support/sandbox.h"

#include <QRegularExpression>

using namespace cupel;
using namespace cupel::test;

namespace {

const QDir checkout(dataPath("../.."));

QStringList pages()
{
    return QDir(checkout.filePath("docs")).entryList({"*.md"}).replaceInStrings(QRegularExpression("^"), "docs/")
           << "README.md";
}

QStringList allIn(const QString& text, const QString& pattern)
{
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    return found;
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyExampleOfTheCommandLineRuns_data()
    {
        QTest::addColumn<QString>("script");
        for (const QString& page : pages()) {
            QStringList blocks = allIn(contentsOf(checkout.filePath(page)), "(?s)```sh\n(.*?)```");
            blocks.removeIf([](const QString& block) { return !block.startsWith("cupel-cli"); });
            if (!blocks.isEmpty())
                QTest::newRow(qPrintable(page)) << blocks.join(QString());
        }
    }

    void everyExampleOfTheCommandLineRuns()
    {
        SKIP_ON_WINDOWS("It needs bash.");

        QFETCH(const QString, script);
        const Sandbox box;
        for (const char* folder : {"resources", "tests"})
            QFile::link(checkout.absoluteFilePath(folder), box.path(folder));
        // `check` exits with 1 while there is open work. pipeline_test is where a missing DuckDB is reported.
        const QString setUp = "set -e; export USER=steward PATH=$(dirname \"$0\"):$PATH\n"
                              "cupel-cli() { command cupel-cli \"$@\" || [[ $? == 1 && $1 == check ]]; }\n"
                              "command -v duckdb || duckdb() { :; }\n";
        const Run run = runCli(box.path({}), {"--version"}, setUp + script + ':');
        QVERIFY2(run.code == 0, qPrintable(run.messages));
    }

    void everyLinkLeadsSomewhere()
    {
        QStringList broken;
        for (const QString& page : pages()) {
            for (const QString& link : allIn(contentsOf(checkout.filePath(page)), "\\]\\((?!https:)(.+?)\\)")) {
                const QUrl target = QUrl::fromLocalFile(checkout.absoluteFilePath(page)).resolved(link);
                const bool exists = QFile::exists(target.toLocalFile());
                QStringList anchors = allIn(exists ? contentsOf(target.toLocalFile()) : "", "(?m)^#+ (.*)");
                anchors.replaceInStrings(QRegularExpression("[^\\w -]"), "").replaceInStrings(" ", "-");
                if (!exists || (target.hasFragment() && !anchors.contains(target.fragment(), Qt::CaseInsensitive)))
                    broken << page + ": " + link;
            }
        }
        QCOMPARE(broken.join(", "), "");
    }

    void everyPageStartsWithItsTitle()
    {
        for (const QString& page : pages())
            QVERIFY2(contentsOf(checkout.filePath(page)).startsWith("# "), qPrintable(page));
    }

    void theReferenceHasEveryCommand()
    {
        const QStringList commands = allIn(runCli(QDir::tempPath(), {"--help"}).out, "(?m)^  ([a-z][a-z-]*) ");
        QVERIFY(commands.contains("ingest"));
        const QString reference = contentsOf(checkout.filePath("docs/cli.md"));
        for (const QString& command : commands)
            QVERIFY2(reference.contains('`' + command + ' '), qPrintable(command));
    }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
