#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace cupel::ui {

class ManualPage;

/// The README and the pages under docs, as they were when Cupel was built. It stays open beside the work.
class ManualWindow : public QWidget {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget* parent);

    /// A file under docs, such as qc.md.
    void showPage(const QString& name);

private:
    void listPagesWith(const QString& text);

    QLineEdit* m_search;
    QListWidget* m_pages;
    ManualPage* m_page;
};

} // namespace cupel::ui
