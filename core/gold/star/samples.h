#pragma once

#include "core/catalog/categories.h"
#include "core/gold/gold.h"

namespace cupel {

/// 63 bits of a hash, so that it is the same in every project, and positive in every database.
int64_t surrogateKey(const QString& dataset, std::string_view identity);

/// Adds each filled part of a key as its number in five digits, its text with any `|` doubled, and a `|`.
void appendIdentity(std::string& identity, std::string_view key);

/// With the number of a record's line, this stands in for the key of a row that has none.
QString placeOf(const QString& vendor, const QString& sha256, const Table& table);
/// By table of bronze. Two current tables never have the same.
std::vector<std::string> placesOf(const Silver& silver);

/// The rows of gold as samples: each has a version for each time that a column which describes it changed.
class Samples {
public:
    struct Version {
        uint32_t row = 0;
        /// As momentOf() gives it.
        uint64_t from = 0;
    };

    static Result<std::shared_ptr<const Samples>> of(GoldPtr gold, const Job& job);
    explicit Samples(GoldPtr gold) : m_gold(std::move(gold)) {}

    const Gold& gold() const { return *m_gold; }
    /// By row, and then by time.
    const std::vector<Version>& versions() const { return m_versions; }
    bool isCurrent(int64_t version) const { return version + 1 == m_firstVersions[m_versions[version].row + 1]; }
    /// The one that held when this member of the row came.
    int64_t versionAt(int64_t row, int64_t member) const;

    /// The same for all versions of a row.
    int64_t durableKey(int64_t row) const;
    /// The first version has the durable key, so that a delivery with an earlier date does not shift it.
    int64_t keyOf(int64_t version) const;

    /// The member whose value a version has, or -1.
    int64_t winnerOf(int64_t version, int column) const;
    uint64_t validFrom(int64_t member) const;

private:
    /// The keys of some rows, found when one is first asked for.
    struct KeyBlock {
        std::once_flag once;
        std::vector<int64_t> keys;
    };
    static constexpr int64_t rowsPerBlock = 512;

    std::vector<int64_t> findKeys(int64_t first, int64_t end) const;
    Status findChanges(int column, std::span<const int64_t> mergedRows, std::vector<Version>& changes) const;
    /// The lower, the stronger; nothing for a member with no value.
    std::optional<int64_t> rankOf(int64_t row, size_t place, int column, int64_t winner) const;

    GoldPtr m_gold;
    std::vector<uint64_t> m_received;
    std::vector<std::string> m_places;
    mutable std::vector<KeyBlock> m_keys;
    std::vector<Version> m_versions;
    std::vector<int64_t> m_firstVersions;
};
using SamplesPtr = std::shared_ptr<const Samples>;

} // namespace cupel
