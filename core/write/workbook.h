#pragma once

#include "core/listing/listing.h"

#include <QDate>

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

private:
    explicit Workbook(lxw_workbook* book);
    void note(int error);

    lxw_workbook* m_book;
    lxw_worksheet* m_sheet = nullptr;
    /// By severity.
    std::array<lxw_format*, 3> m_fills{};
    lxw_format* m_bold;
    lxw_format* m_date;
    QStringList m_names;
    int m_error = 0;
};

} // namespace cupel
