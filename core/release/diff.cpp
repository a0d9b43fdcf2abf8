#include "core/release/diff.h"

namespace cupel {
namespace {

constexpr int64_t rowsPerRead = 65'536;

/// The state before, and the one after.
template <class T>
using Both = std::array<T, 2>;

struct Difference {
    /// -1 where that state lacks it.
    Both<int64_t> rows;
    Both<int> columns;
};

QStringList keyIdsOf(const Silver& silver)
{
    QStringList ids;
    for (const int column : silver.keyColumns)
        ids << silver.columns[column]->columnId;
    return silver.mergesByKey() ? ids : QStringList();
}

QString positionOf(const Gold& gold, int64_t row)
{
    const Spans::Place place = gold.silver().records.find(gold.membersOf(row).front());
    const BronzeTable& table = gold.silver().bronze->tables[place.part];
    return QStringList{table.delivery->vendor, table.title(),
                       table.table->layout.lineName(table.table->lineOf(place.offset))}
        .join(", ");
}

/// The table of `silver` with the same cells, or -1.
int sameTableIn(const Silver& silver, const BronzeTable& other)
{
    const int index = silver.bronze->indexOf(other.entry->id);
    return index >= 0 && silver.bronze->tables[index].delivery->originalId == other.delivery->originalId ? index : -1;
}

/// What differs about one record between the state that it is taken from and the other; empty if nothing does.
QString causeAt(const Silver& own, int64_t member, int column, const Silver& other, bool isOfAfter)
{
    const Spans::Place place = own.records.find(member);
    const BronzeTable& table = own.bronze->tables[place.part];
    const int index = sameTableIn(other, table);
    if (index < 0 || other.bronze->tables[index].entry->dataset != other.dataset)
        return (isOfAfter ? tr("new delivery: %1") : tr("delivery removed: %1")).arg(table.delivery->fileName);
    if (!other.tables[index].isCurrent())
        return (isOfAfter ? tr("delivery restored: %1") : tr("delivery withdrawn or replaced: %1"))
            .arg(table.delivery->fileName);
    if (other.bronze->tables[index].entry->layout != table.entry->layout ||
        other.bronze->table(index).grid != table.table->grid)
        return tr("layout edit: %1").arg(table.title());

    const ColumnScanPtr& scan = own.tables[place.part].columns[column];
    std::vector<const Source*> sources = scan ? scan->plan.allSources() : std::vector<const Source*>();
    // A value moves to another row with its key.
    for (const int part : own.keyColumns)
        if (const ColumnScanPtr& key = own.tables[place.part].columns[part])
            std::ranges::copy(key->plan.allSources(), std::back_inserter(sources));
    const auto bearsOnIt = [&](const Anchored& one) {
        const auto isRead = [&](const Source* source) {
            return std::ranges::count(std::array{source->cell.attribute, source->unit.attribute, source->flag.attribute,
                                                 source->limit.attribute, source->join.attribute},
                                      one.attribute) > 0;
        };
        return own.tables[place.part].passes(place.offset) != other.tables[index].passes(place.offset) ||
               std::ranges::any_of(sources, isRead);
    };
    const Both<const Overlay*> overlays{&(isOfAfter ? own.tables[place.part] : other.tables[index]).overlay,
                                        &(isOfAfter ? other.tables[index] : own.tables[place.part]).overlay};
    for (const int side : {0, 1})
        for (const int64_t record : {place.offset, everyRecord})
            for (const Anchored& one : overlays[side]->of(record))
                if (bearsOnIt(one) && std::ranges::none_of(overlays[1 - side]->of(record), [&](const Anchored& same) {
                        return *same.decision == *one.decision;
                    }))
                    return (side == 0 ? tr("%1: %2") : tr("%1 taken back: %2"))
                        .arg(labelOf(one.decision->kind), one.decision->reason);

    const int sameColumn = other.columnIndex(own.columns[column]->columnId);
    if (sameColumn < 0 || own.columns[column]->formula != other.columns[sameColumn]->formula)
        return tr("formula edit");
    const auto recipes = [](const ColumnScanPtr& which) {
        std::vector<std::pair<int, Mapping>> all;
        for (const Source* source : which ? which->plan.allSources() : std::vector<const Source*>())
            all.emplace_back(source->cell.attribute, source->mapping);
        return all;
    };
    return recipes(scan) == recipes(other.tables[index].columns[sameColumn])
               ? QString()
               : tr("mapping edit: %1").arg(table.delivery->vendor);
}

class DiffListing : public Listing {
public:
    DiffListing(Both<GoldPtr> golds, bool isByKey, std::vector<Difference> differences)
        : m_golds(std::move(golds)), m_keyParts(isByKey ? static_cast<int>(m_golds[1]->silver().keyColumns.size()) : 0),
          m_differences(std::move(differences))
    {
    }

    TypedColumns columns() const override
    {
        const Silver& silver = m_golds[1]->silver();
        QStringList names;
        for (int part = 0; part < m_keyParts; ++part)
            names << silver.columns[silver.keyColumns[part]]->name;
        return (names.isEmpty() ? TypedColumns{headed("source", "Source")} : columnsNamed(names)) +
               TypedColumns{common::column, headed("old", "Old value", std::nullopt),
                            headed("new", "New value", std::nullopt), headed("cause", "Cause")};
    }
    int64_t rowCount() const override { return std::ssize(m_differences); }

    Result<TextColumn> read(Rows rows, int column) const override
    {
        const int part = column - std::max(1, m_keyParts);
        TextColumn cells;
        for (const int64_t row : rows) {
            const Difference& one = m_differences[row];
            const int side = part == Old ? 0 : part == New || one.rows[1] >= 0 ? 1 : 0;
            const Gold& gold = *m_golds[side];
            if (part == Name || part == Cause || (part < 0 && m_keyParts == 0)) {
                const int named = one.columns[1] >= 0 ? 1 : 0;
                cells.append((part == Name    ? m_golds[named]->silver().columns[one.columns[named]]->name
                              : part == Cause ? causeOf(one)
                                              : positionOf(gold, one.rows[side]))
                                 .toStdString());
            } else if (const int index = part < 0 ? gold.silver().keyColumns[column] : one.columns[side];
                       index >= 0 && one.rows[side] >= 0) {
                CUPEL_ASSIGN(const TextColumn value, gold.read({&one.rows[side], 1}, index));
                cells.append(value.cell(0));
            } else {
                cells.append("");
            }
        }
        return cells;
    }

private:
    enum { Name, Old, New, Cause };

    QString causeOf(const Difference& one) const
    {
        if (one.columns[0] < 0 || one.columns[1] < 0)
            return one.columns[0] < 0 ? tr("column added") : tr("column deleted");
        for (const int side : {1, 0}) {
            if (one.rows[side] < 0)
                continue;
            const Gold& gold = *m_golds[side];
            std::vector<int> columns{one.columns[side]};
            if (gold.isOfWholeRow(one.rows[side], columns.front()))
                columns = gold.inputsOf(columns.front());
            for (const int column : columns) {
                const int64_t winner = gold.winnerOf(one.rows[side], column);
                if (QString cause =
                        winner < 0 ? QString()
                                   : causeAt(gold.silver(), winner, column, m_golds[1 - side]->silver(), side == 1);
                    !cause.isEmpty())
                    return cause;
            }
        }
        return tr("another edit: a column, a rule, a table or a setting");
    }

    Both<GoldPtr> m_golds;
    int m_keyParts;
    std::vector<Difference> m_differences;
};

Result<std::vector<std::string>> identitiesOf(const Gold& gold, Rows rows, bool isByKey)
{
    std::vector<std::string> identities(rows.size());
    const Silver& silver = gold.silver();
    for (size_t part = 0; isByKey && part < silver.keyColumns.size(); ++part) {
        const int column = silver.keyColumns[part];
        CUPEL_ASSIGN(const TextColumn values, gold.read(rows, column));
        for (size_t i = 0; i < rows.size(); ++i)
            appendKeyPart(identities[i], {values[i]}, silver.columns[column]->type);
    }
    for (size_t i = 0; i < rows.size(); ++i) {
        const Spans::Place place = silver.records.find(gold.membersOf(rows[i]).front());
        const BronzeTable& table = silver.bronze->tables[place.part];
        if (const KeyScanPtr& keys = silver.tables[place.part].keys;
            !isByKey || !keys || keys->unkeyed.test(place.offset))
            identities[i] = QString("%1 %2 %3")
                                .arg(table.delivery->originalId)
                                .arg(table.entry->id)
                                .arg(table.table->placeOf(place.offset))
                                .toStdString();
    }
    return identities;
}

/// Each row of either state, beside the same row of the other or -1.
Result<std::vector<Both<int64_t>>> pairRows(const Both<GoldPtr>& golds, bool isByKey, const Job& job)
{
    Interner identities;
    std::vector<Both<int64_t>> pairs;
    for (const int side : {1, 0}) {
        for (int64_t first = 0; first < golds[side]->rowCount(); first += rowsPerRead) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_ASSIGN(const std::vector<std::string> some,
                         identitiesOf(*golds[side],
                                      rowRange(first, std::min(golds[side]->rowCount(), first + rowsPerRead)),
                                      isByKey));
            for (int64_t i = 0; i < std::ssize(some); ++i) {
                const uint32_t id = identities.intern(some[i]);
                pairs.resize(identities.size(), {-1, -1});
                pairs[id][side] = first + i;
            }
        }
    }
    return pairs;
}

/// The text of each pair's value on one side, with any qualifier that has a column of its own.
Result<std::vector<std::string>> valuesOf(const Gold& gold, std::span<const Both<int64_t>> pairs, int side, int column)
{
    std::vector<int64_t> rows;
    for (const Both<int64_t>& pair : pairs)
        if (pair[side] >= 0 && column >= 0)
            rows.push_back(pair[side]);
    std::vector<std::string> texts(pairs.size());
    if (rows.empty())
        return texts;
    CUPEL_ASSIGN(const TextColumn values, gold.read(rows, column));
    CUPEL_ASSIGN(
        const TextColumn qualifiers,
        gold.read(gold.silver().columns[column]->nonDetects == ShownNonDetects::QualifierColumn ? rows : Rows(), column,
                  ValuePart::Qualifier));
    for (size_t i = 0, next = 0; i < pairs.size(); next += pairs[i++][side] >= 0 ? 1 : 0)
        if (pairs[i][side] >= 0)
            texts[i]
                .append(qualifiers.size() > 0 ? qualifiers[next] : "")
                .append(comparable(values[next], gold.silver().columns[column]->type));
    return texts;
}

} // namespace

Result<ListingPtr> diffListing(const GoldPtr& before, const GoldPtr& after, Job& job)
{
    const Both<GoldPtr> golds{before, after};
    const bool isByKey =
        !keyIdsOf(after->silver()).isEmpty() && keyIdsOf(before->silver()) == keyIdsOf(after->silver());
    CUPEL_ASSIGN(const std::vector<Both<int64_t>> pairs, pairRows(golds, isByKey, job));
    std::vector<Both<int>> columns;
    for (const CanonicalColumn* column : after->silver().columns)
        columns.push_back(
            {before->silver().columnIndex(column->columnId), after->silver().columnIndex(column->columnId)});
    for (const CanonicalColumn* column : before->silver().columns)
        if (after->silver().columnIndex(column->columnId) < 0)
            columns.push_back({before->silver().columnIndex(column->columnId), -1});

    std::erase_if(columns, [&](const Both<int>& column) {
        const auto isAbsent = [&](int side) {
            return column[side] < 0 || !isInWideGold(*golds[side]->silver().columns[column[side]]);
        };
        return isAbsent(0) && isAbsent(1);
    });

    std::vector<Difference> differences;
    job.begin(std::ssize(pairs));
    for (size_t first = 0; first < pairs.size(); first += rowsPerRead) {
        const auto some = std::span(pairs).subspan(first, std::min<size_t>(rowsPerRead, pairs.size() - first));
        std::vector<std::vector<Both<int>>> changed(some.size());
        for (const Both<int>& column : columns) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_ASSIGN(const std::vector<std::string> old, valuesOf(*before, some, 0, column[0]));
            CUPEL_ASSIGN(const std::vector<std::string> now, valuesOf(*after, some, 1, column[1]));
            for (size_t i = 0; i < some.size(); ++i)
                if (old[i] != now[i])
                    changed[i].push_back(column);
        }
        for (size_t i = 0; i < some.size(); ++i)
            for (const Both<int>& column : changed[i])
                differences.push_back({some[i], column});
        job.advance(std::ssize(some));
    }
    return std::make_shared<DiffListing>(golds, isByKey, std::move(differences));
}

} // namespace cupel
