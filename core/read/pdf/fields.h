#pragma once

#include "core/read/pdf/printed_table.h"
#include <QStringList>

namespace cupel::pdf {

/// A `Label: value` beside a table, or a title, which has no label.
struct PrintedField {
    QString label;
    QString value;
    /// The value's, or the label's if the value is empty.
    QRectF box;
    int page = 0;

    QString text() const { return label.isEmpty() ? value : (label + ": " + value).trimmed(); }
};

/// Knows labels by their colon, and those that a steward has marked.
class FieldReader {
public:
    explicit FieldReader(QStringList marked) : m_marked(std::move(marked)) {}

    /// The line's fields, if it is made of them.
    std::vector<PrintedField> fieldsOf(const PrintedLine& line) const;
    bool startsWithLabel(const WordRun& run) const { return labelLength(run.words) > 0; }

    /// The fields of a table that is only labels and their values, as boxes at the top of a report are.
    std::vector<PrintedField> fieldsOf(const PrintedTable& table) const;

private:
    /// In words; 0 if they start with none.
    size_t labelLength(std::span<const PrintedWord> words) const;
    bool isLabel(const QString& text) const;
    /// Those of a row of labels over one row of values.
    std::vector<PrintedField> fieldsUnderLabels(const PrintedTable& table) const;

    QStringList m_marked;
};

} // namespace cupel::pdf
