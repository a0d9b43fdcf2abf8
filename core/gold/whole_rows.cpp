#include "core/gold/gold.h"

namespace cupel {

// Computed values whose inputs come from different records of a merged row.

int64_t Gold::giverOf(int64_t row, int column) const
{
    if (!m_silver->mergesByKey() || membersOf(row).size() == 1)
        return -1;
    int64_t giver = -1;
    const QString* vendor = nullptr;
    for (const int input : m_inputs[column]) {
        // All of a row's records have its key, and all of a vendor's have its defaults.
        const int64_t winner = m_silver->columns[input]->isKey ? -1 : strongestOf(row, input);
        if (winner < 0)
            continue;
        const QString* own = &m_silver->deliveryOfRecord(winner).vendor;
        const bool isGiven = hasValue(winner, input);
        if ((vendor && *vendor != *own) || (isGiven && giver >= 0 && giver != winner))
            return severalGivers;
        vendor = own;
        giver = isGiven ? winner : giver;
    }
    return giver;
}

int64_t Gold::leadOf(int64_t row, int column) const
{
    if (!followsInputs(column) || !isOfWholeRow(row, column))
        return winnerOf(row, column);
    const std::span<const uint32_t> members = membersOf(row);
    auto lead = members.end();
    for (const int input : m_inputs[column])
        if (!m_silver->columns[input]->isKey)
            lead = std::find(members.begin(), lead, strongestOf(row, input));
    return *lead;
}

const Formula& Gold::formulaOf(int column) const
{
    return std::ranges::find(m_silver->computed, column, &std::pair<int, Formula>::first)->second;
}

Status Gold::evaluate(const Formula& formula, DataType type, Rows rows,
                      const std::function<Status(size_t, const Value&, const QString&)>& visit) const
{
    if (rows.empty())
        return {};
    std::vector<TextColumn> cells;
    for (const Term& term : formula.terms) {
        CUPEL_ASSIGN(cells.emplace_back(), read(rows, term.column, term.part));
    }
    FormulaEvaluator evaluator(formula, type);
    std::vector<std::string_view> texts(cells.size());
    for (size_t i = 0; i < rows.size(); ++i) {
        for (size_t term = 0; term < cells.size(); ++term)
            texts[term] = cells[term][i];
        const Value value = evaluator.evaluate(texts);
        CUPEL_TRY(visit(i, value, evaluator.failure()));
    }
    return {};
}

Result<Bitmap> Gold::wholeRowValues(int column, const Job& job) const
{
    Bitmap found;
    for (int64_t first = 0; followsInputs(column) && first < rowCount(); first += recordsPerStep) {
        std::vector<int64_t> rows = rowRange(first, std::min(rowCount(), first + recordsPerStep));
        std::erase_if(rows, [&](int64_t row) { return !isOfWholeRow(row, column); });
        CUPEL_TRY(evaluate(formulaOf(column), m_silver->columns[column]->type, rows,
                           [&](size_t i, const Value& value, const QString&) {
                               if (value.isPresent())
                                   found.set(rows[i]);
                               return job.failIfCancelled();
                           }));
    }
    return found;
}

Result<TextColumn> Gold::withWholeRows(Result<TextColumn> cells, Rows rows, int column, const Append& append) const
{
    std::vector<int64_t> whole;
    std::vector<size_t> places;
    for (size_t i = 0; cells && followsInputs(column) && i < rows.size(); ++i) {
        if (isOfWholeRow(rows[i], column)) {
            whole.push_back(rows[i]);
            places.push_back(i);
        }
    }
    if (whole.empty())
        return cells;
    TextColumn all;
    const auto copyUpTo = [&](size_t end) {
        while (all.size() < end)
            all.append(cells->cell(all.size()));
    };
    CUPEL_TRY(evaluate(formulaOf(column), m_silver->columns[column]->type, whole,
                       [&](size_t i, const Value& value, const QString&) {
                           copyUpTo(places[i]);
                           append(all, value);
                           return Status();
                       }));
    copyUpTo(rows.size());
    return all;
}

} // namespace cupel
