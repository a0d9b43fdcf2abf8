#include "core/silver/findings/reissues.h"

#include "core/base/word_list.h"

namespace cupel {
namespace {

class ReissueFinder {
public:
    explicit ReissueFinder(const Silver& silver) : m_silver(silver) {}

    /// A title or a name that says "Revised" is about the vendor's last delivery, as far as anyone can tell. Where a
    /// key merges the two, a revision may well be partial, so it must claim to replace it, or have most of it and not
    /// all.
    std::optional<FindingGroup> claimToReplace(int index, int earlier) const
    {
        static const QRegularExpression revision = WordList("signs of a reissue").pattern();
        static const QRegularExpression replacement = WordList("claims to replace").pattern();
        static const QRegularExpression running = WordList("signs of running totals").pattern();
        static const QRegularExpression draft = WordList("signs of a draft").pattern();
        static const QRegularExpression finished = WordList("signs of a final report").pattern();
        static const QRegularExpression version = WordList("marks of a version").pattern(R"(^[ _-]*%1\.)");
        const Delivery& delivery = m_silver.deliveryOf(index);
        const Delivery& last = m_silver.deliveryOf(earlier);
        if (&last == &delivery || delivery.replacesId != 0)
            return std::nullopt;
        const Issue issue = issueOf(index);
        const Issue lastIssue = issue.number > 0 ? issueOf(earlier) : Issue();
        const bool areNumberedAlike = issue.number > 0 && lastIssue.number > 0 && issue.rest == lastIssue.rest;
        // With nothing else that has a number, it may be the version of a form or a program.
        const bool isOfOneReport = areNumberedAlike && !issue.rest.isEmpty();
        const bool isOfOneIssue = isOfOneReport && issue.number == lastIssue.number;
        if (const Issue dated =
                isOfOneIssue || (!isOfOneReport && startsWithKeyOf(index, earlier)) ? dateOfIssue(index) : Issue();
            dated.number > 0 && dated.number < dateOfIssue(earlier).number)
            return olderThan(m_silver, earlier, dated.words);
        if (areNumberedAlike && issue.number < lastIssue.number && (isOfOneReport || startsWithKeyOf(index, earlier)))
            return olderThan(m_silver, earlier, issue.words);
        // Where a key merges the two, what a whole new issue lacks would stay in gold.
        const bool lacksKey = lacksKeyInMiddle(index, earlier);
        const bool matters = !m_silver.mergesByKey() || lacksKey ||
                             (recordsOf(index) * 2 > recordsOf(earlier) && startsWithKeyOf(index, earlier) &&
                              valuesOf(index) < valuesOf(earlier));
        QString claim = wordsWith(index, replacement, earlier);
        if (claim.isEmpty() && (isOfOneIssue ? lacksKey : isOfOneReport && matters))
            claim = issue.words;
        if (claim.isEmpty() && matters) {
            const QString stem = last.fileName.section('.', 0, 0);
            const bool isVersion =
                delivery.fileName.startsWith(stem) && delivery.fileName.mid(stem.size()).contains(version);
            const bool endsDraft = !wordsWith(earlier, draft).isEmpty() && wordsWith(index, draft).isEmpty();
            claim = isVersion || endsDraft || (lacksKey && delivery.fileName == last.fileName)
                        ? delivery.fileName
                        : wordsWith(index, revision, earlier);
        }
        if (claim.isEmpty() && !m_silver.mergesByKey() && !wordsWith(earlier, running).isEmpty())
            claim = wordsWith(index, running);
        if (const QString own = wordsWith(index, draft); claim.isEmpty() && !own.isEmpty() &&
                                                         wordsWith(earlier, draft).isEmpty() &&
                                                         !wordsWith(earlier, finished).isEmpty())
            return olderThan(m_silver, earlier, own);
        if (const QString status = claim.isEmpty() && startsWithKeyOf(index, earlier) ? statusOf(index) : QString();
            status.contains(draft) && statusOf(earlier).contains(finished))
            return olderThan(m_silver, earlier, status);
        if (claim.isEmpty())
            return emptiedValues(index, earlier);
        return sentTwice(
            m_silver, earlier,
            tr("%1 suggests that these records take the place of those of %2").arg(inQuotes(claim), last.fileName));
    }

private:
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
                                      !startsWithKeyOf(table, earlier);
        return std::ranges::count_if(theirs->keyIds, isKept) * 2 > recordsOf(earlier) &&
               (!lacksOnlyFirst || hasNewInItsPlace);
    }

    /// That of its first record; empty if it has no column for it.
    QString statusOf(int index) const
    {
        static const NameTest isOfStatuses("names of statuses");
        const Table& table = m_silver.bronze->table(index);
        for (int attribute = 0; attribute < table.width; ++attribute)
            if (isOfStatuses(table.attributes[attribute].name))
                return toQString(m_silver.bronze->cursor(index, attribute).at(0).text);
        return {};
    }

    bool startsWithKeyOf(int table, int earlier) const
    {
        const KeyScanPtr& own = m_silver.tables[table].keys;
        const KeyScanPtr& theirs = m_silver.tables[earlier].keys;
        return own && theirs && std::ranges::count(theirs->keyIds, own->keyIds.front()) > 0;
    }

    /// An empty cell replaces nothing, so a value stays in gold that a file with the same keys has taken back.
    std::optional<FindingGroup> emptiedValues(int table, int earlier) const
    {
        const SilverTable& own = m_silver.tables[table];
        const SilverTable& theirs = m_silver.tables[earlier];
        if (!m_silver.mergesByKey() || !own.keys || !theirs.keys || own.keys->keyIds != theirs.keys->keyIds)
            return std::nullopt;
        for (size_t column = 0; column < own.columns.size(); ++column) {
            if (!own.columns[column] || !theirs.columns[column])
                continue;
            const Bitmap before = theirs.columns[column]->present.whole();
            if (const int64_t count = (before - own.columns[column]->present.whole()).count();
                count > 0 && count * 2 < before.count())
                return sentTwice(m_silver, earlier,
                                 tr("This file has the records of %1 without %2 of %3, which would stay in gold")
                                     .arg(m_silver.deliveryOf(earlier).fileName,
                                          counted(count, tr("%1 value"), tr("%1 values")),
                                          m_silver.columns[column]->name));
        }
        return std::nullopt;
    }

    /// The note of a table, or else its file's name, that has this in it; or nothing. A note that the `earlier` table
    /// has too is small print.
    QString wordsWith(int table, const QRegularExpression& pattern, int earlier = -1) const
    {
        for (const Note& note : m_silver.bronze->table(table).notes)
            if (note.text.contains(pattern) &&
                (earlier < 0 || std::ranges::count(m_silver.bronze->table(earlier).notes, note.text, &Note::text) == 0))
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
        static const QRegularExpression beforeId(R"(^.*?(?=[A-Z]{0,4}-?\d))");
        const QStringList headings = headingsOf(table);
        const QString words = headings.filter(numbered).value(0);
        const QString report = ofReport.match(headings.filter(ofReport).value(0)).captured();
        const QString rest = report.isEmpty() ? QString(words).remove(numbered).remove(noDigit)
                                              : QString(report).remove(numbered).remove(beforeId).remove(noId);
        if (words.isEmpty())
            return {rest.isEmpty() ? 0 : 1, report, rest};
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

    const Silver& m_silver;
};

} // namespace

std::optional<FindingGroup> doubtOfReissue(const Silver& silver, int table, int earlier)
{
    return ReissueFinder(silver).claimToReplace(table, earlier);
}

std::optional<FindingGroup> doubtOfOldSheet(const Silver& silver, int table)
{
    static const QRegularExpression old = WordList("names of old sheets").pattern();
    const QString& sheet = silver.bronze->table(table).grid->sheet;
    const auto isOfSameFile = [&](int other) {
        return std::ranges::binary_search(silver.scope, other) &&
               &silver.deliveryOf(other) == &silver.deliveryOf(table);
    };
    if (sheet.isEmpty() || !sheet.contains(old) || !(isOfSameFile(table - 1) || isOfSameFile(table + 1)))
        return std::nullopt;
    return sentTwice(silver, table, tr("The name %1 suggests that this sheet no longer counts").arg(inQuotes(sheet)));
}

FindingGroup olderThan(const Silver& silver, int earlier, const QString& words)
{
    FindingGroup doubt = sentTwice(silver, earlier,
                                   tr("%1 suggests that this file is older than %2, which came before it")
                                       .arg(inQuotes(words), silver.deliveryOf(earlier).fileName));
    doubt.isOlder = true;
    return doubt;
}

FindingGroup sentTwice(const Silver& silver, int earlier, const QString& detail)
{
    return {.problem = Problem::SentTwice,
            .severity = Severity::Warning,
            .detail = detail,
            .topic = QString::number(silver.deliveryOf(earlier).id)};
}

} // namespace cupel
