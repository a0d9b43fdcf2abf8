#pragma once

#include "core/silver/readers/text_reader.h"
#include "core/silver/readers/unit_reader.h"

namespace cupel {

/// Reads the values of one source: typed, qualified by their flags, and in the column's unit. What it returns lasts
/// until the next call.
class SourceReader {
public:
    /// All but the store must outlive the reader.
    SourceReader(const ChunkStore& store, const Table& table, const ColumnPlan& plan, const Source& source,
                 const SourceConventions& conventions);

    Value read(int64_t record, Trail* trail = nullptr)
    {
        return m_source.verdicts ? judged(asReported(record, trail), record) : asReported(record, trail);
    }
    /// Whatever a steward has made of it since.
    Value asReported(int64_t record, Trail* trail = nullptr);
    /// The number in the cell, if its unit says that it is a recovery in percent and not an amount; otherwise empty.
    std::string recoveryAt(int64_t record);
    /// That of a non-detect, or else the one beside the result; in the column's unit.
    std::string limitOf(int64_t record) { return limitOf(record, read(record)); }
    /// The same, given the value that was just read.
    std::string limitOf(int64_t record, const Value& value);
    /// The `detail` of messageOf() for the value that was just read.
    QString detailOf(Problem problem) const;
    std::string_view textBeforeMap(int64_t record) { return m_texts.beforeMap(record); }
    /// What becomes of a plain cell, if nothing bears on it but its type and this conversion; otherwise null.
    const UnitReader::Route* routeOfPlainCells();
    /// The flag of the value that was just read.
    const std::string& flag() const { return m_flag; }
    Status status() const;

    /// Of the value that was just read.
    std::string_view unitInValue() const { return m_suffix; }
    UnitReader& units() { return m_units; }

private:
    /// After a steward has qualified or rejected it. A non-detect has no room for a flag, and stays as it is.
    Value judged(Value value, int64_t record);
    /// Takes off a flag or a unit that follows a number.
    Value typed(CellText cell, DataType type);
    /// The results of a sample repeat its date, so the last one is remembered.
    Value dated(CellText cell, DataType type);
    /// Whether the text that was just typed is a duration such as 1:30:00, which needs no unit.
    bool isClock(std::string_view text) const;

    /// From the limit's unit to the value's; nothing if there is no way.
    std::optional<Conversion> limitRoute(const QString& limitUnit, const QString& valueUnit);
    /// Nothing for a flag that is not known.
    std::optional<FlagEffect> meaningOf(std::string_view flag);
    void applyFlag(Value& value, int64_t record, Trail* trail);
    void censor(Value& value, int64_t record);
    /// In the unit of the value.
    Value limitBeside(int64_t record);
    void convert(Value& value, const UnitReader::Route& route, Trail* trail);

    const ColumnPlan& m_plan;
    const Source& m_source;
    const SourceConventions& m_conventions;
    TextReader m_texts;
    UnitReader m_units;
    std::optional<InputCursor> m_flags;
    std::optional<InputCursor> m_limits;
    std::optional<InputCursor> m_limitUnits;
    /// From the limit's unit to the value's.
    std::map<std::pair<QString, QString>, std::optional<Conversion>> m_limitRoutes;
    std::string m_buffer;
    std::string m_limitBuffer;
    std::string m_converted;
    std::string m_negated;
    std::string m_scaledCurrency;
    /// The last limit had a unit of its own and the result none, so it went straight to that of the column.
    bool m_isLimitInColumnsUnit = false;
    /// The value is such a limit.
    bool m_isLimitsValue = false;
    bool m_isFormula = false;
    bool m_namesOtherLimit = false;
    std::string m_flag;
    std::string m_judgedFlag;
    std::string_view m_suffix;
    QString m_detail;
    struct {
        std::string written;
        std::string text;
        Problem problem = Problem::None;
    } m_lastDate;
    struct {
        std::string written;
        std::optional<FlagEffect> meaning = FlagEffect::Plain;
    } m_lastFlag;
    struct WrittenLimit {
        std::string written;
        bool isNumber;
    };
    /// Set while `m_limitBuffer` has a limit that was a bare number, as the next is likely to be the same.
    std::optional<WrittenLimit> m_lastLimit;
};

} // namespace cupel
