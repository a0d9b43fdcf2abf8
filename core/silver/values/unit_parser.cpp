#include "core/silver/values/unit_parser.h"

#include "core/base/interner.h"
#include "core/base/packing.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/silver/values/currencies.h"
#include "core/silver/values/udunits.h"

namespace cupel {

namespace {

using UnitKind = ParsedUnit::Kind;

bool isFraction(const QString& formula)
{
    static const WordList fractions("fractions");
    return fractions.contains(formula);
}

/// The 1000 of "per 1,000 people"; otherwise empty.
QString baseOfRate(const QString& text)
{
    static const QRegularExpression rate = WordList("rates of events").pattern("^%1$");
    QString base = rate.match(text).captured(1).toLower();
    return base.replace("thousand", "1000").replace("million", "1000000").replace('k', "000").remove(',').remove(' ');
}

/// The 0.1 and the mm of "0.1 mm".
QRegularExpressionMatch fractionOfUnit(const QString& text)
{
    static const QRegularExpression fraction(R"(^(0[.,]0*1) ?(\D.*)$)");
    return fraction.match(text);
}

/// UDUNITS would convert a bare % to a share by mass and to one by volume alike.
QString withShare(const QString& formula, UnitMarks::Share share)
{
    if (share == UnitMarks::Share::Unstated || !isFraction(formula))
        return formula;
    return QStringList{{}, "g.(%1)/g", "mL.(%1)/mL", "g.(%1)/mL"}[static_cast<int>(share)].arg(formula);
}

} // namespace

std::vector<UnitMeaning> meaningsOfUnclear(const QString& part)
{
    static const WordList list("unclear units");
    std::vector<UnitMeaning> meanings;
    for (const QString& line : list.entries())
        if (itemsOf(line.section(" = ", 0, 0)).contains(part, Qt::CaseInsensitive))
            for (const QString& meaning : line.section(" = ", 1).split("; "))
                meanings.push_back({meaning.section(": ", 0, 0), meaning.section(": ", 1)});
    if (const QRegularExpressionMatch fraction = fractionOfUnit(part); fraction.hasMatch()) {
        const QString size = fraction.captured(1).replace(',', '.');
        const QString unit = fraction.captured(2);
        const QString formula = UnitParser({}).parse(unit).formula;
        meanings = {{tr("1 stands for %1 %2").arg(size, unit), size + " (" + formula + ')'},
                    {tr("%2, to the nearest %1").arg(size, unit), formula}};
    }
    return meanings;
}

QString foldedUnit(const QString& unit)
{
    QString text = plainUnit(unit).remove(' ');
    // A word that starts with a capital, such as Meters, has no prefix.
    static const QRegularExpression word("^M[a-z]{3,}");
    const bool isWord = text.contains(word);
    for (QChar& c : text)
        c = c == 'M' && !isWord ? c : c.toLower();
    return text;
}

UnitParser::UnitParser(std::span<const UnitSpelling> spellings)
{
    static const QHash<QString, QString> own = [] {
        QHash<QString, QString> all;
        for (const bool isClear : {true, false}) {
            const WordList list(isClear ? "units" : "unclear units");
            for (const QString& line : list.entries())
                for (const QString& spelling : itemsOf(line.section(" = ", 0, 0)))
                    all[plainUnit(spelling)] = isClear ? line.section(" = ", 1) : QString();
        }
        return all;
    }();
    m_exact = own;
    Packer given;
    for (const UnitSpelling& entry : spellings) {
        m_exact[plainUnit(entry.spelling)] = entry.meaning;
        given(entry.spelling, entry.meaning);
    }
    m_digest = digestOf(given.bytes());
    const auto add = [](QHash<QString, QString>& meanings, const QString& key, const QString& meaning) {
        meanings[key] = meanings.value(key, meaning) == meaning ? meaning : QString();
    };
    for (auto entry = m_exact.cbegin(); entry != m_exact.cend(); ++entry) {
        const QString key = foldedUnit(entry.key());
        add(m_folded, key, *entry);
        add(m_capitals, key.toUpper(), *entry);
    }
}

std::optional<QString> UnitParser::meaningOf(const QString& spelling) const
{
    if (const auto exact = m_exact.constFind(spelling); exact != m_exact.cend())
        return *exact;
    const bool isCapitals = spelling == spelling.toUpper();
    const QHash<QString, QString>& meanings = isCapitals ? m_capitals : m_folded;
    const auto found = meanings.constFind(isCapitals ? foldedUnit(spelling).toUpper() : foldedUnit(spelling));
    return found == meanings.cend() ? std::nullopt : std::optional(*found);
}

ParsedUnit UnitParser::parseTerm(const QString& term, bool mayHaveNumber) const
{
    static const QRegularExpression parts(R"(^(?:([1-9]\d*) ?)?(.+?)\^?([23])?$)");
    static const QRegularExpression fullName("^[A-Za-z][a-z]{4,}$");
    const QRegularExpressionMatch match = parts.match(term);
    const QString number = match.captured(1);
    const QString atom = match.captured(2);
    if (!match.hasMatch() || (!number.isEmpty() && !mayHaveNumber))
        return {};
    // GBp is not GBP.
    static const WordList hundredths("hundredths");
    for (const QString& line : hundredths.entries())
        if (const QString spelling = line.section(' ', 0, 0);
            spelling == term || (term.size() > 1 && spelling == term.toLower()))
            return {UnitKind::Listed, "%", line.split(' ').mid(1)};
    if (const QStringList codes = currenciesNamed(term); !codes.isEmpty())
        return {UnitKind::Listed, "1", codes};
    static const QRegularExpression powerFirst("^(?:(square)|cubic) (.+)$", QRegularExpression::CaseInsensitiveOption);
    if (const QRegularExpressionMatch power = powerFirst.match(term); power.hasMatch())
        return parseTerm(power.captured(2) + (power.hasCaptured(1) ? '2' : '3'), false);
    const std::optional<QString> meaning = meaningOf(atom);
    if (meaning && meaning->isEmpty())
        return {.kind = UnitKind::Unclear, .unclearPart = atom};
    if (meaning && meaning->startsWith('#'))
        return {UnitKind::Listed, "1", {meaning->mid(1)}};
    if (!meaning && !(atom.contains(fullName) && isUdunit(atom.toLower())))
        return {};
    QString formula = meaning.value_or(atom.toLower());
    if (match.hasCaptured(3))
        formula = (formula.contains(' ') ? '(' + formula + ')' : formula) + '^' + match.captured(3);
    return {meaning ? UnitKind::Listed : UnitKind::Named, (number + ' ' + formula).trimmed()};
}

ParsedUnit UnitParser::parseRatio(const QString& text) const
{
    static const QRegularExpression slash("/| per ");
    static const QRegularExpression brackets(R"(^\((.+)\)$)");
    const QStringList terms = text.split(slash);
    ParsedUnit whole = parseTerm(terms.front().trimmed(), false);
    for (const QString& term : terms.mid(1)) {
        const ParsedUnit next = parseTerm(term.trimmed().replace(brackets, "\\1"), true);
        whole.kind = next.counted.isEmpty() ? std::min(whole.kind, next.kind) : UnitKind::Unknown;
        whole.formula += "/(" + next.formula + ')';
        whole.unclearPart = whole.unclearPart.isEmpty() ? next.unclearPart : whole.unclearPart;
    }
    return whole;
}

ParsedUnit UnitParser::parse(const QString& unit) const
{
    constexpr int longest = 80;
    if (unit.size() > longest)
        return {.formula = unit};
    QString text = plainUnit(unit);
    const std::optional<QString> ofAll = meaningOf(text);
    if (const QString base = baseOfRate(text); !ofAll && !base.isEmpty())
        return {UnitKind::Named, QString::number(100 / base.toDouble()) + " %"};
    const UnitMarks marks = takeMarks(text);
    static const QRegularExpression stops(R"(\.(?=$| |/))");
    const std::optional<QString> listed = meaningOf(text) ? meaningOf(text) : meaningOf(QString(text).remove(stops));
    ParsedUnit parsed = parseRatio(QString(text).remove(stops));
    // g/100g says more than the % that it equals.
    const bool saysMore = listed && isFraction(*listed) && parsed.isUsable() && text.contains('/');
    if (const std::optional<QString> meaning = listed || parsed.isUsable() ? listed : ofAll;
        meaning && !saysMore && !meaning->startsWith('#'))
        parsed = meaning->isEmpty() ? ParsedUnit{.kind = UnitKind::Unclear, .unclearPart = text}
                                    : ParsedUnit{UnitKind::Listed, *meaning};
    static const QRegularExpression tenths(R"(^(?:(tenths)|hundredths) (?:of )?(?:an? )?(.+)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    if (const QRegularExpressionMatch part = tenths.match(text); !listed && part.hasMatch())
        if (const ParsedUnit whole = parse(part.captured(2)); whole.isUsable() && whole.counted.isEmpty())
            parsed = {whole.kind, (part.hasCaptured(1) ? "0.1 (" : "0.01 (") + whole.formula + ')'};
    // It may be the unit, or how finely the values are given.
    if (const QRegularExpressionMatch fraction = fractionOfUnit(text); !listed && fraction.hasMatch())
        if (const ParsedUnit whole = parse(fraction.captured(2)); whole.isUsable() && whole.counted.isEmpty())
            parsed = {.kind = UnitKind::Unclear, .unclearPart = text};
    if (text.isEmpty() && (marks.scale != 0 || !marks.basis().isEmpty()))
        parsed.kind = UnitKind::Bare;
    parsed.formula = parsed.isUsable() ? withShare(parsed.formula, marks.share) : text;
    parsed.marks = marks;
    return parsed;
}

} // namespace cupel
