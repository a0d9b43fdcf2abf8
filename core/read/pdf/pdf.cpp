#include "core/read/pdf/pdf.h"
#include "core/base/text.h"
#include "core/read/pdf/drawn_tables.h"
#include "core/read/pdf/report_sheets.h"
#include <future>
#include <map>

namespace cupel {
namespace pdf {
namespace {

Result<std::vector<TidyPage>> readRun(const PdfFile& file, int first, int last)
{
    CUPEL_ASSIGN(std::vector<PrintedPage> pages, file.readPages(first, last));
    std::vector<TidyPage> tidy;
    for (PrintedPage& page : pages)
        tidy.push_back(tidied(std::move(page)));
    return tidy;
}

/// Two runs of pages are read at a time, and between them the read can be cancelled.
Result<std::vector<TidyPage>> readAllPages(const PdfFile& file, const StreamOpener& open)
{
    const int step = std::clamp((file.pageCount() + 1) / 2, 4, 25);
    std::vector<TidyPage> pages;
    for (int first = 1; first <= file.pageCount(); first += 2 * step) {
        std::vector<std::future<Result<std::vector<TidyPage>>>> runs;
        for (int start = first; start <= std::min(file.pageCount(), first + step); start += step)
            runs.push_back(std::async(std::launch::async, readRun, std::cref(file), start,
                                      std::min(file.pageCount(), start + step - 1)));
        for (auto& run : runs) {
            CUPEL_ASSIGN(std::vector<TidyPage> more, run.get());
            std::ranges::move(more, std::back_inserter(pages));
        }
        CUPEL_ASSIGN(ByteStream stream, open());
        CUPEL_TRY(stream.next());
    }
    return pages;
}

/// "page 3" or "pages 3, 5 and 7 more".
QString namePages(const std::vector<int>& numbers)
{
    constexpr size_t most = 12;
    QStringList names;
    for (const int number : std::span(numbers).first(std::min(most, numbers.size())))
        names << QString::number(number);
    return (numbers.size() == 1 ? tr("page %1") : tr("pages %1")).arg(names.join(", ")) +
           (numbers.size() > most ? tr(" and %1 more").arg(numbers.size() - most) : QString());
}

/// What of the pages is in no table though it may belong in one.
class Omissions {
public:
    void add(const TidyPage& page, size_t wordCount, const PageContents& contents)
    {
        constexpr size_t fewWords = 40;
        const auto isInTable = [&](const QRectF& place) {
            return std::ranges::any_of(contents.tables,
                                       [&](const PrintedTable& table) { return table.box.contains(place.center()); });
        };
        const bool isPicture = page.printed.pictureShare > (wordCount == 0 ? 0.02 : 0.25) && wordCount < fewWords &&
                               contents.tables.empty();
        const bool isOutlines = wordCount == 0 && page.undecoded.empty() && !page.rules.upright.all().empty();
        if (page.isFromOcr)
            m_pages[Aside::Kind::OcrText].push_back(contents.page);
        else if (isPicture || isOutlines)
            m_pages[Aside::Kind::PicturePage].push_back(contents.page);
        if (std::ranges::any_of(page.undecoded, isInTable) ||
            (page.undecoded.size() > 10 && page.undecoded.size() > wordCount))
            m_pages[Aside::Kind::UndecodedText].push_back(contents.page);
        if (const auto stray = std::ranges::find_if(contents.lines, &LooseLine::looksLikeRow);
            stray != contents.lines.end()) {
            m_pages[Aside::Kind::StrayNumbers].push_back(contents.page);
            m_firstStray = m_firstStray.isEmpty() ? stray->text : m_firstStray;
        }
    }

    void addTo(GridBuilder& grids) const
    {
        for (const auto& [kind, numbers] : m_pages)
            grids.addAside(
                {kind,
                 {0, 1, 0, 1},
                 namePages(numbers) +
                     (kind == Aside::Kind::StrayNumbers ? tr(", as in %1").arg(inQuotes(m_firstStray)) : QString())});
    }

    Failure refusal() const
    {
        if (const auto pictures = m_pages.find(Aside::Kind::PicturePage); pictures != m_pages.end())
            return fail(tr("The PDF has a picture there and no text, as a scan has. Cupel does not read pictures."),
                        tr("Ask the vendor for the PDF that its system made, or for a data file."), {},
                        namePages(pictures->second));
        if (const auto garbled = m_pages.find(Aside::Kind::UndecodedText); garbled != m_pages.end())
            return fail(tr("The PDF's text cannot be decoded, since its fonts do not say which letters they draw."),
                        tr("Ask the vendor for a data file."), {}, namePages(garbled->second));
        return fail(tr("Cupel finds no table in the PDF."),
                    tr("If it has one, draw its area on the page (--page-table), and check which pages are left out "
                       "(--skip-pages)."));
    }

private:
    std::map<Aside::Kind, std::vector<int>> m_pages;
    QString m_firstStray;
};

} // namespace

Status writeTables(std::vector<TidyPage> pages, const PageHints& hints, GridBuilder& grids)
{
    std::vector<bool> isLeftOut;
    for (const TidyPage& page : pages)
        isLeftOut.push_back(isSkipped(page, hints.skipped));
    const QStringList footers = takeFurniture(pages);
    std::vector<PageContents> contents;
    Omissions omissions;
    for (TidyPage& page : pages) {
        if (isLeftOut[page.printed.number - 1])
            continue;
        const size_t wordCount = page.printed.words.size();
        PageContents found = contentsOf(
            page, hints, contents.empty() || contents.back().tables.empty() ? nullptr : &contents.back().tables.back());
        omissions.add(page, wordCount, contents.emplace_back(std::move(found)));
    }
    const std::vector<ReportTable> tables = tablesOfReport(contents);
    if (tables.empty())
        return omissions.refusal();
    // A feed knows a table by its sheet too, so the name has nothing that would differ in the next report.
    static const QRegularExpression changing(R"(\S*\d\S*|[^\w\s])", QRegularExpression::UseUnicodePropertiesOption);
    std::map<QString, int> counts;
    for (const ReportTable& table : tables) {
        const QString name =
            table.heading.isEmpty() ? "Table" : QString(table.heading).replace(changing, " ").simplified();
        const int number = ++counts[name.toLower()];
        grids.beginSheet(number > 1 || table.heading.isEmpty() ? name + ' ' + QString::number(number) : name);
        omissions.addTo(grids);
        CUPEL_TRY(writeBlocks(table, pages, grids));
        for (const QString& footer : footers)
            grids.addTextBox(footer.toStdString());
        CUPEL_TRY(grids.endSheet());
    }
    return {};
}

namespace {

Result<QString> read(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids)
{
    CUPEL_ASSIGN(const QByteArray bytes, readWhole(open));
    CUPEL_ASSIGN(const PdfFile file, PdfFile::open(bytes));
    CUPEL_ASSIGN(std::vector<TidyPage> pages, readAllPages(file, open));
    CUPEL_TRY(writeTables(std::move(pages), options.pages, grids));
    return counted(file.pageCount(), tr("PDF, %1 page"), tr("PDF, %1 pages"));
}

} // namespace
} // namespace pdf

const Format pdfFormat{"pdf",
                       [](const FileStart& start, const ReadOptions&) {
                           return trimmed(start.bytes.substr(0, 1024)).starts_with("%PDF-") ||
                                  start.text.starts_with("%PDF-");
                       },
                       pdf::read};

} // namespace cupel
