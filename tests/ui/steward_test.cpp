#include "tests/support/older_reading.h"
#include "tests/ui/fixture.h"
#include "ui/overview/histograms.h"

#include <QTableView>

using namespace cupel;
using namespace cupel::test;

class StewardTest : public WindowFixture {
    Q_OBJECT

private Q_SLOTS:
    void answersAQuestion()
    {
        openWith({{"a", "id,day\nS1,03/04/2025\n"}});
        QCOMPARE(m_ui->text("question"), "a: Is 03/04/2025 in March or April?");
        m_ui->click("answer1");
        QCOMPARE(gold({"day"}), "2025-04-03");
        QVERIFY(!m_ui->isShown("questionBar"));
    }

    void correctsOneFindingAndWaivesAGroup()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph\nS1,six\nS2,15\nS3,16\n"}});
        ui.showTab("Findings (3)");
        QCOMPARE(sketch(ui.shown("findingsGrid"), {"count", "summary"}), "2,above the max / 1,not a number");
        ui.clickCell("findingsGrid", 1, 0);
        ui.click("correctAction");
        ui.type("decisionValue", "6");
        VERIFY_CONTAINS(ui.text("outcome"), "1 record becomes 1 row");
        ui.click("accept");
        VERIFY_CONTAINS(ui.text("outcome"), "has no reason");
        ui.type("decisionReason", "in words");
        ui.click("accept");
        ui.clickCell("findingsGrid", 0, 0);
        ui.click("waiveAction");
        ui.type("decisionReason", "lye");
        ui.click("accept");
        QCOMPARE(gold({"ph"}), "6 / 15 / 16");
        ui.clickCell("goldGrid", 0, 1);
        ui.chooseFromMenu("goldGrid", "Take back the correction");
        QCOMPARE(gold({"ph"}), "15 / 16");
    }

    void correctsAKeyInTheWholeRowUnlessToldNotTo()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph\nS1,6\n"}, {"b", "id,zinc\nS1,20\n"}});
        for (const bool isWhole : {true, false}) {
            ui.showTab("Gold");
            ui.clickCell("goldGrid", 0, 0);
            ui.chooseFromMenu("goldGrid", "Correct");
            if (!isWhole)
                ui.press("decisionOption", Qt::Key_Space);
            ui.type("decisionValue", "S9");
            ui.type("decisionReason", "typo");
            ui.click("accept");
            QCOMPARE(gold({"id", "ph", "zinc"}), isWhole ? "S9,6,20" : "S1,6, / S9,,20");
            ui.trigger("undoAction");
        }
    }

    void verifyingOffersToReadAgain()
    {
        Driver& ui = *m_ui;
        m_box->define("canonical_column_name\nid\n");
        m_box->ingest("lab", "id\nS1\n");
        storeOlderReading(*m_box, 1, {{"id", "S7"}});
        m_box->close();
        ui.open(m_box->path());
        ui.trigger("verifyAction");
        VERIFY_CONTAINS(ui.text("bannerText"), "would now read differently");
        ui.click("bannerOffer");
        QCOMPARE(gold({"id"}), "S1");
        ui.trigger("verifyAction");
        QVERIFY(!ui.isShown("bannerOffer"));
    }

    void aSelectionUsedAsTheTableLosesNoRecord()
    {
        Driver& ui = *m_ui;
        m_box->define("canonical_column_name\nid\nph\n");
        m_box->ingest("lab", "a,b\nc,d\nid,ph\nS1,6\nS2,7\n", "--header-row 1 --header-rows 2");
        m_box->close();
        ui.open(m_box->path());
        ui.showTab("Source");
        ui.clickCell("sourceGrid", 2, 0);
        for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right})
            ui.press("sourceGrid", key, Qt::ShiftModifier);
        ui.chooseFromMenu("sourceGrid", "Use A3:B5 as the table");
        QCOMPARE(gold({"id"}), "S1 / S2");
    }

    void bulkMappingSaysWhatItWillOverwrite()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph,zinc\nS1,6,20\n"}});
        ui.click("foldBoard");
        ui.widget<QAbstractItemView>("attributeList").selectAll();
        ui.press("attributeList", Qt::Key_Return);
        ui.type("mapToSearch", "zinc");
        VERIFY_CONTAINS(ui.text("outcome"), "Overwrites 2 mappings: “id” of a now feeds id; “ph” of a now feeds ph.");
        ui.press("mapToSearch", Qt::Key_Escape);
        ui.pick("columnList", "zinc");
        ui.chooseFromMenu("columnList", "Profile");
        showPage("All mappings");
        ui.type("mappingSearch", "zinc");
        ui.widget<QTableView>("allMappings").selectAll();
        ui.type("bulkColumn", "ph");
        VERIFY_CONTAINS(ui.text("bulkOverwrites"), "Map to ph: Overwrites 2 mappings: “zinc” of");
    }

    void picksAWinnerAndLooksBack()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph\nS1,6\n"}, {"b", "id,ph\nS1,7\nS2,5\n"}});
        ui.showTab("Findings (1)");
        ui.type("findingsMode", "Conflicts");
        ui.clickCell("findingsGrid", 0, 0);
        ui.click("pickAction");
        ui.press("decisionChoice1", Qt::Key_Space);
        ui.type("decisionReason", "retest");
        ui.click("accept");
        QCOMPARE(gold({"ph"}), "6 / 5");
        ui.type("goldAsOf", "2025-01-15");
        QCOMPARE(gold({"id"}), "S1");
    }

    void editsAMappingWithAPreview()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,zinc\nS1,0.07\nS2,trace\n"}});
        ui.pick("columnList", "zinc");
        ui.chooseFromMenu("columnList", "From");
        ui.type("unit", "%");
        QCOMPARE(sketch(ui.shown("readingPreview"), {"As written", "zinc"}), "trace, / 0.07,700");
        showPage("Value maps");
        addRow("value_maps", {"", "trace", "<0.01"});
        QCOMPARE(ui.text("outcome"), "zinc: 2 of 2 read");
        ui.click("accept");
        QCOMPARE(gold({"zinc"}), "700 / <100");
        ui.trigger("undoAction");
        QCOMPARE(gold({"zinc"}), "0.07");
    }

    void splitsAnAttribute()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,both\nS1,6 / 12\n"}});
        ui.pick("attributeList", "both");
        ui.chooseFromMenu("attributeList", "Split");
        ui.type("splitOn", "/");
        ui.type("splitPart1", "ph");
        ui.type("splitPart2", "zinc");
        ui.click("accept");
        QCOMPARE(gold({"ph", "zinc"}), "6,12");
    }

    void acceptsSuggestionsAndAcknowledgesDrift()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph,zinc\nS1,6,20\n"}, {"a", "id,ph,Zn,price\nS2,7,25,9\n"}});
        ui.click("acceptSuggestions");
        QCOMPARE(gold({"zinc"}), "20 / 25");
        ui.showTab("Findings");
        ui.type("findingsMode", "Drift (1)");
        ui.clickCell("findingsGrid", 0, 0);
        ui.click("acknowledgeAction");
        QCOMPARE(sketch(ui.shown("findingsGrid"), {"kind", "acknowledged"}), "renamed,true / added,true");
    }

    void filtersByABarAndRemapsInBulk()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,zinc,x1,x2\nS1,20,1,1\nS2,30,1,1\n"}, {"b", "id,zinc\nS3,0.002\n"}});
        ui.pick("columnList", "zinc");
        ui.chooseFromMenu("columnList", "Profile");
        auto& bars = ui.widget<ui::Histograms>("histograms");
        QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rectOf(2, 0).center());
        settle();
        QCOMPARE(sketch(ui.shown("profileGrid"), {"id"}), "S3");
        showPage("All mappings");
        ui.type("mappingSearch", "unmapped");
        ui.widget<QTableView>("allMappings").selectAll();
        ui.click("bulkIgnore");
        VERIFY_CONTAINS(ui.text("mappingsOutcome"), "Ignore 2 attributes");
        QCOMPARE(ui.widget<QTableView>("allMappings").model()->rowCount(), 0);
    }

    void readsAndBacksUpAProjectThatIsOpenElsewhere()
    {
        Driver& ui = *m_ui;
        m_box->define("canonical_column_name\nid\n");
        m_box->ingest("lab", "id\nS1\n");
        ui.open(m_box->path());
        QVERIFY(!ui.isShown("takeOver"));
        ui.click("openToRead");
        QCOMPARE(gold({"id"}), "S1");
        ui.trigger("undoAction");
        VERIFY_CONTAINS(ui.text("bannerText"), "can only be read. The project is open in steward_test");
        ui.trigger("backUpAction");
        ui.chooseFile(m_box->path("copy.cupel"));
        ui.open(m_box->path("copy.cupel"));
        ui.trigger("repairAction");
        VERIFY_CONTAINS(ui.text("bannerText"), "No stored cells are damaged.");
        QCOMPARE(gold({"id"}), "S1");
    }

    void addsARuleAndSaysWhichRowIsWrong()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph\nS1,3\nS2,7\n"}});
        ui.pick("columnList", "ph");
        ui.press("columnList", Qt::Key_Return);
        showPage("Rules");
        addRow("rules", {"min", "4"});
        VERIFY_CONTAINS(ui.text("outcome"), "1 quarantined");
        addRow("rules", {"pattern", "("});
        VERIFY_CONTAINS(ui.text("outcome"), "Rules, row 2");
        ui.widget<QTableView>("rulesRows").selectRow(1);
        ui.click("rulesRemove");
        ui.click("accept");
        QCOMPARE(gold({"id"}), "S2");
    }
};

QTEST_MAIN(StewardTest)
#include "steward_test.moc"
