#include "ui/steps/step_dialog.h"
#include "core/preview/changed_rows.h"
#include "ui/grid/listing_view.h"
#include "ui/look/widgets.h"
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace cupel::ui {

StepDialog::StepDialog(Session& session, NextStep step, QWidget* parent)
    : EditDialog(session, tr("What it would change"), parent), m_step(std::move(step)), m_answer(new QComboBox),
      m_beforeTitle(caption(tr("Before"))), m_afterTitle(caption(tr("After"))), m_before(new ListingView("beforeGrid")),
      m_after(new ListingView("afterGrid"))
{
    setObjectName("stepDialog");
    m_answer->setObjectName("stepAnswer");
    for (const Question::Answer& answer : m_step.answers)
        m_answer->addItem(answer.label);
    m_before->setAccessibleName(tr("Before"));
    m_after->setAccessibleName(tr("After"));
    m_form->addRow(paragraph(m_step.summary));
    m_form->addRow(tr("&Answer"), m_answer);
    m_form->setRowVisible(m_answer, m_answer->count() > 1);
    for (QWidget* part : std::initializer_list<QWidget*>{m_beforeTitle, m_before, m_afterTitle, m_after})
        m_form->addRow(part);
    connect(m_answer, &QComboBox::currentIndexChanged, this, &StepDialog::preview);
    resize(980, 620);
    preview();
}

Command StepDialog::command() const
{
    return m_step.answers[m_answer->currentIndex()].command;
}

void StepDialog::preview()
{
    m_buttons->button(QDialogButtonBox::Ok)->setText(withoutMnemonics(m_answer->currentText()));
    m_preview.start([project = m_session.project(), dataset = m_session.dataset(),
                     change = command()](Job& job) { return changedRows(*project, dataset, change, job); },
                    [this](const Result<ChangedRows>& changed) {
                        if (!changed)
                            return showOutcome(changed.error().text(), Severity::Fatal);
                        const bool isSame = changed->layer.isEmpty();
                        m_beforeTitle->setText(isSame ? tr("Before") : tr("%1, before").arg(changed->layer));
                        m_afterTitle->setText(isSame ? tr("After") : tr("%1, after").arg(changed->layer));
                        m_before->setEmptyText(isSame ? tr("No value changes.") : tr("These rows are not there yet."));
                        m_after->setEmptyText(isSame ? tr("No value changes.") : tr("These rows are gone."));
                        m_before->setListing(changed->before, false);
                        m_after->setListing(changed->after, false);
                        showOutcome(changed->summary.text, changed->summary.severity);
                    });
}

} // namespace cupel::ui
