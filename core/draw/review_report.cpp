#include "core/draw/review_report.h"

#include "core/base/text.h"
#include "core/catalog/categories.h"
#include "core/draw/chart_painter.h"
#include "core/gold/quality/objectives.h"
#include "core/listing/display_format.h"
#include "core/query/outputs.h"
#include "core/release/release.h"
#include "core/view/cautions.h"
#include "core/view/review.h"
#include "core/view/sort_filter.h"
#include "core/write/files.h"
#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QTextDocument>

namespace cupel {

namespace {

constexpr int64_t mostRowsPrinted = 300;
constexpr size_t mostCharts = 8;
constexpr QSize chartSize(660, 290);

class ReportWriter {
public:
    ReportWriter(Tables& tables, const SnapshotPtr& snapshot)
        : m_tables(tables), m_snapshot(*snapshot), m_silver(*snapshot->silver)
    {
    }

    Status compose(const QString& state, const QString& note)
    {
        m_html = "<h1>" +
                 tr("Review of %1").arg(QFileInfo(m_tables.project().path()).completeBaseName()).toHtmlEscaped() +
                 "</h1>";
        say(state);
        say(note);
        const Review review = reviewOf(m_snapshot, m_silver.scope);
        say(review.describeRecords() + ". " +
            counted(m_snapshot.gold->rowCount(), tr("They make %1 row of finished data."),
                    tr("They make %1 rows of finished data.")));
        CUPEL_ASSIGN(const QStringList blockers, blockersOf(m_tables));
        list(blockers + review.missing + cautionsOf(m_snapshot));
        CUPEL_TRY(addDeliveries());
        CUPEL_TRY(addTotals());
        CUPEL_TRY(addDecisions());
        if (hasResults(m_snapshot.catalog(), m_silver.dataset) && m_snapshot.quality) {
            CUPEL_ASSIGN(const TypedTable counts, m_tables.named("qc_summary"));
            CUPEL_TRY(addTable(tr("Quality control"), counts.listing,
                               {"canonical_column_name", "check", "checks", "passed", "missed", "no_verdict"},
                               tr("There were no QC samples to check.")));
            CUPEL_TRY(addTable(tr("Checks that were missed"), checksListing(m_snapshot.quality, ChecksShown::Misses),
                               {"check", "key", "canonical_column_name", "value", "other_value", "result", "test",
                                "file_name", "cell"},
                               m_snapshot.quality->checks.all.empty() ? tr("No checks were made.") : tr("None.")));
        }
        if (hasStandards(m_snapshot.catalog(), m_silver.dataset)) {
            CUPEL_ASSIGN(const TypedTable beyond, m_tables.named("exceedances"));
            CUPEL_TRY(addTable(
                tr("Values beyond a standard"), beyond.listing,
                {"standard", "key", "canonical_column_name", "value", "bound", "unit", "outcome", "file_name", "cell"},
                tr("None.")));
        }
        return addCharts();
    }

    QByteArray pdf()
    {
        QBuffer bytes;
        bytes.open(QIODevice::WriteOnly);
        QPdfWriter writer(&bytes);
        writer.setTitle(tr("Review report"));
        writer.setCreator("Cupel " CUPEL_VERSION);
        writer.setPageSize(QPageSize(QPageSize::A4));
        writer.setResolution(96);
        writer.setPageMargins({16, 16, 16, 12}, QPageLayout::Millimeter);
        QFont font;
        font.setPixelSize(12);
        m_document.setDefaultFont(font);
        m_document.setDefaultStyleSheet(
            "h2 { margin-top: 22px; margin-bottom: 6px; font-size: 15px } p { margin-top: 4px; margin-bottom: 4px } "
            "th { background: #e7ecf3; font-size: 10px } td { border-bottom: 1px solid #d8dde3; font-size: 10px }");
        m_document.setDocumentMargin(0);
        m_document.setHtml(m_html);
        const QSizeF page(writer.width(), writer.height() - 28);
        m_document.setPageSize(page);
        QPainter painter(&writer);
        painter.setFont(font);
        for (int number = 0; number < m_document.pageCount() && (number == 0 || writer.newPage()); ++number) {
            painter.save();
            painter.translate(0, -number * page.height());
            m_document.drawContents(&painter, QRectF({0, number * page.height()}, page));
            painter.restore();
            painter.setPen(ChartInks().muted);
            painter.drawText(QRectF(0, 0, writer.width(), writer.height()), Qt::AlignBottom | Qt::AlignRight,
                             tr("Page %1 of %2").arg(number + 1).arg(m_document.pageCount()));
        }
        painter.end();
        return bytes.data();
    }

private:
    void say(const QString& text) { m_html += text.isEmpty() ? QString() : "<p>" + text.toHtmlEscaped() + "</p>"; }

    void list(const QStringList& lines)
    {
        for (const QString& line : lines)
            m_html += "<p style='margin-left: 12px; text-indent: -10px'>• " + line.toHtmlEscaped() + "</p>";
    }

    /// With no names, it has all the columns. One that is empty throughout is left out.
    Status addTable(const QString& title, const ListingPtr& listing, const QStringList& names, const QString& ifEmpty)
    {
        constexpr int longestCell = 300;
        m_html += "<h2>" + title + "</h2>";
        if (listing->rowCount() == 0) {
            say(ifEmpty);
            return {};
        }
        const TypedColumns columns = listing->columns();
        const std::vector<int64_t> rows = rowRange(0, std::min(mostRowsPrinted, listing->rowCount()));
        QString headings;
        QStringList lines(std::ssize(rows), QString());
        for (const QString& name : names.isEmpty() ? namesOf(columns) : names) {
            const auto column = static_cast<int>(namesOf(columns).indexOf(name));
            CUPEL_ASSIGN(const TextColumn cells, column < 0 ? TextColumn() : listing->read(rows, column));
            if (cells.bytes().empty())
                continue;
            const QString side =
                cells.numbers().any() || (columns[column].type && isNumeric(*columns[column].type)) ? "right" : "left";
            headings += "<th align='" + side + "'>" + labelsOf(columns)[column].toHtmlEscaped() + "</th>";
            for (qsizetype row = 0; row < lines.size(); ++row) {
                const QString text = withoutNoise(toQString(cells[row]).left(longestCell));
                lines[row] += "<td align='" + side + "'>" +
                              (name == "check" ? QString(text).replace('_', ' ') : text).toHtmlEscaped() + "</td>";
            }
        }
        m_html += "<table width='100%' cellpadding='3' style='border-collapse: collapse'><thead><tr>" + headings +
                  "</tr></thead><tr>" + lines.join("</tr><tr>") + "</tr></table>";
        if (listing->rowCount() > mostRowsPrinted)
            say(tr("These are the first %1 of %2.").arg(grouped(mostRowsPrinted), grouped(listing->rowCount())));
        return {};
    }

    Status addDeliveries()
    {
        std::vector<QStringList> rows;
        for (const int index : m_silver.scope) {
            const BronzeTable& table = m_silver.bronze->tables[index];
            const SilverTable& state = m_silver.tables[index];
            const auto some = [](int64_t count) { return count == 0 ? QString() : grouped(count); };
            rows.push_back({table.delivery->vendor, table.title(), table.delivery->receivedAt.left(10),
                            grouped(table.table->recordCount), some(state.setApart.count()),
                            some(state.filtered.count() + state.deleted.count()), some(state.fatal.count()),
                            table.replacedBy    ? tr("Replaced by %1").arg(table.replacedBy->fileName)
                            : table.isCurrent() ? QString()
                                                : tr("Withdrawn")});
        }
        const DataType count = DataType::Integer;
        return addTable(tr("What came in"),
                        listingOf({{tr("Vendor")},
                                   {tr("File")},
                                   {tr("Received")},
                                   {tr("Records"), count},
                                   {tr("QC"), count},
                                   {tr("Left out"), count},
                                   {tr("Quarantined"), count},
                                   {tr("State")}},
                                  rows),
                        {}, tr("Nothing yet."));
    }

    Status addTotals()
    {
        std::vector<QStringList> rows;
        for (const int index : m_silver.scope) {
            const BronzeTable& table = m_silver.bronze->tables[index];
            const std::vector<TotalCheck>& totals = table.table->totals;
            const int64_t agreeing = std::ranges::count_if(totals, &TotalCheck::agrees);
            for (const TotalCheck& total : totals)
                if (table.isCurrent() && (!total.agrees || agreeing <= 3))
                    rows.push_back({table.title(), toQString(cellName(total.cell)), total.stated, total.sum,
                                    total.agrees ? tr("Agrees") : tr("Does not agree")});
            if (table.isCurrent() && agreeing > 3)
                rows.push_back({table.title(), {}, {}, {}, tr("%1 totals agree").arg(grouped(agreeing))});
        }
        return addTable(tr("Totals checked"),
                        listingOf({{tr("File")},
                                   {tr("Cell")},
                                   {tr("The file says"), DataType::Numeric},
                                   {tr("Its records add up to"), DataType::Numeric},
                                   {tr("Outcome")}},
                                  rows),
                        {}, tr("The files state no totals."));
    }

    Status addDecisions()
    {
        std::vector<QStringList> rows;
        for (const Decision& one : m_snapshot.catalog().all<Decision>()) {
            if (one.dataset != m_silver.dataset)
                continue;
            const Delivery* delivery = m_snapshot.catalog().find<Delivery>(one.deliveryId);
            const QString place =
                QStringList{delivery ? delivery->fileName : tr("All files of %1").arg(one.vendor), one.sheet, one.cell}
                    .join(' ')
                    .simplified();
            const QString what = one.kind == DecisionKind::Waiver ? QString(one.cause).replace('_', ' ')
                                 : one.value.isEmpty()            ? one.expectedText
                                                                  : one.expectedText + " → " + one.value;
            rows.push_back({labelOf(one.kind), place, one.attribute.isEmpty() ? one.columnId : one.attribute, what,
                            one.reason, one.author, one.decidedAt.left(10)});
        }
        return addTable(tr("Corrected, waived or qualified"),
                        listingOf(columnsNamed({tr("Decision"), tr("Where"), tr("Of"), tr("What"), tr("Reason"),
                                                tr("By"), tr("On")}),
                                  rows),
                        {}, tr("Nothing. Values were only read, and converted to the units of their columns."));
    }

    /// First the columns with the most exceedances, and then the other measurements.
    Status addCharts()
    {
        std::vector<std::pair<int64_t, int>> ranked;
        for (int column = 0; column < std::ssize(m_silver.columns); ++column)
            if (isMeasurement(*m_silver.columns[column]) && isNumeric(m_silver.columns[column]->type))
                ranked.emplace_back(m_snapshot.quality
                                        ? -std::ranges::count(m_snapshot.quality->exceedances, column,
                                                              [](const Exceedance& one) { return one.result.column; })
                                        : 0,
                                    column);
        std::ranges::sort(ranked);
        size_t count = 0;
        const QString by = likelySeriesOf(m_silver);
        const std::vector<int64_t> rows = rowRange(0, m_snapshot.gold->rowCount());
        for (size_t i = 0; i < ranked.size() && count < mostCharts; ++i) {
            const bool isTrend = samplingDateColumn(m_silver) >= 0 && m_silver.mergesByKey();
            CUPEL_ASSIGN(const Chart chart, chartOf(*m_snapshot.gold, rows,
                                                    {isTrend ? ChartKind::Trend : ChartKind::Boxes,
                                                     m_silver.columns[ranked[i].second]->columnId,
                                                     {},
                                                     by},
                                                    m_tables.job()));
            if (chart.points.size() < 2)
                continue;
            const QSize size(
                chartSize.width(),
                std::max(chartSize.height(), isTrend ? 0 : 100 + 16 * static_cast<int>(chart.series.size())));
            const QString name = QString("chart%1").arg(++count);
            const auto draw = [&](QPainter& painter, const QRectF& area) {
                QFont font;
                font.setPixelSize(11);
                painter.setFont(font);
                paintChart(painter, area, chart);
            };
            m_document.addResource(QTextDocument::ImageResource, QUrl(name), imageOf(draw, size, 3));
            m_html += count == 1 ? "<h2 style='page-break-before: always'>" + tr("Charts") + "</h2>" : QString();
            m_html +=
                QString("<p><img src='%1' width='%2' height='%3'></p>").arg(name).arg(size.width()).arg(size.height());
        }
        return {};
    }

    Tables& m_tables;
    const Snapshot& m_snapshot;
    const Silver& m_silver;
    QString m_html;
    QTextDocument m_document;
};

} // namespace

Result<QString> exportReviewReport(Project& project, const StateRequest& state, const QString& path, Job& job)
{
    CUPEL_ASSIGN(const SnapshotPtr snapshot, snapshotFor(project, state, job));
    CUPEL_ASSIGN(const Release release, state.release.isEmpty() ? Release() : releaseNamed(project, state.release));
    Tables tables(project, snapshot, job);
    CUPEL_ASSIGN(const SnapshotPtr merged, tables.merged());
    QString status = state.release.isEmpty() ? tr("A draft of %1, not yet reviewed.").arg(currentTime().left(10))
                                             : describeRelease(release) + '.';
    ReportWriter report(tables, merged);
    CUPEL_TRY(report.compose(state.asOf.isEmpty() ? status : status + ' ' + snapshot->state + '.', release.note));
    CUPEL_TRY(
        writeFile(path, project.path(), [&](QIODevice& out) { return writeAll(out, report.pdf().toStdString()); }));
    return status;
}

} // namespace cupel
