#include "core/advise/steps/next_steps.h"

#include "core/advise/steps/step_finders.h"
#include "core/listing/common_columns.h"

namespace cupel {

namespace {

Status findTablesAndRoles(StepFinding& finding)
{
    for (const int table : finding.silver->scope)
        if (!finding.bronze.table(table).layout.likelyShape.isEmpty())
            finding.unsettled.set(table);
    for (const auto find : {findOtherTables, findLongLayouts, findRoles})
        CUPEL_TRY(find(finding));
    return {};
}

} // namespace

QString NextStep::id() const
{
    constexpr int digits = 5;
    const uint64_t hash = hashText((vendor + '\n' + topic).toStdString());
    return nameOf(kind) + '-' + QString::number(hash, 16).right(digits);
}

QString someOf(const QStringList& items, int most)
{
    const qsizetype more = items.size() - most;
    return more <= 1 ? items.join(", ") : tr("%1 and %2 more").arg(items.first(most).join(", "), grouped(more));
}

bool StepFinding::add(NextStep step)
{
    const QString id = step.id();
    if (std::ranges::any_of(bronze.catalog->all<DeclinedStep>(), [&](const DeclinedStep& one) {
            return one.dataset == silver->dataset && one.stepId == id;
        }))
        return false;
    steps.push_back(std::move(step));
    return true;
}

std::vector<Scope> StepFinding::feeds() const
{
    std::map<int64_t, Scope> byFeed;
    for (const int table : silver->scope)
        if (bronze.tables[table].isCurrent() && bronze.table(table).recordCount > 0 && !unsettled.test(table))
            byFeed[bronze.tables[table].entry->feedId].push_back(table);
    std::vector<Scope> all;
    for (auto& entry : byFeed)
        all.push_back(std::move(entry.second));
    return all;
}

Scope StepFinding::settledTables() const
{
    Scope settled;
    for (const Scope& feed : feeds())
        settled.insert(settled.end(), feed.begin(), feed.end());
    std::ranges::sort(settled);
    return settled;
}

Result<const RecordSample*> StepFinding::sampleOf(int table)
{
    CUPEL_TRY(job.failIfCancelled());
    if (!m_samples.contains(table)) {
        CUPEL_ASSIGN(m_samples[table], sampleRecords(bronze, table));
    }
    return &m_samples[table];
}

bool StepFinding::hasKey(int table) const
{
    const SilverTable& state = silver->tables[table];
    return state.keys &&
           std::ranges::all_of(silver->keyColumns, [&](int column) { return state.columns[column] != nullptr; });
}

Result<bool> StepFinding::hasCollisions(int table)
{
    const SilverTable& state = silver->tables[table];
    const Table& cells = bronze.table(table);
    if (!hasKey(table) || !silver->mergesByKey())
        return false;
    CUPEL_ASSIGN(const RecordSample* sample, sampleOf(table));
    std::map<std::pair<uint32_t, int>, int64_t> firstOf;
    int64_t collisions = 0;
    for (int64_t record = 0; record < sample->size; ++record) {
        if (state.stopped.test(record) || state.keys->unkeyed.test(record))
            continue;
        const int64_t first =
            firstOf
                .try_emplace({state.keys->keyIds[record], cells.resultOf.empty() ? 0 : cells.resultOf[record]}, record)
                .first->second;
        for (int slot = 0; first != record && slot < cells.width; ++slot) {
            const std::vector<uint32_t>& ids = sample->cells[slot];
            if ((cells.resultOf.empty() ? state.feedsColumn(slot) : slot == cells.parts.value) &&
                ids[first] != ids[record] && ids[first] != 0 && ids[record] != 0) {
                ++collisions;
                break;
            }
        }
    }
    // A few are reruns, which are conflicts to pick among.
    return collisions * 20 > std::ssize(firstOf);
}

NextStep StepFinding::stepAbout(StepKind kind, const Scope& tables, const QString& topic) const
{
    const Delivery& first = silver->deliveryOf(tables.front());
    return {.kind = kind,
            .vendor = first.vendor,
            .fileName = &first == &silver->deliveryOf(tables.back()) ? first.fileName : QString(),
            .topic = topic,
            .table = tables.front()};
}

Result<std::vector<NextStep>> nextSteps(const SilverPtr& silver, const std::vector<Suggestion>& suggestions,
                                        const Job& job)
{
    StepFinding finding(silver, job);
    CUPEL_TRY(findTablesAndRoles(finding));
    CUPEL_TRY(findUsualFlags(finding));
    CUPEL_TRY(findKeys(finding, suggestions));
    CUPEL_TRY(findFields(finding));
    CUPEL_TRY(findFractions(finding, suggestions));
    CUPEL_TRY(findMappings(finding, suggestions));
    CUPEL_TRY(findColumnSteps(finding));

    CUPEL_ASSIGN(const std::vector<Question> questions, questionsOf(*silver, silver->scope));
    for (const Question& question : questions)
        finding.add(
            {.vendor = question.vendor, .summary = question.text, .answers = question.answers, .topic = question.text});
    std::ranges::stable_sort(finding.steps, {},
                             [](const NextStep& step) { return std::pair(step.kind, !step.isConfident); });
    return std::move(finding.steps);
}

Result<std::vector<NextStep>> nextSteps(const SilverPtr& silver, const Job& job)
{
    CUPEL_ASSIGN(const std::vector<Suggestion> suggestions, suggest(*silver, silver->scope, job));
    return nextSteps(silver, suggestions, job);
}

Result<QStringList> stepsThatChangeGold(const SilverPtr& silver, const Job& job)
{
    StepFinding finding(silver, job);
    CUPEL_TRY(findTablesAndRoles(finding));
    CUPEL_TRY(findFields(finding));
    CUPEL_TRY(findColumnSteps(finding));
    return stepsThatChangeGold(finding.steps);
}

QStringList stepsThatChangeGold(const std::vector<NextStep>& steps)
{
    QStringList summaries;
    for (const NextStep& step : steps)
        if (step.kind == StepKind::Roles || step.kind == StepKind::Field || step.kind == StepKind::Spellings)
            summaries << step.summary;
    return summaries;
}

ListingPtr stepsListing(const std::vector<NextStep>& steps)
{
    std::vector<QStringList> rows;
    for (const NextStep& step : steps) {
        QStringList labels;
        for (const Question::Answer& answer : step.answers)
            labels << answer.label;
        rows.push_back({step.id(), nameOf(step.kind), step.isConfident ? "true" : "false", step.vendor, step.fileName,
                        step.summary, labels.join(" | ")});
    }
    return listingOf({headed("step_id", "Step"), headed("kind", "Kind"), headed("confident", "Sure", DataType::Boolean),
                      common::vendor, common::file, headed("summary", "Summary"), headed("answers", "Answers")},
                     std::move(rows));
}

Status acceptSureSteps(Edit& edit, Project& project, const QString& dataset, Job& job)
{
    QSet<QString> taken;
    for (;;) {
        CUPEL_ASSIGN(const SnapshotPtr now, project.preview(
                                                dataset,
                                                [&](Edit& copy) {
                                                    copy = edit;
                                                    return Status();
                                                },
                                                job));
        CUPEL_ASSIGN(std::vector<NextStep> steps, nextSteps(now->silver, job));
        std::erase_if(
            steps, [&](const NextStep& step) { return !step.isConfident || taken.contains(step.id() + step.summary); });
        if (steps.empty())
            break;
        // The columns that one vendor gets may be what the next one's attributes should be mapped to.
        const NextStep first = steps.front();
        std::erase_if(steps, [&](const NextStep& step) {
            return step.kind != first.kind || (first.kind == StepKind::NewColumns && step.vendor != first.vendor);
        });
        for (const NextStep& step : steps) {
            CUPEL_TRY(step.answers.front().command(edit));
            taken << step.id() + step.summary;
            edit.notice(step.vendor.isEmpty() ? step.summary : step.vendor + ": " + step.summary);
        }
    }
    edit.setName(counted(taken.size(), tr("Accept %1 sure step"), tr("Accept %1 sure steps")));
    return {};
}

void declineStep(Edit& edit, const QString& dataset, const NextStep& step)
{
    edit.setName(tr("Decline a step: %1").arg(labelOf(step.kind)));
    edit.put(DeclinedStep{.dataset = dataset, .stepId = step.id()});
}

} // namespace cupel
