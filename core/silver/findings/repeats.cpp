#include "core/silver/findings/repeats.h"

#include "core/base/word_list.h"

#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace cupel {

namespace {

/// Takes the tables in the order in which they came.
class RepeatFinder {
public:
    explicit RepeatFinder(const Silver& silver) : m_silver(silver) {}

    /// Where nothing merges records, a table that mostly repeats an earlier one, or most of it, doubles them.
    std::optional<FindingGroup> sharedRecords(int index, const Fingerprints& prints)
    {
        std::map<int, int64_t> shared;
        for (const uint64_t print : prints.records)
            if (const int earlier = std::exchange(m_lastWithRecord.try_emplace(print, index).first->second, index);
                earlier != index)
                ++shared[earlier];
        if (shared.empty())
            return std::nullopt;
        const auto [earlier, count] = *std::ranges::max_element(shared, {}, [](const auto& one) { return one.second; });
        const int64_t size = std::min(recordsOf(index), recordsOf(earlier));
        const bool isSameFile = &m_silver.deliveryOf(earlier) == &m_silver.deliveryOf(index);

        // Records of few cells, or without a date, may be alike by chance.
        const bool hasDates = std::ranges::any_of(prints.varying, &ColumnPrint::hasDates);
        const int signs = (count >= leastTelling ? 1 : 0) + (count * 10 >= size ? 1 : 0) + (hasDates ? 1 : 0);
        const bool isSameVendor = m_silver.deliveryOf(earlier).vendor == m_silver.deliveryOf(index).vendor;
        const bool isOverlap = signs > 1 && (m_silver.bronze->table(index).width > 2 || (isSameVendor && hasDates));
        const bool isMost = count * 2 > size;
        const bool isCopy =
            count >= leastTelling && count == size && (hasDates || recordsOf(index) == recordsOf(earlier));
        if (isSameFile ? !isCopy : !isMost && !isOverlap)
            return std::nullopt;
        FindingGroup group = warningOf(earlier, tr("%1 of this file's %2 records are also in %3, which has %4 that "
                                                   "this one lacks, so they would count twice")
                                                    .arg(grouped(count), grouped(recordsOf(index)),
                                                         isSameFile ? m_silver.bronze->tables[earlier].title()
                                                                    : m_silver.deliveryOf(earlier).fileName,
                                                         grouped(recordsOf(earlier) - count)));
        if (isMost && !isSameFile && count >= leastTelling && m_silver.settings->duplicates != Duplicates::KeepAll)
            group.severity = Severity::Fatal;
        return group;
    }

    /// The same dates, the same names and little else that differs: its amounts or its row numbers are new.

    std::optional<FindingGroup> sharedColumns(int index, const Fingerprints& prints)
    {
        const auto dates = std::ranges::find_if(prints.varying, &ColumnPrint::hasDates);
        if (dates == prints.varying.end() || recordsOf(index) < leastTelling)
            return std::nullopt;
        const auto [earlier, others] = std::exchange(m_lastWithDates[dates->sum], {index, &prints});
        if (!others || m_silver.deliveryOf(earlier).vendor != m_silver.deliveryOf(index).vendor ||
            &m_silver.deliveryOf(earlier) == &m_silver.deliveryOf(index))
            return std::nullopt;
        std::vector<ColumnPrint> shared = prints.varying;
        std::erase_if(shared, [&, &theirs = others->varying](const ColumnPrint& column) {
            return std::ranges::count(theirs, column.sum, &ColumnPrint::sum) == 0;
        });
        if (shared.size() * 2 <= prints.varying.size() || std::ranges::none_of(shared, &ColumnPrint::hasWords))
            return std::nullopt;
        return warningOf(earlier, tr("This file has the same dates and names as %1, and may have the same records")
                                      .arg(m_silver.deliveryOf(earlier).fileName));
    }

    /// Nearly all the dates and amounts of the vendor's last file, with the names spelled anew. Or, within a file, the
    /// totals of the table before.
    std::optional<FindingGroup> sharedFigures(int index, const Fingerprints& prints)
    {
        const auto [earlier, others] = std::exchange(m_lastPrints[m_silver.deliveryOf(index).vendor], {index, &prints});
        const auto isAmount = [](const ColumnPrint& column) { return !column.hasDates && !column.hasWords; };
        if (others && &m_silver.deliveryOf(earlier) == &m_silver.deliveryOf(index))
            return hasTotalsOf(prints, *others) || hasTotalsOf(*others, prints)
                       ? std::optional(warningOf(earlier, tr("This table's amounts add up to the same as those of %1")
                                                              .arg(m_silver.bronze->tables[earlier].title())))
                       : std::nullopt;
        if (!others || std::ranges::none_of(prints.varying, &ColumnPrint::hasDates) ||
            std::ranges::none_of(prints.varying, isAmount))
            return std::nullopt;
        const std::unordered_set<uint64_t> known(others->figures.begin(), others->figures.end());
        const int64_t count =
            std::ranges::count_if(prints.figures, [&](uint64_t print) { return known.contains(print); });
        if (count < leastTelling || count * 10 < std::min(recordsOf(index), recordsOf(earlier)) * 9)
            return std::nullopt;
        return warningOf(earlier, tr("%1 of this file's records have the dates and numbers of records in %2")
                                      .arg(grouped(count), m_silver.deliveryOf(earlier).fileName));
    }

    /// A title or a name that says "Revised" is about the vendor's last delivery, as far as anyone can tell. Where a
    /// key merges the two, a revision may well be partial, so it must claim to replace it, or have most of it and not
    /// all.
    std::optional<FindingGroup> claimToReplace(int index)
    {
        static const QRegularExpression revision = WordList("signs of a reissue").pattern();
        static const QRegularExpression replacement = WordList("claims to replace").pattern();
        static const QRegularExpression draft = WordList("signs of a draft").pattern();
        static const QRegularExpression finished = WordList("signs of a final report").pattern();
        static const QRegularExpression version = WordList("marks of a version").pattern(R"(^[ _-]*%1\.)");
        const Delivery& delivery = m_silver.deliveryOf(index);
        const int earlier = std::exchange(m_lastOfVendor.try_emplace(delivery.vendor, index).first->second, index);
        const Delivery& last = m_silver.deliveryOf(earlier);
        if (&last == &delivery || delivery.replacesId != 0)
            return std::nullopt;
        const Issue issue = issueOf(index);
        const Issue lastIssue = issue.number > 0 ? issueOf(earlier) : Issue();
        const bool isOfOneReport = issue.number > 0 && lastIssue.number > 0 && issue.rest == lastIssue.rest;
        if (const Issue dated = isOfOneReport && issue.number == lastIssue.number ? dateOfIssue(index) : Issue();
            dated.number > 0 && dated.number < dateOfIssue(earlier).number)
            return olderThan(earlier, dated.words);
        if (isOfOneReport && issue.number < lastIssue.number)
            return olderThan(earlier, issue.words);
        // Where a key merges the two, what a whole new issue lacks would stay in gold.
        const bool lacksKey = lacksKeyInMiddle(index, earlier);
        const bool matters = !m_silver.mergesByKey() || lacksKey ||
                             (recordsOf(index) * 2 > recordsOf(earlier) && valuesOf(index) < valuesOf(earlier));
        QString claim =
            isOfOneReport && issue.number > lastIssue.number && matters ? issue.words : wordsWith(index, replacement);
        if (claim.isEmpty() && matters) {
            const QString stem = last.fileName.section('.', 0, 0);
            const bool isVersion =
                delivery.fileName.startsWith(stem) && delivery.fileName.mid(stem.size()).contains(version);
            const bool endsDraft = !wordsWith(earlier, draft).isEmpty() && wordsWith(index, draft).isEmpty();
            claim = isVersion || endsDraft || (lacksKey && delivery.fileName == last.fileName)
                        ? delivery.fileName
                        : wordsWith(index, revision);
        }
        if (const QString own = wordsWith(index, draft); claim.isEmpty() && !own.isEmpty() &&
                                                         wordsWith(earlier, draft).isEmpty() &&
                                                         !wordsWith(earlier, finished).isEmpty())
            return olderThan(earlier, own);
        if (claim.isEmpty())
            return emptiedValues(index, earlier);
        return warningOf(
            earlier,
            tr("%1 suggests that these records take the place of those of %2").arg(inQuotes(claim), last.fileName));
    }

private:
    static constexpr int64_t leastTelling = 3;

    /// Whether each of its columns of numbers adds up to what one of the other's does, and one to no round amount.
    static bool hasTotalsOf(const Fingerprints& own, const Fingerprints& other)
    {
        const auto isInOther = [&](const ColumnPrint& column) {
            return column.total == 0 || std::ranges::any_of(other.varying, [&](const ColumnPrint& theirs) {
                       return std::abs(theirs.total - column.total) < 0.001;
                   });
        };
        const auto isTelling = [](const ColumnPrint& column) {
            return std::abs(column.total) > 100 && std::abs(std::remainder(column.total, 10)) > 0.001;
        };
        return std::ranges::all_of(own.varying, isInOther) && std::ranges::any_of(own.varying, isTelling);
    }

    int64_t recordsOf(int table) const { return m_silver.bronze->table(table).recordCount; }

    int64_t valuesOf(int table) const
    {
        int64_t count = 0;
        for (const ColumnScanPtr& scan : m_silver.tables[table].columns)
            count += scan ? scan->present.count() : 0;
        return count;
    }

    /// Whether a table has most keys of an earlier one, and lacks some. A window of time that moves on lacks the first.
    bool lacksKeyInMiddle(int table, int earlier) const
    {
        const KeyScan* own = m_silver.tables[table].keys.get();
        const KeyScan* theirs = m_silver.tables[earlier].keys.get();
        if (!m_silver.mergesByKey() || !own || !theirs)
            return false;
        const uint32_t least = std::ranges::min(own->keyIds);
        Bitmap keys;
        for (const uint32_t id : own->keyIds)
            keys.set(id - least);
        const auto isKept = [&](uint32_t id) { return id >= least && keys.test(id - least); };
        const auto firstKept = std::ranges::find_if(theirs->keyIds, isKept);
        const bool lacksOnlyFirst = std::all_of(firstKept, theirs->keyIds.end(), isKept);
        const bool hasNewInItsPlace = firstKept != theirs->keyIds.begin() && firstKept != theirs->keyIds.end() &&
                                      std::ranges::count(theirs->keyIds, own->keyIds.front()) == 0;
        return std::ranges::count_if(theirs->keyIds, isKept) * 2 > recordsOf(earlier) &&
               (!lacksOnlyFirst || hasNewInItsPlace);
    }

    /// An empty cell replaces nothing, so a value stays in gold that a file with the same keys has taken back.
    std::optional<FindingGroup> emptiedValues(int table, int earlier) const
    {
        const SilverTable& own = m_silver.tables[table];
        const SilverTable& theirs = m_silver.tables[earlier];
        if (!m_silver.mergesByKey() || !own.keys || !theirs.keys || own.keys->keyIds != theirs.keys->keyIds)
            return std::nullopt;
        for (size_t column = 0; column < own.columns.size(); ++column) {
            if (!own.columns[column] || !theirs.columns[column] || !own.columns[column]->problems.empty())
                continue;
            const Bitmap& before = theirs.columns[column]->present;
            if (const int64_t count = (before - own.columns[column]->present).count();
                count > 0 && count * 2 < before.count())
                return warningOf(
                    earlier, tr("This file has the records of %1 without %2 of %3, which would stay in gold")
                                 .arg(m_silver.deliveryOf(earlier).fileName,
                                      counted(count, tr("%1 value"), tr("%1 values")), m_silver.columns[column]->name));
        }
        return std::nullopt;
    }

    /// The note of a table, or else its file's name, that has this in it; or nothing.
    QString wordsWith(int table, const QRegularExpression& pattern) const
    {
        for (const Note& note : m_silver.bronze->table(table).notes)
            if (note.text.contains(pattern))
                return note.text;
        const QString& name = m_silver.deliveryOf(table).fileName;
        return name.section('.', 0, 0).replace('_', ' ').contains(pattern) ? name : QString();
    }

    /// "Certificate 5521, issue 2".
    struct Issue {
        int number = 0;
        QString words;
        /// What tells its report from others.
        QString rest;
    };

    /// A table's notes, its fields such as `revision 2`, and its file's name.
    QStringList headingsOf(int index) const
    {
        constexpr int mostLeading = 4;
        static const QRegularExpression ofReport = WordList("names of fields of reports").pattern();
        const Table& table = m_silver.bronze->table(index);
        QStringList headings;
        for (const Note& note : table.notes)
            headings << note.text;
        for (int attribute = 0; attribute < table.width && table.recordCount > 0; ++attribute)
            if (const Attribute& field = table.attributes[attribute];
                (attribute < mostLeading || field.kind == Attribute::Kind::Field) && field.name.contains(ofReport))
                headings << QString(field.name == "number" ? "report" : field.name).replace('_', ' ') + ' ' +
                                toQString(m_silver.bronze->cursor(index, attribute).at(0).text);
        return headings << m_silver.deliveryOf(index).fileName.section('.', 0, 0).replace('_', ' ');
    }

    /// A report that gives no issue is the first.
    Issue issueOf(int table) const
    {
        static const QRegularExpression numbered =
            WordList("numbers of issues")
                .pattern(R"((?<![a-z])%1[ :#]{0,2}(\d{1,2}(?![\d.]\d)|(?<=rev|rev |rev. |issue |sion )(?-i:[A-H])\b))");
        static const QRegularExpression ofReport = WordList("numbers of reports").pattern();
        static const QRegularExpression noDigit(R"(\D)");
        static const QRegularExpression noId(R"([^A-Z\d])");
        const QStringList headings = headingsOf(table);
        const QString words = headings.filter(numbered).value(0);
        const QString report = ofReport.match(headings.filter(ofReport).value(0)).captured();
        static const QRegularExpression beforeId(R"(^.*?(?=[A-Z]{0,4}-?\d))");
        const QString rest = report.isEmpty() ? QString(words).remove(numbered).remove(noDigit)
                                              : QString(report).remove(numbered).remove(beforeId).remove(noId);
        // With nothing else that has a number, it may be that of a form or a program.
        if (rest.isEmpty())
            return {};
        if (words.isEmpty())
            return {1, report, rest};
        const QString mark = numbered.match(words).captured(1);
        return {mark.front().isLetter() ? mark.front().unicode() - 'A' + 1 : mark.toInt(), words, rest};
    }

    /// Its number is such as 20260320. A date that could be read in two ways is none.
    Issue dateOfIssue(int table) const
    {
        static const QRegularExpression dated = WordList("dates of issues").pattern(R"(\b%1[ :]+(\w.{5,18}))");
        for (const QString& heading : headingsOf(table)) {
            const std::string written = dated.match(heading).captured(1).trimmed().toStdString();
            std::string_view date = written;
            if (std::string buffer; !date.empty() && readDate(date, {}, buffer) == Problem::None)
                return {toQString(date).remove('-').toInt(), heading};
        }
        return {};
    }

    FindingGroup olderThan(int earlier, const QString& words) const
    {
        return warningOf(earlier, tr("%1 suggests that this file is older than %2, which came before it")
                                      .arg(inQuotes(words), m_silver.deliveryOf(earlier).fileName));
    }

    FindingGroup warningOf(int earlier, const QString& detail) const
    {
        return {.problem = Problem::SentTwice,
                .severity = Severity::Warning,
                .detail = detail,
                .topic = QString::number(m_silver.deliveryOf(earlier).id)};
    }

    const Silver& m_silver;
    std::unordered_map<uint64_t, int> m_lastWithRecord;
    std::map<uint64_t, std::pair<int, const Fingerprints*>> m_lastWithDates;
    std::map<QString, int> m_lastOfVendor;
    std::map<QString, std::pair<int, const Fingerprints*>> m_lastPrints;
};

} // namespace

Status addRepeats(Silver& silver, const Scope& tables)
{
    const bool countsTwice =
        tables.size() > 1 && !silver.mergesByKey() && silver.settings->duplicates != Duplicates::DropIdentical;
    RepeatFinder finder(silver);
    for (const int index : tables) {
        // Each of them must see every table. The last that finds something says the most.
        std::optional<FindingGroup> doubt = finder.claimToReplace(index);
        if (countsTwice) {
            const Result<Fingerprints>& prints =
                silver.tables[index].whole->fingerprints(*silver.bronze->store, silver.bronze->table(index));
            if (!prints)
                return Failure(prints.error());
            for (const auto& found : {finder.sharedFigures(index, *prints), finder.sharedColumns(index, *prints),
                                      finder.sharedRecords(index, *prints)})
                doubt = found ? found : doubt;
        }
        if (doubt)
            silver.tables[index].doubts.push_back(*doubt);
    }
    return {};
}

} // namespace cupel
