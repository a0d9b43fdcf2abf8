#include "core/commands/decisions.h"
#include "core/view/cautions.h"
#include "tests/support/said.h"

using namespace cupel;
using namespace cupel::test;

// What one file shows of another: repeats and holes.

class SaidFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFileSentTwiceDoesNotCountTwice()
    {
        Sandbox box;
        box.define(payments);
        const QByteArray file = contentsOf(dataPath("said/total-row-unlabelled.csv"));
        box.ingest("lab", file);
        box.ingest("lab", QByteArray(file).replace("\"30,000.00\"", "30000") + '\n');
        QCOMPARE(box.sketch("findings", {"severity", "cause"}), "fatal,sent_twice");
        VERIFY_OK(answer(box, "Which file counts", "It replaces"));
        QCOMPARE(box.table("gold").size(), 5);
        QCOMPARE(causesIn(box), "");
    }

    void anIssueIsKnownApartFromTheNumberOfItsReport()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric");
        box.ingest("lab", "Report No: 2041\n\nid,zn\nS1,1.2\nS2,34\nS3,2.2\n");
        box.ingest("lab", "Report No: 2041\nVersion: 2\n\nid,zn\nS1,1.2\nS2,N/A\nS3,2.2\n");
        QCOMPARE(causesIn(box), "sent_twice");

        Sandbox nested;
        nested.define(columnsHeader + "id,,true\nzn,numeric");
        for (const QByteArray number : {"2", "1"})
            nested.ingest("lab", R"({"report":"R1","revision":)" + number +
                                     R"(,"rows":[{"id":"S1","zn":1},{"id":"S2","zn":)" + number + "}]}");
        QCOMPARE(causesIn(nested), "sent_twice");
    }

    void aCorrectedKeyIsNotUndoneByTheSameRecord()
    {
        for (const auto& [zinc, causes] : {std::pair("3.4", "sent_again"), {"9", "unread_note"}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingest("lab", "id,zn\nS1,1.2\nS22,3.4\n");
            VERIFY_OK(box.decideAt("1.csv!A3", [](Edit& edit, const Snapshot& now, const Subject& cell) {
                return correctCell(edit, *now.silver, cell, "S2", "typo");
            }));
            box.ingest("lab", "id,zn\nS1,1.2\nS22," + QByteArray(zinc) + "\nS4,5\n");
            QCOMPARE(causesIn(box), causes);
        }
    }

    void anOverlapOrARevisedTitleIsAWarning()
    {
        const auto days = [](int first, int last) {
            QByteArray lines = "Paid,Supplier,Amount\n";
            for (int day = first; day <= last; ++day)
                lines += "2025-03-" + QByteArray::number(day) + ",Acme," + QByteArray::number(day * 7) + ".10\n";
            return lines;
        };
        for (const QByteArray& second : {days(19, 28), "REVISED statement\n\n" + days(20, 26)}) {
            Sandbox box;
            box.define(payments);
            box.ingest("lab", days(10, 19));
            box.ingest("lab", second);
            QCOMPARE(box.sketch("findings", {"severity", "cause"}), "warning,sent_twice");
        }
    }

    void theSameDatesAndNamesWithOtherAmountsAreAWarning()
    {
        Sandbox box;
        box.define(payments);
        box.ingest("lab", "Paid,Supplier,Amount\n2025-03-03,Hale,12\n2025-03-07,Webb,24\n2025-03-09,Kier,36\n");
        box.ingest("lab", "Paid,Supplier,Amount\n2025-04-03,Hale,12\n2025-04-07,Webb,24\n2025-04-09,Kier,36\n");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "Paid,Supplier,Amount\n2025-03-03,Hale,10\n2025-03-07,Webb,20\n2025-03-09,Kier,30\n");
        VERIFY_OK(answer(box, "same dates", "It replaces 1.csv"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "12 / 24 / 36 / 10 / 20 / 30");
    }

    void aLaterVersionOfAFileIsAWarning()
    {
        for (const auto& [first, second, causes] : {std::tuple("c55.csv", "c55_v2.csv", "sent_twice"),
                                                    {"june_prelim.csv", "june_final.csv", "sent_twice"},
                                                    {"may_final.csv", "june_v2.csv", ""}}) {
            Sandbox box;
            box.define(payments);
            box.ingestPaths("lab", {box.write(first, "Supplier,Amount\nHale,12\n"),
                                    box.write(second, "Supplier,Amount\nHale,21\n")});
            QCOMPARE(causesIn(box), causes);
        }
    }

    void anEarlierIssueThatComesLaterIsAWarning()
    {
        for (const auto& [title, causes] : {std::pair("Certificate 5521 issue 1", "sent_twice"),
                                            {"Certificate 5522 issue 1", ""},
                                            {"Certificate 5521 issue 3", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingest("lab", "Certificate 5521 issue 2\n\nid,zn,pb\nS1,13,1\n");
            box.ingest("lab", title + QByteArray("\n\nid,zn,pb\nS1,31,1\n"));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void revisionsMayHaveLettersAndSoMayReports()
    {
        for (const auto& [title, causes] :
             {std::pair("Report A17 Rev A", "sent_twice"), {"Report B17 Rev A", ""}, {"Report A17 Rev C", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingest("lab", "Report A17 Rev B\n\nid,zn,pb\nS1,13,1\n");
            box.ingest("lab", title + QByteArray("\n\nid,zn,pb\nS1,31,1\n"));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aFileOfTheSameNameWithAKeyChangedIsAskedAbout()
    {
        for (const auto& [rows, causes] : {std::pair("A,1\nX,2\nC,3\n", "sent_twice"),
                                           {"X,1\nB,2\nC,3\n", "sent_twice"},
                                           {"B,2\nC,3\nD,4\n", ""},
                                           {"D,4\nE,5\nF,6\n", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingestPaths("lab", {box.write("results.csv", "id,zn\nA,1\nB,2\nC,3\n")});
            box.ingestPaths("lab", {box.write("results.csv", "id,zn\n" + QByteArray(rows))});
            QCOMPARE(causesIn(box), causes);
        }
    }

    void theSameDatesAndAmountsUnderOtherSpellingsAreAskedAbout()
    {
        for (const auto& [amount, causes] :
             {std::pair("45", "sent_twice"), {"45\n2025-04-02,Hale Ltd,7", "sent_twice"}, {"46", ""}}) {
            Sandbox box;
            box.define(payments);
            box.ingest("lab", "Paid,Supplier,Amount\n2025-03-01,Hale,12\n2025-03-14,Webb,20\n2025-03-15,Kier,45\n");
            box.ingest("lab",
                       "Paid,Supplier,Amount\n2025-03-01,Hale Ltd,12\n2025-03-14,Webb Ltd,20\n2025-03-15,Kier plc," +
                           QByteArray(amount));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void anOlderIssueIsKnownByItsDateOrAField_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("date") << QByteArray("Report 551\nIssued: 2026-03-2#\n\nid,zn,pb\nS1,4#,1\n");
        QTest::newRow("field") << QByteArray("number,version,id,zn\n551,#,S1,4#\n");
    }

    void anOlderIssueIsKnownByItsDateOrAField()
    {
        QFETCH(const QByteArray, file);
        for (const auto& [second, causes] : {std::pair("1", "sent_twice"), {"3", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingest("lab", QByteArray(file).replace("#", "2"));
            box.ingest("lab", QByteArray(file).replace("#", second));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void provisionalResultsAfterFinalOnesAreAskedAbout()
    {
        for (const auto& [id, causes] : {std::pair("S1", "sent_twice"), {"S2", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingest("lab", "id,zn,status\nS1,3.1,final\n");
            box.ingest("lab", "id,zn,status\n" + QByteArray(id) + ",2.7,provisional\n");
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aValueThatTheSameRecordsNowLackIsAskedAbout()
    {
        for (const auto& [rows, causes] : {std::pair("A,1\nB,\nC,3\n", "sent_twice"), {"A,\nB,5\nC,\n", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\nzn,numeric");
            box.ingest("lab", "id,zn\nA,1\nB,550\nC,3\n");
            box.ingest("lab", "id,zn\n" + QByteArray(rows));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aCorrectedKeyThatComesAgainWithAnotherValueIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric");
        box.ingest("lab", "id,zn\nS1,41\nSZ,55\n");
        box.ingest("lab", "id,zn\nSZ,57\nS4,30\n");
        const auto toS2 = [](Edit& edit, const Snapshot& snapshot, const Subject& subject) {
            return correctCell(edit, *snapshot.silver, subject, "S2", "A slip");
        };
        VERIFY_OK(box.decideAt("1.csv!A3", toS2));
        QCOMPARE(box.sketch("findings", {"file_name", "cell", "cause"}), "2.csv,A2,unread_note");
        VERIFY_OK(box.decideAt("2.csv!A2", toS2));
        QCOMPARE(causesIn(box), "");
        QCOMPARE(box.sketch("gold", {"id", "zn"}), "S1,41 / S2,57 / S4,30");
    }

    void textThatIsAllWordsForNothingIsAHole()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\ncentre");
        for (const QByteArray id : {"A", "B", "C"})
            box.ingest("lab", "id,centre\n" + id + "1,NULL\n" + id + "2,CC2\n");
        box.ingest("lab", "id,centre\nD1,NULL\nD2,#N/A\n");
        QCOMPARE(box.sketch("findings", {"file_name", "cause"}), "4.csv,empty_column");
    }

    void aNewVersionThatEmptiesAValueIsAskedAbout()
    {
        for (const auto& [value, causes] : {std::pair("N/A", "sent_twice"), {"121", ""}}) {
            Sandbox box;
            box.define(columnsHeader + "id,,true\npb,numeric");
            box.ingestPaths("lab", {box.write("R1.csv", "id,pb\nA,4\nB,120\n"),
                                    box.write("R1 v2.csv", "id,pb\nA,4\nB," + QByteArray(value))});
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aRevisedFileThatDropsAKeyIsAskedAbout()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric");
        box.ingest("lab", "id,zn\nS1,1\nS2,2\nS3,950\n");
        box.ingest("lab", "This report supersedes all earlier versions\n\nid,zn\nS1,1\nS2,2\n");
        VERIFY_OK(answer(box, "Which file counts", "It replaces"));
        QCOMPARE(box.sketch("gold", {"zn"}), "1 / 2");
    }

    void aCopiedSheetIsAskedAbout()
    {
        QByteArray book = "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'>";
        for (const QByteArray name : {"March", "March (2)"}) {
            book += "<Worksheet Name='" + name + "'><Table>";
            for (const QByteArray row : {"Supplier,Amount", "Hale,10", "Webb,20", "Kier,45"})
                book += "<Row><Cell><Data>" + QByteArray(row).replace(",", "</Data></Cell><Cell><Data>") +
                        "</Data></Cell></Row>";
            book += "</Table></Worksheet>";
        }
        Sandbox box;
        box.define(payments);
        box.ingestPaths("lab", {box.write("a.xml", book + "</Workbook>")});
        VERIFY_OK(answer(box, "a copy", "Leave it out"));
        QCOMPARE(box.sketch("gold", {"Amount"}), "10 / 20 / 45");
    }

    void aTableThatIsPartOfAnotherInItsFileIsAskedAbout()
    {
        const QByteArray march = "Paid,Supplier,Amount\n2025-03-13,Hale,12\n2025-03-14,Webb,20\n2025-03-15,Kier,45\n";
        Sandbox box;
        box.define(payments);
        box.ingestPaths(
            "lab", {box.write("a.html", "<table><tr><td>" +
                                            QByteArray(march + "2025-04-15,Kier,7\n</table><table><tr><td>" + march)
                                                .replace(",", "<td>")
                                                .replace("\n", "<tr><td>") +
                                            "</table>")});
        QCOMPARE(causesIn(box), "sent_twice");
    }

    void aTableThatSumsUpAnotherInItsFileIsAskedAbout()
    {
        for (const auto& [amount, causes] : {std::pair("45.25", "sent_twice"), {"46", ""}}) {
            Sandbox box;
            box.define(payments);
            box.ingest("lab", "Paid,Supplier,Amount\n2025-03-13,Hale,120\n2025-03-14,Hale,21\n2025-03-15,Kier,45.25\n\n"
                              "Supplier,Amount\nHale,141\nKier," +
                                  QByteArray(amount));
            QCOMPARE(causesIn(box), causes);
        }
    }

    void aColumnThatOneFileLacksIsAHole()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric\nph,numeric");
        for (const QByteArray id : {"A", "B", "C"})
            box.ingest("lab", "id,ph,zn\n" + id + "1,6.5,12\n" + id + "2,6.1,14\n");
        QCOMPARE(causesIn(box), "");
        box.ingest("lab", "id,ph,zn\nD1,6.5,\nD2,6.1,\n");
        QCOMPARE(box.sketch("findings", {"file_name", "canonical_column_name", "cause"}), "4.csv,zn,empty_column");
        VERIFY_CONTAINS(cautionsOf(*box.snapshot()).join(' '), "Warning: 1 without a column");
    }
};

QTEST_GUILESS_MAIN(SaidFilesTest)
#include "said_files_test.moc"
