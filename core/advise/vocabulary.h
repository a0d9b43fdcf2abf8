#pragma once

#include <QHash>
#include <QStringList>

namespace cupel {

/// Elements, ions and abbreviations that mean the same in any project: resources/vocabulary/words.csv.
class Vocabulary {
public:
    enum class Kind : uint8_t {
        /// Two names with different ones are never of one thing.
        Substance,
        /// It makes another thing of a name: a recommendation for zinc is not zinc.
        Distinction,
        /// How a thing was measured.
        Method,
        /// Which part of it: dissolved zinc is like zinc, but is not surely it.
        Part,
        Filler,
        Word,
    };

    static const Vocabulary& shipped();

    /// Of a word in lower case.
    Kind kindOf(const QString& word) const { return m_kinds.value(word, Kind::Word); }
    bool isWord(const QString& word) const { return m_kinds.contains(word); }
    /// What a spelling of one or more words may stand for, each as words.
    QList<QStringList> meaningsOf(const QString& spelling) const { return m_meanings.value(spelling); }

private:
    QHash<QString, Kind> m_kinds;
    QHash<QString, QList<QStringList>> m_meanings;
};

} // namespace cupel
