#include "core/view/board.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/catalog/categories.h"
#include "core/silver/values/currencies.h"

#include <QRegularExpression>

namespace cupel {
namespace {

constexpr int previewedValues = 200;
constexpr int shownSamples = 4;

/// Counts the types that some values could have.
struct TypeVotes {
    int values = 0;
    int numbers = 0;
    int percentages = 0;
    int dates = 0;
    int times = 0;
    int booleans = 0;
    /// Remarks that stand in for a number.
    int shortWords = 0;
    /// Those of them with three words or more.
    int phrases = 0;
    QString currency;
    /// A leading zero, a plus sign or a letter marks a code, whose spelling a number would lose.
    bool hasCode = false;
    /// What would follow the last value in an outline, where 1.10 follows 1.9.
    std::string nextInOutline;

    void add(CellText cell)
    {
        const std::string_view text = trimmed(cell.text);
        static const MissingWords missingWords;
        if (missingWords.contains(text))
            return;
        ++values;
        const std::string_view suffix = splitUnit(text).second;
        const bool isNumber =
            (suffix.empty() || suffix == "%" || suffix == currencyIn(text)) && NumberEvidence().add(text);
        numbers += isNumber ? 1 : 0;
        constexpr size_t longestRemark = 24;
        const bool isRemark = !isNumber && text.size() <= longestRemark && std::ranges::none_of(text, isDigit);
        shortWords += isRemark ? 1 : 0;
        phrases += isRemark && std::ranges::count(text, ' ') > 1 ? 1 : 0;
        if (isNumber && currency.isEmpty())
            currency = toQString(currencyIn(text));
        percentages += isNumber && text.ends_with('%') ? 1 : 0;
        hasCode |= isNumber && !cell.isNumber && text.size() > 1 &&
                   ((text[0] == '0' && isDigit(text[1])) || (text.size() > 7 && text[0] == '+') ||
                    (text.find_first_of("eE") != std::string_view::npos &&
                     text.find_first_of(".,+-") == std::string_view::npos));
        hasCode |= !cell.isNumber && text == nextInOutline;
        constexpr size_t mostDigits = 15;
        hasCode |= text.size() > mostDigits && std::ranges::all_of(text, isDigit);
        nextInOutline = text.ends_with(".9") ? std::string(text.substr(0, text.size() - 1)) + "10" : std::string();
        std::string buffer;
        const Problem asDate = readValue(cell, DataType::Date, {}, buffer).problem;
        const bool isDate = asDate == Problem::None || asDate == Problem::UnclearDate;
        dates += isDate ? 1 : 0;
        times += isDate && text.find(':') != std::string_view::npos && !text.ends_with("00:00:00") ? 1 : 0;
        booleans += equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "false") ? 1 : 0;
    }

    DataType type() const
    {
        // One bad value among fifty is a finding, not another type.
        const auto isNearlyAll = [this](int count) { return values > 0 && count * 50 >= values * 49; };
        if (isNearlyAll(dates))
            return times > 0 ? DataType::Timestamp : DataType::Date;
        // Nor does a QNS or a POA among a few numbers make them text, unless there are codes.
        const bool areMostly = numbers >= 2 && numbers >= shortWords * 2 + phrases && values - numbers == shortWords;
        if ((isNearlyAll(numbers) || areMostly) && !hasCode)
            return DataType::Numeric;
        return isNearlyAll(booleans) ? DataType::Boolean : DataType::String;
    }
};

/// "LabNo." gives "Lab No".
QString wordsOf(QString name)
{
    static const QRegularExpression joint(R"([_.]|(?<=\p{Ll})(?=\p{Lu}))");
    return name.replace(joint, " ").simplified();
}

std::vector<BoardEntry> entriesOf(const Silver& silver, const Scope& scope)
{
    std::vector<BoardEntry> entries;
    /// An attribute with no mapping goes by its name.
    struct Place {
        const Mapping* mapping = nullptr;
        QString vendor;
        bool isFolded = false;
        QString name;

        bool operator<(const Place& other) const
        {
            if (mapping && mapping == other.mapping && !mapping->vendor.isEmpty())
                return false;
            return mapping != other.mapping
                       ? std::less()(mapping, other.mapping)
                       : std::tie(vendor, isFolded, name) < std::tie(other.vendor, other.isFolded, other.name);
        }
    };
    std::map<Place, size_t> places;
    // By attribute, that of the table before, which is nearly always the same.
    std::vector<std::map<Place, size_t>::iterator> lastPlaces;
    for (const int index : scope) {
        const Table& table = silver.bronze->table(index);
        const QString& vendor = silver.bronze->tables[index].delivery->vendor;
        lastPlaces.resize(silver.tables[index].mappings.size(), places.end());
        for (int i = 0; i < std::ssize(silver.tables[index].mappings); ++i) {
            const Attribute& attribute = table.attributes[i];
            const Mappings& mappings = silver.tables[index].mappings[i];
            if (attribute.servesLayout && mappings.empty())
                continue;
            const Mapping* mapping = mappings.empty() ? nullptr : mappings.front();
            auto& place = lastPlaces[i];
            if (place == places.end() || !mapping || place->first.mapping != mapping || mapping->vendor.isEmpty())
                place = places
                            .try_emplace(
                                mapping ? Place{mapping, vendor}
                                        : Place{nullptr, vendor, !attribute.foldedName.isEmpty(),
                                                attribute.foldedName.isEmpty() ? attribute.name : attribute.foldedName},
                                entries.size())
                            .first;
            if (place->second == entries.size()) {
                BoardEntry& entry = entries.emplace_back(
                    BoardEntry{mapping ? attributeOf(*mapping) : AttributeRef{silver.dataset, vendor, attribute.name}});
                for (const Mapping* each : mappings)
                    if (const int column = silver.columnIndex(each->columnId); column >= 0)
                        entry.columns.push_back(column);
                entry.state = !mapping                ? MappingState::Used
                              : entry.columns.empty() ? MappingState::Ignored
                                                      : MappingState::Mapped;
            }
            BoardEntry& entry = entries[place->second];
            if (std::ranges::find(entry.spellings, attribute.name) == entry.spellings.end())
                entry.spellings << attribute.name;
            if (!mapping && !silver.tables[index].companions.test(i))
                entry.state = MappingState::Unmapped;
            entry.isCurrent |= silver.tables[index].isCurrent();
            entry.filled += attribute.filled;
            entry.records += attribute.kind == Attribute::Kind::Measured ? attribute.filled : table.recordCount;
            entry.occurrences.push_back({index, i});
        }
    }
    return entries;
}

} // namespace

std::vector<BoardEntry> boardEntries(const Silver& silver, const Scope& scope)
{
    constexpr size_t leastToShare = 500;
    if (scope.size() < leastToShare)
        return entriesOf(silver, scope);
    // No entry is of two vendors.
    std::map<QString, Scope> byVendor;
    for (const int table : scope)
        byVendor[silver.deliveryOf(table).vendor].push_back(table);
    std::vector<BoardEntry> entries;
    std::mutex mutex;
    std::ignore = parallelFor(byVendor.size(), [&](size_t i) {
        std::vector<BoardEntry> own =
            entriesOf(silver, std::next(byVendor.begin(), static_cast<std::ptrdiff_t>(i))->second);
        const std::lock_guard lock(mutex);
        std::ranges::move(own, std::back_inserter(entries));
        return Status();
    });
    std::ranges::sort(entries, {}, [](const BoardEntry& entry) {
        return std::pair(entry.occurrences.front().table, entry.occurrences.front().attribute);
    });
    return entries;
}

Result<AttributePreview> previewAttribute(const Bronze& bronze, const BoardEntry& entry)
{
    AttributePreview attributePreview;
    TypeVotes votes;
    int seen = 0;
    for (auto occurrence = entry.occurrences.rbegin(); occurrence != entry.occurrences.rend() && seen < previewedValues;
         ++occurrence) {
        const Table& table = bronze.table(occurrence->table);
        const Attribute& attribute = table.attributes[occurrence->attribute];
        RecordCursor cursor = bronze.cursor(occurrence->table, occurrence->attribute);
        const int64_t enough = std::min<int64_t>(previewedValues, seen + attribute.filled);
        for (int64_t record = 0; record < table.recordCount && seen < enough; ++record) {
            const CellText cell = cursor.at(record);
            if (isBlank(cell.text))
                continue;
            ++seen;
            votes.add(cell);
            const QString sample = toQString(cell.text.substr(0, 200)).simplified().left(40);
            if (attributePreview.samples.size() < shownSamples && !attributePreview.samples.contains(sample))
                attributePreview.samples << sample;
        }
        CUPEL_TRY(cursor.status());
        attributePreview.unit = attributePreview.unit.isEmpty() ? attribute.unit : attributePreview.unit;
    }
    attributePreview.type = votes.type();
    if (attributePreview.type == DataType::Numeric && votes.percentages > 0)
        attributePreview.unit = "%";
    else if (attributePreview.type == DataType::Numeric && attributePreview.unit.isEmpty())
        attributePreview.unit = Units(bronze.catalog->all<UnitSpelling>()).inName(entry.spellings.front(), {});
    if (attributePreview.type == DataType::Numeric && attributePreview.unit.isEmpty())
        attributePreview.unit = votes.currency;
    return attributePreview;
}

Result<CanonicalColumn> newColumnFor(const Bronze& bronze, const BoardEntry& entry)
{
    static const QRegularExpression coding = WordList("names of codes").pattern();
    static const QRegularExpression identifying = WordList("identifying names").pattern();
    CUPEL_ASSIGN(const AttributePreview look, previewAttribute(bronze, entry));
    const bool isMeasurement = look.type == DataType::Numeric &&
                               (!look.unit.isEmpty() || !wordsOf(entry.spellings.front()).contains(identifying));
    // Sample 1.1 is not sample 1.10.
    const bool isCode = look.type == DataType::Date ? wordsOf(entry.spellings.front()).contains(coding)
                                                    : look.type == DataType::Numeric && !isMeasurement &&
                                                          look.samples.join(QString()).contains('.');
    return CanonicalColumn{.dataset = entry.ref.dataset,
                           .name = columnNameFor(entry.spellings.front()),
                           .category = isMeasurement ? "measurement" : "",
                           .type = isCode ? DataType::String : look.type,
                           .unit = isMeasurement ? look.unit : ""};
}

Status placeAttributes(Edit& edit, const std::vector<NewMapping>& placements, Namesakes shared)
{
    // Two attributes of one vendor never share a column by accident of their names.
    std::map<QString, QSet<QString>> columnsOfVendor;
    for (const Mapping& mapping : edit.catalog().all<Mapping>())
        columnsOfVendor[mapping.vendor] << mapping.columnId;
    // The names in a long table are typed row by row, so "Zinc" and "ZINC." are one. "Co" and "CO" are not.
    constexpr int longestSymbol = 3;
    static const QRegularExpression lastPoint(R"(\.$)");
    std::map<std::pair<QString, QString>, QString> columnOfResults;
    QSet<QString> made;
    for (NewMapping one : placements) {
        CanonicalColumn& column = one.column;
        const std::pair folded(one.from.vendor, foldName(one.from.attribute).remove(lastPoint));
        if (one.isResult && columnOfResults.contains(folded))
            column.columnId = columnOfResults[folded];
        QSet<QString>& taken = columnsOfVendor[one.from.vendor];
        const auto serves = [&](const CanonicalColumn& known) {
            if (isDetail(column))
                return isDetail(known) && known.type == column.type;
            return !taken.contains(known.columnId) &&
                   (shared == Namesakes::Any || (shared == Namesakes::OfTheSameKind && made.contains(known.columnId) &&
                                                 known.type == column.type && known.unit == column.unit));
        };
        const QString stem = column.name;
        for (int attempt = 2; column.columnId.isEmpty(); ++attempt) {
            if (const CanonicalColumn* known = edit.catalog().columnCalled(one.from.dataset, column.name); !known) {
                CUPEL_ASSIGN(column.columnId, putColumn(edit, column));
                made << column.columnId;
            } else if (serves(*known))
                column.columnId = known->columnId;
            else
                column.name = stem + '_' + QString::number(attempt);
        }
        taken << column.columnId;
        if (one.isResult && folded.second.size() > longestSymbol)
            columnOfResults[folded] = column.columnId;
        CUPEL_TRY(mapAttribute(edit, one.from, column.columnId));
        edit.setName(placements.size() == 1 ? tr("Create column %1").arg(inQuotes(column.name)) : tr("Create columns"));
    }
    return {};
}

Status createColumns(Edit& edit, const Bronze& bronze, const std::vector<BoardEntry>& entries)
{
    std::vector<NewMapping> placements;
    for (const BoardEntry& entry : entries) {
        // Cells beyond the header may mean that a row has slipped, so they wait for a look of their own.
        const Occurrence& first = entry.occurrences.front();
        const Attribute& attribute = bronze.table(first.table).attributes[first.attribute];
        if (entries.size() > 1 && attribute.isBeyondHeader)
            continue;
        CUPEL_ASSIGN(const CanonicalColumn column, newColumnFor(bronze, entry));
        placements.push_back({entry.ref, column, attribute.kind == Attribute::Kind::Measured});
    }
    return placeAttributes(edit, placements, entries.size() > 1 ? Namesakes::Any : Namesakes::None);
}

QString columnNameFor(const QString& attribute)
{
    static const QRegularExpression other(R"([^\p{L}\p{M}\p{N}]+)");
    const QString name = QString(attribute).replace('%', " pct ").toLower().split(other, Qt::SkipEmptyParts).join('_');
    return name.isEmpty() ? "column" : name;
}

QString Analyte::spelled() const
{
    return name + QStringList{{}, " total", " dissolved"}[static_cast<int>(fraction)];
}

Result<Analyte> analyteOf(const Bronze& bronze, const Occurrence& occurrence)
{
    const Table& table = bronze.table(occurrence.table);
    const Attribute& attribute = table.attributes[occurrence.attribute];
    const QStringList& parts = table.layout.longForm.names;
    if (attribute.kind != Attribute::Kind::Measured || parts.size() != 2)
        return Analyte{attribute.name};
    RecordCursor cells = bronze.cursor(occurrence.table, attributeNamed(table, parts.back()));
    const QString code = toQString(
        trimmed(cells.at(std::ranges::find(table.resultOf, occurrence.attribute) - table.resultOf.begin()).text));
    CUPEL_TRY(cells.status());

    static const QRegularExpression dissolved = WordList("words for dissolved").pattern("^%1$");
    static const QRegularExpression total = WordList("words for total").pattern("^%1$");
    static const QRegularExpression asksIfFiltered = WordList("names that ask whether filtered").pattern();
    static const WordList yes("true");
    static const WordList no("false");
    const bool isAsked = foldName(parts.back()).contains(asksIfFiltered);
    const QString name = attribute.name.chopped(code.size()).trimmed();
    // Under "Filtered", T and F may each mean either.
    if (name.isEmpty() || (isAsked && foldName(parts.back()).contains("filt") && code.size() == 1 &&
                           QString("tf").contains(code.toLower())))
        return Analyte{attribute.name};
    if (code.contains(dissolved) || (isAsked && yes.contains(code) && !code.contains(total)))
        return Analyte{name, Analyte::Fraction::Dissolved};
    if (code.contains(total) || (isAsked && (no.contains(code) || foldName(code).remove('.').isEmpty())))
        return Analyte{name, Analyte::Fraction::Total};
    return Analyte{attribute.name};
}

} // namespace cupel
