#include "core/read/pdf/fields.h"
#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/read/shape/sheet_lines.h"
#include <QRegularExpression>

namespace cupel::pdf {
namespace {

constexpr size_t mostLabelWords = 6;

bool isUsualLabel(const QString& text)
{
    static const QRegularExpression usual = WordList("labels of fields").pattern("^%1$");
    return text.contains(usual);
}

PrintedField fieldOf(std::span<const PrintedWord> label, std::span<const PrintedWord> value)
{
    const WordRun name(label);
    PrintedField field{name.text.section(':', 0, 0).trimmed(), name.text.section(':', 1), name.box};
    if (!value.empty()) {
        const WordRun rest(value);
        field.box = field.value.isEmpty() ? rest.box : rest.box | label.back().box;
        field.value = (field.value + ' ' + rest.text).trimmed();
    }
    return field;
}

} // namespace

size_t FieldReader::labelLength(std::span<const PrintedWord> words) const
{
    static const QRegularExpression caption = WordList("starts of captions and notes").pattern("^%1");
    QString text;
    for (size_t count = 1; count <= std::min(words.size(), mostLabelWords); ++count) {
        text += (count > 1 ? " " : "") + words[count - 1].text;
        if (text.contains(':'))
            return labelIn(text.toStdString()).empty() || text.contains(caption) || text.front().isLower() ? 0 : count;
        if (m_marked.contains(text, Qt::CaseInsensitive))
            return count;
    }
    return 0;
}

bool FieldReader::isLabel(const QString& text) const
{
    return text.endsWith(':') || isUsualLabel(text) || m_marked.contains(text, Qt::CaseInsensitive);
}

std::vector<PrintedField> FieldReader::fieldsOf(const PrintedLine& line) const
{
    static const QRegularExpression total = WordList("totals").pattern("^%1$");
    std::vector<PrintedField> fields;
    int strays = 0;
    for (size_t i = 0; i < line.runs.size(); ++i) {
        const std::span words(line.runs[i].words);
        const WordRun* next =
            i + 1 < line.runs.size() && !startsWithLabel(line.runs[i + 1]) ? &line.runs[i + 1] : nullptr;
        const size_t length = labelLength(words);
        if (length == 0 && next && next->text.startsWith(": ")) {
            fields.push_back(fieldOf(words, std::span(line.runs[++i].words).subspan(1)));
        } else if (length == 0 && !fields.empty() &&
                   words.front().box.left() - fields.back().box.right() < 1.5 * line.size &&
                   words.front().box.left() > fields.back().box.right()) {
            fields.back().value += ' ' + line.runs[i].text;
            fields.back().box |= line.runs[i].box;
        } else if (length == 0) {
            strays += line.runs[i].isValue() ? 2 : 1;
        } else if (length == words.size() && next && words.back().text.section(':', 1).isEmpty()) {
            fields.push_back(fieldOf(words, line.runs[++i].words));
        } else {
            fields.push_back(fieldOf(words.first(length), words.subspan(length)));
        }
    }
    const bool isSum = fields.size() == 1 && fields.front().label.contains(total);
    return strays > std::ssize(fields) || isSum ? std::vector<PrintedField>() : fields;
}

std::vector<PrintedField> FieldReader::fieldsUnderLabels(const PrintedTable& table) const
{
    std::vector<PrintedField> fields;
    size_t known = 0;
    for (const PrintedCell& cell : table.rowCount == 2 ? std::span(table.cells) : std::span<const PrintedCell>()) {
        if (cell.row > 0)
            break;
        const auto value = std::ranges::find_if(
            table.cells, [&](const PrintedCell& other) { return other.row == 1 && other.column == cell.column; });
        fields.push_back(value == table.cells.end()
                             ? PrintedField{cell.text.section(':', 0, 0), {}, cell.box}
                             : PrintedField{cell.text.section(':', 0, 0), value->text, value->box});
        known += isLabel(cell.text) ? 1 : 0;
    }
    return known * 4 >= fields.size() * 3 && fields.size() == table.columns.size() ? fields
                                                                                   : std::vector<PrintedField>();
}

std::vector<PrintedField> FieldReader::fieldsOf(const PrintedTable& table) const
{
    if (std::vector<PrintedField> headed = fieldsUnderLabels(table); !headed.empty())
        return headed;
    std::vector<PrintedField> fields;
    size_t known = 0;
    for (size_t i = 0; i < table.cells.size(); ++i) {
        const PrintedCell& cell = table.cells[i];
        const PrintedCell* next =
            i + 1 < table.cells.size() && table.cells[i + 1].row == cell.row ? &table.cells[i + 1] : nullptr;
        const std::string text = cell.text.toStdString();
        if (const QString label = toQString(labelIn(text)); !label.isEmpty() && !cell.text.endsWith(':')) {
            fields.push_back({label, cell.text.section(':', 1).trimmed(), cell.box});
            ++known;
            continue;
        }
        if (!cell.text.front().isLetter() || cell.text.size() > 40)
            return {};
        known += isLabel(cell.text) ? 1 : 0;
        const bool hasValue = next && !isLabel(next->text);
        // Two labels side by side are a header.
        if (next && !hasValue && next->column == cell.column + 1 && !next->text.endsWith(':'))
            return {};
        fields.push_back(
            {cell.text.section(':', 0, 0), hasValue ? next->text : QString(), hasValue ? next->box : cell.box});
        i += hasValue ? 1 : 0;
    }
    return known * 2 >= fields.size() && known > 0 ? fields : std::vector<PrintedField>();
}

} // namespace cupel::pdf
