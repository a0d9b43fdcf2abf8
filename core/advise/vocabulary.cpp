#include "core/advise/vocabulary.h"

#include "core/base/text.h"
#include "core/load/loaded_rows.h"

namespace cupel {

const Vocabulary& Vocabulary::shipped()
{
    static const Vocabulary vocabulary = [] {
        const QStringList kinds{"substance", "distinction", "method", "part", "filler", "word"};
        const QStringList headings{"kind", "term", "spellings"};
        Vocabulary read;
        const LoadedRows loaded = readRows(":/vocabulary/words.csv", {}, headings, headings).value();
        for (const LoadedRow& row : loaded.rows) {
            const QStringList words = row.text("term").toLower().split(' ');
            for (const QString& word : words)
                read.m_kinds[word] =
                    std::min(read.kindOf(word),
                             words.size() > 1 ? Kind::Word : static_cast<Kind>(kinds.indexOf(row.text("kind"))));
            for (const QString& spelling : itemsOf(row.text("spellings").toLower()))
                read.m_meanings[spelling] << words;
        }
        return read;
    }();
    return vocabulary;
}

} // namespace cupel
