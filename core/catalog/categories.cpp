#include "core/catalog/categories.h"

#include "core/base/word_list.h"

namespace cupel {
namespace {

bool isOfCategory(const CanonicalColumn& column, QLatin1StringView category)
{
    return !column.isKey && column.category.compare(category, Qt::CaseInsensitive) == 0;
}

} // namespace

bool isMeasurement(const CanonicalColumn& column)
{
    return isOfCategory(column, QLatin1StringView("measurement"));
}

bool namesSender(const CanonicalColumn& column)
{
    return column.type == DataType::String && column.formula.isEmpty() &&
           column.category.compare(senderCategory, Qt::CaseInsensitive) == 0;
}

bool isDetail(const CanonicalColumn& column)
{
    return isOfCategory(column, detailCategory);
}

bool isRole(const CanonicalColumn& column)
{
    return isOfCategory(column, roleCategory);
}

bool isInWideGold(const CanonicalColumn& column)
{
    return !isDetail(column) && !isRole(column);
}

bool describesSample(const CanonicalColumn& column)
{
    return isInWideGold(column) && !isMeasurement(column);
}

bool hasResults(const Catalog& catalog, const QString& dataset)
{
    return std::ranges::any_of(catalog.all<CanonicalColumn>(), [&](const CanonicalColumn& column) {
        return column.dataset == dataset && !isInWideGold(column);
    });
}

bool hasStandards(const Catalog& catalog, const QString& dataset)
{
    return std::ranges::count(catalog.all<Standard>(), dataset, &Standard::dataset) > 0;
}

bool fitsType(DetailUse use, DataType type)
{
    return use >= DetailUse::Limit ? isNumeric(type) : use != DetailUse::Analysed || hasDate(type);
}

bool isNamedAs(DetailUse use, const QString& name)
{
    static const std::vector<QRegularExpression> names = [] {
        std::vector<QRegularExpression> patterns;
        for (const char* list : {"names of batches", "names of times of analysis", "names of laboratory ids",
                                 "names of parents", "names of limits of results", "names of partner values",
                                 "names of true values", "names of unspiked values"})
            patterns.push_back(WordList(list).pattern("^%1$"));
        return patterns;
    }();
    return foldName(name).contains(names[static_cast<size_t>(use) - 1]);
}

DetailUse useOf(const Catalog& catalog, const CanonicalColumn& column)
{
    if (!isDetail(column))
        return DetailUse::None;
    for (const DetailUsage& usage : catalog.all<DetailUsage>())
        if (usage.dataset == column.dataset && usage.columnId == column.columnId)
            return fitsType(usage.use, column.type) ? usage.use : DetailUse::None;
    for (const DetailUse use : allOf<DetailUse>())
        if (use != DetailUse::None && fitsType(use, column.type) && isNamedAs(use, column.name))
            return use;
    return DetailUse::None;
}

std::optional<Role> roleNamed(std::string_view text)
{
    const auto bare = [](std::string_view name) {
        std::string letters;
        for (const char c : name)
            if (c != ' ' && c != '_' && c != '-')
                letters += lowerAscii(c);
        return letters;
    };
    if (text.empty())
        return Role::Sample;
    static const std::vector<std::string> names = [&] {
        std::vector<std::string> all;
        for (const EnumName& role : enumNames(Role()))
            all.push_back(bare(role.name));
        return all;
    }();
    const auto found = std::ranges::find(names, bare(text));
    return found == names.end() ? std::nullopt : std::optional(static_cast<Role>(found - names.begin()));
}

} // namespace cupel
