#pragma once

#include "core/base/result.h"

#include <string>
#include <string_view>
#include <vector>

namespace cupel {

/// A page made fit for Gumbo, which has no limits of its own, takes quadratic time over deep nesting and many
/// attributes, needs fifty times a page's size, and aborts on some mixtures of tables with SVG or templates.
struct Markup {
    /// The attribute of a `span` that stands for an element of another name.
    static constexpr const char* nameAttribute = "cupel-name";
    /// The attribute of an empty `tr` that stands for one of `rowRuns`, by its number.
    static constexpr const char* runAttribute = "cupel-run";

    /// Without scripts, comments, drawings and unused attributes.
    std::string body;
    /// The rows of long tables, to be parsed a few at a time. Each is a table of its own.
    std::vector<std::string> rowRuns;
    /// The content of the `style` elements.
    std::string styles;
    /// The XML in which Excel describes its workbook.
    std::string officeXml;
    /// Excel wrote it, or says so.
    bool isFromExcel = false;
    /// The file ends after a row, with its table still open.
    bool lacksTableEnd = false;
};

/// Refuses a page that is nested too deeply, or ends in the middle of a row.
Result<Markup> screenMarkup(std::string_view html);

Failure nestedTooDeeply();

} // namespace cupel
