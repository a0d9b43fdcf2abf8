#include "core/load/templates.h"

#include "core/base/text.h"
#include "core/load/catalog_folder.h"
#include "core/load/load.h"

#include <QDir>
#include <QStandardPaths>

namespace cupel {
namespace {

const QString templatesFolder = QStringLiteral(":/templates");

Command loading(Project& project, const QString& folder, const QString& stepName)
{
    return [=, &project](Edit& edit) {
        return loadCatalogFolder(edit, project, folder).map([&] { edit.setName(stepName); });
    };
}

Status loadFolder(Project& project, const QString& folder, const QString& stepName)
{
    CUPEL_TRY(project.apply(loading(project, folder, stepName)));
    return {};
}

Result<ProjectPtr> createFilled(const QString& path, const std::function<Status(Project&)>& fill)
{
    CUPEL_TRY(ProjectFile::create(path));
    Result<ProjectPtr> project = Project::open(path, Access::Write).and_then([&](const ProjectPtr& opened) {
        return opened->seed(loading(*opened, ":/defaults", {})).and_then([&] { return fill(*opened); }).map([&] {
            return opened;
        });
    });
    if (!project)
        QFile::remove(path);
    return project;
}

Status applyTemplate(Project& project, const QString& name)
{
    const QString folder = QDir(templatesFolder + '/' + name).exists() ? templatesFolder : userTemplatesFolder();
    return name.isEmpty() ? Status()
                          : loadFolder(project, folder + '/' + name, tr("Start from the %1 template").arg(name));
}

} // namespace

QString userTemplatesFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/cupel/templates";
}

QStringList templateNames()
{
    return QDir(templatesFolder).entryList(QDir::Dirs) +
           QDir(userTemplatesFolder()).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

Result<ProjectPtr> createProject(const QString& path, const QString& templateName)
{
    if (!templateName.isEmpty() && !templateNames().contains(templateName))
        return fail(tr("There is no template %1.").arg(inQuotes(templateName)),
                    tr("The templates are: %1.").arg(templateNames().join(", ")));
    return createFilled(path, [&](Project& project) { return applyTemplate(project, templateName); });
}

Result<ProjectPtr> createDemo(const QString& path, Demo demo)
{
    return createFilled(path, [demo](Project& project) -> Status {
        const QString demoFolder = demo == Demo::Soil ? ":/demo" : ":/water-demo";
        CUPEL_TRY(applyTemplate(project, demo == Demo::Soil ? "soil" : "water"));
        CUPEL_TRY(loadFolder(project, demoFolder, tr("Load the demo's mappings")));
        const CatalogPtr catalog = project.catalog();
        for (const Vendor& vendor : catalog->all<Vendor>()) {
            Job job;
            const QString folder = demoFolder + '/' + vendor.name.section(' ', 0, 0).toLower();
            CUPEL_ASSIGN(const Report report, project.ingest({.vendor = vendor.name, .paths = {folder}}, job));
            if (!report.errors.empty())
                return Failure(report.errors.front());
        }
        return {};
    });
}

} // namespace cupel
