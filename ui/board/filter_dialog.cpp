#include "ui/board/filter_dialog.h"
#include "ui/look/widgets.h"
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace cupel::ui {

FilterDialog::FilterDialog(Session& session, RowFilter target, const QString& name, QWidget* parent)
    : EditDialog(session, tr("Filter by %1").arg(name), parent), m_target(std::move(target)), m_list(new QTreeWidget)
{
    setObjectName("filterDialog");
    m_list->setObjectName("filterValues");
    m_list->setAccessibleName(tr("Values"));
    m_list->setHeaderLabels({tr("Value"), tr("Records")});
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    QLineEdit* search = searchField("findValue", tr("Find a value"));
    auto* tools = new QHBoxLayout;
    tools->addWidget(search, 1);
    for (const auto& [text, state] : {std::pair(tr("Tick &all"), Qt::Checked), {tr("Tick &none"), Qt::Unchecked}}) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, to = state] { tickShown(to); });
        tools->addWidget(button);
    }
    m_form->addRow(paragraph(
        tr("Records with a value that has no tick stay out of gold, in later files too. A new value comes in."),
        Tone::Muted));
    m_form->addRow(tools);
    m_form->addRow(m_list);
    resize(560, 560);

    connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (int row = 0; row < m_list->topLevelItemCount(); ++row)
            m_list->topLevelItem(row)->setHidden(!m_values[row].text.contains(text, Qt::CaseInsensitive));
    });
    connect(m_list, &QTreeWidget::itemChanged, this, [this] { previewGold(); });
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(false);
    m_finding.start([silver = session.projectView()->snapshot->silver,
                     of = m_target](Job& job) { return valuesToTick(*silver, of, job); },
                    [this](const Result<std::vector<TickedValue>>& values) {
                        values ? showValues(*values) : showOutcome(values.error().text(), Severity::Fatal);
                    });
}

void FilterDialog::showValues(const std::vector<TickedValue>& values)
{
    m_values = values;
    QList<QTreeWidgetItem*> items;
    for (const TickedValue& value : values) {
        items << new QTreeWidgetItem({value.text.isEmpty() ? tr("(empty)") : value.text, grouped(value.records)});
        items.back()->setCheckState(0, value.isKept ? Qt::Checked : Qt::Unchecked);
        items.back()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_list->addTopLevelItems(items);
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(true);
    previewGold();
}

void FilterDialog::tickShown(Qt::CheckState state)
{
    const QSignalBlocker quiet(m_list);
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        if (QTreeWidgetItem* item = m_list->topLevelItem(row); !item->isHidden())
            item->setCheckState(0, state);
    previewGold();
}

Command FilterDialog::command() const
{
    std::vector<TickedValue> values = m_values;
    for (int row = 0; row < m_list->topLevelItemCount(); ++row)
        values[row].isKept = m_list->topLevelItem(row)->checkState(0) == Qt::Checked;
    return [target = m_target, values](Edit& edit) {
        keepTicked(edit, target, values);
        return Status();
    };
}

} // namespace cupel::ui
