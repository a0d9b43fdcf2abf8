#pragma once

#include "core/catalog/commands.h"
#include "ui/session/edit_dialog.h"

namespace cupel::ui {

class ReadingPreview;

/// Sends the parts of one attribute to several columns, as "0 - 12" to a top and a bottom depth.
class SplitDialog : public EditDialog {
    Q_OBJECT

public:
    SplitDialog(Session& session, AttributeRef from, QWidget* parent);

private:
    Command command() const override;
    void preview();

    AttributeRef m_from;
    QLineEdit* m_separator = nullptr;
    std::vector<QWidget*> m_parts;
    ReadingPreview* m_readings;
};

} // namespace cupel::ui
