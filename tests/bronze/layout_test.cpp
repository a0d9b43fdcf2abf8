#include "core/bronze/deliveries.h"
#include "core/bronze/sheet_listing.h"
#include "core/bronze/table_builder.h"
#include "core/read/layout/fields.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

/// Each table of the file, joined by " // ".
QString tablesIn(const QByteArray& bytes, const QString& options = {})
{
    const auto store = std::make_shared<ChunkStore>();
    const Result<FileReading> reading = readFile(*store, {"f.csv", openerOf(bytes), flags(options)}, Job());
    if (!reading)
        return reading.error().text();
    QStringList tables;
    for (const FoundTable& found : reading->tables)
        if (!found.isPassedOver)
            tables << sketch(cellsOf(*tableListing(store, found.table)));
    return tables.join(" // ");
}

QByteArray lines(const QString& text)
{
    return text.toUtf8().replace(" / ", "\n");
}

} // namespace

class LayoutTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsTheHeaderUnderTitlesAtAnyWidth_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QString>("table");
        const QStringList titles{"Soil report for March / ",
                                 "Soil report for March /  / ",
                                 " /  / ",
                                 "Alder Labs report / Generated:,2025-04-02 /  / ",
                                 "# exported by the lab, 2025 / # / ",
                                 "Client,Farm Co / Date,2025-04-02 / Samples,3 /  / "};
        const QStringList tables{"ph / 6.5 / 7.1", "id,ph / S1,6.5 / S2,7.1",
                                 "id,ph,zn,cu,fe / S1,6.5,1,2,3 / S2,7.1,4,5,6",
                                 "name,town,crop / Ada,Ely,wheat / Bo,Rye,oats"};
        for (int i = 0; i < titles.size(); ++i)
            for (int j = 0; j < tables.size(); ++j)
                if (j > 0 || !titles[i].contains(','))
                    QTest::addRow("title %d, table %d", i, j) << titles[i] << tables[j];
    }

    void findsTheHeaderUnderTitlesAtAnyWidth()
    {
        QFETCH(QString, title);
        QFETCH(QString, table);
        QCOMPARE(tablesIn(lines(title + table)), table);
    }

    void leavesAFlatTableAlone_data()
    {
        QTest::addColumn<QString>("table");
        QTest::newRow("header only") << "id,ph";
        QTest::newRow("years") << "site,2023,2024 / A,1.5,2.5 / B,3.5,4.5";
        QTest::newRow("depths") << "site,10,20,30 / A,7,5,6 / B,3,4,2";
        QTest::newRow("dates as names") << "site,1/22/20,1/23/20 / North,7,5 / South,3,4";
        QTest::newRow("hash in a name") << "#lab_id,ph / 1,6.5 / 2,7";
        QTest::newRow("first record in words") << "id,ph,zn / S1,pending,lost / S2,7,1 / S3,6,2";
        QTest::newRow("last record only a code") << "id,ph,zn / S1,6,2 / S2,7,1 / S3,,";
        QTest::newRow("last record only a name") << "farm,ph,zn / Long Acre,6,2 / Ely,7,1 / Great Oak Farm,,";
        QTest::newRow("a total that is an analyte") << "analyte,value / Zinc,6 / Lead,7 / Total nitrogen,3";
        QTest::newRow("totals among analytes")
            << "analyte,result / NO3,6.5 / NH4,3 / PO4,1 / Total N,0.2 / Total P,0.1";
        QTest::newRow("a last name of two words") << "name,phone,email / Ann,123,a@x.org / Mary Jane,,";
        QTest::newRow("records that start with comment") << "action,user,time / comment,ann,10:00 / like,cy,10:06";
        QTest::newRow("a firm called Total") << "code,name,amt / 101,,5 / 102,,6 / ,Total Gas Ltd,7";
        QTest::newRow("a last record with a colon") << "question,answer / How old,5 / Other:,dog";
        QTest::newRow("a repeated name over words") << "name,result,other / Ann,pos,neg / Bob,70,180 / Cy,80,170";
        QTest::newRow("one column, first a word") << "order number / pending / 1234 / 1235";
        QTest::newRow("one row of serial dates")
            << "task,start,end / A,2024-01-01,2024-02-01 / B,2024-01-01,2024-02-01 / K,45300,45350";
        QTest::newRow("versions") << "host,a,b / web,1.2.3,1.2.4 / db,15.2,15.3 / os,12,13";
        QTest::newRow("wavelengths") << "sample,400.5,401.0,401.5 / A,0.12,0.11,0.13 / B,0.2,0.3,0.1";
        QTest::newRow("sizes") << "size,10,8,6 / A,15,16,17 / B,14,13,12";
        QTest::newRow("sections")
            << "Item,Code,Price / Fruit,, / Fig,A1,1 / Veg,, / Leek,tbd,POA / Kale,B2,3 / Bean,B3,4";
        QTest::newRow("sparse records") << "id,a,b,c,d,e,f / S1,,,,,, / S2,1,2,3,4,5,6";
        QTest::newRow("a row of words among numbers")
            << "region,Q1,Q2,Q3 / North,1,2,3 / South,none,none,none / East,4,5,6";
    }

    void leavesAFlatTableAlone()
    {
        QFETCH(QString, table);
        QCOMPARE(tablesIn(lines(table)), table);
    }

    void proposesALayout_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("tables");
        QTest::newRow("phantom, repeated, unnamed, beyond") << "a,,n,n,,n_1, / 1,,2,3,4,5,,6"
                                                            << "a,n,n_2,_c4,n_1,_c7 / 1,2,3,4,5,6";
        QTest::newRow("an unnamed index") << ",Origin,Price / Apple,Spain,POA / Pear,Italy,2 / Kale,Kent,3"
                                          << "_c0,Origin,Price / Apple,Spain,POA / Pear,Italy,2 / Kale,Kent,3";
        QTest::newRow("blank rows before words")
            << "Item,Origin,Price /  / Fig,Spain,POA / Pear,Italy,2 /  / Leek,Wales,POA / Kale,Kent,3"
            << "Item,Origin,Price / Fig,Spain,POA / Pear,Italy,2 / Leek,Wales,POA / Kale,Kent,3";
        QTest::newRow("no header, years") << "Ann,1985,Paris / Bob,1990,Rome"
                                          << "_c0,_c1,_c2 / Ann,1985,Paris / Bob,1990,Rome";
        QTest::newRow("no header, non-detects") << "S1,ND,ND / S2,5,6"
                                                << "_c0,_c1,_c2 / S1,ND,ND / S2,5,6";
        QTest::newRow("totals of groups") << "a,b,n / x,p,1 / Total,,1 / y,q,2 / Total,,2"
                                          << "a,b,n / x,p,1 / y,q,2";
        QTest::newRow("the end-of-file mark of DOS") << "id,ph / S1,6 / \x1a"
                                                     << "id,ph / S1,6";
        QTest::newRow("blank rows") << "a,b /  / 1,2 / , /   ,  / 3,4"
                                    << "a,b / 1,2 / 3,4";
        QTest::newRow("no header") << "S1,6.5,2025-01-02 / S2,7.1,2025-01-03"
                                   << "_c0,_c1,_c2 / S1,6.5,2025-01-02 / S2,7.1,2025-01-03";
        QTest::newRow("units") << "id,ph,zn / ,-,mg/kg / S1,6,2"
                               << "id,ph,zn / S1,6,2";
        QTest::newRow("units that are all dashes") << "id,ph,n / ,-,- / S1,6,2"
                                                   << "id,ph,n / S1,6,2";
        QTest::newRow("groups that are not needed") << ",Metals,, / id,zn,cu,ph / S1,1,2,3"
                                                    << "id,zn,cu,ph / S1,1,2,3";
        QTest::newRow("groups that are needed") << ",Spring,,Fall, / id,N,P,N,P / S1,1,2,3,4"
                                                << "id,Spring N,Spring P,Fall N,Fall P / S1,1,2,3,4";
        QTest::newRow("names under names")
            << "Sample,Zinc,,Lead, / ,total,free,total,free / S1,1,2,3,4 / S2,5,6,7,8"
            << "Sample,Zinc total,Zinc free,Lead total,Lead free / S1,1,2,3,4 / S2,5,6,7,8";
        QTest::newRow("comments") << "id,ph / COMMENT,by Ada / S1,6 / # rerun below / S2,7"
                                  << "id,ph / S1,6 / S2,7";
        QTest::newRow("comments at the end")
            << "id,ph,zn / 1,6,2 / 2,7,3 / 3,5,1 / COMMENT,1. Dried at 40 C,by Ada / COMMENT,,"
            << "id,ph,zn / 1,6,2 / 2,7,3 / 3,5,1";
        QTest::newRow("totals and notes") << "id,zn / S1,6 / S2,7 / Total,13 /  / Results relate only to the samples."
                                          << "id,zn / S1,6 / S2,7";
        QTest::newRow("header again") << "id,zn / S1,6 / id,zn / S2,7"
                                      << "id,zn / S1,6 / S2,7";
        QTest::newRow("two tables") << "id,ph,zn / S1,6,1 / S2,7,2 /  / Quality control / blank,result / B1,0.1"
                                    << "id,ph,zn / S1,6,1 / S2,7,2 // blank,result / B1,0.1";
        QTest::newRow("two tables with no gap") << "id,ph,zn / S1,6,1 / id,ph,zn,cu / S2,7,2,3"
                                                << "id,ph,zn / S1,6,1 // id,ph,zn,cu / S2,7,2,3";
        QTest::newRow("samples across") << "Report 7 / Sample,S1,S2 / Date,2025-01-02,2025-01-03 / pH,6.5,7"
                                        << "Sample,Date,pH / S1,2025-01-02,6.5 / S2,2025-01-03,7";
    }

    void proposesALayout()
    {
        QFETCH(QString, file);
        QTEST(tablesIn(lines(file)), "tables");
    }

    void followsTheOptions_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("tables");
        QTest::newRow("header row") << "--header-row 3 --keep-rows"
                                    << "S1,1,2 / S2,3,4 / Total,4,6";
        QTest::newRow("no header") << "--header-row 0 --skip-rows 2"
                                   << "_c0,_c1,_c2 / S1,1,2 / S2,3,4";
        QTest::newRow("two rows") << "--header-row 2 --header-rows 2"
                                  << "id S1,a 1,b 2 / S2,3,4";
        QTest::newRow("least cells") << "--header-min-cells 3"
                                     << "id,a,b / S1,1,2 / S2,3,4";
        QTest::newRow("range") << "--range B2:C3"
                               << "a,b / 1,2";
        QTest::newRow("unit and comment rows") << "--unit-row 3 --comment-rows 5"
                                               << "id,a,b / S2,3,4";
        QTest::newRow("transposed") << "--transpose --range A2:C4"
                                    << "id,S1,S2 / a,1,3 / b,2,4";
        QTest::newRow("fields") << "--above report no --above Corner=A2 --with-file-name"
                                << "id,a,b,Report No,Corner,_file / S1,1,2,85440,id,f.csv / S2,3,4,85440,id,f.csv";
        QTest::newRow("past the end")
            << "--header-row 9"
            << "f.csv: The header is said to be in row 9, past the end of the table. Check the number (--header-row).";
        QTest::newRow("no such label") << "--above Client"
                                       << "f.csv: No value above the table is labelled “Client”. Check the label, or "
                                          "give a name and a cell, as in “Report=B2”.";
    }

    void followsTheOptions()
    {
        QFETCH(QString, options);
        QTEST(tablesIn(lines("Report No: 85440 / id,a,b / S1,1,2 / S2,3,4 / Total,4,6"), options), "tables");
    }

    void findsAFooterFarFromTheTop()
    {
        QByteArray file = "id,zn\n";
        for (int row = 0; row < 20'000; ++row)
            file += 'S' + QByteArray::number(row) + ",1\n";
        QVERIFY(tablesIn(file + "Total,20000\n\n\n").endsWith(" / S19999,1"));
    }

    void warnsOfWhatLooksLikeARecordAndIsNotTaken()
    {
        Sandbox box;
        box.ingest("a", lines("S0,5,1 / id,ph,zn / S1,6,2"), "--header-row 2");
        box.ingest("b", lines("id,ph,zn / S1,6,2 / S2,7,3 / Standard,8,4"));
        box.ingest("c", lines("id,ph,zn / S1,6,2 / S2,7,3 / Total,13,5 / Mean,6.5,2.5 / Signed by the lab."));
        QCOMPARE(box.sketch("findings", {"severity", "rule", "file_name", "cell"}),
                 "warning,layout,1.csv,A1 / warning,layout,2.csv,A4");
        must(box.project().apply([](Edit& edit) {
            markReviewed(edit, *edit.catalog().find<Delivery>(2));
            return Status();
        }));
        QCOMPARE(box.sketch("findings", {"file_name"}), "1.csv");
    }

    void layoutsAsLaboratoriesSendThem_data()
    {
        QTest::addColumn<QString>("description");
        const auto add = [](const char* file, const char* description) { QTest::newRow(file) << description; };
        add("fields-then-tall-header.csv", "3 records of 5 attributes; header from row 6 to row 7; units in row 8.");
        add("hash-comments-and-formats.txt", "3 records of 5 attributes; header in row 5; units in row 6.");
        add("mostly-empty.csv", "3 records of 12 attributes; header in row 1.");
        add("one-padded-record.csv", "1 record of 9 attributes; header in row 1.");
        add("prose-around.csv", "4 records of 4 attributes; header in row 4; left out: row 9, row 10, row 11.");
        add("stray-words-above.csv", "3 records of 6 attributes; header in row 2.");
        add("units-then-comment.csv", "3 records of 5 attributes; header in row 1; units in row 2; left out: row 3.");
    }

    void layoutsAsLaboratoriesSendThem()
    {
        QFETCH(QString, description);
        Sandbox box;
        const QString path = dataPath(QString("layouts/") + QTest::currentDataTag());
        VERIFY_CONTAINS(box.ingestPaths("lab", {path}).notices.first(), ": " + description);
    }

    void publicFilesNeedNoOptions_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("description");
        const auto add = [](const char* file, const char* description) { QTest::newRow(file) << file << description; };
        add("soil-labs/al-west/sample1.csv", "10 records of 29 attributes; header in row 1");
        add("soil-labs/al-west/sample2.csv", "1 record of 53 attributes; header in row 1");
        add("soil-labs/ward/TOKA2021-22A_RMN_Ward.csv", "18 records of 209 attributes; header in row 1");
        add("soil-labs/ward/TOKA2021-22B_RMN_Ward.csv", "18 records of 208 attributes; header in row 1");
        add("soil-labs/washi/anonymized_washi_subset_long.csv", "1,101 records of 21 attributes; header in row 1");
        add("soil-labs/washi/anonymized_washi_subset_wide.csv", "30 records of 76 attributes; header in row 1");
        add("soil-labs/soiltest/S22-14946-B500.csv", "6 records of 62 attributes; header in row 1");
        add("soil-labs/soiltest/anonymized_soiltest_subset.xlsx", "10 records of 44 attributes; header in row 2");
        add("soil-labs/cquester/cquester_example_data.csv",
            "10 records of 17 attributes; header in row 1; units in row 2");
        add("soil-labs/kuo/kuoexample1.xlsx", "6 records of 33 attributes; header from row 11 to row 13");
        add("soil-labs/uga/SO2223-451.xlsx",
            "30 records of 13 attributes; header in row 1; units in row 2; left out: row 3");
        add("water/waterservices_peaks.txt", "20 records of 13 attributes; header in row 73; units in row 74");
        add("workbooks/readxl/deaths.xlsx", "10 records of 6 attributes; header in row 5");
        add("workbooks/frictionless/multiline-headers.xlsx", "1 record of 4 attributes; header from row 1 to row 5");
    }

    void publicFilesNeedNoOptions()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        QFETCH(QString, file);
        QFETCH(QString, description);
        Sandbox box;
        VERIFY_CONTAINS(box.ingestPaths("lab", {publicPath(file)}).notices.first(), ": " + description);
    }
};

QTEST_GUILESS_MAIN(LayoutTest)
#include "layout_test.moc"
