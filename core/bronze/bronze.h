#pragma once

#include "core/base/job.h"
#include "core/bronze/table.h"
#include "core/catalog/catalog.h"
#include "core/store/originals.h"

namespace cupel {

/// All that was ever received, whether or not a delivery still refers to it. It only grows.
struct Received {
    std::map<int64_t, Original> originals;
    std::map<int64_t, GridPtr> grids;
};

struct BronzeTable {
    TablePtr table;
    const DeliveryTable* entry = nullptr;
    const Delivery* delivery = nullptr;
    /// The first delivery, not itself withdrawn, that took the place of this one.
    const Delivery* replacedBy = nullptr;

    /// Whether it is neither withdrawn nor replaced.
    bool isCurrent() const { return !replacedBy && delivery->withdrawnAt.isEmpty(); }

    /// "report.xlsx, Results"; only the file's name where it has no sheets.
    QString title() const;
};

/// Every table of every delivery, in the order of ingest.
struct Bronze {
    std::shared_ptr<const ChunkStore> store;
    CatalogPtr catalog;
    std::shared_ptr<const Received> received;
    std::vector<BronzeTable> tables;
    /// Only for tables that the project's file has.
    bool usesScanCache = false;

    const Table& table(int index) const { return *tables[index].table; }
    RecordCursor cursor(int index, int attribute) const { return {*store, table(index), attribute}; }

    /// What tells a table from the others of its delivery: "Results", "Results (A40)"; empty if nothing need.
    QString partName(int index) const;

    /// The index of the table with this DeliveryTable id, or -1.
    int indexOf(int64_t tableId) const;
};

using BronzePtr = std::shared_ptr<const Bronze>;

/// Indexes into Bronze::tables, ascending.
using Scope = std::vector<int>;

/// Fills in the tables of `bronze`. Those that are as they were in `previous` are not read again.
Result<BronzePtr> buildBronze(Bronze bronze, const Bronze* previous, Job& job);

} // namespace cupel
