#include "core/base/word_list.h"
#include "core/silver/values/udunits.h"
#include "core/silver/values/units.h"

namespace cupel {

// What a header says of its values' unit.

namespace {

const QRegularExpression& bracketed()
{
    static const QRegularExpression pattern(R"([(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]])");
    return pattern;
}

QString normalisedName(const QString& written)
{
    constexpr int longest = 300;
    // In leadUgPerL, the capital only starts a word.
    static const QRegularExpression camel(R"((?<=\p{Ll})([A-Z][a-z]{1,3})Per([A-Z]\w*)$)");
    QString name = inPlainLetters(written.left(longest));
    if (const QRegularExpressionMatch ratio = camel.match(name); ratio.hasMatch())
        name = name.first(ratio.capturedStart()) + ' ' + ratio.captured(1).toLower() + '/' + ratio.captured(2);
    return name;
}

QStringList wordsInBrackets(const QString& inside)
{
    static const QRegularExpression gap(R"([\s;_]+|,(?!\d{3}))");
    return inside.split(gap, Qt::SkipEmptyParts);
}

class HeaderReader {
public:
    HeaderReader(const Units& units, const QString& name, const QString& target)
        : m_units(units), m_name(normalisedName(name)), m_target(target)
    {
    }

    QString unit() const
    {
        // Whether such values have been multiplied, or are still to be, is anyone's guess. It converts to nothing.
        static const QRegularExpression power = WordList("unclear scales").pattern(R"((?<![\p{L}\d])%1.*?(?=[)\]]|$))");
        if (const QRegularExpressionMatch scaled = power.match(m_name); scaled.hasMatch())
            return scaled.captured();
        // "(0.1 mm)" is a unit, unless it is the mesh of a sieve.
        static const QRegularExpression fraction(R"((?<=[(\[]|in )0[.,]0*1 ?([^)\]]+))");
        if (const QRegularExpressionMatch part = fraction.match(m_name);
            part.hasMatch() && fitsTarget(part.captured(1)))
            return part.captured();
        QString found;
        for (const auto search :
             {&HeaderReader::asRate, &HeaderReader::inBrackets, &HeaderReader::asRatio, &HeaderReader::amongWords,
              &HeaderReader::atEnd, &HeaderReader::inMiddle, &HeaderReader::perAmount, &HeaderReader::atStart})
            if (found.isEmpty())
                found = (this->*search)();
        return withOtherMarks(withMarksAfter(withAmountBefore(found)));
    }

private:
    /// In some meaning of it, and whatever its basis.
    bool fitsTarget(const QString& unit) const
    {
        const ParsedUnit own = m_units.parse(unit);
        const ParsedUnit target = m_units.parse(m_target);
        if (m_target.isEmpty() || own.kind == ParsedUnit::Kind::Bare)
            return false;
        return m_units.between(unit, m_target) ||
               (target.isUsable() && std::ranges::any_of(meaningsOfUnclear(unit), [&](const UnitMeaning& meaning) {
                    return udunitsConversion(meaning.formula, target.formula).has_value();
                }));
    }

    bool isSurelyUnit(const QString& text) const
    {
        static const QRegularExpression lookalike(WordList("unit lookalikes").pattern("^%1$").pattern());
        return m_units.isListed(text) && !text.contains(lookalike);
    }

    bool isListedRatio(const QString& text) const
    {
        static const QRegularExpression ratio("[/%‰]|^(pp[mbt]|pct|percent)$",
                                              QRegularExpression::CaseInsensitiveOption);
        return text.contains(ratio) && isSurelyUnit(text) && m_units.parse(text).marks.basis().isEmpty();
    }

    /// The longest run of words that is a unit. The 6 of "0-6 in" is not the value, so its unit is not the value's.
    QString inBrackets() const
    {
        constexpr qsizetype mostWords = 8;
        for (const QRegularExpressionMatch& match : bracketed().globalMatch(m_name)) {
            const QStringList words = wordsInBrackets(match.captured(1)).mid(0, mostWords);
            for (qsizetype count = words.size(); count > 0; --count) {
                for (qsizetype first = 0; first + count <= words.size(); ++first) {
                    const QString run = words.mid(first, count).join(' ');
                    const bool isPreposition = run == "in" && first + 1 < words.size();
                    if (!isPreposition && (first == 0 || !words[first - 1].back().isDigit()) &&
                        (isSurelyUnit(run) || fitsTarget(run)))
                        return run;
                }
            }
            // So many of something unknown per hectare is a unit too, though one that converts to nothing.
            if (const QString inside = match.captured(1).trimmed(); words.size() == 1 && inside.count('/') == 1 &&
                                                                    isSurelyUnit("kg/" + inside.section('/', 1)) &&
                                                                    inside.section('/', 1).size() > 1)
                return inside;
        }
        return {};
    }

    /// "Cases per 1,000 population".
    QString asRate() const
    {
        static const QRegularExpression rate = WordList("rates of events").pattern(R"(%1(?=$|[)\],;]| \())");
        const QString found = rate.match(QString(m_name).replace('_', ' ')).captured();
        return !found.isEmpty() && (m_target.isEmpty() || (fitsTarget(found) && !m_target.startsWith("pp")))
                   ? found
                   : QString();
    }

    /// In "g X/kg" the unit is not known, but to pass over it would be to take the value in the wrong one.
    QString asRatio() const
    {
        static const QRegularExpression ratio(
            R"((?<![\p{L}\d])(?!(?-i:Mg|G|L|T)[ /](?-i:\p{Lu}))(?:[munkcμ]?(?:g|molc?|eq|l)|[mudμ](?:s|mhos?)|lbs?|tons?)(?: \w{1,5})? ?/ ?(?:\d+ ?)?(?:k?g|[dm]?l|ha|a|[cd]?m)[a-z\d]*)",
            QRegularExpression::CaseInsensitiveOption);
        return ratio.match(m_name).captured();
    }

    /// A listed ratio anywhere among the words, the last first: "Potassium ppm K", "zn_ug_kg", "Zn ugkg".
    QString amongWords() const
    {
        static const QRegularExpression gap(
            R"([\s_,:.\[\]]+|(?<=\p{Ll})(?=Pp[mb])|(?<=\p{Ll}{3})(?=\p{Lu}\p{Ll})|(?<=[^\d\s])(?=%)|(?<=%)|/(?=pp[mb]))");
        static const QRegularExpression runTogether(
            R"(^([munμ]g|g(?=kg)|meq|[cm]mol|[mudμ]s|lbs?|kg)(k?g|l|ml|c?m|ha|ac?)$)",
            QRegularExpression::CaseInsensitiveOption);
        // The K of "ppm K" and "K_mg_kg" is potassium, and no kelvin.
        static const QRegularExpression withElement("/[BCFHKNPSV]$|^[A-Z][a-z]?/.*/|/(?i:pp[mb]|%|pct)$");
        static const QRegularExpression numerator = WordList("numerators").pattern("^%1$");
        const QStringList words = m_name.split(gap, Qt::SkipEmptyParts);
        for (qsizetype end = words.size(); end > 0; --end) {
            for (qsizetype first = std::max<qsizetype>(0, end - 4); first < end; ++first) {
                const QStringList run = words.mid(first, end - first);
                // The 95 of "95 % CI" is not the value, so its unit is not the value's.
                if (run.front() == "%" && first > 0 && words[first - 1].front().isDigit())
                    continue;
                QStringList forms{run.join(' ')};
                if (const QString ratio = run.join('/').replace("/per/", "/");
                    run.size() > 1 && !isListedRatio(run.front()) && !ratio.contains(withElement) &&
                    (run.front().contains(numerator) || fitsTarget(ratio)))
                    forms << ratio;
                if (run.size() == 1)
                    forms << QString(run.front()).replace(runTogether, R"(\1/\2)");
                for (const QString& form : forms)
                    for (const QString& unit :
                         {form, form.section('(', 1).chopped(form.contains('(') && form.endsWith(')') ? 1 : 0),
                          form.section('(', -1).remove(')')})
                        if (isListedRatio(unit))
                            return unit;
            }
        }
        return {};
    }

    /// The last words, as in "Depth in cm" or "amount_eur".
    QString atEnd() const
    {
        static const QRegularExpression gap(R"([\s_,:]+|(?<=\p{L})(?=[°\p{Sc}])|(?<=\p{Ll}{3})(?=\p{Lu}))");
        const QStringList words = QString(m_name).remove(bracketed()).split(gap, Qt::SkipEmptyParts);
        for (qsizetype first = 1; first < words.size(); ++first) {
            const QString unit = words.mid(first).join(' ');
            const ParsedUnit parsed = m_units.parse(unit);
            // Nor is the 2 of "Stones over 2 mm" the value.
            if (words[first - 1].front().isDigit() ||
                !(m_units.isListed(unit) || parsed.isUsable() || unit.contains('/')))
                continue;
            const bool isNoWord = !parsed.counted.isEmpty() || unit.contains(u'°') ||
                                  (parsed.kind == ParsedUnit::Kind::Unclear && unit.size() > 2);
            if (fitsTarget(unit) || (isNoWord && isSurelyUnit(unit)))
                return unit;
        }
        return {};
    }

    /// "Harvest in tonnes Wheat", as the lines of a header join.
    QString inMiddle() const
    {
        static const QRegularExpression stated(R"((?:\b(?:in|en)|,) (\S+) (?=\p{Lu}|\d))");
        for (const QRegularExpressionMatch& match : stated.globalMatch(m_name))
            if (m_units.isListed(match.captured(1)) && fitsTarget(match.captured(1)))
                return match.captured(1);
        return {};
    }

    /// "Tonnes collected", "Litres". A Day or a Year names one, and counts none.
    QString atStart() const
    {
        static const QRegularExpression first(R"(^\p{L}{2,}(?=$|[\s_]))");
        static const WordList ordinary("units that are ordinary words");
        const QString word = first.match(m_name).captured();
        return !word.isEmpty() && !ordinary.contains(word) && isSurelyUnit(word) && fitsTarget(word) ? word : QString();
    }

    /// "Coliforms per 100 mL" says only the lower half of a ratio. The upper is taken to be that of the target.
    QString perAmount() const
    {
        static const QRegularExpression per(
            R"((?:(?<![\p{L}\d])[Pp]er[ _]|[ (]/ ?)((?:\d[\d,]* ?)?\p{L}+[23]?)[)\]]?$)");
        if (m_target.count('/') != 1)
            return {};
        const QString amount = per.match(m_name).captured(1);
        const QString unit = m_target.section('/', 0, 0) + '/' + amount;
        return !amount.isEmpty() && fitsTarget(unit) && !m_units.isSame(unit, m_target) ? unit : QString();
    }

    /// The 100g of "Price per 100g (£)".
    QString withAmountBefore(const QString& unit) const
    {
        static const QRegularExpression per(R"((?:\b[Pp]er |/ ?)((?:\d[\d,]* ?)?\p{L}+[23]?) ?[(\[])");
        const QString ratio = unit + '/' + per.match(m_name).captured(1);
        return !unit.isEmpty() && !unit.contains('/') && !ratio.endsWith('/') && fitsTarget(ratio) ? ratio : unit;
    }

    /// The wet of "Zinc, mg/kg wet". The K of "Potassium ppm K" only says again what was measured.
    QString withMarksAfter(const QString& unit) const
    {
        constexpr qsizetype mostWords = 3;
        const qsizetype start = unit.isEmpty() ? -1 : m_name.lastIndexOf(unit + ' ');
        const QStringList after = m_name.mid(start + unit.size()).split(' ', Qt::SkipEmptyParts);
        for (qsizetype count = std::min(mostWords, after.size()); start > 0 && count > 0; --count) {
            const QString longer = unit + ' ' + after.first(count).join(' ');
            const UnitMarks marks = m_units.parse(longer).marks;
            const bool isElement = marks.substance.size() == 1 && m_units.parse(m_target).marks.substance.isEmpty();
            if (m_units.isListed(longer) && marks != m_units.parse(unit).marks && !isElement)
                return longer;
        }
        return unit;
    }

    QString withOtherMarks(const QString& unit) const
    {
        const UnitMarks own = m_units.parse(unit).marks;
        UnitMarks other = marksInName(m_name);
        if (other.substance.isEmpty() && !m_units.parse(m_target).marks.substance.isEmpty()) {
            other.substance = elementInName(m_name);
            if (other.substance.isEmpty())
                other.substance = oxideInName(m_name);
        }
        if (!own.substance.isEmpty())
            other.substance.clear();
        if (own.moisture != UnitMarks::Moisture::Unstated)
            other.moisture = UnitMarks::Moisture::Unstated;
        return QStringList{unit, own.scale == 0 ? other.scaleName() : QString(), other.basis()}.join(' ').simplified();
    }

    const Units& m_units;
    QString m_name;
    const QString& m_target;
};

} // namespace

QString Units::inName(const QString& written, const QString& target) const
{
    std::unique_lock lock(m_found->mutex);
    if (const auto known = m_found->units.constFind({written, target}); known != m_found->units.cend())
        return *known;
    lock.unlock();
    const QString unit = HeaderReader(*this, written, target).unit();
    lock.lock();
    return *m_found->units.insert({written, target}, unit);
}

QStringList Units::otherWordsIn(const QString& written) const
{
    static const QRegularExpression word(R"(\p{L}[\p{L}\d]+)");
    static const QRegularExpression serialNumber(R"([:#] ?\d{5}|\bS/N\b)");
    static const WordList remarks("remarks in headers");
    const std::lock_guard lock(m_found->mutex);
    if (const auto known = m_found->otherWords.constFind(written); known != m_found->otherWords.cend())
        return *known;
    const QString name = normalisedName(written);
    const QString unit = inName(written, {});
    QStringList others;
    for (const QRegularExpressionMatch& match : bracketed().globalMatch(name)) {
        QString inside = plainUnit(match.captured(1));
        if (inside.contains(serialNumber))
            continue;
        takeMarks(inside);
        for (const QString& piece : isListed(inside) ? QStringList() : wordsInBrackets(inside))
            for (const QRegularExpressionMatch& one : word.globalMatch(
                     parse(piece).kind != ParsedUnit::Kind::Unknown || unit.contains(piece) ? QString() : piece))
                if (!remarks.contains(one.captured()) && !isListed(one.captured()))
                    others << one.captured();
    }
    return *m_found->otherWords.insert(written, others);
}

} // namespace cupel
