#include "app/cli/console.h"

#include "core/base/text.h"
#include "core/write/csv.h"
#include "core/write/files.h"

#include <QFile>

#include <cstdio>
#ifdef Q_OS_WIN
#include <fcntl.h>
#include <io.h>
#include <qt_windows.h>
#else
#include <unistd.h>
#endif

namespace cupel::cli {
namespace {

constexpr int barWidth = 40;

} // namespace

void prepareConsole()
{
#ifdef Q_OS_WIN
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
#endif
}

void say(const QString& message)
{
    // A vendor's text must not reach the terminal as control codes.
    QString plain = message;
    std::ranges::replace_if(
        plain, [](QChar c) { return c.category() == QChar::Other_Control; }, QChar(' '));
    std::fputs((plain + '\n').toLocal8Bit().constData(), stderr);
}

void sayError(const Error& error)
{
    say(tr("Error: %1").arg(error.text()));
}

ExitCode wrongUsage(const Error& error)
{
    sayError(error);
    return WrongUsage;
}

ExitCode tell(const Report& report)
{
    std::ranges::for_each(report.notices, say);
    std::ranges::for_each(report.errors, sayError);
    say(report.name.isEmpty() ? tr("Nothing changed.") : tr("Done: %1.").arg(report.name));
    return report.errors.empty() ? Success : Trouble;
}

Status output(const Arguments& arguments, const std::function<Status(QIODevice&)>& write)
{
    if (arguments.has("--output") && arguments["--output"] != "-")
        return writeFile(arguments["--output"], arguments["PROJECT"], write);

    QFile out;
    out.open(fileno(stdout), QIODevice::WriteOnly | QIODevice::Unbuffered);
    Status written = write(out);
    return out.error() == QFile::NoError ? written : inFile(tr("standard output"), written);
}

Status printTable(const Arguments& arguments, const Listing& listing)
{
    Job job;
    return output(arguments, [&](QIODevice& out) { return writeCsv(listing, {}, out, job); });
}

Result<ExitCode> print(const QString& line)
{
    CUPEL_TRY(output({}, [&](QIODevice& out) { return writeAll(out, line.toStdString() + '\n'); }));
    return Success;
}

Result<ExitCode> change(const Arguments& arguments, const std::function<Status(Edit&, Project&)>& command)
{
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(arguments["PROJECT"], Access::Write));
    return project->apply([&](Edit& edit) { return command(edit, *project); }).map(tell);
}

ShownJob::ShownJob()
{
    if (isatty(fileno(stderr)))
        m_thread = std::thread([this] { draw(); });
}

ShownJob::~ShownJob()
{
    {
        const std::lock_guard lock(m_mutex);
        m_isOver = true;
    }
    m_ending.notify_all();
    if (m_thread.joinable())
        m_thread.join();
}

void ShownJob::draw()
{
    bool isDrawn = false;
    std::unique_lock lock(m_mutex);
    while (!m_ending.wait_for(lock, std::chrono::milliseconds(200), [this] { return m_isOver; })) {
        const double done = std::max(0.0, fraction());
        std::fprintf(stderr, "\r[%-*s] %3d%%", barWidth, std::string(static_cast<size_t>(done * barWidth), '#').c_str(),
                     static_cast<int>(done * 100));
        isDrawn = true;
    }
    if (isDrawn)
        std::fprintf(stderr, "\r%*s\r", barWidth + 7, "");
}

} // namespace cupel::cli
