#pragma once

#include "core/advise/spellings/phrase.h"
#include <span>

namespace cupel {

/// How one phrase compares with a known one.
struct Resemblance {
    /// The weakest link between the two, from the strongest on.
    enum class Kind : uint8_t { Same, OtherOrder, OtherLegalForm, Typo, Shortened, Part, LeftOver, None };

    Kind kind = Kind::None;
    /// From 0 to 1.
    double score = 0;
    /// The share of the phrase's own weight that the known one has.
    double covered = 0;
    /// One has a number or a distinction that the other lacks.
    bool lacksDistinction = false;
    /// Each has a word that the other lacks.
    bool isTwoSided = false;
    /// One slip in a long word, which is itself no word of a known phrase, and at least one other word is the same.
    bool isPlainSlip = false;
};

/// `uses` counts, for each word of the lexicon, the known phrases that have it, of which there are `total`. A rare word
/// weighs more. Phrases whose numbers or distinctions contradict each other are not alike at all.
Resemblance resemblanceOf(const Phrase& own, const Phrase& known, const Lexicon& lexicon,
                          std::span<const uint32_t> uses, size_t total);

} // namespace cupel
