// The expression is a generated column of a scratch table, so that SQLite itself refuses all that is not a function
// of the row. A CHECK takes its value and then turns the row away, so nothing is ever stored.
#include "core/expr/row_expression.h"

#include "core/base/text.h"
#include "core/expr/sqlite.h"

#include <algorithm>

namespace cupel {
namespace {

constexpr int longestValue = 1'000'000;
const QString opening = QStringLiteral("\"=result\" AS (\n");
const QString closing = QStringLiteral("\n))");

QString definitionsOf(std::span<const Variable> variables)
{
    QString definitions = "\"=row\",";
    for (const Variable& variable : variables)
        definitions += quotedName(variable.name) + (variable.kind == Variable::Kind::Text     ? " TEXT,"
                                                    : variable.kind == Variable::Kind::Number ? " REAL,"
                                                                                              : ",");
    return definitions;
}

/// Those whose name is somewhere in the text, since a table has room for only 2,000 columns.
std::vector<int> candidatesIn(const QString& text, std::span<const Variable> variables)
{
    std::vector<int> indexes;
    for (int index = 0; index < std::ssize(variables); ++index)
        if (const QString& name = variables[index].name;
            text.contains(name, Qt::CaseInsensitive) || text.contains(quotedName(name), Qt::CaseInsensitive))
            indexes.push_back(index);
    return indexes;
}

std::vector<Variable> pick(std::span<const Variable> variables, const std::vector<int>& indexes)
{
    std::vector<Variable> picked;
    for (const int index : indexes)
        picked.push_back(variables[index]);
    return picked;
}

QString notOfTheRow()
{
    return tr("it may use only its own row, and no subquery, chance, clock or local time");
}

Error reworded(Error error)
{
    if (error.cause.contains("generated column"))
        error.cause = notOfTheRow();
    return error;
}

void bind(sqlite3_stmt* statement, int index, Variable::Kind kind, std::string_view text)
{
    if (text.empty())
        sqlite3_bind_null(statement, index);
    else if (kind == Variable::Kind::Text)
        sqlite3_bind_text64(statement, index, text.data(), text.size(), nullptr, SQLITE_UTF8);
    else if (kind == Variable::Kind::Boolean)
        sqlite3_bind_int(statement, index, text == "true" ? 1 : 0);
    else if (const auto number = sqlNumber(text); std::holds_alternative<double>(number))
        sqlite3_bind_double(statement, index, std::get<double>(number));
    else
        sqlite3_bind_int64(statement, index, std::get<int64_t>(number));
}

} // namespace

struct RowExpression::State {
    std::vector<Variable> variables;
    Connection connection;
    Statement insert;
    std::string buffer;
    CellText result;
};

Result<RowExpression> RowExpression::compile(const QString& text, std::span<const Variable> variables)
{
    RowExpression expression;
    State& state = *(expression.m_state = std::make_shared<State>());
    state.variables.assign(variables.begin(), variables.end());
    CUPEL_ASSIGN(state.connection, openScratchDatabase(longestValue));
    sqlite3* connection = state.connection.get();
    const auto take = [](sqlite3_context* context, int, sqlite3_value** arguments) {
        auto& own = *static_cast<State*>(sqlite3_user_data(context));
        own.result = cellOf(arguments[0], own.buffer);
        sqlite3_result_int(context, 0);
    };
    sqlite3_create_function(connection, "=take", 1, SQLITE_UTF8 | SQLITE_INNOCUOUS, &state, take, nullptr, nullptr);
    CUPEL_TRY(execute(connection, "CREATE TABLE r(" + definitionsOf(variables) + opening + text +
                                      "\n), CHECK(\"=take\"(\"=result\")))")
                  .map_error(reworded));
    CUPEL_TRY(execute(connection, "BEGIN"));
    CUPEL_ASSIGN(state.insert, prepare(connection, "INSERT OR IGNORE INTO r VALUES (NULL" +
                                                       QString(",?").repeated(std::ssize(variables)) + ')'));
    return expression;
}

Result<std::vector<int>> RowExpression::variablesIn(const QString& text, std::span<const Variable> variables)
{
    std::vector<int> indexes = candidatesIn(text, variables);
    CUPEL_ASSIGN(const Connection connection, openScratchDatabase(longestValue));
    CUPEL_TRY(execute(connection.get(), "CREATE TABLE r(" + definitionsOf(pick(variables, indexes)).chopped(1) + ')'));
    QStringList used;
    const auto note = [](void* names, int action, const char*, const char* column, const char*, const char*) {
        if (action == SQLITE_READ)
            *static_cast<QStringList*>(names) << QString::fromUtf8(column);
        return SQLITE_OK;
    };
    sqlite3_set_authorizer(connection.get(), note, &used);
    // Within CASE, a stray bracket cannot end the expression early.
    CUPEL_TRY(prepare(connection.get(), "SELECT CASE WHEN " + text + "\nTHEN 1 END FROM r"));
    std::erase_if(indexes, [&](int index) { return !used.contains(variables[index].name); });

    // SQLite notices the clock and the local time only when it gets to them.
    CUPEL_ASSIGN(RowExpression trial, compile(text, pick(variables, indexes)));
    std::vector<std::string_view> texts;
    for (const int index : indexes)
        texts.emplace_back(variables[index].kind == Variable::Kind::Text ? "2000-01-01T00:00:00Z" : "1");
    if (const Result<CellText> tried = trial.evaluate(texts); !tried && tried.error().cause == notOfTheRow())
        return Failure(tried.error());
    return indexes;
}

Result<QString> RowExpression::renamed(const QString& text, std::span<const Variable> variables,
                                       const QStringList& names)
{
    CUPEL_ASSIGN(const std::vector<int> used, variablesIn(text, variables));
    CUPEL_ASSIGN(const Connection connection, openScratchDatabase(longestValue));
    CUPEL_TRY(
        execute(connection.get(), "CREATE TABLE r(" + definitionsOf(pick(variables, used)) + opening + text + closing));
    for (const int index : used) {
        const QString& name = names[index];
        const std::string utf8 = name.toStdString();
        const bool isPlain = !isDigit(utf8.front()) &&
                             sqlite3_keyword_check(utf8.data(), static_cast<int>(utf8.size())) == 0 &&
                             std::ranges::all_of(utf8, [](char c) { return isLetter(c) || isDigit(c) || c == '_'; });
        if (name != variables[index].name)
            CUPEL_TRY(execute(connection.get(), "ALTER TABLE r RENAME " + quotedName(variables[index].name) + " TO " +
                                                    (isPlain ? name : quotedName(name))));
    }
    CUPEL_ASSIGN(const Statement schema, prepare(connection.get(), "SELECT sql FROM sqlite_schema"));
    if (sqlite3_step(schema.get()) != SQLITE_ROW)
        return lastFailure(connection.get());
    const QString sql = QString::fromUtf8(reinterpret_cast<const char*>(sqlite3_column_text(schema.get(), 0)));
    return sql.section(opening, 1).chopped(closing.size());
}

Result<CellText> RowExpression::evaluate(std::span<const std::string_view> texts)
{
    sqlite3_stmt* insert = m_state->insert.get();
    for (int index = 0; index < std::ssize(texts); ++index)
        bind(insert, index + 1, m_state->variables[index].kind, texts[index]);
    sqlite3_step(insert);
    if (sqlite3_reset(insert) != SQLITE_OK)
        return Failure(reworded(lastFailure(m_state->connection.get()).value()));
    return m_state->result;
}

} // namespace cupel
