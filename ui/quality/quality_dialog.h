#pragma once

#include "ui/catalog/catalog_dialog.h"

class QMenu;

namespace cupel::ui {

/// Objectives, standards and what says where details are, each as a grid.
class QualityDialog : public CatalogDialog {
    Q_OBJECT

public:
    /// It opens at the table of this name.
    QualityDialog(Session& session, const QString& table, QWidget* parent);

private:
    Command command() const override;
    void preview() override;
};

/// Sample roles, objectives and standards.
void addQualityActions(QMenu& menu, Session& session, QWidget* parent);

} // namespace cupel::ui
