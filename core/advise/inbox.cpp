#include "core/advise/inbox.h"

#include "core/advise/inbox_consent.h"
#include "core/advise/overviews.h"
#include "core/silver/findings/findings.h"

#include <QDir>

#include "core/base/open_files.h"
#include <set>

namespace cupel {
namespace {

bool isPassedOver(const QFileInfo& file)
{
    return file.fileName().startsWith('~') || file.fileName().contains(".cupel") ||
           QStringList{"part", "partial", "filepart", "crdownload", "tmp", "lock"}.contains(file.suffix(),
                                                                                            Qt::CaseInsensitive);
}

Status tellNews(Project& project, const std::vector<int64_t>& deliveryIds, StatisticsCache& statisticsCache, Job& job,
                Inbox::Round& round)
{
    const CatalogPtr catalog = project.catalog();
    std::map<QString, std::set<int64_t>> byDataset;
    for (const DeliveryTable& table : catalog->all<DeliveryTable>())
        if (std::ranges::count(deliveryIds, table.deliveryId) > 0 && !table.dataset.isEmpty())
            byDataset[table.dataset].insert(table.deliveryId);
    for (const auto& [dataset, ids] : byDataset) {
        CUPEL_ASSIGN(SnapshotPtr snapshot, project.snapshot(dataset, job));
        CUPEL_ASSIGN(snapshot, withOverlaps(snapshot, job));
        CUPEL_ASSIGN(const std::vector<Drift> drift, findDrift(*snapshot->silver, statisticsCache, job));
        for (const int64_t id : ids) {
            const Delivery& delivery = *catalog->find<Delivery>(id);
            const QStringList news = newsOf(*snapshot, drift, id);
            round.hasNews |= !news.isEmpty();
            round.lines << tr("%1 from %2: %3")
                               .arg(delivery.fileName, delivery.vendor,
                                    news.isEmpty() ? tr("nothing new; it is in gold.") : news.join(' '));
        }
    }
    return {};
}

} // namespace

/// The oldest first, because a later file overwrites an earlier.
QStringList Inbox::readyFiles(const Vendor& vendor, const QString& folder, int settleSeconds, Round& round)
{
    const QDateTime now = QDateTime::currentDateTimeUtc();
    QFileInfoList files = QDir(folder).entryInfoList(itemsOf(vendor.inboxPattern), QDir::Files, QDir::Name);
    std::ranges::stable_sort(files, {}, [](const QFileInfo& file) { return file.lastModified(); });
    QStringList ready;
    for (const QFileInfo& file : files) {
        if (isPassedOver(file))
            continue;
        Seen& seen = m_seen[{vendor.name, file.filePath()}];
        if (seen.size != file.size() || seen.modified != file.lastModified())
            seen = {file.size(), file.lastModified(), now};
        if (seen.isDealtWith)
            continue;
        if (file.size() == 0 || seen.since.addSecs(settleSeconds) > now || isOpenForWriting(file.filePath()))
            ++round.waiting;
        else
            ready << file.filePath();
    }
    return ready;
}

Result<Inbox::Round> Inbox::look(Project& project, int settleSeconds, StatisticsCache& statisticsCache, Job& job)
{
    Round round;
    std::vector<int64_t> taken;
    const CatalogPtr catalog = project.catalog();
    for (const Vendor& vendor : catalog->all<Vendor>()) {
        if (vendor.inboxFolder.isEmpty())
            continue;
        if (!isInboxAllowed(project.path(), vendor)) {
            round.unallowed.push_back(vendor);
            continue;
        }
        const QString folder = inboxFolderOf(project.path(), vendor);
        const bool wasMissing = m_missingFolders.removeOne(folder);
        if (!QFileInfo(folder).isDir() || !QFileInfo(folder).isReadable()) {
            m_missingFolders << folder;
            if (!wasMissing)
                round.lines << Error{tr("The inbox of %1 cannot be opened.").arg(vendor.name),
                                     tr("Connect its drive, or change the vendor's folder."), folder}
                                   .text();
            round.hasErrors |= !wasMissing;
            continue;
        }
        const QStringList paths = readyFiles(vendor, folder, settleSeconds, round);
        if (paths.isEmpty())
            continue;
        const CatalogPtr before = project.catalog();
        const Result<Report> report =
            project.ingest({.vendor = vendor.name, .paths = paths, .skipsAllSeen = true}, job);
        for (const QString& path : paths)
            m_seen[{vendor.name, path}].isDealtWith = true;
        CUPEL_TRY(Result<Report>(report));
        for (const Error& error : report->errors)
            round.lines << error.text();
        round.hasErrors |= !report->errors.empty();
        const CatalogPtr after = project.catalog();
        for (const Delivery& delivery : after->all<Delivery>())
            if (!before->find<Delivery>(delivery.id) && delivery.vendor == vendor.name)
                taken.push_back(delivery.id);
    }
    round.tookAny = !taken.empty();
    CUPEL_TRY(tellNews(project, taken, statisticsCache, job, round));
    round.hasNews |= round.hasErrors;
    return round;
}

} // namespace cupel
