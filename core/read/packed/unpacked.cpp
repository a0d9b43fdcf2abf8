#include "core/read/packed/unpacked.h"

#include "core/base/text.h"
#include "core/read/packed/decompressors.h"
#include "core/read/packed/unpack_ratio.h"

#include <QStringList>

#include <array>

namespace cupel {
namespace {

using namespace std::string_view_literals;
using Decompressor = Result<ByteStream> (*)(PackedInput);

struct Signature {
    /// `?` stands for any byte.
    std::string_view pattern;
    Decompressor decompress;

    bool matches(const QByteArray& start) const
    {
        return start.size() >= std::ssize(pattern) &&
               std::equal(pattern.begin(), pattern.end(), start.begin(),
                          [](char wanted, char found) { return wanted == '?' || wanted == found; });
    }
};

constexpr std::array signatures{
    Signature{"\x1f\x8b\x08"sv, fromGzip},
    Signature{"BZh?1AY&SY"sv, fromFiltered},
    Signature{"BZh?\x17\x72\x45\x38\x50\x90"sv, fromFiltered}, // bzip2 of nothing
    Signature{"\xfd\x37zXZ\0"sv, fromFiltered},
    Signature{"\x04\x22\x4d\x18"sv, fromFiltered}, // lz4
    Signature{"\x02\x21\x4c\x18"sv, fromFiltered}, // lz4's legacy frame
    Signature{"\x28\xb5\x2f\xfd"sv, fromFiltered}, // zstd
    Signature{"?\x2a\x4d\x18"sv, fromFiltered},    // zstd that begins with a skippable frame
    Signature{snappyFrameSignature, fromSnappy},
};

/// Null for bytes that are not compressed. The content outranks the option, which a vendor's next file may outdate.
Decompressor decompressorFor(const QByteArray& start, const QString& compression)
{
    for (const Signature& signature : signatures)
        if (signature.matches(start))
            return signature.decompress;
    if (compression == "deflate")
        return fromDeflate;
    if (compression == "snappy")
        return fromSnappy;
    return nullptr;
}

} // namespace

Result<StreamOpener> unpacked(const StreamOpener& open, const QString& compression)
{
    static const QStringList known{"", "deflate", "snappy", "gzip", "bzip2", "xz", "lz4", "zstd", "zip"};
    if (!known.contains(compression))
        return fail(tr("%1 is not a kind of compression.").arg(inQuotes(compression)),
                    tr("Use deflate or snappy. The others are told from the content."));
    CUPEL_ASSIGN(ByteStream stream, open());
    CUPEL_ASSIGN(const QByteArray start, stream.next());
    const Decompressor decompress = decompressorFor(start, compression);
    if (decompress == nullptr || start.isEmpty())
        return open;
    return StreamOpener([open, decompress]() -> Result<ByteStream> {
        CUPEL_ASSIGN(ByteStream packed, open());
        const auto packedBytes = std::make_shared<int64_t>(0);
        CUPEL_ASSIGN(ByteStream plain, decompress(PackedInput(std::move(packed), packedBytes)));
        return withinUnpackRatio(std::move(plain), [packedBytes] { return *packedBytes; });
    });
}

} // namespace cupel
