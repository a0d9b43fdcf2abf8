#include "tests/fuzz/targets.h"

#include "core/base/decimal.h"
#include "core/bronze/reading.h"
#include "core/bronze/table_builder.h"
#include "core/read/pdf/page_markup.h"
#include "core/read/pdf/page_text.h"
#include "core/read/pdf/pdf.h"
#include "core/read/sparse_cells.h"
#include "core/silver/values/units.h"
#include "core/silver/values/values.h"
#include "core/store/codec.h"
#include "core/store/pieces.h"
#include "tests/read/workbook_fixtures.h"

#include <array>

namespace cupel::test {
namespace {

void require(bool holds, const char* what)
{
    if (!holds)
        qFatal("It does not hold that %s", what);
}

/// Small files can rightly claim a billion cells, so only a table's start is looked at.
void lookThrough(const ChunkStore& store, const Table& table)
{
    require(!describeTable(table).isEmpty(), "a table can be described");
    for (int attribute = 0; attribute < std::min<int64_t>(50, std::ssize(table.attributes)); ++attribute) {
        RecordCursor cursor(store, table, attribute);
        for (int64_t record = 0; record < std::min<int64_t>(50, table.recordCount); ++record) {
            const std::string_view text = cursor.at(record).text;
            require(QByteArrayView(text.data(), std::ssize(text)).isValidUtf8(), "a cell is UTF-8");
            if (const std::optional<CellPosition> cell = table.cellOf(record, attribute))
                must(originOf(store, *table.grid, *cell));
        }
        must(cursor.status());
    }
}

bool readsAsTables(const QByteArray& bytes, const OptionText& options)
{
    ChunkStore store;
    const Result<FileReading> reading = readFile(store, {"input", openerOf(bytes), options}, Job());
    if (!reading) {
        require(!reading.error().cause.isEmpty() && !reading.error().remedy.isEmpty(), "a refusal says what to do");
        return false;
    }
    for (const FoundTable& found : reading->tables)
        lookThrough(store, *found.table);
    return true;
}

/// The input's first byte chooses the options, and the rest is the file.
bool readsWithOneOf(const QList<OptionText>& choices, const QByteArray& input)
{
    return !input.isEmpty() &&
           readsAsTables(input.sliced(1), choices[static_cast<uint8_t>(input.front() - 'a') % choices.size()]);
}

bool delimited(const QByteArray& input)
{
    return readsWithOneOf({{},
                           {{"format", {"delimited"}}, {"encoding", {"windows-1252"}}},
                           {{"delimiter", {"||"}}, {"row-delimiter", {"~~"}}, {"quote", {"'"}}},
                           {{"delimiter", {","}}, {"escape", {"\\"}}, {"comment-prefix", {"#"}}},
                           {{"transpose", {}}, {"header-rows", {"2"}}},
                           {{"long-name", {"what"}}, {"long-value", {"result"}}, {"long-unit", {"unit"}}}},
                          input);
}

bool fixedWidth(const QByteArray& input)
{
    return readsWithOneOf({{{"format", {"fixed"}}}, {{"field", {"1,4,id", "5,6,ph", "14,9,note"}}}}, input);
}

bool structured(const QByteArray& input)
{
    return readsWithOneOf({{}, {{"collection", {"lab.samples"}}}, {{"row-tag", {"sample"}}}}, input);
}

bool packed(const QByteArray& input)
{
    return readsWithOneOf({{}, {{"compression", {"deflate"}}}, {{"compression", {"snappy"}}}}, input);
}

bool xls(const QByteArray& input)
{
    return readsAsTables(input, {{"format", {"xls"}}});
}

bool html(const QByteArray& input)
{
    return readsWithOneOf({{}, {{"format", {"html"}}, {"encoding", {"windows-1252"}}}}, input);
}

bool zipped(const QByteArray& input)
{
    QList<ZipEntry> parts;
    for (qsizetype at = input.indexOf(partMark); at >= 0;) {
        const qsizetype start = at + partMark.size();
        at = input.indexOf(partMark, start);
        const QByteArray part = input.mid(start, at < 0 ? -1 : at - start);
        const qsizetype nameEnd = part.indexOf('\n');
        parts.append({part.left(nameEnd), part.mid(nameEnd + 1)});
    }
    return readsAsTables(zipOf(parts), {});
}

/// The words that Poppler lists for a PDF of two pages, then `partMark` and its drawing of them.
bool pages(const QByteArray& input)
{
    const qsizetype drawing = input.indexOf(partMark);
    std::vector<pdf::PrintedPage> printed{{.number = 1, .size = {612, 792}}, {.number = 2, .size = {612, 792}}};
    pdf::readWords(input.left(drawing), printed);
    if (drawing >= 0 && !pdf::readDrawings(input.mid(drawing + partMark.size()), printed))
        return false;
    const Reader reader = [&](const StreamOpener&, const ReadOptions&, GridBuilder& grids) -> Result<QString> {
        CUPEL_TRY(pdf::writeTables({pdf::tidied(printed[0]), pdf::tidied(printed[1])}, {}, grids));
        return QString();
    };
    return readSheets(reader, {}).has_value();
}

/// What is read must read as itself again, since releases and corrections are stored as that text.
bool readsAsValue(std::string_view text, DataType type, const Conventions& conventions)
{
    std::string buffer;
    const Value value = readValue({text}, type, conventions, buffer);
    if (value.text.empty())
        return false;
    require(value.problem == Problem::None, "a problem has no value");
    require(!isNumeric(type) || isPlainDecimal(value.text), "a number is a plain decimal");
    std::string other;
    require(readValue({value.text}, type, {}, other).text == value.text, "a value reads as itself");
    if (isNumeric(type))
        require(compareDecimals(Conversion{"0.125", "-4"}.then({"8", "32"}).of(value.text), value.text) == 0,
                "a conversion and its inverse change nothing");
    return true;
}

/// The first line is a date format and a header. Each of the others is a value of one column.
bool values(const QByteArray& input)
{
    static const Units units(std::vector<UnitSpelling>{{1, "ppm", "mg/kg"}, {2, "ppt", ""}});
    // Readers give nothing but UTF-8.
    QByteArrayList lines = QString::fromUtf8(input).toUtf8().split('\n');
    const QString first = lines.takeFirst();
    units.between(units.inName(first, "mg/kg"), "mg/kg");
    NumberEvidence numbers;
    DateEvidence dates;
    for (const QByteArray& line : lines) {
        numbers.add(trimmed(bytesIn(line)));
        dates.add(trimmed(bytesIn(line)));
    }
    Conventions conventions{evidentRules(
                                numbers, [&] { return numbers; }, false),
                            evidentRules(dates, [&] { return dates; })};
    if (const DateFormat format(first); format.isSet() && format.validate())
        conventions.dates = {.format = format, .zone = QTimeZone("Europe/Berlin")};
    int read = 0;
    for (const QByteArray& line : lines)
        for (int type = 1; type < namesOf<DataType>().size(); ++type)
            read += readsAsValue(bytesIn(line), static_cast<DataType>(type), conventions) ? 1 : 0;
    return read > 0;
}

/// The first byte is the number of cells. The rest is tried as a frame, and as what a frame holds.
bool chunk(const QByteArray& input)
{
    const size_t count = input.isEmpty() ? 0 : static_cast<uint8_t>(input.front());
    std::vector<TextColumn> decoded;
    for (const QByteArray& stored : {input.mid(1), compress(bytesIn(input.mid(1)))}) {
        std::ranges::move(decodeChunks(stored, count).value_or(std::vector<TextColumn>()), std::back_inserter(decoded));
        if (const auto sparse = decodeCounted(input.left(1) + stored))
            for (const int column : {originColumn, 0, 1})
                decoded.push_back(columnAmong(*sparse, column, static_cast<int>(count)));
        if (std::optional<TextColumn> cells = decodeChunk(stored, count))
            decoded.push_back(std::move(*cells));
    }
    PieceCutter cutter = PieceCutter::byColumns({{encodeCounted(std::vector<TextColumn>(1)), true, {}, 1}});
    cutter.add(bytesIn(input));
    const Pieces pieces = cutter.finish();
    std::string text;
    for (size_t piece = 0; piece < pieces.size(); ++piece)
        text += textOf(pieces, piece);
    require(text == bytesIn(input), "a release's pieces give back their text");
    textOf({{input.left(1) + compress(bytesIn(input.mid(1))), true, input}}, 0);
    for (const TextColumn& cells : decoded) {
        const std::optional<TextColumn> again = decodeChunk(encodeChunk(cells), cells.size());
        require(again && (cells.size() == count || cells.size() == 0), "a chunk has the cells of its block");
        for (size_t i = 0; i < cells.size(); ++i)
            require((*again)[i] == cells[i] && again->cell(i).isNumber == cells.cell(i).isNumber,
                    "a chunk is stored unchanged");
    }
    return !decoded.empty();
}

} // namespace

std::span<const FuzzTarget> fuzzTargets()
{
    static constexpr std::array<FuzzTarget, 10> targets{{{"delimited", delimited},
                                                         {"fixed", fixedWidth},
                                                         {"structured", structured},
                                                         {"packed", packed},
                                                         {"xls", xls},
                                                         {"html", html},
                                                         {"zipped", zipped},
                                                         {"pages", pages},
                                                         {"values", values},
                                                         {"chunk", chunk}}};
    return targets;
}

} // namespace cupel::test
