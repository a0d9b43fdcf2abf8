#pragma once

#include "core/advise/value_statistics.h"
#include "core/engine/project.h"

#include <QDateTime>

namespace cupel {

/// Takes in the files that arrive in the vendors' folders. For one thread at a time.
class Inbox {
public:
    struct Round {
        /// Whether anything was added to the project.
        bool tookAny = false;
        /// Some file has something to look at, or could not be read.
        bool hasNews = false;
        bool hasErrors = false;
        /// Files that may still be being written.
        int waiting = 0;
        QStringList lines;
        /// Their folders were not looked at; see inbox_consent.h.
        std::vector<Vendor> unallowed;
    };

    /// A file is taken once it has stayed as it is for `settleSeconds`, and no program here has it open for writing.
    Result<Round> look(Project& project, int settleSeconds, StatisticsCache& statisticsCache, Job& job);

private:
    struct Seen {
        qint64 size = 0;
        QDateTime modified;
        QDateTime since;
        bool isDealtWith = false;
    };

    QStringList readyFiles(const Vendor& vendor, const QString& folder, int settleSeconds, Round& round);

    /// By vendor and path.
    std::map<std::pair<QString, QString>, Seen> m_seen;
    QStringList m_missingFolders;
};

} // namespace cupel
