#include "core/gold/listings/listings.h"

namespace cupel {

TypedTable sourcesTable(const SilverPtr& silver)
{
    const auto tables = std::make_shared<std::vector<const BronzeTable*>>();
    for (const int index : silver->scope)
        if (const BronzeTable& table = silver->bronze->tables[index];
            table.isCurrent() && (tables->empty() || tables->back()->delivery != table.delivery))
            tables->push_back(&table);
    const auto text = [&](TypedColumn column, QString Delivery::*member) {
        return textField(std::move(column),
                         [silver, tables, member](int64_t row) { return (*tables)[row]->delivery->*member; });
    };
    const auto originalOf = [silver, tables](int64_t row) {
        return silver->bronze->received->originals.at((*tables)[row]->delivery->originalId);
    };
    TypedTable table = typedTableOf(
        std::ssize(*tables),
        {text(common::vendor, &Delivery::vendor), text(common::file, &Delivery::fileName),
         text(headed("received_at", "Received", DataType::Timestamp), &Delivery::receivedAt),
         textField(headed("sha256", "SHA-256"), [originalOf](int64_t row) { return originalOf(row).sha256; }),
         textField(headed("bytes", "Bytes", DataType::Integer),
                   [originalOf](int64_t row) { return QString::number(originalOf(row).size); })});
    table.description = tr("The files that gold is made of.");
    return table;
}

} // namespace cupel
