#include "core/base/word_list.h"

#include "core/base/text.h"

#include <QFile>

namespace cupel {

namespace {

QHash<QString, QStringList> readWordLists()
{
    QFile file(":/vocabulary/lists.txt");
    const QRegularExpression heading(R"(^\[([a-z ]+)\](?: |$))");
    QHash<QString, QStringList> lists;
    QString name;
    for (const QString& line :
         QString::fromUtf8(file.open(QIODevice::ReadOnly | QIODevice::Text) ? file.readAll() : "").split('\n')) {
        if (const QString next = line.startsWith('[') ? heading.match(line).captured(1) : QString(); !next.isEmpty())
            name = next;
        else if (!line.isEmpty() && !line.startsWith("# "))
            lists[name] << line;
    }
    return lists;
}

} // namespace

WordList::WordList(const char* name)
{
    static const QHash<QString, QStringList> lists = readWordLists();
    m_entries = lists.value(name);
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

Pattern WordList::quickPattern(const QString& frame) const
{
    Pattern quick("(?i)" + pattern(frame).pattern());
    if (!quick.validate())
        qFatal("The word list that starts with %s is not in RE2's syntax", m_utf8.front().c_str());
    return quick;
}

namespace {

/// Of the name, and of what follows its first word: the fields of XML start with the name of their record.
std::pair<QString, QString> foldedFormsOf(const QString& name)
{
    static const QRegularExpression asking(R"([?:* ]*(?:\(y(?:es)?/no?\))?[?:* ]*$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const bool mayAsk = !name.isEmpty() && !name.back().isLetterOrNumber();
    const QString bare = mayAsk ? QString(name).remove(asking) : name;
    return {foldName(bare), bare.contains('_') ? foldName(bare.section('_', 1)) : QString()};
}

} // namespace

bool NameTest::operator()(const QString& name) const
{
    const std::lock_guard lock(m_mutex);
    auto answer = m_answers.constFind(name);
    if (answer == m_answers.cend()) {
        const auto [whole, field] = foldedFormsOf(name);
        answer = m_answers.insert(name, whole.contains(m_pattern) || (!field.isEmpty() && field.contains(m_pattern)));
    }
    return *answer;
}

} // namespace cupel
