#include "tests/support/command_line.h"
#include "tests/support/steps.h"

using namespace cupel;
using namespace cupel::test;

class StepsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theValuesChooseTheFlagAndTheLimit()
    {
        Sandbox box;
        box.ingest("lab", longDelivery());
        const QString step = sketchSteps(box, StepKind::LongLayout);
        VERIFY_CONTAINS(step, "Sure: 1.csv has one result per row");
        VERIFY_CONTAINS(step, "Qualifier flags it, MRL is its limit");
        VERIFY_CONTAINS(step, "Lead = <0.5 ug/L");
    }

    void theLimitIsTheOneThatNonDetectsRepeat()
    {
        for (const QByteArray absent : {"5.00 U", "<5.00"}) {
            Sandbox box;
            box.ingest("lab", "Sample,Analyte,Result,Units,DL,LOQ/CL\nS-1,Zinc,8.3,ug/L,1.50,5.00\nS-2,Zinc," + absent +
                                  ",ug/L,1.50,5.00\n");
            VERIFY_CONTAINS(sketchSteps(box, StepKind::LongLayout), "LOQ/CL is its limit");
        }
    }

    void theSureStepsReachGoldAsOneUndoStep()
    {
        Sandbox box;
        box.define(keyOnly);
        box.ingest("lab", longDelivery());
        box.ingest("lab", longDelivery("T-"));
        const Cells before = box.table("gold");
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"Sample", "zinc", "lead"}),
                 "S-1,11,<0.5 / S-2,22,1.5 / S-3,33,<0.5 / T-1,11,<0.5 / T-2,22,1.5 / T-3,33,<0.5");
        VERIFY_CONTAINS(box.sketch("results", {"Sample", "method"}), "MB-T-,200.8");
        QCOMPARE(sketchSteps(box), "");
        VERIFY_OK(box.project().step(Direction::Undo));
        QCOMPARE(box.table("gold"), before);
        QCOMPARE(box.table("columns").size(), 2);
    }

    void nextMonthNeedsNoStep()
    {
        Sandbox box;
        box.define(keyOnly);
        box.ingest("lab", longDelivery());
        VERIFY_OK(acceptSure(box));
        box.ingest("lab", longDelivery("T-").replace("Lab Name", "Laboratory"));
        VERIFY_OK(acceptSure(box));
        box.ingest("lab", longDelivery("U-"));
        QCOMPARE(sketchSteps(box), "");
        VERIFY_CONTAINS(box.sketch("gold", {"Sample", "lead"}), "U-1,<0.5");
    }

    void anIgnoredAttributeRaisesNoDrift()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\nph\n");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,run,\n"));
        box.ingest("lab", "id,ph,run\nA,6,1\nB,7,2\nC,6,3\n");
        box.ingest("lab", "id,ph,run\nD,6,x\nE,7,y\nF,6,z\n");
        box.ingest("lab", "id,ph\nG,6\nH,7\nI,6\n");
        QCOMPARE(box.sketch("drift", {"kind"}), "");
    }

    void aFractionJoinsTheNameWhereResultsWouldCollide()
    {
        Sandbox box;
        box.define(keyOnly);
        box.ingest("lab", "Sample,Analyte,Fraction,Result,Units\nA,Zinc,Total,9,ug/L\nA,Zinc,Dissolved,4,ug/L\n"
                          "B,Zinc,Total,8,ug/L\nB,Zinc,Dissolved,3,ug/L\nA,Iron,Total,70,ug/L\nB,Iron,Total,60,ug/L\n");
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"Sample", "zinc_total", "zinc_dissolved"}), "A,9,4 / B,8,3");
    }

    void oneAnswerSaysWhetherAVendorsMetalsAreDissolved()
    {
        for (const size_t answer : {0, 1}) {
            Sandbox box;
            box.define(
                "canonical_column_name,is_key\nSample,true\nzinc_total\nzinc_dissolved\nTotal lead\nDissolved lead\n");
            box.ingest("lab", "Sample,Zn,Lead\nS-1,11,2\nS-2,22,3\n");
            QCOMPARE(sketchSteps(box), "Total or dissolved? The files do not say for Zn, Lead.");
            VERIFY_OK(takeStep(box, StepKind::Map, answer));
            QCOMPARE(box.sketch("gold", {"zinc_total", "zinc_dissolved", "Dissolved lead"}),
                     answer == 0 ? "11,, / 22,," : ",11,2 / ,22,3");
        }
    }

    void aNameTypedInTwoWaysGetsOneColumn()
    {
        Sandbox box;
        box.define(keyOnly);
        box.ingest("lab", longDelivery().replace("Zinc,22", "ZINC.,22"));
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"zinc"}), "11 / 22 / 33");
    }

    void whatEachFileHasOnceIsNotASamplesNumber()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nSample,true\nlab number\n");
        for (const QByteArray month : {"1", "2"})
            box.ingest("lab", longDelivery(month + '-').replace("Lab Name", "Report No").replace("Alder", "R" + month));
        VERIFY_OK(acceptSure(box));
        QCOMPARE(sketchSteps(box, StepKind::Map), "");
        QCOMPARE(box.table("gold").front(), QStringList({"Sample", "lab number", "zinc", "lead"}));
    }

    void namesAreKnownBehindThatOfTheirRecord()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nrow_Sample,true\n");
        box.ingest("lab",
                   "<r><row><Sample>A</Sample><Analyte>Lead</Analyte><Result>12</Result><Units>ug/L</Units></row>"
                   "<row><Sample>B</Sample><Analyte>Lead</Analyte><Result>0.02</Result><Units>mg/L</Units></row></r>");
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"lead"}), "12 / 20");
    }

    void aRerunDoesNotKeepATableFromItsKey()
    {
        Sandbox box;
        box.ingest("lab", "Sample,Analyte,Result,Units\nS1,Lead,55,ug/L\nS1,Lead,40,ug/L\nS1,Zinc,12,ug/L\n"
                          "S2,Lead,2,ug/L\nS2,Zinc,15,ug/L\nS3,Lead,3,ug/L\nS3,Zinc,Less than 18,ug/L\n");
        VERIFY_OK(acceptSure(box));
        VERIFY_OK(takeStep(box, StepKind::Key));
        QCOMPARE(box.sketch("gold", {"sample", "zinc"}), "S1,12 / S2,15 / S3,<18");
        QCOMPARE(box.sketch("conflicts", {"severity"}).section(" / ", 0, 0), "medium");
    }

    void idsWithPointsStayApart()
    {
        Sandbox box;
        box.ingest("lab", "Sample ID,ph\n1.1,6\n1.10,7\n");
        VERIFY_OK(acceptSure(box));
        VERIFY_OK(takeStep(box, StepKind::Key));
        QCOMPARE(box.sketch("gold", {"sample_id"}), "1.1 / 1.10");
    }

    void aLimitIsNeverTakenForTheResult()
    {
        Sandbox box;
        box.ingest("lab", "Station,What,Got,Detect,MDL,Unit\nA,Zinc,8,Y,5,ug/L\nA,Iron,ND,N,1,mg/L\nB,Zinc,9,Y,5,ug/"
                          "L\nB,Iron,2,Y,1,mg/L\n");
        VERIFY_CONTAINS(sketchSteps(box, StepKind::LongLayout), "Got holds it");
    }

    void aPartOfTheKeyThatNoNameSuggestsIsProposed()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nsite,,true\nday,date,true\nph,numeric\n");
        box.ingest("lab", "Client Sample ID,day,ph\nSW-1,2025-03-13,6.6\nSW-2,2025-03-13,7.1\n");
        VERIFY_CONTAINS(sketchSteps(box, StepKind::Key), "Client Sample ID (as site)");
        VERIFY_OK(takeStep(box, StepKind::Key));
        QCOMPARE(box.sketch("gold"), "site,day,ph / SW-1,2025-03-13,6.6 / SW-2,2025-03-13,7.1");
    }

    void oneAnswerConvertsPartsPerBillionInWater()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nid,,true\nzinc,numeric,,ug/L\nlead,numeric,,mg/L\n");
        box.ingest("lab", "id,zinc,lead\n,ppb,ppb\nA,12,3\nB,14,5\n");
        QCOMPARE(sketchSteps(box), "Are the samples fresh water, in which 1 ppb is 1 ug/L?");
        VERIFY_OK(takeStep(box, StepKind::Question));
        QCOMPARE(box.sketch("gold"), "id,zinc,lead / A,12,0.003 / B,14,0.005");
    }

    void aWideTableGetsNoLongLayout()
    {
        Sandbox box;
        box.ingest("lab", "Sample,Test,Value,pH\nA,spring,3,6.1\nB,summer,4,6.2\nC,autumn,5,6.3\n");
        QVERIFY(!sketchSteps(box, StepKind::LongLayout).startsWith("Sure"));
    }

    void anUnknownSampleTypeIsAskedAbout()
    {
        Sandbox box;
        box.define(keyOnly);
        box.ingest("lab", longDelivery() + "X-1,QQ7,Zinc,99,ug/L,Y,,,5,200.8,Alder\n");
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"Sample"}), "S-1 / S-2 / S-3");
        VERIFY_CONTAINS(sketchSteps(box, StepKind::Roles), "QQ7");
        VERIFY_OK(takeStep(box, StepKind::Roles));
        QCOMPARE(box.sketch("gold", {"Sample"}), "S-1 / S-2 / S-3 / X-1");
    }

    void aKeyThatLeavesNoConflictsIsProposed()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nSite,,true\npH,numeric\n");
        box.ingest("lab", "Site,Date,pH\nW1,2025-01-15,6.1\nW1,2025-02-15,6.4\nW2,2025-01-15,7\nW2,2025-02-15,7.2\n");
        QVERIFY(box.table("conflicts").size() > 1);
        QVERIFY(!stepsIn(box, StepKind::Key).at(0).isConfident);
        VERIFY_OK(takeStep(box, StepKind::Key));
        QCOMPARE(box.table("conflicts").size(), 1);
        QCOMPARE(box.table("gold").size(), 5);
    }

    void aWideTableOfSamplesIsOfferedAKey()
    {
        Sandbox box;
        box.define("canonical_column_name\nSample\nph\n");
        box.ingest("lab", "Sample,ph\nS1,6\nS2,7\n");
        VERIFY_CONTAINS(sketchSteps(box, StepKind::Key), "Sample would leave no conflicts");
    }

    void aKeyIsTheColumnThatOtherVendorsFill()
    {
        Sandbox box;
        box.define("canonical_column_name\nsample_id\nsite\n");
        box.ingest("lab", "sample_id,site\nA-1,Willow Creek\nA-2,Mill Race\nA-3,Harbour\n");
        box.ingest(
            "other",
            "SampleCode,Station,Parameter,Result,Units\nC-1,Willow Creek,Lead,1.9,ug/L\nC-1,Willow Creek,Zinc,42,ug/L\n"
            "C-2,Mill Race,Lead,1,ug/L\nC-2,Mill Race,Zinc,4,ug/L\nC-3,Harbour,Lead,2,ug/L\nC-3,Harbour,Zinc,7,ug/L\n");
        VERIFY_OK(acceptSure(box));
        VERIFY_OK(takeStep(box, StepKind::Key));
        VERIFY_OK(acceptSure(box));
        VERIFY_CONTAINS(sketchSteps(box, StepKind::Map),
                        "“Station” may be site. Most of its values are in the column already");
        QCOMPARE(box.sketch("gold", {"sample_id"}), "A-1 / A-2 / A-3 / C-1 / C-2 / C-3");
    }

    void aLoneTotalMayBeTheAmount()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nref\namount,numeric\n");
        box.ingest("lab", "ref,Total\nA,10.5\nB,7\n");
        VERIFY_CONTAINS(sketchSteps(box, StepKind::Map), "“Total” may be amount");
    }

    void aRareSpellingIsAskedAbout()
    {
        Sandbox box;
        box.define("canonical_column_name\nid\nsite\n");
        box.ingest("lab", "id,site\n1,Willow Creek\n2,Willow Creek\n3,Willow Creek\n4,Wilow Creek\n5,Mill Race\n");
        VERIFY_CONTAINS(sketchSteps(box, StepKind::Spellings), "“Wilow Creek” → “Willow Creek”");
    }

    void aDateAboveTheTableSuppliesEachFilesOwn()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,column_category\nSite,,true\npH,numeric\nday,date,,date\n");
        box.ingest("lab", "Printed: 2025-06-20\nSampled: 2025-05-14\n\nSite,pH\nW1,6.1\nW2,6.4\n");
        box.ingest("lab", "Printed: 2025-07-20\nSampled: 2025-06-13\n\nSite,pH\nW3,6.2\nW4,6.5\n");
        VERIFY_OK(takeStep(box, StepKind::Field));
        QCOMPARE(box.sketch("gold", {"day"}), "2025-05-14 / 2025-05-14 / 2025-06-13 / 2025-06-13");
    }

    void aColumnThatNearlyAllFillMayBeRequired()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nid,,true\nday,date\n");
        QByteArray text = "id,day\n";
        for (int row = 0; row < 120; ++row)
            text += 'S' + QByteArray::number(row) + (row == 50 ? ",\n" : ",2025-05-14\n");
        box.ingest("lab", text);
        VERIFY_OK(takeStep(box, StepKind::Required));
        QCOMPARE(box.table("gold").size(), 120);
        QCOMPARE(box.sketch("findings", {"cell"}), "B52");
    }

    void aReferenceListIsProposedAndThenMatched()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\nsite\n");
        VERIFY_OK(box.load("reference_values", "reference,key\nsites,MW-1\nsites,MW-2\nsites,Mill Race\n"));
        box.ingest("lab", "id,site\nA,MW 01\nB,MW-2\nC,mill race\nD,MW-1 DUP\n");
        VERIFY_OK(takeStep(box, StepKind::Reference));
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"site"}), "MW-1 / MW-2 / Mill Race");
        VERIFY_CONTAINS(sketchSteps(box), "MW-1 DUP");
    }

    void aNewSpellingNextMonthIsAStep()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\nsite\n");
        box.ingest("lab", "id,site\nA,Mill Race\nB,Mill Race\nC,MILL RACE\nD,Oak Ford\n");
        VERIFY_OK(takeStep(box, StepKind::Spellings));
        QCOMPARE(sketchSteps(box), "");
        box.ingest("lab", "id,site\nE,OAK-FORD\nF,Elm Weir\n");
        VERIFY_OK(acceptSure(box));
        QCOMPARE(box.sketch("gold", {"site"}), "Mill Race / Mill Race / Mill Race / Oak Ford / Oak Ford / Elm Weir");
        VERIFY_CONTAINS(sketchSteps(box), "1 value of site is new");
    }

    void theCommandLineListsTakesAndDeclines()
    {
        Sandbox box;
        box.define(keyOnly);
        box.ingest("lab", longDelivery());
        const QString id = stepsIn(box).at(0).id();
        box.close();
        const auto next = [&](const QStringList& more = {}) {
            return runCli(box.path({}), QStringList{"next", box.path()} + more);
        };
        VERIFY_CONTAINS(next().out, "step_id,kind,confident,vendor_id,file_name,summary,answers\n" + id +
                                        ",long_layout,true,lab,1.csv,");
        QCOMPARE(next({"--do", "map-00000"}).code, 1);
        QCOMPARE(next({"--do", id, "--accept"}).code, 2);
        QCOMPARE(next({"--decline", id}).code, 0);
        QVERIFY(!next().out.contains("long_layout"));
        QCOMPARE(runCli(box.path({}), {"undo", box.path()}).code, 0);
        QCOMPARE(next({"--do", id}).code, 0);
        VERIFY_CONTAINS(next().out, "roles");
    }
};

QTEST_GUILESS_MAIN(StepsTest)
#include "steps_test.moc"
