#include "core/gold/lineage/provenance.h"

#include "core/base/text.h"

namespace cupel {

namespace {

/// "lab/a.csv!E2,E3; lab/b.csv!E9".
std::string joinedAddresses(const std::vector<TextColumn>& inputs, size_t row)
{
    std::string joined;
    std::string_view sheet;
    for (const TextColumn& input : inputs) {
        const std::string_view address = input[row];
        const size_t mark = address.rfind('!');
        if (mark == std::string_view::npos)
            continue;
        if (std::exchange(sheet, address.substr(0, mark)) == address.substr(0, mark))
            joined.append(",").append(address.substr(mark + 1));
        else
            joined.append(joined.empty() ? "" : "; ").append(address);
    }
    return joined;
}

} // namespace

QString SourceCell::place() const
{
    QStringList parts{fileName, sheet, cell};
    parts.removeAll(QString());
    return parts.join(", ");
}

Result<SourceCell> sourceCellOf(const Bronze& bronze, int index, int64_t record, int attribute)
{
    const Table& table = bronze.table(index);
    const Delivery& delivery = *bronze.tables[index].delivery;
    const std::optional<CellPosition> cell = table.cellOf(record, attribute);
    RecordCursor cursor = bronze.cursor(index, attribute);
    SourceCell source{.subject = {.table = index, .record = record, .attribute = attribute, .cell = cell},
                      .vendor = delivery.vendor,
                      .fileName = delivery.fileName,
                      .sheet = table.grid->sheet,
                      .cell = cell ? toQString(cellName(*cell)) : QString(),
                      .attribute = table.attributes[attribute].name,
                      .text = toQString(cursor.at(record).text),
                      .receivedAt = delivery.receivedAt};
    CUPEL_TRY(cursor.status());
    CUPEL_ASSIGN(source.origin, cell ? originOf(*bronze.store, *table.grid, *cell) : QString());
    return source;
}

Result<SourceCell> sourceCellOf(const Silver& silver, int64_t recordNumber, int column)
{
    const Spans::Place place = silver.records.find(recordNumber);
    ColumnReader reader = silver.reader(place.part, column);
    const Outcome outcome = reader.read(place.offset);
    CUPEL_TRY(reader.status());
    if (outcome.isFallback || outcome.attribute < 0) {
        const Delivery& delivery = *silver.bronze->tables[place.part].delivery;
        return SourceCell{.subject = {.table = place.part, .record = place.offset, .column = column},
                          .vendor = delivery.vendor,
                          .fileName = delivery.fileName,
                          .sheet = silver.bronze->table(place.part).grid->sheet,
                          .receivedAt = delivery.receivedAt};
    }
    CUPEL_ASSIGN(SourceCell source, sourceCellOf(*silver.bronze, place.part, place.offset, outcome.attribute));
    source.subject.column = column;
    return source;
}

std::string cellNamesOf(const Table& table, int64_t record, const std::vector<const Source*>& inputs,
                        const Outcome& outcome)
{
    std::string names;
    const auto add = [&](int attribute) {
        if (const std::optional<CellPosition> cell = table.cellOf(record, attribute))
            names = names.empty() ? cellName(*cell) : names + ',' + cellName(*cell);
    };
    for (const Source* input : inputs)
        if (hasCell(table, input->cell.attribute, record))
            add(input->cell.attribute);
    if (!outcome.isFallback && outcome.attribute >= 0)
        add(outcome.attribute);
    return names;
}

Result<TextColumn> sourceAddresses(const Silver& silver, Rows recordNumbers, int column)
{
    TextColumn addresses;
    addresses.padTo(std::ranges::count(recordNumbers, -1));
    CUPEL_TRY(silver.records.forEachPart(recordNumbers.subspan(addresses.size()), [&](int index, Rows some) {
        const BronzeTable& table = silver.bronze->tables[index];
        QStringList path{table.delivery->vendor, table.delivery->fileName, table.table->grid->sheet};
        path.removeAll(QString());
        const std::string prefix = path.join('/').toStdString();
        ColumnReader reader = silver.reader(index, column);
        const ColumnPlan& plan = silver.tables[index].columns[column]->plan;
        const std::vector<const Source*> inputs = plan.isComputed() ? plan.allSources() : std::vector<const Source*>();

        const auto outcomeOf = [&](int64_t record) {
            if (!plan.hasOnlyOneSource())
                return plan.isComputed() ? Outcome() : reader.read(record);
            const int attribute = plan.sources.front().cell.attribute;
            return Outcome{.attribute = hasCell(*table.table, attribute, record) ? attribute : -1};
        };
        std::string address;
        for (const int64_t number : some) {
            const int64_t record = number - silver.records.start(index);
            const std::string cells = cellNamesOf(*table.table, record, inputs, outcomeOf(record));
            addresses.append(address.assign(prefix).append(cells.empty() ? "" : "!").append(cells));
        }
        return reader.status();
    }));
    return addresses;
}

Result<TextColumn> sourceAddresses(const Gold& gold, Rows rows, int column)
{
    const auto addressesOf = [&](Rows members, int of) {
        return readAscending(members, [&](Rows records) { return sourceAddresses(gold.silver(), records, of); });
    };
    CUPEL_ASSIGN(TextColumn own, addressesOf(gold.winnersOf(rows, column), column));
    if (!gold.followsInputs(column))
        return own;
    std::vector<TextColumn> inputs;
    for (const int input : gold.inputsOf(column)) {
        CUPEL_ASSIGN(inputs.emplace_back(), addressesOf(gold.winnersOf(rows, input), input));
    }
    TextColumn addresses;
    for (size_t i = 0; i < rows.size(); ++i)
        addresses.append(gold.isOfWholeRow(rows[i], column) ? joinedAddresses(inputs, i) : std::string(own[i]));
    return addresses;
}

Result<QString> keyTextOf(const Gold& gold, int64_t row)
{
    if (gold.silver().keyColumns.empty())
        return tr("row %1").arg(row + 1);
    const int64_t member = gold.membersOf(row).front();
    CUPEL_ASSIGN(const TextColumn key, gold.silver().readKeys({&member, 1}));
    return toQString(key[0]);
}

} // namespace cupel
