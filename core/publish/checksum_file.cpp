#include "core/gold/star/samples.h"

#include "core/base/per_thread.h"
#include "core/publish/catalog_files.h"

#include <QCryptographicHash>
#include <QtEndian>

namespace cupel {
namespace {

/// As the model `differences` has it: the first 32 bits of the MD5 of the parts that are not empty, joined by `|`.
uint64_t checksumOf(std::initializer_list<std::string_view> parts)
{
    auto& [hash, joined] =
        perThread([] { return std::pair<QCryptographicHash, std::string>(QCryptographicHash::Md5, ""); });
    joined.clear();
    for (const std::string_view part : parts)
        if (!part.empty())
            joined.append(joined.empty() ? "" : "|").append(part);
    hash.reset();
    hash.addData(QByteArrayView(joined.data(), std::ssize(joined)));
    return qFromBigEndian<quint32>(hash.resultView().data());
}

Result<uint64_t> silverChecksum(const Silver& silver, const TableKeys& keys, int column, const Job& job)
{
    const std::string columnId = silver.columns[column]->columnId.toStdString();
    uint64_t sum = 0;
    for (const auto& [table, tableKey] : keys) {
        if (!silver.tables[table].isCurrent() || !silver.tables[table].columns[column])
            continue;
        const std::string key = tableKey.toStdString();
        ColumnReader reader = silver.reader(table, column);
        for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record) {
            CUPEL_TRY(record % recordsPerStep == 0 ? job.failIfCancelled() : Status());
            if (!reader.mayHaveValue(record))
                continue;
            const Value value = reader.valueAt(record);
            const std::string cause = value.problem == Problem::None ? "" : causeOf(value.problem).toStdString();
            if (value.isPresent() || !cause.empty())
                sum += checksumOf({key, std::to_string(record + 1), columnId, value.text, value.qualifier, cause});
        }
        CUPEL_TRY(reader.status());
    }
    return sum;
}

Result<uint64_t> goldChecksum(const Samples& samples, int column, const Job& job)
{
    const Gold& gold = samples.gold();
    const std::string columnId = gold.silver().columns[column]->columnId.toStdString();
    uint64_t sum = 0;
    for (int64_t first = 0; isInWideGold(*gold.silver().columns[column]) && first < gold.rowCount();
         first += recordsPerStep) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(const TextColumn values,
                     gold.read(rowRange(first, std::min(gold.rowCount(), first + recordsPerStep)), column));
        for (size_t i = 0; i < values.size(); ++i)
            if (!values[i].empty())
                sum += checksumOf({std::to_string(samples.durableKey(first + i)), columnId, values[i]});
    }
    return sum;
}

} // namespace

Result<DataFile> checksumFile(const Samples& samples, const TableKeys& keys, Job& job)
{
    const Gold& gold = samples.gold();
    std::atomic<quint64> ofSilver = 0;
    std::atomic<quint64> ofGold = 0;
    for (int64_t row = 0; row < gold.rowCount(); ++row)
        ofGold += checksumOf({std::to_string(samples.durableKey(row))});
    job.begin(std::ssize(gold.silver().columns));
    CUPEL_TRY(parallelFor(gold.silver().columns.size(), [&](size_t column) -> Status {
        CUPEL_ASSIGN(const uint64_t values, silverChecksum(gold.silver(), keys, static_cast<int>(column), job));
        CUPEL_ASSIGN(const uint64_t winners, goldChecksum(samples, static_cast<int>(column), job));
        ofSilver += values;
        ofGold += winners;
        job.advance(1);
        return {};
    }));
    DataFile file("checksums", "layer, checksum");
    file.add({"silver", ofSilver.load()});
    file.add({"gold", ofGold.load()});
    return file;
}

} // namespace cupel
