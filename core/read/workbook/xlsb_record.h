#pragma once

#include "core/read/byte_stream.h"
#include "core/read/workbook/biff_values.h"

namespace cupel {

/// The records that hold values, or say how to read them. The names are those of [MS-XLSB], less their `Brt`.
/// A Short cell has no column: it follows the cell before it.
enum class XlsbType : uint16_t {
    RowHdr = 0,
    CellBlank = 1,
    CellRk = 2,
    CellError = 3,
    CellBool = 4,
    CellReal = 5,
    CellSt = 6,
    CellIsst = 7,
    FmlaString = 8,
    FmlaNum = 9,
    FmlaBool = 10,
    FmlaError = 11,
    ShortBlank = 12,
    ShortIsst = 18,
    SstItem = 19,
    Font = 43,
    Fmt = 44,
    Xf = 47,
    ColInfo = 60,
    ShortRString = 61,
    CellRString = 62,
    EndSheet = 130,
    EndBook = 132,
    BeginSheetData = 145,
    EndSheetData = 146,
    WbProp = 153,
    BundleSh = 156,
    CalcProp = 157,
    EndSst = 160,
    MergeCell = 176,
    EndStyleSheet = 279,
    BeginConditionalFormatting = 461,
    BeginCfRule = 463,
    Dxf = 507,
    BeginCellXfs = 617,
    EndCellXfs = 618,
    EndComments = 629,
    BeginComment = 635,
    CommentText = 637,
};

using XlsbVisitor = std::function<Status(XlsbType type, BiffRecord& fields)>;

/// Streams the records of a part, which is damaged if it lacks `last` or if a visit reads past a record's end.
/// It stops early, and without fault, once `hasEnough` says so.
Status visitXlsbRecords(const StreamOpener& open, XlsbType last, const XlsbVisitor& visit,
                        const std::function<bool()>& hasEnough = {});

/// So many UTF-16 units.
QString readWideText(BiffRecord& fields, size_t length);
/// A string with its length before it. A null one is empty.
QString readWideString(BiffRecord& fields);

struct XlsbRichString {
    std::string text;
    TextRuns runs;
};

/// Without its phonetic guides.
XlsbRichString readRichString(BiffRecord& fields, const CellStyles& styles);

} // namespace cupel
