#include "ui/grid/grid_pane.h"

#include "core/base/text.h"
#include "core/write/csv.h"
#include "ui/look/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QTimer>

#include "ui/look/shrinking_bar.h"
#include <QPushButton>
#include <QToolButton>
#include <numeric>

namespace cupel::ui {
namespace {

constexpr int64_t mostCopiedCells = 1'000'000;

/// Keeps a filter or a sort on its column while others move, come and go.
template <class T>
T followingColumn(T choice, const QStringList& before, const QStringList& now)
{
    choice.column = choice.column < 0 ? -1 : static_cast<int>(now.indexOf(before.value(choice.column)));
    return choice;
}

} // namespace

GridPane::GridPane(Session& session, const QString& name, QWidget* parent)
    : QWidget(parent), m_session(session), m_view(new ListingView(name + "Grid", this)), m_controls(new QHBoxLayout),
      m_body(new QHBoxLayout), m_filterField(searchField(name + "Filter", tr("Filter"), "filter")),
      m_clearFilters(toolButton((name + "ClearFilters"), "close", {})),
      m_showHidden(toolButton(name + "ShowHidden", "table", {})), m_figures(new ElidedLabel(Tone::Text)),
      m_findField(searchField(name + "Find", tr("Find"))), m_count(plainLabel({}, Tone::Muted)), m_note(paragraph()),
      m_typing(new QTimer(this))
{
    setObjectName(name + "Pane");
    m_note->setObjectName(name + "Note");
    m_note->hide();
    m_count->setObjectName(name + "Count");
    m_filterField->setMaximumWidth(170);
    m_findField->setMaximumWidth(130);
    for (QLineEdit* field : {m_filterField, m_findField})
        field->setMinimumWidth(80);
    m_figures->setObjectName(name + "Figures");
    m_clearFilters->hide();
    m_showHidden->hide();
    m_view->showFilterArrows({});

    auto* top = new ShrinkingBar;
    top->setParent(this);
    auto* bar = new QHBoxLayout(top);
    bar->setContentsMargins({});
    bar->addLayout(m_controls);
    bar->addWidget(m_filterField, 2);
    bar->addWidget(m_findField, 2);
    bar->addWidget(m_clearFilters);
    bar->addWidget(m_showHidden);
    bar->addWidget(m_figures, 3);
    bar->addWidget(m_count);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 6);
    column->setSpacing(5);
    column->addWidget(top);
    column->addWidget(m_note);
    m_body->addWidget(m_view, 3);
    column->addLayout(m_body, 1);

    m_typing->setSingleShot(true);
    m_typing->setInterval(200);
    const auto applyTyped = [this] { setFilter({.text = m_filterField->text(), .conditions = m_filter.conditions}); };
    connect(m_typing, &QTimer::timeout, this, applyTyped);
    connect(m_filterField, &QLineEdit::returnPressed, this, applyTyped);
    connect(m_clearFilters, &QToolButton::clicked, this, [this] { setFilter({}); });
    connect(m_showHidden, &QToolButton::clicked, this, [this] {
        m_showsUnfilled = !m_hidden.isEmpty() || !m_showsUnfilled;
        m_hidden.clear();
        showColumns();
    });
    connect(&m_view->header(), &FilterHeader::arrowClicked, this, &GridPane::openArrow);
    connect(m_view, &ListingView::selectedAreaChanged, this, &GridPane::describeSelection);
    connect(m_filterField, &QLineEdit::textEdited, m_typing, qOverload<>(&QTimer::start));
    connect(m_findField, &QLineEdit::returnPressed, this, &GridPane::findNextMatch);
    // A click on a heading sorts, and should not also select the column.
    disconnect(m_view->horizontalHeader(), &QHeaderView::sectionPressed, m_view, nullptr);
    connect(m_view->horizontalHeader(), &QHeaderView::sectionClicked, this, &GridPane::sortBy);
    connect(m_view, &ListingView::currentCellChanged, this, &GridPane::inspectCurrent);
    connect(m_view, &ListingView::copyRequested, this, [this] { copy(false); });
    connect(m_view, &QWidget::customContextMenuRequested, this, &GridPane::openMenu);
    connect(&m_view->listingModel(), &ListingModel::failed, &session, &Session::announceError);
}

void GridPane::addActionButtons()
{
    auto* footer = new QWidget;
    auto* buttons = new QHBoxLayout(footer);
    footer->setFixedHeight(QPushButton().sizeHint().height() + 10);
    footer->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    buttons->setContentsMargins(8, 0, 8, 0);
    layout()->addWidget(footer);
    const auto fill = [this, buttons] {
        clearRow(*buttons);
        for (const CellAction& action : currentActions()) {
            auto* button = new QPushButton(action.text);
            button->setObjectName(action.name);
            connect(button, &QPushButton::clicked, this, action.run);
            buttons->addWidget(button);
        }
        if (buttons->count() == 0)
            buttons->addWidget(plainLabel(
                view().listingModel().rowCount() > 0 ? tr("Select a row to work on it.") : QString(), Tone::Muted));
        buttons->addStretch();
    };
    connect(this, &GridPane::currentChanged, this, fill);
    fill();
}

void GridPane::addOverRows(QWidget* widget)
{
    static_cast<QVBoxLayout*>(layout())->insertWidget(layout()->count() - 1, widget);
}

void GridPane::setNote(const QString& text, Tone tone)
{
    m_note->setText(text);
    setTone(m_note, tone);
    m_note->setVisible(!text.isEmpty());
}

void GridPane::setContent(GridContent content)
{
    if (content.identity != m_content.identity) {
        m_hidden.clear();
        m_sorting = {};
        m_filter = {};
        m_filterField->clear();
    }
    m_content = std::move(content);
    m_isStale = true;
    m_build.drop();
    if (isVisible())
        rebuild();
}

void GridPane::showEvent(QShowEvent* /*event*/)
{
    if (m_isStale)
        rebuild();
    else
        inspectCurrent();
}

void GridPane::rebuild()
{
    using Listings = std::pair<ListingPtr, ListingPtr>;
    m_isStale = false;
    m_search.drop();
    const auto build = [make = m_content.make, filter = m_filter, sorting = m_sorting,
                        before = m_headings](Job& job) -> Result<Listings> {
        CUPEL_ASSIGN(const ListingPtr whole, make ? make(job) : listingOf({}, {}));
        const QStringList now = whole->headings();
        Filter usable = followingColumn(filter, before, now);
        std::erase_if(usable.conditions, [&](const Condition& one) { return !now.contains(one.column); });
        CUPEL_ASSIGN(const ListingPtr shown, viewOf(whole, usable, followingColumn(sorting, before, now), job));
        return Listings{whole, shown};
    };
    m_build.start(
        build,
        [this](const Result<Listings>& listings) {
            if (listings)
                return showListing(listings->first, listings->second);
            if (!listings.error().cancelled)
                return m_session.announceError(listings.error());
            m_sorting = {};
            m_filter = {};
            m_filterField->clear();
            rebuild();
        },
        m_sorting.column >= 0 ? tr("Sorting")
        : m_filter.isSet()    ? tr("Filtering")
                              : QString());
}

void GridPane::showListing(const ListingPtr& whole, const ListingPtr& shown)
{
    const bool isSameTable = std::exchange(m_identity, m_content.identity) == m_content.identity;
    const bool isSameView = m_shownWith == std::pair(m_filter, m_sorting);
    if (const QStringList headings = whole->headings(); headings != m_headings) {
        m_filter = followingColumn(m_filter, m_headings, headings);
        m_sorting = followingColumn(m_sorting, m_headings, headings);
        m_headings = headings;
        std::erase_if(m_filter.conditions, [&](const Condition& one) { return !headings.contains(one.column); });
    }
    m_shownWith = {m_filter, m_sorting};
    m_whole = whole;
    m_snapshot = m_content.snapshot;
    m_view->setListing(shown, isSameTable);
    if (isSameTable && !isSameView)
        m_view->rewind();
    m_view->setEmptyText(whole->rowCount() > 0 && m_filter.isSet() ? tr("No row matches the filter.")
                                                                   : m_content.emptyText);
    m_view->listingModel().showSorting(m_sorting.column, m_sorting.isDescending);
    showColumns();
    describeSelection();
    showChange();
    Q_EMIT rowsChanged();
    const QString total = counted(whole->rowCount(), tr("%1 row"), tr("%1 rows"));
    m_count->setText(m_filter.isSet() ? tr("%1 of %2").arg(grouped(shown->rowCount()), total) : total);
    if (m_pending)
        revealPending();
    else
        inspectCurrent();
}

void GridPane::setFilter(const Filter& filter)
{
    m_typing->stop();
    if (m_filterField->text() != filter.text)
        m_filterField->setText(filter.text);
    if (std::exchange(m_filter, filter) != filter)
        rebuild();
}

void GridPane::sortBy(int column)
{
    const bool isAgain = m_sorting.column == column;
    m_sorting = isAgain && m_sorting.isDescending ? Sorting() : Sorting{column, isAgain};
    rebuild();
}

void GridPane::findNextMatch()
{
    const ListingPtr listing = m_view->listingModel().listing();
    const QString text = m_findField->text();
    if (!listing || text.isEmpty())
        return;
    m_search.start([listing, text, after = m_view->currentCell().value_or(CellPosition{0, -1})](
                       Job& job) { return findNext(*listing, {text}, after, job); },
                   [this, text](const Result<std::optional<CellPosition>>& found) {
                       if (const std::optional<CellPosition> cell = found.value_or(std::nullopt))
                           m_view->goTo(*cell);
                       else if (found)
                           Q_EMIT m_session.announced({tr("No cell here contains %1.").arg(inQuotes(text))},
                                                      Severity::Valid);
                       else if (!found.error().cancelled)
                           m_session.announceError(found.error());
                   },
                   tr("Finding"));
}

void GridPane::reveal(const Subject& subject, bool takesFocus)
{
    m_pendingTakesFocus = takesFocus;
    m_pending = subject;
    if (!m_isStale && !m_build.isRunning())
        revealPending();
}

void GridPane::revealPending()
{
    const ListingPtr listing = m_view->listingModel().listing();
    const std::optional<CellPosition> cell = listing && m_pending ? listing->locate(*m_pending) : std::nullopt;
    if (!cell && m_filter.isSet())
        return setFilter({});
    m_pending.reset();
    if (cell)
        m_view->goTo(*cell);
    if (cell && m_pendingTakesFocus)
        m_view->setFocus();
}

void GridPane::inspectCurrent()
{
    if (!isVisible() || !m_snapshot)
        return;
    Q_EMIT m_session.inspected(m_snapshot, currentSubject());
    Q_EMIT currentChanged();
}

Subject GridPane::currentSubject() const
{
    const std::optional<CellPosition> cell = m_view->currentCell();
    return cell ? m_view->listingModel().listing()->subjectAt(*cell) : Subject();
}

std::vector<CellAction> GridPane::currentActions()
{
    return m_snapshot ? actionsFor(m_session, m_snapshot, currentSubject(), isGrouped(), this)
                      : std::vector<CellAction>();
}

void GridPane::takeFocus()
{
    m_view->setFocus();
}

void GridPane::focusFilter()
{
    m_filterField->setFocus();
    m_filterField->selectAll();
}

void GridPane::focusFind()
{
    m_findField->setFocus();
    m_findField->selectAll();
}

void GridPane::copy(bool withHeadings)
{
    const std::optional<Area> selected = m_view->selectedArea();
    if (!selected)
        return;
    const Area area = *selected;
    if ((area.endRow - area.firstRow) * (area.endColumn - area.firstColumn) > mostCopiedCells)
        return m_session.announceError(
            {tr("That is more than %1 cells, the most that can be copied.").arg(grouped(mostCopiedCells)),
             tr("Select fewer, or export the table.")});
    const CsvStyle style{.hasDecimalCommas = QLocale().decimalPoint() == ",", .hasHeader = withHeadings};
    const auto format = [listing = m_view->listingModel().listing(), area, style,
                         columns = shownColumnsIn(area)](Job&) {
        return clipboardText(*listing, rowRange(area.firstRow, area.endRow), columns, style);
    };
    m_copy.start(format, [this](const Result<QString>& text) {
        text ? QApplication::clipboard()->setText(*text) : m_session.announceError(text.error());
    });
}

void GridPane::openMenu(const QPoint& position)
{
    const QModelIndex index = m_view->currentIndex();
    if (!index.isValid())
        return;
    QMenu* menu = popupMenu(this);
    for (const CellAction& action : currentActions())
        menu->addAction(action.text, this, action.run)->setObjectName(action.name);
    menu->addSeparator();
    Q_EMIT menuOpening(menu);
    menu->addSeparator();
    menu->addAction(tr("Copy"), this, [this] { copy(false); });
    menu->addAction(tr("Copy with headings"), this, [this] { copy(true); });
    menu->addAction(tr("Sort by this column"), this, [this, column = index.column()] { sortBy(column); });
    if (const std::optional<QString> text = m_view->listingModel().textAt(index))
        menu->addAction(
            tr("Filter to this value"), this, [this, own = Condition{m_headings[index.column()], {*text}, false}] {
                Conditions conditions = m_filter.conditions;
                std::erase_if(conditions, [&](const Condition& other) { return other.column == own.column; });
                conditions.push_back(own);
                setConditions(conditions);
            });
    menu->addAction(tr("Filter this column…"), this, [this, column = index.column()] { openArrow(column); });
    if (m_filter.isSet())
        menu->addAction(tr("Clear the filter"), this, [this] { setFilter({}); });
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

} // namespace cupel::ui
