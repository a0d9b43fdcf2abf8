#include "core/bronze/deliveries.h"
#include "core/bronze/shape_edits.h"
#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/silver/values/formatting.h"
#include "core/view/asker.h"

#include <unordered_map>

namespace cupel {
namespace {

constexpr int64_t mostDeletedAtOnce = 500;

class RecordAsker : public Asker {
public:
    using Asker::Asker;

    Result<std::optional<Question>> aboutRepeat() const
    {
        const Delivery* earlier = m_silver.bronze->catalog->find<Delivery>(m_group.topic.toLongLong());
        Question question{
            m_delivery.vendor,
            tr("%1: %2. Which file counts?").arg(m_delivery.fileName, m_group.detail),
            {},
            tr("Use amend --replaces, or withdraw one, or waive sent_twice. If they only overlap, see next.")};
        if (earlier->id == m_delivery.id)
            return aboutCopiedTable();
        Delivery replacing = m_delivery;
        replacing.replacesId = earlier->id;
        if (earlier->vendor == m_delivery.vendor && earlier->receivedAt <= m_delivery.receivedAt &&
            m_delivery.replacesId == 0)
            question.answers.push_back({tr("It replaces %1").arg(earlier->fileName),
                                        [replacing](Edit& edit) { return putDelivery(edit, replacing); }});
        const Command withdraw = [own = m_delivery](Edit& edit) {
            withdrawDelivery(edit, own);
            return Status();
        };
        question.answers.insert(m_group.isOlder ? question.answers.begin() : question.answers.end(),
                                {tr("Withdraw it"), withdraw});
        question.answers.push_back({tr("Both count"), waiving(m_silver, m_index, m_group, tr("Both files count"))});
        CUPEL_ASSIGN(const std::vector<int64_t> shared, recordsAlsoIn(*earlier));
        if (!shared.empty() && std::ssize(shared) < std::min(mostDeletedAtOnce, m_table.recordCount)) {
            CUPEL_ASSIGN(const Command deleteShared, deleting(shared, tr("Also in %1").arg(earlier->fileName)));
            question.answers.insert(
                std::ssize(shared) * 2 <= m_table.recordCount && !m_group.isOlder ? question.answers.begin()
                                                                                  : question.answers.end(),
                {tr("They overlap: count the shared records once"),
                 [deleteShared, waive = waiving(m_silver, m_index, m_group, tr("The files overlap"))](Edit& edit) {
                     return waive(edit).and_then([&] { return deleteShared(edit); });
                 }});
        }
        return question;
    }

    /// One that the other file has once and this one twice counts once here.
    Result<std::vector<int64_t>> recordsAlsoIn(const Delivery& other) const
    {
        const auto printsOf = [&](int table) -> const Result<Fingerprints>& {
            return m_silver.tables[table].whole->fingerprints(*m_silver.bronze->store, m_silver.bronze->table(table));
        };
        std::vector<int64_t> shared;
        if (m_silver.mergesByKey() || !printsOf(m_index))
            return shared;
        std::unordered_map<uint64_t, int64_t> counts;
        for (const int table : m_silver.scope) {
            if (&m_silver.deliveryOf(table) != &other || m_silver.tables[table].fate != Fate::InGold)
                continue;
            if (!printsOf(table))
                return Failure(printsOf(table).error());
            for (const uint64_t print : printsOf(table)->records)
                ++counts[print];
        }
        for (int64_t record = 0; record < m_table.recordCount; ++record)
            if (counts[printsOf(m_index)->records[record]]-- > 0)
                shared.push_back(record);
        return shared;
    }

    Result<Command> deleting(std::span<const int64_t> records, const QString& reason) const
    {
        std::vector<Decision> deletions(records.size(), {.kind = DecisionKind::Deletion, .reason = reason});
        for (size_t i = 0; i < records.size(); ++i)
            CUPEL_TRY(anchor(deletions[i], m_silver, {m_index, records[i]}));
        return deciding(tr("Delete repeated records"), deletions);
    }

    Question aboutCopiedTable() const
    {
        const Command leaveOut = [bronze = m_silver.bronze, table = m_index](Edit& edit) {
            return setDataset(edit, *bronze, table, {});
        };
        return {m_delivery.vendor,
                tr("%1: %2. Is it a copy?").arg(m_silver.bronze->tables[m_index].title(), m_group.detail),
                {{tr("Leave it out"), leaveOut},
                 {tr("Both count"), waiving(m_silver, m_index, m_group, tr("Both tables count"))}},
                tr("Use assign --leave-out, or waive sent_twice.")};
    }

    /// It is asked of the first of a feed's tables that wait for a shape, and answered for all.
    Question aboutShape() const
    {
        const Bronze& bronze = *m_silver.bronze;
        Scope alike;
        for (const int other : m_silver.scope)
            if (bronze.tables[other].entry->feedId == bronze.tables[m_index].entry->feedId &&
                !bronze.table(other).layout.likelyShape.isEmpty())
                alike.push_back(other);
        const auto settling = [&](bool takesProposal) -> Command {
            return [bronze = m_silver.bronze, alike, takesProposal](Edit& edit) {
                return settleLikelyShapes(edit, *bronze, alike, takesProposal);
            };
        };
        const QString title = bronze.tables[alike.front()].title();
        return Question{m_delivery.vendor,
                        tr("%1: %2. Is that how to read it?")
                            .arg(alike.size() == 1
                                     ? title
                                     : tr("%1, and %2 more like it").arg(title, grouped(std::ssize(alike) - 1)),
                                 bronze.table(alike.front()).layout.likelyShape),
                        {{tr("Yes, reshape it"), settling(true)}, {tr("No, keep it as it is"), settling(false)}},
                        tr("If so, use layout --shape 1, and otherwise layout --as-it-is.")};
    }

    /// The filter also holds for the vendor's next files.
    Question aboutOddRecords() const
    {

        RowFilter filter{.dataset = m_silver.dataset,
                         .vendor = m_delivery.vendor,
                         .attribute = m_group.topic,
                         .argument = m_group.choices.join('|'),
                         .reason = tr("These rows are no records")};
        const auto filtering = [&](FilterAction action) -> Command {
            filter.action = action;
            return [filter](Edit& edit) {
                edit.put(filter);
                edit.setName(tr("Leave out rows by %1").arg(inQuotes(filter.attribute)));
                return Status();
            };
        };
        Question question{
            m_delivery.vendor,
            tr("%1: %2. Do those rows count?").arg(m_silver.bronze->tables[m_index].title(), m_group.detail),
            {{tr("No, leave them out"), filtering(FilterAction::LeaveOut)},
             {tr("Yes, keep them"), waiving(m_silver, m_index, m_group, tr("They are records"))}},
            tr("If not, load a row into filters. If so, waive doubtful_record.")};
        // Left out, a remark that voids a record would bring back its earlier version.
        if (const int attribute = attributeNamed(m_table, filter.attribute);
            m_silver.mergesByKey() && m_silver.scope.front() != m_index && attribute >= 0 &&
            m_silver.tables[m_index].isIgnored(attribute))
            question.answers.insert(question.answers.begin(),
                                    {tr("No, nor do earlier records of their keys"), filtering(FilterAction::Delete)});
        return question;
    }

    Result<std::optional<Question>> aboutRepeatedRun() const
    {
        const int64_t first = m_group.topic.section(' ', 0, 0).toLongLong();
        const int64_t count = m_group.topic.section(' ', 1).toLongLong();
        Question question{
            m_delivery.vendor,
            tr("%1: %2. Were they pasted twice?").arg(m_silver.bronze->tables[m_index].title(), m_group.detail),
            {},
            tr("If so, use delete-record, and otherwise waive repeated_run.")};
        if (count <= mostDeletedAtOnce) {
            CUPEL_ASSIGN(const Command deleteRun, deleting(rowRange(first, first + count), tr("Pasted twice")));
            question.answers.push_back({tr("Yes, delete them"), deleteRun});
        }
        question.answers.push_back({tr("Both count"), waiving(m_silver, m_index, m_group, tr("Both count"))});
        return question;
    }

    /// It is asked once for all of a vendor's files, later ones too.
    Question aboutReusedKeys() const
    {
        const CanonicalColumn& date = *m_silver.columns[m_group.column];
        const Decision waiver{.kind = DecisionKind::Waiver,
                              .dataset = m_silver.dataset,
                              .vendor = m_delivery.vendor,
                              .columnId = date.columnId,
                              .cause = causeOf(m_group.problem),
                              .severity = m_group.severity,
                              .reason = tr("They are corrections")};
        QStringList key;
        for (const int column : m_silver.keyColumns)
            key << m_silver.columns[column]->name;
        key << date.name;
        return {m_delivery.vendor,
                tr("A file has keys of an earlier one, each with another %1. Are they other records?")
                    .arg(inQuotes(date.name)),
                {{tr("Yes, add %1 to the key").arg(inQuotes(key.back())),
                  [key, dataset = m_silver.dataset](Edit& edit) { return setKey(edit, dataset, key); }},
                 {tr("No, they take their place"),
                  deciding(tr("Let later records take the place of earlier ones"), {waiver})}},
                tr("If so, load the column with is_key into columns. If not, waive reused_keys.")};
    }

    /// Of a sheet with nothing mapped, beside one that has the key.
    std::optional<Question> aboutIdleSheet() const
    {
        const auto hasKeyBeside = [&](int other) {
            return &m_silver.deliveryOf(other) == &m_delivery && m_silver.tables[other].keys;
        };
        const auto isMapped = [](const ColumnScanPtr& scan) { return scan && !scan->plan.sources.empty(); };
        if (m_table.grid->sheet.isEmpty() || std::ranges::any_of(m_silver.tables[m_index].columns, isMapped) ||
            std::ranges::none_of(m_silver.scope, hasKeyBeside))
            return std::nullopt;
        Question question = aboutCopiedTable();
        question.text =
            tr("%1 gives gold nothing. Does it have only notes?").arg(m_silver.bronze->tables[m_index].title());
        question.answers.pop_back();
        question.remedy = tr("If so, use assign --leave-out. If not, map its key.");
        return question;
    }

    Question aboutHiddenSheet() const
    {
        Question question = aboutCopiedTable();
        question.text = tr("In %1, the sheet %2 is hidden. Does it count?").arg(m_delivery.fileName, m_group.detail);
        question.answers.back() = {tr("Keep it"), waiving(m_silver, m_index, m_group, tr("The hidden sheet counts"))};
        question.remedy = tr("Use assign --leave-out, or waive hidden_sheet.");
        return question;
    }

    /// Of a cell that the shape may read wrongly.
    Question aboutOddLine() const
    {
        const Layout& layout = m_table.layout;
        const CellPosition cell = m_group.cell.value_or(CellPosition());
        const auto laying = [&](const Layout& changed) -> Command {
            return [bronze = m_silver.bronze, table = m_index, changed](Edit& edit) {
                return setLayout(edit, *bronze, table, changed);
            };
        };
        const bool isHeading =
            m_table.arrangement && std::ranges::count(m_table.arrangement->notes, cell, &Note::cell) > 0;
        Question question{m_delivery.vendor,
                          tr("%1: %2. %3")
                              .arg(m_silver.bronze->tables[m_index].title(), m_group.detail,
                                   isHeading ? tr("What is it?") : tr("Is that right?")),
                          {},
                          tr("Use layout, or waive %1.").arg(causeOf(m_group.problem))};
        if (isHeading) {
            Layout kept = layout;
            kept.shape.headings.exceptions << std::ranges::find(m_table.arrangement->notes, cell, &Note::cell)->text;
            question.answers.push_back({tr("A record"), laying(kept)});

            Layout without = layout;
            without.setLeftOut(layout.lineOf(cell), true);
            question.answers.push_back({tr("A note: leave it out"), laying(without)});
        }
        question.answers.push_back(
            {isHeading ? tr("A heading") : tr("Yes"), waiving(m_silver, m_index, m_group, tr("It is read rightly"))});
        return question;
    }

    /// One answer for all of the table's struck cells. A record that is struck throughout is deleted.
    Result<std::optional<Question>> aboutStruckText()
    {
        Bitmap records;
        for (const FindingGroup& group : m_silver.tables[m_index].findings)
            if (group.problem == Problem::StruckText && !group.isWaived)
                records |= group.records;
        constexpr int64_t mostAtOnce = 500;
        std::vector<Decision> decisions;
        for (const int64_t record : records.select(rowRange(0, std::min(mostAtOnce, records.count()))))
            CUPEL_TRY(addUnstriking(record, decisions));
        if (decisions.empty())
            return std::nullopt;
        return Question{m_delivery.vendor,
                        tr("%1 has struck-out text in %2. Is that text to be left out?")
                            .arg(m_delivery.fileName, counted(records.count(), tr("%1 record"), tr("%1 records"))),
                        {{tr("Yes, leave it out"), deciding(tr("Leave out struck text"), decisions)}},
                        tr("Correct each cell, or delete its record.")};
    }

private:
    Status addUnstriking(int64_t record, std::vector<Decision>& decisions) const
    {
        std::vector<Decision> corrections;
        bool isAnyLeft = false;
        for (int slot = 0; slot < m_table.width; ++slot) {
            RecordCursor cells = m_silver.bronze->cursor(m_index, slot);
            const std::string_view text = cells.at(record).text;
            CUPEL_TRY(cells.status());
            Decision decision{.kind = DecisionKind::Correction,
                              .value = withoutStruckText(toQString(text)),
                              .reason = tr("Struck out by the vendor")};
            isAnyLeft |= m_table.isOwn(slot) && !decision.value.isEmpty();
            if (hasStruckText(text) && anchor(decision, m_silver, {m_index, record, m_table.attributeAt(record, slot)}))
                corrections.push_back(decision);
        }
        if (!isAnyLeft) {
            corrections = {{.kind = DecisionKind::Deletion, .reason = tr("Struck out by the vendor")}};
            CUPEL_TRY(anchor(corrections.front(), m_silver, {m_index, record}));
        }
        decisions.insert(decisions.end(), corrections.begin(), corrections.end());
        return {};
    }
};

} // namespace

Result<std::optional<Question>> questionAboutRecords(const Silver& silver, int table, const FindingGroup& group)
{
    RecordAsker asker(silver, table, group);
    switch (group.isWaived ? Problem::None : group.problem) {
    case Problem::LikelyShape:
        return asker.aboutShape();
    case Problem::DoubtfulShape:
        return asker.aboutOddLine();
    case Problem::DoubtfulRecord:
        return group.topic.isEmpty() ? std::nullopt : std::optional(asker.aboutOddRecords());
    case Problem::RepeatedRun:
        return asker.aboutRepeatedRun();
    case Problem::ReusedKeys:
        return asker.aboutReusedKeys();
    case Problem::KeyUnmapped:
        return asker.aboutIdleSheet();
    case Problem::HiddenSheet:
        return asker.aboutHiddenSheet();
    case Problem::SentTwice:
        return asker.aboutRepeat();
    case Problem::StruckText:
        return asker.aboutStruckText();
    default:
        return std::nullopt;
    }
}

} // namespace cupel
