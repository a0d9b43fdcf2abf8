#include "core/read/pdf/page_text.h"
#include "core/base/word_list.h"
#include "core/read/pdf/words.h"
#include <QRegularExpression>
#include <map>
#include <set>

namespace cupel::pdf {
namespace {

bool isGarbled(const PrintedWord& word)
{
    const auto odd = std::ranges::count_if(word.text, [](QChar c) {
        return c == QChar::ReplacementCharacter || c.category() == QChar::Other_Control ||
               c.category() == QChar::Other_PrivateUse;
    });
    // One sign of a font's own is a bullet.
    return odd > (word.text.size() == 1 && word.text.front().category() == QChar::Other_PrivateUse ? 1 : 0);
}

std::vector<QRectF> undecodedOn(const PrintedPage& page)
{
    constexpr double band = 8;
    std::vector<QRectF> places;
    std::map<int, std::vector<QRectF>> bands;
    for (const PrintedWord& word : page.words) {
        if (isGarbled(word))
            places.push_back(word.box);
        const QRectF box = word.box.adjusted(-2, -3, 2, 3) & QRectF({}, page.size);
        for (int index = static_cast<int>(box.top() / band); index <= static_cast<int>(box.bottom() / band); ++index)
            bands[index].push_back(box);
    }
    for (const QPointF letter : page.letters)
        if (QRectF({}, page.size).contains(letter) &&
            std::ranges::none_of(bands[static_cast<int>(letter.y() / band)],
                                 [&](const QRectF& box) { return box.contains(letter); }))
            places.emplace_back(letter, QSizeF(1, 1));
    return places;
}

bool isPageMark(const QString& text)
{
    static const QRegularExpression mark = WordList("page numbers").pattern("^%1$");
    return text.contains(mark);
}

struct MarginLine {
    QString text;
    QRectF box;
    bool isSetOff = false;
};

/// Takes the page's numbers out, and gives the lines near its foot.
std::vector<MarginLine> footOf(TidyPage& page)
{
    const double height = page.printed.turnedSize().height();
    std::vector<PrintedWord>& words = page.printed.words;
    const PrintedLines lines = linesOf(words, Rulings());
    std::vector<MarginLine> foot;
    for (size_t i = 0; i < lines.size(); ++i) {
        const bool isLow = lines[i].box.top() > 0.84 * height;
        if (!isLow && lines[i].box.bottom() > 0.15 * height)
            continue;
        MarginLine line{{},
                        lines[i].box,
                        i > 0 && (gapBetween(lines[i - 1], lines[i]) > 1.5 || (!foot.empty() && foot.back().isSetOff))};
        for (const WordRun& run : lines[i].runs) {
            const bool isBareNumber = lines[i].runs.size() == 1 && run.text.size() < 4 &&
                                      run.kind == WordRun::Kind::Number && i + 1 == lines.size() && line.isSetOff;
            if (isPageMark(run.text) || isBareNumber)
                std::erase_if(words, [&](const PrintedWord& word) { return run.box.contains(word.box.center()); });
            else
                line.text += (line.text.isEmpty() ? "" : " ") + run.text;
        }
        if (isLow)
            foot.push_back(line);
    }
    return foot;
}

} // namespace

TidyPage tidied(PrintedPage page)
{
    TidyPage tidy;
    tidy.undecoded = undecodedOn(page);
    tidy.isFromOcr = page.pictureShare > 0.3 && page.letters.size() < page.words.size() / 2;
    page.letters = {};
    tidyWords(page);
    for (QRectF& place : tidy.undecoded)
        place = asRead(place, page);
    tidy.rules = {Rulings(std::move(page.level)), Rulings(std::move(page.upright))};
    applyStrokes(page.words, tidy.rules.level);
    tidy.printed = std::move(page);
    return tidy;
}

QStringList takeFurniture(std::vector<TidyPage>& pages)
{
    // A time of printing may differ from page to page. Other figures may not, or a last row would pass for a footer.
    static const QRegularExpression time(R"(\d+:\d\d(?::\d\d)?)");
    const auto keyOf = [](const MarginLine& line) { return QString(line.text).remove(time); };
    std::vector<std::vector<MarginLine>> feet;
    std::map<QString, std::pair<size_t, size_t>> counts;
    for (TidyPage& page : pages)
        for (const MarginLine& line : feet.emplace_back(footOf(page))) {
            ++counts[keyOf(line)].first;
            counts[keyOf(line)].second += line.isSetOff ? 1 : 0;
        }
    QStringList taken;
    std::set<QString> seen;
    for (size_t i = 0; i < pages.size(); ++i)
        for (const MarginLine& line : feet[i]) {
            const auto [count, setOff] = counts[keyOf(line)];
            if (count < 2 || setOff == 0 || count * 2 < pages.size())
                continue;
            std::erase_if(pages[i].printed.words,
                          [&](const PrintedWord& word) { return line.box.contains(word.box.center()); });
            if (seen.insert(keyOf(line)).second)
                taken << line.text;
        }
    return taken;
}

} // namespace cupel::pdf
