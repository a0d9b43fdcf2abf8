// The tasks of docs/first-project.md, each from its first step to its last.
#include "tests/ui/fixture.h"
#include "tests/ui/keyboard.h"

#include "core/load/templates.h"
#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>
#include <QTextBrowser>

using namespace cupel;
using namespace cupel::test;

class JourneysTest : public WindowFixture {
    Q_OBJECT

    void startProject(const QString& columns)
    {
        m_ui->click("newProject");
        m_ui->type("projectName", "work");
        m_ui->type("projectFolder", m_box->path({}));
        m_ui->type("projectTemplate", columns);
        m_ui->click("accept");
    }

    void drag(const QString& attribute, const QString& target)
    {
        m_ui->hover(attribute, target);
        m_ui->drop();
    }

    void release(const QString& name)
    {
        m_ui->trigger("releaseAction");
        m_ui->type("releaseName", name);
        m_ui->click("accept");
    }

    void onboardThreeLabs()
    {
        startProject("soil");
        m_ui->addFiles("north",
                       {m_box->write("n1.csv", "Barcode,1:1 Soil pH,Zinc ppm,Cust No\nS1,6.5,1.2,77\nS2,7,3,77\n")});
        drag("Barcode", "sample_barcode");
        drag("1:1 Soil pH", "ph");
        drag("Zinc ppm", "zinc_ppm");
        drag("Cust No", "ignoreZone");
        m_ui->addFiles("south",
                       {m_box->write("s1.csv", "South Lab\n\nBag;Acidity;Zn (%)\nS3;5,5;0,0004\nS4;6,1;0,0005\n")});
        drag("Bag", "sample_barcode");
        drag("Acidity", "ph");
        drag("Zn (%)", "zinc_ppm");
        m_ui->addFiles("west",
                       {m_box->write("w1.json", R"([{"sample_barcode": "S5", "pH": 8, "Zn [mg/kg]": "<0.5"}])")});
        m_ui->click("acceptSuggestions");
        release("january");
    }

    /// Adding a file selects its vendor, and both vendors then have two.
    void selectSecondFile()
    {
        keyboard::tabTo("deliveries");
        keyboard::press("Down");
        keyboard::press("Down");
    }

    QString renamedAndBad() const
    {
        return m_box->write("n2.csv", "Barcode,1:1 Soil pH,Zn ppm,Cust No\nS6,65,2,77\nS7,6,4,77\n");
    }

    QString reissue() const
    {
        return m_box->write("s1-again.csv", "South Lab\n\nBag;Acidity;Zn (%)\nS3;5,6;0,0004\nS4;6,1;0,0005\n");
    }

    /// With the review open.
    void checkNextMonthsChanges()
    {
        const QString changes = sketch(m_ui->shown("changesGrid"), {"sample_barcode", "old", "new", "cause"});
        for (const char* change : {"S3,5.5,5.6,", "S6,,6.5,", "S7,,4,"})
            VERIFY_CONTAINS(changes, change);
        QVERIFY(!changes.contains("S4"));
        QVERIFY(contentsOf(m_box->path("report.xlsx")).startsWith("PK"));
    }

private Q_SLOTS:
    void threeLabsBecomeOneRelease()
    {
        onboardThreeLabs();
        VERIFY_CONTAINS(m_ui->text("bannerText"), "Made the release “january”");
        m_ui->trigger("releaseAction");
        m_ui->click("openRelease");
        QCOMPARE(gold({"sample_barcode", "ph", "zinc_ppm"}), "S1,6.5,1.2 / S2,7,3 / S3,5.5,4 / S4,6.1,5 / S5,8,<0.5");
    }

    void nextMonthAndADoubtAboutTheLast()
    {
        Driver& ui = *m_ui;
        onboardThreeLabs();
        ui.addFiles("north", {renamedAndBad()});
        ui.click("acceptSuggestions");
        selectSecondFile();
        ui.chooseFromMenu("deliveries", "Report to vendor");
        ui.chooseFile(m_box->path("report.xlsx"));
        ui.showTab("Findings");
        ui.clickCell("findingsGrid", 0, 0);
        ui.click("correctAction");
        ui.type("decisionValue", "6.5");
        ui.type("decisionReason", "by telephone");
        ui.click("accept");
        ui.addFiles("south", {reissue()});
        selectSecondFile();
        ui.chooseFromMenu("deliveries", "Time received");
        ui.type("deliveryReplaces", "s1.csv");
        ui.click("accept");
        ui.trigger("releaseAction");
        checkNextMonthsChanges();
        ui.type("releaseName", "february");
        ui.click("accept");
        VERIFY_CONTAINS(ui.text("bannerText"), "Made the release “february”");

        ui.trigger("releaseAction");
        ui.type("earlierRelease", "january");
        ui.click("openRelease");
        ui.clickCell("goldGrid", 2, 4);
        ui.click("copyLineage");
        for (const QString& step : QStringList{"ph = 5.5", "Acidity", currentAuthor(), "s1.csv", "B4"})
            VERIFY_CONTAINS(QApplication::clipboard()->text(), step);
    }

    void nextMonthByKeyboard()
    {
        using namespace keyboard;
        const auto chooseFile = [](const QString& path) {
            press("Ctrl+A");
            type(path);
            press("Return");
        };
        const auto addFile = [&](const QString& vendor, const QString& path) {
            press("Ctrl+I");
            chooseFile(path);
            tabTo("vendor");
            press("Ctrl+A");
            type(vendor);
            press("Return");
        };
        onboardThreeLabs();
        addFile("north", renamedAndBad());
        press("Ctrl+M");
        press("Return");
        press("Return");
        selectSecondFile();
        press("Alt+D");
        choose("Report to vendor");
        chooseFile(m_box->path("report.xlsx"));
        press("Ctrl+5");
        press("Down");
        tabTo("correctAction");
        press("Space");
        type("6.5");
        tabTo("decisionReason");
        type("by telephone");
        press("Return");
        addFile("south", reissue());
        selectSecondFile();
        press("Alt+D");
        choose("Time received");
        QCOMPARE(QApplication::focusWidget()->objectName(), "deliveryReceived");
        tabTo("accept");
        tabTo("deliveryReplaces");
        press("Down");
        press("Return");
        press("Ctrl+Shift+R");
        checkNextMonthsChanges();
        type("february");
        // A release cannot be undone, so Enter in a field does not make one. Its button comes before Cancel.
        for (int field = 0; field < 3; ++field)
            press("Tab");
        press("Return");
        VERIFY_CONTAINS(m_ui->text("bannerText"), "Made the release “february”");
    }

    void aQueryIsTypedStraightAfterItsKey()
    {
        using namespace keyboard;
        openWith({{"a", "id,ph\nS1,6\n"}});
        press("Ctrl+6");
        type("select ph from gold");
        press("Ctrl+Return");
        QCOMPARE(sketch(m_ui->shown("sqlGrid")), "ph / 6");
    }

    void aProjectIsNamedWithoutTheMouse()
    {
        using namespace keyboard;
        press("Ctrl+N");
        type("typed");
        press("Tab");
        type(m_box->path({}));
        press("Return");
        QVERIFY(QFileInfo::exists(m_box->path("typed.cupel")));
    }

    void priceListsStartFromAFile()
    {
        Driver& ui = *m_ui;
        startProject("None");
        ui.addFiles("bolts",
                    {m_box->write("bolts.csv", "Part,Description,Price\n007,Hex nut,0.15\n012,Washer,0.04\n")});
        ui.click("createColumns");
        ui.pick("columnList", "part");
        ui.press("columnList", Qt::Key_Return);
        ui.press("columnIsKey", Qt::Key_Space);
        ui.click("accept");
        ui.addFiles("screws", {m_box->write("screws.tsv", "Artikel\tPreis\n100\t1,25\n101\t0,5\n")});
        drag("Artikel", "part");
        drag("Preis", "price");
        ui.trigger("exportAction");
        ui.type("exportForm", "CSV");
        ui.click("accept");
        ui.chooseFile(m_box->path("prices.csv"));
        QCOMPARE(contentsOf(m_box->path("prices.csv")),
                 "part,description,price\r\n007,Hex nut,0.15\r\n012,Washer,0.04\r\n100,,1.25\r\n101,,0.5\r\n");
    }

    void theWaterDemoHasAPdfAMissAndAnOutput()
    {
        m_ui->click("tryWaterDemo");
        m_ui->showTab("QC");
        m_ui->widget("qcGrid").setFocus();
        m_ui->trigger("manualAction");
        QCOMPARE(m_ui->widget<QTextBrowser>("manualPage").source().fileName(), "qc.md");

        m_box->close();
        must(createDemo(m_box->path("water.cupel"), Demo::Water));
        QFile::remove(m_box->path());
        QFile::rename(m_box->path("water.cupel"), m_box->path());
        m_box->reopen();
        VERIFY_CONTAINS(m_box->sketch("river_return"), "River watch,Mill Race,14/03/2025,6.9,6.4,13.4");
        VERIFY_CONTAINS(m_box->lineage("zinc_dissolved", "Mill Race|2025-03-14"), "metals-spring.pdf");
        QCOMPARE(m_box->table("exceedances").size(), 6);
    }

    void theManualIsSearchedAndItsLinksLeadOn()
    {
        m_ui->trigger("manualAction");
        auto& page = m_ui->widget<QTextBrowser>("manualPage");
        QCOMPARE(page.toPlainText().section('\n', 0, 0), "A first project");
        page.setSource(QUrl("rules.md#versions"));
        QCOMPARE(page.source().fileName(), "rules.md");
        const QTextCursor heading = page.document()->find(QRegularExpression("^Versions$"));
        QVERIFY(page.viewport()->rect().contains(page.cursorRect(heading)));
        m_ui->type("manualSearch", "debootstrap");
        QCOMPARE(page.source().fileName(), "install.md");
        QCOMPARE(page.textCursor().selectedText(), "debootstrap");
        m_ui->type("manualSearch", "winner conflict");
        QCOMPARE(page.source().fileName(), "settling.md");
    }
};

QTEST_MAIN(JourneysTest)
#include "journeys_test.moc"
