#pragma once

#include <QStringList>

#include <string_view>
#include <vector>

namespace cupel {

/// What Excel says of its workbook at the head of a web page.
struct OfficeBook {
    struct Worksheet {
        QString name;
        /// The name of the file that holds it; empty if this page does.
        QString file;
    };

    std::vector<Worksheet> sheets;
    bool countsFrom1904 = false;
};

/// The XML is often not well formed, since portals paste their sheet's name into a template.
OfficeBook officeBookIn(std::string_view xml);

} // namespace cupel
