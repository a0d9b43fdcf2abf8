#include "core/advise/ranking.h"

#include "core/advise/spellings/column_spellings.h"
#include "core/base/word_list.h"
#include "core/read/layout/fields.h"

#include <QRegularExpression>

namespace cupel {
namespace {

/// What evidence other than the name can give: enough to be asked about, and never to be sure.
constexpr double likelyScore = 0.48;

/// Something that a column is known as.
struct Alias {
    Names::Name name;
    QString folded;
    double weight = 1;
    /// "its synonym “zn”".
    QString what;
};

class Ranker {
public:
    explicit Ranker(const Silver& silver)
        : m_silver(silver), m_catalog(*silver.bronze->catalog), m_units(m_catalog.all<UnitSpelling>()),
          m_names(knownNames(), Vocabulary(m_catalog)), m_aliases(silver.columns.size())
    {
        const auto add = [&](int column, const QString& name, double weight, const QString& what) {
            if (std::ranges::count(m_aliases[column], foldName(name), &Alias::folded) == 0)
                m_aliases[column].push_back({m_names.read(withBasis(name)), foldName(name), weight, what});
        };
        for (int column = 0; column < std::ssize(silver.columns); ++column) {
            add(column, silver.columns[column]->name, 1, tr("the column's name"));
            for (const QString& synonym : itemsOf(silver.columns[column]->synonyms))
                add(column, synonym, 0.98, tr("its synonym %1").arg(inQuotes(synonym)));
            m_descriptions.push_back(m_names.read(silver.columns[column]->description));
            for (const ListEntry& listed : listOf(m_catalog, *silver.columns[column]))
                m_columnsAccepting[foldName(listed.key)] << column;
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
        CUPEL_ASSIGN(const ValueStatistics own,
                     statisticsOf(*m_silver.bronze, latest.table, latest.attribute, m_units));
        CUPEL_ASSIGN(const Analyte analyte, analyteOf(*m_silver.bronze, latest));
        const bool hasFraction = analyte.fraction != Analyte::Fraction::Unstated;
        const QString written = hasFraction ? analyte.spelled() : entry.ref.attribute;
        Names::Name name = m_names.read(withBasis(written));
        // A column may have the basis in its unit only.
        if (withBasis(written) != withoutUnit(written))
            std::ranges::move(m_names.read(withoutUnit(written)), std::back_inserter(name));
        // A name that says nothing of filtering is that of the total.
        Names::Name orBare = name;
        if (analyte.fraction == Analyte::Fraction::Total)
            std::ranges::move(m_names.read(withoutUnit(analyte.name)), std::back_inserter(orBare));
        const Bitmap missing = columnsGoneFrom(latest.table);
        const QHash<int, double> accepting = columnsAccepting(own);
        CUPEL_ASSIGN(const int holding, onlyColumnHolding(own));
        const QString folded = foldName(entry.ref.attribute);
        const bool isAmount = own.kind == ValueStatistics::Kind::Number && isOnlyAmount(entry);
        Ranking ranking{&entry};
        for (int column = 0; column < std::ssize(m_silver.columns); ++column) {
            ColumnFit fit = byName(name, folded, column);
            if (orBare.size() > name.size() && !fit.likeness.isAtOdds && !fit.likeness.isSame)
                fit = byName(orBare, folded, column);
            if (accepting.contains(column) && !fit.likeness.isAtOdds)
                fit.support(accepting[column], tr("its values are among those that the column accepts"));
            else if (column == holding && !fit.likeness.isAtOdds && fit.score < likelyScore &&
                     feederOf(entry, column).isEmpty())
                fit.support(likelyScore, tr("most of its values are in the column already"));
            else if (fit.score < likelyScore && isAmount && waitsForAmount(entry, column))
                fit.support(likelyScore, tr("it is an amount, and the table has no other for the column"));
            if (missing.test(column) && !fit.likeness.isAtOdds)
                fit.support(0.22, tr("%1 has just stopped sending this column").arg(entry.ref.vendor));
            if (fit.score >= leastScore / 2 && !isDismissed(entry.ref, column) &&
                m_silver.columns[column]->formula.isEmpty())
                ranking.columns.push_back(std::move(fit));
        }
        ranking.sort();
        ranking.columns.resize(std::min(ranking.columns.size(), 2 * mostCandidates));
        for (ColumnFit& fit : ranking.columns) {
            CUPEL_TRY(weighValues(fit, entry.ref.attribute, own));
            const CanonicalColumn& column = *m_silver.columns[fit.column];
            static const QRegularExpression share = WordList("shares").pattern();
            if (entry.ref.attribute.contains('%') && column.unit.isEmpty() && !fit.isLiteral &&
                !column.name.contains(share))
                fit.doubts << tr("it is a percentage, and the column has no unit");
            static const QRegularExpression formula =
                WordList("formulas that look like symbols").pattern(R"(^(?-i:%1)\b)");
            if (const QString gas = formula.match(entry.ref.attribute).captured(); !gas.isEmpty() && !fit.isLiteral)
                fit.doubts << tr("%1 may be the formula of a gas").arg(gas);
            if (!fit.isLiteral && isNamedAsFlag(entry.ref.attribute) &&
                !isNamedAsFlag(column.name + ' ' + column.synonyms))
                fit.score = 0;
            if (column.isKey && m_silver.keyColumns.size() == 1 && !fit.likeness.isSame &&
                isSameInEveryRow(latest, own))
                fit.score = 0;
            if (const QString other = feederOfOtherFraction(written, column); !other.isEmpty())
                fit.doubt(0.75, tr("%1 is mapped to it, and is another fraction").arg(inQuotes(other)));
            if (const QString other = feederOf(entry, fit.column); !other.isEmpty())
                fit.doubt(0.75, tr("%1 of the same table is already mapped to it").arg(inQuotes(other)));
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

    static bool isNamedAsFlag(const QString& name) { return !slotsNamed({name}, "names of flags alone").empty(); }

    /// How much the values speak for each column with a list. One that many columns accept, such as Yes, says little.
    QHash<int, double> columnsAccepting(const ValueStatistics& own) const
    {
        constexpr double mostGain = 0.6;
        QHash<int, double> gains;
        QHash<int, qsizetype> counts;
        for (const QString& text : own.kind == ValueStatistics::Kind::Number ? QSet<QString>() : own.texts) {
            const QSet<int> columns = m_columnsAccepting.value(foldName(text));
            for (const int column : columns) {
                gains[column] += mostGain / static_cast<double>(own.texts.size()) /
                                 std::pow(static_cast<double>(columns.size()), 0.3);
                ++counts[column];
            }
        }
        gains.removeIf([&](QHash<int, double>::iterator gain) { return counts[gain.key()] * 3 < own.texts.size(); });
        return gains;
    }

    Result<const ValueStatistics*> statisticsOfColumn(int column)
    {
        if (!m_columnStatistics.contains(column)) {
            CUPEL_ASSIGN(m_columnStatistics[column], statisticsOf(m_silver, column));
        }
        return &m_columnStatistics[column];
    }

    Status indexTexts()
    {
        m_columnsHolding.emplace();
        for (int column = 0; column < std::ssize(m_silver.columns); ++column) {
            if (m_silver.columns[column]->type != DataType::String)
                continue;
            CUPEL_ASSIGN(const ValueStatistics* known, statisticsOfColumn(column));
            for (const QString& text : known->texts)
                (*m_columnsHolding)[text] << column;
        }
        return {};
    }

    /// The one column that has most of these words; or -1.
    Result<int> onlyColumnHolding(const ValueStatistics& own)
    {
        constexpr qsizetype fewestTexts = 3;
        if (own.kind != ValueStatistics::Kind::Text || own.texts.size() < fewestTexts)
            return -1;
        CUPEL_TRY(m_columnsHolding ? Status() : indexTexts());
        QHash<int, qsizetype> counts;
        for (const QString& text : own.texts)
            for (const int column : text.size() > 3 ? m_columnsHolding->value(text) : QSet<int>())
                ++counts[column];
        counts.removeIf([&](QHash<int, qsizetype>::iterator count) { return count.value() * 2 < own.texts.size(); });
        return counts.size() == 1 ? counts.begin().key() : -1;
    }

    /// Total and Value are each a word for the amount of a payment, where nothing else in the table is.
    bool isOnlyAmount(const BoardEntry& entry) const
    {
        const Table& table = m_silver.bronze->table(entry.occurrences.back().table);
        return isNamedAsAmount(table.attributes[entry.occurrences.back().attribute].foldedName) &&
               std::ranges::count_if(table.attributes, isNamedAsAmount, &Attribute::foldedName) == 1;
    }

    bool waitsForAmount(const BoardEntry& entry, int column) const
    {
        return isNumeric(m_silver.columns[column]->type) && isNamedAsAmount(foldName(m_silver.columns[column]->name)) &&
               feederOf(entry, column).isEmpty();
    }

    static bool isNamedAsAmount(const QString& folded)
    {
        static const QRegularExpression amount = WordList("bare names of amounts").pattern("^%1$");
        return folded.contains(amount);
    }

    /// The mg of "Zn (mg/kg)" is not magnesium.
    QString withoutUnit(const QString& written) const
    {
        static const QRegularExpression rate(R"([(\[](\w* ?/|per ) ?(min|s|h|hr|d|day)[)\]])");
        QString name = inPlainLetters(written).replace(u'μ', 'u').remove(rate);
        static const QRegularExpression gap("[/ ]");
        const QString unit = inPlainLetters(m_units.inName(name, {})).replace(u'μ', 'u');
        QStringList parts = unit.split(gap);
        for (QString& part : parts)
            part = QRegularExpression::escape(part);
        QRegularExpressionMatch match;
        if (unit.size() < 2 || unit == name ||
            name.lastIndexOf(QRegularExpression(parts.join(R"([\s_./]*(?:per[\s_])?)")), -1, &match) < 0)
            return name;
        return name.replace(match.capturedStart(), match.capturedLength(), " ");
    }

    /// "Nitrate (mg/L as N)" is nitrate N.
    QString withBasis(const QString& written) const
    {
        static const QRegularExpression basis(R"((?:^| )as (\w+))");
        const QString bare = withoutUnit(written);
        const QRegularExpressionMatch stated = basis.match(m_units.inName(written, {}));
        return stated.hasMatch() ? QString(bare).remove(basis) + ' ' + stated.captured(1) : bare;
    }

    /// A long table may well be about one sample, and a field above a table is one cell.
    bool isSameInEveryRow(const Occurrence& occurrence, const ValueStatistics& own) const
    {
        const Table& table = m_silver.bronze->table(occurrence.table);
        const Attribute& attribute = table.attributes[occurrence.attribute];
        return attribute.kind == Attribute::Kind::Lane && table.parts.value < 0 && attribute.filled > 2 &&
               own.texts.size() == 1;
    }

    bool isDismissed(const AttributeRef& from, int column) const
    {
        return std::ranges::any_of(m_catalog.all<Dismissal>(), [&](const Dismissal& one) {
            return one.columnId == m_silver.columns[column]->columnId && one.vendor == from.vendor &&
                   one.dataset == from.dataset && foldName(one.attribute) == foldName(from.attribute);
        });
    }

    ColumnFit byName(const Names::Name& name, const QString& folded, int column)
    {
        ColumnFit fit{column};
        const Alias* best = nullptr;
        bool isAtOdds = false;
        for (const Alias& alias : m_aliases[column]) {
            Likeness likeness = alias.folded == folded ? Likeness{1.02, true, true} : m_names.compare(name, alias.name);
            isAtOdds |= likeness.isAtOdds;
            if (likeness.score * alias.weight * 0.95 > fit.score) {
                fit.score = likeness.score * alias.weight * 0.95;
                fit.likeness = std::move(likeness);
                fit.isLiteral = alias.folded == folded;
                best = &alias;
            }
        }
        fit.likeness.isAtOdds = isAtOdds && !fit.likeness.isNearlySame;
        const double described = fit.likeness.isAtOdds ? 0 : 0.55 * m_names.shareIn(name, m_descriptions[column]);
        if (described > fit.score) {
            fit = {.column = column, .score = described, .reasons = {tr("the column's description has its words")}};
        } else if (best) {
            const QStringList& notes = fit.likeness.notes;
            fit.reasons << (fit.likeness.isSame ? tr("the name means the same as %1") : tr("the name is like %1"))
                                   .arg(best->what) +
                               (notes.isEmpty() ? QString() : " (" + notes.join(", ") + ')');
            fit.score += 0.05 * described * (1 - fit.score);
        }
        return fit;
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

    /// A column iron has the dissolved or the total, whichever was mapped to it first.
    QString feederOfOtherFraction(const QString& name, const CanonicalColumn& column) const
    {
        static const QRegularExpression dissolved = WordList("dissolved in a name").pattern(R"((?<![a-z])%1(?![a-z]))");
        static const QRegularExpression total = WordList("total in a name").pattern(R"((?<![a-z])%1(?![a-z]))");
        const auto fractionOf = [](const QString& one) {
            return int{one.contains(dissolved)} - int{one.contains(total)};
        };
        const int own = fractionOf(name);
        for (const Mapping& mapping : own == 0 ? std::span<const Mapping>() : std::span(m_catalog.all<Mapping>()))
            if (mapping.columnId == column.columnId && mapping.dataset == column.dataset &&
                fractionOf(mapping.attribute) == -own)
                return mapping.attribute;
        return {};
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

    Status weighValues(ColumnFit& fit, const QString& name, const ValueStatistics& own)
    {
        using enum ValueStatistics::Kind;
        const CanonicalColumn& column = *m_silver.columns[fit.column];
        const bool wantsDates = hasDate(column.type);
        const bool wantsNumbers = column.type == DataType::Numeric || column.type == DataType::Integer;
        if (own.kind != Empty && ((wantsDates && own.kind != Date) || (wantsNumbers && own.kind != Number))) {
            fit.doubt(0.55, tr("its values are %1").arg(nameOf(own.kind)));
            return {};
        }
        std::vector<UnitFactor> factors = m_catalog.all<UnitFactor>();
        std::erase_if(factors, [&](const UnitFactor& one) {
            return one.columnId != column.columnId || one.dataset != column.dataset;
        });
        if (!column.unit.isEmpty() && own.unit.isEmpty())
            if (const QString stated = m_units.inName(name, column.unit);
                !stated.isEmpty() && !m_units.between(stated, column.unit, factors))
                fit.doubt(0.8, tr("%1 does not convert to %2").arg(stated, column.unit));
        if (const QString named = m_units.inName(column.name, {});
            column.unit.isEmpty() && !named.isEmpty() && !own.unit.isEmpty() && !m_units.isSame(own.unit, named))
            fit.doubt(0.8, tr("it is in %1, and the name of the column says %2").arg(own.unit, named));
        const bool hasUnits = !own.unit.isEmpty() && !column.unit.isEmpty();
        const std::optional<Conversion> conversion =
            hasUnits ? m_units.between(own.unit, column.unit, factors) : Conversion();
        if (!conversion) {
            fit.doubt(0.8, tr("%1 does not convert to %2").arg(own.unit, column.unit));
            return {};
        }
        if (hasUnits)
            fit.support(conversion->isIdentity() ? 0.12 : 0.04,
                        conversion->isIdentity() ? tr("the unit is the same")
                                                 : tr("%1 converts to %2").arg(own.unit, column.unit));
        const double size = own.size() * QByteArrayView(conversion->factor).toDouble();
        if (wantsNumbers && !column.max.isEmpty() && conversion->offset == "0" &&
            size > std::max(std::abs(column.max.toDouble()), std::abs(column.min.toDouble())))
            fit.doubt(0.6, tr("most of its values are out of range"));

        CUPEL_ASSIGN(const ValueStatistics* statistics, statisticsOfColumn(fit.column));
        const ValueStatistics& known = *statistics;
        if (column.unit.isEmpty() && !own.unit.isEmpty() && m_silver.firstUnits.contains(column.columnId) &&
            !m_units.isSame(own.unit, m_silver.firstUnits.at(column.columnId)))
            fit.doubt(0.8, tr("it is in %1, and the values already mapped are in %2")
                               .arg(own.unit, m_silver.firstUnits.at(column.columnId)));
        if (wantsNumbers && size > 0 && known.sizes.size() >= 3) {
            if (size >= known.size(0.1) && size <= known.size(0.9))
                fit.support(0.15, tr("its values are like those already mapped"));
            else if (size > known.size(0.9) * 10 || size < known.size(0.1) / 10)
                fit.doubt(0.85, tr("its values are far from those already mapped"));
        } else if (column.type == DataType::String && own.kind != Empty &&
                   (known.texts.intersects(own.texts) ||
                    (own.shapes.size() <= 3 && known.shapes.contains(own.shapes)))) {
            fit.support(0.12, tr("its values are like those already mapped"));
        }
        return {};
    }

    const Silver& m_silver;
    const Catalog& m_catalog;

    Units m_units;
    Names m_names;
    std::vector<std::vector<Alias>> m_aliases;
    std::vector<Names::Name> m_descriptions;
    /// By folded value.
    QHash<QString, QSet<int>> m_columnsAccepting;
    /// By value in lower case; made when an attribute of text first needs it.
    std::optional<QHash<QString, QSet<int>>> m_columnsHolding;
    std::map<int, ValueStatistics> m_columnStatistics;
};

} // namespace

Result<std::vector<Ranking>> rankColumns(const Silver& silver, const std::vector<BoardEntry>& entries, const Job& job)
{
    Ranker ranker(silver);

    std::vector<Ranking> rankings;
    for (const BoardEntry& entry : entries) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(rankings.emplace_back(), ranker.rank(entry));
    }
    return rankings;
}

} // namespace cupel
