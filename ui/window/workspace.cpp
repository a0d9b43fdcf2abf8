#include "ui/window/workspace.h"

#include "ui/board/board.h"
#include "ui/deliveries/deliveries_pane.h"
#include "ui/layers/layer_tabs.h"
#include "ui/lineage/lineage_pane.h"
#include "ui/steps/steps_pane.h"

#include <QSettings>
#include <QVBoxLayout>

namespace cupel::ui {
namespace {

constexpr const char* acrossSetting = "panes/across";
constexpr const char* downSetting = "panes/down";

} // namespace

Workspace::Workspace(ProjectPtr project)
    : m_session(std::move(project)), m_deliveries(new DeliveriesPane(m_session)), m_board(new Board(m_session)),
      m_tabs(new LayerTabs(m_session)), m_middle(new QSplitter(Qt::Vertical))
{
    m_middle->addWidget(m_board);
    m_middle->addWidget(m_tabs);
    addWidget(m_deliveries);
    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new StepsPane(m_session));
    column->addWidget(m_middle, 1);
    addWidget(centre);
    addWidget(new LineagePane(m_session));
    setStretchFactor(1, 1);
    setCollapsible(1, false);
    resetSizes();
    restoreState(QSettings().value(acrossSetting).toByteArray());
    m_middle->restoreState(QSettings().value(downSetting).toByteArray());
    setHandleWidth(1);
    m_middle->setHandleWidth(1);
}

Workspace::~Workspace()
{
    QSettings().setValue(acrossSetting, saveState());
    QSettings().setValue(downSetting, m_middle->saveState());
    // The panes refer to the session, so they go first.
    while (count() > 0)
        delete widget(0);
}

void Workspace::resetSizes()
{
    setSizes({245, 850, 270});
    m_middle->setSizes({1000, 1000});
}

} // namespace cupel::ui
