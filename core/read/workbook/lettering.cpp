#include "core/read/workbook/lettering.h"

#include "core/base/text.h"

#include <algorithm>

namespace cupel {
namespace {

/// Characters, and their raised or lowered forms in the same order.
struct SmallForms {
    QStringView plain;
    QStringView small;

    bool has(QChar c) const { return plain.contains(c); }
    QString appliedTo(QString text) const
    {
        for (QChar& c : text)
            c = has(c) ? small[plain.indexOf(c)] : c;
        return text;
    }
};

constexpr SmallForms raisedFigures{u"0123456789+-−–()", u"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾"};
constexpr SmallForms loweredFigures{u"0123456789+-−–()", u"₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎"};
constexpr SmallForms raisedLetters{u"abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW",
                                   u"ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"};
constexpr SmallForms loweredLetters{u"aehijklmnoprstuvx", u"ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"};
static_assert(raisedLetters.plain.size() == raisedLetters.small.size());
static_assert(loweredLetters.plain.size() == loweredLetters.small.size());

/// Text in one lettering, and all of the cell's text on either side.
struct LetteredPart {
    std::string_view before;
    std::string_view text;
    std::string_view after;

    bool touchesNumber() const
    {
        const std::string_view left = trimmed(before);
        const std::string_view right = trimmed(after);
        return (!left.empty() && isDigit(left.back())) || (!right.empty() && isDigit(right.front()));
    }

    bool isOrdinalEnding() const
    {
        if (before.empty() || !isDigit(before.back()) || text == "ND")
            return false;
        const int last = before.size() > 1 && before[before.size() - 2] == '1' ? 0 : before.back() - '0';
        return equalsIgnoringCase(text, last == 1 ? "st" : last == 2 ? "nd" : last == 3 ? "rd" : "th");
    }

    /// People who cannot find ° raise an o or a zero.
    bool isDegreeSign() const
    {
        return (text == "o" || text == "O" || text == "0") && (after.starts_with('C') || after.starts_with('F')) &&
               (after.size() == 1 || !isLetter(after[1]));
    }
};

/// The part has no spaces at its ends.
QString shiftedText(const LetteredPart& part, bool isRaised)
{
    QString text = toQString(part.text);
    if (isRaised && part.isDegreeSign())
        return "°";
    if ((isRaised && part.isOrdinalEnding()) || text == "°")
        return text;
    const SmallForms& figures = isRaised ? raisedFigures : loweredFigures;
    const SmallForms& letters = isRaised ? raisedLetters : loweredLetters;
    bool hasOnlyFigures = true;
    bool hasAllForms = true;
    for (qsizetype i = 0; i < text.size(); ++i) {
        // The comma of two footnotes, or the point of PM2.5.
        const bool isSeparator = text[i].isSpace() || ((text[i] == ',' || text[i] == '.') && i > 0);
        hasOnlyFigures &= isSeparator || figures.has(text[i]);
        hasAllForms &= isSeparator || figures.has(text[i]) || letters.has(text[i]);
    }
    // Away from a number, lowered letters are part of a name, and a cell that is all raised is only small print.
    const bool isFootnote = isRaised && !(isBlank(part.before) && isBlank(part.after)) &&
                            std::ranges::any_of(text, [](QChar c) { return c.isLetter(); });
    if (part.touchesNumber() || isFootnote)
        return hasAllForms ? letters.appliedTo(figures.appliedTo(text)) : "^(" + text + ')';
    return hasOnlyFigures || std::ranges::any_of(part.text, isDigit) ? figures.appliedTo(text) : text;
}

void appendStruck(std::string& out, std::string_view text)
{
    for (size_t i = 0; i < text.size(); ++i) {
        out += text[i];
        if (i + 1 == text.size() || (text[i + 1] & 0xc0) != 0x80)
            out += "\u0336";
    }
}

void appendLettered(std::string& out, std::string_view whole, size_t start, size_t end, Lettering lettering)
{
    std::string text(whole.substr(start, end - start));
    const std::string_view core = trimmed(whole.substr(start, end - start));
    if (!core.empty() && lettering.height != Lettering::Height::Normal) {
        const auto first = static_cast<size_t>(core.data() - whole.data());
        const LetteredPart part{whole.substr(0, first), core, whole.substr(first + core.size())};
        text.replace(first - start, core.size(),
                     shiftedText(part, lettering.height == Lettering::Height::Raised).toStdString());
    }
    if (!core.empty() && lettering.isStruck)
        appendStruck(out, text);
    else
        out += text;
}

} // namespace

void SharedTexts::append(std::string_view text, std::span<const TextRun> runs)
{
    constexpr size_t nodeBytes = 80;
    if (!runs.empty()) {
        m_runs.try_emplace(m_runs.end(), size(), runs.begin(), runs.end());
        m_runBytes += runs.size_bytes() + nodeBytes;
    }
    m_texts.append(text);
}

std::span<const TextRun> SharedTexts::runs(size_t index) const
{
    const auto found = m_runs.find(index);
    return found == m_runs.end() ? std::span<const TextRun>() : found->second;
}

CellText lettered(CellText cell, Lettering ofCell, std::span<const TextRun> runs, std::string& buffer)
{
    if (ofCell.isPlain() && runs.empty())
        return cell;
    buffer.clear();
    size_t start = 0;
    Lettering current = ofCell;
    for (size_t i = 0; i < runs.size() && runs[i].start < cell.text.size(); ++i) {
        const Lettering next = runs[i].lettering.value_or(ofCell);
        const bool isEmpty = i + 1 < runs.size() && runs[i + 1].start == runs[i].start;
        if (next == current || isEmpty || runs[i].start < start)
            continue;
        appendLettered(buffer, cell.text, start, runs[i].start, current);
        start = runs[i].start;
        current = next;
    }
    appendLettered(buffer, cell.text, start, cell.text.size(), current);
    return buffer == cell.text ? cell : CellText{buffer};
}

} // namespace cupel
