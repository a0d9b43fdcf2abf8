#include "core/read/packed/archive_file.h"
#include "core/read/workbook/compound_file.h"
#include "tests/fuzz/targets.h"
#include "tests/read/xlsb_fixtures.h"

#include <QRegularExpression>

namespace cupel::test {
namespace {

QByteArrayList filesIn(const QString& folder)
{
    QByteArrayList files;
    for (const QFileInfo& file : QDir(dataPath(folder)).entryInfoList(QDir::Files, QDir::Name))
        files << contentsOf(file.filePath());
    return files;
}

QByteArray partsOf(const QString& workbook)
{
    const ArchiveFile package = must(ArchiveFile::read(contentsOf(dataPath(workbook))));
    QByteArray parts;
    for (const ArchiveFile::Entry& entry : package.entries())
        if (!entry.name.contains(QRegularExpression("docProps|theme|Thumbnails|settings|meta\\.xml|\\.rdf")))
            parts += partMark + entry.name.toUtf8() + '\n' + must(readWhole(entry.open));
    return parts;
}

QByteArray binaryParts()
{
    QByteArray parts;
    for (const ZipEntry& entry : BinaryBook::ofEveryRecord().parts())
        parts += partMark + entry.name + '\n' + entry.content;
    return parts;
}

} // namespace

QByteArrayList seedsOf(const FuzzTarget& target)
{
    const QString name = target.name;
    if (name == "zipped")
        return {partsOf("workbooks/values.xlsx"), partsOf("workbooks/report.xlsx"), partsOf("workbooks/values.ods"),
                binaryParts()};
    if (name == "xls") {
        const QByteArray file = contentsOf(dataPath("workbooks/values.xls"));
        return {file, must(workbookStream(file))};
    }
    QByteArrayList seeds = filesIn("fuzz/seeds/" + name);
    if (name == "structured")
        seeds << 'a' + contentsOf(dataPath("spreadsheet-2003.xml"));
    return seeds;
}

QByteArrayList findsOf(const FuzzTarget& target)
{
    return filesIn(QString("fuzz/finds/") + target.name);
}

} // namespace cupel::test
