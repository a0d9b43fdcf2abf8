#include "core/silver/readers/text_reader.h"

namespace cupel {
namespace {

/// The part with this number, from 1.
std::optional<std::string_view> partOf(std::string_view text, std::string_view separator, int64_t number)
{
    for (;; --number) {
        // The first hyphen of "-5 - 10" is a sign.
        const bool isSigned = separator == "-" && text.size() > 1 && text.front() == '-' && isDigit(text[1]);
        const size_t end = text.find(separator, isSigned ? 1 : 0);
        if (number == 1)
            return trimmed(text.substr(0, end));
        if (end == std::string_view::npos || separator.empty())
            return std::nullopt;
        text.remove_prefix(end + separator.size());
        while (consume(text, " ")) {
        }
    }
}

std::string inCase(std::string_view utf8, LetterCase letterCase)
{
    QString text = letterCase == LetterCase::Upper ? toQString(utf8).toUpper() : toQString(utf8).toLower();
    for (qsizetype i = 0; letterCase == LetterCase::Title && i < text.size(); ++i)
        if (i == 0 ||
            !(text[i - 1].isLetterOrNumber() || text[i - 1].isMark() || text[i - 1] == '\'' || text[i - 1] == u'’'))
            text[i] = text[i].toTitleCase();
    return text.toStdString();
}

QString titleOf(LetterCase letterCase)
{
    return tr("Letter case: %1").arg(labelOf(letterCase));
}

/// Whether it ends in a time that a clock of twelve hours could show.
bool lacksHalfOfDay(std::string_view text)
{
    static const Pattern clock(R"((?:.*[ T])?(?:0?[1-9]|1[0-2]):\d\d(?::[\d.,]+)?)");
    return clock.matchesWhole(text);
}

void note(Trail* trail, const QString& title, std::string_view result)
{
    trail->push_back({title, tr("gives %1").arg(inQuotes(toQString(result)))});
}

} // namespace

bool changesText(const ColumnPlan& plan, const Source& source)
{
    return source.join.isSet() || source.mapping.splitPart > 0 || source.extract.isSet() || source.halfOfDay.isSet() ||
           source.zone.isSet() || source.find.isSet() || source.mapping.letterCase != LetterCase::AsWritten ||
           plan.valueMap || source.reference;
}

TextReader::TextReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source)
    : m_plan(plan), m_source(source), m_cells(store, table, source.cell),
      m_changesText(cupel::changesText(plan, source)), m_missingWords(plan.vendor.missingWords),
      m_separator(source.mapping.splitOn.toStdString()), m_replacement(source.mapping.replacement.toStdString())
{
    if (source.join.isSet())
        m_joined.emplace(store, table, source.join);
    if (source.halfOfDay.isSet())
        m_halves.emplace(store, table, source.halfOfDay);
    if (source.zone.isSet())
        m_zones.emplace(store, table, source.zone);
}

bool TextReader::isNoValue(std::string_view text) const
{
    return text.empty() || (m_plan.type != DataType::String && m_missingWords.contains(text));
}

TextReader::Text TextReader::changed(CellText cell, int64_t record, Trail* trail)
{
    m_text = cell.text;
    join(record);
    if (trail && m_text != cell.text)
        note(trail, tr("Joined with %1").arg(inQuotes(m_source.mapping.joinAttribute)), m_text);
    if (m_joined && m_plan.type == DataType::Timestamp && !isNoValue(m_text) && m_text == cell.text &&
        m_text.find(':') == std::string::npos)
        return {.problem = Problem::NoTime};
    if (const std::string_view half = m_halves ? trimmed(m_halves->at(record).text) : "";
        !isNoValue(half) && lacksHalfOfDay(m_text)) {
        m_text.append(" ").append(half);
        if (trail)
            note(trail, tr("With the AM or PM beside it"), m_text);
    }
    if (const std::string_view zone = m_zones ? trimmed(m_zones->at(record).text) : "";
        !isNoValue(zone) && m_text.find(':') != std::string::npos &&
        m_text.find_first_of("Z+-", m_text.find(':')) == std::string::npos) {
        m_text.append(zone.starts_with('+') || zone.starts_with('-') ? " UTC"
                      : isDigit(zone.front())                        ? " UTC+"
                                                                     : " ")
            .append(zone);
        if (trail)
            note(trail, tr("With the time zone beside it"), m_text);
    }
    if (!isNoValue(m_text))
        if (const Problem problem = reshape(trail); problem != Problem::None)
            return {.problem = problem};
    return m_text.empty() ? Text() : lookUp({trimmed(m_text), cell.isNumber && m_text == cell.text}, trail);
}

void TextReader::join(int64_t record)
{
    const std::string_view other = m_joined ? trimmed(m_joined->at(record).text) : "";
    if (isNoValue(other))
        return;
    m_text.append(m_text.empty() ? "" : " ").append(other);
    const bool isBareClock = (other.size() == 3 || other.size() == 4) && std::ranges::all_of(other, isDigit);
    if (isBareClock && m_plan.type == DataType::Timestamp)
        m_text.insert(m_text.size() - 2, ":");
}

/// A number that is cut out of the text keeps the `<` before it and the unit after it. In a range such as "6-12 in",
/// that is the unit at the end.
std::string TextReader::withItsMarks(std::string_view piece, bool isOfRange) const
{
    if (!isNumeric(m_plan.type) || piece.empty() || !isDigit(piece.back()))
        return std::string(piece);
    const std::string_view whole = m_text;
    const std::string_view before = trimmed(whole.substr(0, piece.data() - whole.data()));
    const std::string_view after = trimmed(whole.substr(piece.data() - whole.data() + piece.size()));
    std::string text;
    for (const std::string_view sign : {"<=", ">=", "≤", "≥", "<", ">"})
        if (text.empty() && before.ends_with(sign) && m_separator != sign)
            text = sign;
    text += piece;
    const std::string_view unit = isOfRange && std::ranges::any_of(after, isDigit) ? splitUnit(after).second : after;
    if (!unit.empty() && (m_plan.units->isListed(toQString(unit)) || m_plan.flags->meaningOf(unit)))
        text.append(" ").append(unit);
    return text;
}

Problem TextReader::reshape(Trail* trail)
{
    const Mapping& mapping = m_source.mapping;
    const auto become = [&](std::string text, const auto& title) {
        if (trail && text != m_text)
            note(trail, title(), text);
        m_text = std::move(text);
    };
    if (mapping.splitPart > 0) {
        const std::optional<std::string_view> part = partOf(m_text, m_separator, mapping.splitPart);
        if (!part)
            return Problem::NoPart;
        become(withItsMarks(*part, m_separator == "-" || m_separator == "–" || trimmed(m_separator) == "to" ||
                                       trimmed(m_separator) == "-"),
               [&] { return tr("Took %1").arg(detailOf(Problem::NoPart)); });
    }
    if (m_source.extract.isSet() && !m_text.empty()) {
        const std::optional<std::string_view> found = m_source.extract.extract(m_text);
        if (!found)
            return Problem::NoMatch;
        become(withItsMarks(*found, false), [&] { return tr("Extracted %1").arg(inQuotes(mapping.extract)); });
    }
    if (m_source.find.isSet()) {
        std::string replaced = m_text;
        m_source.find.replaceAll(replaced, m_replacement);
        become(std::move(replaced),
               [&] { return tr("Replaced %1 with %2").arg(inQuotes(mapping.find), inQuotes(mapping.replacement)); });
    }
    if (mapping.letterCase != LetterCase::AsWritten)
        become(inCase(m_text, mapping.letterCase), [&] { return titleOf(mapping.letterCase); });
    return Problem::None;
}

TextReader::Text TextReader::lookUp(CellText cell, Trail* trail)
{
    Text text{cell};
    if (m_plan.valueMap) {
        const std::optional<std::string_view> mapped = m_plan.valueMap->find(cell.text);
        if (!mapped && !isNoValue(cell.text) && !m_plan.valueMap->isTarget(cell.text))
            text.unmatched = cell.text;
        if (mapped)
            text.cell = InputCursor::stewardsText(*mapped);
        if (mapped && trail)
            note(trail, tr("Value map"), *mapped);
    }
    if (m_source.reference && !isNoValue(text.cell.text)) {
        const std::optional<std::string_view> found = m_source.reference->find(text.cell.text);
        if (!found)
            return {.cell = text.cell, .problem = Problem::NoReferenceRow, .unmatched = text.unmatched};
        text.cell = InputCursor::stewardsText(*found);
        if (trail)
            note(trail,
                 tr("%1 from the reference table %2").arg(m_source.mapping.referenceField, m_source.mapping.reference),
                 *found);
    }
    if (m_source.caseOfLookedUp != LetterCase::AsWritten && (m_plan.valueMap || m_source.reference)) {
        m_lookedUp = inCase(text.cell.text, m_source.caseOfLookedUp);
        if (trail && m_lookedUp != text.cell.text)
            note(trail, titleOf(m_source.caseOfLookedUp), m_lookedUp);
        text.cell.text = m_lookedUp;
    }
    return text;
}

QString TextReader::detailOf(Problem problem) const
{
    const Mapping& mapping = m_source.mapping;
    if (problem == Problem::NoPart)
        return tr("part %1, split at %2").arg(QString::number(mapping.splitPart), inQuotes(mapping.splitOn));
    return inQuotes(problem == Problem::NoMatch ? mapping.extract : mapping.reference);
}

Status TextReader::status() const
{
    CUPEL_TRY(m_zones ? m_zones->status() : Status());
    CUPEL_TRY(m_halves ? m_halves->status() : Status());
    return m_joined && m_cells.status() ? m_joined->status() : m_cells.status();
}

} // namespace cupel
