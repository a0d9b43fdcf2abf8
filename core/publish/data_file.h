#pragma once

#include "core/base/text_column.h"

#include <QVariant>

namespace cupel {

/// A table that the pipeline reads, as JSON Lines: unlike CSV, both engines read any text in it exactly.
class DataFile {
public:
    /// `columns` is as "vendor_id, priority BIGINT". One with no type is STRING.
    DataFile(QString name, const QString& columns);

    /// A value for each column. An empty text, like no value, is left out, and so is NULL in SQL.
    void add(const QVariantList& values);

    const QString& name() const { return m_name; }
    /// Each as its name and its type.
    const QList<std::pair<QString, QString>>& columns() const { return m_columns; }
    const QByteArray& bytes() const { return m_bytes; }

private:
    QString m_name;
    QList<std::pair<QString, QString>> m_columns;
    QByteArray m_bytes;
};

using DataFiles = std::vector<DataFile>;

/// What a steward put in a cell's place, as the columns of `stewardsColumns`.
QVariantList stewardsValues(std::string_view text);
inline const QString stewardsColumns = QStringLiteral("new_value, folded_value, is_number BOOLEAN");

} // namespace cupel
