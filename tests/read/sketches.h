#pragma once

#include "core/read/text_stream.h"
#include "tests/support/checks.h"
#include "tests/support/grids.h"

namespace cupel::test {

/// What a format makes of some bytes.
struct Reading {
    std::vector<Sheet> sheets;
    QString description;
    QString error;

    /// The error, or else the rows that can be records: cells joined by "¬", rows by " / " and sheets by " // ".
    QString sketch() const
    {
        QStringList tables;
        for (const Sheet& sheet : sheets) {
            QStringList rows;
            for (qsizetype row = 0; row < sheet.cells.size(); ++row)
                if (!sheet.grid.isIdle(row))
                    rows << sheet.cells[row].join("¬");
            tables << rows.join(" / ");
        }
        return error.isEmpty() ? tables.join(" // ") : error;
    }

    /// A cell of the first sheet, as ColumnOrigin names it.
    QString placeOf(int row, int column) const
    {
        const ColumnOrigin& origin = sheets.at(0).grid.origins.at(column);
        return sheets.at(0).rowOrigins.at(row).section('/', 0, -1 - origin.stepsUp) + origin.suffix;
    }
};

inline Reading readAs(const Format& format, const QByteArray& bytes, const ReadOptions& options = {})
{
    Reading reading;
    const auto read = [&](const StreamOpener& open, const ReadOptions& given, GridBuilder& grids) {
        Result<QString> description = format.read(open, given, grids);
        reading.description = description.value_or(QString());
        return description;
    };
    Result<std::vector<Sheet>> sheets = readSheets(read, bytes, options);
    reading.error = errorOf(sheets);
    if (sheets)
        reading.sheets = std::move(*sheets);
    return reading;
}

inline bool isRecognised(const Format& format, const QByteArray& bytes, const ReadOptions& options = {})
{
    return format.recognises({bytes.toStdString(), decodeLeniently(bytes, options.encoding).toStdString()}, options);
}

struct NoSink : BlockSink {
    int64_t newGridId() override { return 1; }
    Status take(int64_t, int, std::vector<TextColumn>, TextColumn) override { return {}; }
    Status takeSparse(int64_t, int, const SparseCells&) override { return {}; }
};

inline Result<QString> preview(const Format& format, const QByteArray& bytes, const ReadOptions& options)
{
    NoSink sink;
    GridBuilder grids(sink, 10);
    return format.read(openerOf(bytes), options, grids);
}

/// How many rows a preview of ten gives. The stream fails if more than the first 8 MiB are asked for.
inline Result<int64_t> previewedRows(const Format& format, const QByteArray& start, const QByteArray& record)
{
    NoSink sink;
    const auto open = [&]() -> Result<ByteStream> {
        return ByteStream([&, pieces = 0]() mutable -> Result<QByteArray> {
            if (++pieces > 8)
                return fail("The preview read too far.");
            return (pieces == 1 ? start : QByteArray()) + record.repeated((1 << 20) / record.size());
        });
    };
    GridBuilder grids(sink, 10);
    CUPEL_TRY(format.read(open, {}, grids));
    return grids.takeGrids().at(0).rowCount;
}

} // namespace cupel::test
