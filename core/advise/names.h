#pragma once

#include "core/catalog/vocabulary.h"

#include <QHash>
#include <QStringList>

#include <vector>

namespace cupel {

/// How alike two names are.
struct Likeness {
    /// From 0 to 1.
    double score = 0;
    /// They say the same, but for abbreviations, fillers and a method that only one of them names.
    bool isSame = false;
    /// They would, if a word were not misspelled or cut short.
    bool isNearlySame = false;
    /// Each has a substance, a distinction or a number that the other lacks.
    bool isAtOdds = false;
    /// One has a substance more, and that is all: ammonium, and ammonium as nitrogen.
    bool isOtherBasis = false;
    /// "zn is zinc", for each word that had to be worked out.
    QStringList notes;
};

/// Reads names as words, knowing the vocabulary and the names that it will compare them with.
class Names {
public:
    struct Word {
        int id = 0;
        /// As the name has it.
        QString written;
    };
    /// A name with abbreviations has several.
    struct Reading {
        std::vector<Word> words;
        /// Less than 1 if it takes a word for some name's initials.
        double trust = 1;
    };
    using Name = std::vector<Reading>;

    /// Each group has the names of one thing. A word that many groups have counts for less.
    Names(const std::vector<QStringList>& groups, Vocabulary vocabulary);

    Name read(const QString& name);
    Likeness compare(const Name& name, const Name& known);
    /// How much of the name is in a longer text, from 0 to 1.
    double shareIn(const Name& name, const Name& text) const;

private:
    struct Entry {
        QString text;
        int kind = 0;
        bool isKnown = false;
        double weight = 1;
    };
    struct Tally;

    bool isKnown(const QString& word) const;
    QStringList wordsOf(const QString& name) const;
    QStringList segmented(const QString& word) const;
    int idOf(const QString& word);
    double closeness(int a, int b);
    Likeness compare(const Reading& name, const Reading& known);

    Vocabulary m_vocabulary;
    /// How many groups have each word.
    QHash<QString, int> m_groupCounts;
    size_t m_groups;
    QHash<QString, QList<QStringList>> m_initials;
    QHash<QString, int> m_ids;
    std::vector<Entry> m_entries;
    QHash<std::pair<int, int>, double> m_closeness;
};

} // namespace cupel
