#include "core/engine/project.h"

#include "core/base/text.h"
#include "core/bronze/deliveries.h"
#include "core/bronze/feeds.h"
#include "core/bronze/page_cells.h"
#include "core/catalog/commands.h"
#include "core/commands/analysis.h"
#include "core/commands/retention.h"
#include "core/silver/silver_builder.h"

namespace cupel {
namespace {

Status addGrids(Database& database, Received& received, const Sheets& sheets, int64_t originalId)
{
    for (const GridPtr& grid : sheets.grids) {
        CUPEL_TRY(insertGrid(database, *grid, originalId));
        received.grids[grid->id] = grid;
    }
    return {};
}

bool isRehearsable(const Edit& edit)
{
    constexpr size_t mostChanges = 100;
    const auto isOfMapping = [](const Change& change) { return change.table == QLatin1String(Mapping::table); };
    return !edit.changes().empty() && edit.changes().size() <= mostChanges &&
           std::ranges::all_of(edit.changes(), isOfMapping);
}

/// Only a small edit is kept alive with it.
CatalogPtr catalogOf(const std::shared_ptr<const Edit>& edit)
{
    return isRehearsable(*edit) ? CatalogPtr(edit, &edit->catalog()) : std::make_shared<const Catalog>(edit->catalog());
}

/// The first time that there are numbers to read, this uses a core that would be idle while the tables are built.
std::future<void> prepareUnits(const CatalogPtr& catalog)
{
    static std::atomic<bool> isPrepared = false;
    const auto hasNumbers = [](const CanonicalColumn& column) { return isNumeric(column.type); };
    if (catalog->all<DeliveryTable>().empty() || std::ranges::none_of(catalog->all<CanonicalColumn>(), hasNumbers) ||
        isPrepared.exchange(true))
        return {};
    return std::async(std::launch::async, [catalog] { Units::prepare(catalog->all<UnitSpelling>()); });
}

bool differOnlyInTime(Change a, Change b)
{
    for (Row* row : {&a.before, &a.after, &b.before, &b.after})
        row->remove("mapped_at");
    return std::tie(a.table, a.id, a.before, a.after) == std::tie(b.table, b.id, b.before, b.after);
}

} // namespace

Result<ProjectPtr> Project::open(const QString& path, Access access)
{
    CUPEL_ASSIGN(auto file, ProjectFile::open(path, access, currentAuthor()));
    auto project = std::make_shared<Project>(std::move(file));
    CUPEL_TRY(inFile(path, project->load(access)));
    return project;
}

Result<Report> Project::ingestInto(const QString& path, const IngestRequest& request, Job& job)
{
    CUPEL_ASSIGN(auto file, ProjectFile::open(path, Access::Write, currentAuthor()));
    Project project(std::move(file));
    const bool looksAtOthers = request.replacesId != 0 || request.skipsAllSeen;
    CUPEL_TRY(inFile(path, project.load(Access::Write, looksAtOthers ? std::nullopt : std::optional(request.vendor))));
    return project.ingest(request, job);
}

Status Project::load(Access access, const std::optional<QString>& onlyVendor)
{
    Received received;
    int64_t firstFreeId = 0;
    CUPEL_TRY(m_file->read([&](Database& database) -> Status {
        CUPEL_ASSIGN(Catalog catalog, Edit::loadCatalog(database, onlyVendor));
        if (!onlyVendor) {
            CUPEL_ASSIGN(received.originals, selectOriginals(database));
            CUPEL_ASSIGN(received.grids, selectGrids(database));
        } else if (const Vendor* vendor = catalog.vendorNamed(*onlyVendor)) {
            CUPEL_ASSIGN(received.originals, selectOriginals(database, vendor->name));
        }
        CUPEL_ASSIGN(m_history, readHistory(database));
        m_catalog = std::make_shared<const Catalog>(std::move(catalog));
        CUPEL_ASSIGN(
            const QVariant lastId,
            database.value(
                "SELECT max(coalesce((SELECT max(id) FROM originals), 0), coalesce((SELECT max(id) FROM grids), 0), "
                "coalesce((SELECT max(grid_id) FROM grid_blocks), 0))"));
        firstFreeId = lastId.toLongLong() + 1;
        return {};
    }));
    m_received = std::make_shared<const Received>(std::move(received));
    m_store = std::make_shared<ChunkStore>(m_file, firstFreeId);
    // Sweeps up after an ingest that never finished.
    return access == Access::Write
               ? m_file->write([&](Database& database) { return deleteBlobsFrom(database, firstFreeId); })
               : Status();
}

CatalogPtr Project::catalog() const
{
    const std::lock_guard lock(m_mutex);
    return m_catalog;
}

History Project::history() const
{
    const std::lock_guard lock(m_mutex);
    return m_history;
}

Result<Report> Project::apply(const Command& command)
{
    return commitStaged(command, {});
}

Result<Report> Project::step(Direction direction)
{
    const std::lock_guard editing(m_editing);
    const auto edit = std::make_shared<Edit>(*catalog());
    return commit(edit, [&](Database& database, Received&) { return stepHistory(database, direction, *edit); });
}

Result<Report> Project::purge(const std::vector<int64_t>& deliveryIds)
{
    const std::scoped_lock locks(m_ingesting, m_editing);
    const CatalogPtr before = catalog();
    const auto edit = std::make_shared<Edit>(*before);
    CUPEL_TRY(removeForGood(*edit, deliveryIds));
    return commit(edit, [&](Database& database, Received&) -> Status {
        CUPEL_TRY(eraseDeliveries(database, *before, deliveryIds));
        return commitPurge(database, *edit);
    });
}

Status Project::seed(const Command& command)
{
    const std::lock_guard editing(m_editing);
    const auto edit = std::make_shared<Edit>(*catalog());
    CUPEL_TRY(command(*edit));
    CUPEL_TRY(commit(edit, [&](Database& database, Received&) { return commitUnlogged(database, *edit); }));
    return {};
}

Result<Report> Project::commitStaged(const Command& command, const Addition& add)
{
    const std::lock_guard editing(m_editing);
    const CatalogPtr before = catalog();
    Edit edit(*before);
    CUPEL_TRY(command(edit));
    CUPEL_TRY(validateDependents(edit));
    if (edit.changes().empty())
        return Report{.notices = edit.notices()};
    const std::shared_ptr<const Edit> made = rehearsedOr(std::move(edit), before);
    return commit(made, [&](Database& database, Received& received) -> Status {
        CUPEL_TRY(add ? add(database, received) : Status());
        return commitEdit(database, *made);
    });
}

std::shared_ptr<const Edit> Project::rehearsedOr(Edit edit, const CatalogPtr& before) const
{
    const std::lock_guard lock(m_mutex);
    const std::shared_ptr<const Edit>& other = m_rehearsal.edit;
    if (m_rehearsal.before == before && !m_rehearsal.deadline.hasExpired() && other->name() == edit.name() &&
        other->notices() == edit.notices() && std::ranges::equal(other->changes(), edit.changes(), differOnlyInTime))
        return other;
    return std::make_shared<const Edit>(std::move(edit));
}

Result<Report> Project::commit(const std::shared_ptr<const Edit>& edit, const Addition& write)
{
    Received added;
    History history;
    CUPEL_TRY(m_file->write([&](Database& database) -> Status {
        CUPEL_TRY(write(database, added));
        CUPEL_ASSIGN(history, readHistory(database));
        return {};
    }));
    std::shared_ptr<const Received> received = currentState().received;
    if (!added.grids.empty()) {
        added.originals.insert(received->originals.begin(), received->originals.end());
        added.grids.insert(received->grids.begin(), received->grids.end());
        received = std::make_shared<const Received>(std::move(added));
    }
    CatalogPtr catalog = catalogOf(edit);
    const std::lock_guard lock(m_mutex);
    m_catalog = std::move(catalog);
    m_received = std::move(received);
    m_history = history;
    return Report{edit->name(), edit->notices()};
}

/// Runs work that stages chunks, and takes them out again if it fails.
Result<Report> Project::undoingFailure(const std::function<Result<Report>()>& work)
{
    const std::lock_guard ingesting(m_ingesting);
    const int64_t firstId = m_store->nextId();
    Result<Report> report = work();
    // If this fails too, the next writer sweeps up.
    if (!report)
        m_store->discardFrom(firstId);
    return report;
}

Result<Report> Project::ingestAll(const std::vector<IngestRequest>& requests, Job& job)
{
    return undoingFailure([&]() -> Result<Report> {
        const Bronze state = currentState();
        std::vector<IngestBatch> batches;
        for (const IngestRequest& request : requests) {
            CUPEL_ASSIGN(batches.emplace_back(),
                         stageFiles(*m_store, *state.catalog, *state.received, request, path(), job));
        }
        CUPEL_TRY(m_store->flush());
        CUPEL_TRY(job.failIfCancelled());

        const auto addFiles = [&](Database& database, Received& received) -> Status {
            for (const IngestBatch& batch : batches) {
                for (const ReadyFile& file : batch.files) {
                    CUPEL_TRY(insertOriginal(database, file.original));
                    CUPEL_TRY(addGrids(database, received, file.reading.sheets, file.original.id));
                    received.originals[file.original.id] = file.original;
                }
            }
            return {};
        };
        const auto addAll = [&](Edit& edit) -> Status {
            for (size_t i = 0; i < requests.size(); ++i)
                CUPEL_TRY(addDeliveries(edit, *m_store, requests[i], batches[i]));
            const auto added = std::ssize(edit.catalog().all<Delivery>()) - std::ssize(state.catalog->all<Delivery>());
            if (requests.size() > 1 && added > 1)
                edit.setName(tr("Add %1 files").arg(grouped(added)));
            return {};
        };
        CUPEL_ASSIGN(Report report, commitStaged(addAll, addFiles));
        for (const IngestBatch& batch : batches) {
            report.notices += batch.notices;
            report.errors.insert(report.errors.end(), batch.errors.begin(), batch.errors.end());
            if (!batch.misencoded.paths.isEmpty())
                report.misencoded.push_back(batch.misencoded);
        }
        return report;
    });
}

Result<Report> Project::reread(int64_t deliveryId, const OptionText& options, Job& job)
{
    return rereadAll({{deliveryId, options}}, job);
}

Result<Report> Project::rereadAll(const std::map<int64_t, OptionText>& options, Job& job)
{
    return undoingFailure([&]() -> Result<Report> {
        const Bronze state = currentState();
        const auto gone = [] { return fail(tr("The delivery is no longer in the project.")); };
        std::vector<std::pair<Delivery, FileReading>> readings;
        for (const auto& [id, own] : options) {
            const Delivery* delivery = state.catalog->find<Delivery>(id);
            if (!delivery)
                return gone();
            const Original& original = state.received->originals.at(delivery->originalId);
            const ReadRequest request{.fileName = delivery->fileName,
                                      .open = watched(openerOf(*m_store, original), job),
                                      .options = own,
                                      .recallsReadOptions = false,
                                      .own = ownTablesOf(state, id)};
            job.begin(original.size);
            CUPEL_ASSIGN(FileReading reading, readFile(*m_store, request, job));
            readings.emplace_back(*delivery, std::move(reading));
        }
        CUPEL_TRY(m_store->flush());
        const auto change = [&](Edit& edit) -> Status {
            for (const auto& [delivery, reading] : readings) {
                CUPEL_ASSIGN(const std::vector<Decision> moved,
                             decisionsAtTheirPlaces(state, delivery.id, reading.sheets.grids));
                for (const Decision& decision : moved)
                    if (edit.catalog().find<Decision>(decision.id))
                        edit.put(decision);
                if (!edit.catalog().find<Delivery>(delivery.id))
                    return gone();
                CUPEL_TRY(replaceReading(edit, *m_store, delivery.id, reading));
            }
            edit.setName(readings.size() == 1 ? tr("Read %1 again").arg(readings.front().first.fileName)
                                              : tr("Read %1 files again").arg(grouped(std::ssize(readings))));
            return {};
        };
        return commitStaged(change, [&](Database& database, Received& received) -> Status {
            for (const auto& [delivery, reading] : readings)
                CUPEL_TRY(addGrids(database, received, reading.sheets, delivery.originalId));
            return {};
        });
    });
}

Bronze Project::currentState() const
{
    const std::lock_guard lock(m_mutex);
    return {.store = m_store, .catalog = m_catalog, .received = m_received, .usesScanCache = m_usesScanCache};
}

Result<BronzePtr> Project::bronze(Job& job)
{
    return completeBronze(currentState(), job);
}

Result<BronzePtr> Project::completeBronze(Bronze state, Job& job)
{
    std::unique_lock lock(m_mutex);
    BronzePtr last = m_lastBronze;
    lock.unlock();
    if (last && last->catalog == state.catalog)
        return last;
    CUPEL_ASSIGN(BronzePtr bronze, inFile(path(), buildBronze(std::move(state), last.get(), job)));
    lock.lock();
    return m_lastBronze = std::move(bronze);
}

Result<SnapshotPtr> Project::snapshot(const QString& dataset, Job& job)
{
    std::unique_lock lock(m_mutex);
    if (SnapshotPtr rehearsed = m_rehearsal.snapshot;
        rehearsed && &rehearsed->catalog() == m_catalog.get() && rehearsed->silver->dataset == dataset) {
        m_lastSilver = rehearsed->silver;
        m_rehearsal = {};
        return rehearsed;
    }
    lock.unlock();
    return compute(currentState(), dataset, m_lastSilver, job);
}

Result<SnapshotPtr> Project::preview(const QString& dataset, const Command& command, Job& job)
{
    Bronze state = currentState();
    const auto edit = std::make_shared<Edit>(*state.catalog);
    CUPEL_TRY(command(*edit));
    const CatalogPtr before = std::exchange(state.catalog, catalogOf(edit));
    CUPEL_ASSIGN(SnapshotPtr snapshot, compute(std::move(state), dataset, m_lastPreview, job));
    Rehearsal rehearsal =
        isRehearsable(*edit) ? Rehearsal{before, edit, snapshot, QDeadlineTimer(std::chrono::minutes(1))} : Rehearsal();
    const std::lock_guard lock(m_mutex);
    std::swap(m_rehearsal, rehearsal);
    return snapshot;
}

Result<SnapshotPtr> Project::compute(Bronze state, const QString& dataset, SilverPtr& keptIn, Job& job)
{
    CUPEL_ASSIGN(const QString name, inFile(path(), existingDataset(*state.catalog, dataset)));
    [[maybe_unused]] const std::future<void> awaitedAtReturn = prepareUnits(state.catalog);
    CUPEL_ASSIGN(BronzePtr bronze, completeBronze(std::move(state), job));
    std::unique_lock lock(m_mutex);
    std::vector<SilverPtr> earlier{m_lastSilver, m_lastPreview};
    lock.unlock();
    std::erase(earlier, nullptr);
    CUPEL_ASSIGN(const Lookups lookups, m_lookups.lookupsFor(bronze, name, job));
    CUPEL_ASSIGN(const SilverPtr silver, buildSilver(std::move(bronze), name, {lookups}, earlier, job));
    lock.lock();
    keptIn = silver;
    lock.unlock();
    return std::make_shared<const Snapshot>(Snapshot{silver, std::make_shared<const Gold>(silver)});
}

Result<SnapshotPtr> Project::sibling(const Snapshot& snapshot, const QString& dataset, Job& job)
{
    CUPEL_ASSIGN(const SilverPtr silver, m_lookups.silverOf(snapshot.silver->bronze, dataset, job));
    return std::make_shared<const Snapshot>(Snapshot{silver, std::make_shared<const Gold>(silver)});
}

Result<ListingPtr> Project::log()
{
    std::vector<QStringList> rows;
    CUPEL_TRY(m_file->read([&](Database& database) -> Status {
        CUPEL_ASSIGN(rows, readLog(database));
        return {};
    }));
    return listingOf({headed("command_id", "Step", DataType::Integer), headed("logged_at", "Time", DataType::Timestamp),
                      headed("author", "By"), headed("action", "Action"), headed("name", "Name"),
                      headed("state", "State"), headed("changed_rows", "Rows changed", DataType::Integer)},
                     std::move(rows));
}

} // namespace cupel
