#include "core/gold/summaries/summary.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/job.h"
#include "core/base/text.h"

#include <cmath>
#include <numeric>

namespace cupel {
namespace {

constexpr size_t mostRows = 100'000;
enum Statistic { Count, Mean, Median, Deviation, Least, Greatest };

std::array<double, 6> statisticsOf(std::vector<double> numbers, int64_t count)
{
    std::array<double, 6> found{static_cast<double>(count), NAN, NAN, NAN, NAN, NAN};
    if (numbers.empty())
        return found;
    std::ranges::sort(numbers);
    const auto size = static_cast<double>(numbers.size());
    found[Median] = std::midpoint(numbers[(numbers.size() - 1) / 2], numbers[numbers.size() / 2]);
    // Summing distances from the median keeps the digits that a large common part would cost.
    double sum = 0;
    for (const double number : numbers)
        sum += number - found[Median];
    found[Mean] = found[Median] + sum / size;
    double squares = 0;
    for (const double number : numbers)
        squares += (number - found[Mean]) * (number - found[Mean]);
    found[Deviation] = numbers.size() > 1 ? std::sqrt(squares / (size - 1)) : NAN;
    found[Least] = numbers.front();
    found[Greatest] = numbers.back();
    return found;
}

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
        job.begin(m_gold.rowCount() * columns.size());
        for (const QString& id : columns) {
            CUPEL_ASSIGN(const int column, indexOf(id));
            CUPEL_TRY(addColumn(column, job));
        }
        return {};
    }

private:
    struct Bucket {
        SummaryRow row;
        std::vector<double> numbers;
    };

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
            m_summary.groups.push_back(
                {column.name, isNumeric(column.type) ? std::nullopt : std::optional(column.type), unitOf(column)});
        }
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

    Status addRows(int column, std::vector<int64_t> rows, Interner& groups, std::vector<Bucket>& buckets) const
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
            if (!isOfNumbers)
                continue;
            const Value value = Value::fromSpelled(values[i]);
            const std::string number = countedAs(value, m_definition);
            bucket.row.censored += value.isCensored() ? 1 : 0;
            bucket.row.halved += !number.empty() && number != value.text ? 1 : 0;
            if (number.empty())
                ++bucket.row.leftOut;
            else
                bucket.numbers.push_back(QByteArrayView(number).toDouble());
        }
        if (m_summary.rows.size() + buckets.size() > mostRows)
            return fail(tr("The summary %1 has more than %2 rows, which is the limit.")
                            .arg(inQuotes(m_definition.name), grouped(mostRows)),
                        tr("Group by columns with fewer values, or use a query."));
        return {};
    }

    Status addColumn(int column, Job& job)
    {
        Interner groups;
        std::vector<Bucket> buckets;
        for (int64_t first = 0; first < m_gold.rowCount(); first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_TRY(
                addRows(column, rowRange(first, std::min(m_gold.rowCount(), first + recordsPerStep)), groups, buckets));
            job.advance(recordsPerStep);
        }
        std::vector<SummaryRow> rows;
        for (uint32_t id = 0; id < buckets.size(); ++id) {
            SummaryRow& row = rows.emplace_back(std::move(buckets[id].row));
            for (std::string_view rest = groups[id]; !rest.empty(); rest.remove_prefix(rest.find('\xff') + 1))
                row.group << toQString(rest.substr(0, rest.find('\xff')));
            row.column = column;
            row.statistics = statisticsOf(std::move(buckets[id].numbers), std::ssize(row.rows) - row.leftOut);
        }
        std::ranges::sort(rows, [](const SummaryRow& a, const SummaryRow& b) {
            return std::ranges::lexicographical_compare(a.group, b.group, isBefore);
        });
        std::ranges::move(rows, std::back_inserter(m_summary.rows));
        return {};
    }

    Summarised& m_summary;
    const Summary& m_definition;
    const Gold& m_gold;
    const Silver& m_silver;
    std::vector<std::string> m_vendors;
    std::vector<int> m_groupColumns;
    int m_monthColumn = -1;
};

} // namespace

const QStringList& statisticNames()
{
    static const QStringList names{"count", "mean", "median", "std_dev", "min", "max"};
    return names;
}

QString SummaryRow::text(int statistic) const
{
    const int digits = statistic == Mean || statistic == Deviation ? 10 : 15;
    return std::isfinite(statistics[statistic]) ? toQString(decimalOf(statistics[statistic], digits)) : QString();
}

QString Summarised::titleOf(int64_t row) const
{
    QStringList parts{gold->silver().columns[rows[row].column]->name};
    for (const QString& part : rows[row].group)
        parts << (part.isEmpty() ? tr("(empty)") : part);
    return parts.join(", ");
}

QString Summarised::nonDetectsOf(int64_t row) const
{
    QStringList parts;
    if (rows[row].halved > 0)
        parts << tr("%1 counted as half the limit").arg(rows[row].halved);
    if (const int64_t kept = rows[row].censored - rows[row].leftOut - rows[row].halved; kept > 0)
        parts << tr("%1 counted as the limit").arg(kept);
    if (rows[row].leftOut > 0)
        parts << tr("%1 left out").arg(rows[row].leftOut);
    return parts.join(", ");
}

QString Summarised::describeValues(int64_t row) const
{
    const QString text = counted(std::ssize(rows[row].rows), tr("From %1 value."), tr("From %1 values."));
    return rows[row].censored == 0 ? text : text + ' ' + tr("Non-detects: %1.").arg(nonDetectsOf(row));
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
    for (int statistic = 0; statistic < statisticNames().size(); ++statistic)
        if (definition.statistics.isEmpty() || itemsOf(definition.statistics).contains(statisticNames()[statistic]))
            summary->statistics.push_back(statistic);
    CUPEL_TRY(Summariser(*summary).run(job));
    return summary;
}

} // namespace cupel
