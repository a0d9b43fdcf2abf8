#pragma once

#include "core/base/bitmap.h"
#include "core/base/shared.h"

#include <QString>
#include <cstring>
#include <map>
#include <string>

// Data as bytes, for the same program to read back. A struct takes part through `static void pack(auto& self, auto&
// all)`. It names its members in a structured binding, so that one which is added later cannot be forgotten.
namespace cupel {

template <class T>
concept PackedAsItIs = std::is_integral_v<T> || std::is_enum_v<T>;

/// Data that differs gives bytes that differ.
class Packer {
public:
    void operator()(const auto&... all) { (add(all), ...); }
    const std::string& bytes() const { return m_bytes; }

private:
    void add(const QString& text) { add(text.toStdString()); }
    void add(const Bitmap& bits) { add(bits.words()); }

    template <class First, class Second>
    void add(const std::pair<First, Second>& both)
    {
        (*this)(both.first, both.second);
    }

    template <class T>
    void add(const Shared<T>& shared)
    {
        shared ? (*this)(true, *shared) : add(false);
    }

    template <class T>
    void add(const T& one)
    {
        if constexpr (PackedAsItIs<T>) {
            m_bytes.append(reinterpret_cast<const char*>(&one), sizeof one);
        } else if constexpr (!std::ranges::range<T>) {
            T::pack(one, *this);
        } else if constexpr (PackedAsItIs<typename T::value_type>) {
            add(one.size());
            m_bytes.append(reinterpret_cast<const char*>(one.data()), one.size() * sizeof(typename T::value_type));
        } else {
            add(one.size());
            for (const auto& item : one)
                add(item);
        }
    }

    std::string m_bytes;
};

class Unpacker {
public:
    explicit Unpacker(std::string_view bytes) : m_rest(bytes) {}

    void operator()(auto&... all) { (take(all), ...); }
    /// Whether the bytes were just as many as were asked for.
    bool isExact() const { return !m_ranOut && m_rest.empty(); }

private:
    void takeBytes(void* to, size_t size)
    {
        m_ranOut |= size > m_rest.size();
        if (m_ranOut || size == 0)
            return;
        std::memcpy(to, m_rest.data(), size);
        m_rest.remove_prefix(size);
    }

    size_t takeCount()
    {
        size_t count = 0;
        take(count);
        m_ranOut |= count > m_rest.size();
        return m_ranOut ? 0 : count;
    }

    void take(Bitmap& bits)
    {
        std::vector<uint64_t> words;
        take(words);
        bits = Bitmap(std::move(words));
    }

    template <class Key, class Item>
    void take(std::map<Key, Item>& items)
    {
        for (size_t left = takeCount(); left > 0; --left) {
            Key key{};
            take(key);
            take(items[key]);
        }
    }

    template <class Item>
    void take(std::vector<Item>& items)
    {
        items.resize(takeCount());
        if constexpr (PackedAsItIs<Item>)
            takeBytes(items.data(), items.size() * sizeof(Item));
        else
            for (Item& item : items)
                take(item);
    }

    template <class T>
    void take(T& one)
    {
        if constexpr (PackedAsItIs<T>)
            takeBytes(&one, sizeof one);
        else
            T::pack(one, *this);
    }

    std::string_view m_rest;
    bool m_ranOut = false;
};

} // namespace cupel
