#pragma once

#include "core/advise/spellings/matching.h"
#include <QAbstractTableModel>

namespace cupel::ui {

/// A column's spellings, those of one thing together. A tick says that a value is to become what stands beside it.
class SpellingsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { ValueColumn, CountColumn, BecomesColumn, WhyColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<Spelling>& spellings() const { return m_spellings; }
    void setSpellings(std::vector<Spelling> spellings);
    /// All that become what these rows become are to become `name`; with none, what the commonest does.
    void merge(const std::vector<int>& rows, QString name = {});
    /// Each stays as it is.
    void split(const std::vector<int>& rows);
    void tick(const std::vector<int>& rows);

    int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_spellings.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

Q_SIGNALS:
    void edited();

private:
    void announce();

    std::vector<Spelling> m_spellings;
};

} // namespace cupel::ui
