#pragma once

#include <QString>

#include <array>
#include <optional>
#include <string_view>

namespace cupel {

/// A number as far as a sum needs it. Silver does the real reading.
struct Amount {
    double value = 0;
    int decimals = 0;
    int digits = 0;
};

std::optional<Amount> amountIn(std::string_view cell, char decimalMark);
bool isAmount(std::string_view cell);

/// Whether the text starts or ends with "Total", "Sum" or the like.
bool hasTotalWord(std::string_view text);

/// The sum of some cells, read with each of the two decimal marks.
class LaneSum {
public:
    void add(std::string_view cell);
    void add(const LaneSum& other);

    int64_t count() const { return m_count; }

    /// With `mayBeRounded`, the records may have been added up before they were rounded.
    bool equals(std::string_view cell, bool mayBeRounded) const;

    /// Whole numbers that were rounded one by one may miss their total by a few, which is next to nothing of it.
    /// A total that ends in zeros may be rounded itself.
    bool isNear(std::string_view cell) const;

    /// To the cell's decimals.
    bool isMean(std::string_view cell) const;

    /// A line of totals may have the mean of a column that it makes no sense to add up. A whole number proves nothing.
    bool hasMean(std::string_view cell) const { return isMean(cell) && statedIn(cell).value_or(Amount()).decimals > 0; }

    QString text() const;

private:
    const Amount& sum() const { return m_sums[m_commas > 0 ? 1 : 0]; }
    std::optional<Amount> statedIn(std::string_view cell) const { return amountIn(cell, m_commas > 0 ? ',' : '.'); }

    /// With a point, and with a comma.
    std::array<Amount, 2> m_sums;
    int64_t m_count = 0;
    int64_t m_commas = 0;
};

} // namespace cupel
