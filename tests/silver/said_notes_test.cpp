#include "core/commands/decisions.h"
#include "core/view/cautions.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray zincColumns = columnsHeader + "Site\nZinc,numeric,,mg/L\n";
const QByteArray zincTable = "Site,Zinc,Depth\nW1,1.5,3\nW2,0,4\nW3,2.5,5\n";

} // namespace

class SaidNotesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNoteIsAskedAboutOnlyIfItMayChangeValues_data()
    {
        QTest::addColumn<QString>("causes");
        for (const char* note :
             {"Multiply all results by the dilution factor of 10", "Results have not been corrected for dilution",
              "Note: 0 means not detected", "Blank cells are below the limit",
              "Non-detects are reported as half the limit", "Values in brackets are below the LOQ",
              "A value of -1 indicates trace", "Quality codes: 1 = good and 9 = bad",
              "The result for W2 is invalid and will be repeated", "Samples W1 and W2 were swapped", "- = nil",
              "Values of 90 and over are recorded as 90", "Zinc is shown only when it changes",
              "( ) based on few cases", "scale_factor = 0.01", "Some data may have been omitted."})
            QTest::newRow(note) << "unread_note";
        for (const char* note :
             {"This report shall not be reproduced except in full", "Samples were received in good condition",
              "Blank means not measured", "Analysed by ICP-MS on 12 May", "The guideline for zinc is 30 ug/L",
              "Call us if you have any questions", "scale_factor = 1.0", "Figures in brackets are negative"})
            QTest::newRow(note) << "";
    }

    void aNoteIsAskedAboutOnlyIfItMayChangeValues()
    {
        Sandbox box;
        box.define(zincColumns);
        box.ingest("lab", zincTable + '\n' + QTest::currentDataTag() + '\n');
        QTEST(causesIn(box), "causes");
    }

    void theReviewShowsTheNotesThatNothingCameOf()
    {
        for (const auto& [note, isShown] :
             {std::pair("Starred wells were purged first for as long as it took the water to run clear", true),
              {"All results in mg/L", false},
              {"Note: 0 means not detected", false},
              {"This report shall not be reproduced except in full", false}}) {
            Sandbox box;
            box.define(zincColumns);
            box.ingest("lab", "Water survey\n\n" + zincTable + '\n' + note + '\n');
            QCOMPARE(cautionsOf(*box.snapshot()).filter("these notes").join(' '),
                     isShown ? QString("Read these notes, which may bear on the values: “%1” (1.csv).").arg(note)
                             : QString());
        }
    }

    void rowsBelowTheTotalAreAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "Supplier\nAmount,numeric");
        box.ingest("lab", "Supplier,Amount\nHale,120.5\nWebb,44.25\nKier,310\nSpent,474.75\nBudget,600\nLeft,125.25\n");
        VERIFY_OK(answer(box, "below the total", "No"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "120.5 / 44.25 / 310");
        QCOMPARE(causesIn(box), "");
    }

    void aShortTableOfTwoColumnsIsNoTitleOfTheNext()
    {
        for (const QByteArray first : {"Site,Zinc\nS1,12.5\nS2,48\n", "Site,Zinc\nMill,12.5\nWeir,48\nFord,3\n"}) {
            Sandbox box;
            box.define(zincColumns);
            box.ingest("lab", first + "\nQuality control\nCheck,Recovery (%)\nLCS,98\nMS,104\n");
            QVERIFY(box.sketch("gold", {"Zinc"}).startsWith("12.5 / 48"));
        }
    }

    void aWholeAboveItsPartsIsAskedAbout()
    {
        for (const auto& [whole, causes] : {std::pair("900", "doubtful_record"), {"905", ""}}) {
            Sandbox box;
            box.define(zincColumns);
            box.ingest("lab", "Site,Zinc\nWales,122\nEngland," + QByteArray(whole) +
                                  "\nNorth,310\nMidlands,245\nSouth,345\nScotland,208\n");
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aHeadingOfAnOutlineIsAskedAbout()
    {
        Sandbox box;
        box.define(zincColumns);
        box.ingest(
            "lab",
            R"([{"Site":"1","Zinc":9.5},{"Site":"1.1","Zinc":7.2},{"Site":"1.2","Zinc":2.3},{"Site":"2","Zinc":4}])");
        VERIFY_OK(answer(box, "of the rows beside it", "No"));
        QCOMPARE(box.sketch("gold", {"Zinc"}), "7.2 / 2.3 / 4");
    }

    void aHeaderWithAnotherUnitStartsATable()
    {
        Sandbox box;
        box.define(columnsHeader + "Site\nRain,numeric,,mm");
        VERIFY_OK(box.load(
            "mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Rain (mm),Rain\nlab,Rain (in),Rain\n"));
        box.ingest("lab", "Site,Rain (mm)\nS1,4\nS2,7\nSite,Rain (in)\nS3,0.5\nS4,1\n");
        QCOMPARE(box.sketch("gold", {"Rain"}), "4 / 7 / 12.7 / 25.4");
        QCOMPARE(causesIn(box), "");
    }

    void aLabelledBalanceOrStandardIsLeftOutUnasked()
    {
        for (const QByteArray last : {"Balance c/f,1850.25", "Balance c/d,1617.5", "Grenzwert,150"}) {
            Sandbox box;
            box.define(zincColumns);
            box.ingest("lab", "Site,Zinc\nS1,12.5\nS2,48\nS3,3\n" + last + '\n');
            QCOMPARE(box.sketch("gold", {"Zinc"}), "12.5 / 48 / 3");
            QCOMPARE(causesIn(box), "");
        }
    }

    void aRemarkThatCorrectsARecordIsAskedAboutWithoutAKey()
    {
        Sandbox box;
        box.define(zincColumns);
        box.ingest("lab", "Site,Zinc,Note\nS1,12.5,Correction to the result of May\n");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Note,\n"));
        QCOMPARE(causesIn(box), "unread_note");
    }

    void theWideFirstLineOfALoggerIsNoRecord()
    {
        Sandbox box;
        box.define(columnsHeader + "Lvl,numeric");
        box.ingest(
            "lab",
            "TOA5,Weir,CR1000,48211,CR1000.Std.32,CPU:weir.CR1,5521,Min15\nTIMESTAMP,RECORD,Lvl\nTS,RN,cm\n,,Avg\n"
            "2025-03-04 10:00:00,1,41.2\n2025-03-04 10:15:00,2,41.5\n2025-03-04 10:30:00,3,42\n");
        QCOMPARE(box.sketch("gold", {"Lvl"}), "41.2 / 41.5 / 42");
        QCOMPARE(causesIn(box), "");
    }

    void aNoteThatComesEveryMonthIsAskedAboutOnce()
    {
        Sandbox box;
        box.define(zincColumns);
        box.ingest("lab", "Note: 0 means not detected\n\n" + zincTable);
        VERIFY_OK(answer(box, "0 means", "Yes"));
        box.ingest("lab", "Note: 0 means not detected\n\nSite,Zinc,Depth\nW4,1,3\nW5,3,4\n");
        QCOMPARE(causesIn(box), "");
    }

    void aFootnoteGivesTheUnitOfTheHeaderWithItsMark()
    {
        Sandbox box;
        box.define(zincColumns);
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Zinc*,Zinc\n"));
        box.ingest("lab", "Site,Zinc*,Depth\nW1,1500,3\nW2,200,4\n\n* ug/L\n");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "1.5 / 0.2");
        QCOMPARE(causesIn(box), "");
    }

    void rowsThatMayBeNoRecordsAreAskedAbout_data()
    {
        QTest::addColumn<QByteArray>("file");
        const auto row = [](const char* name, const char* file) { QTest::newRow(name) << QByteArray(file); };
        row("all of them, rounded", "Site,Zinc\nAll regions,7\nNorth,1.5\nSouth,2.5\nEast,2.4\n");
        row("a legal limit", "Site,Zinc\nDWI PCV,10\nNorth,1.5\nSouth,2.5\nEast,2.4\n");
        row("a part", "Site,Zinc\nNorth,1.5\nincl. coast,1\nSouth,2.5\nEast,2.4\n");
        row("a memo", "Site,Zinc\nNorth,1.5\nSouth,2.5\nEast,2.4\nMemo: coast,1\n");
        row("words among months", "Site,Zinc\nJan,1.5\nFeb,2.5\nMar,2.4\nSame period last year,9\n");
        row("a normal", "Site,Zinc\nNorth,1.5\nSouth,2.5\nEast,2.4\n30-year normal,2\n");
        row("a difference", "Site,Zinc\nSales,1.5\nCosts,2.5\nGross profit,-1\nRent,2.4\n");
        row("a word among German months", "Site,Zinc\nJanuar,1.5\nFebruar,2.5\nMärz,2.4\nPlanwert,9\n");
        row("a mark with its record's name", "Site,Zinc,row_valid\nA,1.5,true\nB,9,false\nC,2.5,true\nD,2.4,true\n");
        row("a count", "Site,Zinc\nNorth,1.5\nSouth,2.5\nEast,2.4\nNumber of sites,3\n");
        row("a struck label", "Remark,Site,Zinc\nO1,A,1.5\nO̶2̶,B,9\nO3,C,2.5\nO4,D,2.4\n");
        row("an example", "Site,Zinc\ne.g. Mill Race,9\nNorth,1.5\nSouth,2.5\nEast,2.4\n");
        row("a mean among replicates", "Site,Rep,Zinc\nA,1,1.5\nA,2,2.5\nA,Mean,2.1\nB,1,2.4\n");
        row("a quarter among months", "Site,Zinc\nJan,1.5\nFeb,2.5\nMar,2.4\nQ1,2.2\n");
        row("an ignored remark", "Site,Zinc,Remark\nA,1.5,\nB,9,Sample invalid\nC,2.5,cloudy\nD,2.4,\n");
    }

    void rowsThatMayBeNoRecordsAreAskedAbout()
    {
        QFETCH(const QByteArray, file);
        Sandbox box;
        box.define(zincColumns);
        VERIFY_OK(
            box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Remark,\nlab,row_valid,\n"));
        box.ingest("lab", file);
        VERIFY_OK(answer(box, "Do those rows count?", "No"));
        QCOMPARE(box.sketch("gold", {"Zinc"}), "1.5 / 2.5 / 2.4");
        QCOMPARE(causesIn(box), "");
    }

    void ignoredColumnsThatBearOnAValueAreAskedAbout()
    {
        for (const QByteArray name : {"Zinc rerun", "QC flag"}) {
            Sandbox box;
            box.define(zincColumns);
            VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + name + ",\n"));
            box.ingest("lab", "Site,Zinc," + name + "\nA,1.5,1\nB,9,4\n");
            QCOMPARE(causesIn(box), "unread_note");
        }
    }

    void whatIsSaidBesideAValueIsAskedAbout_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QByteArray>("column");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const char* file, const char* column, const char* cause) {
            QTest::newRow(name) << QByteArray(file) << QByteArray(column) << cause;
        };
        row("a remark with a unit", "Site,V,X\nA,40,\nB,88,weighed in lbs\n", "numeric,,kg", "unread_note");
        row("a remark with none", "Site,V,X\nA,40,\nB,88,weighed in barn\n", "numeric,,kg", "");
        row("a label with a unit", "Site,V\nFlour (kg),250\nSaffron (g),120\n", "numeric,,kg", "unread_note");
        row("a title with a unit", "Weights lb\n\nSite,V\nA,250\nB,120\n", "numeric,,kg", "unread_note");
        row("a title with an amount", "Calves over 100 lb\n\nSite,V\nA,250\nB,120\n", "numeric,,kg", "");
        row("a rate", "\"Deaths per 1,000\"\n\nSite,V\nA,9.1\nB,8.4\n", "numeric,,%", "unread_note");
        row("periods", "Site,V,X\nA,14.5,Hourly\nB,2600,Monthly\n", "numeric,,GBP/year", "unread_note");
        row("a comparator", "Site,V,Comparator\nA,0.3,<\nB,2,\n", "numeric,,mg/L", "unused_flags");
        row("hemispheres", "Site,V,X\nA,1.35,W\nB,0.85,E\n", "numeric", "unsigned_amounts");
        row("a deletion", "Site,V,is_deleted\nA,1,false\nB,2,true\n", "numeric", "doubtful_record");
        row("a count of records", "Site,V\nA,1.5\nB,2\nC,4\nRecord count,5\n", "numeric", "doubtful_record");
    }

    void whatIsSaidBesideAValueIsAskedAbout()
    {
        QFETCH(const QByteArray, file);
        QFETCH(const QByteArray, column);
        Sandbox box;
        box.define(columnsHeader + "Site\nV," + column + '\n');
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,X,\nlab,Comparator,\nlab,"
                                       "is_deleted,\n"));
        box.ingest("lab", file);
        QTEST(causesIn(box), "cause");
    }

    void aHeaderOrANoteSettlesTheOrderOfDates()
    {
        const auto dayIn = [](const QByteArray& file) {
            Sandbox box;
            box.define(payments);
            must(
                box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Paid (MM/DD/YYYY),Paid\n"));
            box.ingest("lab", file);
            return box.sketch("gold", {"Paid"});
        };
        QCOMPARE(dayIn("Paid (MM/DD/YYYY),Amount\n03/04/2025,1\n"), "2025-03-04");
        QCOMPARE(dayIn("Dates are day/month/year\n\nPaid,Amount\n03/04/2025,1\n"), "2025-04-03");
        QCOMPARE(dayIn("Paid (MM/DD/YYYY),Amount\n03/04/2025,1\n25/04/2025,2\n26/04/2025,2\n"),
                 "2025-04-03 / 2025-04-25 / 2025-04-26");
    }

    void aPagePastedTwiceIsAskedAbout()
    {
        const QByteArray page = "2025-05-01,Oak,10\n2025-05-02,Elm,20\n2025-05-03,Ash,35\n";
        Sandbox box;
        box.define(payments);
        box.ingest("lab", "Paid,Supplier,Amount\n" + page + page + "2025-05-04,Yew,5\n");
        VERIFY_OK(answer(box, "pasted twice", "Yes"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "10 / 20 / 35 / 5");
        QCOMPARE(causesIn(box), "");
    }

    void rowsThatAreNumberedAnewAreStillTheSame()
    {
        Sandbox box;
        box.define(payments);
        box.ingest("lab", "No,Paid,Supplier,Amount\n1,2025-05-01,Oak,10\n2,2025-05-02,Elm,20\n3,2025-05-03,Ash,35\n");
        box.ingest("lab", "No,Paid,Supplier,Amount\n1,2025-04-30,Yew,5\n2,2025-05-01,Oak,10\n3,2025-05-02,Elm,20\n4,"
                          "2025-05-03,Ash,35\n");
        QCOMPARE(causesIn(box), "sent_twice");
    }

    void aHiddenSheetATextBoxAndALocalesDollarAreRead()
    {
        Sandbox box;
        box.define(zincColumns + "Fee,numeric,,USD\n");
        add(box, "behind-the-cells.xlsx");
        VERIFY_OK(answer(box, "hidden", "Leave it out"));
        VERIFY_OK(answer(box, "not been corrected", "Yes"));
        VERIFY_CONTAINS(box.sketch("findings", {"message"}), "CA$");
    }
};

QTEST_GUILESS_MAIN(SaidNotesTest)
#include "said_notes_test.moc"
