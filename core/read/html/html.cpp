#include "core/read/html/html.h"

#include "core/read/html/html_limits.h"
#include "core/read/html/mime.h"
#include "core/read/html/office_book.h"
#include "core/read/html/page_reader.h"
#include "core/read/html/page_text.h"
#include "core/read/html/sheet_placer.h"
#include "core/read/workbook/refusals.h"

#include <QHash>
#include <QSet>

namespace cupel {
namespace {

struct ScreenedPage {
    /// Of its MIME part.
    QString file;
    Markup markup;
};

using HtmlSheets = std::vector<HtmlSheet>;

Result<QByteArray> pageBytesOf(ByteStream& stream)
{
    QByteArray bytes;
    for (qsizetype before = -1; before < bytes.size();) {
        before = bytes.size();
        CUPEL_ASSIGN(const QByteArray piece, stream.next());
        bytes += piece;
        if (static_cast<size_t>(bytes.size()) > limits::pageBytes)
            return fail(
                tr("The web page is larger than %1 MiB, which is the limit.").arg(limits::pageBytes / limits::mebibyte),
                tr("Split it, or ask for it as xlsx or CSV."));
    }
    return bytes;
}

Result<std::vector<MimePart>> partsOfFile(const QByteArray& bytes, bool isMime)
{
    return isMime ? textPartsOf(bytesIn(bytes)) : std::vector<MimePart>{{.type = "text/html", .content = bytes}};
}

/// Their style sheets go to `styles`.
Result<std::vector<ScreenedPage>> screenPages(std::vector<MimePart> parts, const QString& encoding, StyleSheet& styles)
{
    std::vector<ScreenedPage> pages;
    for (MimePart& part : parts) {
        if (part.type == "text/css") {
            styles.add(bytesIn(part.content));
            continue;
        }
        CUPEL_ASSIGN(const std::string text, decodePage(std::exchange(part.content, {}), encoding, part.charset));
        CUPEL_ASSIGN(Markup markup, screenMarkup(text));
        styles.add(markup.styles);
        pages.push_back({part.name, std::move(markup)});
    }
    return pages;
}

/// A workbook of several pages, whose first lists the others. Each is one sheet, as it was in Excel.
Result<HtmlSheets> listedSheets(const OfficeBook& book, const std::vector<ScreenedPage>& pages, PageContext& context)
{
    QHash<QString, const Markup*> unread;
    for (const ScreenedPage& page : pages)
        unread.insert(page.file.toLower(), &page.markup);
    HtmlSheets sheets;
    for (const OfficeBook::Worksheet& listed : book.sheets) {
        const Markup* markup = unread.take(listed.file.toLower());
        if (markup == nullptr)
            return fail(tr("This web page only lists a workbook's sheets. %1 is in another file, %2.")
                            .arg(inQuotes(listed.name), inQuotes(listed.file)),
                        tr("Add that file, from the folder that was saved with this one, or ask for the workbook as "
                           "xlsx."));
        CUPEL_ASSIGN(const HtmlBlocks page, readPage(*markup, context));
        sheets.push_back({listed.name});
        for (const HtmlSheet& part : sheetsOfPage(page))
            sheets.back().blocks.insert(sheets.back().blocks.end(), part.blocks.begin(), part.blocks.end());
    }
    return sheets;
}

Result<HtmlSheets> sheetsOfPages(const std::vector<ScreenedPage>& pages, PageContext& context)
{
    const OfficeBook book = pages.empty() ? OfficeBook() : officeBookIn(pages.front().markup.officeXml);
    context.epoch = book.countsFrom1904 ? Epoch::From1904 : Epoch::From1900;
    if (!book.sheets.empty() && !book.sheets.front().file.isEmpty())
        return listedSheets(book, pages, context);
    HtmlSheets sheets;
    for (const ScreenedPage& screened : pages) {
        CUPEL_ASSIGN(const HtmlBlocks page, readPage(screened.markup, context));
        std::ranges::move(sheetsOfPage(page), std::back_inserter(sheets));
    }
    for (size_t i = 0; i < sheets.size() && sheets.size() == book.sheets.size(); ++i)
        sheets[i].name = book.sheets[i].name;
    return sheets;
}

/// Decisions and --sheet find a sheet by its name, whatever the letter case.
void nameApart(HtmlSheets& sheets)
{
    QSet<QString> used;
    for (size_t i = 0; i < sheets.size() && sheets.size() > 1; ++i) {
        QString& name = sheets[i].name;
        if (name.isEmpty())
            name = tr("Table %1").arg(i + 1);
        while (used.contains(name.toCaseFolded()))
            name += QStringLiteral(" (%1)").arg(i + 1);
        used.insert(name.toCaseFolded());
    }
}

Result<QString> readHtml(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(ByteStream stream, open());
    CUPEL_ASSIGN(QByteArray bytes, pageBytesOf(stream));
    // A stream that a job watches fails once the job is cancelled, even at its end.
    const auto mayGoOn = [&]() -> Status {
        const Result<QByteArray> piece = stream.next();
        return !piece && piece.error().cancelled ? Failure(piece.error()) : Status();
    };
    PageContext context{.isPreview = grids.isPreview(), .mayGoOn = mayGoOn};
    SheetWriter writer(grids, bytes.size());
    const bool isMime = startsAsMime(bytesIn(bytes));
    CUPEL_ASSIGN(std::vector<MimePart> parts, partsOfFile(std::exchange(bytes, {}), isMime));
    CUPEL_ASSIGN(const auto pages, screenPages(std::move(parts), options.encoding, context.styles));
    CUPEL_ASSIGN(HtmlSheets sheets, sheetsOfPages(pages, context));
    if (sheets.empty())
        return fail(tr("The web page holds no table."),
                    tr("It may be a page of errors or of signing in, or one whose table a script fetches. Download "
                       "the table again, or ask the vendor for it as xlsx or CSV."));
    if (sheets.size() > limits::pageTables)
        return fail(tr("The web page holds more than %1 tables, which is the limit.").arg(grouped(limits::pageTables)),
                    tr("Split it, or ask for it as xlsx or CSV."));
    nameApart(sheets);
    SheetPlacer placer(writer);
    for (const HtmlSheet& sheet : sheets)
        CUPEL_TRY(inSheet(sheet.name, placer.write(sheet)));
    QString description = isMime ? tr("Single file web page (MHTML)") : tr("Web page (HTML)");
    if (std::ranges::any_of(pages, [](const ScreenedPage& page) { return page.markup.lacksTableEnd; }))
        description += tr("; its last table has no end, so rows may be missing");
    return description;
}

bool recognisesHtml(const FileStart& start, const ReadOptions& options)
{
    return options.rowTag.isEmpty() && (startsAsMime(start.bytes) || startsAsPage(start.text));
}

} // namespace

const Format htmlFormat{"html", recognisesHtml, readHtml};

} // namespace cupel
