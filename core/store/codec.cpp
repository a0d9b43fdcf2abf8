#include "core/store/codec.h"

#include "core/read/limits.h"

#include <zstd.h>

namespace cupel {
namespace {

/// More than any block holds, so a larger claim is damage.
constexpr size_t mostBytes = 128 * limits::mebibyte;

void appendVarint(std::string& bytes, size_t number)
{
    for (; number >= 0x80; number >>= 7)
        bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
}

} // namespace

QByteArray compress(std::string_view bytes)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray stored(static_cast<qsizetype>(ZSTD_compressBound(bytes.size())), Qt::Uninitialized);
    const size_t size = ZSTD_compress2(context.get(), stored.data(), stored.size(), bytes.data(), bytes.size());
    // With room for the bound, only lack of memory can fail.
    if (ZSTD_isError(size))
        qBadAlloc();
    return {stored.constData(), static_cast<qsizetype>(size)};
}

std::optional<std::string> decompress(const QByteArray& stored)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const unsigned long long size = ZSTD_getFrameContentSize(stored.constData(), stored.size());
    if (size > mostBytes)
        return std::nullopt;
    std::string bytes(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, stored.constData(), stored.size()) != size)
        return std::nullopt;
    return bytes;
}

QByteArray encodeChunk(const TextColumn& cells)
{
    std::string bytes;
    bytes.reserve(cells.size() * 2 + cells.bytes().size());
    for (size_t i = 0; i < cells.size(); ++i) {
        const CellText cell = cells.cell(i);
        appendVarint(bytes, cell.text.size() << 1 | (cell.isNumber ? 1 : 0));
    }
    bytes += cells.bytes();
    return compress(bytes);
}

std::optional<TextColumn> decodeChunk(const QByteArray& stored, size_t cellCount)
{
    std::optional<std::string> decoded = decompress(stored);
    if (!decoded || decoded->size() < cellCount)
        return std::nullopt;
    std::string& bytes = *decoded;
    std::vector<uint32_t> offsets(cellCount + 1);
    Bitmap numbers;
    size_t position = 0;
    size_t total = 0;
    for (size_t i = 0; i < cellCount; ++i) {
        size_t number = 0;
        for (int shift = 0;; shift += 7) {
            if (position == bytes.size() || shift > 28)
                return std::nullopt;
            const auto byte = static_cast<unsigned char>(bytes[position++]);
            number |= size_t{byte & 0x7fU} << shift;
            if (byte < 0x80)
                break;
        }
        if (number & 1)
            numbers.set(i);
        total += number >> 1;
        offsets[i + 1] = static_cast<uint32_t>(total);
    }
    if (position + total != bytes.size())
        return std::nullopt;
    bytes.erase(0, position);
    return TextColumn(std::move(bytes), std::move(offsets), std::move(numbers));
}

} // namespace cupel
