#include "ui/start/new_project_dialog.h"

#include "core/load/templates.h"
#include "ui/look/widgets.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace cupel::ui {

NewProjectDialog::NewProjectDialog(QWidget* parent)
    : QDialog(parent), m_name(new QLineEdit), m_folder(new QLineEdit(QDir::toNativeSeparators(QDir::homePath()))),
      m_template(new QComboBox)
{
    setObjectName("newProjectDialog");
    setWindowTitle(tr("New project"));
    setMinimumWidth(500);
    m_name->setObjectName("projectName");
    m_folder->setObjectName("projectFolder");
    m_folder->setAccessibleName(tr("Folder"));
    m_template->setObjectName("projectTemplate");
    m_template->addItem(tr("None: I will make my own"), QString());
    for (const QString& name : templateNames())
        m_template->addItem(tr("Those of the %1 template").arg(name), name);
    QToolButton* browse = toolButton("browse", "folder", tr("Choose the folder"), false);
    auto* place = new QHBoxLayout;
    place->addWidget(m_folder);
    place->addWidget(browse);
    QDialogButtonBox* buttons = dialogButtons(this, tr("Create"));
    QPushButton* create = buttons->button(QDialogButtonBox::Ok);
    create->setEnabled(false);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 12);
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("Folder"), place);
    form->addRow(tr("&Columns"), m_template);
    form->addRow(
        paragraph(tr("A project is one file. Every change is saved to it at once, and can be undone."), Tone::Muted));
    form->addRow(buttons);
    connect(m_name, &QLineEdit::textChanged, create,
            [create](const QString& name) { create->setEnabled(!name.trimmed().isEmpty()); });
    connect(browse, &QToolButton::clicked, this, [this] {
        auto* chooser = new QFileDialog(this, tr("Folder"), m_folder->text());
        chooser->setFileMode(QFileDialog::Directory);
        connect(chooser, &QFileDialog::fileSelected, m_folder, &QLineEdit::setText);
        present(chooser);
    });
}

QString NewProjectDialog::path() const
{
    const QString name = m_name->text().trimmed();
    return QDir(m_folder->text()).filePath(name.endsWith(".cupel") ? name : name + ".cupel");
}

QString NewProjectDialog::templateName() const
{
    return m_template->currentData().toString();
}

} // namespace cupel::ui
