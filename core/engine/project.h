#pragma once

#include "core/bronze/ingest.h"
#include "core/catalog/command_log.h"
#include "core/engine/lookups.h"
#include "core/engine/snapshot.h"

#include <QDeadlineTimer>

namespace cupel {

/// What a change that went through has to say.
struct Report {
    /// Empty if nothing changed.
    QString name;
    QStringList notices;
    /// Files of an ingest that could not be read.
    std::vector<Error> errors;
    /// Those of them that are not in the encoding that they were read as.
    std::vector<IngestRequest> misencoded;
};

/// A delivery whose original this version of Cupel reads differently from its stored cells.
struct ChangedReading {
    int64_t deliveryId = 0;
    /// Names the file, and the first difference.
    QString text;
    bool isReadable = true;
};

/// An open project. Thread-safe: edits, one ingest and any number of readers can be under way at once.
class Project {
public:
    static Result<std::shared_ptr<Project>> open(const QString& path, Access access);

    /// Opens a project for this alone, which takes no longer for all that other vendors have sent.
    static Result<Report> ingestInto(const QString& path, const IngestRequest& request, Job& job);

    explicit Project(std::shared_ptr<ProjectFile> file) : m_file(std::move(file)) {}

    const QString& path() const { return m_file->path(); }

    bool isWritable() const { return m_file->isWritable(); }
    /// Makes it work everything out from the project's file. Call it before any other.
    void ignoreScanCache() { m_usesScanCache = false; }

    // These two never wait for the file.
    CatalogPtr catalog() const;
    History history() const;

    /// Runs a command and saves it as one step of the history, or changes nothing.
    Result<Report> apply(const Command& command);
    Result<Report> step(Direction direction);

    /// All the files that can be read become one step. Cancelling leaves the project as it was.
    Result<Report> ingest(const IngestRequest& request, Job& job) { return ingestAll({request}, job); }
    /// The same for several vendors, or for files with different options.
    Result<Report> ingestAll(const std::vector<IngestRequest>& requests, Job& job);

    /// Reads a delivery's stored original with these read options. Its layouts stay where they still fit.
    Result<Report> reread(int64_t deliveryId, const OptionText& options, Job& job);

    /// Reads each original with its delivery's read options, and changes nothing.
    Result<std::vector<ChangedReading>> changedReadings(Job& job);
    /// Reads all of those again, as one step.
    Result<Report> rereadChanged(Job& job);

    /// Erases deliveries for good. Nothing that was done before can be undone afterwards.
    Result<Report> purge(const std::vector<int64_t>& deliveryIds);
    /// Saves rows that a new project starts with, outside its history.
    Status seed(const Command& command);

    Result<BronzePtr> bronze(Job& job);
    Result<SnapshotPtr> snapshot(const QString& dataset, Job& job);

    /// What the dataset would be after a command. Its scans are kept, so applying that command next costs little. If it
    /// only changes mappings, it costs nothing.
    Result<SnapshotPtr> preview(const QString& dataset, const Command& command, Job& job);

    /// Another dataset, with the same deliveries and the same catalog.
    Result<SnapshotPtr> sibling(const Snapshot& snapshot, const QString& dataset, Job& job);
    /// The keys of the datasets that its rules look values up in.
    Result<Lookups> lookupsOf(const Silver& silver, Job& job)
    {
        return m_lookups.lookupsFor(silver.bronze, silver.dataset, job);
    }
    Result<ListingPtr> log();
    // For tables of the file that are outside the catalog and its history.
    Status query(const ProjectFile::Work& work) { return m_file->read(work); }
    Status store(const ProjectFile::Work& work) { return m_file->write(work); }

private:
    /// Writes to the file, and notes any originals and grids that it adds.
    using Addition = std::function<Status(Database&, Received&)>;

    /// A change of mappings that has been previewed, as it is while an attribute is dragged.
    struct Rehearsal {
        CatalogPtr before;
        std::shared_ptr<const Edit> edit;
        SnapshotPtr snapshot;
        /// The mappings bear its time.
        QDeadlineTimer deadline;
    };

    /// With a vendor, it loads no more than adding a file of that vendor needs.
    Status load(Access access, const std::optional<QString>& onlyVendor = {});
    /// The edit of the rehearsal if it is this one; or else this one.
    std::shared_ptr<const Edit> rehearsedOr(Edit edit, const CatalogPtr& before) const;
    /// By delivery, the options to read it with.
    Result<Report> rereadAll(const std::map<int64_t, OptionText>& options, Job& job);
    Result<Report> commit(const std::shared_ptr<const Edit>& edit, const Addition& write);
    Result<Report> commitStaged(const Command& command, const Addition& add);
    Result<Report> undoingFailure(const std::function<Result<Report>()>& work);
    Bronze currentState() const;
    Result<BronzePtr> completeBronze(Bronze state, Job& job);
    Result<SnapshotPtr> compute(Bronze state, const QString& dataset, SilverPtr& keptIn, Job& job);

    std::shared_ptr<ProjectFile> m_file;
    std::shared_ptr<ChunkStore> m_store;
    bool m_usesScanCache = true;
    std::mutex m_editing;
    std::mutex m_ingesting;

    mutable std::mutex m_mutex;
    CatalogPtr m_catalog;
    std::shared_ptr<const Received> m_received;
    History m_history;
    BronzePtr m_lastBronze;
    SilverPtr m_lastSilver;
    SilverPtr m_lastPreview;
    Rehearsal m_rehearsal;
    LookupCache m_lookups;
};

using ProjectPtr = std::shared_ptr<Project>;

} // namespace cupel
