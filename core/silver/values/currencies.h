#pragma once

#include <QStringList>
#include <string_view>

namespace cupel {

/// The sign or code of a currency in an amount such as "£1,200.00" or "-5 EUR"; empty if it has none.
std::string_view currencyIn(std::string_view amount);

/// The codes that a sign or a code may stand for: several for `$`, and none for what is no currency.
QStringList currenciesNamed(const QString& written);

} // namespace cupel
