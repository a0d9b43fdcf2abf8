#include "core/base/pattern.h"

#include "core/base/text.h"

#include <re2/re2.h>

#include <array>

namespace cupel {

Pattern::Pattern(const QString& text)
    : m_text(text), m_compiled(text.isEmpty() ? nullptr : std::make_shared<const RE2>(text.toStdString(), RE2::Quiet))
{
}

Status Pattern::validate(const QString& replacement) const
{
    if (!m_compiled)
        return {};
    if (!m_compiled->ok())
        return fail(tr("%1 is not a pattern (%2).").arg(inQuotes(m_text), toQString(m_compiled->error())),
                    tr("Put a backslash before a character that should stand for itself."));
    if (std::string why; !m_compiled->CheckRewriteString(replacement.toStdString(), &why))
        return fail(tr("%1 does not fit the pattern %2.").arg(inQuotes(replacement), inQuotes(m_text)),
                    tr(R"(Write \1 for the pattern's first group in brackets, and \\ for a backslash.)"));
    return {};
}

bool Pattern::matchesWhole(std::string_view text) const
{
    return m_compiled && RE2::FullMatch({text.data(), text.size()}, *m_compiled);
}

bool Pattern::isFoundIn(std::string_view text) const
{
    return m_compiled && RE2::PartialMatch({text.data(), text.size()}, *m_compiled);
}

std::optional<std::string_view> Pattern::extract(std::string_view text) const
{
    std::array<re2::StringPiece, 2> groups;
    const int count = m_compiled && m_compiled->NumberOfCapturingGroups() > 0 ? 2 : 1;
    if (!m_compiled ||
        !m_compiled->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, groups.data(), count))
        return std::nullopt;
    return std::string_view(groups[count - 1].data(), groups[count - 1].size());
}

void Pattern::replaceAll(std::string& text, const std::string& replacement) const
{
    if (m_compiled)
        RE2::GlobalReplace(&text, *m_compiled, replacement);
}

} // namespace cupel
