#include "core/publish/landed_lines.h"

#include "core/bronze/feeds.h"
#include "core/publish/json_lines.h"
#include "core/read/layout/header.h"

namespace cupel {

namespace {

/// Takes the lines of one table in the order in which they were written.
class TableRebuilder {
public:
    explicit TableRebuilder(const QJsonObject& first)
        : m_published{.key = first["table_key"].toString(),
                      .vendor = first["vendor_id"].toString(),
                      .fileName = first["file_name"].toString(),
                      .receivedAt = first["ingestion_timestamp"].toString(),
                      .sha256 = first["sha256"].toString(),
                      .isLanded = true},
          m_sheet(first["sheet"].toString())
    {
        m_table.layout.firstLane = first["place"].toString().section('\n', -2, -2).toLongLong();
    }

    const QString& key() const { return m_published.key; }

    Status add(const QJsonObject& line)
    {
        const int slot = line["column_index"].toInt() - 1;
        if (slot == 0)
            startRecord(line);
        if (slot == std::ssize(m_slots) && m_table.recordCount == 1)
            m_slots.emplace_back();
        if (slot < 0 || slot >= std::ssize(m_slots) || std::ssize(m_slots[slot].texts) != m_table.recordCount - 1)
            return fail(tr("Its lines are not in the order in which they were written."));
        Slot& own = m_slots[slot];
        const QString name = line["lab_provided_attribute"].toString();
        if (line.contains("sha256"))
            describe(own, slot, name, line);
        const std::string text = line["lab_provided_value"].toString().toStdString();
        own.texts.append(CellText{text, line["is_number"].toBool()});
        own.names.push_back(m_names.intern(name.toStdString()));
        if (own.firstCells.size() < 2 || m_table.arrangement)
            own.firstCells.push_back(parseCell(line["cell"].toString()));
        return {};
    }

    Result<LandedTable> finish(ChunkStore& store, const Catalog& catalog, Job& job)
    {
        if (std::ranges::any_of(m_slots,
                                [&](const Slot& slot) { return std::ssize(slot.texts) != m_table.recordCount; }))
            return fail(tr("Its last record is cut short."));
        if (m_table.arrangement)
            arrangeAttributes();
        else
            placeAttributes();
        CUPEL_ASSIGN(m_table.grid, storeGrid(
                                       store, [&](GridBuilder& grid) { return writeCells(grid); }, job));
        LandedTable landed{m_published};
        for (const Attribute& attribute : m_table.attributes)
            if (attribute.kind == Attribute::Kind::Lane)
                landed.header << attribute.name;
        if (m_table.parts.value >= 0)
            landed.isUnreadable = !addResults(feedsOf(catalog, m_published.vendor), landed.header);
        landed.published.store = &store;
        landed.published.table = std::make_shared<const Table>(m_table);
        return landed;
    }

private:
    struct Slot {
        Attribute attribute;
        /// The cell over its header, which may state a unit.
        std::string above;
        TextColumn texts;
        std::vector<uint32_t> names;
        /// All of them in a shaped table.
        std::vector<std::optional<CellPosition>> firstCells;
        bool isArranged = false;
    };

    void startRecord(const QJsonObject& line)
    {
        const int64_t number = line["line"].toInteger();
        if (line.contains("unit_column_index") && m_table.recordCount == 0)
            m_table.arrangement.emplace();
        const int64_t beside = number >> lineBitsOfPlace;
        const int64_t own = number - (beside << lineBitsOfPlace);
        if (m_table.arrangement)
            m_table.arrangement->paths[Arrangement::rowPath].set(m_table.recordCount,
                                                                 {own, m_table.layout.firstLane + beside});
        m_table.addRecordsAt(m_table.arrangement ? m_table.recordCount + 1 : number);
        if (line.contains("flaw"))
            m_flawedLines.push_back(own);
    }

    /// Undoes headingOf().
    void describe(Slot& own, int slot, const QString& name, const QJsonObject& line)
    {
        const QString heading = line["heading"].toString();
        Attribute attribute{name, line["stands_alone"].toBool() ? foldName(name) : QString()};
        attribute.filled = line["is_filled"].toBool() ? 1 : 0;
        if (line["is_result"].toBool()) {
            attribute.kind = Attribute::Kind::Measured;
            m_table.parts.value = slot;
            own.attribute.unitAttribute = line["unit_column_index"].toInt() - 1;
            m_results[m_names.intern(name.toStdString())] = attribute;
            return;
        }
        attribute.unit = heading.section("; above: ", 0, 0).section("unit row: ", 1);
        attribute.unitAttribute = line["unit_column_index"].toInt() - 1;
        own.isArranged = line.contains("unit_column_index");
        own.attribute = attribute;
        own.above = heading.section("; above: ", 1).toStdString();
    }

    /// A lane's cell moves from record to record, a field's stays, and a constant has none.
    void placeAttributes()
    {
        Layout& layout = m_table.layout;
        layout.headerLines = 0;
        layout.firstLine = m_table.runs.front().firstLine;
        const std::vector<std::optional<CellPosition>>& first = m_slots.front().firstCells;
        const std::optional<CellPosition>& beside = m_slots[std::min<size_t>(1, m_slots.size() - 1)].firstCells.front();
        layout.isTransposed =
            first.front() &&
            (first.size() > 1 ? first[0]->row == first[1].value_or(CellPosition()).row
                              : first[0]->row != layout.firstLine ||
                                    (beside && beside->row != layout.firstLine && beside->column == layout.firstLine));
        for (Slot& slot : m_slots) {
            const std::optional<CellPosition>& cell = slot.firstCells.front();
            if (!cell) {
                slot.attribute.kind = Attribute::Kind::Constant;
                slot.attribute.constant = slot.texts[0];
            } else if (slot.firstCells.size() > 1 ? cell == slot.firstCells[1]
                                                  : layout.lineOf(*cell) != layout.firstLine) {
                slot.attribute.kind = Attribute::Kind::Field;
                slot.attribute.field = static_cast<int>(layout.fields.size());
                layout.fields.push_back({slot.attribute.name, *cell});
            } else {
                slot.attribute.lane = layout.laneOf(*cell);
            }
            m_table.attributes.push_back(slot.attribute);
        }
        m_table.width = static_cast<int>(m_slots.size());
    }

    /// A shaped table's values are laid out as a plain table, and an arrangement says where they came from.
    void arrangeAttributes()
    {
        Arrangement& arrangement = *m_table.arrangement;
        arrangement.rowCount = m_table.recordCount;
        m_table.layout.firstLine = 1;
        m_table.layout.headerLines = 0;
        for (const Slot& slot : m_slots) {
            CellPath cells;
            for (int64_t record = 0; record < m_table.recordCount; ++record)
                if (const std::optional<CellPosition>& cell = slot.firstCells[record])
                    cells.set(record, {cell->row, cell->column});
            arrangement.attributes.push_back(
                {.belonging = Belonging::Label, .placements = {{arrangement.addPath(std::move(cells))}}});
            Attribute& attribute = m_table.attributes.emplace_back(slot.attribute);
            attribute.lane = m_table.width++;
            if (!slot.isArranged && attribute.lane != m_table.parts.value) {
                attribute.kind = Attribute::Kind::Constant;
                attribute.constant = slot.texts[0];
            }
        }
        for (const Slot& slot : m_slots)
            if (const int unit = slot.attribute.unitAttribute; unit >= 0 && unit < m_table.width)
                m_table.attributes[unit].servesLayout = true;
            else
                m_table.attributes[&slot - m_slots.data()].unitAttribute = -1;
        std::ranges::for_each(arrangement.paths, &CellPath::finish);
    }

    Status writeCells(GridBuilder& grid) const
    {
        const Layout& layout = m_table.layout;
        std::vector<std::pair<CellPosition, CellText>> cells;
        for (int slot = 0; slot < m_table.width; ++slot) {
            const Attribute::Kind kind = m_table.attributes[slot].kind;
            const int64_t count = kind == Attribute::Kind::Lane    ? m_table.recordCount
                                  : kind == Attribute::Kind::Field ? 1
                                                                   : 0;
            for (int64_t record = 0; record < count; ++record)
                cells.emplace_back(m_table.arrangement ? CellPosition{record + 1, slot} : *m_table.cellOf(record, slot),
                                   m_slots[slot].texts.cell(record));
        }
        for (const Slot& slot : m_slots)
            if (!slot.above.empty() && layout.firstLine > 0)
                cells.emplace_back(layout.cellAt(layout.firstLine - 1, slot.attribute.lane), CellText{slot.above});
        const auto order = [](const auto& cell) { return std::pair(cell.first.row, cell.first.column); };
        std::ranges::stable_sort(cells, {}, order);
        cells.erase(std::ranges::unique(cells, {}, order).begin(), cells.end());

        grid.beginSheet(m_sheet);
        for (const auto& [position, text] : cells) {
            while (grid.row() < position.row)
                CUPEL_TRY(grid.endRow());
            grid.setCell(position.column, text);
        }
        CUPEL_TRY(grid.endRow());
        for (const int64_t line : m_flawedLines)
            grid.noteFlaw(layout.cellAt(line, layout.firstLane), Flaw::ShiftedRow);
        return grid.endSheet();
    }

    /// Returns whether a feed says what the other attributes of this long table are for.
    bool addResults(const std::vector<Feed>& feeds, QStringList& header)
    {
        const int value = m_table.parts.value;
        std::map<uint32_t, int> attributes;
        for (auto& [name, result] : m_results) {
            result.lane = m_table.attributes[value].lane;
            attributes[name] = static_cast<int>(m_table.attributes.size());
            m_table.attributes.push_back(result);
        }
        for (const uint32_t name : m_slots[value].names)
            m_table.resultOf.push_back(attributes.contains(name) ? attributes[name] : value);
        m_table.groupResults();

        const auto lacks = [&](const QString& name) { return !name.isEmpty() && attributeNamed(m_table, name) < 0; };
        std::vector<Feed> fitting;
        for (const Feed& feed : feeds)
            if (const LongForm form = feed.layout.value_or(Layout()).longForm;
                form.isSet() && std::ranges::none_of(form.names + QStringList{form.unit, form.flag, form.limit}, lacks))
                fitting.push_back(feed);
        const Feed* feed = matchFeed(fitting, header, m_sheet);
        if (!feed)
            return false;
        const LongForm& form = m_table.layout.longForm = feed->layout->longForm;
        header = feed->header;
        m_table.parts = {
            value, form.unit.isEmpty() ? m_table.attributes[value].unitAttribute : attributeNamed(m_table, form.unit),
            attributeNamed(m_table, form.flag), attributeNamed(m_table, form.limit)};
        for (int64_t record = 0; m_table.parts.unit >= 0 && record < m_table.recordCount; ++record)
            if (QString& unit = m_table.attributes[m_table.resultOf[record]].unit; unit.isEmpty())
                unit = unitIn(m_slots[m_table.parts.unit].texts[record]);
        for (const QString& name : form.names + QStringList{form.unit, form.flag, form.limit})
            if (!name.isEmpty())
                m_table.attributes[attributeNamed(m_table, name)].servesLayout = true;
        return true;
    }

    PublishedTable m_published;
    QString m_sheet;
    Table m_table;
    std::vector<Slot> m_slots;
    Interner m_names;
    /// By the number of the name.
    std::map<uint32_t, Attribute> m_results;
    std::vector<int64_t> m_flawedLines;
};

} // namespace

Result<LandedTables> tablesOfLines(ChunkStore& store, const Catalog& catalog, const QString& path, Job& job)
{
    LandedTables tables;
    std::optional<TableRebuilder> table;
    const auto finish = [&]() -> Status {
        if (table) {
            CUPEL_ASSIGN(tables.emplace_back(), table->finish(store, catalog, job));
        }
        return {};
    };
    CUPEL_TRY(readJsonLines(path, [&](const QJsonObject& line) -> Status {
        CUPEL_TRY(job.failIfCancelled());
        if (!table || table->key() != line["table_key"].toString()) {
            CUPEL_TRY(finish());
            table.emplace(line);
        }
        return table->add(line);
    }));
    CUPEL_TRY(finish());
    return tables;
}

} // namespace cupel
