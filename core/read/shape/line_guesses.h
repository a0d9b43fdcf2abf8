#pragma once

#include "core/read/options.h"
#include "core/read/shape/across_guesses.h"

// Guesses at a table's shape from how its lines follow each other.
namespace cupel {

/// A part of a shape, as the options that would give it.
struct Guess {
    OptionText options;
    Likelihood likelihood;
    QString summary;
};

/// Each gives its guesses with the likeliest first. `records` are the table's first, with any headings.
std::vector<Guess> guessHeadings(const Layout& layout, Lines records);
std::vector<Guess> guessFilledLanes(const Layout& layout, const QStringList& names, Lines records);

/// `lines` start with the header, and are the whole table.
Guess guessTransposed(Lines lines);

/// A form, or blocks that have a record in each column. `lines` start at the top of the sheet.
std::vector<Guess> guessRounds(Lines lines);

} // namespace cupel
