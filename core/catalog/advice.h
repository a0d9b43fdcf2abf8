#pragma once

#include "core/base/named_enum.h"

#include <QString>

// The rows of the catalog that shape Cupel's advice. See catalog.h.
namespace cupel {

/// The part that a word plays in a name.
enum class WordKind : uint8_t {
    /// Two names with different ones are never of one thing.
    Substance,
    /// It makes another thing of a name: a recommendation for zinc is not zinc.
    Distinction,
    /// How a thing was measured.
    Method,
    /// Which part of it: dissolved zinc is like zinc, but is not surely it.
    Part,
    Filler,
    Word,
};

constexpr auto enumNames(WordKind)
{
    return std::to_array<EnumName>({{"substance", "substance"},
                                    {"distinction", "makes it another thing"},
                                    {"method", "method"},
                                    {"part", "part"},
                                    {"filler", "says nothing"},
                                    {"word", "other word"}});
}

/// A word of the project's field, beside those that Cupel knows.
struct VocabularyEntry {
    static constexpr const char* table = "vocabulary";
    int64_t id = 0;
    WordKind kind = WordKind::Word;
    QString term;
    /// Split by `|`.
    QString spellings;

    static void describe(auto& self, auto&& column)
    {
        column("kind", self.kind);
        column("term", self.term);
        column("spellings", self.spellings);
    }
};

/// A column that is never again suggested for an attribute.
struct Dismissal {
    static constexpr const char* table = "dismissals";

    int64_t id = 0;
    QString dataset;
    QString vendor;
    QString attribute;
    QString columnId;

    static void describe(auto& self, auto&& column)
    {
        column("dataset", self.dataset);
        column("vendor_id", self.vendor);
        column("vendor_column_name", self.attribute);
        column("canonical_column_id", self.columnId);
    }
};

/// Drift that a steward has seen.
struct Acknowledgement {
    static constexpr const char* table = "acknowledgements";

    int64_t id = 0;
    int64_t deliveryId = 0;
    QString sheet;
    QString kind;
    QString attribute;
    QString author;
    QString seenAt;

    static void describe(auto& self, auto&& column)
    {
        column("delivery_id", self.deliveryId);
        column("sheet", self.sheet);
        column("kind", self.kind);
        column("vendor_column_name", self.attribute);
        column("author", self.author);
        column("acknowledged_at", self.seenAt);
    }
};

} // namespace cupel
