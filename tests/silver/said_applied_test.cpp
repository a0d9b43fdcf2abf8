#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

namespace {

/// `column` is the type and the unit of the one to which `header` is mapped.
void row(const char* name, const QString& column, const QString& header, const QString& file, const QString& gold)
{
    QTest::newRow(name) << column << header << file << gold;
}

void addRowsOnValues()
{
    row("halves of days", "timestamp", "at",
        "id,at,AM/PM\nA,2025-03-01 2:30,PM\nB,2025-03-01 12:10,AM\nC,2025-03-01 13:00,PM\n",
        "2025-03-01T14:30:00 / 2025-03-01T00:10:00 / 2025-03-01T13:00:00");
    row("a thousand grains", "numeric,,g", "Thousand grain weight (g)", "id,Thousand grain weight (g)\nA,44.2\n",
        "44.2");
    row("the mass of a thousand", "numeric,,g", "Mass of 1000 seeds (g)", "id,Mass of 1000 seeds (g)\nA,44.2\n",
        "44.2");
    row("a unit under the header", "numeric,,EUR", "x", "id;x\n;Angaben in Tsd. Euro\nA;12,5\nB;3\n", "12500 / 3000");
    row("a unit in a sibling", "numeric,,mg/L", "x.value",
        R"([{"id":"A","x":{"value":5,"unit":"ug/L"}},{"id":"B","x":{"value":2,"unit":"mg/L"}}])", "0.005 / 2");
    row("a band over the names", "numeric,,mg/L", "x",
        "<table><tr><td><td colspan=2>Metals (ug/L)<td colspan=2>Ions (mg/L)<tr><td>id<td>w<td>x<td>y<td>z"
        "<tr><td>A<td>1<td>12<td>3<td>4<tr><td>B<td>1<td>5<td>3<td>4</table>",
        "0.012 / 0.005");
    row("no francs", "numeric,,CHF", "x", "id;x\nA;Fr. 12.50\nB;Fr. –.80\n", "12.50 / 0.80");
    row("millions of yen", "numeric,,JPY", "x", "（単位：百万円）\n\nid,x,n\nA,120,1\nB,8,2\n", "120000000 / 8000000");
    row("a symbol with a key", "numeric", "x", "id,x\nA1,12\nA2,..\nA3,7\n\n.. not available\n", "12 /  / 7");
    row("minutes and seconds", "numeric,,s", "x (mm:ss)", "id,x (mm:ss)\nA,02:30\nB,00:45\n", "150 / 45");
    row("crores", "numeric,,INR", "x", "(Amounts in Rs. crores)\n\nid,x,n\nA,412.5,1\nB,88,2\n",
        "4125000000 / 880000000");
    row("a rare unit in its row", "numeric,,hPa", "x", "id,x,y\n,kPa,inHg\nA,101,1\nB,99,2\n", "1010 / 990");
    row("a rate in the title", "numeric,,%", "Birth rate",
        "Birth rate (per 1,000 inhabitants)\n\nid,Birth rate,n\nA,11.2,1\nB,9,2\n", "1.12 / 0.9");
    row("a unit within a name", "numeric,,kg", "Harvest in tonnes Wheat", "id,Harvest in tonnes Wheat\nA,1.2\n",
        "1200");
    row("the next thousand", "integer", "x", "id,x\nA,\"1,204\"\nB,987\n", "1204 / 987");
    row("a count in a volume", "numeric,,/uL", "WBC (x10^3/uL)", "id,WBC (x10^3/uL)\nA,6.2\n", "6200");
    row("pounds in the header", "numeric,,GBP", "Spend £000s", "id,Spend £000s\nA,\"1,250\"\nB,815\n",
        "1250000 / 815000");
    row("a code in a sentence", "numeric", "x", "# Missing data are shown as -1\nid,x,n\nA1,3.2,1\nA2,-1,2\nA3,2.9,3\n",
        "3.2 /  / 2.9");
    row("a merged unit", "numeric,,mg/kg", "x",
        "<table><tr><td>id<td>w<td>x<td>y<tr><td><td "
        "colspan=2>ug/kg<td>mg/kg<tr><td>A<td>1<td>40<td>3<tr><td>B<td>2<td>65<td>4</table>",
        "0.04 / 0.065");
    row("a thousand in figures", "numeric,,ha", "x", "Angaben in 1 000 ha\n\nid;x;n\nA;482,5;a\nB;143,2;b\n",
        "482500 / 143200");
    row("no cents", "numeric", "x", "id;x\nA;980,50\nB;12,--\n", "980.50 / 12.00");
    row("lakhs", "numeric,,INR", "Outlay", "Outlay (Rs. in lakh)\n\nid,Outlay,n\nA,12.5,1\nB,3,2\n",
        "1250000 / 300000");
}

void addRowsOnRecords()
{
    row("unlabelled sums", "numeric", "x",
        "id,x\nBrook,12.5\nChurch,8\nHome,20.5\nMoor,30\nRigg,14.5\nHill,44.5\nEstate,65\n", "12.5 / 8 / 30 / 14.5");
    row("a sum by chance", "numeric", "x", "id,x\nA,1\nB,2\nC,3\nD,2\nE,2\nF,4\n", "1 / 2 / 3 / 2 / 2 / 4");
    row("a printed report", "numeric", "x",
        "CITY WATER USAGE     PAGE 1\n\nid                 x\nA1001             14\nA1002             22\n"
        "\fCITY WATER USAGE     PAGE 2\n\nid                 x\nA1004              9\nA1005             31\n",
        "14 / 22 / 9 / 31");
    row("a trailer", "numeric", "x", "id,x\n102341,120.50\n102377,80.00\n102390,14.25\n102412,301.00\n999999,515.75\n",
        "120.50 / 80.00 / 14.25 / 301.00");
    row("German statistics", "numeric", "x", "id;x\nM1;3,9\nM2;4,1\nM3;4,3\nMW;4,1\nStabw;0,2\n", "3.9 / 4.1 / 4.3");
    row("a ruler", "numeric", "x",
        "id         x\n---------- -----------\nA100                 4\nA101                "
        "17\nA102                 9\n\n(3 rows affected)\n",
        "4 / 17 / 9");
    row("symbols of statistics", "numeric", "x", "id,x\nC1,41\nC2,43\nC3,39\nx̄,41\ns,2\nCV %,4.9\n", "41 / 43 / 39");
    row("a least difference", "numeric", "x", "id,x\nP1,2\nP2,2.4\nP3,2.2\nTrial mean,2.2\nLSD (0.05),0.31\n",
        "2 / 2.4 / 2.2");
    row("short footnotes", "numeric", "x", "id,x\nAyr,462\nOban,81\nWick,68\n1 Boundary changed.\n2 Estimate.\n",
        "462 / 81 / 68");
    row("countries within others", "numeric", "x",
        "id,x\nEngland,820\nWales,95\nScotland,140\nBritain,1055\nUlster,45\nKingdom,1100\n", "820 / 95 / 140 / 45");
    row("short pages with rulers", "numeric", "x",
        "WESSEX WATER USAGE      PAGE 1\n\nid            x\n-----     "
        "-----\nM001        120\nM002        340\nM003         55\n"
        "\fWESSEX WATER USAGE      PAGE 2\n\nid            x\n-----     "
        "-----\nM004         81\nM005         96\n",
        "120 / 340 / 55 / 81 / 96");
    row("small subtotals", "numeric", "x",
        "id,x\nApples,10\nPears,20\nFruit subtotal,30\nLeeks,5\nKale,7\nVeg subtotal,12\nGrand total,42\n",
        "10 / 20 / 5 / 7");
    row("an end that is cut up", "numeric", "x", "id,name,x\nC1,Davis,18\nC2,Evans,77\n\n*** END OF,REPORT ***,\n",
        "18 / 77");
    row("a total in a footer", "numeric", "x",
        "<table><tr><th>id<th>x<tr><td>A<td>40<tr><td>B<td>52<tfoot><tr><td>Total<td>92</table>", "40 / 52");
    row("the titles of pages", "numeric", "x",
        "Stock,report,Page 1\nid,x,n\nA1,12,1\nA2,3,2\nStock,report,Page 2\nid,x,n\nA3,4,3\n", "12 / 3 / 4");
}

} // namespace

/// What a file plainly says gives the right gold with no question.
class SaidAppliedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itNeedsNoAnswer_data()
    {
        for (const char* name : {"column", "header", "file", "gold"})
            QTest::addColumn<QString>(name);
        addRowsOnValues();
        addRowsOnRecords();
    }

    void itNeedsNoAnswer()
    {
        QFETCH(const QString, column);
        QFETCH(const QString, header);
        QFETCH(const QString, file);
        Sandbox box;
        setUp(box, "id,,true v," + column.toUtf8(), "", {file.toUtf8()});
        must(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + header.toUtf8() + ",v\n"));
        QTEST(box.sketch("gold", {"v"}), "gold");
        QCOMPARE(causesIn(box), "");
    }
};

QTEST_GUILESS_MAIN(SaidAppliedTest)
#include "said_applied_test.moc"
