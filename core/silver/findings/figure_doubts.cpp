#include "core/silver/findings/figure_doubts.h"

#include "core/base/word_list.h"
#include "core/read/layout/sums.h"
#include "core/silver/readers/source_conventions.h"

#include <cmath>

namespace cupel {
namespace {

class FigureDoubts {
public:
    FigureDoubts(Silver& silver, int index, int column)
        : m_silver(silver), m_index(index), m_column(column), m_table(silver.bronze->table(index)),
          m_plan(silver.tables[index].columns[column]->plan), m_cell(m_plan.sources.front().cell),
          m_count(std::min<int64_t>(2000, m_table.recordCount))
    {
    }

    /// A spreadsheet shows 0.036 as 3.6%, unless the cell has lost its format.
    Status addBareFractions()
    {
        if (m_plan.unit != "%")
            return {};
        InputCursor cells(*m_silver.bronze->store, m_table, m_cell);
        double leastShare = HUGE_VAL;
        int64_t fraction = -1;
        double size = 0;
        for (int64_t record = 0; record < m_count; ++record) {
            const std::string_view text = trimmed(cells.at(record).text);
            const bool isShare = text.ends_with('%');
            const double own = std::abs(
                amountIn(trimmed(text.substr(0, text.size() - (isShare ? 1 : 0))), '.').value_or(Amount()).value);
            if (own > 0 && isShare)
                leastShare = std::min(leastShare, own);
            else if (own > 0 && own <= 1 && fraction < 0)
                std::tie(fraction, size) = std::pair(record, own);
        }
        if (fraction >= 0 && leastShare < HUGE_VAL && size * 5 < leastShare)
            add(fraction, tr("%1 has no % where others have, and may be a share of one")
                              .arg(inQuotes(toQString(cells.at(fraction).text))));
        return cells.status();
    }

    /// Where semicolons part the cells or a name counts things, 1.204 and 12.530 may be thousands.
    Status addGroupedPoints()
    {
        static const NameTest isOfCounts("names of counts");
        static const Pattern grouped(R"(-?[1-9]\d{0,2}\.\d{3})");
        const SilverTable& state = m_silver.tables[m_index];
        if (state.columns[m_column]->conventions.front().values.numbers.lonePoint != NumberRules::Mark::Decimal ||
            declaredRules(m_plan, m_plan.sources.front()) || !state.columns[m_column]->present.test(0) ||
            !(m_silver.deliveryOf(m_index).readAs.contains("semicolon") ||
              isOfCounts(m_table.attributes[m_cell.attribute].name)))
            return {};
        InputCursor cells(*m_silver.bronze->store, m_table, m_cell);
        for (int64_t record = 0; record < m_count; ++record)
            if (const CellText cell = cells.at(record);
                cell.isNumber || (!cell.text.empty() && !grouped.matchesWhole(trimmed(cell.text))))
                return cells.status();
        CUPEL_ASSIGN(const Evidence wider, state.whole->evidence(*m_silver.bronze->store, m_table));
        if (wider.numbers.points == 0)
            m_silver.tables[m_index].doubts.push_back({.problem = Problem::GroupedPoints,
                                                       .column = m_column,
                                                       .detail = toQString(trimmed(cells.at(0).text)),
                                                       .cell = m_table.cellOf(0, m_cell.attribute)});
        return cells.status();
    }

    /// A balance that falls by some of the amounts and rises by others, none of which is below zero.
    Status addUnsignedAmounts(int balance)
    {
        if (balance == m_cell.attribute || m_plan.sources.size() > 1)
            return {};
        RecordCursor cells = m_silver.bronze->cursor(m_index, balance);
        ColumnReader values = m_silver.reader(m_index, m_column);
        std::vector<double> balances;
        std::vector<double> amounts;
        for (int64_t record = 0; record < m_count; ++record) {
            balances.push_back(amountIn(cells.at(record).text, '.').value_or(Amount()).value);
            amounts.push_back(QByteArrayView(values.valueAt(record).text).toDouble());
        }
        CUPEL_TRY(cells.status());
        if (std::ranges::min(amounts) < 0)
            return values.status();
        // The latest may come first.
        for (const int64_t later : {0, 1}) {
            std::array<int64_t, 2> risesAndFalls{};
            for (int64_t record = 1; record < m_count; ++record)
                if (const double change = balances[record] - balances[record - 1];
                    change != 0 && std::abs(std::abs(change) - amounts[record - later]) < 0.001)
                    ++risesAndFalls[change < 0 ? 1 : 0];
            if (std::ranges::min(risesAndFalls) > 0 && risesAndFalls[0] + risesAndFalls[1] > m_count / 2) {
                add(0, tr("%1 rises by some amounts and falls by others, but no amount is below zero")
                           .arg(inQuotes(m_table.attributes[balance].name)));
                break;
            }
        }
        return values.status();
    }

    /// A laboratory's u says "not detected", and that of a statistics office "unreliable".
    Status addLowerCaseFlags()
    {
        const ColumnScan& scan = *m_silver.tables[m_index].columns[m_column];
        if (!scan.notPlain.any() || m_plan.unit.contains('/') || m_plan.unit.startsWith("pp") ||
            m_plan.flags->meaningOf("u") != FlagEffect::NotDetected)
            return {};
        InputCursor cells(*m_silver.bronze->store, m_table, m_cell);
        for (const int64_t record : scan.notPlain.select(rowRange(0, std::min(m_count, scan.notPlain.count())))) {
            if (const std::string_view text = trimmed(cells.at(record).text); splitUnit(text).second == "u") {
                add(record, tr("%1 is read as not detected, but in statistics a u means unreliable; if so, load that "
                               "into flags")
                                .arg(inQuotes(toQString(text))));
                break;
            }
        }
        return cells.status();
    }

    /// A spreadsheet turns the range 5-10 into a date.
    Status addDatesAmongRanges()
    {
        static const Pattern range(R"(\d{1,3} ?[-/] ?\d{1,3})");
        static const Pattern date(R"(\d{4}-\d\d-\d\d|\d\d?-[A-Z][a-z]{2}|[A-Z][a-z]{2}-\d\d)");
        InputCursor cells(*m_silver.bronze->store, m_table, m_cell);
        bool hasRange = false;
        int64_t dated = -1;
        for (int64_t record = 0; record < m_count; ++record) {
            const std::string_view text = trimmed(cells.at(record).text);
            const bool isRange = range.matchesWhole(text);
            const bool isDate = !isRange && date.matchesWhole(text);
            if (!isRange && !isDate && !text.empty() && !hasRange && dated < 0)
                break;
            hasRange |= isRange;
            dated = dated < 0 && isDate ? record : dated;
        }
        if (hasRange && dated >= 0)
            add(dated, tr("%1 stands among ranges, and a spreadsheet may have made a date of one")
                           .arg(inQuotes(toQString(cells.at(dated).text))));
        return cells.status();
    }

    /// Two digits stand for a year up to 2039.
    Status addFutureBirths()
    {
        static const NameTest isOfBirths("names of dates of birth");
        if (!isOfBirths(m_table.attributes[m_cell.attribute].name))
            return {};
        const std::string received = m_silver.deliveryOf(m_index).receivedAt.toStdString();
        ColumnReader values = m_silver.reader(m_index, m_column);
        for (int64_t record = 0; record < m_count; ++record) {
            if (const std::string_view date = values.valueAt(record).text; date > received) {
                add(record, tr("The date of birth %1 is later than the file").arg(toQString(date)));
                break;
            }
        }
        return values.status();
    }

private:
    void add(int64_t record, const QString& detail)
    {
        m_silver.tables[m_index].doubts.push_back({.problem = Problem::UnreadNote,
                                                   .column = m_column,
                                                   .detail = detail,
                                                   .cell = m_table.cellOf(record, m_cell.attribute)});
    }

    Silver& m_silver;
    int m_index;
    int m_column;
    const Table& m_table;
    const ColumnPlan& m_plan;
    const Input& m_cell;
    int64_t m_count;
};

} // namespace

Status addFigureDoubts(Silver& silver, int index)
{
    static const NameTest isOfBalances("names of balances");
    const Table& table = silver.bronze->table(index);
    const auto slots = std::span(table.attributes).first(table.width);
    const auto balance =
        static_cast<int>(std::ranges::find_if(slots, std::cref(isOfBalances), &Attribute::name) - slots.begin());
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        const ColumnScanPtr& scan = silver.tables[index].columns[column];
        if (!scan || scan->plan.sources.empty())
            continue;
        FigureDoubts doubts(silver, index, column);
        if (hasDate(scan->plan.type)) {
            CUPEL_TRY(doubts.addFutureBirths());
        } else if (isNumeric(scan->plan.type)) {
            CUPEL_TRY(doubts.addBareFractions());
            CUPEL_TRY(doubts.addGroupedPoints());
            CUPEL_TRY(doubts.addLowerCaseFlags());
            CUPEL_TRY(balance < table.width ? doubts.addUnsignedAmounts(balance) : Status());
        } else {
            CUPEL_TRY(doubts.addDatesAmongRanges());
        }
    }
    return {};
}

} // namespace cupel
