#include "core/write/workbook.h"

#include "core/base/text.h"
#include "core/write/files.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <xlsxwriter.h>

namespace cupel {
namespace {

/// In xlsx, `_x0041_` means A. The library spells control characters so, and takes `<r>…</r>` for its own XML.
QByteArray literalText(QString text)
{
    static const QRegularExpression escapeStart(R"(_(?=x[0-9A-Fa-f]{4}[_\x01-\x08\x0b-\x1f]))");
    if (text.contains(u"_x"))
        text.replace(escapeStart, "_x005F_");
    if (text.startsWith(u"<r>") && text.endsWith(u"</r>"))
        text.replace(0, 1, "_x003C_");
    return text.left(Workbook::longestText).toUtf8();
}

/// A spreadsheet does not always fit a row to its wrapped text.
int linesOfHeading(const Workbook::Heading& heading)
{
    constexpr int roomOfArrow = 4;
    int lines = 1;
    qsizetype used = -1;
    for (const QString& word : heading.text.split(' ')) {
        const bool wraps = used > 0 && used + 1 + word.size() > heading.width - roomOfArrow;
        lines += wraps ? 1 : 0;
        used = wraps ? word.size() : used + 1 + word.size();
    }
    return std::min(lines, 6);
}

} // namespace

Status Workbook::write(QIODevice& out, const std::function<Status(Workbook&)>& fill)
{
    return writeByPath(out, [&](const QString& path) -> Status {
        QByteArray scratch = QFile::encodeName(QFileInfo(path).path());
        lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = scratch.data(), .use_zip64 = LXW_FALSE};
        Workbook book(workbook_new_opt(QFile::encodeName(path).constData(), &options));
        Status filled = fill(book);
        book.note(workbook_close(book.m_book));
        if (filled && book.m_error != LXW_NO_ERROR)
            return fail(
                tr("The workbook could not be written: %1").arg(lxw_strerror(static_cast<lxw_error>(book.m_error))),
                tr("Check that the temporary folder has room."));
        return filled;
    });
}

Workbook::Workbook(lxw_workbook* book)
    : m_book(book), m_bold(workbook_add_format(book)), m_date(workbook_add_format(book))
{
    for (const int severity : {1, 2}) {
        m_fills[severity] = workbook_add_format(m_book);
        format_set_bg_color(m_fills[severity], severity == 1 ? 0xffeb9c : 0xffc7ce);
    }
    format_set_bold(m_bold);
    format_set_num_format(m_date, "yyyy-mm-dd");
}

void Workbook::note(int error)
{
    if (m_error == LXW_NO_ERROR)
        m_error = error;
}

void Workbook::startSheet(const QString& wanted)
{
    constexpr int longestName = 31;
    static const QRegularExpression forbidden(R"([\[\]:*?/\\'\p{C}])");
    const QString stem = QString(wanted).replace(forbidden, " ").left(longestName).trimmed();
    QString name = stem.isEmpty() ? tr("Data") : stem.toLower() == "history" ? stem + '_' : stem;
    for (int attempt = 2; m_names.contains(name, Qt::CaseInsensitive); ++attempt)
        name = (stem.left(longestName - 5) + ' ' + QString::number(attempt)).trimmed();
    m_names << name;
    m_sheet = workbook_add_worksheet(m_book, name.toUtf8().constData());
    note(m_sheet ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE);
}

void Workbook::writeHeadings(const QStringList& headings, const std::vector<int>& widths)
{
    for (int column = 0; m_sheet && column < headings.size(); ++column) {
        note(worksheet_set_column(m_sheet, column, column, widths[column], nullptr));
        note(worksheet_write_string(m_sheet, 0, column, literalText(headings[column]).constData(), m_bold));
        worksheet_freeze_panes(m_sheet, 1, 0);
    }
}

void Workbook::writeText(CellPosition cell, std::string_view text, Severity mark)
{
    if (m_sheet)
        note(worksheet_write_string(m_sheet, cell.row, cell.column, literalText(toQString(text)).constData(),
                                    m_fills[static_cast<int>(mark)]));
}

void Workbook::writeHeadingsToRead(const std::vector<Heading>& headings, int64_t rowCount, int frozenColumns)
{
    constexpr double pointsPerLine = 15;
    if (!m_sheet || headings.empty())
        return;
    int lines = 1;
    int allWidths = 0;
    for (const Heading& heading : headings) {
        lines = std::max(lines, linesOfHeading(heading));
        allWidths += heading.width;
    }
    note(worksheet_set_row(m_sheet, 0, lines * pointsPerLine + 2, nullptr));
    for (int column = 0; column < std::ssize(headings); ++column) {
        const Heading& heading = headings[column];
        note(worksheet_set_column(m_sheet, column, column, heading.width, nullptr));
        writeText({0, column}, heading.text.toStdString(),
                  {.isBold = true,
                   .isRightAligned = heading.isOverNumbers,
                   .isLeftAligned = !heading.isOverNumbers,
                   .isHeading = true});
    }
    note(worksheet_set_footer(m_sheet, ("&L&A&R" + tr("Page %1 of %2").arg("&P", "&N")).toUtf8().constData()));
    worksheet_freeze_panes(m_sheet, 1, frozenColumns);
    note(rowCount > 0 ? worksheet_autofilter(m_sheet, 0, 0, rowCount, headings.size() - 1) : LXW_NO_ERROR);
    note(worksheet_repeat_rows(m_sheet, 0, 0));
    worksheet_set_landscape(m_sheet);
    constexpr int charactersPerPage = 200;
    worksheet_fit_to_pages(m_sheet, allWidths / charactersPerPage + 1, 0);
}

lxw_format* Workbook::formatFor(const Look& look)
{
    lxw_format*& format = m_looks[look];
    if (format)
        return format;
    format = workbook_add_format(m_book);
    if (!look.format.isEmpty())
        format_set_num_format(format, look.format.toUtf8().constData());
    if (look.fill != Severity::Valid)
        format_set_bg_color(format, look.fill == Severity::Warning ? 0xffeb9c : 0xffc7ce);
    if (look.isBold)
        format_set_bold(format);
    // The indents keep text off the numbers before it, and a heading off its filter arrow.
    if (look.isRightAligned || look.isLeftAligned)
        format_set_align(format, look.isRightAligned ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
    if (look.isLeftAligned || look.isHeading)
        format_set_indent(format, look.isLeftAligned ? 1 : 2);
    if (look.isHeading) {
        format_set_text_wrap(format);
        format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
        format_set_bg_color(format, 0xe7ecf3);
        format_set_bottom(format, LXW_BORDER_THIN);
    }
    return format;
}

void Workbook::writeText(CellPosition cell, std::string_view text, const Look& look)
{
    if (m_sheet)
        note(worksheet_write_string(m_sheet, cell.row, cell.column, literalText(toQString(text)).constData(),
                                    formatFor(look)));
}

void Workbook::writeNumber(CellPosition cell, double number, const Look& look)
{
    if (m_sheet)
        note(worksheet_write_number(m_sheet, cell.row, cell.column, number, formatFor(look)));
}

bool fitsExcel(std::string_view decimal)
{
    const size_t first = std::min(decimal.size(), decimal.find_first_not_of("-0."));
    const std::string_view significant = decimal.substr(first, decimal.find_last_not_of("0.") + 1 - first);
    return std::ranges::count_if(significant, isDigit) <= 15 && decimal.size() < 300;
}

void Workbook::writeNumber(CellPosition cell, double number)
{
    if (m_sheet)
        note(worksheet_write_number(m_sheet, cell.row, cell.column, number, nullptr));
}

void Workbook::writeFlag(CellPosition cell, bool flag)
{
    if (m_sheet)
        note(worksheet_write_boolean(m_sheet, cell.row, cell.column, flag ? 1 : 0, nullptr));
}

void Workbook::writeDate(CellPosition cell, QDate date)
{
    lxw_datetime day{date.year(), date.month(), date.day(), 0, 0, 0};
    if (m_sheet)
        note(worksheet_write_datetime(m_sheet, cell.row, cell.column, &day, m_date));
}

} // namespace cupel
