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
    static const QRegularExpression citation(R"(^(.*\d) ?\^\(((?:\[[\w ]{1,9}\])+)\)$)");
    if (const QRegularExpressionMatch cited =
            text.ends_with("])") ? citation.match(toQString(text)) : QRegularExpressionMatch();
        cited.hasMatch())
        return RaisedNumber{cited.captured(1), cited.captured(2)};
    const QRegularExpressionMatch match = isAscii(text) ? QRegularExpressionMatch() : raised.match(toQString(text));
    if (!match.hasMatch())
        return std::nullopt;
    return RaisedNumber{match.captured(1),
                        match.captured(2).normalized(QString::NormalizationForm_KC).replace(u'−', '-')};
}

} // namespace cupel
