#include "core/listing/conditions.h"

#include "core/base/decimal.h"
#include "core/base/interner.h"
#include "core/base/text.h"
#include <QRegularExpression>

namespace cupel {

namespace {

class ConditionTest {
public:
    explicit ConditionTest(const Condition& condition)
        : m_isExclusion(condition.isExclusion), m_from(condition.from.toStdString()), m_to(condition.to.toStdString())
    {
        for (const QString& value : condition.values)
            m_values.intern(comparable(value.toStdString()));
    }

    bool isMetBy(std::string_view cell) const
    {
        if (m_values.find(comparable(cell)).has_value() == m_isExclusion)
            return false;
        return (m_from.empty() || orderOf(cell, m_from).value_or(-1) >= 0) &&
               (m_to.empty() || orderOf(cell, m_to).value_or(1) <= 0);
    }

private:
    static std::string_view comparable(std::string_view cell)
    {
        return !cell.empty() && isPlainDecimal(cell) ? withoutTrailingZeros(cell) : cell;
    }

    /// Text counts only as far as the bound goes, so that a day takes in all its times.
    static std::optional<int> orderOf(std::string_view cell, std::string_view bound)
    {
        if (cell.empty())
            return std::nullopt;
        const bool isYearOfDate = bound.size() == 4 && cell.size() >= 10 && cell[4] == '-';
        if (!isPlainDecimal(bound) || isYearOfDate)
            return cell.substr(0, bound.size()).compare(bound);
        cell.remove_prefix(std::min(cell.size(), cell.find_first_not_of("<>=")));
        cell = cell.substr(0, cell.find(' '));
        return !cell.empty() && isPlainDecimal(cell) ? std::optional(compareDecimals(cell, bound)) : std::nullopt;
    }

    Interner m_values;
    bool m_isExclusion;
    std::string m_from;
    std::string m_to;
};

} // namespace

QStringList splitUnescaped(const QString& text, QChar separator)
{
    QStringList parts{QString()};
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == separator)
            parts << QString();
        else
            parts.back() += text[at] == '\\' ? text.mid(at++, 2) : QString(text[at]);
    }
    return parts;
}

QString unescaped(const QString& text)
{
    static const QRegularExpression escape(R"(\\(.))", QRegularExpression::DotMatchesEverythingOption);
    return text.trimmed().replace(escape, R"(\1)");
}

QString escapedForList(const QString& text)
{
    static const QRegularExpression special(R"(([\\|;=]))");
    return QString(text).replace(special, R"(\\1)");
}

Result<Conditions> parseConditions(const QString& text)
{
    static const QRegularExpression clause(R"(^((?:\\.|[^\\=])+?)\s*(!=|>=|<=|=)(.*)$)",
                                           QRegularExpression::DotMatchesEverythingOption);
    Conditions all;
    for (const QString& part : splitUnescaped(text, ';')) {
        if (part.trimmed().isEmpty())
            continue;
        const QRegularExpressionMatch match = clause.match(part.trimmed());
        if (!match.hasMatch())
            return fail(tr("%1 is not a filter.").arg(inQuotes(part.trimmed())),
                        tr("Write a column, then =, !=, >= or <=, then its values: site = A|B; amount >= 100."));
        const QString name = unescaped(match.captured(1));
        const QString sign = match.captured(2);
        const bool extends = !all.empty() && all.back().column == name &&
                             ((sign == ">=" && all.back().from.isEmpty()) || (sign == "<=" && all.back().to.isEmpty()));
        Condition& condition = extends ? all.back() : all.emplace_back(Condition{name});
        if (sign == ">=" || sign == "<=") {
            (sign == ">=" ? condition.from : condition.to) = unescaped(match.captured(3));
            continue;
        }
        condition.isExclusion = sign == "!=";
        for (const QString& value : splitUnescaped(match.captured(3), '|'))
            condition.values << unescaped(value);
    }
    return all;
}

QString spellConditions(const Conditions& conditions)
{
    QStringList parts;
    for (const Condition& condition : conditions) {
        const QString name = escapedForList(condition.column);
        QStringList values = condition.values;
        std::ranges::transform(values, values.begin(), escapedForList);
        if (!values.isEmpty())
            parts << (name + (condition.isExclusion ? " != " : " = ") + values.join('|')).trimmed();
        if (!condition.from.isEmpty())
            parts << name + " >= " + escapedForList(condition.from);
        if (!condition.to.isEmpty())
            parts << name + " <= " + escapedForList(condition.to);
    }
    return parts.join("; ");
}

QString describeConditions(const Conditions& conditions)
{
    constexpr qsizetype mostNamed = 3;
    QStringList parts;
    for (const Condition& condition : conditions) {
        QStringList values = condition.values.mid(0, mostNamed);
        std::ranges::replace(values, QString(), tr("empty"));
        if (condition.values.size() > mostNamed)
            values << tr("%1 more").arg(grouped(condition.values.size() - mostNamed));
        QStringList words{condition.column};
        if (!values.isEmpty())
            words << (condition.isExclusion ? tr("is not %1") : tr("is %1")).arg(values.join(tr(" or ")));
        if (!condition.from.isEmpty())
            words << tr("from %1").arg(condition.from);
        if (!condition.to.isEmpty())
            words << tr("up to %1").arg(condition.to);
        parts << words.join(' ');
    }
    return parts.join("; ");
}

Result<std::vector<uint32_t>> rowsMeeting(const Listing& listing, const Conditions& conditions, const Job& job)
{
    constexpr int64_t rowsAtOnce = 32'768;
    const QStringList headings = listing.headings();
    std::vector<std::pair<int, ConditionTest>> tests;
    for (const Condition& condition : conditions) {
        if (!headings.contains(condition.column))
            return fail(tr("The filter names %1, which the table does not have.").arg(inQuotes(condition.column)),
                        tr("It has: %1.").arg(headings.join(", ")));
        tests.emplace_back(static_cast<int>(headings.indexOf(condition.column)), ConditionTest(condition));
    }
    std::vector<uint32_t> kept;
    for (int64_t first = 0; first < listing.rowCount(); first += rowsAtOnce) {
        CUPEL_TRY(job.failIfCancelled());
        std::vector<int64_t> rows = rowRange(first, std::min(listing.rowCount(), first + rowsAtOnce));
        for (const auto& [column, test] : tests) {
            CUPEL_ASSIGN(const TextColumn cells, rows.empty() ? TextColumn() : listing.read(rows, column));
            size_t left = 0;
            for (size_t i = 0; i < cells.size(); ++i)
                if (test.isMetBy(cells[i]))
                    rows[left++] = rows[i];
            rows.resize(left);
        }
        kept.insert(kept.end(), rows.begin(), rows.end());
    }
    return kept;
}

} // namespace cupel
