#include "core/commands/value_filters.h"
#include "core/base/interner.h"
#include "core/base/text.h"
#include "core/silver/readers/column_reader.h"
#include <QRegularExpression>
#include <QSet>

namespace cupel {

namespace {

/// A value with a bar in it cannot stand in a list.
QString patternForValue(const QString& text)
{
    return '^' + QRegularExpression::escape(text) + '$';
}

bool leavesOutOf(const RowFilter& filter, const RowFilter& target)
{
    return filter.action == FilterAction::LeaveOut &&
           std::tie(filter.dataset, filter.vendor, filter.attribute, filter.columnId) ==
               std::tie(target.dataset, target.vendor, target.attribute, target.columnId);
}

Status forEachValue(const Silver& silver, int index, const RowFilter& target,
                    const std::function<Status(std::string_view)>& visit)
{
    const Table& table = silver.bronze->table(index);
    const int column = silver.columnIndex(target.columnId);
    if (column >= 0 && silver.tables[index].columns[column]) {
        ColumnReader values = silver.reader(index, column);
        for (int64_t record = 0; record < table.recordCount; ++record)
            if (const Outcome outcome = values.read(record);
                (outcome.hasCell() || outcome.isFallback) && outcome.value.problem == Problem::None)
                CUPEL_TRY(visit(outcome.value.spelled()));
        return values.status();
    }
    const int attribute = target.attribute.isEmpty() ? -1 : attributeNamed(table, target.attribute);
    if (attribute < 0)
        return {};
    RecordCursor cells = silver.bronze->cursor(index, attribute);
    for (int64_t record = 0; record < table.recordCount; ++record)
        if (hasCell(table, attribute, record))
            CUPEL_TRY(visit(trimmed(cells.at(record).text)));
    return cells.status();
}

} // namespace

Result<std::vector<TickedValue>> valuesToTick(const Silver& silver, const RowFilter& target, const Job& job)
{
    constexpr size_t mostValues = 20'000;
    Interner folded;
    std::vector<TickedValue> values;
    const auto count = [&](std::string_view text) -> Status {
        const uint32_t id = folded.intern(foldCase(text));
        if (id == mostValues)
            return fail(tr("There are more than %1 different values, too many to tick.").arg(grouped(mostValues)),
                        tr("Add a filter with a pattern, under Data › Rules and tables."));
        if (id == values.size())
            values.push_back({toQString(text)});
        ++values[id].records;
        return job.failIfCancelled();
    };
    for (const int table : silver.scope)
        if (silver.tables[table].isCurrent() &&
            (target.vendor.isEmpty() || silver.deliveryOf(table).vendor == target.vendor))
            CUPEL_TRY(forEachValue(silver, table, target, count));

    QSet<QString> leftOut;
    for (const RowFilter& filter : silver.bronze->catalog->all<RowFilter>()) {
        if (!leavesOutOf(filter, target))
            continue;
        for (const QString& item : filter.test == FilterTest::Is ? itemsOf(filter.argument) : QStringList())
            if (const uint32_t id = folded.intern(foldCase(item.toStdString())); id == values.size())
                values.push_back({item, 0, false});
            else
                values[id].isKept = false;
        if (filter.test == FilterTest::IsEmpty || filter.test == FilterTest::Matches)
            leftOut << filter.argument;
    }
    for (TickedValue& value : values)
        if (value.text.isEmpty() || value.text.contains('|'))
            value.isKept = !leftOut.contains(value.text.isEmpty() ? QString() : patternForValue(value.text));
    std::ranges::stable_sort(values, std::greater(), &TickedValue::records);
    return values;
}

void keepTicked(Edit& edit, const RowFilter& target, const std::vector<TickedValue>& values)
{
    QSet<QString> patterns;
    for (const TickedValue& value : values)
        if (value.text.contains('|'))
            patterns << patternForValue(value.text);
    edit.removeIf<RowFilter>([&](const RowFilter& old) {
        return leavesOutOf(old, target) && (old.test == FilterTest::Is || old.test == FilterTest::IsEmpty ||
                                            (old.test == FilterTest::Matches && patterns.contains(old.argument)));
    });
    const auto leaveOut = [&](FilterTest test, const QString& argument) {
        RowFilter filter = target;
        filter.test = test;
        filter.argument = argument;
        edit.put(filter);
    };
    QStringList listed;
    for (const TickedValue& value : values) {
        if (value.isKept)
            continue;
        if (value.text.isEmpty())
            leaveOut(FilterTest::IsEmpty, {});
        else if (value.text.contains('|'))
            leaveOut(FilterTest::Matches, patternForValue(value.text));
        else
            listed << value.text;
    }
    if (!listed.isEmpty())
        leaveOut(FilterTest::Is, listed.join('|'));
    edit.setName(tr("Filter by %1").arg(target.attribute.isEmpty() ? target.columnId : target.attribute));
}

} // namespace cupel
