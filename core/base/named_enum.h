#pragma once

#include "core/base/text.h"

#include <QStringList>
#include <array>
#include <optional>

namespace cupel {

/// One value of an enum. An enum gets names from a function enumNames() that lists them in its own order.
struct EnumName {
    /// In files and commands.
    const char* name;
    /// In the window.
    const char* label;
};

template <class E>
concept NamedEnum = requires(E value)
{
    enumNames(value);
};

template <NamedEnum E>
QString nameOf(E value)
{
    return enumNames(value)[static_cast<size_t>(value)].name;
}

template <NamedEnum E>
QString labelOf(E value)
{
    return tr(enumNames(value)[static_cast<size_t>(value)].label);
}

template <NamedEnum E>
std::vector<E> allOf()
{
    std::vector<E> values;
    for (size_t i = 0; i < enumNames(E()).size(); ++i)
        values.push_back(static_cast<E>(i));
    return values;
}

template <NamedEnum E>
QStringList namesOf()
{
    QStringList names;
    for (const EnumName& one : enumNames(E()))
        names << one.name;
    return names;
}

template <NamedEnum E>
std::optional<E> enumNamed(const QString& name)
{
    for (size_t i = 0; i < enumNames(E()).size(); ++i)
        if (name == QLatin1StringView(enumNames(E())[i].name))
            return static_cast<E>(i);
    return std::nullopt;
}

} // namespace cupel
