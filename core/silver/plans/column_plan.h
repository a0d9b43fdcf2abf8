#pragma once

#include "core/base/pattern.h"
#include "core/base/text.h"
#include "core/catalog/catalog.h"
#include "core/silver/decisions/corrections.h"
#include "core/silver/plans/formula.h"
#include "core/silver/plans/value_map.h"
#include "core/silver/rules/rule_kind.h"
#include "core/silver/values/flags.h"
#include "core/silver/values/units.h"
#include "core/silver/values/values.h"

namespace cupel {

struct ColumnScan;

/// An attribute that feeds a canonical column.
struct Source {
    Input cell;
    // Other attributes of the record that belong to the value.
    Input unit;
    Input flag;
    Input limit;
    Input limitUnit;
    Input join;
    /// Its AM or PM.
    Input halfOfDay;
    Input zone;
    /// Without what has no bearing on values, such as its note.
    Mapping mapping;
    Pattern extract;
    Pattern find;
    Shared<Dictionary> reference;
    /// As TableCorrections has them.
    Shared<Corrections> verdicts;
    /// The column's, for what a value map or a reference table gives.
    LetterCase caseOfLookedUp = LetterCase::AsWritten;

    bool operator==(const Source&) const = default;
};

/// All of the catalog that bears on one canonical column of one table. While it stays equal, so do the results.
struct ColumnPlan {
    DataType type = DataType::String;
    QString unit;
    /// Only how it spells values.
    Vendor vendor;
    Shared<Units> units;
    std::vector<UnitFactor> factors;
    Shared<Flags> flags;
    Shared<ValueMap> valueMap;
    /// In the order of the table. A constant has none.
    std::vector<Source> sources;
    /// The vendor's default or constant, in the type's spelling.
    std::string fallback;
    bool isConstant = false;
    std::vector<ColumnRule> rules;
    /// Its dates decide which record is the later.
    bool isReportDate = false;
    bool isRole = false;
    /// Each of its sources may belong to another result, so they never disagree.
    bool isDetail = false;

    Formula formula;
    /// For each of the formula's columns; null where the table gives it nothing.
    std::vector<std::shared_ptr<const ColumnScan>> inputs;

    bool isComputed() const { return !formula.text.isEmpty(); }
    /// Its own, or those behind its formula. Each attribute comes once.
    std::vector<const Source*> allSources() const;
    /// The attribute must be that of one of `sources`.
    size_t sourceIndex(int attribute) const;
    /// Each value then comes from that source's cell, or from nowhere.
    bool hasOnlyOneSource() const { return sources.size() == 1 && fallback.empty(); }

    bool operator==(const ColumnPlan&) const = default;
};

/// What a look at a table settled about one source.
struct SourceConventions {
    Conventions values;
    Conventions limits;
    /// From the unit row, the header or a note.
    QString statedUnit;
    /// Where that is written, for lineage: "the header".
    QString placeOfUnit;
    /// The first that a column of units gives, or else `statedUnit`.
    QString firstUnit;
    /// Its first values each have a unit or a currency of their own.
    bool hasUnitsInCells = false;
    /// One of its first numbers, which have no unit, is written as a code is: 02139.
    bool hasLeadingZeros = false;
    /// One of its first dates has a time of day.
    bool hasTimes = false;
    /// The record of the first of them that has none, and is not the midnight of a series; or -1.
    int64_t firstLoneDate = -1;
    /// That of the limit's own unit row or header.
    QString limitUnit;
    /// The limit of all its values, from a line of limits or the header, and its name there: "0.5" and "LOR".
    std::string limit;
    std::string limitName;

    bool operator==(const SourceConventions&) const = default;
};

/// Something that happened to a value on its way to silver, for its lineage.
struct Step {
    QString title;
    QString detail;
};
using Trail = std::vector<Step>;

} // namespace cupel
