#include "tests/support/dice.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

// A table of zinc in mg/kg, dry, is written in a random one of the ways in which files say more than their digits.

namespace {

struct Assay {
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
    void (*write)(Assay&, Dice&);
};

/// Rewrites the values in another unit, and gives a spelling of that unit.
QString inAnotherUnit(Assay& assay, Dice& dice, qsizetype first = 0)
{
    const bool isSmaller = dice.below(2) == 0;
    for (qsizetype i = first; i < assay.count(); ++i)
        assay.zinc(i) = QString::number(assay.zinc(i).toDouble() * (isSmaller ? 1e3 : 1e-4), 'f', isSmaller ? 0 : 6);
    return dice.among(isSmaller ? "ug/kg|µg/kg|ppb|UG/KG|µg kg-1|ng/g" : "%|g/100g|% w/w");
}

QString inHeader(const QString& unit, Dice& dice)
{
    return dice.among("Zinc (%1)|Zinc [%1]|Zinc, %1|Zinc %1|ZINC (%1)|Zinc (%1 dry)").arg(unit);
}

void addTotal(Assay& assay, Dice& dice)
{
    double sum = 0;
    for (const QString& value : assay.truth)
        sum += value.toDouble();
    const QString label = dice.among("Total|TOTAL:|Summe||All samples|Carried forward|Total for March");
    const bool isFirst = dice.below(2) == 0;
    assay.rows.append({isFirst ? label : "", isFirst ? "" : label, QString::number(sum, 'f', 2)});
}

void addNonDetect(Assay& assay, Dice& dice)
{
    const int sample = dice.below(assay.count());
    const QString limit = assay.zinc(sample);
    assay.zinc(sample) = dice.among("<%1|< %1|ND<%1|ND (%1)|%1 U|<%1 mg/kg").arg(limit);
    assay.truth[assay.rows[sample + 1][0]] = '<' + limit;
}

void addSecondBlock(Assay& assay, Dice& dice)
{
    const qsizetype first = 2 + dice.below(assay.count() - 3);
    const QString unit = inAnotherUnit(assay, dice, first);
    assay.rows.insert(first + 1, {"", "", unit});
    assay.rows.insert(first + 1, QStringList(assay.rows.front()));
    assay.rows.insert(1, {"", "", "mg/kg"});
}

void addUnitsAfterComments(Assay& assay, Dice& dice)
{
    assay.rows.insert(1, {"UNITS", "", inAnotherUnit(assay, dice)});
    for (int left = 1 + dice.below(4); left > 0; --left)
        assay.rows.insert(1, {"COMMENT", "Sampled after rain", ""});
}

void strike(Assay& assay, Dice& dice)
{
    QString struck;
    for (const QChar digit : QString::number(10 + dice.below(90)))
        struck += QString(digit) + QChar(0x336);
    assay.zinc(dice.below(assay.count())).prepend(struck + dice.among("| "));
}

const auto ways = std::to_array<Way>({
    {"unit in the header", true,
     [](Assay& assay, Dice& dice) { assay.rows[0][2] = inHeader(inAnotherUnit(assay, dice), dice); }},
    {"unit in the values", true,
     [](Assay& assay, Dice& dice) {
         const QString unit = inAnotherUnit(assay, dice);
         for (qsizetype i = 0; i < assay.count(); ++i)
             assay.zinc(i) += ' ' + unit;
     }},
    {"unit row", true,
     [](Assay& assay, Dice& dice) {
         assay.rows.insert(1, {"", "", inAnotherUnit(assay, dice)});
     }},
    {"unit row after comments", true, addUnitsAfterComments},
    {"second block", true, addSecondBlock},
    {"non-detect", true, addNonDetect},
    {"total", true, addTotal},
    {"repeated title", true,
     [](Assay& assay, Dice& dice) {
         const QList<QStringList> top{{"Riverside Testing", "", ""}, assay.rows.front()};
         const qsizetype cut = 3 + dice.below(assay.count() - 3);
         assay.rows = top + assay.rows.mid(1, cut - 1) + top + assay.rows.mid(cut);
     }},
    {"unit that does not convert", false,
     [](Assay& assay, Dice& dice) {
         assay.rows[0][2] = dice.among("Zinc (%1)|Zinc [%1]|Zinc, %1")
                                .arg(dice.among("mg/kg wet|mg/L|lb/ac|ppt|oz/ton|% v/v|mmol/kg|mg/kg as received"));
     }},
    {"raised mark", false,
     [](Assay& assay, Dice& dice) { assay.zinc(dice.below(assay.count())) += dice.among("¹|²|⁴|ᵃ|¹²"); }},
    {"struck text", false, strike},
    {"currency", false,
     [](Assay& assay, Dice& dice) { assay.zinc(dice.below(assay.count())).prepend(dice.among("£|€|$|CHF ")); }},
    {"sent twice", false, [](Assay& assay, Dice&) { assay.isSentTwice = true; }},
});

Assay randomAssay(Dice& dice)
{
    Assay assay;
    for (int i = 0, count = 5 + dice.below(20); i < count; ++i) {
        const QString id = "S-" + QString::number(101 + i);
        assay.truth[id] = QString("%1.%2%3").arg(1 + dice.below(300)).arg(dice.below(10)).arg(1 + dice.below(9));
        assay.rows.append({id, dice.among("North field|Orchard|Low meadow"), assay.truth[id]});
    }
    return assay;
}

QByteArray saved(const Assay& assay, Dice& dice)
{
    const QString separator = dice.among(",|;|\t");
    const QString lineEnd = dice.among("\n|\r\n");
    QString text;
    for (QStringList row : assay.rows) {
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
        Assay assay = randomAssay(dice);
        const Way& way = ways[dice.below(ways.size())];
        way.write(assay, dice);
        const QByteArray bytes = saved(assay, dice);

        Sandbox box;
        box.define("canonical_column_name,data_type,unit\nSample\nZinc,numeric,mg/kg dry\n");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,\"" +
                                           assay.rows[assay.rows[0][2].isEmpty() ? 1 : 0][2].toUtf8() + "\",Zinc\n"));
        box.ingest("lab", bytes);
        if (assay.isSentTwice)
            box.ingest("lab", saved(assay, dice) + '\n');

        const QByteArray story = way.name + ('\n' + bytes) + box.sketch("findings", {"message"}).toUtf8();
        const QString severities = box.sketch("findings", {"severity"});
        QVERIFY2(way.isUnderstood ? severities.isEmpty() : severities.contains("fatal"), story);
        for (const QStringList& row : box.table("gold").mid(1))
            QVERIFY2(assay.truth.take(row[0]) == row[1], row.join(' ').toUtf8() + ": " + story);
        QVERIFY2(assay.truth.isEmpty() || !way.isUnderstood, story);
    }
};

QTEST_GUILESS_MAIN(SaidPropertyTest)
#include "said_property_test.moc"
