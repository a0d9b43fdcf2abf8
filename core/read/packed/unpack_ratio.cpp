#include "core/read/packed/unpack_ratio.h"

#include "core/base/text.h"
#include "core/read/limits.h"

namespace cupel {

Status checkUnpackRatio(int64_t unpackedBytes, int64_t packedBytes)
{
    if (unpackedBytes <= static_cast<int64_t>(limits::unpackedGrace) ||
        unpackedBytes / limits::unpackRatio <= packedBytes)
        return {};
    return fail(
        tr("The file unpacks to more than %1 times its size, which is the limit.").arg(grouped(limits::unpackRatio)),
        tr("If you trust it, ask for it as plain CSV."));
}

ByteStream withinUnpackRatio(ByteStream plain, std::function<int64_t()> packedBytes)
{
    return ByteStream([plain = std::move(plain), packedBytes = std::move(packedBytes),
                       total = int64_t{0}]() mutable -> Result<QByteArray> {
        CUPEL_ASSIGN(QByteArray piece, plain.next());
        total += piece.size();
        CUPEL_TRY(checkUnpackRatio(total, packedBytes()));
        return piece;
    });
}

} // namespace cupel
