#include "core/advise/senders.h"

#include "core/base/text.h"
#include "core/base/word_list.h"
#include "core/bronze/feeds.h"
#include "core/bronze/incoming.h"
#include "core/read/layout/fields.h"
#include <QDir>
#include <QFileInfo>

namespace cupel {
namespace {

/// The words of a file's or a folder's name, without dates, numbers and the words that any file may have.
QString senderWordsIn(const QString& name)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{M}&']+|(?<=\p{Ll})(?=\p{Lu}\p{Ll}))");
    static const QRegularExpression common = WordList("usual words of file names").pattern("^%1$");
    QStringList words = name.split(gaps, Qt::SkipEmptyParts);
    words.removeIf([](const QString& word) { return word.contains(common); });
    return words.join(' ');
}

bool hasWords(const QString& text, const QString& name)
{
    static const QRegularExpression gaps(R"([^\p{L}\p{M}\p{N}]+)");
    const auto spaced = [](const QString& words) {
        return ' ' + words.toLower().split(gaps, Qt::SkipEmptyParts).join(' ') + ' ';
    };
    return spaced(name).size() > 3 &&
           (spaced(text).contains(spaced(name)) || spaced(senderWordsIn(text)).contains(spaced(name)));
}

/// What the start of a file says.
struct FileClues {
    /// The one value of a column that names the sender.
    QString named;
    QString column;
    /// The vendors that have sent such a table.
    QSet<QString> alike;
};

FileClues cluesIn(const Catalog& catalog, const QString& path, const QString& projectPath, const Job& job)
{
    constexpr int64_t trialRows = 60;
    FileClues clues;
    const std::vector<IncomingFile> files = filesAt(path, projectPath).value_or(std::vector<IncomingFile>());
    if (files.empty())
        return clues;
    ChunkStore scratch;
    ReadRequest request{.fileName = files.front().name, .open = files.front().open, .rowLimit = trialRows};
    request.usualEncoding = usualEncodingOf(catalog, {}, request.fileName);
    for (const FoundTable& found : readFile(scratch, request, job).value_or(FileReading()).tables) {
        const Table& table = *found.table;
        for (const Vendor& vendor : catalog.all<Vendor>())
            if (const std::vector<Feed> feeds = feedsOf(catalog, vendor.name);
                matchFeed(feeds, found.header, table.grid->sheet))
                clues.alike << vendor.name;
        for (const int slot : slotsNamed(table.slotNames(), "names of senders")) {
            RecordCursor cells(scratch, table, slot);
            QSet<QString> values;
            for (int64_t record = 0; record < table.recordCount; ++record)
                values << toQString(cells.at(record).text).simplified();
            values.remove({});
            if (values.size() == 1 && clues.named.isEmpty() &&
                std::ranges::any_of(*values.begin(), [](QChar c) { return c.isLetter(); }))
                clues = {*values.begin(), table.attributes[slot].name, clues.alike};
        }
    }
    return clues;
}

QString knownIn(const Catalog& catalog, const QString& text)
{
    QString longest;
    for (const Vendor& vendor : catalog.all<Vendor>())
        if (vendor.name.size() > longest.size() && hasWords(text, vendor.name))
            longest = vendor.name;
    return longest;
}

} // namespace

Result<std::vector<Sender>> proposeSenders(const Catalog& catalog, const QStringList& paths, const QString& projectPath,
                                           const Job& job)
{
    const QStringList files = expandFolders(paths);
    QSet<QString> folders;
    for (const QString& path : files)
        folders << senderWordsIn(QFileInfo(path).absoluteDir().dirName());
    std::vector<Sender> senders;
    for (const QString& path : files) {
        CUPEL_TRY(job.failIfCancelled());
        const QString name = QFileInfo(path).completeBaseName();
        const QString folder = QFileInfo(path).absoluteDir().dirName();
        const FileClues clues = cluesIn(catalog, path, projectPath, job);
        const QString byColumn = tr("its column %1").arg(inQuotes(clues.column));
        const QString ofFolder = senderWordsIn(folder);
        const std::array<std::pair<QString, QString>, 8> guesses{{
            {knownIn(catalog, clues.named), byColumn},
            {knownIn(catalog, name), tr("its name")},
            {knownIn(catalog, folder), tr("its folder")},
            {folders.size() > 1 ? ofFolder : QString(), tr("its folder")},
            {clues.named, byColumn},
            // Many senders may follow one standard, so a name of its own comes first among several files.
            {clues.alike.size() == 1 && (files.size() == 1 || senderWordsIn(name).isEmpty()) ? *clues.alike.begin()
                                                                                             : QString(),
             tr("its likeness to earlier files")},
            {senderWordsIn(name), tr("its name")},
            {ofFolder, tr("its folder")},
        }};
        const auto best = std::ranges::find_if(guesses, [](const auto& guess) { return !guess.first.isEmpty(); });
        senders.push_back(best == guesses.end() ? Sender{path} : Sender{path, best->first, best->second});
    }
    return senders;
}

std::vector<IngestRequest> requestsFor(const std::vector<Sender>& senders, const IngestRequest& model)
{
    std::vector<IngestRequest> requests;
    for (const Sender& sender : senders) {
        auto own = std::ranges::find_if(requests, [&](const IngestRequest& one) {
            return one.vendor.compare(sender.vendor, Qt::CaseInsensitive) == 0;
        });
        if (own == requests.end()) {
            own = requests.insert(own, model);
            own->vendor = sender.vendor;
            own->paths.clear();
        }
        own->paths << sender.path;
    }
    return requests;
}

} // namespace cupel
