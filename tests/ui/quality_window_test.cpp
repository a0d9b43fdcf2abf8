#include "tests/ui/fixture.h"

#include <QComboBox>
#include <QTabWidget>
#include <QTreeWidget>

using namespace cupel;
using namespace cupel::test;

class QualityWindowTest : public WindowFixture {
    Q_OBJECT

    bool hasQcTab() { return m_ui->widget<QTabWidget>("layerTabs").isTabVisible(6); }

    void showQc(int mode)
    {
        m_ui->showTab("QC");
        m_ui->widget<QComboBox>("qcMode").setCurrentIndex(mode);
        settle();
    }

private Q_SLOTS:
    void aMissLeadsToItsCellAndItsResultsAreQualified()
    {
        m_box->loadCase("qc");
        m_box->close();
        m_ui->open(m_box->path());
        showQc(1);
        QCOMPARE(sketch(m_ui->shown("qcGrid"), {"check", "result"}),
                 "field duplicate,40.0 % RPD / field blank,0.2 mg/L / holding time,6 d");
        m_ui->clickCell("qcGrid", 1, 0);
        m_ui->click("showSourceAction");
        QCOMPARE(m_ui->widget<QTableView>("sourceGrid").currentIndex().data(), "0.2");

        showQc(1);
        m_ui->clickCell("qcGrid", 1, 0);
        m_ui->click("qualifyAction");
        m_ui->click("accept");
        QCOMPARE(gold({"nitrate"}), "1.0 B / 0.4 B / ");
        const QAbstractItemModel& model = *m_ui->widget<QTableView>("goldGrid").model();
        VERIFY_CONTAINS(model.index(0, 3).data(Qt::ToolTipRole).toString(), "field blank of nitrate");
        VERIFY_CONTAINS(model.index(0, 2).data(Qt::ToolTipRole).toString(), "Exceeds");
        m_ui->trigger("undoAction");
        QCOMPARE(gold({"nitrate"}), "1.0 / 0.4 / ");
    }

    void rolesAreTickedAndAnObjectiveIsTyped()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category\nid,,true\nzinc,numeric,,measurement\n");
        m_box->ingest("lab", "id,zinc\nS1,10\nS1 DUP,20\nS2,5\nS2 X,6\n");
        m_box->close();
        m_ui->open(m_box->path());
        QVERIFY(!hasQcTab());
        m_ui->chooseFromMenuBar("Data", "Sample roles");
        auto& values = m_ui->widget<QTreeWidget>("roleValues");
        QCOMPARE(values.topLevelItem(0)->checkState(0), Qt::Checked);
        QCOMPARE(values.topLevelItem(1)->checkState(0), Qt::Unchecked);
        values.topLevelItem(1)->setCheckState(0, Qt::Checked);
        m_ui->click("accept");
        QCOMPARE(gold({"id"}), "S1 / S2");
        QVERIFY(hasQcTab());

        m_ui->chooseFromMenuBar("Data", "QC objectives");
        addRow("objectives", {"zinc", "field_duplicate", "< 30%"});
        m_ui->click("accept");
        showQc(0);
        QCOMPARE(sketch(m_ui->shown("qcGrid"), {"check", "checks", "missed"}), "field_duplicate,1,1 / other_qc,1,0");
    }
};

QTEST_MAIN(QualityWindowTest)
#include "quality_window_test.moc"
