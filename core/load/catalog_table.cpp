#include "core/load/catalog_table.h"

namespace cupel {

TypedColumns CatalogTable::columns() const
{
    TypedColumns all;
    for (const TableField& field : fields)
        all.push_back({.name = field.name,
                       .type = field.kind == TableField::Kind::Whole                        ? DataType::Integer
                               : field.kind == TableField::Kind::Flag && !field.isTextInSql ? DataType::Boolean
                                                                                            : DataType::String,
                       .heading = field.label});
    return all;
}

QStringList CatalogTable::requiredHeadings() const
{
    QStringList names;
    for (const TableField& field : fields)
        if (field.need == TableField::Need::Required || field.need == TableField::Need::RequiredIdentity)
            names << field.name;
    return names;
}

ListingPtr CatalogTable::listing(const Catalog& catalog, const QString& dataset) const
{
    if (lister)
        return lister(catalog, columns());
    std::vector<QStringList> lines;
    for (const Values& values : rows(catalog, dataset)) {
        QStringList& line = lines.emplace_back();
        for (const TableField& field : fields)
            line << values[field.name];
    }
    return listingOf(columns(), std::move(lines));
}

const std::vector<CatalogTable>& catalogTables()
{
    static const std::vector<CatalogTable> tables = [] {
        std::vector<CatalogTable> all = definitionTables();
        std::ranges::move(ruleTables(), std::back_inserter(all));
        std::ranges::move(analysisTables(), std::back_inserter(all));
        std::ranges::move(qualityTables(), std::back_inserter(all));
        // Mappings and rules name reference tables, and a dataset's settings name a column.
        std::ranges::stable_partition(all, [](const CatalogTable& table) { return table.name == "reference_values"; });
        return all;
    }();
    return tables;
}

const CatalogTable* catalogTable(const QString& name)
{
    const auto table = std::ranges::find(catalogTables(), name, &CatalogTable::name);
    return table == catalogTables().end() ? nullptr : &*table;
}

} // namespace cupel
