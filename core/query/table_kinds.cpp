#include "core/advise/overviews.h"
#include "core/advise/profile.h"
#include "core/bronze/bronze_listing.h"
#include "core/gold/listings/listings.h"
#include "core/gold/results/result_columns.h"
#include "core/gold/star/star.h"
#include "core/load/catalog_listings.h"
#include "core/load/catalog_table.h"
#include "core/query/query_tests.h"
#include "core/query/table_kind.h"
#include "core/query/tables.h"
#include "core/silver/listings/listings.h"

namespace cupel {

namespace {

using Maker = std::function<Result<TypedTable>(Tables&)>;

/// For a table that needs nothing but its listing.
Maker listed(const std::function<Result<ListingPtr>(Tables&)>& make)
{
    return [make](Tables& tables) {
        return make(tables).map([](const ListingPtr& listing) { return TypedTable{listing, listing->columns()}; });
    };
}

Maker ofSamples(const std::function<Result<TypedTable>(const SamplesPtr&, const Job&)>& make)
{
    return [make](Tables& tables) {
        return tables.samples().and_then([&](const SamplesPtr& samples) { return make(samples, tables.job()); });
    };
}

/// For a table of what merging the records finds.
Maker ofMerge(ListingPtr (*make)(const Snapshot&))
{
    return listed([make](Tables& tables) {
        return tables.merged().map([&](const SnapshotPtr& merged) { return make(*merged); });
    });
}

/// A dataset with no roles, details or standards has these too, with no rows.
Maker ofQuality(TypedTable (*make)(const QualityPtr&))
{
    return [make](Tables& tables) -> Result<TypedTable> {
        CUPEL_ASSIGN(const SnapshotPtr merged, tables.merged());
        if (merged->quality)
            return make(merged->quality);
        return make(
            std::make_shared<Quality>(Quality{std::make_shared<Results>(tables.gold()),
                                              {.ordinary = std::vector<int64_t>(tables.silver()->columns.size())}}));
    };
}

Maker ofDrift(ListingPtr (*make)(Tables&, const std::vector<Drift>&))
{
    return listed([make](Tables& tables) {
        StatisticsCache statistics;
        return findDrift(*tables.silver(), statistics, tables.job()).map([&](const std::vector<Drift>& drift) {
            return make(tables, drift);
        });
    });
}

std::vector<TableKind> dataTables()
{
    using enum TableKind::Group;
    using enum TableKind::Rows;
    return {
        {"gold", [](Tables& t) { return goldTable(t.gold(), false); }, Gold, OfGold},
        {"gold_typed", [](Tables& t) { return typedGoldTable(t.gold()); }, Released, OfGold},
        {"provenance", [](Tables& t) { return goldTable(t.gold(), true); }, Released, OfGold, seeAllAsText},
        {"sources", [](Tables& t) { return sourcesTable(t.silver()); }, Released},
        {factTableName, ofSamples(factTable), Gold, AfterGold},
        {"dim_sample", ofSamples([](const SamplesPtr& samples, const Job&) { return sampleDimension(samples); }), Gold,
         AfterGold},
        {"dim_analyte", [](Tables& t) { return analyteDimension(t.gold()); }, Gold},
        {"dim_vendor", [](Tables& t) { return vendorDimension(t.gold()); }, Gold},
        {"dim_date", ofSamples(dateDimension), Gold},
        {"results", [](Tables& t) { return Results::of(t.gold(), t.job()).map(resultsTable); }, Gold, Own, nullptr,
         hasResults},
        {"qc", ofQuality(qcTable), Released, Own, nullptr, hasResults},
        {"qc_summary", ofQuality(qcSummaryTable), Released, Own, nullptr, hasResults},
        {"doubted", ofQuality(doubtedTable), Other, Own, nullptr, hasResults},
        {"exceedances", ofQuality(exceedancesTable), Released, Own, nullptr, hasStandards},
        {"records", listed([](Tables& t) { return recordsListing(t.gold(), t.scope()); }), Other, Own,
         addQualifiersAndLimits},
        {"silver", listed([](Tables& t) { return silverListing(t.silver(), t.scope()); }), Other, Own,
         hideLimitsInValue},
        {"bronze", listed([](Tables& t) { return std::make_shared<BronzeListing>(t.silver()->bronze, t.scope()); })},
        {"findings", listed([](Tables& t) { return findingsListing(t.silver(), t.scope()); })},
        {"causes", listed([](Tables& t) { return causesListing(t.silver(), t.scope()); })},
        {"waived", listed([](Tables& t) { return findingsListing(t.silver(), t.scope(), Waived::Yes); })},
        {"conflicts", ofMerge([](const Snapshot& s) { return conflictsListing(s.gold, s.overlaps); })},
        {"broken_rules", ofMerge([](const Snapshot& s) { return brokenRulesListing(s.gold, s.rowRules); })},
        {"overwritten", ofMerge([](const Snapshot& s) { return overwrittenListing(s.gold, s.overlaps); })},
        {"left_out", listed([](Tables& t) { return leftOutListing(t.silver(), t.scope()); })},
        {"unmatched", listed([](Tables& t) { return unmatchedListing(t.silver(), t.scope(), t.job()); })},
        {"decisions", listed([](Tables& t) { return decisionsListing(*t.silver()); })},
        {"deliveries", listed([](Tables& t) { return deliveriesListing(t.snapshot()->bronze()); })},
        {"tables", listed([](Tables& t) { return tablesListing(t.snapshot()->bronze()); })},
        {"feeds", listed([](Tables& t) { return feedsListing(t.snapshot()->catalog()); })},
        {"log", listed([](Tables& t) { return t.project().log(); })},
        {"test_results", listed([](Tables& t) { return runTests(t).map(testsListing); })},
        {"drift", ofDrift([](Tables& t, const auto& drift) { return driftListing(*t.silver(), drift, t.scope()); })},
        {"profiles", listed([](Tables& t) { return profilesListing(*t.silver(), t.job()); })},
        {"matrix", listed([](Tables& t) { return matrixListing(*t.silver()); })},
        {"scorecard", ofDrift([](Tables& t, const auto& drift) { return scorecardListing(*t.snapshot(), drift); })},
    };
}

} // namespace

const std::vector<TableKind>& tableKinds()
{
    static const std::vector<TableKind> kinds = [] {
        std::vector<TableKind> all = dataTables();
        for (const CatalogTable& table : catalogTables())
            all.push_back({table.name, listed([&table](Tables& t) {
                               return table.listing(t.snapshot()->catalog(), t.silver()->dataset);
                           })});
        return all;
    }();
    return kinds;
}

TableKind::Rows rowsOfTable(const QString& name)
{
    const TableKind* kind = tableKind(name);
    return kind ? kind->rows : TableKind::Rows::Own;
}

const TableKind* tableKind(const QString& name)
{
    const auto kind = std::ranges::find(tableKinds(), name, &TableKind::name);
    return kind == tableKinds().end() ? nullptr : &*kind;
}

} // namespace cupel
