#pragma once

#include "core/base/decimal.h"
#include "core/base/shared.h"
#include "core/bronze/table.h"

namespace cupel {

/// What a steward put in place of the cells of one slot, by record. A Field's one cell has the record `everyRecord`.
using Corrections = std::map<int64_t, std::string>;
constexpr int64_t everyRecord = -1;

/// An attribute of a table as silver sees it, with its corrections laid over bronze.
struct Input {
    int attribute = -1;
    Shared<Corrections> corrections;

    bool isSet() const { return attribute >= 0; }
    bool operator==(const Input&) const = default;
    static void pack(const Input& self, auto& all)
    {
        const auto& [attribute, corrections] = self;
        all(attribute, corrections);
    }
};

/// Those of a table, by slot.
struct TableCorrections {
    std::map<int, Shared<Corrections>> bySlot;
    /// The flag with which a steward qualified a result; an empty one rejects it.
    std::map<int, Shared<Corrections>> verdicts;

    Input inputOf(const Table& table, int attribute) const
    {
        const auto found = attribute < 0 ? bySlot.end() : bySlot.find(table.slotOf(attribute));
        return {attribute, found == bySlot.end() ? Shared<Corrections>() : found->second};
    }
    Shared<Corrections> verdictsOf(const Table& table, int attribute) const
    {
        const auto found = verdicts.find(table.slotOf(attribute));
        return found == verdicts.end() ? Shared<Corrections>() : found->second;
    }
    bool operator==(const TableCorrections&) const = default;
};

/// A RecordCursor that gives corrections in place of their cells.
class InputCursor {
public:
    InputCursor(const ChunkStore& store, const Table& table, const Input& input)
        : m_cells(store, table, input.attribute), m_corrections(input.corrections)
    {
    }

    /// A correction that is a plain decimal means just that, whatever the vendor's decimal mark.
    [[gnu::always_inline]] CellText at(int64_t record)
    {
        return m_corrections ? corrected(record) : m_cells.at(record);
    }
    const Status& status() const { return m_cells.status(); }

    static CellText stewardsText(std::string_view text)
    {
        const std::string_view number = text.substr(std::min(text.size(), text.find_first_not_of("<>= ")));
        return {text, isPlainDecimal(number.substr(0, number.find_first_not_of("-0123456789.,")))};
    }

private:
    CellText corrected(int64_t record)
    {
        const auto found = m_corrections->find(m_corrections->begin()->first == everyRecord ? everyRecord : record);
        return found == m_corrections->end() ? m_cells.at(record) : stewardsText(found->second);
    }

    RecordCursor m_cells;
    Shared<Corrections> m_corrections;
};

} // namespace cupel
