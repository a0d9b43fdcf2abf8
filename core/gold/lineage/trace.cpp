#include "core/base/text.h"
#include "core/gold/lineage/lineage.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace cupel {
namespace {

QJsonObject jsonOf(const SourceCell& source)
{
    QJsonObject json{{"vendor_id", source.vendor},
                     {"file_name", source.fileName},
                     {"sheet", source.sheet},
                     {"cell", source.cell},
                     {"lab_provided_attribute", source.attribute},
                     {"lab_provided_value", source.text},
                     {"received_at", source.receivedAt}};
    if (!source.origin.isEmpty())
        json["origin"] = source.origin;
    if (const std::optional<PagePlace> place = PagePlace::parse(source.origin)) {
        json["page"] = place->page;
        json["box"] = QJsonArray{place->box.left(), place->box.top(), place->box.right(), place->box.bottom()};
    }
    return json;
}

} // namespace

Result<QJsonObject> traceOf(const Gold& gold, const Subject& subject)
{
    CUPEL_ASSIGN(const Lineage lineage, lineageOf(gold, subject, std::numeric_limits<size_t>::max()));
    const QStringList layers{"gold", "silver", "mapping", "bronze", "source"};
    QJsonArray steps;
    for (const LineageStep& step : lineage.steps)
        steps << QJsonObject{
            {"layer", layers[static_cast<int>(step.layer)]}, {"title", step.title}, {"detail", step.detail}};
    QJsonArray superseded;
    for (const BeatenValue& beaten : lineage.beaten) {
        QJsonObject json = jsonOf(beaten.source);
        json["value"] = beaten.value;
        json["reason"] = beaten.reason;
        superseded << json;
    }
    QJsonArray inputs;
    for (const InputValue& input : lineage.inputs)
        inputs << QJsonObject{{"column", input.column}, {"value", input.value}, {"source", jsonOf(input.source)}};
    return QJsonObject{{"steps", steps}, {"superseded", superseded}, {"inputs", inputs}};
}

Result<QJsonObject> traceOf(const Gold& gold, int64_t row, int column)
{
    CUPEL_ASSIGN(QJsonObject json, traceOf(gold, {.column = column, .goldRow = row}));
    CUPEL_ASSIGN(const TextColumn value, gold.read({&row, 1}, column));
    CUPEL_ASSIGN(json["key"], keyTextOf(gold, row));
    json["column"] = gold.silver().columns[column]->name;
    json["row"] = static_cast<qint64>(row + 1);
    json["value"] = toQString(value[0]);
    json["source"] = QJsonValue();
    if (const int64_t winner = gold.winnerOf(row, column); winner >= 0) {
        CUPEL_ASSIGN(json["source"], sourceCellOf(gold.silver(), winner, column).map(jsonOf));
    }
    return json;
}

QString nameOf(Layer layer)
{
    return QStringList{tr("Gold"), tr("Silver"), tr("Mapping"), tr("Bronze"), tr("Source")}[static_cast<int>(layer)];
}

QString describeLineage(const Lineage& lineage, const QString& projectPath, const QString& state)
{
    QStringList lines{
        tr("Lineage in %1. %2.")
            .arg(QFileInfo(projectPath).fileName(), state.isEmpty() ? tr("A draft, not a release") : state)};
    for (const LineageStep& step : lineage.steps) {
        lines << nameOf(step.layer) + ": " + step.title;
        for (const QString& line : step.detail.split('\n', Qt::SkipEmptyParts))
            lines << "    " + line;
    }
    for (const BeatenValue& beaten : lineage.beaten)
        lines << tr("It beat %1 in %2 from %3, because %4.")
                     .arg(beaten.value, beaten.source.place(), beaten.source.vendor, beaten.reason);
    if (const int64_t more = lineage.beatenCount - std::ssize(lineage.beaten); more > 0)
        lines << tr("It also beat %1 more.").arg(grouped(more));
    return lines.join('\n');
}

} // namespace cupel
