#include "core/write/vendor_report.h"

#include "core/silver/findings.h"
#include "core/write/files.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <xlsxwriter.h>

namespace cupel {
namespace {

constexpr int64_t mostRows = 1'048'576;
constexpr int mostColumns = 16'384;
constexpr int longestText = 32'767;

struct Problems {
    /// By grid, then row and column.
    std::map<const Grid*, std::map<std::pair<int64_t, int>, Severity>> marks;
    std::vector<std::pair<const Grid*, Finding>> list;
};

/// A finding about the steward's own setup is nothing that a vendor can mend.
bool isForVendor(Problem problem)
{
    return problem < Problem::KeyUnmapped || problem == Problem::RequiredUnmapped;
}

Result<Problems> gather(const Silver& silver, const Scope& tables, const Job& job)
{
    const RecordCounts counts = countRecords(silver, tables);
    Problems problems;
    for (const int table : tables) {
        const Grid* grid = silver.bronze->table(table).grid.get();
        if (grid->rowCount > mostRows || grid->columnCount > mostColumns ||
            counts.warnings + counts.fatalFindings >= mostRows)
            return fail(tr("The sheet or its list of problems is larger than a spreadsheet can hold."),
                        tr("Export the table findings instead."));
        problems.marks[grid];
        FindingReader reader(silver, table);
        for (const FindingGroup& group : silver.tables[table].findings) {
            if (group.isWaived || !isForVendor(group.problem))
                continue;
            CUPEL_TRY(job.check());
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

class Workbook {
public:
    Workbook(const QString& path, const QString& scratch) : m_scratch(QFile::encodeName(scratch))
    {
        lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = m_scratch.data()};
        m_book = workbook_new_opt(QFile::encodeName(path).constData(), &options);
        for (const lxw_color_t color : {0xffeb9c, 0xffc7ce}) {
            m_fills.push_back(workbook_add_format(m_book));
            format_set_bg_color(m_fills.back(), color);
        }
        m_bold = workbook_add_format(m_book);
        format_set_bold(m_bold);
    }
    Workbook(const Workbook&) = delete;
    Workbook& operator=(const Workbook&) = delete;
    ~Workbook() { std::ignore = close(); }

    /// Its name is as near to `wanted` as Excel allows.
    lxw_worksheet* addSheet(const QString& wanted)
    {
        static const QRegularExpression forbidden(R"([\[\]:*?/\\'\p{C}])");
        const QString stem = QString(wanted).replace(forbidden, " ").left(26).trimmed();
        QString name = stem.isEmpty() || stem.toLower() == "history" ? tr("Data") : stem;
        for (int attempt = 2; m_names.contains(name, Qt::CaseInsensitive); ++attempt)
            name = QString("%1 %2").arg(stem).arg(attempt).trimmed();
        m_names << name;
        return workbook_add_worksheet(m_book, name.toUtf8().constData());
    }

    /// Text is always written as text, so nothing in it can run as a formula.
    void write(lxw_worksheet* sheet, CellPosition cell, std::string_view text, Severity mark = Severity::Valid,
               bool isBold = false)
    {
        lxw_format* format = isBold                    ? m_bold
                             : mark == Severity::Valid ? nullptr
                                                       : m_fills[mark == Severity::Fatal ? 1 : 0];
        if (!sheet)
            m_error = LXW_ERROR_CREATING_TMPFILE;
        else if (const lxw_error error = worksheet_write_string(
                     sheet, cell.row, cell.column, toQString(text).left(longestText).toUtf8().constData(), format))
            m_error = error;
    }

    Status close()
    {
        if (const lxw_error error = m_book ? workbook_close(std::exchange(m_book, nullptr)) : LXW_NO_ERROR)
            m_error = error;
        if (m_error != LXW_NO_ERROR)
            return fail(tr("The workbook could not be written: %1").arg(lxw_strerror(m_error)),
                        tr("Check that the temporary folder has room."));
        return {};
    }

private:
    QByteArray m_scratch;
    lxw_workbook* m_book = nullptr;
    std::vector<lxw_format*> m_fills;
    lxw_format* m_bold = nullptr;
    QStringList m_names;
    lxw_error m_error = LXW_NO_ERROR;
};

void writeList(Workbook& book, const Silver& silver, const Problems& problems)
{
    lxw_worksheet* sheet = book.addSheet(tr("Problems"));
    const QStringList headings{tr("Sheet"), tr("Cell"), tr("Column"), tr("Value"), tr("Severity"), tr("Problem")};
    for (int column = 0; sheet && column < headings.size(); ++column) {
        worksheet_set_column(sheet, column, column, std::array{14, 8, 22, 18, 10, 90}[column], nullptr);
        book.write(sheet, {0, column}, headings[column].toStdString(), Severity::Valid, true);
    }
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
            book.write(sheet, {row, column}, cells[column].toStdString(),
                       column == 4 ? finding.severity : Severity::Valid);
    }
}

Status writeSheet(Workbook& book, const ChunkStore& store, const Grid& grid,
                  const std::map<std::pair<int64_t, int>, Severity>& marks, Job& job)
{
    lxw_worksheet* sheet = book.addSheet(grid.sheet);
    std::vector<GridCursor> columns(grid.columnCount, GridCursor(store, grid));
    job.begin(grid.rowCount);
    for (int64_t row = 0; row < grid.rowCount; ++row) {
        CUPEL_TRY(job.check());
        job.advance(1);
        for (int column = 0; column < grid.columnCount; ++column) {
            const auto mark = marks.find({row, column});
            book.write(sheet, {row, column}, columns[column].at({row, column}).text,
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

    // The library writes only to a path of its own, so the bytes are passed on afterwards.
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return fail(tr("No temporary folder could be made: %1.").arg(scratch.errorString()),
                    tr("Check that the disk has room."));
    Workbook book(scratch.filePath("report.xlsx"), scratch.path());
    writeList(book, silver, problems);
    std::map<int64_t, const Grid*> grids;
    for (const auto& entry : problems.marks)
        grids[entry.first->id] = entry.first;
    for (const auto& [id, grid] : grids)
        CUPEL_TRY(writeSheet(book, *silver.bronze->store, *grid, problems.marks.at(grid), job));
    CUPEL_TRY(book.close());
    QFile written(scratch.filePath("report.xlsx"));
    const uchar* bytes = written.open(QIODevice::ReadOnly) ? written.map(0, written.size()) : nullptr;
    if (!bytes)
        return fail(tr("The workbook could not be read back: %1.").arg(written.errorString()),
                    tr("Check the temporary folder."));
    CUPEL_TRY(writeAll(out, {reinterpret_cast<const char*>(bytes), static_cast<size_t>(written.size())}));
    return std::ssize(problems.list);
}

} // namespace cupel
