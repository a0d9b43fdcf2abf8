#include "core/advise/value_statistics.h"
#include "core/base/decimal.h"
#include "core/read/cell_kind.h"
#include "core/silver/readers/plain_cells.h"
#include "core/silver/values/currencies.h"
#include "core/silver/values/flags.h"

#include <QRegularExpression>

#include <charconv>
#include <cmath>

namespace cupel {
namespace {

constexpr int64_t mostValues = 1000;

/// The first records that have a cell of the attribute, up to a few thousand.
std::vector<int64_t> firstRecords(const Table& table, int attribute)
{
    std::vector<int64_t> records;
    records.reserve(std::min(table.attributes[attribute].filled > 0 ? table.recordCount : 0, 4 * mostValues));
    for (int64_t record = 0;
         table.attributes[attribute].filled > 0 && record < table.recordCount && std::ssize(records) < 4 * mostValues;
         ++record)
        if (hasCell(table, attribute, record))
            records.push_back(record);
    return records;
}

class StatisticsBuilder {
public:
    explicit StatisticsBuilder(bool keepsTexts) : m_keepsTexts(keepsTexts) {}

    void reserve(int64_t count) { m_statistics.sizes.reserve(std::min(count, mostValues)); }

    bool isEmpty() const { return m_values == 0; }
    bool isFull() const { return m_values >= mostValues; }

    void add(std::string_view text, std::optional<double> number, bool isDate, bool isLimit)
    {
        static const QRegularExpression letters(R"(\p{L}+)");
        static const QRegularExpression digits(R"(\d+)");
        ++m_values;
        m_dates += isDate ? 1 : 0;
        m_numbers += number ? 1 : 0;
        if (number && std::isfinite(*number))
            ++m_signs[*number < 0 ? 0 : *number == 0 ? 1 : 2];
        if (number && std::isnormal(*number))
            (isLimit ? m_limits : m_statistics.sizes).push_back(std::abs(*number));
        if (m_keepsTexts && m_values <= 100) {
            QString lower = toQString(text.substr(0, 80)).toLower();
            m_statistics.texts << lower;
            m_statistics.shapes << lower.replace(letters, "a").replace(digits, "9");
        }
    }

    ValueStatistics finish(const QString& unit)
    {
        using enum ValueStatistics::Kind;
        m_statistics.kind = m_values == 0              ? Empty
                            : m_dates * 2 > m_values   ? Date
                            : m_numbers * 2 > m_values ? Number
                                                       : Text;
        m_statistics.unit = unit;
        const auto commonest = std::ranges::max_element(m_signs);
        if (*commonest * 10 >= (m_signs[0] + m_signs[1] + m_signs[2]) * 9 && *commonest > 0)
            m_statistics.sign = static_cast<int>(commonest - m_signs.begin()) - 1;
        m_statistics.areLimits = m_statistics.sizes.empty();
        if (m_statistics.areLimits)
            m_statistics.sizes = std::move(m_limits);
        std::ranges::sort(m_statistics.sizes);
        return std::move(m_statistics);
    }

private:
    bool m_keepsTexts;
    ValueStatistics m_statistics;
    std::vector<double> m_limits;
    int64_t m_values = 0;
    int64_t m_numbers = 0;
    int64_t m_dates = 0;
    std::array<int64_t, 3> m_signs{};
};

double valueOfPlain(std::string_view decimal)
{
    double number = 0;
    std::from_chars(decimal.data(), decimal.data() + decimal.size(), number);
    return number;
}

/// Tells S-104 from Mar-25 and EUR100. The last letters that it passed are not looked at again.
class CodeTest {
public:
    bool operator()(std::string_view text)
    {
        const std::string_view letters = text.substr(0, std::ranges::find_if_not(text, isLetter) - text.begin());
        const std::string_view number = text.substr(std::min(text.size(), letters.size() + 1));
        if (letters.empty() || number.empty() || !std::ranges::all_of(number, isDigit) ||
            !(text[letters.size()] == '-' || isDigit(text[letters.size()])))
            return false;
        if (std::string_view rest = text;
            letters != m_letters &&
            (!currencyIn(text).empty() || monthNamed(letters) != 0 || !takeQualifier(rest).empty()))
            return false;
        m_letters = letters;
        return true;
    }

private:
    std::string_view m_letters;
};

/// Most attributes have nothing but short numbers that can be read in only one way, ISO dates or codes. Those need no
/// conventions. Returns whether this is one.
Result<bool> addIfPlain(const Bronze& bronze, int index, int attribute, StatisticsBuilder& builder)
{
    const Table& table = bronze.table(index);
    const Vendor& vendor = *bronze.catalog->vendorNamed(bronze.tables[index].delivery->vendor);
    if (!hasRuns(table, attribute) || table.recordCount == 0 ||
        !(vendor.decimalMark + vendor.thousandsMark + vendor.missingWords).isEmpty())
        return false;
    CUPEL_ASSIGN(const CellRun run, cellRunAt(*bronze.store, table, attribute, 0));
    if (!run.chunk || run.endRecord < std::min(table.recordCount, 4 * mostValues))
        return false;
    const TextColumn& cells = *run.chunk;
    const auto first = static_cast<size_t>(run.shift);
    const size_t end = first + std::min(run.endRecord, 4 * mostValues);
    // Five digits may be a date.
    const auto isNumber = [&](size_t i) {
        const DecimalShape shape = shapeOf(cells, i);
        return shape == DecimalShape::Whole ? cells[i].size() < 5
                                            : shape == DecimalShape::Pointed && !couldBeGrouped(cells[i]);
    };
    CodeTest isCode;
    for (size_t i = first; i < end; ++i)
        if (!cells[i].empty() && !isNumber(i) && !isCode(cells[i]) && !isIsoDate(cells[i]))
            return false;
    builder.reserve(!cells[first].empty() && isNumber(first) ? run.endRecord : 0);
    for (size_t i = first; i < end && !builder.isFull(); ++i)
        if (const bool isOne = !cells[i].empty() && isNumber(i); !cells[i].empty())
            builder.add(cells[i], isOne ? std::optional(valueOfPlain(cells[i])) : std::nullopt,
                        !isOne && isDigit(cells[i].front()), false);
    return true;
}

Result<ValueStatistics> statisticsOfAttribute(const Bronze& bronze, int index, int attribute, const Units& units,
                                              StatisticsBuilder builder)
{
    const Table& table = bronze.table(index);
    const Attribute& own = table.attributes[attribute];
    QString unit = own.unit.isEmpty() ? units.inName(own.name, {}) : own.unit;
    CUPEL_ASSIGN(const bool isPlain, addIfPlain(bronze, index, attribute, builder));
    if (isPlain)
        return builder.finish(unit);
    LooseReader reader(bronze, index, attribute);
    std::optional<RecordCursor> flagCells;
    std::optional<Flags> flags;
    if (own.kind == Attribute::Kind::Measured && table.parts.flag >= 0) {
        flagCells.emplace(bronze.cursor(index, table.parts.flag));
        flags.emplace(bronze.catalog->all<FlagMeaning>(), bronze.tables[index].delivery->vendor);
    }
    for (const int64_t record : firstRecords(table, attribute)) {
        const std::string_view text = builder.isFull() ? "" : reader.textAt(record);
        if (text.empty())
            continue;
        std::optional<double> number = reader.number(std::numeric_limits<double>::quiet_NaN());
        if (const QString stated = toQString(reader.suffix());
            number && !stated.isEmpty() && stated != unit && units.isListed(stated)) {
            unit = unit.isEmpty() && builder.isEmpty() ? stated : unit;
            const std::optional<Conversion> conversion = units.between(stated, unit);
            *number *=
                conversion ? QByteArrayView(conversion->factor).toDouble() : std::numeric_limits<double>::quiet_NaN();
        }
        const bool isFlagged =
            flags && flags->meaningOf(trimmed(flagCells->at(record).text)) == FlagEffect::NotDetected;
        builder.add(text, number, reader.isDate(), reader.isLimit() || isFlagged);
    }
    CUPEL_TRY(reader.status());
    return builder.finish(unit);
}

} // namespace

LooseReader::LooseReader(const Bronze& bronze, int table, int attribute) : m_cells(bronze.cursor(table, attribute))
{
    const Vendor& vendor = *bronze.catalog->vendorNamed(bronze.tables[table].delivery->vendor);
    m_conventions.missingWords = MissingWords(vendor.missingWords);
    NumberEvidence evidence;
    for (const int64_t record : firstRecords(bronze.table(table), attribute))
        if (const std::string_view text = textAt(record); !text.empty() && !m_cell.isNumber)
            evidence.add(text);
    m_conventions.numbers = declaredRules(vendor.decimalMark, vendor.thousandsMark)
                                .value_or(evidentRules(
                                    evidence, [] { return NumberEvidence(); }, false));
}

std::string_view LooseReader::textAt(int64_t record)
{
    m_cell = m_cells.at(record);
    m_cell.text = trimmed(m_cell.text);
    return m_conventions.missingWords.contains(m_cell.text) ? std::string_view() : m_cell.text;
}

std::optional<double> LooseReader::number(double sizeless)
{
    const auto [digits, suffix] = splitUnit(m_cell.text);
    const Value value = readValue({suffix.size() <= 8 ? digits : m_cell.text, m_cell.isNumber}, DataType::Numeric,
                                  m_conventions, m_buffer);
    m_isLimit = value.isCensored();
    if (value.text.empty())
        return value.isPresent() || value.problem == Problem::UnclearNumber ? std::optional(sizeless) : std::nullopt;
    return QByteArrayView(value.text).toDouble();
}

bool LooseReader::isDate()
{
    constexpr size_t shortestDate = 5;
    if ((m_cell.text.size() < shortestDate || m_cell.text.find('.') != std::string_view::npos) &&
        isPlainDecimal(m_cell.text))
        return false;

    const Problem problem = readValue(m_cell, DataType::Date, m_conventions, m_buffer).problem;
    return problem == Problem::None || problem == Problem::UnclearDate;
}

double ValueStatistics::size(double quantile) const
{
    return sizes.empty() ? 0
                         : sizes[static_cast<size_t>(std::lround(quantile * static_cast<double>(sizes.size() - 1)))];
}

std::pair<double, double> ValueStatistics::likelyMedians() const
{
    const double reach = std::min(0.5, 1 / std::sqrt(static_cast<double>(sizes.size())));
    return {size(0.5 - reach), size(0.5 + reach)};
}

QString nameOf(ValueStatistics::Kind kind)
{
    return QStringList{tr("empty"), tr("numbers"), tr("dates"), tr("text")}[static_cast<int>(kind)];
}

Result<std::shared_ptr<const std::vector<ValueStatistics>>> StatisticsCache::of(const Bronze& bronze, int index,
                                                                                const Units& units)
{
    const Table& table = bronze.table(index);
    const Vendor& vendor = *bronze.catalog->vendorNamed(bronze.tables[index].delivery->vendor);
    std::unique_lock lock(m_mutex);
    if (const auto kept = m_kept.find(&table);
        kept != m_kept.end() && !kept->second.table.expired() && kept->second.vendor == vendor)
        return kept->second.statisticsCache;
    lock.unlock();

    auto statisticsCache = std::make_shared<std::vector<ValueStatistics>>();
    for (int attribute = 0; attribute < std::ssize(table.attributes); ++attribute) {
        CUPEL_ASSIGN(statisticsCache->emplace_back(),
                     statisticsOfAttribute(bronze, index, attribute, units, StatisticsBuilder(false)));
    }
    lock.lock();
    if (m_kept.size() > 2 * bronze.tables.size())
        std::erase_if(m_kept, [](const auto& entry) { return entry.second.table.expired(); });
    m_kept[&table] = {bronze.tables[index].table, vendor, statisticsCache};
    return statisticsCache;
}

Result<ValueStatistics> statisticsOf(const Bronze& bronze, int table, int attribute, const Units& units)
{
    return statisticsOfAttribute(bronze, table, attribute, units, StatisticsBuilder(true));
}

Result<ValueStatistics> statisticsOf(const Silver& silver, int column)
{
    const DataType type = silver.columns[column]->type;
    StatisticsBuilder builder(true);
    for (auto table = silver.scope.rbegin(); table != silver.scope.rend() && !builder.isFull(); ++table) {
        const ColumnScanPtr& scan = silver.tables[*table].columns[column];
        if (!scan || !silver.tables[*table].isCurrent())
            continue;
        std::vector<int64_t> numbers = scan->present.first(mostValues / 4);
        for (int64_t& number : numbers)
            number += silver.records.start(*table);
        CUPEL_TRY(silver.forEachValue(numbers, column, [&](const Value& value) {
            builder.add(value.text,
                        isNumeric(type) ? std::optional(QByteArrayView(value.text).toDouble()) : std::nullopt,
                        hasDate(type), value.isCensored());
        }));
    }
    return builder.finish(silver.columns[column]->unit);
}

} // namespace cupel
