#include "core/base/text.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

using namespace cupel;
using namespace cupel::test;

namespace {

template <class T>
T pick(QRandomGenerator& random, const QList<T>& choices)
{
    return choices[random.bounded(choices.size())];
}

/// A header of distinct names, and records that each have at least their code.
Cells randomTable(QRandomGenerator& random, int rows)
{
    const QStringList pieces{"007", "6.50", " ",    "a",    "Ü", "土", ",",  ";",   "\t", "|",
                             "\"",  "\n",   "\r\n", "=1+1", "'", "-",  "NA", "<b>", "%1", "\\"};
    const int width = random.bounded(2, 9);
    Cells table(rows + 1);
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column < width; ++column) {
            QString cell = row == 0      ? "name" + toQString(columnLetters(column))
                           : column == 0 ? 'S' + QString::number(row)
                                         : QString();
            for (int count = row == 0 || column > 0 ? random.bounded(4) : 0; count > 0; --count)
                cell += pick(random, pieces);
            table[row] << cell;
        }
    }
    return table;
}

QByteArray saved(const Cells& table, QRandomGenerator& random, QList<int>& rowOfRecord)
{
    const QString delimiter = pick<QString>(random, {",", ";", "\t", "|"});
    const QString lineEnd = pick<QString>(random, {"\n", "\r\n", "\r"});
    const bool quotesAll = random.bounded(3) == 0;
    const QString phantoms = delimiter.repeated(random.bounded(3));
    QStringList lines;
    if (random.bounded(2) == 0)
        lines << "Report of the laboratory"
              << "";
    for (QStringList cells : table) {
        for (QString& cell : cells)
            if (quotesAll ||
                std::ranges::any_of(cell, [&](QChar c) { return c == delimiter || QString("\"\r\n").contains(c); }))
                cell = '"' + cell.replace('"', "\"\"") + '"';
        lines << cells.join(delimiter) + phantoms;
        rowOfRecord << static_cast<int>(lines.size());
        if (random.bounded(12) == 0)
            lines << phantoms;
    }
    return (pick<QString>(random, {"", "\ufeff"}) + lines.join(lineEnd) + pick<QString>(random, {"", lineEnd}))
        .toUtf8();
}

} // namespace

class PivotTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bronzePivotsBackToTheTableThatWentIn()
    {
        Sandbox box;
        for (quint32 seed = 1; seed <= 300; ++seed) {
            QRandomGenerator random(seed);
            const Cells table = randomTable(random, seed % 100 == 0 ? 9000 : random.bounded(1, 30));
            QList<int> rowOfRecord;
            const QByteArray file = saved(table, random, rowOfRecord);
            box.ingest("lab", file);
            if (seed % 20 == 0)
                box.reopen();

            Cells pivoted;
            for (const QStringList& cell : box.table("bronze").mid(1)) {
                const int record = cell[0].toInt();
                const int column = cell[1].toInt() - 1;
                pivoted.resize(std::max<qsizetype>(pivoted.size(), record + 1));
                if (record == 1)
                    pivoted[0] << cell[2];
                pivoted[record] << cell[3];
                QVERIFY2(cell[8] == toQString(cellName({rowOfRecord.value(record) - 1, column})),
                         QByteArray::number(seed) + ": " + file.left(400));
            }
            QVERIFY2(pivoted == table, QByteArray::number(seed) + ": " + file.left(400));
            must(box.project().step(Direction::Undo));
        }
    }
};

QTEST_GUILESS_MAIN(PivotTest)
#include "pivot_test.moc"
