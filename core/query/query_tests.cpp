#include "core/query/query_tests.h"

#include "core/base/decimal.h"
#include "core/base/text.h"

namespace cupel {
namespace {

std::string_view identityOf(CellText cell)
{
    return cell.isNumber ? withoutTrailingZeros(cell.text) : cell.text;
}

QString compareColumns(const QStringList& headings, const QStringList& expected)
{
    QStringList faults;
    for (const QString& name : expected)
        if (!headings.contains(name, Qt::CaseInsensitive))
            faults << tr("It lacks the column %1.").arg(inQuotes(name));
    for (const QString& name : headings)
        if (!expected.contains(name, Qt::CaseInsensitive))
            faults << tr("It also has the column %1.").arg(inQuotes(name));
    return faults.join(' ');
}

/// Says of each row in turn whether it fails.
class RowJudge {
public:
    explicit RowJudge(const QueryTest& test) : m_test(test.test)
    {
        for (const QString& value : itemsOf(test.values)) {
            const std::string text = value.toStdString();
            m_known.intern(text);
            m_known.intern(identityOf({text, isPlainDecimal(text)}));
        }
    }

    /// Only not_null objects to an empty value.
    bool fails(const std::vector<TextColumn>& cells, size_t row)
    {
        const auto isEmpty = [row](const TextColumn& column) { return column[row].empty(); };
        if (m_test == QueryTestKind::NotNull)
            return std::ranges::any_of(cells, isEmpty);
        if (m_test == QueryTestKind::AcceptedValues)
            return std::ranges::any_of(cells, [&](const TextColumn& column) {
                return !isEmpty(column) && !m_known.find(identityOf(column.cell(row)));
            });
        std::string key;
        for (const TextColumn& column : cells)
            key.append(identityOf(column.cell(row))).push_back('\xff');
        const size_t seen = m_known.size();
        return !std::ranges::all_of(cells, isEmpty) && m_known.intern(key) < seen;
    }

private:
    QueryTestKind m_test;
    Interner m_known;
};

Result<QString> faultIn(const Listing& listing, const QueryTest& test)
{
    const QStringList headings = listing.headings();
    if (test.test == QueryTestKind::ExpectedColumns)
        return compareColumns(headings, itemsOf(test.columns));
    if (test.test == QueryTestKind::NoRows)
        return listing.rowCount() == 0 ? QString()
                                       : counted(listing.rowCount(), tr("It has %1 row."), tr("It has %1 rows."));
    std::vector<TextColumn> cells;
    for (const QString& name : itemsOf(test.columns)) {
        const auto heading = std::ranges::find_if(
            headings, [&](const QString& one) { return one.compare(name, Qt::CaseInsensitive) == 0; });
        if (heading == headings.end())
            return tr("It lacks the column %1.").arg(inQuotes(name));
        CUPEL_ASSIGN(cells.emplace_back(),
                     listing.read(rowRange(0, listing.rowCount()), static_cast<int>(heading - headings.begin())));
    }
    RowJudge judge(test);
    int64_t failures = 0;
    QString first;
    for (int64_t row = 0; row < listing.rowCount(); ++row) {
        if (!judge.fails(cells, row) || failures++ > 0)
            continue;
        QStringList values;
        for (const TextColumn& column : cells)
            values << (column[row].empty() ? tr("NULL") : inQuotes(toQString(column[row])));
        first = tr("first row %1 with %2").arg(grouped(row + 1), values.join(", "));
    }
    return failures == 0 ? QString() : counted(failures, tr("%1 row fails"), tr("%1 rows fail")) + ", " + first + '.';
}

} // namespace

QString TestResult::describe() const
{
    if (test == "runs")
        return tr("The query %1 does not run: %2").arg(query, fault);
    return tr("The query %1 fails its test %2. %3").arg(query, (test + ' ' + columns).trimmed(), fault);
}

Result<std::vector<TestResult>> runTests(Tables& tables, const SavedQuery& query)
{
    const Result<TypedTable> table = tables.named(query.name);
    CUPEL_TRY(tables.job().failIfCancelled());
    std::vector<TestResult> results{{query.name, "runs", {}, table ? QString() : table.error().cause}};
    for (const QueryTest& test : tables.snapshot()->catalog().all<QueryTest>()) {
        if (!table || test.dataset != query.dataset || test.query != query.name)
            continue;
        CUPEL_ASSIGN(const QString fault, faultIn(*table->listing, test));
        results.push_back({query.name, nameOf(test.test), test.columns, fault});
    }
    return results;
}

Result<std::vector<TestResult>> runTests(Tables& tables)
{
    std::vector<TestResult> all;
    for (const SavedQuery& query : tables.snapshot()->catalog().all<SavedQuery>()) {
        if (query.dataset != tables.snapshot()->silver->dataset)
            continue;
        CUPEL_ASSIGN(const std::vector<TestResult> results, runTests(tables, query));
        all.insert(all.end(), results.begin(), results.end());
    }
    return all;
}

ListingPtr testsListing(const std::vector<TestResult>& results)
{
    std::vector<HeldRow> rows;
    for (const TestResult& one : results)
        rows.push_back({{one.query, one.test, one.columns, one.fault.isEmpty() ? "true" : "false", one.fault},
                        {},
                        one.fault.isEmpty() ? Severity::Valid : Severity::Fatal});
    return linkedListingOf({headed("query_name", "Query"), headed("test", "Test"), headed("columns", "Columns"),
                            headed("is_passed", "Passed", DataType::Boolean), common::message},
                           std::move(rows));
}

} // namespace cupel
