#include "core/query/virtual_table.h"

#include "core/base/counting_sort.h"
#include "core/expr/sqlite.h"

#include <charconv>
#include <cmath>
#include <numeric>

namespace cupel {
namespace {

using Kind = SqlColumn::Kind;
constexpr int64_t rowsPerRead = 8192;

/// The rows that have each text, or each number, of a column. SQLite makes no index on a virtual table, and a join
/// needs one.
struct TextIndex {
    Interner texts;
    /// By the id of their text.
    SortedByGroup<int64_t> rows;

    Rows rowsOf(uint32_t id) const { return Rows(rows.numbers).first(rows.starts[id + 1]).subspan(rows.starts[id]); }
};

struct VirtualTable : sqlite3_vtab {
    SqlTable table;
    /// By column, and whether it is by number.
    std::map<std::pair<int, bool>, TextIndex> indexes;
    int64_t searches = 0;
    /// By column, in batches. A join reads each row many times, and in no order.
    std::map<int, std::vector<TextColumn>> held;

    Result<CellText> heldCell(int64_t row, int source)
    {
        const int64_t count = table.listing->rowCount();
        std::vector<TextColumn>& batches = held[source];
        batches.resize((count + rowsPerRead - 1) / rowsPerRead);
        TextColumn& batch = batches[row / rowsPerRead];
        if (const int64_t first = row - row % rowsPerRead; batch.size() == 0) {
            CUPEL_ASSIGN(batch, table.listing->read(rowRange(first, std::min(count, first + rowsPerRead)), source));
        }
        return batch.cell(row % rowsPerRead);
    }
};

struct Cursor : sqlite3_vtab_cursor {
    /// Nothing for all rows.
    std::optional<Rows> rows;
    int64_t count = 0;
    int64_t position = 0;
    /// The listing's columns that were asked for, from `first` on.
    std::map<int, TextColumn> batch;
    int64_t first = 0;

    VirtualTable& owner() const { return *static_cast<VirtualTable*>(pVtab); }

    Result<CellText> cell(int source)
    {
        constexpr int64_t searchesOfJoin = 100;
        if (rows && owner().searches > searchesOfJoin)
            return owner().heldCell((*rows)[position], source);
        if (position >= first + rowsPerRead) {
            batch.clear();
            first = position;
        }
        if (!batch.contains(source)) {
            const int64_t end = std::min(count, first + rowsPerRead);
            CUPEL_ASSIGN(batch[source],
                         owner().table.listing->read(rows ? std::vector(rows->begin() + first, rows->begin() + end)
                                                          : rowRange(first, end),
                                                     source));
        }
        return batch[source].cell(position - first);
    }
};

int refuse(char*& message, const Error& error)
{
    sqlite3_free(message);
    message = sqlite3_mprintf("%s", error.text().toUtf8().constData());
    return SQLITE_ERROR;
}

int connect(sqlite3* connection, void* opener, int /*count*/, const char* const* /*arguments*/, sqlite3_vtab** made,
            char** message)
{
    Result<SqlTable> table = (*static_cast<std::function<Result<SqlTable>()>*>(opener))();
    if (!table)
        return refuse(*message, table.error());
    if (table->columns.empty())
        return refuse(*message, {tr("The table has no columns yet")});
    QStringList definitions;
    for (const SqlColumn& column : table->columns) {
        const char* type = column.kind == Kind::Any                                      ? ""
                           : column.kind == Kind::Text || column.kind == Kind::Qualifier ? " TEXT"
                                                                                         : " NUMERIC";
        definitions << quotedName(column.name) + type;
    }
    const int code =
        sqlite3_declare_vtab(connection, ("CREATE TABLE x(" + definitions.join(',') + ')').toUtf8().constData());
    if (code == SQLITE_OK)
        *made = new VirtualTable{{}, std::move(*table)};
    return code;
}

bool isIndexable(const SqlColumn& column)
{
    return column.kind == Kind::Text || column.kind == Kind::Any || column.kind == Kind::Measurement;
}

bool isNumberIn(const SqlColumn& column, CellText cell)
{
    return column.kind == Kind::Any ? cell.isNumber && isPlainDecimal(cell.text) : column.kind == Kind::Measurement;
}

/// Equal numbers have equal keys, however they are spelled, and also after SQLite has made text of them.
std::string keyOf(double number)
{
    constexpr double firstOf16Digits = 1e15;
    if (std::abs(number) < firstOf16Digits && number != std::trunc(number)) {
        std::array<char, 32> digits{};
        const char* end =
            std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 15).ptr;
        std::from_chars(digits.data(), end, number);
    }
    const auto bytes = std::bit_cast<std::array<char, sizeof(double)>>(number + 0.0);
    return {bytes.data(), bytes.size()};
}

/// Empty for text that SQLite would not take for a number.
std::string numberKeyOf(std::string_view text)
{
    int64_t whole = 0;
    if (const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
        error == std::errc() && end == text.data() + text.size())
        return keyOf(static_cast<double>(whole));
    bool isNumber = false;
    const double number = QByteArrayView(text).trimmed().toDouble(&isNumber);
    return isNumber ? keyOf(number) : std::string();
}

int bestIndex(sqlite3_vtab* base, sqlite3_index_info* info)
{
    const SqlTable& table = static_cast<VirtualTable*>(base)->table;
    info->estimatedRows = table.listing->rowCount() + 1;
    for (int i = 0; i < info->nConstraint && info->idxNum == 0; ++i) {
        const auto& constraint = info->aConstraint[i];
        // A search may give too many rows, which the several searches of an IN could then give twice.
        if (!constraint.usable || sqlite3_vtab_in(info, i, -1) || constraint.op != SQLITE_INDEX_CONSTRAINT_EQ ||
            constraint.iColumn < 0 || !isIndexable(table.columns[constraint.iColumn]) ||
            sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") != 0)
            continue;
        info->idxNum = constraint.iColumn + 1;
        info->aConstraintUsage[i].argvIndex = 1;
        info->estimatedRows = 1;
    }
    info->estimatedCost = static_cast<double>(info->estimatedRows);
    return SQLITE_OK;
}

Result<TextIndex> indexOf(const Listing& listing, const SqlColumn& column, bool isByNumber)
{
    TextIndex index;
    std::vector<uint32_t> ids;

    for (int64_t first = 0; first < listing.rowCount(); first += rowsPerRead) {
        CUPEL_ASSIGN(const TextColumn cells,
                     listing.read(rowRange(first, std::min(listing.rowCount(), first + rowsPerRead)), column.source));
        TextColumn keys;
        for (size_t i = 0; i < cells.size(); ++i) {
            const std::string_view text =
                column.kind == Kind::Measurement ? Value::fromSpelled(cells[i]).text : cells[i];
            isByNumber ? keys.append(numberKeyOf(text)) : keys.append(text);
        }
        index.texts.internAll(keys, ids);
    }
    index.rows = sortByGroup<int64_t>(ids.size(), index.texts.size(), [&](size_t row) { return ids[row]; });
    return index;
}

/// SQLite checks each row again, so it is enough that no match is left out.
int filter(sqlite3_vtab_cursor* base, int indexNumber, const char* /*name*/, int /*count*/, sqlite3_value** arguments)
{
    auto& cursor = *static_cast<Cursor*>(base);
    VirtualTable& owner = cursor.owner();
    if (cursor.rows || cursor.first > 0)
        cursor.batch.clear();
    cursor.rows.reset();
    cursor.position = cursor.first = 0;
    const int type = indexNumber == 0 ? SQLITE_BLOB : sqlite3_value_type(arguments[0]);
    cursor.count = type == SQLITE_NULL ? 0 : owner.table.listing->rowCount();
    const bool isNumber = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
    if (type != SQLITE_TEXT && !isNumber)
        return SQLITE_OK;
    // Where one side is a number, SQLite may convert the other before it compares: then 7 matches '07'.
    const SqlColumn& column = owner.table.columns[indexNumber - 1];
    const bool isByNumber = isNumber || column.kind == Kind::Measurement;
    const std::pair which(indexNumber, isByNumber);
    if (!owner.indexes.contains(which)) {
        Result<TextIndex> made = indexOf(*owner.table.listing, column, isByNumber);
        if (!made)
            return refuse(owner.zErrMsg, made.error());
        owner.indexes[which] = std::move(*made);
    }
    std::string buffer;
    const std::string_view text = isNumber ? std::string_view() : cellOf(arguments[0], buffer).text;
    const std::string key = isNumber     ? keyOf(sqlite3_value_double(arguments[0]))
                            : isByNumber ? numberKeyOf(text)
                                         : std::string(text);
    const TextIndex& index = owner.indexes[which];
    ++owner.searches;
    const std::optional<uint32_t> id = key.empty() ? std::nullopt : index.texts.find(key);
    cursor.batch.clear();
    cursor.rows = id ? index.rowsOf(*id) : Rows();
    cursor.count = std::ssize(cursor.rows.value_or(Rows()));
    return SQLITE_OK;
}

void giveText(sqlite3_context* context, std::string_view text)
{
    if (!text.empty())
        sqlite3_result_text64(context, text.data(), text.size(), SQLITE_TRANSIENT,
                              SQLITE_UTF8); // NOLINT(performance-no-int-to-ptr)
}

void giveNumber(sqlite3_context* context, std::string_view digits)
{
    if (digits.empty())
        return;
    if (const auto number = sqlNumber(digits); std::holds_alternative<double>(number))
        sqlite3_result_double(context, std::get<double>(number));
    else
        sqlite3_result_int64(context, std::get<int64_t>(number));
}

Status give(Cursor& cursor, sqlite3_context* context, const SqlColumn& column)
{
    CUPEL_ASSIGN(const CellText cell, cursor.cell(column.source));
    CUPEL_ASSIGN(const CellText qualifier, column.qualifiedBy < 0 ? CellText() : cursor.cell(column.qualifiedBy));
    if (cell.text.empty() || Value{cell.text, qualifier.text}.isCensored())
        return {};
    if (column.kind == Kind::Text || (column.kind == Kind::Any && !isNumberIn(column, cell)))
        giveText(context, cell.text);
    else if (column.kind == Kind::Boolean)
        sqlite3_result_int(context, cell.text == "true" ? 1 : 0);
    else if (const Value value = Value::fromSpelled(cell.text); column.kind == Kind::Qualifier)
        giveText(context, value.qualifier);
    else if (value.isCensored() == (column.kind == Kind::Limit))
        giveNumber(context, value.text);
    return {};
}

sqlite3_module makeModule()
{
    sqlite3_module module{};
    module.xConnect = connect;
    module.xBestIndex = bestIndex;
    module.xFilter = filter;
    module.xDisconnect = [](sqlite3_vtab* table) {
        delete static_cast<VirtualTable*>(table);
        return SQLITE_OK;
    };
    module.xOpen = [](sqlite3_vtab*, sqlite3_vtab_cursor** cursor) {
        *cursor = new Cursor();
        return SQLITE_OK;
    };
    module.xClose = [](sqlite3_vtab_cursor* cursor) {
        delete static_cast<Cursor*>(cursor);
        return SQLITE_OK;
    };
    module.xNext = [](sqlite3_vtab_cursor* cursor) {
        ++static_cast<Cursor*>(cursor)->position;
        return SQLITE_OK;
    };
    module.xEof = [](sqlite3_vtab_cursor* cursor) {
        return static_cast<Cursor*>(cursor)->position >= static_cast<Cursor*>(cursor)->count ? 1 : 0;
    };
    module.xColumn = [](sqlite3_vtab_cursor* base, sqlite3_context* context, int column) {
        auto& cursor = *static_cast<Cursor*>(base);
        const Status given = give(cursor, context, cursor.owner().table.columns[column]);
        return given ? SQLITE_OK : refuse(cursor.owner().zErrMsg, given.error());
    };
    module.xRowid = [](sqlite3_vtab_cursor* base, sqlite3_int64* id) {
        const auto& cursor = *static_cast<Cursor*>(base);
        *id = 1 + (cursor.rows ? (*cursor.rows)[cursor.position] : cursor.position);
        return SQLITE_OK;
    };
    return module;
}

} // namespace

bool addVirtualTable(sqlite3* connection, const QString& name, std::function<Result<SqlTable>()>& open)
{
    // A module with no xCreate is itself a table.
    static const sqlite3_module module = makeModule();
    return sqlite3_create_module(connection, name.toUtf8().constData(), &module, &open) == SQLITE_OK;
}

} // namespace cupel
