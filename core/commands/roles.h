#pragma once

#include "core/catalog/commands.h"
#include "core/silver/silver.h"

namespace cupel {

/// Where a vendor says what a sample is for: in an attribute of its own, or as a mark in the sample's name.
struct RoleSource {
    AttributeRef attribute;
    bool isMarkInName = false;
};

/// A value of such an attribute, or a mark.
struct RoleValue {
    QString text;
    Role role = Role::Sample;
    int64_t records = 0;
    /// A name that has the mark.
    QString example;
    /// Its role is set, or it is a usual word for one. Otherwise it is only taken for an ordinary sample.
    bool isKnown = true;
};

/// What the attribute holds, the commonest first. Each has the role that is set for it, or else the one that its words
/// suggest. A mark is a first or last word that suggests a role, or without which the name is another sample's.
Result<std::vector<RoleValue>> roleValuesIn(const Silver& silver, const RoleSource& source, const Job& job);
/// The source that gives the vendor's roles now; or else the likeliest, if any suggests one.
Result<std::optional<RoleSource>> likelyRoleSource(const Silver& silver, const QString& vendor, const Job& job);

/// Says what one more value of the vendor's column of roles means.
void setRole(Edit& edit, const CanonicalColumn& column, const QString& vendor, const RoleValue& value);
/// Maps the attribute to the dataset's column of roles, which it creates if need be. A mark is also taken off the name
/// in the columns that the attribute feeds, so that a duplicate has the key of its sample.
Status setRoles(Edit& edit, const RoleSource& source, const std::vector<RoleValue>& values);

} // namespace cupel
