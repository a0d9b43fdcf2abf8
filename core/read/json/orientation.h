#pragma once

#include "core/read/tree/tree.h"

namespace cupel {

/// Ways to write a table as a JSON object, where an array of records is more usual.
enum class Orientation {
    /// `{"S1": {"ph": 6.5}, "S2": {"ph": 7}}`
    Keyed,
    /// `{"id": ["S1", "S2"], "ph": [6.5, 7]}`, or with `{"0": 6.5, "1": 7}` for each array.
    Columns,
    /// `{"columns": ["id", "ph"], "data": [["S1", 6.5], ["S2", 7]]}`, with or without `index`.
    Split,
};

struct OrientedTable {
    NodeId object = 0;
    Orientation orientation = Orientation::Keyed;
    /// The dotted path of its records, after withRecords().
    QString collection;
};

/// The first such table in a file of one document: at the dotted path `collection`, or anywhere if that is empty.
std::optional<OrientedTable> findOrientedTable(const Tree& tree, const QString& collection);

/// Of a tree that may be unfinished: the object with the most members, if those are records keyed by id.
std::optional<BranchId> largestKeyedBranch(const Tree& tree);

/// Starts the record of a key, as the next item of the open node.
Status openKeyedRecord(Tree& tree, std::string_view key);

/// The tree with that table as an array of objects. Paths in the file are kept.
Result<Tree> withRecords(const Tree& tree, const OrientedTable& table);

} // namespace cupel
