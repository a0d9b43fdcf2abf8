#include "core/advise/senders.h"
#include "core/commands/value_filters.h"
#include "core/commands/vendors.h"

#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray paidColumns = "canonical_column_name,data_type,column_category\npayee\namount,numeric\n";

QString sendersOf(const Sandbox& box, const QStringList& paths)
{
    QStringList vendors;
    for (const Sender& sender : must(proposeSenders(*box.project().catalog(), paths, box.path(), Job())))
        vendors << sender.vendor;
    return vendors.join(" / ");
}

} // namespace

class SendersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aVendorIsProposedFromFolderNameColumnOrLikeness()
    {
        Sandbox box;
        QDir(box.path({})).mkpath("in/Oakham");
        QDir(box.path({})).mkpath("in/Elmley");
        box.write("in/Oakham/may.csv", "payee,amount\nA,1\n");
        box.write("in/Elmley/may.csv", "payee,amount\nB,2\n");
        QCOMPARE(sendersOf(box, {box.path("in")}), "Elmley / Oakham");
        QCOMPARE(sendersOf(box, {box.write("Ashford_2025-05.csv", "payee,amount\nA,1\n"),
                                 box.write("Birchby_2025-05.csv", "payee,amount\nA,2\n")}),
                 "Ashford / Birchby");
        QCOMPARE(sendersOf(box, {box.write("x.csv", "Entity,payee,amount\nYew Trust,A,1\nYew Trust,B,2\n")}),
                 "Yew Trust");
        box.ingest("Larch", "barcode,acidity,zn\nA,6,1\n");
        QCOMPARE(sendersOf(box, {box.write("results.csv", "barcode,acidity,zn\nB,7,2\n")}), "Larch");
    }

    void vendorsAreRenamedMergedAndGivenFiles()
    {
        Sandbox box;
        box.define(paidColumns + "sender,,sent_by\n", {});
        VERIFY_OK(box.load(
            "mappings",
            "vendor_id,vendor_column_name,canonical_column_id\na,payee,payee\na,net,amount\nb,gross,amount\n"));
        box.ingest("a", "payee,net,gross\nOak,10,12\n");
        box.ingest("b", "gross\n24\n");
        const auto gold = [&] { return box.sketch("gold", {"sender", "amount"}); };
        QCOMPARE(gold(), "a,10 / b,24");
        VERIFY_OK(box.project().apply([](Edit& edit) { return renameVendor(edit, "a", "Alder"); }));
        QCOMPARE(gold(), "Alder,10 / b,24");
        VERIFY_OK(box.project().apply([](Edit& edit) { return moveDelivery(edit, 1, "b"); }));
        QCOMPARE(gold(), "b,12 / b,24");
        VERIFY_OK(box.project().step(Direction::Undo));
        VERIFY_OK(box.project().apply([](Edit& edit) { return renameVendor(edit, "b", "Alder"); }));
        QCOMPARE(box.sketch("vendors", {"vendor_id"}), "Alder");
        VERIFY_CONTAINS(gold(), "Alder,24");
        VERIFY_OK(box.project().step(Direction::Undo));
        box.reopen();
        QCOMPARE(gold(), "Alder,10 / b,24");
    }

    void aMappingForAllYieldsToAVendorsOwn()
    {
        Sandbox box;
        box.define(paidColumns, {"a"});
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nc,amount,\nc,net,amount\n"));
        VERIFY_OK(box.project().apply([](Edit& edit) { return mapForAllVendors(edit, {mainDataset, "a", "amount"}); }));
        box.ingest("a", "amount\n1\n");
        box.ingest("b", "amount\n2\n");
        box.ingest("c", "amount,net\n30,3\n");
        QCOMPARE(box.sketch("gold", {"amount"}), "1 / 2 / 3");
    }

    void aColumnSetsItsLetterCaseOnce()
    {
        Sandbox box;
        box.define("canonical_column_name,letter_case\npayee,upper\n", {"a", "b"});
        box.ingest("a", "payee\nOak ltd\n");
        box.ingest("b", "payee\nélm\n");
        QCOMPARE(box.sketch("gold", {"payee"}), "OAK LTD / ÉLM");
    }

    void aColumnsLetterCaseAlsoHoldsForWhatIsLookedUp()
    {
        Sandbox box;
        box.define("canonical_column_name,letter_case\nriver,upper\nowner,upper\n");
        VERIFY_OK(box.load("reference_values", "reference,key,field,value\nsites,Mill Race,river,Alder\n"));
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,reference,reference_field\n"
                                       "lab,site,river,sites,river\n"));
        VERIFY_OK(box.load("value_maps", "canonical_column_id,from_value,to_value\nowner,oak,Oak Trust\n"));
        box.ingest("lab", "site,owner\nMill Race,Oak\nMill Race,elm\n");
        QCOMPARE(box.sketch("gold", {"river", "owner"}), "ALDER,OAK TRUST / ALDER,ELM");
    }

    void anEncodingIsRememberedButNeverGuessed()
    {
        Sandbox box;
        box.define(paidColumns, {"a", "b"});
        const QByteArray western = "payee,amount\nCaf\xE9,1\n";
        const Report refused = box.ingest("a", western);
        QCOMPARE(box.table("deliveries").size(), 1);
        VERIFY_CONTAINS(refused.errors.at(0).text(), "Café,1");
        VERIFY_OK(box.load("encodings", "vendor_id,encoding\na,windows-1252\n"));
        box.ingest("a", western);
        box.ingest("b", western);
        QCOMPARE(box.sketch("gold", {"payee"}), "Café");
    }

    void valuesWithoutATickStayOut()
    {
        Sandbox box;
        box.define(paidColumns);
        box.ingest("lab", "payee,amount,kind\nA,1,paid\nB,2,void\nC,3,paid\nD,4,\n");
        const RowFilter target{.dataset = mainDataset, .vendor = "lab", .attribute = "kind"};
        std::vector<TickedValue> values = must(valuesToTick(*box.snapshot()->silver, target, Job()));
        QCOMPARE(values.size(), 3U);
        QCOMPARE(values.front().records, 2);
        for (TickedValue& value : values)
            value.isKept = value.text == "paid";
        VERIFY_OK(box.project().apply([&](Edit& edit) {
            keepTicked(edit, target, values);
            return Status();
        }));
        box.ingest("lab", "payee,amount,kind\nE,5,void\nF,6,refund\n");
        QCOMPARE(box.sketch("gold", {"payee"}), "A / C / F");
        QCOMPARE(
            std::ranges::count(must(valuesToTick(*box.snapshot()->silver, target, Job())), false, &TickedValue::isKept),
            2);
    }
};

QTEST_GUILESS_MAIN(SendersTest)
#include "senders_test.moc"
