#include "core/read/workbook/ods.h"

#include "core/base/text.h"
#include "core/read/packed/archive_file.h"
#include "core/read/workbook/ods_content.h"
#include "core/read/workbook/refusals.h"

namespace cupel {
namespace {

bool recognisesOds(const FileStart& start, const ReadOptions&)
{
    // A package begins with its media type, uncompressed; a flat file gives it in its root element.
    constexpr size_t firstEntryBytes = 128;
    constexpr size_t rootBytes = 8192;
    const auto holds = [](std::string_view text, std::string_view part) { return text.find(part) != text.npos; };
    if (startsAsZip(start.bytes))
        return holds(start.bytes.substr(0, firstEntryBytes), "application/vnd.oasis.opendocument.");
    const std::string_view root = trimmed(start.text.substr(0, rootBytes));
    return root.starts_with('<') && holds(root, "<office:document") &&
           holds(root, "application/vnd.oasis.opendocument.spreadsheet");
}

Status checkHasNoPassword(const ArchiveFile& package)
{
    bool isEncrypted = false;
    if (const ArchiveFile::Entry* manifest = package.find("META-INF/manifest.xml"))
        CUPEL_TRY(visitElements(manifest->open, [&](std::string_view name, std::string_view, const XmlAttributes&) {
            isEncrypted |= name == "encryption-data";
        }));
    return isEncrypted ? passwordProtected() : Status();
}

Status readPackage(const QByteArray& bytes, SheetWriter& writer)
{
    CUPEL_ASSIGN(const ArchiveFile package, ArchiveFile::read(bytes));
    CUPEL_TRY(checkHasNoPassword(package));
    const ArchiveFile::Entry* content = package.find("content.xml");
    if (content == nullptr)
        return package.isOpenDocument() ? damagedWorkbook(tr("its content is missing")) : notOfFormat("ods");
    OdsStyles styles;
    if (const ArchiveFile::Entry* part = package.find("styles.xml"))
        CUPEL_TRY(parsePart(part->open, styles));
    return readOdsContent(content->open, styles, writer);
}

Result<QString> readOds(const StreamOpener& open, const ReadOptions&, GridBuilder& grids)
{
    CUPEL_ASSIGN(const QByteArray bytes, readWhole(open));
    SheetWriter writer(grids, bytes.size());
    if (startsAsZip(bytesIn(bytes))) {
        CUPEL_TRY(readPackage(bytes, writer));
    } else {
        OdsStyles styles;
        CUPEL_TRY(readOdsContent(open, styles, writer));
    }
    return tr("OpenDocument spreadsheet (ods)");
}

} // namespace

const Format odsFormat{"ods", recognisesOds, readOds};

} // namespace cupel
