#pragma once

#include "core/base/job.h"
#include "core/read/byte_stream.h"

#include <QJsonObject>

namespace cupel {

/// Its members as JSON, each after a comma.
std::string jsonMembersOf(const QJsonObject& object);

/// Writes what `append` adds for each number from 0 up to `count`. The job advances by one for each.
Status writeLines(int64_t count, const std::function<Status(int64_t, std::string&)>& append, bool isGzipped,
                  QIODevice& out, Job& job);

/// Gives `take` each line of a file that may be gzipped.
Status readJsonLines(const QString& path, const std::function<Status(const QJsonObject&)>& take);

} // namespace cupel
