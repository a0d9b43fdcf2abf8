#include "core/gold/results/detail_sources.h"

#include "core/catalog/categories.h"
#include <QRegularExpression>

namespace cupel {
namespace {

/// With a space around each, and without what is in brackets.
QString spacedWordsOf(const QString& name, bool keepsBrackets)
{
    static const QRegularExpression brackets(R"([(\[].*)");
    static const QRegularExpression gaps(R"([^\p{L}\p{N}]+)");
    QString words = ' ' + (keepsBrackets ? name : QString(name).remove(brackets)).toLower() + ' ';
    return words.replace(gaps, " ");
}

/// Each attribute that feeds a measurement, with the words of its name and of its column's.
std::map<int, QStringList> measuredIn(const Silver& silver, int table)
{
    std::map<int, QStringList> measured;
    for (int column = 0; column < std::ssize(silver.columns); ++column) {
        const ColumnScanPtr& scan = silver.tables[table].columns[column];
        if (!scan || !isMeasurement(*silver.columns[column]))
            continue;
        for (const Source& source : scan->plan.sources)
            measured[source.cell.attribute]
                << spacedWordsOf(silver.bronze->table(table).attributes[source.cell.attribute].name, false)
                << spacedWordsOf(silver.columns[column]->name, false);
    }
    return measured;
}

/// The one whose name is the longest part of this name, or -1.
int namedIn(const QString& name, const std::map<int, QStringList>& measured)
{
    const QString words = spacedWordsOf(name, true);
    std::pair<qsizetype, int> best{1, -1};
    for (const auto& [attribute, names] : measured)
        for (const QString& own : names)
            if (own.size() > best.first && words.contains(own))
                best = {own.size(), attribute};
    if (best.second >= 0)
        return best.second;
    // "NO3 method" is of "NO3-N", if no other starts so.
    const QString start = ' ' + words.section(' ', 1, 1) + ' ';
    const auto startsSo = [&](const auto& one) { return one.second.front().startsWith(start); };
    return std::ranges::count_if(measured, startsSo) == 1 ? std::ranges::find_if(measured, startsSo)->first : -1;
}

const ResultDetail* statedFor(const Silver& silver, int table, int column, int detail)
{
    const ResultDetail* found = nullptr;
    for (const ResultDetail& row : silver.bronze->catalog->all<ResultDetail>())
        if (row.dataset == silver.dataset && row.columnId == silver.columns[column]->columnId &&
            row.detailId == silver.columns[detail]->columnId &&
            (row.vendor.isEmpty() ? !found : row.vendor == silver.deliveryOf(table).vendor))
            found = &row;
    return found;
}

} // namespace

DetailSource detailSourceOf(const Silver& silver, int table, int attribute, int column, int detail)
{
    const Table& cells = silver.bronze->table(table);
    const ColumnScanPtr& scan = silver.tables[table].columns[detail];
    std::vector<int> sources;
    for (size_t i = 0; scan && i < scan->plan.sources.size(); ++i)
        sources.push_back(scan->plan.sources[i].cell.attribute);

    const ResultDetail* stated = statedFor(silver, table, column, detail);
    const QString constant = stated ? stated->value : QString();
    if (stated && !stated->attribute.isEmpty()) {
        std::erase_if(sources,
                      [&](int source) { return cells.attributes[source].foldedName != foldName(stated->attribute); });
        return {sources, constant};
    }
    if (sources.empty() || !cells.resultOf.empty())
        return {std::nullopt, constant};

    const std::map<int, QStringList> measured = measuredIn(silver, table);
    std::vector<int> own;
    std::vector<int> unnamed;
    for (const int source : sources) {
        const int owner = namedIn(cells.attributes[source].name, measured);
        if (owner < 0 || owner == attribute)
            (owner < 0 ? unnamed : own).push_back(source);
    }
    // One limit or true value cannot be that of several measurements.
    const bool isShared =
        unnamed.size() == 1 && useOf(*silver.bronze->catalog, *silver.columns[detail]) < DetailUse::Limit;
    if (isShared)
        return {!constant.isEmpty() || !own.empty() ? own : unnamed, constant};
    const bool standBefore = unnamed.size() > 1 && !measured.empty() && unnamed.front() < measured.begin()->first;
    for (const int source : unnamed) {
        const auto next = measured.upper_bound(source);
        const auto beside = standBefore || next == measured.begin() ? next : std::prev(next);
        if (beside != measured.end() && beside->first == attribute)
            own.push_back(source);
    }
    return {own, constant};
}

} // namespace cupel
