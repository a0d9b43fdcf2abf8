#pragma once

#include "core/bronze/bronze.h"
#include "core/catalog/edit.h"
#include "core/read/shape/proposals.h"

// How a steward gives a table its shape: by choosing a proposal, or by pointing at cells.
namespace cupel {

/// A proposal with the start of what it gives.
struct ShapeChoice {
    ShapeProposal proposal;
    /// As `--shape` counts it.
    int number = 0;
    QStringList names;
    std::vector<QStringList> rows;
    /// The table has it now.
    bool isCurrent = false;
    /// A feed that knows only this table in this shape.
    Feed example;

    bool isAsItIs() const { return proposal.options.contains("as-it-is"); }
};

/// The best first, and always "as it is" among them. It reads only the top of the table.
Result<std::vector<ShapeChoice>> shapeChoicesOf(const ChunkStore& store, const Table& table);

Status chooseShape(Edit& edit, const Bronze& bronze, int table, const ShapeProposal& proposal);

/// Settles the shapes of these tables: each takes its first proposal, or stays as it stands.
Status settleLikelyShapes(Edit& edit, const Bronze& bronze, const Scope& tables, bool takesProposal);

/// What a steward says of some cells. Said again of the same cells, it is taken back.
enum class Pointing { Values, Labels, Heading, Blocks, Form };

/// Whether it holds for the cells now.
bool isPointedAt(const Table& table, Pointing pointing, const Area& cells);

Status pointAt(Edit& edit, const Bronze& bronze, int table, Pointing pointing, const Area& cells);

} // namespace cupel
