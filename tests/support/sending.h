#pragma once

#include "tests/support/sandbox.h"

// Projects for the suites on summaries, charts and outputs.

namespace cupel::test {

inline void addPayments(Sandbox& box)
{
    box.define("canonical_column_name,data_type,unit,column_category\npaid,date\nsupplier,,,party\namount,numeric,GBP,"
               "measurement\n");
    box.ingest("lab", "paid,supplier,amount\n2025-01-05,Oak,0.10\n2025-01-20,Oak,0.20\n2025-02-03,Oak,1000\n2025-01-09,"
                      "Elm,2500.5\n2025-02-11,Ash,40\n2025-02-12,Yew,5\n");
}

/// One value of zinc is beyond the standard.
inline void addWater(Sandbox& box)
{
    box.define("canonical_column_name,data_type,is_key,unit,column_category\nsite,,true\nday,date,true,,date\nzinc,"
               "numeric,,ug/L,measurement\nnitrate_n,numeric,,mg/L as N,measurement\nunused,numeric,,,measurement\n");
    box.ingest("lab", "site,day,zinc,nitrate_n\nMill,2025-01-15,12.345,1.5\nMill,2025-02-15,<5,1.25\nMill,2025-03-15,"
                      "44,2\nFord,2025-01-15,7,0.5\n");
    must(box.load("standards", "standard,canonical_column_id,max,unit\nRiver,zinc,0.03,mg/L\n"));
}

} // namespace cupel::test
