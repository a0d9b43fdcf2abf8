#include "tests/ui/fixture.h"

using namespace cupel;
using namespace cupel::test;

class ShapesWindowTest : public WindowFixture {
    Q_OBJECT

    QString bronze()
    {
        m_ui->showTab("Bronze");
        const Cells cells = m_ui->shown("bronzeGrid");
        m_ui->showTab("Source");
        return sketch(cells);
    }

private Q_SLOTS:
    void aShapeIsChosenInTheAddDialogWithOneClick()
    {
        m_box->close();
        m_ui->open(m_box->path());
        m_ui->dropFiles({dataPath("shapes/price-list.csv")});
        m_ui->type("vendor", "stationer");
        m_ui->click("shape1");
        m_ui->click("accept");
        m_ui->click("createColumns");
        VERIFY_CONTAINS(gold({"heading", "product", "month", "value"}), "Pens,Blue,Mar 26,0.50");
    }

    void aTidyFileIsOfferedNoShape()
    {
        openWith({});
        m_ui->dropFiles({m_box->write("tidy.csv", "id,ph,zinc\nS1,6.1,120\nS2,5.8,150\n")});
        QVERIFY(m_ui->isShown("previewGrid"));
        QVERIFY(!m_ui->isShown("shapeStrip"));
    }

    void theSourceTabOffersALikelyShapeAndTakesItBack()
    {
        openWith({{"a", "day,id,ph\n2025-01-05,S1,6.1\n,S2,6.2\n,S3,6.3\n2025-01-06,S4,6.4\n,S5,6.5\n"}});
        const QString asItIs = gold({"day"});
        m_ui->showTab("Source");
        m_ui->click("shape1");
        QCOMPARE(gold({"day"}), "2025-01-05 / 2025-01-05 / 2025-01-05 / 2025-01-06 / 2025-01-06");
        m_ui->showTab("Source");
        m_ui->click("shapeAsItIs");
        QCOMPARE(gold({"day"}), asItIs);
    }

    void pointingAtAHeadingGivesItToTheRecordsBelow()
    {
        openWith({{"a", "id,ph,zinc\nS1,6.1,1\nUpper field,,\nS2,6.2,2\nS3,6.3,3\n"}});
        QVERIFY(!bronze().contains("Upper field"));
        m_ui->clickCell("sourceGrid", 2, 0);
        m_ui->chooseFromMenu("sourceGrid", "This is a heading");
        QCOMPARE(bronze().count("Upper field"), 2);
    }
};

QTEST_MAIN(ShapesWindowTest)
#include "shapes_window_test.moc"
