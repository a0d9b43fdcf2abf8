#pragma once

#include "core/bronze/bronze.h"

#include <QHash>

namespace cupel {

/// An attribute's mappings: none if it is unmapped, and one with no column if it is ignored.
using Mappings = std::vector<const Mapping*>;

/// Finds the mappings that apply to an attribute.
class MappingIndex {
public:
    MappingIndex(const Catalog& catalog, const QString& dataset);

    /// A feed's own mappings come before its vendor's, and an exact name before one that only folds to the same.
    Mappings find(const BronzeTable& table, const Attribute& attribute) const;

private:
    struct Names {
        QHash<QString, Mappings> exact;
        /// Empty where spellings that fold alike are mapped differently.
        QHash<QString, Mappings> folded;
    };

    /// By vendor and feed.
    std::map<std::pair<QString, int64_t>, Names> m_names;
};

} // namespace cupel
