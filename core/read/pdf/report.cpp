#include "core/read/pdf/report.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include <QRegularExpression>
#include <QSet>
#include <map>

namespace cupel::pdf {
namespace {

using Fields = std::vector<PrintedField>;

const PrintedField* fieldCalled(const Fields& fields, const QString& label)
{
    const auto found = std::ranges::find_if(
        fields, [&](const PrintedField& field) { return field.label.compare(label, Qt::CaseInsensitive) == 0; });
    return found == fields.end() ? nullptr : &*found;
}

QString headerKeyOf(const PrintedTable& table)
{
    QString key = QString::number(table.columns.size());
    for (const PrintedCell& cell : table.cells)
        if (cell.row < table.headerRows)
            key += '|' + QString::number(cell.column) + foldName(cell.text);
    return key;
}

/// A table with the lines around it.
struct Setting {
    ReportBlock block;
    Fields above;
    Fields below;
    Fields titles;
    /// What its page or its title calls it, if that is a summary or a check.
    QString section;
    QString heading;
    bool isFirstOnPage = false;
    /// The lines between it and the table that it goes on from, on the same page.
    Fields headings;
};

/// Whether a row under the header is just a field with this label.
bool hasHeadingRow(const PrintedTable& table, const QString& label)
{
    return std::ranges::any_of(table.cells, [&](const PrintedCell& cell) {
        return cell.row >= table.headerRows && cell.column == 0 && cell.text.startsWith(label + ':');
    });
}

bool isTitle(const LooseLine& line)
{
    static const QRegularExpression pageMark = WordList("page marks").pattern("^%1$");
    return line.fields.empty() && !line.looksLikeRow && line.text.count(' ') < 14 && !line.text.endsWith('.') &&
           !line.text.contains(pageMark) && !line.text.front().isLower();
}

class Settler {
public:
    void add(const PageContents& page)
    {
        auto next = page.lines.begin();
        m_section.clear();
        for (const PrintedTable& table : page.tables) {
            const auto end = std::find_if(next, page.lines.end(),
                                          [&](const LooseLine& line) { return line.box.top() > table.box.top() + 1; });
            const bool isFirst = &table == &page.tables.front();
            const bool resumes =
                !isFirst && table.headerRows == 0 && table.columns.size() == (&table - 1)->columns.size();
            const auto own = isFirst || resumes ? next : giveToLast(next, end, table.box.top());
            Setting& setting = m_settings.emplace_back(Setting{{page.page, &table}, std::exchange(m_carried, {})});
            setting.isFirstOnPage = isFirst;
            takeAbove({own, end}, setting);
            for (auto line = own; resumes && line != end; ++line)
                std::ranges::copy(line->fields, std::back_inserter(setting.headings));
            next = end;
        }
        if (!page.tables.empty())
            next = giveToLast(next, page.lines.end(), std::nullopt);
        // The heading of a block may be left at the foot of the page before its table, or on a cover.
        for (; next != page.lines.end(); ++next)
            if (!page.tables.empty() || m_settings.empty())
                std::ranges::copy(next->fields, std::back_inserter(m_carried));
    }

    std::vector<Setting> take() { return std::move(m_settings); }

private:
    using Line = std::vector<LooseLine>::const_iterator;

    /// Gives the table above them the fields that are its own, and returns where the rest start.
    Line giveToLast(Line first, Line end, std::optional<double> nextTop)
    {
        Setting& last = m_settings.back();
        const auto restates = [&](const LooseLine& line) {
            return std::ranges::any_of(line.fields,
                                       [&](const PrintedField& field) { return fieldCalled(last.above, field.label); });
        };
        const auto isKnownBelow = [&](const LooseLine& line) {
            return !line.fields.empty() && m_labelsBelow.contains(line.fields.front().label);
        };
        Line split = first;
        double widest = -1;
        double bottom = last.block.table->box.bottom();
        for (auto line = first;; ++line) {
            const bool isLimit = line == end || restates(*line);
            const double gap = line != end ? line->box.top() - bottom : nextTop ? *nextTop - bottom : 1e9;
            if (gap > widest + 1 || (line != first && isKnownBelow(*(line - 1))))
                std::tie(split, widest) = std::pair(line, gap);
            if (isLimit || gap > 6 * line->size)
                break;
            bottom = std::max(bottom, line->box.bottom());
        }
        for (auto line = first; line != split; ++line)
            for (const PrintedField& field : line->fields) {
                last.below.push_back(field);
                m_labelsBelow << field.label;
            }
        return split;
    }

    void takeAbove(std::span<const LooseLine> lines, Setting& setting)
    {
        static const QRegularExpression section = WordList("headings of other sections").pattern("\\b%1\\b");
        constexpr size_t mostTitles = 2;
        Fields own;
        for (const LooseLine& line : lines) {
            std::ranges::copy(line.fields, std::back_inserter(own));
            if (const QRegularExpressionMatch match =
                    isTitle(line) ? section.match(line.text) : QRegularExpressionMatch();
                match.hasMatch())
                std::tie(m_section, m_heading) = std::pair(match.captured().toLower(), line.text);
        }
        std::erase_if(setting.above, [&](const PrintedField& field) { return fieldCalled(own, field.label); });
        std::ranges::move(own, std::back_inserter(setting.above));
        setting.section = m_section;
        setting.heading = m_heading;
        double top = setting.block.table->box.top();
        for (auto line = lines.rbegin();
             line != lines.rend() && setting.titles.size() < mostTitles && top - line->box.bottom() < 4 * line->size;
             ++line) {
            if (isTitle(*line))
                setting.titles.insert(setting.titles.begin(), {{}, line->text, line->box, setting.block.page});
            else if (line->fields.empty())
                break;
            top = line->box.top();
        }
    }

    std::vector<Setting> m_settings;
    Fields m_carried;
    QSet<QString> m_labelsBelow;
    QString m_section;
    QString m_heading;
};

/// Whether nothing over the later table differs from what is over the earlier one.
bool saysNothingNew(const Setting& later, const Setting& earlier)
{
    static const QRegularExpression continued(R"(\W*\bcont(?:inued|'d|\.)\W*$)",
                                              QRegularExpression::CaseInsensitiveOption);
    return std::ranges::all_of(later.above, [&](const PrintedField& field) {
        const PrintedField* same = fieldCalled(earlier.above, field.label);
        return !same || QString(field.value).remove(continued) == same->value;
    });
}

/// A table has the fields over the one before it, down to the first that it has otherwise: a sample's id covers the
/// tables of its methods, but nothing of one sample passes to the next.
void inheritFields(Setting& setting, const Setting& before)
{
    const bool isSameKind =
        setting.block.table->headerRows == 0 || headerKeyOf(*setting.block.table) == headerKeyOf(*before.block.table);
    if (setting.section.isEmpty() && (isSameKind || !setting.isFirstOnPage) && setting.above.empty() &&
        setting.titles.empty())
        std::tie(setting.section, setting.heading) = std::pair(before.section, before.heading);
    if (setting.section != before.section || setting.block.page > before.block.page + 1 ||
        (setting.isFirstOnPage && !isSameKind))
        return;
    const auto isKnown = [&](const PrintedField& field) { return fieldCalled(before.above, field.label) != nullptr; };
    if (setting.isFirstOnPage && !setting.above.empty() && !isKnown(setting.above.front()))
        return;
    Fields inherited;
    double limit = 1e9;
    int limitPage = setting.block.page;
    for (const PrintedField& field : before.above)
        if (const PrintedField* own = fieldCalled(setting.above, field.label);
            own && own->value != field.value && limit == 1e9)
            std::tie(limit, limitPage) = std::pair(field.box.top() - 1, field.page);
    for (const PrintedField& field : before.above) {
        // What names a sample is never passed on to a table that says anything else of its own sample.
        static const QRegularExpression ofSample = WordList("labels of fields").pattern("^%1$");
        const bool isOuter = std::pair(field.page, field.box.top()) < std::pair(limitPage, limit);
        const bool isOtherSample = std::ranges::any_of(setting.above, [&](const PrintedField& own) {
            const PrintedField* same = fieldCalled(before.above, own.label);
            return own.label.contains(ofSample) && own.label.contains("sample", Qt::CaseInsensitive) &&
                   (!same || same->value != own.value);
        });
        if (isOuter && !fieldCalled(setting.above, field.label) &&
            !(isOtherSample && field.label.contains("sample", Qt::CaseInsensitive)))
            inherited.push_back(field);
    }
    setting.above.insert(setting.above.begin(), inherited.begin(), inherited.end());
}

bool haveLikeLabels(const Fields& a, const Fields& b)
{
    const auto shared =
        std::ranges::count_if(a, [&](const PrintedField& field) { return fieldCalled(b, field.label); });
    return shared * 3 >= std::min(std::ssize(a), std::ssize(b)) * 2 && (shared > 0 || a.empty() == b.empty());
}

QStringList valuesOf(const Fields& fields)
{
    QStringList values;
    for (const PrintedField& field : fields)
        values << field.text();
    return values;
}

/// The fields over a part of a table that its start lacks. They head the rows under them.
Fields headingsOf(const Setting& part, const Setting& head)
{
    Fields fields;
    for (const PrintedField& field : part.above)
        if (!fieldCalled(head.above, field.label) &&
            (fieldCalled(part.headings, field.label) ||
             (part.isFirstOnPage && field.page == part.block.page && hasHeadingRow(*head.block.table, field.label))))
            fields.push_back(field);
    return fields;
}

/// Gives each block its fields, and titles where those tell blocks apart.
ReportTable joined(const std::vector<const Setting*>& settings)
{
    constexpr size_t mostFields = 26;
    // What stands at the top of each page, the first included, is no block's title.
    const auto isOwn = [&](const Setting* setting, size_t fromLast) {
        return setting->titles.size() > fromLast && std::ranges::any_of(settings, [&](const Setting* other) {
                   return other->titles.size() > fromLast &&
                          (other->titles.rbegin() + static_cast<ptrdiff_t>(fromLast))->value !=
                              (setting->titles.rbegin() + static_cast<ptrdiff_t>(fromLast))->value;
               });
    };
    const size_t titles = !isOwn(settings.front(), 0) && !isOwn(settings.front(), 1) ? 0
                          : isOwn(settings.front(), 1)                               ? 2
                                                                                     : 1;
    ReportTable table{settings.front()->section.isEmpty() ? QString() : settings.front()->heading};
    for (size_t first = 0, end = 0; first < settings.size(); first = end) {
        const Setting& head = *settings[first];
        Fields below = head.below;
        for (end = first + 1;
             end < settings.size() && below.empty() && settings[end] == settings[end - 1] + 1 &&
             saysNothingNew(*settings[end], head) &&
             (titles == 0 || settings[end]->titles.empty() ||
              valuesOf(settings[end]->titles).back() == valuesOf(head.titles).value(std::ssize(head.titles) - 1));
             ++end)
            below = settings[end]->below;
        Fields fields(head.titles.end() - static_cast<ptrdiff_t>(std::min(titles, head.titles.size())),
                      head.titles.end());
        for (const Fields* part : {&head.above, static_cast<const Fields*>(&below)})
            for (PrintedField field : *part) {
                const QString label = field.label;
                const auto isTaken = [&] {
                    const PrintedField* same = fieldCalled(fields, field.label);
                    return same && same->value != field.value;
                };
                for (int number = 2; isTaken(); ++number)
                    field.label = label + ' ' + QString::number(number);
                if (!fieldCalled(fields, field.label) && fields.size() < mostFields)
                    fields.push_back(field);
            }
        for (size_t i = first; i < end; ++i)
            table.blocks.push_back({settings[i]->block.page, settings[i]->block.table,
                                    i == first ? fields : headingsOf(*settings[i], head), i > first});
    }
    return table;
}

/// The sentences of a table's pages, and of pages that have no table.
QStringList notesFor(const ReportTable& table, const std::map<int, QStringList>& sentences)
{
    constexpr qsizetype most = 200;
    QStringList notes;
    for (const ReportBlock& block : table.blocks)
        if (const auto found = sentences.find(block.page); found != sentences.end())
            notes << found->second;
    if (const auto elsewhere = sentences.find(0); elsewhere != sentences.end())
        notes << elsewhere->second;
    notes.removeDuplicates();
    return notes.mid(0, most);
}

} // namespace

std::vector<ReportTable> tablesOfReport(const std::vector<PageContents>& pages)
{
    Settler settler;
    std::map<int, QStringList> sentences;
    for (const PageContents& page : pages) {
        settler.add(page);
        for (const LooseLine& line : page.lines) {

            QStringList& own = sentences[page.tables.empty() ? 0 : page.page];
            if (line.text.isEmpty() || (!line.fields.empty() && (line.fields.size() > 1 || line.text.count(' ') < 5)))
                continue;
            if (!own.isEmpty() && line.text.front().isLower())
                own.back() += ' ' + line.text;
            else
                own << line.text;
        }
    }
    std::vector<Setting> settings = settler.take();
    std::vector<std::vector<const Setting*>> kinds;
    std::multimap<QString, size_t> byHeader;
    size_t lastKind = 0;
    for (size_t i = 0; i < settings.size(); ++i) {
        Setting& setting = settings[i];
        const PrintedTable& table = *setting.block.table;
        if (i > 0)
            inheritFields(setting, settings[i - 1]);
        const QString key = setting.section + '|' + headerKeyOf(table);
        const auto [first, end] = byHeader.equal_range(key);
        const auto same = std::find_if(first, end, [&](const auto& kind) {
            return haveLikeLabels(kinds[kind.second].front()->above, setting.above);
        });
        if (i > 0 && table.headerRows == 0 && table.columns.size() == settings[i - 1].block.table->columns.size() &&
            setting.block.page <= settings[i - 1].block.page + 1 && setting.section == settings[i - 1].section) {
            kinds[lastKind].push_back(&setting);
            continue;
        }
        lastKind = same != end && table.headerRows > 0 ? same->second : kinds.size();
        if (lastKind == kinds.size()) {
            kinds.emplace_back();
            byHeader.emplace(key, lastKind);
        }
        kinds[lastKind].push_back(&setting);
    }
    std::vector<ReportTable> tables;
    for (const std::vector<const Setting*>& kind : kinds) {
        tables.push_back(joined(kind));
        tables.back().notes = notesFor(tables.back(), sentences);
    }
    return tables;
}

} // namespace cupel::pdf
