#include "ui/window/workspace.h"

#include "ui/board/board.h"
#include "ui/deliveries/deliveries_pane.h"
#include "ui/layers/layer_tabs.h"
#include "ui/lineage/lineage_pane.h"
#include "ui/steps/steps_pane.h"

#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace cupel::ui {
namespace {

constexpr const char* acrossSetting = "panes/across";
constexpr const char* downSetting = "panes/down";

} // namespace

Workspace::Workspace(ProjectPtr project, QWidget* parent)
    : QSplitter(parent), m_session(std::move(project)), m_deliveries(new DeliveriesPane(m_session)),
      m_board(new Board(m_session)), m_middle(new QSplitter(Qt::Vertical)), m_fold(new QToolButton),
      m_lineage(new LineagePane(m_session))
{
    // The values are checked while the panes are made.
    m_session.refresh();
    m_fold->setObjectName("foldBoard");
    m_fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_fold->setIconSize({10, 10});
    m_fold->setAutoRaise(true);
    m_fold->setText(tr("Mapping"));
    // From the outside in: a widget that gets a new parent is styled again, with all that it holds.
    addWidget(m_deliveries);
    auto* centre = new QWidget;
    addWidget(centre);
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new StepsPane(m_session));
    column->addWidget(m_fold);
    column->addWidget(m_middle, 1);
    m_middle->addWidget(m_board);
    m_tabs = new LayerTabs(m_session, m_middle);
    m_middle->addWidget(m_tabs);
    addWidget(m_lineage);
    setStretchFactor(1, 1);
    setCollapsible(1, false);
    resetSizes();
    restoreState(QSettings().value(acrossSetting).toByteArray());
    m_middle->restoreState(QSettings().value(downSetting).toByteArray());
    setHandleWidth(1);
    m_middle->setHandleWidth(1);
    m_lineage->hide();
    foldBoard(false);

    connect(m_fold, &QToolButton::clicked, this, [this] { foldBoard(!m_board->isHidden()); });
    connect(&m_session, &Session::projectViewChanged, this, &Workspace::followMapping);
    connect(&m_session, &Session::inspected, this,
            [this](const SnapshotPtr&, const Subject& subject) { showLineage(subject); });
    connect(&m_session, &Session::revealRequested, m_board, [this](Layer layer) {
        if (layer == Layer::Mapping)
            foldBoard(false);
    });
    connect(m_deliveries, &DeliveriesPane::widthWanted, this, [this](int wanted) {
        QList<int> widths = sizes();
        const int more = std::min(wanted, width() / 4) - widths[0];
        if (more > 0 && widths[0] > 0)
            setSizes({widths[0] + more, widths[1] - more, widths[2]});
    });
    Q_EMIT m_session.updatingChanged();
}

Workspace::~Workspace()
{
    QSettings().setValue(acrossSetting, saveState());
    QSettings().setValue(downSetting, m_middle->saveState());
    // The panes refer to the session, so they go first.
    while (count() > 0)
        delete widget(0);
}

void Workspace::foldBoard(bool isFolded)
{
    m_board->setHidden(isFolded);
    m_fold->setArrowType(isFolded ? Qt::RightArrow : Qt::DownArrow);
}

void Workspace::followMapping()
{
    const ProjectView& view = *m_session.projectView();
    const auto open = std::ssize(view.review.unmapped);
    const bool isSettled = open == 0 && std::ranges::count(view.entries, MappingState::Mapped, &BoardEntry::state) > 0;
    const QString attributes = counted(std::ssize(view.entries), tr("%1 attribute"), tr("%1 attributes"));
    m_fold->setText(isSettled  ? tr("Mapping: %1, all settled").arg(attributes)
                    : open > 0 ? tr("Mapping: %1, %2 to map").arg(attributes, grouped(open))
                               : tr("Mapping"));
    // Someone who is working on the board may yet want to choose a key.
    const bool isInUse = m_board->underMouse() && view.silver().keyColumns.empty();
    if (std::exchange(m_wasSettled, isSettled) != isSettled)
        foldBoard(isSettled && !isInUse);
}

/// It takes its room from the right of the grid, so nothing moves under the pointer.
void Workspace::showLineage(const Subject& subject)
{
    constexpr int usualWidth = 290;
    if (subject.isEmpty() || !m_lineage->isHidden())
        return;
    const QList<int> widths = sizes();
    m_lineage->show();
    setSizes({widths[0], widths[1] - usualWidth, usualWidth});
}

QString Workspace::manualPageFor(const QWidget* widget) const
{
    for (const auto& [pane, page] :
         std::initializer_list<std::pair<const QWidget*, const char*>>{{m_deliveries, "adding-files.md"},
                                                                       {findChild<StepsPane*>(), "next-steps.md"},
                                                                       {m_board, "mapping.md"},
                                                                       {m_lineage, "tracing.md"}})
        if (widget && pane && (pane == widget || pane->isAncestorOf(widget)))
            return page;
    const QStringList ofTabs{"source.md", "tracing.md", "tracing.md", "looking.md", "settling.md", "sql.md", "qc.md"};
    return ofTabs.value(m_tabs->currentIndex(), ofTabs.front());
}

void Workspace::resetSizes()
{
    setSizes({230, m_lineage->isHidden() ? 1130 : 840, 290});
    m_middle->setSizes({1000, 1000});
}

} // namespace cupel::ui
