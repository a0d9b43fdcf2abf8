#include "core/gold/lineage/flow.h"

#include "core/base/job.h"
#include "core/base/text.h"

namespace cupel {
namespace {

QString treatmentOf(const ColumnScan& scan, int attribute)
{
    const ColumnPlan& plan = scan.plan;
    if (attribute < 0)
        return plan.isComputed() ? tr("computed") : plan.isConstant ? tr("constant") : tr("default");
    const size_t index = plan.sourceIndex(attribute);
    const Mapping& mapping = plan.sources[index].mapping;
    const QString unit = mapping.unit.isEmpty() ? scan.conventions[index].firstUnit : mapping.unit;
    QStringList parts;
    if (!unit.isEmpty() && !plan.unit.isEmpty() && !plan.units->isSame(unit, plan.unit))
        parts << tr("from %1").arg(unit);
    if (!mapping.factor.isEmpty())
        parts << tr("times %1").arg(mapping.factor);
    if (!mapping.offset.isEmpty())
        parts << tr("plus %1").arg(mapping.offset);
    if (plan.valueMap)
        parts << tr("value map");
    return parts.join(", ");
}

/// By attribute, with -1 for values from no cell.
Result<std::map<int, std::map<Fate, int64_t>>> countsIn(const Gold& gold, int table, int column, const Job& job)
{
    const Silver& silver = gold.silver();
    std::map<int, std::map<Fate, int64_t>> counts;
    ColumnReader reader = silver.reader(table, column);
    for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record) {
        CUPEL_TRY(record % recordsPerStep == 0 ? job.failIfCancelled() : Status());
        const Outcome outcome = reader.read(record);
        if (!outcome.value.isPresent() && outcome.value.problem == Problem::None)
            continue;
        const std::optional<int64_t> row = gold.rowOf(table, record);
        const bool isShown =
            row && outcome.value.isPresent() && gold.winnerOf(*row, column) == silver.records.start(table) + record;
        const Fate fate = !row                        ? silver.tables[table].fateOf(record)
                          : isShown                   ? Fate::InGold
                          : outcome.value.isPresent() ? Fate::Superseded
                                                      : Fate::Filtered;
        ++counts[outcome.isFallback ? -1 : outcome.attribute][fate > Fate::Quarantined ? Fate::Filtered : fate];
    }
    CUPEL_TRY(reader.status());
    return counts;
}

} // namespace

int64_t Stream::total() const
{
    int64_t sum = 0;
    for (const auto& entry : counts)
        sum += entry.second;
    return sum;
}

Result<std::vector<Stream>> flowOf(const Gold& gold, int column, const Job& job)
{
    const Silver& silver = gold.silver();
    std::map<std::array<QString, 3>, std::map<Fate, int64_t>> totals;
    for (const int table : silver.scope) {
        const ColumnScanPtr& scan = silver.tables[table].columns[column];
        if (!scan)
            continue;
        CUPEL_ASSIGN(const auto counts, countsIn(gold, table, column, job));
        for (const auto& [attribute, fates] : counts)
            for (const auto& [fate, count] : fates)
                totals[{silver.bronze->tables[table].delivery->vendor,
                        attribute < 0 ? QString() : silver.bronze->table(table).attributes[attribute].name,
                        treatmentOf(*scan, attribute)}][fate] += count;
    }
    std::vector<Stream> streams;
    for (const auto& [source, counts] : totals)
        streams.push_back({source[0], source[1], source[2], counts});
    return streams;
}

ListingPtr flowListing(const std::vector<Stream>& streams)
{
    std::vector<QStringList> rows;
    for (Stream stream : streams) {
        rows.push_back({stream.vendor, stream.attribute, stream.treatment, QString::number(stream.total())});
        for (const Fate fate : flowFates)
            rows.back() << QString::number(stream.counts[fate]);
    }
    return listingOf({common::vendor, common::attribute, headed("treatment", "Treatment"),
                      headed("values", "Values", DataType::Integer), headed("in_gold", "In gold", DataType::Integer),
                      headed("superseded", "Superseded", DataType::Integer),
                      headed("quarantined", "Quarantined", DataType::Integer),
                      headed("left_out", "Left out", DataType::Integer)},
                     std::move(rows));
}

} // namespace cupel
