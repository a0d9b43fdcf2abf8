#include "core/query/outputs.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/catalog/categories.h"
#include "core/commands/analysis.h"
#include "core/gold/listings/listings.h"
#include "core/gold/results/result_columns.h"
#include "core/listing/conditions.h"
#include "core/listing/display_format.h"
#include "core/view/sort_filter.h"

namespace cupel {

namespace {

Result<ListingPtr> resultsWithSamples(Tables& tables)
{
    CUPEL_ASSIGN(const ResultsPtr results, Results::of(tables.gold(), tables.job()));
    const TypedTable plain = resultsTable(results);
    const ResultColumns made(results, [results](Rows rows) { return results->at(rows); });
    const Silver* silver = &results->silver();
    std::vector<MadeColumn> columns;
    for (int column = 0; column < std::ssize(plain.columns); ++column)
        columns.push_back(
            {plain.columns[column], [plain, column](Rows rows) { return plain.listing->read(rows, column); }});
    const auto reported = [plain, names = plain.listing->headings()](Rows rows) -> Result<TextColumn> {
        std::vector<TextColumn> parts;
        for (const char* name : {"value", "qualifier", "limit"}) {
            CUPEL_ASSIGN(parts.emplace_back(), plain.listing->read(rows, static_cast<int>(names.lastIndexOf(name))));
        }
        TextColumn cells;
        for (size_t i = 0; i < rows.size(); ++i) {
            const bool isLimit = parts[0][i].empty() && parts[1][i].find_first_of("<>") == 0;
            cells.append({Value{isLimit ? parts[2][i] : parts[0][i], parts[1][i]}.spelled(),
                          parts[0].cell(i).isNumber && !parts[0][i].empty() && parts[1][i].empty()});
        }
        return cells;
    };
    columns.push_back({headed("reported", "As reported", std::nullopt), reported});
    columns.push_back(made.each(headed("limit_unit", "Unit of the limit"), [silver](ResultReader& reader,
                                                                                    const LabResult& result) {
        return reader.limitOf(result).empty() ? std::string() : unitOf(*silver->columns[result.column]).toStdString();
    }));
    const auto sides = [plain, names = plain.listing->headings()](Rows rows) -> Result<TextColumn> {
        CUPEL_ASSIGN(const TextColumn limits, plain.listing->read(rows, static_cast<int>(names.lastIndexOf("limit"))));
        CUPEL_ASSIGN(const TextColumn signs,
                     plain.listing->read(rows, static_cast<int>(names.lastIndexOf("qualifier"))));
        TextColumn cells;
        for (size_t i = 0; i < rows.size(); ++i)
            cells.append(limits[i].empty() ? "" : signs[i].starts_with('>') ? "upper" : "lower");
        return cells;
    };
    columns.push_back({headed("limit_side", "Side of the limit"), sides});
    columns.push_back(made.each(headed("description", "Description"), [silver](ResultReader&, const LabResult& result) {
        return silver->columns[result.column]->description.toStdString();
    }));
    for (int column = 0; column < std::ssize(silver->columns); ++column)
        if (const CanonicalColumn& own = *silver->columns[column]; describesSample(own) && !own.isKey && !isRole(own))
            columns.push_back(made.each(
                {own.name,
                 isNumeric(own.type) ? std::nullopt : std::optional(own.type),
                 unitOf(own),
                 own.description,
                 {},
                 formatOf(own)},
                [column](ResultReader& reader, const LabResult& result) { return reader.about(result, column); }));
    return typedTableOf(results->total(), std::move(columns), made.subjects()).listing;
}

class OutputListing : public Listing {
public:
    static Result<ListingPtr> of(ListingPtr source, const OutputColumns& columns, const Units& units)
    {
        auto listing = std::make_shared<OutputListing>();
        listing->m_source = std::move(source);
        for (const OutputColumn& column : columns)
            CUPEL_TRY(listing->add(column, units));
        return listing;
    }

    TypedColumns columns() const override { return m_columns; }
    int64_t rowCount() const override { return m_source->rowCount(); }

    Subject subjectAt(CellPosition cell) const override
    {
        const std::vector<int>& inputs = m_parts[cell.column].inputs;
        return inputs.empty() ? Subject() : m_source->subjectAt({cell.row, inputs.front()});
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        const Part& part = m_parts[column];
        return part.definition.column.isEmpty() ? Listing::marks(rows, column)
                                                : m_source->marks(rows, part.inputs.front());
    }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        const Part& part = m_parts[column];
        std::vector<TextColumn> inputs;
        for (const int input : part.inputs) {
            CUPEL_ASSIGN(inputs.emplace_back(), m_source->read(rows, input));
        }
        if (!part.conversion.isIdentity())
            inputs.front() = converted(inputs.front(), part.conversion);
        if (!part.definition.column.isEmpty() && part.words.empty())
            return std::move(inputs.front());
        TextColumn cells;
        const std::string constant = part.definition.constant.toStdString();
        for (size_t i = 0; i < rows.size(); ++i) {
            const std::string text = !part.definition.pattern.isEmpty() ? filled(part, inputs, i)
                                     : inputs.empty()                   ? constant
                                                                        : std::string(inputs.front()[i]);
            auto word = part.words.find(text);
            word = word == part.words.end() && !text.empty() ? part.words.find("*") : word;
            const bool isNumber =
                part.definition.pattern.isEmpty() &&
                (inputs.empty() ? !text.empty() && isPlainDecimal(text) : inputs.front().cell(i).isNumber);
            cells.append(word == part.words.end() ? CellText{text, isNumber} : CellText{word->second});
        }
        return cells;
    }

private:
    struct Part {
        OutputColumn definition;
        std::vector<int> inputs;
        /// What stands before each input of a pattern, and after the last.
        std::vector<std::string> between;
        std::map<std::string, std::string, std::less<>> words;
        Conversion conversion;
    };

    static std::string filled(const Part& part, const std::vector<TextColumn>& inputs, size_t row)
    {
        const DisplayFormat format(part.definition.format);
        std::string text = part.between.front();
        for (size_t i = 0; i < inputs.size(); ++i)
            text.append(format.show(inputs[i][row]).toStdString()).append(part.between[i + 1]);
        return text;
    }

    static TextColumn converted(const TextColumn& cells, const Conversion& conversion)
    {
        TextColumn all;
        for (size_t i = 0; i < cells.size(); ++i) {
            Value value = Value::fromSpelled(cells[i]);
            const std::string number = isPlainDecimal(value.text) ? conversion.of(value.text) : std::string(value.text);
            value.text = number;
            all.append({value.spelled(), cells.cell(i).isNumber});
        }
        return all;
    }

    /// To the unit that the receiver's heading names, if it names one.
    static Result<Conversion> conversionFor(const OutputColumn& column, const TypedColumn& source, const Units& units)
    {
        const QString wanted =
            source.unit.isEmpty() || column.column.isEmpty() ? QString() : units.inName(column.heading, source.unit);
        if (wanted.isEmpty() || !units.isListed(wanted))
            return Conversion();
        if (const std::optional<Conversion> conversion = units.between(source.unit, wanted))
            return *conversion;
        return fail(tr("The heading %1 asks for %2, but %3 is in %4, which does not convert to that.")
                        .arg(inQuotes(column.heading), wanted, source.name, source.unit),
                    tr("Use a computed column in that unit, or take the unit out of the heading."));
    }

    Status add(const OutputColumn& column, const Units& units)
    {
        static const QRegularExpression braced(R"(\{[^{}]+\})");
        const TypedColumns all = m_source->columns();
        Part& part = m_parts.emplace_back(Part{column});
        for (const QString& name :
             column.column.isEmpty() ? columnsInPattern(column.pattern) : QStringList{column.column}) {
            part.inputs.push_back(static_cast<int>(namesOf(all).indexOf(name)));
            if (part.inputs.back() < 0)
                return fail(tr("The output %1 takes %2 from %3, which has no such column.")
                                .arg(inQuotes(column.name), inQuotes(name), column.source),
                            tr("It has: %1.").arg(namesOf(all).join(", ")));
        }
        if (!part.inputs.empty()) {
            CUPEL_ASSIGN(part.conversion, conversionFor(column, all[part.inputs.front()], units));
        }
        for (const QString& text : column.pattern.split(braced))
            part.between.push_back(text.toStdString());
        CUPEL_ASSIGN(const auto words, parseVocabulary(column.vocabulary));
        for (const auto& [from, to] : words)
            part.words[from.toStdString()] = to.toStdString();
        TypedColumn& typed = m_columns.emplace_back(TypedColumn{column.heading, std::nullopt});
        if (!column.column.isEmpty() && words.empty())
            typed.type = part.conversion.isIdentity() || !all[part.inputs.front()].type ? all[part.inputs.front()].type
                                                                                        : DataType::Numeric;
        typed.format = column.pattern.isEmpty() ? column.format : QString();
        return {};
    }

    ListingPtr m_source;
    std::vector<Part> m_parts;
    TypedColumns m_columns;
};

} // namespace

Result<ListingPtr> tableToShow(Tables& tables, const QString& name)
{
    const Catalog& catalog = tables.snapshot()->catalog();
    const QString& dataset = tables.silver()->dataset;
    if (const OutputColumns columns = columnsOfOutput(catalog, dataset, name); !columns.empty())
        return outputListing(tables, columns);
    if (name == "results" && !savedAs<Summary>(catalog, dataset, name) && !savedAs<SavedQuery>(catalog, dataset, name))
        return resultsWithSamples(tables);
    if (name != "gold")
        return tables.named(name).map([](const TypedTable& table) { return table.listing; });
    CUPEL_ASSIGN(const SnapshotPtr merged, hasStandards(catalog, dataset) ? tables.merged() : tables.snapshot());
    return goldListing(merged->gold, nullptr, false, nullptr, merged->quality);
}

Result<ListingPtr> outputListing(Tables& tables, const OutputColumns& columns)
{
    if (columns.empty())
        return listingOf({}, {});
    if (savedAs<OutputColumn>(tables.snapshot()->catalog(), tables.silver()->dataset, columns.front().source))
        return fail(tr("An output cannot be made from another."),
                    tr("Give the output %1 another name.").arg(inQuotes(columns.front().source)));
    CUPEL_ASSIGN(ListingPtr rows, tableToShow(tables, columns.front().source));
    QStringList filters;
    for (const OutputColumn& column : columns)
        filters << column.filter;
    CUPEL_ASSIGN(const Conditions conditions, parseConditions(filters.join(';')));
    CUPEL_ASSIGN(rows, viewOf(rows, {.conditions = conditions}, {}, tables.job()));
    // Sorting is stable, so the first column that is sorted by goes last.
    for (auto column = columns.rbegin(); column != columns.rend(); ++column) {
        if (column->order == SortOrder::None)
            continue;
        CUPEL_ASSIGN(rows, viewOf(rows, {},
                                  {static_cast<int>(rows->headings().indexOf(column->column)),
                                   column->order == SortOrder::Descending},
                                  tables.job()));
    }
    return OutputListing::of(rows, columns, Units(tables.snapshot()->catalog().all<UnitSpelling>()));
}

Result<QStringList> gapsOfOutput(const Listing& listing, const OutputColumns& columns, const Job& job)
{
    QStringList gaps;
    for (const OutputColumn& column : columns) {
        CUPEL_ASSIGN(const std::vector<uint32_t> empty,
                     column.isRequired ? rowsMeeting(listing, {{column.heading, {QString()}, false}}, job)
                                       : std::vector<uint32_t>());
        if (!empty.empty())
            gaps << tr("%1 (%2)").arg(column.heading, std::ssize(empty) == listing.rowCount()
                                                          ? tr("every row")
                                                          : counted(std::ssize(empty), tr("%1 row"), tr("%1 rows")));
    }
    return gaps;
}

Result<QString> describeGapsOf(Tables& tables, const QString& name)
{
    const OutputColumns columns = columnsOfOutput(tables.snapshot()->catalog(), tables.silver()->dataset, name);
    if (std::ranges::none_of(columns, &OutputColumn::isRequired))
        return QString();
    CUPEL_ASSIGN(const ListingPtr listing, outputListing(tables, columns));
    CUPEL_ASSIGN(const QStringList gaps, gapsOfOutput(*listing, columns, tables.job()));
    return gaps.isEmpty() ? QString() : tr("Required in %1, and still empty: %2.").arg(name, gaps.join(", "));
}

} // namespace cupel
