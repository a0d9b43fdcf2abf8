#include "tests/publish/messy_project.h"

#include "core/commands/decisions.h"

namespace cupel::test {
namespace {

const QString wideHeader = "id;part;day;at;ph;zn;flag;mdl;temp (°F);n;ok;took;site;type";
const QString longHeader = "id;part;what;result;unit;flag;mdl;mdl unit;type";
const QString longOptions = "--header-row 1 --long-name what --long-value result --long-unit unit --long-flag flag "
                            "--long-limit mdl";
const QString wideOptions = "--header-row 1 --header-rows 1 --unit-row 0 --keep-rows";

QString wideRow(Dice& dice, bool isUsual, bool hasCommas)
{
    // Most cells are sound, or no record would pass.
    const auto cell = [&](const QString& sound, const QString& usual, const QString& odd = {}) {
        const QString text = dice.among(dice.below(9) > 0 ? sound : isUsual ? usual : usual + '|' + odd);
        return hasCommas && !text.contains(':') ? QString(text).replace('.', ',') : text;
    };
    return QStringList{cell("S1|S2|S3|S4|S5|S6| S7\u00a0|a'b", "|s1"),
                       cell("|1|1.0|2", "x", "one").replace('x', isUsual ? "1.5" : "x"),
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
                       cell("N|N|N|N|N|n", "MS|X|")}
        .join(';');
}

QString longRow(Dice& dice)
{
    return QStringList{dice.among("S1|S2|S3|S8"),       dice.among("|1"),           dice.among("zn|zn|ph"),
                       dice.among("0|7.5|0.018||3.10"), dice.among("mg/kg|%|ppm|"), dice.among("=|=|U|J|R"),
                       dice.among("3.1|0.0031|"),       dice.among("|mg/kg|%"),     dice.among("N|N|N|N|MS|X")}
        .join(';');
}

/// Every unit and suffix of the usual files, in records that a filter may well leave out.
void showAllUnits(Sandbox& box)
{
    QString wide = wideHeader + '\n';
    for (const QString zinc : {"1 %", "1 Q", "1 kg", "1"})
        wide += "S9;;;;7;" + zinc + ";;1;;;;1 min;Weir;N\nS9;;;;7;" + zinc + ";;;;;;1 h;Weir;N\n";
    QString tall = longHeader + '\n';
    for (const QString what : {"zn", "ph"})
        for (const QString unit : {"mg/kg", "%", "ppm", ""})
            for (const QString limitUnit : {"", "mg/kg", "%"})
                tall += "S9;;" + what + ";1;" + unit + ";=;1;" + limitUnit + ";N\n";
    for (const char* vendor : {"a", "b'\""})
        box.ingest(vendor, wide.toUtf8(), wideOptions, "2024-12-01T00:00:00Z");
    box.ingest("c", tall.toUtf8(), longOptions, "2024-12-01T00:00:00Z");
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
    perhaps("rules", "canonical_column_id,rule,severity\n,key,warning");
    perhaps("filters", "vendor_column_name,test,argument,action\nTYPE,is,ms,leave_out\ntype,matches,^X$,delete");
    perhaps("filters", "canonical_column_id,test,argument\n" +
                           dice.among("site,is,Écluse|ph,is,5.0|zn,is_empty,|site,does_not_match,e"));
    perhaps("flags", "flag,meaning\nR," + dice.among("rejected|rejected|missing"));
    perhaps("value_maps",
            "canonical_column_id,vendor_id,from_value,to_value\nsite,,WEIR,Weir\nsite,a,écluse,Lock\nsite,,Ford,\n");
}

} // namespace

MessyFile messyFile(Dice& dice, bool isUsual)
{
    const QString vendor = dice.among("a|a|b'\"|c");
    const bool hasCommas = dice.below(4) == 0;
    QString text = (vendor == "c" ? longHeader : wideHeader) + '\n';
    for (int row = 0; row < 16; ++row)
        text += (vendor == "c" ? longRow(dice) : wideRow(dice, isUsual, hasCommas)) + '\n';
    if (vendor == "c")
        text += "S9;;ph;7;%;=;;;N\nS9;;zn;7;%;=;;;N\n";
    return {vendor, text.toUtf8(), vendor == "c" ? longOptions : wideOptions,
            QString("2025-0%1-01T00:00:00Z").arg(1 + dice.below(4))};
}

void fillMessily(Sandbox& box, Dice& dice)
{
    defineMessily(box, dice);
    showAllUnits(box);
    for (int count = 0; count < 7; ++count) {
        const MessyFile file = messyFile(dice, false);
        box.ingest(file.vendor, file.bytes, file.options, file.receivedAt);
    }
}

void decideMessily(Sandbox& box, Dice& dice)
{
    for (int count = 0; count < 24; ++count) {
        const SnapshotPtr now = box.snapshot();
        const Silver& silver = *now->silver;
        const int table = dice.below(std::ssize(silver.tables));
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
