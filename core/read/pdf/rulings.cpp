#include "core/read/pdf/rulings.h"
#include <algorithm>
#include <map>
#include <numeric>

namespace cupel::pdf {
namespace {

/// Rules this close are one rule, or touch.
constexpr double slack = 2.6;

} // namespace

Rulings::Rulings(std::vector<Ruling> pieces)
{
    constexpr size_t most = 2000;
    constexpr double shortest = 4;
    std::ranges::sort(pieces, {}, &Ruling::at);
    for (auto first = pieces.begin(); first != pieces.end();) {
        const auto end =
            std::find_if(first, pieces.end(), [&](const Ruling& piece) { return piece.at > first->at + slack; });
        std::ranges::sort(first, end, {}, [](const Ruling& piece) { return piece.along.from; });
        for (auto piece = first; piece != end; ++piece)
            if (piece != first && piece->along.from <= m_rulings.back().along.to + slack)
                m_rulings.back().along.take(piece->along);
            else
                m_rulings.push_back(*piece);
        first = end;
    }
    std::erase_if(m_rulings, [](const Ruling& ruling) { return ruling.along.length() < shortest; });
    // More than a table has: a map or a chart.
    std::ranges::stable_sort(m_rulings, std::greater(), [](const Ruling& ruling) { return ruling.along.length(); });
    m_rulings.resize(std::min(m_rulings.size(), most));
    std::ranges::stable_sort(m_rulings, {}, &Ruling::at);
}

std::span<const Ruling> Rulings::within(Stretch range) const
{
    const auto first = std::ranges::lower_bound(m_rulings, range.from, {}, &Ruling::at);
    return {first, std::max(first, std::ranges::upper_bound(m_rulings, range.to, {}, &Ruling::at))};
}

bool Rulings::cross(Stretch range, double along) const
{
    return std::ranges::any_of(
        within(range), [&](const Ruling& ruling) { return ruling.along.from <= along && along <= ruling.along.to; });
}

double Rulings::cover(Stretch range, Stretch along) const
{
    std::vector<Stretch> parts;
    for (const Ruling& ruling : within(range))
        parts.push_back(ruling.along);
    std::ranges::sort(parts, {}, &Stretch::from);
    double covered = 0;
    Stretch rest = along;
    for (const Stretch& part : parts) {
        covered += std::max(0.0, part.overlap(rest));
        rest.from = std::max(rest.from, part.to);
    }
    return covered / std::max(1.0, along.length());
}

void Rulings::remove(const Ruling& ruling)
{
    std::erase_if(m_rulings,
                  [&](const Ruling& other) { return other.at == ruling.at && other.along.from == ruling.along.from; });
}

std::vector<Lattice> latticesOf(const PageRules& rules)
{
    const std::span<const Ruling> level = rules.level.all();
    const std::span<const Ruling> upright = rules.upright.all();
    std::vector<size_t> parents(level.size() + upright.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto rootOf = [&](size_t index) {
        while (parents[index] != index)
            index = parents[index] = parents[parents[index]];
        return index;
    };
    for (size_t i = 0; i < upright.size(); ++i)
        for (const Ruling& other : rules.level.within({upright[i].along.from - slack, upright[i].along.to + slack}))
            if (other.along.overlap({upright[i].at, upright[i].at}) >= -slack)
                parents[rootOf(&other - level.data())] = rootOf(level.size() + i);
    std::map<size_t, Lattice> found;
    for (size_t i = 0; i < upright.size(); ++i) {
        Lattice& lattice = found[rootOf(level.size() + i)];
        lattice.box |= QRectF(upright[i].at, upright[i].along.from, 0, upright[i].along.length());
        lattice.upright.push_back(upright[i]);
    }
    for (size_t i = 0; i < level.size(); ++i)
        if (const auto lattice = found.find(rootOf(i)); lattice != found.end())
            lattice->second.box |= QRectF(level[i].along.from, level[i].at, level[i].along.length(), 0);
    std::vector<Lattice> lattices;
    for (auto& [root, lattice] : found)
        if (lattice.box.width() > 0)
            lattices.push_back(std::move(lattice));
    return lattices;
}

} // namespace cupel::pdf
