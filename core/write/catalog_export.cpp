#include "core/write/catalog_export.h"

#include "core/load/catalog_folder.h"
#include "core/load/templates.h"
#include "core/write/csv.h"
#include "core/write/files.h"

#include <QDir>
#include <QRegularExpression>

namespace cupel {
namespace {

Status writeFolder(Project& project, const QString& folder, bool isTemplate, Job& job)
{
    CUPEL_ASSIGN(const auto files, catalogFiles(project, isTemplate, job));
    // Only an export has feeds.csv.
    for (const auto& file : files)
        if (QDir(folder).exists(file.first) && !QDir(folder).exists("feeds.csv"))
            return fail(tr("The folder is no earlier export, and its %1 would be lost.").arg(file.first),
                        tr("Choose an empty folder."), folder);
    for (const auto& file : files) {
        const QFileInfo target(QDir(folder).filePath(file.first));
        QDir().mkpath(target.path()); // If it fails, so does the writing, with the better message.
        CUPEL_TRY(writeFile(target.filePath(), project.path(),
                            [&](QIODevice& out) { return writeCsv(*file.second, {}, out, job); }));
    }
    return {};
}

} // namespace

Status exportCatalog(Project& project, const QString& folder, Job& job)
{
    return writeFolder(project, folder, false, job);
}

Result<QString> saveTemplate(Project& project, const QString& name, Job& job)
{
    static const QRegularExpression plain(R"(^[\p{L}\p{N}]([\p{L}\p{N} _-]{0,60}[\p{L}\p{N}])?\z)");
    if (!name.contains(plain))
        return fail(tr("%1 cannot be a template's name.").arg(inQuotes(name)),
                    tr("Use letters, digits, spaces and hyphens."));
    if (templateNames().contains(name, Qt::CaseInsensitive))
        return fail(tr("There is already a template %1.").arg(inQuotes(name)),
                    tr("Choose another name, or delete its folder in %1.").arg(userTemplatesFolder()));
    QString folder = userTemplatesFolder() + '/' + name;
    if (Status written = writeFolder(project, folder, true, job); !written) {
        QDir(folder).removeRecursively();
        return Failure(written.error());
    }
    return folder;
}

} // namespace cupel
