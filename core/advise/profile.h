#pragma once

#include "core/view/board.h"

namespace cupel {

/// All the values of an attribute or of a canonical column, by vendor, over bars that the vendors share.
struct Profile {
    struct Side {
        /// Empty for all vendors together.
        QString vendor;
        int64_t records = 0;
        int64_t filled = 0;
        int64_t distinct = 0;
        /// The five commonest values, each with its count.
        std::vector<std::pair<QString, int64_t>> commonest;
        QString least;
        QString median;
        QString greatest;
        /// One for each of `bars`.
        std::vector<int64_t> counts;
    };
    /// A filled cell.
    struct Item {
        uint32_t record = 0;
        int attribute = -1;
        uint16_t side = 0;
        int16_t bar = -1;
    };

    /// Ranges of numbers or dates; or else the commonest values.
    QStringList bars;
    bool isLogarithmic = false;
    /// With several vendors, the last is all of them together.
    std::vector<Side> sides;
    std::vector<Item> items;

    /// The cells in a bar of a side; with -1, in all its bars.
    std::vector<Subject> cellsIn(const Silver& silver, int side, int bar, size_t most = SIZE_MAX) const;
};

/// Values as silver has them, in the column's unit. Records that are filtered, deleted or withdrawn are left out.
Result<Profile> profileColumn(const Silver& silver, const Scope& scope, int column, const Job& job);
/// Values as written.
Result<Profile> profileAttribute(const Silver& silver, const BoardEntry& entry, const Job& job);

/// A row for each side of each column's profile and of each attribute's.
Result<ListingPtr> profilesListing(const Silver& silver, const Job& job);

} // namespace cupel
