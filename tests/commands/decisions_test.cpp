#include "core/bronze/deliveries.h"
#include "core/commands/decisions.h"
#include "core/silver/findings/findings.h"
#include "core/write/vendor_report.h"
#include "tests/support/sandbox.h"

#include <QBuffer>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray columns = "canonical_column_name,data_type,is_key,max,unit,tolerance\nid,,true\nph,numeric,,14,,0."
                           "1\nzn,numeric,,,mg/kg,10%\n";

Result<Report> correct(Sandbox& box, const QString& address, const QString& value, const QString& reason = "typo")
{
    return box.decideAt(address, [&](Edit& edit, const Snapshot& now, const Subject& cell) {
        return correctCell(edit, *now.silver, cell, value, reason);
    });
}

Result<Report> waiveAt(Sandbox& box, const QString& address, WaiverReach reach)
{
    return box.decideAt(address, [&](Edit& edit, const Snapshot& now, const Subject& cell) {
        return waive(edit, *now.silver,
                     must(FindingReader(*now.silver, cell.table).ofRecord(cell.record)).at(0).subject, reach,
                     "checked");
    });
}

Result<Report> pick(Sandbox& box, const QString& address)
{
    return box.decideAt(address, [&](Edit& edit, const Snapshot& now, const Subject& cell) {
        return pickValue(edit, *now.gold, now.gold->rowOf(cell.table, cell.record).value_or(0), 1,
                         now.silver->records.start(cell.table) + cell.record, "retest");
    });
}

} // namespace

class DecisionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCorrectionLiesOverBronze()
    {
        Sandbox box;
        box.define(columns);
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nlab,zn,zn,%\n"));
        box.ingest("lab", "id;ph;zn\nS1;65;0,5\nS2;6,5;x\n");
        VERIFY_CONTAINS(errorOf(correct(box, "1.csv!B2", "6.5", " ")), "has no reason");
        VERIFY_OK(correct(box, "1.csv!B2", "6,5"));
        VERIFY_OK(correct(box, "1.csv!C3", "1.250"));
        QCOMPARE(box.sketch("gold"), "id,ph,zn / S1,6.5,5000 / S2,6.5,12500");
        QCOMPARE(box.sketch("bronze", {"lab_provided_value"}), "S1 / 65 / 0,5 / S2 / 6,5 / x");
        VERIFY_CONTAINS(box.lineage("ph", "S1"), "Corrected to “6,5”: typo");
        box.reopen();
        VERIFY_OK(box.project().step(Direction::Undo));
        QCOMPARE(box.sketch("gold", {"id"}), "S1");
    }

    void aCorrectionIsInTheUnitThatItsCellHad()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id,ph,zn\nS1,6.5,5 %\n");
        VERIFY_OK(correct(box, "1.csv!C2", "0.5"));
        QCOMPARE(box.sketch("gold", {"zn"}), "5000");
    }

    void correctingATypoFreesItsNeighbours()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id;zn\nS1;1.250\nS2;2.5\nS3;3,5\n");
        QCOMPARE(box.sketch("gold", {"zn"}), "2.5");
        VERIFY_OK(correct(box, "1.csv!B4", "3.5"));
        QCOMPARE(box.sketch("gold", {"zn"}), "1.250 / 2.5 / 3.5");
    }

    void aDecisionThatNoLongerFitsIsAFinding()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id,ph\nS1,65\nS2,7\n");
        VERIFY_OK(correct(box, "1.csv!B2", "6.5"));
        const BronzePtr bronze = box.snapshot()->silver->bronze;
        Layout layout = bronze->table(0).layout;
        layout.firstLine = 1;
        VERIFY_OK(box.project().apply([&](Edit& edit) { return setLayout(edit, *bronze, 0, layout); }));
        VERIFY_CONTAINS(box.sketch("findings", {"severity", "cause", "cell"}), "fatal,stale_decision,B2");
    }

    void waivers()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id,ph,zn\nS1,six,1\nS2,15,2\nS3,16,3\nS4,seven,4\n");
        VERIFY_OK(waiveAt(box, "1.csv!B2", WaiverReach::Finding));
        VERIFY_OK(waiveAt(box, "1.csv!B3", WaiverReach::Delivery));
        box.ingest("lab", "id,ph,zn\nS5,17,5\n");
        QCOMPARE(box.sketch("gold"), "id,ph,zn / S1,,1 / S2,15,2 / S3,16,3");
        QCOMPARE(box.sketch("records", {"sys_dq_status"}), "1 / 1 / 1 / 2 / 2");
        QCOMPARE(box.sketch("waived", {"cell"}), "B2 / B3 / B4");
        VERIFY_CONTAINS(box.lineage("ph", "S2"), "Waived: checked");
        VERIFY_OK(waiveAt(box, "2.csv!B2", WaiverReach::Vendor));
        box.ingest("lab", "id,ph,zn\nS6,18,6\n");
        QCOMPARE(box.sketch("causes", {"count", "summary", "file_name"}), "1,not a number,1.csv");
    }

    void aWaiverGoesWithTheValueThatItWasFor()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id;ph;zn\nS1;15;2,5\n");
        VERIFY_OK(waiveAt(box, "1.csv!B2", WaiverReach::Finding));
        VERIFY_OK(correct(box, "1.csv!C2", "1.250 mg/kg"));
        QCOMPARE(box.sketch("gold"), "id,ph,zn / S1,15,1.250");
        VERIFY_OK(correct(box, "1.csv!B2", "1500"));
        QCOMPARE(box.sketch("findings", {"cause"}), "above_max");
    }

    void aResentFileDoesNotUndoDecisions()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id,zn\nS1,50\nS2,6\nS3,70\n");
        VERIFY_OK(correct(box, "1.csv!B2", "5"));
        VERIFY_OK(correct(box, "1.csv!B4", "7"));
        VERIFY_OK(box.decideAt("1.csv!A3", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return deleteRecord(edit, *now.silver, cell, "spilt");
        }));
        box.ingest("lab", "id,zn\nS1,50\nS2,6\nS3,7.1\n");
        QCOMPARE(box.sketch("gold", {"id", "zn"}), "S1,5 / S3,7.1");
        QCOMPARE(box.sketch("findings", {"cause", "cell"}), "sent_again,A3 / sent_again,B2");
        VERIFY_CONTAINS(box.sketch("findings", {"message"}), "was deleted with its record");
        VERIFY_CONTAINS(box.sketch("findings", {"message"}), "was corrected to “5”");
    }

    void aLaterRejectionTakesAResultBack()
    {
        Sandbox box;
        box.define(columns);
        VERIFY_OK(box.load("flags", "flag,meaning\nR,rejected\n"));
        box.ingest("lab", "id,zn\nS1,5\n");
        box.ingest("lab", "id,zn\nS1,5 R\n");
        QCOMPARE(box.sketch("gold", {"id", "zn"}), "S1,");
        QCOMPARE(box.sketch("overwritten", {"old", "new"}), "5,");
    }

    void aDeletedRecordGivesWayToItsEarlierVersion()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "id,ph\nS1,6\n");
        box.ingest("lab", "id,ph\nS1,7\n");
        VERIFY_OK(box.decideAt("2.csv!B2", [](Edit& edit, const Snapshot& now, const Subject& cell) {
            return deleteRecord(edit, *now.silver, cell, "wrong jar");
        }));
        QCOMPARE(box.sketch("gold", {"ph"}), "6");
        QCOMPARE(box.sketch("records", {"sys_is_deleted", "sys_is_latest_version", "sys_state"}),
                 "false,true,in_gold / true,false,deleted");
        VERIFY_OK(box.project().apply([](Edit& edit) { return revokeDecision(edit, 1); }));
        QCOMPARE(box.sketch("gold", {"ph"}), "7");
    }

    void conflictsHaveAToleranceAndASeverity()
    {
        Sandbox box;
        box.define(columns, {"a", "b"});
        box.ingest("a", "id,ph,zn\nS1,6.0,100\nS2,6.0,100\nS3,6.0,<5\n");
        box.ingest("b", "id,ph,zn\nS1,6.1,109\nS2,6.3,130\nS3,13,2\n");
        QCOMPARE(box.sketch("conflicts", {"key", "value", "other_value", "severity"}),
                 "S2,6.3,6.0,low / S2,130,100,medium / S3,13,6.0,high / S3,2,<5,low");
    }

    void aPickHoldsUntilThereIsANewRival()
    {
        Sandbox box;
        box.define(columns, {"a", "b", "c"});
        box.ingest("a", "id,ph\nS1,6\n");
        box.ingest("b", "id,ph\nS1,7\n");
        VERIFY_OK(pick(box, "1.csv!B2"));
        const auto state = [&] {
            return box.sketch("gold", {"ph"}) + " against " + box.sketch("conflicts", {"other_value"});
        };
        QCOMPARE(state(), "6 against ");
        VERIFY_CONTAINS(box.lineage("ph", "S1"), "Picked among 7, 6: retest");
        box.ingest("c", "id,ph\nS1,13\n");
        QCOMPARE(state(), "6 against 13");
        box.ingest("a", "id,ph\nS1,6.2\n");
        QCOMPARE(state(), "6.2 against 13");
    }

    void decisionsLoadIntoAnotherProject()
    {
        std::array<Sandbox, 2> boxes;
        for (Sandbox& box : boxes) {
            box.define(columns);
            box.ingest("lab", "id,ph\nS1,65\nS2,15\nS3,6\nS3,7\n");
        }
        VERIFY_OK(correct(boxes[0], "1.csv!B2", "6.5"));
        VERIFY_OK(waiveAt(boxes[0], "1.csv!B3", WaiverReach::Delivery));
        VERIFY_OK(pick(boxes[0], "1.csv!B4"));
        QByteArray file;
        for (const QStringList& row : boxes[0].table("decisions"))
            file += '"' + QStringList(row).replaceInStrings("\"", "\"\"").join("\",\"").toUtf8() + "\"\n";
        VERIFY_OK(boxes[1].load("decisions", file));
        QCOMPARE(boxes[1].sketch("gold", {"ph"}), "6.5 / 15 / 6");
        QCOMPARE(boxes[1].sketch("conflicts", {"key"}), "");
        VERIFY_CONTAINS(errorOf(boxes[1].load("decisions", file.replace("\"65\"", "\"66\""))), "B2 has “65” there");
    }

    void theReportListsProblemsAndKeepsTextAsText()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", "Report 7\nid,ph\n007,=1+1\nS2,15\n");
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        Job job;
        QCOMPARE(must(writeVendorReport(*box.snapshot()->silver, 1, bytes, job)), 2);
        Sandbox vendor;
        vendor.ingestPaths("steward", {vendor.write("report.xlsx", bytes.data())});
        const QString cells = vendor.sketch("bronze", {"sheet", "cell", "lab_provided_value"});
        VERIFY_CONTAINS(cells, "Problems,B2,B3 / Problems,C2,ph / Problems,D2,=1+1 / Problems,E2,fatal / "
                               "Problems,F2,“=1+1” is not a number.");
        VERIFY_CONTAINS(cells, "Data,A3,007 / Data,B3,=1+1");
    }
};

QTEST_GUILESS_MAIN(DecisionsTest)
#include "decisions_test.moc"
