#include "core/listing/display_format.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/text.h"
#include <QLocale>
#include <QRegularExpression>

namespace cupel {

namespace {

/// Runs of one letter of a date, with `n` for the m of minutes; and what stands between them.
QStringList datePartsOf(const QString& code)
{
    static const QRegularExpression part(R"(am/pm|yyyy|yy|m{1,4}|d{1,4}|hh?|ss|[-/.,: T])",
                                         QRegularExpression::CaseInsensitiveOption);
    QStringList parts;
    QString last;
    for (const QRegularExpressionMatch& match : part.globalMatch(code)) {
        QString text = match.captured() == "T" ? "T" : match.captured().toLower();
        if (text.startsWith('m') && text.size() < 3 &&
            (last.startsWith('h') || code.mid(match.capturedEnd()).startsWith(":s")))
            text.replace('m', 'n');
        last = text.front().isLower() ? text : last;
        parts << text;
    }
    return parts.join(QString()).size() == code.size() && !last.isEmpty() ? parts : QStringList();
}

class FormattedListing : public Listing {
public:
    explicit FormattedListing(ListingPtr plain) : m_plain(std::move(plain)), m_columns(m_plain->columns())
    {
        for (TypedColumn& column : m_columns) {
            const DisplayFormat& format = m_formats.emplace_back(std::exchange(column.format, {}));
            if (format.isOfDates() || format.groupsThousands())
                column.type = DataType::String;
            else if (format.isOfNumbers() && column.type == DataType::Integer)
                column.type = DataType::Numeric;
        }
    }

    TypedColumns columns() const override { return m_columns; }
    int64_t rowCount() const override { return m_plain->rowCount(); }
    Subject subjectAt(CellPosition cell) const override { return m_plain->subjectAt(cell); }
    Result<std::vector<CellMark>> marks(Rows rows, int column) const override { return m_plain->marks(rows, column); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        const DisplayFormat& format = m_formats[column];
        CUPEL_ASSIGN(TextColumn cells, m_plain->read(rows, column));
        if (!format.isOfNumbers() && !format.isOfDates())
            return cells;
        TextColumn shown;
        for (size_t i = 0; i < cells.size(); ++i) {
            const std::string text = format.show(cells[i]).toStdString();
            shown.append({text, cells.cell(i).isNumber && text.find(',') == std::string::npos});
        }
        return shown;
    }

private:
    ListingPtr m_plain;
    TypedColumns m_columns;
    std::vector<DisplayFormat> m_formats;
};

} // namespace

DisplayFormat::DisplayFormat(const QString& code)
{
    static const QRegularExpression number(R"(^(#,##)?0(?:\.(?=.)(0{0,15})(#{0,15}))?$)");
    if (const QRegularExpressionMatch match = number.match(code); match.hasMatch()) {
        m_isGrouped = match.hasCaptured(1);
        m_fixedDecimals = static_cast<int>(match.capturedLength(2));
        m_decimals = m_fixedDecimals + static_cast<int>(match.capturedLength(3));
    } else if (!code.isEmpty()) {
        m_dateParts = datePartsOf(code);
    }
}

Status DisplayFormat::validate(const QString& code)
{
    if (const DisplayFormat format(code); !code.isEmpty() && !format.isOfNumbers() && !format.isOfDates())
        return fail(tr("%1 is not a format.").arg(inQuotes(code)),
                    tr("Write one such as 0, 0.00, 0.###, #,##0.00, dd/mm/yyyy, d mmm yyyy or hh:mm."));
    return {};
}

QString DisplayFormat::show(std::string_view cell) const
{
    if (isOfDates())
        return showDate(toQString(cell));
    const size_t start = std::min(cell.size(), cell.find_first_not_of("<>="));
    const std::string_view number = cell.substr(start, cell.find(' ', start) - start);
    if (!isOfNumbers() || number.empty() || !isPlainDecimal(number))
        return toQString(cell);
    return toQString(cell.substr(0, start)) + showNumber(number, start > 0) +
           toQString(cell.substr(start + number.size()));
}

QString DisplayFormat::showNumber(std::string_view decimal, bool keepsDigits) const
{
    const QString rounded =
        toQString(keepsDigits ? std::string(withoutTrailingZeros(decimal)) : roundedTo(decimal, -m_decimals));
    QString whole = rounded.section('.', 0, 0);
    for (qsizetype place = whole.size() - 3; m_isGrouped && place > (whole.startsWith('-') ? 1 : 0); place -= 3)
        whole.insert(place, ',');
    const QString fraction = rounded.section('.', 1).leftJustified(m_fixedDecimals, '0');
    return fraction.isEmpty() ? whole : whole + '.' + fraction;
}

QString DisplayFormat::showDate(const QString& iso) const
{
    const QDate day = QDate::fromString(iso.left(10), Qt::ISODate);
    const QTime time = QTime::fromString(iso.mid(11, 8), Qt::ISODate);
    if (!day.isValid())
        return iso;
    const bool hasHalves = m_dateParts.contains("am/pm");
    QString shown;
    for (const QString& part : m_dateParts) {
        const auto padded = [&](int number) { return QString::number(number).rightJustified(part.size(), '0'); };
        const char kind = part.front().toLatin1();
        // A day with no time was not taken at midnight.
        if (std::string_view("hnsa").find(kind) != std::string_view::npos && !time.isValid()) {
            while (!shown.isEmpty() && (!shown.back().isLetterOrNumber() || shown.back() == 'T'))
                shown.chop(1);
            return shown;
        }
        shown += kind == 'h'              ? padded(hasHalves ? (time.hour() + 11) % 12 + 1 : time.hour())
                 : kind == 'n'            ? padded(time.minute())
                 : kind == 's'            ? padded(time.second())
                 : kind == 'a'            ? (time.hour() < 12 ? "AM" : "PM")
                 : part.front().isLower() ? QLocale::c().toString(day, QString(part).replace('m', 'M'))
                                          : part;
    }
    return shown;
}

QString shownFormatOf(const QString& format, bool isMoney)
{
    return format.isEmpty() && isMoney ? QStringLiteral("#,##0.00") : format;
}

QString withoutNoise(const QString& cell)
{
    constexpr int trustedDigits = 12;
    if (cell.size() <= trustedDigits + 2 || !cell.contains('.'))
        return cell;
    const std::string decimal = cell.toStdString();
    return isPlainDecimal(decimal) && magnitudeOf(decimal) < trustedDigits - 2
               ? toQString(roundedTo(decimal, magnitudeOf(decimal) + 1 - trustedDigits))
               : cell;
}

ListingPtr inOwnFormats(const ListingPtr& listing)
{
    return std::make_shared<FormattedListing>(listing);
}

} // namespace cupel
