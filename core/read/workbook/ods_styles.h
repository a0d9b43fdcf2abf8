#pragma once

#include "core/read/workbook/cell_styles.h"
#include "core/read/workbook/ods_data_style.h"

namespace cupel {

/// Collects what bears on values from an OpenDocument file's styles. Ask it only once it has seen them all.
class OdsStyles : public XmlHandler {
public:
    Status begin(std::string_view name, const XmlAttributes& attributes) override;
    Status end(std::string_view name) override;
    Status text(std::string_view piece) override;

    /// With what it inherits; General and plain for a style that is unknown.
    CellStyle cellStyle(std::string_view name);
    /// That of a span or a paragraph, inside text that has `outer`.
    Lettering textLettering(std::string_view name, Lettering outer) const;
    bool hasNoHeight(std::string_view rowStyle) const;
    bool hidesSheet(std::string_view tableStyle) const;

private:
    /// What a style leaves unset is its parent's.
    struct Style {
        std::string parent;
        std::string dataStyle;
        std::optional<Lettering::Height> height;
        std::optional<bool> isStruck;
        bool hasNoHeight = false;
        bool hidesSheet = false;
    };
    template <class T>
    using ByName = std::map<std::string, T, std::less<>>;

    static Style inherited(const ByName<Style>& family, std::string_view name);
    void beginStyle(const XmlAttributes& attributes);
    void readTextProperties(const XmlAttributes& attributes);
    const NumberFormat& formatOf(const std::string& dataStyle);

    ByName<Style> m_cellStyles;
    ByName<Style> m_textStyles;
    ByName<Style> m_rowStyles;
    ByName<Style> m_tableStyles;
    ByName<OdsDataStyle> m_dataStyles;
    // Those that have been asked for.
    ByName<NumberFormat> m_formats;
    ByName<CellStyle> m_resolved;

    // What is being read.
    Style* m_style = nullptr;
    OdsDataStyle* m_dataStyle = nullptr;
};

} // namespace cupel
