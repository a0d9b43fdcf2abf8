#include "core/silver/findings/finding_groups.h"

namespace cupel {
namespace {

bool covers(const Silver& silver, const Decision& waiver, const FindingGroup& group)
{
    return waiver.kind == DecisionKind::Waiver && waiver.cause == causeOf(group.problem) &&
           waiver.severity == group.severity &&
           waiver.columnId == (group.column < 0 ? QString() : silver.columns[group.column]->columnId);
}

/// The severity of the dataset's rule of this kind, if it has one.
std::optional<Severity> ruleSeverity(const Silver& silver, const RuleKind& kind, const QString& columnId)
{
    const Rule* rule = silver.rule(kind, columnId);
    return rule ? std::optional(rule->severity) : std::nullopt;
}

class Grouper {
public:
    Grouper(Silver& silver, int table)
        : m_silver(silver), m_index(table), m_table(silver.bronze->table(table)), m_state(silver.tables[table]),
          m_firstUnits(silver.firstUnits), m_leftOut(m_state.deleted | m_state.filtered),
          m_qcSamples(silver.rolesOf(table) ? silver.rolesOf(table)->qcSamples : Bitmap())
    {
    }

    void run()
    {
        m_state.findings.clear();
        m_state.fatal = m_state.warned = {};
        addDecisionFindings();
        if (!m_table.layout.doubtful.empty())
            addOfTable({Problem::DoubtfulLines});
        if (!m_table.layout.likelyShape.isEmpty())
            addOfTable({.problem = Problem::LikelyShape, .detail = inQuotes(m_table.layout.likelyShape)});
        if (m_leftOut.count() < m_table.recordCount) {
            addTableFindings();
            addRecordFindings();
        }
        m_state.stopped = m_leftOut | m_state.fatal;
        if (std::ranges::any_of(m_state.findings, &FindingGroup::holdsTable))
            m_state.fate = Fate::Quarantined;
        m_state.setApart = m_state.fate == Fate::InGold ? m_qcSamples - m_state.stopped : Bitmap();
        m_state.stopped |= m_state.setApart;
    }

private:
    void addOfTable(FindingGroup group)
    {
        if (group.severity == Severity::Valid)
            group.severity = severityOf(group.problem);
        group.isWaived = waiverOf(m_silver, m_index, group, -1) != nullptr;
        m_state.findings.push_back(std::move(group));
    }

    void add(const Bitmap& records, FindingGroup group)
    {
        Bitmap open = records - m_leftOut;
        if (!open.any())
            return;
        if (group.severity == Severity::Valid)
            group.severity = severityOf(group.problem);
        Bitmap waived = waiverOf(m_silver, m_index, group, -1) ? open : Bitmap();
        for (const Anchored& one : m_state.overlay.anchored)
            if (one.record >= 0 && open.test(one.record) && covers(m_silver, *one.decision, group))
                waived.set(one.record);
        open -= waived;

        const bool isFatal = group.severity == Severity::Fatal;
        (isFatal ? m_state.fatal : m_state.warned) |= open;
        if (isFatal)
            m_state.warned |= waived;
        for (Bitmap* share : {&open, &waived}) {
            if (!share->any())
                continue;
            FindingGroup& added = m_state.findings.emplace_back(group);
            added.isWaived = share == &waived;
            added.count = share->count();
            added.records = std::move(*share);
        }
    }

    void addDecisionFindings()
    {
        for (const Decision* decision : m_state.overlay.stale) {
            // Without a waiver or a pick, what it settled is open again and shows by itself.
            const bool changedData = decision->changesData();
            addOfTable({.problem = Problem::StaleDecision,
                        .severity = changedData ? Severity::Fatal : Severity::Warning,
                        .detail = tr("The %1 at %2 (%3)")
                                      .arg(labelOf(decision->kind), decision->cell, inQuotes(decision->expectedText)),
                        .decision = decision});
        }
    }

    void addTableFindings()
    {
        // A duplicate, a blank or a spike needs no whole key.
        const bool needsKey = (m_leftOut | m_qcSamples).count() < m_table.recordCount;
        if (!m_silver.keyColumns.empty() && !m_state.keys && needsKey)
            return addOfTable({.problem = Problem::KeyUnmapped, .column = m_silver.keyColumns.front()});
        if (m_state.fate == Fate::Unmapped)
            return;
        for (int column = 0; column < std::ssize(m_silver.columns); ++column) {
            const CanonicalColumn& definition = *m_silver.columns[column];
            if (m_state.columns[column])
                addMixedUnits(column);
            else if (definition.isKey && !needsKey)
                continue;
            else if (definition.isRequired)
                addOfTable({.problem = Problem::RequiredUnmapped, .column = column});
            else if (const std::optional<Severity> severity =
                         ruleSeverity(m_silver, requiredColumnRule, definition.columnId))
                addOfTable({.problem = Problem::RequiredUnmapped, .severity = *severity, .column = column});
            else if (definition.isKey)
                addOfTable({.problem = Problem::KeyPartUnmapped, .column = column});
        }
        for (const FindingGroup& doubt : m_state.doubts)
            addOfTable(doubt);
        for (const auto& [column, name] : m_state.missingCompanions)
            addOfTable({.problem = Problem::CompanionMissing, .column = column, .detail = inQuotes(name)});
        for (const AppliedFilter& applied : m_state.filters)
            if (!applied.scan && !applied.filter->vendor.isEmpty() && !applied.filter->attribute.isEmpty())
                addOfTable({.problem = Problem::FilterIdle, .detail = inQuotes(applied.filter->attribute)});
    }

    /// A mapping with a factor of its own is taken to do its own converting.
    void addMixedUnits(int column)
    {
        const ColumnScan& scan = *m_state.columns[column];
        // An amount that describes a result is in the unit of that result.
        if (scan.plan.isDetail)
            return;
        for (size_t i = 0; isNumeric(scan.plan.type) && scan.plan.unit.isEmpty() && i < scan.conventions.size(); ++i) {
            const Mapping& mapping = scan.plan.sources[i].mapping;
            const QString& unit = mapping.unit.isEmpty() ? scan.conventions[i].firstUnit : mapping.unit;
            if (unit.isEmpty() || !mapping.factor.isEmpty())
                continue;
            const QString& first = m_firstUnits.try_emplace(m_silver.columns[column]->columnId, unit).first->second;
            if (!scan.plan.units->isSame(unit, first))
                return addOfTable({.problem = Problem::MixedUnits,
                                   .column = column,
                                   .detail = tr("%1 here but in %2 elsewhere").arg(unit, first)});
        }
    }

    /// The results that are not to be read as amounts: recoveries, and those that a steward has rejected.
    Bitmap settledIn(int column) const
    {
        const auto recoveries = m_state.recoveries.find(column);
        Bitmap settled = recoveries == m_state.recoveries.end() ? Bitmap() : recoveries->second;
        const ColumnScan& scan = *m_state.columns[column];
        const auto rejected = scan.problems.find(Problem::Rejected);
        for (const Source& source : scan.plan.sources)
            if (source.verdicts && rejected != scan.problems.end())
                for (const auto& [record, flag] : *source.verdicts)
                    if (flag.empty() && rejected->second.test(record))
                        settled.set(record);
        return settled;
    }

    void addRecordFindings()
    {
        if (m_state.keys) {
            const auto mapped = std::ranges::find_if(m_silver.keyColumns, [&](int column) {
                return m_state.columns[column] && !m_state.columns[column]->plan.allSources().empty();
            });
            if (mapped != m_silver.keyColumns.end())
                add(m_state.keys->empty - m_qcSamples,
                    {.problem = Problem::EmptyKey,
                     .severity = ruleSeverity(m_silver, keyRule, {}).value_or(Severity::Fatal),
                     .column = *mapped});
        }
        for (const auto& [problem, records] : m_state.whole->flawed)
            add(records, {problem});
        for (const auto& [attribute, records] : m_state.sentAgain)
            add(records, {.problem = Problem::SentAgain, .attribute = attribute});
        for (const auto& [attribute, records] : m_state.whole->beyondHeader)
            if (m_state.mappings[attribute].empty() && !m_state.companions.test(attribute))
                add(records, {.problem = Problem::BeyondHeader,
                              .attribute = attribute,
                              .detail = inQuotes(m_table.attributes[attribute].name)});
        for (int column = 0; column < std::ssize(m_state.columns); ++column) {
            const ColumnScanPtr& scan = m_state.columns[column];
            if (!scan)
                continue;
            const Bitmap settled = settledIn(column);
            // A blank may be below zero, and a spike beyond any range.
            const Bitmap unruled = column == m_silver.roleColumn ? settled : settled | m_qcSamples;
            for (const auto& [problem, records] : scan->problems)
                add(records - settled, {.problem = problem, .column = column});
            for (const auto& [attribute, records] : scan->markedZeros)
                if (!m_state.companions.test(attribute) && !m_table.attributes[attribute].servesLayout)
                    add(records, {.problem = Problem::UnflaggedZero,
                                  .column = column,
                                  .detail = inQuotes(m_table.attributes[attribute].name),
                                  .topic = m_table.attributes[attribute].name});
            for (size_t i = 0; i < scan->broken.size(); ++i) {
                const ColumnRule& rule = scan->plan.rules[i];
                add((rule.spansRows() ? m_state.repeated[column] : scan->broken[i]) - unruled,
                    {.problem = problemOf(*rule.kind),
                     .severity = rule.severity,
                     .column = column,
                     .detail = rule.detail});
            }
        }
    }

    const Silver& m_silver;
    int m_index;
    const Table& m_table;
    SilverTable& m_state;
    std::map<QString, QString>& m_firstUnits;
    Bitmap m_leftOut;
    Bitmap m_qcSamples;
};

} // namespace

void groupFindings(Silver& silver)
{
    for (const int table : silver.scope)
        if (silver.tables[table].isCurrent())
            Grouper(silver, table).run();
}

const Decision* waiverOf(const Silver& silver, int table, const FindingGroup& group, int64_t record)
{
    const Overlay& overlay = silver.tables[table].overlay;
    if (record >= 0)
        for (const Anchored& one : overlay.of(record))
            if (covers(silver, *one.decision, group))
                return one.decision;
    for (const Decision* waiver : overlay.groupWaivers)
        if (covers(silver, *waiver, group))
            return waiver;
    return nullptr;
}

} // namespace cupel
