// tests/data/formats has a project of each format, as the Cupel of its day saved it, with what that Cupel exported.
#include "core/load/catalog_table.h"
#include "core/release/export.h"
#include "core/release/release.h"
#include "core/release/verify.h"
#include "core/store/migration.h"
#include "tests/support/sandbox.h"

#include <QBuffer>

#include <QLockFile>
#include <zstd.h>

using namespace cupel;
using namespace cupel::test;

namespace {

size_t takeNumber(QByteArray& bytes)
{
    size_t number = 0;
    for (int shift = 0;; shift += 7) {
        const auto byte = static_cast<uint8_t>(bytes.front());
        bytes.remove(0, 1);
        number |= size_t{byte & 127U} << shift;
        if (byte < 128)
            return number;
    }
}

/// By nothing but docs/project-file.md: the cell in this row and column, both from 0.
QString cellByTheDocs(Database& database, qlonglong grid, int row, int column)
{
    for (const Row& block :
         must(database.rows("SELECT block, row_count FROM grid_blocks WHERE grid_id = ? ORDER BY block", {grid}))) {
        const int rows = block["row_count"].toInt();
        if (row >= rows) {
            row -= rows;
            continue;
        }
        const Row chunk = must(database.rows("SELECT * FROM chunks WHERE grid_id = ? AND block = ? AND column_index IN "
                                             "(?, -2)",
                                             {grid, block["block"], column}))
                              .at(0);
        const QByteArray frame = chunk["data"].toByteArray();
        QByteArray body(static_cast<qsizetype>(ZSTD_getFrameContentSize(frame.data(), frame.size())), '\0');
        ZSTD_decompress(body.data(), body.size(), frame.data(), frame.size());
        if (chunk["column_index"].toInt() == -2) {
            for (int passed = -1; passed < column; ++passed) {
                const size_t length = takeNumber(body);
                body.remove(0, length);
            }
            if (takeNumber(body) == 0)
                return {};
        }
        std::vector<size_t> ends{0};
        while (std::ssize(ends) <= rows)
            ends.push_back(ends.back() + takeNumber(body) / 2);
        return body.mid(ends[row], ends[row + 1] - ends[row]);
    }
    return "(beyond the grid)";
}

Status addNotes(Database& database)
{
    return database.run("ALTER TABLE datasets ADD COLUMN notes TEXT");
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormatOpensVerifiesAndExportsAsItDid()
    {
        for (int format = 1; format <= newestFormat(); ++format) {
            const QDir kept = QFileInfo(projectOfFormat(format)).dir();
            const Sandbox box;
            const QString path = box.write("old.cupel", contentsOf(projectOfFormat(format)));
            Job job;
            const Verification found = must(verifyProject(path, job));
            QCOMPARE(found.damage, QStringList());
            const ProjectPtr project = must(Project::open(path, Access::Write));
            const QFileInfoList exports = kept.entryInfoList({"*.csv"});
            QVERIFY(exports.size() > 20);
            for (const QFileInfo& file : exports) {
                // TABLE.csv, or TABLE.RELEASE.csv.
                QBuffer out;
                out.open(QIODevice::WriteOnly);
                VERIFY_OK(exportCsv(*project, {.release = file.completeSuffix().chopped(3).remove('.')},
                                    file.baseName(), {}, out, job));
                // A table of the catalog may have gained columns at its end.
                const QByteArray old = contentsOf(file.filePath());
                const auto widthOf = [](const QByteArray& csv) { return csv.left(csv.indexOf('\r')).count(','); };
                const qsizetype gained = catalogTable(file.baseName()) ? widthOf(out.data()) - widthOf(old) : 0;
                const QString now = QString::fromUtf8(out.data())
                                        .remove(QRegularExpression(QString("(,\\w*){%1}(?=\r\n)").arg(gained)));
                QCOMPARE(file.fileName() + now, file.fileName() + old);
            }
            int steps = 0;
            while (project->step(Direction::Undo))
                ++steps;
            QVERIFY(steps > 10 && project->catalog()->all<Delivery>().empty());
        }
    }

    /// Else a corrected result would make verify call an old release damaged.
    void aReleaseOfAnOlderFormatIsOfAnotherVersion()
    {
        for (int format = 1; format < newestFormat(); ++format) {
            const Sandbox box;
            const QString path = box.write("old.cupel", contentsOf(projectOfFormat(format)));
            QVERIFY(must(releasesOf(*must(Project::open(path, Access::Read)))).back().engineVersion != CUPEL_VERSION);
        }
    }

    void theKeptProjectOfTheNewestFormatUsesEveryTable()
    {
        const Sandbox box;
        Database database(box.write("kept.cupel", contentsOf(projectOfFormat(newestFormat()))));
        must(database.open());
        QCOMPARE(must(database.value("PRAGMA user_version")).toInt(), newestFormat());
        QStringList empty;
        for (const Row& table : must(database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")))
            if (must(database.value("SELECT count(*) FROM " + table["name"].toString())) == 0)
                empty << table["name"].toString();
        QCOMPARE(empty, QStringList());
    }

    void aMigratedProjectHasTheTablesOfANewOne()
    {
        const Sandbox box;
        const QString path = box.write("old.cupel", contentsOf(projectOfFormat(1)));
        QVERIFY(!must(Project::open(path, Access::Write))->catalog()->all<VocabularyEntry>().empty());
        const auto columnsIn = [](const QString& file) {
            Database database(file);
            must(database.open());
            return must(database.rows("SELECT t.name AS owner, c.name, c.type FROM sqlite_schema t, "
                                      "pragma_table_info(t.name) c ORDER BY 1, c.cid"));
        };
        QVERIFY(columnsIn(path) == columnsIn(box.path()));
    }

    void readingAnOlderProjectLeavesItAsItIs()
    {
        const Sandbox box;
        const QByteArray bytes = contentsOf(projectOfFormat(1));
        const QString path = box.write("old.cupel", bytes);
        Job job;
        QLockFile lock(path + ".lock");
        for (const bool isInUse : {false, true}) {
            QVERIFY(!isInUse || lock.tryLock());
            QVERIFY(must(must(Project::open(path, Access::Read))->snapshot(mainDataset, job))->gold->rowCount() > 0);
            QCOMPARE(contentsOf(path), bytes);
        }
        QCOMPARE(QDir(box.path({})).entryList({"old*.cupel"}), QStringList{"old.cupel"});
    }

    void bronzeCanBeReadByTheDocsAlone()
    {
        Sandbox box;
        box.ingest("lab", "Report\n\nid,note,none\nS1,é,\nS2,,\n");
        QByteArray large = "id,note\n";
        for (int row = 0; row < 9000; ++row)
            large += 'S' + QByteArray::number(row) + ',' + QByteArray(row % 150, 'x') + '\n';
        box.ingest("lab", large);
        const Cells bronze = box.table("bronze");
        const auto at = [&](qsizetype row, const char* name) { return bronze[row][bronze[0].indexOf(name)]; };
        Database database(box.path());
        must(database.open());
        for (qsizetype row = 1; row < bronze.size(); row += row < 10 ? 1 : 499) {
            const QVariant grid = must(database.value(
                "SELECT grid_id FROM delivery_tables JOIN deliveries d ON d.id = delivery_id WHERE file_name = ?",
                {at(row, "file_name")}));
            const CellPosition cell = *parseCell(at(row, "cell"));
            QCOMPARE(cellByTheDocs(database, grid.toLongLong(), cell.row, cell.column), at(row, "lab_provided_value"));
        }
    }

    void aMigrationBacksUpFirstAndIsWholeOrNothing()
    {
        Sandbox box;
        box.ingest("lab", "id\nS1\n");
        box.close();
        Database database(box.path());
        must(database.open());
        const auto format = [&] { return must(database.value("PRAGMA user_version")).toInt(); };
        const int old = format();
        std::vector<Migration> steps(migrations().begin(), migrations().end());
        steps.insert(steps.end(), {addNotes, addNotes});
        VERIFY_CONTAINS(errorOf(migrate(database, box.path(), steps)), "stays so because it could not be updated");
        QCOMPARE(format(), old);
        steps.pop_back();
        VERIFY_OK(migrate(database, box.path(), steps));
        VERIFY_OK(migrate(database, box.path(), steps));
        QCOMPARE(format(), old + 1);
        const QStringList backups = QDir(box.path({})).entryList({"test.format-*.cupel"});
        QCOMPARE(backups.size(), 2);
        QCOMPARE(must(Project::open(box.path(backups.front()), Access::Read))->history().undoName, "Add 1.csv");
        VERIFY_CONTAINS(errorOf(Project::open(box.path(), Access::Read)), "Open it with a newer Cupel");
    }
};

QTEST_GUILESS_MAIN(FormatsTest)
#include "formats_test.moc"
