#include "core/view/file_questions.h"

#include "core/base/arithmetic.h"
#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/silver/values/formatting.h"
#include "core/silver/values/zones.h"
#include "core/view/asker.h"

#include <cmath>

namespace cupel {

namespace {

class ValueAsker : public Asker {
public:
    using Asker::Asker;

    Result<std::optional<Question>> aboutShortClock()
    {
        const ColumnPlan& plan = ownPlan();

        if ((plan.type != DataType::Duration && !plan.units->between("s", plan.unit)) || replacesText())
            return std::nullopt;
        static const QRegularExpression clock(R"(^(\d+:\d\d)$)");
        CUPEL_ASSIGN(const Finding finding, m_findings.read(m_group, m_group.firstRecord()));
        if (!finding.text.contains(clock))
            return std::nullopt;
        Question question{m_delivery.vendor,
                          tr("What is %1 in %2?").arg(finding.text, inQuotes(m_silver.columns[m_group.column]->name)),
                          {},
                          tr("Load it into mappings: find %1, and replace_with 0:\\1 or \\1:00.").arg(clock.pattern())};
        for (const auto& [label, replacement] :
             {std::pair(tr("Minutes and seconds"), "0:\\1"), {tr("Hours and minutes"), "\\1:00"}})
            question.answers.push_back({label, replacing(clock.pattern(), replacement, label)});
        return question;
    }

    Question aboutHeaderWords() const
    {
        const Command remember = [words = m_group.topic](Edit& edit) {
            for (const QString& word : words.split(' '))
                edit.put(VocabularyEntry{.kind = WordKind::Method, .term = word});
            edit.setName(tr("Take %1 for a method").arg(inQuotes(words)));
            return Status();
        };
        return {m_delivery.vendor,
                tr("Is %1 only a method or a remark?").arg(m_group.detail),
                {{tr("Yes, it changes no value"), remember}},
                tr("If so, load it into vocabulary as a method. If it is a unit, give the mapping that unit.")};
    }

    Question aboutBasis() const
    {
        const CanonicalColumn& column = *m_silver.columns[m_group.column];
        Question question{m_delivery.vendor,
                          tr("These values are %1. Is that what %2 holds?").arg(m_group.topic, inQuotes(column.name)),
                          {},
                          tr("Add what it holds to its unit, and load that into columns.")};
        const auto offer = [&](const QString& label, const QString& basis) {
            CanonicalColumn changed = column;
            changed.unit = (column.unit + ' ' + basis).trimmed();
            question.answers.push_back({label.arg(changed.unit), [changed](Edit& edit) {
                                            return putColumn(edit, changed).map([](const QString&) {});
                                        }});
        };
        if (const QString named = marksInName(column.name).basis(); !named.isEmpty() && named != m_group.topic)
            offer(tr("No, make its unit %1"), named);
        offer(tr("Yes, make its unit %1"), m_group.topic);
        const QString compound = marksInName(m_group.topic).substance;
        if (const std::optional<ElementShare> share = column.unit.isEmpty() ? std::nullopt : elementShareOf(compound))
            question.answers.push_back({tr("No, convert them to %1 (× %2)").arg(share->element, share->factor),
                                        convertingToElement(compound, *share)});
        // A factor holds for the attribute in every file, so the scale must be a part of its name.
        const auto namesScale = [&](const Source& source) {
            return marksInName(m_table.attributes[source.cell.attribute].name).scale != 0;
        };
        if (column.unit.isEmpty() && factorOfTopic() != "1" && std::ranges::all_of(ownPlan().sources, namesScale))
            question.answers.push_back({tr("No, multiply them"), multiplying(factorOfTopic())});
        return question;
    }

    Question aboutTimes() const
    {
        return {m_delivery.vendor,
                tr("%1. Do they belong to %2?").arg(m_group.detail, inQuotes(m_silver.columns[m_group.column]->name)),
                {{tr("Yes, join them"), fillingIn(&Mapping::joinAttribute, tr("Use %1 as the time"))},
                 {tr("No"), waiving(m_silver, m_index, m_group, tr("The times are of something else"))}},
                tr("If so, load it into mappings as join_attribute.")};
    }

    Question aboutDifference() const
    {
        const auto cancel = [&](Mapping& mapping) {
            if (foldName(mapping.attribute) == foldName(m_group.choices.front()))
                mapping.offset = m_group.topic;
        };
        return {m_delivery.vendor,
                tr("Is %1 a difference of temperatures?").arg(m_group.detail),
                {{tr("Yes, convert it as one"),
                  changingMappings(cancel, tr("Convert %1 as a difference").arg(m_group.detail))},
                 {tr("No"), waiving(m_silver, m_index, m_group, tr("It is a temperature"))}},
                tr("If so, load the offset %1 into mappings.").arg(m_group.topic)};
    }

    Question aboutNote() const
    {
        // With no unit to convert to, only a factor applies a scale.
        const ColumnPlan& plan = ownPlan();
        const Command convert =
            plan.unit.isEmpty() ? multiplying(factorOfTopic()) : fillingIn(&Mapping::unit, tr("Read the values in %1"));
        return {m_delivery.vendor,
                tr("A note says %1. Are the values for %2 in %3?")
                    .arg(m_group.detail, inQuotes(m_silver.columns[m_group.column]->name),
                         m_group.topic.mid(m_group.topic.startsWith("in ", Qt::CaseInsensitive) ? 3 : 0)),
                {{tr("Yes, convert them"), convert},
                 {tr("No"), waiving(m_silver, m_index, m_group, tr("The note is about other values"))}},
                plan.unit.isEmpty() ? tr("If so, load the factor %1 into mappings.").arg(factorOfTopic())
                                    : tr("If so, load it into mappings as unit.")};
    }

    Question aboutDroppedUnit() const
    {
        return {m_delivery.vendor,
                tr("%1, and %2 gives no unit. Is it the same?").arg(m_group.detail, m_delivery.fileName),
                {{tr("Yes, %1").arg(m_group.topic), fillingIn(&Mapping::unit, tr("Read the values in %1"))},
                 {tr("No, %1").arg(m_silver.columns[m_group.column]->unit),
                  waiving(m_silver, m_index, m_group, tr("The values are in the column's unit"))}},
                tr("If so, load it into mappings as unit.")};
    }

    Question aboutAside() const
    {
        const bool isHidden = m_group.problem == Problem::HiddenColumn;
        const QString reason = isHidden ? tr("The hidden column counts") : tr("It changes no value");
        std::vector<Command> waivers;
        for (const FindingGroup& group : m_silver.tables[m_index].findings)
            if (group.problem == m_group.problem && group.detail == m_group.detail)
                waivers.push_back(waiving(m_silver, m_index, group, reason));
        const Command waiveAll = [waivers](Edit& edit) -> Status {
            for (const Command& waive : waivers)
                CUPEL_TRY(waive(edit));
            return {};
        };
        Question question{
            m_delivery.vendor,
            (isHidden ? tr("In %1, %2 is hidden. Do its values count?") : tr("%1: %2. Do the values stand?"))
                .arg(m_silver.bronze->tables[m_index].title(), m_group.detail),
            {{tr("Yes, keep them"), waiveAll}},
            tr("If so, waive %1. If not, correct the cells or change the mapping.").arg(causeOf(m_group.problem))};
        for (const QString& factor : m_group.choices)
            question.answers.push_back({tr("No, multiply them by %1").arg(factor), multiplying(factor)});
        return question;
    }

    Question aboutNegatives() const
    {
        return {m_delivery.vendor,
                tr("A note says %1. Does -5 stand for <5?").arg(m_group.detail),
                {{tr("Yes, read them so"), replacing("^-", "<", tr("Read negative values as limits"))},
                 {tr("No"), waiving(m_silver, m_index, m_group, tr("The note is about other values"))}},
                tr("If so, load it into mappings: find ^- and replace_with <.")};
    }

    Question aboutBrackets() const
    {
        Question question{
            m_delivery.vendor,
            tr("What does a number in brackets mean in %1?").arg(inQuotes(m_silver.columns[m_group.column]->name)),
            {{tr("Below zero"), waiving(m_silver, m_index, m_group, tr("It is below zero"))}},
            tr("Load it into mappings: find ^\\((.*)\\)$, and replace_with <\\1 or \\1 J.")};

        if (replacesText())
            return question;
        for (const auto& [label, replacement] :
             {std::pair(tr("An estimate"), "\\1 J"), {tr("Below this limit"), "<\\1"}})
            question.answers.push_back(
                {label, replacing(R"(^\((.*)\)$)", replacement, tr("Read the numbers in brackets anew"))});
        return question;
    }

    /// The answer also holds for the vendor's next files. A 999 may be a result in other columns, so it is only for
    /// this.
    Result<std::optional<Question>> aboutMissingCode()
    {
        CUPEL_ASSIGN(const Finding finding, m_findings.read(m_group, m_group.firstRecord()));
        const QString code = finding.text.trimmed();
        const Question::Answer keep{tr("No, it is a real value"),
                                    waiving(m_silver, m_index, m_group, tr("It is a real value"))};
        if (isNumeric(m_silver.columns[m_group.column]->type) && !code.startsWith('-'))
            return aboutCodeOfColumn(code, keep);
        const Command takeAsMissing = [code, name = m_delivery.vendor](Edit& edit) {
            Vendor vendor = *edit.catalog().vendorNamed(name);
            vendor.missingWords =
                (vendor.missingWords.isEmpty() ? MissingWords::usual() : vendor.missingWords) + '|' + code;
            return putVendor(edit, vendor);
        };
        return Question{m_delivery.vendor,
                        tr("Does %1 stand for a missing value?").arg(code),
                        {{tr("Yes, leave it empty"), takeAsMissing}, keep},
                        tr("If so, add it to missing_words in vendors.")};
    }

    Question aboutCodeOfColumn(const QString& code, const Question::Answer& keep) const
    {
        const QString pattern = '^' + QRegularExpression::escape(code) + '$';
        Question question{
            m_delivery.vendor,
            tr("Does %1 stand for a missing value in %2?").arg(code, m_silver.columns[m_group.column]->name),
            {keep},
            tr("If so, load it into mappings: find %1, and no replace_with.").arg(pattern)};
        const auto removeCode = [&](Mapping& mapping) {
            mapping.find += (mapping.find.isEmpty() ? "" : "|") + pattern;
        };
        const auto replaces = [](const Source& source) { return !source.mapping.replacement.isEmpty(); };
        if (std::ranges::none_of(m_silver.tables[m_index].columns[m_group.column]->plan.sources, replaces))
            question.answers.insert(
                question.answers.begin(),
                {tr("Yes, leave it empty"), changingMappings(removeCode, tr("Leave %1 empty").arg(code))});
        return question;
    }

    Result<std::optional<Question>> aboutRaisedMark()
    {
        CUPEL_ASSIGN(const Finding finding, m_findings.read(m_group, m_group.firstRecord()));
        const std::optional<RaisedNumber> raised = raisedNumberIn(trimmed(finding.text.toStdString()));
        if (!raised)
            return std::nullopt;
        Question question{m_delivery.vendor,
                          tr("What is the raised %1 of %2?").arg(raised->mark, finding.text),
                          {},
                          tr("Correct the cell.")};
        const auto offer = [&](const QString& label, const QString& value) -> Status {
            Decision decision{.kind = DecisionKind::Correction, .value = value, .reason = label};
            CUPEL_TRY(anchor(decision, m_silver, finding.subject));
            question.answers.push_back(
                {label + ": " + value, deciding(tr("Correct %1 to %2").arg(decision.cell, value), {decision})});
            return {};
        };
        CUPEL_TRY(offer(tr("A footnote"), raised->base));
        if (raised->mark.startsWith('['))
            return question;
        if (raised->mark.size() == 2 && raised->base != "10" && !raised->base.contains('.'))
            CUPEL_TRY(offer(tr("Decimals"), raised->base + '.' + raised->mark));
        static const QRegularExpression timesTen(R"(^(?:([<>]?\d+(?:\.\d+)?) ?[x×*·] ?)?10$)");
        bool isNumber = false;
        const double power = std::pow(raised->base.toDouble(&isNumber), raised->mark.toInt());
        if (const QRegularExpressionMatch match = timesTen.match(raised->base); match.hasCaptured(1))
            CUPEL_TRY(offer(tr("An exponent"), match.captured(1) + 'e' + raised->mark));
        else if (isNumber && raised->mark != "1" && std::isnormal(power) && std::abs(power) < 1e15)
            CUPEL_TRY(offer(tr("An exponent"), toQString(decimalOf(power, 12))));
        return question;
    }

    Result<std::optional<Question>> aboutZone()
    {
        const ColumnPlan& plan = ownPlan();
        TextReader texts(*m_silver.bronze->store, m_table, plan, plan.sources.front());
        QString abbreviation = toQString(texts.at(m_group.firstRecord()).cell.text).section(' ', -1);
        if (zonesCalled(abbreviation).empty())
            abbreviation = m_silver.tables[m_index].columns[m_group.column]->conventions.front().values.dates.namedZone;
        CUPEL_TRY(texts.status());
        Question question{m_delivery.vendor,
                          tr("Which time zone is %1?").arg(abbreviation),
                          {},
                          tr("Load its time_zone into vendors.")};
        for (const CalledZone& zone : zonesCalled(abbreviation)) {
            Vendor vendor = *m_silver.bronze->catalog->vendorNamed(m_delivery.vendor);
            vendor.timeZone = zone.example;
            question.answers.push_back(
                {tr("That of %1").arg(zone.example), [vendor](Edit& edit) { return putVendor(edit, vendor); }});
        }
        return question.answers.empty() || !plan.vendor.timeZone.isEmpty() ? std::nullopt : std::optional(question);
    }

    Result<std::optional<Question>> aboutUnclearUnit()
    {
        CUPEL_ASSIGN(const Finding finding, m_findings.read(m_group, m_group.firstRecord()));
        const QString part =
            m_silver.tables[m_index].columns[m_group.column]->plan.units->parse(finding.unit).unclearPart;
        Question question{m_delivery.vendor,
                          tr("What does the unit %1 mean?").arg(inQuotes(part)),
                          {},
                          tr("Load its meaning into unit_spellings.")};
        for (const UnitMeaning& meaning : meaningsOfUnclear(part))
            question.answers.push_back({meaning.label, [part, meaning](Edit& edit) {
                                            edit.removeIf<UnitSpelling>(
                                                [&](const UnitSpelling& old) { return old.spelling == part; });
                                            edit.put(UnitSpelling{.spelling = part, .meaning = meaning.formula});
                                            edit.setName(tr("Explain the unit %1").arg(inQuotes(part)));
                                            return Status();
                                        }});
        return question.answers.empty() ? std::nullopt : std::optional(question);
    }

private:
    const ColumnPlan& ownPlan() const { return m_silver.tables[m_index].columns[m_group.column]->plan; }
    QString factorOfTopic() const { return '1' + QString(ownPlan().units->parse(m_group.topic).marks.scale, '0'); }

    /// A mapping has room for one such change.
    bool replacesText() const
    {
        return std::ranges::any_of(ownPlan().sources, [](const Source& source) { return source.find.isSet(); });
    }

    /// It is a factor of that unit, and so leaves alone the files that give the element.
    Command convertingToElement(const QString& compound, const ElementShare& share) const
    {
        CanonicalColumn column = *m_silver.columns[m_group.column];
        const QString from = column.unit + " as " + compound;
        column.unit += " as " + share.element;
        const UnitFactor factor{.dataset = column.dataset,
                                .columnId = column.columnId,
                                .unit = from,
                                .factor = share.factor,
                                .toUnit = column.unit};
        return [column, putFactor = puttingFactor(factor)](Edit& edit) -> Status {
            CUPEL_TRY(putColumn(edit, column));
            return putFactor(edit);
        };
    }

    Command multiplying(const QString& factor) const
    {
        return changingMappings([&](Mapping& mapping) { mapping.factor = factor; },
                                tr("Multiply values by %1").arg(factor));
    }

    Command replacing(const QString& pattern, const QString& replacement, const QString& editName) const
    {
        return changingMappings(
            [&](Mapping& mapping) { std::tie(mapping.find, mapping.replacement) = std::tie(pattern, replacement); },
            editName);
    }
};

} // namespace

Command deciding(const QString& name, const std::vector<Decision>& decisions)
{
    return [=](Edit& edit) -> Status {
        for (const Decision& decision : decisions)
            CUPEL_TRY(putDecision(edit, decision));
        edit.setName(name);
        return {};
    };
}

Command waiving(const Silver& silver, int table, const FindingGroup& group, const QString& reason)
{
    const Delivery& delivery = silver.deliveryOf(table);
    Decision waiver{.kind = DecisionKind::Waiver,
                    .dataset = silver.dataset,
                    .vendor = delivery.vendor,
                    .deliveryId = delivery.id,
                    .cause = causeOf(group.problem),
                    .severity = group.severity,
                    .reason = reason};
    if (group.column >= 0)
        waiver.columnId = silver.columns[group.column]->columnId;
    return deciding(tr("Waive a finding in %1").arg(delivery.fileName), {waiver});
}

Result<std::optional<Question>> questionAbout(const Silver& silver, int table, const FindingGroup& group)
{
    ValueAsker asker(silver, table, group);
    switch (group.isWaived ? Problem::None : group.problem) {
    case Problem::UnknownHeaderWords:
        return asker.aboutHeaderWords();
    case Problem::UnstatedBasis:
        return asker.aboutBasis();
    case Problem::UnflaggedZero:
    case Problem::UnusedUnits:
    case Problem::UnusedFlags:
    case Problem::UnsignedAmounts:
        return questionAboutNeighbour(silver, table, group);
    case Problem::UnitInNote:
        return group.topic.isEmpty() ? std::nullopt : std::optional(asker.aboutNote());
    case Problem::ShiftedDifference:
        return asker.aboutDifference();
    case Problem::UnusedTimes:
        return asker.aboutTimes();
    case Problem::NegativeLimits:
        return asker.aboutNegatives();
    case Problem::BracketedResult:
        return asker.aboutBrackets();
    case Problem::UnitDropped:
        return asker.aboutDroppedUnit();
    case Problem::HiddenColumn:
    case Problem::CellComment:
    case Problem::UnreadFormatting:
    case Problem::UnreadNote:
        return asker.aboutAside();
    case Problem::NotANumber:
    case Problem::NotADuration:
        return asker.aboutShortClock();
    case Problem::RaisedMark:
        return asker.aboutRaisedMark();
    case Problem::UnconfirmedZone:
        return asker.aboutZone();
    case Problem::OtherUnit:
        return asker.aboutUnclearUnit();
    case Problem::MissingCode:
        return asker.aboutMissingCode();
    default:
        return questionAboutRecords(silver, table, group);
    }
}

} // namespace cupel
