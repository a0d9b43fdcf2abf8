#include "core/commands/bulk_edits.h"
#include "core/commands/decisions.h"
#include "core/engine/mapping_history.h"
#include "core/load/catalog_folder.h"
#include "core/load/load.h"
#include "core/load/templates.h"
#include "core/preview/dependents.h"
#include "core/write/catalog_export.h"
#include "tests/support/sandbox.h"

#include <QDirIterator>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray mappingHeader = "vendor_id,vendor_column_name,canonical_column_id,notes,factor\n";

QMap<QString, QByteArray> exported(Project& project, const QString& folder)
{
    Job job;
    must(exportCatalog(project, folder, job));
    QMap<QString, QByteArray> files;
    for (QDirIterator file(folder, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        const QString path = file.next();
        files[QDir(folder).relativeFilePath(path)] = contentsOf(path);
    }
    return files;
}

} // namespace

class BulkEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMappingHasAHistoryAndCanBeReverted()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\na,numeric\nb,numeric\n", {});
        for (const QByteArray row : {"lab,x,a,first,2", "lab,x,b,second,", "lab,y,b,other,"})
            VERIFY_OK(box.load("mappings", mappingHeader + row));
        const std::vector<MappingChange> history = must(mappingHistory(box.project(), {mainDataset, "lab", "x"}));
        QCOMPARE(sketch(cellsOf(*historyListing(*box.project().catalog(), history)), {"before", "after", "notes"}),
                 "a, factor 2,b,second / unmapped,a, factor 2,first");
        VERIFY_OK(box.project().apply([&](Edit& edit) { return revertChange(edit, history.front()); }));
        VERIFY_CONTAINS(box.sketch("mappings", {"vendor_column_name", "canonical_column_id", "factor"}), "x,a,2");
        QCOMPARE(box.table("mappings").size(), 3);
    }

    void copyingLeavesAVendorsOwnMappings()
    {
        Sandbox box;
        box.define("canonical_column_name\na\nb\n");
        VERIFY_OK(box.load("mappings", mappingHeader + "new,a,b\n"));
        VERIFY_OK(box.project().apply([](Edit& edit) {
            return copyMappings(edit, {{mainDataset, "lab", "a"}, {mainDataset, "lab", "b"}}, "new");
        }));
        QCOMPARE(box.sketch("matrix"), "canonical_column_name,lab,new / a,a, / b,b,a | b");
    }

    void aMergeKeepsEachValueInItsUnit()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,unit\nk,numeric,mg/kg\nk2,numeric,%\n");
        box.ingest("lab", "id,k\nS1,200\n");
        box.ingest("lab", "id,k2\nS2,0.03\n");
        const SnapshotPtr before = box.snapshot();
        QCOMPARE(describeDependents(*before, 1), "“k2” has 1 mapping (lab), and 1 value in gold.");
        VERIFY_OK(box.project().apply(
            [&](Edit& edit) { return mergeColumns(edit, *before->silver->columns[1], *before->silver->columns[0]); }));
        QCOMPARE(box.sketch("gold"), "k / 200 / 300");
    }

    void aRenamingNamesTheQueriesThatItBreaks()
    {
        Sandbox box;
        box.define("canonical_column_name\nk\nk2\n");
        VERIFY_OK(box.project().apply([](Edit& edit) {
            edit.setName("Save a query");
            edit.put(SavedQuery{.dataset = mainDataset, .name = "high", .sql = "SELECT K2 FROM gold"});
            return Status();
        }));
        VERIFY_CONTAINS(describeRenaming(*box.snapshot(), 1), "“high” names it");
        QVERIFY(!describeRenaming(*box.snapshot(), 0).contains("high"));
    }

    void aMergeThatWouldChangeValuesIsRefused()
    {
        Sandbox box;
        box.define("canonical_column_name\na\nb\n");
        VERIFY_OK(box.load("value_maps", "canonical_column_id,from_value,to_value\na,M,Medium\nb,M,Missing\n"));
        const SilverPtr silver = box.snapshot()->silver;
        VERIFY_CONTAINS(errorOf(box.project().apply(
                            [&](Edit& edit) { return mergeColumns(edit, *silver->columns[0], *silver->columns[1]); })),
                        "different value maps");
    }

    void anExportSparesOtherFiles()
    {
        Sandbox box;
        const QString mine = box.write("mine/vendors.csv", "my,data\n");
        Job job;
        VERIFY_CONTAINS(errorOf(exportCatalog(box.project(), box.path("mine"), job)), "no earlier export");
        QCOMPARE(contentsOf(mine), "my,data\n");
    }

    void theCatalogLoadsBackIdentically()
    {
        Sandbox box;
        const ProjectPtr demo = must(createDemo(box.path("demo.cupel")));
        VERIFY_OK(demo->apply([&](Edit& edit) {
            return loadTable(edit, {"sites/2025", "columns", box.write("c.csv", "canonical_column_name\nz\n=a\n")});
        }));
        const QMap<QString, QByteArray> files = exported(*demo, box.path("one"));
        QVERIFY(files.contains("datasets/sites%2F2025/columns.csv"));
        VERIFY_OK(
            box.project().apply([&](Edit& edit) { return loadCatalogFolder(edit, box.project(), box.path("one")); }));
        const QMap<QString, QByteArray> again = exported(box.project(), box.path("two"));
        for (const QString& name : files.keys())
            QCOMPARE(name + again[name], name + files[name]);

        Job job;
        const SilverPtr silver = must(demo->snapshot(mainDataset, job))->silver;
        VERIFY_OK(demo->apply([&](Edit& edit) { return correctCell(edit, *silver, {0, 0, 4}, "6", "typo"); }));
        exported(*demo, box.path("one"));
        QCOMPARE(must(demo->apply([&](Edit& edit) { return loadCatalogFolder(edit, *demo, box.path("one")); })).name,
                 "");
    }

    void aProjectBecomesATemplate()
    {
        Sandbox box;
        qputenv("XDG_DATA_HOME", box.path("data").toUtf8());
        box.define("canonical_column_name\nyield\n");
        Job job;
        VERIFY_CONTAINS(errorOf(saveTemplate(box.project(), "../crops", job)), "cannot be a template's name");
        VERIFY_OK(saveTemplate(box.project(), "crops", job));
        VERIFY_CONTAINS(errorOf(saveTemplate(box.project(), "Crops", job)), "already");
        QCOMPARE(templateNames(), (QStringList{"payments", "soil", "water", "crops"}));
        for (const QString& name : templateNames())
            QVERIFY(!must(createProject(box.path(name + ".cupel"), name))->catalog()->columnsOf(mainDataset).empty());
    }
};

QTEST_GUILESS_MAIN(BulkEditsTest)
#include "bulk_edits_test.moc"
