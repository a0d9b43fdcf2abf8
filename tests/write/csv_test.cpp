#include "core/base/formula_guard.h"
#include "core/gold/listings/listings.h"
#include "core/write/csv.h"
#include "core/write/files.h"
#include "tests/support/sandbox.h"

#include <QBuffer>

using namespace cupel;
using namespace cupel::test;

namespace {

QByteArray csvOf(const ListingPtr& listing, const CsvStyle& style = {})
{
    Job job;
    QBuffer out;
    out.open(QIODevice::WriteOnly);
    must(writeCsv(*listing, style, out, job));
    return out.data();
}

} // namespace

class CsvTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void quotesAndGuards_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("written");
        for (const auto& [text, written] :
             std::initializer_list<std::pair<const char*, const char*>>{{"plain", "plain"},
                                                                        {"", "\"\""},
                                                                        {"a,b", "\"a,b\""},
                                                                        {"6\" core", "\"6\"\" core\""},
                                                                        {"a\nb", "\"a\nb\""},
                                                                        {"=1+1", "'=1+1"},
                                                                        {"@x", "'@x"},
                                                                        {"+A1", "'+A1"},
                                                                        {"-2+3", "'-2+3"},
                                                                        {"\t=1", "'\t=1"},
                                                                        {"'=1", "''=1"},
                                                                        {"'tis", "'tis"},
                                                                        {"-5", "-5"},
                                                                        {"-1.5e-3", "-1.5e-3"},
                                                                        {"-", "-"}})
            QTest::newRow(text) << text << written;
    }

    void quotesAndGuards()
    {
        QFETCH(QString, text);
        QFETCH(QString, written);
        QCOMPARE(csvOf(listingOf(columnsNamed({text}), {{text}})), (written + "\r\n").repeated(2).toUtf8());
        if (written.startsWith('\''))
            QVERIFY(withoutFormulaGuard(written.toStdString()) == text.toStdString());
    }

    void verbatimHasNoGuard()
    {
        QCOMPARE(csvOf(listingOf(columnsNamed({"a"}), {{"=1"}}), {.isVerbatim = true}), "a\r\n=1\r\n");
    }

    void theExcelFormRespellsOnlyNumbers()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nid\nzn,numeric\n");
        box.ingest("lab", "id,zn\n1.5,1.5\na;b,<0.5\n");
        const ListingPtr gold = goldListing(box.snapshot()->gold, nullptr, true);
        QCOMPARE(csvOf(gold, {';', true, true}), "\xef\xbb\xbfid;zn;id_source;zn_source\r\n1.5;1,5;lab/1.csv!A2;lab/"
                                                 "1.csv!B2\r\n\"a;b\";<0,5;lab/1.csv!A3;lab/1.csv!B3\r\n");
        QCOMPARE(must(clipboardText(*gold, rowRange(0, 2), std::vector{0, 1}, {.hasHeader = false})),
                 "1.5\t1.5\r\na;b\t<0.5");
    }

    void writesBatchesInOrder()
    {
        std::vector<QStringList> rows;
        QByteArray expected = "n\r\n";
        for (int row = 0; row < 150'000; ++row) {
            rows.push_back({QString::number(row)});
            expected += QByteArray::number(row) + "\r\n";
        }
        QVERIFY(csvOf(listingOf(columnsNamed({"n"}), rows)) == expected);
    }

    void aFailedExportLeavesTheOldFile()
    {
        Sandbox box;
        const QString path = box.write("out/gold.csv", "old");
        const auto halfway = [](QIODevice& out) -> Status {
            CUPEL_TRY(writeAll(out, "half"));
            return fail("Stopped.");
        };
        VERIFY_CONTAINS(errorOf(writeFile(path, box.path(), halfway)), "gold.csv: Stopped.");
        QCOMPARE(contentsOf(path), "old");
        QCOMPARE(QDir(box.path("out")).entryList(QDir::Files | QDir::Hidden), QStringList{"gold.csv"});
        VERIFY_CONTAINS(errorOf(writeFile(box.path("out/../test.cupel"), box.path(), halfway)), "would destroy it");
        VERIFY_CONTAINS(errorOf(writeFile(box.path("nowhere/gold.csv"), box.path(), halfway)), "cannot be written");
    }
};

QTEST_GUILESS_MAIN(CsvTest)
#include "csv_test.moc"
