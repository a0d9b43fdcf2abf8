#include "core/query/tables.h"

#include "core/advise/overviews.h"
#include "core/advise/profile.h"
#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/gold/listings/listings.h"
#include "core/gold/star/star.h"
#include "core/gold/summaries/summary.h"
#include "core/query/engine_tables.h"
#include "core/query/query.h"
#include "core/query/query_tests.h"

namespace cupel {
namespace {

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
        std::ssize(*tables), {text({"vendor_id"}, &Delivery::vendor), text({"file_name"}, &Delivery::fileName),
                              text({"received_at", DataType::Timestamp}, &Delivery::receivedAt),
                              textField({"sha256"}, [originalOf](int64_t row) { return originalOf(row).sha256; }),
                              textField({"bytes", DataType::Integer},
                                        [originalOf](int64_t row) { return QString::number(originalOf(row).size); })});
    table.description = tr("The files that gold is made of.");
    return table;
}

} // namespace

QStringList goldTableNames(const Catalog& catalog, const QString& dataset)
{
    QStringList names = QStringList{"gold"} + starTableNames();
    const auto addNames = [&](const auto& rows) {
        for (const auto& row : rows)
            if (row.dataset == dataset)
                names << row.name;
    };
    addNames(catalog.all<Summary>());
    addNames(catalog.all<SavedQuery>());
    return names;
}

QStringList allTableNames(const Catalog& catalog, const QString& dataset)
{
    QStringList names = goldTableNames(catalog, dataset) + builtInTableNames();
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

Result<TypedTable> Tables::make(const QString& name)
{
    const Catalog& catalog = m_snapshot->catalog();
    const QString& dataset = m_snapshot->silver->dataset;
    const GoldPtr& gold = m_snapshot->gold;
    if (const auto* summary = savedAs<Summary>(catalog, dataset, name))
        return summarise(gold, *summary, m_job).map(summaryTable);
    if (const auto* query = savedAs<SavedQuery>(catalog, dataset, name))
        return answerOf(*query);
    if (name == "gold" || name == "provenance")
        return goldTable(gold, name == "provenance");
    if (name == "gold_typed")
        return typedGoldTable(gold);
    if (name == "sources")
        return sourcesTable(m_snapshot->silver);
    if (starTableNames().contains(name))
        return starTable(gold, name, m_job);
    if (!builtInTableNames().contains(name))
        return fail(tr("There is no table %1.").arg(inQuotes(name)),
                    tr("The tables are: %1.").arg(allTableNames(catalog, dataset).join(", ")));
    return plain(name).map([](const ListingPtr& listing) { return TypedTable{listing}; });
}

Result<ListingPtr> Tables::plain(const QString& name)
{
    const Silver& silver = *m_snapshot->silver;
    if (engineTableNames().contains(name))
        return engineTable(m_project, m_snapshot, name, m_job);
    if (name == "test_results")
        return runTests(*this).map(testsListing);
    if (name == "profiles")
        return profilesListing(silver, m_job);
    if (name == "matrix")
        return matrixListing(silver);
    StatisticsCache statisticsCache;
    CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(silver, statisticsCache, m_job));
    return name == "drift" ? driftListing(silver, drift, silver.scope) : scorecardListing(*m_snapshot, drift);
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
