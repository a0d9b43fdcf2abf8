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

/// Two pages that each have fields over a table, as Poppler lists them.
QByteArray listedPages(bool isRuled)
{
    const Cells lines{{"Sample:", "S-1", "Date:", "2025-03-01"}, {},
                      {"Analyte", "Result", "Units", "Limit"},   {"Zinc", "4.5", "ug/L", "0.5"},
                      {"Lead", "&lt;0.2", "ug/L", "0.2"},        {"Iron", "120", "ug/L", "10"}};
    QString words;
    QString rules;
    for (int line = 0; line < std::ssize(lines); ++line) {
        const int y = 100 + 14 * line;
        for (int column = 0; column < lines[line].size(); ++column) {
            const int x = 50 + 90 * column;
            words += QString(R"(<word xMin="%1" yMin="%2" xMax="%3" yMax="%4">%5</word>)")
                         .arg(x)
                         .arg(y)
                         .arg(x + 5 * lines[line][column].size())
                         .arg(y + 9)
                         .arg(lines[line][column]) +
                     '\n';
            if (isRuled && line > 1)
                rules += QString(R"(<path stroke-width="1" d="M %1 %2 L %3 %2 L %3 %4 L %1 %4 Z"/>)")
                             .arg(x - 3)
                             .arg(y - 2)
                             .arg(x + 87)
                             .arg(y + 12);
        }
    }
    return ("<doc>\n" + (words + "</page>\n").repeated(2) + partMark + "<svg>" +
            ("<page>" + rules + "</page>").repeated(2) + "</svg>")
        .toUtf8();
}

} // namespace

QByteArrayList seedsOf(const FuzzTarget& target)
{
    const QString name = target.name;
    if (name == "zipped")
        return {partsOf("workbooks/values.xlsx"), partsOf("workbooks/report.xlsx"), partsOf("workbooks/values.ods"),
                binaryParts()};
    if (name == "pages")
        return {listedPages(false), listedPages(true)};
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
