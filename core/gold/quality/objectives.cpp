#include "core/gold/quality/objectives.h"

#include "core/base/decimal.h"
#include "core/catalog/categories.h"

namespace cupel {
namespace {

/// Nothing for one that cannot work for the column, as one for every measurement in a unit of some.
std::optional<ReadyObjective> readyFor(const Silver& silver, const Objective& objective, int column)
{
    const Catalog& catalog = *silver.bronze->catalog;
    const Result<QcTest> test = QcTest::parse(objective.test, objective.check);
    const Result<Conversion> conversion =
        test.and_then([&](const QcTest& own) { return conversionTo(*silver.columns[column], own.unit, catalog); });
    if (!conversion || (objective.check != QcCheck::HoldingTime && !isNumeric(silver.columns[column]->type)))
        return std::nullopt;
    ReadyObjective ready{&objective, *test,
                         objective.start.isEmpty() ? samplingDateColumn(silver) : silver.columnIndex(objective.start),
                         silver.columnIndex(objective.end)};
    if (!conversion->isIdentity())
        ready.test.bound = Conversion{conversion->factor, "0", conversion->isExact}.of(test->bound);
    for (int detail = 0;
         objective.check == QcCheck::HoldingTime && ready.end < 0 && detail < std::ssize(silver.columns); ++detail)
        if (useOf(catalog, *silver.columns[detail]) == DetailUse::Analysed)
            ready.end = detail;
    return ready;
}

} // namespace

Objectives::Objectives(const Silver& silver)
{
    for (const bool isOwn : {true, false}) {
        decltype(m_all) found;
        for (const Objective& objective : silver.bronze->catalog->all<Objective>()) {
            for (int column = 0; objective.dataset == silver.dataset && column < std::ssize(silver.columns); ++column) {
                if (objective.columnId != (isOwn ? silver.columns[column]->columnId : QString()) ||
                    !isMeasurement(*silver.columns[column]))
                    continue;
                if (std::optional<ReadyObjective> ready = readyFor(silver, objective, column))
                    found[{column, objective.check}].push_back(std::move(*ready));
            }
        }
        m_all.merge(found);
    }
}

std::span<const ReadyObjective> Objectives::of(int column, QcCheck check) const
{
    const auto found = m_all.find({column, check});
    return found == m_all.end() ? std::span<const ReadyObjective>() : found->second;
}

const ReadyObjective* Objectives::forValue(int column, QcCheck check, std::string_view value) const
{
    const ReadyObjective* forAll = nullptr;
    for (const ReadyObjective& objective : of(column, check)) {
        const std::string from = objective.row->from.toStdString();
        const std::string to = objective.row->to.toStdString();
        if (from.empty() && to.empty())
            forAll = &objective;
        else if (isPlainDecimal(value) && (from.empty() || compareDecimals(value, from) >= 0) &&
                 (to.empty() || compareDecimals(value, to) < 0))
            return &objective;
    }
    return forAll;
}

int samplingDateColumn(const Silver& silver)
{
    for (const bool isKey : {true, false})
        for (int column = 0; column < std::ssize(silver.columns); ++column)
            if (const CanonicalColumn& own = *silver.columns[column];
                own.isKey == isKey && hasDate(own.type) && describesSample(own) &&
                (isKey || own.columnId != silver.settings->reportDateColumn))
                return column;
    return -1;
}

Result<Conversion> conversionTo(const CanonicalColumn& column, const QString& unit, const Catalog& catalog)
{
    if (unit.isEmpty() || unit == unitOf(column))
        return Conversion();
    std::vector<UnitFactor> factors = catalog.all<UnitFactor>();
    std::erase_if(factors, [&](const UnitFactor& one) {
        return one.dataset != column.dataset || one.columnId != column.columnId;
    });
    if (unitOf(column).isEmpty())
        return fail(tr("%1 has no unit, so nothing in %2 can be compared with it.").arg(inQuotes(column.name), unit),
                    tr("Give the column its unit."));
    if (const std::optional<Conversion> conversion =
            Units(catalog.all<UnitSpelling>()).between(unit, unitOf(column), factors))
        return *conversion;
    return fail(tr("%1 does not convert to %2, the unit of %3.").arg(unit, unitOf(column), inQuotes(column.name)),
                tr("Give another unit, or add a unit factor."));
}

} // namespace cupel
