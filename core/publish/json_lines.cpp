#include "core/publish/json_lines.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/read/packed/unpacked.h"
#include "core/write/files.h"

#include <QJsonDocument>

#include <libdeflate.h>

namespace cupel {

namespace {

/// One member of a gzip file, which may have any number of them.
std::string gzipped(std::string_view bytes)
{
    const auto& compressor = perThread([] {
        return std::shared_ptr<libdeflate_compressor>(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    });
    if (!compressor)
        qBadAlloc();
    std::string packed(libdeflate_gzip_compress_bound(compressor.get(), bytes.size()), '\0');
    packed.resize(libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
    return packed;
}

} // namespace

std::string jsonMembersOf(const QJsonObject& object)
{
    return ',' + QJsonDocument(object).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

Status writeLines(int64_t count, const std::function<Status(int64_t, std::string&)>& append, bool isGzipped,
                  QIODevice& out, Job& job)
{
    constexpr size_t batchBytes = 4 << 20;
    for (int64_t next = 0; next < count;) {
        std::vector<std::string> batches(workerCount());
        const int64_t first = next;
        for (std::string& lines : batches)
            while (next < count && lines.size() < batchBytes)
                CUPEL_TRY(append(next++, lines));
        std::erase(batches, std::string());
        CUPEL_TRY(parallelFor(isGzipped ? batches.size() : 0, [&](size_t i) {
            batches[i] = gzipped(batches[i]);
            return Status();
        }));
        for (const std::string& bytes : batches)
            CUPEL_TRY(writeAll(out, bytes));
        job.advance(next - first);
        CUPEL_TRY(job.failIfCancelled());
    }
    return {};
}

Status readJsonLines(const QString& path, const std::function<Status(const QJsonObject&)>& take)
{
    CUPEL_ASSIGN(const StreamOpener open, unpacked([&] { return streamFile(path); }, {}));
    CUPEL_ASSIGN(ByteStream bytes, open());
    QByteArray pending;
    int64_t number = 0;
    for (bool isAtEnd = false; !isAtEnd;) {
        CUPEL_ASSIGN(const QByteArray piece, bytes.next());
        isAtEnd = piece.isEmpty();
        QByteArrayList lines = (pending + piece).split('\n');
        pending = isAtEnd ? QByteArray() : lines.takeLast();
        for (const QByteArray& line : lines) {
            const QJsonDocument json = QJsonDocument::fromJson(line);
            ++number;
            if (!json.isObject() && !line.trimmed().isEmpty())
                return fail(tr("The line is not a JSON object."), {}, {}, tr("line %1").arg(number));
            CUPEL_TRY(json.isObject() ? take(json.object()) : Status());
        }
    }
    return {};
}

} // namespace cupel
