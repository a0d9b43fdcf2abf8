#pragma once

#include "core/silver/silver.h"

namespace cupel {

/// What gold shows of a column's qualified values.
class NonDetects {
public:
    /// In the order of names().
    enum class Mode : uint8_t { AsReported, QualifierColumn, Limit, HalfLimit, Zero, Empty };
    static const QStringList& names();
    /// "half the limit".
    static QString describe(Mode mode);

    explicit NonDetects(const CanonicalColumn& column);

    Mode mode() const { return m_mode; }
    void append(TextColumn& cells, const Value& value) const;

private:
    Mode m_mode;
    DataType m_type;
};

} // namespace cupel
