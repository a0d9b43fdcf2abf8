#include "core/release/release.h"
#include "tests/support/sending.h"
#include "tests/ui/fixture.h"
#include "ui/gold/chart_panel.h"

#include <QDialog>
#include <QListWidget>

#include <QScrollBar>
#include <QTableWidget>

#include <QTreeWidget>

using namespace cupel;
using namespace cupel::test;

class LookingTest : public WindowFixture {
    Q_OBJECT

    void openBox()
    {
        m_box->close();
        m_ui->open(m_box->path());
    }

    ui::ListingView& grid() { return m_ui->widget<ui::ListingView>("goldGrid"); }

    void clickArrow(int column)
    {

        QTest::mouseClick(grid().header().viewport(), Qt::LeftButton, {}, grid().header().arrowOf(column).center());
        settle();
    }

    void keepOnly(int column, const QString& value)
    {
        clickArrow(column);
        m_ui->type("filterSearch", value);
        m_ui->click("accept");
    }

    void chooseForGold(const QString& words) { m_ui->chooseFromButton("goldTables", words); }

private Q_SLOTS:
    void aSettledProjectGivesTheDataTheWindow()
    {
        addWater(*m_box);
        openBox();
        QVERIFY(!m_ui->isShown("board"));
        QVERIFY(!m_ui->isShown("lineage"));
        QVERIFY(grid().isColumnHidden(4));
        QCOMPARE(grid().model()->headerData(2, Qt::Horizontal).toString(), "zinc\nug/L");
        QCOMPARE(grid().frozenCount(), 2);
        m_ui->click("goldShowHidden");
        QVERIFY(!grid().isColumnHidden(4));
        m_ui->clickCell("goldGrid", 0, 2);
        QVERIFY(m_ui->isShown("lineage"));
        m_ui->addFiles("lab", {m_box->write("more.csv", "site,day,colour\nMill,2025-04-15,brown\n")});
        QVERIFY(m_ui->isShown("board"));
    }

    void arrowsFilterSeveralColumnsAndAViewIsSaved()
    {
        addWater(*m_box);
        openBox();
        keepOnly(0, "Mill");
        clickArrow(2);

        QCOMPARE(m_ui->widget<QTreeWidget>("filterList").topLevelItemCount(), 3);
        m_ui->type("filterFrom", "10");
        m_ui->click("accept");
        QCOMPARE(gold({"zinc"}), "12.345 / 44");
        grid().selectColumn(2);
        settle();
        VERIFY_CONTAINS(m_ui->text("goldFigures"), "Sum 56.345");
        clickArrow(3);
        m_ui->click("hideColumn");
        chooseForGold("Save this view");
        m_ui->type("newName", "High zinc");
        m_ui->click("accept");
        QCOMPARE(sketch(m_ui->shown("goldGrid")), "site,day,zinc (ug/L) / Mill,2025-01-15,12.345 / Mill,2025-03-15,44");
    }

    void aChartFollowsTheFilterAndAPointLeadsToItsCell()
    {
        addWater(*m_box);
        openBox();
        m_ui->click("showChart");
        auto& canvas = m_ui->widget<ui::ChartCanvas>("chartCanvas");
        QCOMPARE(canvas.points().size(), 4U);
        keepOnly(0, "Mill");
        QCOMPARE(canvas.points().size(), 3U);
        QCOMPARE(canvas.chart()->bounds.at(0).points.front().y(), 30);
        QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.points().back().place.toPoint());
        settle();
        VERIFY_CONTAINS(m_ui->text("lineageStep"), "C4");
    }

    void spendBySupplierAndMonthTakesAFewClicks()
    {
        addPayments(*m_box);
        openBox();
        chooseForGold("New summary");
        m_ui->widget<QListWidget>("summaryGroups")
            .findItems("supplier", Qt::MatchExactly)
            .at(0)
            ->setCheckState(Qt::Checked);
        m_ui->type("summaryMonth", "paid");
        m_ui->type("summaryAcross", "month");
        m_ui->click("summaryTopTen");
        m_ui->click("accept");
        VERIFY_CONTAINS(gold({"supplier", "2025-01", "Total"}), "Elm,2,500.50,2,500.50 / Oak,0.30,1,000.30");
    }

    void anOutputIsMadeFromATemplate()
    {
        addWater(*m_box);
        openBox();
        chooseForGold("New output");
        m_ui->click("openTemplate");
        m_ui->chooseFile(m_box->write("template.csv", "Station*,Zinc\n"));
        VERIFY_CONTAINS(m_ui->text("outcome"), "Station* (every row)");
        m_ui->widget<QTableWidget>("outputHeadings").setCurrentCell(0, 0);
        m_ui->pick("outputColumns", "site");
        m_ui->click("useColumn");
        m_ui->click("editVocabulary");
        m_ui->widget<QTableWidget>("vocabulary").item(0, 2)->setText("F01");
        m_ui->widget<QDialog>("vocabularyDialog").accept();
        m_ui->click("accept");
        QCOMPARE(gold({"Station*", "Zinc"}), "Mill,12.345 / Mill,<5 / Mill,44 / F01,7");
    }

    void aDropBringsWhatItChangedIntoView()
    {
        QByteArray first = "id,ph\n";
        for (int row = 0; row < 300; ++row)
            first += 'S' + QByteArray::number(row) + ",7\n";
        openWith({{"a", first}, {"b", "id,acid\nT1,5\n"}});
        m_ui->hover("acid", "ph");
        m_ui->drop();
        QVERIFY(grid().viewport()->rect().intersects(grid().visualRect(grid().model()->index(300, 1))));
    }

    void exportOffersTheReleaseJustMade()
    {
        addWater(*m_box);
        Job job;
        VERIFY_OK(makeRelease(m_box->project(), m_box->snapshot(), {.name = "spring", .reviewer = "ana"}, job));
        openBox();
        m_ui->trigger("exportAction");
        m_ui->click("accept");
        m_ui->chooseFile(m_box->path("out.xlsx"));
        VERIFY_CONTAINS(m_ui->text("bannerText"), "Release spring");
        QVERIFY(QFile::exists(m_box->path("out.xlsx")));
    }
};

QTEST_MAIN(LookingTest)
#include "looking_test.moc"
