#include "core/read/workbook/biff_values.h"

#include <bit>

namespace cupel {

std::string_view biffErrorText(uint8_t code)
{
    static const std::map<uint8_t, std::string_view> texts{{0x00, "#NULL!"}, {0x07, "#DIV/0!"},      {0x0f, "#VALUE!"},
                                                           {0x17, "#REF!"},  {0x1d, "#NAME?"},       {0x24, "#NUM!"},
                                                           {0x2a, "#N/A"},   {0x2b, "#GETTING_DATA"}};
    const auto found = texts.find(code);
    return found == texts.end() ? "#ERROR!" : found->second;
}

double decodeRk(uint32_t rk)
{
    const double value = rk & 2 ? static_cast<int32_t>(rk) >> 2 : std::bit_cast<double>(uint64_t{rk & ~3U} << 32);
    return rk & 1 ? value / 100 : value;
}

Lettering biffLettering(uint16_t flags, uint16_t script)
{
    constexpr uint16_t struck = 0x0008;
    using enum Lettering::Height;
    return {script == 1 ? Raised : script == 2 ? Lowered : Normal, (flags & struck) != 0};
}

TextRuns runsIn(const QString& text, const std::vector<FontRun>& runs, const CellStyles& styles)
{
    TextRuns result;
    qsizetype units = 0;
    size_t bytes = 0;
    for (const FontRun run : runs) {
        if (run.start < units || run.start >= text.size() || text[run.start].isLowSurrogate())
            continue;
        bytes += QStringView(text).mid(units, run.start - units).toUtf8().size();
        units = run.start;
        result.push_back({bytes, styles.font(run.font)});
    }
    return result;
}

} // namespace cupel
