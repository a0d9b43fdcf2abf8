#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/packed/decompressors.h"

#define ZLIB_CONST
#include <zlib.h>

// gzip comes through zlib too, because libarchive 3.6 does not check a gzip member's CRC.
namespace cupel {
namespace {

/// The values are zlib's windowBits.
enum class Wrapper { None = -MAX_WBITS, Zlib = MAX_WBITS, Gzip = MAX_WBITS + 16 };

bool startsWith(Wrapper wrapper, std::string_view bytes)
{
    if (wrapper == Wrapper::Gzip)
        return bytes.starts_with("\x1f\x8b");
    if (wrapper == Wrapper::None || bytes.size() < 2)
        return false;
    const int header = static_cast<uint8_t>(bytes[0]) << 8 | static_cast<uint8_t>(bytes[1]);
    return (header & 0x8f00) == Z_DEFLATED << 8 && header % 31 == 0;
}

class Inflater {
public:
    Inflater(PackedInput input, Wrapper wrapper) : m_input(std::move(input)), m_wrapper(wrapper)
    {
        // Should this fail, so does the first inflate().
        inflateInit2(&m_zlib, static_cast<int>(wrapper));
    }
    ~Inflater() { inflateEnd(&m_zlib); }
    Q_DISABLE_COPY_MOVE(Inflater)

    Result<QByteArray> next()
    {
        QByteArray piece(limits::mebibyte, Qt::Uninitialized);
        m_zlib.next_out = reinterpret_cast<Bytef*>(piece.data());
        m_zlib.avail_out = static_cast<uInt>(piece.size());
        while (m_zlib.avail_out > 0 && !m_atEnd)
            CUPEL_TRY(inflateSome());
        piece.chop(m_zlib.avail_out);
        return piece;
    }

private:
    Status inflateSome()
    {
        CUPEL_ASSIGN(const std::string_view packed, m_input.ahead());
        m_zlib.next_in = reinterpret_cast<const Bytef*>(packed.data());
        m_zlib.avail_in = static_cast<uInt>(packed.size());
        const int outcome = inflate(&m_zlib, Z_NO_FLUSH);
        m_input.skip(packed.size() - m_zlib.avail_in);
        if (outcome == Z_STREAM_END)
            return endMember();
        if (outcome == Z_BUF_ERROR)
            return compressionCutShort();
        if (outcome != Z_OK)
            return damagedCompression(m_zlib.msg != nullptr ? m_zlib.msg : zError(outcome));
        return {};
    }

    Status endMember()
    {
        CUPEL_ASSIGN(const std::string_view rest, m_input.ahead(2));
        m_atEnd = !startsWith(m_wrapper, rest);
        inflateReset(&m_zlib);
        return m_atEnd ? m_input.checkEnd() : Status();
    }

    PackedInput m_input;
    Wrapper m_wrapper;
    z_stream m_zlib{};
    bool m_atEnd = false;
};

ByteStream inflated(PackedInput input, Wrapper wrapper)
{
    return ByteStream([inflater = std::make_shared<Inflater>(std::move(input), wrapper)] { return inflater->next(); });
}

} // namespace

Result<ByteStream> fromGzip(PackedInput input)
{
    return inflated(std::move(input), Wrapper::Gzip);
}

Result<ByteStream> fromDeflate(PackedInput input)
{
    CUPEL_ASSIGN(const std::string_view start, input.ahead(2));
    const Wrapper wrapper = startsWith(Wrapper::Zlib, start) ? Wrapper::Zlib : Wrapper::None;
    return inflated(std::move(input), wrapper);
}

} // namespace cupel
