#include "core/publish/conformed_file.h"

#include "core/gold/lineage/provenance.h"
#include "core/gold/non_detects.h"
#include "core/gold/results/result_reader.h"
#include "core/gold/star/samples.h"
#include "core/publish/json_lines.h"
#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {

namespace {

/// One line, which ends when this does. An empty text and a false flag are left out, and so are NULL in SQL.
class JsonLine {
public:
    JsonLine(JsonText& lines, std::string_view kind, std::string_view common) : m_lines(lines)
    {
        m_lines.add(R"({"kind":")").add(kind).add("\"").add(common);
    }
    JsonLine(const JsonLine&) = delete;
    JsonLine& operator=(const JsonLine&) = delete;
    ~JsonLine() { m_lines.add("}\n"); }

    [[gnu::always_inline]] void text(std::string_view name, std::string_view value)
    {
        if (!value.empty())
            start(name).addString(value);
    }
    void text(std::string_view name, const QString& value) { text(name, bytesIn(value.toUtf8())); }
    void number(std::string_view name, int64_t value) { start(name).addNumber(value); }
    void flag(std::string_view name, bool value)
    {
        if (value)
            start(name).add("true");
    }

private:
    [[gnu::always_inline]] JsonText& start(std::string_view name) { return m_lines.add(",\"").add(name).add("\":"); }

    JsonText& m_lines;
};

class ConformedWriter {
public:
    ConformedWriter(const Silver& silver, const ConformedTable& conformed, const std::string& place)
        : m_silver(silver), m_conformed(conformed), m_place(place), m_table(silver.bronze->table(conformed.index)),
          m_state(silver.tables[conformed.index]), m_findings(silver, conformed.index), m_results(silver),
          m_tableKey(jsonMembersOf({{"table_key", conformed.key}}))
    {
        for (int column = 0; column < std::ssize(silver.columns); ++column)
            if (const ColumnScanPtr& scan = m_state.columns[column]; scan && !conformed.isUnreadable)
                m_columns.push_back({silver.columns[column], silver.columns[column]->columnId.toStdString(), scan.get(),
                                     silver.reader(conformed.index, column),
                                     scan->plan.isComputed() ? scan->plan.allSources() : std::vector<const Source*>(),
                                     isMeasurement(*silver.columns[column])});
        for (int attribute = 0; attribute < std::ssize(m_table.attributes); ++attribute) {
            m_cells.push_back(silver.bronze->cursor(conformed.index, attribute));
            m_names.push_back(m_table.attributes[attribute].name.toStdString());
            m_foldedNames.push_back(foldName(m_table.attributes[attribute].name).toStdString());
        }
    }

    void appendTable(JsonText& lines) const
    {
        const Delivery& delivery = m_silver.deliveryOf(m_conformed.index);
        for (const QString& notice : m_conformed.notices)
            JsonLine(lines, "notice", m_tableKey).text("message", notice);
        JsonLine line(lines, "table", m_tableKey);
        line.text("vendor_id", delivery.vendor);
        line.number("priority", m_silver.bronze->catalog->vendorNamed(delivery.vendor)->priority);
        line.text("file_name", delivery.fileName);
        line.text("sheet", m_table.grid->sheet);
        line.text("received_at", delivery.receivedAt);
        line.text("sha256", m_silver.bronze->received->originals.at(delivery.originalId).sha256);
        line.text("place", m_place);
        line.text("bronze_file", m_conformed.bronzeFile);
        line.text("catalog_id", m_conformed.catalogId);
    }

    Status append(int64_t record, JsonText& lines)
    {
        m_recordKey.clear();
        m_recordKey.add(m_tableKey).add(R"(,"row_index":)").addNumber(record + 1);
        appendRecord(record, lines);
        for (ColumnState& column : m_columns)
            if (column.reader.mayHaveValue(record))
                appendValue(column, record, lines);
        if (m_conformed.isUnreadable)
            JsonLine(lines, "finding", m_recordKey.bytes()).text("cause", QString("not_in_catalog"));
        else if (m_state.fateOf(record) == Fate::Quarantined)
            return appendFindings(record, lines);
        return {};
    }

    /// Whether all the cells so far could be fetched.
    Status status() const
    {
        for (const ColumnState& column : m_columns)
            CUPEL_TRY(column.reader.status());
        for (const RecordCursor& cells : m_cells)
            CUPEL_TRY(cells.status());
        return m_results.status();
    }

private:
    struct ColumnState {
        const CanonicalColumn* definition;
        std::string id;
        const ColumnScan* scan;
        ColumnReader reader;
        /// Of a computed column.
        std::vector<const Source*> inputs;
        bool isOfMeasurements;
    };

    static std::string keyWith(KeyIndex& index, uint32_t id)
    {
        const std::lock_guard lock(index.mutex);
        return std::string(index.keys[id]);
    }

    void appendRecord(int64_t record, JsonText& lines)
    {
        const Fate fate = m_conformed.isUnreadable ? Fate::Quarantined : m_state.fateOf(record);
        JsonLine line(lines, "record", m_recordKey.bytes());
        line.number("line", m_table.placeOf(record));
        if (fate == Fate::InGold)
            line.text("sys_state", std::string_view("passed"));
        else
            line.text("sys_state", nameOf(fate));
        if (const uint64_t moment = m_silver.reportDateOf(m_conformed.index, record); moment != 0)
            line.text("reported_at", isoTimeOf(moment));
        if (m_state.keys && !m_state.keys->unkeyed.test(record) && m_silver.mergesByKey()) {
            if (const uint32_t id = m_state.keys->keyIds[record]; std::exchange(m_keyId, id) != id) {
                m_identity.clear();
                appendIdentity(m_identity, keyWith(*m_silver.keyIndex, id));
            }
            line.flag("has_key", true);
            line.text("record_key", m_identity);
            line.flag("deletes_earlier", m_state.flagged.test(record) && !m_conformed.isUnreadable);
            if (!m_table.resultOf.empty())
                line.text("result_name", m_foldedNames[m_table.resultOf[record]]);
        }
        if (const KeyScanPtr& rows = m_state.identities; rows && !rows->unkeyed.test(record))
            line.text(
                "digest",
                bytesIn(QByteArray::fromStdString(keyWith(*m_silver.identityIndex, rows->keyIds[record])).toHex()));
    }

    void appendValue(ColumnState& column, int64_t record, JsonText& lines)
    {
        const Outcome outcome = column.reader.read(record);
        const Value& value = outcome.value;
        if (outcome.attribute < 0 && !value.isPresent() && value.problem == Problem::None)
            return;
        JsonLine line(lines, "value", m_recordKey.bytes());
        line.text("canonical_column_id", column.id);
        line.text("cell", cellNamesOf(m_table, record, column.inputs, outcome));
        line.text("value", value.text);
        line.flag("is_default", column.scan->defaulted.test(record));
        if (value.problem != Problem::None)
            line.text("cause", causeOf(value.problem));
        if (!value.qualifier.empty()) {
            TextColumn shown;
            appendShown(shown, value, *column.definition);
            line.text("qualifier", value.qualifier);
            line.flag("is_censored", value.isCensored());
            line.text("shown", shown[0]);
        }
        if (column.isOfMeasurements) {
            addDetails(line, *column.definition, record);
        } else if (isNumeric(column.definition->type) || !value.qualifier.empty()) {
            const std::string spelled = value.spelled();
            if (const std::string_view same = comparable(spelled, column.definition->type); same != value.text)
                line.text("comparable", same);
        }
        if (outcome.attribute >= 0 && !outcome.isFallback)
            addSource(line, *column.definition, record, outcome.attribute);
    }

    void addDetails(JsonLine& line, const CanonicalColumn& column, int64_t record)
    {
        if (m_results.details().empty())
            return;
        const LabResult result{-1, m_silver.columnIndex(column.columnId),
                               m_silver.records.start(m_conformed.index) + record};
        line.text("details", m_results.joinedDetails(result));
    }

    void addSource(JsonLine& line, const CanonicalColumn& column, int64_t record, int attribute)
    {
        line.text("lab_provided_attribute", m_names[attribute]);
        line.text("lab_provided_value", m_cells[attribute].at(record).text);
        line.flag("is_corrected", m_state.overlay.correctionOf(record, attribute) != nullptr);
        for (const Mapping* mapping : m_state.mappings[attribute])
            if (mapping->columnId == column.columnId)
                line.number("mapping_id", mapping->id);
    }

    Status appendFindings(int64_t record, JsonText& lines)
    {
        for (const FindingGroup& group : m_state.findings) {
            if (group.isWaived || group.severity != Severity::Fatal ||
                !(group.holdsTable() || group.records.test(record)))
                continue;
            JsonLine line(lines, "finding", m_recordKey.bytes());
            line.text("cause", causeOf(group.problem));
            if (group.isOfTable() || group.problem == Problem::EmptyKey)
                continue;
            CUPEL_ASSIGN(const Finding finding, m_findings.read(group, record));
            if (group.column >= 0)
                line.text("canonical_column_id", m_silver.columns[group.column]->columnId);
            if (finding.subject.cell)
                line.text("cell", cellName(*finding.subject.cell));
            if (finding.subject.attribute >= 0)
                line.text("lab_provided_attribute", m_names[finding.subject.attribute]);
            line.text("lab_provided_value", finding.text);
        }
        return {};
    }

    const Silver& m_silver;
    const ConformedTable& m_conformed;
    const std::string& m_place;
    const Table& m_table;
    const SilverTable& m_state;
    FindingReader m_findings;
    ResultReader m_results;
    // The members that each line of the table, and of the present record, starts with.
    std::string m_tableKey;
    JsonText m_recordKey;
    /// That of the last key, which the next record is likely to have too.
    std::optional<uint32_t> m_keyId;
    std::string m_identity;
    std::vector<ColumnState> m_columns;
    std::vector<RecordCursor> m_cells;
    std::vector<std::string> m_names;
    std::vector<std::string> m_foldedNames;
};

} // namespace

DataFile conformedColumns()
{
    return {"conformed",
            "kind, table_key, vendor_id, priority BIGINT, file_name, sheet, received_at, sha256, place, bronze_file, "
            "catalog_id, message, row_index BIGINT, line BIGINT, sys_state, reported_at, has_key BOOLEAN, record_key, "
            "deletes_earlier BOOLEAN, result_name, digest, canonical_column_id, mapping_id BIGINT, cell, "
            "lab_provided_attribute, lab_provided_value, is_corrected BOOLEAN, value, qualifier, is_censored BOOLEAN, "
            "shown, comparable, is_default BOOLEAN, cause, details"};
}

Status writeConformed(const Silver& silver, const std::vector<ConformedTable>& tables,
                      const std::vector<std::string>& places, QIODevice& out, Job& job)
{
    for (const ConformedTable& table : tables) {
        ConformedWriter writer(silver, table, places[table.index]);
        const auto append = [&](int64_t line, JsonText& lines) {
            if (line > 0)
                return writer.append(line - 1, lines);
            writer.appendTable(lines);
            return Status();
        };
        CUPEL_TRY(writeLines(silver.bronze->table(table.index).recordCount + 1, append, true, out, job));
        CUPEL_TRY(writer.status());
    }
    return {};
}

Result<QStringList> longIntegerColumns(const Silver& silver, const Job& job)
{
    QStringList ids;
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        bool fits = true;
        for (int64_t first = 0; silver.columns[column]->type == DataType::Integer && first < silver.records.total();
             first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            const auto look = [&](const Value& value) {
                if (fits && !value.text.empty() && !value.isCensored())
                    std::ignore = QByteArrayView(value.text).toLongLong(&fits);
            };
            CUPEL_TRY(silver.forEachValue(rowRange(first, std::min(silver.records.total(), first + recordsPerStep)),
                                          column, look));
        }
        if (!fits)
            ids << silver.columns[column]->columnId;
    }
    return ids;
}

} // namespace cupel
