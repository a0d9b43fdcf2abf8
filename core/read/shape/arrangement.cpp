#include "core/read/shape/arrangement.h"

#include "core/base/text.h"
#include "core/read/layout/body.h"
#include "core/read/layout/header.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/across.h"
#include "core/read/shape/forms.h"
#include "core/read/shape/headings.h"
#include "core/read/shape/labels.h"

#include <set>

namespace cupel {
namespace {

/// Arranges a table whose rows are lines.
class Arranger {
public:
    Arranger(const SheetView& sheet, const Layout& layout)
        : m_sheet(sheet), m_layout(layout), m_shape(layout.shape), m_lines(sheet, layout),
          m_found(m_shape.hasBlocks ? findBlocks(sheet, layout) : wholeTable(sheet, layout)),
          m_names(headerNames(sheet, firstBlock()))
    {
    }

    Arrangement arrange()
    {
        findRows();
        addBlockFields();
        if (m_shape.headings.isSet())
            addHeadings(m_sheet, m_layout, m_headings, m_names, m_made);
        const Groups groups = groupsAcross(m_sheet, firstBlock());
        m_made.groupCount = std::max(1, groups.count);
        addLanes(groups);
        for (size_t index = 0, count = m_made.attributes.size(); index < count; ++index)
            if (m_made.attributes[index].lane >= 0)
                addUnits(index);
        checkTotalsAcross(m_sheet, m_layout, groups, m_made);
        checkTotalsDown();
        return std::move(m_made);
    }

private:
    /// The blocks that start in one lane.
    struct Stack {
        int64_t endLane = 0;
        Bitmap recordLines;
        std::vector<int64_t> leftOut;
    };

    Layout firstBlock() const
    {
        Layout first = m_layout;
        first.endLane = m_shape.hasBlocks ? m_layout.firstLane + m_found.width : m_layout.endLane;
        return first;
    }

    /// Left-out lines run across the sheet, and so cannot name the total of one block beside another.
    bool isTotalOfBlock(int64_t line, int64_t first, const RepeatedBlock& block)
    {
        if (!m_shape.hasBlocks || line + mostLinesAfterTotal < block.endLine)
            return false;
        const std::string label(m_lines.at(line, first));
        const auto [known, isNew] = m_isTotalLabel.try_emplace(std::ranges::any_of(label, isDigit) ? "" : label);
        if (isNew)
            known->second = isTotalLabel(known->first);
        if (!known->second)
            return false;
        const std::vector<Line> one =
            readLines(m_sheet, {m_layout.isTransposed, line, line + 1, block.firstLane, block.endLane}, line, line + 1);
        return one.front().count(CellKind::Word) == 1;
    }

    void findRows()
    {
        const HeadingTest test(m_sheet, m_layout);
        Spot units;
        for (const RepeatedBlock& block : m_found.blocks) {
            m_firstRows.push_back(m_made.rowCount);
            if (block.unitLine != Layout::noLine || !block.isContinuation)
                units = {block.unitLine, block.firstLane};
            if (!block.isContinuation) {
                m_sectionStarts.set(m_made.rowCount);
                if (!m_headings.empty())
                    m_headings.push_back({{}, &block, m_made.rowCount});
            }
            Stack& stack = m_stacks[block.firstLane];
            stack.endLane = block.endLane;
            for (int64_t line = block.firstLine; line < block.endLine; ++line) {
                const int64_t first = m_lines.nextFilled(line, block.firstLane, block.endLane);
                if (first == block.endLane || line == block.unitLine)
                    continue;
                if (m_layout.isLeftOut(line) || isTotalOfBlock(line, first, block)) {
                    stack.leftOut.push_back(line);
                    if (std::ranges::binary_search(m_shape.unitLines, line))
                        units = {line, block.firstLane};
                } else if (m_shape.headings.isSet() && test.isHeading(line, first, block)) {
                    m_headings.push_back({{line, first}, &block, m_made.rowCount});
                    m_sectionStarts.set(m_made.rowCount);
                } else {
                    if (units.exists())
                        m_units.set(m_made.rowCount, units);
                    m_made.paths[Arrangement::rowPath].set(m_made.rowCount++, {line, block.firstLane});
                    stack.recordLines.set(line);
                }
            }
        }
        m_firstRows.push_back(m_made.rowCount);
    }

    /// Gives each row the cell of its block.
    template <class SpotOf>
    int addPathByBlock(const SpotOf& spotOf)
    {
        CellPath path;
        for (size_t block = 0; block < m_found.blocks.size(); ++block)
            path.set(m_firstRows[block], spotOf(block), m_firstRows[block + 1] - m_firstRows[block]);
        return m_made.addPath(std::move(path));
    }

    void addBlockFields()
    {
        for (const BlockField& field : m_found.fields) {
            const bool isKept = m_shape.blockFields.contains(field.name, Qt::CaseInsensitive);
            size_t hint = 0;
            if (isKept)
                m_made.attributes.push_back({field.name,
                                             Belonging::BlockField,
                                             {{.path = addPathByBlock([&](size_t block) {
                                                   return field.cells.at(static_cast<int64_t>(block), hint);
                                               }),
                                               .label = field.label}}});
            if (field.label.empty() ? isKept || field.isOfBlocks : !isKept && !field.cells.at(0).exists())
                field.cells.forEach([&](Spot spot, int64_t, int64_t) {
                    m_made.addNote(m_layout.cellAt(spot.line, spot.lane), m_lines.at(spot));
                    return true;
                });
        }
    }

    /// The cells of a lane that not every block has, because another starts there.
    int addPathOfOuterLane(int64_t offset)
    {
        CellPath path;
        m_made.paths[Arrangement::rowPath].forEach([&](Spot start, int64_t row, int64_t) {
            if (start.lane + offset < m_stacks[start.lane].endLane)
                path.set(row, start);
            return true;
        });
        return m_made.addPath(std::move(path));
    }

    bool isEmpty(const Placement& placement) const
    {
        bool isEmpty = true;
        m_made.paths[placement.path].forEach([&](Spot spot, int64_t, int64_t) {
            isEmpty = m_lines.at(spot.line, spot.lane + placement.laneOffset).empty();
            return isEmpty;
        });
        return isEmpty;
    }

    /// A lane that has nothing but headings is their attribute.
    bool namesHeadings(int64_t lane, const QString& name, const Placement& placement)
    {
        const auto isOfLane = [&](const ShapedAttribute& attribute) {
            return attribute.belonging == Belonging::Heading && attribute.name.startsWith("Heading") &&
                   m_made.paths[attribute.placements.front().path].at(m_made.rowCount - 1).lane == lane;
        };
        const auto heading = std::ranges::find_if(m_made.attributes, isOfLane);
        if (heading == m_made.attributes.end() || !std::ranges::binary_search(m_shape.headings.lanes, lane) ||
            !isEmpty(placement))
            return false;
        heading->name = name.isEmpty() ? heading->name : name;
        return true;
    }

    /// By lane and line, the start of each merged text that covers a cell of the groups from the side.
    std::map<int64_t, std::map<int64_t, Spot>> textsMergedAcross(const Groups& groups)
    {
        std::map<int64_t, std::map<int64_t, Spot>> covered;
        for (const Area& area : m_sheet.grid.merges) {
            Layout merge{.isTransposed = m_layout.isTransposed};
            merge.setArea(area);
            const Spot start{merge.firstLine, merge.firstLane};
            if (!m_stacks[m_layout.firstLane].recordLines.test(start.line) || merge.endLane - start.lane < 2 ||
                !std::ranges::binary_search(groups.lanes, start.lane))
                continue;
            if (isAmount(m_lines.at(start)))
                m_made.addDoubt(m_layout.cellAt(start.line, start.lane),
                                tr("%1 is merged over several columns, and counts only for the first")
                                    .arg(toQString(m_lines.at(start))));
            else
                for (int64_t lane = start.lane + 1; lane < std::min(merge.endLane, groups.lanes.back() + 1); ++lane)
                    covered[lane][start.line] = start;
        }
        return covered;
    }

    int addPathWithMerges(int64_t offset, const std::map<int64_t, Spot>& merged)
    {
        CellPath path;
        m_made.paths[Arrangement::rowPath].forEach([&](Spot start, int64_t row, int64_t) {
            const auto merge = start.lane == m_layout.firstLane ? merged.find(start.line) : merged.end();
            path.set(row, merge == merged.end() ? start : Spot{start.line, merge->second.lane - offset});
            return true;
        });
        return m_made.addPath(std::move(path));
    }

    void addGroups(const Groups& groups)
    {
        const auto covered = textsMergedAcross(groups);
        const int first = static_cast<int>(m_made.attributes.size());
        std::map<int, int> pathsOfLines;
        for (ShapedAttribute attribute : groups.attributes) {
            attribute.unitAttribute += attribute.unitAttribute < 0 ? 0 : first;
            for (Placement& placement : attribute.placements) {
                if (const auto merged = covered.find(m_layout.firstLane + placement.laneOffset);
                    attribute.belonging == Belonging::Own && placement.path >= 0 && merged != covered.end())
                    placement.path = addPathWithMerges(placement.laneOffset, merged->second);
                if (attribute.belonging == Belonging::Own || placement.path < 0)
                    continue;
                if (!pathsOfLines.contains(placement.path))
                    pathsOfLines[placement.path] = addPathByBlock([&](size_t block) {
                        return Spot{m_found.blocks[block].headerLine + placement.path, m_found.blocks[block].firstLane};
                    });
                placement.path = pathsOfLines[placement.path];
            }
            m_made.attributes.push_back(std::move(attribute));
        }
    }

    void addLanes(const Groups& groups)
    {
        std::map<int64_t, CellPath> labels = labelPaths(m_sheet, m_layout, m_made, m_sectionStarts);
        int64_t narrowest = Area::open;
        int64_t widest = 0;
        for (const auto& [firstLane, stack] : m_stacks) {
            narrowest = std::min(narrowest, stack.endLane - firstLane);
            widest = std::max(widest, stack.endLane - firstLane);
        }
        qsizetype endOfNames = m_names.size();
        while (endOfNames > 0 && m_names[endOfNames - 1].isEmpty())
            --endOfNames;
        for (int64_t offset = 0; offset < widest; ++offset) {
            const int64_t lane = m_layout.firstLane + offset;
            if (groups.count > 0 && lane == groups.lanes.front())
                addGroups(groups);
            if (std::ranges::binary_search(groups.lanes, lane) ||
                std::ranges::binary_search(m_shape.across.totalLanes, lane))
                continue;
            const QString name = lane == groups.cornerLane ? groups.cornerName : m_names.value(offset);
            const bool isLabel = labels.contains(lane) && offset < narrowest;
            const Placement placement =
                isLabel ? Placement{m_made.addPath(std::move(labels[lane]))}
                        : Placement{offset < narrowest ? Arrangement::rowPath : addPathOfOuterLane(offset), offset};
            if (!namesHeadings(lane, name, placement) && !(name.isEmpty() && isEmpty(placement)))
                m_made.attributes.push_back({.name = name,
                                             .belonging = isLabel ? Belonging::Label : Belonging::Own,
                                             .placements = {placement},
                                             .lane = lane,
                                             .isBeyondHeader = endOfNames > 0 && offset >= endOfNames});
        }
    }

    int unitPath()
    {
        if (m_unitPath < 0)
            m_unitPath = m_made.addPath(m_units);
        return m_unitPath;
    }

    /// Where its rows or its groups differ in their units, another attribute has those.
    void addUnits(size_t index)
    {
        const ShapedAttribute& attribute = m_made.attributes[index];
        const auto hasUnits = [](const RepeatedBlock& block) { return block.unitLine != Layout::noLine; };
        if (attribute.unitAttribute >= 0 ||
            (m_unitPath < 0 && m_shape.unitLines.empty() && std::ranges::none_of(m_found.blocks, hasUnits)))
            return;
        ShapedAttribute units{attribute.name + " unit", Belonging::Unit};
        std::set<std::string> texts;
        for (const Placement& own : attribute.placements) {
            const int64_t lane =
                attribute.placements.size() == 1 ? attribute.lane : m_layout.firstLane + own.laneOffset;
            // Later lines of units may be merged otherwise, and a gap in one is asked about.
            const int64_t offset =
                (m_found.blocks.size() == 1 && m_shape.unitLines.empty() ? laneOfUnit(m_sheet, m_layout, lane) : lane) -
                m_layout.firstLane;
            units.placements.push_back({own.path < 0 ? -1 : unitPath(), offset});
            int64_t rows = 0;
            m_made.paths[unitPath()].forEach([&](Spot spot, int64_t, int64_t count) {
                rows += count;
                if (own.path >= 0)
                    texts.emplace(m_lines.at(spot.line, spot.lane + offset));
                return true;
            });
            if (rows < m_made.rowCount)
                texts.emplace();
        }
        QStringList stated;
        for (const std::string& text : texts)
            stated << unitIn(text);
        stated.removeDuplicates();
        if (stated.size() < 2) {
            m_made.attributes[index].unit = stated.value(0);
            return;
        }
        m_made.attributes[index].unitAttribute = static_cast<int>(m_made.attributes.size());
        m_made.attributes.push_back(std::move(units));
    }

    void checkTotalsDown()
    {
        for (const auto& [firstLane, stack] : m_stacks) {
            const Layout own{m_layout.isTransposed, m_layout.firstLine,   m_layout.endLine,  firstLane,
                             stack.endLane,         m_layout.headerLines, m_layout.unitLine, stack.leftOut};
            for (TotalCheck& check : checkTotals(m_sheet, own, &stack.recordLines)) {
                check.lane -= firstLane - m_layout.firstLane;
                m_made.totals.push_back(std::move(check));
            }
        }
    }

    static constexpr int64_t mostLinesAfterTotal = 5;

    const SheetView& m_sheet;
    const Layout& m_layout;
    const Shape& m_shape;
    SheetLines m_lines;
    Blocks m_found;
    QStringList m_names;
    Arrangement m_made;
    /// Of each block, and then the end.
    std::vector<int64_t> m_firstRows;
    Bitmap m_sectionStarts;
    std::vector<HeadingLine> m_headings;
    std::map<int64_t, Stack> m_stacks;
    std::map<std::string, bool> m_isTotalLabel;
    /// The start of each row's line of units.
    CellPath m_units;
    int m_unitPath = -1;
};

} // namespace

std::string_view Placement::partOf(std::string_view cell) const
{
    if (skip + drop > 0) {
        cell = trimmed(cell);
        return skip + drop > cell.size() ? std::string_view() : trimmed(cell.substr(skip, cell.size() - skip - drop));
    }
    const bool hasLabel = !label.empty() && equalsIgnoringCase(labelIn(trimmed(cell)), label);
    return hasLabel ? trimmed(cell.substr(cell.find(':') + 1)) : cell;
}

void Arrangement::addNote(CellPosition cell, std::string_view text)
{
    constexpr size_t mostNotes = 200;
    if (notes.size() == mostNotes)
        return;
    if (const QString words = toQString(text).simplified(); std::ranges::count(notes, words, &Note::text) == 0)
        notes.push_back({cell, words, true});
}

void Arrangement::addDoubt(CellPosition cell, const QString& oddity)
{
    constexpr size_t mostDoubts = 10;
    if (doubts.size() < mostDoubts)
        doubts.push_back({cell, oddity});
}

Spot Arrangement::spotOf(int64_t record, int attribute) const
{
    const Placement& placement = attributes[attribute].placementIn(record % groupCount);
    const Spot spot = placement.path < 0 ? Spot() : paths[placement.path].at(record / groupCount);
    return {spot.line, spot.lane + placement.laneOffset};
}

Lanes Arrangement::lanesOf(int attribute) const
{
    std::set<int64_t> lanes;
    for (const Placement& placement : attributes[attribute].placements)
        for (const int64_t lane : placement.path < 0 ? Lanes() : paths[placement.path].lanes())
            lanes.insert(lane + placement.laneOffset);
    return {lanes.begin(), lanes.end()};
}

std::vector<int64_t> Arrangement::recordsAt(int64_t line) const
{
    std::set<int> ownPaths{rowPath};
    for (const ShapedAttribute& attribute : attributes)
        if (attribute.belonging == Belonging::Own && attribute.placements.front().path >= 0)
            ownPaths.insert(attribute.placements.front().path);
    std::set<int64_t> rows;
    for (const int path : ownPaths)
        for (const int64_t lane : paths[path].lanes())
            for (const int64_t row : paths[path].rowsAt({line, lane}, SIZE_MAX))
                rows.insert(row);
    std::vector<int64_t> records;
    for (const int64_t row : rows)
        for (int group = 0; group < groupCount; ++group)
            records.push_back(row * groupCount + group);
    return records;
}

std::vector<int64_t> Arrangement::recordsWith(int attribute, Spot spot, size_t most) const
{
    const std::vector<Placement>& placements = attributes[attribute].placements;
    const int64_t groupsEach = placements.size() == 1 ? groupCount : 1;
    std::vector<int64_t> records;
    for (int64_t first = 0; first < std::ssize(placements); ++first)
        if (const Placement& placement = placements[first]; placement.path >= 0)
            for (const int64_t row : paths[placement.path].rowsAt({spot.line, spot.lane - placement.laneOffset}, most))
                for (int64_t group = first; group < first + groupsEach && records.size() < most; ++group)
                    records.push_back(row * groupCount + group);
    std::ranges::sort(records);
    return records;
}

Arrangement arrange(const SheetView& sheet, const Layout& layout)
{
    Arrangement made = layout.shape.isForm ? arrangeForm(sheet, layout) : Arranger(sheet, layout).arrange();
    std::ranges::for_each(made.paths, &CellPath::finish);
    return made;
}

} // namespace cupel
