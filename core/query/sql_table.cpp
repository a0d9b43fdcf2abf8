#include "core/query/sql_table.h"

#include "core/advise/tables.h"

namespace cupel {
namespace {

using Kind = SqlColumn::Kind;

/// Gold with its values as they were reported, so that no choice of a column makes a non-detect count as zero.
class ReportedGold : public Listing {
public:
    explicit ReportedGold(GoldPtr gold) : m_gold(std::move(gold)) {}

    QStringList headings() const override
    {
        QStringList names;
        for (const CanonicalColumn* column : m_gold->silver().columns)
            names << column->name;
        return names;
    }
    int64_t rowCount() const override { return m_gold->rowCount(); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        std::vector<int64_t> members;
        for (const int64_t row : rows) {
            const int64_t winner = m_gold->winnerOf(row, column);
            members.push_back(winner < 0 ? m_gold->membersOf(row).front() : winner);
        }
        return readAscending(members, [&](Rows records) { return m_gold->silver().read(records, column); });
    }

private:
    GoldPtr m_gold;
};

Kind kindOf(const QString& heading)
{
    static const QStringList counts{"count",          "priority",     "records",           "bytes",    "filled",
                                    "distinct",       "deliveries",   "mapped_percent",    "unmapped", "quarantined",
                                    "fatal",          "warnings",     "findings_per_1000", "drift",    "open_drift",
                                    "retention_days", "changed_rows", "delivery_id",       "table_id", "feed_id",
                                    "command_id",     "decision_id"};
    if (heading.startsWith("sys_is_") || heading.startsWith("is_") || heading == "required" ||
        heading == "acknowledged")
        return Kind::Boolean;
    return counts.contains(heading) ? Kind::Measurement : Kind::Any;
}

} // namespace

Result<SqlTable> sqlTable(Project& project, const SnapshotPtr& snapshot, const QString& name, Job& job)
{
    const Silver& silver = *snapshot->silver;
    SqlTable table;
    if (name == "gold") {
        table.listing = std::make_shared<ReportedGold>(snapshot->gold);
    } else {
        const bool isOfSnapshot = QStringList{"records", "silver", "bronze", "findings", "conflicts"}.contains(name);
        CUPEL_ASSIGN(table.listing, isOfSnapshot ? dataTable(snapshot, name, silver.scope, job)
                                                 : anyTable(project, {silver.dataset, name}, job));
    }

    const QStringList headings = table.listing->headings();
    const auto add = [&](QString heading, Kind kind, int source) {
        const auto isTaken = [&](const SqlColumn& other) {
            return other.name.compare(heading, Qt::CaseInsensitive) == 0;
        };
        while (std::ranges::any_of(table.columns, isTaken))
            heading += '_';
        table.columns.push_back({heading, kind, source});
    };
    const int canonical = name == "gold" || name == "records" ? static_cast<int>(silver.columns.size()) : 0;
    for (int source = 0; source < headings.size(); ++source) {
        const DataType type = source < canonical ? silver.columns[source]->type : DataType::String;
        const bool isAsWritten = source < canonical || name == "matrix" || headings[source] == "lab_provided_value";
        add(headings[source],
            isNumeric(type)             ? Kind::Measurement
            : type == DataType::Boolean ? Kind::Boolean
            : isAsWritten               ? Kind::Text
                                        : kindOf(headings[source]),
            source);
        if (name == "silver" && headings[source] == "value")
            table.columns.back().qualifiedBy = static_cast<int>(headings.indexOf("qualifier"));
    }
    for (int source = 0; source < canonical; ++source) {
        if (isNumeric(silver.columns[source]->type)) {
            add(headings[source] + "_qualifier", Kind::Qualifier, source);
            add(headings[source] + "_limit", Kind::Limit, source);
        }
    }
    return table;
}

} // namespace cupel
