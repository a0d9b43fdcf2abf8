// Takes the manual's pictures from the real window, on the demos, into the folder that is named.
#include "core/load/templates.h"
#include "tests/ui/driver.h"

#include <QDialog>

using namespace cupel;
using namespace cupel::test;

int main(int argc, char** argv)
{
    qputenv("CUPEL_AUTHOR", "steward");
    const QApplication application(argc, argv);
    const QDir folder(QApplication::arguments().value(1));
    const Sandbox box;
    must(createDemo(box.path("Demo.cupel")));
    must(createDemo(box.path("Again.cupel")));
    must(createDemo(box.path("Water.cupel"), Demo::Water));
    Driver ui;
    const auto take = [&](const char* name, QWidget& widget) {
        settle();
        if (!widget.grab().save(folder.filePath(QString(name) + ".png")))
            qFatal("Cannot write %s", name);
    };
    const auto takeDialog = [&](const char* name, const char* dialog) {
        take(name, ui.widget(dialog));
        ui.widget<QDialog>(dialog).reject();
        settle();
    };
    ui.window().resize(1366, 740);
    ui.open(box.path("Demo.cupel"));
    ui.showTab("Gold");
    ui.clickCell("goldGrid", 3, 4);
    take("window", ui.window());

    ui.dropFiles(
        {box.write("march.csv", "Cedar Analytical\nReport No: 85440\n\nSample;pH;Zn;Remarks\n;;mg/kg;\nS-0901;6,5;"
                                "15,3;\nS-0902;7,1;<0,5;wet\nS-0903;5,9;12,1;\n")});
    ui.type("vendor", "Cedar Analytical");
    takeDialog("add-files", "addFilesDialog");

    ui.addFiles("Cedar Analytical", {box.path("march.csv")});
    ui.showTab("Source");
    ui.click("foldBoard");
    take("source", ui.window());
    ui.click("foldBoard");
    ui.window().resize(1366, 900);
    ui.hover("Zn", "zinc_ppm");
    take("mapping", ui.widget("board"));
    ui.drop();
    ui.window().resize(1366, 740);
    ui.open(box.path("Again.cupel"));
    ui.showTab("Findings");
    ui.clickCell("findingsGrid", 0, 0);
    take("findings", ui.window());

    ui.trigger("releaseAction");
    takeDialog("release", "releaseDialog");

    ui.showTab("Gold");
    ui.type("goldTable", "_by_");
    ui.clickCell("goldGrid", 0, 4);
    take("summary", ui.window());

    ui.open(box.path("Water.cupel"));
    ui.showTab("QC");

    take("qc", ui.window());

    ui.showTab("Gold");
    const QStringList headings = ui.shown("goldGrid").front();
    ui.clickCell("goldGrid", 0, static_cast<int>(headings.indexOf(QRegularExpression("zinc_dissolved.*"))));
    ui.click("showChart");
    take("chart", ui.window());
    ui.click("showChart");
    ui.click("showInSource");
    take("tracing", ui.window());

    ui.showTab("Gold");
    ui.type("goldTable", "river_return");
    ui.chooseFromButton("goldTables", "Edit");
    takeDialog("output", "outputDialog");
}
