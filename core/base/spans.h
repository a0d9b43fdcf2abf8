#pragma once

#include "core/base/row_numbers.h"

namespace cupel {

/// Numbers the rows of several parts, such as tables, laid end to end.
class Spans {
public:
    struct Place {
        int part = 0;
        int64_t offset = 0;
    };

    void add(int64_t size) { m_starts.push_back(total() + size); }
    int64_t total() const { return m_starts.back(); }
    int64_t start(int part) const { return m_starts[part]; }

    Place find(int64_t row) const
    {
        const int part = static_cast<int>(std::ranges::upper_bound(m_starts, row) - m_starts.begin()) - 1;
        return {part, row - m_starts[part]};
    }

    /// Calls `visit(part, rows)` for each stretch of `rows` that lies in one part, until one fails.
    template <class Visit>
    Status forEachPart(Rows rows, const Visit& visit) const
    {
        while (!rows.empty()) {
            const int part = find(rows.front()).part;
            const auto isElsewhere = [&](int64_t row) { return row < m_starts[part] || row >= m_starts[part + 1]; };
            const size_t count = std::ranges::find_if(rows, isElsewhere) - rows.begin();
            CUPEL_TRY(visit(part, rows.first(count)));
            rows = rows.subspan(count);
        }
        return {};
    }

private:
    std::vector<int64_t> m_starts{0};
};

} // namespace cupel
