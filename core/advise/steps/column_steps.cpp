#include "core/advise/spellings/column_spellings.h"
#include "core/advise/steps/step_finders.h"
#include "core/catalog/categories.h"
#include "core/catalog/references.h"
#include "core/commands/validation.h"
#include "core/read/layout/fields.h"

namespace cupel {
namespace {

/// Past this, only a column whose spellings were matched before is looked at unasked.
constexpr int64_t mostRecordsUnasked = 200'000;

QStringList changesAmong(const std::vector<Spelling>& spellings)
{
    QStringList changes;
    for (const Spelling& one : spellings)
        changes << (one.isChanged() ? inQuotes(one.value) + " → " + inQuotes(one.proposed) : inQuotes(one.value));
    return changes;
}

class ColumnAdviser {
public:
    ColumnAdviser(StepFinding& finding, int column)
        : m_finding(finding), m_silver(*finding.silver), m_catalog(*finding.bronze.catalog), m_index(column),
          m_column(*m_silver.columns[column])
    {
    }

    Status adviseOnText()
    {
        const bool wasMatched = std::ranges::any_of(m_catalog.all<ValueMapEntry>(), [&](const ValueMapEntry& entry) {
            return entry.dataset == m_column.dataset && entry.columnId == m_column.columnId && entry.vendor.isEmpty() &&
                   entry.from == entry.to;
        });
        const bool hasList = !listOf(m_catalog, m_column).empty();
        const bool isRemark =
            m_column.category == "remark" || !slotsNamed({m_column.name}, "names of free text").empty();
        if (!wasMatched && !hasList && (isRemark || m_silver.records.total() > mostRecordsUnasked))
            return {};
        const std::vector<Spelling> all =
            proposeSpellings(m_silver, m_index, {}, m_finding.job).value_or(std::vector<Spelling>());
        CUPEL_TRY(m_finding.job.failIfCancelled());
        if (!hasList) {
            CUPEL_ASSIGN(const bool waits, proposeReference(all));
            if (waits)
                return {};
        }
        std::vector<Spelling> sure;
        std::vector<Spelling> unsure;
        std::vector<Spelling> fresh;
        for (const Spelling& one : all)
            if (!one.isSettled && !(hasList && one.proposed == one.value))
                (!one.isChanged() ? fresh : one.isConfident ? sure : unsure).push_back(one);
        if (wasMatched || hasList) {
            add(sure, true, tr("%1 spelling of %2 is clear"), tr("%1 spellings of %2 are clear"), tr("Merge them"),
                sure);
            add(unsure, false, tr("%1 spelling of %2 may be a known one"), tr("%1 spellings of %2 may be known ones"),
                tr("Merge them"), unsure);
            add(fresh, false, tr("%1 value of %2 is new"), tr("%1 values of %2 are new"),
                hasList ? QString() : tr("Keep them"), fresh);
        } else if (!sure.empty()) {
            add(sure, false, tr("%1 value of %2 is another spelling of a commoner one"),
                tr("%1 values of %2 are other spellings of commoner ones"), tr("Merge them"), sureAmong(all));
        } else {
            // Unasked, only a rare spelling beside a common one is worth a question.
            QHash<QString, int64_t> counts;
            for (const Spelling& one : all)
                counts[one.value] = one.count;
            std::erase_if(unsure, [&](const Spelling& one) {
                return one.count * 3 > counts.value(one.proposed) || one.value.count(' ') != one.proposed.count(' ');
            });
            add(unsure, false, tr("%1 value of %2 may be a slip of the pen"),
                tr("%1 values of %2 may be slips of the pen"), tr("Merge them"), unsure);
        }
        return {};
    }

    /// Of a column that nearly every record of many fills.
    void adviseOnGaps()
    {
        constexpr int64_t fewestRecords = 100;
        int64_t records = 0;
        int64_t empty = 0;
        for (const Scope& feed : m_finding.feeds()) {
            for (const int table : feed) {
                const SilverTable& state = m_silver.tables[table];
                if (!state.columns[m_index] || state.fate != Fate::InGold)
                    continue;
                const Bitmap leftOut = state.deleted | state.filtered | state.setApart;
                records += m_finding.bronze.table(table).recordCount - leftOut.count();
                empty += m_finding.bronze.table(table).recordCount -
                         (state.columns[m_index]->present.whole() | leftOut).count();
            }
        }
        if (records < fewestRecords || empty == 0 || empty * 50 > records)
            return;
        CanonicalColumn required = m_column;
        required.isRequired = true;
        m_finding.add({StepKind::Required,
                       false,
                       {},
                       {},
                       tr("All but %1 of %2 records have a %3. If it is required, those wait until they have one.")
                           .arg(grouped(empty), grouped(records), m_column.name),
                       {{tr("Require it"),
                         [required](Edit& edit) { return saveColumn(edit, required).map([](const QString&) {}); }}},
                       m_column.columnId,
                       -1,
                       m_index});
    }

private:
    void add(const std::vector<Spelling>& shown, bool isConfident, const QString& one, const QString& many,
             const QString& label, const std::vector<Spelling>& saved)
    {
        if (shown.empty())
            return;
        const QStringList changes = changesAmong(shown);
        NextStep step{StepKind::Spellings,
                      isConfident,
                      {},
                      {},
                      (shown.size() == 1 ? one : many).arg(grouped(std::ssize(shown)), m_column.name) + ": " +
                          someOf(changes, 3) + '.',
                      {},
                      m_column.columnId + changes.join('\n'),
                      -1,
                      m_index};
        if (!label.isEmpty())
            step.answers.push_back({label, [column = m_column, saved](Edit& edit) {
                                        saveSpellings(edit, column, saved);
                                        return Status();
                                    }});
        m_finding.add(std::move(step));
    }

    /// Whether it has proposed a reference table that has most of the column's values.
    Result<bool> proposeReference(const std::vector<Spelling>& spellings)
    {
        constexpr size_t mostTried = 300;
        QStringList references = referenceNames(m_catalog);
        references.sort();
        for (const QString& reference : references) {
            std::vector<Spelling> trial;
            for (const Spelling& one : std::span(spellings).first(std::min(mostTried, spellings.size())))
                trial.push_back({one.value, one.count});
            CUPEL_ASSIGN(const std::vector<ListEntry> entries, entriesOf(m_catalog, reference));
            CUPEL_TRY(matchSpellings(trial, entries, m_finding.job));
            const auto found = std::ranges::count_if(trial, &Spelling::isConfident);
            if (found < 2 || found * 2 < std::ssize(trial))
                continue;
            const Rule rule{
                .dataset = m_column.dataset, .columnId = m_column.columnId, .kind = "lookup", .argument = reference};
            return m_finding.add(
                {StepKind::Reference,
                 false,
                 {},
                 {},
                 tr("%1 of %2 values of %3 are in the reference table %4. Checked against it, a record with any other "
                    "waits for you.")
                     .arg(grouped(found), grouped(std::ssize(trial)), m_column.name, inQuotes(reference)),
                 {{tr("Check against it"),
                   [rule](Edit& edit) {
                       edit.put(rule);
                       edit.setName(tr("Check against %1").arg(inQuotes(rule.argument)));
                       return Status();
                   }}},
                 m_column.columnId + '\n' + reference,
                 -1,
                 m_index});
        }
        return false;
    }

    StepFinding& m_finding;
    const Silver& m_silver;
    const Catalog& m_catalog;
    int m_index;
    const CanonicalColumn& m_column;
};

} // namespace

Status findColumnSteps(StepFinding& finding)
{
    const Silver& silver = *finding.silver;
    for (int index = 0; index < std::ssize(silver.columns); ++index) {
        const CanonicalColumn& column = *silver.columns[index];
        if (!describesSample(column) || !column.formula.isEmpty())
            continue;
        ColumnAdviser adviser(finding, index);
        CUPEL_TRY(column.type == DataType::String ? adviser.adviseOnText() : Status());
        if ((column.isKey || hasDate(column.type)) && !column.isRequired && !silver.rule(requiredRule, column.columnId))
            adviser.adviseOnGaps();
    }
    return {};
}

} // namespace cupel
