#include "core/read/shape/shape.h"

#include "core/base/position.h"
#include "core/base/text.h"
#include "core/read/limits.h"

#include <QJsonArray>
#include <QJsonObject>

#include <set>

namespace cupel {

QString spellLanes(const Lanes& lanes, bool isTransposed)
{
    const auto nameOf = [&](int64_t lane) {
        return isTransposed ? QString::number(lane + 1) : toQString(columnLetters(static_cast<int>(lane)));
    };
    QStringList runs;
    for (size_t first = 0, last = 0; first < lanes.size(); first = ++last) {
        while (last + 1 < lanes.size() && lanes[last + 1] == lanes[last] + 1)
            ++last;
        runs << (last > first ? nameOf(lanes[first]) + ':' + nameOf(lanes[last]) : nameOf(lanes[first]));
    }
    return runs.isEmpty() ? "none" : runs.join(',');
}

std::optional<Lanes> parseLanes(const QString& text)
{
    const auto laneNamed = [](const QString& name) -> int64_t {
        const std::optional<CellPosition> column = parseCell(name.trimmed() + '1');
        return name.toInt() > 0 ? name.toInt() - 1 : column && column->row == 0 ? column->column : -1;
    };
    std::set<int64_t> lanes;
    for (const QString& run : text == "none" ? QStringList() : text.split(',')) {
        const int64_t first = laneNamed(run.section(':', 0, 0));
        const int64_t last = run.endsWith(':') ? limits::columns - 1 : laneNamed(run.section(':', -1));
        if (first < 0 || last < first || last >= limits::columns)
            return std::nullopt;
        for (int64_t lane = first; lane <= last; ++lane)
            lanes.insert(lanes.end(), lane);
    }
    return Lanes(lanes.begin(), lanes.end());
}

QStringList describeShape(const Shape& shape, bool isTransposed)
{
    QStringList parts;
    const auto add = [&](const Lanes& lanes, const QString& words) {
        if (!lanes.empty())
            parts << words.arg(spellLanes(lanes, isTransposed));
    };
    if (shape.isForm)
        parts << tr("a form that repeats");
    if (shape.hasBlocks)
        parts << (shape.blockFields.isEmpty()
                      ? tr("repeated blocks")
                      : tr("repeated blocks, each with its own %1").arg(shape.blockFields.join(", ")));
    if (!shape.unitLines.empty())
        parts << tr("the units change among the records");
    if (shape.headings.isSet())
        parts << tr("headings cover the records below them");
    add(shape.mergedLanes, tr("merged labels in %1 cover their records"));
    add(shape.filledLanes, tr("%1 filled down"));
    add(shape.across.lanes, tr("the headers of %1 are values"));
    add(shape.across.totalLanes, tr("totals in %1"));
    return parts;
}

QJsonObject toJson(const Shape& shape)
{
    QJsonObject json;
    const auto putLanes = [&](const char* key, const std::vector<int64_t>& lanes) {
        QJsonArray numbers;
        for (const int64_t lane : lanes)
            numbers << static_cast<qint64>(lane + 1);
        if (!lanes.empty())
            json[key] = numbers;
    };
    const auto putTexts = [&](const char* key, const QStringList& texts) {
        if (!texts.isEmpty())
            json[key] = QJsonArray::fromStringList(texts);
    };
    const auto put = [&](const char* key, auto value) {
        if (value != decltype(value)())
            json[key] = value;
    };
    putLanes("merged", shape.mergedLanes);
    putLanes("filled", shape.filledLanes);
    putLanes("headings", shape.headings.lanes);
    putLanes("beside_headings", shape.headings.lanesBeside);
    putLanes("heading_totals", shape.headings.lanesOfTotals);
    putTexts("heading_labels", shape.headings.labels);
    putTexts("not_headings", shape.headings.exceptions);
    putLanes("across", shape.across.lanes);
    putLanes("totals", shape.across.totalLanes);
    put("names_line", shape.across.namesLine);
    putTexts("names", shape.across.names);
    put("blocks", shape.hasBlocks);
    putTexts("block_fields", shape.blockFields);
    putLanes("other_tables", shape.otherTables);
    putLanes("unit_lines", shape.unitLines);
    put("form", shape.isForm);
    put("form_lines", shape.formLines);
    put("chosen", shape.isChosen);
    put("as_it_is", shape.isAsItIs);
    return json;
}

Shape shapeFromJson(const QJsonObject& json)
{
    const auto lanes = [&](const char* key) {
        std::set<int64_t> found;
        for (const QJsonValue number : json[key].toArray())
            found.insert(std::clamp<int64_t>(number.toInteger() - 1, 0, limits::rows));
        return Lanes(found.begin(), found.end());
    };
    const auto texts = [&](const char* key) { return json[key].toVariant().toStringList(); };
    return {lanes("merged"),
            lanes("filled"),
            {lanes("headings"), lanes("beside_headings"), texts("heading_labels"), texts("not_headings"),
             lanes("heading_totals")},
            {lanes("across"), lanes("totals"), std::max(0, json["names_line"].toInt()), texts("names")},
            json["blocks"].toBool(),
            texts("block_fields"),
            lanes("other_tables"),
            lanes("unit_lines"),
            json["form"].toBool(),
            std::max(0, json["form_lines"].toInt()),
            json["chosen"].toBool(),
            json["as_it_is"].toBool()};
}

} // namespace cupel
