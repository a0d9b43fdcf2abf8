#include "core/bronze/feeds.h"

#include "core/base/text.h"
#include "core/bronze/feed_shapes.h"
#include "core/read/layout/fields.h"
#include "core/read/layout/header.h"

#include <QRegularExpression>
#include <QSet>

namespace cupel {
namespace {

constexpr double leastLikeness = 0.5;
constexpr int64_t mostLinesAbove = 300;

QSet<QString> foldedNames(const QStringList& header)
{
    QSet<QString> names;
    for (const QString& name : header)
        names << foldName(name);
    names.remove(QString());
    return names;
}

/// From 0 to 1. Tables with no header can only be told by their width.
double likeness(const QStringList& a, const QStringList& b)
{
    const QSet<QString> first = foldedNames(a);
    const QSet<QString> second = foldedNames(b);
    if (first.isEmpty() && second.isEmpty())
        return a.size() == b.size() ? 1 : 0;
    return 2.0 * static_cast<double>((first & second).size()) / static_cast<double>(first.size() + second.size());
}

/// Values across the top change from file to file, and a form without labels must fit exactly.
double likenessTo(const Feed& feed, const QStringList& header)
{
    if (feed.header == header || (feed.layout && feed.layout->shape.formLines > 0))
        return feed.header == header ? 1 : 0;
    const auto beside = namesBesideValues(feed, header);
    return std::max(likeness(feed.header, header), beside ? likeness(beside->first, beside->second) : 0);
}

/// What a line is remembered by: its first cell, less the numbers and dates in a phrase. Empty for a code such as
/// S-104, because leaving out one sample says nothing about the next file.
QString labelOf(const Line& line)
{
    static const QRegularExpression digits("[0-9]+");
    const QString label = toQString(line.label()).simplified().toLower();
    const bool isPhrase = line.kinds[line.firstFilled] == CellKind::Word && line.filled <= 2 && label.contains(' ');
    return isPhrase || !label.contains(digits) ? QString(label).replace(digits, "#") : QString();
}

/// The table's first and last lines, where comments and footers are.
std::vector<Line> edgeLines(const SheetView& sheet, const Layout& layout)
{
    const int64_t size = sampleSize(sheet, layout);
    const int64_t first = layout.firstRecordLine();
    const int64_t end = sheet.endLine(layout);
    std::vector<Line> lines = readLines(sheet, layout, first, first + size);
    std::ranges::move(readLines(sheet, layout, std::max(first + size, end - size), end), std::back_inserter(lines));
    return lines;
}

/// The layout with every lane of the sheet, less the titles over a transposed table.
Layout widened(Layout layout)
{
    layout.firstLane = layout.isTransposed ? layout.firstLane : 0;
    layout.endLane = Area::open;
    return layout;
}

QStringList namesOutside(const SheetView& sheet, const Layout& layout)
{
    const Layout whole = widened(layout);
    QStringList names = headerNames(sheet, whole);
    const qsizetype first = std::min<qsizetype>(names.size(), layout.firstLane - whole.firstLane);
    names.remove(first, std::min<qsizetype>(names.size() - first, layout.endLane - layout.firstLane));
    names.removeAll(QString());
    return names;
}

struct Fit {
    const Feed* feed = nullptr;
    /// The feed's layout, moved down or up to where its header now is.
    Layout layout;
    int64_t shift = 0;
    double likeness = 0;
};

Fit fitForm(const SheetView& sheet, const Feed& feed, const Layout& taught)
{
    Layout layout = taught;
    layout.firstLine = taught.shape.formLines > 0 ? taught.firstLine : 0;
    layout.endLine = Area::open;
    if (!settleForm(sheet, {.blockFields = feed.header, .formLines = taught.shape.formLines}, layout))
        return {};
    return {&feed, layout, layout.firstLine - taught.firstLine, likenessTo(feed, identifyingNames(sheet, layout))};
}

Fit fitHeader(const SheetView& sheet, const Feed& feed, const Layout& taught)
{
    Fit best;
    const Area area = taught.area();
    const int64_t rows = taught.headerLines == 0 ? 0 : std::min(sheet.grid.rowCount, area.firstRow + mostLinesAbove);
    for (int64_t row = 0; row < rows && best.likeness < 1; ++row) {
        if (sheet.grid.isIdle(row))
            continue;
        const int64_t shift = row - area.firstRow;
        const bool keepsEnd = taught.isTransposed && area.endRow != Area::open;
        Layout layout = taught;
        layout.setArea({row, keepsEnd ? area.endRow + shift : Area::open, area.firstColumn, area.endColumn});
        if (!taught.isTransposed && taught.unitLine != Layout::noLine)
            layout.unitLine = std::max(Layout::noLine, taught.unitLine + shift);
        if (const double score = likenessTo(feed, headerNames(sheet, layout)); score > best.likeness)
            best = {&feed, layout, shift, score};
    }
    if (taught.headerLines > 0 || std::ssize(feed.header) != sheet.endLane(taught) - taught.firstLane)
        return best;
    // With no names to go by, the table is where it would be proposed, unless that plainly has a header.
    Layout frame = taught;
    frame.endLine = Area::open;
    const std::vector<Line> lines = readLines(sheet, frame, 0, sampleSize(sheet, frame));
    if (const Lines table = lines.empty() ? Lines() : Lines(lines).subspan(findHeader(lines));
        !table.empty() && contrastOf(table) == 0) {
        best = {&feed, taught, table.front().index - taught.firstLine, leastLikeness};
        best.layout.firstLine = table.front().index;
        best.layout.endLine = Area::open;
    }
    return best;
}

/// The layout that detection gives once the header's place is known.
Result<std::vector<Layout>> proposeUnder(const SheetView& sheet, const Layout& known, const ShapeRequest& shape)
{
    Layout frame = known;
    frame.endLine = Area::open;
    return detectLayouts(sheet, {.range = frame.area(),
                                 .isTransposed = known.isTransposed,
                                 .headerLine = known.headerLines == 0 ? 0 : known.firstLine + 1,
                                 .headerLines = known.headerLines,
                                 .unitLine = known.unitLine + 1,
                                 .shape = shape});
}

/// The feed's table, and then any others among its blocks.
Result<std::vector<Layout>> completed(const SheetView& sheet, const Fit& fit)
{
    Layout layout = fit.layout;
    if (!foldedNames(fit.feed->namesOutside).contains(foldedNames(namesOutside(sheet, layout))))
        layout = widened(layout);
    // This file may have a record where the last had its units.
    for (const Line& line : readLines(sheet, layout, std::max<int64_t>(0, layout.unitLine), layout.unitLine + 1))
        if (!line.isUnits() && (toQString(line.label()) != fit.feed->unitLabel || line.count(CellKind::Value) > 0))
            layout.unitLine = Layout::noLine;
    // A shape that no longer fits is asked about again.
    const Result<std::vector<Layout>> shaped = proposeUnder(sheet, layout, refittedShape(sheet, *fit.feed, layout));
    CUPEL_ASSIGN(std::vector<Layout> proposed, shaped ? shaped : proposeUnder(sheet, layout, {}));
    layout.shape = proposed.empty() ? Shape() : proposed.front().shape;
    if (layout.shape.hasBlocks)
        std::tie(layout.firstLine, layout.headerLines) =
            std::pair(proposed.front().firstLine, proposed.front().headerLines);
    layout.endLine = proposed.empty() ? Area::open : proposed.front().endLine;
    layout.leftOut = proposed.empty() ? std::vector<int64_t>() : proposed.front().leftOut;
    for (const Line& line : edgeLines(sheet, layout)) {
        const QString label = labelOf(line);
        if (!label.isEmpty() && label == fit.feed->endLabel)
            layout.endLine = std::min(layout.endLine, line.index);
        if (fit.feed->leftOutLabels.contains(label) || fit.feed->keptLabels.contains(label))
            layout.setLeftOut(line.index, fit.feed->leftOutLabels.contains(label));
    }
    const std::vector<Field> above = layout.fields.empty() ? std::vector<Field>() : fieldsAbove(sheet, layout);
    std::erase_if(layout.fields, [&](Field& field) {
        const auto same =
            std::ranges::find(above, foldName(field.name), [](const Field& f) { return foldName(f.name); });
        if (same != above.end()) {
            field = *same;
            return false;
        }
        // With no label to go by, the cell is only trusted while nothing has moved.
        return field.isLabelled || fit.shift != 0;
    });
    proposed.resize(layout.shape.otherTables.empty() ? 1 : proposed.size());
    proposed.front() = layout;
    return proposed;
}

} // namespace

bool overlap(const SheetView& sheet, const Layout& first, const Layout& second)
{
    const auto isAmongBlocks = [&](const Layout& table, const Layout& blocks) {
        return !blocks.shape.otherTables.empty() && table.firstLine >= blocks.shape.otherTables.front() &&
               headerNames(sheet, table) != headerNames(sheet, blocks);
    };
    const Area a = first.area();
    const Area b = second.area();
    return a.firstRow < b.endRow && b.firstRow < a.endRow && a.firstColumn < b.endColumn &&
           b.firstColumn < a.endColumn && !isAmongBlocks(first, second) && !isAmongBlocks(second, first);
}

std::vector<Feed> feedsOf(const Catalog& catalog, const QString& vendor)
{
    std::vector<Feed> feeds;
    std::ranges::copy_if(catalog.all<Feed>(), std::back_inserter(feeds), [&](const Feed& feed) {
        return feed.vendor.compare(vendor.trimmed(), Qt::CaseInsensitive) == 0;
    });
    return feeds;
}

const Feed* matchFeed(std::span<const Feed> feeds, const QStringList& header, const QString& sheet)
{
    const Feed* best = nullptr;
    std::pair<double, bool> bestScore{leastLikeness, false};
    for (const Feed& feed : feeds) {
        const std::pair score{likenessTo(feed, header), feed.sheet == sheet};
        // Leaving a table out is only repeated where there is no doubt that it is the same one.
        if (feed.dataset.isEmpty() && !score.second)
            continue;
        if (best ? score > bestScore : score.first >= leastLikeness)
            std::tie(best, bestScore) = std::pair(&feed, score);
    }
    return best;
}

Result<std::vector<Layout>> layoutsByFeeds(const SheetView& sheet, std::span<const Feed> feeds)
{
    std::vector<Fit> fits;
    for (const Feed& feed : feeds) {
        if (!feed.layout)
            continue;
        const Fit fit = (feed.layout->shape.isForm ? fitForm : fitHeader)(sheet, feed, *feed.layout);
        if (fit.likeness >= leastLikeness &&
            matchFeed(feeds, identifyingNames(sheet, fit.layout), sheet.grid.sheet) == &feed)
            fits.push_back(fit);
    }
    std::ranges::stable_sort(fits, std::greater(), &Fit::likeness);
    std::vector<Layout> layouts;
    const auto addIfApart = [&](const Layout& layout) {
        if (std::ranges::none_of(layouts, [&](const Layout& other) { return overlap(sheet, layout, other); }))
            layouts.push_back(layout);
    };
    std::vector<Layout> among;
    for (const Fit& fit : fits) {
        CUPEL_ASSIGN(const std::vector<Layout> found, completed(sheet, fit));
        addIfApart(found.front());
        among.insert(among.end(), found.begin() + 1, found.end());
    }
    std::ranges::for_each(among, addIfApart);
    CUPEL_ASSIGN(const std::vector<Layout> proposed, detectLayouts(sheet, {}));
    std::ranges::for_each(proposed, addIfApart);
    std::ranges::stable_sort(layouts, {}, [](const Layout& layout) { return layout.area().firstRow; });
    addOwnFields(sheet, layouts);
    return layouts;
}

void teachFeed(const SheetView& sheet, const Layout& layout, Feed& feed)
{
    feed.header = identifyingNames(sheet, layout);
    feed.sheet = sheet.grid.sheet;
    feed.layout = layout;
    feed.layout->likelyShape.clear();
    feed.namesOutside = namesOutside(sheet, layout);
    for (const Line& line : readLines(sheet, layout, std::max<int64_t>(0, layout.unitLine), layout.unitLine + 1))
        feed.unitLabel = toQString(line.label());
    const std::vector<Layout> proposed =
        proposeUnder(sheet, layout, requestFor(layout.shape)).value_or(std::vector<Layout>());
    const std::vector<Line> lines = edgeLines(sheet, layout);
    QStringList recordLabels;
    for (const Line& line : lines) {
        const QString label = labelOf(line);
        const bool isOut = layout.isLeftOut(line.index);
        if (!isOut)
            recordLabels << label;
        if (label.isEmpty() || isOut == (!proposed.empty() && proposed.front().isLeftOut(line.index)))
            continue;
        (isOut ? feed.keptLabels : feed.leftOutLabels).removeAll(label);
        (isOut ? feed.leftOutLabels : feed.keptLabels) << label;
    }
    // A label that records have too does not say which lines to leave out.
    feed.leftOutLabels.removeIf([&](const QString& label) { return recordLabels.contains(label); });
    feed.leftOutLabels.removeDuplicates();
    feed.keptLabels.removeDuplicates();

    Layout rest = layout;
    rest.endLine = Area::open;
    const std::vector<Line> after = readLines(sheet, rest, layout.endLine, layout.endLine + 20);
    feed.endLabel = after.empty() || recordLabels.contains(labelOf(after.front())) ? QString() : labelOf(after.front());
}

} // namespace cupel
