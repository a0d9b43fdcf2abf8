#include "core/base/open_files.h"

#include <QDir>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#elif defined(Q_OS_LINUX)
#include <csignal>
#include <fcntl.h>
#endif

namespace cupel {

#ifdef Q_OS_WIN

namespace {

bool clashesWithOthers(const QString& path, DWORD access, DWORD sharing)
{
    const HANDLE file = CreateFileW(qUtf16Printable(QDir::toNativeSeparators(path)), access, sharing, nullptr,
                                    OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(file);
    return false;
}

} // namespace

bool isOpenForWriting(const QString& path)
{
    return clashesWithOthers(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE);
}

bool isHeldOpen(const QString& path)
{
    return clashesWithOthers(path, DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
}

#else

/// Linux refuses a read lease on a file that is open for writing.
bool isOpenForWriting([[maybe_unused]] const QString& path)
{
#ifdef Q_OS_LINUX
    QFile file(path);
    // The signal that a lease sends by default, if a writer comes meanwhile, would end the program.
    return file.open(QIODevice::ReadOnly) && fcntl(file.handle(), F_SETSIG, SIGURG) == 0 &&
           fcntl(file.handle(), F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
#else
    return false;
#endif
}

bool isHeldOpen(const QString& /*path*/)
{
    return false;
}

#endif

} // namespace cupel
