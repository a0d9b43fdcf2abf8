#pragma once

#include "tests/support/checks.h"
#include "tests/support/grids.h"

#include <QtEndian>

#include <zlib.h>

namespace cupel::test {

/// The values end to end, each little-endian and as wide as its type.
template <class... T>
QByteArray packedFields(T... values)
{
    QByteArray bytes;
    const auto append = [&](auto value) {
        bytes.resize(bytes.size() + sizeof(value));
        qToLittleEndian(value, bytes.end() - sizeof(value));
    };
    (append(values), ...);
    return bytes;
}

template <class... T>
QByteArray words(T... values)
{
    return packedFields(static_cast<uint16_t>(values)...);
}

struct ZipEntry {
    static constexpr int encrypted = 1;
    static constexpr int utf8Name = 0x800;

    QByteArray name;
    QByteArray content;
    int flags = 0;
};

/// Uncompressed, and made by hand so that names and flags are exactly as given.
inline QByteArray zipOf(const QList<ZipEntry>& entries)
{
    QByteArray body;
    QByteArray directory;
    for (const ZipEntry& entry : entries) {
        const auto size = static_cast<uint32_t>(entry.content.size());
        const auto crc = static_cast<uint32_t>(crc32(0, reinterpret_cast<const Bytef*>(entry.content.data()), size));
        const QByteArray header =
            words(20, entry.flags, 0, 0, 33) + packedFields(crc, size, size) + words(entry.name.size(), 0);
        directory += "PK\1\2" + words(20) + header + words(0, 0, 0, 0, 0) +
                     packedFields(static_cast<uint32_t>(body.size())) + entry.name;
        body += "PK\3\4" + header + entry.name + entry.content;
    }
    return body + directory + "PK\5\6" + words(0, 0, entries.size(), entries.size()) +
           packedFields(static_cast<uint32_t>(directory.size()), static_cast<uint32_t>(body.size())) + words(0);
}

/// Rows joined by " / " and cells by "|"; or the error.
inline QString firstSheetOf(const Format& format, const QByteArray& bytes, const ReadOptions& options = {})
{
    const Result<std::vector<Sheet>> sheets = readSheets(format.read, bytes, options);
    if (!sheets)
        return errorOf(sheets);
    QStringList rows;
    for (const QStringList& cells : sheets->front().cells)
        rows << cells.join('|');
    return rows.join(" / ");
}

/// The shapes of a workbook's sheets, as a preview of `rows` rows reads them.
inline std::vector<Grid> previewOf(const Format& format, const QByteArray& bytes, int rows)
{
    struct : BlockSink {
        int64_t newGridId() override { return 1; }
        Status take(int64_t, int, std::vector<TextColumn>, TextColumn) override { return {}; }
        Status takeSparse(int64_t, int, const SparseCells&) override { return {}; }
    } sink;
    GridBuilder builder(sink, rows);
    must(format.read(openerOf(bytes), {}, builder));
    return builder.takeGrids();
}

} // namespace cupel::test
