// Drives the real window through a day's work: opens a project whose columns are all mapped for its first vendor, adds
// a file from that vendor, and works on the last column. Prints a line for each step: its name, how many milliseconds
// it took, and the longest time for which the event loop stood still.
#include "core/base/allocator.h"
#include "tests/ui/driver.h"
#include "ui/grid/listing_view.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QScrollBar>
#include <QTimer>
#include <cstdio>

using namespace cupel;
using namespace cupel::test;

namespace {

/// A moment within a step: the first at which `isReached` holds.
struct Milestone {
    const char* name;
    std::function<bool()> isReached;
    qint64 time = -1;
};

/// A step with no milestone lasts until all the work that it started is done.
void measure(const char* name, const std::function<void()>& step, std::vector<Milestone> milestones = {})
{
    QElapsedTimer whole;
    QElapsedTimer sinceTick;
    qint64 longestGap = 0;
    QTimer ticker;
    ticker.setTimerType(Qt::PreciseTimer);
    const auto tick = [&] {
        for (Milestone& milestone : milestones)
            if (milestone.time < 0 && milestone.isReached())
                milestone.time = whole.elapsed();
        longestGap = std::max(longestGap, sinceTick.restart());
    };
    QObject::connect(&ticker, &QTimer::timeout, tick);
    ticker.start(1);
    whole.start();
    sinceTick.start();
    step();
    settle();
    tick();
    if (milestones.empty())
        std::printf("%s\t%lld\t%lld\n", name, whole.elapsed(), longestGap);
    for (const Milestone& milestone : milestones) {
        if (milestone.time < 0)
            qFatal("%s never got %s", name, milestone.name);
        std::printf("%s, %s\t%lld\t%lld\n", name, milestone.name, milestone.time, longestGap);
    }
}

/// Whether the cell at the bottom right of the view has its text, and is painted.
bool isFilled(ui::ListingView& view)
{
    const ui::ListingModel& model = view.listingModel();
    const int row = std::max(0, view.rowAt(view.viewport()->height() - 1));
    if (model.textAt(model.index(row, model.columnCount() - 1)).value_or(QString()).isEmpty())
        return false;
    view.viewport()->repaint();
    return true;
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

void remap(Driver& ui, const ui::Session& session)
{
    const QString column = session.projectView()->silver().columns.back()->name;
    auto& gold = ui.widget<ui::ListingView>("goldGrid");
    gold.goTo({0, gold.listingModel().columnCount() - 1});
    measure("unmap", [&] {
        ui.pick("attributeList", column);
        ui.press("attributeList", Qt::Key_Delete);
    });
    // A change of rules, so that nothing that was scanned before can serve again.
    ui.pick("columnList", column);
    ui.press("columnList", Qt::Key_Return);
    ui.type("columnMin", "0");
    ui.click("accept");
    measure("hover", [&] { ui.hover(column, column); });
    const SilverPtr before = session.projectView()->snapshot->silver;
    const auto isCounted = [&] {
        return session.projectView()->snapshot->silver != before && session.projectView()->snapshot->overlaps;
    };
    measure("drop", [&] { ui.drop(); },
            {{"to the first screen", [&] { return isFilled(gold); }}, {"to the final counts", isCounted}});
}

void filter(Driver& ui, const QString& pane, const QString& text)
{
    ui.type(pane + "Filter", text);
    ui.press(pane + "Filter", Qt::Key_Return);
}

void browse(Driver& ui)
{
    measure("50 jumps through gold", [&] { jumpAbout(ui, "goldGrid"); });
    auto& gold = ui.widget<ui::ListingView>("goldGrid");
    measure("trace", [&] { gold.goTo({gold.listingModel().listing()->rowCount() / 2, 1}); });
    measure("select all", [&] { ui.press("goldGrid", Qt::Key_A, Qt::ControlModifier); });
    measure("filter all of gold", [&] { filter(ui, "gold", "77.7"); });
    filter(ui, "gold", {});
    measure("sort gold by its key", [&] { Q_EMIT gold.horizontalHeader()->sectionClicked(0); });
    ui.showTab("Bronze");
    measure("50 jumps through bronze", [&] { jumpAbout(ui, "bronzeGrid"); });
    measure("filter all of bronze", [&] { filter(ui, "bronze", "77.7"); });
}

/// Cancels whatever runs a moment after `start`, and prints how long it took to stop.
void measureCancel(const char* name, const std::function<void()>& start)
{
    QElapsedTimer sinceCancel;
    QTimer ticker;
    QElapsedTimer sinceStart;
    QObject::connect(&ticker, &QTimer::timeout, [&] {
        if (ui::runningTasks().empty() || sinceCancel.isValid())
            return sinceStart.start();
        if (sinceStart.elapsed() > 300) {
            for (const ui::TaskPtr& task : ui::runningTasks())
                task->job.cancel();
            sinceCancel.start();
        }
    });
    ticker.start(1);
    sinceStart.start();
    start();
    settle();
    if (sinceCancel.isValid())
        std::printf("cancel %s\t%lld\t0\n", name, sinceCancel.elapsed());
}

} // namespace

int main(int argc, char** argv)
{
    tuneAllocator();
    const QApplication application(argc, argv);
    if (argc != 3) {
        std::fputs("Usage: window_bench PROJECT FILE\n", stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    const QString file = QFileInfo(argv[2]).absoluteFilePath();
    const QTemporaryDir scratch(QFileInfo(argv[1]).absoluteFilePath());
    Driver ui;
    const auto isOpen = [&] { return ui.window().workspace() && ui.window().workspace()->session().projectView(); };
    measure("open", [&] { ui.open(argv[1]); }, {{"to all values checked", isOpen}});
    ui::Session& session = ui.window().workspace()->session();
    const QString vendor = session.project()->catalog()->all<Vendor>().front().name;
    if (session.projectView()->scope.empty())
        measureCancel("adding", [&] { session.ingest({{.vendor = vendor, .paths = {file}}}); });
    measure("add a file and check it", [&] { ui.addFiles(vendor, {file}); });
    session.select({}, session.dataset());
    settle();
    remap(ui, session);
    browse(ui);
    const auto exportGold = [&](const QString& name) {
        ui.trigger("exportAction");
        ui.type("exportForm", "CSV");
        ui.click("accept");
        ui.chooseFile(scratch.filePath(name));
    };
    measure("export", [&] { exportGold("gold.csv"); });
    measureCancel("export", [&] { exportGold("cancelled.csv"); });
    return 0;
}
