#pragma once

#include "tests/read/workbook_fixtures.h"

// Records are given by their numbers in [MS-XLSB], so that a wrong number in the reader shows.
namespace cupel::test {

template <class... T>
QByteArray longs(T... values)
{
    return packedFields(static_cast<uint32_t>(values)...);
}

inline QByteArray brt(int type, const QByteArray& body = {})
{
    QByteArray header;
    for (qsizetype number : {qsizetype{type}, body.size()}) {
        for (; number >= 0x80; number >>= 7)
            header += static_cast<char>(number | 0x80);
        header += static_cast<char>(number);
    }
    return header + body;
}

inline QByteArray wideString(const QString& text)
{
    QByteArray bytes = longs(text.size());
    for (const QChar c : text)
        bytes += words(c.unicode());
    return bytes;
}

inline QByteArray brtRow(int row, int flags = 0, int height = 300)
{
    return brt(0, longs(row, 0) + words(height, flags) + '\0' + longs(0));
}

inline QByteArray brtCell(int type, int column, const QByteArray& value, int style = 0)
{
    return brt(type, longs(column, style) + value);
}

/// Its styles are General, a date, `000`, struck, and `"<"0.0`. Its strings are `Site` and 10 with a raised 4.
struct BinaryBook {
    QByteArray rows;
    QByteArray beforeRows;
    QByteArray afterRows;
    QByteArray settings;
    QByteArray comments;

    static BinaryBook ofEveryRecord()
    {
        return {.rows = brtRow(0) + brtCell(7, 0, longs(0)) + brtCell(6, 1, wideString("Count")) + brtRow(1) +
                        brtCell(2, 0, longs(30), 2) + brt(18, longs(0, 1)) + brtRow(2, 0x1000) +
                        brtCell(5, 0, packedFields(1.5)) + brtCell(3, 1, "\7"),
                .beforeRows = brt(60, longs(1, 1, 2000, 0) + words(1)),
                .afterRows = brt(176, longs(1, 2, 0, 0)) + brt(461, longs(1, 0, 1, 1, 2, 0, 0)) +
                             brt(463, longs(1, 0, 0)) + brt(463, longs(1, 0, 1)),
                .comments = brt(635, longs(0, 1, 1, 1, 1)) + brt(637, '\0' + wideString("Diluted"))};
    }

    QList<ZipEntry> parts() const
    {
        const auto link = [](const QByteArray& id, const QByteArray& kind, const QByteArray& target) {
            return "<Relationship Id='" + id + "' Type='a/" + kind + "' Target='" + target + "'/>";
        };
        const auto font = [](int flags, int script) { return brt(43, words(220, flags, 400, script, 0, 0)); };
        const auto style = [](int format, int font) { return brt(47, words(0, format, font, 0, 0, 0, 0, 0)); };
        return {
            {"_rels/.rels", "<R>" + link("a", "officeDocument", "xl/workbook.bin") + "</R>"},
            {"xl/workbook.bin", brt(131) + settings + brt(156, longs(0, 1) + wideString("c") + wideString("Chart")) +
                                    brt(156, longs(1, 2) + wideString("s") + wideString("Böden")) + brt(132)},
            {"xl/_rels/workbook.bin.rels",
             "<R>" + link("s", "worksheet", "s.bin") + link("c", "chartsheet", "c.bin") + "</R>"},
            {"xl/_rels/s.bin.rels", "<R>" + link("n", "comments", "n.bin") + "</R>"},
            {"xl/n.bin", brt(628) + comments + brt(629)},
            {"xl/styles.bin",
             brt(278) + brt(44, words(164) + wideString("000")) + brt(44, words(165) + wideString("\"<\"0.0")) +
                 font(0, 0) + font(8, 0) + font(0, 1) + brt(626) + style(9, 1) + brt(627) + brt(617) + style(0, 0) +
                 style(14, 0) + style(164, 0) + style(0, 1) + style(165, 0) + brt(618) +
                 brt(507, words(0, 0, 1, 25, 6, 700)) + brt(507, words(0, 0, 1, 29, 5) + '\1') + brt(279)},
            {"xl/sharedStrings.bin", brt(159, longs(2, 2)) + brt(19, '\0' + wideString("Site")) +
                                         brt(19, '\1' + wideString("104") + longs(1) + words(2, 2)) + brt(160)},
            {"xl/s.bin", brt(129) + beforeRows + brt(145) + rows + brt(146) + afterRows + brt(130)},
        };
    }

    QByteArray bytes() const { return zipOf(parts()); }
};

} // namespace cupel::test
