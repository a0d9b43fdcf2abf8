#include "core/silver/silver.h"

#include <set>

namespace cupel {

Fate SilverTable::fateOf(int64_t record) const
{
    if (!isCurrent() || !stopped.test(record))
        return fate;
    if (setApart.test(record))
        return Fate::QcSample;
    return deleted.test(record) ? Fate::Deleted : filtered.test(record) ? Fate::Filtered : Fate::Quarantined;
}

Severity SilverTable::statusOf(int64_t record) const
{
    return fateOf(record) == Fate::Quarantined ? Severity::Fatal
           : warned.test(record)               ? Severity::Warning
                                               : Severity::Valid;
}

QStringList Silver::vendors() const
{
    std::set<QString> names;
    for (const int table : scope)
        names.insert(deliveryOf(table).vendor);
    return {names.begin(), names.end()};
}

const Rule* Silver::rule(const RuleKind& kind, const QString& columnId) const
{
    for (const Rule& one : bronze->catalog->all<Rule>())
        if (one.dataset == dataset && kindOf(one) == &kind && one.columnId == columnId)
            return &one;
    return nullptr;
}

bool Silver::hasWholeKey(int table, int64_t record) const
{
    const SilverTable& state = tables[table];
    return state.keys && !state.keys->unkeyed.test(record) && std::ranges::all_of(keyColumns, [&](int column) {
               return state.columns[column] && state.columns[column]->present.test(record);
           });
}

QString Silver::keyNames() const
{
    QStringList names;
    for (const int column : keyColumns)
        names << columns[column]->name;
    return names.join(", ");
}

bool Silver::hasColumnsOf(const Silver& other) const
{
    return std::ranges::equal(columns, other.columns,
                              [](const CanonicalColumn* a, const CanonicalColumn* b) { return *a == *b; });
}

uint64_t Silver::reportDateOf(int table, int64_t record) const
{
    const int column = datedPrecedence.empty() ? -1 : columnIndex(settings->reportDateColumn);
    return column >= 0 && tables[table].columns[column] ? tables[table].columns[column]->moments[record] : 0;
}

QString Silver::validFrom(int table, int64_t record) const
{
    const uint64_t moment = reportDateOf(table, record);
    return moment == 0 ? bronze->tables[table].delivery->receivedAt : isoTimeOf(moment);
}

Result<int> Silver::attributeOf(int table, int64_t record, int column) const
{
    if (column < 0 || !tables[table].columns[column])
        return -1;
    ColumnReader values = reader(table, column);
    const int attribute = values.read(record).attribute;
    CUPEL_TRY(values.status());
    return attribute;
}

Result<TextColumn> Silver::read(Rows recordNumbers, int column,
                                const std::function<void(TextColumn&, const Value&)>& append) const
{
    const bool areNumbers = isNumeric(columns[column]->type);
    TextColumn cells;
    cells.reserve(recordNumbers.size(), recordNumbers.size() * 6);
    CUPEL_TRY(records.forEachPart(recordNumbers, [&](int table, Rows some) -> Status {
        const ColumnScan* scan = tables[table].columns[column].get();
        if (!scan) {
            cells.padTo(cells.size() + some.size());
            return {};
        }
        ColumnReader values = reader(table, column);
        const int64_t start = records.start(table);
        CellRun run;
        for (size_t i = 0, count = 1; i < some.size(); i += std::exchange(count, 1)) {
            const int64_t record = some[i] - start;
            if (!scan->hasPlainCells && scan->problems.empty() && !scan->present.test(record)) {
                while (i + count < some.size() && !scan->present.test(some[i + count] - start))
                    ++count;
                cells.padTo(cells.size() + count);
                continue;
            }
            if (!scan->hasPlainCells || scan->plainConversion || scan->notPlain.test(record)) {
                append(cells, values.valueAt(record));
                continue;
            }
            if (record < run.firstRecord || record >= run.endRecord) {
                CUPEL_ASSIGN(run, cellRunAt(*bronze->store, bronze->table(table),
                                            scan->plan.sources.front().cell.attribute, record));
            }
            const size_t most = std::min<size_t>(some.size() - i, run.endRecord - record);
            while (count < most && some[i + count] == some[i + count - 1] + 1 && !scan->notPlain.test(record + count))
                ++count;
            run.chunk ? cells.append(*run.chunk, record + run.shift, count, areNumbers)
                      : cells.padTo(cells.size() + count);
            if (scan->hasPlainCommas)
                cells.replaceFrom(cells.size() - count, ',', '.');
        }
        return values.status();
    }));
    return cells;
}

Result<TextColumn> Silver::read(Rows recordNumbers, int column) const
{
    return read(recordNumbers, column, [type = columns[column]->type](TextColumn& cells, const Value& value) {
        appendReported(cells, value, type);
    });
}

Result<TextColumn> Silver::readKeys(Rows recordNumbers) const
{
    std::vector<std::string> keys(recordNumbers.size());
    for (const int column : keyColumns) {
        CUPEL_ASSIGN(const TextColumn parts, read(recordNumbers, column));
        for (size_t i = 0; i < keys.size(); ++i)
            keys[i].append(column == keyColumns.front() ? "" : ", ").append(parts[i]);
    }
    TextColumn cells;
    for (const std::string& key : keys)
        cells.append(key);
    return cells;
}

void appendReported(TextColumn& cells, const Value& value, DataType type)
{
    if (value.qualifier.empty())
        cells.append({value.text, isNumeric(type)});
    else
        cells.append({value.spelled(), value.isCensored() || std::ranges::all_of(value.qualifier, isLetter)});
}

} // namespace cupel
