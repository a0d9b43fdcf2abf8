#pragma once

#include "core/base/pattern.h"

#include <QHash>
#include <QRegularExpression>
#include <QStringList>
#include <mutex>
#include <string>
#include <vector>

namespace cupel {

/// One of the lists of resources/vocabulary/lists.txt, so that code knows no language and no field. Keep it in a
/// static.
class WordList {
public:
    explicit WordList(const char* name);

    const QStringList& entries() const { return m_entries; }
    /// ASCII letter case does not count.
    bool contains(std::string_view text) const;
    bool contains(const QString& text) const { return m_entries.contains(text, Qt::CaseInsensitive); }
    /// Any of its patterns in the place of the %1 of `frame`.
    QRegularExpression pattern(const QString& frame = "%1") const;
    /// The same for the cells of a table, in a tenth of the time. The list must be in RE2's syntax.
    Pattern quickPattern(const QString& frame = "%1") const;

private:
    QStringList m_entries;
    std::vector<std::string> m_utf8;
};

/// Finds a list's patterns in folded names. It remembers its answers, since each of a vendor's files has the same
/// names. Thread-safe.
class NameTest {
public:
    explicit NameTest(const char* list) : m_pattern(WordList(list).pattern()) {}

    bool operator()(const QString& name) const;

private:
    QRegularExpression m_pattern;
    mutable std::mutex m_mutex;
    mutable QHash<QString, bool> m_answers;
};

} // namespace cupel
