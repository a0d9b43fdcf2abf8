#include "core/commands/outputs.h"

#include "core/catalog/commands.h"
#include "core/commands/analysis.h"
#include "core/listing/conditions.h"
#include "core/listing/display_format.h"

namespace cupel {

namespace {

/// The name that the source has for a column that is given by its name or its id.
Result<QString> nameInSource(const Catalog& catalog, const OutputColumn& own, const QString& name)
{
    static const QStringList ofResults = QString("canonical_column_name value qualifier limit unit limit_unit reported "
                                                 "limit_side description vendor_id file_name sheet cell qualification")
                                             .split(' ');
    if (name.isEmpty() || (own.source != "gold" && own.source != "results") ||
        (own.source == "results" && ofResults.contains(name)))
        return name;
    if (const CanonicalColumn* stem = catalog.columnCalled(own.dataset, name.section('_', 0, -2));
        stem && name.endsWith("_qualifier") && !catalog.columnCalled(own.dataset, name))
        return stem->name + "_qualifier";
    return existingColumn(catalog, own.dataset, name).map([](const CanonicalColumn* column) { return column->name; });
}

QString renamedInFilter(const QString& filter, const QString& from, const QString& to)
{
    Conditions conditions = parseConditions(filter).value_or(Conditions());
    for (Condition& condition : conditions)
        condition.column = condition.column == from ? to : condition.column;
    return spellConditions(conditions);
}

} // namespace

QString tableNameFor(const QString& title)
{
    static const QRegularExpression marks(R"(\p{M})");
    static const QRegularExpression other("[^a-z0-9_]+");
    return title.normalized(QString::NormalizationForm_D)
        .remove(marks)
        .toLower()
        .replace(other, " ")
        .trimmed()
        .replace(' ', '_');
}

OutputColumns columnsOfOutput(const Catalog& catalog, const QString& dataset, const QString& name)
{
    OutputColumns columns;
    std::ranges::copy_if(catalog.all<OutputColumn>(), std::back_inserter(columns),
                         [&](const OutputColumn& one) { return one.dataset == dataset && one.name == name; });
    std::ranges::stable_sort(columns, {}, &OutputColumn::position);
    return columns;
}

QStringList columnsInPattern(const QString& pattern)
{
    static const QRegularExpression braced(R"(\{([^{}]+)\})");
    QStringList names;
    for (const QRegularExpressionMatch& match : braced.globalMatch(pattern))
        names << match.captured(1);
    return names;
}

Result<std::vector<std::pair<QString, QString>>> parseVocabulary(const QString& text)
{
    std::vector<std::pair<QString, QString>> entries;
    for (const QString& entry : text.isEmpty() ? QStringList() : splitUnescaped(text, '|')) {
        const QStringList sides = splitUnescaped(entry, '=');
        if (sides.size() != 2)
            return fail(tr("%1 does not say what a value becomes.").arg(inQuotes(entry)),
                        tr("Write from=to, and split several by |. Put a backslash before a = or | in a value."));
        entries.emplace_back(unescaped(sides[0]), unescaped(sides[1]));
    }
    return entries;
}

QString spellVocabulary(const std::vector<std::pair<QString, QString>>& entries)
{
    QStringList parts;
    for (const auto& [from, to] : entries)
        parts << escapedForList(from) + '=' + escapedForList(to);
    return parts.join('|');
}

Status validate(const Catalog& catalog, OutputColumn& column)
{
    column.name = tableNameFor(column.name).isEmpty() ? column.name : tableNameFor(column.name);
    column.source = column.source.toLower();
    CUPEL_TRY(checkTableName(catalog, column.dataset, column.name,
                             savedAs<OutputColumn>(catalog, column.dataset, column.name)));
    static const QStringList ownSources{"gold", "results", "exceedances", "qc", "records", "findings"};
    if (!ownSources.contains(column.source) && !savedAs<Summary>(catalog, column.dataset, column.source) &&
        !savedAs<SavedQuery>(catalog, column.dataset, column.source))
        return fail(tr("An output cannot be made from %1.").arg(inQuotes(column.source)),
                    tr("Name a summary, a saved query, or one of: %1.").arg(ownSources.join(", ")));
    if (column.name == column.source || column.heading.isEmpty())
        return fail(tr("A column of an output needs a heading, and the output a name of its own."), tr("Give them."));
    if (!column.column.isEmpty() + !column.constant.isEmpty() + !column.pattern.isEmpty() > 1)
        return fail(tr("%1 has more than one of a column, a constant and a pattern.").arg(inQuotes(column.heading)),
                    tr("Keep one."));
    int64_t last = 0;
    for (const OutputColumn& other : catalog.all<OutputColumn>()) {
        if (other.dataset != column.dataset || other.name != column.name || other.id == column.id)
            continue;
        if (other.source != column.source)
            return fail(tr("The output %1 is made from %2, and so cannot have a column of %3.")
                            .arg(inQuotes(column.name), other.source, column.source),
                        tr("Give all its rows one table, or delete it first."));
        last = std::max(last, other.position);
    }
    column.position = column.position > 0 ? column.position : last + 1;
    CUPEL_ASSIGN(column.column, nameInSource(catalog, column, column.column));
    for (const QString& name : columnsInPattern(column.pattern)) {
        CUPEL_ASSIGN(const QString own, nameInSource(catalog, column, name));
        column.pattern.replace('{' + name + '}', '{' + own + '}');
    }
    CUPEL_ASSIGN(Conditions conditions, parseConditions(column.filter));
    for (Condition& condition : conditions) {
        CUPEL_ASSIGN(condition.column, nameInSource(catalog, column, condition.column));
    }
    column.filter = spellConditions(conditions);
    CUPEL_TRY(parseVocabulary(column.vocabulary));
    return DisplayFormat::validate(column.format);
}

Status saveOutput(Edit& edit, const QString& former, OutputColumns columns)
{
    if (columns.empty())
        return fail(tr("The output has no columns."), tr("Add one."));
    const QString dataset = columns.front().dataset;
    edit.removeIf<OutputColumn>([&](const OutputColumn& old) { return old.dataset == dataset && old.name == former; });
    CUPEL_TRY(checkTableName(edit.catalog(), dataset, tableNameFor(columns.front().name), nullptr));
    QSet<QString> headings;
    for (OutputColumn& column : columns) {
        if (headings.contains(column.heading))
            return fail(tr("Two columns have the heading %1.").arg(inQuotes(column.heading)), tr("Change one."));
        headings << column.heading;
        column.id = 0;
        column.position = 0;
        CUPEL_TRY(validate(edit.catalog(), column));
        edit.put(column);
    }
    edit.setName(tr("Save the output %1").arg(columns.front().name));
    return {};
}

void renameInOutputs(Edit& edit, const CanonicalColumn& renamed)
{
    const CanonicalColumn* old = edit.catalog().columnCalled(renamed.dataset, renamed.columnId);
    const QString from = old ? old->name : renamed.name;
    for (OutputColumn column : std::vector(edit.catalog().all<OutputColumn>())) {
        if (column.dataset != renamed.dataset)
            continue;
        if (column.column == from || column.column == from + "_qualifier")
            column.column.replace(0, from.size(), renamed.name);
        column.pattern.replace('{' + from + '}', '{' + renamed.name + '}');
        // In results, the name is also a value: one that a filter or a vocabulary may have.
        Conditions conditions =
            parseConditions(renamedInFilter(column.filter, from, renamed.name)).value_or(Conditions());
        for (Condition& condition : conditions)
            if (condition.column == "canonical_column_name")
                std::ranges::replace(condition.values, from, renamed.name);
        column.filter = spellConditions(conditions);
        auto entries = parseVocabulary(column.vocabulary).value_or(std::vector<std::pair<QString, QString>>());
        for (auto& entry : entries)
            entry.first = column.column == "canonical_column_name" && entry.first == from ? renamed.name : entry.first;
        column.vocabulary = spellVocabulary(entries);
        edit.put(column);
    }
    for (Summary summary : std::vector(edit.catalog().all<Summary>())) {
        summary.filter =
            summary.dataset == renamed.dataset ? renamedInFilter(summary.filter, from, renamed.name) : summary.filter;
        edit.put(summary);
    }
}

} // namespace cupel
