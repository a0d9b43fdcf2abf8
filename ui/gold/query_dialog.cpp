#include "ui/gold/query_dialog.h"

#include "core/base/text.h"
#include "core/commands/analysis.h"
#include "core/preview/what_if.h"
#include "core/query/query_tests.h"
#include "ui/catalog/rows_editor.h"
#include "ui/look/widgets.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace cupel::ui {
namespace {

Result<WhatIf> tryQuery(Project& project, const QString& dataset, const Command& command, const QString& name, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr after, project.preview(dataset, command, job));
    Tables tables(project, after, job);
    CUPEL_ASSIGN(const TypedTable table, tables.named(name));
    CUPEL_ASSIGN(const std::vector<TestResult> results,
                 runTests(tables, *savedAs<SavedQuery>(after->catalog(), dataset, name)));
    WhatIf outcome{tr("%1, with the columns %2.")
                       .arg(counted(table.listing->rowCount(), tr("%1 row"), tr("%1 rows")),
                            inQuotes(table.listing->headings().join('|')))};
    for (const TestResult& result : results)
        if (!result.fault.isEmpty())
            outcome = {outcome.text + '\n' + result.describe(), Severity::Fatal};
    if (results.size() > 1 && outcome.severity == Severity::Valid)
        outcome.text += ' ' + tr("Its tests pass.");
    return outcome;
}

} // namespace

QueryDialog::QueryDialog(Session& session, SavedQuery query, QWidget* parent)
    : EditDialog(session, tr("Saved query"), parent), m_query(std::move(query)),
      m_sql(sqlBox("querySql", tr("Query"), 7))
{
    setObjectName("queryDialog");
    m_query.dataset = session.dataset();
    if (m_query.name.isEmpty())
        m_query.name = freeTableName(*session.project()->catalog(), m_query.dataset, "query");
    m_name = addLine("queryName", tr("&Name"), m_query.name);
    m_description = addLine("queryDescription", tr("&Description"), m_query.description);
    m_sql->setPlainText(m_query.sql);
    m_form->addRow(tr("&Query"), m_sql);
    m_tests = new RowsEditor(session, QueryTest::table, {{"query_name", m_query.name}});
    m_tests->layout()->setContentsMargins({});
    m_form->addRow(tr("Tests"), m_tests);
    connect(m_name, &QLineEdit::textChanged, this, &QueryDialog::preview);
    connect(m_sql, &QPlainTextEdit::textChanged, this, &QueryDialog::preview);
    connect(m_tests, &RowsEditor::changed, this, &QueryDialog::preview);
    resize(760, 560);
    m_name->selectAll();
    m_name->setFocus();
    preview();
}

Command QueryDialog::command() const
{
    SavedQuery entered = m_query;
    entered.sql = m_sql->toPlainText().trimmed();
    entered.description = m_description->text().trimmed();
    return [entered, name = m_name->text().trimmed(), saveTests = m_tests->command()](Edit& edit) -> Status {
        CUPEL_TRY(validate(edit.catalog(), entered));
        const int64_t id = edit.put(entered);
        CUPEL_TRY(saveTests(edit));
        edit.setName(tr("Save the query %1").arg(name));
        return renameQuery(edit, *edit.catalog().find<SavedQuery>(id), name);
    };
}

void QueryDialog::saved()
{
    Q_EMIT m_session.tableRequested(m_name->text().trimmed());
}

void QueryDialog::preview()
{
    if (m_sql->toPlainText().trimmed().isEmpty()) {
        m_preview.drop();
        return showOutcome(tr("Write one SELECT. The SQL tab lists the tables."), Severity::Valid);
    }
    m_preview.start(
        [project = m_session.project(), dataset = m_query.dataset, change = command(),
         name = m_name->text().trimmed()](Job& job) { return tryQuery(*project, dataset, change, name, job); },
        [this](const Result<WhatIf>& outcome) {
            showOutcome(outcome ? outcome->text : outcome.error().text(),
                        outcome ? outcome->severity : Severity::Fatal);
        });
}

} // namespace cupel::ui
