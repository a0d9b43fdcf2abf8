#include "ui/window/progress.h"

#include "ui/look/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace cupel::ui {
namespace {

constexpr int steps = 1000;

} // namespace

Progress::Progress() : m_label(plainLabel()), m_bar(new QProgressBar)
{
    setObjectName("progress");
    m_bar->setFixedSize(160, 10);
    m_bar->setTextVisible(false);
    QToolButton* cancel = toolButton("cancelTask", "close", tr("Cancel"));
    cancel->setStyleSheet("padding: 0 6px");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(m_label);
    row->addWidget(m_bar);
    row->addWidget(cancel);
    connect(cancel, &QToolButton::clicked, this, [this] {
        if (m_task)
            m_task->job.cancel();
    });
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &Progress::poll);
    timer->start(120);
    QSizePolicy policy = sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    setSizePolicy(policy);
    hide();
}

void Progress::poll()
{
    const std::vector<TaskPtr>& tasks = runningTasks();
    const auto oldest =
        std::ranges::find_if(tasks, [](const TaskPtr& task) { return !task->label.isEmpty() && !task->isDropped; });
    const TaskPtr previous = std::exchange(m_task, oldest == tasks.end() ? nullptr : *oldest);
    // A task shows from its second poll, so that quick ones do not flicker.
    setVisible(m_task && m_task == previous);
    if (!m_task)
        return;
    const double fraction = m_task->job.fraction();
    m_label->setText(m_task->label + QChar(u'…'));
    m_bar->setMaximum(fraction < 0 ? 0 : steps);
    m_bar->setValue(static_cast<int>(fraction * steps));
}

} // namespace cupel::ui
