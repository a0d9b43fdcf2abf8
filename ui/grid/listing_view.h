#pragma once

#include "ui/grid/listing_model.h"

#include "ui/grid/filter_header.h"
#include <QTableView>

namespace cupel::ui {

class FrozenColumns;

/// A table view of any number of rows. It slides the model's window as it scrolls, under a scroll bar of its own.
/// Its functions count rows as the listing does.
class ListingView : public QTableView {
    Q_OBJECT

public:
    explicit ListingView(const QString& objectName, QWidget* parent = nullptr);

    ListingModel& listingModel() const { return *m_model; }

    /// With `isSameTable`, the scroll position and the selection stay.
    void setListing(ListingPtr listing, bool isSameTable);

    /// What to show in place of rows while there are none.
    void setEmptyText(const QString& text);

    std::optional<CellPosition> currentCell() const;
    void goTo(CellPosition cell);

    /// Goes to the top with nothing selected, as after a sort.
    void rewind();

    /// The rectangle around the selection. A column that is selected throughout the window counts as all of its rows.
    std::optional<Area> selectedArea() const;

    FilterHeader& header() const { return *static_cast<FilterHeader*>(horizontalHeader()); }
    /// The columns that are filtered show a funnel.
    void showFilterArrows(const QSet<int>& filtered);
    /// So many columns stay in view. It starts as the number of the key's columns at the front.
    void freeze(int count);
    int frozenCount() const;
    /// Scrolls without selecting. With the row -1, only sideways.
    void bringIntoView(CellPosition cell);
    int64_t topRow() const;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

    /// Searching by typing would read whole columns on the GUI thread.
    void keyboardSearch(const QString& /*text*/) override {}

Q_SIGNALS:
    void currentCellChanged();
    void copyRequested();
    void selectedAreaChanged();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void focusInEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void updateGeometries() override;

private:
    void scrollToRow(int64_t row);
    void slideWindow(int64_t firstRow);
    void syncScrollBar();
    int headingWidth(int column) const;
    void fitColumns(const QModelIndex& first, const QModelIndex& last);

    ListingModel* m_model;
    QScrollBar* m_scrollBar;
    FrozenColumns* m_frozen = nullptr;
    QString m_emptyText;
    QHash<QString, int> m_widths;
    /// The current cell while the window has slid away from it.
    std::optional<CellPosition> m_distantCell;
    bool m_isSliding = false;
};

} // namespace cupel::ui
