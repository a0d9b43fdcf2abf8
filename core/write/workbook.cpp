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
