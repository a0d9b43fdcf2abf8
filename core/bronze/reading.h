#pragma once

#include "core/bronze/own_layouts.h"
#include "core/bronze/table.h"
#include "core/catalog/catalog.h"
#include "core/store/grid_writer.h"

namespace cupel {

struct FoundTable {
    TablePtr table;
    QStringList header;
    /// The options name other sheets.
    bool isPassedOver = false;
    /// A sheet of prose beside sheets of data, which is left out unless its feed says otherwise.
    bool isProse = false;
    /// The layout follows options that were given, so its feed should remember it.
    bool isChosen = false;
    /// The DeliveryTable whose layout it keeps, when a file is read again; or 0.
    int64_t keptId = 0;
};

/// A file as the readers and the layout finder see it.
struct FileReading {
    Sheets sheets;
    /// The read options used: those given, or else those that a feed remembers.
    OptionText readOptions;
    bool isRemembered = false;
    /// At least one is not passed over.
    std::vector<FoundTable> tables;
};

struct ReadRequest {
    QString fileName;
    StreamOpener open;
    OptionText options;
    /// The vendor's, to fill in what the options leave open.
    std::vector<Feed> feeds;
    /// False when a file is read again, where no read options means that they are to be found from the content.
    bool recallsReadOptions = true;
    int64_t rowLimit = GridBuilder::allRows;
    /// When a file is read again. Its layouts then come from these, and never from the feeds.
    std::optional<OwnTables> own;
    /// Tables whose shapes were chosen in a preview. Those that are like them are laid out so, whatever their feeds
    /// say.
    std::vector<Feed> examples;
    /// For a file whose options, given or remembered, name none.
    QString usualEncoding;
};

/// The one way from bytes to tables, for ingest and previews alike. Cells are staged in `store`.
Result<FileReading> readFile(ChunkStore& store, const ReadRequest& request, const Job& job);

} // namespace cupel
