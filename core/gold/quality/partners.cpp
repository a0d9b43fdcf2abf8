#include "core/gold/quality/checks.h"
#include "core/gold/results/result_reader.h"

namespace cupel {
namespace {

class PartnerFinder {
public:
    explicit PartnerFinder(const Results& results)
        : m_results(results), m_gold(results.gold()), m_silver(results.silver()), m_reader(m_gold)
    {
        for (int column = 0; column < std::ssize(m_silver.columns); ++column)
            if (describesSample(*m_silver.columns[column]) &&
                isNamedAs(DetailUse::LabId, m_silver.columns[column]->name))
                m_idColumns.push_back(column);
    }

    Status run(std::vector<CheckedResult>& checks, const Job& job)
    {
        for (CheckedResult& check : checks) {
            if (check.result.row >= 0 || (check.check > QcCheck::LabDuplicate && check.check != QcCheck::Spike))
                continue;
            m_columns.set(check.result.column);
            if (const std::string parent = m_reader.detail(check.result, DetailUse::Parent).text; !parent.empty())
                m_byName[{check.result.column, foldCase(parent)}].push_back({&check, keyOf(check.result)});
            else if (const std::optional<uint32_t> key = keyIdOf(check.result.member))
                m_byKey[*key].push_back({&check});
        }
        for (int64_t row = 0; row < m_gold.rowCount() && !(m_byKey.empty() && m_byName.empty()); ++row) {
            CUPEL_TRY(job.failIfCancelled());
            // A result that was rejected or overwritten is still the one that was duplicated.
            m_columns.forEach([&](int64_t column) {
                for (const uint32_t member : m_gold.membersOf(row))
                    if (m_gold.hasValue(member, static_cast<int>(column)))
                        offer({row, static_cast<int>(column), member});
            });
        }
        for (const LabResult& result : m_results.ofQcSamples())
            offer(result);
        return m_reader.status();
    }

private:
    struct Seeker {
        CheckedResult* check;
        std::vector<std::string> key;
        int bestFit = -1;
    };

    std::optional<uint32_t> keyIdOf(int64_t member) const
    {
        const auto [table, record] = m_silver.records.find(member);
        const KeyScanPtr& keys = m_silver.tables[table].keys;
        return keys && !keys->unkeyed.test(record) ? std::optional(keys->keyIds[record]) : std::nullopt;
    }

    std::vector<std::string> keyOf(const LabResult& result)
    {
        std::vector<std::string> parts;
        for (const int column : m_silver.keyColumns)
            parts.push_back(foldCase(m_reader.about(result, column)));
        return parts;
    }

    /// Of several, the one that shares the most of its key counts, then the one of its own delivery or vendor, and then
    /// the one in gold. Of two that fit as well, neither does. A laboratory checks only its own results.
    void weigh(Seeker& seeker, const LabResult& candidate, const std::vector<std::string>& key) const
    {
        if (candidate.column != seeker.check->result.column || candidate == seeker.check->result)
            return;
        const Delivery& own = m_silver.deliveryOfRecord(seeker.check->result.member);
        const Delivery& theirs = m_silver.deliveryOfRecord(candidate.member);
        if (own.vendor != theirs.vendor && seeker.check->check != QcCheck::FieldDuplicate)
            return;
        const bool isInGold =
            candidate.row >= 0 && m_gold.winnerOf(candidate.row, candidate.column) == candidate.member;
        int fit = (isInGold ? 1 : 0) + (&own == &theirs ? 4 : own.vendor == theirs.vendor ? 2 : 0);
        for (size_t part = 0; part < key.size(); ++part)
            fit += !key[part].empty() && key[part] == seeker.key[part] ? 8 : 0;
        if (fit >= seeker.bestFit)
            seeker.check->partner = std::exchange(seeker.bestFit, fit) == fit ? LabResult() : candidate;
    }

    void offer(const LabResult& candidate)
    {
        if (candidate.member < 0 || !m_columns.test(candidate.column))
            return;
        const std::optional<uint32_t> keyId = candidate.row >= 0 ? keyIdOf(candidate.member) : std::nullopt;
        if (const auto same = keyId ? m_byKey.find(*keyId) : m_byKey.end(); same != m_byKey.end())
            for (Seeker& seeker : same->second)
                weigh(seeker, candidate, {});
        if (m_byName.empty())
            return;
        const std::vector<std::string> key = keyOf(candidate);
        std::set<std::string> names{foldCase(m_reader.detail(candidate, DetailUse::LabId).text)};
        names.insert(key.begin(), key.end());
        for (const int column : m_idColumns)
            names.insert(foldCase(m_reader.about(candidate, column)));
        for (const std::string& name : names)
            if (const auto named = m_byName.find({candidate.column, name}); named != m_byName.end())
                for (Seeker& seeker : named->second)
                    if (m_results.roleOf(candidate) != m_results.roleOf(seeker.check->result))
                        weigh(seeker, candidate, key);
    }

    const Results& m_results;
    const Gold& m_gold;
    const Silver& m_silver;
    ResultReader m_reader;
    Bitmap m_columns;
    /// Those that hold the laboratory's id of a sample, and are no details.
    std::vector<int> m_idColumns;
    std::map<uint32_t, std::vector<Seeker>> m_byKey;
    std::map<std::pair<int, std::string>, std::vector<Seeker>> m_byName;
};

} // namespace

Status findPartners(const Results& results, std::vector<CheckedResult>& checks, const Job& job)
{
    return PartnerFinder(results).run(checks, job);
}

} // namespace cupel
