#pragma once

#include "core/base/text_column.h"

#include <map>
#include <optional>
#include <span>
#include <vector>

namespace cupel {

/// What of a font changes the meaning of its text.
struct Lettering {
    enum class Height : uint8_t { Normal, Raised, Lowered };

    Height height = Height::Normal;
    bool isStruck = false;

    bool isPlain() const { return height == Height::Normal && !isStruck; }
    bool operator==(const Lettering&) const = default;
};

/// A part of a cell's text, which lasts until the next run.
struct TextRun {
    /// In bytes.
    size_t start = 0;
    /// Nothing for the cell's own, which the text before the first run has too.
    std::optional<Lettering> lettering;
};

using TextRuns = std::vector<TextRun>;

/// A workbook's shared strings. How one looks also depends on the font of each cell that uses it.
class SharedTexts {
public:
    void append(std::string_view text, std::span<const TextRun> runs);

    size_t size() const { return m_texts.size(); }
    std::string_view text(size_t index) const { return m_texts[index]; }
    std::span<const TextRun> runs(size_t index) const;
    /// Roughly.
    size_t memory() const { return m_texts.bytes().size() + size() * sizeof(uint32_t) + m_runBytes; }

private:
    TextColumn m_texts;
    std::map<size_t, TextRuns> m_runs;
    size_t m_runBytes = 0;
};

/// Spells raised, lowered and struck text in Unicode, by the rules in docs/workbooks.md. The runs must ascend.
/// The result is `cell` itself if that changes nothing; otherwise it is in `buffer`, and is not a number.
CellText lettered(CellText cell, Lettering ofCell, std::span<const TextRun> runs, std::string& buffer);

} // namespace cupel
