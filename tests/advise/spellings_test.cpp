#include "core/advise/spellings/matching.h"
#include "tests/support/command_line.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QStringList known{"MW-1",
                        "MW-10",
                        "Well 10",
                        "Mill Race",
                        "Mill Race North",
                        "Harbour Street Outfall",
                        "Northgate Plumbing Ltd",
                        "Pennine Care Services",
                        "Ashby & Sons Limited",
                        "Café Müller",
                        "Quarry Spring",
                        "Ammonium sulphate",
                        "Lower Brook",
                        "Upper Brook"};

} // namespace

class SpellingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aValueIsMatchedToItsEntry_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<bool>("isConfident");
        for (const auto& [value, entry] : {std::pair("MW 01", "MW-1"),
                                           {"mw10", "MW-10"},
                                           {"MILL-RACE", "Mill Race"},
                                           {"Race, Mill", "Mill Race"},

                                           {"Harbour St Outfall", "Harbour Street Outfall"},
                                           {"NORTHGATE PLUMBING LIMITED", "Northgate Plumbing Ltd"},
                                           {"Northgate Plumbing", "Northgate Plumbing Ltd"},
                                           {"Ashby and Sons Ltd.", "Ashby & Sons Limited"},
                                           {"Cafe Muller", "Café Müller"},
                                           {"Penninne Care Services", "Pennine Care Services"}})
            QTest::newRow(value) << entry << true;
        for (const auto& [value, entry] : {std::pair("Quarry", "Quarry Spring"),
                                           {"MW-1 DUP", "MW-1"},
                                           {"Mill Race N", "Mill Race North"},
                                           {"Quarry Spring South", "Quarry Spring"},
                                           {"Ammonium sulphite", "Ammonium sulphate"},
                                           {"Well 10.1", ""},
                                           {"MW-2", ""},
                                           {"Something else", ""}})
            QTest::newRow(value) << entry << false;
    }

    void aValueIsMatchedToItsEntry()
    {
        std::vector<ListEntry> list;
        for (const QString& key : known)
            list.push_back({key});
        std::vector<Spelling> spellings{{QTest::currentDataTag(), 1}};
        VERIFY_OK(matchSpellings(spellings, list, Job()));
        QTEST(spellings.front().proposed, "entry");
        QTEST(spellings.front().isConfident, "isConfident");
    }

    void theCommonestSpellingNamesItsGroup()
    {
        std::vector<Spelling> spellings{{"Oak Farm", 9}, {"Oak Farm North", 4}, {"OAK FARM", 2},
                                        {"Plot 1", 2},   {"Plot 11", 1},        {"Plot 01", 1},
                                        {"4.1", 3},      {"4.10", 1},           {"BBB", 3},
                                        {"BBB-", 1},     {"York - Leeds", 2},   {"Leeds - York", 1}};
        VERIFY_OK(groupSpellings(spellings, Job()));
        QStringList sure;
        for (const Spelling& one : spellings)
            if (one.isChanged() && one.isConfident)
                sure << one.value + '>' + one.proposed;
        QCOMPARE(sure, QStringList({"OAK FARM>Oak Farm", "Plot 01>Plot 1"}));
    }

    void matchSavesTheSureOnesForAllVendors()
    {
        Sandbox box;
        box.define("canonical_column_name,is_key\nid,true\nsite\n", {"a", "b"});
        VERIFY_OK(box.load("reference_values", "reference,key\nsites,MW-1\nsites,MW-2\n"));
        box.ingest("a", "id,site\nA,mw 01\nB,MW-2 DUP\n");
        box.close();
        const Run run = runCli(box.path({}), {"match", box.path(), "site", "--reference", "sites", "--accept"});
        VERIFY_CONTAINS(run.out, "value,count,proposed,confident,reason\n");
        VERIFY_CONTAINS(run.out, "MW-2 DUP,1,MW-2,false,");
        box.reopen();
        box.ingest("b", "id,site\nC,mw 01\n");
        QCOMPARE(box.sketch("gold", {"site"}), "MW-1 / MW-2 DUP / MW-1");
    }
};

QTEST_GUILESS_MAIN(SpellingsTest)
#include "spellings_test.moc"
