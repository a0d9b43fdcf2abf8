#include "core/bronze/deliveries.h"
#include "core/write/files.h"
#include "tests/support/sandbox.h"

#include <QBuffer>
#include <QCryptographicHash>

using namespace cupel;
using namespace cupel::test;

namespace {

const QStringList cellColumns{"lab_provided_attribute", "lab_provided_value", "cell"};

void changeLayout(Sandbox& box, int table, const std::function<void(Layout&)>& change)
{
    const BronzePtr bronze = box.snapshot()->silver->bronze;
    Layout layout = bronze->table(table).layout;
    change(layout);
    must(box.project().apply([&](Edit& edit) { return setLayout(edit, *bronze, table, layout); }));
}

QString lastTable(const Sandbox& box)
{
    Cells cells = box.table("bronze");
    const QString name = cells.last()[5];
    cells.removeIf([&](const QStringList& row) { return row[5] != name && row[5] != "file_name"; });
    return sketch(cells, {"lab_provided_attribute", "lab_provided_value"});
}

} // namespace

class IngestTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bronzeChangesNothing()
    {
        Sandbox box;
        box.ingest("lab", "Title\n\nid, recieved ,notes,notes\n007, x ,,=1\n", {}, "2025-03-04T10:00:00Z");
        QCOMPARE(box.sketch("bronze", cellColumns), "id,007,A4 /  recieved , x ,B4 / notes,,C4 / notes_1,=1,D4");
        QCOMPARE(box.table("bronze")[2].join(','), "1,2, recieved , x ,lab,1.csv,2025-03-04T10:00:00Z,,B4,");
    }

    void skipsBytesThatTheVendorAlreadySent()
    {
        Sandbox box;
        box.ingest("lab", "a,b\n1,2\n");
        VERIFY_CONTAINS(box.ingest("LAB", "a,b\n1,2\n").notices.join(' '), "2.csv: skipped");
        box.ingest("other", "a,b\n1,2\n");
        QCOMPARE(box.sketch("deliveries", {"vendor_id", "file_name"}), "lab,1.csv / other,3.csv");
    }

    void bytesThatWereSentBeforeReplaceNothing()
    {
        Sandbox box;
        box.ingest("lab", "a,b\n1,2\n");
        box.ingest("lab", "a,b\n1,9\n");
        const IngestRequest request{.vendor = "lab",
                                    .paths = {box.write("again.csv", "a,b\n1,2\n")},
                                    .replacesId = box.snapshot()->catalog().all<Delivery>().back().id};
        Job job;
        const Report report = must(box.project().ingest(request, job));
        QCOMPARE(report.errors.size(), 1);
        VERIFY_CONTAINS(report.errors.front().text(), "withdraw the later one");
    }

    void aBadFileDoesNotStopTheRest()
    {
        Sandbox box;
        box.write("in/b.csv", "a,b\n1,2\n");
        box.write("in/a.csv", "a,b\n\xff,2\n");
        box.write("in/deep/c.csv", "a,b\n3,4\n");
        box.write("in/d.csv", " \n\n");
        box.write("in/.hidden", "x");
        const Report report = box.ingestPaths("lab", {box.path("in"), box.path("gone.csv"), box.path()});
        QCOMPARE(box.sketch("deliveries", {"file_name"}), "b.csv / c.csv");
        QCOMPARE(report.errors.size(), 4U);
        VERIFY_CONTAINS(report.errors[0].text(), "a.csv, line 2");
        VERIFY_CONTAINS(report.errors[1].text(), "every cell is empty");
        VERIFY_CONTAINS(report.errors[2].text(), "no such file");
        VERIFY_CONTAINS(report.errors[3].text(), "the project itself");
    }

    void aSourceThatHasChangedSinceItWasHashedIsNotRead()
    {
        Sandbox box;
        const QByteArray sent = QByteArray("a,1\n").repeated(700'000);
        const StreamOpener source = [path = box.write("sent.csv", sent)] { return streamFile(path); };
        ChunkStore store;
        Job job;
        ByteStream bytes = must(source());
        const StreamOpener kept = openerOf(store, must(keepOriginal(store, bytes, job)), source);
        QVERIFY(must(readWhole(kept)) == sent);
        for (const QByteArray& other : {QByteArray(sent).replace(1'500'000, 1, "b"), sent.left(99), sent + "c,2\n"}) {
            box.write("sent.csv", other);
            QVERIFY(must(readWhole(kept)) == sent);
        }
        QVERIFY(QFile::remove(box.path("sent.csv")));
        QVERIFY(must(readWhole(kept)) == sent);
    }

    void aLongTableHasItsNamesInOrderWhereverTheyFirstCome()
    {
        constexpr int samples = 60'000;
        QByteArray text = "sample,test,result,unit\n";
        for (int sample = 0; sample < samples; ++sample) {
            const QByteArray name = 'S' + QByteArray::number(sample);
            const bool isLate = sample >= samples - 10;
            text += isLate ? name + ",Pb,3,mg/L\n" + name + ",Zn,2,ug/L\n" : name + ",Zn,1,\n" + name + ",Cu,4,\n";
        }
        Sandbox box;
        box.ingest("lab", text, "--long-name test --long-value result --long-unit unit");
        const SnapshotPtr snapshot = box.snapshot();
        const Table& table = snapshot->bronze().table(0);
        QStringList found;
        for (int attribute = table.width; attribute < std::ssize(table.attributes); ++attribute) {
            const Attribute& own = table.attributes[attribute];
            found << QString("%1 %2 %3 %4")
                         .arg(own.name, own.unit)
                         .arg(own.filled)
                         .arg(table.recordsWithCell(attribute)->back());
        }
        QCOMPARE(found, (QStringList{"Zn ug/L 60000 119999", "Cu  59990 119979", "Pb mg/L 10 119998"}));
    }

    void keepsTheExactBytesAndReadsThemAgain()
    {
        Sandbox box;
        const QByteArray bytes = "a;b\r\n1,5;x\r\n" + QByteArray("2,5;y\r\n").repeated(400'000);
        box.ingest("lab", bytes, "--delimiter ,");
        box.reopen();
        const BronzePtr bronze = box.snapshot()->silver->bronze;
        QCOMPARE(bronze->table(0).attributes[0].name, "a;b");
        Job job;
        QBuffer copy;
        copy.open(QIODevice::WriteOnly);
        VERIFY_OK(writeOriginal(*bronze, *bronze->tables[0].delivery, copy, job));
        QVERIFY(copy.data() == bytes);
        QCOMPARE(box.sketch("deliveries", {"sha256"}),
                 QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());

        VERIFY_OK(box.project().reread(1, {}, job));
        QCOMPARE(box.snapshot()->bronze().table(0).slotNames(), QStringList({"a", "b"}));
        VERIFY_OK(box.project().step(Direction::Undo));
        QCOMPARE(box.snapshot()->bronze().table(0).attributes[0].name, "a;b");
    }

    void readingAgainKeepsTheLayoutAndForgetsWrongOptions()
    {
        Sandbox box;
        box.ingest("lab", "junk,id,n\nx,S\xc3\xa9,6\n", "--range B1:C --encoding windows-1252");
        Job job;
        VERIFY_OK(box.project().reread(1, {}, job));
        QCOMPARE(lastTable(box), "id,Sé / n,6");
        QCOMPARE(box.sketch("feeds", {"read_options"}), "{}");
    }

    void remembersReadOptionsForTheFeedOnly()
    {
        Sandbox box;
        box.ingest("lab", "id,note\nS1,\xb5g\n", "--encoding windows-1252");
        VERIFY_CONTAINS(box.ingest("lab", "id,note\nS2,caf\xe9\n").notices.join(' '),
                        "remembered options, --encoding windows-1252");
        QCOMPARE(lastTable(box), "id,S2 / note,café");
        VERIFY_CONTAINS(box.ingest("lab", "farm,crop\nÅs,oats\n").notices.join(' '), "unlike any that lab has sent");
        QCOMPARE(lastTable(box), "farm,Ås / crop,oats");
        QCOMPARE(box.sketch("tables", {"feed_id", "is_reviewed"}), "1,true / 1,true / 2,false");
    }

    void remembersFixedWidthFieldsButNotForADelimitedFile()
    {
        Sandbox box;
        box.ingest("lab", "S1 6.5\nS2 7.1\n", "--field 1,2,id --field 4,3,ph");
        box.ingest("lab", "S3 5.5\n");
        QCOMPARE(lastTable(box), "id,S3 / ph,5.5");
        box.ingest("lab", "code,zn\nS4,12\n");
        QCOMPARE(lastTable(box), "code,S4 / zn,12");
    }

    void aRememberedLayoutFollowsItsHeaderDown()
    {
        Sandbox box;
        box.ingest("lab", "Job:,7\nid,Zinc\ncode,total\nS1,1\nBlank,0\nS2,2\n",
                   "--header-row 2 --header-rows 2 --comment-rows 5 --above Job");
        box.ingest("lab", "Now with a title\nJob:,8\nid,Zinc\ncode,total\nS3,3\nS4,4\nBlank,0\n");
        QCOMPARE(lastTable(box), "id code,S3 / Zinc total,3 / Job,8 / id code,S4 / Zinc total,4 / Job,8");
    }

    void leavingOutASampleSaysNothingAboutTheNextFile()
    {
        Sandbox box;
        box.ingest("lab", "id,zn\nS1,1\nS2,2\n");
        changeLayout(box, 0, [](Layout& layout) { layout.setLeftOut(1, true); });
        QCOMPARE(lastTable(box), "id,S2 / zn,2");
        box.ingest("lab", "id,zn\nS1,5\n");
        QCOMPARE(lastTable(box), "id,S1 / zn,5");
    }

    void aRememberedLayoutLosesNothingUnnoticed_data()
    {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("next");
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("findings");
        QTest::newRow("an end") << "id,n\nS1,6\nBlank,0"
                                << "--range A1:B2"
                                << "id,n\nS2,6\nBlank,0\nS3,7"
                                << "id,S2 / n,6"
                                << "layout,A3";
        QTest::newRow("a row by name") << "id,n\nAnn,5\nBob,6"
                                       << "--comment-rows 3"
                                       << "id,n\nBob,7\nCy,8"
                                       << "id,Cy / n,8"
                                       << "layout,A2";
        QTest::newRow("skipped rows") << "Title\nsub\nS1,6"
                                      << "--header-row 0 --skip-rows 2"
                                      << "S3,6\nS4,7"
                                      << "_c0,S3 / _c1,6 / _c0,S4 / _c1,7"
                                      << "";
        QTest::newRow("no header") << "S1,6"
                                   << "--header-row 0"
                                   << "name,age\nAnn,5"
                                   << "name,Ann / age,5"
                                   << "";
        QTest::newRow("columns that moved") << "id,n\nS1,6"
                                            << "--range A1:B"
                                            << "b,id,n\nx,S2,7"
                                            << "b,x / id,S2 / n,7"
                                            << "";
        QTest::newRow("columns cut on purpose") << "id,n,junk\nS1,6,x"
                                                << "--range A1:B"
                                                << "id,n,junk\nS2,7,y"
                                                << "id,S2 / n,7"
                                                << "";
        QTest::newRow("a unit row that went") << "id,c\n-,by eye\nS1,red"
                                              << "--unit-row 2"
                                              << "id,c\nS2,blue"
                                              << "id,S2 / c,blue"
                                              << "";
    }

    void aRememberedLayoutLosesNothingUnnoticed()
    {
        QFETCH(QString, first);
        QFETCH(QString, options);
        QFETCH(QString, next);
        Sandbox box;
        box.ingest("lab", first.toUtf8(), options);
        box.ingest("lab", next.toUtf8());
        QTEST(lastTable(box), "cells");
        QTEST(box.sketch("findings", {"rule", "cell"}), "findings");
    }

    void saysWhenARememberedFieldIsGone()
    {
        Sandbox box;
        box.ingest("lab", "Report No: 1\nid,n,m\nS1,6,1\n", "--above Report No");
        VERIFY_CONTAINS(box.ingest("lab", "Number: 2\nid,n,m\nS2,6,1\n").notices.join(' '), "is not where it was");
    }

    void aLayoutEditIsRememberedAndUndone()
    {
        Sandbox box;
        box.ingest("lab", "id,S1,S2\nph,6,7\n");
        changeLayout(box, 0, [](Layout& layout) { layout.isTransposed = true; });
        QCOMPARE(box.sketch("bronze", cellColumns), "id,S1,B1 / ph,6,B2 / id,S2,C1 / ph,7,C2");
        box.ingest("lab", "March\nid,S3,S4,S5\nph,4,5,6\n");
        QCOMPARE(lastTable(box), "id,S3 / ph,4 / id,S4 / ph,5 / id,S5 / ph,6");
        must(box.project().step(Direction::Undo));
        must(box.project().step(Direction::Undo));
        QCOMPARE(lastTable(box), "id,ph / S1,6 / S2,7");
    }

    void sheetsGoToTheirOwnDatasetsFromThenOn()
    {
        Sandbox box;
        const QByteArray workbook = contentsOf(dataPath("workbooks/report.xlsx"));
        box.ingest("lab", workbook);
        const BronzePtr bronze = box.snapshot()->silver->bronze;
        must(box.project().apply([&](Edit& edit) { return setDataset(edit, *bronze, 1, "extras"); }));
        // Bytes after the end of a zip make another file of the same content.
        box.ingest("lab", workbook + ' ');
        QCOMPARE(box.sketch("tables", {"delivery_id", "dataset"}), "1,main / 1,extras / 2,main / 2,extras");
        QCOMPARE(box.table("bronze", "extras")[1][7], bronze->table(1).grid->sheet);
    }

    void leavesOutASheetOfProse()
    {
        Sandbox box;
        const auto sheet = [](const QByteArray& name, const QByteArray& rows) {
            return "<Worksheet ss:Name='" + name + "'><Table><Row><Cell><Data ss:Type='String'>" +
                   QByteArray(rows)
                       .replace(",", "</Data></Cell><Cell><Data ss:Type='String'>")
                       .replace(";", "</Data></Cell></Row><Row><Cell><Data ss:Type='String'>") +
                   "</Data></Cell></Row></Table></Worksheet>";
        };
        box.ingest("lab", "<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet' "
                          "xmlns:ss='urn:schemas-microsoft-com:office:spreadsheet'>" +
                              sheet("Read me", "Exported in March;Call us") + sheet("Data", "id,ph;S1,6") +
                              sheet("Codes", "code;A;B") + "</Workbook>");
        QCOMPARE(box.sketch("tables", {"sheet", "dataset"}), "Read me, / Data,main / Codes,main");
    }

    void givesThePathOfACellInJson()
    {
        Sandbox box;
        box.ingest("lab", R"({"samples": [{"id": "S1", "result": {"ph": 6.50}}]})");
        QCOMPARE(box.sketch("bronze", {"lab_provided_attribute", "lab_provided_value", "origin"}),
                 "id,S1,/samples/0/id / result.ph,6.50,/samples/0/result/ph");
    }

    void takesEachMemberOfAnArchive()
    {
        Sandbox box;
        const Report report = box.ingestPaths("lab", {dataPath("two-files.zip")});
        QVERIFY(report.errors.empty());
        QCOMPARE(box.sketch("deliveries", {"file_name", "records"}),
                 "two-files.zip/a.csv,1 / two-files.zip/b.csv.gz,2");
    }
};

QTEST_GUILESS_MAIN(IngestTest)
#include "ingest_test.moc"
