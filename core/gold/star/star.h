#pragma once

#include "core/gold/star/samples.h"
#include "core/listing/typed_table.h"

namespace cupel {

/// A column of fact_measurement, and the dimension whose key of the same name it holds.
struct StarLink {
    const char* column;
    const char* dimension;
};
inline constexpr std::array<StarLink, 4> starLinks{{{"sample_key", "dim_sample"},
                                                    {"analyte_key", "dim_analyte"},
                                                    {"vendor_key", "dim_vendor"},
                                                    {"date_key", "dim_date"}}};

inline constexpr QLatin1StringView factTableName{"fact_measurement"};

TypedTable sampleDimension(const SamplesPtr& samples);
TypedTable analyteDimension(const GoldPtr& gold);
TypedTable vendorDimension(const GoldPtr& gold);
Result<TypedTable> dateDimension(const SamplesPtr& samples, const Job& job);

// What the facts and the dimensions share.
int64_t analyteKey(const CanonicalColumn& column);
int64_t vendorKey(const QString& vendor);
Result<TypedTable> factTable(const SamplesPtr& samples, const Job& job);

} // namespace cupel
