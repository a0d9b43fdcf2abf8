#include "core/view/questions.h"

#include "core/catalog/commands.h"
#include "core/silver/findings/findings.h"
#include "core/view/asker.h"
#include "core/view/hidden_rows.h"

#include <QLocale>

#include <set>

namespace cupel {
namespace {

/// Settles how the values are spelled that a table leaves unclear.
class SpellingAnswers {
public:
    SpellingAnswers(const Silver& silver, int table, Problem problem)
        : m_silver(silver), m_table(table), m_problem(problem)
    {
    }

    const QString& vendor() const { return m_silver.deliveryOf(m_table).vendor; }

    /// It is for all of the vendor's files, unless it would make another of them unreadable.
    Question::Answer answer(const QString& label, const QString& value) const
    {
        if (isContradicted(value))
            return {tr("%1, in this file only").arg(label.section(" (", 0, 0)), settingForTable(value)};
        return {label,
                [name = vendor(), member = isOfDates() ? &Vendor::dateOrder : &Vendor::decimalMark, value](Edit& edit) {
                    Vendor own = *edit.catalog().vendorNamed(name);
                    own.*member = value;
                    return putVendor(edit, own);
                }};
    }

private:
    bool isOfDates() const { return m_problem == Problem::UnclearDate; }

    bool isContradicted(const QString& value) const
    {
        const auto speaksAgainst = [&](const SourceEvidence& one) {
            return (value == "mdy"   ? one.dates.dayFirst
                    : value == "dmy" ? one.dates.monthFirst
                    : value == "."   ? one.numbers.commas
                    : value == ","   ? one.numbers.points
                                     : 0) > 0;
        };
        const auto hasEvidence = [&](const ColumnScanPtr& scan) {
            return scan && std::ranges::any_of(scan->evidence, speaksAgainst);
        };
        return std::ranges::any_of(m_silver.scope, [&](int other) {
            return m_silver.deliveryOf(other).vendor == vendor() && m_silver.tables[other].isCurrent() &&
                   std::ranges::any_of(m_silver.tables[other].columns, hasEvidence);
        });
    }

    Command settingForTable(const QString& value) const
    {
        const SilverTable& state = m_silver.tables[m_table];
        std::set<int> attributes;
        for (const FindingGroup& group : state.findings)
            if (group.problem == m_problem)
                for (const Source& source : state.columns[group.column]->plan.sources)
                    attributes.insert(source.cell.attribute);
        std::vector<Mapping> mappings;
        for (const int attribute : attributes) {
            for (const Mapping* shared : state.mappings[attribute]) {
                Mapping& own =
                    mappings.emplace_back(narrowed(*shared, vendor(), 0, m_silver.bronze->tables[m_table].entry->id));
                (isOfDates() ? own.dateOrder : own.decimalMark) = value;
            }
        }
        return puttingMappings(mappings, tr("Say how to read %1").arg(m_silver.bronze->tables[m_table].title()));
    }

    const Silver& m_silver;
    int m_table;
    Problem m_problem;
};

Question aboutDates(const SpellingAnswers& answers, const QString& text)
{
    Question question{.vendor = answers.vendor(), .remedy = tr("Load its date_order into vendors.")};
    QStringList months;
    for (const QString order : {"mdy", "dmy", "ymd"}) {
        std::string buffer;
        const std::string written = text.toStdString();
        const Value value =
            readValue({written}, DataType::Date, {.dates = declaredRules(order).value_or(DateRules())}, buffer);
        const QDate date = QDate::fromString(toQString(value.text), Qt::ISODate);
        if (!date.isValid() || (order == "ymd" && !text.contains('-')))
            continue;
        months << QLocale::c().monthName(date.month());
        const QString first = order == "mdy" ? tr("month first") : order == "dmy" ? tr("day first") : tr("year first");
        question.answers.push_back(
            answers.answer(tr("%1 (%2)").arg(QLocale::c().toString(date, "d MMMM yyyy"), first), order));
    }
    question.text = months.size() == 2 && months[0] != months[1]
                        ? tr("Is %1 in %2 or %3?").arg(text, months[0], months[1])
                        : tr("Which day is %1?").arg(text);
    return question;
}

Question aboutNumbers(const SpellingAnswers& answers, const QString& text)
{
    Question question{.vendor = answers.vendor(), .remedy = tr("Load its decimal_mark into vendors.")};
    QStringList readings;
    for (const QString mark : {".", ","}) {
        std::string buffer;
        const std::string written = text.toStdString();
        const Value value = readValue({splitUnit(written).first}, DataType::Numeric,
                                      {declaredRules(mark, {}).value_or(NumberRules())}, buffer);
        readings << toQString(withoutTrailingZeros(value.text));
        question.answers.push_back(
            answers.answer(tr("%1 (decimal %2)").arg(readings.back(), mark == "." ? tr("point") : tr("comma")), mark));
    }
    question.text = tr("Is %1 the number %2 or %3?").arg(text, readings[0], readings[1]);
    return question;
}

Question aboutFlag(const QString& vendor, const QString& flag)
{
    Question question{
        vendor, tr("What does the flag %1 mean?").arg(inQuotes(flag)), {}, tr("Load its meaning into flags.")};
    for (const FlagEffect meaning : allOf<FlagEffect>())
        question.answers.push_back({labelOf(meaning), [=](Edit& edit) -> Status {
                                        edit.setName(tr("Explain the flag %1").arg(inQuotes(flag)));
                                        edit.put(FlagMeaning{.vendor = vendor, .flag = flag, .meaning = meaning});
                                        return {};
                                    }});
    return question;
}

/// Parts per million are by mass, and so are mg/L only in what weighs as water does.
std::optional<Question> aboutPartsInWater(const Silver& silver, const QString& vendor, const Units& units,
                                          const QString& written, const QString& columnUnit)
{
    const QString inWater = units.isSame(written, "ppm") ? "mg/L" : units.isSame(written, "ppb") ? "ug/L" : "";
    if (inWater.isEmpty() || !written.startsWith("pp", Qt::CaseInsensitive) || !units.between(inWater, columnUnit))
        return std::nullopt;
    std::vector<UnitFactor> factors;
    for (const CanonicalColumn* column : silver.columns) {
        const auto isOwn = [&](const UnitFactor& one) {
            return one.dataset == column->dataset && one.columnId == column->columnId &&
                   units.isSame(one.unit, written);
        };
        if (const std::optional<Conversion> route =
                column->unit.isEmpty() ? std::nullopt : units.between(inWater, column->unit);
            route && std::ranges::none_of(silver.bronze->catalog->all<UnitFactor>(), isOwn))
            factors.push_back({.dataset = column->dataset,
                               .columnId = column->columnId,
                               .unit = written,
                               .factor = toQString(route->factor),
                               .toUnit = column->unit});
    }
    const Command convert = [factors, name = tr("Read %1 as %2").arg(written, inWater)](Edit& edit) {
        for (const UnitFactor& factor : factors)
            edit.put(factor);
        edit.setName(name);
        return Status();
    };
    return Question{vendor,
                    tr("Are the samples fresh water, in which 1 %1 is 1 %2?").arg(written, inWater),
                    {{tr("Yes, convert them"), convert}},
                    tr("If so, load it into unit_factors.")};
}

/// From a compound to its element: "mg/L as NO3" into "mg/L as N".
std::optional<Question> aboutElement(const CanonicalColumn& column, const QString& vendor, const Units& units,
                                     const QString& written)
{
    const QString compound = units.parse(written).marks.substance;
    const std::optional<ElementShare> share = elementShareOf(compound);
    const QString asElement =
        share ? QString(written).replace(compound, share->element, Qt::CaseInsensitive) : QString();
    if (!share || !units.between(asElement, column.unit))
        return std::nullopt;
    const UnitFactor factor{.dataset = column.dataset,
                            .columnId = column.columnId,
                            .unit = written,
                            .factor = share->factor,
                            .toUnit = asElement};

    return Question{vendor,
                    tr("Shall values in %1 be converted to %2 for %3?").arg(written, asElement, inQuotes(column.name)),
                    {{tr("Yes, multiply them by %1").arg(share->factor), puttingFactor(factor)}},
                    tr("If so, load the factor %1 into unit_factors.").arg(share->factor)};
}

/// Of those two, or of a spelling that nobody knows, and that has a unit of the column's kind in it: "Mehlich 1 mg/kg".
std::optional<Question> aboutUnit(const Silver& silver, const QString& vendor, const Finding& finding)
{
    const ColumnPlan& plan = silver.tables[finding.subject.table].columns[finding.subject.column]->plan;
    const QString written = finding.unit.simplified();
    if (std::optional<Question> question = aboutPartsInWater(silver, vendor, *plan.units, written, plan.unit))
        return question;
    if (std::optional<Question> question =
            aboutElement(*silver.columns[finding.subject.column], vendor, *plan.units, written))
        return question;
    const QString within = plan.units->inName(written, plan.unit);
    // In "0.1 mm" the number is a part of the unit.
    if (written.isEmpty() || written.front().isDigit() ||
        plan.units->parse(written).kind != ParsedUnit::Kind::Unknown || within.isEmpty() ||
        !plan.units->between(within, plan.unit))
        return std::nullopt;
    for (const UnitSpelling& known : silver.bronze->catalog->all<UnitSpelling>()) {
        if (known.meaning.isEmpty() || !plan.units->isSame(known.spelling, within))
            continue;
        const Command explain = [written, meaning = known.meaning](Edit& edit) -> Status {
            edit.setName(tr("Explain the unit %1").arg(inQuotes(written)));
            edit.put(UnitSpelling{.spelling = written, .meaning = meaning});
            return {};
        };
        return Question{vendor,
                        tr("Does the unit %1 mean %2?").arg(inQuotes(written), within),
                        {{tr("Yes, wherever it is written"), explain}},
                        tr("If so, load it into unit_spellings.")};
    }
    return std::nullopt;
}

/// The text that could not be typed, which a correction or a transform may have changed.
Result<QString> textAt(const Silver& silver, const Subject& subject)
{
    const ColumnPlan& plan = silver.tables[subject.table].columns[subject.column]->plan;
    const Source& source = plan.sources[plan.sourceIndex(subject.attribute)];
    TextReader texts(*silver.bronze->store, silver.bronze->table(subject.table), plan, source);
    QString text = toQString(texts.at(subject.record).cell.text);
    CUPEL_TRY(texts.status());
    return text;
}

} // namespace

Result<std::vector<Question>> questionsOf(const Silver& silver, const Scope& scope)
{
    std::vector<Question> questions;
    QStringList asked;
    for (const int table : scope) {
        const Vendor& vendor = *silver.bronze->catalog->vendorNamed(silver.bronze->tables[table].delivery->vendor);
        for (const FindingGroup& group : silver.tables[table].findings) {
            constexpr size_t mostQuestions = 50;
            CUPEL_ASSIGN(const std::optional<Question> own,
                         questions.size() < mostQuestions ? questionAbout(silver, table, group) : std::nullopt);
            if (own && std::ranges::find(questions, own->text, &Question::text) == questions.end())
                questions.push_back(*own);
            if (group.problem == Problem::GroupedPoints && !group.isWaived && !asked.contains(vendor.name)) {
                asked << vendor.name;
                questions.push_back(aboutNumbers({silver, table, group.problem}, group.detail));
            }
            const bool isOpen =
                group.problem == Problem::UnknownFlag || group.problem == Problem::OtherUnit ||
                (group.problem == Problem::UnclearDate && vendor.dateOrder.isEmpty()) ||
                (group.problem == Problem::UnclearNumber && (vendor.decimalMark + vendor.thousandsMark).isEmpty());
            // Each column's unit is a question of its own.
            const QString topic = vendor.name + '\n' + causeOf(group.problem) +
                                  (group.problem == Problem::OtherUnit ? QString::number(group.column) : QString());
            if (!isOpen || group.isWaived || asked.contains(topic))
                continue;
            asked << topic;
            CUPEL_ASSIGN(const Finding finding, FindingReader(silver, table).read(group, group.firstRecord()));
            if (group.problem == Problem::OtherUnit) {
                const std::optional<Question> question = aboutUnit(silver, vendor.name, finding);
                if (question && std::ranges::find(questions, question->text, &Question::text) == questions.end())
                    questions.push_back(*question);
                continue;
            }
            CUPEL_ASSIGN(const QString text, textAt(silver, finding.subject));
            questions.push_back(group.problem == Problem::UnknownFlag ? aboutFlag(vendor.name, finding.flag)
                                : group.problem == Problem::UnclearDate
                                    ? aboutDates({silver, table, group.problem}, text)
                                    : aboutNumbers({silver, table, group.problem}, text));
        }
    }
    askAboutHiddenRows(silver, scope, questions);
    return questions;
}

} // namespace cupel
