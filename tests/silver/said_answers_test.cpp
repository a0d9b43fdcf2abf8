#include "core/advise/steps/next_steps.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

/// One answer gives the right gold.
class SaidAnswersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void signsTakeOneAnswer_data()
    {
        QTest::addColumn<QByteArray>("column");
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("label");
        const QByteArray pounds = "Amount,numeric,,GBP";
        QTest::newRow("debits") << pounds << QByteArray("id,Amount,Type\nA,20,DBIT\nB,5,CRDT\n") << "Those with “DBIT”";
        QTest::newRow("in and out") << pounds << QByteArray("id,Amount,Type\nA,20,Out\nB,5,In\n") << "Those with “Out”";
        const QByteArray notes = "id,Amount,Type\nA,20,Credit note\nB,5,Invoice\n";
        QTest::newRow("credit notes") << pounds << notes << "Those with “Credit note”";
        QTest::newRow("with no currency") << QByteArray("Amount,numeric") << notes << "Those with “Credit note”";
    }

    void signsTakeOneAnswer()
    {
        QFETCH(const QByteArray, column);
        QFETCH(const QByteArray, file);
        QFETCH(const QString, label);
        Sandbox box;
        setUp(box, "id,,true " + column, "Type", {file});
        QCOMPARE(causesIn(box), "unsigned_amounts");
        must(answer(box, "below zero", label));
        QCOMPARE(box.sketch("gold", {"Amount"}), "-20 / 5");
        QCOMPARE(causesIn(box), "");
    }

    void moneyGoingOutMayBeBelowZero()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,GBP", "", {"id,Paid out,Paid in\nA,20,\nB,,5\n"});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Paid out,v\nlab,Paid in,v\n"));
        must(answer(box, "below zero", "Those of “Paid out”"));
        QCOMPARE(box.sketch("gold", {"v"}), "-20 / 5");
        QCOMPARE(causesIn(box), "");
    }

    void keysThatAreUsedAgainCanTakeTheirDate()
    {
        Sandbox box;
        setUp(box, "id,,true taken,date v,numeric", "",
              {"id,taken,v\nS1,2025-01-08,4\nS2,2025-01-08,5\n", "id,taken,v\nS1,2025-02-05,7\nS2,2025-02-06,8\n"});
        QCOMPARE(causesIn(box), "reused_keys");
        must(answer(box, "other records", "Yes, add “taken”"));
        QCOMPARE(box.sketch("gold", {"v"}), "4 / 5 / 7 / 8");
        QCOMPARE(causesIn(box), "");
    }

    void keysThatMoveOnAreAskedAboutOnce()
    {
        Sandbox box;
        const QByteArray first = "id,taken,v\nS1,2025-01-08,4\nS2,2025-01-08,5\n";
        setUp(box, "id,,true taken,date v,numeric", "", {first, QByteArray(first).replace("-01-", "-02-")});
        must(answer(box, "other records", "No"));
        box.ingest("lab", QByteArray(first).replace("-01-", "-03-"));
        QCOMPARE(causesIn(box), "");
    }

    void aCorrectionUsesNoKeyAgain()
    {
        const QByteArray first = "id,taken,v\nS1,2025-01-08,4\nS2,2025-01-08,5\n";
        Sandbox corrected;
        setUp(corrected, "id,,true taken,date v,numeric", "",
              {first, "id,taken,v\nS1,2025-01-09,4\nS2,2025-01-08,6\n"});
        QCOMPARE(causesIn(corrected), "");
        Sandbox updated;
        setUp(updated, "id,,true updated,date v,numeric", "",
              {QByteArray(first).replace("taken", "updated"), "id,updated,v\nS1,2025-02-05,7\nS2,2025-02-06,8\n"});
        QCOMPARE(causesIn(updated), "");
    }

    void anOlderVersionIsWithdrawn()
    {
        for (const auto& [name, newer, older] :
             {std::tuple("Version", "10", "9"), {"modified", "2025-03-04T10:00", "2025-03-04T09:30"}}) {
            const auto file = [header = name](const char* row, const char* version) {
                return QByteArray("id,a,b,c,v,") + header + '\n' + row + version + '\n';
            };
            Sandbox box;
            setUp(box, "id,,true v,numeric", name, {file("S1,1,1,1,12,", newer), file("S1,1,1,1,15,", older)});
            QCOMPARE(causesIn(box), "sent_twice");
            must(answer(box, "older than", ""));
            QCOMPARE(box.sketch("gold", {"v"}), "12");
        }
    }

    void aVoidedRecordTakesBackItsEarlierVersion()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "op", {"id,v,op\nA,1,add\nB,9,add\n", "id,v,op\nC,3,add\nB,,delete\n"});
        must(answer(box, "Do those rows count", "No, nor do earlier"));
        QCOMPARE(box.sketch("gold", {"id"}), "A / C");
    }

    void aVoidedRecordThatIsLeftOutIsNotAskedAbout()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "Remark", {"id,v,Remark\nA,1,\nB,9,cancelled\nC,2,\n"});
        QCOMPARE(causesIn(box), "doubtful_record");
        must(box.load("filters", "vendor_column_name,test,argument\nid,is,B\n"));
        QCOMPARE(causesIn(box), "");
    }

    void aTenthMayBeTheUnitOrThePrecision()
    {
        for (const auto& [unit, label, gold] : {std::tuple("mm", "1 stands for", "7.4"),
                                                {"mm", "mm, to the nearest", "74"},
                                                {"°C", "1 stands for", "7.4"}}) {
            Sandbox box;
            const QByteArray name = QByteArray("v (0.1 ") + unit + ')';
            box.define(columnsHeader + name + ",numeric,," + unit);
            box.ingest("lab", name + ",n\n74,1\n");
            must(answer(box, "What does the unit", label));
            QCOMPARE(box.sketch("gold", {name}), gold);
        }
    }

    void aScaleInATitleNeedsNoUnit()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"Thousands\n\nid,v,n\nA,164.8,1\nB,2,2\n"});
        must(answer(box, "Thousands", "Yes, convert"));
        QCOMPARE(box.sketch("gold", {"v"}), "164800 / 2000");
    }

    void pointsMayMarkThousands()
    {
        Sandbox box;
        setUp(box, "id,,true Households,numeric", "", {"id,Households\nAue,1.204\nBam,12.530\n"});
        must(answer(box, "1.204", "1204"));
        QCOMPARE(box.sketch("gold", {"Households"}), "1204 / 12530");
        QCOMPARE(causesIn(box), "");
    }

    void namesOfOneColumnMayBeOfTwoThings()
    {
        for (const auto& [first, second, causes] :
             {std::tuple<QByteArray, QByteArray, const char*>("Price ex VAT", "Price inc VAT", "unread_note"),
              {"Price ex VAT", "Net price", ""},
              {"CPI (2015=100)", "CPI (2025=100)", "unread_note"},
              {"Cases per 1000", "Cases per 100000", "mixed_units"}}) {
            Sandbox box;
            setUp(box, "id,,true v,numeric", "", {"id," + first + "\nA,10\n", "id," + second + "\nB,36\n"});
            must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + first + ",v\nlab," +
                                          second + ",v\n"));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aDifferenceOfTemperaturesHasNoZero()
    {
        Sandbox box;
        box.define(columnsHeader + "Change (°F),numeric,,°C\nAir (°F),numeric,,°C");
        box.ingest("lab", "Change (°F),Air (°F)\n9,50\n-1.8,68\n");
        QCOMPARE(causesIn(box), "shifted_difference");
        must(answer(box, "a difference", "Yes"));
        QCOMPARE(box.sketch("gold"), "Change (°F),Air (°F) / 5,10 / -1,20");
        QCOMPARE(causesIn(box), "");
    }

    void aClockMayCountMinutes()
    {
        Sandbox box;
        box.define(columnsHeader + "Call (mm:ss),numeric,,min");
        box.ingest("lab", "Call (mm:ss),n\n02:30,1\n");
        must(answer(box, "02:30", "Minutes"));
        QCOMPARE(box.sketch("gold", {"Call (mm:ss)"}), "2.5");
        QCOMPARE(causesIn(box), "");
    }

    void aColumnMayMoveAboveItsTable()
    {
        Sandbox box;
        setUp(box, "id,,true Farm v,numeric", "",
              {"id,Farm,v\nA,Hill,1\nB,Hill,2\n", "Farm: Dale\n\nid,v\nC,3\nD,4\n"});
        const SilverPtr silver = box.snapshot()->silver;
        QCOMPARE(must(stepsThatChangeGold(silver, Job())),
                 QStringList{"No column gives Farm, but “Farm” stands above the table."});
        const std::vector<NextStep> steps = must(nextSteps(silver, Job()));
        must(box.project().apply(std::ranges::find(steps, StepKind::Field, &NextStep::kind)->answers.front().command));
        QCOMPARE(box.sketch("gold", {"Farm"}), "Hill / Hill / Dale / Dale");
    }

    void anotherTablesHeaderIsNoValueAboveThisOne()
    {
        Sandbox box;
        setUp(box, "Sample,,true Lead,numeric,,mg/L", "",
              {"Sample,Lead\n,mg/L\nS1,0.5\nS2,0.2\n,µg/L\nS3,900\nS4,400\n"});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,µg/L,Lead\n"));
        QCOMPARE(must(stepsThatChangeGold(box.snapshot()->silver, Job())), QStringList());
    }

    void anOldSheetCanBeLeftOut()
    {
        const auto sheet = [](const QByteArray& name, const QByteArray& value) {
            return "<table><caption>" + name + "</caption><tr><th>id<th>v<tr><td>A<td>" + value + "<tr><td>B<td>2" +
                   value + "</table>";
        };
        Sandbox box;
        setUp(box, "id v,numeric", "", {"<html>" + sheet("March", "10") + sheet("March (old)", "11") + "</html>"});
        must(answer(box, "no longer counts", "Leave it out"));
        QCOMPARE(box.sketch("gold", {"v"}), "10 / 210");
    }

    void aGrandTotalGoesWithItsSubtotal()
    {
        Sandbox box;
        setUp(box, "Area v,numeric", "",
              {"Area,v\nEngland,561\nWales,31\nScotland,54\nBritain,646\nUlster,19\nKingdom,665\n"});
        must(answer(box, "Do those rows count", "No"));
        QCOMPARE(box.sketch("gold", {"v"}), "561 / 31 / 54 / 19");
    }

    void aColumnsNameMayGiveItsBasis()
    {
        Sandbox box;
        setUp(box, "id,,true nitrate_as_n,numeric,,mg/L", "", {"id,Nitrate (mg/L as NO3)\nA,44\n"});
        must(box.load("mappings",
                      "vendor_id,vendor_column_name,canonical_column_id\nlab,Nitrate (mg/L as NO3),nitrate_as_n\n"));
        must(answer(box, "as NO3", "No, make its unit mg/L as N"));
        QCOMPARE(causesIn(box), "unit_does_not_convert");
    }

    void aGasIsNotSurelyAMetal()
    {
        for (const auto& [name, isSure] : {std::pair("CO (ppm)", false), {"Co (ppm)", true}}) {
            Sandbox box;
            box.define(columnsHeader + "cobalt,numeric,,mg/kg");
            box.ingest("lab", name + QByteArray(",n\n4,1\n"));
            const SilverPtr silver = box.snapshot()->silver;
            QCOMPARE(must(suggest(*silver, silver->scope, Job())).front().candidates.front().isConfident, isSure);
        }
    }

    void aFactorAnswersForAColumnOfUnits()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,kg", "v_unit", {"id,v,v_unit\nA,500,g\n"});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,v,v,0.001\n"));
        QCOMPARE(box.sketch("gold", {"v"}), "0.5");
    }
};

QTEST_GUILESS_MAIN(SaidAnswersTest)
#include "said_answers_test.moc"
