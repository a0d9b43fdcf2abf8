#pragma once

#include "core/read/layout/lines.h"

namespace cupel {

/// Whether it is "Total", "Sum" or the like, and nothing more.
bool isTotalLabel(std::string_view text);
/// Whether the line starts with that.
bool isPlainTotal(const Line& line);

/// Whether its one word is "Mean", "Std dev" or the like.
bool isStatistic(const Line& line);

bool isMarkedAsComment(const Line& line);
/// Whether it has nothing but "Page 1 of 2", "4 rows selected" or the like.
bool isMarkOfPage(const Line& line);
/// As the title of each page of a printed report may.
bool endsWithPageNumber(const Line& line);
/// "Figures in thousands", alone in its line.
bool statesUnit(const Line& line);
/// As statistics offices do under the header: 1, 2, 3, or A, (1), (2).
bool numbersColumns(const Line& line);

/// Whether its label is such as "Guideline value" or "Balance b/f".
bool isStandardOrBalance(const Line& line);

/// Whether its label is such as `LOR` or `Detection limit`.
bool isLineOfLimits(const Line& line);

/// Where in `body`, the lines under `header`, another table starts, its titles included; the size of `body` if none
/// does. Other units start one. `units` is null for a table with no line of them.
size_t findNextTable(const Line& header, const Line* units, Lines body);

/// Leaves out the lines of units among the records. Where they are not the table's own, they become its shape's.
void findUnitsAmong(const Line* units, Lines body, Layout& layout);

/// Leaves out of the records what `body` holds of comments, subtotals, lone texts and repeats of the header and its
/// units.
void leaveOutInterruptions(const Line& header, const Line* units, Lines body, Layout& layout);

/// Leaves out the totals and notes at the end of `tail`, the table's last lines.
void leaveOutFooter(Lines tail, Layout& layout);

/// Whether these lines, from the header on, have a sample in each lane and an attribute in each line.
bool looksTransposed(Lines lines);

} // namespace cupel
