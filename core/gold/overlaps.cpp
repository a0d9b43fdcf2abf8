#include "core/gold/overlaps.h"

#include "core/base/text.h"

namespace cupel {
namespace {

constexpr size_t recordsPerRead = 65'536;

/// A hash of the value of each of `wanted`, at the index of its record.
Result<std::vector<uint64_t>> hashValues(const Silver& silver, const Bitmap& wanted, int column, const Job& job)
{
    std::vector<int64_t> records;
    wanted.forEach([&](int64_t record) { records.push_back(record); });
    std::vector<uint64_t> hashes(records.empty() ? 0 : records.back() + 1);
    for (Rows rest = records; !rest.empty();) {
        CUPEL_TRY(job.check());
        const Rows some = rest.first(std::min(rest.size(), recordsPerRead));
        CUPEL_ASSIGN(const TextColumn values, silver.read(some, column));
        for (size_t i = 0; i < some.size(); ++i)
            hashes[some[i]] = hashText(comparable(values[i], silver.columns[column]->type));
        rest = rest.subspan(some.size());
    }
    return hashes;
}

Result<Overlaps> overlapsIn(const Gold& gold, const std::vector<uint32_t>& mergedRows, int column, const Job& job)
{
    const auto hasValue = [&](uint32_t member) { return gold.hasValue(member, column); };
    std::vector<uint32_t> rows;
    Bitmap wanted;
    for (const uint32_t row : mergedRows) {
        if (std::ranges::count_if(gold.membersOf(row), hasValue) < 2)
            continue;
        rows.push_back(row);
        for (const uint32_t member : gold.membersOf(row))
            if (hasValue(member))
                wanted.set(member);
    }
    CUPEL_ASSIGN(const std::vector<uint64_t> hashes, hashValues(gold.silver(), wanted, column, job));
    Overlaps overlaps;
    for (const uint32_t row : rows) {
        const uint64_t winner = hashes[gold.winnerOf(row, column)];
        const auto differs = [&](int64_t member) { return wanted.test(member) && hashes[member] != winner; };
        const int64_t beaten = std::ranges::count_if(gold.membersOf(row), differs);
        overlaps.overwritten += beaten;
        if (beaten > 0 && std::ranges::any_of(contendersOf(gold, row, column), differs))
            overlaps.conflicts.push_back({row, column});
    }
    return overlaps;
}

} // namespace

Result<OverlapsPtr> findOverlaps(const Gold& gold, Job& job)
{
    std::vector<uint32_t> mergedRows;
    for (int64_t row = 0; row < gold.rowCount() && gold.recordCount() > gold.rowCount(); ++row)
        if (gold.membersOf(row).size() > 1)
            mergedRows.push_back(row);
    auto all = std::make_shared<Overlaps>();
    std::mutex mutex;
    const size_t columns = mergedRows.empty() ? 0 : gold.silver().columns.size();
    job.begin(static_cast<int64_t>(columns));
    CUPEL_TRY(parallelFor(columns, [&](size_t column) -> Status {
        job.advance(1);
        if (gold.silver().columns[column]->isKey)
            return {};
        CUPEL_ASSIGN(const Overlaps found, overlapsIn(gold, mergedRows, static_cast<int>(column), job));
        const std::lock_guard lock(mutex);
        all->overwritten += found.overwritten;
        const auto added = all->conflicts.insert(all->conflicts.end(), found.conflicts.begin(), found.conflicts.end());
        std::ranges::inplace_merge(all->conflicts, added);
        return {};
    }));
    return all;
}

std::vector<int64_t> contendersOf(const Gold& gold, int64_t row, int column)
{
    const Silver& silver = gold.silver();
    std::vector<int64_t> contenders;
    std::vector<const Delivery*> latest;
    for (const uint32_t member : gold.membersOf(row)) {
        if (!gold.hasValue(member, column))
            continue;
        const Delivery* delivery = silver.bronze->tables[silver.records.find(member).part].delivery;
        auto ofVendor = std::ranges::find(latest, delivery->vendor, &Delivery::vendor);
        if (ofVendor == latest.end())
            ofVendor = latest.insert(ofVendor, delivery);
        if (*ofVendor == delivery)
            contenders.push_back(member);
    }
    return contenders;
}

QString describeMerge(const Gold& gold, const Overlaps& overlaps)
{
    QString text = tr("%1 %2; %3")
                       .arg(counted(gold.recordCount(), tr("%1 record becomes"), tr("%1 records become")),
                            counted(gold.rowCount(), tr("%1 row"), tr("%1 rows")),
                            counted(overlaps.overwritten, tr("%1 value overwritten"), tr("%1 values overwritten")));
    if (!overlaps.conflicts.empty())
        text += "; " + counted(std::ssize(overlaps.conflicts), tr("%1 conflict"), tr("%1 conflicts"));
    return text;
}

} // namespace cupel
