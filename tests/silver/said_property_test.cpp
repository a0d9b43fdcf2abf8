#include "tests/support/dice.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

// A table of zinc in mg/kg, dry, is written in a random one of the ways in which files say more than their digits.

namespace {

struct Sheet {
    QList<QStringList> rows{{"Sample", "Site", "Zinc"}};
    /// What gold must have for each sample that it has.
    QMap<QString, QString> truth;
    bool isSentTwice = false;

    QString& zinc(qsizetype sample) { return rows[sample + 1][2]; }
    qsizetype count() const { return truth.size(); }
};

struct Way {
    const char* name;
    /// Otherwise it must give a fatal finding.
    bool isUnderstood;
    void (*write)(Sheet&, Dice&);
};

/// Rewrites the values in another unit, and gives a spelling of that unit.
QString inAnotherUnit(Sheet& sheet, Dice& dice, qsizetype first = 0)
{
    const bool isSmaller = dice.below(2) == 0;
    for (qsizetype i = first; i < sheet.count(); ++i)
        sheet.zinc(i) = QString::number(sheet.zinc(i).toDouble() * (isSmaller ? 1e3 : 1e-4), 'f', isSmaller ? 0 : 6);
    return dice.among(isSmaller ? "ug/kg|µg/kg|ppb|UG/KG|µg kg-1|ng/g" : "%|g/100g|% w/w");
}

QString inHeader(const QString& unit, Dice& dice)
{
    return dice.among("Zinc (%1)|Zinc [%1]|Zinc, %1|Zinc %1|ZINC (%1)|Zinc (%1 dry)").arg(unit);
}

void addTotal(Sheet& sheet, Dice& dice)
{
    double sum = 0;
    for (const QString& value : sheet.truth)
        sum += value.toDouble();
    const QString label = dice.among("Total|TOTAL:|Summe||All samples|Carried forward|Total for March");
    const bool isFirst = dice.below(2) == 0;
    sheet.rows.append({isFirst ? label : "", isFirst ? "" : label, QString::number(sum, 'f', 2)});
}

void addNonDetect(Sheet& sheet, Dice& dice)
{
    const int sample = dice.below(sheet.count());
    const QString limit = sheet.zinc(sample);
    sheet.zinc(sample) = dice.among("<%1|< %1|ND<%1|ND (%1)|%1 U|<%1 mg/kg").arg(limit);
    sheet.truth[sheet.rows[sample + 1][0]] = '<' + limit;
}

void addSecondBlock(Sheet& sheet, Dice& dice)
{
    const qsizetype first = 2 + dice.below(sheet.count() - 3);
    const QString unit = inAnotherUnit(sheet, dice, first);
    sheet.rows.insert(first + 1, {"", "", unit});
    sheet.rows.insert(first + 1, QStringList(sheet.rows.front()));
    sheet.rows.insert(1, {"", "", "mg/kg"});
}

void addUnitsAfterComments(Sheet& sheet, Dice& dice)
{
    sheet.rows.insert(1, {"UNITS", "", inAnotherUnit(sheet, dice)});
    for (int left = 1 + dice.below(4); left > 0; --left)
        sheet.rows.insert(1, {"COMMENT", "Sampled after rain", ""});
}

void strike(Sheet& sheet, Dice& dice)
{
    QString struck;
    for (const QChar digit : QString::number(10 + dice.below(90)))
        struck += QString(digit) + QChar(0x336);
    sheet.zinc(dice.below(sheet.count())).prepend(struck + dice.among("| "));
}

const auto ways = std::to_array<Way>({
    {"unit in the header", true,
     [](Sheet& sheet, Dice& dice) { sheet.rows[0][2] = inHeader(inAnotherUnit(sheet, dice), dice); }},
    {"unit in the values", true,
     [](Sheet& sheet, Dice& dice) {
         const QString unit = inAnotherUnit(sheet, dice);
         for (qsizetype i = 0; i < sheet.count(); ++i)
             sheet.zinc(i) += ' ' + unit;
     }},
    {"unit row", true,
     [](Sheet& sheet, Dice& dice) {
         sheet.rows.insert(1, {"", "", inAnotherUnit(sheet, dice)});
     }},
    {"unit row after comments", true, addUnitsAfterComments},
    {"second block", true, addSecondBlock},
    {"non-detect", true, addNonDetect},
    {"total", true, addTotal},
    {"repeated title", true,
     [](Sheet& sheet, Dice& dice) {
         const QList<QStringList> top{{"Riverside Testing", "", ""}, sheet.rows.front()};
         const qsizetype cut = 3 + dice.below(sheet.count() - 3);
         sheet.rows = top + sheet.rows.mid(1, cut - 1) + top + sheet.rows.mid(cut);
     }},
    {"unit that does not convert", false,
     [](Sheet& sheet, Dice& dice) {
         sheet.rows[0][2] = dice.among("Zinc (%1)|Zinc [%1]|Zinc, %1")
                                .arg(dice.among("mg/kg wet|mg/L|lb/ac|ppt|oz/ton|% v/v|mmol/kg|mg/kg as received"));
     }},
    {"raised mark", false,
     [](Sheet& sheet, Dice& dice) { sheet.zinc(dice.below(sheet.count())) += dice.among("¹|²|⁴|ᵃ|¹²"); }},
    {"struck text", false, strike},
    {"currency", false,
     [](Sheet& sheet, Dice& dice) { sheet.zinc(dice.below(sheet.count())).prepend(dice.among("£|€|$|CHF ")); }},
    {"sent twice", false, [](Sheet& sheet, Dice&) { sheet.isSentTwice = true; }},
});

Sheet randomSheet(Dice& dice)
{
    Sheet sheet;
    for (int i = 0, count = 5 + dice.below(20); i < count; ++i) {
        const QString id = "S-" + QString::number(101 + i);
        sheet.truth[id] = QString("%1.%2%3").arg(1 + dice.below(300)).arg(dice.below(10)).arg(1 + dice.below(9));
        sheet.rows.append({id, dice.among("North field|Orchard|Low meadow"), sheet.truth[id]});
    }
    return sheet;
}

QByteArray saved(const Sheet& sheet, Dice& dice)
{
    const QString separator = dice.among(",|;|\t");
    const QString lineEnd = dice.among("\n|\r\n");
    QString text;
    for (QStringList row : sheet.rows) {
        for (QString& cell : row)
            cell = cell.contains(separator) ? '"' + cell + '"' : cell;
        text += row.join(separator) + lineEnd;
    }
    return text.toUtf8();
}

} // namespace

class SaidPropertyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesTheRightValueOrAFinding_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < std::max(130, qEnvironmentVariableIntValue("CUPEL_SAYINGS")); ++seed)
            QTest::addRow("%d", seed) << seed;
    }

    void givesTheRightValueOrAFinding()
    {
        QFETCH(int, seed);
        Dice dice(seed);
        Sheet sheet = randomSheet(dice);
        const Way& way = ways[dice.below(ways.size())];
        way.write(sheet, dice);
        const QByteArray bytes = saved(sheet, dice);

        Sandbox box;
        box.define("canonical_column_name,data_type,unit\nSample\nZinc,numeric,mg/kg dry\n");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,\"" +
                                           sheet.rows[sheet.rows[0][2].isEmpty() ? 1 : 0][2].toUtf8() + "\",Zinc\n"));
        box.ingest("lab", bytes);
        if (sheet.isSentTwice)
            box.ingest("lab", saved(sheet, dice) + '\n');

        const QByteArray story = way.name + ('\n' + bytes) + box.sketch("findings", {"message"}).toUtf8();
        const QString severities = box.sketch("findings", {"severity"});
        QVERIFY2(way.isUnderstood ? severities.isEmpty() : severities.contains("fatal"), story);
        for (const QStringList& row : box.table("gold").mid(1))
            QVERIFY2(sheet.truth.take(row[0]) == row[1], row.join(' ').toUtf8() + ": " + story);
        QVERIFY2(sheet.truth.isEmpty() || !way.isUnderstood, story);
    }
};

QTEST_GUILESS_MAIN(SaidPropertyTest)
#include "said_property_test.moc"
