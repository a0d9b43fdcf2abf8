#include "core/write/sheet_to_send.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/listing/display_format.h"

namespace cupel {

namespace {

/// Days since 30 December 1899, as Excel counts them from March 1900 on; nothing for any other text.
std::optional<double> serialOf(const QString& iso)
{
    constexpr double secondsPerDay = 86'400;
    const QDate day = QDate::fromString(iso.left(10), Qt::ISODate);
    const QTime time = iso.size() > 10 ? QTime::fromString(iso.mid(11).remove('Z'), Qt::ISODate) : QTime(0, 0);
    if (!day.isValid() || !time.isValid() || day < QDate(1900, 3, 1))
        return std::nullopt;
    return static_cast<double>(QDate(1899, 12, 30).daysTo(day)) + time.msecsSinceStartOfDay() / 1000.0 / secondsPerDay;
}

class SheetColumn {
public:
    SheetColumn(const TypedColumn& column, int index) : m_column(column), m_format(column.format), m_index(index) {}

    int index() const { return m_index; }

    QString heading(const TextColumn& first) const
    {
        const QString name = m_column.heading.isEmpty() ? m_column.name : m_column.heading;
        const bool isUtc = m_column.type == DataType::Timestamp && first.bytes().find('Z') != std::string_view::npos;
        return isUtc || !m_column.unit.isEmpty() ? QString("%1 (%2)").arg(name, isUtc ? "UTC" : m_column.unit) : name;
    }

    /// In characters, with room for the filter arrow. A long heading wraps.
    int width(const QString& heading, const TextColumn& first) const
    {
        qsizetype width = 6;
        for (const QString& word : heading.split(' '))
            width = std::max(width, word.size() + 3);
        for (size_t i = 0; i < first.size(); ++i)
            width = std::max(width, withoutNoise(m_format.show(first[i])).size());
        return static_cast<int>(std::min<qsizetype>(width + 3, 60));
    }

    void write(Workbook& book, CellPosition place, CellText cell, CellRole role) const
    {
        Workbook::Look look{.fill = role == CellRole::Exceeding   ? Severity::Fatal
                                    : role == CellRole::Undecided ? Severity::Warning
                                                                  : Severity::Valid,
                            .isBold = role == CellRole::Exceeding || role == CellRole::Header};
        const bool isDated = m_format.isOfDates() || (m_column.type && hasDate(*m_column.type));
        const bool isAmount = cell.isNumber || (m_column.type && isNumeric(*m_column.type));
        const QString shown = m_format.show(cell.text);
        if (const std::optional<double> serial =
                isDated && !shown.isEmpty() ? serialOf(toQString(cell.text)) : std::nullopt) {
            const bool lacksTime = cell.text.size() == 10 && m_column.format.contains('h', Qt::CaseInsensitive);
            look.format = m_format.isOfDates() && !lacksTime ? QString(m_column.format).replace("T", "\\T")
                          : cell.text.size() > 10            ? "yyyy-mm-dd hh:mm"
                                                             : "yyyy-mm-dd";
            look.isLeftAligned = true;
            book.writeNumber(place, *serial, look);
        } else if (isAmount && isPlainDecimal(cell.text) &&
                   (fitsExcel(cell.text) || (cell.text.find('.') < 15 && cell.text.size() < 300))) {
            // With 0.##, Excel would show a whole number with a point after it.
            look.format = !m_format.isOfNumbers() ? QString()
                          : shown.contains('.')   ? m_column.format
                                                  : m_column.format.section('.', 0, 0);
            book.writeNumber(place, QByteArrayView(cell.text).toDouble(), look);
        } else if (m_column.type == DataType::Boolean) {
            book.writeFlag(place, cell.text == "true");
        } else if (!shown.isEmpty()) {
            look.isRightAligned =
                isAmount || (!m_column.type && (shown.startsWith('<') || shown.startsWith('>') || shown == "ND"));
            look.isLeftAligned = !look.isRightAligned;
            book.writeText(place, shown.toStdString(), look);
        }
    }

private:
    TypedColumn m_column;
    DisplayFormat m_format;
    int m_index;
};

} // namespace

Status checkFitsSheet(const QString& name, int64_t rowCount, size_t columnCount)
{
    if (rowCount >= Workbook::mostRows || columnCount > Workbook::mostColumns)
        return fail(tr("The table %1, with %2 rows, is larger than a sheet can hold.").arg(name, grouped(rowCount)),
                    tr("Export it as CSV, or to a database."));
    return {};
}

Result<bool> writeSheet(Workbook& book, const SheetToSend& sheet, Job& job)
{
    constexpr int64_t rowsPerBatch = 2000;
    constexpr int mostFrozen = 3;
    const Listing& listing = *sheet.rows;
    const TypedColumns all = listing.columns();
    std::vector<SheetColumn> columns;
    std::vector<Workbook::Heading> headings;
    int frozen = 0;
    for (int index = 0; index < std::ssize(all); ++index) {
        CUPEL_ASSIGN(const TextColumn first,
                     listing.read(rowRange(0, std::min(rowsPerBatch, listing.rowCount())), index));
        const bool isEmpty = all[index].isUnfilled || (first.bytes().empty() && listing.rowCount() <= rowsPerBatch);
        if (isEmpty && !sheet.isAsDefined && listing.rowCount() > 0)
            continue;
        frozen += all[index].isKey && frozen == std::ssize(columns) && frozen < mostFrozen ? 1 : 0;
        const SheetColumn& column = columns.emplace_back(all[index], index);
        const QString text = sheet.isAsDefined ? all[index].name : column.heading(first);
        headings.push_back(
            {text, column.width(text, first), all[index].type ? isNumeric(*all[index].type) : first.numbers().any()});
    }
    book.startSheet(sheet.name);
    // A last row of totals is not to be sorted among the others.
    CUPEL_ASSIGN(
        const std::vector<CellMark> last,
        listing.marks(rowRange(std::max<int64_t>(0, listing.rowCount() - 1), all.empty() ? 0 : listing.rowCount()), 0));
    book.writeHeadingsToRead(headings, listing.rowCount() - std::ranges::count(last, CellRole::Header, &CellMark::role),
                             frozen);
    bool hasMarks = false;
    job.begin(listing.rowCount());
    for (int64_t first = 0; first < listing.rowCount(); first += rowsPerBatch) {
        CUPEL_TRY(job.failIfCancelled());
        const std::vector<int64_t> rows = rowRange(first, std::min(listing.rowCount(), first + rowsPerBatch));
        std::vector<TextColumn> cells;
        std::vector<std::vector<CellMark>> marks;
        for (const SheetColumn& column : columns) {
            CUPEL_ASSIGN(cells.emplace_back(), listing.read(rows, column.index()));
            CUPEL_ASSIGN(marks.emplace_back(), listing.marks(rows, column.index()));
        }
        for (size_t i = 0; i < rows.size(); ++i) {
            for (int place = 0; place < std::ssize(columns); ++place) {
                const CellRole role = marks[place][i].role;
                hasMarks |= role == CellRole::Exceeding || role == CellRole::Undecided;
                if (cells[place][i].size() > Workbook::longestText &&
                    toQString(cells[place][i]).size() > Workbook::longestText)
                    return fail(tr("Row %1 of %2 has a text that is too long for a spreadsheet's cell.")
                                    .arg(grouped(rows[i] + 1), sheet.name),
                                tr("Export it as CSV."));
                if (!cells[place][i].empty())
                    columns[place].write(book, {rows[i] + 1, place}, cells[place].cell(i), role);
            }
        }
        job.advance(rowsPerBatch);
    }
    return hasMarks;
}

} // namespace cupel
