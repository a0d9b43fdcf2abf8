#pragma once

#include "ui/board/board_list.h"
#include "ui/session/advice.h"
#include "ui/session/project_view.h"

#include <QMimeData>

namespace cupel::ui {

/// Attributes on their way to a column, with the project view that they are entries of.
struct Picked {
    ProjectViewPtr projectView;
    std::vector<BoardEntry> entries;

    std::vector<AttributeRef> refs() const
    {
        std::vector<AttributeRef> all;
        std::ranges::transform(entries, std::back_inserter(all), &BoardEntry::ref);
        return all;
    }
};

/// A drag never leaves the program, so it carries the entries themselves.
class AttributeDrag : public QMimeData {
    Q_OBJECT

public:
    explicit AttributeDrag(Picked attributes);

    /// Null for any other drag.
    static const Picked* pickedIn(const QMimeData* data);

private:
    Picked m_picked;
};

/// The vendor attributes of the selection: those that need mapping first, the empty ones folded away.
class AttributeList : public BoardList {
    Q_OBJECT

public:
    AttributeList();

    void setProjectView(ProjectViewPtr projectView);
    void setAdvice(AdvicePtr advice);
    void setSearch(const QString& text);
    Picked picked() const;

Q_SIGNALS:
    void mapRequested();
    void unmapRequested();
    /// The first suggestion of the entry with this index was clicked.
    void suggestionClicked(int entry);

protected:
    void paintRow(QPainter& painter, const QRect& rect, int index) const override;
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
    void startDrag(Qt::DropActions actions) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void fill();
    void addGroup(const QString& title, Tone tone, const std::function<bool(const BoardEntry&)>& belongs,
                  bool canFold = false);
    void toggleEmpty();
    void paintSuggestion(QPainter& painter, RowPainter& line, const QRect& row, int index) const;
    QString assumptionFor(const BoardEntry& entry, int column) const;
    QString targetsOf(const BoardEntry& entry) const;

    ProjectViewPtr m_projectView;
    AdvicePtr m_advice;
    /// Where each entry's suggestion was last painted, from the corner of its row.
    mutable std::map<int, QRect> m_chips;
    QString m_search;
    bool m_showsEmpty = false;
    bool m_hasSeveralVendors = false;
};

} // namespace cupel::ui
