#pragma once

#include "core/gold/gold.h"

namespace cupel {

/// Where a value came from.
struct SourceCell {
    Subject subject;
    QString vendor;
    QString fileName;
    QString sheet;
    /// Empty for a file's or a sheet's name, for a vendor's default or constant, and for a computed value.
    QString cell;
    QString origin;
    QString attribute;
    QString text;
    QString receivedAt;

    /// "report.xlsx, Results, F17".
    QString place() const;
};

Result<SourceCell> sourceCellOf(const Bronze& bronze, int table, int64_t record, int attribute);

/// The cell that gives a record, as Silver::records numbers it, its value for a column. It must have one.
Result<SourceCell> sourceCellOf(const Silver& silver, int64_t recordNumber, int column);

/// "F17" for a value that was read, "F17,G17" for one that was computed from `inputs`, and nothing for a default.
std::string cellNamesOf(const Table& table, int64_t record, const std::vector<const Source*>& inputs,
                        const Outcome& outcome);

/// "vendor/file/sheet!F17" for each of these ascending records; empty for -1. A computed value has the cells of its
/// inputs: "!F17,G17".
Result<TextColumn> sourceAddresses(const Silver& silver, Rows recordNumbers, int column);
Result<TextColumn> sourceAddresses(const Gold& gold, Rows rows, int column);

/// A row's key as text, its parts joined by commas; its number where there is no key.
Result<QString> keyTextOf(const Gold& gold, int64_t row);

} // namespace cupel
