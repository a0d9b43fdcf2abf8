#include "core/gold/provenance.h"

#include "core/base/text.h"

namespace cupel {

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
    const int attribute = reader.read(place.offset).attribute;
    CUPEL_TRY(reader.status());
    CUPEL_ASSIGN(SourceCell source, sourceCellOf(*silver.bronze, place.part, place.offset, attribute));
    source.subject.column = column;
    return source;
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
        for (const int64_t number : some) {
            const int64_t record = number - silver.records.start(index);
            const std::optional<CellPosition> cell = table.table->cellOf(record, reader.read(record).attribute);
            addresses.append(cell ? prefix + '!' + cellName(*cell) : prefix);
        }
        return reader.status();
    }));
    return addresses;
}

Result<QString> keyTextOf(const Gold& gold, int64_t row)
{
    QStringList parts;
    for (const int column : gold.silver().keyColumns) {
        CUPEL_ASSIGN(const TextColumn part, gold.read({&row, 1}, column));
        parts << toQString(part[0]);
    }
    return parts.isEmpty() ? tr("row %1").arg(row + 1) : parts.join(", ");
}

} // namespace cupel
