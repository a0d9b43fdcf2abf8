#include "core/advise/inbox.h"
#include "core/advise/inbox_consent.h"
#include "core/advise/overviews.h"
#include "core/advise/profile.h"
#include "core/bronze/deliveries.h"
#include "tests/support/sandbox.h"

#include <QSettings>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray columns =
    "canonical_column_name,data_type,is_key\nid,,true\nph,numeric\nzinc,numeric\npotassium,numeric\n";
const QByteArray january = "id,ph,zinc,potassium\nS1,6.1,20,180\nS2,6.8,31,240\nS3,7.2,26,150\n";
const QStringList what{"kind", "vendor_column_name", "before", "after"};

std::vector<Drift> driftOf(const Sandbox& box)
{
    StatisticsCache sketches;
    return must(findDrift(*box.snapshot()->silver, sketches, Job()));
}

QString driftAfter(const QByteArrayList& files)
{
    Sandbox box;
    for (const QByteArray& file : files)
        box.ingest("lab", file);
    return box.sketch("drift", what);
}

} // namespace

class DriftTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void catchesARenamingANewColumnAndASlipToPercent()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", january);
        box.ingest("lab", "id,ph,Zn,potassium,boron\nS4,6.4,22,0.019,0.5\nS5,5.9,28,0.021,0.7\nS6,7.0,35,0.016,0.4\n");
        QCOMPARE(box.sketch("drift", what), "renamed,Zn,zinc,Zn / added,boron,,boron / shifted,potassium,180,0.019");
        VERIFY_CONTAINS(box.sketch("drift", {"message"}), "about 10,000 times lower");
        VERIFY_CONTAINS(sketch(cellsOf(*timelineListing(*box.snapshot()->silver, driftOf(box), "lab"))),
                        "zinc,●, / potassium,●,● shifted / Zn,,● renamed");

        // The slip is no measure for the next file until someone has acknowledged it.
        box.ingest("lab", "id,ph,Zn,potassium,boron\nS7,6.4,22,0.018,0.5\nS8,5.9,28,0.02,0.7\nS9,7.0,35,0.017,0.4\n");
        QCOMPARE(box.sketch("scorecard", {"deliveries", "mapped_percent", "open_drift"}), "3,66,4");
        std::vector<Drift> drift = driftOf(box);
        drift.pop_back();
        VERIFY_OK(box.project().apply([&](Edit& edit) { return acknowledge(edit, drift), Status(); }));
        QCOMPARE(box.sketch("drift", {"acknowledged"}), "true / true / true");
    }

    void otherKinds()
    {
        QCOMPARE(driftAfter({january, "ID,pH,Zinc,Potassium\nS4,6.0,25,200\n"}), "");
        QCOMPARE(driftAfter({january, "id,zinc,ph\nS4,25,6\n"}), "gone,potassium,potassium, / reordered,,,");
        QCOMPARE(driftAfter({january, "id,ph,zinc,potassium\nS4,6,high,200\n"}), "type,zinc,numbers,text");
        QCOMPARE(driftAfter({"id,ph,zn_total\nS1,6,20\n", "id,ph,mn_total\nS2,6,20\n"}),
                 "added,mn_total,,mn_total / gone,zn_total,zn_total,");
        QCOMPARE(driftAfter({"id,ph,K (ppm)\nS1,6,200\n", "id,ph,K (%)\nS2,6,0.02\n"}),
                 "renamed,K (%),K (ppm),K (%) / unit,K (%),ppm,%");
        QCOMPARE(driftAfter({january, january + QByteArray("S9,6,20,200\n").repeated(40)}), "row_count,,3,43");
    }

    void otherShifts()
    {
        const QByteArray header = "id,ph,zinc,potassium\n";
        QCOMPARE(driftAfter({january, header + QByteArray("S4,6,0,-9999\n").repeated(3)}),
                 "shifted,zinc,above zero,zero / shifted,potassium,above zero,below zero");
        QCOMPARE(driftAfter({january, january + "S4,6,20,0.02\nS5,6,20,0.03\n"}),
                 "shifted,potassium,150 to 240,0.02 to 240");

        Sandbox box;
        box.define("canonical_column_name,data_type,unit\npotassium,numeric,ppm\n");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,q,potassium\n"));
        for (const QByteArray& file : {january, header + "S4,6,20,0.02 %\n", QByteArray("p,q\nS5,0.02\n")})
            box.ingest("lab", file);
        QCOMPARE(box.sketch("drift", {"file_name", "kind"}),
                 "2.csv,unit / 3.csv,new_layout / 3.csv,unit / 3.csv,shifted");
    }

    void neitherLimitsNorChanceAreAShift()
    {
        QCOMPARE(driftAfter({"id,zinc\nA,<5\nB,<5\nC,<5\nD,90\nE,120\n", "id,zinc\nF,130\nG,80\nH,100\n"}), "");
        QCOMPARE(driftAfter({"id,zinc\nA,<5\nB,<5\nC,<5\n", "id,zinc\nF,130\nG,80\nH,100\n"}), "");
        QCOMPARE(driftAfter({"id,zinc\nA,2\nB,5\nC,90\n", "id,zinc\nF,8\nG,80\nH,100\n"}), "");
        QCOMPARE(driftAfter({"id,zinc\nA,<5\nB,<5\nC,<5\n", "id,zinc\nF,<5000\nG,<5000\nH,<5000\n"}),
                 "shifted,zinc,5,5000");
    }

    void aDrySpellIsNoShift()
    {
        QCOMPARE(driftAfter({"day,rain\nA,4.2\nB,0\nC,11.6\nD,2.4\n", "day,rain\nE,0\nF,0\nG,0\nH,0\n"}), "");
    }

    void jsonHasNoOrderAndMayLeaveAFieldOut()
    {
        QCOMPARE(driftAfter({R"([{"id":"A","v":1,"coupon":"X"},{"id":"B","v":2},{"id":"C","v":3}])",
                             R"([{"v":2,"id":"D"},{"v":3,"id":"E"}])"}),
                 "");
    }

    void aColumnThatFewRecordsFillMayBeEmpty()
    {
        const QByteArray sparse = "id,out,in\nA,1,\nB,2,\nC,,3\n";
        QCOMPARE(driftAfter({sparse, sparse + "D,4,\n", "id,out,in\nE,1,\nF,2,\n"}), "");
        QCOMPARE(driftAfter({sparse, sparse + "D,4,\n", "id,out,in\nE,,1\nF,,2\n"}), "emptied,out,numbers,empty");
    }

    void aVendorMaySendTwoKindsOfFileInTurn()
    {
        QCOMPARE(driftAfter({january, "id,ph\nS4,6\n", january + "S5,6,20,200\n", "id,ph\nS6,7\n"}),
                 "gone,zinc,zinc, / gone,potassium,potassium,");
    }

    void profilesPutVendorsSideBySide()
    {
        Sandbox box;
        box.define(columns, {"a", "b"});
        box.ingest("a", january + "S4,6,1,180.0\nS5,6,1,\n");
        box.ingest("b", "id;potassium\nT1;0,02\nT2;<0,01\n");
        const SilverPtr silver = box.snapshot()->silver;
        const Profile profile = must(profileColumn(*silver, silver->scope, 3, Job()));
        QVERIFY(profile.isLogarithmic);
        QCOMPARE(profile.cellsIn(*silver, 0, 15).size(), 4U);
        QCOMPARE(profile.cellsIn(*silver, 2, 0), (std::vector<Subject>{{1, 1, 1}}));
        const QString rows = box.sketch("profiles", {"kind", "name", "vendor_id", "records", "filled", "distinct",
                                                     "min", "median", "max", "commonest"});
        VERIFY_CONTAINS(rows, "column,potassium,a,5,4,3,150,180,240,180 (2) | 240 (1) | 150 (1)");
        VERIFY_CONTAINS(rows, "column,potassium,,7,6,5,<0.01,150,240");
        VERIFY_CONTAINS(rows, "attribute,potassium,b,2,2,2,<0,01,<0,01,0,02");
    }

    void anInboxTakesEachWholeFileOnce()
    {
        Sandbox box;
        box.define(columns);
        box.ingest("lab", january);
        VERIFY_OK(box.load("vendors", "vendor_id,inbox_folder,inbox_pattern\nlab,in,report-*\n"));
        box.write("in/notes.csv", "a,b\n1,2\n");
        box.write("in/report-2.csv.part", "id,ph\n");
        QFile growing(box.write("in/report-2.csv", "id,ph,zinc,potassium\nS4,6,25,2"));
        QVERIFY(growing.open(QIODevice::Append));
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, box.path("settings"));
        allowInbox(box.path(), *box.project().catalog()->vendorNamed("lab"));
        Inbox inbox;
        StatisticsCache sketches;
        Job job;
        const auto look = [&](int seconds) {
            return must(inbox.look(box.project(), seconds, sketches, job)).lines.join('\n');
        };
        QCOMPARE(look(3600), "");
        growing.write("00\n");
        growing.close();
        QCOMPARE(look(3600), "");
        QCOMPARE(look(0), "report-2.csv from lab: nothing new; it is in gold.");
        VERIFY_CONTAINS(box.sketch("gold"), "S4,6,25,200");

        box.write("in/report-2b.csv", "id,ph,zinc,potassium\nS4,6,25,210\n");
        QCOMPARE(look(0), "report-2b.csv from lab: It overwrites 1 earlier value.");
        box.write("in/REPORT-3.csv", "id,ph,zinc,potassium,boron\nS5,x,25,200,1\nS6,6,25,200,1\nS7,6,25,200,1\n");
        QCOMPARE(look(0), "REPORT-3.csv from lab: “boron” is new. To map: “boron”. ph: 1 not a number (fatal).");
        VERIFY_OK(box.project().step(Direction::Undo));
        inbox = Inbox();
        QCOMPARE(look(0), "");
    }
};

QTEST_GUILESS_MAIN(DriftTest)
#include "drift_test.moc"
