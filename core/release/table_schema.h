#pragma once

#include "core/listing/typed_table.h"

#include <atomic>

namespace cupel {

/// Passes a table's cells on, and notes from them the type of each column that has none.
class SchemaFinder : public Listing {
public:
    explicit SchemaFinder(TypedTable table) : m_table(std::move(table)), m_seen(m_table.columns.size()) {}

    TypedColumns columns() const override { return m_table.listing->columns(); }
    int64_t rowCount() const override { return m_table.listing->rowCount(); }
    Result<TextColumn> read(Rows rows, int column) const override;

    /// As FrozenFile::schema, once all the cells have been read.
    QByteArray schema(const QString& name) const;

private:
    TypedTable m_table;
    mutable std::vector<std::atomic<uint8_t>> m_seen;
};

/// The table that a schema describes, without its listing.
TypedTable tableIn(const QByteArray& schema);

} // namespace cupel
