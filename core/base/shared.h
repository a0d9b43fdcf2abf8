#pragma once

#include <memory>

namespace cupel {

/// An immutable value that is cheap to copy, and compares by what it holds. It may hold nothing.
template <class T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : m_value(std::make_shared<const T>(std::move(value))) {}

    explicit operator bool() const { return m_value != nullptr; }
    const T& operator*() const { return *m_value; }
    const T* operator->() const { return m_value.get(); }

    bool operator==(const Shared& other) const
    {
        return m_value == other.m_value || (m_value && other.m_value && *m_value == *other.m_value);
    }

private:
    std::shared_ptr<const T> m_value;
};

} // namespace cupel
