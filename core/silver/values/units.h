#pragma once

#include "core/silver/values/conversion.h"
#include "core/silver/values/unit_parser.h"

#include <mutex>

namespace cupel {

/// Units as people write them, and the conversions between them. Thread-safe.
class Units {
public:
    /// Cheap if the last one was made with the same spellings, and then it has all that the last has found.
    explicit Units(std::span<const UnitSpelling> spellings);

    /// Loads what the first question would wait for.
    static void prepare(std::span<const UnitSpelling> spellings);

    ParsedUnit parse(const QString& unit) const;
    /// Whether it is surely a unit, though perhaps one with several meanings.
    bool isListed(const QString& unit) const;
    /// Two spellings of one unit. For a unit that nobody knows, only letter case and spaces may differ.
    bool isSame(const QString& a, const QString& b) const;
    /// A column's own factors come first. A basis that only one of the two states is taken to be that of both.
    std::optional<Conversion> between(const QString& from, const QString& to,
                                      std::span<const UnitFactor> factors = {}) const;
    /// It is listed, and converts to the other or could with a rate of exchange.
    bool isOfOneKind(const QString& unit, const QString& other, std::span<const UnitFactor> factors) const;

    // header_units.cpp has these two.
    /// The unit in a name such as "Zn (mg/kg)" or "zn_ppm", with any basis or scale; or nothing. One that could as well
    /// be a word, such as the C of "Organic C", counts only if it converts to `target`.
    QString inName(const QString& written, const QString& target) const;
    /// The words in a name's brackets that are no part of a unit, and no number.
    QStringList otherWordsIn(const QString& written) const;

    bool operator==(const Units& other) const { return m_parser == other.m_parser; }
    static void pack(const Units& self, auto& all) { all(self.m_parser); }

private:
    explicit Units(UnitParser parser) : m_parser(std::move(parser)) {}
    static Units sharedFor(std::span<const UnitSpelling> spellings);

    std::optional<Conversion> directly(const QString& from, const QString& to) const;

    UnitParser m_parser;
    /// What has been found, since each of a vendor's files has the same names.
    struct Found {
        std::recursive_mutex mutex;
        QHash<QString, ParsedUnit> parsed;
        QHash<std::pair<QString, QString>, QString> units;
        QHash<QString, QStringList> otherWords;
        QHash<std::pair<QString, QString>, std::optional<Conversion>> conversions;
    };
    std::shared_ptr<Found> m_found = std::make_shared<Found>();
};

} // namespace cupel
