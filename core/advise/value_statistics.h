#pragma once

#include "core/silver/silver.h"

#include <QSet>

namespace cupel {

/// Reads an attribute's cells as numbers or dates where they are such, with no mapping to say so.
class LooseReader {
public:
    LooseReader(const Bronze& bronze, int table, int attribute);

    /// Trimmed; empty for a word such as NA.
    std::string_view textAt(int64_t record);
    /// Of the text that was just read. A limit counts as its number; `sizeless` stands for one of no clear size.
    std::optional<double> number(double sizeless = 0);
    /// Whether the number that was just read is a limit.
    bool isLimit() const { return m_isLimit; }
    bool isDate();
    /// What follows its number, which may be a unit.
    std::string_view suffix() const { return splitUnit(m_cell.text).second; }
    const Status& status() const { return m_cells.status(); }

private:
    RecordCursor m_cells;
    Conventions m_conventions;
    CellText m_cell;
    std::string m_buffer;
    bool m_isLimit = false;
};

/// What up to 1,000 values of an attribute or a column look like.
struct ValueStatistics {
    enum class Kind : uint8_t { Empty, Number, Date, Text };

    Kind kind = Kind::Empty;
    /// The sizes of the numbers that are not zero, ascending. Limits count only where there is nothing else.
    std::vector<double> sizes;
    bool areLimits = false;
    /// -1, 0 or 1, if nine in ten of the numbers have it.
    std::optional<int> sign;
    /// Some of the distinct texts, in lower case, and their shapes: `a-9` for S-104.
    QSet<QString> texts;
    QSet<QString> shapes;
    QString unit;

    /// 0 if there are no sizes.
    double size(double quantile = 0.5) const;
    /// What the median of more such values would lie between.
    std::pair<double, double> likelyMedians() const;
};
QString nameOf(ValueStatistics::Kind kind);

/// Keeps the statistics of tables, which never change. Thread-safe.
class StatisticsCache {
public:
    /// One per attribute, without texts and shapes.
    Result<std::shared_ptr<const std::vector<ValueStatistics>>> of(const Bronze& bronze, int table, const Units& units);

private:
    struct Kept {
        std::weak_ptr<const Table> table;
        Vendor vendor;
        std::shared_ptr<const std::vector<ValueStatistics>> statisticsCache;
    };
    std::mutex m_mutex;
    std::map<const Table*, Kept> m_kept;
};

Result<ValueStatistics> statisticsOf(const Bronze& bronze, int table, int attribute, const Units& units);
/// Of the values that a column has in its latest tables, in its own unit.
Result<ValueStatistics> statisticsOf(const Silver& silver, int column);

} // namespace cupel
