#include "core/silver/values/formatting.h"

#include <QRegularExpression>

namespace cupel {

QString withoutStruckText(const QString& text)
{
    static const QRegularExpression struck(R"(.\x{0336})", QRegularExpression::DotMatchesEverythingOption);
    return QString(text).remove(struck).trimmed();
}

std::optional<RaisedNumber> raisedNumberIn(std::string_view text)
{
    static const QRegularExpression raised(R"(^(.*\d) ?(⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)$)");
    const QRegularExpressionMatch match = isAscii(text) ? QRegularExpressionMatch() : raised.match(toQString(text));
    if (!match.hasMatch())
        return std::nullopt;
    return RaisedNumber{match.captured(1),
                        match.captured(2).normalized(QString::NormalizationForm_KC).replace(u'−', '-')};
}

} // namespace cupel
