#include "core/release/package.h"

#include "core/base/text.h"
#include "core/release/table_schema.h"
#include "core/write/files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace cupel {
namespace {

QJsonObject resourceOf(const FrozenFile& file)
{
    QJsonObject schema = QJsonDocument::fromJson(file.schema).object();
    const QJsonValue description = schema.take("description");
    return {
        {"name", file.table},
        {"path", file.table + ".csv"},
        {"profile", "tabular-data-resource"},
        {"description", description},
        {"format", "csv"},
        {"mediatype", "text/csv"},
        {"encoding", "utf-8"},
        {"dialect",
         QJsonObject{{"delimiter", ","}, {"doubleQuote", true}, {"skipInitialSpace", false}, {"skipBlankRows", true}}},
        {"bytes", static_cast<qint64>(file.size)},
        {"hash", "sha256:" + file.sha256},
        {"schema", schema}};
}

Result<QByteArray> descriptorOf(const Package& package, Job& job)
{
    static const QRegularExpression other("[^a-z0-9._]+");
    const Release& release = package.release;
    QJsonArray resources;
    QJsonArray sources;
    const auto addSource = [&](const TextColumn& row) {
        sources << QJsonObject{{"title", toQString(row[1])},
                               {"vendor", toQString(row[0])},
                               {"received", toQString(row[2])},
                               {"hash", "sha256:" + toQString(row[3])}};
        return Status();
    };
    for (const FrozenFile& file : package.files) {
        resources << resourceOf(file);
        CUPEL_TRY(file.table == "sources" ? forEachFrozenRow(file, job, addSource) : Status());
    }
    QJsonObject about;
    for (const QStringList& line : package.about())
        about[line[0]] = line[1];
    const QString version = release.name.isEmpty() ? "draft" : release.name;
    QJsonObject json{{"profile", "tabular-data-package"},
                     {"name", (release.dataset + '-' + version).toLower().replace(other, "-")},
                     {"title", release.name.isEmpty() ? tr("A draft, not reviewed") : describeRelease(release)},
                     {"version", version},
                     {"created", release.releasedAt},
                     {"cupel", about},
                     {"sources", sources},
                     {"resources", resources}};
    if (!release.note.isEmpty())
        json["description"] = release.note;
    return QJsonDocument(json).toJson();
}

} // namespace

std::vector<QStringList> Package::about() const
{
    std::vector<QStringList> lines{{"status", release.name.isEmpty() ? "draft" : "release"},
                                   {"release", release.name},
                                   {"reviewer", release.reviewer},
                                   {release.name.isEmpty() ? "exported_at" : "released_at", release.releasedAt},
                                   {"note", release.note},
                                   {"open_work", gaps},
                                   {"dataset", release.dataset},
                                   {"engine_version", release.engineVersion}};
    std::erase_if(lines, [](const QStringList& line) { return line[1].isEmpty(); });
    return lines;
}

std::vector<std::pair<QString, const FrozenFile*>> Package::typedFiles() const
{
    std::vector<std::pair<QString, const FrozenFile*>> typed;
    for (const FrozenFile& file : files)
        if (file.table != "gold")
            typed.emplace(file.table == "gold_typed" ? typed.begin() : typed.end(),
                          file.table == "gold_typed" ? "gold" : file.table, &file);
    return typed;
}

std::vector<QStringList> Package::aboutColumns() const
{
    std::vector<QStringList> rows{{"table_name", "column_name", "data_type", "unit", "description"}};
    for (const auto& [name, file] : typedFiles())
        for (const TypedColumn& column : tableIn(file->schema).columns)
            rows.push_back(
                {name, column.name, nameOf(column.type.value_or(DataType::String)), column.unit, column.description});
    return rows;
}

Status writeDataPackage(const Package& package, const QString& folder, Job& job)
{
    const QString target = QDir(folder).absolutePath();
    if (!isFreeFolder(target))
        return fail(tr("Something is there already, and would be lost or mixed in."),
                    tr("Name a new or an empty folder."), folder);
    // The folder is made beside its place and then moved there. A temporary folder itself is private to its owner.
    const QTemporaryDir beside(target + ".part-XXXXXX");
    const QDir made(beside.filePath("package"));
    const auto unwritable = [&] {
        return fail(tr("The folder cannot be made."),
                    tr("Check that its parent exists, that you may write there, and that the drive has room."), folder);
    };
    if (!beside.isValid() || !QDir().mkdir(made.path()))
        return unwritable();
    CUPEL_ASSIGN(const QByteArray descriptor, descriptorOf(package, job));
    const auto add = [&](const QString& name, const std::function<Status(QIODevice&)>& write) {
        Status written = writeFile(made.filePath(name), {}, write);
        if (!written)
            written.error().file = QDir(folder).filePath(name);
        return written;
    };
    for (const FrozenFile& file : package.files) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_TRY(add(file.table + ".csv", [&](QIODevice& out) { return writeFrozenFile(file, out); }));
    }
    CUPEL_TRY(add("datapackage.json", [&](QIODevice& out) { return writeAll(out, descriptor.toStdString()); }));
    QDir().rmdir(target);
    return QDir().rename(made.path(), target) ? Status() : unwritable();
}

} // namespace cupel
