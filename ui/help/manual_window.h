#pragma once

#include <QWidget>

class QLabel;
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
    void findNext();

    QLineEdit* m_search;
    QLabel* m_nothing;
    QListWidget* m_pages;
    ManualPage* m_page;
};

/// In a window of the parent's own, which a modal parent does not block.
void showManual(QWidget* parent, const QString& page);
QString manualPageOfDialog(const QString& objectName);

} // namespace cupel::ui
