#include "core/view/grid_figures.h"

#include "core/base/arithmetic.h"
#include "core/base/decimal.h"
#include "core/base/interner.h"
#include "core/base/text.h"
#include "core/listing/display_format.h"
#include "core/view/sort_filter.h"

namespace cupel {

namespace {

constexpr int64_t rowsPerLook = 8192;

} // namespace

Result<DistinctValues> distinctValuesIn(const Listing& listing, int column, Job& job)
{
    constexpr size_t mostValues = 10'000;
    DistinctValues found;
    Interner texts;
    std::vector<int64_t> counts;
    for (int64_t first = 0; first < listing.rowCount(); first += rowsPerLook) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(const TextColumn cells,
                     listing.read(rowRange(first, std::min(listing.rowCount(), first + rowsPerLook)), column));
        for (size_t i = 0; i < cells.size(); ++i) {
            const std::optional<uint32_t> id =
                texts.size() < mostValues ? texts.intern(cells[i]) : texts.find(cells[i]);
            counts.resize(texts.size());
            found.isCut |= !id;
            if (id)
                ++counts[*id];
        }
    }
    std::vector<QStringList> rows;
    for (uint32_t id = 0; id < texts.size(); ++id)
        rows.push_back({toQString(texts[id])});
    CUPEL_ASSIGN(const ListingPtr sorted, viewOf(listingOf({{"value"}}, rows), {}, {0}, job));
    for (int64_t row = 0; row < sorted->rowCount(); ++row)
        found.values.emplace_back(rows[sorted->rowNumber(row)].front(), counts[sorted->rowNumber(row)]);
    return found;
}

Result<QString> describeCells(const Listing& listing, const Area& area, const std::vector<int>& columns, const Job& job)
{
    constexpr int64_t mostCells = 5'000'000;
    if ((area.endRow - area.firstRow) * std::ssize(columns) > mostCells)
        return QString();
    int64_t filled = 0;
    int64_t numbers = 0;
    int64_t limits = 0;
    std::string sum = "0";
    for (const int column : columns) {
        for (int64_t first = area.firstRow; first < area.endRow; first += rowsPerLook) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_ASSIGN(const TextColumn cells,
                         listing.read(rowRange(first, std::min(area.endRow, first + rowsPerLook)), column));
            for (size_t i = 0; i < cells.size(); ++i) {
                const std::string_view number =
                    cells.cell(i).isNumber ? cells[i].substr(0, cells[i].find(' ')) : cells[i];
                filled += number.empty() ? 0 : 1;
                limits += number.starts_with('<') || number.starts_with('>') || number == "ND" ? 1 : 0;
                if (!number.empty() && isPlainDecimal(number)) {
                    sum = addDecimals(sum, number);
                    ++numbers;
                }
            }
        }
    }
    QStringList parts{tr("Count %1").arg(grouped(filled))};
    const QString own = listing.columns()[columns.front()].format;
    const DisplayFormat format(DisplayFormat(own).isOfNumbers() ? own : "#,##0.##########");
    if (numbers > 0)
        parts << tr("Sum %1").arg(format.show(sum))
              << tr("Mean %1").arg(format.show(
                     decimalOf(QByteArrayView(sum).toDouble() / static_cast<double>(numbers), own.isEmpty() ? 6 : 15)));
    if (numbers > 0 && limits > 0)
        parts << counted(limits, tr("without %1 non-detect"), tr("without %1 non-detects"));
    return parts.join(QStringLiteral(" · "));
}

Result<std::optional<CellPosition>> firstChangeIn(const Listing& now, const Listing& before, const QString& name,
                                                  int64_t start, const Job& job)
{
    constexpr int64_t mostRows = 200'000;
    const auto column = static_cast<int>(now.headings().indexOf(name));
    const auto former = static_cast<int>(before.headings().indexOf(name));
    for (int64_t first = start, size = 64; column >= 0 && first < std::min(start + mostRows, now.rowCount());
         first += std::exchange(size, rowsPerLook)) {
        CUPEL_TRY(job.failIfCancelled());
        CUPEL_ASSIGN(const TextColumn cells, now.read(rowRange(first, std::min(now.rowCount(), first + size)), column));
        CUPEL_ASSIGN(TextColumn old,
                     former < 0 || first >= before.rowCount()
                         ? TextColumn()
                         : before.read(rowRange(first, std::min(before.rowCount(), first + size)), former));
        old.padTo(cells.size());
        for (size_t i = 0; i < cells.size(); ++i)
            if (cells[i] != old[i])
                return CellPosition{first + static_cast<int64_t>(i), column};
    }
    if (start > 0)
        return firstChangeIn(now, before, name, 0, job);
    return column < 0 || now.rowCount() == 0 ? std::nullopt : std::optional(CellPosition{-1, column});
}

} // namespace cupel
