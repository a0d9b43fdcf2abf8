#include "core/advise/steps/next_steps.h"
#include "core/bronze/deliveries.h"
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

    void aHeaderTakesOneAnswer_data()
    {
        QTest::addColumn<QString>("unit");
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("words");
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("gold");
        QTest::newRow("south") << ""
                               << "Latitude (°S)"
                               << "below zero"
                               << "Those of"
                               << "-2.5";
        QTest::newRow("a lot") << "EUR"
                               << "Price per 100 (EUR)"
                               << "per 100"
                               << "No, multiply"
                               << "0.025";
        QTest::newRow("an oxide") << "mg/kg"
                                  << "K2O (mg/kg)"
                                  << "as K2O"
                                  << "No, convert"
                                  << "2.07525";
        QTest::newRow("a compound") << "mg/L as N"
                                    << "Nitrate (mg/L as NO3)"
                                    << "be converted"
                                    << "Yes"
                                    << "0.56475";
        QTest::newRow("a scale") << ""
                                 << "Einwohner in Tsd."
                                 << "thousands"
                                 << "No, multiply"
                                 << "2500";
    }

    void aHeaderTakesOneAnswer()
    {
        QFETCH(const QString, unit);
        QFETCH(const QString, header);
        QFETCH(const QString, words);
        QFETCH(const QString, label);
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,," + unit.toUtf8());
        box.ingest("lab", "id," + header.toUtf8() + "\nA,2.5\n");
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + header.toUtf8() + ",v\n"));
        must(answer(box, words, label));
        QTEST(box.sketch("gold", {"v"}), "gold");
        QCOMPARE(causesIn(box), "");
    }

    void aFlagThatOneFileHasSparesTheOthers()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,mg/L", "Qualifier", {"id,v\nA,1\nB,2\n", "id,v,Qualifier\nC,0.5,U\nD,3,\n"});
        must(answer(box, "the flag of", "Yes"));
        QCOMPARE(box.sketch("gold", {"v"}), "1 / 2 / <0.5 / 3");
        QCOMPARE(causesIn(box), "");
    }

    void aTotalAgreesOnceAPartIsLeftOut()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"id,v\nSchools,750\nof which nurseries,300\nRoads,310\nTotal,1060\n"});
        VERIFY_CONTAINS(causesIn(box), "total");
        must(answer(box, "Do those rows count", "No"));
        QCOMPARE(causesIn(box), "");
    }

    void anEarlierFileThatComesAgainNamesTheLaterOne()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"id,v\nA,27\n", "id,v\nA,72\n"});
        VERIFY_CONTAINS(box.ingest("lab", "id,v\nA,27\n").notices.join(' '), "2.csv came later");
        QVERIFY(!box.ingest("lab", "id,v\nA,72\n").notices.join(' ').contains("came later"));
        VERIFY_OK(box.project().apply([](Edit& edit) {
            withdrawDelivery(edit, edit.catalog().all<Delivery>().front());
            return Status();
        }));
        const QString notice = box.ingest("lab", "id,v\nA,27\n").notices.join(' ');
        QVERIFY(notice.contains("restore it") && !notice.contains("came later"));
    }

    void aSheetOfNotesIsLeftOut()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "",
              {"<table><caption>Results</caption><tr><th>id<th>v<tr><td>A<td>1<tr><td>B<td>2</table>"
               "<table><caption>Fields</caption><tr><th>Name<th>Width<tr><td>id<td>8<tr><td>v<td>5</table>"});
        QCOMPARE(causesIn(box), "key_unmapped");
        must(answer(box, "only notes", "Leave it out"));
        QCOMPARE(causesIn(box), "");
    }

    void aNoteHoldsOnlyForTheFilesThatHaveIt()
    {
        Sandbox box;
        const QByteArray note = "\nTemperatures now in Fahrenheit\n";
        setUp(box, "id,,true t,numeric,,degC", "",
              {"id,t\nA1,18\nA2,21\n", "id,t\nB1,68\nB2,77\n" + note, "id,t\nC1,50\nC2,59\n" + note});
        must(answer(box, "Fahrenheit", "Yes"));
        QCOMPARE(box.sketch("gold", {"t"}), "18 / 21 / 20 / 25 / 10 / 15");
        QCOMPARE(causesIn(box), "");
    }

    void aFileWithItsOwnMappingKeepsItsOtherColumns()
    {
        Sandbox box;
        setUp(box, "id,,true t,numeric,,degC written", "",
              {"id,t\nA1,18\nA2,21\n", "id,t\nB1,68\nB2,77\n\nTemperatures now in Fahrenheit\n"});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,t,t\nlab,t,written\n"));
        must(answer(box, "Fahrenheit", "Yes"));
        QCOMPARE(box.sketch("gold", {"t", "written"}), "18,18 / 21,21 / 20,68 / 25,77");
    }

    void aScaleInTheMappingHoldsForAmountsWithASign()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,USD", "", {"id,v\nA,$12\nB,8\n"});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nlab,v,v,millions\n"));
        QCOMPARE(box.sketch("gold", {"v"}), "12000000 / 8000000");
    }

    void oneOfTwoUnitsInANoteIsChosenOnce()
    {
        Sandbox box;
        setUp(box, "id,,true zinc,numeric,,mg/L", "",
              {"id,zinc\nA1,31\nA2,40\n\nResults in mg/L except metals which are in ug/L\n"});
        must(answer(box, "in ug/L?", "Yes"));
        QCOMPARE(box.sketch("gold", {"zinc"}), "0.031 / 0.04");
        QCOMPARE(causesIn(box), "");
    }

    void aCommentLineMayGiveTheUnit()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,mg/L", "", {});
        box.ingest("lab", "# All results in ug/L\nid,v\nA,120\nB,30\n", "--comment-prefix #");
        QCOMPARE(box.sketch("gold", {"v"}), "0.12 / 0.03");
    }

    void columnsThatTradeTheirRangesAreDrift()
    {
        Sandbox box;
        setUp(box, "id,,true zinc,numeric copper,numeric", "",
              {"id,zinc,copper\nA,61,12\nB,75,15\nC,58,11\n", "id,zinc,copper\nD,60,13\nE,71,16\nF,64,12\n"});
        QCOMPARE(box.sketch("drift", {"kind"}), "");
        box.ingest("lab", "id,zinc,copper\nG,12,60\nH,13,71\nI,16,64\n");
        VERIFY_CONTAINS(box.sketch("drift"), "swapped");
    }

    void recordsAboveTheHeaderAreAskedAbout()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {});
        box.ingest("lab", "M001,120\n\nid,v\nM004,81\nM005,96\nM006,12\nM007,40\n");
        QVERIFY(!causesIn(box).isEmpty());
    }

    void aWholeDoesNotCountAPartOfAPart()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "",
              {"id,v\nLandfill,500\nRecycling,300\nof which glass,120\nCompost,150\nBorough,950\n"});
        must(answer(box, "Do those rows count", "No"));
        QCOMPARE(box.sketch("gold", {"v"}), "500 / 300 / 150");
    }

    void anExceptionToAScaleIsStillAskedAbout()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,USD", "",
              {"(In millions, except per share amounts)\n\nid,v,n\nRevenue,5120,a\nEarnings per share,2.45,b\n"});
        must(answer(box, "millions", "Yes"));
        QCOMPARE(causesIn(box), "unread_note");
    }

    void onlyTheFilesThatGiveACompoundAreConverted()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,mg/L", "", {"id,v\n,mg/L\nA,0.1\nB,0.2\n", "id,v\n,mg/L as PO4\nC,1\nD,2\n"});
        must(answer(box, "as PO4", "No, convert"));
        box.ingest("lab", "id,v\n,mg/L as P\nE,0.3\nF,0.4\n");
        QCOMPARE(box.sketch("gold", {"v"}), "0.1 / 0.2 / 0.3261 / 0.6522 / 0.3 / 0.4");
    }

    void aScaleInARowOfUnitsOffersNoFactor()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"id,v\nA,2100\nB,1900\n", "id,v\n,thousands\nC,2\nD,3\n"});
        VERIFY_CONTAINS(errorOf(answer(box, "thousands", "No, multiply")), "Not asked");
    }

    void aScaleInATitleNeedsNoUnitInTheColumn()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"Turnover in £ million\n\nid,v,w\nA,1.5,x\nB,2,y\n"});
        must(answer(box, "million", "Yes"));
        QCOMPARE(box.sketch("gold", {"v"}), "1500000 / 2000000");
        QCOMPARE(causesIn(box), "");
    }

    void aNoteMayTellWhichDollarAHeaderMeans()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,USD", "",
              {"id,Price ($)\nA1,210\nA2,30\n\nAll prices are in Australian dollars.\n"});
        const QByteArray header = "vendor_id,vendor_column_name,canonical_column_id,unit\n";
        must(box.load("mappings", header + "lab,Price ($),v,\n"));
        QCOMPARE(causesIn(box), "unit_in_note");
        must(box.load("mappings", header + "lab,Price ($),v,AUD\n"));
        QCOMPARE(box.sketch("gold", {"v"}), "");
    }

    void aHeaderThatLosesItsUnitIsAskedAbout()
    {
        Sandbox box;
        setUp(box, "id,,true Lead,numeric,,mg/L", "", {"id,Lead (ug/L)\nA,12\n", "id,Lead\nB,14\n"});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Lead (ug/L),Lead\n"));
        must(answer(box, "Is it the same", "Yes"));
        QCOMPARE(box.sketch("gold", {"Lead"}), "0.012 / 0.014");
    }

    void aNameThatStartsWithTotalIsKept()
    {
        Sandbox box;
        setUp(box, "test,,true v,numeric", "", {"test,v\npH,5\nNitrate,10\nTotal nitrogen,15\nIron,12\n"});
        QCOMPARE(box.sketch("gold", {"v"}), "5 / 10 / 15 / 12");
    }

    void aCorrectedFileMayHaveAnotherKey()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"id,v\nS1,1\nS2,2\nS8,3.5\n"});
        box.ingestPaths("lab", {box.write("job (corrected).csv", "id,v\nS1,1\nS2,2\nS3,3.5\n")});
        must(answer(box, "Which file counts", "It replaces"));
        QCOMPARE(box.sketch("gold", {"id"}), "S1 / S2 / S3");
    }

    void aRemarkOnAUnitOffersNoFactor()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,kg", "Remark", {"id,v,Remark\nA,1,weighed in lbs\nB,2,\n"});
        QCOMPARE(questionsIn(box).front().answers.size(), 1);
    }

    void anAnswerForOneFileSparesTheOthers()
    {
        Sandbox box;
        setUp(box, "id,,true at,date", "", {"id,at\nA,14/02/2025\n", "id,at\nB,03/04/2025\n"});
        must(answer(box, "March or April", "4 March 2025, in this file only"));
        QCOMPARE(box.sketch("gold", {"at"}), "2025-02-14 / 2025-03-04");
        QCOMPARE(causesIn(box), "");
    }

    void aLetterBesideMoneyIsNoUsualFlag()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,EUR", "", {"id,v\nA,12.50 H\nB,8.90 S\n"});
        QCOMPARE(std::ranges::count(must(nextSteps(box.snapshot()->silver, Job())), StepKind::Flags, &NextStep::kind),
                 0);
    }

    void aCitationIsAFootnote()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"id,v\nA,55318^([1])\nB,12\n"});
        must(answer(box, "raised", "A footnote"));
        QCOMPARE(box.sketch("gold", {"v"}), "55318 / 12");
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
        box.define(columnsHeader + "Call,numeric,,min");
        box.ingest("lab", "Call,n\n02:30,1\n");
        must(answer(box, "02:30", "Minutes"));
        QCOMPARE(box.sketch("gold", {"Call"}), "2.5");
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
