#include "core/write/vendor_report.h"

#include "core/silver/findings/findings.h"
#include "core/write/workbook.h"

namespace cupel {
namespace {

struct Problems {
    /// By grid, then row and column.
    std::map<const Grid*, std::map<std::pair<int64_t, int>, Severity>> marks;
    std::vector<std::pair<const Grid*, Finding>> list;
};

/// A finding about the steward's own setup is nothing that a vendor can mend.
bool isForVendor(Problem problem)
{
    return (problem < Problem::KeyUnmapped && problem != Problem::FormulaFailed) ||
           problem == Problem::RequiredUnmapped || problem >= Problem::FirstOfRules;
}

Result<Problems> gather(const Silver& silver, const Scope& tables, const Job& job)
{
    const RecordCounts counts = countRecords(silver, tables);
    Problems problems;
    for (const int table : tables) {
        const Grid* grid = silver.bronze->table(table).grid.get();
        if (grid->rowCount > Workbook::mostRows || grid->columnCount > Workbook::mostColumns ||
            counts.warnings + counts.fatalFindings >= Workbook::mostRows)
            return fail(tr("The sheet or its list of problems is larger than a spreadsheet can hold."),
                        tr("Export the table findings instead."));
        problems.marks[grid];
        FindingReader reader(silver, table);
        for (const FindingGroup& group : silver.tables[table].findings) {
            if (group.isWaived || !isForVendor(group.problem))
                continue;
            CUPEL_TRY(job.failIfCancelled());
            for (const int64_t record :
                 group.isOfTable() ? std::vector<int64_t>{-1} : group.records.select(rowRange(0, group.count))) {
                CUPEL_ASSIGN(Finding finding, reader.read(group, record));
                if (const std::optional<CellPosition> cell = finding.subject.cell; cell && record >= 0) {
                    Severity& mark = problems.marks[grid][{cell->row, cell->column}];
                    mark = std::max(mark, finding.severity);
                }
                problems.list.emplace_back(grid, std::move(finding));
            }
        }
    }
    std::ranges::stable_sort(problems.list, {}, [](const auto& entry) {
        const CellPosition cell = entry.second.subject.cell.value_or(CellPosition());
        return std::tuple(entry.first->id, cell.row, cell.column);
    });
    return problems;
}

void writeList(Workbook& book, const Silver& silver, const Problems& problems)
{
    book.startSheet(tr("Problems"));
    book.writeHeadings({tr("Sheet"), tr("Cell"), tr("Column"), tr("Value"), tr("Severity"), tr("Problem")},
                       {14, 8, 22, 18, 10, 90});
    int64_t row = 0;
    for (const auto& [grid, finding] : problems.list) {
        const Subject& at = finding.subject;
        const QStringList cells{grid->sheet,
                                at.cell && at.record >= 0 ? toQString(cellName(*at.cell)) : QString(),
                                at.attribute < 0 ? QString()
                                                 : silver.bronze->table(at.table).attributes[at.attribute].name,
                                finding.text,
                                nameOf(finding.severity),
                                finding.fault};
        ++row;
        for (int column = 0; column < cells.size(); ++column)
            book.writeText({row, column}, cells[column].toStdString(),
                           column == 4 ? finding.severity : Severity::Valid);
    }
}

Status writeSheet(Workbook& book, const ChunkStore& store, const Grid& grid,
                  const std::map<std::pair<int64_t, int>, Severity>& marks, Job& job)
{
    book.startSheet(grid.sheet);
    std::vector<GridCursor> columns(grid.columnCount, GridCursor(store, grid));
    job.begin(grid.rowCount);
    for (int64_t row = 0; row < grid.rowCount; ++row) {
        CUPEL_TRY(job.failIfCancelled());
        job.advance(1);
        for (int column = 0; column < grid.columnCount; ++column) {
            const auto mark = marks.find({row, column});
            book.writeText({row, column}, columns[column].at({row, column}).text,
                           mark == marks.end() ? Severity::Valid : mark->second);
        }
    }
    for (const GridCursor& column : columns)
        CUPEL_TRY(column.status());
    return {};
}

} // namespace

Result<int64_t> writeVendorReport(const Silver& silver, int64_t deliveryId, QIODevice& out, Job& job)
{
    Scope tables = silver.scope;
    std::erase_if(tables, [&](int table) { return silver.bronze->tables[table].delivery->id != deliveryId; });
    if (tables.empty())
        return fail(tr("The delivery has no table in the dataset %1.").arg(inQuotes(silver.dataset)),
                    tr("Name the dataset that it is in."));
    CUPEL_ASSIGN(const Problems problems, gather(silver, tables, job));

    std::map<int64_t, const Grid*> grids;
    for (const auto& entry : problems.marks)
        grids[entry.first->id] = entry.first;
    CUPEL_TRY(Workbook::write(out, [&](Workbook& book) -> Status {
        writeList(book, silver, problems);
        for (const auto& [id, grid] : grids)
            CUPEL_TRY(writeSheet(book, *silver.bronze->store, *grid, problems.marks.at(grid), job));
        return {};
    }));
    return std::ssize(problems.list);
}

} // namespace cupel
