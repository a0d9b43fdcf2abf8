#include "core/preview/dependents.h"

#include "core/commands/bulk_edits.h"

#include <QRegularExpression>

namespace cupel {

QString describeDependents(const Snapshot& snapshot, int index)
{
    const Catalog& catalog = snapshot.catalog();
    const CanonicalColumn& column = *snapshot.silver->columns[index];
    const std::vector<Mapping> mappings = rowsNaming<Mapping>(catalog, column);
    QStringList vendors;
    for (const Mapping& mapping : mappings)
        vendors << mapping.vendor;
    vendors.removeDuplicates();
    QStringList parts{counted(std::ssize(mappings), tr("%1 mapping"), tr("%1 mappings")) +
                      (vendors.isEmpty() ? QString() : " (" + vendors.join(", ") + ')')};
    const auto add = [&](size_t count, const QString& one, const QString& many) {
        if (count > 0)
            parts << counted(static_cast<int64_t>(count), one, many);
    };
    add(rowsNaming<Rule>(catalog, column).size(), tr("%1 rule"), tr("%1 rules"));
    add(rowsNaming<RowFilter>(catalog, column).size(), tr("%1 filter"), tr("%1 filters"));
    add(rowsNaming<ValueMapEntry>(catalog, column).size(), tr("%1 mapped value"), tr("%1 mapped values"));
    add(rowsNaming<ColumnDefault>(catalog, column).size(), tr("%1 default"), tr("%1 defaults"));
    add(rowsNaming<UnitFactor>(catalog, column).size(), tr("%1 unit factor"), tr("%1 unit factors"));
    add(rowsNaming<Decision>(catalog, column).size(), tr("%1 waiver or pick"), tr("%1 waivers and picks"));
    int64_t values = 0;
    for (int64_t row = 0; row < snapshot.gold->rowCount(); ++row)
        values += snapshot.gold->leadOf(row, index) >= 0 ? 1 : 0;
    const QString text = tr("%1 has %2, and %3.")
                             .arg(inQuotes(column.name), parts.join(", "),
                                  counted(values, tr("%1 value in gold"), tr("%1 values in gold")));
    return column.isKey ? text + ' ' + tr("It is part of the key, which decides what a row is.") : text;
}

QString describeRenaming(const Snapshot& snapshot, int index)
{
    const QString& name = snapshot.silver->columns[index]->name;
    const QRegularExpression word("(?<!\\w)" + QRegularExpression::escape(name) + "(?!\\w)",
                                  QRegularExpression::CaseInsensitiveOption);
    QString text = tr("Its mappings, rules and decisions follow the new name. Programs that read %1 from an export "
                      "must change.")
                       .arg(inQuotes(name));
    for (const SavedQuery& query : snapshot.catalog().all<SavedQuery>())
        if (query.dataset == snapshot.silver->dataset && query.sql.contains(word))
            text += ' ' + tr("The saved query %1 names it, and is not rewritten.").arg(inQuotes(query.name));
    return text;
}

} // namespace cupel
