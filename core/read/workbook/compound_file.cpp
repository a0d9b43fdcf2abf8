#include "core/read/workbook/compound_file.h"

#include "core/base/text.h"
#include "core/read/workbook/refusals.h"

#include <QStringList>

#include <gsf/gsf.h>

#include <memory>
#include <mutex>

namespace cupel {
namespace {

template <class T>
using Owned = std::unique_ptr<T, decltype(&g_object_unref)>;

/// libgsf would print its own account of a damaged file on the terminal.
void startQuietly()
{
    gsf_init();
    const GLogFunc ignore = [](const gchar*, GLogLevelFlags, const gchar*, gpointer) {};
    for (const char* domain : {"libgsf", "libgsf:msole"})
        g_log_set_handler(domain, G_LOG_LEVEL_MASK, ignore, nullptr);
}

Failure damagedContainer()
{
    return damagedWorkbook(tr("its container is broken or cut short"));
}

/// In lower case, since the container ignores case.
QStringList streamNames(GsfInfile* container)
{
    QStringList names;
    for (int index = 0; index < gsf_infile_num_children(container); ++index)
        names << QString::fromUtf8(gsf_infile_name_by_index(container, index)).toLower();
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
    static std::once_flag started;
    std::call_once(started, startQuietly);

    const Owned<GsfInput> input(
        gsf_input_memory_new(reinterpret_cast<const guint8*>(file.constData()), file.size(), FALSE), g_object_unref);
    const Owned<GsfInfile> container(gsf_infile_msole_new(input.get(), nullptr), g_object_unref);
    if (!container)
        return damagedContainer();
    const QStringList names = streamNames(container.get());
    if (names.contains("encryptedpackage"))
        return passwordProtected();
    // A file saved for both Excel 95 and 97 has both streams, and Workbook is the fuller.
    const qsizetype index = names.indexOf(names.contains("workbook") ? "workbook" : "book");
    if (index < 0)
        return refuseOtherDocument(names);

    // gsf_infile_child_by_index() is this call, with its failure printed outside the library's own log domain.
    const auto childAt = reinterpret_cast<GsfInfileClass*>(G_OBJECT_GET_CLASS(container.get()))->child_by_index;
    const Owned<GsfInput> stream(childAt(container.get(), static_cast<int>(index), nullptr), g_object_unref);
    const gsf_off_t size = stream ? gsf_input_size(stream.get()) : 0;
    if (size <= 0 || size > file.size())
        return damagedContainer();
    QByteArray records(size, Qt::Uninitialized);
    if (gsf_input_read(stream.get(), size, reinterpret_cast<guint8*>(records.data())) == nullptr)
        return damagedContainer();
    return records;
}

} // namespace cupel
