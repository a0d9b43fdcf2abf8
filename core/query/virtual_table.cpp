#include "core/query/virtual_table.h"
#include "core/expr/sqlite.h"

namespace cupel {
namespace {

using Kind = SqlColumn::Kind;
constexpr int64_t rowsPerRead = 8192;

/// The rows that have each text of a column. SQLite makes no index on a virtual table, and a join needs one.
struct TextIndex {
    Interner texts;
    std::vector<std::vector<int64_t>> rows;
};

struct VirtualTable : sqlite3_vtab {
    SqlTable table;
    std::map<int, TextIndex> indexes;
};

struct Cursor : sqlite3_vtab_cursor {
    /// Null for all rows.
    const std::vector<int64_t>* rows = nullptr;
    int64_t count = 0;
    int64_t position = 0;
    /// The listing's columns that were asked for, from `first` on.
    std::map<int, TextColumn> batch;
    int64_t first = 0;

    VirtualTable& owner() const { return *static_cast<VirtualTable*>(pVtab); }

    Result<CellText> cell(int source)
    {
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

/// Equal numbers have equal keys, however they are spelled. No text starts with this byte.
std::string keyOf(double number)
{
    const auto bytes = std::bit_cast<std::array<char, sizeof(double)>>(number + 0.0);
    return std::string("\xff").append(bytes.begin(), bytes.end());
}

int bestIndex(sqlite3_vtab* base, sqlite3_index_info* info)
{
    const SqlTable& table = static_cast<VirtualTable*>(base)->table;
    info->estimatedRows = table.listing->rowCount() + 1;
    for (int i = 0; i < info->nConstraint && info->idxNum == 0; ++i) {
        const auto& constraint = info->aConstraint[i];
        if (!constraint.usable || constraint.op != SQLITE_INDEX_CONSTRAINT_EQ || constraint.iColumn < 0 ||
            !isIndexable(table.columns[constraint.iColumn]) ||
            sqlite3_stricmp(sqlite3_vtab_collation(info, i), "BINARY") != 0)
            continue;
        info->idxNum = constraint.iColumn + 1;
        info->aConstraintUsage[i].argvIndex = 1;
        info->estimatedRows = 1;
    }
    info->estimatedCost = static_cast<double>(info->estimatedRows);
    return SQLITE_OK;
}

Result<TextIndex> indexOf(const Listing& listing, const SqlColumn& column)
{
    TextIndex index;
    for (int64_t first = 0; first < listing.rowCount(); first += rowsPerRead) {
        CUPEL_ASSIGN(const TextColumn cells,
                     listing.read(rowRange(first, std::min(listing.rowCount(), first + rowsPerRead)), column.source));
        for (size_t i = 0; i < cells.size(); ++i) {
            const uint32_t id =
                isNumberIn(column, cells.cell(i))
                    ? index.texts.intern(keyOf(QByteArrayView(Value::fromSpelled(cells[i]).text).toDouble()))
                    : index.texts.intern(cells[i]);
            index.rows.resize(index.texts.size());
            index.rows[id].push_back(first + static_cast<int64_t>(i));
        }
    }
    return index;
}

/// SQLite checks each row again, so it is enough that no match is left out.
int filter(sqlite3_vtab_cursor* base, int indexNumber, const char* /*name*/, int /*count*/, sqlite3_value** arguments)
{
    auto& cursor = *static_cast<Cursor*>(base);
    VirtualTable& owner = cursor.owner();
    if (cursor.rows || cursor.first > 0)
        cursor.batch.clear();
    cursor.rows = nullptr;
    cursor.position = cursor.first = 0;
    const int type = indexNumber == 0 ? SQLITE_BLOB : sqlite3_value_type(arguments[0]);
    cursor.count = type == SQLITE_NULL ? 0 : owner.table.listing->rowCount();
    // SQLite may turn text into a number or back before it compares, so such a search takes all rows.
    const bool isNumber = type == SQLITE_INTEGER || type == SQLITE_FLOAT;
    if ((type != SQLITE_TEXT && !isNumber) ||
        owner.table.columns[indexNumber - 1].kind == (isNumber ? Kind::Text : Kind::Measurement))
        return SQLITE_OK;
    if (!owner.indexes.contains(indexNumber)) {
        Result<TextIndex> made = indexOf(*owner.table.listing, owner.table.columns[indexNumber - 1]);
        if (!made)
            return refuse(owner.zErrMsg, made.error());
        owner.indexes[indexNumber] = std::move(*made);
    }
    std::string key;
    const std::optional<uint32_t> id = owner.indexes[indexNumber].texts.find(
        isNumber ? keyOf(sqlite3_value_double(arguments[0])) : cellOf(arguments[0], key).text);
    cursor.batch.clear();
    cursor.rows = id ? &owner.indexes[indexNumber].rows[*id] : nullptr;
    cursor.count = id ? std::ssize(*cursor.rows) : 0;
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
