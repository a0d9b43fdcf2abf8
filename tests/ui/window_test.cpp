#include "tests/ui/fixture.h"

#include <QAction>
#include <QClipboard>
#include <QHeaderView>
#include <QListWidget>
#include <QScrollBar>
#include <QTreeWidget>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray sampleColumns =
    "canonical_column_name,data_type,is_key,min,max\nid,,true\nph,numeric,,0,14\nzinc,numeric\n";

} // namespace

class WindowTest : public WindowFixture {
    Q_OBJECT

    /// Opens a project that has `sampleColumns` and this file.
    void openWithFile(const QByteArray& file)
    {
        m_box->define(sampleColumns);
        m_box->ingest("lab", file);
        m_box->close();
        m_ui->open(m_box->path());
    }

private Q_SLOTS:
    void aDaysWork()
    {
        Driver& ui = *m_ui;
        ui.click("newProject");
        ui.type("projectName", "day");
        ui.type("projectFolder", m_box->path({}));
        ui.type("projectTemplate", "soil");
        ui.click("accept");

        ui.dropFiles({m_box->write(
            "q1.csv", "Birch report\n\nBag;acidity;ZN_TOTL\nS-103;6,1;9,80\nS-104;6,5;15,30\nS-105;7,0;9000\n")});
        VERIFY_CONTAINS(ui.text("previewSummary"), "semicolon. 3 records of 3 attributes; header in row 3");
        ui.type("vendor", "");
        ui.click("accept");
        VERIFY_CONTAINS(ui.text("previewSummary"), "Say which vendor");
        ui.type("vendor", "Birch");
        ui.click("accept");
        VERIFY_CONTAINS(ui.text("goldNote"), "3 records wait for the key: map an attribute to sample_barcode");

        ui.hover("Bag", "sample_barcode");
        QCOMPARE(ui.text("whatIf"), "3 of 3 read; 3 records become 3 rows; 0 values overwritten");
        ui.drop();
        const QStringList zinc{"sample_barcode", "zinc_ppm"};
        ui.hover("ZN_TOTL", "zinc_ppm");
        QCOMPARE(ui.text("whatIf"), "2 of 3 read, 1 above the max");
        QCOMPARE(sketch(ui.shown("goldGrid"), zinc), "S-103, / S-104, / S-105,");
        ui.drop();
        QCOMPARE(sketch(ui.shown("goldGrid"), zinc), "S-103,9.80 / S-104,15.30");
        QCOMPARE(ui.text("status"), "3 records: 2 valid, 1 quarantined   |   1 attribute unmapped");

        ui.clickCell("goldGrid", 1, 11);
        QCOMPARE(ui.text("lineageStep"),
                 "zinc_ppm = 15.30 | 15.30 ppm | Assumed to be in ppm | ZN_TOTL → zinc_ppm | “15,30” | q1.csv, C5");
        ui.click("showInSource");
        QCOMPARE(ui.widget<ui::ListingView>("sourceGrid").currentCell(), (CellPosition{4, 2}));
        QCOMPARE(ui.shown("sourceGrid")[5][2], "15,30");

        ui.showTab("Gold");
        QCOMPARE(ui.window().findChild<QAction*>("undoAction")->text(), "&Undo: Map “ZN_TOTL” to zinc_ppm");
        ui.trigger("undoAction");
        QCOMPARE(sketch(ui.shown("goldGrid"), zinc), "S-103, / S-104, / S-105,");

        ui.trigger("closeAction");
        ui.widget<QListWidget>("recentProjects").setCurrentRow(0);
        ui.press("recentProjects", Qt::Key_Return);
        ui.trigger("redoAction");
        ui.trigger("exportAction");
        VERIFY_CONTAINS(
            ui.text("exportSummary"),
            "1 record is quarantined by a fatal finding.\n1 attribute unmapped, and so missing from gold: “acidity”");
        ui.type("exportForm", "semicolons");
        ui.click("accept");
        ui.chooseFile(m_box->path("gold.csv"));
        VERIFY_CONTAINS(ui.text("bannerText"), "A draft: 1 record quarantined");
        const QByteArray csv = contentsOf(m_box->path("gold.csv"));
        QVERIFY(csv.startsWith("\xef\xbb\xbfsample_barcode;lab_id;") &&
                csv.endsWith("\r\nS-104;;;;;;;;;;;15,30;;;;\r\n"));
    }

    void theDemoOpensMostlyMapped()
    {
        m_ui->click("tryDemo");
        QCOMPARE(m_ui->text("status"),
                 "616 records: 612 valid, 1 with warnings, 3 quarantined   |   3 attributes unmapped");
        auto& tree = m_ui->widget<QTreeWidget>("deliveries");
        QTreeWidgetItem* march = tree.findItems("2025-03-basic.csv", Qt::MatchRecursive).value(0);
        QCOMPARE(march->text(1), "1");
        tree.setCurrentItem(march);
        settle();
        QCOMPARE(m_ui->text("goldCount"), "51 rows");
        m_ui->showTab("Findings");
        m_ui->clickCell("findingsGrid", 0, 0);
        VERIFY_CONTAINS(m_ui->text("lineageStep"), "Not in gold | 65 | ph → ph | “65” | 2025-03-basic.csv, E19");
    }

    void everyDragHasAKeyboardTwin()
    {
        Driver& ui = *m_ui;
        openWithFile("id,Zn,junk,Depth (cm)\nS1,5,x,10\n");
        ui.trigger("attributesAction");
        ui.press("attributeList", Qt::Key_Return);
        ui.type("mapToSearch", "zin");
        QCOMPARE(ui.text("outcome"), "1 of 1 read\nThe name means the same as the column's name (“zn” is zinc).");
        ui.press("mapToSearch", Qt::Key_Return);
        ui.press("attributeList", Qt::Key_Return);
        ui.type("mapToSearch", "ignore");
        ui.press("mapToSearch", Qt::Key_Return);
        ui.press("attributeList", Qt::Key_Return);
        ui.type("mapToSearch", "something new");
        ui.press("mapToSearch", Qt::Key_Return);
        QCOMPARE(sketch(ui.shown("goldGrid")), "id,ph,zinc,depth_cm / S1,,5,10");
        VERIFY_CONTAINS(ui.text("status"), "0 attributes unmapped");
        ui.pick("attributeList", "Zn");
        ui.press("attributeList", Qt::Key_Delete);
        QCOMPARE(sketch(ui.shown("goldGrid"), {"zinc"}), "");
    }

    void dropsOnNewColumnAndIgnore()
    {
        openWithFile("id,Crop,junk\nS1,oats,x\n");
        m_ui->hover("Crop", "newColumnZone");
        m_ui->drop();
        m_ui->hover("junk", "ignoreZone");
        m_ui->drop();
        QCOMPARE(sketch(m_ui->shown("goldGrid")), "id,ph,zinc,crop / S1,,,oats");
        VERIFY_CONTAINS(m_ui->text("status"), "0 attributes unmapped");
    }

    void startsAnEmptyProjectFromAFileAndPreviewsTheKey()
    {
        Driver& ui = *m_ui;
        m_box->close();
        ui.open(m_box->path());
        ui.addFiles("shop", {m_box->write("prices.csv", "Part,Price\nA,1.50\nA,1.75\nB,2\n")});
        ui.click("createColumns");
        ui.pick("columnList", "part");
        ui.press("columnList", Qt::Key_Return);
        ui.press("columnIsKey", Qt::Key_Space);
        QCOMPARE(ui.text("outcome"), "Once saved: 3 records become 2 rows; 1 value overwritten; 1 conflict");
        ui.type("columnName", "price");
        ui.click("accept");
        VERIFY_CONTAINS(ui.text("outcome"), "already a canonical column");
        ui.type("columnName", "sku");
        ui.click("accept");
        QCOMPARE(sketch(ui.shown("goldGrid")), "sku,price / A,1.75 / B,2");
        ui.showTab("Findings (1)");
        ui.type("findingsMode", "Conflicts");
        QCOMPARE(sketch(ui.shown("findingsGrid"), {"key", "value", "other_value"}), "A,1.75,1.50");
    }

    void sortsFiltersFindsAndCopies()
    {
        Driver& ui = *m_ui;
        openWithFile("id,ph,zinc\nS1,10,1\nS2,9.5,2\nT3,6,3\n");
        QHeaderView* header = ui.widget<QTableView>("goldGrid").horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(1) + 20, 8});
        settle();
        QCOMPARE(sketch(ui.shown("goldGrid"), {"id"}), "T3 / S2 / S1");
        ui.type("goldFilter", "s");
        ui.press("goldFilter", Qt::Key_Return);
        QCOMPARE(ui.text("goldCount"), "2 of 3 rows");
        ui.type("goldFind", "10");
        ui.press("goldFind", Qt::Key_Return);
        VERIFY_CONTAINS(ui.text("lineageStep"), "1.csv, B2");
        ui.press("goldGrid", Qt::Key_A, Qt::ControlModifier);
        ui.trigger("copyAction");
        QCOMPARE(QApplication::clipboard()->text(), "S2\t9.5\t2\r\nS1\t10\t1");
    }

    void aDropKeepsTheScrollPositionAndSelection()
    {
        QByteArray file = "id,Zn\n";
        for (int row = 0; row < 500; ++row)
            file += 'S' + QByteArray::number(row) + ',' + QByteArray::number(row) + '\n';
        openWithFile(file);
        m_ui->click("goldShowHidden");
        m_ui->clickCell("goldGrid", 300, 2);
        const auto& grid = m_ui->widget<ui::ListingView>("goldGrid");
        const int top = grid.rowAt(0);
        m_ui->hover("Zn", "zinc");
        m_ui->drop();
        QCOMPARE(grid.rowAt(0), top);
        QCOMPARE(grid.selectedArea(), (Area{300, 301, 2, 3}));
        QCOMPARE(grid.model()->headerData(2, Qt::Horizontal), "● zinc");
        VERIFY_CONTAINS(m_ui->text("lineageStep"), "zinc = 300");
    }

    void theDialogOffersTheWayOutOfAWrongEncoding()
    {
        Driver& ui = *m_ui;
        openWithFile("id\nS0\n");
        ui.addFiles("lab", {m_box->write("old.csv", "id,ph\nS\xe9,6\n")});
        VERIFY_CONTAINS(ui.text("previewSummary"), "old.csv, line 2: The bytes here are not UTF-8");
        ui.type("encoding", "windows-1252");
        QCOMPARE(ui.shown("previewGrid")[2][0], "Sé");
        ui.click("accept");
        ui.addFiles("lab", {m_box->write("next.csv", "id,ph\nS\xe8,7\n")});
        QCOMPARE(sketch(ui.shown("goldGrid"), {"id"}), "S0 / Sé / Sè");
    }

    void theRulerMovesABreak()
    {
        Driver& ui = *m_ui;
        openWithFile("id\nS0\n");
        ui.dropFiles({m_box->write("fixed.txt", "idph   zinc\nS16.5  12\nS27.0  14\n")});
        ui.click("moreOptions");
        ui.type("format", "fixed");
        QCOMPARE(ui.shown("previewGrid")[2], QStringList({"S16.5", "12"}));
        ui.press("ruler", Qt::Key_Right);
        ui.press("ruler", Qt::Key_Space);
        ui.type("vendor", "lab");
        ui.click("accept");
        QCOMPARE(sketch(ui.shown("goldGrid")), "id,ph,zinc / S0,, / S1,6.5,12 / S2,7.0,14");
    }

    void layoutsAreEditedOnTheSourceTab()
    {
        Driver& ui = *m_ui;
        openWithFile("Zinc:,4\n\ncode,acid\nid,ph\nS1,6\nQC,7\n");
        ui.showTab("Source");
        ui.clickCell("sourceGrid", 3, 0);
        ui.chooseFromMenu("sourceGrid", "Use row 4 as the header");
        ui.clickCell("sourceGrid", 5, 0);
        ui.chooseFromMenu("sourceGrid", "Leave row 6 out");
        ui.chooseFromMenu("sourceGrid", "Zinc (B1)");
        VERIFY_CONTAINS(ui.text("sourceNote"), "1 record of 3 attributes; header in row 4; left out: row 6");
        ui.showTab("Gold");
        QCOMPARE(sketch(ui.shown("goldGrid")), "id,ph,zinc / S1,6,4");
        ui.trigger("undoAction");
        ui.trigger("undoAction");
        QCOMPARE(sketch(ui.shown("goldGrid")), "id,ph,zinc / S1,6, / QC,7,");
    }

    void aLongTableIsSetUpInOneDialog()
    {
        Driver& ui = *m_ui;
        openWithFile("id,Analyte,Result\nS1,pH,6\nS1,Zinc,12\n");
        ui.showTab("Source");
        VERIFY_CONTAINS(ui.text("sourceNote"), "one result per row");
        ui.clickCell("sourceGrid", 1, 0);
        ui.chooseFromMenu("sourceGrid", "One result per row");
        QCOMPARE(ui.text("outcome"), "pH = 6; Zinc = 12");
        ui.click("accept");
        ui.showTab("Gold");
        ui.clickCell("goldGrid", 0, 2);
        QCOMPARE(ui.text("lineageStep"), "zinc = 12 | 12 | Zinc → zinc | “12” | 1.csv, C3");
    }

    void aVendorsSettingsSettleADoubt()
    {
        Driver& ui = *m_ui;
        openWithFile("id,zinc\nS1,\"1,234\"\n");
        auto& tree = ui.widget<QTreeWidget>("deliveries");
        tree.setCurrentItem(tree.findItems("1.csv", Qt::MatchRecursive).value(0));
        settle();
        ui.chooseFromMenu("deliveries", "Settings of lab");
        ui.type("decimalMark", "Comma");
        ui.click("accept");
        QCOMPARE(sketch(ui.shown("goldGrid"), {"zinc"}), "1.234");
        ui.chooseFromMenu("deliveries", "Save original");
        ui.chooseFile(m_box->path("copy.csv"));
        QCOMPARE(contentsOf(m_box->path("copy.csv")), contentsOf(m_box->path("1.csv")));
        ui.chooseFromMenu("deliveries", "Remove the file");
        ui.click("accept");
        QCOMPARE(ui.text("goldCount"), "0 rows");
    }

    void aFileThatIsNoProjectGetsAMessage()
    {
        SKIP_ON_WINDOWS("A file's name cannot have < in it.");
        m_ui->open(m_box->write("<b>x.cupel", "not a project"));
        VERIFY_CONTAINS(m_ui->text("bannerText"), "<b>x.cupel: This is not a Cupel project");
        QVERIFY(m_ui->isShown("startPage"));
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
