#include "core/gold/findings/reconcile.h"

#include "core/gold/findings/disagreement.h"
#include "core/gold/lineage/provenance.h"

namespace cupel {
namespace {

constexpr int64_t rowsPerRead = 65'536;

struct Match {
    enum class Status : uint8_t { OnlyInFirst, OnlyInSecond, Differing, Agreeing };

    Status status;
    Disagreement level = Disagreement::None;
    // In the first source, and in the second.
    std::array<int64_t, 2> rows;
    std::array<int, 2> columns{-1, -1};
};
using Sources = std::array<GoldPtr, 2>;

class ReconciliationListing : public Listing {
public:
    ReconciliationListing(Sources sources, std::vector<Match> lines)
        : m_sources(std::move(sources)), m_lines(std::move(lines))
    {
    }

    TypedColumns columns() const override
    {
        return {headed("status", "Status"),
                common::key,
                common::column,
                headed("first_value", "First value", std::nullopt),
                headed("second_value", "Second value", std::nullopt),
                common::severity};
    }
    int64_t rowCount() const override { return std::ssize(m_lines); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        TextColumn cells;
        for (const int64_t row : rows) {
            const Match& line = m_lines[row];
            if (const int side = column - First; (side == 0 || side == 1) && line.columns[0] >= 0) {
                CUPEL_ASSIGN(const TextColumn value,
                             m_sources[side]->readReported({&line.rows[side], 1}, line.columns[side]));
                cells.append(value.cell(0));
            } else {
                CUPEL_ASSIGN(const QString text, textOf(line, column));
                cells.append(text.toStdString());
            }
        }
        return cells;
    }

    Result<std::vector<CellMark>> marks(Rows rows, int column) const override
    {
        std::vector<CellMark> marks(rows.size());
        for (size_t i = 0; column == State && i < rows.size(); ++i)
            marks[i].severity =
                m_lines[rows[i]].status == Match::Status::Agreeing ? Severity::Valid : Severity::Warning;
        return marks;
    }

private:
    enum { State, Key, ColumnName, First, Second, Level };

    Result<QString> textOf(const Match& line, int column) const
    {
        const int side = line.status == Match::Status::OnlyInSecond ? 1 : 0;
        if (column == Key)
            return keyTextOf(*m_sources[side], line.rows[side]);
        if (column == State)
            return QStringList{"only_in_first", "only_in_second", "differing",
                               "agreeing"}[static_cast<int>(line.status)];
        if (line.columns[0] < 0)
            return QString();
        return column == Level ? nameOf(line.level) : m_sources[0]->silver().columns[line.columns[0]]->name;
    }

    Sources m_sources;
    std::vector<Match> m_lines;
};

Result<std::vector<HeldValue>> valuesOf(const Gold& gold, Rows rows, int column)
{
    CUPEL_ASSIGN(const TextColumn values, gold.readReported(rows, column));
    const bool isOfNumbers = isNumeric(gold.silver().columns[column]->type);
    std::vector<HeldValue> held;
    for (size_t i = 0; i < values.size(); ++i) {
        const Value value = isOfNumbers ? Value::fromSpelled(values[i]) : Value{values[i]};
        held.push_back({std::string(value.text), std::string(value.qualifier)});
    }
    return held;
}

/// Each row's key, as its number in `keys`.
Result<std::vector<uint32_t>> keysOf(const Gold& gold, Interner& keys, const Job& job)
{
    std::vector<uint32_t> ids;
    for (int64_t first = 0; first < gold.rowCount(); first += rowsPerRead) {
        CUPEL_TRY(job.failIfCancelled());
        const std::vector<int64_t> rows = rowRange(first, std::min(gold.rowCount(), first + rowsPerRead));
        std::vector<std::string> texts(rows.size());
        for (const int column : gold.silver().keyColumns) {
            CUPEL_ASSIGN(const std::vector<HeldValue> parts, valuesOf(gold, rows, column));
            for (size_t i = 0; i < rows.size(); ++i)
                appendKeyPart(texts[i], parts[i].view(), gold.silver().columns[column]->type);
        }
        for (const std::string& text : texts)
            ids.push_back(keys.intern(text));
    }
    return ids;
}

Result<std::vector<std::array<int, 2>>> sharedColumns(const Silver& first, const Silver& second)
{
    std::vector<std::array<int, 2>> shared;
    for (int column = 0; column < std::ssize(first.columns); ++column) {
        const CanonicalColumn& own = *first.columns[column];
        const CanonicalColumn* other = second.bronze->catalog->columnCalled(second.dataset, own.name);
        if (!other || own.isKey || !isInWideGold(own))
            continue;
        if ((other->type != own.type && !(isNumeric(own.type) && isNumeric(other->type))) || other->unit != own.unit)
            return fail(tr("%1 has another type or unit in each of the two datasets.").arg(own.name),
                        tr("Make them the same, or rename one."));
        shared.push_back({column, second.columnIndex(other->columnId)});
    }
    return shared;
}

QSet<QString> sendersOf(const Gold& gold)
{
    QSet<QString> vendors;
    for (const int table : gold.silver().scope)
        if (gold.silver().tables[table].isCurrent())
            vendors << gold.silver().deliveryOf(table).vendor;
    return vendors;
}

/// Adds a line for each value that differs, and marks its pair of rows.
Status compare(const Sources& sources, const std::array<std::vector<int64_t>, 2>& pairs, std::array<int, 2> columns,
               std::vector<Match>& lines, Bitmap& differing)
{
    const CanonicalColumn& definition = *sources[0]->silver().columns[columns[0]];
    const bool isOfOneVendor = sources[0]->silver().dataset == sources[1]->silver().dataset &&
                               sendersOf(*sources[0]).size() == 1 && sendersOf(*sources[0]) == sendersOf(*sources[1]);
    for (size_t first = 0; first < pairs[0].size(); first += rowsPerRead) {
        const size_t count = std::min<size_t>(rowsPerRead, pairs[0].size() - first);
        CUPEL_ASSIGN(const std::vector<HeldValue> a,
                     valuesOf(*sources[0], Rows(pairs[0]).subspan(first, count), columns[0]));
        CUPEL_ASSIGN(const std::vector<HeldValue> b,
                     valuesOf(*sources[1], Rows(pairs[1]).subspan(first, count), columns[1]));
        for (size_t i = 0; i < count; ++i) {
            const bool areBoth = a[i].view().isPresent() && b[i].view().isPresent();
            // Between two issues of one vendor's file, a result that was added or dropped is a difference too.
            const bool isOneSided = isOfOneVendor && a[i].view().isPresent() != b[i].view().isPresent();
            if (const Disagreement level = areBoth      ? disagreementOf(a[i].view(), b[i].view(), definition)
                                           : isOneSided ? Disagreement::Low
                                                        : Disagreement::None;
                level != Disagreement::None) {
                lines.push_back({Match::Status::Differing, level, {pairs[0][first + i], pairs[1][first + i]}, columns});
                differing.set(first + i);
            }
        }
    }
    return {};
}

} // namespace

QString Reconciliation::describe() const
{
    return tr("%1 only in the first, %2 only in the second, %3 differing, %4 agreeing")
               .arg(grouped(onlyInFirst), grouped(onlyInSecond), grouped(differing), grouped(agreeing)) +
           (quarantined == 0 ? QString()
                             : "; " + counted(quarantined, tr("%1 quarantined record is not compared"),
                                              tr("%1 quarantined records are not compared")));
}

Result<Reconciliation> reconcile(const GoldPtr& first, const GoldPtr& second, const Job& job)
{
    if (!first->silver().mergesByKey() || first->silver().keyColumns.size() != second->silver().keyColumns.size() ||
        !second->silver().mergesByKey())
        return fail(tr("Two sources are matched by key, so both need one, with as many parts."),
                    tr("Make a column the key."));
    CUPEL_ASSIGN(const auto shared, sharedColumns(first->silver(), second->silver()));
    Interner keys;
    CUPEL_ASSIGN(const std::vector<uint32_t> firstKeys, keysOf(*first, keys, job));
    CUPEL_ASSIGN(const std::vector<uint32_t> secondKeys, keysOf(*second, keys, job));

    Reconciliation result;
    std::vector<Match> lines;
    std::vector<int64_t> secondRowOf(keys.size(), -1);
    for (int64_t row = 0; row < second->rowCount(); ++row)
        secondRowOf[secondKeys[row]] = row;
    std::array<std::vector<int64_t>, 2> pairs;
    Bitmap matched;
    for (int64_t row = 0; row < first->rowCount(); ++row) {
        const int64_t other = std::exchange(secondRowOf[firstKeys[row]], -1);
        if (other < 0) {
            lines.push_back({.status = Match::Status::OnlyInFirst, .rows = {row, -1}});
            continue;
        }
        matched.set(other);
        pairs[0].push_back(row);
        pairs[1].push_back(other);
    }
    result.onlyInFirst = std::ssize(lines);
    for (int64_t row = 0; row < second->rowCount(); ++row)
        if (!matched.test(row))
            lines.push_back({.status = Match::Status::OnlyInSecond, .rows = {-1, row}});
    result.onlyInSecond = std::ssize(lines) - result.onlyInFirst;

    Bitmap differing;
    for (const std::array<int, 2>& columns : shared) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_TRY(compare({first, second}, pairs, columns, lines, differing));
    }
    for (size_t pair = 0; pair < pairs[0].size(); ++pair)
        if (!differing.test(pair))
            lines.push_back({.status = Match::Status::Agreeing, .rows = {pairs[0][pair], pairs[1][pair]}});
    result.differing = differing.count();
    result.agreeing = std::ssize(pairs[0]) - result.differing;
    std::ranges::stable_sort(lines, {}, [](const Match& line) { return std::pair(line.status, line.rows[0]); });
    result.listing = std::make_shared<ReconciliationListing>(Sources{first, second}, std::move(lines));
    return result;
}

} // namespace cupel
