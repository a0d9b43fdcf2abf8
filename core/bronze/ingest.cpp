#include "core/bronze/ingest.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/feeds.h"
#include "core/bronze/incoming.h"
#include "core/catalog/command_log.h"
#include "core/catalog/commands.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>
#include <QUuid>

namespace cupel {
namespace {

class Stager {
public:
    Stager(ChunkStore& store, const Catalog& catalog, const Received& received, const IngestRequest& request, Job& job)
        : m_store(store), m_catalog(catalog), m_vendor(request.vendor),
          m_job(job), m_request{.options = request.options,
                                .feeds = feedsOf(catalog, request.vendor),
                                .examples = request.examples}
    {
        m_isOneFile = request.paths.size() == 1 && QFileInfo(request.paths.front()).isFile();
        std::map<int64_t, Original> dropped = request.skipsAllSeen ? received.originals : std::map<int64_t, Original>();
        for (const Delivery& delivery : catalog.all<Delivery>())
            dropped.erase(delivery.originalId);
        for (const auto& original : dropped)
            m_namesByHash[original.second.sha256] = tr("a file that was taken out");
        if (const Vendor* vendor = catalog.vendorNamed(request.vendor))
            for (const Delivery& delivery : catalog.all<Delivery>())
                if (delivery.vendor == vendor->name) {
                    const QString& hash = received.originals.at(delivery.originalId).sha256;
                    m_namesByHash[hash] = delivery.fileName;
                    if (delivery.withdrawnAt.isEmpty())
                        m_lastHash = hash;
                    else
                        m_withdrawn << hash;
                    if (request.replacesId != 0 && delivery.id < request.replacesId)
                        m_olderThanReplaced << hash;
                }
    }

    /// Fails only for what ends the whole ingest.
    Status stage(const IncomingFile& file, IngestBatch& batch)
    {
        const int64_t firstId = m_store.nextId();
        const size_t ready = batch.files.size();
        Status outcome = inFile(file.name, read(file, batch));
        if (batch.files.size() == ready)
            m_store.discardFrom(firstId);
        if (!outcome && !outcome.error().cancelled)
            batch.errors.push_back(outcome.error());
        return m_job.failIfCancelled();
    }

private:
    /// A vendor who goes back to an earlier version sends its bytes again.
    QString remarkOnLater(const QString& hash) const
    {
        if (m_withdrawn.contains(hash))
            return ' ' + tr("That file is withdrawn. To make it count again, restore it.");
        if (!m_isOneFile || m_lastHash.isEmpty() || m_lastHash == hash)
            return {};
        return ' ' + tr("%1 came later. Only if that changed this file's values, and you want them back, withdraw it.")
                         .arg(m_namesByHash[m_lastHash]);
    }

    Status read(const IncomingFile& file, IngestBatch& batch)
    {
        CUPEL_ASSIGN(ByteStream bytes, file.open());
        CUPEL_ASSIGN(const KeptOriginal kept, keepOriginal(m_store, bytes, m_job));
        const Original& original = kept.original;
        if (batch.files.empty() && m_olderThanReplaced.contains(original.sha256))
            return fail(tr("The vendor has already sent the same bytes, as %1, so they cannot replace a later file.")
                            .arg(m_namesByHash[original.sha256]),
                        tr("To go back to that file, withdraw the later one."));
        if (m_namesByHash.contains(original.sha256)) {
            m_job.advance(original.size);
            batch.notices << tr("%1: skipped, because the vendor has already sent the same bytes, as %2.")
                                     .arg(file.name, m_namesByHash[original.sha256]) +
                                 remarkOnLater(original.sha256);
            return {};
        }

        m_request.fileName = file.name;
        m_request.usualEncoding = usualEncodingOf(m_catalog, m_vendor, file.name);
        // Either way, the grid is of the bytes that were hashed.
        m_request.open = watched(file.isMember || kept.digests.size() < 2 ? openerOf(m_store, original)
                                                                          : openerOf(m_store, kept, file.open),
                                 m_job);
        CUPEL_ASSIGN(FileReading reading, readFile(m_store, m_request, m_job));
        m_namesByHash[original.sha256] = file.name;
        batch.files.push_back({file.name, original, std::move(reading)});
        return {};
    }

    ChunkStore& m_store;
    const Catalog& m_catalog;
    QString m_vendor;
    Job& m_job;
    ReadRequest m_request;
    QHash<QString, QString> m_namesByHash;
    QSet<QString> m_olderThanReplaced;
    QSet<QString> m_withdrawn;
    /// Of the vendor's last delivery that is not withdrawn.
    QString m_lastHash;
    bool m_isOneFile = false;
};

} // namespace

QString usualEncodingOf(const Catalog& catalog, const QString& vendor, const QString& fileName)
{
    static const QRegularExpression plainText(R"(\.(?:csv|tsv|tab|txt|dat|prn)(?:\.\w{2,3})?$)",
                                              QRegularExpression::CaseInsensitiveOption);
    QString encoding;
    for (const UsualEncoding& usual : catalog.all<UsualEncoding>())
        if (usual.vendor.isEmpty() ? encoding.isEmpty()
                                   : usual.vendor.compare(vendor.trimmed(), Qt::CaseInsensitive) == 0)
            encoding = usual.encoding;
    return fileName.contains(plainText) ? encoding : QString();
}

Result<IngestBatch> stageFiles(ChunkStore& store, const Catalog& catalog, const Received& received,
                               const IngestRequest& request, const QString& projectPath, Job& job)
{
    if (request.vendor.trimmed().isEmpty())
        return fail(tr("The vendor has no name."), tr("Say who sent the files."));
    CUPEL_TRY(parseOptions(request.options));
    const QStringList paths = expandFolders(request.paths);
    int64_t bytes = 0;
    for (const QString& path : paths)
        bytes += QFileInfo(path).size();
    job.begin(bytes * 2); // Each byte is kept, then read.

    IngestBatch batch{.misencoded = request};
    batch.misencoded.paths.clear();
    Stager stager(store, catalog, received, request, job);
    for (const QString& path : paths) {
        const Result<std::vector<IncomingFile>> files = inFile(path, filesAt(path, projectPath));
        if (!files)
            batch.errors.push_back(files.error());
        const size_t errors = batch.errors.size();
        for (const IncomingFile& file : files.value_or(std::vector<IncomingFile>()))
            CUPEL_TRY(stager.stage(file, batch));
        if (std::ranges::any_of(std::span(batch.errors).subspan(errors), &Error::isOfEncoding))
            batch.misencoded.paths << path;
    }
    return batch;
}

Status addDeliveries(Edit& edit, const ChunkStore& store, const IngestRequest& request, const IngestBatch& batch)
{
    if (batch.files.empty())
        return {};
    CUPEL_ASSIGN(const QString vendor, ensureVendor(edit, request.vendor));
    if (request.remembersEncoding) {
        edit.removeIf<UsualEncoding>([&](const UsualEncoding& old) { return old.vendor == vendor; });
        edit.put(UsualEncoding{.vendor = vendor, .encoding = request.options.value("encoding").value(0)});
    }
    CUPEL_ASSIGN(const QString dataset,
                 request.dataset.isEmpty() ? Result<QString>() : ensureDataset(edit, request.dataset));
    Delivery delivery{.vendor = vendor,
                      .receivedAt = request.receivedAt.isEmpty() ? currentTime() : request.receivedAt,
                      .jobId = QUuid::createUuid().toString(QUuid::WithoutBraces)};
    for (const ReadyFile& file : batch.files) {
        delivery.fileName = file.name;
        delivery.originalId = file.original.id;
        delivery.readOptions = file.reading.readOptions;
        delivery.readAs = file.reading.sheets.readAs;
        if (file.reading.sheets.grids.front()->hasOwnHeader)
            edit.notice(tr("%1: %2.").arg(file.name, delivery.readAs));
        if (file.reading.isRemembered)
            edit.notice(tr("%1: read with the vendor's remembered options, %2.")
                            .arg(file.name, optionsAsFlags(delivery.readOptions)));
        const int64_t id = edit.put(delivery);
        CUPEL_TRY(addTables(edit, store, id, file.reading.tables, dataset));
        if (request.replacesId != 0 && &file == &batch.files.front()) {
            Delivery replacing = *edit.catalog().find<Delivery>(id);
            replacing.replacesId = request.replacesId;
            CUPEL_TRY(putDelivery(edit, replacing));
        }
    }
    edit.setName(batch.files.size() == 1 ? tr("Add %1").arg(batch.files.front().name)
                                         : tr("Add %1 files from %2").arg(grouped(std::ssize(batch.files)), vendor));
    return {};
}

StreamOpener watched(StreamOpener open, Job& job)
{
    // A reader may start again, or look at the start first. Only new ground counts as progress.
    const auto furthest = std::make_shared<int64_t>(0);
    return [open = std::move(open), &job, furthest]() -> Result<ByteStream> {
        CUPEL_ASSIGN(ByteStream bytes, open());
        return ByteStream(
            [bytes = std::move(bytes), &job, furthest, done = int64_t{0}]() mutable -> Result<QByteArray> {
                CUPEL_TRY(job.failIfCancelled());
                CUPEL_ASSIGN(QByteArray piece, bytes.next());
                done += piece.size();
                if (done > *furthest)
                    job.advance(done - std::exchange(*furthest, done));
                return piece;
            });
    };
}

} // namespace cupel
