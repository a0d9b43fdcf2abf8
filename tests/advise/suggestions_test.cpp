#include "core/advise/suggestions.h"
#include "core/load/templates.h"
#include "core/view/review.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

std::vector<Suggestion> suggestionsOf(Project& project)
{
    Job job;
    const SilverPtr silver = must(project.snapshot(mainDataset, job))->silver;
    return must(suggest(*silver, silver->scope, job));
}

/// "zn>zinc" for a confident one, and "zn>zinc?" for another.
QString firstChoices(Project& project)
{
    QStringList choices;
    for (const Suggestion& one : suggestionsOf(project))
        choices << one.from.attribute + '>' + one.candidates.front().columnName +
                       (one.candidates.front().isConfident ? "" : "?");
    return choices.join(' ');
}

QString choicesFor(const QByteArray& columns, const QByteArray& header)
{
    Sandbox box;
    must(box.load("columns", "canonical_column_name\n" + QByteArray(columns).replace(',', '\n')));
    box.ingest("lab", header + '\n' + QByteArray("1,").repeated(header.count(',')) + "1\n",
               "--header-row 1 --delimiter ,");
    return firstChoices(box.project());
}

} // namespace

class SuggestionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsSymbolsAndAbbreviations()
    {
        QCOMPARE(
            choicesFor("zinc,manganese,molybdenum,boron,lead,magnesium",
                       "mn_total,ZnTotal,MO_TOTAL,b_total,pb_total,Mg (mg/kg)"),
            "mn_total>manganese ZnTotal>zinc MO_TOTAL>molybdenum b_total>boron pb_total>lead Mg (mg/kg)>magnesium");
        QCOMPARE(choicesFor("invoice number,payment date,supplier name,supplier id", "InvNo,pmt_dt,vendorname"),
                 "InvNo>invoice number pmt_dt>payment date vendorname>supplier name");
    }

    void aBasisIsAPartOfTheName()
    {
        for (const QByteArray header : {"Nitrate as N", "Nitrate (as N)", "Nitrate (mg/L as N)", "NO3-N"})
            QCOMPARE(choicesFor("nitrate_n,nitrite_n,nitrate_nitrite_n,total_nitrogen", header), header + ">nitrate_n");
        QCOMPARE(choicesFor("nitrate,nitrate_n", "Nitrate"), "Nitrate>nitrate");
        QCOMPARE(choicesFor("nitrate_n,nitrite_n", "Nitrate"), "Nitrate>nitrate_n?");
        QCOMPARE(choicesFor("lead,zinc", "Lead (µg/L)"), "Lead (µg/L)>lead");
        QCOMPARE(choicesFor("hardness,calcium", "Hardness as CaCO3"), "Hardness as CaCO3>hardness");
    }

    void isNeverConfidentOfANearMiss()
    {
        for (const QByteArray pair :
             {"zn_total|mn_total", "b_total|pb_total", "zinc|Zinc Rec", "potassium|%K Sat",
              "organic matter|Organic Carbon", "nitrate|nitrite", "phosphorus|P2O5", "zinc total|Zinc dissolved",
              "country|county", "hypertension|hypotension", "address 1|address 2", "zinc|Zn flag",
              "ca_mg_ratio|Mg:Ca ratio", "invoice_number|Number of Invoices", "psa|Free PSA", "sodium|Na %",
              "rate_min|Rate (/min)"}) {
            const QString choice = choicesFor(pair.split('|')[0], pair.split('|')[1]);
            QVERIFY2(choice.isEmpty() || choice.endsWith('?'), qPrintable(choice));
        }
    }

    void anUncertaintyOrAnotherFractionIsNotTheResult()
    {
        QVERIFY(!choicesFor("cadmium", "id,Cadmium +/-").endsWith(">cadmium"));
        Sandbox box;
        must(box.load("columns", "canonical_column_name\niron\n"));
        must(box.load("mappings",
                      "vendor_id,vendor_column_name,canonical_column_id\nlab,id,\nlab,Iron dissolved,iron\n"));
        box.ingest("lab", "id,Iron dissolved\nW1,0.2\nW2,0.4\n");
        box.ingest("lab", "id,Iron total\nW3,0.5\nW4,0.3\n");
        QCOMPARE(firstChoices(box.project()), "Iron total>iron?");
    }

    void twoAttributesOfATableDoNotBothGetAColumn()
    {
        QCOMPARE(choicesFor("phosphorus", "P Olsen,P Bray"), "P Olsen>phosphorus? P Bray>phosphorus?");
        QCOMPARE(choicesFor("zinc", "Zinc Rec,Zinc"), "Zinc Rec>zinc? Zinc>zinc");
    }

    void theTypeAndTheUnitCanSpeakAgainst()
    {
        Sandbox box;
        VERIFY_OK(box.load("columns", "canonical_column_name,data_type,unit\nzinc,numeric,mg/kg\niron,numeric,\n"));
        box.ingest("lab", "Zn (mg/L),Fe,n\n1,high,1\n2,low,2\n");
        QCOMPARE(firstChoices(box.project()), "Zn (mg/L)>zinc? Fe>iron?");
        VERIFY_CONTAINS(suggestionsOf(box.project()).front().candidates.front().reason,
                        "but mg/L does not convert to mg/kg");
    }

    void learnsFromOtherVendorsAndFromWhatWentMissing()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nid,\nph,numeric\nzinc,numeric\n", {"a"});
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\na,Reaktion,ph\n"));
        box.ingest("a", "id,Reaktion,zinc\nS1,6,20\nS2,7,30\nS3,5,25\n");
        box.ingest("a", "id,Reaktion,E17\nS4,6,24\n");
        box.ingest("b", "reaktion,xyz\n6,1\n");
        QCOMPARE(firstChoices(box.project()), "E17>zinc? reaktion>ph");
    }

    void acceptsAsOneStepAndDismissesForGood()
    {
        Sandbox box;
        VERIFY_OK(box.load("columns", "canonical_column_name\nzinc\niron\ncopper\n"));
        box.ingest("lab", "Zn,Fe,Cu\n1,2,3\n");
        VERIFY_OK(box.project().apply([](Edit& edit) {
            return dismiss(edit, {mainDataset, "lab", "Cu"}, "copper"), Status();
        }));
        box.reopen();
        VERIFY_OK(box.project().apply([&](Edit& edit) { return acceptConfident(edit, suggestionsOf(box.project())); }));
        QCOMPARE(box.sketch("gold"), "zinc,iron,copper / 1,2,");
        VERIFY_OK(box.project().step(Direction::Undo));
        QCOMPARE(firstChoices(box.project()), "Zn>zinc Fe>iron");
    }

    void whatNeverChangesIsNotTheKey()
    {
        const auto choicesIn = [](const QByteArray& file) {
            Sandbox box;
            must(box.load("columns", "canonical_column_name,is_key\nsample_id,true\n"));
            box.ingest("lab", file);
            return firstChoices(box.project());
        };
        VERIFY_CONTAINS(choicesIn("Sample Batch ID,x\nB1,1\nB2,2\nB3,3\n"), "Sample Batch ID>sample_id");
        QCOMPARE(choicesIn("Sample Batch ID,x\nB1,1\nB1,2\nB1,3\n"), "");
    }

    void suggestsAllThatTheDemoLeavesUnmapped()
    {
        const QTemporaryDir folder;
        const ProjectPtr demo = must(createDemo(folder.filePath("demo.cupel")));
        Job job;
        const SnapshotPtr snapshot = must(demo->snapshot(mainDataset, job));
        QCOMPARE(reviewOf(*snapshot, snapshot->silver->scope).unmapped.size(), 3U);
        QCOMPARE(firstChoices(*demo), "coper_ppm>copper_ppm ZN_TOTL>zinc_ppm Comment>notes");
    }
};

QTEST_GUILESS_MAIN(SuggestionsTest)
#include "suggestions_test.moc"
