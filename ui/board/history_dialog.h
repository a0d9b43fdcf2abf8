#pragma once

#include "core/engine/mapping_history.h"
#include "ui/session/edit_dialog.h"

namespace cupel::ui {

class ListingView;

/// Who changed an attribute's mappings, when and why. Its button reverts the change that is selected.
class HistoryDialog : public EditDialog {
    Q_OBJECT

public:
    HistoryDialog(Session& session, const AttributeRef& from, QWidget* parent);

private:
    Command command() const override;

    ListingView* m_view;
    std::vector<MappingChange> m_changes;
    LatestTask m_loading{this};
};

} // namespace cupel::ui
