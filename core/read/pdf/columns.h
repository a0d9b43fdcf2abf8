#pragma once

#include "core/read/pdf/printed_table.h"

namespace cupel::pdf {

/// The first and the last column that something lies in.
struct ColumnRange {
    int first = 0;
    int last = 0;

    bool operator==(const ColumnRange&) const = default;
};

class PrintedColumns {
public:
    /// Also splits the area's runs that plainly hold the cells of several columns.
    PrintedColumns(TableArea& area, size_t headerLines, const Rulings& upright);

    const std::vector<Stretch>& texts() const { return m_texts; }
    int count() const { return static_cast<int>(m_texts.size()); }

    /// By the text alone.
    ColumnRange under(Stretch across) const;
    /// Widened to the rules on either side, where the line has rules and nothing else between them.
    ColumnRange cellOf(const WordRun& run, const PrintedLine& line) const;

private:
    void addRuns(std::vector<const PrintedLine*> lines, bool mayWiden);
    void joinStrays(const TableArea& area, size_t headerLines);
    void joinWithinRules(const TableArea& area, size_t headerLines);
    void splitRuns(PrintedLine& line, bool isLastOfHeader) const;
    Stretch gutterAfter(int column) const;
    bool isRuledAfter(int column) const;

    const Rulings& m_upright;
    std::vector<double> m_edges;
    bool m_areEdgesGiven = false;
    std::vector<Stretch> m_texts;
};

} // namespace cupel::pdf
