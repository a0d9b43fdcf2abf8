#include "core/base/text.h"

#include "core/gold/lineage/lineage.h"
#include "core/gold/listings/listings.h"
#include "core/load/templates.h"
#include "core/preview/what_if.h"
#include "core/read/formats.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRandomGenerator>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray keyed = "canonical_column_name,data_type,is_key\nid,,true\nph,numeric\n";

Command randomEdit(QRandomGenerator& random, const Snapshot& now)
{
    const Bronze& bronze = now.bronze();
    const int table = random.bounded(static_cast<int>(bronze.tables.size()));
    const std::vector<Attribute>& attributes = bronze.table(table).attributes;
    const AttributeRef from{mainDataset, bronze.tables[table].delivery->vendor,
                            attributes[random.bounded(static_cast<int>(attributes.size()))].name};
    CanonicalColumn column = *now.silver->columns[random.bounded(static_cast<int>(now.silver->columns.size()))];
    Vendor vendor = *now.catalog().vendorNamed(from.vendor);
    switch (random.bounded(6)) {
    case 0:
        column.isKey = !column.isKey;
        break;
    case 1:
        column.type = column.type == DataType::String ? DataType::Numeric : DataType::String;
        column.min = column.max = {};
        break;
    case 2:
        vendor.priority = random.bounded(3);
        vendor.decimalMark = QStringList{"", ".", ","}[random.bounded(3)];
        return [vendor](Edit& edit) { return putVendor(edit, vendor); };
    case 3:
        return [from](Edit& edit) { return setMappings(edit, from, {}); };
    default:
        return [from, column](Edit& edit) { return mapAttribute(edit, from, column.columnId); };
    }
    return [column](Edit& edit) { return putColumn(edit, column).map([](const QString&) {}); };
}

QString everything(const SnapshotPtr& snapshot)
{
    return sketch(cellsOf(*goldListing(snapshot->gold, nullptr, true))) +
           sketch(cellsOf(*recordsListing(snapshot->gold, snapshot->silver->scope))) +
           sketch(cellsOf(*conflictsListing(snapshot->gold, snapshot->overlaps)));
}

} // namespace

class GoldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesTheGoldOfEachCase_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"two-vendors", "keys", "versions", "units", "long-results"})
            QTest::newRow(name) << name;
    }

    void givesTheGoldOfEachCase()
    {
        QFETCH(QString, name);
        Sandbox box;
        box.loadCase(name);
        QCOMPARE(box.table("gold"),
                 must(readSheets(readGrids, contentsOf(dataPath("cases/" + name + "/gold.csv")))).front().cells);
    }

    void laterMeansReceivedLater()
    {
        Sandbox box;
        box.define(keyed, {"a", "b"});
        box.ingest("a", "id,ph\nS1,6\nS2,6\n", {}, "2025-02-01T00:00:00Z");
        box.ingest("a", "id,ph\nS1,5\n", {}, "2025-01-01T00:00:00Z");
        box.ingest("b", "id,ph\nS2,7\n", {}, "2025-03-01T00:00:00Z");
        QCOMPARE(box.sketch("gold"), "id,ph / S1,6 / S2,7");
        QCOMPARE(box.sketch("records", {"ph", "sys_valid_until", "sys_is_latest_version"}),
                 "6,,true / 6,,true / 5,2025-02-01T00:00:00Z,false / 7,,true");
    }

    void keysCompareAfterTyping()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nplot,numeric,true\nday,date,true\nph,numeric\n");
        box.ingest("lab", "plot,day,ph\n1.0,4 Mar 2025,6\n01,2025-03-04,6.0\n1,2025-03-05,7\n");
        QCOMPARE(box.sketch("gold", {"day", "ph"}), "2025-03-04,6.0 / 2025-03-05,7");
        QCOMPARE(box.sketch("records", {"sys_is_duplicate"}), "false / true / false");
        QCOMPARE(must(box.snapshot()->gold->rowWithKey({"1.00", "March 5, 2025"})), 1);
    }

    void aConflictIsBetweenVendorsOrWithinADelivery()
    {
        Sandbox box;
        box.define(keyed, {"a", "b"});
        box.ingest("a", "id,ph\nS1,6\nS2,6\nS2,7\nS3,6\nS4,6.0\nS5,1\nS5,2\n");
        box.ingest("a", "id,ph\nS1,7\nS5,3\n");
        box.ingest("b", "id,ph\nS3,8\nS4,6\n");
        QCOMPARE(box.sketch("conflicts", {"key", "value", "cell", "other_value", "other_vendor_id", "other_cell"}),
                 "S2,7,B4,6,a,B3 / S3,8,B2,6,a,B5");
        const SnapshotPtr snapshot = box.snapshot();
        QCOMPARE(describeMerge(*snapshot->gold, *snapshot->overlaps),
                 "11 records become 5 rows; 5 values overwritten; 2 conflicts");
    }

    void previewsChangeNothing()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,max\nsite\nph,numeric,14\n");
        box.ingest("lab", "site,ph,acid\nA,6,6\nA,7,65\nB,5,x\nB,5,\n");
        Job job;
        const auto byKey = [](Edit& edit) { return setKey(edit, mainDataset, {"site"}); };
        QCOMPARE(must(whatIfMerged(box.project(), mainDataset, byKey, job)).text,
                 "4 records become 2 rows; 1 value overwritten; 1 conflict");
        must(box.project().apply([](Edit& edit) { return setMappings(edit, {mainDataset, "lab", "ph"}, {}); }));
        QCOMPARE(must(whatIfMapped(box.project(), {mainDataset, "lab", "acid"}, "ph", MapMode::Instead, job)).text,
                 "1 of 3 read, 1 not a number, 1 above the max");
        QCOMPARE(box.sketch("gold"), "site,ph / A, / A, / B, / B,");
    }

    void tracesAValueAndWhatItBeat()
    {
        Sandbox box;
        box.loadCase("versions");
        const GoldPtr gold = box.snapshot()->gold;
        const QJsonObject lead = must(traceOf(*gold, must(gold->rowWithKey({"S-2"})), 2));
        QCOMPARE(lead["value"], "22");
        QCOMPARE(lead["source"]["file_name"], "3-corrected.csv");
        QCOMPARE(lead["source"]["cell"], "C2");
        QCOMPARE(lead["superseded"].toArray().size(), 1);
        QCOMPARE(lead["superseded"][0]["value"], "220");
        QCOMPARE(must(traceOf(*gold, 0, 1))["superseded"][0]["reason"], "alder has the higher priority");
        QVERIFY(must(traceOf(*gold, 2, 2))["source"].isNull());
    }

    void saysWhyASourceCellIsNotInGold()
    {
        Sandbox box;
        box.define(keyed);
        box.ingest("lab", "Report\nid,ph,note\nS1,6,x\nS1,7,\nS2,six,\n");
        const GoldPtr gold = box.snapshot()->gold;
        const auto story = [&](const Subject& subject) {
            const LineageStep step = must(lineageOf(*gold, subject, 1)).steps.front();
            return step.title + '|' + step.detail;
        };
        VERIFY_CONTAINS(story({0, 0, 1}), "lost to 1.csv, B4");
        VERIFY_CONTAINS(story({0, 0, 0}), "1.csv, A4 gives the same value");
        VERIFY_CONTAINS(story({0, 0, 2}), "note is not mapped");
        VERIFY_CONTAINS(story({0, 2, 0}), "Not in gold|The record is quarantined. “six” is not a number");
        VERIFY_CONTAINS(story({.table = 0, .cell = CellPosition{0, 0}}), "outside the table");
    }

    void everyValueOfTheDemoIsAtTheCellThatItsTraceNames()
    {
        Sandbox box;
        Job job;
        const ProjectPtr demo = must(createDemo(box.path("demo.cupel")));
        const GoldPtr gold = must(demo->snapshot(mainDataset, job))->gold;
        QCOMPARE(demo->catalog()->all<Delivery>().size(), 11U);
        QCOMPARE(gold->rowCount(), 613);
        for (int64_t row = 0; row < gold->rowCount(); ++row) {
            for (const int column : {0, 4, 11}) {
                const QJsonObject trace = must(traceOf(*gold, row, column));
                const QJsonValue source = trace["source"];
                if (source.isNull())
                    continue;
                const bool isAlder = source["vendor_id"] == "Alder Labs";
                const QString file =
                    contentsOf(QString(":/demo/") + (isAlder ? "alder/" : "birch/") + source["file_name"].toString());
                const CellPosition cell = parseCell(source["cell"].toString()).value_or(CellPosition());
                QCOMPARE(file.split('\n')[cell.row].split(isAlder ? ',' : ';')[cell.column].trimmed().replace(',', '.'),
                         trace["value"].toString());
            }
        }
    }

    void liveResultsEqualARebuildFromNothing()
    {
        Sandbox box;
        box.loadCase("two-vendors");
        box.ingest("birch", "Sample;acidity\nS-001;6,9\nB-17;6,8\nB-17;5\n");
        QRandomGenerator random(7);
        Job job;
        const QString lastIngest = box.project().history().undoName;
        for (int step = 0; step < 200; ++step) {
            must(box.project().preview(mainDataset, randomEdit(random, *box.snapshot()), job));
            const bool undoes = box.project().history().undoName != lastIngest && random.bounded(4) == 0;
            must(undoes ? box.project().step(Direction::Undo)
                        : box.project().apply(randomEdit(random, *box.snapshot())));
            const ProjectPtr fresh = must(Project::open(box.path(), Access::Read));
            QCOMPARE(everything(box.snapshot()),
                     everything(must(withOverlaps(must(fresh->snapshot(mainDataset, job)), job))));
        }
    }
};

QTEST_GUILESS_MAIN(GoldTest)
#include "gold_test.moc"
