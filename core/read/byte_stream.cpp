#include "core/read/byte_stream.h"

#include "core/base/text.h"
#include "core/read/limits.h"

#include <QFile>
#include <QFileInfo>

#include <QDateTime>
#include <memory>
#include <utility>

namespace cupel {

Result<QByteArray> ByteStream::next()
{
    if (m_peeked)
        return *std::exchange(m_peeked, std::nullopt);
    return m_pull();
}

Result<QByteArray> ByteStream::peek()
{
    if (!m_peeked) {
        CUPEL_ASSIGN(m_peeked, m_pull());
    }
    return *m_peeked;
}

Result<QByteArray> readWhole(const StreamOpener& open)
{
    CUPEL_ASSIGN(ByteStream stream, open());
    QByteArray whole;
    while (true) {
        CUPEL_ASSIGN(const QByteArray piece, stream.next());
        if (piece.isEmpty())
            return whole;
        whole += piece;
        if (static_cast<size_t>(whole.size()) > limits::wholeFileBytes)
            return fail(tr("The file is larger than %1 MiB, which is the limit for its format.")
                            .arg(grouped(limits::wholeFileBytes / limits::mebibyte)),
                        tr("Split it, or ask for it as CSV."));
    }
}

Result<ByteStream> streamFile(const QString& path)
{
    const QFileInfo info(path);
    if (!info.exists())
        return fail(tr("There is no such file."), tr("Check its name and folder."), path);
    if (info.isDir())
        return fail(tr("This is a folder, where a file is needed."), tr("Name a file, or a folder that holds some."),
                    path);
    const auto file = std::make_shared<QFile>(path);
    const auto unreadable = [file, path] {
        return fail(tr("The file cannot be read (%1).").arg(file->errorString()),
                    tr("Check that you may read it and that no other program has locked it."), path);
    };
    if (!file->open(QIODevice::ReadOnly))
        return unreadable();
    // A pipe has no size, and its time changes as it is filled.
    const auto stateOf = [file] {
        return file->isSequential() ? std::pair<qint64, QDateTime>()
                                    : std::pair(file->size(), file->fileTime(QFile::FileModificationTime));
    };
    return ByteStream([file, unreadable, stateOf, before = stateOf(), path]() -> Result<QByteArray> {
        QByteArray piece(limits::mebibyte, Qt::Uninitialized);
        const qint64 size = file->read(piece.data(), piece.size());
        if (size < 0)
            return unreadable();
        if (size == 0 && stateOf() != before)
            return fail(tr("The file changed while it was read."), tr("Wait until it is complete, and add it again."),
                        path);
        piece.truncate(size);
        return piece;
    });
}

ByteStream streamBytes(QByteArray bytes)
{
    return ByteStream([bytes = std::move(bytes), offset = qsizetype{0}]() mutable -> Result<QByteArray> {
        QByteArray piece = bytes.mid(offset, limits::mebibyte);
        offset += piece.size();
        return piece;
    });
}

} // namespace cupel
