#pragma once

#include "core/base/packing.h"

#include <optional>

// What passes over large tables have found, kept between runs in the user's own folder of caches. A key is all that
// the result depends on, and the program itself is part of each. So an entry is either right or not found.
// Entries hold places and counts, never the text of a cell: a purge does not reach them.
namespace cupel {

/// Fewer cells are read as quickly as an entry is.
constexpr int64_t leastCellsToCache = 10'000;

/// Nothing if it is missing or damaged.
std::optional<std::string> cachedBytes(const Packer& key);
/// It does nothing where it cannot write.
void cacheBytes(const Packer& key, std::string_view bytes);

template <class T>
std::optional<T> cached(const Packer& key)
{
    const std::string bytes = cachedBytes(key).value_or("");
    Unpacker unpack(bytes);
    T result;
    unpack(result);
    return unpack.isExact() ? std::optional(std::move(result)) : std::nullopt;
}

template <class T>
void cache(const Packer& key, const T& result)
{
    Packer pack;
    pack(result);
    cacheBytes(key, pack.bytes());
}

} // namespace cupel
