#include "core/silver/values/udunits.h"

#include "core/base/arithmetic.h"
#include "core/base/word_list.h"

#include <QRegularExpression>
#include <QResource>

#include <QTemporaryDir>
#include <cmath>
#include <udunits2.h>

namespace cupel {
namespace {

using Unit = std::unique_ptr<ut_unit, decltype(&ut_free)>;

/// UDUNITS keeps its parser and its status in globals.
std::mutex libraryMutex;

ut_system* unitSystem()
{
    static ut_system* const system = [] {
        ut_set_error_message_handler(ut_ignore);
        // The library reads only from a folder.
        const QTemporaryDir folder;
        // QFile::copy() would wait for the drive.
        for (const QFileInfo& part : QDir(":/udunits").entryInfoList(QDir::Files))
            if (QFile copy(folder.filePath(part.fileName())); copy.open(QIODevice::WriteOnly))
                copy.write(QResource(part.filePath()).uncompressedData());
        ut_system* read = ut_read_xml(QFile::encodeName(folder.filePath("udunits2.xml")).constData());
        // An equivalent is a mole of charge. How many moles of an ion that is depends on the ion.
        if (const Unit equivalent(ut_new_base_unit(read), ut_free); equivalent) {
            ut_map_symbol_to_unit("eq", UT_ASCII, equivalent.get());
            ut_map_unit_to_symbol(equivalent.get(), "eq", UT_ASCII);
        }
        return read;
    }();
    return system;
}

Unit parsed(const QString& unit)
{
    constexpr int longest = 64;
    // As a product, 0.1 degC would lose the zero of its scale.
    static const QRegularExpression scaled(R"(^(0?\.0*[1-9]\d*) (\w+|\(\w+\))$)");
    if (const QRegularExpressionMatch parts = scaled.match(unit); parts.hasMatch()) {
        const Unit whole = parsed(parts.captured(2).remove('(').remove(')'));
        return {whole ? ut_scale(parts.captured(1).toDouble(), whole.get()) : nullptr, ut_free};
    }
    const bool isPlausible = !unit.isEmpty() && unit.size() <= longest;
    return {isPlausible ? ut_parse(unitSystem(), unit.toUtf8().constData(), UT_UTF8) : nullptr, ut_free};
}

/// What a unit without dimension is a ratio of: mg for mg/kg. Null for a bare number such as %.
Unit basisOf(const QString& unit)
{
    static const QRegularExpression end("[/ .*]");
    Unit first = parsed(unit.section(end, 0, 0));
    if (first && ut_is_dimensionless(first.get()))
        first.reset();
    return first;
}

bool areLikeRatios(const QString& from, const QString& to)
{
    // UDUNITS takes angles, counts and plain numbers for fractions too.
    static const WordList fractions("fractions");
    const Unit a = basisOf(from);
    const Unit b = basisOf(to);
    if (a && b)
        return ut_are_convertible(a.get(), b.get()) != 0;
    const auto isFraction = [](const QString& unit) { return fractions.contains(unit) || unit.endsWith(" %"); };
    return (a || isFraction(from)) == (b || isFraction(to));
}

/// A number that is short once its binary noise is gone is taken as exact.
std::string decimalFor(double number, bool& isExact)
{
    std::string rounded = decimalOf(number, 13);
    if (rounded == decimalOf(number, 10))
        return rounded;
    isExact = false;
    return decimalOf(number, 15);
}

} // namespace

bool isUdunit(const QString& unit)
{
    const std::lock_guard lock(libraryMutex);
    return parsed(unit) != nullptr;
}

std::optional<Conversion> udunitsConversion(const QString& from, const QString& to)
{
    const std::lock_guard lock(libraryMutex);
    const Unit source = parsed(from);
    const Unit target = parsed(to);
    if (!source || !target || (ut_is_dimensionless(source.get()) && !areLikeRatios(from, to)))
        return std::nullopt;
    const std::unique_ptr<cv_converter, decltype(&cv_free)> converter(ut_get_converter(source.get(), target.get()),
                                                                      cv_free);
    if (!converter)
        return std::nullopt;

    constexpr double far = 1 << 30;
    const double offset = cv_convert_double(converter.get(), 0);
    const double factor = (cv_convert_double(converter.get(), far) - offset) / far;
    const double halfway = cv_convert_double(converter.get(), far / 2) - offset;
    if (!std::isfinite(offset) || !std::isnormal(factor) || std::abs(halfway / (factor * far / 2) - 1) > 1e-9)
        return std::nullopt;
    Conversion conversion;
    conversion.factor = decimalFor(factor, conversion.isExact);
    conversion.offset = decimalFor(offset, conversion.isExact);
    return conversion;
}

} // namespace cupel
