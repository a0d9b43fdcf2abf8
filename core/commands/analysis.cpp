#include "core/commands/analysis.h"

#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/gold/summaries/summary.h"

#include "core/commands/outputs.h"
#include "core/commands/quality.h"
#include "core/listing/conditions.h"
#include <QRegularExpression>

namespace cupel {
namespace {

/// The tables of the first release. The list does not grow: a later table gives way to a summary or a query of its
/// name, so that a script which saves one goes on working.
const QStringList reservedNames =
    QString("gold gold_typed provenance sources fact_measurement dim_sample dim_analyte dim_vendor dim_date records "
            "silver bronze findings causes waived conflicts broken_rules overwritten left_out unmatched decisions "
            "reference_values columns vendors mappings datasets rules row_rules filters value_maps defaults flags "
            "unit_spellings unit_factors dismissals summaries queries query_tests deliveries tables feeds log "
            "test_results drift profiles matrix scorecard")
        .split(' ');

template <class T>
Status validateTableName(const Catalog& catalog, const T& row)
{
    return checkTableName(catalog, row.dataset, row.name, catalog.find<T>(row.id));
}

/// Turns names into ids.
Status validateColumnList(const Catalog& catalog, const QString& dataset, QString& list)
{
    QStringList ids;
    for (const QString& name : itemsOf(list)) {
        CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, dataset, name));
        ids << column->columnId;
    }
    ids.removeDuplicates();
    list = ids.join('|');
    return {};
}

Status validateMonth(const Catalog& catalog, Summary& summary)
{
    if (summary.monthOf.isEmpty() || summary.monthOf == Summary::validFrom)
        return {};
    CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, summary.dataset, summary.monthOf));
    if (!hasDate(column->type))
        return fail(tr("%1 is not a date, so it has no month.").arg(inQuotes(column->name)),
                    tr("Name a date or a timestamp, or %1 for the time received.").arg(Summary::validFrom));
    summary.monthOf = column->columnId;
    return {};
}

Status validateAcross(const Catalog& catalog, Summary& summary)
{
    const CanonicalColumn* column = catalog.columnCalled(summary.dataset, summary.across);
    if (column && itemsOf(summary.groupBy).contains(column->columnId))
        summary.across = column->columnId;
    else if (summary.isByVendor && summary.across.startsWith("vendor", Qt::CaseInsensitive))
        summary.across = "vendor_id";
    else if (!summary.monthOf.isEmpty() &&
             (summary.across.toLower() == "month" ||
              (column && column == catalog.columnCalled(summary.dataset, summary.monthOf))))
        summary.across = "month";
    else if (!summary.across.isEmpty())
        return fail(
            tr("%1 is not one of the summary's groups, so it cannot go across the top.").arg(inQuotes(summary.across)),
            tr("Group by it too. The others are called vendor_id and month."));
    return {};
}

Status validateFormulas(const Catalog& catalog)
{
    for (const Dataset& dataset : catalog.all<Dataset>())
        CUPEL_TRY(computedColumns(catalog.columnsOf(dataset.name)));
    for (const RowRule& rule : catalog.all<RowRule>())
        CUPEL_TRY(validate(catalog, rule));
    for (Standard standard : catalog.all<Standard>())
        if (const Status fits = validate(catalog, standard); !fits)
            return fail(tr("The standard %1 would not work. %2").arg(inQuotes(standard.name), fits.error().cause),
                        tr("Change or delete it first."));
    return {};
}

} // namespace

Status checkTableName(const Catalog& catalog, const QString& dataset, const QString& name, const void* own)
{
    static const QRegularExpression plain(R"(^(?!sqlite_)[a-z][a-z0-9_]{0,30}\z)");
    if (!name.contains(plain))
        return fail(tr("%1 cannot be the name of a table.").arg(inQuotes(name)),
                    tr("Use up to 31 small letters, digits and _, such as ph_by_vendor."));
    const std::array<const void*, 3> others{savedAs<Summary>(catalog, dataset, name),
                                            savedAs<SavedQuery>(catalog, dataset, name),
                                            savedAs<OutputColumn>(catalog, dataset, name)};
    if (reservedNames.contains(name) || name.startsWith("about") ||
        std::ranges::any_of(others, [&](const void* other) { return other && other != own; }))
        return fail(tr("There is already a table %1.").arg(inQuotes(name)), tr("Choose another name."));
    return {};
}

Status validateGoldFilter(const Catalog& catalog, const QString& dataset, QString& filter)
{
    CUPEL_ASSIGN(Conditions conditions, parseConditions(filter));
    for (Condition& condition : conditions) {
        CUPEL_ASSIGN(const CanonicalColumn* column, existingColumn(catalog, dataset, condition.column));
        condition.column = column->name;
    }
    filter = spellConditions(conditions);
    return {};
}

Status validate(const Catalog& catalog, const RowRule& rule)
{
    if (rule.name.isEmpty() || rule.formula.isEmpty())
        return fail(tr("A rule across columns needs a name and a formula."), tr("Give both."));
    CUPEL_TRY(parseFormula(rule.formula, catalog.columnsOf(rule.dataset), rule.name));
    return {};
}

Status validate(const Catalog& catalog, Summary& summary)
{
    CUPEL_TRY(validateTableName(catalog, summary));
    CUPEL_TRY(validateColumnList(catalog, summary.dataset, summary.columns));
    CUPEL_TRY(validateColumnList(catalog, summary.dataset, summary.groupBy));
    if (summary.columns.isEmpty())
        return fail(tr("The summary has no column to summarise."), tr("Choose one."));
    summary.statistics = itemsOf(summary.statistics.toLower()).join('|');
    for (const QString& name : itemsOf(summary.statistics))
        if (!isStatistic(name))
            return fail(
                tr("%1 is not a statistic.").arg(inQuotes(name)),
                tr("Use any of: %1|sum|distinct, or a percentile such as p90.").arg(usualStatistics().join('|')));
    CUPEL_TRY(validateGoldFilter(catalog, summary.dataset, summary.filter));
    CUPEL_TRY(validateAcross(catalog, summary));
    if (summary.top < 0)
        return fail(tr("The top of a summary cannot be %1 groups.").arg(summary.top),
                    tr("Give a number such as 10, or nothing for all."));
    return validateMonth(catalog, summary);
}

Status validate(const Catalog& catalog, const SavedQuery& query)
{
    CUPEL_TRY(validateTableName(catalog, query));
    return query.sql.isEmpty() ? fail(tr("The query is empty."), tr("Write one SELECT.")) : Status();
}

Status validate(const Catalog& catalog, QueryTest& test)
{
    const SavedQuery* query = savedAs<SavedQuery>(catalog, test.dataset, test.query);
    if (!query)
        return fail(tr("A test is of the query %1, which is not there.").arg(inQuotes(test.query)),
                    tr("Save the query, or remove its tests."));
    test.query = query->name;
    if (itemsOf(test.columns).isEmpty() != (test.test == QueryTestKind::NoRows))
        return fail((test.test == QueryTestKind::NoRows ? tr("The test %1 takes no columns.")
                                                        : tr("The test %1 names no column."))
                        .arg(nameOf(test.test)),
                    tr("Only no_rows has none. Split several by |."));
    if (itemsOf(test.values).isEmpty() == (test.test == QueryTestKind::AcceptedValues))
        return fail(tr("The test accepted_values, and no other, needs values."), tr("Write them as a|b|c."));
    return {};
}

void renameInFormulas(Edit& edit, const CanonicalColumn& renamed)
{
    const Catalog before = edit.catalog();
    const Columns columns = before.columnsOf(renamed.dataset);
    const auto update = [&](auto row) {
        if (row.dataset != renamed.dataset || row.formula.isEmpty())
            return;
        row.formula = renameInFormula(row.formula, columns, renamed);
        edit.put(row);
    };
    std::ranges::for_each(before.all<CanonicalColumn>(), update);
    std::ranges::for_each(before.all<RowRule>(), update);
    renameInOutputs(edit, renamed);
    for (Standard standard : before.all<Standard>()) {
        if (standard.dataset != renamed.dataset)
            continue;
        for (QString* text : {&standard.min, &standard.max, &standard.appliesWhen})
            *text = text->isEmpty() ? *text : renameInFormula(*text, columns, renamed);
        edit.put(standard);
    }
}

Status validateDependents(const Edit& edit)
{
    if (std::ranges::none_of(edit.changes(), [](const Change& change) {
            return change.table == CanonicalColumn::table || change.table == SavedQuery::table ||
                   change.table == Summary::table || change.table == UnitFactor::table ||
                   change.table == UnitSpelling::table;
        }))
        return {};
    const Catalog& catalog = edit.catalog();
    const bool deletes = std::ranges::any_of(edit.changes(), [](const Change& change) {
        return change.table == CanonicalColumn::table && change.after.isEmpty();
    });
    if (Status fits = validateFormulas(catalog); !fits)
        return deletes ? fail(tr("A formula uses the column. %1").arg(fits.error().cause),
                              tr("Change or delete that first."))
                       : fits;
    for (Summary summary : catalog.all<Summary>())
        if (const Status fits = validate(catalog, summary); !fits)
            return fail(tr("The summary %1 would not work. %2").arg(inQuotes(summary.name), fits.error().cause),
                        tr("Change or delete it first."));
    for (OutputColumn column : catalog.all<OutputColumn>())
        if (const Status fits = validate(catalog, column); !fits)
            return fail(tr("The output %1 would not work. %2").arg(inQuotes(column.name), fits.error().cause),
                        tr("Change or delete it first."));
    for (Objective objective : catalog.all<Objective>())
        if (const Result<QcTest> test = QcTest::parse(objective.test, objective.check); test && !test->unit.isEmpty())
            if (const Status fits = validate(catalog, objective); !fits)
                return fail(tr("The objective %1 would not work. %2").arg(inQuotes(objective.test), fits.error().cause),
                            tr("Change or delete it first."));
    for (QueryTest test : catalog.all<QueryTest>())
        CUPEL_TRY(validate(catalog, test));
    return {};
}

QString freeTableName(const Catalog& catalog, const QString& dataset, const QString& stem)
{
    QString name = stem;
    for (int attempt = 2; savedAs<Summary>(catalog, dataset, name) || savedAs<SavedQuery>(catalog, dataset, name) ||
                          savedAs<OutputColumn>(catalog, dataset, name);
         ++attempt)
        name = stem + '_' + QString::number(attempt);
    return name;
}

Status renameQuery(Edit& edit, SavedQuery query, const QString& name)
{
    for (QueryTest test : std::vector(edit.catalog().all<QueryTest>())) {
        if (test.dataset == query.dataset && test.query == query.name) {
            test.query = name;
            edit.put(test);
        }
    }
    query.name = name;
    CUPEL_TRY(validate(edit.catalog(), query));
    edit.put(query);
    return {};
}

Status removeSavedTable(Edit& edit, const QString& dataset, const QString& name)
{
    const size_t changes = edit.changes().size();
    const auto isIt = [&](const auto& row) { return row.dataset == dataset && row.name == name; };
    edit.removeIf<Summary>(isIt);
    edit.removeIf<SavedQuery>(isIt);
    edit.removeIf<OutputColumn>(isIt);
    edit.removeIf<QueryTest>([&](const QueryTest& test) { return test.dataset == dataset && test.query == name; });
    if (edit.changes().size() == changes)
        return fail(tr("There is no summary, output or saved query %1.").arg(inQuotes(name)),
                    tr("The tables summaries, outputs and queries list them."));
    edit.setName(tr("Delete the table %1").arg(name));
    return {};
}

} // namespace cupel
