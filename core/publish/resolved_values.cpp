#include "core/publish/resolved_values.h"

#include "core/publish/conventions.h"

namespace cupel {
namespace {

/// Stands for the unit of a duration such as 1:30:00, which is in seconds whatever its column states.
constexpr std::string_view clockUnit = ":";

/// Whether the models 07_numbers and 08_dates read it.
bool hasUsualShape(std::string_view text, DataType type)
{
    static const Pattern number("(<=|>=|<|>)? *-?[0-9.,]*[0-9] *([A-DF-Za-df-z%][!-~]*)?");
    static const Pattern date(R"((\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})([T ]\d\d?:\d\d(:\d\d)?Z?)?)");
    return (isNumeric(type) ? number : date).matchesWhole(text);
}

/// Whether the whole numbers of the model 11_converted have room for it.
bool fitsSql(std::string_view number, const Conversion& conversion)
{
    const auto scale = [](std::string_view n) { return n.find('.') == n.npos ? 0 : std::ssize(n) - 1 - n.find('.'); };
    const auto digits = [](std::string_view n) {
        return std::ranges::count_if(n.substr(std::min(n.size(), n.find_first_of("123456789"))), isDigit);
    };
    number = withoutTrailingZeros(number);
    const auto shift = static_cast<int64_t>(scale(conversion.offset) - scale(number) - scale(conversion.factor));
    return digits(number) <= 18 && digits(conversion.factor) <= 19 &&
           (conversion.offset == "0" ||
            std::max(digits(number) + digits(conversion.factor) + std::max<int64_t>(0, shift),
                     digits(conversion.offset) + std::max<int64_t>(0, -shift)) <= 36);
}

QString causeOrNothing(Problem problem)
{
    return problem == Problem::None ? QString() : causeOf(problem);
}

} // namespace

class ResolvedValues::Scan {
public:
    Scan(ResolvedValues& resolved, const ChunkStore& store, const Table& table, const ColumnScan& column, size_t source,
         qint64 mappingId)
        : m_resolved(resolved), m_plan(column.plan), m_source(m_plan.sources[source]),
          m_conventions(column.conventions[source]), m_id(mappingId),
          m_type(m_plan.type == DataType::Integer ? DataType::Numeric : m_plan.type),
          m_code(conventionsOf(m_conventions.values, m_type)), m_texts(store, table, m_plan, m_source),
          m_reader(store, table, m_plan, m_source, m_conventions)
    {
        for (const auto& [cursor, input] :
             {std::pair(&m_units, &m_source.unit), {&m_limits, &m_source.limit}, {&m_limitUnits, &m_source.limitUnit}})
            if (input->isSet())
                cursor->emplace(store, table, *input);
    }

    /// So that a landed file may use any flag, and state no unit, even where the project's files do not.
    void addUsual(std::span<const FlagMeaning> flags)
    {
        if (!isNumeric(m_type))
            return;
        routeOf({});
        for (const FlagMeaning& flag : flags)
            addValue({"1 " + flag.flag.toStdString()}, true);
    }

    /// Returns whether SQL can convert the record's value exactly.
    bool add(int64_t record)
    {
        const auto [value, unit] = addValue(m_texts.at(record).cell);
        if (!isNumeric(m_type))
            return true;
        const UnitReader::Route& route = routeOf(unit.empty() ? textAt(m_units, record) : unit);
        const bool fits = route.whole.isIdentity() || fitsSql(value.text, route.whole);
        return fits && (!m_limits || addLimit(record, unit.empty() ? textAt(m_units, record) : unit, route));
    }

    Status status() const
    {
        for (const std::optional<InputCursor>* cursor : {&m_units, &m_limits, &m_limitUnits})
            CUPEL_TRY(*cursor ? (*cursor)->status() : Status());
        return m_texts.status();
    }

private:
    static std::string_view textAt(std::optional<InputCursor>& cursor, int64_t record)
    {
        return cursor ? trimmed(cursor->at(record).text) : std::string_view();
    }

    /// The value before its flag and unit, and the unit that it has in itself.
    std::pair<Value, std::string_view> addValue(CellText cell, bool isOnlyForSuffix = false)
    {
        cell.text = trimmed(cell.text);
        if (cell.text.empty())
            return {};
        const Value value = m_reader.typed(cell, m_type);
        const std::string_view unit =
            value.isPresent() && m_reader.isClock(cell.text) ? clockUnit : m_reader.unitInValue();
        const bool isUsual = isNumeric(m_type) ? isPlainDecimal(cell.text) || hasUsualShape(cell.text, m_type)
                                               : m_code != "listed" && hasUsualShape(cell.text, m_type);
        const std::string_view suffix = !unit.empty()                  ? unit
                                        : !m_reader.flag().empty()     ? m_reader.flag()
                                        : isUsual && isNumeric(m_type) ? splitUnit(cell.text).second
                                                                       : std::string_view();
        if (!suffix.empty())
            m_resolved.addOnce(m_resolved.m_suffixes,
                               {m_id, toQString(suffix),
                                !unit.empty()             ? "unit"
                                : m_reader.flag().empty() ? "neither"
                                                          : "flag"},
                               2);
        if (!isOnlyForSuffix)
            addSpelling(false, m_code, cell, isUsual, value, suffix);
        return {value, unit};
    }

    void addSpelling(bool isLimit, const QString& conventions, CellText cell, bool isUsual, const Value& value,
                     std::string_view suffix)
    {
        if (!isUsual || (!value.isPresent() && value.problem == Problem::None))
            m_resolved.addOnce(m_resolved.m_spellings,
                               {m_id, isLimit, conventions, toQString(cell.text), cell.isNumber, toQString(value.text),
                                toQString(value.qualifier), toQString(suffix), causeOrNothing(value.problem)},
                               5);
    }

    void addFactor(bool isLimit, std::string_view stated, std::string_view limitUnit,
                   const std::optional<Conversion>& conversion, Problem problem)
    {
        const Conversion own = conversion.value_or(Conversion{"", ""});
        m_resolved.addOnce(m_resolved.m_factors,
                           {m_id, isLimit, toQString(stated), toQString(limitUnit), toQString(own.factor),
                            toQString(own.offset), own.isExact, causeOrNothing(problem)},
                           4);
    }

    const UnitReader::Route& routeOf(std::string_view stated)
    {
        const UnitReader::Route& route =
            stated == clockUnit ? m_reader.units().direct() : m_reader.units().routeOf(stated);
        if (!m_stated.contains(stated)) {
            m_stated.emplace(stated);
            addFactor(false, stated, {}, route.whole.isIdentity() ? std::nullopt : std::optional(route.whole),
                      route.problem);
        }
        return route;
    }

    bool addLimit(int64_t record, std::string_view stated, const UnitReader::Route& route)
    {
        CellText cell = m_limits->at(record);
        cell.text = trimmed(cell.text);
        if (cell.text.empty())
            return true;
        std::string buffer;
        const Value limit = readValue(cell, DataType::Numeric, m_conventions.limits, buffer);
        addSpelling(true, conventionsOf(m_conventions.limits.numbers), cell,
                    hasUsualShape(cell.text, DataType::Numeric), limit, {});
        const std::string_view unit = textAt(m_limitUnits, record);
        const std::optional<Conversion> toValue = m_reader.limitRoute(m_reader.limitUnitIn(unit), route.from);
        const bool converts = toValue && !(toValue->isIdentity() && route.whole.isIdentity());
        const std::optional<Conversion> whole = converts ? std::optional(toValue->then(route.whole)) : std::nullopt;
        addFactor(true, stated, unit, whole, toValue ? route.problem : Problem::UnreadableLimit);
        // Cupel converts in two steps, which is the same as one only if the first is a plain and exact product.
        return !whole || (toValue->isExact && toValue->offset == "0" && fitsSql(limit.text, *whole));
    }

    ResolvedValues& m_resolved;
    const ColumnPlan& m_plan;
    const Source& m_source;
    const SourceConventions& m_conventions;
    qint64 m_id;
    DataType m_type;
    QString m_code;
    TextReader m_texts;
    SourceReader m_reader;
    std::optional<InputCursor> m_units;
    std::optional<InputCursor> m_limits;
    std::optional<InputCursor> m_limitUnits;
    std::set<std::string, std::less<>> m_stated;
};

void ResolvedValues::addOnce(DataFile& file, const QVariantList& row, qsizetype keyColumns)
{
    if (m_added.insert(QVariant(row.first(keyColumns)).toStringList() << file.name()).second)
        file.add(row);
}

Status ResolvedValues::add(const Silver& silver, int table, int column, size_t source, qint64 mappingId, const Job& job)
{
    const ColumnScan& scan = *silver.tables[table].columns[column];
    if (!isOrdered(scan.plan.type))
        return {};
    const Table& cells = silver.bronze->table(table);
    const int attribute = scan.plan.sources[source].cell.attribute;
    Scan reader(*this, *silver.bronze->store, cells, scan, source, mappingId);
    if (m_added.insert({QString::number(mappingId)}).second)
        reader.addUsual(silver.bronze->catalog->all<FlagMeaning>());
    for (int64_t record = 0; record < cells.recordCount; ++record) {
        CUPEL_TRY(record % recordsPerStep == 0 ? job.failIfCancelled() : Status());
        if (hasCell(cells, attribute, record) && !reader.add(record))
            return fail(
                tr("SQL cannot convert this value of %1 exactly as Cupel does: it or its factor has more than 18 "
                   "digits, or its limit is in a unit with no exact factor.")
                    .arg(inQuotes(silver.columns[column]->name)),
                tr("Correct the value, or give its column the unit that it is in."),
                silver.bronze->tables[table].title(),
                toQString(cellName(cells.cellOf(record, attribute).value_or(CellPosition()))));
    }
    return reader.status();
}

} // namespace cupel
