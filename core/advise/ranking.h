#pragma once

#include "core/advise/names.h"
#include "core/advise/suggestions.h"

namespace cupel {

/// Less than this is not offered.
constexpr double leastScore = 0.18;
constexpr size_t mostCandidates = 10;

/// How well one column fits an attribute.
struct ColumnFit {
    int column = 0;
    double score = 0;
    Likeness likeness;
    /// The name is one of the column's, letter for letter.
    bool isLiteral = false;
    QStringList reasons;
    /// What else speaks for it than the name, and what speaks against it.
    int supports = 0;
    QStringList doubts;

    void support(double gain, const QString& reason)
    {
        score += gain * (1.02 - score);
        ++supports;
        reasons << reason;
    }
    void doubt(double share, const QString& reason)
    {
        score *= share;
        doubts << reason;
    }
};

struct Ranking {
    const BoardEntry* entry = nullptr;
    std::vector<ColumnFit> columns;

    void sort() { std::ranges::stable_sort(columns, std::greater(), &ColumnFit::score); }
};

/// Weighs the columns for each attribute on its own, by name, unit and values. The rankings point into `entries`.
Result<std::vector<Ranking>> rankColumns(const Silver& silver, const std::vector<BoardEntry>& entries, const Job& job);

} // namespace cupel
