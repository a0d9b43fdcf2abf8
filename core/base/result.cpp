#include "core/base/result.h"

#include <QStringList>

namespace cupel {

QString Error::text() const
{
    QStringList where{file, place};
    where.removeAll(QString());
    const QString what = remedy.isEmpty() ? cause : cause + ' ' + remedy;
    return where.isEmpty() ? what : where.join(", ") + ": " + what;
}

Failure fail(QString cause, QString remedy, QString file, QString place)
{
    return Failure(Error{std::move(cause), std::move(remedy), std::move(file), std::move(place)});
}

} // namespace cupel
