#include "core/read/workbook/compound_file.h"

#include "core/base/text.h"
#include "core/read/workbook/refusals.h"

#include <QStringList>

#include <QDir>
#include <QTemporaryDir>
#include <QtEndian>

#include <libolecf.h>

#include <memory>

namespace cupel {
namespace {

/// A handle of libolecf, whose functions take its address.
template <class T, int (*release)(T**, libolecf_error_t**)>
struct Handle {
    Handle() = default;
    ~Handle() { release(&pointer, nullptr); }
    Q_DISABLE_COPY_MOVE(Handle)

    T* pointer = nullptr;
};
using Container = Handle<libolecf_file_t, libolecf_file_free>;
using Item = Handle<libolecf_item_t, libolecf_item_free>;

Failure damagedContainer()
{
    return damagedWorkbook(tr("its container is broken or cut short"));
}

/// libolecf sets memory aside for as many sectors as the header claims for its three tables ([MS-CFB] 2.2).
bool claimsMoreThanItHas(const QByteArray& file)
{
    constexpr qsizetype leastSectorBytes = 512;
    return file.size() < leastSectorBytes || std::ranges::any_of(std::array{0x2c, 0x40, 0x48}, [&](int offset) {
               return qFromLittleEndian<quint32>(file.constData() + offset) > file.size() / leastSectorBytes;
           });
}

/// In lower case, since the container ignores case.
QStringList streamNames(const Item& root)
{
    int count = 0;
    libolecf_item_get_number_of_sub_items(root.pointer, &count, nullptr);
    QStringList names;
    for (int index = 0; index < count; ++index) {
        Item item;
        std::array<uint8_t, 128> name{};
        libolecf_item_get_sub_item(root.pointer, index, &item.pointer, nullptr);
        libolecf_item_get_utf8_name(item.pointer, name.data(), name.size() - 1, nullptr);
        names << QString::fromUtf8(reinterpret_cast<const char*>(name.data())).toLower();
    }
    return names;
}

Failure refuseOtherDocument(const QStringList& names)
{
    if (names.contains("worddocument"))
        return notAWorkbook(tr("a Word document"));
    if (names.contains("powerpoint document"))
        return notAWorkbook(tr("a PowerPoint presentation"));
    if (names.contains("__properties_version1.0"))
        return fail(tr("This is an Outlook message, not a workbook."), tr("Save its attachments, and add those."));
    return names.isEmpty() ? damagedContainer() : notAWorkbook(tr("some other Office document"));
}

} // namespace

bool startsAsCompoundFile(std::string_view start)
{
    return start.starts_with("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1");
}

Result<QByteArray> workbookStream(const QByteArray& file)
{
    if (claimsMoreThanItHas(file))
        return damagedContainer();
    // The library reads only from a file, and on Windows only from one that is closed. Some programs leave the last
    // sector short, which it would refuse.
    constexpr qsizetype sectorBytes = 4096;
    const QTemporaryDir scratch;
    QFile copy(scratch.filePath("workbook"));
    if (!scratch.isValid() || !copy.open(QIODevice::WriteOnly) || copy.write(file) != file.size() ||
        !copy.resize(file.size() + (file.size() % 512 == 0 ? 0 : sectorBytes)))
        return fail(tr("The workbook could not be copied to the temporary folder."), tr("Free some space there."));
    copy.close();
    Container container;
    Item root;
    if (libolecf_file_initialize(&container.pointer, nullptr) != 1 ||
        libolecf_file_open(container.pointer, QFile::encodeName(QDir::toNativeSeparators(copy.fileName())).constData(),
                           LIBOLECF_OPEN_READ, nullptr) != 1 ||
        libolecf_file_get_root_item(container.pointer, &root.pointer, nullptr) != 1)
        return damagedContainer();
    const QStringList names = streamNames(root);
    if (names.contains("encryptedpackage"))
        return passwordProtected();
    // A file saved for both Excel 95 and 97 has both streams, and Workbook is the fuller.
    const qsizetype index = names.indexOf(names.contains("workbook") ? "workbook" : "book");
    if (index < 0)
        return refuseOtherDocument(names);

    Item stream;
    uint32_t size = 0;
    if (libolecf_item_get_sub_item(root.pointer, static_cast<int>(index), &stream.pointer, nullptr) != 1 ||
        libolecf_item_get_size(stream.pointer, &size, nullptr) != 1 || size == 0 || size > file.size())
        return damagedContainer();
    QByteArray records(size, Qt::Uninitialized);
    if (libolecf_stream_read_buffer(stream.pointer, reinterpret_cast<uint8_t*>(records.data()), size, nullptr) != size)
        return damagedContainer();
    return records;
}

} // namespace cupel
