#include "ui/findings/decision_dialog.h"

#include "ui/look/widgets.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QRadioButton>

namespace cupel::ui {

DecisionDialog::DecisionDialog(Session& session, Request request, QWidget* parent)
    : EditDialog(session, request.title, parent), m_request(std::move(request)), m_choices(new QButtonGroup(this))
{
    setObjectName("decisionDialog");
    setMinimumWidth(560);
    for (const auto& [label, text] : m_request.facts) {
        // Beside an empty label, QFormLayout makes a paragraph as tall as if each word had a line.
        if (label.isEmpty())
            m_form->addRow(paragraph(text, Tone::Muted));
        else
            m_form->addRow(label, paragraph(text));
    }
    for (int choice = 0; choice < m_request.choices.size(); ++choice) {
        auto* button = new QRadioButton(
            withoutMnemonics(fontMetrics().elidedText(m_request.choices[choice].simplified(), Qt::ElideMiddle, 640)));
        button->setObjectName(QString("decisionChoice%1").arg(choice));
        button->setChecked(choice == m_request.choice);
        m_choices->addButton(button, choice);
        m_form->addRow(QString(), button);
    }
    // The preview does not wait for a reason.
    const auto preview = [this] { previewGold(commandWith(m_request.title)); };
    if (m_request.value) {
        m_value = addLine("decisionValue", m_request.valueLabel, *m_request.value, tr("Empty"));
        m_value->selectAll();
        connect(m_value, &QLineEdit::textChanged, this, preview);
    }
    if (!m_request.option.isEmpty()) {
        m_option = new QCheckBox(m_request.option);
        m_option->setObjectName("decisionOption");
        m_option->setChecked(m_request.isTicked);
        m_form->addRow(QString(), m_option);
        connect(m_option, &QCheckBox::toggled, this, preview);
    }
    m_reason = addLine("decisionReason", tr("&Reason"), m_request.reason, tr("For whoever traces the value later"));
    connect(m_choices, &QButtonGroup::idToggled, this, preview);
    (m_value ? m_value : m_reason)->setFocus();
    preview();
}

Command DecisionDialog::commandWith(const QString& reason) const
{
    return [decide = m_request.decide, answer = Answer{m_value ? m_value->text() : QString(), m_choices->checkedId(),
                                                       reason, m_option && m_option->isChecked()}](Edit& edit) {
        return decide(edit, answer);
    };
}

Command DecisionDialog::command() const
{
    return commandWith(m_reason->text());
}

} // namespace cupel::ui
