#pragma once

#include "core/catalog/commands.h"
#include "ui/catalog/catalog_dialog.h"

class QComboBox;

namespace cupel::ui {

class ReadingPreview;

/// How an attribute is read for one column, with its values shown as they would come out.
class MappingDialog : public CatalogDialog {
    Q_OBJECT

public:
    /// `table` is one of the project view's that has the attribute, or -1. The mapping can be narrowed to it or to its
    /// feed.
    MappingDialog(Session& session, Mapping mapping, int table, QWidget* parent);

private:
    void addReach(const BronzeTable& table);
    void addRecipe(const CanonicalColumn& column, const Table& table);
    AttributeRef target() const;
    Command command() const override;
    void preview() override;

    Mapping m_mapping;
    /// From the widest to the narrowest.
    std::vector<AttributeRef> m_reaches;
    QComboBox* m_reach;
    ReadingPreview* m_readings = nullptr;
};

} // namespace cupel::ui
