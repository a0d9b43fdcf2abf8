#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/packed/decompressors.h"

#include <QtEndian>

#include <snappy.h>

#include <array>
#include <bit>

namespace cupel {
namespace {

constexpr size_t lengthBytes = 4;

/// Appends what the next unit of the input holds.
using UnitReader = Status (*)(PackedInput& input, QByteArray& plain);

/// Valid until the input is next used.
Result<std::string_view> take(PackedInput& input, size_t count)
{
    if (count > limits::wholeFileBytes)
        return damagedCompression(tr("a block is too long"));
    CUPEL_ASSIGN(const std::string_view bytes, input.ahead(count));
    if (bytes.size() < count)
        return compressionCutShort();
    input.skip(count);
    return bytes.substr(0, count);
}

Status appendBlock(std::string_view block, QByteArray& plain)
{
    // Validating first keeps a false length from claiming memory.
    size_t length = 0;
    if (!snappy::IsValidCompressedBuffer(block.data(), block.size()) ||
        !snappy::GetUncompressedLength(block.data(), block.size(), &length))
        return damagedCompression(tr("it is not snappy, or is cut short"));
    if (plain.size() + length > limits::wholeFileBytes)
        return damagedCompression(tr("a block is too long"));
    const qsizetype start = plain.size();
    plain.resize(start + static_cast<qsizetype>(length));
    snappy::RawUncompress(block.data(), block.size(), plain.data() + start);
    return {};
}

/// CRC-32C, masked as the framing format asks.
uint32_t checksumOf(QByteArrayView bytes)
{
    static constexpr auto table = [] {
        std::array<uint32_t, 256> remainders{};
        for (uint32_t byte = 0; byte < remainders.size(); ++byte) {
            uint32_t remainder = byte;
            for (int bit = 0; bit < 8; ++bit)
                remainder = remainder >> 1 ^ (remainder & 1 ? 0x82f63b78 : 0);
            remainders[byte] = remainder;
        }
        return remainders;
    }();
    uint32_t crc = ~0U;
    for (const char byte : bytes)
        crc = crc >> 8 ^ table[static_cast<uint8_t>(crc ^ byte)];
    return std::rotr(~crc, 15) + 0xa282ead8;
}

Status readFrame(PackedInput& input, QByteArray& plain)
{
    enum : uint8_t { Compressed = 0, Stored = 1, FirstSkippable = 0x80 };
    CUPEL_ASSIGN(const std::string_view header, take(input, lengthBytes));
    const auto type = static_cast<uint8_t>(header[0]);
    CUPEL_ASSIGN(std::string_view body, take(input, qFromLittleEndian<uint32_t>(header.data()) >> 8));
    if (type >= FirstSkippable)
        return {};
    if (type > Stored || body.size() < sizeof(uint32_t))
        return damagedCompression(tr("a frame is of no known kind"));
    const auto checksum = qFromLittleEndian<uint32_t>(body.data());
    body.remove_prefix(sizeof(checksum));
    const qsizetype start = plain.size();
    if (type == Compressed)
        CUPEL_TRY(appendBlock(body, plain));
    else
        plain.append(body.data(), std::ssize(body));
    if (checksumOf(QByteArrayView(plain).sliced(start)) != checksum)
        return damagedCompression(tr("a checksum is wrong"));
    return {};
}

Result<uint32_t> takeHadoopLength(PackedInput& input)
{
    CUPEL_ASSIGN(const std::string_view bytes, take(input, lengthBytes));
    return qFromBigEndian<uint32_t>(bytes.data());
}

/// Its unpacked length, then as many raw blocks as make that up, each after its own length.
Status readHadoopBlock(PackedInput& input, QByteArray& plain)
{
    CUPEL_ASSIGN(const uint32_t length, takeHadoopLength(input));
    const qsizetype end = plain.size() + length;
    while (plain.size() < end) {
        CUPEL_ASSIGN(const uint32_t packedLength, takeHadoopLength(input));
        CUPEL_ASSIGN(const std::string_view block, take(input, packedLength));
        CUPEL_TRY(appendBlock(block, plain));
    }
    return plain.size() == end ? Status() : damagedCompression(tr("a block has the wrong length"));
}

Status readRaw(PackedInput& input, QByteArray& plain)
{
    CUPEL_ASSIGN(const std::string_view block, input.ahead(limits::wholeFileBytes));
    input.skip(block.size());
    return appendBlock(block, plain);
}

} // namespace

Result<ByteStream> fromSnappy(PackedInput input)
{
    CUPEL_ASSIGN(const std::string_view start, input.ahead(snappyFrameSignature.size()));
    // Raw snappy begins with its length, so with a zero only when that is all. Hadoop's blocks are under 16 MiB.
    const bool isHadoop = start.size() > 1 && start.front() == '\0';
    const UnitReader readUnit = start.starts_with(snappyFrameSignature) ? readFrame
                                : isHadoop                              ? readHadoopBlock
                                                                        : readRaw;
    return ByteStream([input = std::move(input), readUnit]() mutable -> Result<QByteArray> {
        QByteArray plain;
        while (static_cast<size_t>(plain.size()) < limits::mebibyte) {
            CUPEL_ASSIGN(const std::string_view rest, input.ahead());
            if (rest.empty())
                break;
            CUPEL_TRY(readUnit(input, plain));
        }
        return plain;
    });
}

} // namespace cupel
