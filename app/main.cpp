#include "core/base/allocator.h"
#include "core/base/text.h"
#include "ui/look/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QThreadPool>
#include <clocale>

int main(int argc, char** argv)
{
    cupel::tuneAllocator();
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C"); // UDUNITS reads its numbers with strtod.
    QApplication::setOrganizationName("Cupel");
    QApplication::setApplicationName("cupel");
    QApplication::setDesktopFileName("cupel");
    QApplication::setApplicationVersion(CUPEL_VERSION);

    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"demo", cupel::tr("Open a fresh copy of the demo.")});
    parser.addPositionalArgument("PROJECT", cupel::tr("A .cupel file to open."), "[PROJECT]");
    parser.addPositionalArgument("FILE", cupel::tr("Vendors' files to add to it."), "[FILE...]");
    parser.process(application);

    cupel::ui::applyTheme(cupel::ui::prefersDarkTheme());
    int exitCode = 0;
    {
        cupel::ui::MainWindow window;
        window.show();
        if (parser.isSet("demo"))
            window.openDemo();
        else
            window.take(parser.positionalArguments());
        exitCode = QApplication::exec();
    }
    // The window has cancelled its tasks. They and their answers may still hold the project open.
    QThreadPool::globalInstance()->waitForDone();
    QApplication::processEvents();
    return exitCode;
}
