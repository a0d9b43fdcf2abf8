#pragma once

#include "core/read/format.h"

#include <QList>

namespace cupel::test {

using Cells = QList<QStringList>;

/// A sheet as a reader wrote it.
struct Sheet {
    Grid grid;
    /// Every row is as wide as the grid.
    Cells cells;
    /// The names of the cells that are marked as numbers.
    QStringList numbers;
    QStringList rowOrigins;
};

using Reader = std::function<Result<QString>(const StreamOpener&, const ReadOptions&, GridBuilder&)>;

StreamOpener openerOf(const QByteArray& bytes);
Result<std::vector<Sheet>> readSheets(const Reader& read, const QByteArray& bytes, const ReadOptions& options = {});

} // namespace cupel::test
