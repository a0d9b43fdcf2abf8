#pragma once

#include "core/read/byte_stream.h"

#include <optional>
#include <string_view>

namespace cupel {

/// A name without its namespace prefix.
std::string_view localName(std::string_view name);

/// The attributes of an element; valid during XmlHandler::begin only.
struct XmlAttributes {
    /// Names and values in turn, ending in a null pointer.
    const char** pairs = nullptr;

    /// The value of the first attribute with this local name.
    std::optional<std::string_view> find(std::string_view name) const;
};

/// Receives a document as UTF-8, with names as written. Returning a failure stops the parse with that error.
class XmlHandler {
public:
    virtual ~XmlHandler() = default;
    virtual Status begin(std::string_view name, const XmlAttributes& attributes) = 0;
    virtual Status end(std::string_view name) = 0;

    /// One run of text may come in several pieces.
    virtual Status text(std::string_view piece) = 0;

    /// Ends the parse early, without an error.
    virtual bool hasEnough() const { return false; }

    /// Whether a failure that names no place is given the document's line.
    virtual bool wantsLines() const { return false; }
};

/// Streams a document through `handler`. Nothing outside the document is ever fetched: using an
/// external entity is an error, and so is runaway expansion of internal ones.
/// An `encoding` overrides the one that the document declares.
Status parseXml(ByteStream& bytes, XmlHandler& handler, const char* encoding = nullptr);

} // namespace cupel
