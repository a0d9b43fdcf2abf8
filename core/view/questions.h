#pragma once

#include "core/catalog/edit.h"
#include "core/silver/silver.h"

namespace cupel {

/// What Cupel will not guess, asked once for a vendor.
struct Question {
    struct Answer {
        QString label;
        Command command;
    };

    QString vendor;
    QString text;
    std::vector<Answer> answers;
    /// How a script answers it.
    QString remedy;
};

Result<std::vector<Question>> questionsOf(const Silver& silver, const Scope& scope);

} // namespace cupel
