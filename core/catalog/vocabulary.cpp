#include "core/catalog/vocabulary.h"

#include "core/base/text.h"

#include <QFile>

namespace cupel {

Vocabulary::Vocabulary(const Catalog& catalog)
{
    static const std::vector<VocabularyEntry> shipped = [] {
        QFile file(":/vocabulary/words.csv");
        std::vector<VocabularyEntry> entries;
        for (const QString& line :
             QString::fromUtf8(file.open(QIODevice::ReadOnly | QIODevice::Text) ? file.readAll() : "").split('\n'))
            if (const std::optional<WordKind> kind = enumNamed<WordKind>(line.section(',', 0, 0)))
                entries.push_back({0, *kind, line.section(',', 1, 1), line.section(',', 2)});
        return entries;
    }();
    for (const VocabularyEntry& entry : shipped)
        add(entry);
    for (const VocabularyEntry& entry : catalog.all<VocabularyEntry>())
        add(entry);
}

void Vocabulary::add(const VocabularyEntry& entry)
{
    const QStringList words = entry.term.toLower().split(' ', Qt::SkipEmptyParts);
    for (const QString& word : words)
        m_kinds[word] = std::min(kindOf(word), words.size() > 1 ? WordKind::Word : entry.kind);
    for (const QString& spelling : words.isEmpty() ? QStringList() : itemsOf(entry.spellings.toLower()))
        m_meanings[spelling] << words;
}

} // namespace cupel
