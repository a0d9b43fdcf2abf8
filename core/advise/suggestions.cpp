#include "core/advise/suggestions.h"

#include "core/advise/ranking.h"

#include <map>

namespace cupel {
namespace {

constexpr double leastMargin = 0.08;
constexpr double lossToRival = 0.78;

bool shareATable(const BoardEntry& a, const BoardEntry& b)
{
    return std::ranges::find_first_of(a.occurrences, b.occurrences, {}, &Occurrence::table, &Occurrence::table) !=
           a.occurrences.end();
}

/// Where attributes of a table want one column, the best keeps it. If it is not clearly the best, it is in doubt too.
void settleRivals(std::vector<Ranking>& rankings)
{
    std::vector<Ranking*> order;
    for (Ranking& ranking : rankings)
        if (!ranking.columns.empty())
            order.push_back(&ranking);
    std::ranges::stable_sort(order, std::greater(), [](const Ranking* one) {
        return std::pair(one->entry->filled > 0, one->columns.front().score);
    });
    std::multimap<int, Ranking*> takers;
    for (Ranking* ranking : order) {
        const auto rivalFor = [&](int column) -> Ranking* {
            for (auto [taker, end] = takers.equal_range(column); taker != end; ++taker)
                if (shareATable(*taker->second->entry, *ranking->entry))
                    return taker->second;
            return nullptr;
        };
        for (ColumnFit& wanted : ranking->columns)
            if (const Ranking* rival = rivalFor(wanted.column))
                wanted.doubt(lossToRival,
                             tr("%1 of the same table is suggested for it").arg(inQuotes(rival->entry->ref.attribute)));
        ranking->sort();
        if (Ranking* rival = rivalFor(ranking->columns.front().column);
            rival && (rival->entry->filled > 0) == (ranking->entry->filled > 0)) {
            ColumnFit& theirs = rival->columns.front();
            if (ranking->columns.front().score / lossToRival > theirs.score - leastMargin && theirs.doubts.isEmpty())
                theirs.doubts
                    << tr("%1 of the same table fits it as well").arg(inQuotes(ranking->entry->ref.attribute));
        }
        takers.emplace(ranking->columns.front().column, ranking);
    }
}

/// A slip of the pen is trusted only if something besides the name bears it out.
bool isConfident(const std::vector<ColumnFit>& columns)
{
    const ColumnFit& first = columns.front();
    // A name that is a column's own, or was mapped before, leaves no doubt that a like column could raise.
    const auto raisesDoubt = [&](const ColumnFit& other) {
        if (first.score - other.score < leastMargin)
            return !first.isLiteral || other.isLiteral;
        return !first.isLiteral &&
               (other.likeness.isOtherBasis ||
                (other.likeness.isSame ? first.likeness.score < 0.97 : other.likeness.score >= 0.8));
    };
    const bool isClear = std::none_of(columns.begin() + 1, columns.end(), raisesDoubt);
    return isClear && first.score >= 0.75 && first.doubts.isEmpty() &&
           (first.likeness.isSame || (first.likeness.isNearlySame && first.supports > 0));
}

} // namespace

Result<std::vector<Suggestion>> suggest(const Silver& silver, const Scope& scope, const Job& job)
{
    std::vector<BoardEntry> entries = boardEntries(silver, scope);
    std::erase_if(entries,
                  [](const BoardEntry& entry) { return entry.state != MappingState::Unmapped || !entry.isCurrent; });
    std::vector<Suggestion> suggestions;
    if (entries.empty())
        return suggestions;
    CUPEL_ASSIGN(std::vector<Ranking> rankings, rankColumns(silver, entries, job));
    settleRivals(rankings);
    for (const Ranking& ranking : rankings) {
        Suggestion suggestion{.from = ranking.entry->ref, .spellings = ranking.entry->spellings};
        for (const ColumnFit& fit : ranking.columns) {
            if (fit.score < leastScore || suggestion.candidates.size() == mostCandidates)
                break;
            QString reason = fit.reasons.join("; ") +
                             (fit.doubts.isEmpty() ? QString() : tr("; but %1").arg(fit.doubts.join(tr(", and ")))) +
                             '.';
            reason[0] = reason[0].toUpper();
            const CanonicalColumn& column = *silver.columns[fit.column];
            suggestion.candidates.push_back({column.columnId, column.name, std::min(1.0, fit.score),
                                             suggestion.candidates.empty() && isConfident(ranking.columns), reason});
        }
        if (!suggestion.candidates.empty())
            suggestions.push_back(std::move(suggestion));
    }
    return suggestions;
}

ListingPtr suggestionsListing(const std::vector<Suggestion>& suggestions, int top)
{
    std::vector<QStringList> rows;
    for (const Suggestion& suggestion : suggestions) {
        for (int rank = 0; rank < std::min<int64_t>(top, std::ssize(suggestion.candidates)); ++rank) {
            const Candidate& one = suggestion.candidates[rank];
            rows.push_back({suggestion.from.vendor, suggestion.from.attribute, QString::number(rank + 1), one.columnId,
                            QString::number(one.score, 'f', 2), one.isConfident ? "true" : "false", one.reason});
        }
    }
    return listingOf({common::vendor, common::attribute, headed("rank", "Rank", DataType::Integer),
                      headed("canonical_column_id", "Column id"), headed("score", "Score", DataType::Numeric),
                      headed("confident", "Confident", DataType::Boolean), headed("reason", "Reason")},
                     std::move(rows));
}

Status acceptConfident(Edit& edit, const std::vector<Suggestion>& suggestions)
{
    int64_t count = 0;
    for (const Suggestion& suggestion : suggestions) {
        const Candidate& first = suggestion.candidates.front();
        if (!first.isConfident || !mappingsOf(edit.catalog(), suggestion.from).empty())
            continue;
        CUPEL_TRY(setMappings(edit, suggestion.from,
                              {{.columnId = first.columnId, .notes = tr("Suggested. %1").arg(first.reason)}}));
        ++count;
    }
    edit.setName(counted(count, tr("Accept %1 suggestion"), tr("Accept %1 suggestions")));
    return {};
}

void dismiss(Edit& edit, const AttributeRef& from, const QString& columnId)
{
    edit.setName(tr("Dismiss a suggestion for %1").arg(inQuotes(from.attribute)));
    edit.put(
        Dismissal{.dataset = from.dataset, .vendor = from.vendor, .attribute = from.attribute, .columnId = columnId});
}

} // namespace cupel
