#pragma once

#include "core/listing/listing.h"

#include <QDate>
#include <map>

class QIODevice;
struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace cupel {

/// An xlsx file that is written a sheet at a time, and each sheet row by row. Text is always written as text, so
/// nothing in it can run as a formula.
class Workbook {
public:
    static constexpr int64_t mostRows = 1'048'576;
    static constexpr int mostColumns = 16'384;
    static constexpr int longestText = 32'767;

    /// `out` gets the file that `fill` makes.
    static Status write(QIODevice& out, const std::function<Status(Workbook&)>& fill);

    /// Its name is as near to `wanted` as Excel allows.
    void startSheet(const QString& wanted);
    /// In bold, and kept in view. The widths are in characters.
    void writeHeadings(const QStringList& headings, const std::vector<int>& widths);
    /// Cut to `longestText`.
    void writeText(CellPosition cell, std::string_view text, Severity mark = Severity::Valid);
    void writeNumber(CellPosition cell, double number);
    void writeFlag(CellPosition cell, bool flag);
    /// It must be after February 1900.
    void writeDate(CellPosition cell, QDate date);

    struct Heading {
        QString text;
        int width = 0;
        bool isOverNumbers = false;
    };
    /// For a sheet that people read: wrapped and shaded, with filter arrows over `rowCount` rows, and so many columns
    /// kept in view. It prints across the width of one page.
    void writeHeadingsToRead(const std::vector<Heading>& headings, int64_t rowCount, int frozenColumns);
    struct Look {
        /// A number format of Excel's.
        QString format;
        Severity fill = Severity::Valid;
        bool isBold = false;
        bool isRightAligned = false;
        bool isLeftAligned = false;
        bool isHeading = false;

        auto tied() const { return std::tie(format, fill, isBold, isRightAligned, isLeftAligned, isHeading); }
        bool operator<(const Look& other) const { return tied() < other.tied(); }
    };
    void writeText(CellPosition cell, std::string_view text, const Look& look);
    void writeNumber(CellPosition cell, double number, const Look& look);

private:
    explicit Workbook(lxw_workbook* book);
    void note(int error);
    lxw_format* formatFor(const Look& look);

    lxw_workbook* m_book;
    lxw_worksheet* m_sheet = nullptr;
    /// By severity.
    std::array<lxw_format*, 3> m_fills{};
    lxw_format* m_bold;
    lxw_format* m_date;

    std::map<Look, lxw_format*> m_looks;
    QStringList m_names;
    int m_error = 0;
};

/// Excel keeps 15 digits, and would change a longer number.
bool fitsExcel(std::string_view decimal);

} // namespace cupel
