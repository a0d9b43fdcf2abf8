#pragma once

#include "core/bronze/shape_edits.h"
#include "tests/support/answers.h"

// For the suites on shapes.

namespace cupel::test {

/// The records of a file's tables as bronze has them, with the first's attributes as the heading.
inline Cells recordsOf(const Sandbox& box, const QString& fileName = {})
{
    const Cells bronze = box.table("bronze");
    const qsizetype file = bronze.front().indexOf("file_name");
    Cells records(1);
    for (const QStringList& cell : bronze.mid(1)) {
        if (!fileName.isEmpty() && cell[file] != fileName)
            continue;
        if (cell[1] == "1")
            records << QStringList();
        if (records.size() == 2)
            records.front() << cell[2];
        records.back() << cell[3];
    }
    return records;
}

/// Whether the same records are in both, whatever the names and the order of their attributes. Empty ones are left out.
inline bool haveSameRecords(const Cells& a, const Cells& b)
{
    const auto bagOf = [](const Cells& records) {
        Cells bag = records.mid(1);
        for (QStringList& record : bag) {
            for (QString& cell : record) {
                bool isNumber = false;
                const double number = cell.toDouble(&isNumber);
                cell = isNumber ? QString::number(number, 'g', 10) : cell.simplified();
            }
            record.removeAll(QString());
            record.sort();
        }
        bag.removeAll(QStringList());
        std::ranges::sort(bag);
        return bag;
    };
    return bagOf(a) == bagOf(b);
}

inline std::vector<ShapeChoice> shapesOffered(const Sandbox& box)
{
    const BronzePtr bronze = box.snapshot()->silver->bronze;
    return must(shapeChoicesOf(*bronze->store, bronze->table(0)));
}

/// Says it of these cells of the first table, as "B2:D2".
inline Result<Report> point(const Sandbox& box, Pointing pointing, const QString& cells)
{
    const BronzePtr bronze = box.snapshot()->silver->bronze;
    return box.project().apply(
        [&](Edit& edit) { return pointAt(edit, *bronze, 0, pointing, parseArea(cells).value_or(Area())); });
}

} // namespace cupel::test
