#include "core/silver/scans/recovery_scan.h"

#include "core/catalog/categories.h"

namespace cupel {
namespace {

Result<Bitmap> recoveriesAmong(const Silver& silver, int table, int column, Rows records)
{
    Bitmap found;
    ColumnReader reader = silver.reader(table, column);
    for (const int64_t record : records)
        if (const int attribute = reader.read(record).attribute;
            attribute >= 0 && !reader.sourceOf(attribute).recoveryAt(record).empty())
            found.set(record);
    CUPEL_TRY(reader.status());
    return found;
}

} // namespace

Status findRecoveries(Silver& silver, const Job& job)
{
    for (const int table : silver.scope) {
        const ColumnScan* roles = silver.rolesOf(table);
        if (!roles)
            continue;
        std::vector<int64_t> records;
        roles->qcSamples.forEach([&](int64_t record) {
            if (roles->roles[record] >= Role::Spike)
                records.push_back(record);
        });
        SilverTable& state = silver.tables[table];
        for (int column = 0; !records.empty() && column < std::ssize(silver.columns); ++column) {
            const CanonicalColumn& definition = *silver.columns[column];
            if (!state.columns[column] || !isMeasurement(definition) || !isNumeric(definition.type))
                continue;
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_ASSIGN(Bitmap found, recoveriesAmong(silver, table, column, records));
            if (found.any())
                state.recoveries[column] = std::move(found);
        }
    }
    return {};
}

} // namespace cupel
