#include "core/gold/quality/checks.h"
#include "core/gold/quality/objectives.h"
#include "core/gold/results/result_reader.h"

namespace cupel {
namespace {

/// What the results of one measurement have in common.
struct Reach {
    enum class Kind : uint8_t { Batch, DayAnalysed, DayTaken, Delivery };

    int column = 0;
    Kind kind = Kind::Batch;
    /// The vendor of a batch, or else the id of the delivery.
    QString owner;
    std::string text;

    bool operator<(const Reach& other) const
    {
        return std::tie(column, kind, owner, text) < std::tie(other.column, other.kind, other.owner, other.text);
    }
};

class DoubtFinder {
public:
    DoubtFinder(const Results& results, Checks& checks)
        : m_results(results), m_silver(results.silver()), m_checks(checks), m_reader(results.gold()),
          m_dateColumn(samplingDateColumn(m_silver))
    {
    }

    Status run(const Job& job)
    {
        for (CheckedResult& check : m_checks.all)
            if (check.isMiss())
                addMiss(check);
        std::vector<LabResult> candidates;
        if (!m_groups.empty())
            CUPEL_TRY(m_results.forEach(job, [&](const LabResult& result) {
                if (result.row >= 0 && m_columns.test(result.column))
                    candidates.push_back(result);
            }));
        inOrderOfRecords(candidates, [&](size_t place) {
            for (const Reach::Kind kind : m_kinds)
                if (const auto group = m_groups.find(reachOf(candidates[place], kind)); group != m_groups.end())
                    add(m_checks.doubted[group->second], candidates[place]);
        });
        return m_reader.status();
    }

private:
    Reach reachOf(const LabResult& result, Reach::Kind kind)
    {
        constexpr size_t dateLength = 10;
        const Delivery& delivery = m_silver.deliveryOfRecord(result.member);
        if (kind == Reach::Kind::Batch)
            return {result.column, kind, delivery.vendor, m_reader.detail(result, DetailUse::Batch).text};
        const std::string time = kind == Reach::Kind::DayAnalysed ? m_reader.detail(result, DetailUse::Analysed).text
                                 : kind == Reach::Kind::DayTaken && m_dateColumn >= 0
                                     ? m_reader.about(result, m_dateColumn)
                                     : std::string();
        return {result.column, kind, QString::number(delivery.id), time.substr(0, dateLength)};
    }

    /// A check from the field is about the day's sampling, and one of the laboratory about the day's analysis.
    Reach reachOf(const CheckedResult& check)
    {
        for (const Reach::Kind kind : {Reach::Kind::Batch, Reach::Kind::DayAnalysed, Reach::Kind::DayTaken})
            if (kind != Reach::Kind::DayAnalysed || !isFromField(m_results.roleOf(check.result)))
                if (Reach reach = reachOf(check.result, kind); !reach.text.empty())
                    return reach;
        return reachOf(check.result, Reach::Kind::Delivery);
    }

    void add(DoubtedResults& group, const LabResult& result)
    {
        group.results.push_back(result);
        group.open += m_reader.verdictOn(result) ? 0 : 1;
    }

    void addMiss(CheckedResult& check)
    {
        check.doubt = static_cast<int>(m_checks.doubted.size());
        if (check.check == QcCheck::HoldingTime) {
            DoubtedResults& own = m_checks.doubted.emplace_back(DoubtedResults{tr("this result")});
            if (check.result.row >= 0)
                add(own, check.result);
            return;
        }
        const Reach reach = reachOf(check);
        const auto [group, isNew] = m_groups.try_emplace(reach, check.doubt);
        check.doubt = group->second;
        if (!isNew)
            return;
        const QStringList wordings{tr("batch %2 of %1"), tr("%1, analysed on %2"), tr("%1, taken on %2"), "%1%2"};
        m_checks.doubted.push_back({wordings[static_cast<int>(reach.kind)].arg(
            reach.kind == Reach::Kind::Batch ? reach.owner : m_silver.deliveryOfRecord(check.result.member).fileName,
            toQString(reach.text))});
        m_columns.set(reach.column);
        m_kinds.insert(reach.kind);
    }

    const Results& m_results;
    const Silver& m_silver;
    Checks& m_checks;
    ResultReader m_reader;
    int m_dateColumn;
    std::map<Reach, int> m_groups;
    // Those that the groups have.
    Bitmap m_columns;
    std::set<Reach::Kind> m_kinds;
};

} // namespace

Status findDoubted(const Results& results, Checks& checks, const Job& job)
{
    return DoubtFinder(results, checks).run(job);
}

} // namespace cupel
