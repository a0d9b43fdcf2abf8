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

    /// A table's own mappings come first, then its feed's, then its vendor's, then those for every vendor; and an exact
    /// name
    /// before one that only folds to the same.
    Mappings find(const BronzeTable& table, const Attribute& attribute) const;
    /// Whether any mapping is for this table only.
    bool hasOwn(const BronzeTable& table) const
    {
        return m_names.contains({table.delivery->vendor, 0, table.entry->id});
    }

private:
    struct Names {
        QHash<QString, Mappings> exact;
        /// Empty where spellings that fold alike are mapped differently.
        QHash<QString, Mappings> folded;
    };

    /// By vendor, feed and table.
    std::map<std::tuple<QString, int64_t, int64_t>, Names> m_names;
};

/// The attribute with this name, or else the one whose name folds to the same; or -1.
int attributeNamed(const Table& table, const QString& name);
/// Only what has a bearing on values: not where the mapping applies, nor who made it and why.
Mapping recipeOf(Mapping mapping);

} // namespace cupel
