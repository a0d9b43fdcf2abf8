#include "core/store/codec.h"

#include "core/base/per_thread.h"
#include "core/read/limits.h"

#include <array>
#include <zstd.h>

namespace cupel {
namespace {

/// More than any block holds, so a larger claim is damage.
constexpr size_t mostBytes = 128 * limits::mebibyte;

constexpr size_t longestVarint = 5;

char* writeVarint(char* to, size_t number)
{
    for (; number >= 0x80; number >>= 7)
        *to++ = static_cast<char>(number | 0x80);
    *to++ = static_cast<char>(number);
    return to;
}

/// The bytes, followed by `spare` zeros.
std::optional<std::string> decompressWith(QByteArrayView stored, size_t spare, std::string_view prefix = {})
{
    const auto& context = perThread([] { return std::shared_ptr<ZSTD_DCtx>(ZSTD_createDCtx(), ZSTD_freeDCtx); });
    const unsigned long long size = ZSTD_getFrameContentSize(stored.constData(), stored.size());
    if (size > mostBytes)
        return std::nullopt;
    std::string bytes(size + spare, '\0');
    ZSTD_DCtx_refPrefix(context.get(), prefix.data(), prefix.size());
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, stored.constData(), stored.size()) != size)
        return std::nullopt;
    return bytes;
}

/// Takes it off the front.
inline std::optional<size_t> takeVarint(std::string_view& bytes)
{
    size_t number = 0;
    for (int shift = 0; !bytes.empty() && shift <= 28; shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        number |= size_t{byte & 0x7fU} << shift;
        if (byte < 0x80)
            return number;
    }
    return std::nullopt;
}

std::string bodyOf(const TextColumn& cells)
{
    std::string bytes(cells.size() * longestVarint + cells.bytes().size(), '\0');
    char* end = bytes.data();
    const Bitmap& numbers = cells.numbers();
    for (size_t i = 0, count = cells.size(); i < count; ++i)
        end = writeVarint(end, cells[i].size() << 1 | (numbers.test(i) ? 1 : 0));
    bytes.resize(std::ranges::copy(cells.bytes(), end).out - bytes.data());
    return bytes;
}

/// The body must be followed by the slack that a TextColumn needs.
std::optional<TextColumn> cellsIn(std::string padded, size_t cellCount)
{
    std::string_view rest(padded.data(), padded.size() - TextColumn::slack);
    if (rest.size() < cellCount)
        return std::nullopt;
    std::vector<uint32_t> offsets(cellCount + 1);
    Bitmap numbers;
    size_t total = 0;
    // Most chunks have only short cells of text, each with one byte for its number.
    unsigned char marks = 0;
    for (size_t i = 0; i < cellCount; ++i) {
        const auto number = static_cast<unsigned char>(rest[i]);
        marks |= number;
        total += number >> 1;
        offsets[i + 1] = static_cast<uint32_t>(cellCount + total);
    }
    if ((marks & 0x81) == 0 && cellCount + total == rest.size()) {
        offsets.front() = static_cast<uint32_t>(cellCount);
        return TextColumn(std::move(padded), std::move(offsets), {});
    }
    total = 0;
    for (size_t i = 0; i < cellCount; ++i) {
        const std::optional<size_t> number = takeVarint(rest);
        if (!number)
            return std::nullopt;
        if (*number & 1)
            numbers.set(i);
        total += *number >> 1;
        offsets[i + 1] = static_cast<uint32_t>(total);
    }
    if (total != rest.size())
        return std::nullopt;
    const auto start = static_cast<uint32_t>(rest.data() - padded.data());
    for (uint32_t& offset : offsets)
        offset += start;
    return TextColumn(std::move(padded), std::move(offsets), std::move(numbers));
}

/// `tableBits` sizes the table in which matches are found; 0 leaves that to zstd.
QByteArray compressWith(std::string_view bytes, int tableBits, std::string_view prefix = {})
{
    const auto& context = perThread([] { return std::shared_ptr<ZSTD_CCtx>(ZSTD_createCCtx(), ZSTD_freeCCtx); });
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    // Short matches among digits save nothing, and take a quarter of the time.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, tableBits);
    ZSTD_CCtx_refPrefix(context.get(), prefix.data(), prefix.size());
    QByteArray stored(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compress2(context.get(), stored.data(), stored.size(), bytes.data(), bytes.size());
    // With room for the bound, only lack of memory can fail.
    if (ZSTD_isError(size))
        qBadAlloc();
    return {stored.constData(), static_cast<qsizetype>(size)};
}

std::string bodiesOf(std::span<const TextColumn> columns)
{
    std::string bytes;
    std::array<char, longestVarint> length{};
    for (const TextColumn& cells : columns) {
        const std::string body = bodyOf(cells);
        bytes.append(length.data(), writeVarint(length.data(), body.size())).append(body);
    }
    return bytes;
}

std::optional<std::vector<TextColumn>> columnsInFrame(QByteArrayView frame, size_t cellCount, std::string_view prefix)
{
    const std::optional<std::string> bytes = decompressWith(frame, TextColumn::slack, prefix);
    if (!bytes)
        return std::nullopt;
    std::vector<TextColumn> columns;
    constexpr size_t usualColumns = 24;
    columns.reserve(usualColumns);
    for (std::string_view rest(bytes->data(), bytes->size() - TextColumn::slack); !rest.empty();) {
        const size_t length = takeVarint(rest).value_or(mostBytes + 1);
        if (length > rest.size() || std::ssize(columns) > limits::columns)
            return std::nullopt;
        std::optional<TextColumn> cells =
            length == 0 ? TextColumn() : cellsIn({rest.data(), length + TextColumn::slack}, cellCount);
        if (!cells)
            return std::nullopt;
        columns.push_back(std::move(*cells));
        rest.remove_prefix(length);
    }
    return columns;
}

/// What the frame of a counted blob holds.
std::string prefixFrom(const QByteArray& twin)
{
    std::string_view rest(twin.constData(), twin.size());
    return takeVarint(rest) ? decompressWith(twin.last(std::ssize(rest)), 0).value_or("") : "";
}

} // namespace

QByteArray compress(std::string_view bytes)
{
    // A table that stays in the processor's first cache is a fifth faster, and costs a thirtieth in size.
    constexpr int smallTable = 10;
    return compressWith(bytes, smallTable);
}

std::optional<std::string> decompress(const QByteArray& stored)
{
    return decompressWith(stored, 0);
}

QByteArray encodeChunk(const TextColumn& cells)
{
    return compress(bodyOf(cells));
}

std::optional<TextColumn> decodeChunk(const QByteArray& stored, size_t cellCount)
{
    std::optional<std::string> padded = decompressWith(stored, TextColumn::slack);
    return padded ? cellsIn(std::move(*padded), cellCount) : std::nullopt;
}

QByteArray encodeChunks(std::span<const TextColumn> columns)
{
    return compress(bodiesOf(columns));
}

std::optional<std::vector<TextColumn>> decodeChunks(const QByteArray& stored, size_t cellCount)
{
    return columnsInFrame(stored, cellCount, {});
}

QByteArray encodeCounted(std::span<const TextColumn> columns, const QByteArray& twin)
{
    std::array<char, longestVarint> count{};
    return compressWith(bodiesOf(columns), 0, prefixFrom(twin))
        .prepend(count.data(), writeVarint(count.data(), columns.front().size()) - count.data());
}

std::optional<std::vector<TextColumn>> decodeCounted(const QByteArray& stored, const QByteArray& twin)
{
    std::string_view rest(stored.constData(), stored.size());
    const std::optional<size_t> count = takeVarint(rest);
    return count ? columnsInFrame(stored.last(std::ssize(rest)), *count, prefixFrom(twin)) : std::nullopt;
}

} // namespace cupel
