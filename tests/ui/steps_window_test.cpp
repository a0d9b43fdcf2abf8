#include "tests/support/steps.h"
#include "tests/ui/fixture.h"

#include <QComboBox>
#include <QTreeWidget>

using namespace cupel;
using namespace cupel::test;

class StepsWindowTest : public WindowFixture {
    Q_OBJECT

    void openBox()
    {
        m_box->close();
        m_ui->open(m_box->path());
    }

private Q_SLOTS:
    void oneClickTakesALongFileToGold()
    {
        m_box->define(keyOnly);
        m_box->ingest("lab", longDelivery());
        openBox();
        VERIFY_CONTAINS(m_ui->text("question"), "one result per row");
        m_ui->click("acceptSure");
        QCOMPARE(gold({"Sample", "lead"}), "S-1,<0.5 / S-2,1.5 / S-3,<0.5");
        QVERIFY(!m_ui->isShown("stepsPane"));
        m_ui->trigger("undoAction");
        VERIFY_CONTAINS(m_ui->text("question"), "one result per row");
        m_ui->click("declineStep");
        QVERIFY(!m_ui->isShown("question") || !m_ui->text("question").contains("one result per row"));
    }

    void aConflictIsTheLastStep()
    {
        m_box->define("canonical_column_name,is_key\nid,true\nph\n", {"a", "b"});
        m_box->ingest("a", "id,ph\nS1,6\n");
        m_box->ingest("b", "id,ph\nS1,7\n");
        openBox();
        QCOMPARE(m_ui->text("question"), "1 value is in conflict.");
        m_ui->click("showFindings");
        QVERIFY(m_ui->isShown("findingsMode"));
        QCOMPARE(m_ui->widget<QComboBox>("findingsMode").currentText(), "Conflicts (1)");
        QCOMPARE(m_ui->widget<QTreeWidget>("deliveries").topLevelItem(0)->text(1), "1");

        m_ui->showTab("Gold");
        m_ui->trigger("releaseAction");
        QVERIFY(!m_ui->isShown("reviewFindings"));
        m_ui->click("reviewConflicts");
        QVERIFY(!m_ui->isShown("releaseDialog") && m_ui->isShown("findingsMode"));
    }

    void aStepShowsItsRowsBeforeAndAfter()
    {
        m_box->define("canonical_column_name,is_key\nid,true\nsite\n");
        m_box->ingest("lab", "id,site\nA,Mill Race\nB,Mill Race\nC,MILL RACE\n");
        openBox();
        m_ui->click("showStep");
        QCOMPARE(sketch(m_ui->shown("beforeGrid"), {"id", "site"}), "C,MILL RACE");
        QCOMPARE(sketch(m_ui->shown("afterGrid"), {"id", "site"}), "C,Mill Race");
        m_ui->click("accept");
        QCOMPARE(gold({"site"}), "Mill Race / Mill Race / Mill Race");
    }

    void spellingsAreMergedByPointing()
    {
        m_box->define("canonical_column_name,is_key\nid,true\nsite\n");
        m_box->ingest("lab", "id,site\nA,Mill Race\nB,Mill Race\nC,The leat\n");
        openBox();
        m_ui->pick("columnList", "site");
        m_ui->chooseFromMenu("columnList", "Spellings");
        m_ui->widget<QTableView>("spellings").selectAll();
        m_ui->click("mergeSpellings");
        m_ui->click("accept");
        QCOMPARE(gold({"site"}), "Mill Race / Mill Race / Mill Race");
    }

    void valuesAreFilteredByTicking()
    {
        openWith({{"a", "id,ph\nA,6\nB,7\nC,6\n"}});
        m_ui->pick("columnList", "id");
        m_ui->chooseFromMenu("columnList", "Filter by its values");
        m_ui->widget<QTreeWidget>("filterValues")
            .findItems("B", Qt::MatchExactly)
            .at(0)
            ->setCheckState(0, Qt::Unchecked);
        m_ui->click("accept");
        QCOMPARE(gold({"id"}), "A / C");
    }

    void eachFileHasItsVendorAndOneButtonReadsTheWesternOnes()
    {
        openWith({});
        m_ui->dropFiles({m_box->write("a_may.csv", "id,ph\nA,6\n"), m_box->write("b_may.csv", "id,ph\nB\xE9,7\n"),
                         m_box->write("b_june.csv", "id,ph\nC\xE9,8\n")});
        QCOMPARE(m_ui->widget<QTreeWidget>("fileList").topLevelItem(1)->text(1), "b");
        m_ui->click("accept");
        QCOMPARE(gold({"id"}), "A");
        m_ui->click("bannerOffer");
        QCOMPARE(gold({"id"}), "Bé / Cé");
    }
};

QTEST_MAIN(StepsWindowTest)
#include "steps_window_test.moc"
