#include "core/advise/vocabulary.h"

#include "core/base/text.h"
#include "core/load/loaded_rows.h"

namespace cupel {

Vocabulary::Vocabulary(const Catalog& catalog)
{
    static const QStringList headings{"kind", "term", "spellings"};
    static const LoadedRows shipped = readRows(":/vocabulary/words.csv", {}, headings, headings).value();
    for (const LoadedRow& row : shipped.rows)
        add({0, enumNamed<WordKind>(row.text("kind")).value(), row.text("term"), row.text("spellings")});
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
