#include "core/base/text.h"
#include "tests/support/dice.h"
#include "tests/support/shapes.h"

using namespace cupel;
using namespace cupel::test;

namespace {

/// A value and the cell in which it is written.
struct Written {
    QString text;
    CellPosition cell;
};

/// A sheet that is laid out at random, with the records that it holds.
class Page {
public:
    explicit Page(int seed) : dice(seed), m_isTurned(seed % 5 == 0) {}

    Dice dice;
    QString options;

    Written put(int row, int column, const QString& text, const QString& label = {})
    {
        const CellPosition cell = m_isTurned ? CellPosition{column, row} : CellPosition{row, column};
        m_cells.resize(std::max<qsizetype>(m_cells.size(), cell.row + 1));
        m_cells[cell.row].resize(std::max<qsizetype>(m_cells[cell.row].size(), cell.column + 1));
        m_cells[cell.row][cell.column] = label + text;
        return {text, cell};
    }

    Written putNumber(int row, int column)
    {
        return put(row, column, QString("%1.%2").arg(dice.below(900)).arg(1000 + dice.below(9000)));
    }

    Written putName(int row, int column) { return put(row, column, dice.among("Oak|Elm, east|Ü \"x\"|土") + word()); }

    void expect(const QList<Written>& record)
    {
        QStringList parts;
        for (const Written& one : record)
            parts << one.text + '@' + toQString(cellName(one.cell));
        parts.sort();
        m_records << parts.join('|');
    }

    void keepUpright() { m_isTurned = false; }
    bool isTurned() const { return m_isTurned; }
    QString lanes(int first, int count) const
    {
        return spellLanes({first}, m_isTurned) + ':' + spellLanes({first + count - 1}, m_isTurned);
    }
    const QStringList& records() const { return m_records; }

    QByteArray saved()
    {
        const QString delimiter = dice.among(",|;|\t");
        qsizetype width = 0;
        for (const QStringList& row : m_cells)
            width = std::max(width, row.size());
        QString text;
        for (QStringList row : m_cells) {
            row.resize(width);
            for (QString& cell : row)
                cell = cell.isEmpty() ? cell : '"' + cell.replace('"', "\"\"") + '"';
            text += row.join(delimiter) + "\r\n";
        }
        return text.toUtf8();
    }

private:
    QString word() { return " w" + toQString(columnLetters(m_wordCount++)).toLower(); }

    Cells m_cells;
    QStringList m_records;
    bool m_isTurned;
    int m_wordCount = 0;
};

/// Any mixture of headings, filled labels, and values or groups across.
void layOutTable(Page& page)
{
    const int parts = 1 + page.dice.below(7);
    const bool hasHeadings = (parts & 1) != 0;
    const bool isFilled = (parts & 2) != 0;
    const int groupCount = (parts & 4) != 0 ? 2 + page.dice.below(4) : 1;
    const int groupWidth = 1 + page.dice.below(3);
    const int headerRows = groupCount > 1 && groupWidth > 1 ? 2 : 1;
    page.put(headerRows - 1, 0, "Site");
    page.put(headerRows - 1, 1, "Plot");
    QList<Written> dates;
    for (int group = 0; group < groupCount; ++group) {
        if (groupCount > 1)
            dates << page.put(0, 2 + group * groupWidth, QString("2025-0%1-15").arg(group + 1));
        for (int i = 0; i < groupWidth && (groupCount == 1 || groupWidth > 1); ++i)
            page.put(headerRows - 1, 2 + group * groupWidth + i, QStringList{"Zinc", "Lead", "Iron"}[i]);
    }
    QList<Written> shared;
    for (int row = headerRows, count = 0, end = 4 + page.dice.below(20); count < end; ++row, ++count) {
        const bool startsSection = count == 0 || (hasHeadings && page.dice.below(4) == 0);
        if (startsSection)
            shared = hasHeadings ? QList{Written(), page.putName(row++, 0)} : QList{Written()};
        if (startsSection || !isFilled || page.dice.below(3) == 0)
            shared.front() = page.putName(row, 0);
        const Written plot = page.putName(row, 1);
        for (int group = 0; group < groupCount; ++group) {
            QList<Written> record = shared + dates.mid(group, 1) << plot;
            for (int i = 0; i < groupWidth; ++i)
                record << page.putNumber(row, 2 + group * groupWidth + i);
            page.expect(record);
        }
    }
    page.options = QString("--header-row 1 --header-rows %1").arg(headerRows) +
                   (page.isTurned() ? " --transpose" : " --no-transpose") +
                   (hasHeadings ? " --headings " + page.lanes(0, 1) : "") +
                   (isFilled ? " --fill-down " + page.lanes(0, 1) : "") +
                   (groupCount > 1 ? " --across " + page.lanes(2, groupCount * groupWidth) : "");
}

/// They need no option, since each has a field of its own.
void layOutBlocks(Page& page)
{
    page.keepUpright();
    const int sideBySide = 1 + page.dice.below(3);
    const bool isLabelApart = page.dice.below(2) == 0;
    const bool hasYears = page.dice.below(2) == 0;
    for (int band = 0, top = 0, bands = 2 + page.dice.below(4); band < bands; ++band) {
        int height = 0;
        for (int left = 0; left < sideBySide * 4; left += 4) {
            const QString code = QString("S-%1").arg(band * 100 + left);
            if (isLabelApart)
                page.put(top, left, "Sample:");
            const Written sample = isLabelApart ? page.put(top, left + 1, code) : page.put(top, left, code, "Sample: ");
            page.put(top + 1, left, "Plot");
            const QList headers{page.put(top + 1, left + 1, hasYears ? "2024" : "Zinc"),
                                page.put(top + 1, left + 2, hasYears ? "2025" : "Lead")};
            const int rows = 2 + page.dice.below(4);
            for (int row = top + 2; row < top + 2 + rows; ++row) {
                const QList own{sample, page.putName(row, left)};
                const QList values{page.putNumber(row, left + 1), page.putNumber(row, left + 2)};
                for (int i = 0; i < 2 && hasYears; ++i)
                    page.expect(own + QList{headers[i], values[i]});
                if (!hasYears)
                    page.expect(own + values);
            }
            height = std::max(height, rows);
        }
        top += height + 3;
    }
    page.options = hasYears ? "--blocks --header-row 2 --across B:C" : "";
}

void layOutForm(Page& page)
{
    page.keepUpright();
    const int gap = page.dice.below(2);
    for (int round = 0, row = 0, rounds = 2 + page.dice.below(8); round < rounds; ++round, row += gap) {
        QList<Written> record;
        for (const QString label : {"Name", "Zinc", "Lead", "Iron"}) {
            if (round > 1 && label == "Lead" && page.dice.below(3) == 0)
                continue;
            page.put(row, 0, label);
            record << (label == "Name" ? page.putName(row, 1) : page.putNumber(row, 1));
            ++row;
        }
        page.expect(record);
    }
    page.options = "--form";
}

/// In the form of Page::records().
QStringList recordsInBronze(const Sandbox& box)
{
    Cells records;
    for (const QStringList& cell : box.table("bronze").mid(1)) {
        if (cell[1] == "1")
            records << QStringList();
        if (!cell[3].isEmpty())
            records.back() << cell[3] + '@' + cell[8];
    }
    QStringList joined;
    for (QStringList& record : records) {
        record.sort();
        joined << record.join('|');
    }
    return joined;
}

} // namespace

class ShapePropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bronzeHasEachValueOfAShapedSheetWithItsCell()
    {
        Sandbox box;
        for (int seed = 1; seed <= 400; ++seed) {
            Page page(seed);
            std::array{layOutTable, layOutTable, layOutBlocks, layOutForm}[seed % 4](page);
            const QByteArray file = page.saved();
            box.ingest(QString("lab%1").arg(seed), file, page.options);
            if (seed % 21 == 0)
                box.reopen();
            QStringList found = recordsInBronze(box);
            QStringList expected = page.records();
            found.sort();
            expected.sort();
            if (found != expected)
                qInfo().noquote() << seed << page.options << '\n' << file.left(900);
            QCOMPARE(found, expected);
            must(box.project().step(Direction::Undo));
        }
    }
};

QTEST_GUILESS_MAIN(ShapePropertyTest)
#include "shape_property_test.moc"
