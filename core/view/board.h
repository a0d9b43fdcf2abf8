#pragma once

#include "core/catalog/commands.h"
#include "core/silver/silver.h"

namespace cupel {

enum class MappingState {
    Unmapped,
    Mapped,
    Ignored,
    /// It has no mapping, but another's mapping or a filter reads it.
    Used,
};

struct Occurrence {
    int table = 0;
    int attribute = 0;
};

/// An attribute of a vendor across the tables of a scope, with the spellings that share its mapping.
struct BoardEntry {
    /// What to map, or what is mapped.
    AttributeRef ref;
    QStringList spellings;
    MappingState state = MappingState::Unmapped;
    /// Indexes into Silver::columns.
    std::vector<int> columns;
    int64_t filled = 0;
    int64_t records = 0;
    std::vector<Occurrence> occurrences;

    /// Whether any delivery that has it still counts.
    bool isCurrent = false;

    bool needsMapping() const { return state == MappingState::Unmapped && filled > 0 && isCurrent; }
};

/// In order of first appearance.
std::vector<BoardEntry> boardEntries(const Silver& silver, const Scope& scope);

/// What an attribute's first values look like.
struct AttributePreview {
    QStringList samples;
    DataType type = DataType::String;
    QString unit;
};

Result<AttributePreview> previewAttribute(const Bronze& bronze, const BoardEntry& entry);

/// "Zn (mg/kg)" gives "zn_mg_kg".
QString columnNameFor(const QString& attribute);

/// What a long table's attribute measures, where a code such as Y or F in its name says whether it was filtered.
struct Analyte {
    enum class Fraction : uint8_t { Unstated, Total, Dissolved };

    /// Without that code.
    QString name;
    Fraction fraction = Fraction::Unstated;

    /// "Zinc dissolved".
    QString spelled() const;
};
Result<Analyte> analyteOf(const Bronze& bronze, const Occurrence& occurrence);

/// A column of the entry's name and look, which is not saved.
Result<CanonicalColumn> newColumnFor(const Bronze& bronze, const BoardEntry& entry);

/// An attribute, and the column that it is to feed. One without an id is created.
struct NewMapping {
    AttributeRef from;
    CanonicalColumn column;
    /// It names results of a long table.
    bool isResult = false;
};
/// Which column that has the wanted name is taken for the wanted one. Otherwise the new name gets a number.
enum class Namesakes : uint8_t { None, OfTheSameKind, Any };
Status placeAttributes(Edit& edit, const std::vector<NewMapping>& placements, Namesakes shared);
/// Makes a canonical column of each entry's name and look, or takes one of that name, and maps the entry to it.
Status createColumns(Edit& edit, const Bronze& bronze, const std::vector<BoardEntry>& entries);

} // namespace cupel
