#include "core/bronze/long_table.h"

#include "core/base/interner.h"
#include "core/base/job.h"
#include "core/base/text.h"
#include "core/read/layout/header.h"
#include "core/read/limits.h"
#include "core/store/scan_cache.h"

namespace cupel {
namespace {

/// Finds the attribute that a long layout names, and marks it as serving the layout.
Result<int> claim(Table& table, const QString& name)
{
    if (name.isEmpty())
        return -1;
    auto found = std::ranges::find(table.attributes, name, &Attribute::name);
    if (found == table.attributes.end())
        found =
            std::ranges::find(table.attributes, foldName(name), [](const Attribute& a) { return foldName(a.name); });
    if (found == table.attributes.end())
        return fail(tr("The long layout needs the attribute %1, which the table does not have.").arg(inQuotes(name)),
                    tr("Check the name and the header row."));
    if (std::exchange(found->servesLayout, true))
        return fail(tr("The long layout uses %1 twice.").arg(inQuotes(name)), tr("Give each part its own attribute."));
    return static_cast<int>(found - table.attributes.begin());
}

/// Where a long table has the results of one name.
struct Measure {
    int64_t firstRecord = 0;
    int64_t firstWithUnit = -1;
    int64_t filled = 0;

    void add(const Measure& later)
    {
        firstWithUnit = firstWithUnit < 0 ? later.firstWithUnit : firstWithUnit;
        filled += later.filled;
    }

    static void pack(auto& self, auto& all)
    {
        auto& [firstRecord, firstWithUnit, filled] = self;
        all(firstRecord, firstWithUnit, filled);
    }
};

struct Measures {
    std::vector<Measure> named;
    /// A result with no name stays under the name of its column.
    Measure unnamed;
    /// For each record, 0 if it is unnamed, or else one more than its index among the named.
    std::vector<uint16_t> resultOf;
    static_assert(limits::columns < UINT16_MAX);

    static void pack(auto& self, auto& all)
    {
        auto& [named, unnamed, resultOf] = self;
        all(named, unnamed, resultOf);
    }
};

Failure tooManyNames()
{
    return fail(tr("The long layout gives more than %1 names, which is the limit.").arg(grouped(limits::columns)),
                tr("Check which columns say what was measured."));
}

class MeasureReader {
public:
    MeasureReader(const ChunkStore& store, const Table& table, const std::vector<int>& nameParts)
        : m_table(table), m_values(store, table, table.parts.value)
    {
        for (const int attribute : nameParts)
            m_nameParts.emplace_back(store, table, attribute);
        if (table.parts.unit >= 0)
            m_units.emplace(store, table, table.parts.unit);
    }

    /// Fills `resultOf` for the records from `first` on, as if the table had only those.
    Result<Measures> findAmong(int64_t first, std::span<uint16_t> resultOf)
    {
        const Attribute& value = m_table.attributes[m_table.parts.value];
        const bool isFull = value.kind == Attribute::Kind::Lane && value.filled == m_table.recordCount;
        Measures found;

        Interner names;
        for (int64_t record = first; record < first + std::ssize(resultOf); ++record) {
            const std::string_view name = nameAt(record);
            const int index = name.empty() ? -1 : static_cast<int>(names.intern(name));
            if (index >= limits::columns)
                return tooManyNames();
            if (index == std::ssize(found.named))
                found.named.push_back({record});
            Measure& measure = index < 0 ? found.unnamed : found.named[index];
            if (measure.firstWithUnit < 0 && !unitAt(record).isEmpty())
                measure.firstWithUnit = record;
            measure.filled += isFull || !isBlank(m_values.at(record).text) ? 1 : 0;
            resultOf[record - first] = static_cast<uint16_t>(index + 1);
        }
        CUPEL_TRY(status());
        return found;
    }

    /// A large table is read in parts, side by side.
    Result<Measures> findAll()
    {
        constexpr int64_t leastToShare = 100'000;
        const int64_t partCount = m_table.recordCount < leastToShare ? 1 : static_cast<int64_t>(workerCount());
        Measures all{.resultOf = std::vector<uint16_t>(m_table.recordCount)};
        const auto startOf = [&](size_t part) { return m_table.recordCount * static_cast<int64_t>(part) / partCount; };
        const auto resultsOf = [&](size_t part) {
            return std::span(all.resultOf).subspan(startOf(part), startOf(part + 1) - startOf(part));
        };
        std::vector<Measures> parts(partCount);
        CUPEL_TRY(parallelFor(parts.size(), [&](size_t part) -> Status {
            CUPEL_ASSIGN(parts[part], MeasureReader(*this).findAmong(startOf(part), resultsOf(part)));
            return {};
        }));
        Interner names;
        for (size_t part = 0; part < parts.size(); ++part) {
            std::vector<uint16_t> numbers{0};
            for (const Measure& measure : parts[part].named) {
                const size_t index = names.intern(nameAt(measure.firstRecord));
                index < all.named.size() ? all.named[index].add(measure) : all.named.push_back(measure);
                numbers.push_back(static_cast<uint16_t>(index + 1));
            }
            all.unnamed.add(parts[part].unnamed);
            for (uint16_t& number : resultsOf(part))
                number = numbers[number];
        }
        CUPEL_TRY(status());
        if (std::ssize(all.named) > limits::columns)
            return tooManyNames();
        return all;
    }

    Attribute attributeOf(const Measure& measure)
    {
        const QString name = toQString(nameAt(measure.firstRecord));
        return {.name = name,
                .foldedName = foldName(name),
                .kind = Attribute::Kind::Measured,
                .lane = m_table.attributes[m_table.parts.value].lane,
                .unit = measure.firstWithUnit < 0 ? QString() : unitAt(measure.firstWithUnit),
                .filled = measure.filled};
    }

    Status status() const
    {
        for (const RecordCursor& part : m_nameParts)
            CUPEL_TRY(part.status());
        CUPEL_TRY(m_values.status());
        return m_units ? m_units->status() : Status();
    }

private:
    std::string_view nameAt(int64_t record)
    {
        if (m_nameParts.size() == 1)
            return trimmed(m_nameParts.front().at(record).text);
        m_name.clear();
        for (RecordCursor& part : m_nameParts)
            if (const std::string_view text = trimmed(part.at(record).text); !text.empty())
                m_name.append(m_name.empty() ? "" : " ").append(text);
        return m_name;
    }

    QString unitAt(int64_t record)
    {
        const std::string_view text = m_units ? m_units->at(record).text : "";
        return text.empty() ? QString() : unitIn(text);
    }

    const Table& m_table;
    std::vector<RecordCursor> m_nameParts;
    RecordCursor m_values;
    std::optional<RecordCursor> m_units;
    std::string m_name;
};

Result<Measures> measuresOf(const Table& table, MeasureReader& reader)
{
    if (table.digest.empty())
        return reader.findAll();
    Packer key;
    key(table.digest);
    if (std::optional<Measures> known = cached<Measures>(key))
        return std::move(*known);
    CUPEL_ASSIGN(Measures found, reader.findAll());
    cache(key, found);
    return found;
}

} // namespace

Status addMeasured(const ChunkStore& store, Table& table)
{
    const LongForm& form = table.layout.longForm;
    std::vector<int> nameParts;
    for (const QString& name : form.names) {
        CUPEL_ASSIGN(const int attribute, claim(table, name));
        if (attribute >= 0)
            nameParts.push_back(attribute);
    }
    CUPEL_ASSIGN(table.parts.value, claim(table, form.value));
    CUPEL_ASSIGN(table.parts.unit, claim(table, form.unit));
    CUPEL_ASSIGN(table.parts.flag, claim(table, form.flag));
    CUPEL_ASSIGN(table.parts.limit, claim(table, form.limit));
    if (table.parts.value < 0 || !table.attributes[table.parts.value].isInTable())
        return fail(tr("The long layout has no column of results."), tr("Choose one."));

    Attribute& value = table.attributes[table.parts.value];
    if (table.parts.unit < 0)
        table.parts.unit = value.unitAttribute;
    MeasureReader reader(store, table, nameParts);
    CUPEL_ASSIGN(const Measures measures, measuresOf(table, reader));
    std::vector<Attribute> measured;
    for (const Measure& measure : measures.named)
        measured.push_back(reader.attributeOf(measure));
    CUPEL_TRY(reader.status());
    value.filled = measures.unnamed.filled;
    value.servesLayout = value.filled == 0;
    table.attributes.insert(table.attributes.end(), measured.begin(), measured.end());
    table.resultOf.assign(measures.resultOf.begin(), measures.resultOf.end());
    for (const int unnamed = table.parts.value, beforeNamed = table.width - 1; int& attribute : table.resultOf)
        attribute = attribute == 0 ? unnamed : beforeNamed + attribute;
    table.groupResults();
    return {};
}

} // namespace cupel
