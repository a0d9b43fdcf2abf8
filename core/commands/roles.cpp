#include "core/commands/roles.h"

#include "core/base/interner.h"
#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/commands/validation.h"
#include <QRegularExpression>

namespace cupel {
namespace {

constexpr int mostRoleValues = 200;
/// It tells the patterns that setRoles() wrote from a steward's own.
constexpr QLatin1StringView markPrefix{"(?i)(?:)"};

std::optional<Role> knownRole(const QString& text)
{
    static const std::vector<QRegularExpression> words = [] {
        std::vector<QRegularExpression> patterns;
        for (const char* list : {"ordinary samples", "field duplicates", "lab duplicates", "field blanks",
                                 "trip blanks", "lab blanks", "spikes", "controls", "other checks"})
            patterns.push_back(WordList((std::string("words for ") + list).c_str()).pattern("^%1$"));
        return patterns;
    }();
    if (const std::optional<Role> role = roleNamed(text.toStdString()))
        return role;
    const QString folded = foldName(text);
    const auto found =
        std::ranges::find_if(words, [&](const QRegularExpression& pattern) { return folded.contains(pattern); });
    return found == words.end() ? std::nullopt : std::optional(static_cast<Role>(found - words.begin()));
}

Role suggestedRole(const QString& text)
{
    return knownRole(text).value_or(Role::Sample);
}

/// There may be a million, such as the names of all samples.
struct TextCounts {
    Interner texts;
    std::vector<int64_t> counts;

    /// Those that are wanted, in order.
    std::map<QString, int64_t> sorted(const std::function<bool(std::string_view)>& isWanted) const
    {
        std::map<QString, int64_t> some;
        for (uint32_t id = 0; id < counts.size(); ++id)
            if (isWanted(texts[id]))
                some[toQString(texts[id])] = counts[id];
        return some;
    }
};

/// It stops once there are more than `most`.
Result<TextCounts> textsOf(const Silver& silver, const AttributeRef& from, size_t most, const Job& job)
{
    TextCounts found;
    uint32_t id = 0;
    for (const int table : silver.scope) {
        const int attribute = silver.deliveryOf(table).vendor == from.vendor && silver.tables[table].isCurrent()
                                  ? attributeNamed(silver.bronze->table(table), from.attribute)
                                  : -1;
        if (attribute < 0)
            continue;
        RecordCursor cells = silver.bronze->cursor(table, attribute);
        for (int64_t record = 0; record < silver.bronze->table(table).recordCount && found.counts.size() <= most;
             ++record) {
            CUPEL_TRY(record % recordsPerStep == 0 ? job.failIfCancelled() : Status());
            const std::string_view text = trimmed(cells.at(record).text);
            if (text.empty())
                continue;
            // The results of a sample repeat its name.
            if (found.counts.empty() || text != found.texts[id])
                id = found.texts.intern(text);
            found.counts.resize(found.texts.size());
            ++found.counts[id];
        }
        CUPEL_TRY(cells.status());
    }
    return found;
}

bool isLetterOfName(QChar c)
{
    return c.isLetter();
}

std::vector<RoleValue> marksAmong(const TextCounts& names, const std::map<QString, Role>& known)
{
    static const QRegularExpression last(
        R"(^(?:(.*?)(?:[\s_(/-]+|(?<=\d)))??((?:(?:field|lab|trip|method|equipment|matrix)[ _-])?\p{L}+)[\s#.-]*\d*\)?$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression first(R"(^(\p{L}+)\d*[\s_-]+(.*)$)");
    bool hasBareNumbers = false;
    for (uint32_t id = 0; id < names.counts.size() && !hasBareNumbers; ++id)
        hasBareNumbers = !isLetter(names.texts[id].front()) && !toQString(names.texts[id]).front().isLetter();
    // Most names are a stem and a number, and what holds for S-104 holds for S-105.
    QString plainStem;
    const auto mayHaveMark = [&](std::string_view text) {
        const QString name = toQString(text);
        const auto stemEnd = std::ranges::find_if_not(name, isLetterOfName);
        const QStringView stem(name.begin(),
                               std::none_of(stemEnd, name.end(), isLetterOfName) ? stemEnd : name.begin());
        if (stem.isEmpty() || hasBareNumbers)
            return true;
        if (stem != plainStem && suggestedRole(stem.toString()) == Role::Sample &&
            !known.contains(stem.toString().toUpper()))
            plainStem = stem.toString();
        return stem != plainStem;
    };
    std::map<QString, RoleValue> marks;
    for (const auto& [name, count] : names.sorted(mayHaveMark)) {
        const QRegularExpressionMatch end = last.match(name);
        const QRegularExpressionMatch start = first.match(name);
        for (const auto& [word, rest] :
             {std::pair(end.captured(2), end.captured(1)), {start.captured(1), start.captured(2)}}) {
            if (word.isEmpty() || (suggestedRole(word) == Role::Sample && !names.texts.find(rest.toStdString()) &&
                                   !known.contains(word.toUpper())))
                continue;
            marks.try_emplace(word.toUpper(), RoleValue{word, suggestedRole(word), 0, name}).first->second.records +=
                count;
            break;
        }
    }
    std::vector<RoleValue> values;
    for (const auto& entry : marks)
        values.push_back(entry.second);
    return values;
}

const CanonicalColumn* roleColumnOf(const Catalog& catalog, const QString& dataset)
{
    const Columns columns = catalog.columnsOf(dataset);
    const auto found = std::ranges::find_if(columns, [](const CanonicalColumn* column) { return isRole(*column); });
    return found == columns.end() ? nullptr : *found;
}

/// By the value in capitals.
std::map<QString, Role> rolesSetFor(const Catalog& catalog, const AttributeRef& from)
{
    std::map<QString, Role> known;
    const CanonicalColumn* column = roleColumnOf(catalog, from.dataset);
    for (const QString& vendor : {QString(), from.vendor})
        for (const ValueMapEntry& entry : catalog.all<ValueMapEntry>())
            if (column && entry.dataset == from.dataset && entry.columnId == column->columnId && entry.vendor == vendor)
                known[entry.from.toUpper()] = roleNamed(entry.to.toStdString()).value_or(Role::Sample);
    return known;
}

Result<QString> ensureRoleColumn(Edit& edit, const QString& dataset)
{
    if (const CanonicalColumn* column = roleColumnOf(edit.catalog(), dataset))
        return column->columnId;
    QString name = "role";
    while (edit.catalog().columnCalled(dataset, name))
        name.prepend("sample_");
    return saveColumn(
        edit,
        {.dataset = dataset, .name = name, .category = roleCategory, .description = tr("What the sample is for")});
}

Status readMarks(std::vector<Mapping>& mappings, const QString& roleId, const std::vector<RoleValue>& values)
{
    QStringList marks;
    for (const RoleValue& value : values)
        if (value.role != Role::Sample)
            marks << QRegularExpression::escape(value.text).replace(QRegularExpression(R"(\\([^\x00-\x7f]))"), "\\1");
    std::ranges::stable_sort(marks, std::greater(), &QString::size);
    const QString mark = '(' + marks.join('|') + ')';
    const QString ending = mark + R"([\s#.-]*\d*\)?$)";
    const QString opening = mark + R"(\d*[\s_-]+)";
    for (Mapping& mapping : mappings) {
        if (!mapping.find.isEmpty())
            return fail(tr("The mapping of %1 already replaces text.").arg(inQuotes(mapping.attribute)),
                        tr("Clear its Find and Replace first."));
        const bool isOfRole = mapping.columnId == roleId;
        // The role keeps the mark and nothing else. The other columns keep all else.
        mapping.find = markPrefix + (marks.isEmpty() ? QString("^.*$")
                                     : isOfRole      ? R"(^(?:(?:.*?[\s_(/\d-])??)" + ending + '|' + opening + ".*|.*)$"
                                                     : R"((?:^|[\s_(/-]+|(\d)))" + ending + "|^" + opening);
        mapping.replacement = marks.isEmpty() ? "" : isOfRole ? R"(\1\2)" : R"(\1)";
        if (marks.isEmpty() && !isOfRole)
            mapping.find.clear();
    }
    return {};
}

} // namespace

Result<std::vector<RoleValue>> roleValuesIn(const Silver& silver, const RoleSource& source, const Job& job)
{
    CUPEL_ASSIGN(const TextCounts texts,
                 textsOf(silver, source.attribute,
                         source.isMarkInName ? std::numeric_limits<size_t>::max() : mostRoleValues, job));
    if (texts.counts.empty())
        return fail(
            tr("%1 has sent no values of %2.").arg(source.attribute.vendor, inQuotes(source.attribute.attribute)),
            tr("Choose another attribute."));
    const std::map<QString, Role> known = rolesSetFor(*silver.bronze->catalog, source.attribute);
    std::vector<RoleValue> values;
    if (source.isMarkInName)
        values = marksAmong(texts, known);
    else
        for (const auto& [text, count] : texts.sorted([](std::string_view) { return true; }))
            values.push_back({text, suggestedRole(text), count, {}, knownRole(text) || known.contains(text.toUpper())});
    if (values.size() > mostRoleValues)
        return fail(tr("%1 has more than %2 different values, which cannot all be roles.")
                        .arg(inQuotes(source.attribute.attribute), grouped(mostRoleValues)),
                    tr("Choose another attribute, or look for marks in these names."));
    for (RoleValue& value : values)
        if (const auto set = known.find(value.text.toUpper()); set != known.end())
            value.role = set->second;
    std::ranges::stable_sort(values, std::greater(), &RoleValue::records);
    return values;
}

Result<std::optional<RoleSource>> likelyRoleSource(const Silver& silver, const QString& vendor, const Job& job)
{
    std::map<QString, bool> attributes;
    for (const int table : silver.scope) {
        const std::vector<Attribute>& all = silver.bronze->table(table).attributes;
        for (size_t i = 0; silver.deliveryOf(table).vendor == vendor && i < all.size(); ++i) {
            bool isName = false;
            bool isResult = all[i].kind == Attribute::Kind::Measured || all[i].servesLayout;
            for (const Mapping* mapping : silver.tables[table].mappings[i]) {
                const int column = silver.columnIndex(mapping->columnId);
                if (column >= 0 && column == silver.roleColumn)
                    return RoleSource{{silver.dataset, vendor, mapping->attribute},
                                      mapping->find.startsWith(markPrefix)};
                isName |= column >= 0 && silver.columns[column]->isKey;
                isResult |= column >= 0 && isMeasurement(*silver.columns[column]);
            }
            if (!isResult)
                attributes[all[i].name] |= isName;
        }
    }
    std::optional<RoleSource> best;
    size_t mostRoles = 0;
    for (const auto& [name, isName] : attributes) {
        const RoleSource source{{silver.dataset, vendor, name}, isName};
        std::set<Role> roles;
        for (const RoleValue& value : roleValuesIn(silver, source, job).value_or(std::vector<RoleValue>()))
            roles.insert(value.role);
        roles.erase(Role::Sample);
        CUPEL_TRY(job.failIfCancelled());
        if (roles.size() > mostRoles) {
            best = source;
            mostRoles = roles.size();
        }
    }
    return best;
}

void setRole(Edit& edit, const CanonicalColumn& column, const QString& vendor, const RoleValue& value)
{
    ValueMapEntry entry{.dataset = column.dataset,
                        .columnId = column.columnId,
                        .vendor = vendor,
                        .from = value.text,
                        .to = nameOf(value.role)};
    for (const ValueMapEntry& old : edit.catalog().all<ValueMapEntry>())
        if (std::tie(old.dataset, old.columnId, old.vendor, old.from) ==
            std::tie(entry.dataset, entry.columnId, entry.vendor, entry.from))
            entry.id = old.id;
    edit.put(entry);
    edit.setName(tr("Set the role of %1").arg(inQuotes(value.text)));
}

Status setRoles(Edit& edit, const RoleSource& source, const std::vector<RoleValue>& values)
{
    const AttributeRef& from = source.attribute;
    CUPEL_ASSIGN(const QString roleId, ensureRoleColumn(edit, from.dataset));
    std::vector<Mapping> mappings = mappingsOf(edit.catalog(), from);
    std::erase_if(mappings, [](const Mapping& mapping) { return mapping.columnId.isEmpty(); });
    if (source.isMarkInName &&
        std::ranges::all_of(mappings, [&](const Mapping& mapping) { return mapping.columnId == roleId; }))
        return fail(tr("%1 is not mapped yet.").arg(inQuotes(from.attribute)),
                    tr("Map it to the column that names the sample first."));
    if (std::ranges::count(mappings, roleId, &Mapping::columnId) == 0)
        mappings.push_back(
            {.dataset = from.dataset, .vendor = from.vendor, .attribute = from.attribute, .columnId = roleId});
    for (Mapping& mapping : mappings)
        if (mapping.find.startsWith(markPrefix))
            mapping.find = mapping.replacement = QString();
    CUPEL_TRY(source.isMarkInName ? readMarks(mappings, roleId, values) : Status());
    CUPEL_TRY(setMappings(edit, from, mappings));
    const CanonicalColumn column = *roleColumnOf(edit.catalog(), from.dataset);
    for (const RoleValue& value : values)
        setRole(edit, column, from.vendor, value);
    edit.setName(tr("Set the sample roles of %1").arg(from.vendor));
    return {};
}

} // namespace cupel
