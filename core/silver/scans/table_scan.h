#pragma once

#include "core/silver/decisions/corrections.h"
#include "core/silver/values/dates.h"
#include "core/silver/values/missing_words.h"
#include "core/silver/values/numbers.h"

// A scan is one pass over a table's records. What it leaves is a few bits per record, shared by snapshots until the
// catalog changes something that it depends on.
namespace cupel {

/// How many records a scan takes between two looks at whether it is cancelled.
constexpr int64_t recordsPerStep = 8192;

struct Evidence {
    NumberEvidence numbers;
    DateEvidence dates;
};

struct ColumnPrint {
    uint64_t sum = 0;
    /// As its first value suggests.
    bool hasDates = false;
    bool hasWords = false;
    /// Of its numbers; 0 in a very large table.
    double total = 0;
};

/// Hashes of a table's cells that do not depend on their order, letter case or spelling.
struct Fingerprints {
    std::vector<uint64_t> records;
    /// The same without their words.
    std::vector<uint64_t> figures;
    /// Of the attributes that have more than one value.
    std::vector<ColumnPrint> varying;
    /// The first record of a run that repeats an earlier run of the table, or -1; and its length.
    int64_t repeatedRun = -1;
    int64_t repeatedCount = 0;
};

/// The records that have one label which says that they are none: a mean, a quarter among months, an example.
struct OddRecords {
    int attribute = 0;
    /// Empty where it is one that records have too, such as a date.
    QString label;
    Bitmap records;
    /// It is their amounts that say so, being the sums of their neighbours.
    bool areSums = false;
};

using WordsByAttribute = std::map<int, QStringList>;

/// What a table shows whatever its mappings.
struct TableScan {
    TableCorrections corrections;
    std::map<Problem, Bitmap> flawed;
    /// For each attribute beyond the header, the records with a value in it.
    std::map<int, Bitmap> beyondHeader;

    /// The conventions that the whole table shows; found when first asked for. Thread-safe.
    Result<Evidence> evidence(const ChunkStore& store, const Table& table) const;
    /// For each attribute that holds flags and no values, the records that it marks as not detected. Likewise.
    const Result<std::map<int, Bitmap>>& nonDetectMarks(const ChunkStore& store, const Table& table) const;
    /// For each attribute that holds words and no numbers, those words in order; or none if they are many. Likewise.
    const Result<WordsByAttribute>& fewWords(const ChunkStore& store, const Table& table) const;
    const Result<Fingerprints>& fingerprints(const ChunkStore& store, const Table& table) const;
    /// Among the first and the last of a long table.
    const Result<std::vector<OddRecords>>& oddRecords(const ChunkStore& store, const Table& table) const;
    /// What a slot of a long table shows in the records of one attribute. `count` gives that for all of them, and is
    /// not called again once it has.
    Result<NumberEvidence> evidenceOfResult(int attribute, int slot, const MissingWords& missingWords,
                                            const std::function<Result<std::vector<NumberEvidence>>()>& count) const;

private:
    mutable std::once_flag m_marksOnce;
    mutable Result<std::map<int, Bitmap>> m_marks;
    mutable std::once_flag m_wordsOnce;
    mutable Result<WordsByAttribute> m_words;
    mutable std::once_flag m_fingerprintsOnce;
    mutable Result<Fingerprints> m_fingerprints;
    mutable std::once_flag m_oddOnce;
    mutable Result<std::vector<OddRecords>> m_odd;
    mutable std::once_flag m_once;
    mutable Result<Evidence> m_evidence;
    mutable std::mutex m_resultsMutex;
    mutable std::map<std::pair<int, std::vector<std::string>>, std::vector<NumberEvidence>> m_evidenceOfResults;
};
using TableScanPtr = std::shared_ptr<const TableScan>;

bool isNamedForMultipliers(const Attribute& attribute);
bool isNamedForCodes(const Attribute& attribute);

/// What a non-detect has in a column of yes and no: yes in below_loq, no in detect_flag. Nothing for other names.
std::optional<bool> answerOfNonDetects(const Attribute& attribute);

Result<TableScanPtr> scanTable(const ChunkStore& store, const Table& table, const TableCorrections& corrections);

} // namespace cupel
