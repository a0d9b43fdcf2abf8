#pragma once

#include "core/read/byte_stream.h"

#include <vector>

namespace cupel {

/// A file in an archive.
struct Member {
    /// Its path in the archive, with `/` between folders. A label only: it may hold `..`, and may be repeated.
    QString name;
    /// Fails for a member that has a password.
    StreamOpener open;
};

/// The files in a zip or tar archive, without folders and the litter of file managers. Empty for any other file,
/// workbooks among them. An archive with no files is an error. Pass a .tar.gz through unpacked() first.
Result<std::vector<Member>> archiveMembers(const StreamOpener& open);

} // namespace cupel
