#include "core/catalog/commands.h"

#include "core/load/templates.h"
#include "core/store/codec.h"
#include "tests/support/sandbox.h"

#include <QCryptographicHash>

using namespace cupel;
using namespace cupel::test;

namespace {

QVariant query(const Sandbox& box, const QString& sql)
{
    Database database(box.path());
    must(database.open());
    return must(database.value(sql));
}

} // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void neverOverwrites()
    {
        Sandbox box;
        const QString other = box.write("notes.cupel", "my notes");
        VERIFY_CONTAINS(errorOf(createProject(other)), "never overwrites");
        QCOMPARE(contentsOf(other), "my notes");
    }

    void refusesWhatIsNotAProject()
    {
        Sandbox box;
        for (const QByteArray& bytes : {QByteArray(), QByteArray("a,b\n1,2\n").repeated(200)}) {
            const QString path = box.write("other.cupel", bytes);
            VERIFY_CONTAINS(errorOf(Project::open(path, Access::Write)), "other.cupel: This is not a Cupel project");
            QCOMPARE(contentsOf(path), bytes);
        }
        VERIFY_CONTAINS(errorOf(Project::open(box.path("none.cupel"), Access::Read)), "no such project");
        QVERIFY(!QFile::exists(box.path("none.cupel")));
    }

    void refusesANewerFormat()
    {
        Sandbox box;
        query(box, "PRAGMA user_version = 99");
        VERIFY_CONTAINS(errorOf(Project::open(box.path(), Access::Read)), "format 99");
    }

    void oneWritesWhileOthersRead()
    {
        Sandbox box;
        box.ingest("lab", "a\n1\n");
        VERIFY_CONTAINS(errorOf(Project::open(box.path(), Access::Write)),
                        QString("process %1").arg(QCoreApplication::applicationPid()));
        const ProjectPtr reader = must(Project::open(box.path(), Access::Read));
        QCOMPARE(reader->catalog()->all<Delivery>().size(), 1U);
        QVERIFY(!reader->step(Direction::Undo));
    }

    void theCatalogIsPlainTables()
    {
        Sandbox box;
        qputenv("CUPEL_AUTHOR", "steward");
        box.define("canonical_column_name,data_type\nph,numeric\n");
        QCOMPARE(query(box, "SELECT vendor_id || vendor_column_name || data_type || author FROM vendor_column_mapping "
                            "JOIN canonical_column_definitions USING (canonical_column_id)"),
                 "labphnumericsteward");
    }

    void historySurvivesARestartAndKeepsEveryStep()
    {
        Sandbox box;
        box.define("canonical_column_name\nid\n");
        box.ingest("lab", "id\nS1\n");
        box.reopen();
        QCOMPARE(box.project().history().undoName, "Add 1.csv");
        must(box.project().step(Direction::Undo));
        box.reopen();
        QCOMPARE(box.sketch("gold"), "id");
        must(box.project().step(Direction::Redo));
        QCOMPARE(box.sketch("gold"), "id / S1");
        must(box.project().step(Direction::Undo));
        box.ingest("lab", "id\nS2\n");
        VERIFY_CONTAINS(errorOf(box.project().step(Direction::Redo)), "nothing to redo");
        QCOMPARE(box.sketch("log", {"action", "state"}),
                 "do,done / do,done / do,abandoned / undo, / redo, / undo, / do,done");
    }

    void aPreviewedMappingIsNotWorkedOutAgain()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nph,numeric\nzinc,numeric");
        box.ingest("lab", "acidity,n\n6.5,1\n");
        const auto mappingTo = [](const QString& column) -> Command {
            return [column](Edit& edit) {
                return mapAttribute(edit, {mainDataset, "lab", "acidity"}, column, MapMode::Instead);
            };
        };
        Job job;
        SnapshotPtr previewed = must(box.project().preview(mainDataset, mappingTo("ph"), job));
        must(box.project().apply(mappingTo("ph")));
        QVERIFY(box.snapshot()->gold == previewed->gold);
        must(box.project().step(Direction::Undo));
        QCOMPARE(box.sketch("gold", {"ph"}), "");

        must(box.project().preview(mainDataset, mappingTo("ph"), job));
        must(box.project().apply(mappingTo("zinc")));
        QCOMPARE(box.sketch("gold", {"ph", "zinc"}), ",6.5");

        must(box.project().preview(mainDataset, mappingTo("ph"), job));
        box.ingest("lab", "acidity,n\n7,2\n");
        must(box.project().apply(mappingTo("ph")));
        QCOMPARE(box.sketch("gold", {"ph"}), "6.5 / 7");
        previewed = nullptr;
        box.reopen();
        QCOMPARE(box.sketch("gold", {"ph"}), "6.5 / 7");
    }

    void aFailedCommandChangesNothing()
    {
        Sandbox box;
        QVERIFY(!box.project().apply([](Edit& edit) -> Status {
            CUPEL_TRY(ensureVendor(edit, "lab"));
            return mapAttribute(edit, {mainDataset, "lab", "ph"}, "missing");
        }));
        QVERIFY(box.project().catalog()->all<Vendor>().empty());
        QCOMPARE(query(box, "SELECT count(*) FROM command_log"), 0);
    }

    void aRefusedOrCancelledFileLeavesNothing()
    {
        Sandbox box;
        // Enough that cannot be compressed for batches to be written before the bad byte is met.
        QByteArray bytes = "a,b\n";
        for (int row = 0; row < 300'000; ++row)
            bytes += QCryptographicHash::hash(QByteArray::number(row), QCryptographicHash::Sha256).toBase64() + ",1\n";
        QCOMPARE(box.ingest("lab", bytes + "\xff,1\n").errors.size(), 1U);
        Job job;
        job.cancel();
        const Result<Report> cancelled = box.project().ingest({"lab", {box.write("good.csv", bytes)}}, job);
        QVERIFY(!cancelled && cancelled.error().cancelled);
        box.close();
        QCOMPARE(query(box, "SELECT (SELECT count(*) FROM chunks) + (SELECT count(*) FROM original_pieces) + (SELECT "
                            "count(*) FROM vendors)"),
                 0);
    }

    void addingToAClosedProjectIsAsAddingToAnOpenOne()
    {
        const std::vector<std::pair<QString, QByteArray>> files{
            {"lab", "a\n1\n"}, {"other", "a\n2\n"}, {"other", "b\n3\n"}, {"LAB", "a\n1\n"},
            {"LAB", "a\n2\n"}, {"third", "a\n1\n"}, {"other", "a\n2\n"}};
        std::array<QStringList, 2> outcomes;
        for (const bool isClosed : {false, true}) {
            Sandbox box;
            for (const auto& [vendor, bytes] : files) {
                const IngestRequest request{vendor, {box.write("sent.csv", bytes)}};
                Job job;
                isClosed ? box.close() : box.reopen();
                outcomes[isClosed] +=
                    must(isClosed ? Project::ingestInto(box.path(), request, job) : box.project().ingest(request, job))
                        .notices;
            }
            box.reopen();
            QCOMPARE(box.sketch("bronze", {"vendor_id", "lab_provided_value"}),
                     "lab,1 / other,2 / other,3 / lab,2 / third,1");
            QCOMPARE(outcomes[isClosed].filter("skipped").size(), 2);
            outcomes[isClosed] << box.sketch("tables") << box.sketch("feeds");
            VERIFY_OK(box.project().step(Direction::Undo));
            QCOMPARE(box.sketch("bronze", {"lab_provided_value"}), "1 / 2 / 3 / 2");
        }
        QCOMPARE(outcomes[1], outcomes[0]);
    }

    void anEditChangesNoOtherCopyOfTheCatalog()
    {
        Sandbox box;
        box.ingest("lab", "a\n1\n");
        const CatalogPtr before = box.project().catalog();
        Edit edit(*before);
        edit.put(Vendor{.name = "second"});
        Edit trial = edit;
        trial.put(Vendor{.name = "third"});
        edit.remove<Vendor>(1);
        const auto names = [](const Catalog& catalog) {
            QStringList all;
            for (const Vendor& vendor : catalog.all<Vendor>())
                all << vendor.name;
            return all.join(' ');
        };
        QCOMPARE(names(*before), "lab");
        QCOMPARE(names(edit.catalog()), "second");
        QCOMPARE(names(trial.catalog()), "lab second third");
    }

    void theNextWriterSweepsUpAfterACrash()
    {
        Sandbox box;
        box.ingest("lab", "a\n1\n");
        query(box, "INSERT INTO chunks VALUES (NULL, 3, 0, 0, x'00')");
        box.reopen();
        box.ingest("lab", "a\n2\n");
        QCOMPARE(query(box, "SELECT count(*) FROM chunks"), 2);
        QCOMPARE(box.sketch("bronze", {"lab_provided_value"}), "1 / 2");
    }

    void aDamagedChunkIsAnErrorNotABlank()
    {
        Sandbox box;
        box.ingest("lab", "a,b\n" + QByteArray("1000,2000\n").repeated(8000));
        query(box, "UPDATE chunks SET data = CAST(substr(data, 1, length(data) - 5) || 'x' || substr(data, -4) AS "
                   "BLOB) WHERE column_index = 1");
        box.reopen();
        Job job;
        VERIFY_CONTAINS(errorOf(box.project().bronze(job)), "from B1 down are damaged");
    }

    void chunksKeepEveryCell()
    {
        TextColumn cells;
        cells.append("");
        cells.append(CellText{"16.4", true});
        cells.append(std::string(70'000, 'x'));
        const QByteArray stored = encodeChunk(cells);
        const TextColumn back = decodeChunk(stored, 3).value_or(TextColumn());
        QCOMPARE(back.size(), 3U);
        QVERIFY(back[0].empty() && back[1] == "16.4" && back.cell(1).isNumber && back[2] == cells[2] &&
                !back.cell(2).isNumber);
        const std::vector<TextColumn> packed =
            decodeChunks(encodeChunks(std::vector{TextColumn(), cells}), 3).value_or(std::vector<TextColumn>());
        QCOMPARE(packed.size(), 2U);
        QVERIFY(packed[0].size() == 0 && packed[1].bytes() == cells.bytes() && packed[1].numbers() == cells.numbers());
        QVERIFY(!decodeChunks(stored, 3));
        QVERIFY(!decodeChunk(stored, 4));
        QVERIFY(!decodeChunk(stored.chopped(1), 3));
    }
};

QTEST_GUILESS_MAIN(ProjectTest)
#include "project_test.moc"
