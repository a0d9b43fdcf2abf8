#include "ui/steps/spellings_model.h"
#include "ui/look/widgets.h"
#include <QSet>

namespace cupel::ui {

namespace {

/// What it becomes as things stand.
QString outcomeOf(const Spelling& spelling)
{
    return spelling.isChanged() && spelling.isConfident ? spelling.proposed : spelling.value;
}

void decideSpelling(Spelling& spelling, const QString& name)
{
    spelling = {spelling.value, spelling.count, name, true, tr("You said so.")};
}

} // namespace

void SpellingsModel::setSpellings(std::vector<Spelling> spellings)
{
    beginResetModel();
    m_spellings = std::move(spellings);
    endResetModel();
    Q_EMIT edited();
}

void SpellingsModel::merge(const std::vector<int>& rows, QString name)
{
    if (rows.empty())
        return;
    if (name.isEmpty())
        name = outcomeOf(m_spellings[std::ranges::max(rows, {}, [this](int row) { return m_spellings[row].count; })]);
    QSet<QString> groups;
    for (const int row : rows)
        groups << outcomeOf(m_spellings[row]);
    for (Spelling& spelling : m_spellings) {
        if (groups.contains(outcomeOf(spelling)))
            decideSpelling(spelling, name);
        else if (groups.contains(spelling.proposed))
            spelling.proposed = name;
    }
    announce();
}

void SpellingsModel::split(const std::vector<int>& rows)
{
    for (const int row : rows)
        decideSpelling(m_spellings[row], m_spellings[row].value);
    announce();
}

void SpellingsModel::tick(const std::vector<int>& rows)
{
    for (const int row : rows)
        m_spellings[row].isConfident |= m_spellings[row].isChanged();
    announce();
}

void SpellingsModel::announce()
{
    Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    Q_EMIT edited();
}

QVariant SpellingsModel::data(const QModelIndex& index, int role) const
{
    const Spelling& one = m_spellings[index.row()];
    const QString text = QStringList{one.value, grouped(one.count), one.proposed, one.reason}[index.column()];
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return text;
    if (role == Qt::ToolTipRole)
        return plainToolTip(text);
    if (role == Qt::CheckStateRole && index.column() == BecomesColumn && one.isChanged())
        return one.isConfident ? Qt::Checked : Qt::Unchecked;
    if (role == Qt::TextAlignmentRole && index.column() == CountColumn)
        return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
    if (role == Qt::ForegroundRole &&
        (index.column() == WhyColumn || (index.column() == BecomesColumn && !one.isChanged())))
        return colourOf(Tone::Muted);
    if (role == Qt::BackgroundRole && (one.proposed.isEmpty() || (one.isChanged() && !one.isConfident)))
        return tintOf(Tone::Warning);
    return {};
}

QVariant SpellingsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return role == Qt::DisplayRole && orientation == Qt::Horizontal
               ? QVariant(QStringList{tr("Value"), tr("Records"), tr("Becomes"), tr("Why")}[section])
               : QVariant();
}

Qt::ItemFlags SpellingsModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) |
           (index.column() == BecomesColumn ? Qt::ItemIsEditable | Qt::ItemIsUserCheckable : Qt::ItemFlags());
}

bool SpellingsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    Spelling& one = m_spellings[index.row()];
    if (role == Qt::CheckStateRole) {
        one.isConfident = value.toInt() == Qt::Checked;
        one.isSettled = false;
    } else if (const QString name = value.toString().trimmed(); name != one.proposed) {
        decideSpelling(one, name.isEmpty() ? one.value : name);
    }
    announce();
    return true;
}

} // namespace cupel::ui
