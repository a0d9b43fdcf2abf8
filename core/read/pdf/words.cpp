#include "core/read/pdf/words.h"
#include "core/base/text.h"
#include "core/read/workbook/lettering.h"
#include <QRegularExpression>

namespace cupel::pdf {
namespace {

QRectF turned(QRectF box, QSizeF page, int turns)
{
    for (; turns > 0; --turns, page.transpose())
        box = {page.height() - box.bottom(), box.left(), box.height(), box.width()};
    return box;
}

/// Three narrow letters across are taller than wide too, but not by this much.
bool isPlainlyUpright(const PrintedWord& word)
{
    return word.text.size() > 2 &&
           word.box.height() > word.box.width() * std::max(1.1, 4.9 / static_cast<double>(word.text.size())) &&
           word.box.width() > 2;
}

bool shareColumn(const PrintedWord& a, const PrintedWord& b)
{
    return std::abs(a.box.left() - b.box.left()) < 0.1 && std::abs(a.box.right() - b.box.right()) < 0.1 &&
           Stretch{a.box.top(), a.box.bottom()}.overlap({b.box.top(), b.box.bottom()}) > -0.6 * a.box.width();
}

void turnUpright(PrintedPage& page)
{
    int upright = 0;
    int rising = 0;
    for (size_t i = 0; i < page.words.size(); ++i) {
        const PrintedWord& word = page.words[i];
        upright += isPlainlyUpright(word) ? 1 : word.text.size() > 3 ? -1 : 0;
        if (i > 0 && isPlainlyUpright(word) && shareColumn(page.words[i - 1], word))
            rising += word.box.top() < page.words[i - 1].box.top() ? 1 : -1;
    }
    if (upright <= 0)
        return;
    page.turns = rising >= 0 ? 1 : 3;
    for (PrintedWord& word : page.words) {
        word.box = asRead(word.box, page);
        word.size = word.box.height();
    }
    std::vector<Ruling> level;
    std::vector<Ruling> standing;
    for (const Ruling& rule : page.upright) {
        const QRectF box = asRead({rule.at, rule.along.from, 0, rule.along.length()}, page);
        level.push_back({box.top(), acrossOf(box)});
    }
    for (const Ruling& rule : page.level) {
        const QRectF box = asRead({rule.along.from, rule.at, rule.along.length(), 0}, page);
        standing.push_back({box.left(), {box.top(), box.bottom()}});
    }
    page.level = std::move(level);
    page.upright = std::move(standing);
}

/// Words that still run up the page, as narrow headers do, become one word for each line.
void joinUprightWords(std::vector<PrintedWord>& words)
{
    std::vector<PrintedWord> joined;
    for (size_t first = 0, end = 0; first < words.size(); first = end) {
        for (end = first + 1; end < words.size() && shareColumn(words[end - 1], words[end]);)
            ++end;
        const std::span run(words.data() + first, end - first);
        if (std::ranges::none_of(run, isPlainlyUpright)) {
            joined.insert(joined.end(), run.begin(), run.end());
            continue;
        }
        PrintedWord& whole = joined.emplace_back(PrintedWord{.size = run.front().box.width()});
        for (const PrintedWord& word : run) {
            whole.box |= word.box;
            whole.text += (whole.text.isEmpty() ? "" : " ") + word.text;
        }
    }
    words = std::move(joined);
}

Lettering::Height heightBeside(const PrintedWord& mark, const PrintedWord& word)
{
    const double rise = word.box.bottom() - mark.box.bottom();
    if (mark.size > 1.05 * word.size || mark.text.size() > 8 || mark.box.bottom() < word.box.top() ||
        mark.box.top() > word.box.bottom())
        return Lettering::Height::Normal;
    if (rise > 0.2 * word.size && mark.box.top() < word.box.top() + 0.15 * word.size)
        return Lettering::Height::Raised;
    return mark.size < 0.87 * word.size && rise < 0.02 * word.size ? Lettering::Height::Lowered
                                                                   : Lettering::Height::Normal;
}

/// Poppler ends a word where the size or the baseline changes, and may give the rest much later.
void joinMarks(std::vector<PrintedWord>& words)
{
    std::ranges::sort(words, {}, [](const PrintedWord& word) { return word.box.left(); });
    for (auto word = words.begin(); word != words.end(); ++word) {
        if (word->text.isEmpty() || word->size != word->box.height())
            continue;
        PrintedWord base = *word;
        std::string text = word->text.toStdString();
        TextRuns runs;
        for (auto next = std::ranges::lower_bound(word + 1, words.end(), word->box.right() - 0.25 * base.size, {},
                                                  [](const PrintedWord& one) { return one.box.left(); });
             next != words.end() && next->box.left() < word->box.right() + 0.42 * base.size; ++next) {
            if (next->text.isEmpty() || next->box.top() > base.box.bottom() || next->box.bottom() < base.box.top())
                continue;
            const Lettering::Height height = heightBeside(*next, base);
            const bool touches = next->box.left() < word->box.right() + 0.09 * base.size &&
                                 std::abs(next->box.left() - word->box.right()) < 0.2 * base.size;
            if (runs.empty() && heightBeside(base, *next) == Lettering::Height::Raised &&
                base.size < 0.87 * next->size) {
                runs.push_back({0, Lettering{Lettering::Height::Raised}});
                base = *next;
            } else if (!(height == Lettering::Height::Raised && next->size < 0.87 * base.size) &&
                       (!touches || (height == Lettering::Height::Normal &&
                                     std::abs(next->box.bottom() - base.box.bottom()) > 0.2 * base.size))) {
                continue;
            }
            runs.push_back({text.size(), Lettering{heightBeside(*next, base)}});
            text += std::exchange(next->text, {}).toStdString();
            word->box.setRight(next->box.right());
        }
        std::string buffer;
        *word = {QRectF(word->box.left(), base.box.top(), word->box.width(), base.size),
                 toQString(lettered({text}, {}, runs, buffer).text), base.size};
    }
}

void dropLeaders(PrintedPage& page)
{
    static const QRegularExpression dashes(R"(^[-=_+|─═┼]{5,}$)");
    static const QRegularExpression leader(R"([.…·_]{4,}$|…{2,}$)");
    for (size_t i = 0; i < page.words.size(); ++i) {
        PrintedWord& word = page.words[i];
        const auto isDot = [&](size_t index) {
            return index < page.words.size() && page.words[index].text == "." &&
                   page.words[index].box.top() == word.box.top();
        };
        size_t end = i;
        while (isDot(end) && page.words[end].box.left() < page.words[std::max(i + 1, end) - 1].box.right() + word.size)
            ++end;
        if (end - i > 2) {
            for (; i < end; ++i)
                page.words[i].text.clear();
            --i;
        } else if (word.text == "|" || word.text == "│") {
            page.upright.push_back(
                {word.box.center().x(), {word.box.top() - 0.4 * word.size, word.box.bottom() + 0.4 * word.size}});
            word.text.clear();
        } else if (word.text.size() > 4 && word.text.contains(dashes)) {
            page.level.push_back({word.box.center().y(), acrossOf(word.box)});
            word.text.clear();
        } else if (const qsizetype start =
                       word.text.size() > 1 && !word.text.back().isLetterOrNumber() ? word.text.indexOf(leader) : -1;
                   start >= 0) {
            const double dots = static_cast<double>(word.text.size() - start);
            word.box.setWidth(word.box.width() * static_cast<double>(start) /
                              (static_cast<double>(start) + 0.55 * dots));
            word.text.truncate(start);
        }
    }
}

} // namespace

QRectF asShown(const QRectF& box, const PrintedPage& page)
{
    return turned(box, page.turnedSize(), (4 - page.turns) % 4);
}

QRectF asRead(const QRectF& box, const PrintedPage& page)
{
    return turned(box, page.size, page.turns);
}

void tidyWords(PrintedPage& page)
{
    const auto isGone = [](const PrintedWord& word) { return word.text.isEmpty(); };
    turnUpright(page);
    dropLeaders(page);
    std::erase_if(page.words, isGone);
    joinUprightWords(page.words);
    joinMarks(page.words);
    std::erase_if(page.words, isGone);
}

} // namespace cupel::pdf
