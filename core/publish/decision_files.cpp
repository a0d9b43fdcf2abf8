#include "core/gold/star/samples.h"
#include "core/publish/catalog_files.h"
#include "core/silver/decisions/sent_again.h"

namespace cupel {
namespace {

class DecisionWriter {
public:
    explicit DecisionWriter(const Silver& silver) : m_silver(silver), m_places(placesOf(silver)) {}

    void add(int table, const QString& key)
    {
        const SilverTable& state = m_silver.tables[table];
        addTable(table, key);
        for (const auto& [slot, corrections] : state.overlay.corrections.bySlot) {
            for (const auto& [record, text] : *corrections) {
                const int64_t end = record == everyRecord ? m_silver.bronze->table(table).recordCount : record + 1;
                for (int64_t each = std::max<int64_t>(0, record); each < end; ++each)
                    m_corrections.add(QVariantList{key, qint64{each + 1}, slot + 1} + stewardsValues(text));
            }
        }
        for (const Decision* waiver : state.overlay.groupWaivers)
            if (waiver->deliveryId != 0)
                addWaiver(*waiver, key, {});
        for (const Anchored& one : state.overlay.anchored) {
            const Decision& decision = *one.decision;
            const qint64 row = one.record + 1;
            if (one.record == everyRecord)
                continue;
            if (decision.kind == DecisionKind::Waiver)
                addWaiver(decision, key, row);
            if (decision.kind == DecisionKind::Deletion && state.isCurrent())
                m_deletions.add({key, row, decision.reason, decision.author});
            if (decision.kind == DecisionKind::Pick && m_silver.mergesByKey())
                m_picks[{key, row, decision.columnId}] = decision.id;
        }
    }

    void addWaiver(const Decision& waiver, const QString& tableKey, const QVariant& row)
    {
        // In the pipeline, an empty key is about no one column.
        if (waiver.kind == DecisionKind::Waiver && waiver.severity == Severity::Fatal)
            m_waivers.add({waiver.vendor, tableKey, row,
                           waiver.cause == causeOf(Problem::EmptyKey) ? QString() : waiver.columnId, waiver.cause,
                           waiver.reason, waiver.author});
    }

    DataFiles files() const
    {
        DataFile picks("picks", "table_key, row_index BIGINT, canonical_column_id, decision_id BIGINT");
        for (const auto& [place, id] : m_picks)
            picks.add({std::get<0>(place), std::get<1>(place), std::get<2>(place), id});
        return {m_tables, m_corrections, m_waivers, m_deletions, picks};
    }

private:
    void addTable(int index, const QString& key)
    {
        const BronzeTable& table = m_silver.bronze->tables[index];
        const SilverTable& state = m_silver.tables[index];
        const auto holding = std::ranges::find_if(state.findings, &FindingGroup::holdsTable);
        m_tables.add({key, table.delivery->vendor, table.delivery->fileName, table.table->grid->sheet,
                      table.delivery->receivedAt,
                      m_silver.bronze->received->originals.at(table.delivery->originalId).sha256,
                      qint64{table.delivery->id}, index, toQString(m_places[index]), state.isCurrent(),
                      state.fate != Fate::Unmapped, state.keys != nullptr,
                      holding == state.findings.end() ? QString() : causeOf(holding->problem)});
    }

    const Silver& m_silver;
    std::vector<std::string> m_places;
    DataFile m_tables{"project_tables",
                      "table_key, vendor_id, file_name, sheet, received_at, sha256, delivery_id BIGINT, table_order "
                      "BIGINT, place, is_current BOOLEAN, is_mapped BOOLEAN, has_key BOOLEAN, cause"};
    DataFile m_corrections{"corrections", "table_key, row_index BIGINT, column_index BIGINT, " + stewardsColumns};
    DataFile m_waivers{"waivers", "vendor_id, table_key, row_index BIGINT, canonical_column_id, cause, reason, author"};
    DataFile m_deletions{"deletions", "table_key, row_index BIGINT, reason, author"};
    std::map<std::tuple<QString, qint64, QString>, qint64> m_picks;
};

/// What a later record must repeat to be `sent_again`.
DataFile decidedCellsFile(const std::vector<DecidedRecord>& records)
{
    DataFile file("decided_cells", "decision_id BIGINT, vendor_id, received_at, delivery_id BIGINT, record_key, "
                                   "vendor_column_name, folded_name, content, cell_count BIGINT");
    for (const DecidedRecord& decided : records) {
        std::string key;
        appendIdentity(key, decided.key);
        for (const auto& [name, text] : decided.cells)
            file.add({qint64{decided.decisionId}, decided.vendor, decided.receivedAt, qint64{decided.deliveryId},
                      toQString(key), name, foldName(name), toQString(text),
                      static_cast<qint64>(decided.cells.size())});
    }
    return file;
}

} // namespace

Result<DataFiles> decisionFiles(const Silver& silver, const TableKeys& keys)
{
    DecisionWriter writer(silver);
    for (const auto& [table, key] : keys)
        writer.add(table, key);
    for (const Decision& decision : silver.bronze->catalog->all<Decision>())
        if (decision.deliveryId == 0 && decision.dataset == silver.dataset)
            writer.addWaiver(decision, {}, {});
    CUPEL_ASSIGN(const std::vector<DecidedRecord> decided, decidedRecordsOf(silver));
    DataFiles files = writer.files();
    files.push_back(decidedCellsFile(decided));
    return files;
}

} // namespace cupel
