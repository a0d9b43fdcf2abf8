#include "core/write/workbook.h"

#include "core/base/text.h"
#include "core/write/files.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <numeric>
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

void Workbook::writeHeadingsToRead(const QStringList& headings, const std::vector<int>& widths, int64_t rowCount,
                                   int frozenColumns)
{
    if (!m_sheet || headings.isEmpty())
        return;
    if (!m_heading) {
        m_heading = workbook_add_format(m_book);
        format_set_bold(m_heading);
        format_set_text_wrap(m_heading);
        format_set_align(m_heading, LXW_ALIGN_VERTICAL_TOP);
        format_set_bg_color(m_heading, 0xe7ecf3);
        format_set_bottom(m_heading, LXW_BORDER_THIN);
    }
    for (int column = 0; column < headings.size(); ++column) {
        note(worksheet_set_column(m_sheet, column, column, widths[column], nullptr));
        note(worksheet_write_string(m_sheet, 0, column, literalText(headings[column]).constData(), m_heading));
    }
    worksheet_freeze_panes(m_sheet, 1, frozenColumns);
    note(rowCount > 0 ? worksheet_autofilter(m_sheet, 0, 0, rowCount, headings.size() - 1) : LXW_NO_ERROR);
    note(worksheet_repeat_rows(m_sheet, 0, 0));
    worksheet_set_landscape(m_sheet);
    constexpr int charactersPerPage = 200;
    worksheet_fit_to_pages(m_sheet, std::reduce(widths.begin(), widths.end()) / charactersPerPage + 1, 0);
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
    if (look.isRightAligned)
        format_set_align(format, LXW_ALIGN_RIGHT);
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
