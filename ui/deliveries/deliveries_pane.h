#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QComboBox;
class QMenu;
class QTreeWidget;
class QTreeWidgetItem;

namespace cupel::ui {

/// What came in, by vendor, with badges for what is open. Its selection scopes the other panes.
class DeliveriesPane : public QWidget {
    Q_OBJECT

public:
    explicit DeliveriesPane(Session& session);

    /// What can be done with the vendor, file or table that is selected.
    void addActionsTo(QMenu& menu);

Q_SIGNALS:
    /// For its names to be whole.
    void widthWanted(int width);

private:
    struct Node {
        Selection selection;
        QTreeWidgetItem* item = nullptr;
        Scope tables;
    };

    void follow();
    void rebuild();
    size_t addNode(QTreeWidgetItem* parent, const Selection& selection, const QString& text, const QString& icon);
    void showBadge(const Node& node);
    const Node* currentNode() const;
    void selectCurrent();
    QMenu* addVendorsMenu(QMenu& menu, const QString& title, const QString& except,
                          const std::function<void(const QString&)>& act);
    void addDeliveryActions(QMenu& menu, const Delivery& delivery, bool isNew);

    Session& m_session;
    QComboBox* m_datasets;
    QTreeWidget* m_tree;
    std::vector<Node> m_nodes;
    /// What the tree was built from; while it stays the same, only the badges change.
    BronzePtr m_shown;
};

} // namespace cupel::ui
