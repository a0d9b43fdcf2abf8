#pragma once

#include "core/advise/suggestions.h"
#include "core/engine/project.h"
#include "core/view/questions.h"

namespace cupel {

/// In the order in which they are best taken.
enum class StepKind : uint8_t {
    OtherTables,
    LongLayout,
    Roles,
    Flags,
    Question,
    Map,
    Key,
    Field,
    Details,
    NewColumns,
    Ignore,
    Spellings,
    Reference,
    Required
};

constexpr auto enumNames(StepKind)
{
    return std::to_array<EnumName>({{"other_tables", "other tables"},
                                    {"long_layout", "long layout"},
                                    {"roles", "roles"},
                                    {"flags", "flags"},
                                    {"question", "question"},
                                    {"map", "mapping"},
                                    {"key", "key"},
                                    {"field", "field"},
                                    {"details", "details"},
                                    {"new_columns", "new columns"},
                                    {"ignore", "ignore"},
                                    {"spellings", "spellings"},
                                    {"reference", "reference list"},
                                    {"required", "required column"}});
}

/// Something that Cupel proposes or asks, with the commands that would settle it.
struct NextStep {
    StepKind kind = StepKind::Question;
    /// Safe to take unseen.
    bool isConfident = false;
    /// Empty where it is about several.
    QString vendor;
    QString fileName;
    QString summary;
    /// The proposal comes first. There may be none, where only a steward can say.
    std::vector<Question::Answer> answers;
    /// What it is about, in words that stay the same when more files come.
    QString topic;
    // What a dialog that changes the proposal opens with: indexes into bronze's tables and silver's columns.
    int table = -1;
    int column = -1;

    /// "roles-3fa2".
    QString id() const;
};

/// The most pressing first, without those that a steward has declined. The suggestions are those for all of silver.
Result<std::vector<NextStep>> nextSteps(const SilverPtr& silver, const std::vector<Suggestion>& suggestions,
                                        const Job& job);
Result<std::vector<NextStep>> nextSteps(const SilverPtr& silver, const Job& job);
/// The summaries of those that, until they are taken, leave gold with rows that are no samples, a column that the file
/// could fill, or one thing under two names. It needs no suggestions.
Result<QStringList> stepsThatChangeGold(const SilverPtr& silver, const Job& job);
QStringList stepsThatChangeGold(const std::vector<NextStep>& steps);
ListingPtr stepsListing(const std::vector<NextStep>& steps);

/// Takes all that are confident, and those that then appear. Each leaves a notice.
Status acceptSureSteps(Edit& edit, Project& project, const QString& dataset, Job& job);
void declineStep(Edit& edit, const QString& dataset, const NextStep& step);

} // namespace cupel
