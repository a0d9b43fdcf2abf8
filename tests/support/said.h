#pragma once

#include "tests/support/answers.h"

// For the suites on what a file says.

namespace cupel::test {

inline const QByteArray columnsHeader = "canonical_column_name,data_type,is_key,unit\n";
inline const QByteArray payments = columnsHeader + "Paid,date\nSupplier\nAmount,numeric\n";

inline void add(Sandbox& box, const QString& name, const QString& options = {})
{
    box.ingestPaths("lab", {dataPath("said/" + name)}, options);
}

/// The columns are split by spaces, and so are the attributes that are ignored.
inline void setUp(Sandbox& box, const QByteArray& columns, const QByteArray& ignored, const QByteArrayList& files)
{
    box.define(columnsHeader + QByteArray(columns).replace(' ', '\n'));
    for (const QByteArray& name : ignored.isEmpty() ? QByteArrayList() : ignored.split(' '))
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + name + ",\n"));
    for (const QByteArray& file : files)
        box.ingest("lab", file);
}

inline QString causesIn(const Sandbox& box)
{
    return box.sketch("findings", {"cause"});
}

} // namespace cupel::test
