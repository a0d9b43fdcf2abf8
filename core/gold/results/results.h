#pragma once

#include "core/gold/gold.h"

#include <list>

namespace cupel {

/// One measured value.
struct LabResult {
    /// -1 for that of a duplicate, a blank or the like, which is in no row of gold.
    int64_t row = -1;
    int column = 0;
    /// Its record, as Silver::records numbers them; for a value of a whole row, the lead.
    int64_t member = -1;

    bool operator==(const LabResult&) const = default;
};

/// Gold in long form: the measurements that have a value, by row and then by column, and after them those of the QC
/// samples. Only where each row's results start is kept.
class Results {
public:
    static Result<std::shared_ptr<const Results>> of(GoldPtr gold, const Job& job);
    explicit Results(GoldPtr gold);

    const Gold& gold() const { return *m_gold; }
    const Silver& silver() const { return m_gold->silver(); }
    /// The columns of the category measurement.
    const std::vector<int>& columns() const { return m_columns; }
    /// Those of ordinary samples, which come first.
    int64_t ordinaryCount() const { return m_starts.back(); }
    int64_t total() const { return ordinaryCount() + std::ssize(m_ofQcSamples); }
    const std::vector<LabResult>& ofQcSamples() const { return m_ofQcSamples; }

    std::vector<LabResult> at(Rows numbers) const;
    /// Visits all, in their order.
    Status forEach(const Job& job, const std::function<void(const LabResult&)>& visit) const;
    /// Reads each canonical column in one go, and deals the cells out to their results. `read` gets the results of one
    /// column, which are either all in gold or all not; if it gives too few cells, the rest are empty.
    static Result<TextColumn> byColumn(std::span<const LabResult> results,
                                       const std::function<Result<TextColumn>(std::span<const LabResult>)>& read);
    /// For the results of one such group.
    Result<TextColumn> read(std::span<const LabResult> results, ValuePart part) const;

    Role roleOf(const LabResult& result) const;
    Subject subjectOf(const LabResult& result) const;

private:
    /// A rejected result wins the merge with no value, and is no result.
    bool isRejected(int64_t member, int column) const;
    /// Calls `visit(column, member)` for each of its results.
    void forEachOfRow(int64_t row, const auto& visit) const;
    void gatherQcSamples();
    std::vector<LabResult> find(Rows numbers) const;

    GoldPtr m_gold;
    std::vector<int> m_columns;
    /// By column, as Gold::wholeRowValues() gives them.
    std::vector<Bitmap> m_wholeRows;
    std::vector<int64_t> m_starts{0};
    std::vector<LabResult> m_ofQcSamples;

    /// A table asks for the same results for each of its columns, so each worker's last answer is kept.
    struct Answer {
        std::vector<int64_t> numbers;
        std::vector<LabResult> results;
    };
    mutable std::mutex m_mutex;
    mutable std::list<Answer> m_answers;
};
using ResultsPtr = std::shared_ptr<const Results>;

/// One member of each.
std::vector<int64_t> fieldOf(std::span<const LabResult> results, int64_t LabResult::*field);

} // namespace cupel
