#include "core/advise/steps/long_guess.h"
#include "core/advise/steps/step_finders.h"
#include "core/base/word_list.h"
#include "core/bronze/deliveries.h"
#include "core/gold/quality/objectives.h"
#include "core/read/layout/fields.h"

namespace cupel {
namespace {

QString describeLongForm(const LongForm& form)
{
    QStringList parts{(form.names.size() > 1 ? tr("%1 name it") : tr("%1 names it")).arg(form.names.join(tr(" and "))),
                      tr("%1 holds it").arg(form.value)};
    if (!form.flag.isEmpty())
        parts << tr("%1 flags it").arg(form.flag);
    if (!form.limit.isEmpty())
        parts << tr("%1 is its limit").arg(form.limit);
    return parts.join(", ");
}

/// Sheets of one file share a feed only until one of them changes, so each is laid out by itself.
Command layingOut(const BronzePtr& bronze, const Scope& tables, const std::function<Layout(int table)>& layoutOf,
                  const QString& name)
{
    std::vector<std::pair<int, Layout>> layouts;
    for (const int table : tables)
        layouts.emplace_back(table, layoutOf(table));
    return [bronze, layouts, name](Edit& edit) -> Status {
        for (const auto& [table, layout] : layouts)
            CUPEL_TRY(setLayout(edit, *bronze, table, layout));
        edit.setName(name);
        return {};
    };
}

bool isInEarlierTable(const Bronze& bronze, int index, CellPosition cell)
{
    for (int other = index - 1; other >= 0 && bronze.table(other).grid == bronze.table(index).grid; --other)
        if (bronze.table(other).layout.area().contains(cell))
            return true;
    return false;
}

/// The labelled values above a table that are not yet its attributes; with `onlyDates`, those that are dates.
Result<std::vector<Field>> unusedFields(const Bronze& bronze, int index, bool onlyDates)
{
    const Table& table = bronze.table(index);
    return lookAt(*bronze.store, *table.grid, [&](const SheetView& sheet) -> Result<std::vector<Field>> {
        std::vector<Field> fields = fieldsAbove(sheet, table.layout);
        std::erase_if(fields, [&](const Field& field) {
            std::string buffer;
            const Value value =
                readValue({valueOfField(field, trimmed(sheet.cell(field.cell)))}, DataType::Date, {}, buffer);
            return isInEarlierTable(bronze, index, field.cell) || attributeNamed(table, field.name) >= 0 ||
                   (onlyDates && !value.isPresent() && value.problem != Problem::UnclearDate);
        });
        return fields;
    });
}

Status proposeField(StepFinding& finding, const Scope& feed, int column, const QString& label)
{
    const CanonicalColumn& definition = *finding.silver->columns[column];
    std::map<int, Layout> layouts;
    Scope tables;
    for (const int table : feed) {
        CUPEL_ASSIGN(const std::vector<Field> fields, finding.silver->tables[table].columns[column]
                                                          ? std::vector<Field>()
                                                          : unusedFields(finding.bronze, table, false));
        if (const auto field = std::ranges::find(fields, label, &Field::name); field != fields.end()) {
            (layouts[table] = finding.bronze.table(table).layout).fields.push_back(*field);
            tables.push_back(table);
        }
    }
    NextStep step = finding.stepAbout(StepKind::Field, tables, label + '\n' + definition.columnId);
    step.summary = tr("No column gives %1, but %2 stands above the table.").arg(definition.name, inQuotes(label));
    const Command layOut = layingOut(finding.silver->bronze, tables, [&](int table) { return layouts[table]; }, {});
    step.answers = {{tr("Use it"),
                     [layOut, from = AttributeRef{definition.dataset, step.vendor, label}, id = definition.columnId](
                         Edit& edit) { return layOut(edit).and_then([&] { return mapAttribute(edit, from, id); }); }}};
    finding.add(std::move(step));
    return {};
}

/// The column that a label is mapped to for the vendor, or that has its name; or -1.
int columnOfLabel(const Silver& silver, const QString& vendor, const QString& label)
{
    const QString folded = foldName(label);
    for (const Mapping& mapping : silver.bronze->catalog->all<Mapping>())
        if (mapping.vendor == vendor && mapping.dataset == silver.dataset && foldName(mapping.attribute) == folded)
            return silver.columnIndex(mapping.columnId);
    const auto named =
        std::ranges::find(silver.columns, folded, [](const CanonicalColumn* column) { return foldName(column->name); });
    return named == silver.columns.end() ? -1 : static_cast<int>(named - silver.columns.begin());
}

} // namespace

Status findOtherTables(StepFinding& finding)
{
    static const QRegularExpression section = WordList("headings of other sections").pattern("\\b%1\\b");
    const Bronze& bronze = finding.bronze;
    std::map<int64_t, std::array<Scope, 2>> reports;
    for (const Scope& feed : finding.feeds())
        for (const int table : feed)
            if (const Grid& grid = *bronze.table(table).grid; !grid.pageParts.empty())
                reports[bronze.tables[table].delivery->id][grid.sheet.contains(section) ? 1 : 0].push_back(table);
    for (const auto& [delivery, tables] : reports) {
        const auto& [results, others] = tables;
        if (results.empty() || others.empty())
            continue;
        const auto recordsOf = [&](int table) { return bronze.table(table).recordCount; };
        QStringList names;
        for (const int table : others)
            names << bronze.table(table).grid->sheet;
        names.removeDuplicates();
        NextStep step = finding.stepAbout(StepKind::OtherTables, others, names.join('\n'));
        step.isConfident = std::ranges::any_of(
            results, [&](int table) { return recordsOf(table) > 0 && bronze.table(table).width > 2; });
        step.summary =
            tr("Beside its results, %1 has summaries or the laboratory's own checks, which would count as results: %2.")
                .arg(bronze.tables[others.front()].delivery->fileName, someOf(names));
        step.answers = {
            {tr("Leave them out"), [of = finding.silver->bronze, tables = others](Edit& edit) -> Status {
                 for (const int table : tables)
                     CUPEL_TRY(setDataset(edit, *of, table, {}));
                 edit.setName(
                     tr("Leave out the summaries and checks of %1").arg(of->tables[tables.front()].delivery->fileName));
                 return {};
             }}};
        if (finding.add(std::move(step)))
            for (const int table : others)
                finding.unsettled.set(table);
    }
    return {};
}

Status findLongLayouts(StepFinding& finding)
{
    const Bronze& bronze = finding.bronze;
    for (Scope tables : finding.feeds()) {
        std::erase_if(tables, [&](int table) {
            return bronze.table(table).layout.longForm.isSet() ||
                   (finding.unsettled.test(table) && !bronze.table(table).grid->pageParts.empty() &&
                    bronze.table(table).layout.likelyShape.isEmpty());
        });
        if (tables.empty())
            continue;
        const int largest = std::ranges::max(tables, {}, [&](int table) { return bronze.table(table).recordCount; });
        CUPEL_ASSIGN(const RecordSample* sample, finding.sampleOf(largest));
        const auto [form, isConfident] = guessLongForm(bronze, largest, *sample);
        const QStringList parts = form.names + QStringList{form.value, form.unit, form.flag, form.limit};
        std::erase_if(tables, [&, value = form.value](int table) {
            const auto lacks = [&](const QString& name) {
                return !name.isEmpty() && attributeNamed(bronze.table(table), name) < 0;
            };
            return value.isEmpty() || std::ranges::any_of(parts, lacks) ||
                   finding.silver->tables[table].feedsColumn(attributeNamed(bronze.table(table), value));
        });
        const Result<QStringList> examples = tables.empty() ? fail({}) : finishedResults(bronze, largest, form);
        if (!examples)
            continue;
        NextStep step = finding.stepAbout(StepKind::LongLayout, tables, form.names.front() + '\n' + form.value);
        step.isConfident = isConfident;
        step.table = largest;
        step.summary = tr("%1 one result per row: %2. %3")
                           .arg(step.fileName.isEmpty() ? tr("These %1 tables have").arg(tables.size())
                                                        : tr("%1 has").arg(step.fileName),
                                describeLongForm(form), examples->mid(0, 2).join("; "));
        const auto withForm = [&, &chosen = form](int table) {
            Layout layout = bronze.table(table).layout;
            layout.longForm = chosen;
            return layout;
        };
        step.answers = {{tr("Use this"), layingOut(finding.silver->bronze, tables, withForm,
                                                   tr("Read the files of %1 as one result per row").arg(step.vendor))}};
        if (finding.add(std::move(step)))
            for (const int table : tables)
                finding.unsettled.set(table);
    }
    return {};
}

Status findFields(StepFinding& finding)
{
    const Silver& silver = *finding.silver;
    const int ofDates = samplingDateColumn(silver);
    for (const Scope& feed : finding.feeds()) {
        std::map<int, QString> labelOfColumn;
        const SilverTable& latest = silver.tables[feed.back()];
        CUPEL_ASSIGN(const std::vector<Field> unused, unusedFields(finding.bronze, feed.back(), false));
        for (const Field& field : latest.fate == Fate::Unmapped ? std::span<const Field>() : unused)
            if (const int column = columnOfLabel(silver, silver.deliveryOf(feed.back()).vendor, field.name);
                column >= 0 && !latest.columns[column] && silver.columns[column]->formula.isEmpty())
                labelOfColumn.emplace(column, field.name);
        if (const auto lacking = std::ranges::find_if(
                feed, [&](int table) { return ofDates >= 0 && !silver.tables[table].columns[ofDates]; });
            lacking != feed.end()) {
            CUPEL_ASSIGN(const std::vector<Field> dates, unusedFields(finding.bronze, *lacking, true));
            QStringList labels;
            for (const Field& field : dates)
                labels << field.name;
            if (const std::vector<int> likely = slotsNamed(labels, "names of samples"); !dates.empty())
                labelOfColumn.emplace(ofDates, labels[likely.empty() ? 0 : likely.front()]);
        }
        for (const auto& [column, label] : labelOfColumn)
            CUPEL_TRY(proposeField(finding, feed, column, label));
    }
    return {};
}

} // namespace cupel
