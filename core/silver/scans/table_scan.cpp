#include "core/silver/scans/table_scan.h"

#include "core/base/text.h"
#include "core/silver/values/missing_words.h"

namespace cupel {
namespace {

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
    case Flaw::HiddenRow:
        return Problem::HiddenRow;
    case Flaw::ShiftedRow:
    case Flaw::ShownScaled:
        break;
    }
    return Problem::ShiftedRow;
}

/// Its last name has no cell in any row, so any column may be the one that the rows lack.
bool isHeaderTooWide(const Table& table, const GridFlaw& flaw)
{
    return flaw.flaw == Flaw::OddWidth && !table.layout.isTransposed && flaw.cell.row == table.layout.firstLine &&
           std::ranges::any_of(table.attributes, [&](const Attribute& attribute) {
               return attribute.isInTable() && attribute.lane > flaw.cell.column && attribute.filled == 0 &&
                      !attribute.foldedName.isEmpty();
           });
}

/// 12.03 may be the twelfth of March, which says nothing about decimals.
bool couldBeDayAndMonth(std::string_view text)
{
    return text.size() == 5 && text[2] == '.' && text.substr(0, 2) <= "31" && text.substr(3) >= "01" &&
           text.substr(3) <= "12";
}

/// Adds an attribute's evidence if it holds mostly numbers, or mostly dates, so that prose and codes have no say.
Status addEvidence(const ChunkStore& store, const Table& table, const Input& input, Evidence& total)
{
    static const MissingWords missingWords;
    InputCursor cursor(store, table, input);
    Evidence evidence;
    int64_t filled = 0;
    int64_t numbers = 0;
    int64_t dates = 0;
    int64_t days = 0;
    for (int64_t record = 0; record < std::min(table.recordCount, evidenceRecords); ++record) {
        const CellText cell = cursor.at(record);
        const std::string_view text = trimmed(cell.text);
        if (text.empty() || cell.isNumber || missingWords.contains(text))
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

} // namespace

Result<Evidence> TableScan::evidence(const ChunkStore& store, const Table& table) const
{
    std::call_once(m_once, [&] {
        m_evidence = [&]() -> Result<Evidence> {
            Evidence total;
            for (int attribute = 0; attribute < table.width; ++attribute)
                if (table.attributes[attribute].isInTable())
                    CUPEL_TRY(addEvidence(store, table, corrections.inputOf(table, attribute), total));
            return total;
        }();
    });
    return m_evidence;
}

Result<NumberEvidence>
TableScan::evidenceOfResult(int attribute, int slot, const MissingWords& missingWords,
                            const std::function<Result<std::vector<NumberEvidence>>()>& count) const
{
    const std::lock_guard lock(m_resultsMutex);
    std::vector<NumberEvidence>& all = m_evidenceOfResults[{slot, missingWords.words()}];
    if (all.empty()) {
        CUPEL_ASSIGN(all, count());
    }
    return all[attribute];
}

Result<TableScanPtr> scanTable(const ChunkStore& store, const Table& table, const TableCorrections& corrections)
{
    auto scan = std::make_shared<TableScan>();
    scan->corrections = corrections;
    for (const GridFlaw& flaw : table.grid->flaws) {
        // A row of a transposed table is no record.
        if ((flaw.flaw == Flaw::HiddenRow && table.layout.isTransposed) || flaw.flaw == Flaw::ShownScaled)
            continue;
        const std::vector<int64_t> records = table.recordsAt(table.layout.lineOf(flaw.cell));
        for (const int64_t record : records)
            scan->flawed[problemOf(flaw.flaw)].set(record);
        if (records.empty() && isHeaderTooWide(table, flaw))
            scan->flawed[Problem::OddWidth].setRange(0, table.recordCount);
    }
    for (int attribute = 0; attribute < table.width; ++attribute) {
        if (!table.attributes[attribute].isBeyondHeader)
            continue;
        InputCursor cursor(store, table, corrections.inputOf(table, attribute));
        Bitmap& records = scan->beyondHeader[attribute];
        for (int64_t record = 0; record < table.recordCount; ++record)
            if (!isBlank(cursor.at(record).text))
                records.set(record);
        CUPEL_TRY(cursor.status());
    }
    return scan;
}

} // namespace cupel
