#include "core/gold/results/results.h"

namespace cupel {

Results::Results(GoldPtr gold) : m_gold(std::move(gold)), m_wholeRows(silver().columns.size())
{
    for (int column = 0; column < std::ssize(silver().columns); ++column)
        if (isMeasurement(*silver().columns[column]))
            m_columns.push_back(column);
}

void Results::forEachOfRow(int64_t row, const auto& visit) const
{
    if (const std::span<const uint32_t> members = m_gold->membersOf(row); members.size() == 1) {
        const auto [table, record] = silver().records.find(members.front());
        const std::vector<ColumnScanPtr>& scans = silver().tables[table].columns;
        for (const int column : m_columns)
            if (const ColumnScanPtr& scan = scans[column];
                scan && scan->present.test(record) && (scan->problems.empty() || !isRejected(members.front(), column)))
                visit(column, members.front());
        return;
    }
    for (const int column : m_columns) {
        if (m_wholeRows[column].test(row))
            visit(column, m_gold->leadOf(row, column));
        else if (const int64_t member = m_gold->winnerOf(row, column); member >= 0 && !isRejected(member, column))
            visit(column, member);
    }
}

Result<ResultsPtr> Results::of(GoldPtr gold, const Job& job)
{
    auto results = std::make_shared<Results>(std::move(gold));
    for (const int column : results->m_columns) {
        CUPEL_ASSIGN(results->m_wholeRows[column], results->gold().wholeRowValues(column, job));
    }
    results->m_starts.reserve(results->gold().rowCount() + 1);
    for (int64_t row = 0; row < results->gold().rowCount(); ++row) {
        CUPEL_TRY(row % recordsPerStep == 0 ? job.failIfCancelled() : Status());
        int64_t end = results->m_starts.back();
        results->forEachOfRow(row, [&](int, int64_t) { ++end; });
        results->m_starts.push_back(end);
    }
    results->gatherQcSamples();
    return results;
}

bool Results::isRejected(int64_t member, int column) const
{
    const auto [table, record] = silver().records.find(member);
    const std::map<Problem, Bitmap>& problems = silver().tables[table].columns[column]->problems;
    const auto rejected = problems.find(Problem::Rejected);
    return rejected != problems.end() && rejected->second.test(record);
}

/// A vendor's later delivery revises a sample from the field, which its key names. A laboratory's own checks may well
/// share a key, so they all stay.
void Results::gatherQcSamples()
{
    const Silver& all = silver();
    std::map<std::tuple<QString, Role, uint32_t, int>, const Delivery*> latest;
    for (auto table = all.precedence.rbegin(); table != all.precedence.rend(); ++table) {
        const SilverTable& state = all.tables[*table];
        const Delivery* delivery = &all.deliveryOf(*table);
        state.setApart.forEach([&](int64_t record) {
            const int64_t member = all.records.start(*table) + record;
            const Role role = all.roleOf(*table, record);
            const bool isNamed = isFromField(role) && all.mergesByKey() && all.hasWholeKey(*table, record);
            for (const int column : m_columns) {
                const auto recoveries = state.recoveries.find(column);
                const bool isRecovery = recoveries != state.recoveries.end() && recoveries->second.test(record);
                // QC samples are not merged, so in a long table no record has all the inputs of a formula.
                const bool isPartial =
                    m_gold->inputsOf(column).size() > 1 && !all.bronze->table(*table).resultOf.empty();
                if (isPartial || (!isRecovery && !m_gold->hasValue(member, column)))
                    continue;
                if (isNamed &&
                    latest.try_emplace({delivery->vendor, role, state.keys->keyIds[record], column}, delivery)
                            .first->second != delivery)
                    continue;
                if (!isRejected(member, column))
                    m_ofQcSamples.push_back({-1, column, member});
            }
        });
    }
    std::ranges::stable_sort(m_ofQcSamples, {}, &LabResult::member);
}

std::vector<LabResult> Results::at(Rows numbers) const
{
    if (numbers.size() < 2 || std::ssize(numbers) > recordsPerStep)
        return find(numbers);
    std::unique_lock lock(m_mutex);
    const auto known =
        std::ranges::find_if(m_answers, [&](const Answer& one) { return std::ranges::equal(one.numbers, numbers); });
    if (known == m_answers.end()) {
        lock.unlock();
        Answer answer{{numbers.begin(), numbers.end()}, find(numbers)};
        lock.lock();
        m_answers.push_front(std::move(answer));
        m_answers.resize(std::min(m_answers.size(), 2 * workerCount()));
    } else {
        m_answers.splice(m_answers.begin(), m_answers, known);
    }
    return m_answers.front().results;
}

std::vector<LabResult> Results::find(Rows numbers) const
{
    std::vector<LabResult> results;
    results.reserve(numbers.size());
    std::vector<LabResult> ofRow;
    int64_t row = -1;
    for (const int64_t number : numbers) {
        if (number >= ordinaryCount()) {
            results.push_back(m_ofQcSamples[number - ordinaryCount()]);
            continue;
        }
        if (row < 0 || number < m_starts[row] || number >= m_starts[row + 1]) {
            row = std::ranges::upper_bound(m_starts, number) - m_starts.begin() - 1;
            ofRow.clear();
            forEachOfRow(row, [&](int column, int64_t member) { ofRow.push_back({row, column, member}); });
        }
        results.push_back(ofRow[number - m_starts[row]]);
    }
    return results;
}

Status Results::forEach(const Job& job, const std::function<void(const LabResult&)>& visit) const
{
    for (int64_t first = 0; first < total(); first += recordsPerStep) {
        CUPEL_TRY(job.failIfCancelled());
        std::ranges::for_each(at(rowRange(first, std::min(total(), first + recordsPerStep))), visit);
    }
    return {};
}

Result<TextColumn> Results::byColumn(std::span<const LabResult> results,
                                     const std::function<Result<TextColumn>(std::span<const LabResult>)>& read)
{
    struct Group {
        std::vector<LabResult> results;
        TextColumn cells;
        size_t next = 0;
    };
    std::vector<Group> groups;
    const auto groupOf = [&](const LabResult& result) -> Group& {
        const size_t index = 2 * static_cast<size_t>(result.column) + (result.row < 0 ? 1 : 0);
        groups.resize(std::max(groups.size(), index + 1));
        return groups[index];
    };
    for (const LabResult& result : results)
        groupOf(result).results.push_back(result);
    for (Group& group : groups) {
        CUPEL_ASSIGN(group.cells, group.results.empty() ? TextColumn() : read(group.results));
        group.cells.padTo(group.results.size());
    }
    TextColumn cells;
    for (const LabResult& result : results) {
        Group& group = groupOf(result);
        cells.append(group.cells.cell(group.next++));
    }
    return cells;
}

Result<TextColumn> Results::read(std::span<const LabResult> results, ValuePart part) const
{
    const int column = results.front().column;
    if (results.front().row >= 0 && m_wholeRows[column].any())
        return m_gold->read(fieldOf(results, &LabResult::row), column, part);
    return m_gold->readMembers(fieldOf(results, &LabResult::member), column, part);
}

Role Results::roleOf(const LabResult& result) const
{
    const auto [table, record] = silver().records.find(result.member);
    return silver().roleOf(table, record);
}

Subject Results::subjectOf(const LabResult& result) const
{
    if (result.row >= 0 && m_gold->leadOf(result.row, result.column) == result.member)
        return {.column = result.column, .goldRow = result.row};
    const auto [table, record] = silver().records.find(result.member);
    return {.table = table, .record = record, .column = result.column};
}

std::vector<int64_t> fieldOf(std::span<const LabResult> results, int64_t LabResult::*field)
{
    std::vector<int64_t> numbers(results.size());
    std::ranges::transform(results, numbers.begin(), field);
    return numbers;
}

} // namespace cupel
