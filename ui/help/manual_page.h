#pragma once

#include <QTextBrowser>

namespace cupel::ui {

/// Shows one page of Markdown, and follows its links to other pages and to their headings.
class ManualPage : public QTextBrowser {
    Q_OBJECT

public:
    ManualPage();

    /// Goes on from the top at the end.
    void findNext(const QString& text);

protected:
    void doSetSource(const QUrl& page, QTextDocument::ResourceType type) override;

private:
    void dress();
    void scrollToHeading(const QString& anchor);
};

} // namespace cupel::ui
