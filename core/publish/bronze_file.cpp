#include "core/publish/bronze_file.h"

#include "core/gold/star/samples.h"
#include "core/publish/conventions.h"
#include "core/publish/json_lines.h"
#include "core/read/tree/json_text.h"
#include "core/store/sha256.h"
#include "core/write/files.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace cupel {
namespace {

class BronzeWriter {
public:
    BronzeWriter(const PublishedTable& published, const TableScanPtr& whole, const Job& job)
        : m_published(published), m_table(*published.table), m_whole(whole), m_job(job),
          m_names(m_table.attributes.size())
    {
        QJsonObject constants{{"vendor_id", published.vendor},
                              {"file_name", published.fileName},
                              {"ingestion_timestamp", published.receivedAt},
                              {"table_key", published.key}};
        if (!m_table.grid->sheet.isEmpty())
            constants["sheet"] = m_table.grid->sheet;
        m_constants = jsonMembersOf(constants) + "}\n";
        for (int slot = 0; slot < m_table.width; ++slot)
            m_cursors.emplace_back(*published.store, m_table, slot);
    }

    Status append(int64_t record, JsonText& lines)
    {
        m_start.clear();
        m_start.add(R"({"row_index":)").addNumber(record + 1).add(R"(,"column_index":)");
        for (int slot = 0; slot < m_table.width; ++slot) {
            const int attribute = m_table.attributeAt(record, slot);
            const bool isFirst = m_names[attribute].empty();
            if (isFirst)
                appendJsonString(m_table.attributes[attribute].name.toStdString(), m_names[attribute]);
            lines.add(m_start.bytes()).addNumber(slot + 1);
            lines.add(R"(,"lab_provided_attribute":)").add(m_names[attribute]);
            appendValue(m_cursors[slot].at(record), lines);
            if (const std::optional<CellPosition> cell = m_table.cellOf(record, slot))
                lines.add(R"(,"cell":")").add(cellName(*cell)).add("\"");
            if (slot == 0)
                appendAboutRecord(record, lines);
            if (isFirst)
                CUPEL_TRY(appendAboutAttribute(attribute, lines));
            lines.add(m_constants);
        }
        return {};
    }

    /// Whether all the cells so far could be fetched.
    Status status() const
    {
        for (const RecordCursor& cursor : m_cursors)
            CUPEL_TRY(cursor.status());
        return {};
    }

private:
    static void appendValue(CellText cell, JsonText& lines)
    {
        const std::string_view text = trimmed(cell.text);
        lines.add(R"(,"lab_provided_value":)").addString(cell.text);
        if (text.size() != cell.text.size())
            lines.add(R"(,"trimmed_value":)").addString(text);
        if (!isAscii(text))
            lines.add(R"(,"folded_value":)").addString(foldCase(text));
        if (cell.isNumber)
            lines.add(R"(,"is_number":true)");
    }

    void appendAboutRecord(int64_t record, JsonText& lines) const
    {
        lines.add(R"(,"line":)").addNumber(m_table.placeOf(record));
        for (const auto& [problem, records] : m_whole->flawed) {
            if (records.test(record) && severityOf(problem) == Severity::Fatal) {
                lines.add(R"(,"flaw":)").addString(causeOf(problem).toStdString());
                return;
            }
        }
    }

    Status appendAboutAttribute(int index, JsonText& lines) const
    {
        const Attribute& attribute = m_table.attributes[index];
        CUPEL_ASSIGN(const QString heading, headingOf(*m_published.store, m_table, index));
        QJsonObject about{{"sha256", m_published.sha256},
                          {"place", placeOf(m_published.vendor, m_published.sha256, m_table)},
                          {"is_landed", m_published.isLanded},
                          {"folded_name", foldName(attribute.name)},
                          {"heading", heading},
                          {"stands_alone", !attribute.foldedName.isEmpty()},
                          {"is_result", attribute.kind == Attribute::Kind::Measured},
                          {"is_filled", attribute.filled > 0}};
        if (m_table.isArranged(m_table.slotOf(index)))
            about["unit_column_index"] = m_table.attributes[m_table.slotOf(index)].unitAttribute + 1;
        if (m_published.isLanded) {
            CUPEL_ASSIGN(const auto evident, evidentConventions(*m_published.store, m_table, *m_whole, index, m_job));
            for (const auto& [name, conventions] : evident)
                about[name] = conventions;
        }
        lines.add(jsonMembersOf(about));
        return {};
    }

    const PublishedTable& m_published;
    const Table& m_table;
    const TableScanPtr& m_whole;
    const Job& m_job;
    std::string m_constants;
    JsonText m_start;
    /// As JSON; empty until the attribute's first cell is written.
    std::vector<std::string> m_names;
    std::vector<RecordCursor> m_cursors;
};

} // namespace

QString keyOfParts(const QStringList& parts)
{
    return Sha256::of(parts.join(QChar::Null).toUtf8()).left(16);
}

PublishedTable publishedTable(const Bronze& bronze, int index)
{
    const BronzeTable& table = bronze.tables[index];
    const Delivery& delivery = *table.delivery;
    const QString& sha256 = bronze.received->originals.at(delivery.originalId).sha256;
    const QString key = keyOfParts({CUPEL_VERSION, QString::number(table.entry->id), delivery.vendor, delivery.fileName,
                                    delivery.receivedAt, sha256, optionsToJson(delivery.readOptions),
                                    table.table->grid->sheet, QJsonDocument(toJson(table.entry->layout)).toJson()});
    return {bronze.store.get(), table.table, key, delivery.vendor, delivery.fileName, delivery.receivedAt, sha256};
}

QString partitionOf(const PublishedTable& table)
{
    // The lines have the vendor's name whole. This one only has to be safe on any file system.
    static const QRegularExpression unsafe("[^A-Za-z0-9_-]+");
    const auto safe = [](QString text) { return text.replace(unsafe, "_").left(60); };
    return "vendor=" + safe(table.vendor) + "/received=" + safe(table.receivedAt.left(10));
}

Result<QString> headingOf(const ChunkStore& store, const Table& table, int attribute)
{
    const Attribute& own = table.attributes[attribute];
    if (own.kind == Attribute::Kind::Measured)
        return own.unit.isEmpty() ? "long" : "long, with units";
    const Layout& layout = table.layout;
    if (layout.unitLine != Layout::noLine || layout.firstLine == 0 || own.kind != Attribute::Kind::Lane ||
        layout.shape.hasBlocks)
        return "unit row: " + own.unit;
    // The cell above may be a unit. One that ends in a number of its own is a title, which changes from file to file.
    static const QRegularExpression title(R"((^|[\s:#/.-])\d+$)");
    return lookAt(store, *table.grid, [&](const SheetView& sheet) -> Result<QString> {
        const QString above = toQString(trimmed(sheet.cell(layout.cellAt(layout.firstLine - 1, own.lane))));
        return "unit row: " + own.unit + (above.isEmpty() || above.contains(title) ? QString() : "; above: " + above);
    });
}

Status writeBronze(const PublishedTable& table, bool isGzipped, QIODevice& out, Job& job)
{
    CUPEL_ASSIGN(const TableScanPtr whole, scanTable(*table.store, *table.table, {}));
    BronzeWriter writer(table, whole, job);
    CUPEL_TRY(writeLines(
        table.table->recordCount, [&](int64_t record, JsonText& lines) { return writer.append(record, lines); },
        isGzipped, out, job));
    return writer.status();
}

} // namespace cupel
