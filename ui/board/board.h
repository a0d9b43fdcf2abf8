#pragma once

#include "ui/board/board_parts.h"
#include "ui/session/session.h"

class QLineEdit;
class QMenu;
class QToolButton;

namespace cupel::ui {

class ElidedLabel;

/// The mapping board. It turns the gestures of its two lists into commands.
class Board : public QWidget {
    Q_OBJECT

public:
    explicit Board(Session& session);

    void focusAttributes();
    void addColumn();
    void createColumnsForUnmapped();
    void acceptSuggestions();
    void ignoreUnmapped();

private:
    void arrange();
    void connectLists();
    void follow();
    void followAdvice();
    std::span<const Candidate> candidatesFor(int entry) const;
    /// Those of the selection's attributes that need mapping.
    std::vector<Suggestion> confidentSuggestions() const;
    void accept(int entry, const Candidate& candidate);
    void addSuggestionActions(QMenu& menu, int entry);
    void reveal(Layer layer, const Subject& subject);
    void showWhatIf(const Picked& attributes, const CanonicalColumn* column, MapMode mode);

    /// With no column, the attributes are ignored.
    void map(const Picked& attributes, const CanonicalColumn& column, MapMode mode);
    void makeColumns(const Picked& attributes);
    void unmap(const Picked& attributes);
    void openMapTo();
    void openMapping(int entry, int column);
    void editColumn(int column);
    void openAttributeMenu(const QPoint& position);
    void openColumnMenu(const QPoint& position);

    Session& m_session;
    AttributeList* m_attributes;
    ColumnList* m_columns;
    Connectors* m_connectors;
    QLineEdit* m_attributeSearch;
    QToolButton* m_createColumns;
    QToolButton* m_accept = nullptr;
    DropButton* m_newColumn;
    DropButton* m_ignore;
    ElidedLabel* m_hint;
    LatestTask m_whatIf{this};
};

} // namespace cupel::ui
