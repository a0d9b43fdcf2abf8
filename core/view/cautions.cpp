#include "core/view/cautions.h"

#include "core/silver/readers/unit_reader.h"

namespace cupel {

QString assumptionOf(const Silver& silver, int table, int attribute, int column)
{
    const ColumnScanPtr& scan = silver.tables[table].columns[column];
    const size_t source = scan ? scan->plan.sourceIndex(attribute) : 0;
    if (!scan || source == scan->plan.sources.size() || !isNumeric(scan->plan.type) || !scan->present.any())
        return {};
    if (scan->conventions[source].hasUnitsInCells)
        return {};
    const Mapping& mapping = scan->plan.sources[source].mapping;
    const QString& stated = scan->conventions[source].firstUnit;
    // In a long table, the name of the analyte may have the basis that its unit lacks.
    const QString ofName =
        scan->plan.units->inName(silver.bronze->table(table).attributes[attribute].name, scan->plan.unit);
    if (!stated.isEmpty() && !scan->plan.units->parse(ofName).marks.basis().isEmpty())
        return {};
    return mapping.factor.isEmpty() ? assumptionAbout(scan->plan, stated.isEmpty() ? mapping.unit : stated) : QString();
}

QStringList cautionsOf(const Snapshot& snapshot)
{
    const Silver& silver = *snapshot.silver;
    std::map<Problem, int64_t> warnings;
    QStringList assumed;
    for (const int table : silver.scope) {
        const SilverTable& state = silver.tables[table];
        for (const FindingGroup& group : state.findings)
            if (group.severity == Severity::Warning && !group.isWaived)
                warnings[group.problem] += group.count;
        for (int column = 0; state.isCurrent() && column < std::ssize(state.columns); ++column)
            for (size_t i = 0; state.columns[column] && i < state.columns[column]->plan.sources.size(); ++i)
                if (const QString what =
                        assumptionOf(silver, table, state.columns[column]->plan.sources[i].cell.attribute, column);
                    !what.isEmpty())
                    assumed
                        << tr("%1 %2 (%3)").arg(silver.columns[column]->name, what, silver.deliveryOf(table).vendor);
    }
    QStringList lines;
    for (const auto& [problem, count] : warnings)
        lines << tr("Warning: %1 %2.").arg(grouped(count), summaryOf(problem));
    assumed.removeDuplicates();
    if (constexpr int mostNamed = 6; assumed.size() > mostNamed)
        assumed = assumed.first(mostNamed) << tr("and %1 more").arg(assumed.size() - mostNamed);
    if (!assumed.isEmpty())
        lines << tr("Assumed, because the files do not say: %1.").arg(assumed.join("; "));
    return snapshot.quality ? lines + snapshot.quality->describe() : lines;
}

} // namespace cupel
