#include "core/publish/published_catalog.h"

#include "core/engine/project.h"
#include "core/silver/decisions/sent_again.h"
#include "core/store/sha256.h"
#include "core/write/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace cupel {

namespace {

const QString projectPath = QStringLiteral("catalog/project.sqlite");
const QString surroundingsPath = QStringLiteral("catalog/surroundings.json");

/// Copies the rows that can bear on a file that is yet to come.
class CatalogCopier {
public:
    CatalogCopier(const Silver& silver, Edit& edit) : m_dataset(silver.dataset), m_edit(edit)
    {
        for (const int table : silver.scope)
            m_feeds << silver.bronze->tables[table].entry->feedId;
        for (const Mapping& mapping : silver.bronze->catalog->all<Mapping>())
            if (mapping.dataset == m_dataset)
                m_references << mapping.reference;
        for (const Rule& rule : silver.bronze->catalog->all<Rule>())
            if (rule.dataset == m_dataset)
                m_references << namedBy(rule, RuleKind::Argument::ReferenceTable);
    }

    template <class T>
    void copy(const T& row)
    {
        if constexpr (requires { row.deliveryId; })
            if (row.deliveryId != 0)
                return;
        if constexpr (requires { row.tableId; })
            if (row.tableId != 0)
                return;
        if constexpr (requires { row.dataset; })
            if (row.dataset != m_dataset)
                return;
        m_edit.put(row);
    }

    void copy(const Delivery& /*delivery*/) {}

    void copy(const ReferenceValue& cell)
    {
        if (m_references.contains(cell.reference))
            m_edit.put(cell);
    }

    void copy(const PackedReference& packed)
    {
        if (m_references.contains(packed.reference))
            m_edit.put(packed);
    }

    void copy(Vendor vendor)
    {
        vendor.inboxFolder.clear();
        m_edit.put(vendor);
    }

    /// Those of other datasets stay, so that their tables are known for what they are.
    void copy(Feed feed)
    {
        if (m_feeds.contains(feed.id))
            feed.dataset = m_dataset;
        m_edit.put(feed);
    }

private:
    QString m_dataset;
    Edit& m_edit;
    QSet<int64_t> m_feeds;
    QSet<QString> m_references;
};

Status saveCatalog(const Silver& silver, const QString& path)
{
    CUPEL_TRY(ProjectFile::create(path));
    CUPEL_ASSIGN(const ProjectPtr project, Project::open(path, Access::Write));
    return project->seed([&](Edit& edit) {
        CatalogCopier copier(silver, edit);
        silver.bronze->catalog->forEachTable([&](const auto& rows) {
            for (const auto& row : rows)
                copier.copy(row);
        });
        return Status();
    });
}

QJsonObject jsonOf(const DecidedRecord& decided)
{
    QJsonArray cells;
    for (const auto& [name, text] : decided.cells)
        cells << QJsonObject{{"attribute", name}, {"text", toQString(text)}};
    return {{"vendor_id", decided.vendor},
            {"received_at", decided.receivedAt},
            {"key", QString(QByteArray::fromStdString(decided.key).toHex())},
            {"cells", cells}};
}

/// With no delivery, it comes before any file that is received in the same second.
DecidedRecord decidedIn(const QJsonValue& json)
{
    DecidedRecord decided{.vendor = json["vendor_id"].toString(),
                          .receivedAt = json["received_at"].toString(),
                          .key = QByteArray::fromHex(json["key"].toString().toLatin1()).toStdString()};
    for (const QJsonValue cell : json["cells"].toArray())
        decided.cells.emplace_back(cell["attribute"].toString(), cell["text"].toString().toStdString());
    return decided;
}

Surroundings surroundingsIn(const QJsonObject& json)
{
    Surroundings surroundings;
    for (const QJsonValue lookup : json["lookups"].toArray()) {
        Dictionary keys;
        for (const QJsonValue key : lookup["keys"].toArray())
            keys.add(key.toString().toStdString());
        surroundings.lookups[lookup["dataset"].toString()] = Shared(std::move(keys));
    }
    for (const QJsonValue decided : json["decided"].toArray())
        if (!decided["cells"].toArray().isEmpty())
            surroundings.decided.push_back(decidedIn(decided));
    for (const QJsonValue unit : json["first_units"].toArray())
        surroundings.firstUnits[unit["canonical_column_id"].toString()] = unit["unit"].toString();
    return surroundings;
}

Result<QByteArray> bytesAt(const QString& path)
{
    return inFile(path, readWhole([&] { return streamFile(path); }));
}

} // namespace

Status writePublishedCatalog(const Silver& silver, const Lookups& lookups, const QStringList& longIntegers,
                             const QDir& pipeline)
{
    QJsonArray lookupList;
    for (const auto& [dataset, keys] : lookups) {
        QJsonArray list;
        for (size_t i = 0; i < keys->size(); ++i)
            list << toQString(keys->keyAt(i));
        lookupList << QJsonObject{{"dataset", dataset}, {"keys", list}};
    }
    CUPEL_ASSIGN(const std::vector<DecidedRecord> records, decidedRecordsOf(silver));
    QJsonArray decided;
    for (const DecidedRecord& record : records)
        decided << jsonOf(record);
    QJsonArray units;
    for (const auto& [column, unit] : silver.firstUnits)
        units << QJsonObject{{"canonical_column_id", column}, {"unit", unit}};
    const QJsonObject json{{"dataset", silver.dataset},
                           {"lookups", lookupList},
                           {"decided", decided},
                           {"first_units", units},
                           {"long_integers", QJsonArray::fromStringList(longIntegers)}};

    CUPEL_TRY(writeInFolder(pipeline.filePath(surroundingsPath), QJsonDocument(json).toJson()));
    return writeInFolder(pipeline.filePath(projectPath), [&](QIODevice& out) {
        return writeByPath(out, [&](const QString& path) { return saveCatalog(silver, path); });
    });
}

Result<PublishedCatalog> readPublishedCatalog(const QDir& pipeline)
{
    if (!pipeline.exists(projectPath))
        return PublishedCatalog();
    CUPEL_ASSIGN(const QByteArray project, bytesAt(pipeline.filePath(projectPath)));
    CUPEL_ASSIGN(const QByteArray surroundings, bytesAt(pipeline.filePath(surroundingsPath)));
    // Opening may migrate it, and many programs may be landing files at once, so each opens a copy.
    const QTemporaryDir scratch;
    CUPEL_TRY(writeInFolder(scratch.filePath("copy"), project));
    const Result<ProjectPtr> opened = Project::open(scratch.filePath("copy"), Access::Write);
    const QJsonObject json = QJsonDocument::fromJson(surroundings).object();
    if (!opened || !(*opened)->catalog()->datasetNamed(json["dataset"].toString()))
        return fail(
            tr("The published catalog cannot be read. %1").arg(opened ? QString() : opened.error().cause).trimmed(),
            tr("Publish again, or land with the version of Cupel that published."), pipeline.filePath("catalog"));
    return PublishedCatalog{Sha256::of(project + surroundings).left(16), json["dataset"].toString(),
                            *(*opened)->catalog(), surroundingsIn(json),
                            json["long_integers"].toVariant().toStringList()};
}

} // namespace cupel
