#include "core/bronze/feed_shapes.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/header.h"
#include "core/read/shape/across_guesses.h"

#include <QSet>

namespace cupel {
namespace {

const QRegularExpression& namesBesideValuesPattern()
{
    static const QRegularExpression pattern = WordList("names beside values across").pattern();
    return pattern;
}

/// Tells the headers that are values to a feed.
class ValueHeaders {
public:
    explicit ValueHeaders(const Feed& feed)
    {
        const Across& across = feed.layout->shape.across;
        for (qsizetype i = 0; i < feed.header.size(); ++i) {
            const int64_t lane = feed.layout->firstLane + i;
            if (std::ranges::binary_search(across.lanes, lane))
                m_patterns << patternFor(feed.header[i]);
            else
                m_others << feed.header[i];
        }
    }

    const QStringList& others() const { return m_others; }
    bool contains(const QString& name) const
    {
        // MW-3A is one more well, and Apr (est.) one more month.
        static const QRegularExpression addition(R"((?<=#)[a-z]{1,2}$|(?<=[*#]) ?(?:\([a-z.]{1,12}\)|[*†])$)");
        if (name.isEmpty() || m_others.contains(name, Qt::CaseInsensitive))
            return false;
        QString pattern = patternFor(name);
        return m_patterns.contains(pattern) ||
               (!name.contains(namesBesideValuesPattern()) && m_patterns.contains(pattern.remove(addition)));
    }
    /// Whether its values are names, so that no pattern tells the next one.
    bool areWords() const
    {
        return std::ranges::none_of(
            m_patterns, [](const QString& pattern) { return pattern.contains('*') || pattern.contains('#'); });
    }

private:
    static QString patternFor(const QString& name)
    {
        // A line of records is tried as the header too, and its numbers should cost little.
        constexpr qsizetype digitsOfYear = 4;
        bool isNumber = false;
        name.toDouble(&isNumber);
        return isNumber && (name.contains('.') || name.size() < digitsOfYear) ? "#" : generalisedHeader(name).toLower();
    }

    QSet<QString> m_patterns;
    QStringList m_others;
};

/// A lane without a name is taken to have stayed where it was.
Lanes movedLanes(const Lanes& lanes, const Feed& feed, const QStringList& names, int64_t firstLane)
{
    Lanes moved;
    for (const int64_t lane : lanes) {
        const int64_t offset = lane - feed.layout->firstLane;
        const QString name = foldName(feed.header.value(offset));
        if (foldName(names.value(offset)) == name)
            moved.push_back(firstLane + offset);
        else if (const auto same = std::ranges::find(names, name, [](const QString& one) { return foldName(one); });
                 !name.isEmpty() && same != names.end())
            moved.push_back(firstLane + (same - names.begin()));
    }
    std::ranges::sort(moved);
    return moved;
}

/// Where the values are names, such as those of sites, a new one is known by its place and by what is under it.
void addNewValues(const SheetView& sheet, const Layout& layout, const ValueHeaders& values, Lanes& lanes)
{
    Layout plain = layout;
    plain.shape = {};
    const QStringList names = headerNames(sheet, plain);
    const std::vector<Line> records = firstRecords(sheet, plain);
    const auto profileOf = [&](int64_t lane) {
        std::vector<std::string_view> cells;
        for (const Line& line : records)
            cells.emplace_back(line.cells[lane - layout.firstLane]);
        return LaneProfile(cells);
    };
    const auto isNew = [&](int64_t lane, int64_t beside) {
        const QString name = names.value(lane - layout.firstLane);
        return !name.isEmpty() && !values.others().contains(name, Qt::CaseInsensitive) &&
               !name.contains(namesBesideValuesPattern()) && !std::ranges::binary_search(lanes, lane) &&
               (profileOf(lane).filled == 0 || profileOf(lane).holdsNumbers() == profileOf(beside).holdsNumbers());
    };
    for (size_t i = 0; i < lanes.size(); ++i)
        if (isNew(lanes[i] + 1, lanes[i]))
            lanes.insert(lanes.begin() + static_cast<ptrdiff_t>(i) + 1, lanes[i] + 1);
    while (!lanes.empty() && isNew(lanes.front() - 1, lanes.front()))
        lanes.insert(lanes.begin(), lanes.front() - 1);
}

} // namespace

QStringList identifyingNames(const SheetView& sheet, const Layout& layout)
{
    if (!layout.shape.isForm)
        return headerNames(sheet, layout);
    Layout top = layout;
    top.endLine = std::min(layout.endLine, layout.firstLine + sampleSize(sheet, layout));
    const Arrangement form = arrange(sheet, top);
    QStringList names;
    for (int attribute = 0; attribute < std::ssize(form.attributes); ++attribute) {
        names << form.attributes[attribute].name;
        // Lines without labels would fit any text.
        if (const Spot spot = form.spotOf(0, attribute); layout.shape.formLines > 0 && spot.exists())
            names.back() +=
                isValue(kindOf(trimmed(sheet.cell(layout.cellAt(spot.line, spot.lane))))) ? " value" : " text";
    }
    return names;
}

std::optional<std::pair<QStringList, QStringList>> namesBesideValues(const Feed& feed, const QStringList& header)
{
    if (!feed.layout || !feed.layout->shape.across.isSet())
        return std::nullopt;
    const ValueHeaders values(feed);
    QStringList others = header;
    if (others.removeIf([&](const QString& name) { return values.contains(name); }) == 0)
        return std::nullopt;
    return std::pair(values.others(), others);
}

ShapeRequest refittedShape(const SheetView& sheet, const Feed& feed, const Layout& layout)
{
    ShapeRequest request = requestFor(feed.layout->shape);
    Shape& shape = request.shape;
    const QStringList names = headerNames(sheet, layout);
    if (names == feed.header && layout.firstLane == feed.layout->firstLane)
        return request;
    for (Lanes* lanes :
         {&shape.filledLanes, &shape.headings.lanes, &shape.headings.lanesBeside, &shape.headings.lanesOfTotals})
        *lanes = movedLanes(*lanes, feed, names, layout.firstLane);
    if (!shape.across.isSet())
        return request;
    const ValueHeaders values(feed);
    shape.across.lanes.clear();
    for (qsizetype i = 0; i < names.size(); ++i)
        if (values.contains(names[i]))
            shape.across.lanes.push_back(layout.firstLane + i);
    if (values.areWords())
        addNewValues(sheet, layout, values, shape.across.lanes);
    // Totals are found anew, since a quarter's or a year's may have come.
    request.namesTotals = false;
    return request;
}

} // namespace cupel
