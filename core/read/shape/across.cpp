#include "core/read/shape/across.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/layout/header.h"
#include "core/read/layout/sums.h"
#include "core/read/shape/header_values.h"
#include "core/read/shape/sheet_lines.h"

#include <QHash>

#include <map>

namespace cupel {
namespace {

/// A part of a header's cell.
struct HeaderPart {
    HeaderCell cell;
    qsizetype start = 0;
    qsizetype length = 0;

    QString text() const { return cell.text.mid(start, length); }

    Placement placementIn(const Layout& layout) const
    {
        if (length <= 0)
            return {};
        return {static_cast<int>(cell.spot.line - layout.firstLine), cell.spot.lane - layout.firstLane,
                static_cast<size_t>(cell.text.first(start).toUtf8().size()),
                static_cast<size_t>(cell.text.mid(start + length).toUtf8().size())};
    }
};

/// What the header says of one lane.
struct LaneHeader {
    int64_t lane = 0;
    /// Empty where the groups have only one attribute.
    QString name;
    /// One for each line of the header, empty for that of the names.
    std::vector<HeaderPart> values;
    HeaderPart unit;
};

HeaderPart unitInBrackets(const HeaderCell& cell)
{
    static const QRegularExpression brackets(R"((?<=\S) *[(\[] *([^()\[\]]+?) *[)\]]$)");
    const QRegularExpressionMatch match = brackets.match(cell.text);
    return match.hasMatch() && looksLikeUnit(match.captured(1).toStdString())
               ? HeaderPart{cell, match.capturedStart(1), match.capturedLength(1)}
               : HeaderPart();
}

/// Takes the name out of the cell, by the longest pattern that fits it.
bool splitByNames(const QStringList& patterns, HeaderPart& part, QString& name)
{
    qsizetype longest = -1;
    const QString& text = part.cell.text;
    for (const QString& pattern : patterns) {
        const QString before = pattern.section('*', 0, 0);
        const QString after = pattern.section('*', 1);
        const qsizetype fixed = before.size() + after.size();
        const bool isBare = text.compare(nameOfPattern(pattern), Qt::CaseInsensitive) == 0;
        if (fixed <= longest || !(isBare || (fixed <= text.size() && text.startsWith(before, Qt::CaseInsensitive) &&
                                             text.endsWith(after, Qt::CaseInsensitive))))
            continue;
        longest = fixed;
        name = nameOfPattern(pattern);
        part.start = isBare ? 0 : before.size();
        part.length = isBare ? 0 : text.size() - fixed;
    }
    return longest >= 0;
}

std::vector<LaneHeader> headersOf(const SheetView& sheet, const Layout& layout, const Lanes& lanes)
{
    const Across& across = layout.shape.across;
    const std::vector<std::vector<HeaderCell>> cells = headerCellsOver(sheet, layout, lanes);
    std::vector<LaneHeader> headers;
    for (size_t i = 0; i < lanes.size() && layout.headerLines > 0; ++i) {
        LaneHeader header{lanes[i]};
        for (const HeaderCell& cell : cells[i])
            header.values.push_back({cell, 0, cell.text.size()});
        if (across.namesLine > 0 && across.namesLine <= layout.headerLines)
            header.name = std::exchange(header.values[across.namesLine - 1], {}).text();
        else if (!across.names.isEmpty() && !splitByNames(across.names, header.values.back(), header.name))
            continue;
        for (HeaderPart& value : header.values) {
            if (const HeaderPart unit = unitInBrackets(value.cell);
                unit.length > 0 && value.length == value.cell.text.size() &&
                kindOfHeader(value.cell.text) == HeaderValue::None) {
                header.unit = unit;
                // A date is better read without its unit. A name keeps it, since it may become an attribute's.
                const QString rest = value.cell.text.first(unit.start).trimmed().chopped(1).trimmed();
                value.length = kindOfHeader(rest) == HeaderValue::None ? value.length : rest.size();
            }
        }
        headers.push_back(std::move(header));
    }
    return headers;
}

/// `Month` for months, and `Site` for `Site 1` and `Site 2`.
QString nameOfValues(const QStringList& texts)
{
    static const QRegularExpression lead(R"(^\p{L}{3,}(?=[ _-]?\d|[ _-]\w\b))");
    std::map<HeaderValue, int> counts;
    for (const QString& text : texts)
        ++counts[kindOfHeader(text)];
    const HeaderValue usual =
        std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
    QString word = lead.match(texts.front()).captured();
    if (usual > HeaderValue::Depth && !word.isEmpty() &&
        std::ranges::all_of(texts, [&](const QString& text) { return text.startsWith(word); }))
        return word;
    return QStringList{"Date", "Month", "Year", "Depth", "Period", "Column", "Column"}[static_cast<int>(usual)];
}

/// What all the headers have beside their dates, since that may say what the values are and in what unit.
QString nameOfOnlyAttribute(const std::vector<LaneHeader>& headers)
{
    const auto restOf = [](const LaneHeader& header) {
        const QString text = header.values.back().text();
        const auto [start, length] = valueInHeader(text);
        const QString last = text.section(' ', -1);
        return length > 0 ? nameOfPattern(QString(text).replace(start, length, "*"))
               : last != text && last.size() > 1 && looksLikeUnit(last.toStdString()) ? "Value " + last
                                                                                      : QString();
    };
    const QString rest = restOf(headers.front());
    return rest.size() > 1 &&
                   std::ranges::all_of(headers, [&](const LaneHeader& header) { return restOf(header) == rest; })
               ? rest
               : "Value";
}

/// A lane starts a new group if no group has its values, or the last that has them has its name already.
std::vector<std::vector<const LaneHeader*>> groupLanes(const std::vector<LaneHeader>& headers, QStringList& names)
{
    std::vector<std::vector<const LaneHeader*>> groups;
    QHash<QString, size_t> lastWithValues;
    QHash<QString, size_t> indexes;
    for (const LaneHeader& header : headers) {
        if (!indexes.contains(foldName(header.name))) {
            indexes[foldName(header.name)] = names.size();
            names << header.name;
        }
        const size_t index = indexes[foldName(header.name)];
        QString key;
        for (const HeaderPart& value : header.values)
            key += value.text().toLower() + '\n';
        const size_t last = lastWithValues.value(key, groups.size());
        if (last == groups.size() || (index < groups[last].size() && groups[last][index])) {
            lastWithValues[key] = groups.size();
            groups.emplace_back();
        }
        std::vector<const LaneHeader*>& group = groups[lastWithValues[key]];
        group.resize(std::max(group.size(), index + 1));
        group[index] = &header;
    }
    return groups;
}

/// In `Depth | 0-10 | 10-30` over `Plot | pH | pH`, the corner names the values and not the plots.
QString takeCorner(const SheetView& sheet, const Layout& layout, int line, Groups& groups)
{
    static const QRegularExpression dimension = WordList("names of values across").pattern("^%1$");
    const SheetLines lines(sheet, layout);
    const int64_t lane = groups.lanes.front() - 1;
    if (lane < layout.firstLane || line + 1 == layout.headerLines)
        return {};
    QString corner = toQString(lines.at(layout.firstLine + line, lane));
    const QString below = toQString(lines.at(layout.firstRecordLine() - 1, lane));
    if (below.isEmpty() || below == corner || !(corner.endsWith(':') || corner.contains(dimension)))
        return {};
    groups.cornerLane = lane;
    groups.cornerName = below;
    return corner.remove(':');
}

} // namespace

std::vector<std::vector<HeaderCell>> headerCellsOver(const SheetView& sheet, const Layout& layout, const Lanes& lanes)
{
    const SheetLines lines(sheet, layout);
    std::map<std::pair<int64_t, int64_t>, Spot> mergedInto;
    for (const Area& area : sheet.grid.merges) {
        Layout merge{.isTransposed = layout.isTransposed};
        merge.setArea(area);
        if (merge.firstLine < layout.firstLine || merge.firstLine >= layout.firstRecordLine())
            continue;
        for (auto lane = std::ranges::lower_bound(lanes, merge.firstLane); lane != lanes.end() && *lane < merge.endLane;
             ++lane)
            for (int64_t line = merge.firstLine; line < std::min(merge.endLine, layout.firstRecordLine()); ++line)
                mergedInto[{line, *lane}] = line == merge.firstLine ? Spot{line, merge.firstLane} : Spot();
    }
    std::vector<std::vector<HeaderCell>> cells;
    for (const int64_t lane : lanes) {
        std::vector<HeaderCell> own;
        bool isSameGroup = !cells.empty();
        for (int64_t line = layout.firstLine; line < layout.firstRecordLine(); ++line) {
            const auto merged = mergedInto.find({line, lane});
            const Spot spot = line == layout.unitLine      ? Spot()
                              : merged == mergedInto.end() ? Spot{line, lane}
                                                           : merged->second;
            HeaderCell cell{spot, toQString(lines.at(spot))};
            if (isSameGroup && cell.text.isEmpty() && spot.exists() && line + 1 < layout.firstRecordLine())
                cell = cells.back()[own.size()];
            isSameGroup = isSameGroup && cell.text == cells.back()[own.size()].text;
            own.push_back(std::move(cell));
        }
        cells.push_back(std::move(own));
    }
    return cells;
}

QString nameOfPattern(const QString& pattern)
{
    static const QRegularExpression gap(R"([\s_.:|,/-]*(?:\(\*\)|\[\*\]|\*)[\s_.:|,/-]*)");
    return QString(pattern).replace(gap, " ").trimmed();
}

Groups groupsAcross(const SheetView& sheet, const Layout& layout)
{
    Lanes lanes = layout.shape.across.lanes;
    std::erase_if(lanes, [&](int64_t lane) { return lane < layout.firstLane || lane >= sheet.endLane(layout); });
    const std::vector<LaneHeader> headers = headersOf(sheet, layout, lanes);
    QStringList names;
    const std::vector<std::vector<const LaneHeader*>> members = groupLanes(headers, names);
    Groups groups{static_cast<int>(members.size())};
    for (const LaneHeader& header : headers)
        groups.lanes.push_back(header.lane);
    for (int line = 0; line < layout.headerLines && groups.count > 0; ++line) {
        ShapedAttribute attribute{.belonging = Belonging::Header};
        QStringList texts;
        for (const std::vector<const LaneHeader*>& group : members) {
            const LaneHeader* first = *std::ranges::min_element(
                group, {}, [](const LaneHeader* one) { return one ? one->lane : Area::open; });
            attribute.placements.push_back(first->values[line].placementIn(layout));
            texts << first->values[line].text();
        }
        if (texts.removeAll(QString()) == groups.count)
            continue;
        const QString corner = takeCorner(sheet, layout, line, groups);
        attribute.name = corner.isEmpty() ? nameOfValues(texts) : corner;
        groups.attributes.push_back(std::move(attribute));
    }
    std::vector<ShapedAttribute> units;
    for (size_t index = 0; index < static_cast<size_t>(names.size()); ++index) {
        ShapedAttribute attribute{names.size() == 1 && names[0].isEmpty() ? nameOfOnlyAttribute(headers)
                                                                          : names[static_cast<qsizetype>(index)]};
        ShapedAttribute unit{attribute.name + " unit", Belonging::Unit};
        for (const std::vector<const LaneHeader*>& group : members) {
            const LaneHeader* header = index < group.size() ? group[index] : nullptr;
            attribute.placements.push_back(header ? Placement{Arrangement::rowPath, header->lane - layout.firstLane}
                                                  : Placement());
            attribute.lane = attribute.lane < 0 && header ? header->lane : attribute.lane;
            unit.placements.push_back(header ? header->unit.placementIn(layout) : Placement());
        }
        if (std::ranges::any_of(unit.placements, [](const Placement& placement) { return placement.path >= 0; })) {
            attribute.unitAttribute = static_cast<int>(units.size());
            units.push_back(std::move(unit));
        }
        groups.attributes.push_back(std::move(attribute));
    }
    const int firstUnit = static_cast<int>(groups.attributes.size());
    for (ShapedAttribute& attribute : groups.attributes)
        attribute.unitAttribute += attribute.unitAttribute < 0 ? 0 : firstUnit;
    std::ranges::move(units, std::back_inserter(groups.attributes));
    return groups;
}

void checkTotalsAcross(const SheetView& sheet, const Layout& layout, const Groups& groups, Arrangement& arrangement)
{
    constexpr int mostNamed = 20;
    const Lanes& totalLanes = layout.shape.across.totalLanes;
    const SheetLines lines(sheet, layout);
    const QStringList headers = totalLanes.empty() ? QStringList() : headerNames(sheet, layout);
    std::map<const ShapedAttribute*, int64_t> lastTotals;
    for (const int64_t total : totalLanes) {
        // It adds up the attribute that its header names, or else all.
        const ShapedAttribute* summed = nullptr;
        for (const ShapedAttribute& attribute : groups.attributes)
            if (attribute.belonging == Belonging::Own &&
                headers.value(total - layout.firstLane).contains(attribute.name, Qt::CaseInsensitive) &&
                (!summed || attribute.name.size() > summed->name.size()))
                summed = &attribute;
        Lanes lanes = summed ? Lanes() : groups.lanes;
        for (size_t group = 0; summed && group < summed->placements.size(); ++group)
            if (summed->placements[group].path >= 0)
                lanes.push_back(layout.firstLane + summed->placements[group].laneOffset);
        const int64_t last = std::exchange(lastTotals.try_emplace(summed, -1).first->second, total);
        int misses = 0;
        std::optional<TotalCheck> agreeing;
        arrangement.paths[Arrangement::rowPath].forEach([&](Spot start, int64_t, int64_t) {
            const int64_t shift = start.lane - layout.firstLane;
            const std::string stated(lines.at(start.line, total + shift));
            const auto sumOf = [&](int64_t first, int64_t end) {
                LaneSum sum;
                for (auto lane = std::ranges::lower_bound(lanes, first); lane != lanes.end() && *lane < end; ++lane)
                    sum.add(lines.at(start.line, *lane + shift));
                return sum;
            };
            const auto fits = [&](const LaneSum& sum) { return sum.equals(stated, true) || sum.isMean(stated); };
            const LaneSum section = isAmount(stated) && !lanes.empty() ? sumOf(last, total) : LaneSum();
            const bool agrees =
                fits(section) || (isAmount(stated) && (fits(sumOf(0, total)) || fits(sumOf(0, Area::open))));
            if (agrees ? agreeing.has_value() : !isAmount(stated) || sumOf(0, Area::open).count() == 0)
                return true;
            const TotalCheck check{layout.cellAt(start.line, total + shift), toQString(stated),
                                   (section.count() > 0 ? section : sumOf(0, Area::open)).text(), agrees,
                                   lanes.front()};
            if (agrees)
                agreeing = check;
            else
                arrangement.totals.push_back(check);
            return agrees || ++misses < mostNamed;
        });
        if (agreeing && misses == 0)
            arrangement.totals.push_back(*agreeing);
    }
}

} // namespace cupel
