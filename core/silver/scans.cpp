#include "core/silver/scans.h"

#include "core/base/text.h"

namespace cupel {
namespace {

constexpr int64_t recordsPerStep = 8192;
constexpr int64_t evidenceRecords = 2000;

Problem problemOf(Flaw flaw)
{
    switch (flaw) {
    case Flaw::StrayQuote:
        return Problem::StrayQuote;
    case Flaw::UnclosedQuote:
        return Problem::UnclosedQuote;
    case Flaw::SpansRows:
        return Problem::SpansRows;
    case Flaw::OddWidth:
        return Problem::OddWidth;
    case Flaw::ShiftedRow:
        break;
    }
    return Problem::ShiftedRow;
}

/// 12.03 may be the twelfth of March, which says nothing about decimals.
bool couldBeDayAndMonth(std::string_view text)
{
    return text.size() == 5 && text[2] == '.' && text.substr(0, 2) <= "31" && text.substr(3) >= "01" &&
           text.substr(3) <= "12";
}

/// Adds an attribute's evidence if it holds mostly numbers, or mostly dates, so that prose and codes have no say.
Status addEvidence(const ChunkStore& store, const Table& table, int attribute, Evidence& total)
{
    RecordCursor cursor(store, table, attribute);
    Evidence evidence;
    int64_t filled = 0;
    int64_t numbers = 0;
    int64_t dates = 0;
    int64_t days = 0;
    for (int64_t record = 0; record < std::min(table.recordCount, evidenceRecords); ++record) {
        const CellText cell = cursor.at(record);
        const std::string_view text = trimmed(cell.text);
        if (text.empty() || cell.isNumber || isMissingWord(text))
            continue;
        ++filled;
        days += couldBeDayAndMonth(text) ? 1 : 0;
        numbers += evidence.numbers.add(text) ? 1 : 0;
        dates += evidence.dates.add(text) ? 1 : 0;
    }
    if (numbers * 5 >= filled * 4 && days < numbers)
        total.numbers += evidence.numbers;
    if (dates * 5 >= filled * 4)
        total.dates += evidence.dates;
    return cursor.status();
}

Result<Conventions> conventionsOf(const ChunkStore& store, const Table& table, const TableScan& whole,
                                  const ColumnPlan& plan, int attribute)
{
    const std::optional<NumberRules> numbers = declaredRules(plan.decimalMark, plan.thousandsMark);
    const std::optional<DateRules> dates = declaredRules(plan.dateOrder);
    const bool needsNumbers = isNumeric(plan.type) && !numbers;
    const bool needsDates = (plan.type == DataType::Date || plan.type == DataType::Timestamp) && !dates;
    if (!needsNumbers && !needsDates)
        return Conventions{numbers.value_or(NumberRules()), dates.value_or(DateRules())};

    Evidence column;
    RecordCursor cursor(store, table, attribute);
    for (int64_t record = 0; record < table.recordCount; ++record) {
        const CellText cell = cursor.at(record);
        if (!cell.text.empty() && !cell.isNumber)
            needsNumbers ? column.numbers.add(trimmed(cell.text)) : column.dates.add(trimmed(cell.text));
    }
    CUPEL_TRY(cursor.status());
    Result<Evidence> file;
    const auto ofFile = [&] { return (file = whole.evidence(store, table)).value_or(Evidence()); };
    const Conventions conventions{evidentRules(
                                      column.numbers, [&] { return ofFile().numbers; }, plan.type == DataType::Integer),
                                  evidentRules(column.dates, [&] { return ofFile().dates; })};
    CUPEL_TRY(file);
    return conventions;
}

} // namespace

Result<Evidence> TableScan::evidence(const ChunkStore& store, const Table& table) const
{
    std::call_once(m_once, [&] {
        m_evidence = [&]() -> Result<Evidence> {
            Evidence total;
            for (int attribute = 0; attribute < table.width; ++attribute)
                if (table.attributes[attribute].kind == Attribute::Kind::Lane)
                    CUPEL_TRY(addEvidence(store, table, attribute, total));
            return total;
        }();
    });
    return m_evidence;
}

void appendKeyPart(std::string& key, const Value& value, DataType type)
{
    // The byte between parts never occurs in UTF-8.
    key.append(value.qualifier).append(comparable(value.text, type)).push_back('\xff');
}

Result<std::shared_ptr<const TableScan>> scanTable(const ChunkStore& store, const Table& table)
{
    auto scan = std::make_shared<TableScan>();
    for (const GridFlaw& flaw : table.grid->flaws)
        if (const std::optional<int64_t> record = table.recordAt(table.layout.lineOf(flaw.cell)))
            scan->flawed[problemOf(flaw.flaw)].set(*record);
    for (int attribute = 0; attribute < table.width; ++attribute) {
        if (!table.attributes[attribute].isBeyondHeader)
            continue;
        RecordCursor cursor(store, table, attribute);
        Bitmap& records = scan->beyondHeader[attribute];
        for (int64_t record = 0; record < table.recordCount; ++record)
            if (!isBlank(cursor.at(record).text))
                records.set(record);
        CUPEL_TRY(cursor.status());
    }
    return scan;
}

Result<ColumnScanPtr> scanColumn(const ChunkStore& store, const Table& table, const TableScan& whole,
                                 const ColumnPlan& plan, Job& job)
{
    auto scan = std::make_shared<ColumnScan>(ColumnScan{.plan = plan});
    for (const Source& source : plan.sources) {
        CUPEL_TRY(job.check());
        CUPEL_ASSIGN(scan->conventions.emplace_back(), conventionsOf(store, table, whole, plan, source.attribute));
    }
    ColumnReader reader = scan->reader(store, table);
    for (int64_t first = 0; first < table.recordCount; first += recordsPerStep) {
        const int64_t end = std::min(table.recordCount, first + recordsPerStep);
        for (int64_t record = first; record < end; ++record) {
            const Value value = reader.read(record).value;
            if (value.isPresent())
                scan->present.set(record);
            if (value.problem == Problem::None)
                continue;
            (severityOf(value.problem) == Severity::Fatal ? scan->fatal : scan->warned).set(record);
            ++scan->problemCounts[value.problem];
        }
        job.advance(end - first);
        CUPEL_TRY(job.check());
    }
    CUPEL_TRY(reader.status());
    return scan;
}

Result<std::shared_ptr<const KeyScan>> scanKeys(const ChunkStore& store, const Table& table,
                                                std::vector<ColumnScanPtr> parts, KeyIndex& index, const Job& job)
{
    auto scan = std::make_shared<KeyScan>(KeyScan{.parts = std::move(parts)});
    std::vector<std::optional<ColumnReader>> readers(scan->parts.size());
    for (size_t part = 0; part < readers.size(); ++part)
        if (scan->parts[part])
            readers[part].emplace(scan->parts[part]->reader(store, table));
    scan->keyIds.reserve(table.recordCount);
    std::string key;
    for (int64_t first = 0; first < table.recordCount; first += recordsPerStep) {
        CUPEL_TRY(job.check());
        const std::lock_guard lock(index.mutex);
        for (int64_t record = first; record < std::min(table.recordCount, first + recordsPerStep); ++record) {
            key.clear();
            bool isEmpty = true;
            for (size_t part = 0; part < readers.size(); ++part) {
                std::optional<ColumnReader>& reader = readers[part];
                const Value value = reader ? reader->read(record).value : Value();
                // A part that cannot be read has its own finding.
                isEmpty = isEmpty && !value.isPresent() && severityOf(value.problem) != Severity::Fatal;
                appendKeyPart(key, value, reader ? scan->parts[part]->plan.type : DataType::String);
            }
            scan->keyIds.push_back(index.keys.intern(key));
            if (isEmpty)
                scan->empty.set(record);
        }
    }
    for (const std::optional<ColumnReader>& reader : readers)
        CUPEL_TRY(reader ? reader->status() : Status());
    return scan;
}

} // namespace cupel
