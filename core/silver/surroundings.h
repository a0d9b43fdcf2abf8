#pragma once

#include "core/silver/rules/rule_kind.h"

namespace cupel {

/// A record that a steward corrected or deleted, as a later delivery would have to repeat it.
struct DecidedRecord {
    int64_t decisionId = 0;
    QString vendor;
    QString receivedAt;
    int64_t deliveryId = 0;
    /// As appendKeyPart() makes it. Empty where the key itself was corrected.
    std::string key;
    /// Attributes and their trimmed texts: the decision's own, and for a deletion or a key the other mapped ones.
    std::vector<std::pair<QString, std::string>> cells;
};

/// All that silver takes from beyond the catalog and the tables in hand. In a project that is only the lookups. A file
/// that is read apart from its project also needs what the project's other tables would have said.
struct Surroundings {
    Lookups lookups;
    std::vector<DecidedRecord> decided;
    /// As Silver::firstUnits.
    std::map<QString, QString> firstUnits;
};

} // namespace cupel
