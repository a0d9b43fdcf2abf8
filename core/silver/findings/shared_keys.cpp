#include "core/silver/findings/shared_keys.h"

#include "core/base/word_list.h"
#include "core/read/cell_kind.h"
#include "core/silver/findings/reissues.h"
#include "core/silver/readers/table_notes.h"

#include <unordered_map>

namespace cupel {
namespace {

struct SharedKey {
    int64_t record = 0;
    int64_t earlier = 0;
};

std::vector<SharedKey> firstSharedKeys(const KeyScan& own, const KeyScan& theirs)
{
    constexpr int64_t mostCompared = 2000;
    std::vector<SharedKey> shared;
    // Keys are numbered as they come, so most files of new records are told by their least.
    if (std::ranges::min(own.keyIds) > std::ranges::max(theirs.keyIds))
        return shared;
    std::unordered_map<uint32_t, int64_t> recordOfKey;
    for (int64_t record = 0; record < std::min(mostCompared, std::ssize(own.keyIds)); ++record)
        if (!own.unkeyed.test(record))
            recordOfKey.emplace(own.keyIds[record], record);
    for (int64_t record = 0; record < std::ssize(theirs.keyIds) && !recordOfKey.empty(); ++record)
        if (const auto found = recordOfKey.extract(theirs.keyIds[record]))
            shared.push_back({found.mapped(), record});
    return shared;
}

/// Of two numbers, or two moments as ISO 8601 has them.
bool isEarlierVersion(std::string_view own, std::string_view other)
{
    if (isPlainDecimal(own) && isPlainDecimal(other))
        return compareDecimals(own, other) < 0;
    return isIsoDate(own.substr(0, 10)) && isIsoDate(other.substr(0, 10)) && own.size() == other.size() && own < other;
}

class KeyComparison {
public:
    KeyComparison(const Silver& silver, int index, int earlier)
        : m_silver(silver), m_index(index), m_earlier(earlier), m_table(silver.bronze->table(index)),
          m_shared(firstSharedKeys(*silver.tables[index].keys, *silver.tables[earlier].keys))
    {
    }

    Result<std::optional<FindingGroup>> olderVersion() const
    {
        for (int attribute = 0; attribute < m_table.width && !m_shared.empty(); ++attribute) {
            const QString& name = m_table.attributes[attribute].name;
            const int other = isOfVersions(name) ? attributeNamed(m_silver.bronze->table(m_earlier), name) : -1;
            if (other < 0)
                continue;
            RecordCursor own = m_silver.bronze->cursor(m_index, attribute);
            RecordCursor theirs = m_silver.bronze->cursor(m_earlier, other);
            for (const auto& [record, earlier] : m_shared) {
                const std::string_view now = trimmed(own.at(record).text);
                if (const std::string_view then = trimmed(theirs.at(earlier).text); isEarlierVersion(now, then))
                    return olderThan(m_silver, m_earlier,
                                     tr("%1 %2, after %3").arg(name, toQString(now), toQString(then)));
            }
            CUPEL_TRY(own.status());
            CUPEL_TRY(theirs.status());
        }
        return std::nullopt;
    }

    /// A correction changes a date here and there. Where it is another for every key, they are other records.
    Result<std::optional<FindingGroup>> otherDates() const
    {
        for (int column = 0; column < std::ssize(m_silver.columns) && m_shared.size() > 1; ++column) {
            if (!datesRecords(m_index, column) || !datesRecords(m_earlier, column))
                continue;
            ColumnReader own = m_silver.reader(m_index, column);
            ColumnReader theirs = m_silver.reader(m_earlier, column);
            const bool allDiffer = std::ranges::all_of(m_shared, [&](const SharedKey& key) {
                const std::string_view now = own.valueAt(key.record).text.substr(0, 10);
                const std::string_view then = theirs.valueAt(key.earlier).text.substr(0, 10);
                return !now.empty() && !then.empty() && now != then;
            });
            CUPEL_TRY(own.status());
            CUPEL_TRY(theirs.status());
            if (!allDiffer)
                break;
            return FindingGroup{
                .problem = Problem::ReusedKeys,
                .column = column,
                .detail = tr("Keys of %1 come again, each with another %2")
                              .arg(m_silver.deliveryOf(m_earlier).fileName, inQuotes(m_silver.columns[column]->name))};
        }
        return std::nullopt;
    }

    /// Each file has its date in a title alone, so that the key cannot tell their records apart.
    std::optional<FindingGroup> otherTitle() const
    {
        const Note* own = m_shared.size() > 1 ? datedNoteOf(m_index) : nullptr;
        const Note* theirs = own ? datedNoteOf(m_earlier) : nullptr;
        if (!theirs || dateIn(*own) == dateIn(*theirs))
            return std::nullopt;
        return FindingGroup{
            .problem = Problem::UnreadNote,
            .detail = tr("Keys of %1 come again under %2, after %3, and take their place")
                          .arg(m_silver.deliveryOf(m_earlier).fileName, quotedNote(*own), quotedNote(*theirs)),
            .cell = own->cell};
    }

private:
    /// Its day or its month; or nothing.
    static QString dateIn(const Note& note)
    {
        static const QRegularExpression date(
            R"(\b(?:\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|(?:\d\d?\w{0,2}[ .-]+)?(\p{L}{3,9})[ ,-]+(?:\d\d?, )?20\d\d)\b)");
        for (const QRegularExpressionMatch& match : date.globalMatch(note.text))
            if (!match.hasCaptured(1) || monthNamed(match.captured(1).toStdString()) != 0)
                return match.captured();
        return {};
    }

    /// Null if gold has the dates of its records.
    const Note* datedNoteOf(int table) const
    {
        static const QRegularExpression ofStamps = WordList("words before dates that move on").pattern();
        const auto hasDates = [](const ColumnScanPtr& scan) { return scan && hasDate(scan->plan.type); };
        if (std::ranges::any_of(m_silver.tables[table].columns, hasDates))
            return nullptr;
        const std::vector<Note>& notes = m_silver.bronze->table(table).notes;
        const auto found = std::ranges::find_if(notes, [](const Note& note) {
            return !note.isAmongRecords && !dateIn(note).isEmpty() && !note.text.contains(ofStamps);
        });
        return found == notes.end() ? nullptr : &*found;
    }

    static bool isOfVersions(const QString& name)
    {
        static const NameTest test("names of columns of versions");
        return test(name);
    }

    /// It says when a thing happened, and not when it was written down.
    bool datesRecords(int table, int column) const
    {
        static const NameTest isOfStamps("names of dates that move on");
        const ColumnScanPtr& scan = m_silver.tables[table].columns[column];
        if (!scan || !hasDate(scan->plan.type) || scan->plan.sources.empty() || scan->plan.isDetail ||
            m_silver.columns[column]->isKey)
            return false;
        const QString& name = m_silver.bronze->table(table).attributes[scan->plan.sources.front().cell.attribute].name;
        return !isOfVersions(name) && !isOfStamps(name);
    }

    const Silver& m_silver;
    int m_index;
    int m_earlier;
    const Table& m_table;
    std::vector<SharedKey> m_shared;
};

} // namespace

Result<std::optional<FindingGroup>> doubtOfSharedKeys(const Silver& silver, int table, int earlier)
{
    // A report date decides which record is the later, whenever it comes.
    if (!silver.mergesByKey() || !silver.settings->reportDateColumn.isEmpty() || table == earlier ||
        !silver.tables[table].keys || !silver.tables[earlier].keys || silver.deliveryOf(table).replacesId != 0)
        return std::nullopt;
    const KeyComparison comparison(silver, table, earlier);
    CUPEL_ASSIGN(std::optional<FindingGroup> older, comparison.olderVersion());
    if (older)
        return older;
    CUPEL_ASSIGN(const std::optional<FindingGroup> dated, comparison.otherDates());
    return dated ? dated : comparison.otherTitle();
}

} // namespace cupel
