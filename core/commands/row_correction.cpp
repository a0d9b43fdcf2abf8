#include "core/base/text.h"
#include "core/commands/decisions.h"
#include "core/gold/findings/disagreement.h"

namespace cupel {
namespace {

/// What one record gives to a column, and from which cell.
struct Contribution {
    Subject cell;
    /// With any earlier correction.
    QString written;
    QString value;
    QString identity;

    /// Whether a text put in this cell is sure to be read as it is in the other.
    bool isReadLike(const Contribution& other) const
    {
        return std::tie(cell.table, cell.attribute) == std::tie(other.cell.table, other.cell.attribute) ||
               written == other.written || (written == value && other.written == other.value);
    }
};

Result<Contribution> contributionOf(const Silver& silver, int64_t number, int column)
{
    const Spans::Place place = silver.records.find(number);
    CUPEL_ASSIGN(const int attribute, silver.attributeOf(place.part, place.offset, column));
    CUPEL_ASSIGN(const TextColumn value, silver.read({&number, 1}, column));
    CUPEL_ASSIGN(const std::vector<HeldValue> held, holdValues(silver, std::vector{number}, column));
    Contribution given{.cell = {.table = place.part, .record = place.offset, .attribute = attribute},
                       .value = toQString(value[0]),
                       .identity = held.front().identity(silver.columns[column]->type)};
    if (attribute < 0)
        return given;
    RecordCursor cursor = silver.bronze->cursor(place.part, attribute);
    const Decision* earlier = silver.tables[place.part].overlay.correctionOf(place.offset, attribute);
    given.written = earlier ? earlier->value : toQString(trimmed(cursor.at(place.offset).text));
    CUPEL_TRY(cursor.status());
    return given;
}

/// Of several, one of the key; -1 if there is none.
int columnFedBy(const Silver& silver, const Subject& subject)
{
    int found = subject.column;
    if (found >= 0 || subject.attribute < 0)
        return found;
    for (const Mapping* mapping : silver.tables[subject.table].mappings[subject.attribute])
        if (const int column = silver.columnIndex(mapping->columnId);
            column >= 0 && (found < 0 || silver.columns[column]->isKey))
            found = column;
    return found;
}

/// The quarantined records with this record's key. Left behind, they would split the row once they are let through.
Result<std::vector<int64_t>> quarantinedWith(const Silver& silver, int64_t number)
{
    std::vector<int64_t> numbers;
    for (const int table : silver.scope)
        if (silver.tables[table].isCurrent())
            silver.tables[table].fatal.forEach(
                [&](int64_t record) { numbers.push_back(silver.records.start(table) + record); });
    CUPEL_ASSIGN(const TextColumn own, silver.readKeys({&number, 1}));
    CUPEL_ASSIGN(const TextColumn keys, silver.readKeys(numbers));
    std::vector<int64_t> same;
    for (size_t i = 0; i < numbers.size(); ++i)
        if (!own[0].empty() && keys[i] == own[0])
            same.push_back(numbers[i]);
    return same;
}

} // namespace

Status correctRow(Edit& edit, const Gold& gold, const Subject& subject, const QString& value, const QString& reason)
{
    const Silver& silver = gold.silver();
    const std::optional<int64_t> row = gold.rowOf(subject.table, subject.record);
    const int column = columnFedBy(silver, subject);
    if (!row || column < 0)
        return fail(tr("That cell gives no value to a row of gold."),
                    tr("Correct the cell alone, or choose one that is in gold."),
                    silver.deliveryOf(subject.table).fileName,
                    subject.cell ? toQString(cellName(*subject.cell)) : QString());
    const int64_t number = silver.records.start(subject.table) + subject.record;
    const bool isKey = silver.columns[column]->isKey && silver.mergesByKey();
    CUPEL_ASSIGN(const Contribution own, contributionOf(silver, number, column));
    CUPEL_ASSIGN(std::vector<int64_t> others, isKey ? quarantinedWith(silver, number) : std::vector<int64_t>());
    std::ranges::copy(gold.membersOf(*row), std::back_inserter(others));
    CUPEL_TRY(correctCell(edit, silver, subject, value, reason));
    int64_t count = 1;
    for (const int64_t other : others) {
        if (other == number || (!isKey && !gold.hasValue(other, column)))
            continue;
        CUPEL_ASSIGN(const Contribution given, contributionOf(silver, other, column));
        if (!isKey && given.identity != own.identity)
            continue;
        const QString file = silver.deliveryOfRecord(other).fileName;
        const Table& table = silver.bronze->table(given.cell.table);
        if (given.cell.attribute >= 0 && !given.isReadLike(own))
            return fail(
                tr("The value is written as %1 here, not as %2, so the same correction could mean something else.")
                    .arg(inQuotes(given.written), inQuotes(own.written)),
                tr("Correct these cells one by one."), file, table.layout.lineName(table.lineOf(given.cell.record)));
        CUPEL_TRY(inFile(file, correctCell(edit, silver, given.cell, value, reason)));
        ++count;
    }
    if (count > 1)
        edit.setName(
            tr("Correct %1 to %2 in %3 records").arg(inQuotes(own.written), inQuotes(value.trimmed()), grouped(count)));
    return {};
}

} // namespace cupel
