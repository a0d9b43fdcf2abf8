#include "ui/catalog/rows_model.h"

#include "core/base/text.h"
#include "ui/look/widgets.h"

namespace cupel::ui {

RowsModel::RowsModel(Fields fields, std::vector<Choices> choices, QObject* parent)
    : QAbstractTableModel(parent), m_fields(std::move(fields)), m_choices(std::move(choices))
{
}

void RowsModel::setRows(std::vector<Values> rows)
{
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

void RowsModel::paste(const QModelIndex& first, const QString& text)
{
    int row = first.row();
    for (const QString& line : QString(text).remove('\r').split('\n', Qt::SkipEmptyParts)) {
        const QStringList cells = line.split('\t');
        for (int i = 0; i < cells.size() && first.column() + i < columnCount(); ++i)
            setData(index(row, first.column() + i), cells[i], Qt::EditRole);
        row = std::min(row + 1, rowCount() - 1);
    }
}

int RowsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size()) + 1;
}

int RowsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_fields.size());
}

QVariant RowsModel::data(const QModelIndex& index, int role) const
{
    const TableField& shown = m_fields[index.column()];
    const bool isBlankRow = index.row() == std::ssize(m_rows);
    const QString value = isBlankRow ? QString() : m_rows[index.row()][shown.name];
    if (shown.kind == TableField::Kind::Flag)
        return role == Qt::CheckStateRole && !isBlankRow ? (value == "true" ? Qt::Checked : Qt::Unchecked) : QVariant();
    if (role == Qt::ForegroundRole && value.isEmpty())
        return colourOf(Tone::Muted);
    if (role != Qt::DisplayRole)
        return role == Qt::EditRole ? value : QVariant();
    if (isBlankRow)
        return index.column() == 0 ? cupel::tr("Add…") : QString();
    for (const auto& [text, choice] : m_choices[index.column()])
        if (choice == value)
            return text;
    return value.isEmpty() ? shown.hint : value;
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical)
        return role == Qt::DisplayRole && section == std::ssize(m_rows)
                   ? "+"
                   : QAbstractTableModel::headerData(section, orientation, role);
    if (role == Qt::ToolTipRole && !m_fields[section].hint.isEmpty())
        return plainToolTip(m_fields[section].hint);
    return role == Qt::DisplayRole ? m_fields[section].label : QVariant();
}

Qt::ItemFlags RowsModel::flags(const QModelIndex& index) const
{
    const bool isFlag = index.isValid() && m_fields[index.column()].kind == TableField::Kind::Flag;
    return QAbstractTableModel::flags(index) | (isFlag ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool RowsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const QString text = role != Qt::CheckStateRole     ? value.toString()
                         : value.toInt() == Qt::Checked ? "true"
                                                        : "false";
    if (text == data(index, Qt::EditRole).toString())
        return false;
    if (index.row() == std::ssize(m_rows)) {
        beginInsertRows({}, index.row() + 1, index.row() + 1);
        Values& added = m_rows.emplace_back();
        for (const TableField& each : m_fields)
            added[each.name] = each.choices.empty() ? "" : each.choices.front().name;
        endInsertRows();
    }
    m_rows[index.row()][m_fields[index.column()].name] = text;
    Q_EMIT dataChanged(index.siblingAtColumn(0), index.siblingAtColumn(columnCount() - 1));
    Q_EMIT headerDataChanged(Qt::Vertical, index.row(), index.row());
    return true;
}

bool RowsModel::removeRows(int row, int count, const QModelIndex& parent)
{
    if (row + count > std::ssize(m_rows))
        return false;
    beginRemoveRows(parent, row, row + count - 1);
    m_rows.erase(m_rows.begin() + row, m_rows.begin() + row + count);
    endRemoveRows();
    return true;
}

} // namespace cupel::ui
