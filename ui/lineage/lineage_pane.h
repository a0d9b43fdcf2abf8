#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QScrollArea;
class QToolButton;
class QVBoxLayout;

namespace cupel::ui {

/// The path of the selected cell through the layers, down to an excerpt of its source. Each step is a link.
class LineagePane : public QWidget {
    Q_OBJECT

public:
    explicit LineagePane(Session& session);

    /// Puts what is on show on the clipboard, as text.
    void copy();

protected:
    void changeEvent(QEvent* event) override;

private:
    /// The cells around the source cell, under the header of their table.
    struct Excerpt {
        std::vector<int64_t> rows;
        int firstColumn = 0;
        std::vector<TextColumn> columns;
        CellPosition marked;
    };

    struct Traced {
        Lineage lineage;
        Excerpt excerpt;
    };

    static Result<Traced> trace(const Snapshot& snapshot, const Subject& subject);
    void inspect(const SnapshotPtr& snapshot, const Subject& subject);
    QVBoxLayout* startPage();
    void showText(const QString& text);
    void showTraced(const Traced& traced);
    void addBeaten(QVBoxLayout& column, const Lineage& lineage);
    QWidget* linkTo(Layer layer, const Subject& subject, const QString& text);
    QWidget* excerptOf(const Excerpt& excerpt) const;
    void follow(Layer layer, const Subject& subject);

    Session& m_session;
    QScrollArea* m_scroll;
    QToolButton* m_copy;
    QToolButton* m_flow;
    QString m_text;
    /// What the links on show refer to.
    SnapshotPtr m_snapshot;
    Subject m_subject;
    LatestTask m_trace{this};
};

} // namespace cupel::ui
