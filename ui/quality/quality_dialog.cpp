#include "ui/quality/quality_dialog.h"

#include "core/load/catalog_table.h"
#include "ui/catalog/rows_editor.h"
#include "ui/look/widgets.h"
#include "ui/quality/roles_dialog.h"
#include <QMenu>
#include <QTabWidget>

namespace cupel::ui {

QualityDialog::QualityDialog(Session& session, const QString& table, QWidget* parent)
    : CatalogDialog(session, tr("Objectives and standards"), {}, parent)
{
    setObjectName("qualityDialog");
    for (const CatalogTable& one : qualityTables())
        if (RowsEditor* editor = addRows(one.name); one.name == table)
            m_tabs->setCurrentWidget(editor);
    resize(1120, 560);
    QualityDialog::preview();
}

Command QualityDialog::command() const
{
    return withRows([](Edit&) { return Status(); });
}

void QualityDialog::preview()
{
    previewQuality(QualityDialog::command());
}

void addQualityActions(QMenu& menu, Session& session, QWidget* parent)
{
    menu.addAction(QObject::tr("Sample rol&es: duplicates, blanks, spikes…"), parent, [&session, parent] {
        if (session.projectView())
            present(new RolesDialog(session, parent));
    });
    for (const auto& [text, table] :
         {std::pair(QObject::tr("&QC objectives…"), Objective::table), {QObject::tr("Standards…"), Standard::table}})
        menu.addAction(text, parent,
                       [&session, parent, name = table] { present(new QualityDialog(session, name, parent)); });
}

} // namespace cupel::ui
