#pragma once

#include <QString>

namespace cupel {

/// Empty unless the project seems to be in a folder of OneDrive, Dropbox or the like.
QString warningAboutFolder(const QString& projectPath);

} // namespace cupel
