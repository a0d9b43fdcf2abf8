#include "core/bronze/deliveries.h"
#include "core/commands/retention.h"
#include "core/engine/partial_snapshots.h"
#include "core/gold/listings/listings.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray columns = "canonical_column_name,data_type,is_key\nid,,true\nph,numeric\n";
const QString january = "2025-01-10T00:00:00Z";
const QString february = "2025-02-10T00:00:00Z";

void twoVersions(Sandbox& box)
{
    box.define(columns);
    box.ingest("lab", "id,ph\nS1,6\nS2,7\n", {}, january);
    box.ingest("lab", "id,ph\nS1,6.5\n", {}, february);
}

QString asOf(Sandbox& box, const QString& time)
{
    Job job;
    const Result<SnapshotPtr> past = snapshotAsOf(box.project(), mainDataset, time, job);
    return past ? sketch(cellsOf(*goldListing((*past)->gold, nullptr)), {"id", "ph"}) : errorOf(past);
}

void change(Sandbox& box, int64_t id, const std::function<void(Edit&, Delivery)>& how)
{
    must(box.project().apply([&](Edit& edit) {
        how(edit, *edit.catalog().find<Delivery>(id));
        return Status();
    }));
}

void replaceFirst(Edit& edit, Delivery delivery)
{
    delivery.replacesId = 1;
    must(putDelivery(edit, delivery));
}

} // namespace

class VersionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void duplicates()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id,ph\nS1,6\nS1,6.0\nS1,7\n");
        for (const QString line : {"keep_all: 6 / 6.0 / 7: in_gold,false / in_gold,true / in_gold,false",
                                   "drop_identical: 6 / 7: in_gold,false / duplicate,true / in_gold,false",
                                   "one_per_key: 7: superseded,false / superseded,true / in_gold,false"}) {
            const QString mode = line.section(':', 0, 0);
            VERIFY_OK(box.load("datasets", "dataset,duplicates\nmain," + mode.toUtf8()));
            QCOMPARE(mode + ": " + box.sketch("gold", {"ph"}) + ": " +
                         box.sketch("records", {"sys_state", "sys_is_duplicate"}),
                     line);
        }
    }

    void type2KeepsWhatType1Overwrites()
    {
        Sandbox box;
        twoVersions(box);
        const QStringList validity{"ph", "sys_valid_from", "sys_valid_until"};
        QCOMPARE(box.sketch("records", validity), QString("6,%1,%2 / 7,%1, / 6.5,%2,").arg(january, february));
        QCOMPARE(box.sketch("overwritten", {"key", "old", "new", "old_file_name", "new_cell"}), "S1,6,6.5,1.csv,B2");
        QCOMPARE(asOf(box, "2025-01-09"), "");
        QCOMPARE(asOf(box, "2025-01-10"), "S1,6 / S2,7");
        QCOMPARE(asOf(box, "2025-02-10T00:00:00Z"), "S1,6.5 / S2,7");
        VERIFY_OK(box.load("datasets", "dataset,history\nmain,type1\n"));
        QCOMPARE(box.sketch("records", validity), "7,, / 6.5,,");
        VERIFY_CONTAINS(asOf(box, "2025-01-10"), "type 1");
    }

    void aReportDateDecidesWhatIsLater()
    {
        Sandbox box;
        box.define(columns + "reported,date\n");
        VERIFY_OK(box.load("datasets", "dataset,report_date_column\nmain,reported\n"));
        box.ingest("lab", "id,ph,reported\nS1,6,2025-03-01\nS2,5,2025-02-01\nS2,4,2025-01-01\n");
        box.ingest("lab", "id,ph,reported\nS1,7,2025-02-01\n");
        QCOMPARE(box.sketch("gold", {"ph"}), "6 / 5");
        QCOMPARE(box.sketch("conflicts", {"key"}), "");
    }

    void withdrawsRestoresAndReplaces()
    {
        Sandbox box;
        twoVersions(box);
        change(box, 2, replaceFirst);
        QCOMPARE(box.sketch("gold", {"id", "ph"}), "S1,6.5");
        QCOMPARE(asOf(box, "2025-01-31"), "S1,6 / S2,7");
        change(box, 2, withdrawDelivery);
        QCOMPARE(box.sketch("gold", {"id", "ph"}), "S1,6 / S2,7");
        QCOMPARE(asOf(box, "2025-02-28"), "S1,6.5");
        change(box, 2, restoreDelivery);
        QCOMPARE(box.sketch("records", {"sys_state"}), "replaced / replaced / in_gold");
    }

    void aVendorsDeletionFlagTakesEarlierVersionsToo()
    {
        Sandbox box;
        twoVersions(box);
        VERIFY_OK(box.load("filters", "vendor_column_name,test,argument,action\nstatus,is,void,delete\n"));
        box.ingest("lab", "id,ph,status\nS1,,VOID\nS3,5,ok\n");
        QCOMPARE(box.sketch("gold", {"id"}), "S2 / S3");
        box.ingest("lab", "id,ph,status\nS1,8,ok\n");
        QCOMPARE(box.sketch("gold", {"id", "ph"}), "S2,7 / S3,5 / S1,8");
    }

    void aPurgeIsForGood()
    {
        Sandbox box;
        twoVersions(box);
        QCOMPARE(dueForPurge(*box.project().catalog(), "2025-02-15T00:00:00Z").size(), 0U);
        VERIFY_OK(box.load("datasets", "dataset,retention_days\nmain,30\n"));
        QCOMPARE(dueForPurge(*box.project().catalog(), "2025-02-15T00:00:00Z"), std::vector<int64_t>{1});

        box.close();
        const auto run = [&](const QString& sql) {
            Database database(box.path());
            must(database.open());
            return must(database.value(sql)).toInt();
        };
        box.reopen();
        change(box, 2, replaceFirst);
        VERIFY_OK(box.project().purge({2}));
        box.reopen();
        QCOMPARE(box.sketch("records", {"sys_state"}), "withdrawn / withdrawn");
        QCOMPARE(box.project().history().undoName, "");
        VERIFY_CONTAINS(box.sketch("log"), "Purge 2.csv");
        QCOMPARE(run("SELECT count(DISTINCT original_id) FROM original_pieces"), 1);
        QCOMPARE(run("SELECT count(DISTINCT grid_id) FROM chunks"), 1);
    }

    void reconcilesAManifestWithResults()
    {
        Sandbox box;
        box.define(columns + "site,\n", {"field", "lab"});
        box.ingest("field", "id,site\nS1,Weir\nS2,Ford\nS3,Mill\n");
        box.ingest("lab", "id,site,ph\nS4,Mill,5\nS2,Fort,6\nS1,Weir,7\nS5,x,bad\n");
        Job job;
        const Reconciliation result =
            must(reconcileSources(box.project(), mainDataset, "vendor:field", "file:2.csv", job));
        QCOMPARE(sketch(cellsOf(*result.listing), {"status", "key", "first_value", "second_value"}),
                 "only_in_first,S3,, / only_in_second,S4,, / differing,S2,Ford,Fort / agreeing,S1,,");
        QCOMPARE(
            result.describe(),
            "1 only in the first, 1 only in the second, 1 differing, 1 agreeing; 1 quarantined record is not compared");
    }
};

QTEST_GUILESS_MAIN(VersionsTest)
#include "versions_test.moc"
