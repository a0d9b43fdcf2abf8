#pragma once

#include "core/gold/results/result_reader.h"
#include "core/listing/typed_table.h"

namespace cupel {

/// Makes the columns of a table whose every row is about one result.
class ResultColumns {
public:
    using At = std::function<std::vector<LabResult>(Rows)>;
    using Text = std::function<std::string(ResultReader&, const LabResult&)>;

    ResultColumns(ResultsPtr results, At at) : m_results(std::move(results)), m_at(std::move(at)) {}

    MadeColumn each(TypedColumn column, const Text& text) const;
    /// As Results::byColumn() reads.
    MadeColumn grouped(TypedColumn column,
                       const std::function<Result<TextColumn>(std::span<const LabResult>)>& read) const;
    MadeColumn key() const;
    MadeColumn analyte() const;
    MadeColumn unit() const;
    MadeColumn cell(TypedColumn column) const;
    /// Vendor, file, sheet and cell.
    std::vector<MadeColumn> source() const;
    /// Each under its own name.
    std::vector<MadeColumn> details() const;
    std::function<Subject(CellPosition)> subjects() const;

private:
    ResultsPtr m_results;
    At m_at;
};

/// A row for each measured value, of every role.
TypedTable resultsTable(const ResultsPtr& results);

} // namespace cupel
