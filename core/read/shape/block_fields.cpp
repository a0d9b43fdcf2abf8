#include "core/read/shape/block_fields.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <map>

namespace cupel {
namespace {

/// A row between two blocks' records.
struct FieldRow {
    int64_t row = 0;
    std::vector<LabelledCell> cells;
    bool isUnderGap = false;

    bool isLabelled() const { return !cells.front().label.empty(); }
};

/// Fields lie above a block whichever way it runs, so this looks at the sheet upright.
class FieldFinder {
public:
    FieldFinder(const SheetView& sheet, const Layout& layout, Blocks& found)
        : m_layout(layout), m_rows(sheet, m_upright), m_found(found)
    {
    }

    void find()
    {
        learnFromFirst();
        std::vector<RepeatedBlock>& blocks = m_found.blocks;
        m_endRow = areaOf(blocks.back()).endRow;
        for (const FieldRow& row : rowsBefore(m_endRow, areaOf(blocks.back()), firstRecordRow(blocks.back())))
            if (row.isLabelled() && !isAboveFirst(row.cells.front().label))
                m_labelsBelow.push_back(row.cells.front().label);
        // By the lane in which a block starts, the rows that the block above it has passed on.
        std::map<int64_t, std::vector<FieldRow>> passedOn;
        for (size_t index = 0; index < blocks.size(); ++index) {
            RepeatedBlock& block = blocks[index];
            const Area area = areaOf(block);
            std::vector<FieldRow> own = std::exchange(passedOn[area.firstColumn], {});
            if (m_lastEnds[area.firstColumn] != area.firstRow)
                own = rowsBefore(area.firstRow, area, m_lastEnds[area.firstColumn]);
            m_lastEnds[area.firstColumn] = area.endRow;
            block.isContinuation =
                index > 0 && own.empty() && area.firstColumn == areaOf(blocks[index - 1]).firstColumn;
            int titles = 0;
            for (auto row = own.rbegin(); row != own.rend(); ++row)
                add(index, *row, titles);
            passedOn[area.firstColumn] = splitEnd(index);
        }
        finish();
    }

private:
    static constexpr int64_t mostRows = 30;

    struct Found {
        std::string label;
        /// From 1, nearest the header first; 0 for a labelled value.
        int title = 0;
        std::vector<std::pair<size_t, Spot>> cells;
    };

    Area areaOf(const RepeatedBlock& block) const
    {
        return Layout{m_layout.isTransposed, block.headerLine, block.endLine, block.firstLane, block.endLane}.area();
    }

    int64_t firstRecordRow(const RepeatedBlock& block) const
    {
        return m_layout.isTransposed ? block.firstLane + m_found.width : block.firstLine;
    }

    bool isAboveFirst(const std::string& label) const
    {
        return std::ranges::any_of(m_firstRows, [&](const FieldRow& row) {
            return std::ranges::count(row.cells, label, &LabelledCell::label) > 0;
        });
    }

    /// Over the first block, a word with a value beside it is a label even without a colon.
    void learnFromFirst()
    {
        const Area area = areaOf(m_found.blocks.front());
        for (int64_t row = area.firstRow - 1; row >= std::max<int64_t>(0, area.firstRow - mostRows); --row) {
            const std::vector<LabelledCell> cells = m_rows.labelledCells(row, area.firstColumn, area.endColumn, {});
            const auto isLabelled = [](const LabelledCell& cell) { return !cell.label.empty(); };
            if (std::ranges::any_of(cells, isLabelled) || cells.size() < 2)
                continue;
            const auto isWord = [&](size_t i) { return std::ranges::none_of(m_rows.at(cells[i].value), isDigit); };
            if (cells.size() % 2 != 0 || !isWord(0) || !isWord(cells.size() - 2))
                break;
            for (size_t i = 0; i < cells.size(); i += 2)
                if (isWord(i) && isRepeatedAbove(m_rows.at(cells[i].value)))
                    m_bareLabels.emplace_back(m_rows.at(cells[i].value));
        }
        m_firstRows = rowsBefore(area.firstRow, area, 0);
    }

    /// Whether the word stands shortly before the last block too, or the shape knows it as a field.
    bool isRepeatedAbove(std::string_view view) const
    {
        const std::string word(view);
        const Area area = areaOf(m_found.blocks.back());
        const int64_t reach = std::min(mostRows, areaOf(m_found.blocks.front()).firstRow + 1);
        for (int64_t row = std::max<int64_t>(0, area.firstRow - reach);
             m_found.blocks.size() > 1 && row < area.firstRow; ++row)
            for (int64_t column = area.firstColumn; column < area.endColumn; ++column)
                if (m_rows.at(row, column) == word)
                    return true;
        return m_layout.shape.blockFields.contains(toQString(word));
    }

    /// The rows just before `end` that are labelled or have one cell, from the top.
    std::vector<FieldRow> rowsBefore(int64_t end, const Area& area, int64_t floor) const
    {
        std::vector<FieldRow> rows;
        for (int64_t row = end - 1; row >= floor && std::ssize(rows) < mostRows; --row) {
            const int64_t first = m_rows.nextFilled(row, area.firstColumn, area.endColumn);
            if (first == area.endColumn) {
                if (!rows.empty())
                    rows.back().isUnderGap = true;
                continue;
            }
            if (m_bareLabels.empty() && labelIn(m_rows.at(row, first)).empty() &&
                m_rows.nextFilled(row, first + 1, area.endColumn) < area.endColumn)
                break;
            FieldRow found{row, m_rows.labelledCells(row, first, area.endColumn, m_bareLabels)};
            // `Zinc: total, 12, mg/L` is a record.
            const bool hasStrays = std::ranges::count(found.cells, "", &LabelledCell::label) > 0;
            const bool isKnown =
                found.isLabelled() && (m_firstRows.empty() ? floor == 0 : isAboveFirst(found.cells.front().label));
            if (hasStrays && found.cells.size() > 1 && !isKnown)
                break;
            rows.push_back(std::move(found));
        }
        std::ranges::reverse(rows);
        return rows;
    }

    /// Ends a block before the rows that follow its records. It keeps those that are its own, and returns the rest.
    std::vector<FieldRow> splitEnd(size_t index)
    {
        RepeatedBlock& block = m_found.blocks[index];
        const Area area = areaOf(block);
        std::vector<FieldRow> rows = rowsBefore(area.endRow, area, firstRecordRow(block));
        const auto gap = std::ranges::find_if(rows, &FieldRow::isUnderGap);
        auto first = rows.begin();
        // Without a gap, one cell is a title only where the first block has one, and else a record with no results.
        const auto isRecord = [&](auto row) {
            const auto place = rows.end() - row;
            return !m_layout.isTransposed && !row->isLabelled() &&
                   (gap != rows.end() || area.endRow == m_endRow || place > std::ssize(m_firstRows) ||
                    (m_firstRows.end() - place)->isLabelled());
        };
        for (auto row = rows.begin(); row != gap; ++row)
            first = isRecord(row) ? row + 1 : first;
        if (first != rows.end())
            (m_layout.isTransposed ? block.endLane : block.endLine) = first->row;
        const auto isOwn = [&](auto row) {
            const std::string& label = row->cells.front().label;
            return row->isLabelled() && !isAboveFirst(label) &&
                   (std::ranges::count(m_labelsBelow, label) > 0 || (row < gap && gap != rows.end()));
        };
        for (int titles = static_cast<int>(mostRows); first != rows.end() && isOwn(first); ++first)
            add(index, *first, titles);
        rows.erase(rows.begin(), first);
        return rows;
    }

    void add(size_t block, const FieldRow& row, int& titles)
    {
        for (const LabelledCell& cell : row.cells) {
            const int title = cell.label.empty() ? ++titles : 0;
            const auto [index, isNew] = m_indexes.try_emplace({foldCase(cell.label), title}, m_all.size());
            if (isNew)
                m_all.push_back({cell.label, title});
            if (auto& cells = m_all[index->second].cells; cells.empty() || cells.back().first != block)
                cells.emplace_back(block, cell.value);
        }
    }

    /// One that stands above a field of every block covers the blocks that lack it, as a site covers its samples.
    bool coversOthers(const Found& field) const
    {
        return std::ranges::any_of(m_all, [&](const Found& inner) {
            return inner.cells.size() == m_found.blocks.size() &&
                   std::ranges::all_of(field.cells, [&](const auto& cell) {
                       return cell.second.line < inner.cells[cell.first].second.line;
                   });
        });
    }

    /// What stands over the first block's fields is about the whole file.
    bool isUnderCommonField(const Found& field) const
    {
        return std::ranges::any_of(m_all, [&](const Found& common) {
            return common.cells.size() == m_found.blocks.size() &&
                   common.cells.front().second.line <= field.cells.front().second.line;
        });
    }

    BlockField fieldOf(const Found& found) const
    {
        static const QRegularExpression page = WordList("page marks").pattern("^%1$");
        const std::vector<RepeatedBlock>& blocks = m_found.blocks;
        BlockField field{found.title == 0   ? toQString(found.label)
                         : found.title == 1 ? "Title"
                                            : "Title " + QString::number(found.title),
                         found.label};
        const Placement part{.label = found.label};
        const std::string first(part.partOf(m_rows.at(found.cells.front().second)));
        const bool covers = found.cells.front().first == 0 && coversOthers(found);
        Spot spot;
        for (size_t block = 0, next = 0; block < blocks.size(); ++block) {
            if (next < found.cells.size() && found.cells[next].first == block) {
                spot = found.cells[next++].second;
                field.varies = field.varies || part.partOf(m_rows.at(spot)) != first;
            } else if (!covers && !blocks[block].isContinuation) {
                spot = {};
            }
            const CellPosition cell{spot.line, static_cast<int>(spot.lane)};
            field.cells.set(static_cast<int64_t>(block),
                            spot.exists() ? Spot{m_layout.lineOf(cell), m_layout.laneOf(cell)} : Spot());
        }
        const size_t only = found.cells.front().first;
        const bool isOverHeader = found.cells.front().second.line < areaOf(blocks[only]).firstRow;
        const bool isOfOneBlock =
            found.title == 0 && blocks.size() > 1 &&
            (only == 0 ? isOverHeader && isUnderCommonField(found) : isOverHeader || only + 1 < blocks.size());
        field.isOfBlocks =
            (found.cells.size() > 1 || isOfOneBlock) && !field.name.contains(page) && !toQString(first).contains(page);
        return field;
    }

    void finish()
    {
        constexpr size_t mostFields = 200;
        m_all.resize(std::min(m_all.size(), mostFields));
        std::vector<const Found*> ordered;
        for (const Found& found : m_all)
            ordered.push_back(&found);
        std::ranges::stable_sort(ordered, {}, [](const Found* found) {
            return std::tuple(found->cells.front().first, found->cells.front().second.line,
                              found->cells.front().second.lane);
        });
        for (const Found* found : ordered)
            m_found.fields.push_back(fieldOf(*found));
    }

    const Layout& m_layout;
    const Layout m_upright;
    SheetLines m_rows;
    Blocks& m_found;
    std::vector<std::string> m_bareLabels;
    std::vector<FieldRow> m_firstRows;
    /// Those that follow the last block's records, and so follow each block's.
    std::vector<std::string> m_labelsBelow;
    int64_t m_endRow = 0;
    /// By the column in which a block starts, the row at which the last one there ended.
    std::map<int64_t, int64_t> m_lastEnds;
    std::vector<Found> m_all;
    std::map<std::pair<std::string, int>, size_t> m_indexes;
};

} // namespace

void findBlockFields(const SheetView& sheet, const Layout& layout, Blocks& found)
{
    FieldFinder(sheet, layout, found).find();
}

} // namespace cupel
