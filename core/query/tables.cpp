#include "core/query/tables.h"

#include "core/gold/star/samples.h"

#include "core/commands/analysis.h"
#include "core/gold/summaries/summary.h"
#include "core/listing/display_format.h"
#include "core/query/outputs.h"
#include "core/query/query.h"
#include "core/query/table_kind.h"

namespace cupel {

namespace {

QStringList namesIn(TableKind::Group group, const Catalog& catalog, const QString& dataset)
{
    QStringList names;
    for (const TableKind& kind : tableKinds())
        if (kind.group == group && (!kind.isOffered || kind.isOffered(catalog, dataset)))
            names << kind.name;
    return names;
}

} // namespace

QStringList goldTableNames(const Catalog& catalog, const QString& dataset)
{
    QStringList names = namesIn(TableKind::Group::Gold, catalog, dataset);
    const auto addNames = [&](const auto& rows) {
        for (const auto& row : rows)
            if (row.dataset == dataset)
                names << row.name;
    };
    addNames(catalog.all<Summary>());
    addNames(catalog.all<SavedQuery>());
    addNames(catalog.all<OutputColumn>());
    names.removeDuplicates();
    return names;
}

QStringList releasedTableNames(const Catalog& catalog, const QString& dataset)
{
    QStringList names = goldTableNames(catalog, dataset) + namesIn(TableKind::Group::Released, catalog, dataset);
    names.removeDuplicates();
    return names;
}

QStringList allTableNames(const Catalog& catalog, const QString& dataset)
{
    QStringList names = releasedTableNames(catalog, dataset) + namesIn(TableKind::Group::Other, catalog, dataset);
    names.removeDuplicates();
    return names;
}

Result<TypedTable> Tables::named(const QString& name)
{
    const auto [known, isNew] = m_made.try_emplace(name);
    if (!isNew && !known->second.listing)
        return fail(tr("The table %1 is made from itself.").arg(name), tr("Change a saved query."));
    if (!isNew)
        return known->second;
    Result<TypedTable> table = make(name);
    if (table)
        known->second = *table;
    else
        m_made.erase(known);
    return table;
}

Result<SnapshotPtr> Tables::merged()
{
    CUPEL_ASSIGN(m_merged, withOverlaps(m_merged ? m_merged : m_snapshot, m_job));
    return m_merged;
}

Result<SamplesPtr> Tables::samples()
{
    CUPEL_ASSIGN(m_samples, m_samples ? m_samples : Samples::of(gold(), m_job));
    return m_samples;
}

Result<TypedTable> Tables::make(const QString& name)
{
    const Catalog& catalog = m_snapshot->catalog();
    const QString& dataset = m_snapshot->silver->dataset;
    if (const auto* summary = savedAs<Summary>(catalog, dataset, name))
        return summarise(gold(), *summary, m_job).map(summaryTable);
    if (const auto* query = savedAs<SavedQuery>(catalog, dataset, name))
        return answerOf(*query);
    if (const OutputColumns columns = columnsOfOutput(catalog, dataset, name); !columns.empty())
        return outputListing(*this, columns).map(inOwnFormats).map([](const ListingPtr& rows) {
            return TypedTable{
                rows, rows->columns(), {}, tr("An output: a table in the shape that its receiver asks for.")};
        });
    const TableKind* kind = tableKind(name);
    if (!kind)
        return fail(tr("There is no table %1.").arg(inQuotes(name)),
                    tr("The tables are: %1.").arg(allTableNames(catalog, dataset).join(", ")));
    return kind->make(*this);
}

Result<TypedTable> Tables::answerOf(const SavedQuery& query)
{
    const Result<ListingPtr> answer = runQuery(*this, query.sql);
    if (!answer) {
        Error error = answer.error();
        error.place =
            error.place.isEmpty() ? tr("query %1").arg(query.name) : tr("query %1, %2").arg(query.name, error.place);
        return Failure(error);
    }
    const ListingPtr& rows = *answer;
    std::vector<MadeColumn> columns;
    for (const QString& heading : rows->headings())
        columns.push_back(
            {{heading.trimmed().isEmpty() ? "column" : heading.simplified(), std::nullopt},
             [rows, index = static_cast<int>(columns.size())](Rows some) { return rows->read(some, index); }});
    TypedTable table = typedTableOf(rows->rowCount(), std::move(columns));
    table.description = query.description.isEmpty() ? query.sql : query.description;
    return table;
}

} // namespace cupel
