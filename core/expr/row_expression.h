#pragma once

#include "core/base/result.h"
#include "core/base/text_column.h"

#include <memory>
#include <span>
#include <vector>

namespace cupel {

/// A name that an expression may use.
struct Variable {
    enum class Kind : uint8_t { Text, Number, Whole, Boolean };

    QString name;
    Kind kind = Kind::Text;

    bool operator==(const Variable&) const = default;
};

/// An SQL expression over one row, whose result depends on that row alone. For one thread.
class RowExpression {
public:
    /// Fails for a subquery, an aggregate, chance, the clock or the machine's time zone.
    static Result<RowExpression> compile(const QString& text, std::span<const Variable> variables);
    /// The indexes of the variables that it uses, ascending.
    static Result<std::vector<int>> variablesIn(const QString& text, std::span<const Variable> variables);
    /// The text after the variables get these names.
    static Result<QString> renamed(const QString& text, std::span<const Variable> variables, const QStringList& names);

    /// Takes a text for each variable, with an empty one for NULL. The result lasts until the next call.
    Result<CellText> evaluate(std::span<const std::string_view> texts);

private:
    struct State;
    std::shared_ptr<State> m_state;
};

} // namespace cupel
