#include "ui/findings/cell_actions.h"

#include "core/commands/decisions.h"
#include "core/gold/lineage/provenance.h"
#include "core/silver/findings/finding_groups.h"
#include "core/silver/findings/findings.h"
#include "core/write/files.h"
#include "core/write/vendor_report.h"
#include "ui/findings/decision_dialog.h"
#include "ui/look/widgets.h"

#include "ui/quality/verdict_requests.h"
#include <QFileInfo>

namespace cupel::ui {
namespace {

using Request = DecisionDialog::Request;
using Answer = DecisionDialog::Answer;

/// The subject with its attribute and cell, as far as it has any.
Result<Subject> located(const Silver& silver, Subject subject)
{
    const SilverTable& state = silver.tables[subject.table];
    if (subject.findingGroup >= 0)
        return FindingReader(silver, subject.table)
            .read(state.findings[subject.findingGroup], subject.record)
            .map([](const Finding& finding) { return finding.subject; });
    if (subject.attribute < 0) {
        CUPEL_ASSIGN(subject.attribute, silver.attributeOf(subject.table, subject.record, subject.column));
    }
    return subject;
}

/// `isInGold` if the steward pointed at a value of gold, which may stand for several records.
Result<Request> correction(const SnapshotPtr& snapshot, const Subject& given, bool isInGold)
{
    CUPEL_ASSIGN(const Subject subject, located(*snapshot->silver, given));
    if (subject.attribute < 0)
        return fail(tr("That value is in no cell, so there is nothing to correct."));
    CUPEL_ASSIGN(const SourceCell source,
                 sourceCellOf(snapshot->bronze(), subject.table, subject.record, subject.attribute));
    const Decision* earlier =
        snapshot->silver->tables[subject.table].overlay.correctionOf(subject.record, subject.attribute);
    const std::optional<int64_t> row = isInGold ? snapshot->gold->rowOf(subject.table, subject.record) : std::nullopt;
    const bool isKey = row && snapshot->silver->columns[subject.column]->isKey && snapshot->silver->mergesByKey();
    const bool isMerged = row && snapshot->gold->membersOf(*row).size() > 1;
    return Request{.title = tr("Correct a value"),
                   .facts = {{tr("Cell"), source.place()},
                             {tr("Attribute"), source.attribute},
                             {tr("As written"), inQuotes(source.text)},
                             {{},
                              tr("The value is read as if the vendor had written it there, in the cell's own unit. The "
                                 "file stays as it is.")}},
                   .value = earlier ? earlier->value : source.text.trimmed(),
                   .option = isKey || isMerged ? tr("Correct the &whole row: every record that gives it this value")
                                               : QString(),
                   .isTicked = isKey,
                   .decide = [=](Edit& edit, const Answer& answer) {
                       if (answer.isTicked)
                           return correctRow(edit, *snapshot->gold, subject, answer.value, answer.reason);
                       return correctCell(edit, *snapshot->silver, subject, answer.value, answer.reason);
                   }};
}

Result<Request> deletion(const SnapshotPtr& snapshot, const Subject& subject)
{
    const Silver& silver = *snapshot->silver;
    const int64_t number = silver.records.start(subject.table) + subject.record;
    CUPEL_ASSIGN(const TextColumn key, silver.readKeys({&number, 1}));
    const BronzeTable& table = silver.bronze->tables[subject.table];
    Request request{.title = tr("Delete a record"),
                    .facts = {{tr("Record"), table.title() + ", " +
                                                 table.table->layout.lineName(table.table->lineOf(subject.record))}},
                    .decide = [=](Edit& edit, const Answer& answer) {
                        return deleteRecord(edit, *snapshot->silver, subject, answer.reason);
                    }};
    if (!key[0].empty())
        request.facts.emplace_back(tr("Key"), toQString(key[0]));
    return request;
}

Result<Request> waiver(const SnapshotPtr& snapshot, const Subject& subject, bool isGroup)
{
    const Silver& silver = *snapshot->silver;
    const FindingGroup& group = silver.tables[subject.table].findings[subject.findingGroup];
    CUPEL_ASSIGN(const Finding finding, FindingReader(silver, subject.table).read(group, subject.record));
    const Delivery& delivery = *silver.bronze->tables[subject.table].delivery;
    const QString those = group.column < 0 ? summaryOf(group.problem)
                                           : silver.columns[group.column]->name + ": " + summaryOf(group.problem);
    Request request{.title = tr("Waive"),
                    .facts = {{tr("Finding"), finding.fault}, {tr("Cause"), those}},
                    .choices = {tr("Only this one"), tr("All of this cause in %1").arg(delivery.fileName),
                                tr("All of this cause from %1, in future files too").arg(delivery.vendor)},
                    .choice = isGroup ? 1 : 0,
                    .decide = [=](Edit& edit, const Answer& answer) {
                        return waive(edit, *snapshot->silver, subject, static_cast<WaiverReach>(answer.choice),
                                     answer.reason);
                    }};
    if (group.severity == Severity::Fatal && !group.isOfTable())
        request.facts.emplace_back(QString(), group.problem < Problem::UnknownFlag
                                                  ? tr("The record goes to gold with this value empty.")
                                                  : tr("The record goes to gold as it is."));
    return request;
}

Result<Request> pick(const SnapshotPtr& snapshot, const Subject& subject)
{
    constexpr size_t mostOffered = 12;
    const Silver& silver = *snapshot->silver;
    std::vector<int64_t> contenders;
    QStringList offered;
    CUPEL_ASSIGN(const QString key, keyTextOf(*snapshot->gold, subject.goldRow));
    Request request{.title = tr("Pick the winner"),
                    .facts = {{tr("Key"), key}, {tr("Column"), silver.columns[subject.column]->name}}};
    for (const int64_t member : snapshot->gold->contendersOf(subject.goldRow, subject.column)) {
        CUPEL_ASSIGN(const TextColumn value, silver.read({&member, 1}, subject.column));
        CUPEL_ASSIGN(const SourceCell source, sourceCellOf(silver, member, subject.column));
        if (offered.contains(source.vendor + toQString(value[0])))
            continue;
        offered << source.vendor + toQString(value[0]);
        request.choices << tr("%1 from %2 (%3)").arg(inQuotes(toQString(value[0])), source.vendor, source.place());
        contenders.push_back(member);
        if (contenders.size() == mostOffered)
            break;
    }
    request.decide = [=](Edit& edit, const Answer& answer) {
        return pickValue(edit, *snapshot->gold, subject.goldRow, subject.column, contenders[answer.choice],
                         answer.reason);
    };
    return request;
}

class Gatherer {
public:
    Gatherer(Session& session, SnapshotPtr snapshot, QWidget* parent)
        : m_session(&session), m_snapshot(std::move(snapshot)), m_silver(*m_snapshot->silver), m_parent(parent)
    {
    }

    void forGold(const Subject& subject)
    {
        const Gold& gold = *m_snapshot->gold;
        if (gold.contendersOf(subject.goldRow, subject.column).size() > 1 && !m_silver.columns[subject.column]->isKey &&
            m_silver.mergesByKey())
            ask("pickAction", tr("Pick the winner…"),
                [snapshot = m_snapshot, subject] { return pick(snapshot, subject); });

        const Spans::Place place = m_silver.records.find(gold.memberFor(subject.goldRow, subject.column));
        forRecord({.table = place.part, .record = place.offset, .column = subject.column}, true);
    }

    void forCheck(const Subject& subject)
    {
        const int64_t member = subject.goldRow >= 0 ? m_snapshot->gold->memberFor(subject.goldRow, subject.column)
                                                    : m_silver.records.start(subject.table) + subject.record;
        const Spans::Place place = m_silver.records.find(member);
        const Subject own{.table = place.part, .record = place.offset, .column = subject.column};
        runLocated("showSourceAction", tr("Show in source"), own);
        if (m_snapshot->quality->checks.all[subject.qcCheck].isMiss())
            askVerdicts(subject);
        ask("correctAction", tr("Correct…"), [snapshot = m_snapshot, own] { return correction(snapshot, own, false); });
    }

    void forFinding(const Subject& subject, bool isGroup)
    {
        const FindingGroup& group = m_silver.tables[subject.table].findings[subject.findingGroup];
        runLocated("showSourceAction", tr("Show in source"), subject);
        if (group.decision || group.isWaived)
            revoke(group.decision ? *group.decision : *waiverOf(m_silver, subject.table, group, subject.record));
        else
            ask("waiveAction", tr("Waive…"),
                [snapshot = m_snapshot, subject, isGroup] { return waiver(snapshot, subject, isGroup); });
        if (subject.record >= 0 && (!isGroup || group.count == 1))
            forRecord(subject);
        actions.push_back({"reportAction", tr("Report to vendor…"),
                           [session = m_session, delivery = *m_silver.bronze->tables[subject.table].delivery,
                            parent = m_parent] { reportToVendor(*session, delivery, parent); }});
    }

    void forRecord(const Subject& subject, bool isInGold = false)
    {
        const SilverTable& state = m_silver.tables[subject.table];
        if (subject.attribute >= 0 || subject.findingGroup >= 0 ||
            (subject.column >= 0 && state.columns[subject.column]))
            ask("correctAction", tr("Correct…"),
                [snapshot = m_snapshot, subject, isInGold] { return correction(snapshot, subject, isInGold); });
        if (subject.column >= 0 && subject.findingGroup < 0 && state.columns[subject.column] &&
            isMeasurement(*m_silver.columns[subject.column]) && !m_snapshot->gold->followsInputs(subject.column) &&
            m_snapshot->quality)
            askVerdicts({.table = subject.table, .record = subject.record, .column = subject.column});
        if (!state.deleted.test(subject.record))
            ask("deleteRecordAction", tr("Delete the record…"),
                [snapshot = m_snapshot, subject] { return deletion(snapshot, subject); });
        for (const int64_t record : {subject.record, everyRecord})
            for (const Anchored& one : state.overlay.of(record))
                if (subject.findingGroup < 0 &&
                    (one.decision->kind == DecisionKind::Deletion || isAt(subject, one.attribute)))
                    revoke(*one.decision);
    }

    void forDrift(const Subject& subject)
    {
        const AdvicePtr advice = m_session->advice();
        if (!advice || advice->snapshot->silver != m_snapshot->silver)
            return;
        const Drift& own = advice->drift[subject.drift];
        const auto offer = [&](const char* name, const QString& text,
                               const std::function<bool(const Drift&)>& isWanted) {
            std::vector<Drift> drift = advice->drift;
            std::erase_if(drift, [&](const Drift& one) { return !one.isOpen() || !isWanted(one); });
            if (!drift.empty())
                actions.push_back({name, text, [session = m_session, drift] {
                                       session->apply([drift](Edit& edit) {
                                           acknowledge(edit, drift);
                                           return Status();
                                       });
                                   }});
        };
        offer("acknowledgeAction", tr("Acknowledge"),
              [&](const Drift& one) { return one.table == own.table && one.message == own.message; });
        offer("acknowledgeFileAction", tr("Acknowledge all in this file"),
              [&](const Drift& one) { return one.key.deliveryId == own.key.deliveryId; });
        offer("acknowledgeAllAction", tr("Acknowledge all"),
              [&](const Drift& one) { return std::ranges::binary_search(m_session->projectView()->scope, one.table); });
    }

    void revoke(const Decision& decision)
    {
        actions.push_back({"revokeAction", tr("Take back the %1").arg(labelOf(decision.kind)),
                           [session = m_session, id = decision.id] {
                               session->apply([id](Edit& edit) { return revokeDecision(edit, id); });
                           }});
    }

    std::vector<CellAction> actions;

private:
    bool isAt(const Subject& subject, int attribute) const
    {
        const ColumnScan* scan =
            subject.column < 0 ? nullptr : m_silver.tables[subject.table].columns[subject.column].get();
        return attribute == subject.attribute ||
               (scan && std::ranges::any_of(scan->plan.sources,
                                            [&](const Source& source) { return source.cell.attribute == attribute; }));
    }

    void askVerdicts(const Subject& subject)
    {
        ask("qualifyAction", tr("Qualify…"), [snapshot = m_snapshot, subject] {
            return verdictRequest(snapshot, subject, DecisionKind::Qualification);
        });
        ask("rejectAction", tr("Reject…"),
            [snapshot = m_snapshot, subject] { return verdictRequest(snapshot, subject, DecisionKind::Rejection); });
    }

    /// The request is made on another thread, because it reads cells.
    void ask(const QString& name, const QString& text, const std::function<Result<Request>()>& prepare)
    {
        actions.push_back({name, text, [session = m_session, parent = m_parent, prepare] {
                               runTask(
                                   parent, {}, nullptr, [prepare](Job&) { return prepare(); },
                                   [=](const Result<Request>& request) {
                                       request ? present(new DecisionDialog(*session, *request, parent))
                                               : session->announceError(request.error());
                                   });
                           }});
    }

    void runLocated(const QString& name, const QString& text, const Subject& subject)
    {
        actions.push_back(
            {name, text, [session = m_session, snapshot = m_snapshot, subject] {
                 runTask(
                     session, {}, nullptr,
                     [=](Job&) {
                         return located(*snapshot->silver, subject).map([&](Subject found) {
                             if (!found.cell && found.record >= 0 && found.attribute >= 0)
                                 found.cell =
                                     snapshot->bronze().table(found.table).cellOf(found.record, found.attribute);
                             return found;
                         });
                     },
                     [=](const Result<Subject>& cell) {
                         if (!cell)
                             session->announceError(cell.error());
                         else if (session->projectView()->snapshot->silver == snapshot->silver)
                             Q_EMIT session->revealRequested(Layer::Source, *cell);
                     });
             }});
    }

    Session* m_session;
    SnapshotPtr m_snapshot;
    const Silver& m_silver;
    QWidget* m_parent;
};

} // namespace

std::vector<CellAction> actionsFor(Session& session, const SnapshotPtr& snapshot, const Subject& subject, bool isGroup,
                                   QWidget* parent)
{
    // An earlier state of gold is only to look at.
    if (snapshot->silver != session.projectView()->snapshot->silver)
        return {};
    Gatherer gatherer(session, snapshot, parent);
    if (const Decision* decision = snapshot->catalog().find<Decision>(subject.decision))
        gatherer.revoke(*decision);
    else if (subject.qcCheck >= 0)
        gatherer.forCheck(subject);
    else if (subject.drift >= 0)
        gatherer.forDrift(subject);
    else if (subject.findingGroup >= 0)
        gatherer.forFinding(subject, isGroup);
    else if (subject.goldRow >= 0)
        gatherer.forGold(subject);
    else if (subject.record >= 0 && std::ranges::binary_search(snapshot->silver->scope, subject.table))
        gatherer.forRecord(subject);
    return std::move(gatherer.actions);
}

void reportToVendor(Session& session, const Delivery& delivery, QWidget* parent)
{
    const auto write = [dataset = session.dataset(), id = delivery.id](const QString& path, Project& project,
                                                                       Job& job) -> Result<QString> {
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(dataset, job));
        int64_t count = 0;
        CUPEL_TRY(writeFile(path, project.path(), [&](QIODevice& out) {
            return writeVendorReport(*snapshot->silver, id, out, job).map([&](int64_t listed) { count = listed; });
        }));
        return tr("Saved %1, which lists %2.").arg(path, counted(count, tr("%1 problem"), tr("%1 problems")));
    };
    askWhereToSave(parent, tr("Report to vendor"), QFileInfo(delivery.fileName).completeBaseName() + "-problems.xlsx",
                   tr("Workbooks (*.xlsx)"), [&session, write](const QString& path) {
                       session.runAfterEdits(tr("Writing the report"), std::bind_front(write, path));
                   });
}

} // namespace cupel::ui
