#include "core/bronze/table_builder.h"
#include "core/catalog/commands.h"
#include "core/read/formats.h"
#include "core/read/layout/fields.h"
#include "core/view/board.h"
#include "core/view/cautions.h"
#include "tests/support/answers.h"

using namespace cupel;
using namespace cupel::test;

// What a file says is applied or asked about.

namespace {

const QByteArray columnsHeader = "canonical_column_name,data_type,is_key,unit\n";
const QByteArray payments = columnsHeader + "Paid,date\nSupplier\nAmount,numeric\n";

void add(Sandbox& box, const QString& name, const QString& options = {})
{
    box.ingestPaths("lab", {dataPath("said/" + name)}, options);
}

/// Maps the attributes of a table's first lanes, whatever their names, to these columns.
void mapInOrder(Sandbox& box, const QByteArray& columns)
{
    must(box.load("columns", columnsHeader + columns));
    const SnapshotPtr now = box.snapshot();
    const std::vector<BoardEntry> entries = boardEntries(*now->silver, now->silver->scope);
    must(box.project().apply([&](Edit& edit) -> Status {
        for (size_t i = 0; i < now->silver->columns.size(); ++i)
            CUPEL_TRY(mapAttribute(edit, entries[i].ref, now->silver->columns[i]->columnId));
        return {};
    }));
}

void createAllColumns(Sandbox& box)
{
    const SnapshotPtr now = box.snapshot();
    must(box.project().apply([&](Edit& edit) {
        return createColumns(edit, *now->silver->bronze, boardEntries(*now->silver, now->silver->scope));
    }));
}

QString proposedLongOptions(const QString& name)
{
    const LongForm form =
        proposeLongForm(must(readSheets(readGrids, contentsOf(dataPath("said/" + name)))).front().cells.front());
    return "--long-name " + form.names.join(" --long-name ") + " --long-value " + form.value + " --long-unit " +
           form.unit + " --long-flag " + form.flag + " --long-limit " + form.limit;
}

QString causesIn(const Sandbox& box)
{
    return box.sketch("findings", {"cause"});
}

} // namespace

class SaidTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsTheListedHeaders_data()
    {
        QTest::addColumn<QStringList>("row");
        for (const char* file : {"said/headers.csv", "more-headers.csv"})
            for (const QStringList& row : must(readSheets(readGrids, contentsOf(dataPath(file)))).front().cells.mid(1))
                QTest::newRow(qUtf8Printable(row.mid(0, 3).join(' '))) << row;
    }

    void readsTheListedHeaders()
    {
        QFETCH(QStringList, row);
        Sandbox box;
        box.ingest("lab", QString("id,\"%1\"\nS1,\"%2\"\n").arg(row[0], row[1]).toUtf8(), "--header-row 1");
        mapInOrder(box, "id,,true\nv,numeric,," + row[2].toUtf8());
        const QString severities = box.sketch("findings", {"severity"});
        const QString outcome = severities.contains("fatal") ? "finding"
                                : severities.isEmpty()       ? box.sketch("gold", {"v"})
                                                             : "warning";
        QVERIFY2(row[3].split(" or ").contains(outcome),
                 qPrintable(outcome + ": " + box.sketch("findings", {"message"})));
    }

    void unknownWordsInAHeaderAreAskedAboutOnce()
    {
        Sandbox box;
        box.ingest("lab", "id,Zinc (Quux)\nS1,1.5\n");
        mapInOrder(box, "id,,true\nzn,numeric,,mg/kg");
        QCOMPARE(box.sketch("findings", {"severity", "cause"}), "warning,header_words");
        VERIFY_OK(answer(box, "Quux", "Yes"));
        box.ingest("lab", "id,Zinc (Quux)\nS2,2.5\n");
        QCOMPARE(causesIn(box), "");
        QCOMPARE(box.sketch("gold", {"zn"}), "1.5 / 2.5");
    }

    void aUnitWithSeveralMeaningsIsAskedAbout()
    {
        Sandbox box;
        box.ingest("lab", "id,Volume (gal)\nS1,5\n");
        mapInOrder(box, "id,,true\nv,numeric,,L");
        VERIFY_OK(answer(box, "gal", "imperial"));
        QCOMPARE(box.sketch("gold", {"v"}), "22.73045");
    }

    void aBasisThatTheColumnLacksIsAskedAbout()
    {
        Sandbox box;
        box.ingest("lab", "id,Nitrate (mg/L as NO3)\nS1,44\n");
        mapInOrder(box, "id,,true\nv,numeric,,mg/L");
        QCOMPARE(causesIn(box), "unstated_basis");
        VERIFY_OK(answer(box, "as NO3", "Yes"));
        QCOMPARE(box.sketch("columns", {"unit"}), " / mg/L as NO3");
        QCOMPARE(causesIn(box), "");
    }

    void aUnitThatIsNotStatedIsSaidToBeAssumed()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric,,mg/kg");
        box.ingest("lab", "id,zn\nS1,5\n");
        VERIFY_CONTAINS(box.lineage("zn", "S1"), "Assumed to be in mg/kg");
        QCOMPARE(cautionsOf(*box.snapshot()->silver),
                 QStringList{"Assumed, because the files do not say: zn in mg/kg (lab)."});
    }

    void aFactorLeavesValuesInTheColumnsOwnUnit()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nca,numeric,,cmol(+)/kg");
        VERIFY_OK(box.load("unit_factors", "canonical_column_id,unit,factor,to_unit\nca,cmol/kg,200.4,mg/kg\n"));
        box.ingest("lab", "id,ca\nS1,2.5 cmol/kg\nS2,3 meq/100g\n");
        QCOMPARE(box.sketch("gold", {"ca"}), "2.5 / 3");
    }

    void moneyConvertsOnlyByAFactor()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nprice,numeric,,GBP");
        box.ingest("lab", "id,price\nA,£10.00\nB,€20.00\nC,30.00 CR\nD,40.00-\n");
        QCOMPARE(box.sketch("gold"), "id,price / A,10.00 / D,-40.00");
        VERIFY_OK(box.load("unit_factors", "canonical_column_id,unit,factor\nprice,EUR,0.85\n"));
        VERIFY_OK(answer(box, "CR", "A negative"));
        QCOMPARE(box.sketch("gold", {"price"}), "10.00 / 17 / -30.00 / -40.00");
    }

    void mixedCurrenciesAreAFinding()
    {
        Sandbox box;
        add(box, "currencies.xlsx");
        mapInOrder(box, "id,,true\nv,numeric");
        QCOMPARE(causesIn(box), "unit_unexpected / unit_unexpected");
    }

    void aRaisedMarkIsAFootnoteOrAnExponent()
    {
        Sandbox box;
        add(box, "raised.xlsx");
        mapInOrder(box, "id,,true\nv,numeric");
        QCOMPARE(box.sketch("gold", {"v"}), "35 / 28");
        VERIFY_OK(answer(box, "42¹", "A footnote"));
        VERIFY_OK(answer(box, "7.5²", "A footnote"));
        VERIFY_OK(answer(box, "10⁴", "An exponent"));
        QCOMPARE(box.sketch("gold", {"v"}), "35 / 42 / 7.5 / 10000 / 28");

        Sandbox older;
        add(older, "raised.xls");
        mapInOrder(older, "id,,true\nv,numeric");
        QVERIFY(!older.sketch("gold", {"v"}).contains("103"));
        VERIFY_CONTAINS(causesIn(older), "raised_mark");
    }

    void struckTextIsLeftOutOnceThatIsConfirmed()
    {
        Sandbox box;
        add(box, "struck.xlsx");
        mapInOrder(box, "id,,true\nv,numeric");
        QCOMPARE(box.sketch("gold", {"id"}), "S1 / S5");
        VERIFY_OK(answer(box, "struck-out", "Yes"));
        QCOMPARE(box.sketch("gold").section(" / ", 2), "S3,54 / S4,120 / S5,19");
        QCOMPARE(causesIn(box), "");
    }

    void numberFormatsAreReadAsIfTyped()
    {
        Sandbox box;
        add(box, "number-formats.xlsx");
        mapInOrder(box, "id,,true\nv,numeric,,mg/L");
        QCOMPARE(box.sketch("gold", {"v"}), "<0.5 / <0.5 / >2419.6 / 0.005 / <0.5 / ND / 12 / 0.7");

        Sandbox inherited;
        add(inherited, "inherited-percent.xml");
        mapInOrder(inherited, "id,,true\nv,numeric,,%");
        QCOMPARE(inherited.sketch("gold", {"v"}), "3.2 / 3.2 / 3.2");
    }

    void anEmptyResultKeepsItsFlag()
    {
        Sandbox box;
        box.define(columnsHeader + "Date,date,true\nNitrate,numeric,,mg/L");
        add(box, "empty-result.csv", proposedLongOptions("empty-result.csv"));
        VERIFY_OK(box.load("flags", "flag,meaning\nNot Detected,not_detected\n"
                                    "Present Below Quantification Limit,not_detected\n"
                                    "Present Above Quantification Limit,above\n"));
        QCOMPARE(box.sketch("gold", {"Nitrate"}), "0.82 / <0.05 / <0.05 / <0.05 /  / >10");

        Sandbox unknown;
        unknown.define(columnsHeader + "id,,true\nZinc,numeric");
        unknown.ingest("lab", "id,a,v,f\nS1,Zinc,1,\nS2,Zinc,,Quux\n", "--long-name a --long-value v --long-flag f");
        QCOMPARE(causesIn(unknown), "unknown_flag");
    }

    void aLimitIsInItsOwnUnit()
    {
        Sandbox box;
        box.define(columnsHeader + "SITE,,true\nCadmium,numeric,,µg/L");
        add(box, "limit-unit.csv", proposedLongOptions("limit-unit.csv"));
        QCOMPARE(box.sketch("gold", {"Cadmium"}), "0.31 / <0.02 / <0.05");

        Sandbox unnamed;
        unnamed.define(columnsHeader + "id,,true\nCd,numeric,,µg/L");
        unnamed.ingest("lab", "id,a,f,v,u,l\nK2,Cd,<,0.00002,mg/L,0.02\n",
                       "--long-name a --long-value v --long-flag f --long-unit u --long-limit l");
        QCOMPARE(causesIn(unnamed), "far_limit");
    }

    void zerosBesideAnUnusedFlagAreAFinding()
    {
        QCOMPARE(proposedLongOptions("two-flag-columns.csv"),
                 "--long-name PARAM --long-name FILTERED --long-value RESULT --long-unit UNITS "
                 "--long-flag RESULT_QUAL --long-limit RPT_LIMIT");
        Sandbox box;
        box.define(columnsHeader + "SITE,,true\nPhosphorus N,numeric,,mg/L");
        add(box, "two-flag-columns.csv",
            "--long-name PARAM --long-name FILTERED --long-value RESULT --long-unit UNITS --long-limit RPT_LIMIT");
        QCOMPARE(causesIn(box), "unflagged_zero");
        VERIFY_OK(answer(box, "RESULT_QUAL", "Yes"));
        VERIFY_CONTAINS(box.sketch("gold"), "Mill Race,<0.02 / Low Weir,0.043");
    }

    void anEmptyTimeIsNotMidnight()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nat,timestamp");
        VERIFY_OK(
            box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,join_attribute\nlab,at,at,t\n"));
        box.ingest("lab", "id,at,t\nS1,2025-03-24,09:30\nS2,2025-03-25,\n");
        QCOMPARE(box.sketch("gold", {"id"}), "S1");
        QCOMPARE(causesIn(box), "no_time");
    }

    void aZoneMayHaveAColumnOfItsOwn()
    {
        Sandbox box;
        box.define(columnsHeader + "datetime,timestamp,true\nflow,numeric");
        add(box, "zone-column.txt");
        QCOMPARE(box.sketch("gold", {"flow"}), "");
        VERIFY_OK(answer(box, "CDT", "That of America/Chicago"));
        QCOMPARE(box.sketch("gold", {"datetime"}),
                 "2023-11-05T05:30:00Z / 2023-11-05T06:30:00Z / 2023-11-05T07:30:00Z / 2023-11-05T08:30:00Z");
        VERIFY_OK(box.load("vendors", "vendor_id,time_zone\nlab,US/Eastern\n"));
    }

    void aTotalIsCheckedAndIsNoRecord_data()
    {
        QTest::addColumn<QString>("description");
        QTest::addColumn<QString>("finding");
        QTest::newRow("total-row.csv") << "1 total agrees"
                                       << "";
        QTest::newRow("total-row-unlabelled.csv") << "1 total agrees"
                                                  << "";
        QTest::newRow("total-row-disagrees.csv")
            << "1 total does not agree"
            << "The total in D6 is 165,000.00, but the records add up to 155000.00.";
    }

    void aTotalIsCheckedAndIsNoRecord()
    {
        QFETCH(QString, description);
        QFETCH(QString, finding);
        Sandbox box;
        box.define(payments);
        add(box, QTest::currentDataTag());
        QCOMPARE(box.sketch("gold", {"Amount"}), "30000.00 / 41250.50 / 28749.50 / 55000.00");
        VERIFY_CONTAINS(describeTable(box.snapshot()->silver->bronze->table(0)), description);
        QCOMPARE(box.sketch("findings", {"message"}).section(" Ask", 0, 0), finding);
    }

    void titlesAndUnitsAmongRecordsAreNoRecords()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg");
        add(box, "repeated-title.csv");
        QCOMPARE(box.sketch("gold", {"Sample"}), "S1 / S2 / S3 / S4 / S5 / S6");
        QCOMPARE(causesIn(box), "");

        Sandbox blocks;
        blocks.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg");
        add(blocks, "second-block.csv");
        QCOMPARE(blocks.sketch("gold", {"Zinc"}), "12 / 14 / 13 / 11");
    }

    void rowsThatAreNoRecordsAreKnownFarDownATable()
    {
        const auto records = [](int first, int count) {
            QByteArray lines;
            for (int i = first; i < first + count; ++i)
                lines += "S" + QByteArray::number(i) + ",North,2.5\n";
            return lines;
        };
        const QByteArray header = "Sample,Site,Zinc\n";
        Sandbox box;
        box.define(columnsHeader + "Sample\nSite\nZinc,numeric,,mg/kg");
        box.ingest("lab", header + ",,mg/kg\n" + records(0, 3000) + ",,7500\n" + records(3000, 3000) + header +
                              ",,ug/kg\n" + records(6000, 3000));
        QCOMPARE(box.table("gold").size(), 9001);
        QCOMPARE(box.table("gold").back(), QStringList({"S8999", "North", "0.0025"}));
        VERIFY_CONTAINS(describeTable(box.snapshot()->silver->bronze->table(0)), "1 total agrees");
    }

    void otherUnitsEndATable()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg");
        box.ingest("lab", "Sample,Zinc,Lead\n,mg/kg,mg/kg\nS1,12,1\nS2,14,2\n,ug/kg,ug/kg\nS3,13000,3\nS4,11000,4\n");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "12 / 14");
        QCOMPARE(box.snapshot()->silver->bronze->tables.size(), 2);
    }

    void oneRemarkDoesNotMakeNumbersText()
    {
        Sandbox box;
        add(box, "late-unit-row.csv");
        createAllColumns(box);
        QCOMPARE(box.sketch("columns", {"data_type", "unit"}), "string, / numeric,cmol/kg / numeric,%");
        QCOMPARE(box.sketch("findings", {"lab_provided_value"}), "QNS");
        QCOMPARE(box.table("records").size(), 5);
    }

    void aNumberThatIdentifiesIsNoMeasurement()
    {
        Sandbox box;
        box.ingest("lab", "Invoice No,Amount\n1001,12.50\n1002,8.25\n");
        createAllColumns(box);
        QCOMPARE(box.sketch("fact_measurement", {"value"}), "12.50 / 8.25");
    }

    void aFileSentTwiceDoesNotCountTwice()
    {
        Sandbox box;
        box.define(payments);
        const QByteArray file = contentsOf(dataPath("said/total-row-unlabelled.csv"));
        box.ingest("lab", file);
        box.ingest("lab", QByteArray(file).replace("\"30,000.00\"", "30000") + '\n');
        QCOMPARE(box.sketch("findings", {"severity", "cause"}), "fatal,sent_twice");
        VERIFY_OK(answer(box, "sent again", "It replaces"));
        QCOMPARE(box.table("gold").size(), 5);
        QCOMPARE(causesIn(box), "");
    }

    void aColumnThatOneFileLacksIsAHole()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric\nph,numeric");
        for (const QByteArray id : {"A", "B", "C"})
            box.ingest("lab", "id,ph,zn\n" + id + "1,6.5,12\n" + id + "2,6.1,14\n");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "id,ph,zn\nD1,6.5,\nD2,6.1,\n");
        QCOMPARE(box.sketch("findings", {"file_name", "canonical_column_name", "cause"}), "4.csv,zn,empty_column");
        VERIFY_CONTAINS(cautionsOf(*box.snapshot()->silver).join(' '), "Warning: 1 without a column");
    }
};

QTEST_GUILESS_MAIN(SaidTest)
#include "said_test.moc"
