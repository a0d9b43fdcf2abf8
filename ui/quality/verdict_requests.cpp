#include "ui/quality/verdict_requests.h"

#include "core/commands/quality.h"
#include "core/gold/lineage/provenance.h"

namespace cupel::ui {
namespace {

struct ResultChoices {
    DecisionDialog::Request request;
    std::vector<std::vector<LabResult>> sets;
    QString flag = usualQualifier;

    void offer(const QString& text, std::vector<LabResult> results)
    {
        if (results.empty() || std::ranges::count(sets, results) > 0)
            return;
        request.choices << text;
        sets.push_back(std::move(results));
    }
};

void offerDoubted(const Snapshot& snapshot, const CheckedResult& miss, ResultChoices& choices)
{
    const QString& name = snapshot.silver->columns[miss.result.column]->name;
    const std::vector<LabResult> doubted = doubtedBy(*snapshot.quality, {&miss});
    const QString why =
        tr("%1 of %2: %3 %4, against %5")
            .arg(labelOf(miss.check), name, toQString(miss.outcome.figure), miss.outcome.unit, miss.objective->test)
            .replace(" ,", ",");
    choices.request.facts.emplace_back(tr("Miss"), why);
    choices.request.reason = why;
    choices.offer(tr("%1 of %2: %3")
                      .arg(counted(std::ssize(doubted), tr("%1 result"), tr("%1 results")), name,
                           snapshot.quality->checks.doubted[miss.doubt].reach),
                  doubted);
    if (miss.partner.row >= 0)
        choices.offer(tr("Only the result of the sample itself"), {miss.partner});
    choices.offer(miss.result.row >= 0
                      ? tr("Only this result")
                      : tr("Only the result of the %1").arg(labelOf(snapshot.quality->results->roleOf(miss.result))),
                  {miss.result});
    if (miss.check == QcCheck::HoldingTime || (miss.check >= QcCheck::FieldBlank && miss.check <= QcCheck::LabBlank))
        choices.flag = miss.check == QcCheck::HoldingTime ? "H" : "B";
}

Status offerOwn(const Gold& gold, const Subject& subject, ResultChoices& choices)
{
    const Silver& silver = gold.silver();
    const LabResult own{gold.rowOf(subject.table, subject.record).value_or(-1), subject.column,
                        silver.records.start(subject.table) + subject.record};
    CUPEL_ASSIGN(const SourceCell source, sourceCellOf(silver, own.member, own.column));
    choices.request.facts = {{tr("Cell"), source.place()}, {tr("As written"), inQuotes(source.text)}};
    choices.offer(tr("Only this result"), {own});
    std::vector<LabResult> ofRow;
    for (int column = 0; own.row >= 0 && column < std::ssize(silver.columns); ++column)
        if (const int64_t member = gold.winnerOf(own.row, column);
            member >= 0 && isMeasurement(*silver.columns[column]) && !gold.followsInputs(column) &&
            gold.hasValue(member, column))
            ofRow.push_back({own.row, column, member});
    const QString all = tr("All %1 results of this sample").arg(ofRow.size());
    choices.offer(all, std::move(ofRow));
    return {};
}

} // namespace

Result<DecisionDialog::Request> verdictRequest(const SnapshotPtr& snapshot, const Subject& subject, DecisionKind kind)
{
    ResultChoices choices;
    if (subject.qcCheck >= 0)
        offerDoubted(*snapshot, snapshot->quality->checks.all[subject.qcCheck], choices);
    else
        CUPEL_TRY(offerOwn(*snapshot->gold, subject, choices));
    const bool isRejection = kind == DecisionKind::Rejection;
    DecisionDialog::Request request = std::move(choices.request);
    request.title = isRejection ? tr("Reject results") : tr("Qualify results");
    request.facts.emplace_back(QString(), isRejection ? tr("Their values leave gold. The file stays as it is.")
                                                      : tr("They stay in gold, with the flag after them: 5.0 J."));
    if (!isRejection) {
        request.value = choices.flag;
        request.valueLabel = tr("&Flag");
    }
    request.decide = [snapshot, sets = std::move(choices.sets), isRejection](Edit& edit,
                                                                             const DecisionDialog::Answer& answer) {
        return isRejection ? rejectResults(edit, *snapshot->gold, sets[answer.choice], answer.reason)
                           : qualifyResults(edit, *snapshot->gold, sets[answer.choice], answer.value, answer.reason);
    };
    return request;
}

} // namespace cupel::ui
