#pragma once

#include "core/base/result.h"

#include <optional>

namespace cupel {

// What others can do with a project that is open somewhere.

/// The process that may write to a project.
struct Holder {
    QString program;
    /// 0 if the lock is empty or cannot be understood.
    qint64 process = 0;
    QString host;
    QString machineId;
    QString person;

    /// Only there can nobody tell whether it still runs.
    bool isOnAnotherComputer() const;
    /// "The project is open in cupel (process 512 on lab-pc), by ann."
    QString describe() const;
};

QString lockPathOf(const QString& projectPath);
std::optional<Holder> holderOf(const QString& projectPath);

/// Adds the person to a lock that this process has just taken.
void signLock(const QString& projectPath, const QString& person);

/// Clears a lock that names nobody, or a holder on another computer. If that one still runs, it is refused its next
/// change.
Status takeOver(const QString& projectPath);

/// A consistent copy, in a new file that appears whole or not at all.
Status backUp(const QString& projectPath, const QString& target);

} // namespace cupel
