#include "core/catalog/rows.h"

#include "core/base/per_thread.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cupel {

QVariant stored(const QString& text)
{
    return text.isEmpty() ? QVariant() : text;
}

QVariant stored(int64_t id)
{
    return id == 0 ? QVariant() : sqlInteger(id);
}

QVariant stored(int number)
{
    return number;
}

QVariant stored(bool flag)
{
    return flag ? 1 : 0;
}

QVariant stored(const QStringList& list)
{
    return QString(QJsonDocument(QJsonArray::fromStringList(list)).toJson(QJsonDocument::Compact));
}

QVariant stored(const OptionText& options)
{
    return optionsToJson(options);
}

QVariant stored(const Layout& layout)
{
    return QString(QJsonDocument(toJson(layout)).toJson(QJsonDocument::Compact));
}

QVariant stored(const std::optional<Layout>& layout)
{
    return layout ? stored(*layout) : QVariant();
}

void restore(const QVariant& value, QString& text)
{
    text = value.toString();
}

void restore(const QVariant& value, int64_t& id)
{
    id = value.toLongLong();
}

void restore(const QVariant& value, int& number)
{
    number = value.toInt();
}

void restore(const QVariant& value, bool& flag)
{
    flag = value.toInt() != 0;
}

void restore(const QVariant& value, QStringList& list)
{
    list = QJsonDocument::fromJson(value.toByteArray()).toVariant().toStringList();
}

void restore(const QVariant& value, OptionText& options)
{
    options = optionsFromJson(value.toString());
}

void restore(const QVariant& value, Layout& layout)
{
    // Most tables have the layout of the one before.
    auto& [text, last] = perThread([] { return std::pair(QVariant(), layoutFromJson({})); });
    if (std::exchange(text, value) != value)
        last = layoutFromJson(QJsonDocument::fromJson(value.toByteArray()).object());
    layout = last;
}

void restore(const QVariant& value, std::optional<Layout>& layout)
{
    if (!value.isNull())
        restore(value, layout.emplace());
}

} // namespace cupel
