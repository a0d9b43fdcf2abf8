#pragma once

#include "core/listing/listing.h"
#include "ui/session/task.h"

#include "core/listing/display_format.h"
#include <QAbstractTableModel>

namespace cupel::ui {

/// A window of a listing's rows. Qt's views count in `int` and pay for every row, so they never see more than
/// `windowRows`. Cells are fetched in tiles on another thread, and are blank until they come.
class ListingModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int windowRows = 1 << 17;

    explicit ListingModel(QObject* parent = nullptr) : QAbstractTableModel(parent) {}

    const ListingPtr& listing() const { return m_listing; }

    const QStringList& headings() const { return m_headings; }
    /// Marks the heading of this column with an arrow; -1 for none.
    void showSorting(int column, bool isDescending);

    /// With `isSameTable`, the old cells show until the new ones come, and the window stays where it is.
    void setListing(ListingPtr listing, bool isSameTable);

    /// The row of the listing that is the model's row 0.
    int64_t firstRow() const { return m_firstRow; }
    void setFirstRow(int64_t row);

    /// Text that looks like a number aligns right, as it would in the vendor's spreadsheet.
    void setAlignsByLook(bool aligns) { m_alignsByLook = aligns; }
    void markColumn(const QString& heading);

    /// Sends for the cells of a screen now, and not once it has been painted without them.
    void prefetch(const QModelIndex& first, const QModelIndex& last);
    /// The whole text of a cell, if it has come.
    std::optional<QString> textAt(const QModelIndex& index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

Q_SIGNALS:
    /// The cells of these rows and columns of the model have come.
    void loaded(const QModelIndex& first, const QModelIndex& last);
    void failed(const cupel::Error& error);

private:
    struct Cell {
        QString text;
        bool isNumber = false;
        CellMark mark;
    };
    /// By column, then row.
    using Tile = std::vector<std::vector<Cell>>;
    using TileKey = std::pair<int64_t, int>;

    static Result<Tile> readTile(const Listing& listing, TileKey key, int width);
    const Cell* cellAt(const QModelIndex& index) const;
    QString shownText(const Cell& cell, int column) const;
    QVariant backgroundOf(const Cell& cell, int column) const;
    void fetchNext();
    void receive(TileKey key, const Result<Tile>& tile);
    void repaintAll();

    ListingPtr m_listing;
    QStringList m_headings;
    QStringList m_labels;
    QStringList m_units;
    std::vector<DisplayFormat> m_formats;
    std::pair<int, bool> m_sorting{-1, false};
    QString m_marked;
    int64_t m_firstRow = 0;
    bool m_alignsByLook = false;
    std::map<TileKey, Tile> m_tiles;
    std::map<TileKey, Tile> m_staleTiles;
    mutable std::vector<TileKey> m_wanted;
    LatestTask m_fetch{this};
};

} // namespace cupel::ui
