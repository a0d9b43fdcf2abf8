#pragma once

#include "core/view/sort_filter.h"
#include "ui/findings/cell_actions.h"
#include "ui/grid/listing_view.h"
#include "ui/look/theme.h"
#include "ui/session/session.h"

class QComboBox;
class QHBoxLayout;
class QLabel;
class QLineEdit;
class QMenu;
class QTimer;
class QToolButton;

namespace cupel::ui {

class ElidedLabel;

struct GridContent {
    SnapshotPtr snapshot;
    /// Runs on another thread. Null for nothing to show.
    std::function<Result<ListingPtr>(Job&)> make;
    /// While this stays the same, so do the scroll position, the selection, the filter and the sort.
    QString identity;
    QString emptyText;
};

/// A listing with what every tab offers: filter, sort, find, copy, and lineage for the current cell.
/// It does its work only while it is visible.
class GridPane : public QWidget {
    Q_OBJECT

public:
    GridPane(Session& session, const QString& name, QWidget* parent = nullptr);

    ListingView& view() const { return *m_view; }

    /// Where a tab puts its own controls, before the filter.
    QHBoxLayout& controls() const { return *m_controls; }

    /// A line between the controls and the rows; hidden when empty.
    void setNote(const QString& text, Tone tone);
    void setContent(GridContent content);

    /// Selects the subject's cell, as soon as the content is there.
    void reveal(const Subject& subject, bool takesFocus = true);

    /// Once the next rows come, scrolls to the first that has changed in this column.
    void followChangeIn(const QString& column);

    /// Puts the focus where a tab's work starts.
    virtual void takeFocus();
    void focusFilter();
    void focusFind();
    void copy(bool withHeadings);

Q_SIGNALS:
    /// A tab can add to the menu of the cell that was clicked.
    void menuOpening(QMenu* menu);
    /// The current cell or what it stands for may have changed.
    void currentChanged();
    /// Other rows are on show: new content, or another filter or sort.
    void rowsChanged();

protected:
    void showEvent(QShowEvent* event) override;
    /// The rows, and whatever a tab puts beside them.
    QHBoxLayout& body() const { return *m_body; }
    void addOverRows(QWidget* widget);
    /// Adds a button under the rows for each thing that can be done about the current one.
    void addActionButtons();
    void setFilter(const Filter& filter);
    const Filter& filter() const { return m_filter; }
    Sorting sorting() const { return m_sorting; }
    /// That of the rows on show.
    const SnapshotPtr& snapshot() const { return m_snapshot; }
    Subject currentSubject() const;
    std::vector<CellAction> currentActions();
    /// Whether a row stands for all the findings of its cause.
    virtual bool isGrouped() const { return false; }

    Session& m_session;

private:
    void rebuild();
    void showListing(const ListingPtr& whole, const ListingPtr& shown);

    void sortBy(int column);
    void findNextMatch();
    void revealPending();
    void inspectCurrent();
    void openMenu(const QPoint& position);
    // grid_columns.cpp has these.
    void openArrow(int column);
    void setConditions(const Conditions& conditions);
    void showColumns();
    void describeSelection();
    void showChange();
    std::vector<int> shownColumnsIn(const Area& area) const;

    ListingView* m_view;
    QHBoxLayout* m_controls;
    QHBoxLayout* m_body;
    QLineEdit* m_filterField;
    QToolButton* m_clearFilters;
    QToolButton* m_showHidden;
    ElidedLabel* m_figures;
    QLineEdit* m_findField;
    QLabel* m_count;
    QLabel* m_note;
    QTimer* m_typing;

    GridContent m_content;
    bool m_isStale = false;
    Filter m_filter;
    Sorting m_sorting;
    std::optional<Subject> m_pending;
    bool m_pendingTakesFocus = true;

    /// By name. Columns with no values are hidden too, unless `m_showsUnfilled`.
    QSet<QString> m_hidden;
    bool m_showsUnfilled = false;
    /// The column that the last edit changed, and the rows as they were before it.
    QString m_changed;
    ListingPtr m_beforeChange;

    // What is on show.
    ListingPtr m_whole;
    SnapshotPtr m_snapshot;
    QStringList m_headings;
    QString m_identity;
    std::pair<Filter, Sorting> m_shownWith;

    LatestTask m_build{this};
    LatestTask m_search{this};
    LatestTask m_copy{this};
    LatestTask m_figuring{this};
};

} // namespace cupel::ui
