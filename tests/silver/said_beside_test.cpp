#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

// What notes and neighbouring columns say of values.

class SaidBesideTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNoteGivesTheUnitOfAllResults_data()
    {
        QTest::addColumn<QByteArray>("file");
        const QByteArray table = "id,zn,pb\nS1,500,1\nS2,250,2\n";
        QTest::newRow("title") << "All results in µg/L\n\n" + table;
        QTest::newRow("terse") << "(all results µg/L)\n\n" + table;
        QTest::newRow("alone") << "Metals\nµg/L\n\n" + table;
        QTest::newRow("field") << "Units:,ug/L\n\n" + table;
        QTest::newRow("footnote") << table + "\nNote: results are reported in µg/L.\n";
    }

    void aNoteGivesTheUnitOfAllResults()
    {
        QFETCH(QByteArray, file);
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric,,mg/L");
        box.ingest("lab", file);
        QCOMPARE(box.sketch("gold", {"zn"}), "0.5 / 0.25");
        VERIFY_CONTAINS(box.lineage("zn", "S1"), "the note in A");
    }

    void aNoteMayExceptAnAttributeFromItsUnit()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nLead,numeric,,mg/L\nMercury,numeric,,mg/L");
        box.ingest("lab", "id,Lead,Mercury\nS1,5,80\nS2,6,20\n\nAll results in mg/L except mercury (µg/L)\n");
        QCOMPARE(box.sketch("gold", {"Lead", "Mercury"}), "5,0.08 / 6,0.02");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "id,Lead,Mercury\nS3,5,80\nS4,6,20\n\nAll results in mg/L except Hg (µg/L)\n");
        QCOMPARE(causesIn(box), "unit_in_note / unit_in_note");
    }

    void aTenthOrAnotherDollarInANoteIsNotPassedOver()
    {
        for (const auto& [note, cell, unit] : {std::tuple("# RH : precipitation (in 0.1 mm)", "12", "mm"),
                                               {"Unit: ML/day", "12", "m3/s"},
                                               {"All amounts in Canadian dollars", "$12", "USD"}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nRH,numeric,," + unit);
            box.ingest("lab", QByteArray(note) + "\n\nid,RH,n\nS1," + cell + ",1\n");
            QCOMPARE(causesIn(box), "unit_does_not_convert");
        }
    }

    void aColumnOfDetectsIsAFindingBesideAnEmptyFlag()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nZinc,numeric");
        box.ingest("lab", "id,a,v,detect_flag,f\nS1,Zinc,1,N,\nS2,Zinc,2,Y,\nS3,Zinc,1,N,U\n",
                   "--long-name a --long-value v --long-flag f");
        QCOMPARE(box.sketch("gold", {"Zinc"}), "2 / <1");
        QCOMPARE(causesIn(box), "unflagged_zero");
    }

    void wordsInAnotherColumnAreAskedAboutIfTheNumbersDoNotShowThem_data()
    {
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("causes");
        const auto row = [](const char* name, const char* unit, const char* file, const char* causes) {
            QTest::newRow(name) << QByteArray(unit) << QByteArray(file) << causes;
        };
        row("a flag after the unit", "ug/L", "id,v,unit,detect_flag\nA,2.1,ug/L,Y\nB,0.5,ug/L,N\n", "unused_flags");
        row("a flag after the limit", "ug/L", "id,v,mdl,qualifier\nA,2.1,0.5,\nB,0.5,0.5,U\n", "unused_flags");
        row("over the range", "NTU", "id,v,Status\nA,12.1,OK\nB,1000,Over range\n", "unread_note");
        row("which the value shows", "NTU", "id,v,Status\nA,12.1,OK\nB,>1000,Over range\n", "");
        row("not over the range", "NTU", "id,v,Status\nA,12.1,clear\nB,990,not over range\n", "");
        row("another status than OK", "NTU", "id,v,Status\nA,12.1,OK\nB,0,Sensor flt\n", "unread_note");
        row("beside no value", "NTU", "id,v,Status\nA,12.1,OK\nB,,Sensor flt\n", "");
        row("another currency", "GBP", "id,v,Details\nA,120,Paper\nB,450,Fee (invoiced in USD)\n", "unread_note");
        row("another substance", "mg/L as N", "id,v,n\nA1,1,1\nB1,2,2\n\nResults are expressed as NO₃.\n",
            "unused_basis");
        row("the same substance", "mg/L as N", "id,v,n\nA1,1,1\nB1,2,2\n\nResults are expressed as N.\n", "");
        row("below the limit, in German", "ug/L", "id,v,Bemerkung\nA,1.0,< BG\nB,3,\n", "unread_note");
        row("no reading", "m", "id,v,Notes\nA,0,dry; no reading\nB,3,\n", "unread_note");
        row("no reading of something else", "m", "id,v,Notes\nA,2,no reading of pH\nB,3,\n", "");
        row("tenths in a comment", "°C", "# v: air temperature, 0.1 degC\nid,v,n\nA,54,1\nB,71,2\n",
            "unit_does_not_convert / unit_does_not_convert");
        row("a lower bound", "mg/L", "id,v,Comment\nA,12,\nB,240,result is a minimum\n", "unread_note");
        row("a mark of one", "m", "id,v,Visible on bottom\nA,2.4,No\nB,3.1,Yes\n", "unread_note");

        row("which dollar", "USD", "Payments (all amounts in Canadian dollars)\n\nid,v,n\nA,$412,1\nB,$88,2\n",
            "unit_in_note");
        row("that dollar", "CAD", "Payments (all amounts in Canadian dollars)\n\nid,v,n\nA,$412,1\nB,$88,2\n", "");
        row("minor units", "GBP", "id,v,amounts_in\nA,12050,minor units\nB,8810,minor units\n", "unread_note");
        row("a currency in two words", "GBP", "id,v,Notes\nA,180,amount is in Swiss francs\nB,12,\n", "unread_note");
        row("a column of faults", "°C", "id,v,Sensor fault\nA,4.1,0\nB,85,1\n", "unread_note");
        row("an error", "°C", "id,v,error\nA,11.2,none\nB,-127,sensor disconnected\n", "unread_note");
        row("no error", "°C", "id,v,error\nA,11.2,none\nB,12,no\n", "");
        row("a dry well", "m", "id,v,Comment\nA,3.4,\nB,12,Dry - dipped to base\n", "unread_note");
        row("favourable or adverse", "GBP", "id,v,F/A\nA,420,A\nB,190,F\n", "unsigned_amounts");
        row("an arrow", "%",
            "<table><tr><th>id<th>v<tr><td>A<td><img alt=up> 1.2<tr><td>B<td><img alt=down> 0.8</table>",
            "cell_comment");
        row("a note in a field", "t",
            R"({"note":"Tonnage is given in thousands of tonnes","rows":[{"id":"A","v":412},{"id":"B","v":9}]})",
            "unit_in_note");
        row("percent in a key", "mg/kg", "v Iron %\n\nid,v,n\nA,2.1,1\nB,3,2\n", "unread_note");
        row("plus and minus", "GBP", "id,v,Sign\nA,120,+\nB,310,-\n", "unsigned_amounts");
        row("greater than", "m", "id,v,Comment\nA,2419.6,greater than value\nB,31,\n", "unread_note");
        row("in and out", "GBP", "id,Way,v\nA,IN,900\nB,OUT,42.1\n", "unsigned_amounts");
        row("with their signs", "GBP", "id,Way,v\nA,IN,900\nB,OUT,-42.1\n", "");
        row("a return among sales", "GBP", "id,Type,v\nA,Sale,24\nB,Return,12\n", "unsigned_amounts");
        row("a return ticket", "GBP", "id,Type,v\nA,Single,24\nB,Return,40\n", "");
        row("as received", "mg/kg dry", "id,v,n\nA,1,1\nB,2,2\n\nResults are reported on an as-received basis.\n",
            "unused_basis");
        row("a legend", "GBP", "id,v,n\nA1,1,1\nB1,2,2\n\nRed = overdrawn\n", "unread_formatting");
        row("a legend of exceedances", "mg/L", "id,v,n\nA1,1,1\nB1,2,2\n\nRed = above the limit value\n", "");
        row("a logger's code", "°C", "id,v\nA,11.2\nB,-888.88\nC,11.4\n", "missing_code");
        row("a code above zero", "°C", "id,v\nA,11.2\nB,99.99\nC,11.4\n", "missing_code");
        row("a number like a code", "%", "id,v\nA,81.2\nB,99.9\nC,11.4\n", "");
        row("a price like a code", "GBP", "id,v\nA,1.2\nB,99.99\nC,11.4\n", "");
    }

    void wordsInAnotherColumnAreAskedAboutIfTheNumbersDoNotShowThem()
    {
        QFETCH(const QByteArray, unit);
        QFETCH(const QByteArray, file);
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,," + unit);
        box.ingest("lab", file);
        QTEST(causesIn(box), "causes");
    }

    void aDateThatStandsForNoneCanBeLeftEmpty()
    {
        for (const QByteArray none : {"1900-01-01", "30/12/1899"}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nday,date");
            box.ingest("lab", "id,day\nA," + none + "\nB,1900-01-02\n");
            VERIFY_OK(answer(box, "stand for a missing", "Yes"));
            QCOMPARE(box.sketch("gold", {"id", "day"}), "A, / B,1900-01-02");
        }
    }

    void moneyInAndOutNeedOppositeSigns()
    {
        for (const auto& [factor, causes] : {std::pair("", "unsigned_amounts"), {"-1", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nv,numeric");
            VERIFY_OK(box.load(
                "mappings",
                "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,Paid in,v,\nlab,Paid out (£),v," +
                    QByteArray(factor)));
            box.ingest("lab", "id,Paid out (£),Paid in\nA,120,\nB,,87\n");
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aNoteMayMakeAnyNegativeNumberACode()
    {
        for (const auto& [note, gold] : {std::pair("-1 = no reading", "4 /  / 2"),
                                         {"-1 = probe disconnected", "4 /  / 2"},
                                         {"-1 = not dry; -2 = no reading", "4 / -1 / 2"}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nv,numeric");
            box.ingest("lab", note + QByteArray("\n\nid,v,n\nA,4,1\nB,-1,1\nC,2,1\n"));
            QCOMPARE(box.sketch("gold", {"v"}), gold);
        }
    }

    void aHeaderMayGiveOnlyPerWhat()
    {
        for (const QByteArray header : {"Coliforms per 100 mL", "Coliforms (per 100 mL)", "Coliforms /100mL"}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nv,numeric,,cfu/mL");
            VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + header + ",v\n"));
            box.ingest("lab", "id," + header + "\nA,200\nB,1400\n");
            QCOMPARE(box.sketch("gold", {"v"}), "2 / 14");
        }
    }

    void aCodeFarFromTheOtherValuesCanBeLeftEmpty()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nZinc,numeric\nIron,numeric");
        box.ingest("lab", "id,a,v\nA,Zinc,3\nA,Iron,8000\nB,Iron,6999\nB,Zinc,6999\nC,Zinc,4\n",
                   "--long-name a --long-value v");
        VERIFY_OK(answer(box, "6999 stand for", "Yes"));
        QCOMPARE(box.sketch("gold", {"id", "Zinc", "Iron"}), "A,3,8000 / B,,6999 / C,4,");
        QCOMPARE(causesIn(box), "");
    }

    void notesGiveMissingValuesAndTheZone()
    {
        Sandbox box;
        box.define(columnsHeader + "at,timestamp,true\nflow,numeric,,L/s");
        box.ingest("lab", "# All times are UTC+10\n# Missing value: -9999\n# Flow is in cubic metres per second\n"
                          "at,flow\n2025-07-01 06:00,2\n2025-07-01 24:00,-9999\n");
        QCOMPARE(box.sketch("gold"), "at,flow / 2025-06-30T20:00:00Z,2000 / 2025-07-01T14:00:00Z,");
    }

    void aRowOfNinesIsAskedAbout()
    {
        for (const QByteArray unit : {"mg/L", "ug/L"}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric,," + unit);
            box.ingest("lab", "id,zn\n,mg/L\nS1,0\nS2,-9999\n");
            QCOMPARE(box.sketch("findings", {"cell", "cause"}), "B4,missing_code");
            VERIFY_OK(answer(box, "stand for a missing", "Yes"));
            QCOMPARE(box.sketch("gold"), "id,zn / S1,0 / S2,");
        }
    }

    void aLimitInAColumnOfPrintedResultsIsAFinding()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nLead,numeric");
        box.ingest("lab", "id,Analyte,Result,Text result\nS1,Lead,,<1\nS2,Lead,4,4\n",
                   "--long-name Analyte --long-value Result");
        QCOMPARE(box.sketch("findings", {"cell", "cause"}), "C2,unflagged_zero");
    }

    void aNameThatHintsAtABasisOrAtCentsIsAskedAbout()
    {
        for (const auto& [name, unit, isAsked] :
             {std::tuple<QByteArray, QByteArray, bool>("NO3 (mg/L)", "mg/L as N", true),
              {"NO3-N (mg/L)", "mg/L as N", false},
              {"NO3 (mg/L)", "mg/L as NO3", false},
              {"amount_minor", "GBP", true}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nv,numeric,," + unit);
            VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab," + name + ",v\n"));
            box.ingest("lab", "id," + name + "\nS1,44\nS2,12\n");
            QCOMPARE(causesIn(box), isAsked ? "unread_note" : "");
        }
    }

    void aFactorDoesNotAnswerForWhatDiffersByRow()
    {
        for (const auto& [currency, causes] : {std::pair("gbp", ""), {"eur", "unused_units"}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nv,numeric,,GBP");
            VERIFY_OK(
                box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,sum,v,0.01\n"));
            box.ingest("lab", "id,sum,currency\nS1,1250,gbp\nS2,800," + QByteArray(currency));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aLimitIsKnownByEachOfItsNames()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,mg/L");
        box.ingest("lab", "id,v\nReporting Limit,0.01\nS1,<RL\nS2,<LOD\nS3,0.04\n");
        QCOMPARE(box.sketch("gold", {"v"}), "<0.01 / ND / 0.04");
    }

    void lakhsAreAScale()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,INR");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Sum (Rs. in lakh),v\n"));
        box.ingest("lab", "id,Sum (Rs. in lakh)\nS1,12.5\n");
        QCOMPARE(box.sketch("gold", {"v"}), "1250000");
    }

    void aUnitInCamelCaseIsRead()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,mg/L");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,leadUgPerL,v\n"));
        box.ingest("lab", "id,leadUgPerL\nS1,12\nS2,4\n");
        QCOMPARE(box.sketch("gold", {"v"}), "0.012 / 0.004");
    }

    void anOxideInANameIsItsBasis()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,mg/kg as P");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,P₂O₅ (mg/kg),v\n"));
        box.ingest("lab", "id,P₂O₅ (mg/kg)\nS1,120\nS2,88\n");
        QCOMPARE(causesIn(box), "unit_does_not_convert / unit_does_not_convert");
    }

    void aNoteOnNegativeValuesIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nAu,numeric");
        box.ingest("lab", "Negative values denote less than the detection limit\n\nid,Au,Cu\nS1,12,1\nS2,-5,2\n");
        VERIFY_OK(answer(box, "stand for <5", "Yes"));
        QCOMPARE(box.sketch("gold", {"Au"}), "12 / <5");
        QCOMPARE(causesIn(box), "");
    }

    void aUnitInAnotherNoteIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric,,mg/L");
        box.ingest("lab", "Metals survey (µg/L)\n\nid,zn,pb\nS1,500,1\nS2,250,2\n");
        QCOMPARE(causesIn(box), "unit_in_note");
        VERIFY_OK(answer(box, "Metals survey", "Yes"));
        QCOMPARE(box.sketch("gold", {"zn"}), "0.5 / 0.25");
        QCOMPARE(causesIn(box), "");
    }

    void anUnusedColumnThatQualifiesNumbersIsAFinding_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QByteArray>("unit");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& file, const QByteArray& unit, const QString& cause) {
            QTest::newRow(name) << file << unit << cause;
        };
        row("units", "id,v,Units\nS1,5,mg/L\nS2,500,ug/L\n", "mg/L", "unused_units");
        row("its own unit", "id,v,Units\nS1,5,mg/L\nS2,6,mg/l\n", "mg/L", "");
        row("currencies", "id,v,Currency\nS1,5,GBP\nS2,6,EUR\n", "GBP", "unused_units");
        row("signs", "id,v,Dr/Cr\nS1,5,DR\nS2,6,CR\n", "GBP", "unsigned_amounts");
        row("rejections", "id,v,Flag\nS1,5,\nS2,6,R\n", "mg/L", "unused_flags");
        row("units by their values", "id,Doc. Curr.,v\nS1,GBP,5\nS2,EUR,6\n", "GBP", "unused_units");
        row("unknown units", "id,v,v unitCode\nS1,5,KGM\nS2,6,Z9\n", "kg", "unit_does_not_convert");
        row("signs before", "id,,v\nS1,<,5\nS2,,6\n", "mg/L", "unused_flags");
        row("signs far off", "id,v,Method,Who,Sign\nS1,5,ICP,AB,<\nS2,6,ICP,AB,\n", "mg/L", "unused_flags");
        row("letters named for it", "id,v,w,v flag\nS1,5,1,U\nS2,6,2,J\n", "mg/L", "unused_flags");
        row("a scale in a title", "Budget 2025, £ million\n\nid,v\nS1,5\nS2,6\n", "GBP", "unit_in_note");
        row("an amount in a title", "Payments over £500\n\nid,v\nS1,600\nS2,-999\n", "GBP", "");
        row("signs of the next", "id,v,,w\nS1,5,<,1\nS2,6,,2\n", "mg/L", "");
        row("letters after", "id,v,Q,w\nS1,5,U,1\nS2,6,J,2\n", "mg/L", "unused_flags");
        row("letters of the last", "id,w,Q,v\nS1,5,U,1\nS2,6,J,2\n", "mg/L", "");
        row("yes or no", "id,v,below_loq\nS1,5,true\nS2,6,false\n", "mg/L", "unused_flags");
        row("other letters", "id,v,Sex,Size\nS1,5,F,L\nS2,6,U,L\n", "mL", "");
        row("operators", "id,Operator,v\nS1,LT,5\nS2,EQ,6\n", "mg/L", "unused_flags");
        row("multipliers", "id,v,UNIT_MULT\nS1,5,6\nS2,6,6\n", "USD", "unused_scale");
        row("no multipliers", "id,v,UNIT_MULT\nS1,5,0\nS2,6,0\n", "USD", "");
        row("a basis in a note", "id,v\nS1,5\nS2,6\n\nResults are on a fresh weight basis.\n", "mg/kg dry",
            "unused_basis");
        row("a legend", "id,v\nS1,5\nS2,6\n\nItalics = less than the reporting limit\n", "mg/L", "unread_formatting");
        row("a logger's code", "id,v\nS1,5\nS2,-7999\n", "mg/L", "missing_code");
        row("substances", "id,v,Reported as\nS1,5,P\nS2,6,PO4\n", "mg/L as P", "unused_basis");
        row("names of currencies", "id,v,Paid in\nS1,5,Sterling\nS2,6,Euro\nS3,7,US Dollar\n", "GBP", "unused_units");
        row("credit notes", "id,v,Doc type\nS1,5,Invoice\nS2,6,Credit note\n", "GBP", "unsigned_amounts");
        row("signed credit notes", "id,v,Doc type\nS1,5,Invoice\nS2,-6,Credit note\n", "GBP", "");
        row("marks of refunds", "id,v,is_refund\nS1,5,false\nS2,6,true\n", "GBP", "unsigned_amounts");
        row("the world", "id,v\nWorld,900\nFrance,120\nSpain,310\n", "t", "doubtful_record");
        row("a tooltip", "<table><tr><th>id<th>v<tr><td>S1<td title='Below detection limit'>5<tr><td>S2<td>6</table>",
            "mg/L", "cell_comment");
        row("a sign in a picture", "<table><tr><th>id<th>v<tr><td>S1<td><img alt=minus>2.5%<tr><td>S2<td>6%</table>",
            "%", "cell_comment");
        row("a tooltip inside",
            "<table><tr><th>id<th>v<tr><td>S1<td><span title='Not detected'>5</span><tr><td>S2<td>6</table>", "mg/L",
            "cell_comment");
        row("a key to sort by",
            "<table><tr><th>id<th>v<tr><td>S1<td><span hidden>0012</span>12.5<tr><td>S2<td>6</table>", "mg/L", "");
        row("a plain tooltip", "<table><tr><th>id<th>v<tr><td>S1<td title='Lead'>5<tr><td>S2<td>6</table>", "mg/L", "");
        row("a part", "id,Supplier,v\nS1,Ash,50\nS2,of which VAT,6\nS3,Elm,9\n", "GBP", "doubtful_record");
        row("a disclaimer", "id,v\nS1,5\nS2,6\n\nResults relate to the samples as received.\n", "mg/kg dry", "");
        row("bases", "id,v,Basis\nS1,5,dry\nS2,6,wet\n", "mg/kg dry", "unused_basis");
    }

    void anUnusedColumnThatQualifiesNumbersIsAFinding()
    {
        QFETCH(QByteArray, file);
        QFETCH(QByteArray, unit);
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,," + unit);
        box.ingest("lab", file);
        QTEST(causesIn(box), "cause");
    }

    void anUnusedColumnOfUnitsIsTakenInOneStep()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nv,numeric,,mg/L");
        box.ingest("lab", "id,v,Units\nS1,5,mg/L\nS2,500,ug/L\n");
        QCOMPARE(box.sketch("gold", {"v"}), "");
        VERIFY_OK(answer(box, "Is it the unit", "Yes"));
        QCOMPARE(box.sketch("gold", {"v"}), "5 / 0.5");
    }
};

QTEST_GUILESS_MAIN(SaidBesideTest)
#include "said_beside_test.moc"
