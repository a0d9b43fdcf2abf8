#include "core/catalog/references.h"
#include "core/base/text.h"
#include "core/store/codec.h"
#include <QSet>
#include <set>

namespace cupel {

namespace {

constexpr size_t cellsPerChunk = 8192;

const PackedReference* packedNamed(const Catalog& catalog, const QString& reference)
{
    const auto found = std::ranges::find(catalog.all<PackedReference>(), reference, &PackedReference::reference);
    return found == catalog.all<PackedReference>().end() ? nullptr : &*found;
}

ReferenceCells unpackReference(const PackedReference& packed)
{
    ReferenceCells cells;
    const std::array parts{&cells.keys, &cells.fields, &cells.values};
    size_t index = 0;
    for (const QByteArray& text : packed.cells.toLatin1().split(' ')) {
        TextColumn& part = *parts[index++ % parts.size()];
        const size_t count = std::min<size_t>(cellsPerChunk, packed.cellCount - part.size());
        const std::optional<TextColumn> chunk = decodeChunk(QByteArray::fromBase64(text), count);
        if (!chunk)
            return {};
        part.append(*chunk, 0, count, false);
    }
    return std::ssize(cells.values) == packed.cellCount ? std::move(cells) : ReferenceCells();
}

PackedReference packReference(const QString& reference, const ReferenceCells& cells)
{
    PackedReference packed{.reference = reference, .cellCount = std::ssize(cells)};
    std::set<std::string_view> fields;
    for (size_t i = 0; i < cells.size(); ++i)
        if (fields.insert(cells.fields[i]).second)
            packed.fields << toQString(cells.fields[i]);
    QByteArrayList chunks;
    for (size_t first = 0; first < cells.size(); first += cellsPerChunk) {
        for (const TextColumn* part : {&cells.keys, &cells.fields, &cells.values}) {
            TextColumn chunk;
            chunk.append(*part, first, std::min(cellsPerChunk, cells.size() - first), false);
            chunks << encodeChunk(chunk).toBase64();
        }
    }
    packed.cells = QString::fromLatin1(chunks.join(' '));
    return packed;
}

} // namespace

void ReferenceCells::add(std::string_view key, std::string_view field, std::string_view value)
{
    keys.append(key);
    fields.append(field);
    values.append(value);
}

void ReferenceCells::add(const ReferenceValue& cell)
{
    add(cell.key.toStdString(), cell.field.toStdString(), cell.value.toStdString());
}

ReferenceValue ReferenceCells::at(const QString& reference, size_t index) const
{
    return {0, reference, toQString(keys[index]), toQString(fields[index]), toQString(values[index])};
}

QStringList referenceNames(const Catalog& catalog)
{
    QStringList names;
    for (const ReferenceValue& cell : catalog.all<ReferenceValue>())
        names << cell.reference;
    for (const PackedReference& packed : catalog.all<PackedReference>())
        names << packed.reference;
    names.removeDuplicates();
    return names;
}

QStringList fieldsOfReference(const Catalog& catalog, const QString& reference)
{
    if (const PackedReference* packed = packedNamed(catalog, reference))
        return packed->fields;
    QStringList fields;
    for (const ReferenceValue& cell : catalog.all<ReferenceValue>())
        if (cell.reference == reference)
            fields << cell.field;
    fields.removeDuplicates();
    return fields;
}

ReferenceCells cellsOfReference(const Catalog& catalog, const QString& reference)
{
    if (const PackedReference* packed = packedNamed(catalog, reference))
        return unpackReference(*packed);
    ReferenceCells cells;
    for (const ReferenceValue& cell : catalog.all<ReferenceValue>())
        if (cell.reference == reference)
            cells.add(cell);
    return cells;
}

QStringList keysOfReference(const Catalog& catalog, const QString& reference)
{
    const ReferenceCells cells = cellsOfReference(catalog, reference);
    QStringList keys;
    for (size_t i = 0; i < cells.size(); ++i)
        if (i == 0 || cells.keys[i] != cells.keys[i - 1])
            keys << toQString(cells.keys[i]);
    return keys;
}

void putReference(Edit& edit, const QString& reference, const ReferenceCells& cells)
{
    QSet<int64_t> kept;
    if (cells.size() > mostLooseCells) {
        PackedReference packed = packReference(reference, cells);
        if (const PackedReference* old = packedNamed(edit.catalog(), reference))
            packed.id = old->id;
        edit.put(packed);
    } else {
        edit.removeIf<PackedReference>([&](const PackedReference& old) { return old.reference == reference; });
        std::map<std::pair<QString, QString>, int64_t> ids;
        for (const ReferenceValue& old : edit.catalog().all<ReferenceValue>())
            if (old.reference == reference)
                ids[{old.key, old.field}] = old.id;
        for (size_t i = 0; i < cells.size(); ++i) {
            ReferenceValue cell = cells.at(reference, i);
            cell.id = ids[{cell.key, cell.field}];
            kept << edit.put(cell);
        }
    }
    edit.removeIf<ReferenceValue>(
        [&](const ReferenceValue& old) { return old.reference == reference && !kept.contains(old.id); });
}

} // namespace cupel
