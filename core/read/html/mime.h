#pragma once

#include "core/base/result.h"

#include <QByteArray>

#include <string_view>
#include <vector>

namespace cupel {

/// A file in a MIME message, such as Excel's "Single file web page".
struct MimePart {
    /// In lower case: "text/html".
    QString type;
    QString charset;
    /// The last step of its address: "sheet001.htm".
    QString name;
    QByteArray content;
};

bool startsAsMime(std::string_view start);

/// The pages and style sheets, in order and with their transfer encoding undone. Pictures and the like are left out.
Result<std::vector<MimePart>> textPartsOf(std::string_view message);

} // namespace cupel
