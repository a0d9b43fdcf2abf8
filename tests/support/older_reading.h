#pragma once

#include "core/store/codec.h"
#include "tests/support/sandbox.h"

namespace cupel::test {

/// Makes a small delivery's stored cells those of `cells`, by column, as if an earlier version had read it so.
inline void storeOlderReading(Sandbox& box, int64_t deliveryId, const Cells& cells)
{
    std::vector<TextColumn> columns(1);
    for (const QStringList& column : cells) {
        columns.emplace_back();
        for (const QString& text : column)
            columns.back().append(text.toStdString());
    }
    must(box.project().store([&](Database& database) {
        return database.run(
            "UPDATE chunks SET data = ? WHERE grid_id IN (SELECT grid_id FROM delivery_tables WHERE delivery_id = ?)",
            {encodeChunks(columns), sqlInteger(deliveryId)});
    }));
    box.reopen();
}

} // namespace cupel::test
