#pragma once

#include "ui/catalog/field_editor.h"

#include <QAbstractTableModel>

namespace cupel::ui {

/// Catalog rows as text that can be edited. After them comes a blank row, and typing in it adds one.
class RowsModel : public QAbstractTableModel {
public:
    RowsModel(Fields fields, std::vector<Choices> choices, QObject* parent);

    const TableField& field(int column) const { return m_fields[column]; }
    const Choices& choices(int column) const { return m_choices[column]; }
    const std::vector<Values>& rows() const { return m_rows; }
    void setRows(std::vector<Values> rows);
    /// Lines of cells split by tabs, as a spreadsheet copies them, from this cell on.
    void paste(const QModelIndex& first, const QString& text);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    bool removeRows(int row, int count, const QModelIndex& parent = {}) override;

private:
    Fields m_fields;
    std::vector<Choices> m_choices;
    std::vector<Values> m_rows;
};

} // namespace cupel::ui
