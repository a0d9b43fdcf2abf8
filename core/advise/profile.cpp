#include "core/advise/profile.h"

#include "core/advise/value_statistics.h"

#include <QDate>

#include <QLocale>
#include <cmath>
#include <numeric>

namespace cupel {
namespace {

constexpr int barCount = 16;
constexpr double noNumber = std::numeric_limits<double>::quiet_NaN();

/// Gathers distinct values with their counts, and then sorts those into bars.
class Profiler {
public:
    explicit Profiler(bool hasDates) : m_hasDates(hasDates) {}

    void startTable(const QString& vendor)
    {
        m_side = std::ranges::find(m_profile.sides, vendor, &Profile::Side::vendor) - m_profile.sides.begin();
        if (m_side == m_profile.sides.size())
            m_profile.sides.push_back({vendor});
    }

    /// `numberOf` is asked once for each distinct text.
    void add(int64_t record, int attribute, std::string_view text, const std::function<double()>& numberOf)
    {
        ++m_profile.sides[m_side].records;
        if (text.empty())
            return;
        m_ids.push_back(m_texts.intern(text));
        if (m_ids.back() == m_numbers.size())
            m_numbers.push_back(numberOf());
        m_profile.items.push_back({static_cast<uint32_t>(record), attribute, static_cast<uint16_t>(m_side)});
    }

    Profile finish()
    {
        const size_t vendors = m_profile.sides.size();
        if (vendors > 1) {
            Profile::Side all;
            for (const Profile::Side& side : m_profile.sides)
                all.records += side.records;
            m_profile.sides.push_back(all);
        }
        const bool hasNumbers =
            2 * std::ranges::count_if(m_ids, [&](uint32_t id) { return std::isfinite(m_numbers[id]); }) >
            std::ssize(m_ids);
        m_order.resize(m_numbers.size());
        std::iota(m_order.begin(), m_order.end(), 0);
        if (hasNumbers)
            std::erase_if(m_order, [&](uint32_t id) { return !std::isfinite(m_numbers[id]); });
        std::ranges::sort(m_order, [&](uint32_t a, uint32_t b) {
            return hasNumbers ? m_numbers[a] < m_numbers[b] : m_texts[a] < m_texts[b];
        });

        const std::vector<int16_t> barOf = hasNumbers ? rangeBars() : valueBars();
        for (size_t i = 0; i < m_ids.size(); ++i)
            m_profile.items[i].bar = barOf[m_ids[i]];
        for (size_t side = 0; side < m_profile.sides.size(); ++side)
            describe(m_profile.sides[side], countsOf(side < vendors ? static_cast<int>(side) : -1), barOf, hasNumbers);
        return std::move(m_profile);
    }

private:
    std::vector<int64_t> countsOf(int side) const
    {
        std::vector<int64_t> counts(m_numbers.size());
        for (size_t i = 0; i < m_ids.size(); ++i)
            counts[m_ids[i]] += side < 0 || m_profile.items[i].side == side ? 1 : 0;
        return counts;
    }

    static std::vector<uint32_t> commonestOf(const std::vector<int64_t>& counts, size_t most)
    {
        std::vector<uint32_t> ids(counts.size());
        std::iota(ids.begin(), ids.end(), 0);
        std::erase_if(ids, [&](uint32_t id) { return counts[id] == 0; });
        most = std::min(most, ids.size());
        std::ranges::partial_sort(ids, ids.begin() + static_cast<ptrdiff_t>(most), {},
                                  [&](uint32_t id) { return std::pair(-counts[id], id); });
        ids.resize(most);
        return ids;
    }

    std::vector<int16_t> valueBars()
    {
        const std::vector<uint32_t> commonest = commonestOf(countsOf(-1), barCount - 1);
        std::vector<int16_t> barOf(m_numbers.size(), static_cast<int16_t>(commonest.size()));
        for (const uint32_t id : commonest) {
            barOf[id] = static_cast<int16_t>(m_profile.bars.size());
            m_profile.bars << toQString(m_texts[id]).simplified().left(60);
        }
        if (commonest.size() < m_numbers.size())
            m_profile.bars << tr("other values");
        return barOf;
    }

    /// Numbers that span two powers of ten get bars of equal ratio, so that a wrong unit stands apart.
    std::vector<int16_t> rangeBars()
    {
        const auto positive = std::ranges::find_if(m_order, [&](uint32_t id) { return m_numbers[id] > 0; });
        const double most = m_numbers[m_order.back()];
        const bool isLog = !m_hasDates && m_numbers[m_order.front()] >= 0 && positive != m_order.end() &&
                           most >= 100 * m_numbers[*positive];
        const double least = m_numbers[isLog ? *positive : m_order.front()];
        const auto shareOf = [&](double number) {
            return isLog ? std::log(std::max(number, least) / least) / std::log(most / least)
                         : (number - least) / (most - least);
        };
        const int bars = least == most ? 1 : barCount;
        std::vector<int16_t> barOf(m_numbers.size(), static_cast<int16_t>(bars));
        for (const uint32_t id : m_order)
            barOf[id] = static_cast<int16_t>(bars == 1 ? 0 : std::min(bars - 1.0, shareOf(m_numbers[id]) * bars));
        const auto edge = [&](int bar) {
            const double share = static_cast<double>(bar) / bars;
            const double number = bar == 0 ? m_numbers[m_order.front()]
                                  : isLog  ? least * std::pow(most / least, share)
                                           : least + (most - least) * share;
            return m_hasDates
                       ? QDate::fromJulianDay(std::llround(std::ceil(number))).toString(Qt::ISODate)
                       : QString::number(
                             QString::number(number, 'g', std::abs(most) > 100 * (most - least) ? 8 : 3).toDouble(),
                             'f', QLocale::FloatingPointShortest);
        };
        for (int bar = 0; bar < bars; ++bar)
            m_profile.bars << (bars == 1 ? edge(0) : tr("%1 to %2").arg(edge(bar), edge(bar + 1)));
        if (m_order.size() < m_numbers.size())
            m_profile.bars << tr("other values");
        m_profile.isLogarithmic = isLog;
        return barOf;
    }

    void describe(Profile::Side& side, const std::vector<int64_t>& counts, const std::vector<int16_t>& barOf,
                  bool hasNumbers) const
    {
        side.counts.resize(m_profile.bars.size());
        for (size_t id = 0; id < counts.size(); ++id) {
            side.filled += counts[id];
            side.distinct += counts[id] > 0 ? 1 : 0;
            side.counts[barOf[id]] += counts[id];
        }
        for (const uint32_t id : commonestOf(counts, 5))
            side.commonest.emplace_back(toQString(m_texts[id]), counts[id]);
        std::vector<uint32_t> own = m_order;
        std::erase_if(own, [&](uint32_t id) { return counts[id] == 0; });
        if (own.empty())
            return;
        side.least = toQString(m_texts[own.front()]);
        side.greatest = toQString(m_texts[own.back()]);
        int64_t left = (std::transform_reduce(own.begin(), own.end(), int64_t{0}, std::plus(),
                                              [&](uint32_t id) { return counts[id]; }) +
                        1) /
                       2;
        if (hasNumbers)
            side.median =
                toQString(m_texts[*std::ranges::find_if(own, [&](uint32_t id) { return (left -= counts[id]) <= 0; })]);
    }

    bool m_hasDates;
    Profile m_profile;
    size_t m_side = 0;
    Interner m_texts;
    /// By distinct value.
    std::vector<double> m_numbers;
    /// The distinct values that have a place in the range, ascending.
    std::vector<uint32_t> m_order;
    /// By item.
    std::vector<uint32_t> m_ids;
};

void addRows(std::vector<QStringList>& rows, const QString& kind, const QString& name, const Profile& profile)
{
    for (const Profile::Side& side : profile.sides) {
        QStringList commonest;
        QStringList histogram;
        for (const auto& [text, count] : side.commonest)
            commonest << QString("%1 (%2)").arg(text, QString::number(count));
        for (qsizetype bar = 0; bar < profile.bars.size(); ++bar)
            if (side.counts[bar] > 0)
                histogram << QString("%1 (%2)").arg(profile.bars[bar], QString::number(side.counts[bar]));
        rows.push_back({kind, name, side.vendor, QString::number(side.records), QString::number(side.filled),
                        QString::number(side.distinct), side.least, side.median, side.greatest, commonest.join(" | "),
                        histogram.join(" | ")});
    }
}

} // namespace

std::vector<Subject> Profile::cellsIn(const Silver& silver, int side, int bar, size_t most) const
{
    std::vector<Subject> cells;
    for (const Item& item : items) {
        if (cells.size() == most)
            break;
        if ((bar < 0 || item.bar == bar) && (item.side == side || sides[side].vendor.isEmpty())) {
            const Spans::Place place = silver.records.find(item.record);
            cells.push_back({place.part, place.offset, item.attribute});
        }
    }
    return cells;
}

Result<Profile> profileColumn(const Silver& silver, const Scope& scope, int column, const Job& job)
{
    const DataType type = silver.columns[column]->type;
    const bool hasDates = hasDate(type);
    Profiler profiler(hasDates);
    Value value;
    const std::function<double()> numberOf = [&] {
        if (hasDates)
            return static_cast<double>(
                QDate::fromString(toQString(value.text.substr(0, 10)), Qt::ISODate).toJulianDay());
        return isNumeric(type) && !value.text.empty() ? QByteArrayView(value.text).toDouble() : noNumber;
    };
    for (const int table : scope) {
        const SilverTable& state = silver.tables[table];
        if (!state.columns[column] || !state.isCurrent())
            continue;
        profiler.startTable(silver.bronze->tables[table].delivery->vendor);
        ColumnReader reader = silver.reader(table, column);
        for (int64_t record = 0; record < silver.bronze->table(table).recordCount; ++record) {
            CUPEL_TRY(record % recordsPerStep == 0 ? job.failIfCancelled() : Status());
            const Outcome outcome = reader.read(record);
            value = outcome.value;
            if ((outcome.hasCell() || outcome.isFallback) && !state.deleted.test(record) &&
                !state.filtered.test(record))
                profiler.add(silver.records.start(table) + record, outcome.attribute,
                             Value{comparable(value.text, type), value.qualifier}.spelled(), numberOf);
        }
        CUPEL_TRY(reader.status());
    }
    return profiler.finish();
}

Result<Profile> profileAttribute(const Silver& silver, const BoardEntry& entry, const Job& job)
{
    Profiler profiler(false);
    for (const Occurrence& occurrence : entry.occurrences) {
        const Table& table = silver.bronze->table(occurrence.table);
        profiler.startTable(entry.ref.vendor);
        LooseReader reader(*silver.bronze, occurrence.table, occurrence.attribute);
        const std::function<double()> numberOf = [&] { return reader.number(noNumber).value_or(noNumber); };
        for (int64_t record = 0; record < table.recordCount; ++record) {
            CUPEL_TRY(record % recordsPerStep == 0 ? job.failIfCancelled() : Status());
            if (hasCell(table, occurrence.attribute, record))
                profiler.add(silver.records.start(occurrence.table) + record, occurrence.attribute,
                             reader.textAt(record), numberOf);
        }
        CUPEL_TRY(reader.status());
    }
    return profiler.finish();
}

Result<ListingPtr> profilesListing(const Silver& silver, const Job& job)
{
    std::vector<QStringList> rows;
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        CUPEL_ASSIGN(const Profile profile, profileColumn(silver, silver.scope, column, job));
        addRows(rows, "column", silver.columns[column]->name, profile);
    }
    for (const BoardEntry& entry : boardEntries(silver, silver.scope)) {
        CUPEL_ASSIGN(const Profile profile, profileAttribute(silver, entry, job));
        addRows(rows, "attribute", entry.ref.attribute, profile);
    }
    return listingOf({headed("kind", "Kind"), headed("name", "Name"), common::vendor,
                      headed("records", "Records", DataType::Integer), headed("filled", "Filled", DataType::Integer),
                      headed("distinct", "Distinct", DataType::Integer), headed("min", "Min"),
                      headed("median", "Median"), headed("max", "Max"), headed("commonest", "Commonest"),
                      headed("histogram", "Histogram")},
                     std::move(rows));
}

} // namespace cupel
