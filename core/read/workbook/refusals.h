#pragma once

#include "core/base/position.h"
#include "core/base/result.h"

// What the workbook readers say when they cannot go on.
namespace cupel {

/// `detail` is a clause: "a record is cut short".
Failure damagedWorkbook(const QString& detail);
Failure damagedCell(CellPosition cell, const QString& detail);
Failure passwordProtected();
Failure noWorksheets();

/// For a format that was asked for by name.
Failure notOfFormat(const QString& format);

/// `kind` is a noun phrase: "a Word document".
Failure notAWorkbook(const QString& kind);
Failure unsupportedWorkbook(const QString& kind);

/// Refuses shared strings that take more memory than a file may.
Status checkSharedTextBytes(size_t bytes);

/// Names the sheet in an error that has a place in it.
Status inSheet(const QString& sheet, Status status);

} // namespace cupel
