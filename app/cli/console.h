#pragma once

#include "app/cli/command.h"

#include <condition_variable>
#include <thread>

class QIODevice;

// Data goes to standard output. Messages and progress go to standard error.
namespace cupel::cli {

/// Makes standard output take bytes as they are, and a Windows console show them as UTF-8.
void prepareConsole();

void say(const QString& message);
void sayError(const Error& error);
ExitCode wrongUsage(const Error& error);

/// Says what a change did. Its code is Trouble if any file failed.
ExitCode tell(const Report& report);

/// Writes to the file of `--output`, whole or not at all, or else to standard output.
Status output(const Arguments& arguments, const std::function<Status(QIODevice&)>& write);
Result<ExitCode> print(const QString& line);
/// As CSV, where output() writes.
Status printTable(const Arguments& arguments, const Listing& listing);

/// Opens the project for writing, applies one command and says what it did.
Result<ExitCode> change(const Arguments& arguments, const std::function<Status(Edit&, Project&)>& command);

/// A job that draws a progress bar while it lives, if standard error is a terminal and the work takes a while.
class ShownJob : public Job {
public:
    ShownJob();
    ~ShownJob();

private:
    void draw();

    std::mutex m_mutex;
    std::condition_variable m_ending;
    bool m_isOver = false;
    std::thread m_thread;
};

} // namespace cupel::cli
