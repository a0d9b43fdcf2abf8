#include "core/read/packed/archive_file.h"

#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/packed/libarchive.h"
#include "core/read/packed/unpack_ratio.h"

#include <QStringDecoder>

#include <archive_entry.h>

#include <clocale>

namespace cupel {
namespace {

using namespace std::string_view_literals;

/// The most that Unpack::SmallEntriesNow holds.
constexpr int64_t heldBytesLimit = 256 * limits::mebibyte;

#ifdef Q_OS_WIN
struct Utf8Locale {};
#else
/// libarchive converts names to the thread's locale, and drops those that do not fit it.
class Utf8Locale {
public:
    Utf8Locale() : m_before(uselocale(utf8())) {}
    ~Utf8Locale() { uselocale(m_before); }
    Q_DISABLE_COPY_MOVE(Utf8Locale)

private:
    static locale_t utf8()
    {
        static const locale_t locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        return locale;
    }

    locale_t m_before;
};
#endif

/// A name that is not UTF-8 is in code page 437, the zip format's default.
QString nameOf(archive_entry* entry)
{
#ifdef Q_OS_WIN
    // Here libarchive gives a name that is not marked as UTF-8 with a character for each byte.
    const wchar_t* wide = archive_entry_pathname_w(entry);
    const QString name = wide ? QString::fromWCharArray(wide) : QString::fromLatin1(archive_entry_pathname(entry));
    const QByteArray bytes = name.toLatin1();
    if (QString::fromLatin1(bytes) != name ||
        (!bytes.isValidUtf8() && std::ranges::all_of(name, [](QChar c) { return c.isPrint(); })))
        return name;
#else
    const QByteArray bytes = archive_entry_pathname(entry);
#endif
    QStringDecoder decoder(bytes.isValidUtf8() ? "UTF-8" : "IBM437");
    return decoder.isValid() ? QString(decoder(bytes)) : QString::fromLatin1(bytes);
}

QString tidyPath(QString path)
{
    path.replace('\\', '/');
    while (path.startsWith('/') || path.startsWith("./"))
        path.remove(0, path.indexOf('/') + 1);
    return path;
}

/// One pass over an archive's entries.
class Walk {
public:
    explicit Walk(QByteArray bytes) : m_bytes(std::move(bytes)) {}

    Status open()
    {
        // Only a zip's central directory is trusted: without it, a file cut between two entries would look whole.
        if (isZip())
            archive_read_support_format_zip_seekable(handle());
        else
            archive_read_support_format_tar(handle());
        if (archive_read_open_memory(handle(), m_bytes.constData(), m_bytes.size()) != ARCHIVE_OK)
            return damaged(tr("its list of contents is missing"));
        return {};
    }

    /// Null after the last.
    Result<archive_entry*> nextEntry()
    {
        archive_entry* entry = nullptr;
        const int outcome = archive_read_next_header(handle(), &entry);
        // A whole tar ends in a block of zeros, which the library reads but does not ask for.
        if (outcome == ARCHIVE_EOF && !isZip() && archive_read_header_position(handle()) == m_bytes.size())
            return damaged(tr("its end is missing"));
        if (outcome == ARCHIVE_EOF)
            return nullptr;
        if (outcome != ARCHIVE_OK && outcome != ARCHIVE_WARN)
            return damaged(lastError(handle()));
        return entry;
    }

    archive* handle() const { return m_handle.get(); }

private:
    bool isZip() const { return startsAsZip(bytesIn(m_bytes)); }

    static Failure damaged(const QString& detail)
    {
        return fail(tr("The file is damaged or cut short (%1).").arg(detail), tr("Ask the vendor to send it again."));
    }

    QByteArray m_bytes;
    ArchiveHandle m_handle = newArchiveHandle();
};

Result<ByteStream> streamEntry(const QByteArray& bytes, int64_t index)
{
    const auto walk = std::make_shared<Walk>(bytes);
    CUPEL_TRY(walk->open());
    for (int64_t passed = 0; passed <= index; ++passed)
        CUPEL_TRY(walk->nextEntry());
    return withinUnpackRatio(ByteStream([walk] { return readPiece(walk->handle()); }),
                             [size = bytes.size()] { return size; });
}

Result<ByteStream> refuseEncrypted()
{
    return fail(tr("The file is protected by a password in its zip archive."),
                tr("Unpack it with the password, or ask the vendor for an archive without one."));
}

/// Nothing if the current entry is damaged, or longer than it claims: streaming it later will say so.
std::optional<QByteArray> smallContent(const Walk& walk, int64_t size)
{
    Result<QByteArray> content = readPiece(walk.handle());
    if (!content || content->size() != size)
        return std::nullopt;
    content->squeeze();
    return *content;
}

} // namespace

bool startsAsZip(std::string_view start)
{
    // The second begins an archive with no entries, and the third one that was meant to span disks.
    return start.starts_with("PK\3\4") || start.starts_with("PK\5\6") || start.starts_with("PK\7\bPK\3\4");
}

bool startsAsTar(std::string_view start)
{
    constexpr size_t magicOffset = 257;
    const std::string_view magic = start.substr(std::min(magicOffset, start.size()));
    return magic.starts_with("ustar\0"sv) || magic.starts_with("ustar  \0"sv);
}

Result<ArchiveFile> ArchiveFile::read(const QByteArray& bytes, Unpack unpack)
{
    [[maybe_unused]] const Utf8Locale locale;
    Walk walk(bytes);
    CUPEL_TRY(walk.open());
    ArchiveFile file;
    int64_t claimedBytes = 0;
    int64_t heldBytes = 0;
    for (int64_t index = 0;; ++index) {
        CUPEL_ASSIGN(archive_entry* const entry, walk.nextEntry());
        if (entry == nullptr)
            return file;
        if (archive_entry_filetype(entry) != AE_IFREG)
            continue;
        const int64_t size = std::clamp<int64_t>(archive_entry_size(entry), 0, int64_t{1} << 60);
        claimedBytes += size;
        CUPEL_TRY(checkUnpackRatio(claimedBytes, bytes.size()));
        Entry& added = file.m_entries.emplace_back(
            Entry{tidyPath(nameOf(entry)), [bytes, index] { return streamEntry(bytes, index); }});
        const bool isSmall = size < static_cast<int64_t>(limits::mebibyte) && heldBytes < heldBytesLimit;
        if (archive_entry_is_encrypted(entry) != 0) {
            added.open = refuseEncrypted;
        } else if (unpack == Unpack::SmallEntriesNow && isSmall) {
            heldBytes += size;
            if (const std::optional<QByteArray> content = smallContent(walk, size))
                added.open = [held = *content]() -> Result<ByteStream> { return streamBytes(held); };
        }
    }
}

const ArchiveFile::Entry* ArchiveFile::find(const QString& name) const
{
    const auto found = std::ranges::find_if(
        m_entries, [&](const Entry& entry) { return entry.name.compare(name, Qt::CaseInsensitive) == 0; });
    return found == m_entries.end() ? nullptr : &*found;
}

bool ArchiveFile::isOfficeOpenXml() const
{
    return find("[Content_Types].xml") != nullptr || find("_rels/.rels") != nullptr ||
           find("xl/workbook.xml") != nullptr;
}

bool ArchiveFile::isOpenDocument() const
{
    return find("META-INF/manifest.xml") != nullptr || (find("mimetype") != nullptr && find("content.xml") != nullptr);
}

} // namespace cupel
