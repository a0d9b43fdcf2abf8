#include "core/advise/drift.h"

#include "core/advise/names.h"

#include <QLocale>
#include <cmath>
#include <unordered_map>

namespace cupel {
namespace {

/// A median moves a little from file to file, so a tenfold slip may measure as less.
constexpr double leastShift = 7;

QString keyOf(const Attribute& attribute)
{
    return attribute.foldedName.isEmpty() ? attribute.name : attribute.foldedName;
}

QString shown(double number)
{
    return QString::number(QString::number(number, 'g', 3).toDouble(), 'f', QLocale::FloatingPointShortest);
}

struct Sighting {
    int table = 0;
    int attribute = 0;
    const ValueStatistics* statistics = nullptr;
    /// Its values shifted and nobody has acknowledged that, so they are no measure for the next.
    bool isSuspect = false;
};

/// What an attribute has had so far.
struct AttributeHistory {
    /// Those with values.
    std::vector<Sighting> sightings;
    const ValueStatistics* last = nullptr;
    const Delivery* firstWithout = nullptr;
};

/// Follows one vendor's tables through time.
class Follower {
public:
    Follower(const Silver& silver, const Units& units, std::vector<Drift>& found)
        : m_silver(silver), m_bronze(*silver.bronze), m_units(units), m_found(found)
    {
    }

    void take(int index, const std::vector<ValueStatistics>& statisticsCache)
    {
        m_index = index;
        const Table& table = m_bronze.table(index);
        QStringList keys;
        for (const Attribute& attribute : table.attributes)
            keys << keyOf(attribute);
        auto shape = std::ranges::find(m_shapes, keys);
        if (shape == m_shapes.end())
            shape = m_shapes.insert(shape, keys);
        m_overlaps.clear();
        for (const QStringList& other : m_shapes)
            m_overlaps.push_back(overlap(keys, other));
        const Earlier* model = closest();
        std::vector<const ValueStatistics*> before;
        if (model)
            compareAttributes(*model, keys, statisticsCache);
        else if (!m_earlier.empty() &&
                 m_bronze.tables[m_earlier.front().table].delivery != m_bronze.tables[index].delivery)
            add("new_layout", -1, {}, {}, {}, tr("The table is unlike any that the vendor sent before."));
        for (int attribute = 0; attribute < keys.size(); ++attribute) {
            Sighting now{index, attribute, &statisticsCache[attribute]};
            AttributeHistory& history = m_history[keys[attribute]];
            // An attribute under any new name goes on from the last that fed its column.
            const Mappings& mappings = m_silver.tables[index].mappings[attribute];
            if (const QString column = mappings.size() == 1 ? mappings.front()->columnId : QString();
                !column.isEmpty()) {
                if (!history.last && m_feeders.contains(column))
                    history = m_history[m_feeders[column]];
                m_feeders[column] = keys[attribute];
            }
            compareValues(history, now);
            before.push_back(now.isSuspect ? nullptr : history.last);
            history.last = now.statistics;
            if (now.statistics->kind != ValueStatistics::Kind::Empty)
                history.sightings.push_back(now);
            else if (!history.firstWithout)
                history.firstWithout = &m_silver.deliveryOf(index);
        }
        if (model && keys == model->keys)
            lookForSwaps(before, statisticsCache);
        m_earlier.push_back({index, *shape, static_cast<size_t>(shape - m_shapes.begin()), table.recordCount});
    }

private:
    struct Earlier {
        int table;
        QStringList keys;
        /// Its place in `m_shapes`.
        size_t shape;
        int64_t recordCount;
    };

    const QString& nameAt(int table, int attribute) const { return m_bronze.table(table).attributes[attribute].name; }

    /// A shape makes such an attribute only where the units differ within a table.
    bool holdsUnits(int table, int attribute) const
    {
        return m_bronze.table(table).attributes[attribute].belonging == Belonging::Unit;
    }

    bool hasOneUnit(const Sighting& one) const
    {
        return m_bronze.table(one.table).attributes[one.attribute].unitAttribute < 0;
    }

    bool isSparse(int index, int attribute) const
    {
        const Table& table = m_bronze.table(index);
        return table.attributes[attribute].filled * 2 < table.recordCount && table.resultOf.empty();
    }

    const Drift& add(const QString& kind, int attribute, const QString& name, const QString& before,
                     const QString& after, const QString& message)
    {
        Acknowledgement key{.deliveryId = m_bronze.tables[m_index].delivery->id,
                            .sheet = m_bronze.partName(m_index),
                            .kind = kind,
                            .attribute = name};
        const Mappings mappings =
            kind == "added" || kind == "renamed" ? m_silver.tables[m_index].mappings[attribute] : Mappings();
        if (!mappings.empty())
            std::tie(key.author, key.seenAt) = std::tie(mappings.front()->author, mappings.front()->mappedAt);
        // Mappings go by name, so another order changes nothing where every column has one of its own.
        if (kind == "reordered" && std::ranges::none_of(m_bronze.table(m_index).attributes, &Attribute::isNamedByPlace))
            key.seenAt = m_bronze.tables[m_index].delivery->receivedAt;
        for (const Acknowledgement& seen : m_bronze.catalog->all<Acknowledgement>())
            if (std::tie(seen.deliveryId, seen.kind, seen.attribute, seen.sheet) ==
                std::tie(key.deliveryId, key.kind, key.attribute, key.sheet))
                key = seen;
        return m_found.emplace_back(Drift{m_index, attribute, key, before, after, message});
    }

    static double overlap(const QStringList& a, const QStringList& b)
    {
        const QSet<QString> both = QSet(a.begin(), a.end()) & QSet(b.begin(), b.end());
        return 2.0 * static_cast<double>(both.size()) /
               static_cast<double>(std::max<qsizetype>(1, a.size() + b.size()));
    }

    /// A vendor may send several kinds of table in turn, so the last is not always the one to compare with.
    const Earlier* closest() const
    {
        const Earlier* found = nullptr;
        double most = 0.2;
        for (const Earlier& earlier : m_earlier) {
            if (const double share = m_overlaps[earlier.shape];
                share >= most && m_bronze.tables[earlier.table].delivery != m_bronze.tables[m_index].delivery) {
                most = share;
                found = &earlier;
            }
        }
        return found;
    }

    /// How likely it is, from 0 to 1, that an attribute of the model goes on under a new name.
    double renaming(const Earlier& model, int old, int attribute, const ValueStatistics& now, Names& names,
                    bool isInItsPlace)
    {
        const Mappings& was = m_silver.tables[model.table].mappings[old];
        const Mappings& is = m_silver.tables[m_index].mappings[attribute];
        if (!was.empty() && !is.empty() && !(was.front()->columnId + is.front()->columnId).isEmpty())
            return was.front()->columnId == is.front()->columnId ? 1 : 0;
        const ValueStatistics& before = *m_history[model.keys[old]].last;
        const auto bare = [](QString name, const ValueStatistics& statistics) {
            return statistics.unit.isEmpty() ? name : name.remove(statistics.unit);
        };
        const Likeness likeness = names.compare(names.read(bare(nameAt(m_index, attribute), now)),
                                                names.read(bare(nameAt(model.table, old), before)));
        const bool looksAlike =
            before.kind == now.kind && (now.kind != ValueStatistics::Kind::Number ||
                                        (now.size() <= before.size() * 3 && now.size() * 3 >= before.size()));
        return likeness.isAtOdds ? 0 : 0.8 * likeness.score + (isInItsPlace ? 0.3 : 0) + (looksAlike ? 0.25 : 0);
    }

    void compareAttributes(const Earlier& model, const QStringList& keys,
                           const std::vector<ValueStatistics>& statisticsCache)
    {
        if (keys == model.keys)
            return compareCounts(model);
        std::vector<int> gone;
        std::vector<int> come;
        for (int old = 0; old < model.keys.size(); ++old)
            if (!keys.contains(model.keys[old]) && !holdsUnits(model.table, old))
                gone.push_back(old);
        for (int attribute = 0; attribute < keys.size(); ++attribute)
            if (!model.keys.contains(keys[attribute]) && !holdsUnits(m_index, attribute))
                come.push_back(attribute);

        std::multimap<double, std::pair<int, int>, std::greater<>> pairs;
        for (const int attribute : come) {
            for (const int old : gone) {
                const bool isInItsPlace = old == attribute || keys.value(attribute - 1) == model.keys.value(old - 1);
                if (const double chance =
                        renaming(model, old, attribute, statisticsCache[attribute], m_names, isInItsPlace);
                    chance > 0.5)
                    pairs.emplace(chance, std::pair(old, attribute));
            }
        }
        for (const auto& [chance, pair] : pairs) {
            const auto [old, attribute] = pair;
            if (std::ranges::count(gone, old) == 0 || std::erase(come, attribute) == 0)
                continue;
            std::erase(gone, old);
            const QString& name = nameAt(m_index, attribute);
            if (m_history.try_emplace(keys[attribute], m_history[model.keys[old]]).second)
                add("renamed", attribute, name, nameAt(model.table, old), name,
                    tr("%1 is probably %2 renamed.").arg(inQuotes(name), inQuotes(nameAt(model.table, old))));
        }
        for (const int attribute : come)
            if (const QString& name = nameAt(m_index, attribute); !m_history.contains(keys[attribute]))
                add("added", attribute, name, {}, name, tr("%1 is new.").arg(inQuotes(name)));
        // JSON and XML leave out a field that no record has, and their order means nothing.
        if (m_bronze.table(m_index).grid->hasOwnHeader)
            std::erase_if(gone, [&](int old) { return isSparse(model.table, old); });
        std::erase_if(gone, [&](int old) { return m_bronze.table(model.table).attributes[old].filled == 0; });
        for (const int old : gone)
            add("gone", -1, nameAt(model.table, old), nameAt(model.table, old), {},
                tr("%1 is gone; %2 had it.")
                    .arg(inQuotes(nameAt(model.table, old)), m_bronze.tables[model.table].title()));
        compareOrder(model, keys);
        compareCounts(model);
    }

    void compareOrder(const Earlier& model, const QStringList& keys)
    {
        const Table& table = m_bronze.table(m_index);
        QStringList order = keys.mid(0, table.width);
        QStringList oldOrder = model.keys.mid(0, m_bronze.table(model.table).width);
        order.removeIf([&](const QString& key) { return !oldOrder.contains(key); });
        oldOrder.removeIf([&](const QString& key) { return !order.contains(key); });
        if (const auto moved = std::ranges::mismatch(order, oldOrder).in1;
            moved != order.end() && !table.grid->hasOwnHeader)
            add("reordered", -1, {}, {}, {},
                tr("The attributes are in another order than in %1, from %2 on.")
                    .arg(m_bronze.tables[model.table].title(),
                         inQuotes(nameAt(m_index, static_cast<int>(keys.indexOf(*moved))))));
    }

    /// Two neighbours whose ranges lay apart, and that each have the other's now.
    void lookForSwaps(std::span<const ValueStatistics* const> before, const std::vector<ValueStatistics>& now)
    {
        const auto hasRange = [](const ValueStatistics* one) {
            return one && one->kind == ValueStatistics::Kind::Number && one->sizes.size() > 2;
        };
        const auto meet = [](const ValueStatistics& a, const ValueStatistics& b) {
            return a.sizes.front() <= b.sizes.back() && b.sizes.front() <= a.sizes.back();
        };
        for (int left = 0, right = 1; right < std::ssize(now); ++left, ++right) {
            if (!std::ranges::all_of(std::array{before[left], before[right], &now[left], &now[right]}, hasRange) ||
                meet(now[left], *before[left]) || meet(now[right], *before[right]) ||
                !meet(now[left], *before[right]) || !meet(now[right], *before[left]))
                continue;
            const QString& name = nameAt(m_index, left);
            add("shifted", left, name, shown(before[left]->size()), shown(now[left].size()),
                tr("%1 and %2 each have the range that the other had. Check that they are not swapped.")
                    .arg(inQuotes(name), inQuotes(nameAt(m_index, right))));
        }
    }

    void compareCounts(const Earlier& model)
    {
        const Table& table = m_bronze.table(m_index);
        std::vector<int64_t> counts;
        for (const Earlier& earlier : m_earlier)
            if (&earlier == &model || m_overlaps[earlier.shape] >= 0.7)
                counts.push_back(earlier.recordCount);
        const auto [least, most] = std::ranges::minmax(counts);
        const int64_t leeway = counts.size() >= 3 ? 3 : 5;
        const QString usual = least == most ? grouped(least) : tr("%1 to %2").arg(grouped(least), grouped(most));
        if (table.recordCount * leeway < least || (table.recordCount > most * leeway && table.recordCount > most + 10))
            add("row_count", -1, {}, usual, QString::number(table.recordCount),
                tr("It has %1, where earlier ones had %2.")
                    .arg(counted(table.recordCount, tr("%1 record"), tr("%1 records")), usual));
    }

    void compareValues(const AttributeHistory& all, Sighting& now)
    {
        using enum ValueStatistics::Kind;
        const ValueStatistics& own = *now.statistics;
        const QString& name = nameAt(m_index, now.attribute);
        const Delivery* delivery = &m_silver.deliveryOf(m_index);
        std::span<const Sighting> history = all.sightings;
        while (!history.empty() && &m_silver.deliveryOf(history.back().table) == delivery)
            history = history.first(history.size() - 1);
        const bool wasAlwaysFilled = !all.firstWithout || all.firstWithout == delivery;
        if (history.empty() || m_bronze.table(m_index).recordCount == 0)
            return;
        const ValueStatistics& last = *history.back().statistics;
        if (own.kind == Empty) {
            const auto wasSparse = [&](const Sighting& one) { return isSparse(one.table, one.attribute); };
            if (wasAlwaysFilled && history.size() > 1 && last.kind != Text &&
                std::ranges::none_of(history, wasSparse) && !givesValues(now))
                add("emptied", now.attribute, name, nameOf(last.kind), nameOf(Empty),
                    tr("%1 has no values, though every earlier file had some.").arg(inQuotes(name)));
            return;
        }
        if (std::ranges::none_of(history, [&](const Sighting& one) { return one.statistics->kind == own.kind; }))
            add("type", now.attribute, name, nameOf(last.kind), nameOf(own.kind),
                tr("%1 has %2, where it had %3.").arg(inQuotes(name), nameOf(own.kind), nameOf(last.kind)));
        const auto unitOf = [](const ValueStatistics& statistics) {
            return statistics.unit.isEmpty() ? tr("no stated unit") : statistics.unit;
        };

        if (own.kind == Number && hasOneUnit(now) && hasOneUnit(history.back()) && !m_units.isSame(own.unit, last.unit))
            add("unit", now.attribute, name, last.unit, own.unit,
                tr("%1 is in %2, where it was in %3.").arg(inQuotes(name), unitOf(own), unitOf(last)));
        const auto hasItsSign = [&](const Sighting& one) {
            return one.statistics->kind != Number || !one.statistics->sign ||
                   (one.statistics->sign == own.sign && !one.isSuspect);
        };
        if (own.kind == Number && own.sign &&
            m_bronze.table(m_index).attributes[now.attribute].filled >= (own.sizes.empty() ? 2 : 3) &&
            std::ranges::none_of(history, hasItsSign)) {
            const QStringList signs{tr("below zero"), tr("zero"), tr("above zero")};
            now.isSuspect = add("shifted", now.attribute, name, signs[history.front().statistics->sign.value_or(1) + 1],
                                signs[*own.sign + 1],
                                tr("%1 is mostly %2, which it never was.").arg(inQuotes(name), signs[*own.sign + 1]))
                                .isOpen();
        } else if (own.kind == Number && !own.sizes.empty() && hasOneUnit(now))
            compareSizes(history, now);
    }

    /// An empty cell does, with a flag and a limit beside it.
    bool givesValues(const Sighting& sighting) const
    {
        return std::ranges::any_of(m_silver.tables[sighting.table].columns, [&](const ColumnScanPtr& scan) {
            return scan && scan->plan.hasOnlyOneSource() &&
                   scan->plan.sources.front().cell.attribute == sighting.attribute && scan->present.any();
        });
    }

    /// The one stated, or else the one that its mapping or its column takes it to be in.
    QString unitAt(const Sighting& sighting) const
    {
        const Mappings& mappings = m_silver.tables[sighting.table].mappings[sighting.attribute];
        const int column = mappings.empty() ? -1 : m_silver.columnIndex(mappings.front()->columnId);
        if (!sighting.statistics->unit.isEmpty() || column < 0)
            return sighting.statistics->unit;
        // A title may state it too.
        if (const ColumnScanPtr& scan = m_silver.tables[sighting.table].columns[column];
            scan && scan->plan.sources.size() == 1 && !scan->conventions.front().statedUnit.isEmpty())
            return scan->conventions.front().statedUnit;
        return mappings.front()->unit.isEmpty() ? m_silver.columns[column]->unit : mappings.front()->unit;
    }

    void compareSizes(std::span<const Sighting> history, Sighting& now)
    {
        const ValueStatistics& own = *now.statistics;
        std::vector<double> medians;
        size_t values = 0;
        std::vector<double> extremes;
        // The median of a few values that lie far apart jumps about.
        bool mayBeChance = false;
        const QString to = unitAt(now);
        for (auto earlier = history.rbegin(); earlier != history.rend() && medians.size() < 5; ++earlier) {
            const ValueStatistics& statistics = *earlier->statistics;
            const QString from = unitAt(*earlier);
            const std::optional<Conversion> conversion =
                from.isEmpty() || to.isEmpty() ? Conversion() : m_units.between(from, to);
            if (earlier->isSuspect || !hasOneUnit(*earlier) || statistics.kind != ValueStatistics::Kind::Number ||
                statistics.sizes.empty() || statistics.areLimits != own.areLimits || !conversion ||
                conversion->offset != "0")
                continue;
            const double factor = QByteArrayView(conversion->factor).toDouble();
            medians.push_back(statistics.size() * factor);
            extremes.insert(extremes.end(), {statistics.size(0) * factor, statistics.size(1) * factor});
            values += statistics.sizes.size();
            mayBeChance = mayBeChance || (statistics.likelyMedians().first * factor <= own.likelyMedians().second &&
                                          statistics.likelyMedians().second * factor >= own.likelyMedians().first);
        }
        const auto distance = [&](double median) { return std::max(median / own.size(), own.size() / median); };
        if (medians.empty())
            return;
        // One or two values say little, so they must be further off.
        const double nearest = *std::ranges::min_element(medians, {}, distance);
        const QString& name = nameAt(m_index, now.attribute);
        if (mayBeChance ||
            distance(nearest) < (std::min(values, own.sizes.size()) >= 3 ? leastShift : leastShift * 10)) {
            const std::ranges::minmax_result<double> range = std::ranges::minmax(extremes);
            const int64_t strays = std::ranges::count_if(
                own.sizes, [&](double size) { return size * 100 < range.min || size > range.max * 100; });
            if (values >= 3 && strays >= 2 && strays * 20 >= std::ssize(own.sizes))
                now.isSuspect =
                    add("shifted", now.attribute, name, tr("%1 to %2").arg(shown(range.min), shown(range.max)),
                        tr("%1 to %2").arg(shown(own.size(0)), shown(own.size(1))),
                        tr("%1 has %2 values over a hundred times outside its earlier range. Check their unit.")
                            .arg(inQuotes(name), grouped(strays)))
                        .isOpen();
            return;
        }
        // A slip of unit is a power of ten, which is named if it is near.
        const double ratio = std::min(1e15, distance(nearest));
        const double power = std::pow(10, std::round(std::log10(ratio)));
        const QString times = grouped(std::llround(ratio < power * 1.4 && ratio * 1.4 > power ? power : ratio));
        const QString message =
            (own.size() < nearest ? tr("%1 is about %2 times lower: its median is %3, and was %4. Check its unit.")
                                  : tr("%1 is about %2 times higher: its median is %3, and was %4. Check its unit."));
        now.isSuspect = add("shifted", now.attribute, name, shown(nearest), shown(own.size()),
                            message.arg(inQuotes(name), times, shown(own.size()), shown(nearest)))
                            .isOpen();
    }

    const Silver& m_silver;
    const Bronze& m_bronze;
    const Units& m_units;
    std::vector<Drift>& m_found;
    Names m_names{{}, Vocabulary(*m_bronze.catalog)};
    int m_index = 0;
    std::vector<Earlier> m_earlier;
    /// The distinct lists of keys, and how far each overlaps that of the present table.
    std::vector<QStringList> m_shapes;
    std::vector<double> m_overlaps;
    std::unordered_map<QString, AttributeHistory> m_history;
    /// By canonical column, the key of the last attribute that fed it.
    std::unordered_map<QString, QString> m_feeders;
};

} // namespace

Scope inOrderReceived(const Silver& silver)
{
    Scope order = silver.scope;
    std::erase_if(order, [&](int table) { return !silver.bronze->tables[table].delivery->withdrawnAt.isEmpty(); });
    std::ranges::stable_sort(order, {}, [&](int table) { return silver.bronze->tables[table].delivery->receivedAt; });
    return order;
}

Result<std::vector<Drift>> findDrift(const Silver& silver, StatisticsCache& statisticsCache, const Job& job)
{
    const Units units(silver.bronze->catalog->all<UnitSpelling>());
    std::vector<Drift> found;
    std::map<QString, Follower> followers;
    const Scope order = inOrderReceived(silver);
    std::vector<std::shared_ptr<const std::vector<ValueStatistics>>> held(order.size());
    CUPEL_TRY(parallelFor(order.size(), [&](size_t i) -> Status {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(held[i], statisticsCache.of(*silver.bronze, order[i], units));
        return {};
    }));
    for (size_t i = 0; i < order.size(); ++i)
        followers.try_emplace(silver.bronze->tables[order[i]].delivery->vendor, silver, units, found)
            .first->second.take(order[i], *held[i]);
    // A replaced delivery is a measure for its replacement, but its own drift no longer matters. Nor does that of
    // an attribute which nothing reads.
    const MappingIndex mappings(*silver.bronze->catalog, silver.dataset);
    const auto isOfIgnored = [&](const Drift& drift) {
        const Mappings own =
            mappings.find(silver.bronze->tables[drift.table], {drift.key.attribute, foldName(drift.key.attribute)});
        const bool isRead = drift.attribute >= 0 && silver.tables[drift.table].companions.test(drift.attribute);
        return !own.empty() && own.front()->columnId.isEmpty() && !isRead;
    };
    std::erase_if(found,
                  [&](const Drift& drift) { return !silver.tables[drift.table].isCurrent() || isOfIgnored(drift); });
    return found;
}

} // namespace cupel
