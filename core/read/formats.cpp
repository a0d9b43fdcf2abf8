#include "core/read/formats.h"

#include "core/base/text.h"
#include "core/read/delimited/delimited.h"
#include "core/read/fixed/fixed_width.h"
#include "core/read/html/html.h"
#include "core/read/json/json.h"
#include "core/read/packed/unpacked.h"
#include "core/read/pdf/pdf.h"
#include "core/read/text_stream.h"
#include "core/read/workbook/ods.h"
#include "core/read/workbook/xls.h"
#include "core/read/workbook/xlsx.h"
#include "core/read/xml/xml.h"

#include <array>

namespace cupel {
namespace {

/// The first that recognises a file reads it. Delimited text takes whatever is left.
const std::array formats{&pdfFormat,  &odsFormat, &xlsbFormat, &xlsxFormat,       &xlsFormat,
                         &htmlFormat, &xmlFormat, &jsonFormat, &fixedWidthFormat, &delimitedFormat};

Result<const Format*> formatOf(const StreamOpener& open, const ReadOptions& options)
{
    CUPEL_ASSIGN(ByteStream stream, open());
    CUPEL_ASSIGN(const QByteArray bytes, stream.next());
    if (bytes.isEmpty())
        return fail(tr("The file is empty."), tr("Ask the vendor to send it again."));
    const QByteArray text = decodeLeniently(bytes, options.encoding);
    const FileStart start{bytesIn(bytes), bytesIn(text)};
    for (const Format* format : formats)
        if (options.format.isEmpty() ? format->recognises(start, options) : options.format == format->name)
            return format;
    return fail(tr("%1 is not a format.").arg(inQuotes(options.format)),
                tr("Use one of: %1.").arg(formatNames().join(", ")));
}

} // namespace

QStringList formatNames()
{
    QStringList names;
    for (const Format* format : formats)
        names << format->name;
    return names;
}

Result<QString> formatNameOf(const StreamOpener& packed, const ReadOptions& options)
{
    CUPEL_ASSIGN(const StreamOpener open, unpacked(packed, options.compression));
    CUPEL_ASSIGN(const Format* format, formatOf(open, options));
    return format->name;
}

Result<QString> readGrids(const StreamOpener& packed, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(const StreamOpener open, unpacked(packed, options.compression));
    CUPEL_ASSIGN(const Format* format, formatOf(open, options));
    return format->read(open, options, grids);
}

} // namespace cupel
