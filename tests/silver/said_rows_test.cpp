#include "core/bronze/table_builder.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

// Rows that are no records.

class SaidRowsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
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

    void aTotalIsKnownWhereverItStands_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("sorted in") << QByteArray("Region,Amount\nEast,2104\nEngland,6427\nNorth,1202\nSouth,3121\n");
        QTest::newRow("rounded") << QByteArray("Region,Amount\nEast,2104\nNorth,1202\nSouth,3121\nEngland,6430\n");
        QTest::newRow("JSON") << QByteArray(R"([{"Region":"East","Amount":2104},{"Region":"North","Amount":1202},
            {"Region":"South","Amount":3121},{"Region":"TOTAL","Amount":6427}])");
    }

    void aTotalIsKnownWhereverItStands()
    {
        QFETCH(QByteArray, file);
        Sandbox box;
        box.define(columnsHeader + "Region\nAmount,numeric");
        box.ingest("lab", file);
        QCOMPARE(box.sketch("gold", {"Region"}), "East / North / South");
    }

    void smallGroupsAndShortSumsAreKnownByTheirArithmetic()
    {
        Sandbox groups;
        groups.define(columnsHeader + "Dept\nAmount,numeric");
        groups.ingest("lab",
                      "Dept,Supplier,Amount\nParks,Ash,120.10\nParks,Elm,45.20\nParks,,165.30\nRoads,Oak,310.00\n"
                      "Roads,Fir,18.50\nRoads,,328.50\nHalls,Yew,77.00\nHalls,,77.00\nCouncil,,570.80\n");
        QCOMPARE(groups.sketch("gold", {"Amount"}), "120.10 / 45.20 / 310.00 / 18.50 / 77.00");

        groups.ingest("lab",
                      "Dept,Supplier,Amount\nParks,Ash,120\nParks,Elm,45\nParks,,165\nRoads,Oak,300\nRoads,,300\n"
                      "Care,Fir,18\nCare,Yew,22\nCare,,40\nCouncil,,505\n");
        QCOMPARE(groups.sketch("gold", {"Amount"}).section(" / ", 5), "120 / 45 / 300 / 18 / 22");

        Sandbox chance;
        chance.define(columnsHeader + "Name\nAmount,numeric");
        chance.ingest("lab", "Name,Amount\nAsh,500\nElm,250\nOak,250\nFir,1000\n");
        QCOMPARE(causesIn(chance), "layout");

        for (const auto& [sum, causes] : {std::pair("571", ""), {"572", "layout"}}) {
            Sandbox box;
            box.define(columnsHeader + "Name\nAmount,numeric");
            box.ingest("lab", "Name,Amount\nAsh,120\nElm,45\nOak,310\nFir,19\nYew,77\nIomlan," + QByteArray(sum));
            QCOMPARE(box.sketch("gold", {"Name"}), "Ash / Elm / Oak / Fir / Yew");
            QCOMPARE(causesIn(box), causes);
        }
    }

    void unitsAreKnownUnderCommentsAndWithABasis()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,mg/L as N");
        box.ingest("lab", "id,v\n# exported by LIMS 4.2\n# checked\n,µg N/l\nS1,120\nS2,45\n");
        QCOMPARE(box.sketch("gold", {"v"}), "0.12 / 0.045");
        QCOMPARE(causesIn(box), "");
    }

    void aRowOfLimitsGivesNonDetectsTheirs()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample\nZinc,numeric,,mg/kg");
        box.ingest("lab", "Sample,Zinc\n,ug/kg\nLOD,500\nS-1,ND\nS-2,<LOQ\nS-3,<200\nS-4,9000\n");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "<0.5 / ND / <0.2 / 9");
        QCOMPARE(causesIn(box), "");
    }

    void aUnitThatAFileDropsIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg");
        box.ingest("lab", "Sample,Zinc\n,ug/kg\nS-1,2000\nS-2,3000\n");
        box.ingest("lab", "Sample,Zinc\nS-3,4000\n");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "2 / 3");
        must(answer(box, "gives no unit", "Yes"));
        QCOMPARE(box.sketch("gold", {"Zinc"}), "2 / 3 / 4");
    }

    void aRepeatedNameThatMovesIsAFinding()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nLOD,numeric");
        box.ingest("lab", "Sample,Site,Zinc,LOD,Lead,LOD\nS-1,A,12,5,3,1\n");
        box.ingest("lab", "Sample,Site,Zn,LOD,Lead,LOD\nS-2,A,12,5,3,1\n");
        box.ingest("lab", "Sample,Site,Lead,LOD\nS-3,A,3,1\n");
        QCOMPARE(box.sketch("findings", {"file_name", "cause"}), "3.csv,moved_column");
        QCOMPARE(box.sketch("gold", {"LOD"}), "5 / 5");
    }

    void linesAmongRecordsAreLeftOut_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("causes");
        const auto row = [](const char* name, const QByteArray& file, const QString& causes) {
            QTest::newRow(name) << file << causes;
        };
        row("statistics", "id,v\nP1,10\nP2,20\nP3,45\nMean,25\nSD,18\n", "");
        row("a guideline", "id,v\nGuideline value,50\nP1,10\nP2,20\nP3,45\n", "");
        row("tax", "id,n,v\nSoil,1,10\nAir,2,20\nOil,4,45\n,Subtotal,75\n,VAT,15\n,Total,90\n", "");
        row("carriage", "id,n,v\nSoil,1,10\nAir,2,20\nOil,4,45\n,Subtotal,75\n,Carriage,15\n,Total,90\n", "layout");
        row("a standard", "id,v\nDrinking water standard,50\nHall,10\nGym,20\nLab,45\n", "");
        row("perhaps a standard", "id,v\nCity limits,50\nHall,10\nGym,20\nLab,45\n", "layout");
        row("all", "id,v\nHall,10\nGym,20\nLab,45\n_all,75\n", "");
        row("a mean", "id,v\nHall,10\nGym,20\nLab,45\nMittelwert,25.0\n", "");
        row("a balance", "id,v\nOpening balance,7\nHall,10\nGym,20\nLab,45\n", "");
        row("footnotes", "id,v\nP1,10\nP2,20\nP3,45\n(2) Estimated\n", "");
        row("a trial", "id,v\nAsh,10\nElm,20\nOak,45\nTrial mean,25\nLSD (5%),3\nCV %,8\n", "");
        row("a rule", "id,n,v\n---,---,---\nP1,1,10\nP2,2,20\nP3,3,45\n", "");
        row("pages", "Spend,,Page 1\nid,n,v\nP1,a,10\nP2,b,20\nSpend,,Page 2\nid,n,v\nP3,c,45\n", "");
        row("a logger's title", "TOA5,Weir,CR1000,7\nid,n,v,w\nP1,1,10,5\nP2,2,20,5\nP3,3,45,5\n", "");
        row("a count of rows",
            "id,n,v\nAsh Ltd,a,10\nPrinted 01/04/2025,,Page 1 of 2\nElm,b,20\nOak,c,45\n3 rows selected.\n", "");
        row("sums of pages", "id,v\nAsh,10\nElm,20\nCarried forward,30\nid,v\nBrought forward,30\nOak,45\nTotal,75\n",
            "");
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

    void aLaterRowOfUnitsHoldsForTheRecordsUnderIt()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg\nLead,numeric,,mg/kg");
        const QByteArray top = "Sample,Zinc,Lead\n,mg/kg,mg/kg\n";
        box.ingest("lab", top + "S1,12,1\n,ug/kg,mg/kg\nS2,13000,2\nS3,11000,3\n,mg/kg,mg/kg\nS4,9,4\n");
        box.ingest("lab", top + "S5,8,5\nS6,7,6\n");
        box.ingest("lab", top + "S7,6,7\n\n,mg/kg,ug/kg\nS8,5,8000\n");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "12 / 13 / 11 / 9 / 8 / 7 / 6 / 5");
        QCOMPARE(box.sketch("gold", {"Lead"}), "1 / 2 / 3 / 4 / 5 / 6 / 7 / 8");
        QCOMPARE(causesIn(box), "");
        QCOMPARE(box.sketch("drift", {"kind"}), "");
    }

    void aLaterRowOfUnitsHoldsInItsBlock()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg");
        box.ingest("lab", "Site: A\nSample,Zinc,Lead\n,mg/kg,mg/kg\nS1,12,1\nS2,14,2\n\n"
                          "Site: B\nSample,Zinc,Lead\n,ug/kg,ug/kg\nS3,13000,1\nS4,9000,2\n,mg/kg,mg/kg\nS5,7,3\n");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "12 / 14 / 13 / 9 / 7");
    }

    void aNamedRowOfCurrenciesIsARecord()
    {
        Sandbox box;
        box.ingest("lab", "Account,B1,B2\nIdentifier,1898,1194\nCurrency,USD,EUR\nMultiplier,100,100\n");
        QCOMPARE(box.snapshot()->bronze().table(0).recordCount, 3);
    }

    void aLaterRowOfUnitsWithAGapIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "Sample,,true\nZinc,numeric,,mg/kg\nLead,numeric,,mg/kg");
        box.ingest("lab", "Sample,Zinc,Lead\n,mg/kg,mg/kg\nS1,12,1\nS2,14,2\n,ug/kg,\nS3,13000,3\n");
        QCOMPARE(causesIn(box), "unit_missing");
    }
};

QTEST_GUILESS_MAIN(SaidRowsTest)
#include "said_rows_test.moc"
