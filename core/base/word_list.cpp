#include "core/base/word_list.h"

#include "core/base/text.h"

#include <QFile>

namespace cupel {

WordList::WordList(const char* name)
{
    QFile file(":/vocabulary/lists.txt");
    static const QRegularExpression heading(R"(^\[([a-z ]+)\](?: |$))");
    bool isInside = false;
    for (const QString& line :
         QString::fromUtf8(file.open(QIODevice::ReadOnly | QIODevice::Text) ? file.readAll() : "").split('\n')) {
        if (const QRegularExpressionMatch match = heading.match(line); match.hasMatch())
            isInside = match.captured(1) == name;
        else if (isInside && !line.isEmpty() && !line.startsWith("# "))
            m_entries << line;
    }
    if (m_entries.isEmpty())
        qFatal("The program was built without the word list %s", name);
    for (const QString& entry : m_entries)
        m_utf8.push_back(entry.toStdString());
}

bool WordList::contains(std::string_view text) const
{
    return std::ranges::any_of(m_utf8, [&](const std::string& word) { return equalsIgnoringCase(text, word); });
}

QRegularExpression WordList::pattern(const QString& frame) const
{
    return QRegularExpression(frame.arg("(?:" + m_entries.join('|') + ')'), QRegularExpression::CaseInsensitiveOption);
}

} // namespace cupel
