#include "core/base/text.h"
#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"

namespace cupel {
namespace {

class FindingsListing : public Listing {
public:
    FindingsListing(SilverPtr silver, const Scope& scope, Waived waived) : m_silver(std::move(silver))
    {
        for (const int table : scope) {
            for (const FindingGroup& group : m_silver->tables[table].findings) {
                if (group.isWaived != (waived == Waived::Yes))
                    continue;
                m_groups.push_back({table, &group});
                m_spans.add(group.count);
            }
        }
    }

    TypedColumns columns() const override
    {
        return {common::severity, headed("rule", "Rule"), common::message, common::vendor,  common::file,
                common::sheet,    common::cell,           common::column,  common::written, headed("cause", "Cause")};
    }

    int64_t rowCount() const override { return m_spans.total(); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        CUPEL_TRY(m_spans.forEachPart(rows, [&](int part, Rows some) -> Status {
            const Group& group = m_groups[part];
            FindingReader reader(*m_silver, group.table);
            const std::string shared = sharedText(group, column).toStdString();
            const bool varies = column == Message || column == Cell || column == Text;
            for (const int64_t record : recordsAt(part, some)) {
                CUPEL_ASSIGN(const Finding finding, varies ? reader.read(*group.findings, record) : Finding());
                cells.append(varies ? ownText(finding, column) : shared);
            }
            return {};
        }));
        return cells;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; column == Level && i < rows.size(); ++i)
            if (const FindingGroup& group = *m_groups[m_spans.find(rows[i]).part].findings;
                !isUnfinished(group.problem))
                marks[i].severity = group.severity;
        return marks;
    }

    Subject subjectAt(CellPosition cell) const override
    {
        const int part = m_spans.find(cell.row).part;
        const Group& group = m_groups[part];
        return {.table = group.table,
                .record = recordsAt(part, {&cell.row, 1}).front(),
                .attribute = group.findings->attribute,
                .column = group.findings->column,
                .findingGroup = static_cast<int>(group.findings - m_silver->tables[group.table].findings.data())};
    }

private:
    enum { Level, Rule, Message, VendorId, FileName, Sheet, Cell, ColumnName, Text, Cause };

    struct Group {
        int table;
        const FindingGroup* findings;
    };

    std::vector<int64_t> recordsAt(int part, Rows rows) const
    {
        const FindingGroup& group = *m_groups[part].findings;
        std::vector<int64_t> ranks;
        for (const int64_t row : rows)
            ranks.push_back(group.isOfTable() ? -1 : row - m_spans.start(part));
        return group.isOfTable() ? ranks : group.records.select(ranks);
    }

    QString sharedText(const Group& group, int column) const
    {
        const BronzeTable& table = m_silver->bronze->tables[group.table];
        switch (column) {
        case Level:
            return nameOf(group.findings->severity);
        case Rule:
            return ruleOf(group.findings->problem);
        case Cause:
            return causeOf(group.findings->problem);
        case VendorId:
            return table.delivery->vendor;
        case FileName:
            return table.delivery->fileName;
        case Sheet:
            return table.table->grid->sheet;
        default:
            return group.findings->column < 0 ? QString() : m_silver->columns[group.findings->column]->name;
        }
    }

    static std::string ownText(const Finding& finding, int column)
    {
        if (column == Cell)
            return finding.subject.cell ? cellName(*finding.subject.cell) : "";
        return (column == Message ? finding.message : finding.text).toStdString();
    }

    SilverPtr m_silver;
    std::vector<Group> m_groups;
    Spans m_spans;
};

} // namespace

ListingPtr findingsListing(SilverPtr silver, const Scope& scope, Waived waived)
{
    return std::make_shared<FindingsListing>(std::move(silver), scope, waived);
}

} // namespace cupel
