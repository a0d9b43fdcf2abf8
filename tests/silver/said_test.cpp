#include "core/advise/steps/long_guess.h"
#include "core/catalog/commands.h"
#include "core/read/formats.h"
#include "core/read/layout/fields.h"
#include "core/view/board.h"
#include "core/view/cautions.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

// What a header or a cell says is applied or asked about.

namespace {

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
    Sandbox box;
    box.ingestPaths("lab", {dataPath("said/" + name)});
    const SnapshotPtr now = box.snapshot();
    const LongForm form = guessLongForm(now->bronze(), 0, must(sampleRecords(now->bronze(), 0))).form;
    return "--long-name " + form.names.join(" --long-name ") + " --long-value " + form.value + " --long-unit " +
           form.unit + " --long-flag " + form.flag + " --long-limit " + form.limit;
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
        QCOMPARE(cautionsOf(*box.snapshot()), QStringList{"Assumed, because the files do not say: zn in mg/kg (lab)."});
    }

    void aUnitRowMayHaveAScale()
    {
        for (const QByteArray unit : {"£000", "£'000s", "£k"}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nv,numeric,,GBP");
            box.ingest("lab", "id,v,w\n," + unit + ',' + unit + "\nRoads,12,1\nParks,5,2\n");
            QCOMPARE(box.sketch("gold", {"v"}), "12000 / 5000");
        }
    }

    void aScaleThatTheFormatShowsIsNotAppliedTwice()
    {
        Sandbox box;
        const auto cell = [](const QByteArray& text) { return "<Cell><Data>" + text + "</Data></Cell>"; };
        const QByteArray book = "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'><Styles><Style ID='k'>"
                                "<NumberFormat Format='#,##0,'/></Style></Styles><Worksheet><Table><Row>" +
                                cell("id") + cell("Spend (£000)") + "</Row><Row>" + cell("A") +
                                "<Cell StyleID='k'><Data Type='Number'>12400</Data></Cell></Row></Table></Worksheet>"
                                "</Workbook>";
        box.ingestPaths("lab", {box.write("a.xml", book)});
        mapInOrder(box, "id,,true\nv,numeric,,GBP");
        box.reopen();
        QCOMPARE(box.sketch("gold", {"v"}), "12400");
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

    void timesBesideDatesAreAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nDate,timestamp");
        box.ingest("lab", "id,Date,Time\nS1,2025-03-24,09:30\n");
        VERIFY_OK(answer(box, "has times", "Yes"));
        QCOMPARE(box.sketch("gold", {"Date"}), "2025-03-24T09:30:00");
        QCOMPARE(causesIn(box), "");
    }

    void datesThatASpreadsheetTurnedRoundAreAWarning()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nDate,date");
        box.ingest("lab", "id,Date\nA,2025-03-02\nB,2025-03-07\nC,2025-03-13\nD,03/14/2025\n");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "id,Date\nE,2025-02-03\nF,2025-07-03\nG,03/14/2025\n");
        QCOMPARE(causesIn(box), "swapped_dates");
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

    void aHeaderOrAnOffsetGivesTheZone()
    {
        for (const QByteArray file :
             {"id,Time (GMT-05:00)\nS1,2025-03-04 09:30\n", "id,Time,UTC offset\nS1,2025-03-04 09:30,-5\n",
              "id,Time,n,Time zone\nS1,2025-03-04 15:30,1,Europe/Berlin\n",
              "id,Time,n,Time zone\nS1,2025-03-04T14:30Z,1,CET\n"}) {
            Sandbox box;
            box.ingest("lab", file);
            mapInOrder(box, "id,,true\nat,timestamp");
            QCOMPARE(box.sketch("gold", {"at"}), "2025-03-04T14:30:00Z");
        }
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

    void theNumbersOfAnOutlineAreText()
    {
        Sandbox box;
        box.ingest("lab", "Clause,Score\n1.8,1.9\n1.9,2.5\n1.10,1.10\n");
        createAllColumns(box);
        QCOMPARE(box.sketch("columns", {"data_type"}), "string / numeric");
    }

    void aNumberThatIdentifiesIsNoMeasurement()
    {
        Sandbox box;
        box.ingest("lab", "Invoice No,Amount\n1001,12.50\n1002,8.25\n");
        createAllColumns(box);
        QCOMPARE(box.sketch("fact_measurement", {"value"}), "12.50 / 8.25");
    }
};

QTEST_GUILESS_MAIN(SaidTest)
#include "said_test.moc"
