#include "core/load/output_templates.h"

#include "core/bronze/incoming.h"
#include "core/bronze/reading.h"
#include "core/catalog/categories.h"
#include "core/gold/quality/objectives.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"
#include "core/read/layout/fields.h"
#include "core/read/layout/header.h"
#include <QDir>

namespace cupel {

namespace {

const QString outputsFolder = QStringLiteral(":/outputs");

/// What the `@` names of a built-in output stand for; empty where the dataset has no such column.
std::map<QString, QString> partsOfSample(const Silver& silver)
{
    const auto firstThat = [&](const auto& fits) {
        const auto found = std::ranges::find_if(silver.columns, fits);
        return found == silver.columns.end() ? QString() : (*found)->name;
    };
    const int date = samplingDateColumn(silver);
    const auto isNamed = [](const CanonicalColumn* column, const char* list) {
        return !slotsNamed({column->name}, list).empty();
    };
    const QString site =
        firstThat([&](const CanonicalColumn* one) { return describesSample(*one) && isNamed(one, "names of sites"); });
    return {{"@site", site.isEmpty()
                          ? firstThat([](const CanonicalColumn* one) { return one->isKey && !hasDate(one->type); })
                          : site},
            {"@date", date < 0 ? QString() : silver.columns[date]->name},
            {"@role", firstThat([](const CanonicalColumn* one) { return isRole(*one); })},
            {"@method", firstThat([&](const CanonicalColumn* one) {
                 return isDetail(*one) && isNamed(one, "names of methods");
             })}};
}

} // namespace

QStringList builtInOutputs()
{
    return QDir(outputsFolder).entryList().replaceInStrings(".csv", "");
}

Result<OutputColumns> builtInOutput(const Silver& silver, const QString& name)
{
    const CatalogTable& table = *catalogTable(OutputColumn::table);
    CUPEL_ASSIGN(const LoadedRows loaded,
                 readRows(outputsFolder + '/' + name + ".csv", {}, table.headings(), {"heading"}));
    const std::map<QString, QString> parts = partsOfSample(silver);
    Edit scratch{Catalog()};
    OutputColumns columns;
    for (const LoadedRow& row : loaded.rows) {
        CUPEL_ASSIGN(const Row cells, storedCells(scratch, silver.dataset, table.fields, row));
        OutputColumn& column =
            columns.emplace_back(OutputColumn{.dataset = silver.dataset, .name = name, .source = "results"});
        assign(column, cells);
        if (column.column == "@role" && parts.at("@role").isEmpty()) {
            const auto words = parseVocabulary(std::exchange(column.vocabulary, {}));
            column.constant = words && !words->empty() ? words->front().second : QString();
        }
        for (const auto& [mark, own] : parts) {
            column.column = column.column == mark ? own : column.column;
            column.pattern.replace(own.isEmpty() ? QRegularExpression(":?\\{" + mark + "\\}")
                                                 : QRegularExpression("\\{" + mark + "\\}"),
                                   own.isEmpty() ? QString() : '{' + own + '}');
        }
    }
    return columns;
}

Result<std::vector<TemplateSheet>> sheetsOfTemplate(const QString& path, const Job& job)
{
    constexpr int64_t rowsRead = 50;
    CUPEL_ASSIGN(const std::vector<IncomingFile> files, filesAt(path, {}));
    if (files.empty())
        return fail(tr("There is no file there."), tr("Choose the receiver's template."), path);
    ChunkStore store;
    CUPEL_ASSIGN(
        const FileReading reading,
        readFile(store, {.fileName = files.front().name, .open = files.front().open, .rowLimit = rowsRead}, job));
    std::vector<TemplateSheet> sheets;
    for (const FoundTable& found : reading.tables) {
        TemplateSheet sheet{found.table->grid->sheet};
        for (const Attribute& attribute : found.table->attributes)
            if (!attribute.isNamedByPlace && attribute.isInTable())
                sheet.headings << attribute.name.trimmed();
        if (!sheet.headings.isEmpty() && std::ranges::count(sheets, sheet.name, &TemplateSheet::name) == 0)
            sheets.push_back(sheet);
    }
    if (sheets.empty())
        return fail(tr("The file has no row of headings."), tr("Choose the receiver's template."), path);
    std::ranges::stable_sort(sheets, std::greater(), [](const TemplateSheet& sheet) { return sheet.headings.size(); });
    return sheets;
}

OutputColumns outputFor(const Silver& silver, const TemplateSheet& sheet, const QString& name)
{
    OutputColumns known;
    for (const QString& builtIn : builtInOutputs()) {
        const OutputColumns own = builtInOutput(silver, builtIn).value_or(OutputColumns());
        if (std::ranges::count_if(own, [&](const OutputColumn& one) { return sheet.headings.contains(one.heading); }) *
                2 >
            sheet.headings.size())
            known = own;
    }
    OutputColumns columns;
    for (const QString& heading : sheet.headings) {
        const auto same = std::ranges::find(known, heading, &OutputColumn::heading);
        OutputColumn& column = columns.emplace_back(
            same != known.end() ? *same
                                : OutputColumn{.dataset = silver.dataset,
                                               .source = known.empty() ? "gold" : known.front().source,
                                               .heading = heading,
                                               .isRequired = heading.endsWith('*')});
        column.name = name;
        const QString wanted = foldName(QString(heading).remove('*'));
        for (const CanonicalColumn* own : silver.columns) {
            const QStringList names = itemsOf(own->synonyms) << own->name;
            if (known.empty() && column.column.isEmpty() && isInWideGold(*own) &&
                std::ranges::count(names, wanted, foldName) > 0)
                column.column = own->name;
        }
    }
    return columns;
}

} // namespace cupel
