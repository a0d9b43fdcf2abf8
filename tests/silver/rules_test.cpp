#include "core/load/load.h"
#include "core/view/review.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QStringList place{"severity", "rule", "cell"};
const QByteArray sampleColumns =
    "canonical_column_name,data_type,is_key,min,max,required,unit\nid,,true\nph,numeric,,0,14\nzn,numeric,,,,,mg/kg\n";

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMappingCoversItsOtherSpellings_data()
    {
        QTest::addColumn<QString>("mappings");
        QTest::addColumn<QString>("header");
        QTest::addColumn<QString>("columns");
        QTest::newRow("case and spaces") << "soil_ph,a"
                                         << " SOIL - Ph ,x"
                                         << "a / ";
        QTest::newRow("Unicode form") << "caf\u00e9,a"
                                      << "cafe\u0301,x"
                                      << "a / ";
        QTest::newRow("no typos") << "soil_ph,a"
                                  << "soil_p,soil.ph"
                                  << " / ";
        QTest::newRow("its own mapping first") << "ph,a\nlab,PH,b"
                                               << "PH,x"
                                               << "b / ";
        QTest::newRow("mappings that disagree") << "ph,a\nlab,PH,b"
                                                << "Ph,x"
                                                << " / ";
        QTest::newRow("twins in a table") << "Co,a"
                                          << "CO,Co"
                                          << " / a";
        QTest::newRow("a made-up name") << "n1,a"
                                        << "n,n"
                                        << " / ";
        QTest::newRow("one attribute, two columns") << "x,a\nlab,x,b"
                                                    << "x,y"
                                                    << "a / b / ";
    }

    void aMappingCoversItsOtherSpellings()
    {
        QFETCH(QString, mappings);
        QFETCH(QString, header);
        Sandbox box;
        VERIFY_OK(box.load("columns", "canonical_column_name\na\nb\n"));
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + mappings.toUtf8()));
        box.ingest("lab", header.toUtf8() + "\n1,2\n");
        QTEST(box.sketch("silver", {"canonical_column_name"}), "columns");
    }

    void aFatalFindingQuarantinesItsRecord()
    {
        Sandbox box;
        box.define(sampleColumns);
        box.ingest("lab",
                   "id,ph,zn\nS1,14.0,1\nS2,14.000000000000000001,2\nS3,-1,3\nS4,six,4\n,7,5\nS6,<20,6\nS7,>20,7\n");
        QCOMPARE(box.sketch("gold"), "id,ph,zn / S1,14.0,1 / S6,<20,6");
        QCOMPARE(box.sketch("findings", place),
                 "fatal,key,A6 / fatal,type,B5 / fatal,min,B4 / fatal,max,B3 / fatal,max,B8");
        QCOMPARE(box.sketch("records", {"zn", "sys_dq_status"}), "1,0 / 2,2 / 3,2 / 4,2 / 5,2 / 6,0 / 7,2");
        VERIFY_CONTAINS(box.sketch("silver", {"lab_provided_value", "value", "sys_dq_status", "sys_dq_messages"}),
                        "six,,2,“six” is not a number");
        const SnapshotPtr snapshot = box.snapshot();
        QCOMPARE(reviewOf(*snapshot, snapshot->silver->scope).describeRecords(), "7 records: 2 valid, 5 quarantined");
    }

    void requiredAndDateRange()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,required,min\nid,\nday,date,yes,1 Jan 2025\n");
        box.ingest("lab", "id,day\nS1,2025-01-01\nS2,N/A\nS3,2024-12-31\n");
        box.ingest("lab", "id,other\nS4,1\nS5,2\n");
        QCOMPARE(box.sketch("gold"), "id,day / S1,2025-01-01");
        QCOMPARE(box.sketch("findings", place), "fatal,required,B3 / fatal,min,B4 / fatal,required,A1");
    }

    void saysThatRecordsWaitForTheKey()
    {
        Sandbox box;
        box.define(sampleColumns);
        box.ingest("lab", "barcode,ph\nS1,6\nS2,7\n");
        const SnapshotPtr snapshot = box.snapshot();
        QCOMPARE(missingReasons(*snapshot->silver, {0}),
                 QStringList{"2 records wait for the key: map an attribute to id."});
        QCOMPARE(snapshot->gold->rowCount(), 0);
    }

    void theFirstOfTwoAttributesCounts()
    {
        Sandbox box;
        box.define(sampleColumns);
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,acidity,ph\n"));
        box.ingest("lab", "id,ph,acidity\nS1,6.5,6.50\nS2,,7\nS3,5,5.5\n");
        QCOMPARE(box.sketch("gold", {"ph"}), "6.5 / 7 / 5");
        QCOMPARE(box.sketch("findings", place), "warning,second_value,C4");
    }

    void damageToARowIsAFinding()
    {
        Sandbox box;
        box.define("canonical_column_name\nid\nnote\n");
        box.ingest("lab", "id,note,n\nS1,dry,1\nS2,6\" core,2\nS3,\"wet, dark,3\nS4,a,4\nS5,b,5,6\n");
        QCOMPARE(box.sketch("findings", place),
                 "warning,quote,B3 / fatal,quote,B4 / warning,extra_cell,D4 / warning,extra_cell,D6");
        QCOMPARE(box.sketch("gold", {"id"}), "S1 / S2 / S4 / S5");
    }

    void aLostOrGainedDelimiterIsAFinding()
    {
        Sandbox box;
        box.ingest("a", "id,ph,zn,note\nS1,6.5,10,\nS2,7,1,30,\nS3,6,1,\nS4,6,1,\nS5,7.1,30\nS6,6,1,\nS7,6,1,\n");
        box.ingest("b", "id,ph,zn,note\nS1,6.5\nS2,7,1\nS3,6,1,wet\nS4,6,1\n");
        box.ingest("c", "item,text\nA,\"open\nB,fine\nC,3\"\nD,x\n");
        QCOMPARE(box.sketch("findings", {"rule", "file_name", "cell"}),
                 "cell_count,1.csv,D3 / cell_count,1.csv,C6 / quote,3.csv,B2");
    }

    void aLongTableGivesAResultPerRecord()
    {
        Sandbox box;
        const QString folder = dataPath("cases/long-results/");
        VERIFY_OK(box.loadPath("columns", folder + "columns.csv"));
        VERIFY_OK(box.loadPath("mappings", folder + "mappings.csv"));
        box.ingestPaths("delta", {folder + "delta/1.csv"},
                        "--long-name ANALYTE --long-name FRACTION --long-value RESULT --long-unit UNITS --long-flag "
                        "FLAG --long-limit MDL --comment-rows 5,8");
        box.ingestPaths("delta", {folder + "delta/2-revised.csv"});
        QCOMPARE(box.sketch("gold"), "site,zinc_total,zinc_dissolved,nitrate / Weir,71.2,<3.1,0.41 / Bridge,18,,0.99");
        QCOMPARE(box.sketch("findings", place), "");
        VERIFY_CONTAINS(box.sketch("bronze", {"lab_provided_attribute", "lab_provided_value", "cell"}),
                        "FRACTION,D,D3 / Zinc D,0,E3 / FLAG,U ,F3");
        const SnapshotPtr snapshot = box.snapshot();
        const std::vector<BoardEntry> unmapped = reviewOf(*snapshot, snapshot->silver->scope).unmapped;
        QCOMPARE(unmapped.size(), 1U);
        QCOMPARE(unmapped[0].ref.attribute, "TYPE");
    }

    void rules_data()
    {
        QTest::addColumn<QByteArray>("rule");
        QTest::addColumn<QString>("findings");
        QTest::addColumn<QString>("inGold");
        const auto row = [](const char* rule, const char* findings, const char* inGold) {
            QTest::newRow(rule) << QByteArray(rule) << findings << inGold;
        };
        row("code,required,,fatal", "fatal,required,B5", "S1 / S2 / S3");
        row("code,required,,warning", "warning,required,B5", "S1 / S2 / S3 / S4");
        row("ph,max,\"6,5\",warning\nph,max,7,fatal", "warning,max,C3 / warning,max,C4 / warning,max,C5 / fatal,max,C5",
            "S1 / S2 / S3");
        row("code,pattern,[A-Z]\\d,fatal", "fatal,pattern,B3", "S1 / S3 / S4");
        row("ph,accepted_values,6|7.00,fatal", "fatal,accepted_values,C5", "S1 / S2 / S3");
        row("code,unique,,fatal", "fatal,unique,B2 / fatal,unique,B4", "S2 / S4");
        row("ph,unique,,warning", "warning,unique,C3 / warning,unique,C4", "S1 / S2 / S3 / S4");
        row("code,lookup,sites,fatal", "fatal,lookup,B3", "S1 / S3 / S4");
        row("zn,required_column,,warning", "warning,required,A1", "S1 / S2 / S3 / S4");
        row("zn,required_column,,fatal", "fatal,required,A1", "");
    }
    void rules()
    {
        QFETCH(QByteArray, rule);
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nid,,true\ncode,\nph,numeric\nzn,numeric\n");
        VERIFY_OK(box.load("reference_values", "reference,key\nsites,A1\n"));
        VERIFY_OK(box.load("rules", "canonical_column_id,rule,argument,severity\n" + rule));
        box.ingest("lab", "id,code,ph\nS1,A1,6.0\nS2,A12,7\nS3,A1,7.0\nS4,,8\n");
        QTEST(box.sketch("findings", place), "findings");
        QTEST(box.sketch("gold", {"id"}), "inGold");
    }

    void aValueThatIsSentAgainIsStillUnique()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\ncode\n");
        VERIFY_OK(box.load("rules", "canonical_column_id,rule\ncode,unique\n"));
        box.ingest("lab", "id,code\nS1,A\nS2,B\n");
        box.ingest("lab", "id,code\nS1,A\nS2,C\nS3,B\n");
        QCOMPARE(box.sketch("gold"), "id,code / S1,A / S2,C / S3,B");
    }

    void recordsWithoutAKeyStayApartWhenThatIsOnlyAWarning()
    {
        Sandbox box;
        box.define(sampleColumns);
        VERIFY_OK(box.load("rules", "canonical_column_id,rule,severity\n,key,warning\n"));
        box.ingest("lab", "id,ph\nS1,5\n,6\n,7\n");
        QCOMPARE(box.sketch("gold", {"id", "ph"}), "S1,5 / ,6 / ,7");
    }

    void looksUpAnotherDatasetsKey()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\nsite\n");
        const auto loadInto = [&](const QString& dataset, const QString& table, const QByteArray& text) {
            return box.project().apply([&](Edit& edit) {
                return loadTable(edit, {dataset, table, box.write("rows.csv", text)});
            });
        };
        VERIFY_OK(loadInto("sites", "columns", "canonical_column_name,is_key\nsite,true\n"));
        VERIFY_OK(loadInto("sites", "mappings", "vendor_id,vendor_column_name,canonical_column_id\nfield,site,site\n"));
        VERIFY_OK(box.load("rules", "canonical_column_id,rule,argument\nsite,lookup_dataset,sites\n"));
        box.ingest("lab", "id,site\nS1,Weir\nS2,Ford\n");
        QCOMPARE(box.sketch("gold", {"id"}), "");
        Job job;
        VERIFY_OK(box.project().ingest({"field", {box.write("sites.csv", "site,x\nWeir,1\n")}, {}, "sites"}, job));
        QCOMPARE(box.sketch("gold", {"id"}), "S1");
        VERIFY_CONTAINS(
            errorOf(loadInto("sites", "rules", "canonical_column_id,rule,argument\nsite,lookup_dataset,main\n")),
            "wait for the other");
    }

    void aFilterLeavesRecordsOutWithTheirFindings()
    {
        Sandbox box;
        box.define(sampleColumns);
        VERIFY_OK(box.load("filters", "vendor_id,vendor_column_name,canonical_column_id,test,argument,reason\nlab,type,"
                                      ",is_not,n|fd,QC sample\n,,id,matches,^BLK,\n"));
        box.ingest("lab", "id,Type,ph\nS1,N,6\nS1,MS,99\nBLK-1,N,7\nS2,FD,5\n");
        QCOMPARE(box.sketch("gold", {"id", "ph"}), "S1,6 / S2,5");
        QCOMPARE(box.sketch("findings", place), "");
        QCOMPARE(box.sketch("left_out", {"key", "sys_state", "sys_state_reason"}),
                 "S1,filtered,QC sample (type is not n|fd) / BLK-1,filtered,id matches ^BLK");
        box.ingest("lab", "id,kind,ph\nS3,MS,6\n");
        QCOMPARE(box.sketch("findings", {"cause"}), "filter_idle");
    }
};

QTEST_GUILESS_MAIN(RulesTest)
#include "rules_test.moc"
