#pragma once

#include <QString>

#include <optional>

namespace cupel {

/// What is written with a unit, and changes what its values mean: a basis, or a scale.
struct UnitMarks {
    enum class Moisture : uint8_t { Unstated, Dry, Wet };
    enum class Share : uint8_t { Unstated, ByMass, ByVolume, MassByVolume };

    /// The formula in terms of which values are given: the N of "mg/L as N".
    QString substance;
    /// It stands inside the unit, as in "lb P2O5/ac", and so cannot be passed over.
    bool isSubstanceInside = false;
    Moisture moisture = Moisture::Unstated;
    Share share = Share::Unstated;
    /// 3 for thousands.
    int scale = 0;

    /// As it may follow a unit: "as N, dry". Only the substance and the moisture.
    QString basis() const;
    /// As it may follow a unit: "thousands".
    QString scaleName() const;
    bool operator==(const UnitMarks&) const = default;
};

/// Unicode's compatibility form, but for a power of ten, which becomes 10^3.
QString inPlainLetters(const QString& text);

/// One spelling for µ and u, ² and 2, and "mg·kg⁻¹" and "mg/kg".
QString plainUnit(const QString& unit);

/// Takes the marks out of a plain unit, and leaves the rest.
UnitMarks takeMarks(QString& unit);

/// "£" for "£000".
QString withoutScale(const QString& unit);

/// The N of "Nitrate-N" and "NH4 nitrogen"; or nothing.
QString elementInName(const QString& name);
/// The NO3 of "NO3 (mg/L)", which may or may not be what the values are in terms of.
QString formulaInName(const QString& name);
/// The same, if it is that of an oxide. An oxide is never what was found, only what it is reported as.
QString oxideInName(const QString& name);

/// How much of a compound's mass is that of the element by which it may also be reported.
struct ElementShare {
    QString element;
    QString factor;
};
std::optional<ElementShare> elementShareOf(const QString& formula);

/// Those that a header has among its other words, as in "Nitrate as N" or "Amount, thousands".
UnitMarks marksInName(const QString& name);

} // namespace cupel
