#include "core/publish/data_file.h"

#include "core/base/text.h"
#include "core/read/tree/json_text.h"
#include "core/silver/decisions/corrections.h"

namespace cupel {

DataFile::DataFile(QString name, const QString& columns) : m_name(std::move(name))
{
    for (const QString& column : columns.split(", "))
        m_columns.emplace_back(column.section(' ', 0, 0), column.contains(' ') ? column.section(' ', 1) : "STRING");
}

void DataFile::add(const QVariantList& values)
{
    Q_ASSERT(values.size() == m_columns.size());
    std::string line;
    for (qsizetype i = 0; i < values.size(); ++i) {
        const std::string text = values[i].toString().toStdString();
        if (text.empty())
            continue;
        line.append(line.empty() ? "\"" : ",\"").append(m_columns[i].first.toStdString()).append("\":");
        if (m_columns[i].second == "STRING")
            appendJsonString(text, line);
        else
            line += text;
    }
    m_bytes.append('{').append(line.data(), std::ssize(line)).append("}\n");
}

QVariantList stewardsValues(std::string_view text)
{
    return {toQString(trimmed(text)), toQString(foldCase(trimmed(text))), InputCursor::stewardsText(text).isNumber};
}

} // namespace cupel
