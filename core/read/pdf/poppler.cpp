#include "core/read/pdf/poppler.h"
#include "core/base/text.h"
#include "core/read/limits.h"
#include "core/read/pdf/page_markup.h"
#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace cupel::pdf {
namespace {

const QString copyName = "report.pdf";

/// A Cupel that was installed with Poppler has it beside the program.
Result<QString> findTool(const QString& tool)
{
    QString path;
    if (QCoreApplication::instance())
        path = QStandardPaths::findExecutable(tool, {QCoreApplication::applicationDirPath()});
    if (path.isEmpty())
        path = QStandardPaths::findExecutable(tool);
    if (path.isEmpty())
        return fail(tr("Cupel reads a PDF with Poppler's %1, which is not installed.").arg(tool),
                    tr("Install Poppler's tools (the package poppler-utils), and add the file again."));
    return path;
}

Failure refusalOfPoppler(const QString& complaints)
{
    if (complaints.contains("password", Qt::CaseInsensitive))
        return fail(tr("The PDF needs a password."),
                    tr("Ask the vendor for a copy without one, or open it and print it to a new PDF."));
    return fail(
        tr("The PDF is damaged or cut short (%1).").arg(complaints.trimmed().section('\n', -1).left(120).trimmed()),
        tr("Ask the vendor to send it again."));
}

} // namespace

Result<QByteArray> PdfFile::run(const QString& tool, int first, int last, const QStringList& flags,
                                const QStringList& output) const
{
    CUPEL_ASSIGN(const QString program, findTool(tool));
    QProcess process;
    // Poppler is given a plain name, since not every build of it opens a path in any script.
    process.setWorkingDirectory(m_folder->path());
    process.start(program, QStringList{"-f", QString::number(first), "-l", QString::number(last)} + flags +
                               QStringList{copyName} + output);
    if (!process.waitForStarted(-1))
        return fail(tr("Poppler's %1 did not start: %2.").arg(tool, process.errorString()),
                    tr("Install Poppler's tools again."));
    if (!process.waitForFinished(limits::pdfSeconds * 1000)) {
        process.kill();
        process.waitForFinished();
        return fail(tr("Reading took more than %1 seconds, which is the limit.").arg(limits::pdfSeconds),
                    tr("Print the pages that have tables to a new PDF, and add that."), {},
                    tr("pages %1 to %2").arg(first).arg(last));
    }
    // Poppler goes on past a page that it cannot read, and says so only in words.
    static const QRegularExpression lostContent(
        "Missing 'endstream'|in flate stream|stream is (?:too short|corrupt)|Page count in|Kid object|Weird page "
        "contents|Unknown compression method");
    const QString complaints = QString::fromUtf8(process.readAllStandardError());
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        return refusalOfPoppler(complaints);
    if (const QRegularExpressionMatch lost = lostContent.match(complaints); lost.hasMatch() && tool == "pdftotext")
        return refusalOfPoppler(complaints.left(complaints.indexOf('\n', lost.capturedEnd())));
    return process.readAllStandardOutput();
}

Result<PdfFile> PdfFile::open(const QByteArray& bytes)
{
    PdfFile file;
    file.m_folder = std::make_shared<QTemporaryDir>();
    QFile copy(file.m_folder->filePath(copyName));
    if (!file.m_folder->isValid() || !copy.open(QIODevice::WriteOnly) || copy.write(bytes) != bytes.size() ||
        !copy.flush())
        return fail(tr("The PDF could not be copied to the temporary folder."), tr("Free some space there."));
    copy.close();
    CUPEL_ASSIGN(const QByteArray info, file.run("pdfinfo", 1, limits::pdfPages + 1, {}));
    static const QRegularExpression page(R"(^Page +\d+ size: +([\d.e+]+) x ([\d.e+]+) .*\nPage +\d+ rot: +(\d+))",
                                         QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : page.globalMatch(QString::fromUtf8(info).remove('\r'))) {
        const QSizeF size(match.captured(1).toDouble(), match.captured(2).toDouble());
        file.m_sizes.push_back(match.captured(3).toInt() % 180 == 0 ? size : size.transposed());
    }
    if (file.pageCount() > limits::pdfPages)
        return fail(tr("The PDF has more than %1 pages, which is the limit.").arg(grouped(limits::pdfPages)),
                    tr("Split it, or ask the vendor for a data file."));
    if (file.pageCount() == 0)
        return refusalOfPoppler(tr("it has no pages"));
    return file;
}

Status PdfFile::addPictures(std::vector<PrintedPage>& pages) const
{
    enum Field : uint8_t { Page = 0, Width = 3, Height = 4 };
    CUPEL_ASSIGN(const QByteArray list, run("pdfimages", pages.front().number, pages.back().number, {"-list"}));
    for (const QString& line : QString::fromUtf8(list).split('\n')) {
        const QStringList fields = line.split(' ', Qt::SkipEmptyParts);
        const int index = fields.value(Page).toInt() - pages.front().number;
        // The dots per inch across and down stand before the last two fields.
        const double dots = fields.value(fields.size() - 4).toDouble() * fields.value(fields.size() - 3).toDouble();
        if (index < 0 || index >= std::ssize(pages) || dots <= 0)
            continue;
        PrintedPage& page = pages[index];
        const double area = fields.value(Width).toDouble() * fields.value(Height).toDouble() / dots * 72 * 72;
        page.pictureShare = std::clamp(area / (page.size.width() * page.size.height() + 1), page.pictureShare, 1.0);
    }
    return {};
}

Status PdfFile::addDrawings(std::vector<PrintedPage>& pages) const
{
    // One SVG has one size of page. A scan would be written into it at great cost, and has no rules to find.
    const auto isScan = [](const PrintedPage& page) { return page.words.empty() && page.pictureShare > 0; };
    for (auto first = pages.begin(); first != pages.end();) {
        const auto end = std::find_if(first, pages.end(), [&](const PrintedPage& page) {
            return page.size != first->size || isScan(page) != isScan(*first);
        });
        if (!isScan(*first)) {
            CUPEL_ASSIGN(const QByteArray svg, run("pdftocairo", first->number, (end - 1)->number,
                                                   {"-svg", "-noshrink", "-nocenter"}, {"-"}));
            CUPEL_TRY(readDrawings(svg, {first, end}));
        }
        first = end;
    }
    return {};
}

Result<std::vector<PrintedPage>> PdfFile::readPages(int first, int last) const
{
    std::vector<PrintedPage> pages;
    for (int number = first; number <= last; ++number)
        pages.push_back({.number = number, .size = sizeOf(number)});
    CUPEL_ASSIGN(const QByteArray words,
                 run("pdftotext", first, last, {"-bbox", "-nodiag", "-cropbox", "-enc", "UTF-8"}, {"-"}));
    readWords(words, pages);
    CUPEL_TRY(addPictures(pages));
    CUPEL_TRY(addDrawings(pages));
    return pages;
}

Result<QByteArray> PdfFile::asSvg(int page) const
{
    return run("pdftocairo", page, page, {"-svg"}, {"-"});
}

Result<QByteArray> PdfFile::draw(int page, int dotsPerInch) const
{
    return run("pdftoppm", page, page, {"-r", QString::number(dotsPerInch), "-cropbox"});
}

} // namespace cupel::pdf
