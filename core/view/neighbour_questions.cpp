#include "core/base/word_list.h"
#include "core/view/asker.h"

namespace cupel {
namespace {

class NeighbourAsker : public Asker {
public:
    using Asker::Asker;

    /// It sets the flag in the mapping, which also holds for the vendor's next files.
    Result<std::optional<Question>> aboutMarks()
    {
        CUPEL_ASSIGN(const Finding finding, m_findings.read(m_group, m_group.firstRecord()));
        const Command flag = usingAsFlag();
        return Question{m_delivery.vendor,
                        tr("%1 marks results such as %2 as not detected. Is it their flag?")
                            .arg(m_group.detail, inQuotes(finding.text)),
                        {{tr("Yes, use it"), flag}},
                        tr("If so, load it into mappings as flag_attribute.")};
    }

    Question aboutUnusedAttribute() const
    {
        const bool isUnit = m_group.problem == Problem::UnusedUnits;
        return {
            m_delivery.vendor,
            (isUnit ? tr("%1. Is it the unit of %2?") : tr("%1. Is it the flag of %2?"))
                .arg(m_group.detail, inQuotes(m_silver.columns[m_group.column]->name)),
            {{tr("Yes, use it"), isUnit ? fillingIn(&Mapping::unitAttribute, tr("Use %1 as the unit")) : usingAsFlag()},
             {tr("No"), waiving(m_silver, m_index, m_group, tr("It is about other values"))}},
            tr("If so, load it into mappings as %1.").arg(isUnit ? "unit_attribute" : "flag_attribute")};
    }

    /// Of `CR` and `DR`, or of credit notes among invoices, where the group's choices are those that may be below zero.
    Question aboutSigns() const
    {
        const QStringList& candidates = m_group.choices;
        Question question{m_delivery.vendor,
                          tr("%1. Which values of %2 are below zero?")
                              .arg(m_group.detail, inQuotes(m_silver.columns[m_group.column]->name)),
                          {},
                          tr("Load it into mappings as flag_attribute, and its words into flags.")};
        if (candidates.isEmpty()) {
            question.remedy = tr("Load the factor -1 into mappings.");
            question.answers.push_back({tr("Those of %1").arg(inQuotes(neighbour())), negating()});
        }
        for (const QString& candidate : candidates) {
            const auto meaningOf = [negative = candidate.split('|')](const QString& word) {
                return negative.contains(word) ? FlagEffect::Negative : FlagEffect::Plain;
            };
            question.answers.push_back(
                {tr("Those with %1").arg(inQuotes(QString(candidate).replace('|', ", "))), usingAsFlag(meaningOf)});
        }
        question.answers.push_back({tr("None"), waiving(m_silver, m_index, m_group, tr("No amount is below zero"))});
        return question;
    }

private:
    const QString& neighbour() const { return m_group.topic; }

    Command negating() const
    {
        const auto negate = [folded = foldName(neighbour())](Mapping& mapping) {
            if (foldName(mapping.attribute) == folded)
                mapping.factor = "-1";
        };
        return changingMappings(negate, tr("Take %1 as below zero").arg(inQuotes(neighbour())));
    }

    /// The name of a column such as below_loq also says what its yes and no mean.
    Command usingAsFlag() const
    {
        static const WordList yes("true");
        static const WordList no("false");
        const int attribute = attributeNamed(m_table, neighbour());
        const std::optional<bool> ofNonDetects =
            attribute < 0 ? std::nullopt : answerOfNonDetects(m_table.attributes[attribute]);
        return usingAsFlag([&](const QString& word) -> std::optional<FlagEffect> {
            if (!ofNonDetects || !(yes.contains(word) || no.contains(word)))
                return std::nullopt;
            return yes.contains(word) == ofNonDetects ? FlagEffect::NotDetected : FlagEffect::Plain;
        });
    }

    /// A meaning that the vendor already has for a word stays.
    Command usingAsFlag(const std::function<std::optional<FlagEffect>(const QString&)>& meaningOf) const
    {
        std::vector<FlagMeaning> meanings;
        for (const QString& word : m_silver.tables[m_index].wordsOf(attributeNamed(m_table, neighbour())))
            if (const std::optional<FlagEffect> meaning = meaningOf(word))
                meanings.push_back({.vendor = m_delivery.vendor, .flag = word, .meaning = *meaning});
        return [meanings, use = fillingIn(&Mapping::flagAttribute, tr("Use %1 as the flag"))](Edit& edit) {
            for (const FlagMeaning& meaning : meanings) {
                const auto isIt = [&](const FlagMeaning& old) {
                    return old.vendor == meaning.vendor && old.flag.compare(meaning.flag, Qt::CaseInsensitive) == 0;
                };
                if (std::ranges::none_of(edit.catalog().all<FlagMeaning>(), isIt))
                    edit.put(meaning);
            }
            return use(edit);
        };
    }
};

} // namespace

Result<std::optional<Question>> questionAboutNeighbour(const Silver& silver, int table, const FindingGroup& group)
{
    NeighbourAsker asker(silver, table, group);
    if (group.problem == Problem::UnflaggedZero)
        return asker.aboutMarks();
    return group.problem == Problem::UnsignedAmounts ? asker.aboutSigns() : asker.aboutUnusedAttribute();
}

} // namespace cupel
