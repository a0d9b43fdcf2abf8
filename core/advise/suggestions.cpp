#include "core/advise/suggestions.h"

#include "core/advise/names.h"

#include <QRegularExpression>

#include <set>

namespace cupel {
namespace {

constexpr double leastScore = 0.18;
constexpr double leastMargin = 0.08;
constexpr double lossToRival = 0.78;
constexpr size_t mostCandidates = 10;

/// Something that a column is known as.
struct Alias {
    Names::Name name;
    QString folded;
    double weight = 1;
    /// "its synonym “zn”".
    QString what;
};

struct Weighed {
    int column = 0;
    double score = 0;
    Likeness likeness;
    /// The name is one of the column's, letter for letter.
    bool isLiteral = false;
    QStringList reasons;
    /// What else speaks for it than the name, and what speaks against it.
    int supports = 0;
    QStringList doubts;

    void support(double gain, const QString& reason)
    {
        score += gain * (1.02 - score);
        ++supports;
        reasons << reason;
    }
    void doubt(double share, const QString& reason)
    {
        score *= share;
        doubts << reason;
    }
};

struct Ranking {
    const BoardEntry* entry = nullptr;
    std::vector<Weighed> columns;

    void sort() { std::ranges::stable_sort(columns, std::greater(), &Weighed::score); }
};

bool shareATable(const BoardEntry& a, const BoardEntry& b)
{
    return std::ranges::find_first_of(a.occurrences, b.occurrences, {}, &Occurrence::table, &Occurrence::table) !=
           a.occurrences.end();
}

class Suggester {
public:
    explicit Suggester(const Silver& silver)
        : m_silver(silver), m_catalog(*silver.bronze->catalog), m_units(m_catalog.all<UnitSpelling>()),
          m_names(knownNames()), m_aliases(silver.columns.size())
    {
        const auto add = [&](int column, const QString& name, double weight, const QString& what) {
            if (std::ranges::count(m_aliases[column], foldName(name), &Alias::folded) == 0)
                m_aliases[column].push_back({m_names.read(withoutUnit(name)), foldName(name), weight, what});
        };
        for (int column = 0; column < std::ssize(silver.columns); ++column) {
            add(column, silver.columns[column]->name, 1, tr("the column's name"));
            for (const QString& synonym : itemsOf(silver.columns[column]->synonyms))
                add(column, synonym, 0.98, tr("its synonym %1").arg(inQuotes(synonym)));
            m_descriptions.push_back(m_names.read(silver.columns[column]->description));
        }
        // A mapping that takes only a part of its attribute, or scales it, says that the two are not the same thing.
        for (const Mapping& mapping : m_catalog.all<Mapping>()) {
            const int column = mapping.dataset == silver.dataset ? silver.columnIndex(mapping.columnId) : -1;
            const bool isPlain = mapping.splitPart == 0 &&
                                 (mapping.factor + mapping.offset + mapping.extract + mapping.reference).isEmpty();
            if (column >= 0 && isPlain && !mapping.attribute.startsWith("_c"))
                add(column, mapping.attribute, 0.96,
                    tr("%1 of %2, which is mapped to it").arg(inQuotes(mapping.attribute), mapping.vendor));
        }
    }

    Result<Ranking> rank(const BoardEntry& entry)
    {
        const Occurrence& latest = entry.occurrences.back();
        CUPEL_ASSIGN(const Sketch own, sketchOf(*m_silver.bronze, latest.table, latest.attribute, m_units));
        const Names::Name name = m_names.read(withoutUnit(entry.ref.attribute));
        const Bitmap missing = columnsGoneFrom(latest.table);
        Ranking ranking{&entry};
        for (int column = 0; column < std::ssize(m_silver.columns); ++column) {
            Weighed weighed = byName(name, foldName(entry.ref.attribute), column);
            if (missing.test(column) && !weighed.likeness.isAtOdds)
                weighed.support(0.22, tr("%1 has just stopped sending this column").arg(entry.ref.vendor));
            if (weighed.score >= leastScore / 2 && !isDismissed(entry.ref, column) &&
                m_silver.columns[column]->formula.isEmpty())
                ranking.columns.push_back(std::move(weighed));
        }
        ranking.sort();
        ranking.columns.resize(std::min(ranking.columns.size(), 2 * mostCandidates));
        for (Weighed& weighed : ranking.columns) {
            CUPEL_TRY(weighValues(weighed, own));
            const CanonicalColumn& column = *m_silver.columns[weighed.column];
            static const QRegularExpression share("%|pct|percent|saturation",
                                                  QRegularExpression::CaseInsensitiveOption);
            if (entry.ref.attribute.contains('%') && column.unit.isEmpty() && !weighed.isLiteral &&
                !column.name.contains(share))
                weighed.doubts << tr("it is a percentage, and the column has no unit");
            if (const QString other = feederOf(entry, weighed.column); !other.isEmpty())
                weighed.doubt(0.75, tr("%1 of the same table is already mapped to it").arg(inQuotes(other)));
        }
        ranking.sort();
        return ranking;
    }

private:
    std::vector<QStringList> knownNames() const
    {
        std::vector<QStringList> groups;
        for (const CanonicalColumn* column : m_silver.columns)
            groups.push_back(QStringList{withoutUnit(column->name)} + itemsOf(column->synonyms));
        return groups;
    }

    /// The mg of "Zn (mg/kg)" is not magnesium.
    QString withoutUnit(const QString& written) const
    {
        static const QRegularExpression rate(R"([(\[](\w* ?/|per ) ?(min|s|h|hr|d|day)[)\]])");
        QString name = QString(written).remove(rate);
        static const QRegularExpression gap("[/ ]");
        const QString unit = m_units.inName(name, {});
        QStringList parts = unit.split(gap);
        for (QString& part : parts)
            part = QRegularExpression::escape(part);
        QRegularExpressionMatch match;
        if (unit.size() < 2 || unit == name ||
            name.lastIndexOf(QRegularExpression(parts.join(R"([\s_./]*(?:per[\s_])?)")), -1, &match) < 0)
            return name;
        return name.replace(match.capturedStart(), match.capturedLength(), " ");
    }

    bool isDismissed(const AttributeRef& from, int column) const
    {
        return std::ranges::any_of(m_catalog.all<Dismissal>(), [&](const Dismissal& one) {
            return one.columnId == m_silver.columns[column]->columnId && one.vendor == from.vendor &&
                   one.dataset == from.dataset && foldName(one.attribute) == foldName(from.attribute);
        });
    }

    Weighed byName(const Names::Name& name, const QString& folded, int column)
    {
        Weighed weighed{column};
        const Alias* best = nullptr;
        bool isAtOdds = false;
        for (const Alias& alias : m_aliases[column]) {
            Likeness likeness = alias.folded == folded ? Likeness{1.02, true, true} : m_names.compare(name, alias.name);
            isAtOdds |= likeness.isAtOdds;
            if (likeness.score * alias.weight * 0.95 > weighed.score) {
                weighed.score = likeness.score * alias.weight * 0.95;
                weighed.likeness = std::move(likeness);
                weighed.isLiteral = alias.folded == folded;
                best = &alias;
            }
        }
        weighed.likeness.isAtOdds = isAtOdds && !weighed.likeness.isNearlySame;
        const double described = weighed.likeness.isAtOdds ? 0 : 0.55 * m_names.shareIn(name, m_descriptions[column]);
        if (described > weighed.score) {
            weighed = {.column = column, .score = described, .reasons = {tr("the column's description has its words")}};
        } else if (best) {
            const QStringList& notes = weighed.likeness.notes;
            weighed.reasons << (weighed.likeness.isSame ? tr("the name means the same as %1")
                                                        : tr("the name is like %1"))
                                       .arg(best->what) +
                                   (notes.isEmpty() ? QString() : " (" + notes.join(", ") + ')');
            weighed.score += 0.05 * described * (1 - weighed.score);
        }
        return weighed;
    }

    /// Those that this table lacks, of the vendor's earlier table that is most like it.
    Bitmap columnsGoneFrom(int table) const
    {
        const auto columnsOf = [&](int which) {
            Bitmap columns;
            for (size_t column = 0; column < m_silver.columns.size(); ++column)
                if (m_silver.tables[which].columns[column])
                    columns.set(column);
            return columns;
        };
        const Bitmap own = columnsOf(table);
        const auto unmapped = std::ranges::count_if(m_silver.tables[table].mappings, &Mappings::empty);
        Bitmap gone;
        int64_t fewest = std::numeric_limits<int64_t>::max();
        for (const int other : m_silver.scope) {
            if (other >= table ||
                m_silver.bronze->tables[other].delivery->vendor != m_silver.bronze->tables[table].delivery->vendor)
                continue;
            const Bitmap theirs = columnsOf(other);
            if (const int64_t distance = (own - theirs).count() + std::abs((theirs - own).count() - unmapped);
                distance <= fewest) {
                fewest = distance;
                gone = theirs - own;
            }
        }
        return gone;
    }

    QString feederOf(const BoardEntry& entry, int column) const
    {
        for (const Occurrence& occurrence : entry.occurrences)
            if (const ColumnScanPtr& scan = m_silver.tables[occurrence.table].columns[column])
                for (const Source& source : scan->plan.sources)
                    if (const Attribute& other =
                            m_silver.bronze->table(occurrence.table).attributes[source.cell.attribute];
                        other.filled > 0 || entry.filled == 0)
                        return other.name;
        return {};
    }

    Status weighValues(Weighed& weighed, const Sketch& own)
    {
        using enum Sketch::Kind;
        const CanonicalColumn& column = *m_silver.columns[weighed.column];
        const bool wantsDates = column.type == DataType::Date || column.type == DataType::Timestamp;
        const bool wantsNumbers = column.type == DataType::Numeric || column.type == DataType::Integer;
        if (own.kind != Empty && ((wantsDates && own.kind != Date) || (wantsNumbers && own.kind != Number))) {
            weighed.doubt(0.55, tr("its values are %1").arg(nameOf(own.kind)));
            return {};
        }
        std::vector<UnitFactor> factors = m_catalog.all<UnitFactor>();
        std::erase_if(factors, [&](const UnitFactor& one) {
            return one.columnId != column.columnId || one.dataset != column.dataset;
        });
        const bool hasUnits = !own.unit.isEmpty() && !column.unit.isEmpty();
        const std::optional<Conversion> conversion =
            hasUnits ? m_units.between(own.unit, column.unit, factors) : Conversion();
        if (!conversion) {
            weighed.doubt(0.8, tr("%1 does not convert to %2").arg(own.unit, column.unit));
            return {};
        }
        if (hasUnits)
            weighed.support(conversion->isIdentity() ? 0.12 : 0.04,
                            conversion->isIdentity() ? tr("the unit is the same")
                                                     : tr("%1 converts to %2").arg(own.unit, column.unit));
        const double size = own.size() * QByteArrayView(conversion->factor).toDouble();
        if (wantsNumbers && !column.max.isEmpty() && conversion->offset == "0" &&
            size > std::max(std::abs(column.max.toDouble()), std::abs(column.min.toDouble())))
            weighed.doubt(0.6, tr("most of its values are out of range"));

        if (!m_columnSketches.contains(weighed.column)) {
            CUPEL_ASSIGN(m_columnSketches[weighed.column], sketchOf(m_silver, weighed.column));
        }
        const Sketch& known = m_columnSketches[weighed.column];
        if (wantsNumbers && size > 0 && known.sizes.size() >= 3) {
            if (size >= known.size(0.1) && size <= known.size(0.9))
                weighed.support(0.15, tr("its values are like those already mapped"));
            else if (size > known.size(0.9) * 10 || size < known.size(0.1) / 10)
                weighed.doubt(0.85, tr("its values are far from those already mapped"));
        } else if (column.type == DataType::String && own.kind != Empty &&
                   (known.texts.intersects(own.texts) ||
                    (own.shapes.size() <= 3 && known.shapes.contains(own.shapes)))) {
            weighed.support(0.12, tr("its values are like those already mapped"));
        }
        return {};
    }

    const Silver& m_silver;
    const Catalog& m_catalog;

    Units m_units;
    Names m_names;
    std::vector<std::vector<Alias>> m_aliases;
    std::vector<Names::Name> m_descriptions;
    std::map<int, Sketch> m_columnSketches;
};

/// Where attributes of a table want one column, the best keeps it. If it is not clearly the best, it is in doubt too.
void settleRivals(std::vector<Ranking>& rankings)
{
    std::vector<Ranking*> order;
    for (Ranking& ranking : rankings)
        if (!ranking.columns.empty())
            order.push_back(&ranking);
    std::ranges::stable_sort(order, std::greater(), [](const Ranking* one) {
        return std::pair(one->entry->filled > 0, one->columns.front().score);
    });
    std::multimap<int, Ranking*> takers;
    for (Ranking* ranking : order) {
        const auto rivalFor = [&](int column) -> Ranking* {
            for (auto [taker, end] = takers.equal_range(column); taker != end; ++taker)
                if (shareATable(*taker->second->entry, *ranking->entry))
                    return taker->second;
            return nullptr;
        };
        for (Weighed& wanted : ranking->columns)
            if (const Ranking* rival = rivalFor(wanted.column))
                wanted.doubt(lossToRival,
                             tr("%1 of the same table is suggested for it").arg(inQuotes(rival->entry->ref.attribute)));
        ranking->sort();
        if (Ranking* rival = rivalFor(ranking->columns.front().column);
            rival && (rival->entry->filled > 0) == (ranking->entry->filled > 0)) {
            Weighed& theirs = rival->columns.front();
            if (ranking->columns.front().score / lossToRival > theirs.score - leastMargin && theirs.doubts.isEmpty())
                theirs.doubts
                    << tr("%1 of the same table fits it as well").arg(inQuotes(ranking->entry->ref.attribute));
        }
        takers.emplace(ranking->columns.front().column, ranking);
    }
}

/// A slip of the pen is trusted only if something besides the name bears it out.
bool isConfident(const std::vector<Weighed>& columns)
{
    const Weighed& first = columns.front();
    // A name that is a column's own, or was mapped before, leaves no doubt that a like column could raise.
    const auto raisesDoubt = [&](const Weighed& other) {
        if (first.score - other.score < leastMargin)
            return !first.isLiteral || other.isLiteral;
        return !first.isLiteral &&
               (other.likeness.isOtherBasis ||
                (other.likeness.isSame ? first.likeness.score < 0.97 : other.likeness.score >= 0.8));
    };
    const bool isClear = std::none_of(columns.begin() + 1, columns.end(), raisesDoubt);
    return isClear && first.score >= 0.75 && first.doubts.isEmpty() &&
           (first.likeness.isSame || (first.likeness.isNearlySame && first.supports > 0));
}

} // namespace

Result<std::vector<Suggestion>> suggest(const Silver& silver, const Scope& scope, const Job& job)
{
    std::vector<BoardEntry> entries = boardEntries(silver, scope);
    std::erase_if(entries,
                  [](const BoardEntry& entry) { return entry.state != MappingState::Unmapped || !entry.isCurrent; });
    std::vector<Suggestion> suggestions;
    if (entries.empty())
        return suggestions;
    Suggester suggester(silver);
    std::vector<Ranking> rankings;
    for (const BoardEntry& entry : entries) {
        CUPEL_TRY(job.check());
        CUPEL_ASSIGN(rankings.emplace_back(), suggester.rank(entry));
    }
    settleRivals(rankings);
    for (const Ranking& ranking : rankings) {
        Suggestion suggestion{.from = ranking.entry->ref, .spellings = ranking.entry->spellings};
        for (const Weighed& weighed : ranking.columns) {
            if (weighed.score < leastScore || suggestion.candidates.size() == mostCandidates)
                break;
            QString reason =
                weighed.reasons.join("; ") +
                (weighed.doubts.isEmpty() ? QString() : tr("; but %1").arg(weighed.doubts.join(tr(", and ")))) + '.';
            reason[0] = reason[0].toUpper();
            const CanonicalColumn& column = *silver.columns[weighed.column];
            suggestion.candidates.push_back({column.columnId, column.name, std::min(1.0, weighed.score),
                                             suggestion.candidates.empty() && isConfident(ranking.columns), reason});
        }
        if (!suggestion.candidates.empty())
            suggestions.push_back(std::move(suggestion));
    }
    return suggestions;
}

ListingPtr suggestionsListing(const std::vector<Suggestion>& suggestions, int top)
{
    std::vector<QStringList> rows;
    for (const Suggestion& suggestion : suggestions) {
        for (int rank = 0; rank < std::min<int64_t>(top, std::ssize(suggestion.candidates)); ++rank) {
            const Candidate& one = suggestion.candidates[rank];
            rows.push_back({suggestion.from.vendor, suggestion.from.attribute, QString::number(rank + 1), one.columnId,
                            QString::number(one.score, 'f', 2), one.isConfident ? "true" : "false", one.reason});
        }
    }
    return listingOf({"vendor_id", "vendor_column_name", "rank", "canonical_column_id", "score", "confident", "reason"},
                     std::move(rows));
}

Status acceptConfident(Edit& edit, const std::vector<Suggestion>& suggestions)
{
    int64_t count = 0;
    for (const Suggestion& suggestion : suggestions) {
        const Candidate& first = suggestion.candidates.front();
        if (!first.isConfident || !mappingsOf(edit.catalog(), suggestion.from).empty())
            continue;
        CUPEL_TRY(setMappings(edit, suggestion.from,
                              {{.columnId = first.columnId, .notes = tr("Suggested. %1").arg(first.reason)}}));
        ++count;
    }
    edit.setName(counted(count, tr("Accept %1 suggestion"), tr("Accept %1 suggestions")));
    return {};
}

void dismiss(Edit& edit, const AttributeRef& from, const QString& columnId)
{
    edit.setName(tr("Dismiss a suggestion for %1").arg(inQuotes(from.attribute)));
    edit.put(
        Dismissal{.dataset = from.dataset, .vendor = from.vendor, .attribute = from.attribute, .columnId = columnId});
}

} // namespace cupel
