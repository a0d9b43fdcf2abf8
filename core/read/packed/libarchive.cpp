#include "core/read/packed/libarchive.h"

#include "core/base/text.h"
#include "core/read/limits.h"

namespace cupel {

QString lastError(archive* handle)
{
    const QString words = QString::fromUtf8(archive_error_string(handle)).trimmed();
    return words.isEmpty() ? tr("it is cut short") : words;
}

Result<QByteArray> readPiece(archive* handle)
{
    QByteArray piece(limits::mebibyte, Qt::Uninitialized);
    // A wrong checksum is only a warning to libarchive, but that too is negative.
    const la_ssize_t size = archive_read_data(handle, piece.data(), piece.size());
    if (size < 0)
        return fail(tr("The compressed data cannot be read (%1).").arg(lastError(handle)),
                    tr("Ask the vendor to send the file again."));
    piece.truncate(size);
    return piece;
}

} // namespace cupel
