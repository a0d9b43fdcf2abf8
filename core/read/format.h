#pragma once

#include "core/read/byte_stream.h"
#include "core/read/grid_builder.h"
#include "core/read/read_options.h"

namespace cupel {

/// The beginning of a file: up to a mebibyte, so it may stop anywhere.
struct FileStart {
    std::string_view bytes;
    /// The same as UTF-8 without a byte-order mark; misfitting bytes are U+FFFD.
    std::string_view text;
};

/// A kind of file. Each has one of these, listed in formats.cpp.
struct Format {
    const char* name;
    bool (*recognises)(const FileStart& start, const ReadOptions& options);

    /// Writes each sheet to `grids`, and says in a few words how it read them: "Delimited text, semicolon".
    /// An error gives its place, cause and remedy; the caller adds the file's name.
    Result<QString> (*read)(const StreamOpener& open, const ReadOptions& options, GridBuilder& grids);
};

} // namespace cupel
