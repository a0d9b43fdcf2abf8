#include "core/load/catalog_table.h"
#include "core/load/templates.h"
#include "core/query/tables.h"
#include "core/view/review.h"
#include "core/write/csv.h"
#include "tests/support/sandbox.h"

#include <QBuffer>

using namespace cupel;
using namespace cupel::test;

class LoadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void updatesOnlyTheColumnsThatTheFileHas()
    {
        Sandbox box;
        VERIFY_OK(box.load("columns", "canonical_column_id,canonical_column_name,data_type,max\nc1,ph,numeric,14\n"));
        const Report report = must(box.load(
            "columns",
            "Our columns\n\n Canonical Column ID ;CANONICAL_COLUMN_NAME;Min;owner\nc1;soil_ph;0,5;x\n;total;;\n"));
        QCOMPARE(box.sketch("columns", {"canonical_column_id", "canonical_column_name", "data_type", "min", "max"}),
                 "c1,soil_ph,numeric,0.5,14 / total,total,string,,");
        VERIFY_CONTAINS(report.notices.join(' '), "no such column: owner");
    }

    void isAllOrNothing_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const QString mappings = "vendor_id,vendor_column_name,canonical_column_id\nnew,a,ph\n";
        QTest::newRow("type") << "columns"
                              << "canonical_column_name,data_type\na,date\nb,float"
                              << "columns.csv, cell B3: “float” is not a choice for data_type";
        QTest::newRow("flag") << "columns"
                              << "canonical_column_name,is_key\na,perhaps"
                              << "cell B2";
        QTest::newRow("bound") << "columns"
                               << "canonical_column_name,data_type,min\na,numeric,low"
                               << "row 2: “low”";
        QTest::newRow("range") << "columns"
                               << "canonical_column_name,data_type,min,max\na,numeric,9,1"
                               << "above its max";
        QTest::newRow("twice") << "columns"
                               << "canonical_column_name\na\nA"
                               << "row 3: “A” is in the file twice";
        QTest::newRow("name taken") << "columns"
                                    << "canonical_column_id,canonical_column_name\nc9,PH"
                                    << "already a canonical column named “ph”";
        QTest::newRow("no name column") << "columns"
                                        << "name\na"
                                        << "no column canonical_column_name";
        QTest::newRow("unknown column") << "mappings" << mappings + "new,b,zinc"
                                        << "cell C3: There is no canonical column “zinc”";
        QTest::newRow("ignored and mapped") << "mappings" << mappings + "new,a,"
                                            << "both ignored and mapped";
        QTest::newRow("factor") << "mappings"
                                << "vendor_id,vendor_column_name,canonical_column_id,factor\nnew,a,ph,0"
                                << "A factor of zero";
        QTest::newRow("priority") << "vendors"
                                  << "vendor_id,priority\na,1\nb,high"
                                  << "cell B3";
        QTest::newRow("date order") << "vendors"
                                    << "vendor_id,date_order\na,dd/mm"
                                    << "Use one of: dmy, mdy, ymd";
    }

    void isAllOrNothing()
    {
        QFETCH(QString, table);
        QFETCH(QString, text);
        QFETCH(QString, message);
        Sandbox box;
        box.define("canonical_column_name\nph\n");
        const QString before = box.sketch("columns") + box.sketch("vendors") + box.sketch("mappings");
        VERIFY_CONTAINS(errorOf(box.load(table, text.toUtf8())), message);
        box.reopen();
        QCOMPARE(box.sketch("columns") + box.sketch("vendors") + box.sketch("mappings"), before);
    }

    void anExportLoadsBackAsItWas()
    {
        Sandbox from;
        from.define("canonical_column_name,data_type,min,description\n=sum,numeric,-5,\"a \"\"b\"\",\nc\"\n'@x\n",
                    {"-lab"});
        VERIFY_OK(from.load("vendors", "vendor_id,priority,decimal_mark,thousands_mark\n-lab,-2,\",\", \n"));
        VERIFY_OK(from.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,notes\n-lab, +junk ,,why\n"));
        for (const auto& [table, text] : QList<std::pair<QString, QByteArray>>{
                 {"reference_values", "reference,key,field,value\nsites,007,name,=x\n"},
                 {"mappings", "vendor_id,vendor_column_name,canonical_column_id,split_on,split_part,offset\n-lab,=sum,="
                              "sum, - ,2,-1\n"},
                 {"datasets", "dataset,duplicates,retention_days\nmain,Keep All,30\n"},
                 {"rules",
                  "canonical_column_id,rule,argument,severity\n=sum,min,-3,warning\n,key,,\n=sum,lookup,sites,\n"},
                 {"filters", "vendor_column_name,test,argument\nTYPE,is_not,N\n"},
                 {"value_maps", "canonical_column_id,from_value,to_value\n=sum,-,\n"},
                 {"defaults", "vendor_id,canonical_column_id,value,is_constant\n-lab,=sum,-1,yes\n"},
                 {"vocabulary", "kind,term,spellings\nword,letter of intent,LOI\n"},
                 {"dismissals", "vendor_id,vendor_column_name,canonical_column_id\n-lab,x,=sum\n"},
                 {"row_rules", "name,formula\n-a,-1 < 0\n"},
                 {"summaries", "name,columns,by_vendor\ns,=sum,yes\n"},
                 {"queries", "name,sql\nq,\"-- two\nSELECT 1, 2\"\n"},
                 {"query_tests", "query_name,test,columns,accepted_values\nq,accepted_values,1,-1|1\n"},
                 {"columns", "canonical_column_name,column_category,data_type\nzn,measurement,numeric\nrun,result_"
                             "detail,string\n"},
                 {"objectives",
                  "canonical_column_id,check,test,from,frequency\nzn,spike,75-125%,-1,5%\n,lab_blank,<= 1\n"},
                 {"standards", "standard,canonical_column_id,min,max\n=law,zn,-1,-2 * zn\n"},
                 {"detail_uses", "canonical_column_id,use\nrun,batch\n"},
                 {"result_details", "canonical_column_id,detail,value\nzn,run,=1\n"},
                 {"outputs", "output,table,heading,constant\no,gold,=h,-1\n"},
                 {"flags", "vendor_id,flag,meaning\n-lab,+,above\n"},
                 {"encodings", "vendor_id,encoding\n-lab,windows-1252\n"},
                 {"unit_factors", "canonical_column_id,unit,factor,to_unit\n=sum,cmol/kg,200.4,ppm\n"}})
            VERIFY_OK(from.load(table, text));
        Sandbox to;
        for (const CatalogTable& kind : catalogTables()) {
            const QString& table = kind.name;
            Job job;
            QBuffer csv;
            csv.open(QIODevice::WriteOnly);
            VERIFY_OK(writeCsv(*must(Tables(from.project(), from.snapshot(), job).named(table)).listing, {}, csv, job));
            QVERIFY(must(to.load(table, csv.data())).notices.isEmpty());
            QStringList headings = kind.headings();
            headings.removeOne("mapped_at");
            QVERIFY(from.table(table).size() > 1);
            QCOMPARE(to.sketch(table, headings), from.sketch(table, headings));
            QVERIFY(must(to.load(table, csv.data())).name.isEmpty());
        }
        QCOMPARE(to.sketch("vendors", {"vendor_id", "priority", "thousands_mark"}), "-lab,-2, ");
    }

    void theRowsOfAnAttributeReplaceItsMappings()
    {
        Sandbox box;
        box.define("canonical_column_name\na\nb\n");
        VERIFY_OK(
            box.load("mappings", R"([{"vendor_id": "LAB", "vendor_column_name": "a", "canonical_column_id": "b"}])"));
        QCOMPARE(box.sketch("mappings", {"vendor_id", "vendor_column_name", "canonical_column_id"}),
                 "lab,b,b / lab,a,b");
    }

    void createsColumnsFromAFile()
    {
        Sandbox box;
        box.ingest("lab", "Part No,Price (€),Sent,OM "
                          "%,OM,Note,note,Unused\n007,\"1,5\",20250304,3%,1,wet,x,\n12,2,20250305,4%,2,5,y,\n");
        const SnapshotPtr snapshot = box.snapshot();
        VERIFY_OK(box.project().apply(
            [&](Edit& edit) { return createColumns(edit, snapshot->bronze(), reviewOf(*snapshot, {0}).unmapped); }));
        QCOMPARE(box.sketch("columns", {"canonical_column_name", "data_type", "unit"}),
                 "part_no,string, / price,numeric,€ / sent,date, / om_pct,numeric,% / om,numeric, / note,string, / "
                 "note_2,string,");
        QCOMPARE(box.table("gold")[1].join(','), "007,1.5,2025-03-04,3,1,wet,x");
    }

    void createsOneColumnForTheSpellingsOfALongTablesName()
    {
        Sandbox box;
        box.ingest("lab", "id,test,result\nS1,Zinc,1\nS2,ZINC,2\nS3,Zinc.,3\nS4,Co,4\nS4,CO,5\n",
                   "--long-name test --long-value result");
        const SnapshotPtr snapshot = box.snapshot();
        VERIFY_OK(box.project().apply(
            [&](Edit& edit) { return createColumns(edit, snapshot->bronze(), reviewOf(*snapshot, {0}).unmapped); }));
        QCOMPARE(box.sketch("gold", {"id", "zinc", "co", "co_2"}), "S1,1,, / S2,2,, / S3,3,, / S4,,4, / S4,,,5");
    }

    void startsFromATemplate()
    {
        Sandbox box;
        QCOMPARE(must(createProject(box.path("soil.cupel"), "soil"))->catalog()->columnsOf(mainDataset).front()->name,
                 "sample_barcode");
        VERIFY_CONTAINS(errorOf(createProject(box.path("x.cupel"), "moon")), "The templates are: payments, soil");
        QVERIFY(!QFile::exists(box.path("x.cupel")));
    }
};

QTEST_GUILESS_MAIN(LoadTest)
#include "load_test.moc"
