#include "core/advise/steps/step_finders.h"
#include "core/base/decimal.h"
#include "core/catalog/categories.h"
#include "core/commands/bulk_edits.h"

#include "core/read/layout/fields.h"

namespace cupel {
namespace {

Command placing(const std::vector<NewMapping>& placements, const QString& name)
{
    return [placements, name](Edit& edit) -> Status {
        CUPEL_TRY(placeAttributes(edit, placements, Namesakes::OfTheSameKind));
        edit.setName(name);
        return {};
    };
}

bool isNamed(const BoardEntry& entry, const char* list)
{
    return !slotsNamed({entry.ref.attribute}, list).empty();
}

/// What the unmapped attributes of one vendor should become.
struct VendorPlan {
    Scope tables;
    std::vector<NewMapping> details;
    std::vector<NewMapping> analytes;
    std::vector<NewMapping> others;
    /// New columns that a steward should look at first.
    std::vector<NewMapping> unsure;
    std::vector<AttributeRef> ignored;
};

class MappingPlanner {
public:
    MappingPlanner(StepFinding& finding, const std::vector<Suggestion>& suggestions)
        : m_finding(finding), m_silver(*finding.silver)
    {
        for (const Suggestion& suggestion : suggestions)
            m_suggestions[{suggestion.from.vendor, suggestion.from.attribute}] = &suggestion;
        m_isBlank = std::ranges::all_of(
            m_silver.columns, [](const CanonicalColumn* column) { return column->isKey || !isInWideGold(*column); });
    }

    Status run()
    {
        for (const BoardEntry& entry : boardEntries(m_silver, m_finding.settledTables()))
            if (entry.state == MappingState::Unmapped &&
                !m_finding.claimed.contains({entry.ref.vendor, entry.ref.attribute}))
                CUPEL_TRY(place(entry));
        addSuggested();
        for (const auto& [vendor, plan] : m_plans)
            addPlan(plan);
        addUnsure();
        return {};
    }

private:
    /// How a long table's attribute goes with its samples.
    struct Spread {
        bool isOfOrdinary = false;
        bool variesInSample = false;
        bool isConstant = true;
        /// It has one value for all the samples of a file, of which there are several.
        bool isOfFile = true;
        bool areAllDecimals = true;
    };

    Result<Spread> spreadOf(const BoardEntry& entry)
    {
        constexpr size_t mostTables = 3;
        Spread spread;
        std::string only;
        for (const auto& [table, attribute] :
             std::span(entry.occurrences).last(std::min(mostTables, entry.occurrences.size()))) {
            CUPEL_ASSIGN(const RecordSample* sample, m_finding.sampleOf(table));
            const SilverTable& state = m_silver.tables[table];
            const Table& cells = m_finding.bronze.table(table);
            std::map<uint32_t, uint32_t> ofKey;
            QSet<uint32_t> inFile;
            for (int64_t record = 0; record < sample->size; ++record) {
                const uint32_t id = cells.attributeAt(record, cells.slotOf(attribute)) == attribute
                                        ? sample->cells[cells.slotOf(attribute)][record]
                                        : 0;
                spread.areAllDecimals &= id == 0 || isPlainDecimal(sample->texts[id]);
                if (id == 0 || m_silver.roleOf(table, record) != Role::Sample)
                    continue;
                only = std::exchange(spread.isOfOrdinary, true) ? only : sample->texts[id];
                spread.isConstant &= sample->texts[id] == only;
                inFile << id;
                spread.variesInSample |=
                    state.keys && ofKey.try_emplace(state.keys->keyIds[record], id).first->second != id;
            }
            spread.isOfFile &= inFile.size() == 1 && ofKey.size() > 2;
        }
        return spread;
    }

    /// The first that is plausible, and that no other attribute of the table feeds.
    const Candidate* candidateFor(const BoardEntry& entry) const
    {
        const auto found = m_suggestions.find({entry.ref.vendor, entry.ref.attribute});
        if (found == m_suggestions.end())
            return nullptr;
        const Candidate& first = found->second->candidates.front();
        const auto isFed = [&](const Occurrence& one) {
            return m_silver.tables[one.table].columns[m_silver.columnIndex(first.columnId)] != nullptr;
        };
        return first.isConfident || (first.score >= plausibleScore && !std::ranges::all_of(entry.occurrences, isFed))
                   ? &first
                   : nullptr;
    }

    const CanonicalColumn& columnOf(const Candidate& candidate) const
    {
        return *m_silver.columns[m_silver.columnIndex(candidate.columnId)];
    }

    void suggestFor(const BoardEntry& entry, const Candidate& candidate)
    {
        if (candidate.isConfident)
            m_sure[entry.ref.vendor].push_back(*m_suggestions.at({entry.ref.vendor, entry.ref.attribute}));
        else
            m_likely[m_silver.columnIndex(candidate.columnId)].push_back(entry);
    }

    Status place(const BoardEntry& entry)
    {
        const auto [index, attribute] = entry.occurrences.back();
        const Table& table = m_finding.bronze.table(index);
        const bool isResult = table.attributes[attribute].kind == Attribute::Kind::Measured;
        const Candidate* candidate = candidateFor(entry);
        if (entry.filled == 0 && !isResult)
            return {};
        VendorPlan& plan = m_plans[entry.ref.vendor];
        for (const Occurrence& occurrence : entry.occurrences)
            plan.tables.push_back(occurrence.table);
        if (table.layout.longForm.isSet() && !isResult && !(candidate && columnOf(*candidate).isKey))
            return placeBesideResults(entry, candidate, plan);
        if (candidate) {
            suggestFor(entry, *candidate);
            return {};
        }
        CUPEL_ASSIGN(const CanonicalColumn column, newColumnFor(m_finding.bronze, entry));
        if (isResult)
            return placeAnalyte(entry, column, plan);
        (m_isBlank && !table.attributes[attribute].isBeyondHeader ? plan.others : plan.unsure)
            .push_back({entry.ref, column});
        return {};
    }

    /// Results without a name matter only if an ordinary sample has one.
    Status placeNameless(const BoardEntry& entry, const CanonicalColumn& column, VendorPlan& plan)
    {
        CUPEL_ASSIGN(const Spread spread, spreadOf(entry));
        spread.isOfOrdinary ? plan.unsure.push_back({entry.ref, column}) : plan.ignored.push_back(entry.ref);
        return {};
    }

    Status placeAnalyte(const BoardEntry& entry, CanonicalColumn column, VendorPlan& plan)
    {
        const Occurrence& last = entry.occurrences.back();
        CUPEL_ASSIGN(Analyte analyte, analyteOf(m_finding.bronze, last));
        if (std::ranges::none_of(analyte.name, [](QChar c) { return c.isLetterOrNumber(); }))
            return placeNameless(entry, column, plan);
        const std::vector<Attribute>& all = m_finding.bronze.table(last.table).attributes;
        if (analyte.fraction == Analyte::Fraction::Total && std::ranges::count_if(all, [&](const Attribute& other) {
                                                                return other.name.startsWith(analyte.name + ' ') ||
                                                                       other.name == analyte.name;
                                                            }) == 1)
            analyte.fraction = Analyte::Fraction::Unstated;
        column.name = columnNameFor(analyte.spelled());
        column.category = "measurement";
        CUPEL_ASSIGN(const AttributePreview look, previewAttribute(m_finding.bronze, entry));
        if (entry.filled == 0 || !look.unit.isEmpty()) {
            column.type = DataType::Numeric;
            column.unit = look.unit.isEmpty() ? all[last.attribute].unit : look.unit;
        }
        plan.analytes.push_back({entry.ref, column, true});
        return {};
    }

    /// The column for a detail that the checks or most readers have a use for.
    std::optional<CanonicalColumn> usualDetailFor(const BoardEntry& entry, CanonicalColumn column,
                                                  const VendorPlan& plan) const
    {
        const Catalog& catalog = *m_finding.bronze.catalog;
        column.name = entry.ref.attribute;
        column.category = detailCategory;
        const DetailUse use = useOf(catalog, column);
        const bool isMethod = isNamed(entry, "names of methods");
        if ((use == DetailUse::None || use == DetailUse::Limit) && !isMethod)
            return std::nullopt;
        column.name = isMethod ? "method" : nameOf(use);
        column.type = use == DetailUse::Analysed           ? DataType::Timestamp
                      : isMethod || use < DetailUse::Limit ? DataType::String
                                                           : column.type;
        for (const CanonicalColumn* known : m_silver.columns)
            if (isDetail(*known) && (isMethod ? known->name == column.name : useOf(catalog, *known) == use))
                column = *known;
        if (const CanonicalColumn* other = catalog.columnCalled(column.dataset, column.name);
            other && !isDetail(*other))
            column.name = columnNameFor(entry.ref.attribute);
        const int index = m_silver.columnIndex(column.columnId);
        const bool isTaken =
            (index >= 0 && m_silver.tables[entry.occurrences.back().table].columns[index]) ||
            std::ranges::any_of(plan.details, [&](const NewMapping& one) { return one.column.name == column.name; });
        return isTaken ? std::nullopt : std::optional(column);
    }

    /// Whether other tables fill a column of this type that this table does not, so that a new one may be its double.
    bool othersHaveOneLike(const CanonicalColumn& column, int table) const
    {
        for (size_t index = 0; index < m_silver.columns.size(); ++index) {
            const auto fills = [&](int one) { return m_silver.tables[one].columns[index] != nullptr; };
            const CanonicalColumn& known = *m_silver.columns[index];
            if (known.type == column.type && describesSample(known) && !fills(table) &&
                std::ranges::any_of(m_silver.scope, fills))
                return true;
        }
        return false;
    }

    /// Until the key tells the samples apart, nothing says what belongs to a sample and what to a result.
    Status placeBesideResults(const BoardEntry& entry, const Candidate* candidate, VendorPlan& plan)
    {
        const auto [table, attribute] = entry.occurrences.back();
        CUPEL_ASSIGN(const bool collides, m_finding.hasCollisions(table));
        if (!m_finding.hasKey(table) || collides)
            return {};
        CUPEL_ASSIGN(const Spread spread, spreadOf(entry));
        CUPEL_ASSIGN(CanonicalColumn column, newColumnFor(m_finding.bronze, entry));
        column.category.clear();
        column.type = column.type == DataType::Numeric && !spread.areAllDecimals ? DataType::String : column.type;
        if (attribute == m_finding.bronze.table(table).parts.value)
            return placeNameless(entry, column, plan);
        const bool bearsOnResult = isNamed(entry, "names that bear on a result");
        const bool namesSample = isNamed(entry, "names of samples") || (hasDate(column.type) && !spread.isOfFile);
        const bool variesBySample = namesSample || !(spread.isConstant || spread.isOfFile);
        const bool isOfSample = spread.isOfOrdinary && !spread.variesInSample;
        const std::optional<CanonicalColumn> usual = usualDetailFor(entry, column, plan);
        if (candidate && isOfSample && !(isDetail(columnOf(*candidate)) && (usual || !namesSample)) &&
            !isMeasurement(columnOf(*candidate)) && (candidate->isConfident || (!usual && variesBySample))) {
            suggestFor(entry, *candidate);
        } else if (usual) {
            plan.details.push_back({entry.ref, *usual});
        } else if (!bearsOnResult && (isNamed(entry, "names of bookkeeping") || (spread.isConstant && !namesSample))) {
            plan.ignored.push_back(entry.ref);
        } else if (isOfSample && variesBySample && !isNamed(entry, "names of limits of results")) {
            (othersHaveOneLike(column, table) ? plan.unsure : plan.others).push_back({entry.ref, column});
        } else {
            column.category = detailCategory;
            column.unit.clear();
            (bearsOnResult && !spread.isConstant && !isNamed(entry, "names of remarks") ? plan.unsure : plan.details)
                .push_back({entry.ref, column});
        }
        return {};
    }

    void addSuggested()
    {
        for (const auto& [vendor, suggestions] : m_sure) {
            QStringList pairs;
            for (const Suggestion& one : suggestions)
                pairs << one.from.attribute + " → " + one.candidates.front().columnName;
            m_finding.add({StepKind::Map,
                           true,
                           vendor,
                           {},
                           tr("%1 clear: %2.")
                               .arg(counted(pairs.size(), tr("%1 mapping is"), tr("%1 mappings are")), someOf(pairs)),
                           {{tr("Map them"), [all = suggestions](Edit& edit) { return acceptConfident(edit, all); }}},
                           pairs.join('\n')});
        }
        for (auto& [column, entries] : m_likely)
            addLikely(column, entries);
    }

    /// One step for all vendors, with the best attribute of each table.
    void addLikely(int column, std::vector<BoardEntry>& entries)
    {
        std::ranges::stable_sort(entries, std::greater(),
                                 [&](const BoardEntry& entry) { return candidateFor(entry)->score; });
        std::vector<AttributeRef> attributes;
        QStringList names;
        QSet<QString> vendors;
        QSet<int> tables;
        for (const BoardEntry& entry : entries) {
            if (tables.contains(entry.occurrences.back().table))
                continue;
            tables << entry.occurrences.back().table;
            attributes.push_back(entry.ref);
            names << inQuotes(entry.ref.attribute);
            vendors << entry.ref.vendor;
        }
        names.removeDuplicates();
        const CanonicalColumn& target = *m_silver.columns[column];
        const QString summary =
            vendors.size() > 1
                ? tr("In the files of %1 vendors, these may be %2: %3.")
                      .arg(grouped(vendors.size()), target.name, someOf(names, 12))
                : tr("%1 may be %2. %3").arg(names.join(", "), target.name, candidateFor(entries.front())->reason);
        const Command dismissAll = [attributes, id = target.columnId](Edit& edit) {
            for (const AttributeRef& from : attributes)
                dismiss(edit, from, id);
            return Status();
        };
        m_finding.add({StepKind::Map,
                       false,
                       vendors.size() > 1 ? QString() : attributes.front().vendor,
                       {},
                       summary,
                       {{tr("Map to %1").arg(target.name),
                         [attributes, id = target.columnId](Edit& edit) {
                             return mapAttributes(edit, attributes, id, MapMode::Instead);
                         }},
                        {tr("No, it is another thing"), dismissAll}},
                       target.columnId + names.join('\n'),
                       -1,
                       column});
    }

    void addPlan(const VendorPlan& plan)
    {
        const auto add = [&](StepKind kind, bool isConfident, const std::vector<NewMapping>& placements,
                             const QString& one, const QString& many) {
            QStringList names;
            for (const NewMapping& placement : placements)
                names << placement.from.attribute;
            if (names.isEmpty())
                return;
            NextStep step = m_finding.stepAbout(kind, plan.tables, names.join('\n'));
            step.isConfident = isConfident;
            step.summary = counted(names.size(), one, many) + ": " + someOf(names) + '.';
            step.answers = {{kind == StepKind::Details ? tr("Keep as details") : tr("Create columns"),
                             placing(placements, kind == StepKind::Details ? tr("Keep details of results")
                                                                           : tr("Create columns"))}};
            m_finding.add(std::move(step));
        };
        add(StepKind::Details, true, plan.details, tr("%1 attribute describes each result"),
            tr("%1 attributes describe each result"));
        add(StepKind::NewColumns, true, plan.analytes, tr("%1 analyte has no column yet"),
            tr("%1 analytes have no column yet"));
        add(StepKind::NewColumns, true, plan.others, tr("%1 attribute has no column yet"),
            tr("%1 attributes have no column yet"));
        for (const NewMapping& placement : plan.unsure)
            m_unsure.push_back(placement);
        if (plan.ignored.empty())
            return;
        QStringList names;
        for (const AttributeRef& from : plan.ignored)
            names << from.attribute;
        NextStep step = m_finding.stepAbout(StepKind::Ignore, plan.tables, names.join('\n'));
        step.isConfident = true;
        step.summary = tr("%1 bookkeeping, or the same throughout: %2.")
                           .arg(counted(names.size(), tr("%1 column is"), tr("%1 columns are")), someOf(names));
        step.answers = {{tr("Ignore them"),
                         [all = plan.ignored](Edit& edit) { return mapAttributes(edit, all, {}, MapMode::Instead); }}};
        m_finding.add(std::move(step));
    }

    /// One step for what fits no column, of all vendors. Attributes of one name share their new column.
    void addUnsure()
    {
        std::vector<AttributeRef> attributes;
        QStringList names;
        QSet<QString> vendors;
        for (const NewMapping& placement : m_unsure) {
            attributes.push_back(placement.from);
            names << placement.from.attribute;
            vendors << placement.from.vendor;
        }
        if (attributes.empty())
            return;
        names.removeDuplicates();
        m_finding.add(
            {StepKind::NewColumns,
             false,
             vendors.size() > 1 ? QString() : attributes.front().vendor,
             {},
             tr("%1 no column: %2.")
                 .arg(counted(names.size(), tr("%1 attribute fits"), tr("%1 attributes fit")), someOf(names, 12)),
             {{tr("Create columns"), placing(m_unsure, tr("Create columns"))},
              {tr("Ignore them"),
               [attributes](Edit& edit) { return mapAttributes(edit, attributes, {}, MapMode::Instead); }}},
             names.join('\n')});
    }

    StepFinding& m_finding;
    const Silver& m_silver;
    /// Gold has nothing but its key.
    bool m_isBlank;
    std::map<std::pair<QString, QString>, const Suggestion*> m_suggestions;
    std::map<QString, std::vector<Suggestion>> m_sure;
    std::map<int, std::vector<BoardEntry>> m_likely;
    std::map<QString, VendorPlan> m_plans;
    std::vector<NewMapping> m_unsure;
};

} // namespace

Status findMappings(StepFinding& finding, const std::vector<Suggestion>& suggestions)
{
    return MappingPlanner(finding, suggestions).run();
}

} // namespace cupel
