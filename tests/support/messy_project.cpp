#include "tests/support/messy_project.h"

#include "core/commands/decisions.h"
#include "core/load/load.h"

namespace cupel::test {
namespace {

const QString wideHeader = "id;part;day;at;ph;zn;flag;mdl;temp (°F);n;ok;took;site;type;depth;clock;plot";
const QString longHeader = "id;part;what;result;unit;flag;mdl;mdl unit;type";
const QString longOptions = "--header-row 1 --long-name what --long-value result --long-unit unit --long-flag flag "
                            "--long-limit mdl";
const QString wideOptions = "--header-row 1 --header-rows 1 --unit-row 0 --keep-rows";

QString wideRow(Dice& dice, bool hasCommas)
{
    // Most cells are sound, or no record would pass.
    const auto cell = [&](const QString& sound, const QString& usual, const QString& odd = {}) {
        const QString text = dice.among(dice.below(14) > 0 ? sound : usual + '|' + odd);
        return hasCommas && !text.contains(':') ? QString(text).replace('.', ',') : text;
    };
    return QStringList{cell("S1|S2|S3|S4|S5|S6| S7\u00a0|a'b", "|s1"),
                       cell("|1|1.0|2", "x", "one"),
                       cell("2025-01-05|2025-02-01|13/04/2025|2024/3/1|",
                            "03/04/2025|04/13/2025|2025-02-30|NA|31/31/2025", "4 Mar 2025|45720|25-03-04"),
                       cell("2025-03-04T10:30:00Z|2025-03-04 9:05|", "2025-03-04 25:00|13/04/2025 10:00:01",
                            "2025-03-04T10:30:00.50+01:00|noon"),
                       cell("6.5|6.50|7|5|-0.0|007.25|", "15|1.250|1,250|>14|<0|1.2.3|-999|6,5", "-|x|1e1|(3)|１２"),
                       cell("<0.5|ND|5 J|0.1 %|3|3.10||0|>100", "1,204.5|2 U|7 Q|5 kg|<=2|bdl|-1", "≤2|<LOD|1 204.5"),
                       cell("||||=|U|J", "R|?|NA|>|u"),
                       cell("|0.2|4|0", "<1|ND|1.2.3", "x"),
                       cell("32|98.6|-40|451.25|", "<50|0"),
                       cell("1|12.0|<2.5|", "1.5|1,000", "1e3"),
                       cell("yes|N|TRUE|", "maybe|NA"),
                       cell("90|1.5 min|", "<5|2 h", "1:30:00|PT1H|soon"),
                       cell("Weir|weir|Ford|ÉCLUSE|écluse|", "Straße|STRASSE|\"a;\nb\""),
                       cell("N|N|N|N|N|n", "MS|X|"),
                       cell("0 - 10 cm|10 - 30 cm|", "deep|5 cm"),
                       cell("10:30|9:05:01|", "25:61"),
                       cell("P1|P2|p-3|P2|", "P9|?")}
        .join(';');
}

QString longRow(Dice& dice)
{
    return QStringList{dice.among("S1|S2|S3|S8"),       dice.among("|1"),           dice.among("zn|zn|ph"),
                       dice.among("0|7.5|0.018||3.10"), dice.among("mg/kg|%|ppm|"), dice.among("=|=|U|J|R"),
                       dice.among("3.1|0.0031|"),       dice.among("|mg/kg|%"),     dice.among("N|N|N|N|MS|X")}
        .join(';');
}

void defineMessily(Sandbox& box, Dice& dice)
{
    const auto load = [&](const char* table, const QString& rows) { must(box.load(table, rows.toUtf8())); };
    const auto perhaps = [&](const char* table, const QString& rows) {
        if (dice.below(2) == 0)
            load(table, rows);
    };
    box.define(
        QString("canonical_column_name,data_type,is_key,column_category,unit,min,max,non_detects\n"
                "id,,%1\npart,numeric,%2\nday,date,,,,2024-06-01\nat,timestamp\nph,numeric,,measurement,,0,14,%3\n"
                "zn,numeric,,measurement,mg/kg,,,%4\ntemp (°F),numeric,,%5,°C\nn,integer\nok,boolean,,%5\n"
                "took,duration\nsite,\n\"a\"\"`b${c}\",")
            .arg(dice.among("true|true|true|"), dice.among("true|"), dice.among("as_reported|limit"),
                 dice.among("as_reported|qualifier_column|half_limit|zero|empty|limit"), dice.among("measurement|"))
            .toUtf8(),
        {"a", "c"});
    load("mappings",
         QString("vendor_id,vendor_column_name,canonical_column_id,flag_attribute,limit_attribute,"
                 "limit_unit_attribute,factor,offset,ignore_stated_unit,unit\na,zn,zn,flag,mdl,,%1\nc,zn,zn,,,%2\n"
                 "c,ph,ph,,,,,,true,%\na,type,\"a\"\"`b${c}\"\na,n,n\na,n,%3\n")
             .arg(dice.among("|1.724|-2,5"), dice.among("|mdl unit"), dice.among("ph|part|site")));
    for (const QString name : {"id", "part", "day", "at", "ph", "zn", "took", "site"})
        load("mappings", "vendor_id,vendor_column_name,canonical_column_id\n\"b'\"\"\"," + name.toUpper() + ',' + name);
    load("vendors", "vendor_id,priority,decimal_mark,date_order,missing_words\n" + dice.among("a|c|\"b'\"\"\"") + ',' +
                        dice.among("0|1|-1") + ',' + dice.among("||.") + ',' + dice.among("|dmy|mdy") + ',' +
                        dice.among("|-999"));
    load("datasets", "dataset,duplicates,history,report_date_column\nmain," +
                         dice.among("one_per_key|one_per_key|one_per_key|drop_identical|keep_all") + ',' +
                         dice.among("type2|type2|type1") + ',' + dice.among("||day|at"));
    perhaps("rules", "canonical_column_id,rule,severity\n" + dice.among("ph|id|site") + ',' +
                         dice.among("required|required_column") + ',' + dice.among("fatal|warning"));
    perhaps("rules", "canonical_column_id,rule,argument\n" +
                         dice.among("site,accepted_values,Weir/Ford|n,accepted_values,1/12.0").replace('/', '|'));
    perhaps("filters", "vendor_column_name,test,argument,action\nTYPE,is,ms,leave_out\ntype,matches,^X$,delete");
    perhaps("filters", "canonical_column_id,test,argument\n" +
                           dice.among("site,is,Écluse|ph,is,5.0|zn,is_empty,|site,does_not_match,e"));
    perhaps("flags", "flag,meaning\nR," + dice.among("rejected|rejected|missing"));
    perhaps("value_maps",
            "canonical_column_id,vendor_id,from_value,to_value\nsite,,WEIR,Weir\nsite,a,écluse,Lock\nsite,,Ford,\n");
}

/// Each comes in every project. Chance gives its column, its argument and its severity.
void useEveryTransformAndRule(Sandbox& box, Dice& dice)
{
    const auto load = [&](const char* table, const QString& rows) { must(box.load(table, rows.toUtf8())); };
    load("columns",
         QString("canonical_column_name,data_type,column_category,formula\ntop,numeric\nbottom,numeric\n"
                 "taken,timestamp\nplot\nowner\nlab\nsum,numeric,%1,ph + zn\ntwice,numeric,%2,sum * 2\n"
                 "either,numeric,%2,\"coalesce(zn, zn_limit, n)\"\nlabel,,,id || '-' || site\nfixed,integer,,7\n")
             .arg(dice.among("measurement|"), dice.among("measurement|")));
    load("reference_values", "reference,key,field,value\nplots,P1,owner,Ana\nplots,P2,owner,Bo\nplots,P3,owner,\n");
    load("mappings",
         QString("vendor_id,vendor_column_name,canonical_column_id,split_on,split_part,extract,find,replace_with,"
                 "letter_case,reference,reference_field,join_attribute\na,depth,top,-,1\na,depth,bottom,,,(\\d+) cm\n"
                 "a,plot,plot,,,,-,,%1\na,plot,owner,,,,-,,upper,plots,owner\na,day,day\na,day,taken,,,,,,,,,clock\n")
             .arg(dice.among("upper|title")));
    load("defaults",
         QString("vendor_id,canonical_column_id,value,is_constant\na,lab,Ash,true\nc,lab,Cedar,\na,%1,\nc,%2,%3\n")
             .arg(dice.among("ph,6|site,Ford|n,3"), dice.among("ph,8|site,Weir|part,2"), dice.among("true||")));

    const QString plots = box.write("plots.csv", "name,area\nP1,1\nP2,2\nP3,3\n");
    const auto loadForPlots = [&](const char* table, const QByteArray& rows) {
        must(box.project().apply([&](Edit& edit) {
            return loadTable(edit, {"plots", table, box.write("rows.csv", rows)});
        }));
    };
    loadForPlots("columns", "canonical_column_name,is_key\nname,true\n");
    loadForPlots("mappings", "vendor_id,vendor_column_name,canonical_column_id\nsurveyor,name,name\n");
    Job job;
    must(box.project().ingest({.vendor = "surveyor", .paths = {plots}, .dataset = "plots"}, job));

    QString rules = "canonical_column_id,rule,argument,severity\n";
    for (const QString& rule :
         {dice.among("id|lab") + ",required,", dice.among("id|ph") + ",required_column,", QString(",key,"),
          dice.among("top,min,0|sum,min,5.5"), dice.among("bottom,max,20|twice,max,200"),
          dice.among("id,pattern,S[[:digit:]]|plot,pattern,P[12]"), QString("owner,accepted_values,Ana|Bo"),
          dice.among("took|label|at") + ",unique,", QString("plot,lookup,plots"), QString("plot,lookup_dataset,plots")})
        rules += rule + dice.among(",fatal\n|,warning\n");
    load("rules", rules);
    load("row_rules", "name,formula,severity\nsour,ph < 6.8 OR zn < 1," + dice.among("fatal|warning"));
}

} // namespace

MessyFile messyFile(Dice& dice)
{
    const QString vendor = dice.among("a|a|b'\"|c");
    const bool hasCommas = dice.below(4) == 0;
    QString text = (vendor == "c" ? longHeader : wideHeader) + '\n';
    for (int row = 0; row < 16; ++row)
        text += (vendor == "c" ? longRow(dice) : wideRow(dice, hasCommas)) + '\n';
    return {vendor, text.toUtf8(), vendor == "c" ? longOptions : wideOptions,
            QString("2025-0%1-01T00:00:00Z").arg(1 + dice.below(4))};
}

void fillMessily(Sandbox& box, Dice& dice)
{
    defineMessily(box, dice);
    useEveryTransformAndRule(box, dice);
    for (int count = 0; count < 7; ++count) {
        const MessyFile file = messyFile(dice);
        box.ingest(file.vendor, file.bytes, file.options, file.receivedAt);
    }
}

void decideMessily(Sandbox& box, Dice& dice)
{
    for (int count = 0; count < 24; ++count) {
        const SnapshotPtr now = box.snapshot();
        const Silver& silver = *now->silver;
        const int table = silver.scope[dice.below(std::ssize(silver.scope))];
        const Table& cells = silver.bronze->table(table);
        Subject subject{.table = table, .record = dice.below(cells.recordCount)};
        subject.attribute = cells.attributeAt(subject.record, dice.below(cells.width));
        // One that does not apply is refused, and changes nothing.
        std::ignore = box.project().apply([&](Edit& edit) -> Status {
            const std::vector<FindingGroup>& findings = silver.tables[table].findings;
            if (count % 6 == 0)
                return deleteRecord(edit, silver, subject, "spilt");
            if (count % 6 == 1)
                return correctCell(edit, silver, subject, dice.among("6.5|<1||Weir| 2 "), "typo");
            if (count % 6 == 2 && now->gold->rowCount() > 0) {
                const int64_t row = dice.below(now->gold->rowCount());
                const int column = silver.columnIndex(dice.among("ph|site"));
                const std::vector<int64_t> rivals = now->gold->contendersOf(row, column);
                return rivals.size() < 2 ? Status() : pickValue(edit, *now->gold, row, column, rivals.back(), "better");
            }
            if (findings.empty())
                return {};
            subject = {.table = table, .findingGroup = dice.below(std::ssize(findings))};
            subject.record = findings[subject.findingGroup].firstRecord();
            return waive(edit, silver, subject, static_cast<WaiverReach>(dice.below(3)), "known");
        });
    }
}

} // namespace cupel::test
