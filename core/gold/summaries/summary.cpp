#include "core/gold/summaries/summary.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/job.h"
#include "core/base/text.h"

#include "core/gold/listings/listings.h"
#include "core/listing/conditions.h"
#include <cmath>
#include <numeric>

namespace cupel {
namespace {

constexpr size_t mostRows = 100'000;
constexpr qsizetype mostAcross = 500;

/// Numbers by value, other text by its characters, and empty last.
bool isBefore(const QString& a, const QString& b)
{
    const std::string first = a.toStdString();
    const std::string second = b.toStdString();
    const auto kindOf = [](const std::string& text) { return text.empty() ? 2 : isPlainDecimal(text) ? 0 : 1; };
    if (kindOf(first) != kindOf(second))
        return kindOf(first) < kindOf(second);
    const int order = kindOf(first) == 0 ? compareDecimals(first, second) : 0;
    return order != 0 ? order < 0 : first < second;
}

class Summariser {
public:
    explicit Summariser(Summarised& summary)
        : m_summary(summary), m_definition(summary.definition), m_gold(*summary.gold), m_silver(m_gold.silver())
    {
        for (const BronzeTable& table : m_silver.bronze->tables)
            m_vendors.push_back(table.delivery->vendor.toStdString());
    }

    Status run(Job& job)
    {
        CUPEL_TRY(findGroups());
        const QStringList columns = itemsOf(m_definition.columns);
        CUPEL_ASSIGN(const Conditions conditions, parseConditions(m_definition.filter));
        CUPEL_ASSIGN(m_rows, rowsMeeting(*goldListing(m_summary.gold, nullptr), conditions, job));
        job.begin(std::ssize(m_rows) * columns.size());
        std::vector<std::vector<Bucket>> byColumn;
        for (const QString& id : columns) {
            CUPEL_ASSIGN(const int column, indexOf(id));
            CUPEL_ASSIGN(byColumn.emplace_back(), bucketsOf(column, job));
            m_rowCount += byColumn.back().size();
        }
        CUPEL_TRY(findAcross(byColumn));
        for (const std::vector<Bucket>& buckets : byColumn)
            addLines(buckets);
        return {};
    }

private:
    struct Bucket {
        SummaryRow row;
        Tally tally;

        void add(const Bucket& other)
        {
            row.rows.insert(row.rows.end(), other.row.rows.begin(), other.row.rows.end());
            row.censored += other.row.censored;
            row.leftOut += other.row.leftOut;
            row.halved += other.row.halved;
            tally.add(other.tally);
        }
    };
    using Buckets = std::vector<const Bucket*>;

    Result<int> indexOf(const QString& id) const
    {
        if (m_silver.columnIndex(id) < 0)
            return fail(
                tr("The summary %1 uses %2, which is not a column.").arg(inQuotes(m_definition.name), inQuotes(id)),
                tr("Change the summary."));
        return m_silver.columnIndex(id);
    }

    Status findGroups()
    {
        if (m_definition.isByVendor)
            m_summary.groups.push_back(common::vendor);
        if (!m_definition.monthOf.isEmpty())
            m_summary.groups.push_back(headed("month", "Month"));
        if (!m_definition.monthOf.isEmpty() && m_definition.monthOf != Summary::validFrom) {
            CUPEL_ASSIGN(m_monthColumn, indexOf(m_definition.monthOf));
        }
        for (const QString& id : itemsOf(m_definition.groupBy)) {
            CUPEL_ASSIGN(m_groupColumns.emplace_back(), indexOf(id));
            const CanonicalColumn& column = *m_silver.columns[m_groupColumns.back()];
            if (id == m_definition.across)
                m_across = static_cast<int>(m_summary.groups.size());
            m_summary.groups.push_back(
                {column.name, isNumeric(column.type) ? std::nullopt : std::optional(column.type), unitOf(column)});
        }
        if (m_across < 0 && !m_definition.across.isEmpty())
            m_across = static_cast<int>(namesOf(m_summary.groups).indexOf(m_definition.across));
        if (m_across >= 0)
            m_summary.groups.erase(m_summary.groups.begin() + m_across);
        // "Total" and "All others" stand among the values of the first.
        if (!m_summary.groups.empty() && (m_definition.hasTotals || m_definition.top > 0))
            m_summary.groups.front().type = DataType::String;
        return {};
    }

    /// Each row's group, with a byte that UTF-8 never has after each part.
    Result<TextColumn> groupsOf(Rows rows, Rows members) const
    {
        constexpr size_t monthLength = 7;
        CUPEL_ASSIGN(const TextColumn dates, m_monthColumn < 0 ? TextColumn() : m_gold.read(rows, m_monthColumn));
        std::vector<TextColumn> parts;
        for (const int column : m_groupColumns) {
            CUPEL_ASSIGN(parts.emplace_back(), m_gold.readReported(rows, column));
        }
        TextColumn groups;
        std::string group;
        for (size_t i = 0; i < rows.size(); ++i) {
            const auto [table, record] = m_silver.records.find(members[i]);
            group.clear();
            if (m_definition.isByVendor)
                group.append(m_vendors[table]).push_back('\xff');
            if (m_monthColumn >= 0)
                group.append(dates[i].substr(0, monthLength)).push_back('\xff');
            else if (!m_definition.monthOf.isEmpty())
                group.append(m_silver.validFrom(table, record).left(monthLength).toStdString()).push_back('\xff');
            for (size_t part = 0; part < parts.size(); ++part)
                group.append(comparable(parts[part][i], m_silver.columns[m_groupColumns[part]]->type))
                    .push_back('\xff');
            groups.append(group);
        }
        return groups;
    }

    Status addRows(int column, std::vector<int64_t> rows, Interner& groups, std::vector<Bucket>& buckets)
    {
        std::erase_if(rows, [&](int64_t row) { return m_gold.leadOf(row, column) < 0; });
        std::vector<int64_t> members;
        for (const int64_t row : rows)
            members.push_back(m_gold.leadOf(row, column));
        CUPEL_ASSIGN(const TextColumn ofRows, groupsOf(rows, members));
        CUPEL_ASSIGN(const TextColumn values, m_gold.readReported(rows, column));
        const bool isOfNumbers = isNumeric(m_silver.columns[column]->type);
        for (size_t i = 0; i < rows.size(); ++i) {
            if (values[i].empty())
                continue;
            const uint32_t id = groups.intern(ofRows[i]);
            buckets.resize(groups.size());
            Bucket& bucket = buckets[id];
            bucket.row.rows.push_back(static_cast<uint32_t>(rows[i]));
            if (m_countsDistinct)
                bucket.tally.ids.push_back(m_distinct.intern(comparable(values[i], m_silver.columns[column]->type)));
            ++bucket.tally.count;
            if (!isOfNumbers)
                continue;
            const Value value = Value::fromSpelled(values[i]);
            const std::string number = countedAs(value, m_definition);
            bucket.row.censored += value.isCensored() ? 1 : 0;
            bucket.row.halved += !number.empty() && number != value.text ? 1 : 0;
            bucket.row.leftOut += number.empty() ? 1 : 0;
            bucket.tally.count -= number.empty() ? 1 : 0;
            if (!number.empty())
                bucket.tally.numbers.push_back(QByteArrayView(number).toDouble());
            if (m_sums)
                bucket.tally.addToSum(number);
        }
        if (m_rowCount + buckets.size() > mostRows)
            return fail(tr("The summary %1 has more than %2 rows, which is the limit.")
                            .arg(inQuotes(m_definition.name), grouped(mostRows)),
                        tr("Group by columns with fewer values, or use a query."));
        return {};
    }

    /// In the order of their groups.
    Result<std::vector<Bucket>> bucketsOf(int column, Job& job)
    {
        Interner groups;
        std::vector<Bucket> buckets;
        for (int64_t first = 0; first < std::ssize(m_rows); first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_TRY(addRows(
                column, {m_rows.begin() + first, m_rows.begin() + std::min(std::ssize(m_rows), first + recordsPerStep)},
                groups, buckets));
            job.advance(recordsPerStep);
        }
        for (uint32_t id = 0; id < buckets.size(); ++id) {
            for (std::string_view rest = groups[id]; !rest.empty(); rest.remove_prefix(rest.find('\xff') + 1))
                buckets[id].row.group << toQString(rest.substr(0, rest.find('\xff')));
            buckets[id].row.column = column;
            // The value that goes across comes last, so that the buckets of a line are neighbours.
            if (m_across >= 0)
                buckets[id].row.group.move(m_across, buckets[id].row.group.size() - 1);
        }
        std::ranges::sort(buckets, [](const Bucket& a, const Bucket& b) {
            return std::ranges::lexicographical_compare(a.row.group, b.row.group, isBefore);
        });
        return buckets;
    }

    Status findAcross(const std::vector<std::vector<Bucket>>& byColumn)
    {
        QSet<QString> values;
        for (size_t i = 0; m_across >= 0 && i < byColumn.size(); ++i)
            for (const Bucket& bucket : byColumn[i])
                values << bucket.row.group.back();
        if (values.size() > mostAcross)
            return fail(tr("The summary %1 has more than %2 values across the top, which is the limit.")
                            .arg(inQuotes(m_definition.name), grouped(mostAcross)),
                        tr("Put another group across, or add a filter."));
        m_summary.acrossValues = values.values();
        std::ranges::sort(m_summary.acrossValues, isBefore);
        return {};
    }

    SummaryRow rowOf(const Buckets& buckets, const QStringList& group) const
    {
        Bucket all{{group, buckets.empty() ? 0 : buckets.front()->row.column}};
        for (const Bucket* bucket : buckets)
            all.add(*bucket);
        std::ranges::sort(all.row.rows);
        all.row.figures = buckets.empty() ? QStringList(m_summary.statistics.size(), QString())
                                          : all.tally.figures(m_summary.statistics);
        return std::move(all.row);
    }

    /// One line of the table, with its parts across.
    void addLine(const Buckets& buckets, SummaryRow::Kind kind)
    {
        QStringList group = buckets.front()->row.group.first(std::ssize(m_summary.groups));
        if (kind != SummaryRow::Kind::Group)
            group.fill({}).front() = kind == SummaryRow::Kind::Total ? tr("Total") : tr("All others");
        SummaryRow& line = m_summary.rows.emplace_back(rowOf(buckets, group));
        line.kind = kind;
        QHash<QString, Buckets> parts;
        for (size_t i = 0; m_across >= 0 && i < buckets.size(); ++i)
            parts[buckets[i]->row.group.back()].push_back(buckets[i]);
        for (const QString& value : m_summary.acrossValues)
            line.parts.emplace_back(rowOf(parts.value(value), group + QStringList{value})).column = line.column;
    }

    /// Sorts the buckets by the first statistic of their group, and returns those that are not of the top groups. The
    /// month is no part of such a group, unless there is nothing else.
    Buckets cutToTop(Buckets& buckets) const
    {
        const bool hasMonth =
            !m_definition.monthOf.isEmpty() && m_definition.across != "month" && m_summary.groups.size() > 1;
        const qsizetype month = hasMonth ? namesOf(m_summary.groups).indexOf("month") : -1;
        QHash<QStringList, size_t> places;
        std::vector<std::pair<double, Buckets>> groups;
        for (const Bucket* bucket : buckets) {
            QStringList group = bucket->row.group.first(std::ssize(m_summary.groups));
            if (month >= 0)
                group.removeAt(month);
            if (!places.contains(group)) {
                places[group] = groups.size();
                groups.emplace_back();
            }
            groups[places[group]].second.push_back(bucket);
        }
        for (auto& [figure, own] : groups)
            figure = std::fmax(rowOf(own, {}).numberOf(0), -HUGE_VAL);
        std::ranges::stable_sort(groups, std::greater(), &std::pair<double, Buckets>::first);
        Buckets others;
        buckets.clear();
        for (int64_t place = 0; place < std::ssize(groups); ++place)
            std::ranges::copy(groups[place].second, std::back_inserter(place < m_definition.top ? buckets : others));
        return others;
    }

    void addLines(const std::vector<Bucket>& buckets)
    {
        Buckets all;
        for (const Bucket& bucket : buckets)
            all.push_back(&bucket);
        const qsizetype width = std::ssize(m_summary.groups);
        Buckets shown = all;
        const Buckets others = m_definition.top > 0 && width > 0 ? cutToTop(shown) : Buckets();
        for (auto first = shown.begin(); first != shown.end();) {
            const auto end = std::find_if(first, shown.end(), [&](const Bucket* other) {
                return other->row.group.first(width) != (*first)->row.group.first(width);
            });
            addLine({std::exchange(first, end), end}, SummaryRow::Kind::Group);
        }
        if (m_definition.hasTotals && !others.empty())
            addLine(others, SummaryRow::Kind::Others);
        if (m_definition.hasTotals && width > 0 && !all.empty())
            addLine(all, SummaryRow::Kind::Total);
    }

    Summarised& m_summary;
    const Summary& m_definition;
    const Gold& m_gold;
    const Silver& m_silver;
    const bool m_sums = m_summary.statistics.contains("sum");
    const bool m_countsDistinct = m_summary.statistics.contains("distinct");
    std::vector<std::string> m_vendors;
    /// Of gold: those that meet the filter.
    std::vector<uint32_t> m_rows;
    std::vector<int> m_groupColumns;
    int m_monthColumn = -1;
    /// Its place among all the groups.
    int m_across = -1;
    size_t m_rowCount = 0;
    Interner m_distinct;
};

} // namespace

QString Summarised::titleOf(const SummaryRow& row) const
{
    QStringList parts{gold->silver().columns[row.column]->name};
    for (const QString& part : row.group)
        parts << (part.isEmpty() ? tr("(empty)") : part);
    return parts.join(", ");
}

QString SummaryRow::describeNonDetects() const
{
    QStringList parts;
    if (halved > 0)
        parts << tr("%1 counted as half the limit").arg(halved);
    if (const int64_t kept = censored - leftOut - halved; kept > 0)
        parts << tr("%1 counted as the limit").arg(kept);
    if (leftOut > 0)
        parts << tr("%1 left out").arg(leftOut);
    return parts.join(", ");
}

QString SummaryRow::describeValues() const
{
    const QString text = counted(std::ssize(rows), tr("From %1 value."), tr("From %1 values."));
    return censored == 0 ? text : text + ' ' + tr("Non-detects: %1.").arg(describeNonDetects());
}

std::string countedAs(const Value& value, const Summary& definition)
{
    if (value.isCensored() && definition.nonDetects == CountedNonDetects::LeftOut)
        return {};
    return value.isBelow() && !value.text.empty() && definition.nonDetects == CountedNonDetects::HalfLimit
               ? multiplyDecimals(value.text, "0.5")
               : std::string(value.text);
}

Result<SummarisedPtr> summarise(GoldPtr gold, const Summary& definition, Job& job)
{
    auto summary = std::make_shared<Summarised>(Summarised{std::move(gold), definition});
    // The usual ones have one order, however they are named.
    const QStringList named = itemsOf(definition.statistics);
    summary->statistics =
        std::ranges::all_of(named, [](const QString& name) { return usualStatistics().contains(name); })
            ? usualStatistics()
            : named;
    summary->statistics.removeIf([&](const QString& name) { return !named.isEmpty() && !named.contains(name); });
    summary->statistics.removeDuplicates();
    CUPEL_TRY(Summariser(*summary).run(job));
    return summary;
}

} // namespace cupel
