#pragma once

#include "tests/ui/driver.h"

#include <QTabWidget>
#include <QTableView>

namespace cupel::test {

/// A suite in which each test has a new window and an empty project.
class WindowFixture : public QObject {
    Q_OBJECT
protected:
    void openWith(const QList<std::pair<QString, QByteArray>>& files)
    {
        m_box->define("canonical_column_name,data_type,is_key,max,unit\nid,,true\nph,numeric,,14\nzinc,numeric,,,mg/"
                      "kg\nday,date\n",
                      {"a", "b"});
        int month = 0;
        for (const auto& [vendor, bytes] : files)
            m_box->ingest(vendor, bytes, {}, QString("2025-0%1-01T00:00:00Z").arg(++month));
        m_box->close();
        m_ui->open(m_box->path());
    }

    QString gold(const QStringList& columns)
    {
        m_ui->showTab("Gold");
        return sketch(m_ui->shown("goldGrid"), columns);
    }

    void showPage(const QString& title)
    {
        auto& tabs = m_ui->widget<QTabWidget>("dialogTabs");
        for (int tab = 0; tab < tabs.count(); ++tab)
            if (tabs.tabText(tab) == title)
                tabs.setCurrentIndex(tab);
    }

    void addRow(const QString& table, const QStringList& cells)
    {
        QAbstractItemModel& model = *m_ui->widget<QTableView>(table + "Rows").model();
        const int row = model.rowCount() - 1;
        for (int column = 0; column < cells.size(); ++column)
            model.setData(model.index(row, column), cells[column]);
        settle();
    }

    std::unique_ptr<Sandbox> m_box;
    std::unique_ptr<Driver> m_ui;

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        m_ui = std::make_unique<Driver>();
    }

    void cleanup() { m_ui = nullptr; }
};

} // namespace cupel::test
