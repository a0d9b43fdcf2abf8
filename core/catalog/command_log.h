#pragma once

#include "core/catalog/edit.h"

// The log of commands: undo, redo and audit trail in one. Call these within a transaction.
namespace cupel {

enum class Direction { Undo, Redo };

/// The names of the commands that would be undone and redone; empty where there is none.
struct History {
    QString undoName;
    QString redoName;
};

/// CUPEL_AUTHOR, or else the name that the user logged in with.
QString currentAuthor();
QString currentTime();

/// Writes the edit's rows and logs them. What was undone can no longer be redone.
Status commitEdit(Database& database, const Edit& edit);

/// Writes rows that a project starts with, outside its history.
Status commitUnlogged(Database& database, const Edit& edit);

/// Writes and logs an edit that cannot be undone. Nothing before it can be undone or redone any more either.
Status commitPurge(Database& database, const Edit& edit);

/// Undoes or redoes one command, both in the file and in `edit`.
Status stepHistory(Database& database, Direction direction, Edit& edit);

Result<History> readHistory(Database& database);
/// A row for each command: its id, time, author, action, name, state and count of changed rows.
Result<std::vector<QStringList>> readLog(Database& database);

} // namespace cupel
