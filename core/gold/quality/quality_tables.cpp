#include "core/base/decimal.h"
#include "core/gold/quality/quality.h"
#include "core/gold/results/result_columns.h"
#include "core/listing/common_columns.h"

namespace cupel {
namespace {

const TypedColumn checkColumn{.name = "check", .heading = "Check"};

QString wordFor(std::optional<bool> flag)
{
    return !flag ? QString() : *flag ? "true" : "false";
}

/// The rows of a table, each of which is an item that is about a result.
template <class Item>
class ItemColumns : public ResultColumns {
public:
    using Items = std::shared_ptr<const std::vector<Item>>;

    ItemColumns(const QualityPtr& quality, const Items& items, LabResult (*resultOf)(const Item&))
        : ResultColumns(quality->results,
                        [quality, items, resultOf](Rows rows) {
                            std::vector<LabResult> results;
                            for (const int64_t row : rows)
                                results.push_back(resultOf((*items)[row]));
                            return results;
                        }),
          m_quality(quality), m_items(items)
    {
    }

    MadeColumn field(TypedColumn column, const std::function<QString(const Item&)>& text) const
    {
        return textField(std::move(column),
                         [quality = m_quality, items = m_items, text](int64_t row) { return text((*items)[row]); });
    }
    /// One that may be a number, or a limit such as `<1`.
    MadeColumn figure(const QString& name, const char* heading,
                      const std::function<std::string(const Item&)>& text) const
    {
        return {headed(name, heading, std::nullopt),
                [quality = m_quality, items = m_items, text](Rows rows) -> Result<TextColumn> {
                    TextColumn cells;
                    for (const int64_t row : rows) {
                        const std::string own = text((*items)[row]);
                        cells.append({own, isPlainDecimal(Value::fromSpelled(own).text)});
                    }
                    return cells;
                }};
    }
    TypedTable table(std::vector<MadeColumn> first, const std::vector<MadeColumn>& last,
                     const QString& description) const
    {
        std::ranges::move(source(), std::back_inserter(first));
        first.insert(first.end(), last.begin(), last.end());
        TypedTable made = typedTableOf(std::ssize(*m_items), std::move(first), subjects());
        made.description = description;
        return made;
    }

private:
    QualityPtr m_quality;
    Items m_items;
};

using CheckRef = const CheckedResult*;

/// The columns that the table qc and the window's lists are put together from.
struct CheckColumns {
    CheckColumns(const QualityPtr& of, ChecksShown shown)
        : quality(of), items(checksIn(*of, shown)), own(of, items, [](const CheckRef& one) { return one->result; }),
          partners(of, items, [](const CheckRef& one) { return one->partner; })
    {
    }

    static ItemColumns<CheckRef>::Items checksIn(const Quality& quality, ChecksShown shown)
    {
        auto checks = std::make_shared<std::vector<CheckRef>>();
        for (const CheckedResult& check : quality.checks.all)
            if (shown == ChecksShown::All || check.isMiss())
                checks->push_back(&check);
        return checks;
    }

    QString unitOfResult(CheckRef one) const
    {
        return *one->outcome.unit != '\0' || one->outcome.figure.empty()
                   ? one->outcome.unit
                   : unitOf(*quality->results->silver().columns[one->result.column]);
    }
    MadeColumn value() const
    {
        return own.figure("value", "Value", [](CheckRef one) { return one->value; });
    }
    MadeColumn other() const
    {
        return own.figure("other_value", "Against", [](CheckRef one) { return one->other; });
    }
    MadeColumn test() const
    {
        return own.field(headed("test", "Objective"),
                         [](CheckRef one) { return one->objective ? one->objective->test : QString(); });
    }
    MadeColumn note() const
    {
        return own.field(headed("note", "Note"), [](CheckRef one) { return tr(one->note); });
    }
    MadeColumn partnerCell() const { return partners.cell(headed("other_cell", "Partner's cell")); }
    MadeColumn ofDoubt(TypedColumn column, QString (*text)(const DoubtedResults&)) const
    {
        return own.field(std::move(column), [all = quality, text](CheckRef one) {
            return one->doubt < 0 ? QString() : text(all->checks.doubted[one->doubt]);
        });
    }

    QualityPtr quality;
    ItemColumns<CheckRef>::Items items;
    ItemColumns<CheckRef> own;
    ItemColumns<CheckRef> partners;
};

} // namespace

TypedTable qcTable(const QualityPtr& quality)
{
    const CheckColumns made(quality, ChecksShown::All);
    const ItemColumns<CheckRef>& own = made.own;
    return own.table(
        {own.field(checkColumn, [](CheckRef one) { return nameOf(one->check); }), own.key(), own.analyte(),
         made.value(), made.other(), own.figure("result", "Result", [](CheckRef one) { return one->outcome.figure; }),
         own.field(headed("is_passed", "Passed", DataType::Boolean),
                   [](CheckRef one) { return wordFor(one->outcome.isPassed); })},
        {own.field(headed("result_unit", "Unit of the result"),
                   [made](CheckRef one) { return made.unitOfResult(one); }),
         made.test(), made.partnerCell(),
         made.ofDoubt(headed("doubted_results", "Results in doubt", DataType::Integer),
                      [](const DoubtedResults& doubted) { return QString::number(doubted.results.size()); }),
         made.note()},
        tr("A row for each check of a duplicate, a blank, a recovery or a holding time."));
}

ListingPtr checksListing(const QualityPtr& quality, ChecksShown shown)
{
    const CheckColumns made(quality, shown);
    const ItemColumns<CheckRef>& own = made.own;
    const auto doubt = [](const DoubtedResults& doubted) {
        if (doubted.results.empty())
            return tr("no result in gold");
        const QString text = counted(std::ssize(doubted.results), tr("%1 result"), tr("%1 results"));
        return (doubted.open == 0 ? tr("%1, qualified: %2") : "%1: %2").arg(text, doubted.reach);
    };
    std::vector<MadeColumn> columns{
        own.field(checkColumn, [](CheckRef one) { return labelOf(one->check); }),
        own.analyte(),
        own.key(),
        made.value(),
        made.other(),
        own.field(
            headed("result", "Result"),
            [made](CheckRef one) { return (toQString(one->outcome.figure) + ' ' + made.unitOfResult(one)).trimmed(); }),
        made.test()};
    if (shown == ChecksShown::All)
        columns.push_back(own.field(headed("verdict", "Verdict"), [](CheckRef one) {
            return one->isMiss() ? tr("miss") : one->outcome.isPassed ? tr("pass") : tr(one->note);
        }));
    columns.push_back(made.ofDoubt(headed("doubt", "Casts doubt on"), doubt));
    const ListingPtr rows = own.table(std::move(columns), {made.partnerCell()}, {}).listing;

    constexpr int againstColumn = 4;
    constexpr int resultColumn = 5;
    return decorated(
        rows,
        [made](CellPosition cell) {
            const CheckRef one = (*made.items)[cell.row];
            return cell.column == resultColumn && one->isMiss()
                       ? CellMark{.severity = Severity::Warning, .message = tr("It misses its objective.")}
                       : CellMark();
        },
        [made](CellPosition cell) {
            const CheckRef one = (*made.items)[cell.row];
            Subject subject = made.quality->results->subjectOf(
                cell.column == againstColumn && one->partner.member >= 0 ? one->partner : one->result);
            subject.qcCheck = one - made.quality->checks.all.data();
            return subject;
        });
}

TypedTable qcSummaryTable(const QualityPtr& quality)
{
    const auto tallies = std::make_shared<const std::vector<CheckTally>>(quality->tallies());
    const auto field = [&](TypedColumn column, const std::function<QString(const CheckTally&)>& text) {
        return textField(std::move(column), [tallies, text](int64_t row) { return text((*tallies)[row]); });
    };
    const auto count = [&](const char* name, const char* heading, int64_t CheckTally::*member) {
        return field(headed(name, heading, DataType::Integer),
                     [member](const CheckTally& tally) { return QString::number(tally.*member); });
    };
    TypedTable table = typedTableOf(
        std::ssize(*tallies),
        {field(common::column,
               [quality](const CheckTally& tally) { return quality->results->silver().columns[tally.column]->name; }),
         field(checkColumn, [](const CheckTally& tally) { return nameOf(tally.check); }),
         count("checks", "Checks", &CheckTally::checks), count("passed", "Passed", &CheckTally::passed),
         count("missed", "Missed", &CheckTally::missed),
         field(headed("no_verdict", "No verdict", DataType::Integer),
               [](const CheckTally& tally) { return QString::number(tally.checks - tally.passed - tally.missed); }),
         count("results", "Ordinary results", &CheckTally::results),
         field(headed("share", "Checks per 100", DataType::Numeric), &CheckTally::share),
         field(headed("frequency", "Wanted per 100", DataType::Numeric), &CheckTally::frequency),
         field(headed("is_frequent_enough", "Often enough", DataType::Boolean), [](const CheckTally& tally) {
             return tally.frequency.isEmpty() ? QString() : wordFor(!tally.isTooRare());
         })});
    table.description = tr("The checks of each measurement, counted.");
    table.listing = decorated(table.listing, [tallies](CellPosition cell) {
        constexpr int missedColumn = 4;
        constexpr int shareColumn = 7;
        const CheckTally& tally = (*tallies)[cell.row];
        const bool isMarked =
            (cell.column == missedColumn && tally.missed > 0) || (cell.column == shareColumn && tally.isTooRare());
        return CellMark{isMarked ? Severity::Warning : Severity::Valid};
    });
    return table;
}

TypedTable doubtedTable(const QualityPtr& quality)
{
    using Doubt = std::pair<CheckRef, LabResult>;
    const auto items = std::make_shared<std::vector<Doubt>>();
    for (const CheckedResult& check : quality->checks.all)
        for (size_t i = 0; check.doubt >= 0 && i < quality->checks.doubted[check.doubt].results.size(); ++i)
            items->emplace_back(&check, quality->checks.doubted[check.doubt].results[i]);
    const ItemColumns<Doubt> own(quality, items, [](const Doubt& one) { return one.second; });
    const ItemColumns<Doubt> misses(quality, items, [](const Doubt& one) { return one.first->result; });
    return own.table(
        {own.field(checkColumn, [](const Doubt& one) { return nameOf(one.first->check); }),
         misses.cell(headed("miss_cell", "Cell of the miss")),
         own.field(headed("reach", "Same"),
                   [quality](const Doubt& one) { return quality->checks.doubted[one.first->doubt].reach; }),
         own.key(), own.analyte(),
         own.grouped(headed("value", "Value", std::nullopt),
                     [quality](std::span<const LabResult> some) {
                         return quality->results->gold().readReported(fieldOf(some, &LabResult::row),
                                                                      some.front().column);
                     })},
        {}, tr("A row for each miss and each result that it casts doubt on."));
}

TypedTable exceedancesTable(const QualityPtr& quality)
{
    const ItemColumns<Exceedance> own(quality, {quality, &quality->exceedances},
                                      [](const Exceedance& one) { return one.result; });
    return own.table(
        {own.field(headed("standard", "Standard"), [](const Exceedance& one) { return one.standard->name; }), own.key(),
         own.analyte(), own.figure("value", "Value", [](const Exceedance& one) { return one.value; }),
         own.field(headed("bound", "Bound", DataType::Numeric),
                   [](const Exceedance& one) { return toQString(one.bound); }),
         own.field(headed("outcome", "Outcome"),
                   [](const Exceedance& one) { return one.isCertain ? "exceeds" : "undecided"; })},
        {own.unit(),
         own.field(headed("side", "Kind of bound"), [](const Exceedance& one) { return one.isOfMax ? "max" : "min"; }),
         own.field(headed("source", "Source of the standard"),
                   [](const Exceedance& one) { return one.standard->source; })},
        tr("The values of gold that are beyond a standard, or may be."));
}

} // namespace cupel
