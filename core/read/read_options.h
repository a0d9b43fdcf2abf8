#pragma once

#include "core/base/position.h"
#include "core/read/pdf/page_hints.h"

#include <QStringList>

#include <optional>
#include <vector>

namespace cupel {

/// A column of fixed-width text, in characters. `start` counts from 1.
struct FixedField {
    int start = 1;
    int width = 1;
    QString name;

    bool operator==(const FixedField&) const = default;
};

/// How bytes become grids. What is empty or unset is found from the content.
struct ReadOptions {
    /// The name of a Format.
    QString format;
    /// "deflate" or "snappy", which cannot be told from the content.
    QString compression;
    QString encoding;

    // Delimited text. Set to an empty string, each of the first three means "none".
    std::optional<QString> delimiter;
    std::optional<QString> quote;
    std::optional<QString> escape;
    QString rowDelimiter;
    QString commentPrefix;

    /// JSON: the keys that lead to the array of records, joined by dots.
    QString collection;
    QString rootTag;
    QString rowTag;
    /// Giving any makes the file fixed-width text.
    std::vector<FixedField> fields;
    PageHints pages;
};

} // namespace cupel
