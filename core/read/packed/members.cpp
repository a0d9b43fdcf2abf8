#include "core/read/packed/members.h"

#include "core/base/text.h"
#include "core/read/packed/archive_file.h"

#include <QStringList>

namespace cupel {
namespace {

/// What macOS, Windows and an open Office leave beside the files that someone meant to send.
bool isLitter(const QString& path)
{
    static const QStringList names{".DS_Store", "Thumbs.db", "desktop.ini"};
    const QStringList steps = path.split('/');
    const QString& name = steps.last();
    return steps.contains("__MACOSX") || names.contains(name, Qt::CaseInsensitive) || name.startsWith("._") ||
           name.startsWith("~$") || name.startsWith(".~lock.");
}

Result<bool> startsAsArchive(const StreamOpener& open)
{
    CUPEL_ASSIGN(ByteStream stream, open());
    CUPEL_ASSIGN(const QByteArray piece, stream.next());
    const std::string_view start = bytesIn(piece);
    return startsAsZip(start) || startsAsTar(start);
}

} // namespace

Result<std::vector<Member>> archiveMembers(const StreamOpener& open)
{
    std::vector<Member> members;
    CUPEL_ASSIGN(const bool isArchive, startsAsArchive(open));
    if (!isArchive)
        return members;
    CUPEL_ASSIGN(const QByteArray bytes, readWhole(open));
    CUPEL_ASSIGN(ArchiveFile archive, ArchiveFile::read(bytes));
    if (archive.isOfficeOpenXml() || archive.isOpenDocument())
        return members;
    CUPEL_ASSIGN(archive, ArchiveFile::read(bytes, ArchiveFile::Unpack::SmallEntriesNow));
    for (const ArchiveFile::Entry& entry : archive.entries())
        if (!isLitter(entry.name))
            members.push_back({entry.name, entry.open});
    if (members.empty())
        return fail(tr("The archive holds no files."), tr("Ask the vendor to send it again."));
    return members;
}

} // namespace cupel
