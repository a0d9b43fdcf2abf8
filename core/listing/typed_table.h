#pragma once

#include "core/catalog/data_type.h"
#include "core/listing/listing.h"

#include <QSet>

namespace cupel {

/// A listing with what SQL and typed exports need to know of it.
struct TypedTable {
    ListingPtr listing;
    std::vector<TypedColumn> columns;
    QStringList primaryKey;
    QString description;
};

/// A column, and how its cells are made.
struct MadeColumn {
    TypedColumn column;
    std::function<Result<TextColumn>(Rows)> read;
};

/// Cell by cell, for a column that is short or cheap. A number must be a plain decimal.
MadeColumn textField(TypedColumn column, const std::function<Result<QString>(int64_t row)>& text);

TypedTable typedTableOf(int64_t rowCount, std::vector<MadeColumn> columns,
                        std::function<Subject(CellPosition)> subjectAt = {});

} // namespace cupel
