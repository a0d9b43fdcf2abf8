#include "core/catalog/command_log.h"

#include "core/base/text.h"

#include <QDateTime>
#include <QDir>
#include <QJsonDocument>

namespace cupel {
namespace {

QVariant jsonOf(const Row& row)
{
    return row.isEmpty() ? QVariant() : QString(QJsonDocument::fromVariant(row).toJson(QJsonDocument::Compact));
}

/// The names in a Change come from the catalog's structs, never from a user.
Status write(Database& database, const Change& change)
{
    if (change.after.isEmpty())
        return database.run(QString("DELETE FROM %1 WHERE id = ?").arg(change.table), {sqlInteger(change.id)});
    const QString names = '"' + change.after.keys().join("\", \"") + '"';
    const QString places = QStringList(change.after.size(), "?").join(", ");
    if (change.before.isEmpty())
        return database.run(QString("INSERT INTO %1 (%2) VALUES (%3)").arg(change.table, names, places),
                            change.after.values());
    return database.run(QString("UPDATE %1 SET (%2) = (%3) WHERE id = ?").arg(change.table, names, places),
                        change.after.values() << sqlInteger(change.id));
}

/// Writes the changes under a new entry of the log, so that an undo is on record like any other edit.
Status writeLogged(Database& database, const QString& action, const Edit& edit)
{
    CUPEL_TRY(database.run(
        "INSERT INTO command_log (action, name, author, logged_at, state) VALUES (?, ?, ?, ?, ?)",
        {action, edit.name(), currentAuthor(), currentTime(), action == "do" ? QVariant("done") : QVariant()}));
    CUPEL_ASSIGN(const QVariant command, database.value("SELECT last_insert_rowid()"));
    for (const Change& change : edit.changes()) {
        CUPEL_TRY(write(database, change));
        CUPEL_TRY(
            database.run("INSERT INTO command_changes VALUES (NULL, ?, ?, ?, ?, ?)",
                         {command, change.table, sqlInteger(change.id), jsonOf(change.before), jsonOf(change.after)}));
    }
    return {};
}

Result<Row> nextCommand(Database& database, Direction direction)
{
    CUPEL_ASSIGN(const std::vector<Row> rows,
                 database.rows(direction == Direction::Undo
                                   ? "SELECT id, name FROM command_log WHERE state = 'done' ORDER BY id DESC LIMIT 1"
                                   : "SELECT id, name FROM command_log WHERE state = 'undone' ORDER BY id LIMIT 1"));
    return rows.empty() ? Row() : rows.front();
}

} // namespace

QString currentAuthor()
{
    for (const char* variable : {"CUPEL_AUTHOR", "USER", "USERNAME"})
        if (!qEnvironmentVariableIsEmpty(variable))
            return qEnvironmentVariable(variable);
    return QDir::home().dirName();
}

QString currentTime()
{
    return QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
}

Status commitEdit(Database& database, const Edit& edit)
{
    CUPEL_TRY(database.run("UPDATE command_log SET state = 'abandoned' WHERE state = 'undone'"));
    return writeLogged(database, "do", edit);
}

Status commitUnlogged(Database& database, const Edit& edit)
{
    for (const Change& change : edit.changes())
        CUPEL_TRY(write(database, change));
    return {};
}

Status commitPurge(Database& database, const Edit& edit)
{
    CUPEL_TRY(database.run("UPDATE command_log SET state = iif(state = 'done', 'sealed', 'abandoned') "
                           "WHERE state IN ('done', 'undone')"));
    return writeLogged(database, "purge", edit);
}

Status stepHistory(Database& database, Direction direction, Edit& edit)
{
    const bool isUndo = direction == Direction::Undo;
    CUPEL_ASSIGN(const Row command, nextCommand(database, direction));
    if (command.isEmpty())
        return fail(isUndo ? tr("There is nothing to undo.") : tr("There is nothing to redo."));
    CUPEL_ASSIGN(std::vector<Row> changes,
                 database.rows("SELECT * FROM command_changes WHERE command_id = ? ORDER BY id", {command["id"]}));
    if (isUndo)
        std::ranges::reverse(changes);
    for (const Row& change : changes) {
        const Row row =
            QJsonDocument::fromJson(change[isUndo ? "row_before" : "row_after"].toByteArray()).toVariant().toMap();
        CUPEL_TRY(edit.restoreRow(change["table_name"].toString(), change["row_id"].toLongLong(), row));
    }
    edit.setName(command["name"].toString());
    CUPEL_TRY(
        database.run("UPDATE command_log SET state = ? WHERE id = ?", {isUndo ? "undone" : "done", command["id"]}));
    return writeLogged(database, isUndo ? "undo" : "redo", edit);
}

Result<History> readHistory(Database& database)
{
    CUPEL_ASSIGN(const Row undo, nextCommand(database, Direction::Undo));
    CUPEL_ASSIGN(const Row redo, nextCommand(database, Direction::Redo));
    return History{undo["name"].toString(), redo["name"].toString()};
}

Result<std::vector<QStringList>> readLog(Database& database)
{
    std::vector<QStringList> rows;
    CUPEL_TRY(database.each(
        "SELECT id, logged_at, author, action, name, state, "
        "(SELECT count(*) FROM command_changes WHERE command_id = command_log.id) FROM command_log ORDER BY id",
        {}, [&](const QVariantList& row) { rows.push_back(QVariant(row).toStringList()); }));
    return rows;
}

} // namespace cupel
