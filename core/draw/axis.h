#pragma once

#include <QString>
#include <vector>

namespace cupel {

/// Turns values into places from 0 to 1, between round ends.
class Axis {
public:
    struct Tick {
        double value = 0;
        QString label;
    };

    /// Positive numbers that span more than three powers of ten get a logarithmic scale.
    static Axis ofNumbers(double least, double greatest, int mostTicks);
    /// The values are Julian days.
    static Axis ofDays(double least, double greatest, int mostTicks);

    double shareOf(double value) const;
    const std::vector<Tick>& ticks() const { return m_ticks; }
    bool isLogarithmic() const { return m_isLogarithmic; }

private:
    double m_from = 0;
    double m_to = 1;
    bool m_isLogarithmic = false;
    std::vector<Tick> m_ticks;
};

} // namespace cupel
