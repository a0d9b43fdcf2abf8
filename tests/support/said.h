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

inline QString causesIn(const Sandbox& box)
{
    return box.sketch("findings", {"cause"});
}

} // namespace cupel::test
