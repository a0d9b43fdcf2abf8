#include "core/gold/star/samples.h"

#include "core/base/job.h"
#include "core/base/per_thread.h"

#include <QCryptographicHash>
#include <QtEndian>

#include <numeric>

namespace cupel {
namespace {

/// MD5, because every SQL engine has it, so a published pipeline gives the same keys.
int64_t keyFrom(std::string_view text)
{
    QCryptographicHash& hash = perThread([] { return QCryptographicHash(QCryptographicHash::Md5); });
    hash.reset();
    hash.addData(QByteArrayView(text.data(), std::ssize(text)));
    return static_cast<int64_t>(qFromBigEndian<quint64>(hash.resultView().data()) >> 1);
}

} // namespace

void appendIdentity(std::string& identity, std::string_view key)
{
    for (int number = 100'001; !key.empty(); ++number) {
        const std::string_view part = key.substr(0, key.find('\xff'));
        key.remove_prefix(part.size() + 1);
        if (part.empty())
            continue;
        identity.append(std::to_string(number), 1);
        for (const char c : part)
            identity.append(c == '|' ? 2 : 1, c);
        identity += '|';
    }
}

int64_t surrogateKey(const QString& dataset, std::string_view identity)
{
    return keyFrom(dataset.toStdString().append("\n").append(identity));
}

QString placeOf(const QString& vendor, const QString& sha256, const Table& table)
{
    return QStringList{vendor, sha256, table.grid->sheet, QString::number(table.layout.firstLane), {}}.join('\n');
}

std::vector<std::string> placesOf(const Silver& silver)
{
    std::vector<std::string> places(silver.tables.size());
    Interner seen;
    for (const int index : silver.scope) {
        const BronzeTable& table = silver.bronze->tables[index];
        const QString& sha256 = silver.bronze->received->originals.at(table.delivery->originalId).sha256;
        places[index] = placeOf(table.delivery->vendor, sha256, *table.table).toStdString();
        while (table.isCurrent() && seen.find(places[index]))
            places[index] += '\n';
        if (table.isCurrent())
            seen.intern(places[index]);
    }
    return places;
}

Result<SamplesPtr> Samples::of(GoldPtr gold, const Job& job)
{
    auto samples = std::make_shared<Samples>(std::move(gold));
    const Gold& rows = samples->gold();
    const Silver& silver = rows.silver();
    for (const BronzeTable& table : silver.bronze->tables)
        samples->m_received.push_back(momentOf(table.delivery->receivedAt.toStdString()));
    samples->m_places = placesOf(silver);
    samples->m_keys = std::vector<KeyBlock>(rows.rowCount() / rowsPerBlock + 1);

    std::vector<int64_t> merged;
    std::vector<Version>& versions = samples->m_versions;
    for (int64_t row = 0; row < rows.rowCount(); ++row) {
        uint64_t first = std::numeric_limits<uint64_t>::max();
        for (const uint32_t member : rows.membersOf(row))
            first = std::min(first, samples->validFrom(member));
        versions.push_back({static_cast<uint32_t>(row), first});
        if (rows.membersOf(row).size() > 1 && silver.mergesByKey() && silver.settings->history == VersionHistory::Kept)
            merged.push_back(row);
    }
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        for (size_t first = 0;
             describesSample(*silver.columns[column]) && !silver.columns[column]->isKey && first < merged.size();
             first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_TRY(samples->findChanges(
                column, std::span(merged).subspan(first, std::min<size_t>(recordsPerStep, merged.size() - first)),
                versions));
        }
    }
    const auto order = [](const Version& one) { return std::pair(one.row, one.from); };
    if (std::ssize(versions) > rows.rowCount())
        std::ranges::sort(versions, {}, order);
    versions.erase(std::ranges::unique(versions, {}, order).begin(), versions.end());
    samples->m_firstVersions.resize(rows.rowCount() + 1);
    for (const Version& version : versions)
        ++samples->m_firstVersions[version.row + 1];
    std::partial_sum(samples->m_firstVersions.begin(), samples->m_firstVersions.end(),
                     samples->m_firstVersions.begin());
    return samples;
}

int64_t Samples::durableKey(int64_t row) const
{
    const int64_t first = row - row % rowsPerBlock;
    KeyBlock& block = m_keys[row / rowsPerBlock];
    std::call_once(block.once,
                   [&] { block.keys = findKeys(first, std::min(m_gold->rowCount(), first + rowsPerBlock)); });
    return block.keys[row - first];
}

/// A row is known by its key, or else by the bytes and the place that it came from.
std::vector<int64_t> Samples::findKeys(int64_t first, int64_t end) const
{
    const Silver& silver = m_gold->silver();
    const std::string prefix = silver.dataset.toStdString() + '\n';
    std::vector<int64_t> found;
    std::string identity;
    for (int64_t row = first; row < end; ++row) {
        const auto [table, record] = silver.records.find(m_gold->membersOf(row).front());
        const KeyScan* keys = silver.mergesByKey() ? silver.tables[table].keys.get() : nullptr;
        identity = prefix;
        if (keys && !keys->unkeyed.test(record)) {
            const std::lock_guard lock(silver.keyIndex->mutex);
            appendIdentity(identity, silver.keyIndex->keys[keys->keyIds[record]]);
        } else {
            identity.append(m_places[table]).append(std::to_string(silver.bronze->table(table).placeOf(record)));
        }
        found.push_back(keyFrom(identity));
    }
    return found;
}

Status Samples::findChanges(int column, std::span<const int64_t> mergedRows, std::vector<Version>& changes) const
{
    std::vector<Version> candidates;
    std::vector<int64_t> pairs;
    std::vector<std::pair<uint64_t, size_t>> arrivals;
    for (const int64_t row : mergedRows) {
        const std::span<const uint32_t> members = m_gold->membersOf(row);
        const int64_t winner = m_gold->winnerOf(row, column);
        arrivals.clear();
        for (size_t place = 0; place < members.size(); ++place)
            arrivals.emplace_back(validFrom(members[place]), place);
        std::ranges::sort(arrivals);
        std::pair<int64_t, int64_t> strongest{std::numeric_limits<int64_t>::max(), -1};
        int64_t before = -1;
        for (size_t i = 0; i < arrivals.size(); ++i) {
            const auto [time, place] = arrivals[i];
            if (const std::optional<int64_t> rank = rankOf(row, place, column, winner))
                strongest = std::min(strongest, {*rank, members[place]});
            if ((i + 1 < arrivals.size() && arrivals[i + 1].first == time) || strongest.second == before)
                continue;
            (before < 0 ? changes : candidates).push_back({static_cast<uint32_t>(row), time});
            if (before >= 0)
                pairs.insert(pairs.end(), {before, strongest.second});
            before = strongest.second;
        }
    }
    const Silver& silver = m_gold->silver();
    CUPEL_ASSIGN(const TextColumn values, readAscending(pairs, [&](Rows some) { return silver.read(some, column); }));
    const DataType type = silver.columns[column]->type;
    for (size_t i = 0; i < candidates.size(); ++i)
        if (comparable(values[2 * i], type) != comparable(values[2 * i + 1], type))
            changes.push_back(candidates[i]);
    return {};
}

std::optional<int64_t> Samples::rankOf(int64_t row, size_t place, int column, int64_t winner) const
{
    const std::span<const uint32_t> members = m_gold->membersOf(row);
    const auto [table, record] = m_gold->silver().records.find(members[place]);
    const ColumnScanPtr& scan = m_gold->silver().tables[table].columns[column];
    if (!scan || !scan->present.test(record))
        return std::nullopt;
    return members[place] == winner ? -1
                                    : static_cast<int64_t>(place + (scan->defaulted.test(record) ? members.size() : 0));
}

int64_t Samples::winnerOf(int64_t version, int column) const
{
    const auto [row, from] = m_versions[version];
    const int64_t winner = m_gold->winnerOf(row, column);
    if (isCurrent(version))
        return winner;
    std::pair<int64_t, int64_t> strongest{std::numeric_limits<int64_t>::max(), -1};
    const std::span<const uint32_t> members = m_gold->membersOf(row);
    for (size_t place = 0; place < members.size(); ++place)
        if (const std::optional<int64_t> rank = rankOf(row, place, column, winner);
            rank && validFrom(members[place]) <= from)
            strongest = std::min(strongest, {*rank, members[place]});
    return strongest.second;
}

uint64_t Samples::validFrom(int64_t member) const
{
    const auto [table, record] = m_gold->silver().records.find(member);
    const uint64_t reported = m_gold->silver().reportDateOf(table, record);
    return reported != 0 ? reported : m_received[table];
}

int64_t Samples::versionAt(int64_t row, int64_t member) const
{
    int64_t version = m_firstVersions[row + 1] - 1;
    while (version > m_firstVersions[row] && m_versions[version].from > validFrom(member))
        --version;
    return version;
}

int64_t Samples::keyOf(int64_t version) const
{
    const auto [row, from] = m_versions[version];
    return version == m_firstVersions[row]
               ? durableKey(row)
               : keyFrom(std::to_string(durableKey(row)) + '\n' + isoTimeOf(from).toStdString());
}

} // namespace cupel
