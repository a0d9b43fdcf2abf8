#include "core/base/text.h"
#include "core/read/packed/decompressors.h"
#include "core/read/packed/libarchive.h"

namespace cupel {
namespace {

/// One compressed stream, through the libarchive filter that recognises it.
class Filter {
public:
    explicit Filter(PackedInput input) : m_input(std::move(input)) {}

    Status open()
    {
        archive* handle = m_handle.get();
        // Anything but OK means that the library would run an outside program.
        for (const auto support : {archive_read_support_filter_bzip2, archive_read_support_filter_xz,
                                   archive_read_support_filter_lz4, archive_read_support_filter_zstd})
            if (support(handle) != ARCHIVE_OK)
                return fail(tr("This build of libarchive lacks bzip2, xz, lz4 or zstd."), tr("Unpack the file first."));
        archive_read_support_format_raw(handle);
        archive_read_support_format_empty(handle);
        archive_entry* entry = nullptr;
        const int outcome = archive_read_open(handle, this, nullptr, supply, nullptr) == ARCHIVE_OK
                                ? archive_read_next_header(handle, &entry)
                                : ARCHIVE_FATAL;
        CUPEL_TRY(Status(m_inputStatus));
        if (outcome != ARCHIVE_OK && outcome != ARCHIVE_EOF)
            return damagedCompression(lastError(handle));
        if (archive_filter_code(handle, 0) == ARCHIVE_FILTER_NONE)
            return damagedCompression(tr("its header is wrong"));
        m_atEnd = outcome == ARCHIVE_EOF;
        return m_atEnd ? checkAllWasRead() : Status();
    }

    Result<QByteArray> next()
    {
        if (m_atEnd)
            return QByteArray();
        Result<QByteArray> piece = readPiece(m_handle.get());
        CUPEL_TRY(Status(m_inputStatus));
        m_atEnd = piece && piece->isEmpty();
        if (m_atEnd)
            CUPEL_TRY(checkAllWasRead());
        return piece;
    }

private:
    static la_ssize_t supply(archive*, void* data, const void** buffer)
    {
        auto& filter = *static_cast<Filter*>(data);
        const Result<std::string_view> bytes = filter.m_input.ahead();
        if (!bytes) {
            filter.m_inputStatus = Failure(bytes.error());
            return ARCHIVE_FATAL;
        }
        filter.m_input.skip(bytes->size());
        filter.m_supplied += std::ssize(*bytes);
        if (const size_t last = bytes->find_last_not_of('\0'); last != std::string_view::npos)
            filter.m_paddingStart = filter.m_supplied - std::ssize(bytes->substr(last + 1));
        *buffer = bytes->data();
        return std::ssize(*bytes);
    }

    /// The library stops without a word at a later member whose header is damaged.
    Status checkAllWasRead()
    {
        if (archive_filter_bytes(m_handle.get(), -1) < m_paddingStart)
            return damagedCompression(tr("other bytes follow its end"));
        return m_input.checkEnd();
    }

    PackedInput m_input;
    Status m_inputStatus;
    int64_t m_supplied = 0;
    /// Where the zeros that end the supplied bytes begin.
    int64_t m_paddingStart = 0;
    bool m_atEnd = false;
    ArchiveHandle m_handle = newArchiveHandle();
};

} // namespace

Result<ByteStream> fromFiltered(PackedInput input)
{
    const auto filter = std::make_shared<Filter>(std::move(input));
    CUPEL_TRY(filter->open());
    return ByteStream([filter] { return filter->next(); });
}

} // namespace cupel
