// Drives the real window through a day's work on one large CSV file, and prints how long each step took and the
// longest time for which the event loop stood still. The file's first column must be its key.
#include "tests/ui/driver.h"
#include "ui/window/workspace.h"

#include <QElapsedTimer>
#include <QHeaderView>
#include <QScrollBar>
#include <QTimer>

#include <cstdio>

using namespace cupel;
using namespace cupel::test;

namespace {

void measure(const char* name, const std::function<void()>& step)
{
    QElapsedTimer whole;
    QElapsedTimer sinceTick;
    qint64 longestGap = 0;
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    QObject::connect(&ticker, &QTimer::timeout, [&] { longestGap = std::max(longestGap, sinceTick.restart()); });
    ticker.start(1);
    whole.start();
    sinceTick.start();
    step();
    settle();
    std::printf("| %s | %lld | %lld |\n", name, whole.elapsed(), longestGap);
}

void jumpAbout(Driver& ui, const QString& gridName)
{
    constexpr int jumps = 50;
    auto* bar = ui.widget(gridName).findChild<QScrollBar*>(QString(), Qt::FindDirectChildrenOnly);
    for (int jump = 1; jump <= jumps; ++jump) {
        bar->setValue(bar->maximum() / jumps * jump);
        settle();
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    if (argc != 2) {
        std::fputs("Usage: window_bench FILE.csv\n", stderr);
        return 2;
    }
    Sandbox box;
    box.close();
    Driver ui;
    ui.open(box.path());
    const ui::Session& session = ui.window().workspace()->session();
    std::puts("| Step | ms | Longest stall, ms |\n|---|---|---|");
    measure("Add the file", [&] { ui.addFiles("lab", {QFileInfo(argv[1]).absoluteFilePath()}); });
    measure("Create and check all columns", [&] { ui.click("createColumns"); });
    const QString attribute = session.outlook()->entries.back().ref.attribute;
    const QString column = session.outlook()->silver().columns.back()->name;
    measure("Choose the key", [&] {
        ui.pick("columnList", session.outlook()->silver().columns.front()->name);
        ui.press("columnList", Qt::Key_Return);
        ui.press("columnIsKey", Qt::Key_Space);
        ui.click("accept");
    });
    measure("Unmap an attribute", [&] {
        ui.pick("attributeList", attribute);
        ui.press("attributeList", Qt::Key_Delete);
    });
    // A change of rules, so that nothing that was scanned before can serve again.
    ui.pick("columnList", column);
    ui.press("columnList", Qt::Key_Return);
    ui.type("columnMin", "0");
    ui.click("accept");
    measure("Hover it over its column", [&] { ui.hover(attribute, column); });
    measure("Drop it", [&] { ui.drop(); });
    measure("50 jumps through gold", [&] { jumpAbout(ui, "goldGrid"); });
    measure("Select all", [&] { ui.press("goldGrid", Qt::Key_A, Qt::ControlModifier); });
    measure("Sort gold by its key",
            [&] { Q_EMIT ui.widget<QTableView>("goldGrid").horizontalHeader()->sectionClicked(0); });
    measure("Filter all of gold", [&] {
        ui.type("goldFilter", "7");
        ui.press("goldFilter", Qt::Key_Return);
    });
    ui.showTab("Bronze");
    measure("50 jumps through bronze", [&] { jumpAbout(ui, "bronzeGrid"); });
    measure("Export gold", [&] {
        ui.trigger("exportAction");
        ui.click("accept");
        ui.chooseFile(box.path("gold.csv"));
    });
    return 0;
}
