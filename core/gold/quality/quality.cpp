#include "core/gold/quality/quality.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/gold/quality/objectives.h"

namespace cupel {

QString CheckTally::share() const
{
    return results == 0 ? QString()
                        : QString::number(100.0 * static_cast<double>(checks) / static_cast<double>(results), 'f', 1);
}

bool CheckTally::isTooRare() const
{
    return !frequency.isEmpty() &&
           compareDecimals(std::to_string(100 * checks),
                           multiplyDecimals(frequency.toStdString(), std::to_string(results))) < 0;
}

std::span<const Exceedance> Quality::exceedancesAt(int64_t row, int column) const
{
    return std::ranges::equal_range(exceedances, std::pair(row, column), {},
                                    [](const Exceedance& one) { return std::pair(one.result.row, one.result.column); });
}

std::vector<const CheckedResult*> Quality::missesOf(const Subject& subject) const
{
    const int64_t member = subject.record < 0 ? -1 : results->silver().records.start(subject.table) + subject.record;
    std::vector<const CheckedResult*> misses;
    for (const CheckedResult& check : checks.all)
        if (check.isMiss() && check.result.column == subject.column &&
            (subject.goldRow >= 0 ? check.result.row == subject.goldRow : check.result.member == member))
            misses.push_back(&check);
    return misses;
}

std::vector<CheckTally> Quality::tallies() const
{
    std::map<std::pair<int, QcCheck>, CheckTally> found;
    const auto tallyOf = [&](int column, QcCheck check) -> CheckTally& {
        return found
            .try_emplace({column, check},
                         CheckTally{.column = column, .check = check, .results = checks.ordinary[column]})
            .first->second;
    };
    for (const CheckedResult& check : checks.all) {
        CheckTally& tally = tallyOf(check.result.column, check.check);
        ++tally.checks;
        tally.passed += check.outcome.isPassed == true ? 1 : 0;
        tally.missed += check.isMiss() ? 1 : 0;
    }
    const Objectives objectives(results->silver());
    for (const int column : results->columns())
        for (size_t check = 0; checks.ordinary[column] > 0 && !results->gold().followsInputs(column) &&
                               check < enumNames(QcCheck()).size();
             ++check)
            for (const ReadyObjective& objective : objectives.of(column, static_cast<QcCheck>(check)))
                if (!objective.row->frequency.isEmpty())
                    tallyOf(column, objective.row->check).frequency = objective.row->frequency;
    std::vector<CheckTally> all;
    for (const auto& entry : found)
        all.push_back(entry.second);
    return all;
}

QStringList Quality::describe() const
{
    const auto listed = [](QStringList items) {
        if (constexpr int mostNamed = 8; items.size() > mostNamed)
            items = items.first(mostNamed) << tr("and %1 more").arg(items.size() - mostNamed);
        return items.join("; ");
    };
    const Columns& columns = results->silver().columns;
    QStringList missed;
    QStringList rare;
    int64_t unjudged = 0;
    for (const CheckTally& tally : tallies()) {
        const QString name = columns[tally.column]->name + ", " + labelOf(tally.check);
        if (tally.missed > 0)
            missed << QString("%1 (%2)").arg(name, grouped(tally.missed));
        if (tally.isTooRare())
            rare << tr("%1 (%2% of samples, not %3%)").arg(name, tally.share(), tally.frequency);
        unjudged += tally.checks - tally.passed - tally.missed;
    }
    QStringList lines;
    if (!checks.all.empty())
        lines << tr("QC: %1 in %2")
                         .arg(counted(checks.missCount(), tr("%1 miss"), tr("%1 misses")),
                              counted(std::ssize(checks.all), tr("%1 check"), tr("%1 checks"))) +
                     (missed.isEmpty() ? QString() : ": " + listed(missed)) + '.';
    if (unjudged > 0)
        lines << counted(unjudged, tr("%1 check has no verdict: its note says why."),
                         tr("%1 checks have no verdict: their notes say why."));
    if (checks.undated > 0)
        lines << counted(checks.undated, tr("The holding time of %1 result is not checked, for want of a date."),
                         tr("The holding times of %1 results are not checked, for want of a date.")) +
                     ' ' + tr("It needs the date of analysis, mapped to a result detail.");
    if (!rare.isEmpty())
        lines << tr("Checked less often than the objective asks: %1.").arg(listed(rare));

    std::map<std::pair<QString, bool>, std::map<int, int64_t>> beyond;
    for (const Exceedance& one : exceedances)
        ++beyond[{one.standard->name, !one.isCertain}][one.result.column];
    for (const auto& [standard, counts] : beyond) {
        QStringList parts;
        for (const auto& [column, count] : counts)
            parts << QString("%1 (%2)").arg(columns[column]->name, grouped(count));
        lines << (standard.second ? tr("Undecided for %1: %2.") : tr("Exceeding %1: %2."))
                     .arg(inQuotes(standard.first), listed(parts));
    }
    return lines;
}

Result<QualityPtr> judgeQuality(const GoldPtr& gold, const Job& job)
{
    const Catalog& catalog = *gold->silver().bronze->catalog;
    if (!hasResults(catalog, gold->silver().dataset) && !hasStandards(catalog, gold->silver().dataset))
        return nullptr;
    auto quality = std::make_shared<Quality>();
    CUPEL_ASSIGN(quality->results, Results::of(gold, job));
    CUPEL_ASSIGN(quality->checks, runChecks(*quality->results, job));
    CUPEL_ASSIGN(quality->exceedances, findExceedances(*gold, job));
    return quality;
}

} // namespace cupel
