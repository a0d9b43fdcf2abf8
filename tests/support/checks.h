#pragma once

#include "core/base/result.h"

#include <QDir>
#include <QFile>
#include <QTest>

namespace cupel::test {

/// The error's text, or an empty string for a success.
template <class T>
QString errorOf(const Result<T>& result)
{
    return result ? QString() : result.error().text();
}

/// The value of a result that a test only sets up. An error ends the run.
template <class T>
T must(Result<T> result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().text()));
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// `part` if the text has it, and otherwise the whole text, for a failure to show.
inline QString partOr(const QString& text, const QString& part)
{
    return text.contains(part) ? part : text;
}

inline QByteArray contentsOf(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("Cannot read %s", qPrintable(path));
    return file.readAll();
}

inline QString dataPath(const QString& name)
{
    return QDir(CUPEL_TEST_DATA).filePath(name);
}

/// As the Cupel of its day saved it. Open only a copy.
inline QString projectOfFormat(int format)
{
    return dataPath(QString("formats/%1/project.cupel").arg(format));
}

/// A file among the public ones that are not part of this repository; see docs/development.md.
inline QString publicPath(const QString& name)
{
    return QDir(qEnvironmentVariable("CUPEL_PUBLIC_DATA", CUPEL_PUBLIC_DATA)).filePath(name);
}

} // namespace cupel::test

#define VERIFY_OK(...) QCOMPARE(::cupel::test::errorOf(__VA_ARGS__), QString())

#define VERIFY_CONTAINS(text, part) QCOMPARE(::cupel::test::partOr(text, part), QString(part))

#ifdef Q_OS_WIN
#define SKIP_ON_WINDOWS(reason) QSKIP(reason)
#else
#define SKIP_ON_WINDOWS(reason) static_cast<void>(reason)
#endif

#define SKIP_WITHOUT_PUBLIC_DATA()                                                                                     \
    do {                                                                                                               \
        if (!QFile::exists(::cupel::test::publicPath({})))                                                             \
            QSKIP("The public data files are not here.");                                                              \
    } while (false)
