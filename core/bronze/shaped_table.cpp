#include "core/bronze/shaped_table.h"

#include "core/base/text.h"

namespace cupel {
namespace {

int64_t countFilled(const SheetView& sheet, const Table& table, const ShapedAttribute& attribute)
{
    int64_t filled = 0;
    for (const Placement& placement : attribute.placements) {
        if (placement.path < 0)
            continue;
        table.arrangement->paths[placement.path].forEach([&](Spot spot, int64_t, int64_t rows) {
            const std::string_view cell = sheet.cell(table.layout.cellAt(spot.line, spot.lane + placement.laneOffset));
            filled += isBlank(placement.partOf(cell)) ? 0 : rows;
            return true;
        });
    }
    return attribute.placements.size() == 1 ? filled * table.arrangement->groupCount : filled;
}

/// What stands over the first block is about that block alone.
void addShapedNotes(const SheetView& sheet, Table& table)
{
    const Arrangement& arrangement = *table.arrangement;
    table.notes = notesOf(sheet, table.layout);
    std::erase_if(table.notes, [&](const Note& note) {
        for (int slot = 0; table.recordCount > 0 && table.isArranged(slot); ++slot)
            if (table.attributes[slot].belonging == Belonging::BlockField &&
                arrangement.spotOf(0, slot).line == table.layout.lineOf(note.cell))
                return true;
        return std::ranges::count(arrangement.notes, note.cell, &Note::cell) > 0;
    });
    table.notes.insert(table.notes.end(), arrangement.notes.begin(), arrangement.notes.end());
}

} // namespace

void addShape(const SheetView& sheet, Table& table)
{
    const Layout& layout = table.layout;
    const Arrangement& arrangement = table.arrangement.emplace(arrange(sheet, layout));
    const CellPath& rows = arrangement.paths[Arrangement::rowPath];
    const bool hasLanes =
        arrangement.groupCount == 1 && !layout.shape.isForm && rows.lanes() == Lanes{layout.firstLane};
    if (hasLanes)
        rows.forEach([&](Spot start, int64_t, int64_t) {
            table.addRecordsAt(start.line);
            return true;
        });
    table.recordCount = arrangement.rowCount * arrangement.groupCount;
    for (const ShapedAttribute& shaped : arrangement.attributes) {
        const bool isLane =
            hasLanes && shaped.belonging == Belonging::Own && shaped.placements.front().path == Arrangement::rowPath;
        table.attributes.push_back({.name = shaped.name,
                                    .kind = isLane ? Attribute::Kind::Lane : Attribute::Kind::Placed,
                                    .lane = shaped.lane,
                                    .unit = shaped.unit,
                                    .filled = countFilled(sheet, table, shaped),
                                    .isBeyondHeader = shaped.isBeyondHeader,
                                    .belonging = shaped.belonging,
                                    .unitAttribute = shaped.unitAttribute});
    }
    table.totals = arrangement.totals;
    addShapedNotes(sheet, table);
    // A row of limits is one block's.
    if (!layout.shape.hasBlocks && !layout.shape.isForm)
        table.limits = lineOfLimits(sheet, layout);
}

bool nameShapedAttribute(const Field& field, Table& table)
{
    for (int slot = 0; table.recordCount > 0 && table.isArranged(slot); ++slot) {
        Attribute& attribute = table.attributes[slot];
        const Spot spot = table.arrangement->spotOf(0, slot);
        if ((attribute.belonging == Belonging::BlockField || attribute.belonging == Belonging::Heading) &&
            table.layout.cellAt(spot.line, spot.lane) == field.cell) {
            attribute.name = field.name;
            return true;
        }
    }
    return false;
}

QString belongingOf(const Table& table, int64_t record, int attribute)
{
    const int slot = table.slotOf(attribute);
    if (!table.isArranged(slot) || !table.cellOf(record, slot))
        return {};
    const int64_t count = std::ssize(table.recordsSharing({record, slot}));
    const QString records = counted(count, tr("%1 record"), tr("%1 records"));
    switch (table.attributes[slot].belonging) {
    case Belonging::Own:
        return count > 1 ? tr("Its row gives %1.").arg(records) : QString();
    case Belonging::Label:
        return count > 1 ? tr("A label that is written once for %1.").arg(records) : QString();
    case Belonging::Heading:
        return tr("A heading over %1.").arg(records);
    case Belonging::Header:
        return tr("A header that is the value of %1.").arg(records);
    case Belonging::BlockField:
        return tr("A field of a block of %1.").arg(records);
    case Belonging::Unit:
        break;
    }
    return tr("The unit of %1.").arg(records);
}

} // namespace cupel
