#pragma once

#include "ui/session/session.h"

#include <QDialog>

namespace cupel::ui {

/// A picture of where a canonical column's values come from, and of what becomes of them.
class FlowDialog : public QDialog {
    Q_OBJECT
public:
    FlowDialog(const SnapshotPtr& snapshot, int column, QWidget* parent);

private:
    LatestTask m_counting{this};
};

} // namespace cupel::ui
