#pragma once

#include "core/bronze/bronze.h"
#include "core/bronze/reading.h"
#include "core/catalog/edit.h"

namespace cupel {

struct IngestRequest {
    QString vendor;
    QStringList paths;
    OptionText options;
    /// Empty to follow each table's feed, or else to use the main dataset.
    QString dataset;
    /// As Delivery::receivedAt; empty for now.
    QString receivedAt;
    /// The id of a delivery that the first file takes the place of.
    int64_t replacesId = 0;
    /// Also skip bytes whose delivery was removed, undone or purged.
    bool skipsAllSeen = false;
    /// As ReadRequest::examples.
    std::vector<Feed> examples;
    /// The encoding among the options becomes the vendor's usual one.
    bool remembersEncoding = false;
};

/// The encoding that the vendor's file of this name is read as, if its options name none. Empty for UTF-8, and for a
/// format that names its own.
QString usualEncodingOf(const Catalog& catalog, const QString& vendor, const QString& fileName);

struct ReadyFile {
    QString name;
    Original original;
    FileReading reading;
};

/// Files that are read and staged, and not yet part of the project.
struct IngestBatch {
    std::vector<ReadyFile> files;
    QStringList notices;
    /// One for each file that could not be read.
    std::vector<Error> errors;
    /// The request once more, with only the paths that have a file which is not in its encoding.
    IngestRequest misencoded;
};

/// Reads each file into the store. A bad file leaves nothing behind and does not stop the rest.
Result<IngestBatch> stageFiles(ChunkStore& store, const Catalog& catalog, const Received& received,
                               const IngestRequest& request, const QString& projectPath, Job& job);

/// Makes a delivery of each staged file.
Status addDeliveries(Edit& edit, const ChunkStore& store, const IngestRequest& request, const IngestBatch& batch);

/// The same bytes, with the job advanced and checked as they are read.
StreamOpener watched(StreamOpener open, Job& job);

} // namespace cupel
