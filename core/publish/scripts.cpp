#include "core/publish/scripts.h"

#include "core/gold/listings/listings.h"
#include "core/gold/star/samples.h"
#include "core/listing/typed_table.h"
#include "core/publish/conformed_file.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cupel {
namespace {

/// Each model that is kept, and where.
const QList<std::pair<QString, QString>> outputs{{"silver", "silver/values"},
                                                 {"records", "silver/records"},
                                                 {"quarantine", "silver/quarantine"},
                                                 {"gold_wide", "gold/wide"},
                                                 {"gold_typed", "gold/typed"},
                                                 {"fact_measurement", "gold/facts/fact_measurement"},
                                                 {"dim_sample", "gold/dimensions/dim_sample"},
                                                 {"dim_analyte", "gold/dimensions/dim_analyte"},
                                                 {"dim_vendor", "gold/dimensions/dim_vendor"},
                                                 {"dim_date", "gold/dimensions/dim_date"}};

QString resource(const QString& path)
{
    QFile file(":/pipeline/" + path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

struct Selected {
    QString name;
    QString expression;
};

QString selectList(std::vector<Selected> columns, Engine engine)
{
    makeNamesUnique(columns);
    const QChar quote = engine == Engine::Spark ? '`' : '"';
    QStringList lines;
    for (Selected& column : columns)
        lines << column.expression + " AS " + quote + column.name.replace(quote, QString(2, quote)) + quote;
    return "SELECT\n    " + lines.join(",\n    ") + '\n';
}

QString pivoted(int column, const QString& field)
{
    return QString("max(CASE WHEN column_order = %1 THEN %2 END)").arg(QString::number(column + 1), field);
}

/// A time stays text, since some have no zone.
Selected typed(const Term& term)
{
    const QString value =
        pivoted(term.column, QStringList{"measurement", "qualifier", "bound"}[static_cast<int>(term.part)]);
    const QString type =
        QStringList{"", "DOUBLE", "BIGINT", "BOOLEAN", "DATE", "", "DOUBLE"}[static_cast<int>(term.type)];
    return {term.name, type.isEmpty() ? value : "TRY_CAST(" + value + " AS " + type + ')'};
}

/// The three models that have a column for each canonical column.
std::map<QString, QString> pivotModels(const GoldPtr& gold, Engine engine, const QStringList& longIntegers)
{
    const Silver& silver = gold->silver();
    // Gold's listing has a column for each canonical one, and after some a column of qualifiers.
    const QStringList names = goldListing(gold, nullptr)->headings();
    std::vector<Selected> wide;
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        if (!isInWideGold(*silver.columns[column]))
            continue;
        wide.push_back({names[std::ssize(wide)], pivoted(column, "shown")});
        if (silver.columns[column]->nonDetects == ShownNonDetects::QualifierColumn)
            wide.push_back({names[std::ssize(wide)], pivoted(column, "qualifier")});
    }
    std::vector<Selected> all;
    std::vector<Selected> describing{{"sample_key", "v.sample_key"}, {"sample_durable_key", "v.sample_durable_key"}};
    for (Term term : wideTermsOf(silver.columns)) {
        if (term.type == DataType::Integer && longIntegers.contains(silver.columns[term.column]->columnId))
            term.type = DataType::String;
        all.push_back(typed(term));
        if (!isMeasurement(*silver.columns[term.column]))
            describing.push_back(typed(term));
    }
    describing.insert(describing.end(), {{"sys_valid_from", "v.sys_valid_from"},
                                         {"sys_valid_until", "v.valid_until"},
                                         {"sys_is_latest_version", "v.valid_until IS NULL"}});
    // Parquet has no table without columns.
    if (wide.empty())
        wide = all = {{"sample_durable_key", "s.sample_durable_key"}};
    const QString winners = "FROM samples s\nLEFT JOIN merged m ON m.sample_durable_key = s.sample_durable_key AND "
                            "m.wins\nGROUP BY s.sample_durable_key\n";
    return {{"18_gold_wide.sql", "-- Gold as Cupel exports it. All is text, so every digit and each <0.5 stays.\n" +
                                     selectList(wide, engine) + winners},
            {"19_gold_typed.sql",
             "-- Gold with types. A non-detect is empty, with its qualifier and its limit beside it.\n" +
                 selectList(all, engine) + winners},
            {"20_dim_sample.sql",
             "-- A row for each version of each sample.\n" + selectList(describing, engine) +
                 "FROM versions v\nLEFT JOIN version_values x ON x.sample_key = v.sample_key\nGROUP BY "
                 "v.sample_key, v.sample_durable_key, v.sys_valid_from, v.valid_until\n"}};
}

/// What the facts select after their own columns.
QString detailList(const Silver& silver, Engine engine)
{
    std::vector<Selected> columns;
    for (const QString& name :
         QString("value qualifier limit unit value_text source_cell sample_key sample_durable_key analyte_key "
                 "vendor_key date_key "
                 "vendor_id file_name sheet cell lab_provided_attribute lab_provided_value mapping_id")
             .split(' '))
        columns.push_back({name});
    const auto taken = std::ssize(columns);
    for (const CanonicalColumn* column : silver.columns) {
        const QString text =
            QString("nullif(split_part(m.details, chr(31), %1), '')").arg(std::ssize(columns) - taken + 1);
        const QString type = column->type == DataType::Date      ? "DATE"
                             : column->type == DataType::Boolean ? "BOOLEAN"
                                                                 : "STRING";
        if (isDetail(*column))
            columns.push_back({column->name, "TRY_CAST(" + text + " AS " + type + ')'});
    }
    makeNamesUnique(columns);
    columns.erase(columns.begin(), columns.begin() + taken);
    return columns.empty() ? QString() : ',' + selectList(columns, engine).mid(std::ssize("SELECT") - 1).chopped(1);
}

QString modelName(const QString& file)
{
    return file.section('_', 1).chopped(std::ssize(".sql") - 1);
}

QString pathOf(const DataFile& source)
{
    return source.name() == "conformed" ? "conformed/**/*.jsonl*" : "catalog/" + source.name() + ".jsonl";
}

QString duckDbRunner(const DataFiles& sources, const QStringList& models)
{
    QStringList lines{"-- Builds silver and gold. Run it in its own folder: " + runCommand(Engine::DuckDb),
                      ".bail on",
                      "SET preserve_insertion_order = false;",
                      ".read dialect.sql",
                      {}};
    for (const DataFile& source : sources) {
        QStringList columns;
        for (const auto& [name, type] : source.columns())
            columns << QString("'%1': '%2'").arg(name, type);
        lines << QString(
                     "CREATE VIEW %1 AS FROM read_ndjson('%2', hive_partitioning = false,\n    maximum_object_size = "
                     "67108864, columns = {%3});")
                     .arg(source.name(), pathOf(source), columns.join(", "));
    }
    lines << "CREATE VIEW bronze_files AS SELECT file AS path FROM glob('bronze/**');\n";
    for (const QString& model : models)
        lines << QString("SET VARIABLE model = (SELECT content FROM read_text('models/%1'));\nCREATE TABLE %2 AS FROM "
                         "query(getvariable('model'));")
                     .arg(model, modelName(model));
    lines << "\n.headers off\n.mode list\nSELECT error(message) FROM differences;";
    for (const auto& [name, path] : outputs)
        lines << QString("COPY %1 TO '%2' (FORMAT parquet, FILE_SIZE_BYTES '1GB', OVERWRITE);").arg(name, path);
    return lines.join('\n') + "\nSELECT report FROM report ORDER BY nth, report;\n";
}

QByteArray sparkPlan(const DataFiles& sources, const QStringList& models)
{
    QJsonArray sourceList;
    for (const DataFile& source : sources) {
        QJsonArray columns;
        for (const auto& [name, type] : source.columns())
            columns << QJsonObject{{"name", name}, {"type", type}};
        sourceList << QJsonObject{
            {"name", source.name()}, {"path", pathOf(source).section("/**", 0, 0)}, {"columns", columns}};
    }
    QJsonArray modelList;
    for (const QString& model : models)
        modelList << QJsonObject{{"name", modelName(model)}, {"path", "models/" + model}};
    QJsonArray outputList;
    for (const auto& [name, path] : outputs)
        outputList << QJsonObject{{"name", name}, {"path", path}};
    return QJsonDocument(QJsonObject{{"sources", sourceList}, {"models", modelList}, {"outputs", outputList}}).toJson();
}

} // namespace

QString runCommand(Engine engine)
{
    return engine == Engine::Spark ? "spark-submit --master 'local[*]' run.py" : "duckdb -f run.sql";
}

std::map<QString, QByteArray> scriptsFor(const GoldPtr& gold, Engine engine, const DataFiles& sources,
                                         const QStringList& longIntegers)
{
    std::map<QString, QString> models = pivotModels(gold, engine, longIntegers);
    for (const QString& name : QDir(":/pipeline/models").entryList())
        models[name] = resource("models/" + name).replace("@DETAILS@", detailList(gold->silver(), engine));
    std::map<QString, QByteArray> scripts;
    QStringList order;
    for (const auto& [name, sql] : models) {
        scripts["models/" + name] = sql.toUtf8();
        order << name;
    }
    DataFiles all = sources;
    all.push_back(conformedColumns());
    const bool isSpark = engine == Engine::Spark;
    scripts["dialect.sql"] = (resource(engineNames[static_cast<int>(engine)] + "/dialect.sql") +
                              resource("functions.sql").replace(") RETURN", isSpark ? ") RETURN" : ") AS"))
                                 .toUtf8();
    scripts["README.md"] = resource("README.md").replace("@COMMAND@", runCommand(engine)).toUtf8();
    if (isSpark) {
        scripts["land.py"] = resource("spark/land.py").toUtf8();
        scripts["run.py"] = resource("spark/run.py").toUtf8();
        scripts["pipeline.json"] = sparkPlan(all, order);
    } else {
        scripts["run.sql"] = duckDbRunner(all, order).toUtf8();
    }
    return scripts;
}

} // namespace cupel
