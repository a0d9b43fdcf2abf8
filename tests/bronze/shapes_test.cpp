#include "core/commands/decisions.h"
#include "core/read/delimited/delimited.h"
#include "tests/support/shapes.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray prices = "Product,Jan 26,Feb 26,Mar 26,Total\nPaper,,,,\nA4,4.1,4.2,4.4,12.7\nA3,7.8,8,8.2,24\n"
                          "Pens,,,,\nBlue,0.4,0.45,0.5,1.35\nRed,0.5,0.5,0.6,1.6\n";
const QByteArray blocks = "Sample: S-1,,Taken: 2025-05-06\nParameter,Result,Units\nCopper,1.3,ug/L\nZinc,8.3,ug/L\n,,\n"
                          "Sample: S-2,,Taken: 2025-05-07\nParameter,Result,Units\nCopper,<1.0,ug/L\nZinc,2,mg/L\n";
const QByteArray ledger = "Paid,Supplier,Purpose,Amount\n2025-11-05,Oak,Ink,120.00\n,,Paper,310.50\n,,Post,44.00\n"
                          "2025-11-12,Elm,Carriage,980.00\n,,Storage,\n";

Cells cellsInFile(const QString& path)
{
    return must(readSheets(delimitedFormat.read, contentsOf(path), {.delimiter = ","})).front().cells;
}

QString records(const Sandbox& box, const QString& fileName = {})
{
    return sketch(recordsOf(box, fileName));
}

QString causes(const Sandbox& box)
{
    return box.sketch("findings", {"cause"});
}

/// From 1, that of the first proposal that gives the records in the file beside it; or 0.
int rankOfRightShape(const QString& path, const QString& wanted)
{
    Sandbox box;
    box.ingestPaths("lab", {path});
    const BronzePtr bronze = box.snapshot()->silver->bronze;
    for (const ShapeChoice& choice : shapesOffered(box)) {
        must(box.project().apply([&](Edit& edit) { return chooseShape(edit, *bronze, 0, choice.proposal); }));
        if (haveSameRecords(recordsOf(box), cellsInFile(wanted)))
            return choice.number;
        must(box.project().step(Direction::Undo));
    }
    return 0;
}

} // namespace

class ShapesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRunOfRecordsWithNoLabelIsNoLabelWrittenOnce()
    {
        QByteArray text = "site,kind,result\n";
        for (int row = 0; row < 70; ++row)
            text += (row < 40 ? "W" + QByteArray::number(row) + ",sample," : QByteArray(",blank,")) +
                    QByteArray::number(row) + ".5\n";
        Sandbox box;
        box.ingest("lab", text);
        QCOMPARE(box.sketch("findings", {"cause"}), "");
    }

    void theFirstProposalGivesTheRecords_data()
    {
        QTest::addColumn<QString>("wanted");
        for (const QFileInfo& file : QDir(dataPath("shapes")).entryInfoList(QDir::Files))
            if (!file.fileName().contains(".want."))
                QTest::newRow(qPrintable(file.fileName()))
                    << (file.baseName().startsWith("web-") ? "web" : file.baseName()) + ".want.csv";
    }

    void theFirstProposalGivesTheRecords()
    {
        QFETCH(const QString, wanted);
        QCOMPARE(rankOfRightShape(dataPath("shapes/") + QTest::currentDataTag(), dataPath("shapes/" + wanted)), 1);
    }

    void mostRealTablesGetTheirShapeFirst()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        std::map<int, int> byRank;
        for (const QFileInfo& file : QDir(publicPath("reshape")).entryInfoList({"*.want.csv"}))
            ++byRank[rankOfRightShape(file.filePath().remove(".want"), file.filePath())];
        qInfo("first %d, second %d, third %d, missed %d", byRank[1], byRank[2], byRank[3], byRank[0] + byRank[4]);
        QVERIFY(byRank[1] >= 22);
    }

    void eachPartGivesItsRecords_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* file, const char* options, const char* expected) {
            QTest::newRow(name) << QByteArray(file) << options << expected;
        };
        row("a label ends with the one to its left", "Farm,Field,pH\nOak,North,6.1\n,,6.2\nElm,,6.3\n,South,6.4\n",
            "--fill-down A:B", "Farm,Field,pH / Oak,North,6.1 / Oak,North,6.2 / Elm,,6.3 / Elm,South,6.4");
        row("an amount is not filled", "Who,Net\nOak,10.50\n,\n,12.25\nElm,\n", "--fill-down A:B",
            "Who,Net / Oak,10.50 / Oak,12.25 / Elm,");
        row("headings on two levels", "Item,Cost\nOffice,\nPaper,\nA4,4\nPens,\nBlue,1\nYard,\nTools,\nRake,9\n",
            "--headings A", "Heading,Heading 2,Item,Cost / Office,Paper,A4,4 / Office,Pens,Blue,1 / Yard,Tools,Rake,9");
        row("groups in one header row", "Code,Apr Budget,Apr Actual,May Budget,May Actual\nRent,5,6,7,8\n", "--shape 1",
            "Code,Month,Budget,Actual / Rent,Apr,5,6 / Rent,May,7,8");
        row("blocks with other months",
            "Site,Jan 2024,Feb 2024\nA,1.1,2.1\nB,4.1,5.2\n\nSite,Jan 2025,Feb 2025\nA,7.1,8.1\nB,1.5,2.5\n",
            "--across B:C",
            "Site,Month,Value / A,Jan 2024,1.1 / A,Feb 2024,2.1 / B,Jan 2024,4.1 / B,Feb 2024,5.2 / A,Jan 2025,7.1 / "
            "A,Feb 2025,8.1 / B,Jan 2025,1.5 / B,Feb 2025,2.5");
        row("blocks with other years",
            "Site,2019,2020,2021\nA,1.1,2.1,3.5\nB,1,2,4\n\nSite,2022,2023,2024\nA,7.1,8.1,9\nB,5,6,7\n", "--shape 1",
            "Site,Year,Value / A,2019,1.1 / A,2020,2.1 / A,2021,3.5 / B,2019,1 / B,2020,2 / B,2021,4 / A,2022,7.1 / "
            "A,2023,8.1 / A,2024,9 / B,2022,5 / B,2023,6 / B,2024,7");
        row("a pivot table", "Item,Sum\nOffice,30\nInk,10\nPaper,20\nYard,12\nRake,5\nSpade,7\nGrand Total,42\n",
            "--shape 1", "Heading,Item,Sum / Office,Ink,10 / Office,Paper,20 / Yard,Rake,5 / Yard,Spade,7");
        row("a label ends at its total",
            "Who,Item,Net\nOak,Ink,10\n,Paper,20\nOak total,,30\nElm,Post,5\n,Van,7\nElm total,,12\n,Fees,3\n",
            "--fill-down A", "Who,Item,Net / Oak,Ink,10 / Oak,Paper,20 / Elm,Post,5 / Elm,Van,7 / ,Fees,3");
        row("a field of one block",
            "Sample: S-1\nTest,Result\npH,6.1\nZn,3\n\nSample: S-2\nNote: damaged\nTest,Result\npH,7.1\nZn,4\n", "",
            "Sample,Note,Test,Result / S-1,,pH,6.1 / S-1,,Zn,3 / S-2,damaged,pH,7.1 / S-2,damaged,Zn,4");
        row("blocks of a web page",
            "<p>Sample: S-1</p><table><tr><th>Test<th>Result<tr><td>pH<td>6.1<tr><td>Zn<td>3</table>"
            "<p>Sample: S-2</p><table><tr><th>Test<th>Result<tr><td>pH<td>7.1<tr><td>Zn<td>4</table>",
            "--format html", "Sample,Test,Result / S-1,pH,6.1 / S-1,Zn,3 / S-2,pH,7.1 / S-2,Zn,4");
        row("a text merged across",
            "<table><tr><th>Well<th>Jan<th>Feb<tr><td>W1<td colspan=2>dry<tr><td>W2<td>2.5<td>2.6</table>",
            "--format html --across B:C", "Well,Month,Value / W1,Jan,dry / W1,Feb,dry / W2,Jan,2.5 / W2,Feb,2.6");
        row("a form without labels", "S-1\n6.1\nS-2\n5.8\n", "--form-rows 2", "Line 1,Line 2 / S-1,6.1 / S-2,5.8");
        row("turned, with dates down the side", "Well,W1,W2\nDepth,5,9\n2024-01-15,3.1,4.1\n2024-02-15,3.3,4.4\n",
            "--transpose --across 3:4",
            "Well,Depth,Date,Value / W1,5,2024-01-15,3.1 / W1,5,2024-02-15,3.3 / W2,9,2024-01-15,4.1 / "
            "W2,9,2024-02-15,4.4");
    }

    void eachPartGivesItsRecords()
    {
        QFETCH(const QByteArray, file);
        QFETCH(const QString, options);
        Sandbox box;
        box.ingest("lab", file, options);
        QTEST(records(box), "expected");
        box.reopen();
        QTEST(records(box), "expected");
    }

    void aTidyTableGetsNoConfidentProposal_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("analytes") << QByteArray("Sample,pH,Zn,Cu,Pb\nS1,6.1,12,14,9\nS2,5.8,15,11,8\nS3,6,9,12,7\n");
        QTest::newRow("flags") << QByteArray("Id,Zn ppm,Zn flag,Cu ppm,Cu flag\nS1,1,U,2,\nS2,3,,4,J\nS3,5,,6,\n");
        QTest::newRow("sparse remarks") << QByteArray("Id,pH,Remark\nS1,6.1,wet\nS2,5.8,\nS3,6,\nS4,7,odd\nS5,7,\n");
        QTest::newRow("numbered names") << QByteArray(
            "Id,PM10,PM2.5,NO2,O3\nA,12,7,30,41\nB,15,9,28,44\nC,9,4,22,50\n");
    }

    void aTidyTableGetsNoConfidentProposal()
    {
        QFETCH(const QByteArray, file);
        Sandbox box;
        box.ingest("lab", file);
        for (const ShapeChoice& choice : shapesOffered(box))
            QVERIFY2(!choice.proposal.isConfident, qPrintable(choice.proposal.summary));
        QCOMPARE(causes(box), "");
    }

    void aLikelyShapeWarnsUntilItIsChosenOrDeclined()
    {
        Sandbox box;
        box.ingest("lab", ledger);
        box.ingest("lab", QByteArray(ledger).replace("2025-11", "2025-12"));
        QCOMPARE(causes(box), "shape / shape");
        VERIFY_CONTAINS(records(box, "1.csv"), " / ,,Paper,310.50");
        VERIFY_OK(answer(box, "1 more like it", "Yes"));
        QCOMPARE(causes(box), "");
        VERIFY_CONTAINS(records(box, "2.csv"), "2025-12-05,Oak,Paper,310.50");
        VERIFY_OK(box.project().step(Direction::Undo));
        VERIFY_OK(answer(box, "Is that how to read it?", "No"));
        box.ingest("lab", QByteArray(ledger).replace("2025-11", "2026-01"));
        QCOMPARE(causes(box), "");
        VERIFY_CONTAINS(records(box, "3.csv"), " / ,,Paper,310.50");
    }

    void eachBlockHasItsOwnFieldsUnasked()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nSample,,true\nTaken,date\nCopper,numeric,,ug/L\n"
                   "Zinc,numeric,,ug/L\n");
        box.ingest("lab", blocks, "--above Sample --long-name Parameter --long-value Result --long-unit Units");
        QCOMPARE(box.sketch("gold", {"Sample", "Taken", "Zinc"}), "S-1,2025-05-06,8.3 / S-2,2025-05-07,2000");
        VERIFY_CONTAINS(box.lineage("Taken", "S-2"), "C6");
        VERIFY_CONTAINS(box.lineage("Zinc", "S-2"), "B9");
    }

    void eachBlockHasItsOwnUnits()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nId,,true\nSite\nZinc,numeric,,mg/kg\n");
        box.ingest("lab",
                   "Site: North,\nId,Zinc\n,mg/kg\nN1,12\nN2,13\n,\nSite: South,\nId,Zinc\n,g/kg\nS1,0.5\nS2,0.6\n");
        QCOMPARE(box.sketch("gold", {"Id", "Site", "Zinc"}), "N1,North,12 / N2,North,13 / S1,South,500 / S2,South,600");
    }

    void aUnitInAHeaderAcrossIsConverted()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nWell\nYear\nValue,numeric,,m\n");
        box.ingest("lab", "Well,2023 (m),2024 (cm),2025 (m)\nW1,3,250,4\n", "--across B:D");
        QCOMPARE(box.sketch("gold", {"Year", "Value"}), "2023,3 / 2024,2.5 / 2025,4");
    }

    void aLongTableHasTheUnitInTheHeaderOfItsResults()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nSample,,true\nZinc,numeric,,ug/L\n");
        box.ingest("lab", "Sample,Analyte,Result (mg/L)\nS1,Zinc,2\nS2,Zinc,3\n",
                   "--long-name Analyte --long-value Result (mg/L)");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "2000 / 3000");
    }

    void samplesAcrossCombineWithTheLongLayout()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nDate,date,true\nZinc,numeric,,ug/L\npH,numeric\n");
        box.ingest("lab", "Analyte,Unit,2025-01-05,2025-02-05\nZinc,mg/L,0.2,0.3\npH,,6.5,7\n",
                   "--across C:D --long-name Analyte --long-value Value --long-unit Unit");
        QCOMPARE(box.sketch("gold", {"Date", "Zinc", "pH"}), "2025-01-05,200,6.5 / 2025-02-05,300,7");
        VERIFY_CONTAINS(box.lineage("Zinc", "2025-02-05"), "D2");
    }

    void aTotalColumnIsLeftOutAndChecked()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nValue,numeric\n");
        box.ingest("lab", prices, "--shape 1");
        QVERIFY(!records(box).contains("12.7"));
        QCOMPARE(causes(box), "");
        box.ingest("lab", QByteArray(prices).replace(",24\n", ",25\n").replace("26", "27"));
        QCOMPARE(box.sketch("findings", {"file_name", "cell"}), "2.csv,E4");
    }

    void correctingASharedCellCorrectsAllThatItCovers_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("cell");
        QTest::addColumn<int>("covered");
        QTest::newRow("label") << ledger << "Supplier"
                               << "B2" << 3;
        QTest::newRow("heading") << prices << "Heading"
                                 << "A5" << 6;
        QTest::newRow("header") << prices << "Month"
                                << "C1" << 4;
        QTest::newRow("beside values") << prices << "Product"
                                       << "A3" << 3;
        QTest::newRow("field") << blocks << "Sample"
                               << "A6" << 2;
    }

    void correctingASharedCellCorrectsAllThatItCovers()
    {
        QFETCH(const QByteArray, file);
        QFETCH(const QString, column);
        QFETCH(const QString, cell);
        Sandbox box;
        box.define("canonical_column_name\n" + column.toUtf8() + '\n');
        box.ingest("lab", file, "--shape 1");
        const QString before = records(box);
        VERIFY_OK(box.decideAt("1.csv!" + cell, [](Edit& edit, const Snapshot& now, const Subject& subject) {
            return correctCell(edit, *now.silver, subject, "Mended", "typo");
        }));
        box.reopen();
        QTEST(static_cast<int>(box.sketch("gold", {column}).count("Mended")), "covered");
        QCOMPARE(records(box), before);
        VERIFY_OK(box.project().step(Direction::Undo));
        QVERIFY(!box.sketch("gold", {column}).contains("Mended"));
    }

    void deletingARecordAcrossKeepsTheRestOfItsRow()
    {
        Sandbox box;
        box.define("canonical_column_name\nProduct\nMonth\n");
        box.ingest("lab", "Product,Jan 26,Feb 26,Mar 26\nA4,4.1,4.2,4.4\n", "--across B:D");
        VERIFY_OK(box.decideAt("1.csv!C2", [](Edit& edit, const Snapshot& now, const Subject& subject) {
            return deleteRecord(edit, *now.silver, subject, "withdrawn");
        }));
        box.reopen();
        QCOMPARE(box.sketch("gold", {"Product", "Month"}), "A4,Jan 26 / A4,Mar 26");
    }

    void theNextFileFitsWithMore_data()
    {
        QTest::addColumn<QByteArray>("first");
        QTest::addColumn<QByteArray>("next");
        QTest::addColumn<QString>("lastRecord");
        QTest::newRow("month and section")
            << prices
            << QByteArray(
                   "Prices\n\nProduct,Jan 26,Feb 26,Mar 26,Apr 26,Total\nPaper\nA4,1,2,3,4,10\nInk\nCyan,5,6,7,8,26\n")
            << "Ink,Cyan,Apr 26,8";
        QTest::newRow("other months") << prices << QByteArray("Product,Apr 26,May 26,Total\nInk\nCyan,5,6,11\n")
                                      << "Ink,Cyan,May 26,6";
        QTest::newRow("block") << blocks
                               << blocks + ",,\nSample: S-3,,Taken: 2025-06-01\nParameter,Result,Units\nLead,4,ug/L\n"
                               << "S-3,2025-06-01,Lead,4,ug/L";
        QTest::newRow("one block") << blocks
                                   << QByteArray(
                                          "Sample: S-9,,Taken: 2025-06-01\nParameter,Result,Units\nLead,4,ug/L\n")
                                   << "S-9,2025-06-01,Lead,4,ug/L";
        QTest::newRow("moved labels") << ledger
                                      << QByteArray("Ref,Paid,Supplier,Purpose,Amount\nR1,2025-12-01,Ash,Ink,1.00\n"
                                                    "R2,,,Tape,2.00\n")
                                      << "R2,2025-12-01,Ash,Tape,2.00";
        QTest::newRow("round") << QByteArray("Sample,S-1\npH,6.1\nZinc,12\nSample,S-2\npH,5.8\nZinc,15\n")
                               << QByteArray("Sample,S-7\npH,7\nZinc,3\n") << "S-7,7,3";
    }

    void theNextFileFitsWithMore()
    {
        QFETCH(const QByteArray, first);
        QFETCH(const QByteArray, next);
        Sandbox box;
        box.ingest("lab", first, "--shape 1");
        box.reopen();
        box.ingest("lab", next);
        QTEST(recordsOf(box, "2.csv").back().join(','), "lastRecord");
        QCOMPARE(box.table("feeds").size(), 2);
        QVERIFY2(!causes(box).contains("shape"), qPrintable(causes(box)));
    }

    void pointingBuildsAShapeAndTakesItBack()
    {
        Sandbox box;
        box.ingest("lab", "Item,Kind,North,South\nPaper,,,\nA4,plain,4,5\n,ruled,6,7\nPens,,,\nBlue,fine,1,2\n",
                   "--as-it-is --header-rows 1");
        VERIFY_OK(point(box, Pointing::Heading, "A2:A2"));
        VERIFY_OK(point(box, Pointing::Labels, "A3:A4"));
        const QString filled =
            "Heading,Item,Kind,North,South / Paper,A4,plain,4,5 / Paper,A4,ruled,6,7 / Pens,Blue,fine,1,2";
        QCOMPARE(records(box), filled);
        VERIFY_OK(point(box, Pointing::Values, "C1:D1"));
        VERIFY_CONTAINS(records(box), "Paper,A4,ruled,South,7 / Pens,Blue,fine,North,1");
        VERIFY_OK(point(box, Pointing::Values, "C1:D1"));
        QCOMPARE(records(box), filled);
    }

    void tablesOfOneSheetEachHaveTheirOwnField()
    {
        Sandbox box;
        box.define("canonical_column_name\nSite\nWell\npH\n");
        box.ingest("lab", "Site: North\nWell,pH\nW1,6.1\nW2,6.2\n\nSite: South\nWell,pH,Zinc\nW1,7.1,3\nW2,7.2,4\n");
        QCOMPARE(box.sketch("gold", {"Site", "Well", "pH"}),
                 "North,W1,6.1 / North,W2,6.2 / South,W1,7.1 / South,W2,7.2");
    }

    void aRecordWithNoFiguresIsNoHeadingUnasked()
    {
        Sandbox box;
        box.define("canonical_column_name\nHeading\nDish\n");
        box.ingest("lab", "Dish,Price\nSTARTERS,\nSoup,4\nMAINS,\nPie,9\nStew,\nFish,12\nPUDDINGS,\nTart,5\n",
                   "--headings A");
        QCOMPARE(causes(box), "shape_misfit");
        VERIFY_OK(answer(box, "Stew", "A record"));
        VERIFY_CONTAINS(box.sketch("gold", {"Heading", "Dish"}), "MAINS,Stew / MAINS,Fish");
        QCOMPARE(causes(box), "");
    }

    void anAmountMergedAcrossIsAskedAbout()
    {
        Sandbox box;
        box.define("canonical_column_name\nWell\nValue\n");
        box.ingest("lab",
                   "<table><tr><th>Well<th>Jan<th>Feb<tr><td>W1<td colspan=2>4.5<tr><td>W2<td>2.5<td>2.6</table>",
                   "--format html --across B:C");
        QCOMPARE(box.sketch("findings", {"cause", "cell"}), "shape_misfit,B2");
    }

    void pointingAtAmountsIsRefused()
    {
        Sandbox box;
        box.ingest("lab", ledger);
        VERIFY_CONTAINS(errorOf(point(box, Pointing::Labels, "D2:D6")), "Amounts are never filled down");
    }
};

QTEST_GUILESS_MAIN(ShapesTest)
#include "shapes_test.moc"
