#pragma once

#include "core/catalog/rows.h"

#include <QMap>
#include <QStringList>

#include <algorithm>
#include <vector>

namespace cupel {

inline bool hasAll(const Values& values, const Values& wanted)
{
    return std::ranges::all_of(wanted.keys(), [&](const QString& name) { return values[name] == wanted[name]; });
}

/// A column of a catalog table, for loading and exporting it and for the window's forms.
struct TableField {
    enum class Kind : uint8_t {
        Text,
        /// Spaces around it count.
        Exact,
        Flag,
        Whole,
        Choice,
        /// A canonical column, by id or name.
        Column,
        VendorName,
        /// It is exported, and passed over in loading.
        Stamp,
    };
    enum class Need : uint8_t {
        Optional,
        /// It tells a row from the others, and a file may leave it out.
        Identity,
        /// It tells a row from the others, and a file must have it.
        RequiredIdentity,
        Required,
    };

    QString name;
    QString label;
    Kind kind = Kind::Text;
    Need need = Need::Optional;
    /// What an empty one means, or an example.
    QString hint;
    /// The first is what an empty cell gives.
    std::vector<EnumName> choices;
    /// SQL sees this flag as the words true and false, as released queries expect.
    bool isTextInSql = false;
};

template <NamedEnum E>
std::vector<EnumName> choicesOf()
{
    constexpr auto names = enumNames(E());
    return {names.begin(), names.end()};
}
using Fields = std::vector<TableField>;

} // namespace cupel
