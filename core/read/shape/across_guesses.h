#pragma once

#include "core/read/shape/across.h"
#include "core/read/shape/header_values.h"

namespace cupel {

/// Runs the tasks side by side if the header that they are about is wide enough to be worth a thread.
void forEachOfMany(size_t count, size_t laneCount, const std::function<void(size_t)>& task);

/// How likely a part of a shape is, from 0 to 1.
struct Likelihood {
    double score = 0;
    /// A table like this is very rarely tidy as it stands.
    bool isConfident = false;
};

struct AcrossGuess {
    Across across;
    Likelihood likelihood;
    QString summary;
};

/// What a lane holds, enough to tell whether another holds the same kind of thing.
struct LaneProfile {
    int filled = 0;
    int numbers = 0;
    int dates = 0;
    /// Of its numbers: the mean of their logarithms, and the shares that have decimals and a sign such as %.
    double magnitude = 0;
    double withDecimals = 0;
    double withSign = 0;
    /// Sorted, each once.
    std::vector<std::string> words;

    explicit LaneProfile(std::span<const std::string_view> cells);
    bool holdsNumbers() const { return numbers * 2 > filled; }
    /// From 0 to 1.
    double likenessTo(const LaneProfile& other) const;
};

/// A table's header over its first records.
class HeaderSample {
public:
    /// The records must have all the layout's lanes, and outlive this.
    HeaderSample(const SheetView& sheet, const Layout& layout, Lines records);

    /// The ways in which its headers may be values.
    std::vector<AcrossGuess> guesses() const;

    /// It has no header and no values.
    bool isUnused(int64_t lane) const { return nameOf(lane).isEmpty() && profileOf(lane).filled == 0; }

    /// The lanes among these, or next to them, that add them up: by their header or by their arithmetic.
    Lanes totalsOf(const Lanes& lanes) const;

    /// Gives it the names of the groups that its lanes form, if they form any.
    void findNames(Across& across) const;

private:
    /// A way to read the headers of some lanes as a value and a name each.
    struct Split {
        Across across;
        /// The share of all pairs of a value and a name that have a lane.
        double completeness = 0;
        /// Of the lanes that share a name.
        double likeness = 0;
        HeaderValue kind = HeaderValue::None;
        bool hasNumberedValues = false;
        QStringList values;
    };
    /// The value and the name of each lane; both empty for one that has none.
    using Parts = std::vector<std::pair<QString, QString>>;

    const QString& nameOf(int64_t lane) const { return m_names[lane - m_firstLane]; }
    const LaneProfile& profileOf(int64_t lane) const { return m_profiles[lane - m_firstLane]; }
    double likenessOf(const Lanes& lanes) const;
    bool addsUp(int64_t total, const Lanes& lanes) const;

    std::optional<Split> splitOf(const Lanes& lanes, Parts parts) const;
    /// The best first.
    std::vector<Split> splitsOf(const Lanes& lanes) const;

    void add(Across across, Likelihood likelihood, std::vector<AcrossGuess>& guesses) const;
    void addGroups(std::vector<AcrossGuess>& guesses) const;
    void addValues(std::vector<AcrossGuess>& guesses) const;
    void addFamilies(std::vector<AcrossGuess>& guesses) const;
    void addRuns(std::vector<AcrossGuess>& guesses) const;

    Lines m_records;
    int64_t m_firstLane;
    /// Those in use.
    Lanes m_lanes;
    /// For each lane of the layout.
    std::vector<std::vector<HeaderCell>> m_cells;
    QStringList m_names;
    std::vector<LaneProfile> m_profiles;
    bool m_hasUnits;
};

} // namespace cupel
