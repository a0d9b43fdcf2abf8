#include "core/load/reference_tables.h"
#include "core/base/formula_guard.h"
#include "core/base/interner.h"

#include "core/base/text.h"
#include "core/bronze/table_builder.h"
#include "core/listing/typed_table.h"

namespace cupel {

namespace {

/// Lets the loose table's putter work on a catalog in which the tables that the loading touches are loose.
Status putUnpacked(Edit& edit, const CatalogTable& loose, const Loading& loading)
{
    QStringList touched;
    for (const LoadedRow& row : loading.rows)
        touched << row.text("reference");
    if (loading.replacing)
        touched += loading.replacing->contains("reference") ? QStringList{loading.replacing->value("reference")}
                                                            : referenceNames(edit.catalog());
    touched.removeDuplicates();
    Edit scratch((Catalog()));
    for (const QString& name : touched) {
        const ReferenceCells cells = cellsOfReference(edit.catalog(), name);
        for (size_t i = 0; i < cells.size(); ++i)
            scratch.put(cells.at(name, i));
    }
    CUPEL_TRY(loose.put(scratch, loading));
    std::map<QString, ReferenceCells> byName;
    for (const ReferenceValue& cell : scratch.catalog().all<ReferenceValue>())
        byName[cell.reference].add(cell);
    for (const QString& name : touched)
        putReference(edit, name, byName[name]);
    return {};
}

ListingPtr referencesListing(const Catalog& catalog, const TypedColumns& columns)
{
    const auto all = std::make_shared<std::array<TextColumn, 4>>();
    auto& [names, keys, fields, values] = *all;

    for (const ReferenceValue& cell : catalog.all<ReferenceValue>()) {
        names.append(cell.reference.toStdString());
        keys.append(cell.key.toStdString());
        fields.append(cell.field.toStdString());
        values.append(cell.value.toStdString());
    }
    for (const PackedReference& packed : catalog.all<PackedReference>()) {
        const std::string name = packed.reference.toStdString();
        const ReferenceCells cells = cellsOfReference(catalog, packed.reference);
        for (size_t i = 0; i < cells.size(); ++i)
            names.append(name);
        keys.append(cells.keys, 0, cells.size(), false);
        fields.append(cells.fields, 0, cells.size(), false);
        values.append(cells.values, 0, cells.size(), false);
    }
    std::vector<MadeColumn> made;
    for (size_t column = 0; column < all->size(); ++column)
        made.push_back({columns[static_cast<int>(column)], [all, column](Rows rows) -> Result<TextColumn> {
                            TextColumn cells;
                            for (const int64_t row : rows)
                                cells.append((*all)[column][row]);
                            return cells;
                        }});
    return typedTableOf(std::ssize(names), std::move(made)).listing;
}

Result<ReferenceCells> referenceIn(const ChunkStore& store, const Table& table)
{
    std::vector<RecordCursor> columns;
    std::vector<std::string> fields;
    for (int attribute = 0; attribute < table.width; ++attribute) {
        columns.emplace_back(store, table, attribute);
        if (attribute > 0 || table.width == 1)
            fields.push_back(attribute == 0 ? "" : table.attributes[attribute].name.trimmed().toStdString());
    }
    ReferenceCells cells;
    Interner keys;
    for (int64_t record = 0; record < table.recordCount; ++record) {
        const auto textAt = [&](size_t column) {
            return column < columns.size()
                       ? toQString(withoutFormulaGuard(columns[column].at(record).text)).trimmed().toStdString()
                       : std::string();
        };
        const std::string key = textAt(0);
        const size_t first = keys.intern(key) * fields.size();
        const bool isNew = first == cells.size();
        if (key.empty())
            return fail(tr("The key is empty."), tr("Fill it in, or delete the row."), {},
                        table.layout.lineName(table.lineOf(record)));
        for (size_t field = 0; field < fields.size(); ++field) {
            if (isNew)
                cells.add(key, fields[field], textAt(field + 1));
            else if (cells.values[first + field] != textAt(field + 1))
                return fail(tr("An earlier row is about the same thing, and says otherwise."),
                            tr("Keep one of the two."), {}, table.layout.lineName(table.lineOf(record)));
        }
    }
    for (const RecordCursor& column : columns)
        CUPEL_TRY(column.status());
    return cells;
}

} // namespace

CatalogTable withPackedReferences(CatalogTable loose)
{
    CatalogTable table = loose;
    table.rows = [looseRows = loose.rows](const Catalog& catalog, const QString& dataset) {
        std::vector<Values> rows = looseRows(catalog, dataset);
        for (const PackedReference& packed : catalog.all<PackedReference>()) {
            const ReferenceCells cells = cellsOfReference(catalog, packed.reference);
            for (size_t i = 0; i < cells.size(); ++i)
                rows.push_back(valuesOf(cells.at(packed.reference, i)));
        }
        return rows;
    };
    table.putter = [loose = std::move(loose)](Edit& edit, const CatalogTable&, const Loading& loading) {
        return edit.catalog().all<PackedReference>().empty() && loading.rows.size() <= mostLooseCells
                   ? loose.put(edit, loading)
                   : putUnpacked(edit, loose, loading);
    };
    table.lister = referencesListing;
    return table;
}

Result<ReferenceFile> readReference(const QString& path, const OptionText& options)
{
    ChunkStore store;
    CUPEL_ASSIGN(const std::shared_ptr<const Table> table, readTable(store, path, options));
    CUPEL_ASSIGN(ReferenceCells cells, referenceIn(store, *table));
    const bool isWholeFile =
        table->layout.firstLine == 0 && table->layout.leftOut.empty() && table->layout.endLine >= table->grid->rowCount;
    return ReferenceFile{std::move(cells), isWholeFile ? QString() : describeTable(*table)};
}

} // namespace cupel
