#include "ui/catalog/rows_editor.h"

#include "core/load/catalog_table.h"
#include "core/load/row_text.h"
#include "ui/catalog/rows_model.h"
#include "ui/look/widgets.h"
#include "ui/session/session.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPointer>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QToolButton>
#include <QVBoxLayout>
#include <set>

namespace cupel::ui {
namespace {

/// Writes each keystroke through, so that the preview follows and Save misses nothing.
class FieldDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override
    {
        const auto& model = static_cast<const RowsModel&>(*index.model());
        const auto self = std::make_shared<QPointer<QWidget>>();
        QWidget* editor =
            editorFor(model.field(index.column()), model.choices(index.column()), index.data(Qt::EditRole).toString(),
                      [this, self] { Q_EMIT const_cast<FieldDelegate*>(this)->commitData(*self); });
        editor->setParent(parent);
        return *self = editor;
    }
    void setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const override {}
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override
    {
        model->setData(index, valueIn(*editor), Qt::EditRole);
    }
};

} // namespace

RowsEditor::RowsEditor(Session& session, const QString& table, Values fixed)
    : m_table(*catalogTable(table)), m_dataset(session.dataset()), m_fixed(std::move(fixed)), m_view(new QTableView)
{
    const CatalogPtr catalog = session.project()->catalog();
    Fields fields = m_table.fields;
    std::erase_if(fields, [&](const TableField& field) { return m_fixed.contains(field.name); });
    std::vector<Choices> choices;
    for (const TableField& field : fields)
        choices.push_back(choicesOf(field, *catalog, m_dataset));
    m_model = new RowsModel(fields, choices, this);

    m_view->setObjectName(table + "Rows");
    m_view->setAccessibleName(m_table.title);
    m_view->setModel(m_model);
    m_view->setItemDelegate(new FieldDelegate(this));
    m_view->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                            QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    m_view->setEnabled(false);
    m_view->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_view->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (index.row() == m_model->rowCount() - 1 && index.flags().testFlag(Qt::ItemIsEditable))
            m_view->edit(index);
    });
    m_view->addAction(tr("Remove"), QKeySequence::Delete, this, &RowsEditor::removeSelected)
        ->setShortcutContext(Qt::WidgetShortcut);
    m_view
        ->addAction(tr("Paste"), QKeySequence::Paste, this,
                    [this] {
                        if (m_view->currentIndex().isValid())
                            m_model->paste(m_view->currentIndex(), QGuiApplication::clipboard()->text());
                    })
        ->setShortcutContext(Qt::WidgetShortcut);

    QToolButton* remove = toolButton(table + "Remove", "close", tr("Remove row"));
    remove->setEnabled(false);
    connect(remove, &QToolButton::clicked, this, &RowsEditor::removeSelected);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, remove,
            [this, remove] { remove->setEnabled(m_view->selectionModel()->hasSelection()); });
    auto* top = new QHBoxLayout;
    top->addWidget(paragraph(m_table.purpose, Tone::Muted), 1);
    top->addWidget(remove);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addWidget(m_view);

    const auto touch = [this] {
        m_isChanged = true;
        Q_EMIT changed();
    };
    connect(m_model, &RowsModel::dataChanged, this, touch);
    connect(m_model, &RowsModel::rowsRemoved, this, touch);
    m_loading.start(
        [catalog, kind = &m_table, dataset = m_dataset, wanted = m_fixed](Job&) {
            std::vector<Values> rows = kind->rows(*catalog, dataset);
            std::erase_if(rows, [&](const Values& row) { return !hasAll(row, wanted); });
            return rows;
        },
        [this](const std::vector<Values>& rows) {
            m_model->setRows(rows);
            m_view->setEnabled(true);
        });
}

Command RowsEditor::command() const
{
    if (!m_isChanged)
        return [](Edit&) { return Status(); };
    return [table = &m_table, dataset = m_dataset, fixed = m_fixed, rows = m_model->rows()](Edit& edit) {
        Loading loading{dataset, {}, fixed};
        for (Values values : rows) {
            values.insert(fixed);
            loading.rows.push_back(rowOf(values, tr("%1, row %2").arg(table->title).arg(loading.rows.size() + 1)));
        }
        if (edit.name().isEmpty())
            edit.setName(tr("Edit %1").arg(table->title.toLower()));
        return table->put(edit, loading);
    };
}

void RowsEditor::startRow(const Values& values)
{
    const int row = m_model->rowCount() - 1;
    for (int column = 0; m_view->isEnabled() && column < m_model->columnCount(); ++column)
        m_model->setData(m_model->index(row, column), values[m_model->field(column).name], Qt::EditRole);
    m_view->setCurrentIndex(m_model->index(row, m_model->columnCount() - 1));
    m_view->setFocus();
    m_view->edit(m_view->currentIndex());
}

void RowsEditor::removeSelected()
{
    std::set<int, std::greater<>> rows;
    for (const QModelIndex& index : m_view->selectionModel()->selectedIndexes())
        rows.insert(index.row());
    for (const int row : rows)
        m_model->removeRow(row);
}

} // namespace cupel::ui
