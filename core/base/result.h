#pragma once

#include <QString>
#include <tl/expected.hpp>

namespace cupel {

/// What went wrong, where, and the way out. Every part is plain text.
struct Error {
    QString cause;
    QString remedy;
    QString file;
    QString place;
    bool cancelled = false;
    /// The bytes are not text in the encoding that they were read as.
    bool isOfEncoding = false;

    /// "file, place: cause remedy", leaving out what is unknown.
    QString text() const;
};

template <class T>
using Result = tl::expected<T, Error>;
using Status = Result<void>;
using Failure = tl::unexpected<Error>;

Failure fail(QString cause, QString remedy = {}, QString file = {}, QString place = {});

/// Names the file in an error that names none yet.
template <class T>
Result<T> inFile(const QString& file, Result<T> result)
{
    if (!result && result.error().file.isEmpty())
        result.error().file = file;
    return result;
}

} // namespace cupel

#define CUPEL_JOIN_NOW(a, b) a##b
#define CUPEL_JOIN(a, b) CUPEL_JOIN_NOW(a, b)

/// Returns the error of a Result from the enclosing function.
#define CUPEL_TRY(...)                                                                                                 \
    do {                                                                                                               \
        if (auto tried = (__VA_ARGS__); !tried)                                                                        \
            return ::cupel::Failure(std::move(tried.error()));                                                         \
    } while (false)

// NOLINTBEGIN(bugprone-macro-parentheses): the target is a declaration
#define CUPEL_ASSIGN_THROUGH(result, target, ...)                                                                      \
    auto result = (__VA_ARGS__);                                                                                       \
    if (!result)                                                                                                       \
        return ::cupel::Failure(std::move(result.error()));                                                            \
    target = std::move(*result)
// NOLINTEND(bugprone-macro-parentheses)

/// Moves the value of a Result into `target`, or returns its error. Expands to several statements.
#define CUPEL_ASSIGN(target, ...) CUPEL_ASSIGN_THROUGH(CUPEL_JOIN(assigned, __COUNTER__), target, __VA_ARGS__)
