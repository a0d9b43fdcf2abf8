#include "ui/session/edit_dialog.h"

#include "core/preview/what_if.h"
#include "ui/look/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPointer>

namespace cupel::ui {

EditDialog::EditDialog(Session& session, const QString& title, QWidget* parent)
    : QDialog(parent), m_session(session), m_body(new QHBoxLayout), m_form(new QFormLayout),
      m_buttons(dialogButtons(this, tr("Save"))), m_outcome(paragraph())
{
    setWindowTitle(title);
    setMinimumWidth(460);
    m_outcome->setObjectName("outcome");
    m_outcome->setMinimumHeight(fontMetrics().height() * 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 16, 16, 12);
    m_body->addLayout(m_form);
    column->addLayout(m_body, 1);
    column->addWidget(m_outcome);
    column->addWidget(m_buttons);
}

void EditDialog::accept()
{
    if (!m_buttons->isEnabled())
        return;
    m_buttons->setEnabled(false);
    m_session.apply(command(), [self = QPointer(this)](const Result<Report>& report) {
        if (!self)
            return;
        self->m_buttons->setEnabled(true);
        if (!report)
            return self->showOutcome(report.error().text(), Severity::Fatal);
        self->saved();
        self->QDialog::accept();
    });
}

QLineEdit* EditDialog::addLine(const QString& objectName, const QString& label, const QString& text,
                               const QString& hint)
{
    auto* line = new QLineEdit(text);
    line->setObjectName(objectName);
    line->setPlaceholderText(hint);
    m_form->addRow(label, line);
    return line;
}

void EditDialog::previewGold(const Command& change)
{
    m_preview.start([project = m_session.project(), dataset = m_session.dataset(),
                     change](Job& job) { return whatIfMerged(*project, dataset, change, job); },
                    [this](const Result<WhatIf>& outcome) {
                        showOutcome(outcome ? tr("Once saved: %1").arg(outcome->text) : outcome.error().text(),
                                    outcome ? outcome->severity : Severity::Fatal);
                    });
}

void EditDialog::showOutcome(const QString& text, Severity severity)
{
    m_outcome->setText(text);
    setTone(m_outcome, severity == Severity::Valid ? Tone::Muted : toneOf(severity));
}

void EditDialog::previewQuality(const Command& change)
{
    m_preview.start(
        [project = m_session.project(), dataset = m_session.dataset(), change](Job& job) {
            return project->preview(dataset, change, job)
                .and_then([&](const SnapshotPtr& after) { return judgeQuality(after->gold, job); })
                .map([](const QualityPtr& quality) { return quality ? quality->describe().join(' ') : QString(); });
        },
        [this](const Result<QString>& text) {
            text ? showOutcome(*text, Severity::Valid) : showOutcome(text.error().text(), Severity::Fatal);
        });
}

} // namespace cupel::ui
