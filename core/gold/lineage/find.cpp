#include "core/gold/lineage/find.h"

#include "core/base/job.h"
#include "core/base/text.h"
#include "core/gold/versions.h"
#include "core/silver/listings/listings.h"

#include <set>

namespace cupel {
namespace {

constexpr size_t mostListed = 1000;

/// The ids of the keys that match exactly, and of those that only have the text in them.
std::array<Bitmap, 2> matchingKeys(const Silver& silver, const QString& text)
{
    const QStringList parts = silver.keyColumns.size() > 1 ? text.split(',') : QStringList{text};
    std::string typed;
    std::string written;
    for (int part = 0; part < parts.size(); ++part) {
        const DataType type =
            part < std::ssize(silver.keyColumns) ? silver.columns[silver.keyColumns[part]]->type : DataType::String;
        typed.append(foldCase(comparable(typedValue(parts[part], type).value_or(parts[part]).toStdString(), type)))
            .append("\n");
        written.append(part == 0 ? "" : "\n").append(foldCase(parts[part].trimmed().toStdString()));
    }
    std::array<Bitmap, 2> ids;
    std::string key;
    const std::lock_guard lock(silver.keyIndex->mutex);
    for (uint32_t id = 0; id < silver.keyIndex->keys.size(); ++id) {
        key = silver.keyIndex->keys[id];
        std::ranges::replace(key, '\xff', '\n');
        key = foldCase(key);
        if (key.starts_with(typed))
            ids[0].set(id);
        else if (key.find(written) != std::string::npos)
            ids[1].set(id);
    }
    return ids;
}

} // namespace

Result<ListingPtr> findSample(const GoldPtr& gold, const QString& text, const Job& job)
{
    const Silver& silver = gold->silver();
    if (silver.keyColumns.empty())
        return fail(tr("The dataset has no key to find a sample by."),
                    tr("Make the column that names the sample part of the key."));
    std::vector<int64_t> numbers;
    for (const Bitmap& ids : isBlank(text.toStdString()) ? std::array<Bitmap, 2>() : matchingKeys(silver, text)) {
        for (const int table : silver.scope) {
            CUPEL_TRY(job.failIfCancelled());
            const KeyScanPtr& keys = silver.tables[table].keys;
            for (int64_t record = 0; keys && record < std::ssize(keys->keyIds) && numbers.size() < mostListed; ++record)
                if (ids.test(keys->keyIds[record]))
                    numbers.push_back(silver.records.start(table) + record);
        }
    }
    CUPEL_ASSIGN(const TextColumn keys, readAscending(numbers, [&](Rows some) { return silver.readKeys(some); }));
    std::set<int64_t> ofGold;
    for (const int64_t number : numbers)
        if (const auto [index, record] = silver.records.find(number); const auto row = gold->rowOf(index, record))
            ofGold.insert(*row);
    const Versions versions(*gold, std::vector(ofGold.begin(), ofGold.end()));
    std::vector<HeldRow> rows;
    for (size_t i = 0; i < numbers.size(); ++i) {
        const auto [index, record] = silver.records.find(numbers[i]);
        const BronzeTable& table = silver.bronze->tables[index];
        rows.push_back({{toQString(keys[i]), nameOf(versions.fateOf(numbers[i])), table.delivery->vendor, table.title(),
                         table.table->layout.lineName(table.table->lineOf(record)), table.delivery->receivedAt},
                        {.table = index, .record = record, .column = silver.keyColumns.front()},
                        silver.tables[index].statusOf(record)});
    }
    return linkedListingOf(
        {common::key, common::state, common::vendor, common::file, headed("line", "Line"), common::received},
        std::move(rows));
}

} // namespace cupel
