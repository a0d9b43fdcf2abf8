#include "core/silver/values/numbers.h"

#include "core/base/decimal.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/silver/values/currencies.h"

#include <array>
#include <charconv>

namespace cupel {
namespace {

using Mark = NumberRules::Mark;

constexpr int mostExponent = 400;

/// A number with all but its digits and marks taken off.
struct BareNumber {
    std::string digits;
    bool isNegative = false;
    std::optional<int> exponent;
};

/// Brings other scripts' spellings to ASCII, one for one. Unicode's own folding would turn 10² into 102.
std::string asciiSpelling(std::string_view text)
{
    if (isAscii(text) && text.find('^') == std::string_view::npos)
        return std::string(text);
    QString wide = toQString(text);
    static const QRegularExpression timesTen(R"((?<=\d) ?[x×*·] ?10(?:\^(-?\d+)|(⁻?[⁰¹²³⁴-⁹]+))$)");
    if (const QRegularExpressionMatch power = timesTen.match(wide); power.hasMatch())
        wide = wide.first(power.capturedStart()) + 'e' + power.captured(1) +
               power.captured(2).normalized(QString::NormalizationForm_KC);
    for (QChar& c : wide) {
        if (c.unicode() >= 0xff01 && c.unicode() <= 0xff5e)
            c = QChar(c.unicode() - 0xfee0);
        else if (c.isSpace())
            c = ' ';
        else if (c == u'−' || c == u'–')
            c = '-';
        else if (c == u'’')
            c = '\'';
    }
    return wide.toStdString();
}

std::optional<BareNumber> strip(std::string_view written)
{
    std::string bare(written);
    if (const std::string_view currency = currencyIn(written); !currency.empty())
        bare.erase(currency.data() - written.data(), currency.size());
    std::string ascii(trimmed(asciiSpelling(bare)));
    // A dash stands for no money, or no cents.
    if (ascii == "-" && bare.size() < written.size())
        ascii = "0";
    if (ascii.ends_with(",--") || ascii.ends_with(".--"))
        ascii.pop_back();
    if (ascii.ends_with(",-") || ascii.ends_with(".-"))
        ascii.replace(ascii.size() - 1, 1, "00");
    // Swiss prices have it for no francs.
    if (ascii.starts_with("-.") && written.find("Fr") != std::string_view::npos)
        ascii.front() = '0';
    std::string_view text = trimmed(ascii);
    BareNumber number;
    if (text.starts_with('(') && text.ends_with(')')) {
        text = trimmed(text.substr(1, text.size() - 2));
        number.isNegative = true;
    } else if (text.size() > 1 && text.ends_with('-') && isDigit(text.front()) && isDigit(text[text.size() - 2])) {
        // Ledgers put the sign last.
        text.remove_suffix(1);
        number.isNegative = true;
    } else if (!consume(text, "+")) {
        number.isNegative = consume(text, "-");
    }
    text = trimmed(text);
    if (const size_t e = text.find_first_of("eE"); e != std::string_view::npos) {
        std::string_view power = text.substr(e + 1);
        if (power.size() > 1 && isDigit(power[1]))
            consume(power, "+");
        int exponent = 0;
        const auto [end, error] = std::from_chars(power.data(), power.data() + power.size(), exponent);
        if (error != std::errc() || end != power.data() + power.size() || exponent > mostExponent ||
            exponent < -mostExponent)
            return std::nullopt;
        number.exponent = exponent;
        text = text.substr(0, e);
    }
    if (std::ranges::none_of(text, isDigit))
        return std::nullopt;
    number.digits = text;
    return number;
}

/// Groups of three after the first, or India's groups of two before the last.
bool isGrouped(std::string_view whole, char decimalMark)
{
    const size_t first = std::ranges::find_if_not(whole, isDigit) - whole.begin();
    const char mark = whole[first];
    if (first == 0 || first > 3 || whole.front() == '0' || mark == decimalMark ||
        std::string_view(".,' ").find(mark) == std::string_view::npos)
        return false;
    const bool isIndian = mark == ',' && first < 3 && whole.size() > first + 4 && whole[first + 3] == ',';
    for (whole.remove_prefix(first); !whole.empty();) {
        const size_t size = isIndian && whole.size() > 4 ? 2 : 3;
        if (whole.front() != mark || whole.size() <= size || !std::ranges::all_of(whole.substr(1, size), isDigit))
            return false;
        whole.remove_prefix(size + 1);
    }
    return true;
}

bool fits(const BareNumber& number, char decimalMark)
{
    const std::string_view digits = number.digits;
    const std::string_view whole = digits.substr(0, digits.find(decimalMark));
    if (whole.size() < digits.size() && !std::ranges::all_of(digits.substr(whole.size() + 1), isDigit))
        return false;
    return std::ranges::all_of(whole, isDigit) || (!number.exponent && isGrouped(whole, decimalMark));
}

void writePlain(const BareNumber& number, char decimalMark, std::string& plain)
{
    plain.clear();
    int64_t point = -1;
    for (const char c : number.digits) {
        if (isDigit(c))
            plain += c;
        else if (c == decimalMark)
            point = std::ssize(plain);
    }
    point = (point < 0 ? std::ssize(plain) : point) + number.exponent.value_or(0);
    if (point < 1)
        plain.insert(0, 1 - std::exchange(point, 1), '0');
    if (point < std::ssize(plain))
        plain.insert(point, ".");
    else
        plain.resize(point, '0');
    plain.erase(0, std::min<size_t>(plain.find_first_not_of('0'), point - 1));
    if (number.isNegative && plain.find_first_not_of("0.") != std::string::npos)
        plain.insert(0, "-");
}

/// The place of the comma in a number such as 12,5 that has nothing else to it; otherwise 0.
size_t plainCommaIn(std::string_view text)
{
    const size_t comma = std::ranges::find_if_not(text, isDigit) - text.begin();
    const bool isPlain = comma > 0 && comma + 1 < text.size() && text[comma] == ',' &&
                         (comma == 1 || text.front() != '0') && std::ranges::all_of(text.substr(comma + 1), isDigit);
    return isPlain ? comma : 0;
}

/// "12,5 ppm" says as much about the decimal mark as "12,5".
std::string_view withoutSuffix(std::string_view text)
{
    const auto [number, suffix] = splitUnit(text);
    return suffix.empty() ? text : number;
}

} // namespace

bool NumberEvidence::add(std::string_view text)
{
    if (isPlainDecimal(text)) {
        addPlain(text, text.find('.') != std::string_view::npos);
        return true;
    }
    if (plainCommaIn(text) > 0) {
        ++(couldBeGrouped(text, ',') ? unclear : commas);
        return true;
    }
    const bool isQualified = !takeQualifier(text).empty();
    const std::optional<BareNumber> number = strip(withoutSuffix(text));
    if (!number)
        return isQualified && text.empty();
    const bool withPoint = fits(*number, '.');
    // Nothing that costs pounds, dollars or yen is written with a decimal comma and three decimals.
    const std::string_view currency = withPoint ? currencyIn(text) : "";
    const bool groupsWithComma =
        (currency == "£" || currency == "$" || currency == "¥") && number->digits.find(',') != std::string::npos;
    const bool withComma = !groupsWithComma && fits(*number, ',');
    if (withPoint && withComma)
        unclear += number->digits.find_first_of(".,") != std::string::npos ? 1 : 0;
    else if (withPoint || withComma)
        ++(withPoint ? points : commas);
    // No price has three decimals and tens too, so $12.500 is likelier whole.
    hundreds += withPoint && withComma && !currencyIn(text).empty() &&
                        number->digits.find('.') + 4 == number->digits.size() && number->digits.size() > 5
                    ? 1
                    : 0;
    pointGroups += withComma && !withPoint && number->digits.find('.') != std::string::npos ? 1 : 0;
    return withPoint || withComma;
}

NumberEvidence& NumberEvidence::operator+=(const NumberEvidence& other)
{
    points += other.points;
    commas += other.commas;
    pointGroups += other.pointGroups;
    unclear += other.unclear;
    hundreds += other.hundreds;
    return *this;
}

std::optional<NumberRules> declaredRules(const QString& decimalMark, const QString& thousandsMark)
{
    const Mark other = thousandsMark == " " || thousandsMark == "'" ? Mark::Unclear : Mark::Thousands;
    if (decimalMark == "," || thousandsMark == ".")
        return NumberRules{',', other, Mark::Decimal};
    if (decimalMark == "." || thousandsMark == ",")
        return NumberRules{'.', Mark::Decimal, other};
    return std::nullopt;
}

NumberRules evidentRules(const NumberEvidence& column, const std::function<NumberEvidence()>& file, bool isInteger)
{
    const int64_t clear = column.points + column.commas;
    const bool isTie = column.points == column.commas && clear > 0;
    const NumberEvidence wider = column.unclear > 0 || isTie ? file() : NumberEvidence();
    const NumberEvidence& deciding = clear == 0 || isTie ? wider : column;
    const bool isComma = deciding.commas > deciding.points;
    NumberRules rules{isComma ? ',' : '.', Mark::Unclear, Mark::Unclear};
    const bool looksWhole = clear == 0 && (isInteger || column.hundreds > 0);
    const Mark asDecimal = looksWhole ? Mark::Unclear : Mark::Decimal;
    if (deciding.points + deciding.commas == 0) {
        rules.lonePoint = asDecimal;
        // Beside 987 in a column of whole numbers, 1,204 is the next thousand.
        rules.loneComma = isInteger && column.hundreds > 0 ? Mark::Thousands : Mark::Unclear;
        return rules;
    }
    // A few clear values that go against the rest of the file may be typos, and must not scale their neighbours.
    const bool isOutvoted =
        clear < column.unclear && (isComma ? wider.points > wider.commas : wider.commas > wider.points);
    const int64_t dissent = std::min(deciding.points, deciding.commas);
    const bool isMixed =
        clear > 0 ? std::min(column.points, column.commas) > 0 : dissent * 10 > deciding.points + deciding.commas;
    if (isOutvoted || isMixed)
        return rules;
    // Nor may a single one that nothing else in the file bears out.
    if (clear == 1 && column.unclear > 1 && (isComma ? wider.commas : wider.points) <= 1)
        return {rules.decimalMark, isComma ? Mark::Unclear : Mark::Decimal, Mark::Unclear};
    if (!isComma)
        return {'.', isInteger ? Mark::Decimal : asDecimal, Mark::Thousands};
    const bool groupsWithPoints = looksWhole || column.pointGroups + wider.pointGroups > 0;
    return {',', groupsWithPoints ? Mark::Thousands : Mark::Unclear, isInteger ? Mark::Decimal : asDecimal};
}

Problem readNumber(std::string_view& text, const NumberRules& rules, std::string& buffer)
{
    if (rules.decimalMark == '.' && isPlainDecimal(text) && !text.starts_with("-0") &&
        (rules.lonePoint == Mark::Decimal || !couldBeGrouped(text)))
        return Problem::None;
    if (rules.decimalMark == ',') {
        if (const size_t comma = plainCommaIn(text);
            comma > 0 && (rules.loneComma == Mark::Decimal || !couldBeGrouped(text, ','))) {
            buffer = text;
            buffer[comma] = '.';
            text = buffer;
            return Problem::None;
        }
        if (!text.empty() && (text.size() == 1 || text.front() != '0') && std::ranges::all_of(text, isDigit))
            return Problem::None;
    }
    const std::optional<BareNumber> number = strip(text);
    if (!number)
        return Problem::NotANumber;
    const bool withPoint = fits(*number, '.');
    const bool withComma = fits(*number, ',');
    if (!withPoint && !withComma)
        return Problem::NotANumber;
    char decimalMark = withPoint ? '.' : ',';
    if (withPoint != withComma && decimalMark != rules.decimalMark)
        return Problem::OtherDecimalMark;
    if (const size_t at = number->digits.find_first_of(".,"); withPoint && withComma && at != std::string::npos) {
        const char mark = number->digits[at];
        const Mark meaning = mark == '.' ? rules.lonePoint : rules.loneComma;
        if (meaning == Mark::Unclear)
            return Problem::UnclearNumber;
        decimalMark = meaning == Mark::Decimal ? mark : '\0';
    }
    writePlain(*number, decimalMark, buffer);
    text = buffer;
    return Problem::None;
}

std::pair<std::string_view, std::string_view> splitUnit(std::string_view text)
{
    if (isPlainDecimal(text))
        return {text, {}};
    const size_t firstDigit = text.find_first_of("0123456789");
    size_t end = std::min(text.size(), text.find_first_not_of("0123456789.,' ", firstDigit));
    const std::string_view rest = text.substr(end);
    if (rest.size() > 1 && lowerAscii(rest[0]) == 'e' && (isDigit(rest[1]) || rest[1] == '-' || rest[1] == '+'))
        end = std::min(text.size(), text.find_first_not_of("0123456789", end + 2));
    const std::string_view unit = trimmed(text.substr(end));
    const bool isUnit = !unit.empty() && (isLetter(unit.front()) || unit.front() == '%' || !isAscii(unit.substr(0, 1)));
    return isUnit ? std::pair(trimmed(text.substr(0, end)), unit) : std::pair(text, std::string_view());
}

std::string_view takeQualifier(std::string_view& text)
{
    if (text.empty() || isDigit(text.front()))
        return {};
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> signs{{{"<=", "<="},
                                                                                  {">=", ">="},
                                                                                  {"≤", "<="},
                                                                                  {"≥", ">="},
                                                                                  {"<", "<"},
                                                                                  {">", ">"},
                                                                                  {"less than ", "<"},
                                                                                  {"greater than ", ">"}}};
    static const WordList words("not detected");
    if (words.contains(text)) {
        text = {};
        return "ND";
    }
    static const WordList aboveWords("above the range");
    if (aboveWords.contains(text)) {
        text = {};
        return ">";
    }
    // ND<5, ND (5) and ND (<5).
    if (std::string_view limit = trimmed(text.substr(std::min<size_t>(2, text.size())));
        equalsIgnoringCase(text.substr(0, 2), "nd")) {
        const bool isBracketed = limit.size() > 2 && limit.starts_with('(') && limit.ends_with(')');
        limit = isBracketed ? trimmed(limit.substr(1, limit.size() - 2)) : limit;
        if ((consume(limit, "<") || isBracketed) && !isBlank(limit)) {
            text = trimmed(limit);
            return "<";
        }
    }
    for (const auto& [written, qualifier] : signs) {
        if (text.size() > written.size() && equalsIgnoringCase(text.substr(0, written.size()), written)) {
            text = trimmed(text.substr(written.size()));
            return qualifier;
        }
    }
    return {};
}

} // namespace cupel
