#include "core/read/layout/layout.h"

#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cupel {

Area Layout::area() const
{
    return isTransposed ? Area{firstLane, endLane, firstLine, endLine} : Area{firstLine, endLine, firstLane, endLane};
}

void Layout::setArea(const Area& area)
{
    firstLine = isTransposed ? area.firstColumn : area.firstRow;
    endLine = isTransposed ? area.endColumn : area.endRow;
    firstLane = isTransposed ? area.firstRow : area.firstColumn;
    endLane = isTransposed ? area.endRow : area.endColumn;
}

bool Layout::isLeftOut(int64_t line) const
{
    return std::ranges::binary_search(leftOut, line);
}

void Layout::setLeftOut(int64_t line, bool isOut)
{
    const auto place = std::ranges::lower_bound(leftOut, line);
    const bool wasOut = place != leftOut.end() && *place == line;
    if (isOut && !wasOut)
        leftOut.insert(place, line);
    else if (!isOut && wasOut)
        leftOut.erase(place);
}

QString Layout::lineName(int64_t line) const
{
    return isTransposed ? tr("column %1").arg(toQString(columnLetters(static_cast<int>(line))))
                        : tr("row %1").arg(line + 1);
}

QJsonObject toJson(const Layout& layout)
{
    QJsonObject json{{"range", areaName(layout.area())}, {"header_lines", layout.headerLines}};
    const auto put = [&](const char* key, bool isWanted, const QJsonValue& value) {
        if (isWanted)
            json[key] = value;
    };
    const auto numbered = [](const std::vector<int64_t>& lines) {
        QJsonArray numbers;
        for (const int64_t line : lines)
            numbers << static_cast<qint64>(line + 1);
        return numbers;
    };
    QJsonArray fields;
    for (const Field& field : layout.fields)
        fields << QJsonObject{{"name", field.name},
                              {"cell", toQString(cellName(field.cell))},
                              {"labelled", field.isLabelled},
                              {"after_label", field.isAfterLabel}};
    const LongForm& form = layout.longForm;
    put("transposed", layout.isTransposed, true);
    put("unit_line", layout.unitLine != Layout::noLine, static_cast<qint64>(layout.unitLine + 1));
    put("left_out", !layout.leftOut.empty(), numbered(layout.leftOut));
    put("doubtful", !layout.doubtful.empty(), numbered(layout.doubtful));
    put("fields", !fields.isEmpty(), fields);
    put("file_name", layout.hasFileName, true);
    put("sheet_name", layout.hasSheetName, true);
    put("long", form.isSet(),
        QJsonObject{{"names", QJsonArray::fromStringList(form.names)},
                    {"value", form.value},
                    {"unit", form.unit},
                    {"flag", form.flag},
                    {"limit", form.limit}});
    put("shape", layout.shape != Shape(), toJson(layout.shape));
    put("likely_shape", !layout.likelyShape.isEmpty(), layout.likelyShape);
    return json;
}

Layout layoutFromJson(const QJsonObject& json)
{
    const QJsonValue form = json["long"];
    Layout layout{.isTransposed = json["transposed"].toBool(),
                  .headerLines = std::max(0, json["header_lines"].toInt()),
                  .unitLine = std::max<int64_t>(0, json["unit_line"].toInteger()) - 1,
                  .hasFileName = json["file_name"].toBool(),
                  .hasSheetName = json["sheet_name"].toBool(),
                  .longForm = {form["names"].toVariant().toStringList(), form["value"].toString(),
                               form["unit"].toString(), form["flag"].toString(), form["limit"].toString()},
                  .shape = shapeFromJson(json["shape"].toObject()),
                  .likelyShape = json["likely_shape"].toString()};
    layout.setArea(parseArea(json["range"].toString()).value_or(Area()));
    for (const QJsonValue line : json["left_out"].toArray())
        layout.setLeftOut(line.toInteger() - 1, true);
    for (const QJsonValue line : json["doubtful"].toArray())
        layout.doubtful.push_back(std::max<int64_t>(0, line.toInteger() - 1));
    for (const QJsonValue field : json["fields"].toArray())
        layout.fields.push_back({field["name"].toString(), parseCell(field["cell"].toString()).value_or(CellPosition()),
                                 field["labelled"].toBool(), field["after_label"].toBool()});
    return layout;
}

} // namespace cupel
