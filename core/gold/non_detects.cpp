#include "core/gold/non_detects.h"

#include "core/base/arithmetic.h"

namespace cupel {

const QStringList& NonDetects::names()
{
    static const QStringList names{"as_reported", "qualifier_column", "limit", "half_limit", "zero", "empty"};
    return names;
}

QString NonDetects::describe(Mode mode)
{
    const QStringList words{tr("as reported"), tr("the limit, with a qualifier column"),
                            tr("the limit"),   tr("half the limit"),
                            tr("zero"),        tr("empty")};
    return words[static_cast<int>(mode)];
}

NonDetects::NonDetects(const CanonicalColumn& column)
    : m_mode(static_cast<Mode>(std::max<qsizetype>(0, names().indexOf(column.nonDetects)))), m_type(column.type)
{
}

void NonDetects::append(TextColumn& cells, const Value& value) const
{
    // Half of an upper limit, or zero, would be far from the truth, so `>100` gives 100.
    if (m_mode == Mode::AsReported || value.qualifier.empty())
        appendReported(cells, value, m_type);
    else if (m_mode == Mode::Empty && value.isCensored())
        cells.append("");
    else if (m_mode == Mode::Zero && value.isBelow())
        cells.append(CellText{"0", true});
    else if (m_mode == Mode::HalfLimit && value.isBelow() && !value.text.empty())
        cells.append({multiplyDecimals(value.text, "0.5"), true});
    else
        cells.append({value.text, true});
}

} // namespace cupel
