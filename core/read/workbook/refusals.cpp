#include "core/read/workbook/refusals.h"

#include "core/base/text.h"
#include "core/read/limits.h"

namespace cupel {

Failure damagedWorkbook(const QString& detail)
{
    return fail(tr("The workbook is damaged (%1).").arg(detail),
                tr("Ask the vendor to send it again, or open it in a spreadsheet program and save a copy."));
}

Failure damagedCell(CellPosition cell, const QString& detail)
{
    Failure failure = damagedWorkbook(detail);
    failure.value().place = tr("cell %1").arg(toQString(cellName(cell)));
    return failure;
}

Failure passwordProtected()
{
    return fail(tr("The workbook is protected by a password."),
                tr("Open it in a spreadsheet program and save a copy with no password or workbook protection."));
}

Failure noWorksheets()
{
    return fail(tr("The workbook has no worksheets."), tr("Ask the vendor for one that holds the table."));
}

Failure notOfFormat(const QString& format)
{
    return fail(tr("The file is not in the %1 format.").arg(format),
                tr("Leave the format unset, so that it is told from the content."));
}

Failure notAWorkbook(const QString& kind)
{
    return fail(tr("This is %1, not a workbook.").arg(kind), tr("Ask the vendor for the table as xlsx or CSV."));
}

Failure unsupportedWorkbook(const QString& kind)
{
    return fail(tr("This is %1, which Cupel does not read.").arg(kind),
                tr("Open it in a spreadsheet program and save a copy as xlsx."));
}

Status checkSharedTextBytes(size_t bytes)
{
    if (bytes > limits::wholeFileBytes)
        return fail(tr("The workbook has too much text to hold in memory."), tr("Split it, or ask for it as CSV."));
    return {};
}

Status inSheet(const QString& sheet, Status status)
{
    if (!status && !status.error().place.isEmpty() && !sheet.isEmpty())
        status.error().place = tr("sheet %1, %2").arg(inQuotes(sheet), status.error().place);
    return status;
}

} // namespace cupel
