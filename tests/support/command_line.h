#pragma once

#include <QProcess>

#ifdef Q_OS_LINUX
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

namespace cupel::test {

struct Run {
    /// -1 if it was killed.
    int code = -1;
    QByteArray out;
    QString messages;
};

/// Runs cupel-cli with the folder as its place of work and of settings. `limits` is shell code that runs first.
inline Run runCli(const QString& folder, const QStringList& arguments, const QString& limits = {})
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("XDG_CONFIG_HOME", folder + "/settings");
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(folder);
#ifdef Q_OS_LINUX
    // So that permissions hold for root too.
    process.setChildProcessModifier([] {
        prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
        prctl(PR_CAPBSET_DROP, CAP_DAC_READ_SEARCH);
    });
#endif
    if (limits.isEmpty())
        process.start(CUPEL_CLI, arguments);
    else
        process.start("bash", QStringList{"-c", limits + R"(; exec "$0" "$@")", CUPEL_CLI} + arguments);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
            process.readAllStandardOutput().replace("\r\n", "\n"), process.readAllStandardError()};
}

} // namespace cupel::test
