#include "core/read/pdf/drawn_tables.h"
#include "core/base/text.h"
#include "core/read/pdf/words.h"
#include <QRegularExpression>

namespace cupel::pdf {
namespace {

/// Where in the line the text starts, at a run's start, whatever its letter case and its spaces.
std::optional<double> startOf(const QString& text, const PrintedLine& line)
{
    const QString wanted = foldName(text).remove('|');
    QString rest;
    std::optional<double> start;
    for (auto run = line.runs.rbegin(); run != line.runs.rend() && !wanted.isEmpty(); ++run)
        if (rest.prepend(foldName(run->text).remove('|')).startsWith(wanted))
            start = run->box.left();
    return start;
}

/// The first words, as far as they would be the same in another report.
QString lastingStartOf(const QString& text)
{
    static const QRegularExpression changing(R"((?<=:).*|\s\S*\d.*)");
    return QString(text).remove(changing).section(' ', 0, 5);
}

std::vector<PrintedWord> wordsIn(const std::vector<PrintedWord>& words, const QRectF& area)
{
    std::vector<PrintedWord> inside;
    std::ranges::copy_if(words, std::back_inserter(inside),
                         [&](const PrintedWord& word) { return area.contains(word.box.center()); });
    return inside;
}

} // namespace

std::vector<PrintedTable> takeDrawnTables(TidyPage& page, const DrawnTable& drawn)
{
    std::vector<PrintedWord>& words = page.printed.words;
    const PrintedLines lines = linesOf(words, page.rules.upright);
    std::vector<PrintedTable> tables;
    for (auto first = lines.begin(); first != lines.end(); ++first) {
        const std::optional<double> start = startOf(drawn.header, *first);
        if (!start)
            continue;
        const auto end = std::find_if(first + 1, lines.end(), [&](const PrintedLine& line) {
            return startOf(drawn.until, line) || startOf(drawn.header, line);
        });
        const Stretch across = drawn.edges.empty() ? Stretch{*start - 20, page.printed.turnedSize().width()}
                                                   : Stretch{*start + drawn.edges.front(), *start + drawn.edges.back()};
        TableArea area{.box =
                           QRectF(QPointF(across.from, first->box.top()), QPointF(across.to, (end - 1)->box.bottom())),
                       .areEdgesGiven = drawn.edges.size() > 2};
        for (size_t i = 1; i + 1 < drawn.edges.size(); ++i)
            area.edges.push_back(*start + drawn.edges[i]);
        area.lines = linesOf(wordsIn(words, area.box), page.rules.upright, area.edges);
        if (area.lines.empty())
            continue;
        area.box.setBottom(area.lines.back().box.bottom());
        std::erase_if(words, [&](const PrintedWord& word) { return area.box.contains(word.box.center()); });
        tables.push_back(tableIn(std::move(area), page.rules));
    }
    return tables;
}

bool isSkipped(const TidyPage& page, const QStringList& skipped)
{
    static const QRegularExpression numbers(R"(^(\d{1,5})(?:-(\d{1,5}))?$)");
    const PrintedLines lines = skipped.isEmpty() ? PrintedLines() : linesOf(page.printed.words, page.rules.upright);
    return std::ranges::any_of(skipped, [&](const QString& text) {
        if (const QRegularExpressionMatch range = numbers.match(text); range.hasMatch())
            return page.printed.number >= range.captured(1).toInt() &&
                   page.printed.number <= range.captured(range.lastCapturedIndex()).toInt();
        return std::ranges::any_of(lines, [&](const PrintedLine& line) { return startOf(text, line).has_value(); });
    });
}

std::optional<DrawnTable> drawnTableAt(const TidyPage& page, const QRectF& area, const std::vector<QPointF>& edges)
{
    const QRectF box = asRead(area, page.printed);
    const PrintedLines inside = linesOf(wordsIn(page.printed.words, box), page.rules.upright);
    if (inside.empty())
        return std::nullopt;
    const double start = inside.front().box.left();
    DrawnTable drawn{lastingStartOf(inside.front().text()), {}, {box.left() - start, box.right() - start}};
    for (const QPointF edge : edges)
        drawn.edges.push_back(asRead({edge, QSizeF(0, 0)}, page.printed).left() - start);
    std::ranges::sort(drawn.edges);
    for (const PrintedLine& line : linesOf(page.printed.words, page.rules.upright))
        if (line.middle() > box.bottom() && drawn.until.isEmpty())
            drawn.until = lastingStartOf(line.runs.front().text);
    return drawn;
}

QString labelAt(const TidyPage& page, QPointF point)
{
    const QPointF place = asRead({point, QSizeF(0, 0)}, page.printed).topLeft();
    for (const PrintedLine& line : linesOf(page.printed.words, page.rules.upright))
        for (const WordRun& run : line.runs)
            if (run.box.contains(place))
                return lastingStartOf(run.text).remove(':');
    return {};
}

QStringList headingsOf(const TidyPage& page)
{
    constexpr size_t mostLines = 12;
    PrintedLines lines = linesOf(page.printed.words, page.rules.upright);
    lines.erase(lines.begin() + static_cast<ptrdiff_t>(std::min(lines.size(), mostLines)), lines.end());
    std::ranges::stable_sort(lines, std::greater(), [](const PrintedLine& line) { return std::round(line.size); });
    QStringList headings;
    for (const PrintedLine& line : lines)
        if (line.runs.front().text.front().isLetter())
            headings << lastingStartOf(line.runs.front().text);
    headings.removeDuplicates();
    return headings;
}

} // namespace cupel::pdf
