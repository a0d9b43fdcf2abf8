#include "core/base/text.h"
#include "core/gold/lineage/provenance.h"
#include "core/gold/lineage/value_steps.h"
#include "core/gold/listings/listings.h"
#include "core/gold/results/result_reader.h"
#include "core/listing/display_format.h"
#include "core/silver/values/currencies.h"
#include <QSet>

namespace cupel {
namespace {

/// Empty unless each row has a key of its own with every part filled, as databases demand.
QStringList primaryKeyOf(const Gold& gold)
{
    const Silver& silver = gold.silver();
    QStringList names;
    for (const int column : silver.mergesByKey() ? silver.keyColumns : std::vector<int>()) {
        const bool isInEveryRecord = std::ranges::all_of(silver.scope, [&](int table) {
            const SilverTable& state = silver.tables[table];
            return state.keys && !state.keys->unkeyed.any() && state.columns[column] &&
                   state.columns[column]->present.count() == silver.bronze->table(table).recordCount;
        });
        for (int64_t row = 0; !isInEveryRecord && row < gold.rowCount(); ++row)
            if (const auto [table, record] = silver.records.find(gold.membersOf(row).front());
                gold.winnerOf(row, column) < 0 || !silver.tables[table].keys ||
                silver.tables[table].keys->unkeyed.test(record))
                return {};
        names << silver.columns[column]->name;
    }
    return names;
}

class GoldListing : public Listing {
public:
    GoldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance, RowRuleResultsPtr rowRules, QualityPtr quality)
        : m_gold(std::move(gold)), m_overlaps(std::move(overlaps)), m_rowRules(std::move(rowRules)),
          m_quality(std::move(quality))
    {
        const std::vector<const CanonicalColumn*>& columns = m_gold->silver().columns;
        QSet<QString> taken;
        for (const CanonicalColumn* column : columns)
            taken << column->name;
        const auto addExtra = [&](int column, Shows shows, const char* suffix) {
            QString name = columns[column]->name + suffix;
            while (taken.contains(name))
                name += '_';
            taken << name;
            m_parts.push_back({column, shows, name});
        };
        for (int column = 0; column < std::ssize(columns); ++column) {
            if (!isInWideGold(*columns[column]))
                continue;
            m_parts.push_back({column, Shows::Value, columns[column]->name});
            if (columns[column]->nonDetects == ShownNonDetects::QualifierColumn)
                addExtra(column, Shows::Qualifier, "_qualifier");
        }
        for (int column = 0; withProvenance && column < std::ssize(columns); ++column)
            if (isInWideGold(*columns[column]))
                addExtra(column, Shows::Source, "_source");
        const Silver& silver = m_gold->silver();
        for (Part& part : m_parts)
            part.isUnfilled =
                columns[part.column]->formula.isEmpty() && std::ranges::none_of(silver.scope, [&](int table) {
                    const ColumnScanPtr& scan = silver.tables[table].columns[part.column];
                    return scan && silver.tables[table].isCurrent() && scan->present.any();
                });
    }

    /// A column of numbers that shows its non-detects as they were reported may turn out to be text.
    TypedColumns columns() const override
    {
        std::vector<TypedColumn> typed;
        for (const Part& part : m_parts) {
            const CanonicalColumn& column = *m_gold->silver().columns[part.column];
            typed.push_back(part.shows != Shows::Value
                                ? TypedColumn{part.name}
                                : TypedColumn{part.name,
                                              isNumeric(column.type) ? std::nullopt : std::optional(column.type),
                                              unitOf(column),
                                              column.description,
                                              {},
                                              formatOf(column),
                                              column.isKey});
            typed.back().isUnfilled = part.isUnfilled;
        }
        return typed;
    }

    int64_t rowCount() const override { return m_gold->rowCount(); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        const Part& part = m_parts[column];
        if (part.shows == Shows::Source)
            return sourceAddresses(*m_gold, rows, part.column);
        return part.shows == Shows::Value ? m_gold->read(rows, part.column)
                                          : m_gold->read(rows, part.column, ValuePart::Qualifier);
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; m_rowRules && i < rows.size(); ++i)
            marks[i] = m_rowRules->markOf(rows[i], m_parts[column].column);
        for (size_t i = 0; m_overlaps && i < rows.size(); ++i)
            if (marks[i].severity != Severity::Fatal && m_overlaps->hasConflict(rows[i], m_parts[column].column))
                marks[i] = {.severity = Severity::Warning,
                            .message = tr("Conflict: another source gives a different value.")};
        ResultReader reader(*m_gold);
        for (size_t i = 0; i < rows.size(); ++i)
            addQuality(marks[i], reader, rows[i], m_parts[column].column);
        return reader.status().map([&] { return marks; });
    }

    Subject subjectAt(CellPosition cell) const override
    {
        return {.column = m_parts[cell.column].column, .goldRow = cell.row};
    }

    std::optional<CellPosition> locate(const Subject& subject) const override
    {
        const std::optional<int64_t> row = subject.goldRow >= 0  ? subject.goldRow
                                           : subject.record >= 0 ? m_gold->rowOf(subject.table, subject.record)
                                                                 : std::nullopt;
        const auto part = std::ranges::find(m_parts, std::max(0, subject.column), &Part::column);
        return row && *row < rowCount() && part != m_parts.end()
                   ? std::optional(CellPosition{*row, static_cast<int>(part - m_parts.begin())})
                   : std::nullopt;
    }

private:
    enum class Shows : uint8_t { Value, Qualifier, Source };
    struct Part {
        int column;
        Shows shows;
        QString name;
        bool isUnfilled = false;
    };

    /// An exceedance is valid data, so it has no severity.
    void addQuality(CellMark& mark, ResultReader& reader, int64_t row, int column) const
    {
        const auto say = [&](const QString& text) { mark.message += (mark.message.isEmpty() ? "" : " | ") + text; };
        for (const Exceedance& one :
             m_quality ? m_quality->exceedancesAt(row, column) : std::span<const Exceedance>()) {
            mark.role = one.isCertain || mark.role == CellRole::Exceeding ? CellRole::Exceeding : CellRole::Undecided;
            say(one.message());
        }
        const int64_t member = m_gold->winnerOf(row, column);
        if (const Decision* verdict = member < 0 ? nullptr : reader.verdictOn({row, column, member})) {
            mark.role = mark.role == CellRole::Plain ? CellRole::LeftOut : mark.role;
            say(titleOf(*verdict) + ": " + reasonOf(*verdict));
        }
    }

    GoldPtr m_gold;
    OverlapsPtr m_overlaps;
    RowRuleResultsPtr m_rowRules;
    QualityPtr m_quality;
    std::vector<Part> m_parts;
};

} // namespace

QString formatOf(const CanonicalColumn& column)
{
    return shownFormatOf(column.format, !column.unit.isEmpty() && !currenciesNamed(column.unit).isEmpty());
}

ListingPtr goldListing(GoldPtr gold, OverlapsPtr overlaps, bool withProvenance, RowRuleResultsPtr rowRules,
                       QualityPtr quality)
{
    return std::make_shared<GoldListing>(std::move(gold), std::move(overlaps), withProvenance, std::move(rowRules),
                                         std::move(quality));
}

TypedTable goldTable(const GoldPtr& gold, bool withProvenance)
{
    const auto listing = std::make_shared<GoldListing>(gold, nullptr, withProvenance, nullptr, nullptr);
    return {listing, listing->columns(), primaryKeyOf(*gold),
            withProvenance ? tr("Gold, with the source cell of each value.")
                           : tr("A row for each key, with non-detects as each column shows them.")};
}

TypedTable typedGoldTable(const GoldPtr& gold)
{
    const std::vector<Term> terms = wideTermsOf(gold->silver().columns);
    std::vector<MadeColumn> columns;
    for (const Term& term : terms)
        columns.push_back({typedColumnOf(term, *gold->silver().columns[term.column]),
                           [gold, term](Rows rows) { return gold->read(rows, term.column, term.part); }});
    TypedTable table = typedTableOf(gold->rowCount(), std::move(columns), [terms](CellPosition cell) {
        return Subject{.column = terms[cell.column].column, .goldRow = cell.row};
    });
    table.primaryKey = primaryKeyOf(*gold);
    table.description = tr("A row for each key. A non-detect is empty, with its qualifier and its limit beside it.");
    return table;
}

} // namespace cupel
