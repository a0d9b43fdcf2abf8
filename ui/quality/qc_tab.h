#pragma once

#include "ui/grid/grid_pane.h"

namespace cupel::ui {

/// Duplicates, blanks, recoveries and holding times against their objectives, and gold against its standards.
class QcTab : public GridPane {
    Q_OBJECT

public:
    QcTab(Session& session, QWidget* parent);

    /// Shows the session's project view, once that has its checks.
    void follow();

private:
    void openCounted();

    QComboBox* m_mode;
};

} // namespace cupel::ui
