#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cupel {

/// What a cell's number format says about its value. Rounding, grouping, padding and colour are left out.
struct NumberFormat {
    enum class Kind { Number, Percent, Padded, Date, Time, DateTime, Elapsed };

    /// In a pattern, the place of a digit. It is no `0`, which a literal may hold.
    static constexpr char digit = '\1';

    /// `[<=0.5]`.
    struct Condition {
        double bound = 0;
        bool takesLess = false;
        bool takesEqual = false;
        bool takesMore = false;

        bool holdsFor(double value) const { return value < bound ? takesLess : value > bound ? takesMore : takesEqual; }
    };

    /// How some of the numbers are written.
    struct Section {
        Kind kind = Kind::Number;
        std::optional<Condition> condition;
        /// For Padded: digits and literal text.
        std::string pattern;
        // The words around the number. The currency comes after `before`.
        std::string before;
        std::string currency;
        std::string after;
        /// Zeros are added up to so many decimals.
        int leastDecimals = 0;
        /// A point that is literal text makes the last digits decimals: 123 in `0"."00` is 1.23.
        int impliedDecimals = 0;
        /// If not, `before` stands in its place: "ND".
        bool showsNumber = true;
        /// The words stand for the minus sign: "CR".
        bool dropsSign = false;
        /// It shows thousands or millions: `#,##0,`.
        bool isScaled = false;

        bool hasWords() const { return !before.empty() || !currency.empty() || !after.empty(); }
    };

    /// That of the first section that shows the number at all.
    Kind kind = Kind::Number;
    /// The first whose condition holds counts. Empty if `kind` says all.
    std::vector<Section> sections;
    // The words around a cell of text.
    std::string beforeText;
    std::string afterText;

    bool isOfTime() const { return kind != Kind::Number && kind != Kind::Percent && kind != Kind::Padded; }
    /// Null if none takes it.
    const Section* sectionFor(double value) const;
};

inline const NumberFormat generalFormat;

/// Reads a format code such as `yyyy-mm-dd`, `00000` or `[<0.5]"<0.5";0.0`.
NumberFormat parseNumberFormat(std::string_view code);

/// The code for a name such as `Short Date`, which Excel's XML and web pages may give instead. A code is given back.
std::string_view codeOfNamedFormat(std::string_view name);

/// A format that an Excel workbook may use without defining it. Its currency is that of whoever opens the file, so
/// it has none.
NumberFormat builtInFormat(int id);

} // namespace cupel
