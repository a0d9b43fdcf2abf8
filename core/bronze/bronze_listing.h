#pragma once

#include "core/base/spans.h"
#include "core/bronze/bronze.h"
#include "core/listing/listing.h"

namespace cupel {

/// The unpivoted view: a row for each cell of each record. A row's place is arithmetic on the sizes of the tables.
class BronzeListing : public Listing {
public:
    /// For each table of the scope, the slots of a record in the order shown. A slot may come more than once.
    using Slots = std::vector<std::vector<int>>;

    BronzeListing(const BronzePtr& bronze, const Scope& scope);
    BronzeListing(BronzePtr bronze, Scope scope, Slots slots);

    TypedColumns columns() const override;
    int64_t rowCount() const override { return m_spans.total(); }
    Result<TextColumn> read(Rows rows, int column) const override;
    Subject subjectAt(CellPosition cell) const override;
    std::optional<CellPosition> locate(const Subject& subject) const override;

    enum Column {
        RowIndex,
        ColumnIndex,
        AttributeName,
        Value,
        VendorId,
        FileName,
        Timestamp,
        Sheet,
        Cell,
        Origin,
        ColumnCount
    };

protected:
    /// The record of a row in a part of the scope, and the row's position among the record's slots.
    std::pair<int64_t, size_t> placeIn(int part, int64_t row) const
    {
        const int64_t offset = row - m_spans.start(part);
        const int64_t width = std::ssize(m_slots[part]);
        return {offset / width, offset % width};
    }

    /// Calls `visit(record, position)` with the same for each of the rows, which is quickest where they are
    /// consecutive.
    void forEachPlace(int part, Rows rows, const auto& visit) const
    {
        const size_t width = m_slots[part].size();
        std::pair<int64_t, size_t> place;
        for (size_t i = 0; i < rows.size(); ++i) {
            if (i == 0 || rows[i] != rows[i - 1] + 1)
                place = placeIn(part, rows[i]);
            else
                place = place.second + 1 < width ? std::pair(place.first, place.second + 1)
                                                 : std::pair(place.first + 1, size_t{0});
            visit(place.first, place.second);
        }
    }

    BronzePtr m_bronze;
    Scope m_scope;
    Slots m_slots;
    Spans m_spans;

private:
    Status readPart(int part, Rows rows, int column, TextColumn& cells) const;
    Status readValues(int part, Rows rows, TextColumn& cells) const;
};

} // namespace cupel
