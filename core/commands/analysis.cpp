#include "core/commands/analysis.h"

#include "core/base/text.h"
#include "core/catalog/commands.h"
#include "core/gold/summaries/summary.h"

#include "core/commands/quality.h"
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

/// It becomes the name of a table in SQL, of a file and of a sheet.
template <class T>
Status validateTableName(const Catalog& catalog, const T& row)
{
    static const QRegularExpression plain(R"(^(?!sqlite_)[a-z][a-z0-9_]{0,30}\z)");
    if (!row.name.contains(plain))
        return fail(tr("%1 cannot be the name of a table.").arg(inQuotes(row.name)),
                    tr("Use up to 31 small letters, digits and _, such as ph_by_vendor."));
    const void* summary = savedAs<Summary>(catalog, row.dataset, row.name);
    const void* query = savedAs<SavedQuery>(catalog, row.dataset, row.name);
    const void* own = catalog.find<T>(row.id);
    if (reservedNames.contains(row.name) || row.name.startsWith("about") || (summary && summary != own) ||
        (query && query != own))
        return fail(tr("There is already a table %1.").arg(inQuotes(row.name)), tr("Choose another name."));
    return {};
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
        if (!statisticNames().contains(name))
            return fail(tr("%1 is not a statistic.").arg(inQuotes(name)),
                        tr("Use any of: %1.").arg(statisticNames().join('|')));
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
                   change.table == UnitFactor::table || change.table == UnitSpelling::table;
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
    for (int attempt = 2; savedAs<Summary>(catalog, dataset, name) || savedAs<SavedQuery>(catalog, dataset, name);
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
    edit.removeIf<QueryTest>([&](const QueryTest& test) { return test.dataset == dataset && test.query == name; });
    if (edit.changes().size() == changes)
        return fail(tr("There is no summary or saved query %1.").arg(inQuotes(name)),
                    tr("The tables summaries and queries list them."));
    edit.setName(tr("Delete the table %1").arg(name));
    return {};
}

} // namespace cupel
