#pragma once

#include "core/catalog/rules.h"
#include "core/silver/values/unit_marks.h"

#include <QHash>

namespace cupel {

/// A unit, taken apart.
struct ParsedUnit {
    enum class Kind : uint8_t {
        Unknown,
        /// It has only marks, such as "as N" or "thousands", so its size is that of the column.
        Bare,
        /// A part of it has several meanings.
        Unclear,
        /// UDUNITS knows it as a whole word, which in a header may be chance.
        Named,
        Listed,
    };

    Kind kind = Kind::Unknown;
    /// In UDUNITS' terms, for one that is named or listed. Otherwise what is left without the marks.
    QString formula;
    /// What it is a number of, where physics has no unit for that: CFU, or any of the currencies that its sign may be.
    QStringList counted;
    /// The part that has several meanings.
    QString unclearPart;
    UnitMarks marks;

    bool isUsable() const { return kind == Kind::Named || kind == Kind::Listed; }
};

/// One thing that an unclear unit may mean.
struct UnitMeaning {
    QString label;
    QString formula;
};

std::vector<UnitMeaning> meaningsOfUnclear(const QString& part);

/// Letter case does not count in it, but for that of an M, which tells milli from mega and metre from molar.
QString foldedUnit(const QString& unit);

/// Reads units by a project's spellings, and behind them by those that Cupel has.
class UnitParser {
public:
    explicit UnitParser(std::span<const UnitSpelling> spellings);

    ParsedUnit parse(const QString& unit) const;
    bool operator==(const UnitParser& other) const { return m_exact == other.m_exact; }
    static void pack(const UnitParser& self, auto& all) { all(self.m_digest); }

private:
    /// Nothing if it is not listed, and empty if it has several meanings.
    std::optional<QString> meaningOf(const QString& spelling) const;
    ParsedUnit parseTerm(const QString& term, bool mayHaveNumber) const;
    ParsedUnit parseRatio(const QString& text) const;

    QHash<QString, QString> m_exact;
    QHash<QString, QString> m_folded;
    /// For a spelling all in capitals, whose letter case says nothing.
    QHash<QString, QString> m_capitals;
    /// Of the spellings that it was made with.
    std::string m_digest;
};

} // namespace cupel
