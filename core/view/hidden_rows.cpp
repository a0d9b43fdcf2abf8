#include "core/view/hidden_rows.h"

#include "core/base/text.h"
#include "core/view/file_questions.h"

namespace cupel {
namespace {

std::vector<int64_t> hiddenRowsOf(const Table& table, const FindingGroup& group)
{
    std::vector<int64_t> rows;
    for (const GridFlaw& flaw : table.grid->flaws)
        if (flaw.flaw == Flaw::HiddenRow && std::ranges::any_of(table.recordsAt(flaw.cell.row), [&](int64_t record) {
                return group.records.test(record);
            }))
            rows.push_back(flaw.cell.row);
    return rows;
}

/// "3,7-9", or a stand-in where that would not fit in a sentence.
QString commentRowsValue(const std::vector<int64_t>& rows)
{
    constexpr int mostRuns = 20;
    QStringList runs;
    for (size_t first = 0, last = 0; first < rows.size() && runs.size() <= mostRuns; first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1)
            ++last;
        runs << QString::number(rows[first] + 1) + (last > first ? '-' + QString::number(rows[last] + 1) : QString());
    }
    return runs.size() <= mostRuns ? runs.join(',') : "ROWS";
}

/// Unlike setLayout() it teaches the feed nothing: a row with the same label may be visible in the next file.
Command leavingRowsOut(const BronzeTable& table, const std::vector<int64_t>& rows)
{
    return [rows, id = table.entry->id, gridId = table.entry->gridId, title = table.title()](Edit& edit) -> Status {
        const DeliveryTable* current = edit.catalog().find<DeliveryTable>(id);
        if (!current || current->gridId != gridId || current->layout.isTransposed)
            return fail(tr("The table is no longer in the project."));
        DeliveryTable entry = *current;
        for (const int64_t row : rows)
            entry.layout.setLeftOut(row, true);
        edit.setName(tr("Leave out the hidden rows of %1").arg(title));
        edit.put(entry);
        return {};
    };
}

} // namespace

void askAboutHiddenRows(const Silver& silver, const Scope& scope, std::vector<Question>& questions)
{
    for (const int index : scope) {
        const BronzeTable& table = silver.bronze->tables[index];
        for (const FindingGroup& group : silver.tables[index].findings) {
            if (group.problem != Problem::HiddenRow || group.isWaived)
                continue;
            const std::vector<int64_t> rows = hiddenRowsOf(*table.table, group);
            const QString count = counted(std::ssize(rows), tr("%1 row is hidden"), tr("%1 rows are hidden"));
            questions.push_back({table.delivery->vendor,
                                 tr("%1 in %2.").arg(count, table.title()),
                                 {{tr("Leave them out"), leavingRowsOut(table, rows)},
                                  {tr("Keep them"), waiving(silver, index, group, tr("The hidden rows are records"))}},
                                 tr("Leave them out with delete-record, or with layout --comment-rows %1, which later "
                                    "files follow by the rows' labels. Keep them with waive --cause %2.")
                                     .arg(commentRowsValue(rows), causeOf(group.problem))});
        }
    }
}

} // namespace cupel
