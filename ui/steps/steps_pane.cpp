#include "ui/steps/steps_pane.h"
#include "core/commands/retention.h"
#include "ui/deliveries/purge.h"
#include "ui/layers/long_form_dialog.h"
#include "ui/look/widgets.h"
#include "ui/quality/roles_dialog.h"
#include "ui/steps/spellings_dialog.h"
#include "ui/steps/step_dialog.h"
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <QToolButton>

namespace cupel::ui {

namespace {

constexpr size_t mostStepsShown = 40;
constexpr size_t mostAnswersInRow = 3;

void addStepButton(QBoxLayout& row, const QString& objectName, const QString& text, const std::function<void()>& act)
{
    auto* button =
        new QPushButton(withoutMnemonics(row.parentWidget()->fontMetrics().elidedText(text, Qt::ElideMiddle, 220)));
    button->setObjectName(objectName);
    button->setToolTip(plainToolTip(text));
    QObject::connect(button, &QPushButton::clicked, button, act);
    row.addWidget(button);
}

} // namespace

StepsPane::StepsPane(Session& session)
    : m_session(session), m_title(caption({})), m_acceptSure(new QPushButton(tr("Accept the sure ones"))),
      m_fold(new QToolButton), m_area(new QScrollArea)
{
    setObjectName("stepsPane");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    m_title->setObjectName("stepsTitle");
    m_acceptSure->setObjectName("acceptSure");
    m_acceptSure->setProperty("primary", true);
    m_acceptSure->setToolTip(tr("Also those that then appear. One Undo takes them all back."));
    m_fold->setObjectName("foldSteps");
    m_fold->setAccessibleName(tr("Fold the next steps away"));
    m_fold->setArrowType(Qt::DownArrow);
    m_fold->setCheckable(true);
    m_fold->setAutoRaise(true);
    m_area->setWidgetResizable(true);
    m_area->setFrameShape(QFrame::NoFrame);
    m_area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_area->viewport()->setAutoFillBackground(false);
    auto* top = new QHBoxLayout;
    top->addWidget(m_fold);
    top->addWidget(m_title, 1);
    top->addWidget(m_acceptSure);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 4, 8, 4);
    column->setSpacing(2);
    column->addLayout(top);
    column->addWidget(m_area);
    hide();

    connect(&session, &Session::adviceChanged, this, &StepsPane::findSteps);
    connect(&session, &Session::updatingChanged, this, &StepsPane::enableIfCurrent);
    // Conflicts are counted after the rest.
    connect(&session, &Session::projectViewChanged, this, [this] {
        if (m_snapshot && m_steps.empty() && m_snapshot->silver == m_session.projectView()->snapshot->silver)
            showSteps();
        else
            enableIfCurrent();
    });
    connect(m_acceptSure, &QPushButton::clicked, this, &StepsPane::acceptSure);
    connect(m_fold, &QToolButton::toggled, this, [this](bool isFolded) {
        m_fold->setArrowType(isFolded ? Qt::RightArrow : Qt::DownArrow);
        m_area->setVisible(!isFolded);
    });
}

void StepsPane::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), tintOf(Tone::Accent));
}

void StepsPane::resizeEvent(QResizeEvent* event)
{
    QFrame::resizeEvent(event);
    fitHeight();
}

void StepsPane::fitHeight()
{
    constexpr int mostLines = 9;
    if (const QWidget* rows = m_area->widget())
        m_area->setFixedHeight(
            std::clamp(rows->heightForWidth(width() - 2 * m_area->verticalScrollBar()->sizeHint().width()), 0,
                       fontMetrics().height() * mostLines));
}

void StepsPane::findSteps()
{
    const AdvicePtr advice = m_session.advice();
    m_finding.start([advice](Job& job) { return nextSteps(advice->snapshot->silver, advice->suggestions, job); },
                    [this, advice](const Result<std::vector<NextStep>>& steps) {
                        if (!steps)
                            return m_session.announceError(steps.error());
                        m_snapshot = advice->snapshot;
                        m_steps = *steps;
                        showSteps();
                    });
}

void StepsPane::enableIfCurrent()
{
    const bool isCurrent =
        m_snapshot && !m_session.isUpdating() && m_snapshot->silver == m_session.projectView()->snapshot->silver;
    m_acceptSure->setEnabled(isCurrent);
    if (m_area->widget())
        m_area->widget()->setEnabled(isCurrent);
}

void StepsPane::showSteps()
{
    // One of its buttons may be handling a click.
    if (QWidget* old = m_area->takeWidget())
        old->deleteLater();
    m_area->setWidget(new QWidget);
    m_area->widget()->setAutoFillBackground(false);
    auto* rows = new QVBoxLayout(m_area->widget());
    rows->setContentsMargins(6, 0, 2, 0);
    rows->setSpacing(3);
    for (const NextStep& step : std::span(m_steps).first(std::min(m_steps.size(), mostStepsShown)))
        addStep(step);
    const std::vector<int64_t> due = dueForPurge(m_snapshot->catalog(), currentTime());
    if (!due.empty())
        addStepButton(*addRow(counted(std::ssize(due), tr("%1 delivery is past its retention period."),
                                      tr("%1 deliveries are past their retention period.")),
                              false),
                      "answer0", tr("Purge…"), [this, due] { askToPurge(m_session, due, this); });

    if (m_steps.empty())
        addBlockers();
    const int64_t count = rows->count() + std::max<int64_t>(0, std::ssize(m_steps) - int64_t{mostStepsShown});
    m_title->setText(tr("Next steps (%1)").arg(grouped(count)));
    m_acceptSure->setVisible(std::ranges::any_of(m_steps, &NextStep::isConfident));
    enableIfCurrent();
    setVisible(count > 0 && m_session.project()->isWritable());
    fitHeight();
}

void StepsPane::addBlockers()
{
    const ProjectView& view = *m_session.projectView();
    int64_t fatal = 0;
    for (const int table : view.silver().scope)
        fatal += view.countsOfTables[table].fatalFindings;
    const auto add = [this](int64_t count, const QString& one, const QString& many, bool isOfConflicts) {
        if (count > 0)
            addStepButton(*addRow(counted(count, one, many), false), "showFindings", tr("Show"),
                          [this, isOfConflicts] { Q_EMIT m_session.findingsRequested(isOfConflicts); });
    };
    add(fatal, tr("%1 fatal finding keeps its record out of gold."),
        tr("%1 fatal findings keep their records out of gold."), false);
    add(view.review.conflicts, tr("%1 value is in conflict."), tr("%1 values are in conflict."), true);
}

QBoxLayout* StepsPane::addRow(const QString& text, bool isSure)
{
    auto* mark = new QLabel;
    mark->setPixmap((isSure ? iconOf("check", Tone::Good) : iconOf("info", Tone::Accent)).pixmap(16));
    mark->setToolTip(isSure ? tr("Cupel is sure of this one") : tr("This one needs you"));
    mark->setAccessibleName(mark->toolTip());
    QLabel* label = paragraph(text);
    label->setObjectName("question");
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    row->addWidget(mark);
    row->addWidget(label, 1);
    m_area->widget()->layout()->addWidget(line);
    return row;
}

void StepsPane::addStep(const NextStep& step)
{
    QBoxLayout* row =
        addRow(step.vendor.isEmpty() ? step.summary : step.vendor + ": " + step.summary, step.isConfident);
    const auto taking = [&](size_t answer) {
        return [this, command = step.answers[answer].command] { m_session.apply(command); };
    };
    if (step.answers.size() > mostAnswersInRow) {
        auto* button = new QPushButton(tr("Choose"));
        button->setMenu(new QMenu(button));
        for (size_t answer = 0; answer < step.answers.size(); ++answer)
            button->menu()->addAction(withoutMnemonics(step.answers[answer].label), this, taking(answer));
        row->addWidget(button);
    }
    for (size_t answer = 0; answer < step.answers.size() && step.answers.size() <= mostAnswersInRow; ++answer)
        addStepButton(*row, QString("answer%1").arg(answer), step.answers[answer].label, taking(answer));
    if (const std::function<void()> change = changerOf(step))
        addStepButton(*row, "changeStep", step.answers.empty() ? tr("Match…") : tr("Change…"), change);
    if (!step.answers.empty())
        addStepButton(*row, "showStep", tr("Show"), [this, step] { present(new StepDialog(m_session, step, this)); });
    QToolButton* decline = toolButton("declineStep", "close", tr("Do not offer this again"), false);
    connect(decline, &QToolButton::clicked, this, [this, step] {
        m_session.apply([step, dataset = m_snapshot->silver->dataset](Edit& edit) {
            declineStep(edit, dataset, step);
            return Status();
        });
    });
    row->addWidget(decline);
}

std::function<void()> StepsPane::changerOf(const NextStep& step)
{
    switch (step.kind) {
    case StepKind::LongLayout:
        return [this, table = step.table] {
            present(new LongFormDialog(m_session, m_snapshot->silver->bronze, table, this));
        };
    case StepKind::Roles:
        return [this, vendor = step.vendor] { present(new RolesDialog(m_session, this, vendor)); };
    case StepKind::Spellings:
        return [this, column = step.column] { present(new SpellingsDialog(m_session, column, this)); };
    default:
        return {};
    }
}

void StepsPane::acceptSure()
{
    m_session.apply([project = m_session.project(), dataset = m_snapshot->silver->dataset](Edit& edit) {
        Job job;
        return acceptSureSteps(edit, *project, dataset, job);
    });
}

} // namespace cupel::ui
