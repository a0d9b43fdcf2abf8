#include "core/read/pdf/page_place.h"
#include "core/base/text.h"
#include <QRegularExpression>

namespace cupel {
namespace {

QString spellBox(const QRectF& box)
{
    return QString::asprintf("%.1f %.1f %.1f %.1f", box.left(), box.top(), box.right(), box.bottom());
}

} // namespace

QString PagePlace::text() const
{
    return QString("page %1, box %2").arg(page).arg(spellBox(box));
}

std::optional<PagePlace> PagePlace::parse(const QString& text)
{
    static const QRegularExpression form(R"(^page (\d+), box (\S+) (\S+) (\S+) (\S+)$)");
    const QRegularExpressionMatch match = form.match(text);
    const auto point = [&](int first) {
        return QPointF(match.captured(first).toDouble(), match.captured(first + 1).toDouble());
    };
    return match.hasMatch() ? std::optional(PagePlace{match.captured(1).toInt(), {point(2), point(4)}}) : std::nullopt;
}

std::string originOfRow(int page, const std::vector<QRectF>& boxes)
{
    QString origin = QString::number(page);
    for (const QRectF& box : boxes)
        origin += ';' + (box.isNull() ? QString() : spellBox(box));
    return origin.toStdString();
}

std::optional<PagePlace> placeInRow(std::string_view origin, int column)
{
    const QString row = toQString(origin);
    return PagePlace::parse("page " + row.section(';', 0, 0) + ", box " + row.section(';', column + 1, column + 1));
}

} // namespace cupel
