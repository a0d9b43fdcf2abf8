#pragma once

#include "core/read/pdf/printed_page.h"
#include <span>

namespace cupel::pdf {

/// Rules that run one way, in order, with those that go on from each other joined.
class Rulings {
public:
    explicit Rulings(std::vector<Ruling> pieces = {});

    std::span<const Ruling> all() const { return m_rulings; }
    std::span<const Ruling> within(Stretch range) const;
    /// Whether one within `range` passes the point `along`.
    bool cross(Stretch range, double along) const;
    /// How much of `along` those within `range` cover, from 0 to 1.
    double cover(Stretch range, Stretch along) const;

    void remove(const Ruling& ruling);

private:
    std::vector<Ruling> m_rulings;
};

struct PageRules {
    Rulings level;
    Rulings upright;
};

/// Rules of both ways that touch each other.
struct Lattice {
    QRectF box;
    std::vector<Ruling> upright;
};

std::vector<Lattice> latticesOf(const PageRules& rules);

} // namespace cupel::pdf
