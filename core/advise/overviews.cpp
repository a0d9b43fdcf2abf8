#include "core/advise/overviews.h"

#include "core/view/review.h"

namespace cupel {
namespace {

Scope tablesWhere(const Silver& silver, const std::function<bool(const Delivery&)>& isWanted)
{
    Scope scope = silver.scope;
    std::erase_if(scope, [&](int table) {
        return !silver.tables[table].isCurrent() || !isWanted(*silver.bronze->tables[table].delivery);
    });
    return scope;
}

} // namespace

ListingPtr matrixListing(const Silver& silver)
{
    const Catalog& catalog = *silver.bronze->catalog;
    std::map<QString, std::map<QString, QStringList>> feeders;
    for (const int table : silver.scope)
        feeders[silver.bronze->tables[table].delivery->vendor];
    for (const Mapping& mapping : catalog.all<Mapping>())
        if (mapping.dataset == silver.dataset && !feeders[mapping.vendor][mapping.columnId].contains(mapping.attribute))
            feeders[mapping.vendor][mapping.columnId] << mapping.attribute;
    for (const ColumnDefault& fallback : catalog.all<ColumnDefault>())
        if (fallback.dataset == silver.dataset)
            feeders[fallback.vendor][fallback.columnId]
                << (fallback.isConstant ? tr("always %1") : tr("by default %1")).arg(fallback.value);

    TypedColumns headings{common::column};
    for (const auto& vendor : feeders)
        headings.push_back({vendor.first});
    std::vector<HeldRow> rows;
    for (const CanonicalColumn* column : silver.columns) {
        HeldRow& row = rows.emplace_back(HeldRow{{column->name}});
        for (auto& [vendor, ofColumns] : feeders) {
            row.cells << (column->formula.isEmpty() ? ofColumns[column->columnId].join(" | ") : tr("computed"));
            if (row.cells.back().isEmpty())
                row.marks[static_cast<int>(row.cells.size()) - 1] = {
                    .severity = Severity::Warning, .message = tr("Nothing of %1 feeds %2.").arg(vendor, column->name)};
        }
    }
    return linkedListingOf(headings, std::move(rows));
}

ListingPtr timelineListing(const Silver& silver, const std::vector<Drift>& drift, const QString& vendor)
{
    Scope tables = inOrderReceived(silver);
    std::erase_if(tables, [&](int table) { return silver.bronze->tables[table].delivery->vendor != vendor; });
    TypedColumns headings{common::attribute};
    std::vector<HeldRow> rows{{{tr("(records)")}}};
    QHash<QString, size_t> rowOf{{QString(), 0}};
    for (const int index : tables) {
        const Table& table = silver.bronze->table(index);
        const int column = static_cast<int>(headings.size());
        headings.push_back({silver.bronze->tables[index].title()});
        for (const Attribute& attribute : table.attributes) {
            if (!rowOf.contains(foldName(attribute.name))) {
                rowOf[foldName(attribute.name)] = rows.size();
                rows.push_back({{attribute.name}});
            }
        }
        for (HeldRow& row : rows)
            row.cells.resize(column + 1);
        rows.front().cells[column] = QString::number(table.recordCount);
        for (const Attribute& attribute : table.attributes)
            if (const size_t row = rowOf[foldName(attribute.name)]; row > 0)
                rows[row].cells[column] = attribute.filled == 0 ? "○" : "●";
        for (const Drift& one : drift) {
            if (one.table != index)
                continue;
            HeldRow& row = rows[rowOf.value(foldName(one.key.attribute))];
            row.cells[column] = (row.cells[column] + ' ' + QString(one.key.kind).replace('_', ' ')).trimmed();
            row.marks[column].severity =
                std::max(row.marks[column].severity, one.isOpen() ? Severity::Warning : Severity::Valid);
            row.marks[column].message += one.message + ' ';
        }
    }
    return linkedListingOf(headings, std::move(rows));
}

ListingPtr scorecardListing(const Snapshot& snapshot, const std::vector<Drift>& drift)
{
    const Silver& silver = *snapshot.silver;
    std::vector<QStringList> rows;
    for (const Vendor& vendor : snapshot.catalog().all<Vendor>()) {
        const Scope scope =
            tablesWhere(silver, [&](const Delivery& delivery) { return delivery.vendor == vendor.name; });
        if (scope.empty())
            continue;
        std::vector<BoardEntry> entries = boardEntries(silver, scope);
        std::erase_if(
            entries, [](const BoardEntry& entry) { return entry.filled == 0 || entry.state == MappingState::Ignored; });
        const int64_t unmapped = std::ranges::count_if(entries, &BoardEntry::needsMapping);
        const RecordCounts counts = countRecords(silver, scope);
        QSet<int64_t> deliveries;
        QString latest;
        for (const int table : scope) {
            deliveries << snapshot.bronze().tables[table].delivery->id;
            latest = std::max(latest, snapshot.bronze().tables[table].delivery->receivedAt);
        }
        const auto isOwn = [&](const Drift& one) { return std::ranges::binary_search(scope, one.table); };
        QStringList& row = rows.emplace_back(QStringList{vendor.name});
        for (const int64_t number : std::initializer_list<int64_t>{
                 deliveries.size(), counts.records,
                 entries.empty() ? 100 : 100 * (std::ssize(entries) - unmapped) / std::ssize(entries), unmapped,
                 counts.quarantined, counts.fatalFindings, counts.warnings,
                 1000 * (counts.fatalFindings + counts.warnings) / std::max<int64_t>(1, counts.records),
                 std::ranges::count_if(drift, isOwn),
                 std::ranges::count_if(drift, [&](const Drift& one) { return isOwn(one) && one.isOpen(); })})
            row << QString::number(number);
        row << latest;
    }
    return listingOf(
        {common::vendor, headed("deliveries", "Deliveries", DataType::Integer),
         headed("records", "Records", DataType::Integer), headed("mapped_percent", "Mapped %", DataType::Numeric),
         headed("unmapped", "Unmapped", DataType::Integer), headed("quarantined", "Quarantined", DataType::Integer),
         headed("fatal", "Fatal", DataType::Integer), headed("warnings", "Warnings", DataType::Integer),
         headed("findings_per_1000", "Findings per 1,000", DataType::Numeric),
         headed("drift", "Drift", DataType::Integer), headed("open_drift", "Open drift", DataType::Integer),
         headed("last_received", "Last received", DataType::Timestamp)},
        std::move(rows));
}

QStringList newsOf(const Snapshot& snapshot, const std::vector<Drift>& drift, int64_t deliveryId)
{
    const Silver& silver = *snapshot.silver;
    const Scope scope = tablesWhere(silver, [&](const Delivery& delivery) { return delivery.id == deliveryId; });
    const Review review = reviewOf(snapshot, scope);
    QStringList lines;
    for (const Drift& one : drift)
        if (one.isOpen() && one.key.deliveryId == deliveryId)
            lines << one.message;
    QStringList names;
    for (const BoardEntry& entry : review.unmapped)
        names << inQuotes(entry.ref.attribute);
    if (!names.isEmpty())
        lines << tr("To map: %1.").arg(names.join(", "));
    for (const int table : scope)
        for (const FindingGroup& group : silver.tables[table].findings)
            if (!group.isWaived)
                lines << tr("%1: %2 %3 (%4).")
                             .arg(group.column < 0 ? tr("Records") : silver.columns[group.column]->name,
                                  group.isOfTable() ? tr("the table is") : grouped(group.count),
                                  summaryOf(group.problem), nameOf(group.severity));
    if (const OverlapsPtr& overlaps = snapshot.overlaps) {
        const auto isOwn = [&](int64_t member) {
            return std::ranges::binary_search(scope, silver.records.find(member).part);
        };
        const int64_t conflicts = std::ranges::count_if(overlaps->conflicts, [&](const Conflict& one) {
            return std::ranges::any_of(snapshot.gold->contendersOf(one.row, one.column), isOwn);
        });
        if (conflicts > 0)
            lines << counted(conflicts, tr("%1 value is in conflict."), tr("%1 values are in conflict."));
        int64_t overwritten = 0;
        for (int column = 0; column < std::ssize(overlaps->revised); ++column) {
            overlaps->revised[column].forEach([&](int64_t member) {
                const Spans::Place old = silver.records.find(member);
                overwritten += isOwn(successorOf(*snapshot.gold, snapshot.gold->rowOf(old.part, old.offset).value_or(0),
                                                 column, member))
                                   ? 1
                                   : 0;
            });
        }
        if (overwritten > 0)
            lines << counted(overwritten, tr("It overwrites %1 earlier value."),
                             tr("It overwrites %1 earlier values."));
    }
    return lines;
}

} // namespace cupel
