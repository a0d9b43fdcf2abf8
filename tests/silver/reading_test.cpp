#include "core/view/questions.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray mappingHeader = "vendor_id,vendor_column_name,canonical_column_id,";

/// What gold makes of values split by `|`, with the cause in place of each that is quarantined.
QString outcomeOf(const QByteArray& type, const QByteArray& values, const QList<std::pair<QString, QByteArray>>& tables)
{
    Sandbox box;
    box.define("canonical_column_name,data_type\nid,\nv," + type + '\n');
    for (const auto& [table, rows] : tables)
        must(box.load(table, rows));
    QByteArray file = "id\tv\tother\n";
    for (const QByteArray& value : values.split('|'))
        file += "S\t" + value + (value.contains('\t') ? "\n" : "\t\n");
    box.ingest("lab", file, "--delimiter tab --header-row 1");
    QStringList outcomes = box.sketch("records", {"v"}).split(" / ");
    for (const QString& finding : box.sketch("findings", {"cell", "cause"}).split(" / ", Qt::SkipEmptyParts))
        outcomes[finding.section(',', 0, 0).mid(1).toInt() - 2] = finding.section(',', 1);
    return outcomes.join('|');
}

QString mapped(const QByteArray& type, const QByteArray& fields, const QByteArray& settings, const QByteArray& values)
{
    return outcomeOf(type, values, {{"mappings", mappingHeader + fields + "\nlab,v,v," + settings + '\n'}});
}

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMappingsConventionsComeBeforeItsVendors()
    {
        const std::pair<QString, QByteArray> vendor{"vendors", "vendor_id,decimal_mark,date_order\nlab,.,mdy\n"};
        QCOMPARE(outcomeOf("numeric", "1,234", {vendor}), "1234");
        QCOMPARE(outcomeOf("numeric", "1,234", {vendor, {"mappings", mappingHeader + "decimal_mark\nlab,v,v,\",\"\n"}}),
                 "1.234");
        QCOMPARE(outcomeOf("date", "03/04/2025", {vendor, {"mappings", mappingHeader + "date_order\nlab,v,v,dmy\n"}}),
                 "2025-04-03");
    }

    void aValueWithAUnitOrAFlagIsEvidenceToo()
    {
        QCOMPARE(outcomeOf("numeric", "6,5 J|1,234|2,75", {}), "6.5 J|1.234|2.75");
    }

    void oneTypoDoesNotSettleItsNeighbours()
    {
        QCOMPARE(outcomeOf("numeric", "1,234|2,500|4.5", {}), "unclear_decimal_mark|unclear_decimal_mark|4.5");
        QCOMPARE(outcomeOf("numeric", "1,234|2,500|4,50", {}), "unclear_decimal_mark|unclear_decimal_mark|4.50");
        QCOMPARE(outcomeOf("date", "03/04/2025\t03/25/2025|03/05/2025\t03/25/2025|13/06/2025\t03/26/2025", {}),
                 "unclear_date_order|unclear_date_order|2025-06-13");
        QCOMPARE(outcomeOf("timestamp", "2025-03-04 10:00-11:00", {}), "not_a_date");
        QCOMPARE(mapped("numeric", "flag_attribute", "other", ">100\tU|<5\t>"), "flag_contradicted|flag_contradicted");
    }

    void missingWords()
    {
        QCOMPARE(outcomeOf("numeric", "NA|n/a|null|-|.|-99|QNS", {}), "|||||-99|not_a_number");
        QCOMPARE(outcomeOf("string", "NA|-", {}), "NA|-");
        QCOMPARE(outcomeOf("numeric", "NA|-999.0|qns|-99", {{"vendors", "vendor_id,missing_words\nlab,-999|QNS\n"}}),
                 "not_a_number|||-99");
    }

    void timeZone()
    {
        QCOMPARE(outcomeOf("timestamp",
                           "2025-01-15 12:00|2025-07-15 12:00|2025-07-15T12:00Z|2025-03-30 02:30|2025-10-26 "
                           "02:30|2025-10-26 03:30",
                           {{"vendors", "vendor_id,time_zone\nlab,Europe/Berlin\n"}}),
                 "2025-01-15T11:00:00Z|2025-07-15T10:00:00Z|2025-07-15T12:00:00Z|clock_change|clock_change|2025-10-"
                 "26T02:30:00Z");
    }

    void dateFormats()
    {
        QCOMPARE(mapped("date", "date_format", "DDMMYY", "030425|310225|3.4.25|2025-04-05"),
                 "2025-04-03|impossible_date|other_date_format|2025-04-05");
        QCOMPARE(mapped("timestamp", "date_format", "hh.mm d mmm yyyy", "9.05 3 Apr 2025"), "2025-04-03T09:05:00");
        QCOMPARE(mapped("timestamp", "date_format", "excel", "45720|45720,4375|12"),
                 "2025-03-04T00:00:00|2025-03-04T10:30:00|other_date_format");
        QCOMPARE(mapped("date", "date_format", "excel1904", "44258"), "2025-03-04");
        QCOMPARE(outcomeOf("date", "45720", {}), "serial_date");
    }

    void nonDetectsAreNeverZero()
    {
        QCOMPARE(outcomeOf("numeric", "<0.5|>100|ND|BDL|5.0 J|0.5U|0 U|7 X", {}),
                 "<0.5|>100|ND|ND|5.0 J|<0.5|ND|unknown_flag");
        QCOMPARE(mapped("numeric", "flag_attribute", "other", "0\tU|3\tuj|4\t=|9\t>|2\tR|5 J\tU"),
                 "ND|<3|4|>9|unknown_flag|<5");
        QCOMPARE(mapped("numeric", "limit_attribute,factor", "other,10",
                        "ND\t0.2|0 U\t0.2|0.1 U\t0.2|1 U\t0.2|5\tsome|ND\tsome"),
                 "<2|<2|<2|<10|50|unreadable_limit");
    }

    void flagMeaningsArePerVendor()
    {
        QCOMPARE(outcomeOf("numeric", "1 U|2 R|3 M|4 B",
                           {{"flags",
                             "vendor_id,flag,meaning\nlab,u,qualified\nlab,R,rejected\n,M,missing\nelse,B,plain\n"}}),
                 "1 U|rejected||unknown_flag");
    }

    void goldShowsNonDetectsAsTheColumnSays()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nv,numeric\n");
        box.ingest("lab", "id,v\na,<0.5\nb,>100\nc,ND\nd,5.0 J\ne,3\n");
        QCOMPARE(box.sketch("silver", {"value", "qualifier", "limit"}),
                 ",, / 0.5,<,0.5 / ,, / 100,>,100 / ,, / ,ND, / ,, / 5.0,J, / ,, / 3,,");
        for (const QString line : {"as_reported: v / <0.5 / >100 / ND / 5.0 J / 3",
                                   "qualifier_column: v,v_qualifier / 0.5,< / 100,> / ,ND / 5.0,J / 3,",
                                   "zero: v / 0 / 100 / 0 / 5.0 / 3", "empty: v /  /  /  / 5.0 / 3",
                                   "limit: v / 0.5 / 100 /  / 5.0 / 3", "half_limit: v / 0.25 / 100 /  / 5.0 / 3"}) {
            const QString mode = line.section(':', 0, 0);
            VERIFY_OK(box.load("columns", "canonical_column_name,non_detects\nv," + mode.toUtf8()));
            QCOMPARE(mode + ": " + box.sketch("gold"), line);
        }
        QCOMPARE(box.sketch("findings", {"severity", "cause"}), "warning,no_limit");
    }

    void transforms()
    {
        QCOMPARE(mapped("string", "letter_case", "title", "o'NEIL éast-field"), "O'neil Éast-Field");
        QCOMPARE(mapped("numeric", "extract", R"(plot (\d+))", "plot 12 north|none|NA"), "12|no_match|");
        QCOMPARE(mapped("string", "find,replace_with,letter_case", R"(^s[ -]?0*(\d+),s-\1,upper)", "s 007|x1"),
                 "S-7|X1");
        QCOMPARE(mapped("numeric", "split_on,split_part", "-,1", "0 - 12|-5 - -2|7|-"), "0|-5|7|");
        QCOMPARE(mapped("numeric", "split_on,split_part", "-,2", "0 - 12|-5 - -2|7|-"), "12|-2|no_part|");
        QCOMPARE(mapped("timestamp", "join_attribute", "other", "2025-03-04\t10:30|2025-03-04\t930|\t10:30"),
                 "2025-03-04T10:30:00|2025-03-04T09:30:00|not_a_date");
        QCOMPARE(outcomeOf("numeric", "A|B|C",
                           {{"reference_values", "reference,key,field,value\nsites,A,height,1.250\nsites,B,name,x\n"},
                            {"mappings", mappingHeader + "reference,reference_field\nlab,v,v,sites,height\n"}}),
                 "1.250||no_reference_row");
    }

    void valueMapsListWhatTheyLack()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\ncountry\n");
        VERIFY_OK(box.load("value_maps", "canonical_column_id,vendor_id,from_value,to_value\ncountry,,\"Korea, "
                                         "South\",South Korea\ncountry,,US,America\ncountry,lab,US,USA\n"));
        box.ingest("lab", "id;country\na;KOREA, SOUTH\nb;US\nc;Chile\nd;Peru\ne;Peru\nf;South Korea\n");
        QCOMPARE(box.sketch("gold", {"country"}), "South Korea / USA / Chile / Peru / Peru / South Korea");
        QCOMPARE(box.sketch("unmatched", {"value", "count"}), "Peru,2 / Chile,1");
        VERIFY_CONTAINS(box.lineage("country", "b"), "Value map: gives “USA”");
    }

    void aDefaultYieldsToAnyValueAndAConstantToNone()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\nmethod\nlab\n");
        VERIFY_OK(box.load("defaults",
                           "vendor_id,canonical_column_id,value,is_constant\nlab,method,water,\nlab,lab,North,true\n"));
        box.ingest("lab", "id,method,lab\nS1,KCl,x\nS2,,y\n");
        box.ingest("lab", "id,zn\nS1,5\n");
        QCOMPARE(box.sketch("gold"), "id,method,lab / S1,KCl,North / S2,water,North");
        VERIFY_CONTAINS(box.lineage("method", "S2"), "The default of lab: gives “water”");
        VERIFY_CONTAINS(box.lineage("lab", "S2"), "The constant of lab");
    }

    void aTablesMappingOverridesItsFeedsAndThatItsVendors()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nv,numeric\n");
        for (const QByteArray file : {"id,v\na,1\n", "id,v\nb,1\n", "v,depth,site,crew\n1,2,c,d\n"})
            box.ingest("lab", file);
        VERIFY_OK(box.load("mappings", mappingHeader + "feed_id,table_id,factor\nlab,v,v,1,,10\nlab,v,v,,2,100\n"));
        QCOMPARE(box.sketch("gold", {"v"}), "10 / 100 / 1");
    }

    void asksOnceForEachVendor()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nday,date\nv,numeric\nw,numeric\n");
        box.ingest("lab", "day;v;w\n03/04/2025;1,234;5 B\n");
        box.ingest("lab", "day;v;w\n05/06/2025;2,500;6 B\n");
        QStringList asked;
        for (const int answer : {1, 1, 1}) {
            const SilverPtr silver = box.snapshot()->silver;
            const Question question = must(questionsOf(*silver, silver->scope)).at(0);
            asked << question.text;
            VERIFY_OK(box.project().apply(question.answers.at(answer).command));
        }
        QCOMPARE(asked.join(' '),
                 "Is 03/04/2025 in March or April? Is 1,234 the number 1234 or 1.234? What does the flag “B” mean?");
        QCOMPARE(box.sketch("gold"), "day,v,w / 2025-04-03,1.234,5 B / 2025-06-05,2.500,6 B");
    }

    void anySpaceSetsAMethodOffFromItsUnit()
    {
        for (const QByteArray& space : QByteArrayList{" ", "\u00a0", "\n"}) {
            Sandbox box;
            box.define("canonical_column_name,data_type,unit\nid,string,\nv,numeric,%\n");
            box.ingest("lab", "id,v\nUNITS,\"Mehlich 1" + space + "(ppm)\"\na,700\nb,800\n");
            QCOMPARE(box.sketch("gold"), "id,v / a,0.07 / b,0.08");
        }
    }

    void asksAboutAUnitAmongOtherWords()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,unit\nid,string,\nv,numeric,%\nw,numeric,ppm\nx,numeric,ppm\n");
        box.ingest("lab", "id,v,w,x\nUNITS,Mehlich 1  mg/kg,Mehlich 1  mg/kg,ppm\na,700,5,1\nb,800,6,2\n");
        box.ingest("other", "id,v,w,x\nUNITS,%,ppm,Mehlich 1 mg/L\nc,1,5,1\nd,2,6,2\n");
        const SilverPtr silver = box.snapshot()->silver;
        const std::vector<Question> questions = must(questionsOf(*silver, silver->scope));
        QCOMPARE(questions.size(), 1);
        QCOMPARE(questions[0].text, "Does the unit “Mehlich 1 mg/kg” mean mg/kg?");
        VERIFY_OK(box.project().apply(questions[0].answers.at(0).command));
        QCOMPARE(box.sketch("gold"), "id,v,w,x / a,0.07,5,1 / b,0.08,6,2");
    }
};

QTEST_GUILESS_MAIN(ReadingTest)
#include "reading_test.moc"
