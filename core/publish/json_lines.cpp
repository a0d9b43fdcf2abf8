#include "core/publish/json_lines.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/read/packed/unpacked.h"
#include "core/read/tree/json_text.h"
#include "core/write/files.h"

#include <QJsonDocument>

#include <charconv>
#include <libdeflate.h>

namespace cupel {

namespace {

/// One member of a gzip file, which may have any number of them.
std::string_view gzipped(std::string_view bytes, std::string& buffer)
{
    const auto& compressor = perThread([] {
        return std::shared_ptr<libdeflate_compressor>(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    });
    if (!compressor)
        qBadAlloc();
    buffer.resize(std::max(buffer.size(), libdeflate_gzip_compress_bound(compressor.get(), bytes.size())));
    return {buffer.data(),
            libdeflate_gzip_compress(compressor.get(), bytes.data(), bytes.size(), buffer.data(), buffer.size())};
}

} // namespace

JsonText& JsonText::addString(std::string_view text)
{
    char* to = roomFor(text.size() + 2);
    bool needsEscapes = false;
    *to++ = '"';
    for (const char c : text) {
        needsEscapes |= static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\';
        *to++ = c;
    }
    *to = '"';
    if (!needsEscapes) {
        m_size += text.size() + 2;
        return *this;
    }
    std::string escaped;
    appendJsonString(text, escaped);
    return add(escaped);
}

JsonText& JsonText::addNumber(int64_t number)
{
    constexpr size_t mostDigits = 20;
    char* start = roomFor(mostDigits);
    m_size += std::to_chars(start, start + mostDigits, number).ptr - start;
    return *this;
}

std::string jsonMembersOf(const QJsonObject& object)
{
    return ',' + QJsonDocument(object).toJson(QJsonDocument::Compact).sliced(1).chopped(1).toStdString();
}

Status writeLines(int64_t count, const std::function<Status(int64_t, JsonText&)>& append, bool isGzipped,
                  QIODevice& out, Job& job)
{
    struct Batch {
        JsonText lines;
        std::string buffer;
        std::string_view written;
    };
    constexpr size_t batchBytes = 1 << 20;
    std::vector<Batch> batches(2 * workerCount());
    for (int64_t next = 0; next < count;) {
        const int64_t first = next;
        size_t used = 0;
        for (; used < batches.size() && next < count; ++used) {
            JsonText& lines = batches[used].lines;
            lines.clear();
            while (next < count && lines.bytes().size() < batchBytes)
                CUPEL_TRY(append(next++, lines));
            batches[used].written = lines.bytes();
        }
        CUPEL_TRY(parallelFor(isGzipped ? used : 0, [&](size_t i) {
            batches[i].written = gzipped(batches[i].written, batches[i].buffer);
            return Status();
        }));
        for (const Batch& batch : std::span(batches).first(used))
            CUPEL_TRY(writeAll(out, batch.written));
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
