#pragma once

#include "core/read/byte_stream.h"

#include <string_view>
#include <vector>

namespace cupel {

bool startsAsZip(std::string_view start);
bool startsAsTar(std::string_view start);

/// A zip or tar file, held in memory. Its openers and streams may outlive it, and be used on any thread.
class ArchiveFile {
public:
    struct Entry {
        /// The path in the archive, with `/` between folders.
        QString name;
        StreamOpener open;
    };

    /// Small entries can be unpacked at once. That suits a caller who will open them all, because
    /// opening an entry later means walking past all that come before it.
    enum class Unpack { OnDemand, SmallEntriesNow };

    static Result<ArchiveFile> read(const QByteArray& bytes, Unpack unpack = Unpack::OnDemand);

    /// The regular files, in the order in which they are stored.
    const std::vector<Entry>& entries() const { return m_entries; }

    /// Ignores letter case, as Office does. Null if there is no such entry.
    const Entry* find(const QString& name) const;

    /// These two tell a document that is stored as a zip from a zip of documents.
    bool isOfficeOpenXml() const;
    bool isOpenDocument() const;

private:
    std::vector<Entry> m_entries;
};

} // namespace cupel
