#include "core/read/pdf/printed_lines.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/read/workbook/lettering.h"
#include <QRegularExpression>
#include <set>

namespace cupel::pdf {
namespace {

WordRun::Kind kindOfRun(const QString& text)
{
    static const QRegularExpression year(
        R"(^(?:19|20)\d\d(?:[-–/](?:19|20)?\d\d)?[*\x{b2}\x{b3}\x{b9}\x{2070}-\x{2079}]*$)");
    static const QRegularExpression number(
        R"(^[(\[]?(?:[<>≤≥~±]=? ?)?[-+−–]? ?[$£€¥]? ?[-−]?(?:\d{1,3}(?: \d{3})+|\d[\d,'’]*|(?=[.,]\d))(?:[.,]\d+)*(?:[eE][-+]?\d+)? ?[%€]?[)\]]?)"
        R"((?: ?[A-Z*†‡#+]{1,3}|[\x{b2}\x{b3}\x{b9}\x{2070}-\x{207f}\x{2b0}-\x{2e4}\x{1d2c}-\x{1dbb},]+)?$)");
    static const QRegularExpression standIn = WordList("printed in place of a number").pattern("^%1$");
    const QString plain = QString(text).remove(QChar(0x336));
    if (plain.size() > 40)
        return WordRun::Kind::Words;
    if (std::ranges::none_of(plain, [](QChar c) { return c.isDigit(); }))
        return plain.contains(standIn) ? WordRun::Kind::Value : WordRun::Kind::Words;
    if (plain.contains(year))
        return WordRun::Kind::Year;
    if (plain.contains(number) && (plain.count('.') < 2 || plain.section('.', 1, 1).size() == 3))
        return WordRun::Kind::Number;
    return kindOf(QString(plain).replace(u'–', '-').toStdString()) == CellKind::Value ? WordRun::Kind::Value
                                                                                      : WordRun::Kind::Words;
}

double baselineOf(const PrintedWord& word)
{
    return word.box.bottom() - 0.2 * word.size;
}
double letterWidthOf(const PrintedWord& word)
{
    return word.box.width() / static_cast<double>(word.text.size());
}

/// Whether all letters are as wide as each other, so that a space is wide too.
bool isTypewritten(std::span<const PrintedWord> words)
{
    std::vector<double> widths;
    for (const PrintedWord& word : words)
        if (word.text.front().isLetter())
            widths.push_back(letterWidthOf(word) / word.size);
    const double usual = medianOf(widths);
    return widths.size() > 3 && std::ranges::count_if(widths, [&](double width) {
                                    return std::abs(width - usual) < 0.005;
                                }) > std::ssize(widths) * 8 / 10;
}

/// Decides where the runs of one line end.
struct RunSplitter {
    std::span<const PrintedWord> words;
    bool hasWideSpaces = false;

    double gapBefore(size_t i) const { return words[i].box.left() - words[i - 1].box.right(); }

    /// Justified prose has the same wide space between all its words.
    bool isStretchedSpace(size_t i) const
    {
        const auto isAlike = [&](size_t other) {
            return std::abs(gapBefore(other) - gapBefore(i)) < 0.03 * gapBefore(i) + 0.1;
        };
        size_t first = i;
        size_t end = i;
        while (first > 1 && isAlike(first - 1))
            --first;
        while (end < words.size() && isAlike(end))
            ++end;
        const auto lowerCase = std::ranges::count_if(
            words.subspan(first, end - first), [](const PrintedWord& word) { return word.text.front().isLower(); });
        return gapBefore(i) < 1.6 * words[i].size && end - first >= 3 && lowerCase >= 2;
    }

    bool endsBefore(size_t i) const
    {
        static const QRegularExpression sign(R"(^(?:[<>≤≥$£€]|[<>]=)$)");
        static const QRegularExpression bullet(R"(^[•▪■●○◦►➢✓·\x{e000}-\x{f8ff}]$)");
        static const QRegularExpression figure(R"(^[-−<>$(]?[\d.,]*\d[%)]?$)");
        static const QRegularExpression thousands(R"(^[-−<>$(]?\d{1,3} \d{3}(?:\D|$))");
        const PrintedWord& left = words[i - 1];
        const PrintedWord& right = words[i];
        const double size = std::min(left.size, right.size);
        const double gap = gapBefore(i);
        if (left.size != left.box.height() || right.size != right.box.height())
            return gap > 0.35 * size;
        if (left.text.size() <= 2 &&
            (left.text.contains(bullet) || (left.text.contains(sign) && right.text.contains(figure))))
            return gap > 6 * size;
        const double space = hasWideSpaces ? 1.5 * letterWidthOf(left) : 0.52 * size;
        if (left.text.back().isDigit() && left.text.contains(figure) && right.text.contains(figure))
            return gap > 0.7 * space || !(left.text + ' ' + right.text).contains(thousands);
        const bool isAfterSentence = left.text.size() > 3 && left.text.endsWith('.') &&
                                     left.text[left.text.size() - 2].isLower() && right.text.front().isUpper();
        return gap > (isAfterSentence ? 1.5 * space : space) && !isStretchedSpace(i);
    }
};

} // namespace

double medianOf(std::vector<double> values)
{
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

bool goesOn(const QString& before, const QString& text)
{
    static const QRegularExpression open = WordList("ends of unfinished lines").pattern("%1$");
    // pH and p-Xylene start a line of their own.
    static const QRegularExpression rest(R"(^(?:\(|\p{Ll}{2}[\p{Ll} ,.)/]|\p{Ll}{1,2}$|[&/]))");
    return text.contains(rest) || before.contains(open) || before.count('(') > before.count(')');
}

WordRun::WordRun(std::span<const PrintedWord> all) : words(all.begin(), all.end())
{
    for (const PrintedWord& word : words) {
        box |= word.box;
        text += (text.isEmpty() ? "" : " ") + word.text;
    }
    kind = kindOfRun(text);
}

PrintedLine::PrintedLine(std::vector<WordRun> all) : runs(std::move(all))
{
    std::vector<double> sizes;
    std::vector<double> bottoms;
    for (const WordRun& run : runs)
        for (const PrintedWord& word : run.words) {
            sizes.push_back(word.size);
            bottoms.push_back(word.box.bottom());
        }
    size = medianOf(sizes);
    box = {runs.front().box.left(), medianOf(bottoms) - size, runs.back().box.right() - runs.front().box.left(), size};
}

QString PrintedLine::text() const
{
    QStringList texts;
    for (const WordRun& run : runs)
        texts << run.text;
    return texts.join(' ');
}

bool PrintedLine::hasValues() const
{
    std::set<int> years;
    int yearCount = 0;
    int names = 0;
    for (const WordRun& run : std::span(runs).subspan(1)) {
        // A header may have NA for sodium, or Pass.
        const bool mayBeName = run.text != "ND" && std::ranges::all_of(run.text, [](QChar c) { return c.isLetter(); });
        if (run.isValue() && (!mayBeName || int64_t{++names} * 3 >= std::ssize(runs) - 1))
            return true;
        if (run.kind == WordRun::Kind::Year) {
            years.insert(run.text.left(4).toInt());
            ++yearCount;
        }
    }
    // The years of a header differ, and are not far apart.
    const bool areAmounts = yearCount > 0 && runs.front().kind == WordRun::Kind::Words &&
                            (years.size() == 1 ? yearCount + 1 < std::ssize(runs) && *years.begin() % 50 == 0
                                               : *years.rbegin() - *years.begin() > 60);
    const WordRun& first = runs.front();
    return runs.size() > 1 && (areAmounts || first.kind == WordRun::Kind::Number ||
                               (first.kind == WordRun::Kind::Value && first.text.size() > 5));
}

PrintedLines linesOf(std::vector<PrintedWord> words, const Rulings& upright, std::span<const double> edges)
{
    const bool hasWideSpaces = isTypewritten(words);
    std::ranges::sort(words, {}, baselineOf);
    PrintedLines lines;
    for (auto first = words.begin(); first != words.end();) {
        const auto end = std::find_if(first + 1, words.end(), [&](const PrintedWord& word) {
            return baselineOf(word) - baselineOf(*first) > 0.36 * std::min(word.size, first->size);
        });
        std::ranges::sort(first, end, {}, [](const PrintedWord& word) { return word.box.left(); });
        const std::span<const PrintedWord> line(first, end);
        const RunSplitter splitter{line, hasWideSpaces};
        const auto isRuledOff = [&](size_t i) {
            const Stretch between{std::min(line[i - 1].box.right() - 1, line[i].box.left()), line[i].box.left() + 1};
            return upright.cross(between, line[i].box.center().y()) || std::ranges::any_of(edges, [&](double edge) {
                       return line[i - 1].box.center().x() < edge && edge <= line[i].box.center().x();
                   });
        };
        std::vector<WordRun> runs;
        for (size_t start = 0, i = 1; i <= line.size(); ++i)
            if (i == line.size() || isRuledOff(i) || splitter.endsBefore(i)) {
                runs.emplace_back(line.subspan(start, i - start));
                start = i;
            }
        lines.emplace_back(std::move(runs));
        first = end;
    }
    return lines;
}

void applyStrokes(std::vector<PrintedWord>& words, Rulings& level)
{
    std::ranges::sort(words, {}, [](const PrintedWord& word) { return word.box.bottom(); });
    for (const Ruling& rule : std::vector(level.all().begin(), level.all().end())) {
        std::vector<PrintedWord*> touched;
        Stretch reach{rule.along.to, rule.along.from};
        double inked = 0;
        for (auto word = std::ranges::lower_bound(words, rule.at - 1.5, {},
                                                  [](const PrintedWord& one) { return one.box.bottom(); });
             word != words.end() && word->box.bottom() < rule.at + 20; ++word)
            if (rule.at > word->box.top() + 0.3 * word->size && word->size == word->box.height() &&
                rule.along.overlap(acrossOf(word->box)) > 0.7 * word->box.width()) {
                touched.push_back(&*word);
                reach.take(acrossOf(word->box));
                inked += word->box.width();
            }
        const bool fitsWords = std::abs(reach.from - rule.along.from) < 3.5 && std::abs(reach.to - rule.along.to) < 3.5;
        std::erase_if(touched,
                      [&](const PrintedWord* word) { return rule.at > word->box.bottom() - 0.3 * word->size; });
        // A frame may pass behind its caption, but not through a row of cells.
        const bool isStroke = fitsWords || (touched.size() > 1 && inked < 0.7 * reach.length() &&
                                            reach.length() > 0.6 * rule.along.length());
        for (PrintedWord* word : isStroke ? touched : std::vector<PrintedWord*>()) {
            std::string buffer;
            const std::string text = word->text.toStdString();
            word->text = toQString(lettered({text}, {.isStruck = true}, {}, buffer).text);
        }
        if ((isStroke && !touched.empty()) || (fitsWords && inked > 0.8 * rule.along.length()))
            level.remove(rule);
    }
}

} // namespace cupel::pdf
