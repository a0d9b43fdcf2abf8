#pragma once

#include "core/base/job.h"
#include <QStringList>

namespace cupel {

/// One way in which a column's values are written, and what it should become.
struct Spelling {
    QString value;
    int64_t count = 0;
    /// Without a list, it is the value itself if nothing else is; with one, it is then empty.
    QString proposed;
    bool isConfident = false;
    QString reason;
    /// A value map already says what it becomes, which `proposed` holds.
    bool isSettled = false;

    bool isChanged() const { return !proposed.isEmpty() && proposed != value; }
};

/// Something that values may stand for.
struct ListEntry {
    QString key;
    /// What else it is known by.
    QStringList aliases;
};

/// Groups the spellings of one thing under the commonest. What settled ones become stays as it is, and comes first.
Status groupSpellings(std::vector<Spelling>& spellings, const Job& job);
/// Gives each spelling that is not settled the key of the entry that it most likely stands for.
Status matchSpellings(std::vector<Spelling>& spellings, const std::vector<ListEntry>& list, const Job& job);

} // namespace cupel
