#include "ui/files/preview.h"

#include "core/base/text.h"
#include "core/bronze/sheet_listing.h"
#include "core/bronze/table_builder.h"
#include "core/read/formats.h"
#include "core/read/packed/unpacked.h"
#include "core/read/text_stream.h"

#include <QRegularExpression>

namespace cupel::ui {
namespace {

constexpr int64_t previewRows = 500;

Result<QStringList> firstLines(const StreamOpener& packed, const ReadOptions& options)
{
    CUPEL_ASSIGN(const StreamOpener open, unpacked(packed, options.compression));
    CUPEL_ASSIGN(ByteStream bytes, open());
    CUPEL_ASSIGN(const QByteArray start, bytes.next());
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    return QString::fromUtf8(decodeLeniently(start, options.encoding)).split(lineEnd).mid(0, previewRows);
}

void addSheets(Preview& preview, const std::shared_ptr<ChunkStore>& store, const FileReading& reading)
{
    for (const GridPtr& grid : reading.sheets.grids) {
        std::ranges::copy(grid->pageParts, std::back_inserter(preview.pageParts));
        std::vector<SheetTable> tables;
        QStringList descriptions;
        for (const FoundTable& found : reading.tables) {
            if (found.table->grid != grid)
                continue;
            tables.push_back({found.table, static_cast<int>(tables.size()), found.isPassedOver});
            descriptions << (found.isPassedOver ? tr("This sheet is left out") : describeTable(*found.table));
        }
        const QString text = descriptions.join(tr(". Then another table: ")) + '.';
        if (tables.empty())
            continue;
        const TablePtr first = tables.front().table;
        std::vector<ShapeChoice> shapes = shapeChoicesOf(*store, *first).value_or(std::vector<ShapeChoice>());
        if (!shapes.empty() && shapes.front().isAsItIs() && !first->layout.shape.isSet())
            shapes.clear();
        preview.sheets.push_back({grid->sheet, sheetListing(store, grid, std::move(tables)),
                                  grid->rowCount < previewRows
                                      ? text
                                      : tr("In the first %1 rows: %2").arg(QString::number(previewRows), text),
                                  std::move(shapes)});
    }
}

} // namespace

Preview previewOf(ReadRequest request, const Job& job)
{
    Preview preview;
    const auto store = std::make_shared<ChunkStore>();
    request.rowLimit = previewRows;
    const Result<FileReading> reading = readFile(*store, request, job);
    if (reading) {
        preview.readAs = reading->sheets.readAs;
        if (reading->isRemembered)
            preview.readAs += ' ' + tr("(remembered: %1)").arg(optionsAsFlags(reading->readOptions));
        addSheets(preview, store, *reading);
    } else {
        preview.outcome = Failure(reading.error());
    }
    preview.readOptions = reading ? reading->readOptions : onlyOptions(request.options, readOptionSpecs());
    const ReadOptions options = parseOptions(preview.readOptions).value_or(Options()).read;
    preview.format = formatNameOf(request.open, options).value_or("delimited");
    if (preview.format == "fixed")
        preview.lines = firstLines(request.open, options).value_or(QStringList());
    return preview;
}

} // namespace cupel::ui
