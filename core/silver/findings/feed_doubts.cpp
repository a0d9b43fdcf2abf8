#include "core/silver/findings/feed_doubts.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <unordered_set>

namespace cupel {

namespace {

/// Calls `visit(table, column, scan, source)` for each source that has values.
template <class Visit>
void forEachSource(const Silver& silver, const Scope& tables, const Visit& visit)
{
    for (const int index : tables)
        for (int column = 0; column < std::ssize(silver.columns); ++column)
            if (const ColumnScanPtr& scan = silver.tables[index].columns[column])
                for (size_t i = 0; i < scan->plan.sources.size(); ++i)
                    if (silver.bronze->table(index).attributes[scan->plan.sources[i].cell.attribute].filled > 0)
                        visit(index, column, *scan, i);
}

void addDroppedUnits(Silver& silver, const Scope& tables)
{
    using Key = std::tuple<QString, int, QString>;
    const auto nameOf = [&](int index, const Source& source) {
        return silver.bronze->table(index).attributes[source.cell.attribute].name;
    };
    const auto keyOf = [&](int index, int column, const Source& source) {
        return Key{silver.deliveryOf(index).vendor, column, nameOf(index, source).section('(', 0, 0).trimmed()};
    };
    const auto feedOf = [&](int index) { return silver.bronze->tables[index].entry->feedId; };
    std::map<Key, std::pair<QString, int>> stated;
    forEachSource(silver, tables, [&](int index, int column, const ColumnScan& scan, size_t i) {
        if (const QString& unit = scan.conventions[i].firstUnit; !unit.isEmpty() && !scan.plan.unit.isEmpty())
            stated[keyOf(index, column, scan.plan.sources[i])] = {unit, index};
    });
    forEachSource(
        silver, stated.empty() ? Scope() : tables, [&](int index, int column, const ColumnScan& scan, size_t i) {
            const Source& source = scan.plan.sources[i];
            if (!scan.conventions[i].firstUnit.isEmpty() || scan.conventions[i].hasUnitsInCells ||
                !source.mapping.unit.isEmpty() || !source.mapping.factor.isEmpty())
                return;
            const Key key = keyOf(index, column, source);
            const auto other = stated.find(key);
            const auto asksOfUnit = [&](const FindingGroup& doubt) {
                return doubt.problem == Problem::UnitInNote && doubt.column == column;
            };
            if (other == stated.end() || std::ranges::any_of(silver.tables[index].doubts, asksOfUnit))
                return;
            const auto& [unit, table] = other->second;
            if (const std::optional<Conversion> route =
                    scan.plan.units->between(unit, scan.plan.unit, scan.plan.factors);
                route && !route->isIdentity())
                silver.tables[index].doubts.push_back(
                    {.problem = Problem::UnitDropped,
                     .severity = feedOf(table) == feedOf(index) ? Severity::Fatal : Severity::Warning,
                     .column = column,
                     .detail =
                         tr("%1 has %2 in %3").arg(silver.deliveryOf(table).fileName, inQuotes(std::get<2>(key)), unit),
                     .topic = unit,
                     .cell = silver.bronze->table(index).headerOf(source.cell.attribute)});
        });
}

/// A column that was made for a feed's dates or numbers drops the times or the leading zeros that a later file has.
void addDroppedParts(Silver& silver, const Scope& tables)
{
    struct Start {
        int table = 0;
        bool hadParts = false;
    };
    std::map<std::pair<int64_t, int>, Start> starts;
    forEachSource(silver, tables, [&](int index, int column, const ColumnScan& scan, size_t i) {
        const bool isDate = scan.plan.type == DataType::Date;
        if (!isDate && !(isNumeric(scan.plan.type) && scan.plan.unit.isEmpty()))
            return;
        const bool hasParts = isDate ? scan.conventions[i].hasTimes : scan.conventions[i].hasLeadingZeros;
        Start& start = starts.try_emplace({silver.bronze->tables[index].entry->feedId, column}, Start{index, hasParts})
                           .first->second;
        if (hasParts && !std::exchange(start.hadParts, true))
            silver.tables[index].doubts.push_back(
                {.problem = isDate ? Problem::DroppedTimes : Problem::DroppedZeros,
                 .column = column,
                 .detail = silver.deliveryOf(start.table).fileName,
                 .cell = silver.bronze->table(index).headerOf(scan.plan.sources[i].cell.attribute)});
    });
}

bool areOpposed(const QString& a, const QString& b)
{
    if (a == b)
        return false;
    static const std::vector<std::vector<QRegularExpression>> contrasts = [] {
        std::vector<std::vector<QRegularExpression>> all;
        const WordList list("opposed words in names");
        for (const QString& line : list.entries()) {
            all.emplace_back();
            for (const QString& side : line.split(" / "))
                all.back().emplace_back("\\b(?:" + side + ")\\b", QRegularExpression::CaseInsensitiveOption);
        }
        return all;
    }();

    static const QRegularExpression base(R"((\d{4})(?: ?= ?100| prices))");
    if (a.contains(base) && b.contains(base) && base.match(a).captured(1) != base.match(b).captured(1))
        return true;
    return std::ranges::any_of(contrasts, [&](const std::vector<QRegularExpression>& sides) {
        const auto sideOf = [&](QString name) {
            name.replace('_', ' ');
            return std::ranges::find_if(sides, [&](const QRegularExpression& side) { return name.contains(side); });
        };
        const auto own = sideOf(a);
        return own != sides.end() && sideOf(b) != sides.end() && sideOf(b) != own;
    });
}

/// "Price inc VAT" goes to the column that "Price ex VAT" went to.
void addOpposedNames(Silver& silver, const Scope& tables)
{
    std::vector<QStringList> namesOfColumn(silver.columns.size());
    // Tables that share a plan have the same names.
    std::unordered_set<const Source*> seen;
    forEachSource(silver, tables, [&](int index, int column, const ColumnScan& scan, size_t i) {
        const Source& source = scan.plan.sources[i];
        if (!seen.insert(&source).second)
            return;
        const QString& name = silver.bronze->table(index).attributes[source.cell.attribute].name;
        QStringList& earlier = namesOfColumn[column];
        if (!isNumeric(scan.plan.type) || !source.mapping.factor.isEmpty() || earlier.contains(name))
            return;
        const auto other = std::ranges::find_if(earlier, [&](const QString& one) { return areOpposed(name, one); });
        if (const QString& own = silver.columns[column]->name; other != earlier.end() || areOpposed(name, own))
            silver.tables[index].doubts.push_back(
                {.problem = Problem::UnreadNote,
                 .column = column,
                 .detail = other == earlier.end()
                               ? tr("%1 goes to %2, which is another thing").arg(inQuotes(name), inQuotes(own))
                               : tr("%1 goes to the same column as %2, which is another thing")
                                     .arg(inQuotes(name), inQuotes(*other)),
                 .cell = silver.bronze->table(index).headerOf(source.cell.attribute)});
        earlier << name;
    });
}

/// Whether only its place tells the attribute from another: it has no name, or one that the header has more than once.
bool goesByPlace(const Table& table, const QString& name)
{
    return std::ranges::any_of(table.attributes, [&](const Attribute& other) {
        return other.isNamedByPlace && (other.name == name || other.name.section('_', 0, -2) == name);
    });
}

/// The nearest name before it that is that of one column only.
QString landmarkOf(const Table& table, int attribute)
{
    while (--attribute >= 0)
        if (!goesByPlace(table, table.attributes[attribute].name))
            return table.attributes[attribute].name;
    return {};
}

/// A landmark that is only spelled anew has not moved.
QString moveOf(const Table& table, int attribute, const Table& first)
{
    const QString& name = table.attributes[attribute].name;
    const int before = goesByPlace(first, name) || goesByPlace(table, name) ? attributeNamed(first, name) : -1;
    if (before < 0 || attribute >= table.width)
        return {};
    const QString now = landmarkOf(table, attribute);
    const QString then = landmarkOf(first, before);
    if (foldName(now) == foldName(then) || (attributeNamed(first, now) < 0 && attributeNamed(table, then) < 0))
        return {};
    return tr("%1 comes after %2 here, and came after %3").arg(inQuotes(name), inQuotes(now), inQuotes(then));
}

void addMovedColumns(Silver& silver, const Scope& tables)
{
    std::map<int64_t, int> firstOfFeed;
    forEachSource(silver, tables, [&](int index, int column, const ColumnScan& scan, size_t i) {
        const int first = firstOfFeed.try_emplace(silver.bronze->tables[index].entry->feedId, index).first->second;
        const Table& table = silver.bronze->table(index);
        const Source& source = scan.plan.sources[i];
        if (first == index || silver.tables[index].mappings[source.cell.attribute].front()->tableId != 0)
            return;
        for (const Input* input : {&source.cell, &source.unit, &source.flag, &source.limit})
            if (const QString move = input->isSet() ? moveOf(table, input->attribute, silver.bronze->table(first)) : "";
                !move.isEmpty())
                return silver.tables[index].doubts.push_back(
                    {.problem = Problem::MovedColumn,
                     .column = column,
                     .detail = tr("%1 in %2").arg(move, silver.deliveryOf(first).fileName),
                     .cell = table.headerOf(input->attribute)});
    });
}

/// With no header, a column that is left out moves all that follow it.
void addOtherWidths(Silver& silver, const Scope& tables)
{
    std::map<QString, int> firstOfVendor;
    for (const int index : tables) {
        const Table& table = silver.bronze->table(index);
        if (table.layout.headerLines > 0 || table.layout.shape.isSet())
            continue;
        const int first = firstOfVendor.try_emplace(silver.deliveryOf(index).vendor, index).first->second;
        if (const int width = silver.bronze->table(first).width; width != table.width)
            silver.tables[index].doubts.push_back(
                {.problem = Problem::UnreadNote,
                 .detail = tr("With no header, this file has %1 columns where %2 has %3, so they may have moved")
                               .arg(grouped(table.width), silver.deliveryOf(first).fileName, grouped(width))});
    }
}

/// A dish with no figures this month looks like a heading, but was a record in the feed's first file.
void addFormerRecords(Silver& silver, const Scope& tables)
{
    constexpr int64_t mostRead = 5000;
    std::map<int64_t, QSet<QString>> labelsOfFeed;
    for (const int index : tables) {
        const Table& table = silver.bronze->table(index);
        const Lanes& lanes = table.layout.shape.headings.lanes;
        if (lanes.empty() || !table.arrangement)
            continue;
        const auto [labels, isFirst] = labelsOfFeed.try_emplace(silver.bronze->tables[index].entry->feedId);
        for (int slot = 0; isFirst && slot < table.width; ++slot) {
            if (table.attributes[slot].belonging != Belonging::Own ||
                !std::ranges::binary_search(lanes, table.attributes[slot].lane))
                continue;
            RecordCursor cells = silver.bronze->cursor(index, slot);
            for (int64_t record = 0; record < std::min(mostRead, table.recordCount); ++record)
                labels->second << toQString(cells.at(record).text).simplified();
        }
        for (const Note& heading : table.arrangement->notes) {
            if (isFirst)
                labels->second.remove(heading.text);
            else if (labels->second.contains(heading.text) &&
                     std::ranges::count(table.arrangement->doubts, heading.cell, &Note::cell) == 0)
                silver.tables[index].doubts.push_back(
                    {.problem = Problem::DoubtfulShape,
                     .detail = tr("%1 is taken for a heading, but was a record in an earlier file")
                                   .arg(inQuotes(heading.text)),
                     .cell = heading.cell});
        }
    }
}

/// Without a key, nothing ties a decision to the same record of the file that took the place of its own.
void addLostDecisions(Silver& silver, int index)
{
    const Delivery& delivery = silver.deliveryOf(index);
    if (delivery.replacesId == 0 || !silver.keyColumns.empty() ||
        (index > 0 && &silver.deliveryOf(index - 1) == &delivery))
        return;
    QStringList cells;
    for (const Decision& decision : silver.bronze->catalog->all<Decision>())
        if (decision.deliveryId == delivery.replacesId && decision.changesData())
            cells << decision.cell;
    if (!cells.isEmpty())
        silver.tables[index].doubts.push_back(
            {.problem = Problem::UnreadNote,
             .detail = tr("The file that this one replaces had corrections or deletions (%1), which do not carry over")
                           .arg(cells.mid(0, 5).join(", "))});
}

} // namespace

void addFeedDoubts(Silver& silver, const Scope& tables)
{
    for (const int index : tables)
        addLostDecisions(silver, index);
    addOpposedNames(silver, tables);
    if (tables.size() < 2)
        return;
    addDroppedUnits(silver, tables);
    addDroppedParts(silver, tables);
    addFormerRecords(silver, tables);
    const auto hasNamesByPlace = [&](int index) {
        return std::ranges::any_of(silver.bronze->table(index).attributes, &Attribute::isNamedByPlace);
    };
    if (std::ranges::any_of(tables, hasNamesByPlace)) {
        addMovedColumns(silver, tables);
        addOtherWidths(silver, tables);
    }
}

} // namespace cupel
