#pragma once

#include "core/catalog/edit.h"

namespace cupel {

// Checks of formulas, summaries, saved queries and their tests. See checks.h.

Status validate(const Catalog& catalog, const RowRule& rule);
Status validate(const Catalog& catalog, Summary& summary);
/// Only running a query shows whether it works, and one that does not blocks a release.
Status validate(const Catalog& catalog, const SavedQuery& query);
Status validate(const Catalog& catalog, QueryTest& test);

/// It becomes the name of a table in SQL, of a file and of a sheet. `own` is the row that may have it already.
Status checkTableName(const Catalog& catalog, const QString& dataset, const QString& name, const void* own);
/// Spells it anew, with the columns by name.
Status validateGoldFilter(const Catalog& catalog, const QString& dataset, QString& filter);

/// Gives the column its new name in every formula. Call it before the column is changed.
void renameInFormulas(Edit& edit, const CanonicalColumn& renamed);

/// Whether the formulas, summaries and tests still have all that they name, after the edit as a whole.
Status validateDependents(const Edit& edit);

/// The stem, or else the stem with the first number that no table has.
QString freeTableName(const Catalog& catalog, const QString& dataset, const QString& stem);
/// Its tests follow.
Status renameQuery(Edit& edit, SavedQuery query, const QString& name);
/// Its tests go with a query.
Status removeSavedTable(Edit& edit, const QString& dataset, const QString& name);

/// The row of this kind with this name in any letter case, or null.
template <class T>
const T* savedAs(const Catalog& catalog, const QString& dataset, const QString& name)
{
    const auto row = std::ranges::find_if(catalog.all<T>(), [&](const T& one) {
        return one.dataset == dataset && one.name.compare(name, Qt::CaseInsensitive) == 0;
    });
    return row == catalog.all<T>().end() ? nullptr : &*row;
}

} // namespace cupel
