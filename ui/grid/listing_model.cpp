#include "ui/grid/listing_model.h"

#include "core/base/text.h"
#include "core/read/cell_kind.h"
#include "ui/look/widgets.h"

#include <QTimer>

namespace cupel::ui {
namespace {

constexpr int tileRows = 64;
constexpr int tileColumns = 12;
constexpr size_t mostTiles = 96;
/// Older wishes are for rows that have scrolled away.
constexpr size_t mostWanted = 12;
constexpr int shownCharacters = 300;

} // namespace

void ListingModel::setListing(ListingPtr listing, bool isSameTable)
{
    m_fetch.drop();
    beginResetModel();
    const QStringList headings = listing ? listing->headings() : QStringList();
    const bool staysInView = isSameTable && listing && headings == m_headings;
    m_tiles.merge(m_staleTiles);
    m_staleTiles = staysInView ? std::move(m_tiles) : std::map<TileKey, Tile>();
    m_tiles.clear();
    m_wanted.clear();
    m_headings = headings;
    const TypedColumns columns = listing ? listing->columns() : TypedColumns();
    m_labels = labelsOf(columns);
    m_units.clear();
    m_formats.clear();
    for (const TypedColumn& column : columns) {
        m_units << column.unit.simplified();
        m_formats.emplace_back(column.format);
    }
    m_listing = std::move(listing);
    m_firstRow = isSameTable && m_listing ? std::min(m_firstRow, m_listing->rowCount() - rowCount()) : 0;
    endResetModel();
}

void ListingModel::prefetch(const QModelIndex& first, const QModelIndex& last)
{
    for (const int row : {last.row(), first.row()})
        for (int column = last.column(); column >= first.column(); --column)
            cellAt(index(row, column));
    fetchNext();
}

void ListingModel::setFirstRow(int64_t row)
{
    m_firstRow = std::clamp<int64_t>(row, 0, m_listing->rowCount() - rowCount());
    Q_EMIT headerDataChanged(Qt::Vertical, 0, 0);
    repaintAll();
}

void ListingModel::markColumn(const QString& heading)
{
    m_marked = heading;
    repaintAll();
}

void ListingModel::repaintAll()
{
    if (rowCount() > 0 && columnCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::optional<QString> ListingModel::textAt(const QModelIndex& index) const
{
    const Cell* cell = cellAt(index);
    return cell ? std::optional(cell->text) : std::nullopt;
}

int ListingModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || !m_listing ? 0 : static_cast<int>(std::min<int64_t>(windowRows, m_listing->rowCount()));
}

int ListingModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

QVariant ListingModel::data(const QModelIndex& index, int role) const
{
    const Cell* cell = cellAt(index);
    if (!cell)
        return {};
    switch (role) {
    case Qt::DisplayRole:
        return shownText(*cell, index.column()).left(shownCharacters).remove('\r').replace('\n', u'↵');
    case Qt::ToolTipRole:
        return plainToolTip(!cell->mark.message.isEmpty() ? cell->mark.message
                            : cell->text.size() > 24 || shownText(*cell, index.column()) != cell->text ? cell->text
                                                                                                       : QString());
    case Qt::AccessibleDescriptionRole:
        return cell->mark.message;
    case Qt::TextAlignmentRole: {
        const bool isNumber = cell->isNumber || (m_alignsByLook && isValue(kindOf(cell->text.left(41).toStdString())));
        return static_cast<int>(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
    }
    case Qt::DecorationRole:
        return cell->mark.severity == Severity::Valid ? QVariant() : iconOf(cell->mark.severity);
    case Qt::BackgroundRole:
        return backgroundOf(*cell, index.column());
    case Qt::ForegroundRole:
        if (cell->mark.role == CellRole::Exceeding)
            return colourOf(Tone::Fatal);
        return cell->mark.role == CellRole::LeftOut ? colourOf(Tone::Muted) : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(cell->mark.role == CellRole::Header || cell->mark.role == CellRole::Exceeding);
        font.setUnderline(cell->mark.role == CellRole::Undecided);
        font.setItalic(cell->mark.role == CellRole::LeftOut);
        return font;
    }
    default:
        return {};
    }
}

/// What a vendor wrote is shown with all its digits.
QString ListingModel::shownText(const Cell& cell, int column) const
{
    if (const DisplayFormat& format = m_formats[column]; format.isOfNumbers() || format.isOfDates())
        return format.show(cell.text.toStdString());
    return cell.isNumber && !m_alignsByLook && m_headings[column] != "lab_provided_value" ? withoutNoise(cell.text)
                                                                                          : cell.text;
}

void ListingModel::showSorting(int column, bool isDescending)
{
    m_sorting = {column, isDescending};
    if (columnCount() > 0)
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

QVariant ListingModel::backgroundOf(const Cell& cell, int column) const
{
    if (cell.mark.severity != Severity::Valid)
        return tintOf(toneOf(cell.mark.severity));
    if (cell.mark.role == CellRole::LeftOut)
        return colourOf(Tone::Panel);
    if (cell.mark.role == CellRole::Unit)
        return tintOf(Tone::Good);
    return cell.mark.role == CellRole::Header || m_headings[column] == m_marked ? tintOf(Tone::Accent) : QVariant();
}

QVariant ListingModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (section < 0 || section >= (orientation == Qt::Vertical ? rowCount() : columnCount()))
        return {};
    if (orientation == Qt::Vertical && role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole ? QString::number(m_listing->rowNumber(m_firstRow + section) + 1) : QVariant();
    const bool isMarked = m_headings[section] == m_marked;
    if (role == Qt::DisplayRole)
        return QString(section != m_sorting.first ? ""
                       : m_sorting.second         ? "↓ "
                                                  : "↑ ") +
               (isMarked ? "● " : "") + m_labels[section].simplified() +
               (m_units[section].isEmpty() ? QString() : '\n' + m_units[section]);
    if (role == Qt::ToolTipRole)
        return plainToolTip(isMarked ? tr("%1, changed by the last edit").arg(m_marked) : m_headings[section]);
    return {};
}

const ListingModel::Cell* ListingModel::cellAt(const QModelIndex& index) const
{
    if (!index.isValid())
        return nullptr;
    const int64_t row = m_firstRow + index.row();
    const TileKey key{row / tileRows, index.column() / tileColumns};
    auto tile = m_tiles.find(key);
    if (tile == m_tiles.end()) {
        if (m_wanted.empty())
            QTimer::singleShot(0, const_cast<ListingModel*>(this), &ListingModel::fetchNext);
        std::erase(m_wanted, key);
        m_wanted.push_back(key);
        if (m_wanted.size() > mostWanted)
            m_wanted.erase(m_wanted.begin());
        tile = m_staleTiles.find(key);
        if (tile == m_staleTiles.end())
            return nullptr;
    }
    const size_t column = index.column() % tileColumns;
    const bool isThere = column < tile->second.size() && row % tileRows < std::ssize(tile->second[column]);
    return isThere ? &tile->second[column][row % tileRows] : nullptr;
}

Result<ListingModel::Tile> ListingModel::readTile(const Listing& listing, TileKey key, int width)
{
    const std::vector<int64_t> rows =
        rowRange(key.first * tileRows, std::min(listing.rowCount(), (key.first + 1) * tileRows));
    Tile tile;
    for (int column = key.second * tileColumns; column < std::min(width, (key.second + 1) * tileColumns); ++column) {
        CUPEL_ASSIGN(const TextColumn texts, listing.read(rows, column));
        CUPEL_ASSIGN(const std::vector<CellMark> marks, listing.marks(rows, column));
        std::vector<Cell>& cells = tile.emplace_back();
        for (size_t i = 0; i < rows.size(); ++i)
            cells.push_back({toQString(texts[i]), texts.cell(i).isNumber, marks[i]});
    }
    return tile;
}

void ListingModel::fetchNext()
{
    if (m_wanted.empty() || m_fetch.isRunning())
        return;
    const TileKey key = m_wanted.back();
    m_fetch.start([listing = m_listing, key, width = columnCount()](Job&) { return readTile(*listing, key, width); },
                  [this, key](const Result<Tile>& tile) { receive(key, tile); });
}

void ListingModel::receive(TileKey key, const Result<Tile>& tile)
{
    if (m_tiles.size() >= mostTiles) {
        const auto distance = [&](const auto& other) {
            return std::abs(other.first.first - key.first) + std::abs(other.first.second - key.second);
        };
        m_tiles.erase(std::ranges::max_element(m_tiles, {}, distance));
    }
    // A tile that failed stays empty, so that it is not asked for again and again.
    m_tiles[key] = tile.value_or(Tile());
    std::erase(m_wanted, key);
    if (m_wanted.empty())
        m_staleTiles.clear();
    fetchNext();
    if (!tile)
        return Q_EMIT failed(tile.error());
    const int64_t first = std::max<int64_t>(0, key.first * tileRows - m_firstRow);
    const int64_t last = std::min<int64_t>(rowCount(), (key.first + 1) * tileRows - m_firstRow) - 1;
    if (first > last)
        return;
    const QModelIndex topLeft = index(static_cast<int>(first), key.second * tileColumns);
    const QModelIndex bottomRight =
        index(static_cast<int>(last), topLeft.column() + static_cast<int>(tile->size()) - 1);
    Q_EMIT dataChanged(topLeft, bottomRight);
    Q_EMIT loaded(topLeft, bottomRight);
}

} // namespace cupel::ui
