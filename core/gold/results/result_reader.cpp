#include "core/gold/results/result_reader.h"

#include "core/gold/lineage/provenance.h"
#include <numeric>

namespace cupel {
namespace {

HeldValue held(const Value& value)
{
    return {std::string(value.text), std::string(value.qualifier)};
}

} // namespace

ResultReader::ResultReader(const Silver& silver) : m_silver(silver)
{
    for (int column = 0; column < std::ssize(m_silver.columns); ++column)
        if (isDetail(*m_silver.columns[column]))
            m_details.emplace_back(column, useOf(*m_silver.bronze->catalog, *m_silver.columns[column]));
}

int64_t ResultReader::visit(const LabResult& result)
{
    const auto [table, record] = m_silver.records.find(result.member);
    if (table != m_table) {
        m_status = status();
        m_readers.clear();
        m_sources.clear();
        m_table = table;
    }
    return record;
}

ColumnReader* ResultReader::readerOf(int column)
{
    const ColumnScanPtr& scan = m_silver.tables[m_table].columns[column];
    return scan ? &m_readers.try_emplace(column, *m_silver.bronze->store, m_silver.bronze->table(m_table), *scan)
                       .first->second
                : nullptr;
}

int ResultReader::attributeOf(const LabResult& result)
{
    const int64_t record = visit(result);
    if (isComputed(result))
        return -1;
    const Outcome outcome = readerOf(result.column)->read(record);
    return outcome.isFallback ? -1 : outcome.attribute;
}

SourceReader* ResultReader::sourceOf(const LabResult& result)
{
    const int attribute = attributeOf(result);
    return attribute < 0 ? nullptr : &readerOf(result.column)->sourceOf(attribute);
}

HeldValue ResultReader::inRow(int64_t row, int column)
{
    const Result<TextColumn> cells = m_gold->readReported({&row, 1}, column);
    if (!cells) {
        m_status = Failure(cells.error());
        return {};
    }
    return held(isNumeric(m_silver.columns[column]->type) ? Value::fromSpelled((*cells)[0]) : Value{(*cells)[0]});
}

HeldValue ResultReader::reported(const LabResult& result)
{
    const int64_t record = visit(result);
    if (isOfWholeRow(result))
        return inRow(result.row, result.column);
    SourceReader* source = sourceOf(result);
    return held(source ? source->asReported(record) : readerOf(result.column)->read(record).value);
}

std::string ResultReader::recoveryOf(const LabResult& result)
{
    const int64_t record = visit(result);
    const std::map<int, Bitmap>& recoveries = m_silver.tables[m_table].recoveries;
    const auto own = recoveries.find(result.column);
    return own != recoveries.end() && own->second.test(record) ? sourceOf(result)->recoveryAt(record) : std::string();
}

std::string ResultReader::limitOf(const LabResult& result)
{
    SourceReader* source = sourceOf(result);
    std::string limit = source ? source->limitOf(visit(result)) : std::string();
    return limit.empty() ? detail(result, DetailUse::Limit).text : limit;
}

const Decision* ResultReader::verdictOn(const LabResult& result)
{
    const int64_t record = visit(result);
    const Overlay& overlay = m_silver.tables[m_table].overlay;
    return overlay.of(record).empty() ? nullptr : overlay.verdictOn(record, attributeOf(result));
}

std::string ResultReader::cellsOf(const LabResult& result)
{
    if (isOfWholeRow(result)) {
        std::string names;
        for (const int input : m_gold->inputsOf(result.column))
            if (const int64_t member = m_gold->winnerOf(result.row, input); member >= 0)
                names.append(names.empty() ? "" : ",").append(cellsOf({result.row, input, member}));
        return names;
    }
    const int64_t record = visit(result);
    const ColumnPlan& plan = m_silver.tables[m_table].columns[result.column]->plan;
    return cellNamesOf(m_silver.bronze->table(m_table), record,
                       plan.isComputed() ? plan.allSources() : std::vector<const Source*>(),
                       {.attribute = attributeOf(result)});
}

/// An amount with no unit of its own is in that which the vendor gave the result. One that does not convert is none.
void ResultReader::toUnitOf(const LabResult& result, const QString& unit, HeldValue& amount)
{
    if (amount.text.empty() || !recoveryOf(result).empty())
        return;
    const QString& target = m_silver.columns[result.column]->unit;
    SourceReader* source = sourceOf(result);
    if (!source || (!unit.isEmpty() && target.isEmpty()))
        return;
    const ColumnPlan& plan = m_silver.tables[m_table].columns[result.column]->plan;
    const int64_t record = visit(result);
    source->asReported(record);
    const std::optional<Conversion> conversion = unit.isEmpty()
                                                     ? source->units().routeOf(record, source->unitInValue()).whole
                                                     : plan.units->between(unit, target, plan.factors);
    if (!conversion)
        amount = {};
    else if (!conversion->isIdentity())
        amount.text = conversion->of(amount.text);
}

DetailValue ResultReader::detail(const LabResult& result, int column)
{
    const int attribute = attributeOf(result);
    const int64_t record = visit(result);
    const auto [known, isNew] = m_sources.try_emplace({attribute, result.column, column});
    if (isNew)
        known->second = detailSourceOf(m_silver, m_table, attribute, result.column, column);
    const DetailSource& place = known->second;

    // No one record tells how a computed value was measured.
    if (isComputed(result))
        return {{place.constant.toStdString()}};
    DetailValue found;
    ColumnReader* reader = readerOf(column);
    if (const Outcome outcome = reader && !place.attributes ? reader->read(record) : Outcome();
        !outcome.isFallback || outcome.hasInputCell)
        found = {held(outcome.value), outcome.attribute};
    for (size_t i = 0; place.attributes && i < place.attributes->size() && !found.value.view().isPresent(); ++i)
        found = {held(reader->sourceOf((*place.attributes)[i]).read(record)), (*place.attributes)[i]};
    if (!found.value.view().isPresent())
        return {{!place.constant.isEmpty() || !reader ? place.constant.toStdString()
                                                      : m_silver.tables[m_table].columns[column]->plan.fallback}};

    const DetailUse use = std::ranges::find(m_details, column, &std::pair<int, DetailUse>::first)->second;
    if (use >= DetailUse::Limit && m_silver.columns[column]->unit.isEmpty() && found.attribute >= 0) {
        SourceReader& source = reader->sourceOf(found.attribute);
        source.read(record);
        toUnitOf(result, source.units().routeOf(record, source.unitInValue()).from, found.value);
    }
    return found;
}

HeldValue ResultReader::detail(const LabResult& result, DetailUse use)
{
    for (const auto& [column, own] : m_details) {
        HeldValue value = own == use ? detail(result, column).value : HeldValue();
        if (const QString& unit = m_silver.columns[column]->unit; use >= DetailUse::Limit && !unit.isEmpty())
            toUnitOf(result, unit, value);
        if (value.view().isPresent())
            return value;
    }
    return {};
}

std::string ResultReader::joinedDetails(const LabResult& result)
{
    std::string all;
    for (const auto& [column, use] : m_details) {
        std::string text = about(result, column);
        std::ranges::replace(text, '\x1f', ' ');
        all.append(text).push_back('\x1f');
    }
    return all;
}

std::string ResultReader::about(const LabResult& result, int column)
{
    if (isDetail(*m_silver.columns[column]))
        return detail(result, column).value.view().spelled();
    const int64_t record = visit(result);
    const bool isOwn = result.row < 0 || m_silver.columns[column]->isKey || m_gold->membersOf(result.row).size() == 1;
    if (!isOwn)
        return inRow(result.row, column).view().spelled();
    ColumnReader* reader = readerOf(column);
    return reader ? reader->read(record).value.spelled() : std::string();
}

Status ResultReader::status() const
{
    for (const auto& [column, reader] : m_readers)
        CUPEL_TRY(reader.status());
    return m_status;
}

void inOrderOfRecords(std::span<const LabResult> results, const std::function<void(size_t)>& visit)
{
    std::vector<size_t> order(results.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](size_t place) { return results[place].member; });
    std::ranges::for_each(order, visit);
}

Result<TextColumn> readEach(const Gold& gold, std::span<const LabResult> results, bool areNumbers,
                            const std::function<std::string(ResultReader&, const LabResult&)>& text)
{
    ResultReader reader(gold);
    std::vector<std::string> texts(results.size());
    inOrderOfRecords(results, [&](size_t place) {
        texts[place] = results[place].member < 0 ? std::string() : text(reader, results[place]);
    });
    CUPEL_TRY(reader.status());
    TextColumn cells;
    for (const std::string& one : texts)
        cells.append({one, areNumbers});
    return cells;
}

} // namespace cupel
