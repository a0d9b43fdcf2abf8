#pragma once

#include "ui/session/session.h"

class QMenu;
class QWidget;

namespace cupel::ui {

struct LayoutTarget {
    BronzePtr bronze;
    int table = -1;
    /// The cells of the sheet that are selected.
    std::optional<Area> cells;
    std::vector<Field> fieldsAbove;
};

/// Each action is one undoable change of the table's layout. Dialogs open over `parent`.
void addLayoutActions(QMenu& menu, Session& session, const LayoutTarget& target, QWidget* parent);

/// Moving the table to a dataset, or leaving it out.
void addDatasetActions(QMenu& menu, Session& session, const BronzePtr& bronze, int table, QWidget* parent);

} // namespace cupel::ui
