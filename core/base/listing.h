#pragma once

#include "core/base/position.h"
#include "core/base/result.h"
#include "core/base/text_column.h"

#include <QStringList>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>

namespace cupel {

/// The numbers are those of `sys_dq_status`.
enum class Severity : uint8_t { Valid = 0, Warning = 1, Fatal = 2 };

/// That of the findings of a rule, on a column or across columns.
inline Severity severityNamed(const QString& name)
{
    return name == "warning" ? Severity::Warning : Severity::Fatal;
}

class Listing;

/// A figure that many values make.
struct Aggregate {
    QString title;
    QString detail;
    /// A row for each: its key, its value, what it counts as, and its source.
    std::shared_ptr<const Listing> values;
};

/// What a cell of a listing stands for, as indexes into the snapshot that the listing came from. -1 is "none".
struct Subject {
    int table = -1;
    int64_t record = -1;
    int attribute = -1;
    int column = -1;
    int64_t goldRow = -1;
    std::optional<CellPosition> cell;
    /// Among those of the table. Which cell a finding is about is only known once it is read.
    int findingGroup = -1;
    /// The id of a steward's decision; 0 for none.
    int64_t decision = 0;
    /// Among the drift that the listing was made from.
    int drift = -1;
    std::shared_ptr<const Aggregate> aggregate;

    bool isEmpty() const { return table < 0 && goldRow < 0 && !aggregate; }
    bool operator==(const Subject&) const = default;
};

/// The part that a cell plays, for the window to tint.
enum class CellRole : uint8_t { Plain, Header, Unit, LeftOut };

/// What the window shows about a cell beside its text.
struct CellMark {
    Severity severity = Severity::Valid;
    CellRole role = CellRole::Plain;
    QString message;
};

using Rows = std::span<const int64_t>;

/// A table to show or export, computed as it is read. Immutable, so any thread may use it.
/// Only read() and marks() wait for data; they are fastest with rows in ascending order.
class Listing {
public:
    virtual ~Listing() = default;

    virtual QStringList headings() const = 0;
    virtual int64_t rowCount() const = 0;
    virtual Result<TextColumn> read(Rows rows, int column) const = 0;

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

/// The numbers first, first + 1, ... up to but not including `end`.
std::vector<int64_t> rowRange(int64_t first, int64_t end);

/// Gives `read` the rows in ascending order, and returns its cells in the order of `rows`.
Result<TextColumn> readAscending(Rows rows, const std::function<Result<TextColumn>(Rows)>& read);

/// A small listing that is held whole.
ListingPtr listingOf(QStringList headings, std::vector<QStringList> rows);

struct HeldRow {
    QStringList cells;
    Subject subject;
    /// It marks the first cell.
    Severity severity = Severity::Valid;
    /// Of other cells, by column.
    std::map<int, CellMark> marks;
};
/// The same, with rows that stand for something.
ListingPtr linkedListingOf(QStringList headings, std::vector<HeldRow> rows);

} // namespace cupel
