#include "tests/ui/fixture.h"
#include "ui/gold/bar_chart.h"
#include "ui/window/workspace.h"

#include <QClipboard>
#include <QPlainTextEdit>

using namespace cupel;
using namespace cupel::test;

class AnalystTest : public WindowFixture {
    Q_OBJECT

    void openLabs() { openWith({{"a", "id,ph,zinc\nS1,6,<2\nS2,7,10\n"}, {"b", "id,ph\nS3,5\nS4,99\n"}}); }

    void write(const QString& box, const QString& sql)
    {
        m_ui->widget<QPlainTextEdit>(box).setPlainText(sql);
        settle();
    }

private Q_SLOTS:
    void goesFromABarToTheVendorsCell()
    {
        Driver& ui = *m_ui;
        openLabs();
        ui.chooseFromMenuBar("Data", "New summary");
        QCOMPARE(sketch(ui.shown("summaryPreview"), {"vendor_id", "mean"}), "a,6.5 / b,5");
        ui.click("accept");
        QCOMPARE(gold({"vendor_id", "count"}), "a,2 / b,1");
        auto& chart = ui.widget<ui::BarChart>("summaryChart");
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, chart.lineOf(0).center());
        settle();
        QCOMPARE(gold({"key", "source_cell"}), "S1,a/1.csv!B2 / S2,a/1.csv!B3");
        ui.clickCell("goldGrid", 1, 1);
        ui.click("copyLineage");
        for (const char* part : {"A draft, not a release", "Gold: ph = 7", "Mapping: ph → ph", "Source: 1.csv, B3"})
            VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), part);
        ui.click("showFlow");
        VERIFY_CONTAINS(ui.widget("flowPicture").accessibleDescription(), "ph: b · 2\nIn gold: 3\nQuarantined: 1");
        ui.widget("flowDialog").close();
        ui.click("backToSummary");
        ui.clickCell("goldGrid", 0, 3);
        VERIFY_CONTAINS(ui.text("lineageStep"), "mean of ph, a = 6.5 | S1: 6 | S2: 7");
    }

    void findsASampleThatIsNotInGold()
    {
        Driver& ui = *m_ui;
        openLabs();
        ui.trigger("findSampleAction");
        ui.type("sampleKey", "s4");
        ui.press("sampleKey", Qt::Key_Return);
        QVERIFY(ui.isShown("silverGrid"));
        VERIFY_CONTAINS(ui.text("lineageStep"), "Not in gold");
    }

    void previewsAFormulaAndARule()
    {
        Driver& ui = *m_ui;
        openLabs();
        ui.chooseFromMenuBar("Data", "New canonical column");
        ui.type("columnName", "kind");
        showPage("Formula");
        write("columnFormula", "iif(ph < 7, 'acid', nope)");
        VERIFY_CONTAINS(ui.text("outcome"), "no such column: nope");
        write("columnFormula", "iif(ph < 7, 'acid', 'other')");
        QCOMPARE(sketch(ui.shown("readingPreview"), {"ph", "kind"}), "6,acid / 7,other / 5,acid / 99,other");
        ui.click("accept");
        QCOMPARE(gold({"kind"}), "acid / other / acid");
        ui.chooseFromMenuBar("Data", "New rule across columns");
        write("ruleFormula", "zinc < ph");
        QCOMPARE(sketch(ui.shown("readingPreview")), "Key,ph,zinc / S2,7,10");
        ui.click("accept");
        ui.trigger("releaseAction");
        VERIFY_CONTAINS(ui.text("blockers"), "The rule “zinc < ph” is broken in 1 row.");
    }

    void savesAQueryReleasesAndExports()
    {
        Driver& ui = *m_ui;
        openWith({{"a", "id,ph\nS1,6\nS2,7\n"}});
        ui.showTab("SQL");
        write("sqlText", "SELECT avg(ph) AS mean FROM gold");
        ui.click("runQuery");
        QCOMPARE(sketch(ui.shown("sqlGrid")), "mean / 6.5");
        ui.click("saveQuery");
        addRow("query_tests", {"not_null", "mean"});
        ui.type("queryName", "overall");
        VERIFY_CONTAINS(ui.text("outcome"), "Its tests pass.");
        ui.click("accept");
        QCOMPARE(gold({"mean"}), "6.5");
        ui.trigger("releaseAction");
        ui.type("releaseName", "spring");
        ui.click("accept");
        ui.trigger("undoAction");
        ui.trigger("undoAction");
        ui.trigger("releaseAction");
        ui.click("openRelease");
        QCOMPARE(gold({"ph"}), "6 / 7");
        VERIFY_CONTAINS(ui.text("goldNote"), "Release spring, reviewed by");
        ui.trigger("exportAction");
        ui.type("exportState", "spring");
        ui.type("exportForm", "CSV");
        ui.type("exportTable", "overall");
        ui.click("accept");
        ui.chooseFile(m_box->path("overall.csv"));
        QCOMPARE(contentsOf(m_box->path("overall.csv")), "mean\r\n6.5\r\n");
        VERIFY_CONTAINS(ui.text("bannerText"), "Release spring");
    }

    void publishes()
    {
        openWith({{"a", "id,ph\nS1,6\n"}});
        m_ui->trigger("publishAction");
        m_ui->type("publishEngine", "Spark");
        m_ui->type("publishFolder", m_box->path("out"));
        m_ui->click("accept");
        VERIFY_CONTAINS(m_ui->text("bannerText"), "1 new table in bronze");
        QVERIFY(QFile::exists(m_box->path("out/run.py")));
    }
};

QTEST_MAIN(AnalystTest)
#include "analyst_test.moc"
