#pragma once

#include "core/base/interner.h"
#include <QString>
#include <vector>

namespace cupel {

/// The words of the values that are being matched, each with a number.
class Lexicon {
public:
    enum class Kind : uint8_t {
        Word,
        Number,
        /// It tells like things apart: North, upper, DUP, B.
        Distinction,
        /// It seldom does: of, group, UK.
        Filler,
    };

    uint32_t idOf(std::string_view word);
    std::string_view textOf(uint32_t word) const { return m_words[word]; }
    Kind kindOf(uint32_t word) const { return m_kinds[word]; }
    size_t size() const { return m_kinds.size(); }

private:
    Interner m_words;
    std::vector<Kind> m_kinds;
};

/// A name without its letter case, accents, punctuation and legal form, and with the usual abbreviations written out.
struct Phrase {
    /// `MW-01` has `mw` and `1`.
    std::vector<uint32_t> words;
    /// The words run together, with a mark between two numbers. Equal ones are the same name.
    std::string joined;
    /// The same before abbreviations are written out, so that `Mill Rd` also meets `MillRd`.
    std::string written;
    /// "limited" for Ltd, or empty.
    std::string legalForm;
};

Phrase phraseOf(const QString& text, Lexicon& lexicon);

/// How many letters must be added, dropped, changed or swapped to make one the other; `most + 1` for any more.
int typosBetween(std::string_view a, std::string_view b, int most);

} // namespace cupel
