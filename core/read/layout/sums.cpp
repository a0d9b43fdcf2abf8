#include "core/read/layout/sums.h"

#include "core/base/text.h"
#include "core/base/word_list.h"

#include <cmath>

namespace cupel {
namespace {

bool isOfNumber(char c)
{
    return isDigit(c) || c == '.' || c == ',' || c == '-' || c == '(' || c == ')';
}

std::optional<Amount> bareAmountIn(std::string_view text, char decimalMark)
{
    Amount amount;
    double scale = 1;
    bool isFraction = false;
    bool hasDigit = false;
    for (const char& c : text) {
        if (!isOfNumber(c) || (c == '-' && &c != &text.front() && &c != &text.back()) ||
            (c == decimalMark && isFraction))
            return std::nullopt;
        isFraction |= c == decimalMark;
        if (!isDigit(c))
            continue;
        hasDigit = true;
        amount.value = amount.value * 10 + (c - '0');
        amount.decimals += isFraction ? 1 : 0;
        scale *= isFraction ? 10 : 1;
        amount.digits += amount.value > 0 ? 1 : 0;
    }
    if (!hasDigit)
        return std::nullopt;
    amount.value /= text.front() == '-' || text.back() == '-' || text.front() == '(' ? -scale : scale;
    return amount;
}

} // namespace

std::optional<Amount> amountIn(std::string_view cell, char decimalMark)
{
    // A currency's code may stand before or after it.
    static const QRegularExpression code(R"(^[A-Z]{3} | [A-Z]{3}$|\p{Sc}|[\x{a0}\x{202f}' ])");
    cell = trimmed(cell);
    if (std::ranges::all_of(cell, isOfNumber) || std::ranges::none_of(cell, isDigit))
        return bareAmountIn(cell, decimalMark);
    const auto isOfWord = [hasSpace = cell.find(' ') != std::string_view::npos](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z' && !hasSpace);
    };
    if (std::ranges::any_of(cell, isOfWord))
        return std::nullopt;
    return bareAmountIn(toQString(cell).remove(code).toStdString(), decimalMark);
}

bool isAmount(std::string_view cell)
{
    return amountIn(cell, '.') || amountIn(cell, ',');
}

bool hasTotalWord(std::string_view text)
{
    static const QRegularExpression word = WordList("totals").pattern(R"((?:^%1\b|\b%1:?$))");
    static const QRegularExpression whole = WordList("labels of wholes").pattern(R"(^[\W_]*%1[\W_]*$)");
    return toQString(text).contains(word) || toQString(text).contains(whole);
}

void LaneSum::add(std::string_view cell)
{
    for (size_t mark = 0; mark < m_sums.size(); ++mark) {
        if (const std::optional<Amount> amount = amountIn(cell, mark == 0 ? '.' : ',')) {
            m_sums[mark].value += amount->value;
            m_sums[mark].decimals = std::max(m_sums[mark].decimals, amount->decimals);
            m_count += mark == 0 ? 1 : 0;
        }
    }
    const size_t last = cell.find_last_of(".,");
    constexpr size_t groupSize = 3;
    if (last != std::string_view::npos && cell.size() - last - 1 != groupSize)
        m_commas += cell[last] == ',' ? 1 : -1;
}

void LaneSum::add(const LaneSum& other)
{
    for (size_t mark = 0; mark < m_sums.size(); ++mark) {
        m_sums[mark].value += other.m_sums[mark].value;
        m_sums[mark].decimals = std::max(m_sums[mark].decimals, other.m_sums[mark].decimals);
    }
    m_count += other.m_count;
    m_commas += other.m_commas;
}

bool LaneSum::equals(std::string_view cell, bool mayBeRounded) const
{
    const std::optional<Amount> stated = statedIn(cell);
    if (!stated || m_count == 0)
        return false;
    const double ofRecords =
        sum().decimals > 0 ? std::pow(10.0, -sum().decimals) * std::sqrt(static_cast<double>(m_count)) / 2 : 0;
    const double ofTotal = stated->decimals < sum().decimals ? std::pow(10.0, -stated->decimals) / 2 : 0;
    return std::abs(stated->value - sum().value) <=
           (mayBeRounded ? std::max(ofRecords, ofTotal) : 0) + std::abs(sum().value) * 1e-11;
}

bool LaneSum::isNear(std::string_view cell) const
{
    const std::optional<Amount> stated = statedIn(cell);
    if (!stated || m_count <= 2)
        return false;
    double step = 1;
    while (stated->decimals == 0 && step < sum().value && std::fmod(stated->value, step * 10) == 0)
        step *= 10;
    const double slack = std::sqrt(static_cast<double>(m_count)) * step;
    return std::abs(stated->value - sum().value) <=
           std::min(slack, sum().value / (step > 1 || sum().value < 1000 ? 200 : 1000));
}

bool LaneSum::isMean(std::string_view cell) const
{
    const std::optional<Amount> stated = statedIn(cell);
    return stated && m_count > 0 &&
           std::abs(stated->value - sum().value / m_count) <= std::pow(10.0, -stated->decimals) / 2 + 1e-9;
}

QString LaneSum::text() const
{
    return QString::number(sum().value, 'f', std::min(sum().decimals, 10));
}

} // namespace cupel
