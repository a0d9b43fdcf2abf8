#include "core/advise/steps/long_guess.h"

#include "core/base/decimal.h"
#include "core/base/word_list.h"
#include "core/bronze/table_builder.h"
#include "core/read/layout/fields.h"
#include "core/silver/readers/source_conventions.h"
#include "core/silver/readers/source_reader.h"
#include "core/silver/scans/column_scan.h"
#include "core/silver/values/numbers.h"

namespace cupel {
namespace {

bool looksLikeResult(std::string_view text)
{
    static const WordList absent("not detected");
    static const MissingWords missing;
    return NumberEvidence().add(splitUnit(text).first) || absent.contains(text) || missing.contains(text);
}

class LongGuesser {
public:
    LongGuesser(const Bronze& bronze, int table, const RecordSample& sample)
        : m_sample(sample), m_names(bronze.table(table).slotNames()), m_units(bronze.catalog->all<UnitSpelling>()),
          m_flags(bronze.catalog->all<FlagMeaning>(), bronze.tables[table].delivery->vendor)
    {
    }

    LongGuess run()
    {
        m_value =
            firstOf(named("long value"), [&](int slot) { return m_sample.shareOf(slot, looksLikeResult) >= 0.6; });
        m_taken.set(m_value < 0 ? m_names.size() : m_value);
        m_name = take(firstOf(named("long name"), [&](int slot) { return holdsNames(slot); }));
        m_unit =
            take(firstOf(named("long unit"), [&](int slot) { return m_sample.shareOf(slot, looksLikeResult) < 0.5; }));
        const bool isNamed = m_value >= 0 && m_name >= 0;
        if (!isNamed && !findByUnits())
            return {};
        if (m_unit < 0)
            m_unit = take(firstOf(all(), [&](int slot) { return holdsUnits(slot) && follows(slot, m_name); }));
        LongGuess guess{{{m_names[m_name]}, m_names[m_value], m_names.value(m_unit)}};
        if (const int fraction = take(fractionSlot()); fraction >= 0)
            guess.form.names << m_names[fraction];
        guess.form.flag = m_names.value(m_flag = take(flagSlot()));
        guess.form.limit = m_names.value(limitSlot());
        // A wide table may have a column named Test and one named Result among its measurements.
        const auto measured = std::ranges::count_if(all(), [&](int slot) {
            return !m_units.inName(m_names[slot], {}).isEmpty() && m_sample.shareOf(slot, looksLikeResult) > 0.9;
        });
        guess.isConfident =
            isNamed && measured < 2 && (m_unit >= 0 || std::ssize(m_sample.countsOf(m_name)) * 2 <= m_sample.size);
        return guess;
    }

private:
    int take(int slot)
    {
        if (slot >= 0)
            m_taken.set(slot);
        return slot;
    }

    /// Those that have no part yet.
    std::vector<int> all() const
    {
        std::vector<int> free;
        for (int slot = 0; slot < m_names.size(); ++slot)
            if (!m_taken.test(slot))
                free.push_back(slot);
        return free;
    }

    /// Of those, the ones with such a name, the likeliest first.
    std::vector<int> named(const char* list) const
    {
        std::vector<int> found;
        for (const int slot : slotsNamed(m_names, list))
            if (!m_taken.test(slot))
                found.push_back(slot);
        return found;
    }

    static int firstOf(const std::vector<int>& candidates, const std::function<bool(int)>& fits)
    {
        const auto found = std::ranges::find_if(candidates, fits);
        return found == candidates.end() ? -1 : *found;
    }

    int64_t filledIn(int slot) const { return m_sample.size - std::ranges::count(m_sample.cells[slot], 0U); }
    bool holdsNames(int slot) const
    {
        return filledIn(slot) * 2 > m_sample.size && m_sample.shareOf(slot, isPlainDecimal) < 0.5;
    }
    bool holdsUnits(int slot) const
    {
        return m_sample.shareOf(slot, [&](std::string_view text) {
            return text.size() > 1 && std::ranges::count_if(text, isDigit) <= 3 && !isPlainDecimal(text) &&
                   m_units.isListed(toQString(text));
        }) >= 0.7;
    }

    /// Whether nearly every text of `by` always has the same one in `slot`.
    bool follows(int slot, int by) const
    {
        std::map<uint32_t, uint32_t> usual;
        int64_t others = 0;
        for (int64_t record = 0; record < m_sample.size; ++record)
            others += usual.try_emplace(m_sample.cells[by][record], m_sample.cells[slot][record]).first->second !=
                              m_sample.cells[slot][record]
                          ? 1
                          : 0;
        return others * 10 <= m_sample.size && std::ssize(usual) * 2 <= m_sample.size;
    }

    /// With names that say nothing: a column of several units, the numbers beside it, and the words that decide them.
    bool findByUnits()
    {
        m_taken = {};
        m_unit = take(firstOf(all(), [&](int slot) { return holdsUnits(slot) && m_sample.countsOf(slot).size() > 1; }));
        if (m_unit < 0)
            return false;
        const std::vector<int> limits = named("long limit");
        m_value = take(firstOf({m_unit - 1, m_unit + 1, m_unit - 2, m_unit - 3}, [&](int slot) {
            return slot >= 0 && slot < m_names.size() && std::ranges::count(limits, slot) == 0 &&
                   m_sample.shareOf(slot, looksLikeResult) >= 0.8;
        }));
        m_name = take(firstOf(all(), [&](int slot) {
            return holdsNames(slot) && m_sample.countsOf(slot).size() > 1 && follows(m_unit, slot);
        }));
        return m_value >= 0 && m_name >= 0;
    }

    /// One that is named so; or one with words for dissolved and total, both of which some one analyte has.
    int fractionSlot() const
    {
        if (const int slot = firstOf(named("long fraction"),
                                     [&](int own) {
                                         return m_sample.shareOf(own, isPlainDecimal) < 0.5 ||
                                                m_sample.countsOf(own).size() <= 2;
                                     });
            slot >= 0)
            return slot;
        static const QRegularExpression dissolved = WordList("words for dissolved").pattern("^%1$");
        static const QRegularExpression total = WordList("words for total").pattern("^%1$");
        return firstOf(all(), [&](int slot) {
            const auto shareOf = [&](const QRegularExpression& words) {
                return m_sample.shareOf(slot, [&](std::string_view text) { return toQString(text).contains(words); });
            };
            return m_sample.countsOf(slot).size() <= 4 && shareOf(dissolved) > 0 &&
                   shareOf(dissolved) + shareOf(total) > 0.95 && !follows(slot, m_name);
        });
    }

    bool isNonDetect(int slot, int64_t record) const
    {
        return slot >= 0 && m_flags.meaningOf(m_sample.at(slot, record)) == FlagEffect::NotDetected;
    }

    /// The marks that go with the zeros count the most, then known flags, and then the name.
    int flagSlot() const
    {
        const std::vector<int> byName = named("long flag");
        std::pair<double, int> best{0, -1};
        for (const int slot : all()) {
            const size_t kinds = m_sample.countsOf(slot).size();
            const double known = kinds > 30 ? 0 : m_sample.shareOf(slot, [&](std::string_view text) {
                return m_flags.meaningOf(text).has_value();
            });
            int64_t marked = 0;
            int64_t atZero = 0;
            for (int64_t record = 0; known > 0 && record < m_sample.size; ++record) {
                const std::string_view value = m_sample.at(m_value, record);
                marked += isNonDetect(slot, record) ? 1 : 0;
                atZero +=
                    isNonDetect(slot, record) && (!isPlainDecimal(value) || compareDecimals(value, "0") == 0) ? 1 : 0;
            }
            const auto rank = std::ranges::find(byName, slot);
            const bool isConstant = kinds == 1 && filledIn(slot) == m_sample.size && known == 0;
            const double ofName =
                rank == byName.end() || isConstant ? 0 : 1 / (1.0 + static_cast<double>(rank - byName.begin()));
            const double ofValues = (atZero > 0 && atZero * 2 >= marked ? 8 : 0) + (marked > 0 ? 4 : 0) + 2 * known;
            if (const double score = ofName > 0 || ofValues >= 13 ? ofName + ofValues : 0; score > best.first)
                best = {score, slot};
        }
        return best.second;
    }

    /// What the result says, less the mark that makes it a non-detect. Nothing for one that was detected.
    std::optional<std::string_view> nonDetectAt(int64_t record) const
    {
        const std::string_view text = m_sample.at(m_value, record);
        if (text.starts_with('<'))
            return trimmed(text.substr(1));
        if (isNonDetect(m_flag, record))
            return text;
        const auto [number, flag] = splitUnit(text);
        return m_flags.meaningOf(flag) == FlagEffect::NotDetected ? std::optional(number) : std::nullopt;
    }

    /// The one that the results of non-detects repeat; or else the likeliest that has values.
    int limitSlot() const
    {
        std::vector<int> candidates = named("long limit");
        std::erase_if(candidates,
                      [&](int slot) { return filledIn(slot) > 0 && m_sample.shareOf(slot, looksLikeResult) < 0.6; });
        const int repeated = firstOf(candidates, [&](int slot) {
            int64_t balance = 0;
            for (int64_t record = 0; record < m_sample.size; ++record)
                if (const std::optional<std::string_view> said = nonDetectAt(record))
                    balance += !said->empty() && *said == m_sample.at(slot, record) ? 1 : -1;
            return balance > 0;
        });
        const int filled = firstOf(candidates, [&](int slot) { return filledIn(slot) > 0; });
        return repeated >= 0 ? repeated : filled >= 0 || candidates.empty() ? filled : candidates.front();
    }

    const RecordSample& m_sample;
    QStringList m_names;
    Units m_units;
    Flags m_flags;
    Bitmap m_taken;
    int m_name = -1;
    int m_value = -1;
    int m_unit = -1;
    int m_flag = -1;
};

} // namespace

LongGuess guessLongForm(const Bronze& bronze, int table, const RecordSample& sample)
{
    return LongGuesser(bronze, table, sample).run();
}

Result<QStringList> finishedResults(const Bronze& bronze, int table, const LongForm& form)
{
    constexpr size_t mostShown = 4;
    constexpr int64_t mostTried = 500;
    const BronzeTable& source = bronze.tables[table];
    Layout layout = source.table->layout;
    layout.longForm = form;
    CUPEL_ASSIGN(const TablePtr built,
                 buildTable(*bronze.store, source.table->grid, layout, source.delivery->fileName));
    ColumnPlan plan{.type = DataType::Numeric,
                    .vendor = *bronze.catalog->vendorNamed(source.delivery->vendor),
                    .units = Shared(Units(bronze.catalog->all<UnitSpelling>())),
                    .flags = Shared(Flags(bronze.catalog->all<FlagMeaning>(), source.delivery->vendor))};
    Job job;
    CUPEL_ASSIGN(const TableScanPtr whole, scanTable(*bronze.store, *built, {}));
    std::array<QStringList, 2> shown;
    for (int attribute = built->width;
         attribute < std::min<int64_t>(std::ssize(built->attributes), built->width + 3 * mostShown); ++attribute) {
        const Attribute& measured = built->attributes[attribute];
        plan.unit = measured.unit;
        plan.sources = {{.cell = {attribute},
                         .unit = {built->parts.unit},
                         .flag = {built->parts.flag},
                         .limit = {built->parts.limit}}};
        CUPEL_ASSIGN(const auto scans, scanColumns(*bronze.store, *built, whole, std::array{Shared(plan)}, job));
        const ColumnScanPtr& scan = scans.front();
        ColumnReader reader = scan->reader(*bronze.store, *built);
        QString example;
        bool isLimit = false;
        for (const int64_t record : scan->present.first(mostTried))
            if (const Value value = reader.read(record).value;
                example.isEmpty() || (value.isCensored() && !isLimit && shown[0].empty())) {
                example = (measured.name.left(40) + " = " + toQString(value.spelled()) + ' ' + measured.unit).trimmed();
                isLimit = value.isCensored();
            }
        CUPEL_TRY(reader.status());
        shown[isLimit ? 0 : 1] << example;
    }
    QStringList all = shown[0].mid(0, 1) + shown[1] + shown[0].mid(1);
    all.removeAll(QString());
    return all.mid(0, mostShown);
}

} // namespace cupel
