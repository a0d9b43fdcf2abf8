#pragma once

#include "core/base/result.h"

#include <optional>

namespace cupel {

// What others can do with a project that is open somewhere.

/// The process that may write to a project.
struct Holder {
    QString program;
    qint64 process = 0;
    QString host;

    /// Only there can nobody tell whether it still runs.
    bool isOnAnotherComputer() const;
    /// "The project is open in cupel (process 512 on lab-pc)."
    QString describe() const;
};

QString lockPathOf(const QString& projectPath);
std::optional<Holder> holderOf(const QString& projectPath);

/// Clears the lock of a holder on another computer. If that one still runs, it is refused its next change.
Status takeOver(const QString& projectPath);

/// A consistent copy, in a new file that appears whole or not at all.
Status backUp(const QString& projectPath, const QString& target);

} // namespace cupel
