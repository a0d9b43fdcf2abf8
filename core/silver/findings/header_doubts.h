#pragma once

#include "core/catalog/vocabulary.h"
#include "core/silver/silver.h"

namespace cupel {

/// What a table's headers say of its columns of numbers. Thread-safe.
class HeaderDoubts {
public:
    explicit HeaderDoubts(const Silver& silver) : m_silver(silver) {}

    void add(int index, int column, std::vector<FindingGroup>& doubts) const;

private:
    void addOfSource(const Table& table, const ColumnScan& scan, size_t i, int column,
                     std::vector<FindingGroup>& doubts) const;
    const Vocabulary& vocabulary() const;
    /// Whether the steward has put the word, or what it is short for, in the column's name or description.
    bool isOfColumn(const QString& word, int column) const;
    QStringList unknownWords(const ColumnPlan& plan, const QString& name, int column) const;
    /// Dry is what a laboratory reports unless it says otherwise.
    QString unstatedBasis(const ColumnPlan& plan, const QString& stated, int column) const;
    /// The 100 of "Price (EUR per 100 pcs)", unless a unit or the column has it too.
    QString unusedLot(const QString& name, const QString& stated, int column) const;
    /// A column nitrate_n has nitrate in its name, and is in terms of nitrogen.
    bool isOtherwiseNamed(const QString& substance, int column) const;

    const Silver& m_silver;
    /// By source and column, the last name and unit that left no doubt. Most of a vendor's files have the same.
    mutable std::map<std::pair<const Source*, int>, std::pair<QString, QString>> m_clear;
    mutable std::mutex m_mutex;
    mutable std::once_flag m_vocabularyOnce;
    mutable std::unique_ptr<const Vocabulary> m_vocabulary;
};

} // namespace cupel
