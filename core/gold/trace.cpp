#include "core/gold/lineage.h"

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
    return json;
}

} // namespace

Result<QJsonObject> traceOf(const Gold& gold, int64_t row, int column)
{
    CUPEL_ASSIGN(const Lineage lineage,
                 lineageOf(gold, {.column = column, .goldRow = row}, std::numeric_limits<size_t>::max()));
    CUPEL_ASSIGN(const TextColumn value, gold.read({&row, 1}, column));
    CUPEL_ASSIGN(const QString key, keyTextOf(gold, row));
    QJsonValue source;
    if (const int64_t winner = gold.winnerOf(row, column); winner >= 0) {
        CUPEL_ASSIGN(const SourceCell cell, sourceCellOf(gold.silver(), winner, column));
        source = jsonOf(cell);
    }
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
    return QJsonObject{{"column", gold.silver().columns[column]->name},
                       {"key", key},
                       {"row", static_cast<qint64>(row + 1)},
                       {"value", toQString(value[0])},
                       {"source", source},
                       {"steps", steps},
                       {"superseded", superseded}};
}

} // namespace cupel
