#include "core/bronze/incoming.h"

#include "core/base/text.h"
#include "core/read/packed/members.h"
#include "core/read/packed/unpacked.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace cupel {

QStringList expandFolders(const QStringList& paths)
{
    static const QRegularExpression leftover(R"(^(~\$.*|thumbs\.db|desktop\.ini|.*\.cupel(\.lock|-journal)?)$)",
                                             QRegularExpression::CaseInsensitiveOption);
    QStringList files;
    for (const QString& path : paths) {
        QStringList inside;
        for (QDirIterator entry(path, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
            if (const QFileInfo file = entry.nextFileInfo(); !leftover.match(file.fileName()).hasMatch())
                inside << file.filePath();
        inside.sort();
        // An empty folder stays, so that it is reported.
        files += inside.isEmpty() ? QStringList{path} : inside;
    }
    return files;
}

Result<std::vector<IncomingFile>> filesAt(const QString& path, const QString& projectPath)
{
    if (!projectPath.isEmpty() && QFileInfo(path) == QFileInfo(projectPath))
        return fail(tr("This is the project itself."), tr("Name the vendor's file."), path);
    const IncomingFile file{QFileInfo(path).fileName(), [path] { return streamFile(path); }};
    CUPEL_TRY(file.open());
    CUPEL_ASSIGN(const StreamOpener plain, unpacked(file.open, {}));
    CUPEL_ASSIGN(const std::vector<Member> members, archiveMembers(plain));
    std::vector<IncomingFile> files;
    files.reserve(members.size());
    for (const Member& member : members)
        files.push_back({file.name + '/' + member.name, member.open, true});
    return files.empty() ? std::vector{file} : files;
}

} // namespace cupel
