#pragma once

#include "core/base/row_numbers.h"
#include "core/base/severity.h"
#include "core/listing/common_columns.h"
#include "core/listing/subject.h"
#include "core/listing/typed_column.h"

#include <QStringList>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

namespace cupel {

/// The part that a cell plays, for the window to tint.
enum class CellRole : uint8_t { Plain, Header, Unit, LeftOut, Exceeding, Undecided };

/// What the window shows about a cell beside its text.
struct CellMark {
    Severity severity = Severity::Valid;
    CellRole role = CellRole::Plain;
    QString message;
};

/// A table to show or export, computed as it is read. Immutable, so any thread may use it.
/// Only reading and marks() wait for data; they are fastest with rows in ascending order.
class Listing {
public:
    virtual ~Listing() = default;

    virtual TypedColumns columns() const = 0;
    /// The names of the columns, as exports have them.
    QStringList headings() const;
    virtual int64_t rowCount() const = 0;
    virtual Result<TextColumn> read(Rows rows, int column) const = 0;
    /// Several different columns, which may share some of the work.
    virtual Result<std::vector<TextColumn>> readAll(Rows rows, std::span<const int> columns) const;

    virtual Result<std::vector<CellMark>> marks(Rows rows, int /*column*/) const
    {
        return std::vector<CellMark>(rows.size());
    }

    /// The number, from 0, that the row has before any filter or sort.
    virtual int64_t rowNumber(int64_t row) const { return row; }

    virtual Subject subjectAt(CellPosition /*cell*/) const { return {}; }
    virtual std::optional<CellPosition> locate(const Subject& /*subject*/) const { return {}; }
};

using ListingPtr = std::shared_ptr<const Listing>;

/// A small listing that is held whole.
ListingPtr listingOf(TypedColumns columns, std::vector<QStringList> rows);

struct HeldRow {
    QStringList cells;
    Subject subject;
    /// It marks the first cell.
    Severity severity = Severity::Valid;
    /// Of other cells, by column.
    std::map<int, CellMark> marks;
};
/// The same, with rows that stand for something.
ListingPtr linkedListingOf(TypedColumns columns, std::vector<HeldRow> rows);

/// The same listing with the columns of these names first, in this order.
ListingPtr withColumnsFirst(ListingPtr rows, const QStringList& names);

/// The same cells with other marks, and perhaps other subjects.
ListingPtr decorated(ListingPtr rows, std::function<CellMark(CellPosition)> markAt,
                     std::function<Subject(CellPosition)> subjectAt = {});

} // namespace cupel
