#pragma once

#include "core/catalog/catalog.h"

#include <QHash>
#include <QStringList>

namespace cupel {

/// Elements, ions and abbreviations that mean the same in any project: resources/vocabulary/words.csv.
class Vocabulary {
public:
    /// Those, and the project's own.
    explicit Vocabulary(const Catalog& catalog);

    /// Of a word in lower case.
    WordKind kindOf(const QString& word) const { return m_kinds.value(word, WordKind::Word); }
    bool isWord(const QString& word) const { return m_kinds.contains(word); }
    /// What a spelling of one or more words may stand for, each as words.
    QList<QStringList> meaningsOf(const QString& spelling) const { return m_meanings.value(spelling); }

private:
    void add(const VocabularyEntry& entry);

    QHash<QString, WordKind> m_kinds;
    QHash<QString, QList<QStringList>> m_meanings;
};

} // namespace cupel
