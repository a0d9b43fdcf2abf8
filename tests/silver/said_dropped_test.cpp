#include "core/view/cautions.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

// What a column's type, or an attribute that is ignored, would drop.

namespace {

void row(const char* name, const char* columns, const char* ignored, const QByteArrayList& files, const char* causes)
{
    QTest::newRow(name) << QByteArray(columns) << QByteArray(ignored) << files << causes;
}

void addRowsOnTypes()
{
    const char* timed = "id,,true at,timestamp";
    row("a date among times", timed, "", {"id,at\nA,2025-03-04 10:30\nB,2025-03-05\nC,2025-03-06 11:00\n"},
        "lone_date");
    row("the midnight of a series", timed, "", {"id,at\nA,2025-03-04 23:00\nB,2025-03-05\nC,2025-03-05 01:00\n"}, "");
    row("the same with PM", timed, "", {"id,at\nA,4 Mar 2025 11:00 PM\nB,5 Mar 2025\n"}, "");
    const QByteArray days = "id,at\nA,2025-03-04\nB,2025-03-05\n";
    row("times in a later file", "id,,true at,date", "", {days, "id,at\nC,2025-03-06 10:30\n"}, "dropped_times");
    row("only midnights", "id,,true at,date", "", {days, "id,at\nC,2025-03-06 00:00:00\n"}, "");
    row("times from the start", "id,,true at,date", "", {"id,at\nC,2025-03-06 10:30\n", days}, "");
    row("zeros in a later file", "id,,true zip,numeric", "", {"id,zip\nA,60614\n", "id,zip\nB,02139\n"},
        "dropped_zeros");
    row("padded from the start", "id,,true n,numeric", "", {"id,n\nA,00614\n", "id,n\nB,02139\n"}, "");
    row("a result in brackets", "id,,true v,numeric,,mg/L", "", {"id,v\nA,(0.03)\nB,1.2\n"}, "bracketed_result");
    row("money in brackets", "id,,true v,numeric,,GBP", "", {"id,v\nA,(0.03)\nB,1.2\n"}, "");
    row("a share without its %", "id,,true v,numeric,,%", "", {"id,v\nA,3.5%\nB,4.1%\nC,0.036\n"}, "unread_note");
    row("a percentage without it", "id,,true v,numeric,,%", "", {"id,v\nA,0.5%\nB,4.1%\nC,0.8\n"}, "");
    row("a birth in the future", "id,,true dob,date", "", {"id,dob\nA,14/03/39\nB,22/11/75\n"}, "unread_note");
    row("an expiry there", "id,,true expiry,date", "", {"id,expiry\nA,14/03/39\nB,22/11/75\n"}, "");
    row("a date among ranges", "id,,true depth", "", {"id,depth,n\nA,0-5,1\nB,5-Oct,2\nC,20-40,3\n"}, "unread_note");
    row("a Buddhist year", "id,,true at,date", "", {"id,at\nA,15/03/2567\nB,20/03/2567\n"}, "unread_note");
    row("pesos with a point", "id,,true v,numeric", "", {"id;v\nA;$12.500\nB;$125.000\n"},
        "unclear_decimal_mark / unclear_decimal_mark");
    row("ditto marks", "id,,true site", "", {"id,site,n\nW1,Holme Weir,1\nW2,ditto,2\n"}, "unread_note");
}

void addRowsOnPlacesAndTimes()
{
    const char* timed = "id,,true at,timestamp";
    row("halves of days alone", timed, "", {"id,at,AM/PM\nA,2025-03-04,PM\n"}, "unread_note");
    row("a shift of days", timed, "DayOffset", {"id,at,DayOffset\nA,2025-03-04 10:30,1\n"}, "unread_note");
    row("a town's time", "id,,true Time(Sydney),timestamp", "", {"id,Time (Sydney)\nA,2025-03-04 10:30\n"},
        "unread_note");
    row("a time of no town", "id,,true Time(Start),timestamp", "", {"id,Time (Start)\nA,2025-03-04 10:30\n"}, "");
    row("all in the south", "id,,true Lat,numeric", "NS", {"id,Lat,NS\nA,33.9,S\nB,34.1,S\n"}, "unsigned_amounts");
    row("all in the north", "id,,true Lat,numeric", "NS", {"id,Lat,NS\nA,33.9,N\nB,34.1,N\n"}, "");
    const QByteArray january = "Sampled: 3 January 2025\n\nid,v,n\nA,7.1,1\nB,6.2,2\nC,6.5,3\n";
    const QByteArray february = QByteArray(january).replace("January", "February").replace("6.", "5.");
    row("dates in titles alone", "id,,true v,numeric", "", {january, february}, "unread_note");
    row("dates of issue there", "id,,true v,numeric", "",
        {QByteArray(january).replace("Sampled", "Printed"), QByteArray(february).replace("Sampled", "Printed")}, "");
}

void addRowsOnStatistics()
{
    row("a u in a table of rates", "id,,true v,numeric,,%", "", {"id,v\nAT,5.1\nCY,6.1 u\n"}, "unread_note");
    row("a u in a laboratory's", "id,,true v,numeric,,mg/L", "", {"id,v\nA,5.1\nB,0.1 u\n"}, "");
    const QByteArray bySex = "region,sex,v\nN,F,52\nN,M,47\nN,T,99\nS,F,61\nS,M,66\nS,T,127\n";
    row("a margin", "region,,true sex,,true v,numeric", "", {bySex}, "doubtful_record");
    row("a third group", "region,,true sex,,true v,numeric", "", {QByteArray(bySex).replace("127", "120")}, "");
    row("a confidence limit", "id,,true v,numeric", "", {"id,v\nMW1,0.01\nMW2,0.02\nMW3,0.013\n95% UCL,0.025\n"},
        "doubtful_record");
    row("a key to a dash", "id,,true v,numeric", "", {"id,v\nA1,12\nA2,-\nA3,7\n\n- nil or negligible\n"},
        "unread_note");
    row("a remark with a ratio", "id,,true v,numeric,,t/ha r", "", {"id,v,r\nA,8.4,\nB,3.6,given in t/acre\n"},
        "unread_note");
    row("two groups with their sums", "id,,true v,numeric", "",
        {"id,v\nAsh,10\nBirch,22\nNorth,32\nCedar,15\nDell,41\nSouth,56\n"}, "doubtful_record");
    row("the end of time", "id,,true at,date", "", {"id,at\nA,2025-03-31\nB,9999-12-31\n"}, "missing_code");
    row("another basis", "id,,true v,numeric,,mg/kg", "",
        {"Basis: dry weight\n\nid,v,n\nA,12,1\nB,30,2\n", "Basis: as received\n\nid,v,n\nC,10,1\nD,22,2\n"},
        "unread_note");
    row("debits alone", "id,,true v,numeric,,GBP", "Dr/Cr", {"id,v,Dr/Cr\nA,22,DR\nB,48,DR\n"}, "unsigned_amounts");
    row("hundreds", "id,,true v,numeric,,m3", "",
        {"id,v\nA1,12\nA2,7\n\nNote: use is shown in hundreds of cubic metres.\n"}, "unread_note");
    row("a provisional rate", "id,,true v,numeric,,%", "", {"id,v\nAT,5.1\nBE,5.5 p\n"}, "unknown_flag");
    row("a value that is withdrawn", "id,,true v,numeric", "",
        {"id,v\nA,1\nB,30\nC,3\n", "id,v\nA,1\nB,withdrawn\nC,3\n"}, "sent_twice / not_a_number");
    row("a price of something else", "id,,true v,numeric,,GBP/t", "",
        {"id,v\nWheat,182\nBarley,160\nStraw (£/bale),22\n"}, "unread_note");
    row("a footer", "id,,true v,numeric", "",
        {"<table><tr><th>id<th>v<tr><td>Alder<td>40<tr><td>Birch<td>52<tr><td>Cedar<td>61<tfoot><tr><td>Catchment<td>"
         "51</table>"},
        "cell_comment");
    row("a mean in one column", "id,,true p,numeric v,numeric", "",
        {"id,p,v\nAyr,1013.2,11.4\nBath,998.7,-2.0\nCork,1021,14.9\nDover,1005.5,8.1\n"}, "");
    const QByteArray january = "<tr><th>id<th>v<tr><td>I1<td>100<tr><td>I2<td>250<tr><td>I3<td>75";
    row("a sheet that has all of another", "id v,numeric", "",
        {"<table><caption>January</caption>" + january + "</table><table><caption>Year</caption>" + january +
         "<tr><td>I4<td>60<tr><td>I5<td>90</table>"},
        "sent_twice");
    row("a scale in a field", "id,,true v,numeric,,EUR", "scale", {"id,v,scale\nA,1250,2\nB,990,2\n"}, "unused_scale");
}

void addRowsOnOtherAttributes()
{
    const char* money = "id,,true v,numeric,,GBP";
    const char* solid = "id,,true v,numeric,,mg/kg";
    row("cents beside their text", money, "shown", {"id,v,shown\nA,1250,£12.50\nB,899,£8.99\n"}, "unread_note");
    row("pounds beside their text", money, "shown", {"id,v,shown\nA,12.5,£12.50\nB,8.99,£8.99\n"}, "");
    row("a limit in its text", solid, "shown", {"id,v,shown\nA,12,12\nB,5,<5\n"}, "unread_note");
    row("a number with a meaning", "id,,true v,numeric", "", {"Note: 0 = not collected\n\nid,v,n\nA,0,1\nB,2,2\n"},
        "unread_note");
    row("zeros for non-detects", "id,,true v,numeric", "",
        {"Results under the LOD are entered as zero\n\nid,v,n\nA,0,1\nB,2,2\n"}, "unread_note");
    row("that no value has", "id,,true v,numeric", "", {"Note: 0 = not collected\n\nid,v,n\nA,1,1\nB,2,2\n"}, "");
    row("a scale of scores", "id,,true v,numeric", "", {"Scores: 1 = poor, 5 = good\n\nid,v,n\nA,1,1\nB,5,2\n"}, "");
    row("no bearing", "id,,true Direction,numeric", "", {"id,Direction\nA,350\nB,999\nC,120\n"}, "missing_code");
    row("a question for a name", solid, "Detected?", {"id,v,Detected?\nA,0.5,No\nB,4.1,Yes\n"}, "unused_flags");
    row("a number for a trace", "id,,true v,numeric", "", {"# v: rain (-1 for <0.05)\nid,v,n\nA,-1,1\nB,2,2\n"},
        "unread_note");
    row("a divisor", money, "divisor", {"id,v,divisor\nA,1999,100\nB,450,100\n"}, "unused_scale");
    row("an exponent", money, "exponent", {"id,v,exponent\nA,12550,2\nB,900,2\n"}, "unused_scale");
    row("a kind of result", solid, "resType", {"id,v,resType\nA,0.01,LOQ\nB,0.3,VAL\n"}, "unread_note");
    const QByteArray statement = "id,v,Balance\nA,60,940\nB,250,1190\nC,88,1102\nD,40,1142\n";
    row("a balance that shows the signs", money, "Balance", {statement}, "unread_note");
    row("which the amounts have", money, "Balance", {QByteArray(statement).replace(",88", ",-88")}, "");
    row("a system of units", "id,,true v,numeric,,°C", "units", {"id,v,units\nA,68,imperial\nB,77,imperial\n"},
        "unread_note");
    const QByteArray counted = R"({"count":3,"rows":[{"id":"A","v":4},{"id":"B","v":3}]})";
    row("a count of more records", solid, "count", {counted}, "missing_pages");
    row("the right count", solid, "count", {QByteArray(counted).replace(":3,", ":2,")}, "");
    row("kinds beside signed amounts", money, "Type", {"id,Type,v\nA,DEBIT,-20\nB,CREDIT,900\n"}, "");
    row("tenths in another language", "id,,true TG,numeric,,°C", "",
        {"# TG : temperatuur (in 0.1 graden Celsius)\nid,TG,n\nA,74,1\nB,102,2\n"}, "unread_note");
    row("a legend of suppressed values", "id,,true v,numeric", "S",
        {"id,v,S\nA1,120,A\nA2,0,C\n\nA = normal; C = confidential (value suppressed)\n"}, "unread_note");
    row("a code among units", "id,,true v,numeric,,t", "unit", {"unit,id,v\nTHS_T,DE,22587\nT,LU,85900\n"},
        "unused_units");
    row("a basis in a title", "id,,true v,numeric,,mg/kg-dry", "", {"Basis: As fed\n\nid,v,n\nA,16.2,1\nB,15.3,2\n"},
        "unused_basis");
    row("a wet basis", solid, "Basis", {"id,v,Basis\nA,4,Dry\nB,3,As received\n"}, "unread_note");
    row("a dry one", solid, "Basis", {"id,v,Basis\nA,4,Dry\nB,3,Dry\n"}, "");
    row("more pages", solid, "has_more", {R"({"has_more":true,"rows":[{"id":"A","v":4},{"id":"B","v":3}]})"},
        "missing_pages");
    row("which have come", solid, "has_more",
        {R"({"has_more":true,"rows":[{"id":"A","v":4},{"id":"B","v":3}]})",
         R"({"has_more":false,"rows":[{"id":"C","v":5},{"id":"D","v":6}]})"},
        "");
    row("the last page", solid, "has_more", {R"({"has_more":false,"rows":[{"id":"A","v":4},{"id":"B","v":3}]})"}, "");
    row("a scale before other words", "id,,true v,numeric,,USD", "",
        {"Millions of dollars, adjusted\n\nid,v,n\nA,349,1\nB,12,2\n"}, "unit_in_note");
    row("a currency after a number", money, "", {"Account: 77001945 Euro Account\n\nid,v,n\nA,349,1\nB,12,2\n"},
        "unread_note");
}

void addRowsOnRecords()
{
    const char* paid = "Date,date Amount,numeric";
    const QByteArray head = "Date,Text,Amount\n2025-02-01,Rent,-900.00\n";
    const QByteArray tail = "2025-02-05,Salary,2100.15\n2025-02-06,Fuel,-61.20\n";
    row("a wrapped line", paid, "Text", {head + "2025-02-03,Transfer to,-500.00\n,J Whitfield,\n" + tail},
        "doubtful_record");
    row("a day's balance", paid, "Text", {head + "2025-02-01,END OF DAY BALANCE,5722.30\n" + tail}, "doubtful_record");
    row("one payment in two files", paid, "Text",
        {head + tail + QByteArray("2025-02-07,Tea,-2.10\n").repeated(9),
         "Date,Text,Amount\n2025-02-06,Fuel,-61.20\n" + QByteArray("2025-03-07,Tea,-2.20\n").repeated(11)},
        "sent_twice");
    const char* items = "Item Amount,numeric";
    row("a row between two totals", items, "",
        {"Item,Amount\nPaper,120.25\nInk,81.50\nPens,33.10\nSubtotal,234.85\nVAT,46.97\nTotal,281.82\n"},
        "doubtful_record");
    row("the total of one record", "Num,integer Amount,numeric", "Customer",
        {"Customer,Num,Amount\nAcme,1041,300.25\nAcme,1049,120.00\nTotal for Acme,,420.25\nBirch,1044,88.10\n"
         "Total for Birch,,88.10\nCole,1050,615.00\nCole,1052,42.30\nTotal for Cole,,657.30\nTOTAL,,1165.65\n"},
        "");
    row("a count under fewer records", items, "",
        {"Item,Amount\nPaper,120.25\nInk,81.50\nPens,33.10\nRecord count: 5\n"}, "missing_pages");
    row("and under as many", items, "", {"Item,Amount\nPaper,120.25\nInk,81.50\nPens,33.10\nRecord count: 3\n"}, "");
    row("a whole after its code", items, "Code",
        {"Code,Item,Amount\nW92,Wales,613\nW01,Anglesey,207\nW02,Gwynedd,152\nW03,Conwy,254\n"}, "doubtful_record");
    row("rows after a page's sum", items, "",
        {"Item,Amount\nPaper,120.25\nInk,81.50\nCarried forward,201.75\nItem,Amount\nBrought "
         "forward,201.75\nPens,33.10\n"},
        "");
    row("an example among suppliers", "Supplier Amount,numeric", "",
        {"Supplier,Amount\ne.g. Mill Ltd,123.45\nAcme,101\nBolt,52\n"}, "doubtful_record");
    row("words among numbered days", "Day Amount,numeric", "", {"Day,Amount\n1,0.5\n2,3\n3,1\nNormal 1991-2020,61.2\n"},
        "doubtful_record");
    row("a mean under any name", items, "", {"Item,Amount\nDaisy,21.5\nBella,30.1\nRosie,26.4\nMolly,18\nHerd,24\n"},
        "doubtful_record");
    row("a middling last record", items, "",
        {"Item,Amount\nDaisy,21.5\nBella,30.1\nRosie,26.4\nMolly,18\nPolly,24.1\n"}, "");
    row("a small whole of all", items, "", {"Item,Amount\nAsh,10\nElm,25\nOak,31\nBorough of Exham,66\n"},
        "doubtful_record");
    row("a whole by itself", items, "", {"Item,Amount\nAyr,121\nBath,342\n", "Item,Amount\nAll shops,463\n"},
        "doubtful_record");
    row("a heading that voids", items, "",
        {"Item,Amount\nO1,12\nO2,41\nO3,75\n\nCancelled orders\nItem,Amount\nO4,33\nO5,19\n"}, "unread_note");
    row("a column less with no header", "_c1,numeric", "",
        {"1,5.5,12,3\n2,6.5,14,4\n3,7.1,9,2\n", "4,11,3\n5,13,4\n6,8,1\n"}, "unread_note");
    row("a trailer among payees", "Payee Amount,numeric", "",
        {"Payee,Amount\nAcme,120.50\nBolt,33.10\nCogs,71\nTRAILER,3\n"}, "doubtful_record");
    row("last year among shops", items, "", {"Item,Amount\nLeeds,410\nYork,380\nHull,290\nSame week last year,1015\n"},
        "doubtful_record");
    row("a mean of a week", items, "", {"Item,Amount\nMon,2\nTue,6\nWed,1\nThu,7\nWeekly mean,4\n"}, "doubtful_record");
    row("a file that starts where the last ended", items, "",
        {"Item,Amount\nA,10\nB,25\nC,31\n", "Item,Amount\nC,31\nD,4\nE,9\nF,2\n"}, "sent_twice");
    row("a word among numbered days", "Day Amount,numeric", "", {"Day,Amount\n1,2\n2,0\n3,5.5\n4,1\nNormal,61\n"},
        "doubtful_record");
    row("a trailer", items, "Type", {"Type,Item,Amount\nD,Paper,120.25\nD,Ink,81.50\nD,Pens,33.10\nT,3,23485\n"},
        "doubtful_record");
    row("a whole of two parts", items, "",
        {"Item,Amount\nTravel,1734.5\nRail,1210.2\nHotels,524.3\nPostage,86.4\nRent,4120\n"}, "doubtful_record");
    row("the year to date again", items, "",
        {"Sales year to date\n\nItem,Amount\nBolts,820\nNuts,31\n",
         "Sales year to date\n\nItem,Amount\nBolts,1040\nNuts,44\n"},
        "sent_twice");
    const char* keyed = "id,,true v,numeric";
    const QByteArray prices = "Prices exclude VAT, April 2025\n\nid,v,n\nA,12,1\nB,40,2\n";
    row("a note that is worded anew", keyed, "", {prices, "Prices include VAT, May 2025\n\nid,v,n\nC,12,1\nD,41,2\n"},
        "unread_note");
    row("or only dated anew", keyed, "", {prices, "Prices exclude VAT, May 2025\n\nid,v,n\nC,12,1\nD,41,2\n"}, "");
    row("a deviation under an empty label", "v,numeric", "Site", {"Site,v\n,1.5\nWeir,2.5\nMill,3.5\nSD,1\nFord,2\n"},
        "doubtful_record");
    row("the highest", keyed, "", {"id,v\nMon,11\nTue,13.5\nWed,9\nHighest,13.5\n"}, "doubtful_record");
    row("two short rows", keyed, "", {"id,n,v,w\nA,39,2\nB,57,5\n"}, "cell_count / cell_count");
    const QByteArray revised = "Revision: 2\n\nid,v,n\nA,12,1\nB,6,2\n";
    row("an older revision", keyed, "", {revised, QByteArray(revised).replace(": 2", ": 1").replace(",6", ",5")},
        "sent_twice");
    row("an older form", keyed, "", {revised, "Revision: 1\n\nid,v,n\nC,3,1\nD,4,2\n"}, "");
    row("points among semicolons", keyed, "", {"id;v\nAue;1.204\nBam;12.530\n"}, "grouped_points");
    row("that are decimal elsewhere", keyed, "", {"id;v;w\nAue;1.204;0.5\nBam;12.530;7.1\n"}, "");
    row("a guideline", keyed, "", {"id,v\nBH1,0.004\nADWG Health,0.01\nBH2,0.012\n"}, "doubtful_record");
    row("an older snapshot", keyed, "",
        {"Generated: 2025-06-10\n\nid,v,n\nA,12,1\nB,40,2\n", "Generated: 2025-06-03\n\nid,v,n\nA,20,1\nB,44,2\n"},
        "sent_twice");
    row("a newer one", keyed, "",
        {"Generated: 2025-06-03\n\nid,v,n\nA,12,1\nB,40,2\n", "Generated: 2025-06-10\n\nid,v,n\nA,20,1\nB,44,2\n"}, "");
    const QByteArray report = "Report No: 25-1187\n\nid,v,n\nTP1,12,1\nTP2,14,1\nTP8,17,1\nTP4,11,1\n";
    row("one report with another key", keyed, "", {report, QByteArray(report).replace("TP8", "TP3")}, "sent_twice");
    row("a hole in the second file", keyed, "", {"id,n,v\nA,1,12\nB,2,14\n", "id,n,v\nC,1,\nD,2,\n"}, "empty_column");
    row("that the first has filled", keyed, "", {"id,n,v\nA,1,12\nB,2,14\n", "id,n,v\nA,3,\nB,4,\n"}, "");
}

void addRowsOnLookalikes()
{
    const char* keyed = "id,,true v,numeric,,GBP";
    row("a month's rents again", "Period Tenant Rent,numeric", "",
        {"Period,Tenant,Rent\nApril 2025,Ames,725\nApril 2025,Bell,610\nApril 2025,Cox,690\n",
         "Period,Tenant,Rent\nMay 2025,Ames,725\nMay 2025,Bell,610\nMay 2025,Cox,690\n"},
        "");
    row("a balance above small print", "Date,date Amount,numeric", "Text",
        {"Date,Text,Amount\n2025-05-02,Rent,-900\n2025-05-09,Pay,2100\n2025-05-11,Tea,-2\n2025-05-31,Closing "
         "balance,1198\n\nYour deposits are protected by the scheme\n"},
        "");
    row("the currency of another amount", keyed, "Currency Local LocalCurrency",
        {"id,v,Currency,Local,LocalCurrency\nA,8.62,GBP,10,EUR\nB,3,GBP,3,GBP\n"}, "");
    const QByteArray print = "\nThis report supersedes any previous version of it\n";
    row("small print on replacing", keyed, "", {"id,v,n\nA1,1,1\nB1,2,2\n" + print, "id,v,n\nC1,1,1\nD1,2,2\n" + print},
        "");
    row("a key to abbreviations", keyed, "", {"id,v,n\nA1,1,1\nB1,2,2\n\nKey: NS = no sample; N/A = not applicable\n"},
        "");
    row("all that there are", keyed, "", {"Showing 1 to 2 of 2 results\n\nid,v,n\nA1,1,1\nB1,2,2\n"}, "");
    row("fewer than that", keyed, "", {"Showing 1 to 2 of 20 results\n\nid,v,n\nA1,1,1\nB1,2,2\n"}, "unread_note");
    row("a void that is a house", keyed, "Area", {"id,v,Area\nA,1,Void repairs\nB,2,Taxi as train was cancelled\n"},
        "");
    row("a town's name", keyed, "", {"Thousand Oaks Laboratory\n\nid,v,n\nA1,1,1\nB1,2,2\n"}, "");
    row("a kind of card", keyed, "Card", {"id,Card,v\nA,Credit,1200\nB,Debit,650\n"}, "");
    row("a code that is applied", "id,,true v,numeric", "",
        {"# Missing data are coded 99.9\nid,v,n\nA,12.5,1\nB,99.9,2\n"}, "");
    row("wet weather", "id,,true v,numeric,,mg/kg", "Weather", {"id,v,Weather\nA,1,Dry\nB,2,Wet\n"}, "");
    row("an invoice's total", keyed, "total", {R"({"total":105,"lines":[{"id":"A","v":40},{"id":"B","v":65}]})"}, "");
}

} // namespace

class SaidDroppedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itIsAskedAbout_data()
    {
        QTest::addColumn<QByteArray>("columns");
        QTest::addColumn<QByteArray>("ignored");
        QTest::addColumn<QByteArrayList>("files");
        QTest::addColumn<QString>("causes");
        addRowsOnTypes();
        addRowsOnPlacesAndTimes();
        addRowsOnStatistics();
        addRowsOnOtherAttributes();
        addRowsOnRecords();
        addRowsOnLookalikes();
    }

    void itIsAskedAbout()
    {
        QFETCH(const QByteArray, columns);
        QFETCH(const QByteArray, ignored);
        QFETCH(const QByteArrayList, files);
        Sandbox box;
        setUp(box, columns, ignored, files);
        QTEST(causesIn(box), "causes");
    }

    void aSplitPaymentIsAskedAbout()
    {
        Sandbox box;
        setUp(box, "Category Amount,numeric", "Date",
              {"Date,Category,Amount\n2025-03-14,Fuel,-61.20\n2025-03-15,Split,-142.60\n,Food,-98.35\n,Home,-44."
               "25\n2025-03-15,Tea,-2.10\n"});
        VERIFY_CONTAINS(box.sketch("findings", {"message"}), "The amount in row 3 is the sum of the rows under it");
    }

    void anotherVendorMaySendTheSameRecords()
    {
        Sandbox box;
        box.define(payments, {"branch", "head office"});
        box.ingest("branch", "Paid,Supplier,Amount\n2025-05-14,Ash,120.00\n2025-05-15,Elm,8.20\n2025-05-16,Oak,33\n");
        box.ingest(
            "head office",
            "Paid,Supplier,Amount,Branch\n14/05/2025,Ash,120,York\n15/05/2025,Elm,8.2,York\n16/05/2025,Oak,33,York\n");
        QCOMPARE(causesIn(box), "sent_twice");
    }

    void filesThatOverlapCanCountTheirSharedRecordsOnce()
    {
        Sandbox box;
        const QByteArray tea = "2025-03-31,Tea,2.10\n";
        setUp(box, "Date,date Amount,numeric", "Text",
              {"Date,Text,Amount\n2025-03-30,Rent,900\n" + tea,
               "Date,Text,Amount\n" + tea + tea + "2025-04-01,Fuel,61\n"});
        must(answer(box, "Which file counts", "They overlap"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "900 / 2.10 / 2.10 / 61");
        QCOMPARE(causesIn(box), "");
    }

    void theNameOfAFileMayGiveAUnit()
    {
        for (const auto& [name, causes] : {std::pair("budget_in_thousands.csv", "unit_in_note"),
                                           {"sales EUR.csv", "unread_note"},
                                           {"sales GBP.csv", ""},
                                           {"spend over 25k.csv", ""}}) {
            Sandbox box;
            setUp(box, "id,,true v,numeric,,GBP", "", {});
            box.ingestPaths("lab", {box.write(name, "id,v\nA,1250\nB,340\n")});
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aNameMaySpellARatioWithNoSlash()
    {
        for (const auto& [name, causes] : {std::pair("Results in ug per L.csv", "unit_in_note"),
                                           {"Metals ug_L.csv", "unit_in_note"},
                                           {"Metals (ppb).csv", "unread_note"},
                                           {"Metals mg-L.csv", ""},
                                           {"Metals ppm.csv", ""}}) {
            Sandbox box;
            setUp(box, "id,,true v,numeric,,mg/L", "", {});
            box.ingestPaths("lab", {box.write(name, "id,v\nA,12\nB,7\n")});
            QCOMPARE(name + causesIn(box), QString(name) + causes);
        }
    }

    void theReviewQuotesIgnoredRemarks()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "Status by Extra",
              {"id,v,Status,by,Extra\nA,1,Posted,Ann,\nB,2,Pending,Bo,\nC,3,Posted,Bo,thawed\n"});
        QCOMPARE(
            cautionsOf(*box.snapshot()),
            QStringList{
                "Read these remarks, which are ignored: “Pending” in “Status” (1.csv); “thawed” in “Extra” (1.csv)."});
    }

    void theReviewSaysWhatIsAssumedAndNoMore()
    {
        Sandbox box;
        setUp(box, "at,timestamp v,numeric,,GBP", "Currency", {"at,v,Currency\n2025-03-04,1,GBP\n2025-03-05,2,GBP\n"});
        QCOMPARE(cautionsOf(*box.snapshot()),
                 QStringList{"Assumed, because the files do not say: at at midnight (lab)."});
    }

    void aHeaderMayGoAgainstTheVendorsDateOrder()
    {
        for (const auto& [order, causes] : {std::pair("dmy", "unread_note"), {"mdy", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "Date (MM/DD/YYYY),date");
            must(box.load("vendors", QByteArray("vendor_id,date_order\nlab,") + order));
            box.ingest("lab", "Date (MM/DD/YYYY),n\n03/04/2024,1\n05/06/2024,2\n");
            QCOMPARE(causesIn(box), causes);
        }
    }

    void bracketsMayMeanALimit()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,mg/L", "", {"id,v\nA,(0.03)\nB,1.2\n"});
        must(answer(box, "in brackets", "Below this limit"));
        QCOMPARE(box.sketch("gold", {"v"}), "<0.03 / 1.2");
    }

    void theNameOfAFlagSaysWhatItsYesMeans()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric", "", {"id,v,Detected\nA,0.5,No\nB,1.2,Yes\n"});
        must(answer(box, "Detected", "Yes, use it"));
        QCOMPARE(box.sketch("gold", {"v"}), "<0.5 / 1.2");
    }

    void whatIsClearIsApplied()
    {
        for (
            const auto& [column, file, gold] :
            {std::tuple("v,numeric,,h", "id,v\nA,37:30:00\nB,0:45:00\n", "37.5 / 0.75"),
             {"v,numeric,,GBP", "id,v,n\nA,1250 GBp,1\nB,3 GBP,2\n", "12.5 / 3"},
             {"v,numeric,,10^9/L", "id,v,n\n,x10^3/uL,\nA,6.2,1\nB,4.5,2\n", "6.2 / 4.5"},
             {"v,numeric,,cfu/g", "id,v (x10^3 cfu/g)\nA,6.2\nB,4\n", "6200 / 4000"},
             {"v,numeric,,cells/mL", "id,v,n\n,x1000/mL,\nA,6.2,1\nB,4,2\n", "6200 / 4000"},
             {"v,numeric,,kg", "<r><s id='A'><v uom='g'>500</v></s><s id='B'><v uom='kg'>2</v></s></r>", "0.5 / 2"},
             {"v,numeric,,kg", "id,v,v unit\nA,500,g\nB,2,kg\n", "0.5 / 2"},
             {"v,numeric,,kg", "id,v,v unit\nA,500,\nB,2,\n", "500 / 2"},
             {"v,numeric,,mm",
              R"({"lat":5,"daily_units":{"v":"cm"},"daily":{"id":["2025-03-01","2025-03-02","2025-03-03"],"v":[1,2,3]}})",
              "10 / 20 / 30"},
             {"v,numeric", "# missing_value = 99.9\nid,v,n\nA,12.5,1\nB,99.9,2\nC,1,3\n", "12.5 /  / 1"},
             {"v,numeric,,GBP", "Figures in millions\n\nid,Town,v\nA,Hull,1.5\nB,York,2\n", "1500000 / 2000000"},
             {"v,numeric", "id,v\nA1,100\nA2,250\nBalance c/f,350\nid,v\nBalance b/f,350\nA3,75\n", "100 / 250 / 75"},
             {"v,numeric,,GBP", "id,v\nA,\"£25,000\"\nB,£40\n", "25000 / 40"},
             {"v,numeric", "id,v,n\n1,2,3\nKent,120,98\nEssex,140,87\n", "120 / 140"},
             {"v,numeric,,SEK", "Tusental\n\nid,Ort,v\nA,Lund,1.5\nB,Kalmar,2\n", "1500 / 2000"},
             {"v,numeric", "# Missing value: -88\nid,v,n\nA,4.5,1\nB,-88,2\nC,3,3\n", "4.5 /  / 3"},
             {"v,numeric,,kg", "id,v\n,t\nTop,12\nLong,8.5\nMill,3\n", "12000 / 8500 / 3000"},
             {"v,numeric,,L", "Figures are in hectolitres\n\nid,v,n\nA,4.5,1\nB,2,2\n", "450 / 200"},
             {"v,numeric", R"({"zone":"UTC","daily":{"id":["2025-03-01","2025-03-02","2025-03-03"],"v":[1,2,3]}})",
              "1 / 2 / 3"},
             {"v,numeric", "id,v,n\nA1,1,1\nA2,2,2\n\n,Cancelled,\n", "1 / 2"}}) {
            Sandbox box;
            setUp(box, QByteArray("id,,true ") + column, "", {file});
            must(box.load(
                "mappings",
                "vendor_id,vendor_column_name,canonical_column_id\nlab,s_id,id\nlab,s_v,v\nlab,v (x10^3 cfu/g),v\n"));
            QCOMPARE(box.sketch("gold", {"v"}), gold);
            QCOMPARE(causesIn(box), "");
        }
    }

    void aHeaderMayGiveItsUnitInWords()
    {
        for (const auto& [name, unit, gold] :
             {std::tuple<QByteArray, const char*, const char*>("Tonnes collected", "kg", "1500"),
              {"Day", "h", "1.5"},
              {"Cases per 1000 population", "per 100000", "150"},
              {"Cases (per 100k)", "cases per 1000", "0.015"},
              {"Deaths per 1000", "%", "0.15"},
              {"Tmax (tenths of degrees C)", "°C", "0.15"},
              {"Price per 100g (£)", "GBP/kg", "15"},
              {"Revenue (Rs. crore)", "INR", "15000000"},
              {"Revenue (Rs. crore)", "USD", ""}}) {
            Sandbox box;
            box.define(columnsHeader + name + ",numeric,," + unit);
            box.ingest("lab", name + ",n\n1.5,1\n");
            QCOMPARE(name + box.sketch("gold", {name}), name + gold);
        }
    }

    void doubtsFollowTheCatalog()
    {
        Sandbox box;
        setUp(box, "id,,true v,numeric,,GBP", "", {"id,v,shown\nA,1250,£12.50\nB,899,£8.99\n"});
        QCOMPARE(causesIn(box), "");
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,shown,\n"));
        QCOMPARE(causesIn(box), "unread_note");
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,v,v,0.01\n"));
        QCOMPARE(causesIn(box), "");
    }
};

QTEST_GUILESS_MAIN(SaidDroppedTest)
#include "said_dropped_test.moc"
