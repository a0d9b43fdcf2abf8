#include "tests/support/printing.h"
#include "tests/support/steps.h"
#include "tests/ui/fixture.h"
#include "ui/pages/page_canvas.h"

#include <QSpinBox>

using namespace cupel;
using namespace cupel::test;

class PagesTest : public WindowFixture {
    Q_OBJECT

    ui::PageCanvas& canvas() { return m_ui->widget<ui::PageCanvas>("pageCanvas"); }

    void drag(QPointF from, QPointF to)
    {
        QTest::mousePress(&canvas(), Qt::LeftButton, {}, canvas().pixelOf(from));
        QTest::mouseMove(&canvas(), canvas().pixelOf(to));
        QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, canvas().pixelOf(to));
        settle();
    }

    void openReport()
    {
        m_box->ingestPaths("lab", {m_box->write("march.pdf", labReport({"S-1", "S-2"}).bytes())});
        m_box->define("canonical_column_name,is_key\nSample ID,true\n");
        VERIFY_OK(acceptSure(*m_box));
        m_box->close();
        m_ui->open(m_box->path());
        m_ui->showTab("Source");
        m_ui->press("sourceTables", Qt::Key_Down);
    }

private Q_SLOTS:
    void aCellOpensItsPageAndThePageItsCell()
    {
        openReport();
        m_ui->clickCell("sourceGrid", 13, 1);
        QCOMPARE(m_ui->widget<QSpinBox>("pageNumber").value(), 3);
        QTest::mouseClick(&canvas(), Qt::LeftButton, {}, canvas().pixelOf({188, 174}));
        settle();
        QCOMPARE(m_ui->widget<ui::ListingView>("sourceGrid").selectedArea(), (Area{14, 15, 1, 2}));
    }

    void anEdgeIsMovedAndThatIsUndone()
    {
        openReport();
        m_ui->clickCell("sourceGrid", 5, 1);
        drag({canvas().partAt({100, 160})->edges[1], 160}, {197, 160});
        QCOMPARE(m_ui->shown("sourceGrid")[7].mid(0, 3), QStringList({"Lead", "0.2", "U ug/L"}));
        m_ui->trigger("undoAction");

        QCOMPARE(m_ui->shown("sourceGrid")[7].mid(0, 3), QStringList({"Lead", "0.2 U", "ug/L"}));
    }

    void aTableThatWasNotFoundIsDrawnWhenItIsAdded()
    {
        openWith({});
        Printer out;
        out.page().table(100, {50, 150, 250}, {{"id", "colour"}, {"S1", "brown"}}, {});
        m_ui->dropFiles({m_box->write("note.pdf", out.bytes())});
        VERIFY_CONTAINS(m_ui->text("previewSummary"), "finds no table");
        drag({40, 90}, {260, 140});
        m_ui->type("vendor", "a");
        m_ui->click("accept");
        QCOMPARE(gold({"id"}), "S1");
    }
};

QTEST_MAIN(PagesTest)
#include "pages_test.moc"
