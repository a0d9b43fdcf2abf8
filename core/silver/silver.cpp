#include "core/silver/silver.h"

namespace cupel {

Fate SilverTable::fateOf(int64_t record) const
{
    if (!isCurrent() || !stopped.test(record))
        return fate;
    return deleted.test(record) ? Fate::Deleted : filtered.test(record) ? Fate::Filtered : Fate::Quarantined;
}

Severity SilverTable::statusOf(int64_t record) const
{
    return fateOf(record) == Fate::Quarantined ? Severity::Fatal
           : warned.test(record)               ? Severity::Warning
                                               : Severity::Valid;
}

QString Silver::keyNames() const
{
    QStringList names;
    for (const int column : keyColumns)
        names << columns[column]->name;
    return names.join(", ");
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

Result<TextColumn> Silver::read(Rows recordNumbers, int column) const
{
    const DataType type = columns[column]->type;
    TextColumn cells;
    CUPEL_TRY(forEachValue(recordNumbers, column, [&](const Value& value) { appendReported(cells, value, type); }));
    return cells;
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
