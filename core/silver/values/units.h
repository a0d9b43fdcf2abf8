#pragma once

#include "core/catalog/rules.h"
#include "core/silver/values/conversion.h"

#include <QHash>

#include <memory>
#include <mutex>
#include <optional>
#include <span>

namespace cupel {

/// Units as laboratories spell them: the project's spellings, and behind them UDUNITS.
class Units {
public:
    explicit Units(std::span<const UnitSpelling> spellings);

    bool isListed(const QString& unit) const;
    /// Two spellings of one unit. For a unit that nobody knows, only letter case and spaces may differ.
    bool isSame(const QString& a, const QString& b) const;
    /// A column's own factors come first.
    std::optional<Conversion> between(const QString& from, const QString& to,
                                      std::span<const UnitFactor> factors = {}) const;
    /// The unit in a name such as "Zn (mg/kg)" or "zn_ppm", or nothing. One that could as well be a word, such as the C
    /// of "Organic C", counts only if it converts to `target`.
    QString inName(const QString& written, const QString& target) const;

    bool operator==(const Units& other) const { return m_exact == other.m_exact; }

private:
    /// As UDUNITS writes it; empty if the spelling has several meanings.
    QString meaningOf(const QString& unit) const;
    std::optional<Conversion> directly(const QString& from, const QString& to) const;
    bool isSurelyUnit(const QString& text) const;
    QString sureUnitIn(const QString& name) const;
    QString searchName(const QString& written, const QString& target) const;

    QHash<QString, QString> m_exact;
    QHash<QString, QString> m_folded;

    /// What inName() has found, since each of a vendor's files has the same names.
    struct Found {
        std::mutex mutex;
        QHash<std::pair<QString, QString>, QString> units;
    };
    std::shared_ptr<Found> m_found = std::make_shared<Found>();
};

} // namespace cupel
