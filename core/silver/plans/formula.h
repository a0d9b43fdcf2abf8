#pragma once

#include "core/catalog/columns.h"
#include "core/expr/row_expression.h"
#include "core/listing/typed_table.h"
#include "core/silver/values/values.h"

#include <map>

namespace cupel {

using Columns = std::vector<const CanonicalColumn*>;

/// One of the names by which SQL and typed exports know a canonical column.
struct Term {
    QString name;
    int column = 0;
    ValuePart part = ValuePart::Measurement;
    DataType type = DataType::String;

    bool operator==(const Term&) const = default;
};

/// Each column, with `_qualifier` and `_limit` after one of numbers. A name that is taken gets a `_` more.
std::vector<Term> termsOf(const Columns& columns);
/// Those of the columns that are in wide gold.
std::vector<Term> wideTermsOf(const Columns& columns);

TypedColumn typedColumnOf(const Term& term, const CanonicalColumn& column);

/// An SQL expression over the canonical columns of one record or row.
struct Formula {
    QString text;
    /// Those that it uses.
    std::vector<Term> terms;

    /// Ascending, and each once.
    std::vector<int> columns() const;
    bool operator==(const Formula&) const = default;
};

/// `owner` is the name of its column or rule, for an error.
Result<Formula> parseFormula(const QString& text, const Columns& columns, const QString& owner);

/// The computed columns, each after those that it uses. Fails for a circle.
Result<std::vector<std::pair<int, Formula>>> computedColumns(const Columns& columns);

/// The formula after a column gets a new name; as it was, if it does not work now.
QString renameInFormula(const QString& text, const Columns& columns, const CanonicalColumn& renamed);

/// For one thread.
class FormulaEvaluator {
public:
    FormulaEvaluator(const Formula& formula, DataType type);

    /// Takes a text for each term. The value lasts until the next call.
    Value evaluate(std::span<const std::string_view> texts);
    /// Why the last value has a problem.
    const QString& failure() const { return m_failure; }

private:
    Result<RowExpression> m_expression;
    DataType m_type;
    std::string m_buffer;
    QString m_failure;
};

} // namespace cupel
