#pragma once

#include "core/catalog/edit.h"
#include "core/load/field.h"
#include "core/load/loaded_rows.h"

// Catalog structs to and from the text of files and forms.
namespace cupel {

/// The row's cells as the project file stores them, each checked against its field. It creates a vendor that is new.
Result<Row> storedCells(Edit& edit, const QString& dataset, const Fields& fields, const LoadedRow& row);

/// Changes only the members that `cells` has.
template <class T>
void assign(T& item, const Row& cells)
{
    T::describe(item, [&](const char* name, auto& member) {
        if (const auto cell = cells.find(name); cell != cells.end())
            restore(*cell, member);
    });
}

/// What a form holds, as if a file had it.
LoadedRow rowOf(const Values& values, const QString& place = {});

} // namespace cupel
