#pragma once

#include "core/advise/steps/next_steps.h"
#include "core/advise/steps/record_sample.h"
#include "core/view/board.h"

namespace cupel {

// The parts of nextSteps().

/// A suggestion that scores less is not offered as a step.
constexpr double plausibleScore = 0.45;

/// What the finders share. For one thread.
class StepFinding {
public:
    StepFinding(SilverPtr of, const Job& ofJob) : silver(std::move(of)), bronze(*silver->bronze), job(ofJob) {}

    /// False if a steward has declined it.
    bool add(NextStep step);
    /// The tables that still count, by feed.
    std::vector<Scope> feeds() const;
    /// Those of all feeds.
    Scope settledTables() const;
    Result<const RecordSample*> sampleOf(int table);
    /// Whether the table gives every part of a key.
    bool hasKey(int table) const;
    /// Whether, in the sample, two records of one key are the same result with different values.
    Result<bool> hasCollisions(int table);
    /// A step for these tables of one vendor, with its vendor and its file filled in.
    NextStep stepAbout(StepKind kind, const Scope& tables, const QString& topic) const;

    const SilverPtr silver;
    const Bronze& bronze;
    const Job& job;
    std::vector<NextStep> steps;
    /// The tables whose attributes are about to change, so that nothing more should be said of them yet.
    Bitmap unsettled;
    /// By vendor, the attributes that a step already deals with.
    QSet<std::pair<QString, QString>> claimed;

private:
    std::map<int, RecordSample> m_samples;
};

/// "a, b, c and 4 more".
QString someOf(const QStringList& items, int most = 5);

Status findOtherTables(StepFinding& finding);
Status findLongLayouts(StepFinding& finding);
Status findRoles(StepFinding& finding);
Status findUsualFlags(StepFinding& finding);
Status findKeys(StepFinding& finding, const std::vector<Suggestion>& suggestions);
/// Values above a table for columns that it lacks.
Status findFields(StepFinding& finding);
/// One question a vendor, for the attributes that may be total or dissolved.
Status findFractions(StepFinding& finding, const std::vector<Suggestion>& suggestions);
/// Suggestions, details, new columns and what to ignore.
Status findMappings(StepFinding& finding, const std::vector<Suggestion>& suggestions);
/// Spellings, reference lists and required columns.
Status findColumnSteps(StepFinding& finding);

} // namespace cupel
