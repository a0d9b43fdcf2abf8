#include "ui/findings/question_bar.h"

#include "core/commands/retention.h"
#include "ui/deliveries/purge.h"
#include "ui/look/widgets.h"

#include <QHBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace cupel::ui {

QuestionBar::QuestionBar(Session& session) : m_session(session), m_text(paragraph()), m_buttons(new QHBoxLayout)
{
    setObjectName("questionBar");
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    m_text->setObjectName("question");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 6, 12, 6);
    column->setSpacing(4);
    column->addWidget(m_text);
    column->addLayout(m_buttons);
    hide();
    connect(&session, &Session::projectViewChanged, this, &QuestionBar::follow);
}

void QuestionBar::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).fillRect(rect(), tintOf(Tone::Warning));
}

void QuestionBar::follow()
{
    clearRow(*m_buttons);
    QString text;
    for (const Question& question : m_session.projectView()->questions) {
        if (const QString asked = question.vendor + ": " + question.text;
            text.isEmpty() && !m_postponed.contains(asked)) {
            text = asked;
            for (const Question::Answer& answer : question.answers)
                addButton(answer.label, [this, command = answer.command] { m_session.apply(command); });
        }
    }
    const std::vector<int64_t> due = dueForPurge(m_session.projectView()->snapshot->catalog(), currentTime());
    const QString proposal = counted(std::ssize(due), tr("%1 delivery is past its retention period."),
                                     tr("%1 deliveries are past their retention period."));
    if (text.isEmpty() && !due.empty() && !m_postponed.contains(proposal)) {
        text = proposal;
        addButton(tr("Purge…"), [this, due] { askToPurge(m_session, due, this); });
    }
    m_buttons->addStretch();
    addButton(tr("Not now"), [this, text] {
        m_postponed << text;
        follow();
    });
    m_text->setText(text);
    setVisible(!text.isEmpty());
}

void QuestionBar::addButton(const QString& text, const std::function<void()>& act)
{
    auto* button = new QPushButton(withoutMnemonics(text));
    button->setObjectName(QString("answer%1").arg(m_buttons->count()));
    connect(button, &QPushButton::clicked, this, act);
    m_buttons->addWidget(button);
}

} // namespace cupel::ui
