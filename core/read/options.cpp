#include "core/read/options.h"

#include "core/base/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <array>

namespace cupel {
namespace {

/// Lets characters that are hard to type be given by name or as \t, \r and \n.
QString spelledOut(QString text)
{
    static const QMap<QString, QString> names{{"tab", "\t"}, {"comma", ","}, {"semicolon", ";"},
                                              {"pipe", "|"}, {"space", " "}, {"none", ""}};
    return names.value(text.toLower(), text.replace("\\t", "\t").replace("\\r", "\r").replace("\\n", "\n"));
}

/// A value with no more in it than a name or a range has stays bare.
QString quotedForShell(QString value)
{
    static const QRegularExpression special(R"([^\w:,.=+-])");
    return value.contains(special) ? '\'' + value.replace('\'', R"('\'')") + '\'' : value;
}

template <QString ReadOptions::*member>
bool setText(const QString& value, Options& options)
{
    options.read.*member = value;
    return true;
}

template <std::optional<QString> ReadOptions::*member>
bool setCharacter(const QString& value, Options& options)
{
    const QString character = spelledOut(value);
    options.read.*member = character;
    return character.toUtf8().size() <= 1;
}

template <auto member, int least>
bool setNumber(const QString& value, Options& options)
{
    bool isNumber = false;
    const int number = value.toInt(&isNumber);
    options.layout.*member = number;
    return isNumber && number >= least && number < 1'000'000'000;
}

template <auto member, bool state = true>
bool setFlag(const QString& /*value*/, Options& options)
{
    options.layout.*member = state;
    return true;
}

template <QStringList LayoutOptions::*member>
bool addText(const QString& value, Options& options)
{
    options.layout.*member << value;
    return true;
}

template <QString LongForm::*member>
bool setLongPart(const QString& value, Options& options)
{
    options.layout.longForm.*member = value;
    return true;
}

bool addLongName(const QString& value, Options& options)
{
    options.layout.longForm.names << value;
    return true;
}

bool setDelimiter(const QString& value, Options& options)
{
    options.read.delimiter = spelledOut(value);
    return true;
}

bool setRowDelimiter(const QString& value, Options& options)
{
    options.read.rowDelimiter = spelledOut(value);
    return true;
}

bool addFixedField(const QString& value, Options& options)
{
    const FixedField field{value.section(',', 0, 0).toInt(), value.section(',', 1, 1).toInt(), value.section(',', 2)};
    options.read.fields.push_back(field);
    return std::min(field.start, field.width) > 0 && std::max(field.start, field.width) < 100'000'000;
}

template <QStringList PageHints::*member>
bool addPageHint(const QString& value, Options& options)
{
    options.read.pages.*member << value.simplified().remove(QRegularExpression(":$"));
    return !value.trimmed().isEmpty();
}

bool addDrawnTable(const QString& value, Options& options)
{
    const std::optional<DrawnTable> table = DrawnTable::parse(value);
    if (table)
        options.read.pages.tables.push_back(*table);
    return table.has_value();
}

bool setRange(const QString& value, Options& options)
{
    options.layout.range = parseArea(value);
    return options.layout.range.has_value();
}

bool addCommentRows(const QString& value, Options& options)
{
    constexpr int longestRun = 100'000;
    for (const QString& run : value.split(',')) {
        const int first = run.section('-', 0, 0).toInt();
        const int last = run.section('-', -1).toInt();
        if (first < 1 || last < first || last - first > longestRun)
            return false;
        for (int64_t line = first; line <= last; ++line)
            options.layout.commentLines.push_back(line);
    }
    return true;
}

/// Any option about a shape is the steward's choice of one.
Shape& chosenShape(Options& options)
{
    options.layout.shape.shape.isChosen = true;
    return options.layout.shape.shape;
}

bool setLanes(const QString& value, Lanes& lanes)
{
    const std::optional<Lanes> parsed = parseLanes(value);
    lanes = parsed.value_or(Lanes());
    return parsed.has_value();
}

template <bool Shape::*member>
bool setShapeFlag(const QString& /*value*/, Options& options)
{
    chosenShape(options).*member = true;
    return true;
}

template <Lanes Headings::*member>
bool setHeadingLanes(const QString& value, Options& options)
{
    return setLanes(value, chosenShape(options).headings.*member);
}

template <QStringList Headings::*member>
bool addHeadingLabel(const QString& value, Options& options)
{
    chosenShape(options).headings.*member << value;
    return true;
}

bool setFilled(const QString& value, Options& options)
{
    return setLanes(value, chosenShape(options).filledLanes);
}

bool setAcross(const QString& value, Options& options)
{
    return setLanes(value, chosenShape(options).across.lanes);
}

bool addAcrossName(const QString& value, Options& options)
{
    options.layout.shape.namesGroups = true;
    chosenShape(options).across.names << value;
    return value.count('*') == 1;
}

bool setNamesLine(const QString& value, Options& options)
{
    bool isNumber = false;
    options.layout.shape.namesGroups = true;
    chosenShape(options).across.namesLine = value.toInt(&isNumber);
    return isNumber && value.toInt() >= 0;
}

bool setTotalLanes(const QString& value, Options& options)
{
    options.layout.shape.namesTotals = true;
    return setLanes(value, chosenShape(options).across.totalLanes);
}

bool setFormLines(const QString& value, Options& options)
{
    chosenShape(options).isForm = true;
    chosenShape(options).formLines = value.toInt();
    return value.toInt() > 1;
}

const std::array<OptionSpec, 15> readSpecs{{
    {"format", "NAME", "The kind of file, if its content does not tell", setText<&ReadOptions::format>},
    {"compression", "deflate|snappy", "Compression that the content does not tell", setText<&ReadOptions::compression>},
    {"encoding", "NAME", "The text's encoding; UTF-8 by default", setText<&ReadOptions::encoding>},
    {"delimiter", "TEXT", "What separates cells: any text, tab, space or none", setDelimiter},
    {"quote", "CHARACTER", "What encloses a cell, or none", setCharacter<&ReadOptions::quote>},
    {"escape", "CHARACTER", "What escapes a quote, or none", setCharacter<&ReadOptions::escape>},
    {"row-delimiter", "TEXT", "What ends a row; any line end by default", setRowDelimiter},
    {"comment-prefix", "TEXT", "What starts a line that is no record", setText<&ReadOptions::commentPrefix>},
    {"collection", "PATH", "JSON: the array of records, as a.b", setText<&ReadOptions::collection>},
    {"root-tag", "NAME", "XML: the element that holds the data", setText<&ReadOptions::rootTag>},
    {"row-tag", "NAME", "XML: the element that is one record", setText<&ReadOptions::rowTag>},
    {"field", "START,WIDTH,NAME", "Fixed width: a field, from character 1", addFixedField, true},
    {"skip-pages", "TEXT|3-5", "PDF: leave out the pages that have these words, or these numbers",
     addPageHint<&PageHints::skipped>, true},
    {"page-field", "LABEL", "PDF: a label that has no colon", addPageHint<&PageHints::fields>, true},
    {"page-table", "HEADER|UNTIL|EDGES", "PDF: a table, by the first words of its header and of what follows it",
     addDrawnTable, true},
}};

const std::array<OptionSpec, 34> layoutSpecs{{
    {"sheet", "NAME", "A sheet to take; all by default", addText<&LayoutOptions::sheets>, true},
    {"range", "A5:F90", "The cells that hold the table", setRange},
    {"skip-rows", "N", "Rows to pass over at the top", setNumber<&LayoutOptions::skipLines, 0>},
    {"header-row", "N", "The header's first row, from 1; 0 for none", setNumber<&LayoutOptions::headerLine, 0>},
    {"header-rows", "N", "How many rows the header has", setNumber<&LayoutOptions::headerLines, 0>},
    {"header-min-cells", "N", "The header is the first row with this many cells filled",
     setNumber<&LayoutOptions::headerMinCells, 1>},
    {"unit-row", "N", "The row of units; 0 for none", setNumber<&LayoutOptions::unitLine, 0>},
    {"comment-rows", "3,7-9", "Rows to leave out of the records", addCommentRows, true},
    {"keep-rows", nullptr, "Take every row under the header as a record", setFlag<&LayoutOptions::keepsAllLines>},
    {"transpose", nullptr, "Each column is a record", setFlag<&LayoutOptions::isTransposed>},
    {"no-transpose", nullptr, "Each row is a record", setFlag<&LayoutOptions::isTransposed, false>},
    {"above", "LABEL|NAME=CELL", "A value above the table to give every record", addText<&LayoutOptions::fields>, true},
    {"with-file-name", nullptr, "Give every record the file's name", setFlag<&LayoutOptions::hasFileName>},
    {"with-sheet-name", nullptr, "Give every record the sheet's name", setFlag<&LayoutOptions::hasSheetName>},
    {"shape", "N", "Take the Nth of the shapes that read --shapes lists", setNumber<&LayoutOptions::shapeNumber, 1>},
    {"as-it-is", nullptr, "Give the table no shape", setShapeFlag<&Shape::isAsItIs>},
    {"fill-down", "A:B", "Columns in which an empty cell has the label above it", setFilled},
    {"headings", "A", "Columns in which a cell alone in its row is a heading", setHeadingLanes<&Headings::lanes>},
    {"beside-headings", "D", "Columns in which a heading may have something too",
     setHeadingLanes<&Headings::lanesBeside>},
    {"heading-totals", "D", "A row whose amount here adds up the rows under it is a heading",
     setHeadingLanes<&Headings::lanesOfTotals>},
    {"heading", "TEXT", "A row that starts so is a heading", addHeadingLabel<&Headings::labels>, true},
    {"not-heading", "TEXT", "A row that starts so is a record", addHeadingLabel<&Headings::exceptions>, true},
    {"across", "B:M", "Columns whose headers are values", setAcross},
    {"across-name", "PATTERN", "An attribute of the groups across, as '* Budget'", addAcrossName, true},
    {"across-names-row", "N", "Which of the header's rows names those attributes; 0 for none", setNamesLine},
    {"total-columns", "F|none", "Columns that add up those across", setTotalLanes},
    {"blocks", nullptr, "Each repeat of the header starts a block", setShapeFlag<&Shape::hasBlocks>},
    {"form", nullptr, "Each round of labels and values is a record", setShapeFlag<&Shape::isForm>},
    {"form-rows", "N", "Every N rows are a record, without labels", setFormLines},
    {"long-name", "ATTRIBUTE", "Long table: a column that says what was measured", addLongName, true},
    {"long-value", "ATTRIBUTE", "Long table: the column of results", setLongPart<&LongForm::value>},
    {"long-unit", "ATTRIBUTE", "Long table: the column of units", setLongPart<&LongForm::unit>},
    {"long-flag", "ATTRIBUTE", "Long table: the column of flags", setLongPart<&LongForm::flag>},
    {"long-limit", "ATTRIBUTE", "Long table: the column of detection limits", setLongPart<&LongForm::limit>},
}};

} // namespace

std::span<const OptionSpec> readOptionSpecs()
{
    return readSpecs;
}

std::span<const OptionSpec> layoutOptionSpecs()
{
    return layoutSpecs;
}

Result<Options> parseOptions(const OptionText& text)
{
    Options options;
    for (const std::span<const OptionSpec> specs : {readOptionSpecs(), layoutOptionSpecs()})
        for (const OptionSpec& spec : specs)
            if (text.contains(spec.name))
                for (const QString& value : spec.valueName ? text[spec.name] : QStringList{QString()})
                    if (!spec.apply(value, options))
                        return fail(tr("%1 is no value for --%2.").arg(inQuotes(value), spec.name),
                                    tr("It takes %1: %2.").arg(spec.valueName, tr(spec.help)));
    const LongForm& form = options.layout.longForm;
    if (form != LongForm() && (form.names.isEmpty() || form.value.isEmpty()))
        return fail(tr("A long table needs both --long-name and --long-value."), tr("Give both."));
    if (options.layout.shapeNumber > 0 && options.layout.shape.shape.isChosen)
        return fail(tr("--shape stands for other options about the shape, and some of those are given too."),
                    tr("Give one or the other."));
    return options;
}

OptionText onlyOptions(const OptionText& text, std::span<const OptionSpec> specs)
{
    OptionText part;
    for (const OptionSpec& spec : specs)
        if (text.contains(spec.name))
            part[spec.name] = text[spec.name];
    return part;
}

QString optionsAsFlags(const OptionText& text)
{
    QStringList flags;
    for (auto option = text.begin(); option != text.end(); ++option)
        for (const QString& value : option.value().isEmpty() ? QStringList{QString()} : option.value())
            flags << ("--" + option.key() + ' ' + quotedForShell(value)).trimmed();
    return flags.join(' ');
}

QString optionsToJson(const OptionText& text)
{
    QJsonObject json;
    for (auto option = text.begin(); option != text.end(); ++option)
        json[option.key()] = QJsonArray::fromStringList(option.value());
    return QJsonDocument(json).toJson(QJsonDocument::Compact);
}

OptionText optionsFromJson(const QString& json)
{
    const QJsonObject object = QJsonDocument::fromJson(json.toUtf8()).object();
    OptionText text;
    for (auto option = object.begin(); option != object.end(); ++option)
        text[option.key()] = option.value().toVariant().toStringList();
    return text;
}

} // namespace cupel
