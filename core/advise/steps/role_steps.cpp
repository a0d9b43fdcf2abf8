#include "core/advise/steps/step_finders.h"
#include "core/base/word_list.h"
#include "core/commands/roles.h"
#include "core/read/layout/fields.h"
#include "core/silver/findings/findings.h"
#include "core/silver/findings/word_doubts.h"

namespace cupel {
namespace {

std::map<QString, Scope> tablesByVendor(const StepFinding& finding)
{
    std::map<QString, Scope> byVendor;
    for (const Scope& feed : finding.feeds())
        std::ranges::copy(feed, std::back_inserter(byVendor[finding.silver->deliveryOf(feed.front()).vendor]));
    return byVendor;
}

/// A column of sample types; or else the names of the samples, which may have marks.
std::vector<RoleSource> roleSourcesIn(const Silver& silver, int index)
{
    const Table& table = silver.bronze->table(index);
    const SilverTable& state = silver.tables[index];
    const QString& vendor = silver.deliveryOf(index).vendor;
    std::vector<RoleSource> sources;
    for (const int slot : slotsNamed(table.slotNames(), "names of sample types"))
        if (!table.attributes[slot].servesLayout && !state.companions.test(slot) &&
            (state.mappings[slot].empty() || state.feedsColumn(slot)))
            sources.push_back({{silver.dataset, vendor, table.attributes[slot].name}});
    for (const int column : silver.keyColumns)
        if (const ColumnScanPtr& scan = state.columns[column]; scan && scan->plan.type == DataType::String &&
                                                               scan->plan.sources.size() == 1 &&
                                                               !scan->plan.sources.front().find.isSet())
            sources.push_back({attributeOf(*state.mappings[scan->plan.sources.front().cell.attribute].front()), true});
    std::erase_if(sources, [&](const RoleSource& source) {
        return source.attribute.vendor != vendor || source.attribute.feedId != 0 || source.attribute.tableId != 0;
    });
    return sources;
}

/// What is not known stays without a role, so that its records wait for one.
void proposeRoles(StepFinding& finding, const Scope& tables, const RoleSource& source, std::vector<RoleValue> values)
{
    static const QRegularExpression plainMark("dup|blank|spike", QRegularExpression::CaseInsensitiveOption);
    std::erase_if(values, [&](const RoleValue& value) {
        return !value.isKnown || (source.isMarkInName && value.role == Role::Sample);
    });
    QStringList codes;
    int64_t records = 0;
    for (const RoleValue& value : values) {
        if (value.role != Role::Sample) {
            codes << value.text;
            records += value.records;
        }
    }
    NextStep step = finding.stepAbout(
        StepKind::Roles, tables, source.attribute.attribute + (source.isMarkInName ? codes.join('\n') : QString()));
    step.isConfident = !source.isMarkInName || codes.filter(plainMark).size() == codes.size();
    step.summary =
        codes.isEmpty()
            ? tr("%1 says that these are ordinary samples. Any other type in a later file will be asked about.")
                  .arg(source.attribute.attribute)
            : tr("%1 like QC, going by %2: %3.")
                  .arg(counted(records, tr("%1 row looks"), tr("%1 rows look")), source.attribute.attribute,
                       someOf(codes, 8));
    step.answers = {{codes.isEmpty() ? tr("Use it") : tr("Set apart"),
                     [source, values](Edit& edit) { return setRoles(edit, source, values); }}};
    if (finding.add(step))
        finding.claimed.insert({step.vendor, source.isMarkInName ? QString() : source.attribute.attribute});
}

Status askAboutRoles(StepFinding& finding, const Scope& tables)
{
    const Silver& silver = *finding.silver;
    const auto hasUnknown = [&](int table) {
        return std::ranges::any_of(silver.tables[table].findings, [](const FindingGroup& group) {
            return group.problem == problemOf(knownRoleRule) && !group.isWaived;
        });
    };
    const QString& vendor = silver.deliveryOf(tables.front()).vendor;
    CUPEL_ASSIGN(const std::optional<RoleSource> source, likelyRoleSource(silver, vendor, finding.job));
    if (!source || (!source->isMarkInName && std::ranges::none_of(tables, hasUnknown)))
        return {};
    std::vector<RoleValue> values = roleValuesIn(silver, *source, finding.job).value_or(std::vector<RoleValue>());
    const ColumnPlan& plan =
        silver.rolesOf(*std::ranges::find_if(tables, [&](int table) { return silver.rolesOf(table); }))->plan;
    const auto isNew = [&](const RoleValue& value) {
        return !roleNamed(value.text.toStdString()) &&
               !(plan.valueMap && plan.valueMap->find(value.text.toStdString())) &&
               (!source->isMarkInName || value.role != Role::Sample);
    };
    if (std::ranges::any_of(values, [&](const RoleValue& value) { return isNew(value) && value.isKnown; })) {
        proposeRoles(finding, tables, *source, values);
        return {};
    }
    std::erase_if(values, std::not_fn(isNew));
    for (const RoleValue& value : values) {
        NextStep step = finding.stepAbout(StepKind::Roles, tables, value.text);
        step.summary = tr("%1 %2 in %3. What are they?")
                           .arg(counted(value.records, tr("%1 row has"), tr("%1 rows have")), inQuotes(value.text),
                                source->attribute.attribute);
        for (const Role role : allOf<Role>())
            step.answers.push_back({labelOf(role), [column = *silver.columns[silver.roleColumn], vendor,
                                                    chosen = RoleValue{value.text, role}](Edit& edit) {
                                        setRole(edit, column, vendor, chosen);
                                        return Status();
                                    }});
        finding.add(std::move(step));
    }
    return {};
}

std::optional<FlagEffect> usualMeaningOf(const QString& flag)
{
    static const WordList lines("usual flags");
    for (const QString& line : lines.entries())
        if (itemsOf(line.section(':', 1)).contains(flag, Qt::CaseInsensitive))
            return enumNamed<FlagEffect>(line.section(':', 0, 0));
    return std::nullopt;
}

} // namespace

Status findRoles(StepFinding& finding)
{
    const Silver& silver = *finding.silver;
    for (const auto& [vendor, tables] : tablesByVendor(finding)) {
        if (std::ranges::any_of(tables, [&](int table) {
                return silver.rolesOf(table) && !silver.rolesOf(table)->plan.sources.empty();
            })) {
            CUPEL_TRY(askAboutRoles(finding, tables));
            continue;
        }
        const bool isLong = finding.bronze.table(tables.front()).layout.longForm.isSet();
        for (const RoleSource& source : roleSourcesIn(silver, tables.front())) {
            const std::vector<RoleValue> values =
                roleValuesIn(silver, source, finding.job).value_or(std::vector<RoleValue>());
            int64_t balance = 0;
            for (const RoleValue& value : values)
                balance += value.isKnown ? value.records : -value.records;
            const bool hasQc =
                std::ranges::any_of(values, [](const RoleValue& value) { return value.role != Role::Sample; });
            if (balance > 0 && (hasQc || (isLong && !source.isMarkInName))) {
                proposeRoles(finding, tables, source, values);
                break;
            }
        }
    }
    return finding.job.failIfCancelled();
}

Status findUsualFlags(StepFinding& finding)
{
    constexpr int64_t mostRead = 200;
    for (const auto& [vendor, tables] : tablesByVendor(finding)) {
        std::map<QString, FlagEffect> meanings;
        for (const int table : tables) {
            FindingReader reader(*finding.silver, table);
            for (const FindingGroup& group : finding.silver->tables[table].findings) {
                // Beside money, an H or a D is a credit or a debit.
                const ColumnScan* scan = group.problem == Problem::UnknownFlag && !group.isWaived
                                             ? finding.silver->tables[table].columns[group.column].get()
                                             : nullptr;
                const bool isOfResults =
                    scan && !scan->plan.sources.empty() && !holdsMoney(*scan, finding.silver->bronze->table(table));
                const int64_t count = isOfResults ? std::min(mostRead, group.count) : 0;
                for (const int64_t record : group.records.select(rowRange(0, count))) {
                    CUPEL_ASSIGN(const Finding one, reader.read(group, record));
                    if (const std::optional<FlagEffect> meaning = usualMeaningOf(one.flag))
                        meanings[one.flag.toUpper()] = *meaning;
                }
            }
        }
        if (meanings.empty())
            continue;
        QStringList parts;
        for (const auto& [flag, meaning] : meanings)
            parts << flag + " (" + labelOf(meaning).toLower() + ')';
        NextStep step = finding.stepAbout(StepKind::Flags, tables, parts.join('\n'));
        step.isConfident = true;
        step.summary = tr("These are usual flags: %1.").arg(someOf(parts));
        step.answers = {{tr("Use them"), [meanings, own = vendor](Edit& edit) {
                             for (const auto& [flag, meaning] : meanings)
                                 edit.put(FlagMeaning{.vendor = own, .flag = flag, .meaning = meaning});
                             edit.setName(tr("Explain the usual flags of %1").arg(own));
                             return Status();
                         }}};
        finding.add(std::move(step));
    }
    return {};
}

} // namespace cupel
