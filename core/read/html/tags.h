#pragma once

#include <gumbo.h>

#include <string>
#include <string_view>

namespace cupel {

/// What an element does to the text and the elements around it.
enum class TagKind {
    Inline,
    /// Inline, and carried on by the parser into the blocks that follow until it is closed.
    Formatting,
    Block,
    Heading,
    Void,
    TablePart,
    /// Its content is no markup, and is not shown.
    Unshown,
    /// The tag itself does not matter, though its content does.
    Ignored,
    /// Unknown, or with rules of parsing that no table needs.
    Other,
};

TagKind kindOfTag(GumboTag tag);

/// A start or end tag, as written.
struct WrittenTag {
    /// In lower case.
    std::string name;
    GumboTag tag = GUMBO_TAG_UNKNOWN;
    /// Those that can bear on a value, once each, and each after a space.
    std::string attributes;
    bool isEnd = false;
    bool closesItself = false;
    /// If not, it ran into another `<` or the end of the file.
    bool isWhole = false;
};

/// Takes the tag at the front of `html`, which starts with `<` or `</` and a letter.
WrittenTag takeTag(std::string_view& html);

/// As find(), for a word in lower case that may be written in any.
size_t findIgnoringCase(std::string_view text, std::string_view word);

constexpr std::string_view htmlSpaces = " \t\r\n\f";

} // namespace cupel
