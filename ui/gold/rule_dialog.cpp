#include "ui/gold/rule_dialog.h"

#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/preview/formula_preview.h"
#include "ui/board/reading_preview.h"
#include "ui/look/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace cupel::ui {

RuleDialog::RuleDialog(Session& session, QWidget* parent)
    : EditDialog(session, tr("Rule across columns"), parent), m_formula(sqlBox("ruleFormula", tr("Formula"), 3)),
      m_blocks(new QCheckBox(tr("A row that breaks it &blocks a release"))), m_rows(new ReadingPreview)
{
    setObjectName("ruleDialog");
    m_formula->setPlaceholderText("round(sand + silt + clay, 9) BETWEEN 99 AND 101");
    m_blocks->setChecked(true);
    m_rows->horizontalHeader()->setStretchLastSection(false);
    m_form->addRow(tr("In &every row"), m_formula);
    m_name = addLine("ruleName", tr("&Name"), {}, tr("The formula itself"));
    m_form->addRow(QString(), m_blocks);
    m_form->addRow(tr("Broken in"), m_rows);
    connect(m_formula, &QPlainTextEdit::textChanged, this, &RuleDialog::preview);
    connect(m_blocks, &QCheckBox::toggled, this, &RuleDialog::preview);
    resize(720, 480);
    m_formula->setFocus();
    preview();
}

QString RuleDialog::name() const
{
    return (m_name->text().trimmed().isEmpty() ? m_formula->toPlainText() : m_name->text()).simplified();
}

Command RuleDialog::command() const
{
    const RowRule rule{0, m_session.dataset(), name(), m_formula->toPlainText().trimmed(),
                       m_blocks->isChecked() ? Severity::Fatal : Severity::Warning};
    return [rule](Edit& edit) -> Status {
        if (savedAs<RowRule>(edit.catalog(), rule.dataset, rule.name))
            return fail(tr("There is already a rule %1.").arg(inQuotes(rule.name)),
                        tr("Choose another name, or change it in “Rules and tables”."));
        CUPEL_TRY(validate(edit.catalog(), rule));
        edit.setName(tr("Add the rule %1").arg(inQuotes(rule.name)));
        edit.put(rule);
        return {};
    };
}

void RuleDialog::preview()
{
    m_rows->preview(
        [project = m_session.project(), dataset = m_session.dataset(), change = command(),
         rule = name()](Job& job) -> Result<Readings> {
            if (rule.isEmpty())
                return Readings{{tr("Write a condition in SQL, with the names of canonical columns.")},
                                listingOf({}, {})};
            return whatIfRuled(*project, dataset, change, rule, job);
        },
        [this](const WhatIf& outcome) { showOutcome(outcome.text, outcome.severity); }, tr("No row."));
}

} // namespace cupel::ui
