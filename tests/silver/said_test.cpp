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

    void aNoteGivesTheUnitOfAllResults_data()
    {
        QTest::addColumn<QByteArray>("file");
        const QByteArray table = "id,zn,pb\nS1,500,1\nS2,250,2\n";
        QTest::newRow("title") << "All results in µg/L\n\n" + table;
        QTest::newRow("alone") << "Metals\nµg/L\n\n" + table;
        QTest::newRow("field") << "Units:,ug/L\n\n" + table;
        QTest::newRow("footnote") << table + "\nNote: results are reported in µg/L.\n";
    }

    void aNoteGivesTheUnitOfAllResults()
    {
        QFETCH(QByteArray, file);
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric,,mg/L");
        box.ingest("lab", file);
        QCOMPARE(box.sketch("gold", {"zn"}), "0.5 / 0.25");
        VERIFY_CONTAINS(box.lineage("zn", "S1"), "the note in A");
    }

    void aNoteMayExceptAnAttributeFromItsUnit()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nLead,numeric,,mg/L\nMercury,numeric,,mg/L");
        box.ingest("lab", "id,Lead,Mercury\nS1,5,80\nS2,6,20\n\nAll results in mg/L except mercury (µg/L)\n");
        QCOMPARE(box.sketch("gold", {"Lead", "Mercury"}), "5,0.08 / 6,0.02");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "id,Lead,Mercury\nS3,5,80\nS4,6,20\n\nAll results in mg/L except Hg (µg/L)\n");
        QCOMPARE(causesIn(box), "unit_in_note / unit_in_note");
    }

    void aTenthOrAnotherDollarInANoteIsNotPassedOver()
    {
        for (const auto& [note, cell, unit] : {std::tuple("# RH : precipitation (in 0.1 mm)", "12", "mm"),
                                               {"Unit: ML/day", "12", "m3/s"},
                                               {"All amounts in Canadian dollars", "$12", "USD"}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nRH,numeric,," + unit);
            box.ingest("lab", QByteArray(note) + "\n\nid,RH,n\nS1," + cell + ",1\n");
            QCOMPARE(causesIn(box), "unit_does_not_convert");
        }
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

    void aColumnOfDetectsIsAFindingBesideAnEmptyFlag()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nZinc,numeric");
        box.ingest("lab", "id,a,v,detect_flag,f\nS1,Zinc,1,N,\nS2,Zinc,2,Y,\nS3,Zinc,1,N,U\n",
                   "--long-name a --long-value v --long-flag f");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "2 / <1");
        QCOMPARE(causesIn(box), "unflagged_zero");
    }

    void notesGiveMissingValuesAndTheZone()
    {
        Sandbox box;
        box.define(columnsHeader + "at,timestamp,true\nflow,numeric,,L/s");
        box.ingest("lab", "# All times are UTC+10\n# Missing value: -9999\n# Flow is in cubic metres per second\n"
                          "at,flow\n2025-07-01 06:00,2\n2025-07-01 24:00,-9999\n");
        QCOMPARE(box.sketch("gold"), "at,flow / 2025-06-30T20:00:00Z,2000 / 2025-07-01T14:00:00Z,");
    }

    void aNoteOnNegativeValuesIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nAu,numeric");
        box.ingest("lab", "Negative values denote less than the detection limit\n\nid,Au,Cu\nS1,12,1\nS2,-5,2\n");
        VERIFY_OK(answer(box, "stand for <5", "Yes"));
        QCOMPARE(box.sketch("gold", {"Au"}), "12 / <5");
        QCOMPARE(causesIn(box), "");
    }

    void aUnitInAnotherNoteIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric,,mg/L");
        box.ingest("lab", "Metals survey (µg/L)\n\nid,zn,pb\nS1,500,1\nS2,250,2\n");
        QCOMPARE(causesIn(box), "unit_in_note");
        VERIFY_OK(answer(box, "Metals survey", "Yes"));
        QCOMPARE(box.sketch("gold", {"zn"}), "0.5 / 0.25");
        QCOMPARE(causesIn(box), "");
    }

    void anUnusedColumnThatQualifiesNumbersIsAFinding_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& file, const QByteArray& unit, const QString& cause) {
            QTest::newRow(name) << file << unit << cause;
        };
        row("units", "id,v,Units\nS1,5,mg/L\nS2,500,ug/L\n", "mg/L", "unused_units");
        row("its own unit", "id,v,Units\nS1,5,mg/L\nS2,6,mg/l\n", "mg/L", "");
        row("currencies", "id,v,Currency\nS1,5,GBP\nS2,6,EUR\n", "GBP", "unused_units");
        row("signs", "id,v,Dr/Cr\nS1,5,DR\nS2,6,CR\n", "GBP", "unused_flags");
        row("rejections", "id,v,Flag\nS1,5,\nS2,6,R\n", "mg/L", "unused_flags");
        row("units by their values", "id,Doc. Curr.,v\nS1,GBP,5\nS2,EUR,6\n", "GBP", "unused_units");
        row("unknown units", "id,v,v unitCode\nS1,5,KGM\nS2,6,Z9\n", "kg", "unused_units");
        row("signs before", "id,,v\nS1,<,5\nS2,,6\n", "mg/L", "unused_flags");
        row("signs of the next", "id,v,,w\nS1,5,<,1\nS2,6,,2\n", "mg/L", "");
        row("letters after", "id,v,Q,w\nS1,5,U,1\nS2,6,J,2\n", "mg/L", "unused_flags");
        row("letters of the last", "id,w,Q,v\nS1,5,U,1\nS2,6,J,2\n", "mg/L", "");
        row("yes or no", "id,v,below_loq\nS1,5,true\nS2,6,false\n", "mg/L", "unused_flags");
        row("other letters", "id,v,Sex,Size\nS1,5,F,L\nS2,6,U,L\n", "mL", "");
        row("operators", "id,Operator,v\nS1,LT,5\nS2,EQ,6\n", "mg/L", "unused_flags");
        row("multipliers", "id,v,UNIT_MULT\nS1,5,6\nS2,6,6\n", "USD", "unused_scale");
        row("no multipliers", "id,v,UNIT_MULT\nS1,5,0\nS2,6,0\n", "USD", "");
        row("a basis in a note", "id,v\nS1,5\nS2,6\n\nResults are on a fresh weight basis.\n", "mg/kg dry",
            "unused_basis");
        row("a disclaimer", "id,v\nS1,5\nS2,6\n\nResults relate to the samples as received.\n", "mg/kg dry", "");
        row("bases", "id,v,Basis\nS1,5,dry\nS2,6,wet\n", "mg/kg dry", "unused_basis");
    }

    void anUnusedColumnThatQualifiesNumbersIsAFinding()
    {
        QFETCH(QByteArray, file);
        QFETCH(QByteArray, unit);
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,," + unit);
        box.ingest("lab", file);
        QTEST(causesIn(box), "cause");
    }

    void anUnusedColumnOfUnitsIsTakenInOneStep()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,mg/L");
        box.ingest("lab", "id,v,Units\nS1,5,mg/L\nS2,500,ug/L\n");
        QCOMPARE(box.sketch("gold", {"v"}), "");
        VERIFY_OK(answer(box, "Is it the unit", "Yes"));
        QCOMPARE(box.sketch("gold", {"v"}), "5 / 0.5");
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

    void aTotalOnTopAndRowsOfLimitsAreNoRecords()
    {
        Sandbox spend;
        spend.define(columnsHeader + "Region\nAmount,numeric");
        spend.ingest("lab", "Region,Amount\nEngland,6420.50\nNorth,1200.25\nEast,2100.25\nSouth,3120.00\n");
        QCOMPARE(spend.sketch("gold", {"Region"}), "North / East / South");
        VERIFY_CONTAINS(describeTable(spend.snapshot()->silver->bronze->table(0)), "1 total agrees");

        Sandbox rounded;
        rounded.define(columnsHeader + "Region\nAmount,numeric");
        rounded.ingest("lab", "Region,Amount\nNorth,1200\nEast,2100\nSouth,1285\nAll regions,4586\n");
        QCOMPARE(rounded.sketch("gold", {"Region"}), "North / East / South");

        Sandbox metals;
        metals.define(columnsHeader + "Sample\nZinc,numeric");
        metals.ingest("lab", "Sample,Zinc\nS-1,12\nS-2,14\nS-3,9\nLOD,0.5\n");
        QCOMPARE(metals.sketch("gold", {"Zinc"}), "12 / 14 / 9");
    }

    void linesAmongRecordsAreLeftOut_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("causes");
        const auto row = [](const char* name, const QByteArray& file, const QString& causes) {
            QTest::newRow(name) << file << causes;
        };
        row("statistics", "id,v\nP1,10\nP2,20\nP3,45\nMean,25\nSD,18\n", "layout");
        row("a guideline", "id,v\nDrinking water standard,50\nP1,10\nP2,20\nP3,45\n", "layout");
        row("tax", "id,n,v\nSoil,1,10\nAir,2,20\nOil,4,45\n,Subtotal,75\n,VAT,15\n,Total,90\n", "layout");
        row("a standard", "id,v\nDrinking water standard,50\nHall,10\nGym,20\nLab,45\n", "layout");
        row("a mean", "id,v\nHall,10\nGym,20\nLab,45\nMittelwert,25.0\n", "layout");
        row("a balance", "id,v\nOpening balance,7\nHall,10\nGym,20\nLab,45\n", "layout");
        row("footnotes", "id,v\nP1,10\nP2,20\nP3,45\n(2) Estimated\n", "");
        row("a trial", "id,v\nAsh,10\nElm,20\nOak,45\nTrial mean,25\nLSD (5%),3\nCV %,8\n", "layout");
        row("a rule", "id,n,v\n---,---,---\nP1,1,10\nP2,2,20\nP3,3,45\n", "");
        row("pages", "Spend,,Page 1\nid,n,v\nP1,a,10\nP2,b,20\nSpend,,Page 2\nid,n,v\nP3,c,45\n", "");
        row("a logger", "id,n,v\nTS,V,mm\n,Avg,Tot\nP1,1,10\nP2,2,20\nP3,3,45\n", "");
    }

    void linesAmongRecordsAreLeftOut()
    {
        QFETCH(QByteArray, file);
        Sandbox box;
        box.define(columnsHeader + "id\nv,numeric");
        box.ingest("lab", file);
        QCOMPARE(box.sketch("gold", {"v"}), "10 / 20 / 45");
        QTEST(causesIn(box), "causes");
    }

    void rowsThatAreAllShorterThanTheirHeaderAreAFinding()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric\ncu,numeric");
        box.ingest("lab", "id,zn,cu\nS1,8\nS2,5\nS3,11\n");
        QCOMPARE(causesIn(box), "cell_count / cell_count / cell_count");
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

    void anOverlapOrARevisedTitleIsAWarning()
    {
        const auto days = [](int first, int last) {
            QByteArray lines = "Paid,Supplier,Amount\n";
            for (int day = first; day <= last; ++day)
                lines += "2025-03-" + QByteArray::number(day) + ",Acme," + QByteArray::number(day * 7) + ".10\n";
            return lines;
        };
        for (const QByteArray& second : {days(19, 28), "REVISED statement\n\n" + days(20, 26)}) {
            Sandbox box;
            box.define(payments);
            box.ingest("lab", days(10, 19));
            box.ingest("lab", second);
            QCOMPARE(box.sketch("findings", {"severity", "cause"}), "warning,sent_twice");
        }
    }

    void theSameDatesAndNamesWithOtherAmountsAreAWarning()
    {
        Sandbox box;
        box.define(payments);
        box.ingest("lab", "Paid,Supplier,Amount\n2025-03-03,Hale,12\n2025-03-07,Webb,24\n2025-03-09,Kier,36\n");
        box.ingest("lab", "Paid,Supplier,Amount\n2025-04-03,Hale,12\n2025-04-07,Webb,24\n2025-04-09,Kier,36\n");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "Paid,Supplier,Amount\n2025-03-03,Hale,10\n2025-03-07,Webb,20\n2025-03-09,Kier,30\n");
        VERIFY_OK(answer(box, "same dates", "It replaces 1.csv"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "12 / 24 / 36 / 10 / 20 / 30");
    }

    void aLaterVersionOfAFileIsAWarning()
    {
        for (const auto& [first, second, causes] : {std::tuple("c55.csv", "c55_v2.csv", "sent_twice"),
                                                    {"june_prelim.csv", "june_final.csv", "sent_twice"},
                                                    {"may_final.csv", "june_v2.csv", ""}}) {
            Sandbox box;
            box.define(payments);
            box.ingestPaths("lab", {box.write(first, "Supplier,Amount\nHale,12\n"),
                                    box.write(second, "Supplier,Amount\nHale,21\n")});
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aRevisedFileThatDropsAKeyIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric");
        box.ingest("lab", "id,zn\nS1,1\nS2,2\nS3,950\n");
        box.ingest("lab", "This report supersedes all earlier versions\n\nid,zn\nS1,1\nS2,2\n");
        VERIFY_OK(answer(box, "sent again", "It replaces"));
        QCOMPARE(box.sketch("gold", {"zn"}), "1 / 2");
    }

    void aCopiedSheetIsAskedAbout()
    {
        QByteArray book = "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'>";
        for (const QByteArray name : {"March", "March (2)"}) {
            book += "<Worksheet Name='" + name + "'><Table>";
            for (const QByteArray row : {"Supplier,Amount", "Hale,10", "Webb,20", "Kier,45"})
                book += "<Row><Cell><Data>" + QByteArray(row).replace(",", "</Data></Cell><Cell><Data>") +
                        "</Data></Cell></Row>";
            book += "</Table></Worksheet>";
        }
        Sandbox box;
        box.define(payments);
        box.ingestPaths("lab", {box.write("a.xml", book + "</Workbook>")});
        VERIFY_OK(answer(box, "a copy", "Leave it out"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "10 / 20 / 45");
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
