#pragma once

#include "ui/grid/filter_header.h"
#include <QTableView>

namespace cupel::ui {

/// Lies over the first columns of a table, and keeps them in view while that scrolls sideways.
class FrozenColumns : public QTableView {
    Q_OBJECT
public:
    /// The table must have its model and its FilterHeader.
    explicit FrozenColumns(QTableView& table);

    FilterHeader& header() const { return *m_header; }
    void setCount(int count);
    int count() const { return m_count; }
    /// 0 if they would leave too little of the rest.
    int frozenWidth() const;
    /// After the table's columns or size have changed.
    void follow();

protected:
    void wheelEvent(QWheelEvent* event) override;

private:
    QTableView& m_table;
    FilterHeader* m_header;
    int m_count = 0;
};

} // namespace cupel::ui
