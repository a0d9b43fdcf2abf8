#pragma once

#include "core/advise/value_statistics.h"
#include "core/view/board.h"

namespace cupel {

struct Candidate {
    QString columnId;
    QString columnName;
    /// From 0 to 1.
    double score = 0;
    /// Safe to accept unseen. Only a first candidate can be, and only one attribute of a table for each column.
    bool isConfident = false;
    QString reason;
};

struct Suggestion {
    AttributeRef from;
    /// The best first. Never empty.
    std::vector<Candidate> candidates;
    /// All that share its mapping.
    QStringList spellings;
};

/// For the unmapped attributes of some tables.
Result<std::vector<Suggestion>> suggest(const Silver& silver, const Scope& scope, const Job& job);

/// With the `top` candidates of each.
ListingPtr suggestionsListing(const std::vector<Suggestion>& suggestions, int top);
/// Maps those that are confident and still unmapped.
Status acceptConfident(Edit& edit, const std::vector<Suggestion>& suggestions);
void dismiss(Edit& edit, const AttributeRef& from, const QString& columnId);

} // namespace cupel
