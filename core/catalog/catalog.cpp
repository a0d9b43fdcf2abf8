#include "core/catalog/catalog.h"

namespace cupel {
namespace {

bool isSameName(const QString& a, const QString& b)
{
    return QStringView(a).trimmed().compare(QStringView(b).trimmed(), Qt::CaseInsensitive) == 0;
}

template <class T>
const T* named(const std::vector<T>& rows, const QString& name)
{
    const auto row = std::ranges::find_if(rows, [&](const T& candidate) { return isSameName(candidate.name, name); });
    return row == rows.end() ? nullptr : &*row;
}

} // namespace

const Dataset* Catalog::datasetNamed(const QString& name) const
{
    return named(all<Dataset>(), name);
}

const Vendor* Catalog::vendorNamed(const QString& name) const
{
    return named(all<Vendor>(), name);
}

const CanonicalColumn* Catalog::columnCalled(const QString& dataset, const QString& idOrName) const
{
    const CanonicalColumn* byName = nullptr;
    const CanonicalColumn* byLooseId = nullptr;
    for (const CanonicalColumn& column : all<CanonicalColumn>()) {
        if (column.dataset != dataset)
            continue;
        if (column.columnId == idOrName)
            return &column;
        byName = isSameName(column.name, idOrName) ? &column : byName;
        byLooseId = isSameName(column.columnId, idOrName) ? &column : byLooseId;
    }
    return byName ? byName : byLooseId;
}

std::vector<const CanonicalColumn*> Catalog::columnsOf(const QString& dataset) const
{
    std::vector<const CanonicalColumn*> columns;
    for (const CanonicalColumn& column : all<CanonicalColumn>())
        if (column.dataset == dataset)
            columns.push_back(&column);
    std::ranges::stable_sort(columns, {}, &CanonicalColumn::position);
    return columns;
}

} // namespace cupel
