#include "core/advise/steps/step_finders.h"
#include "core/base/word_list.h"

namespace cupel {
namespace {

/// An attribute that fits the total and the dissolved column of one substance alike.
struct FractionChoice {
    AttributeRef from;
    QString totalId;
    QString dissolvedId;
};

std::optional<FractionChoice> fractionChoiceOf(const Suggestion& suggestion)
{
    static const QRegularExpression dissolved = WordList("dissolved in a name").pattern("(?:^|_)%1(?=_|$)");
    static const QRegularExpression total = WordList("total in a name").pattern("(?:^|_)%1(?=_|$)");
    const auto substanceOf = [](const Candidate& one) {
        return columnNameFor(one.columnName).remove(dissolved).remove(total).remove('_');
    };
    const auto isDissolved = [](const Candidate& one) { return columnNameFor(one.columnName).contains(dissolved); };
    constexpr double leastLikely = 0.6;
    const std::vector<Candidate>& best = suggestion.candidates;
    const QString name = columnNameFor(suggestion.from.attribute);
    if (best.size() < 2 || best[0].isConfident || best[1].score < leastLikely || name.contains(dissolved) ||
        name.contains(total) || substanceOf(best[0]) != substanceOf(best[1]) ||
        isDissolved(best[0]) == isDissolved(best[1]))
        return std::nullopt;
    const size_t ofDissolved = isDissolved(best[0]) ? 0 : 1;
    return FractionChoice{suggestion.from, best[1 - ofDissolved].columnId, best[ofDissolved].columnId};
}

Command mappingAll(const std::vector<FractionChoice>& choices, QString FractionChoice::*column, const QString& name)
{
    return [=](Edit& edit) -> Status {
        for (const FractionChoice& choice : choices)
            CUPEL_TRY(mapAttribute(edit, choice.from, choice.*column));
        edit.setName(name);
        return {};
    };
}

} // namespace

Status findFractions(StepFinding& finding, const std::vector<Suggestion>& suggestions)
{
    std::map<std::pair<QString, QString>, FractionChoice> choices;
    for (const Suggestion& suggestion : suggestions)
        if (const std::optional<FractionChoice> choice = fractionChoiceOf(suggestion))
            choices[{choice->from.vendor, choice->from.attribute}] = *choice;
    if (choices.empty())
        return {};
    std::map<QString, std::vector<FractionChoice>> byVendor;
    for (const BoardEntry& entry : boardEntries(*finding.silver, finding.settledTables())) {
        const auto choice = choices.find({entry.ref.vendor, entry.ref.attribute});
        if (choice == choices.end() || finding.claimed.contains(choice->first))
            continue;
        CUPEL_ASSIGN(const Analyte analyte, analyteOf(finding.bronze, entry.occurrences.back()));
        if (analyte.fraction == Analyte::Fraction::Unstated)
            byVendor[entry.ref.vendor].push_back(choice->second);
    }
    for (const auto& [vendor, own] : byVendor) {
        QStringList names;
        for (const FractionChoice& choice : own)
            names << choice.from.attribute;
        if (finding.add(
                {.kind = StepKind::Map,
                 .vendor = vendor,
                 .summary = tr("Total or dissolved? The files do not say for %1.").arg(someOf(names, 12)),
                 .answers = {{tr("Total"), mappingAll(own, &FractionChoice::totalId, tr("Map as total"))},
                             {tr("Dissolved"), mappingAll(own, &FractionChoice::dissolvedId, tr("Map as dissolved"))}},
                 .topic = "fraction\n" + names.join('\n')}))
            for (const QString& name : names)
                finding.claimed.insert({vendor, name});
    }
    return {};
}

} // namespace cupel
