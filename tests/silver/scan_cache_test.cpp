#include "core/release/release.h"
#include "core/release/repair.h"
#include "core/release/verify.h"
#include "core/store/codec.h"
#include "core/store/scan_cache.h"
#include "tests/support/said.h"

#include <QDirIterator>

using namespace cupel;
using namespace cupel::test;

namespace {

const QString longForm = "--long-name test --long-value result --long-unit unit --long-flag flag --long-limit mdl";

/// Just enough for each analyte to be cached. Sample 7 has `odd` for its zinc.
QByteArray results(const QByteArray& odd)
{
    QByteArray file = "id;day;test;result;unit;flag;mdl\n";
    for (int sample = 0; sample < leastCellsToCache; ++sample) {
        const QByteArray start = (sample == 9 ? "" : 'S' + QByteArray::number(sample)) + ';' +
                                 (sample == 8 ? "soon" : QByteArray::number(1 + sample % 28) + "/03/2025");
        file += start + ";zn;" + (sample == 7 ? odd : QByteArray::number(sample % 90) + ",5") + ";ug/L;;0,5\n";
        file += start + ";pb;0;mg/L;U;0,25\n";
    }
    return file;
}

void fill(Sandbox& box, const QByteArray& odd = "many")
{
    box.define(columnsHeader + "id,,true\nday,date\nzn,numeric,,mg/L\npb,numeric,,mg/L");
    box.ingest("lab", results(odd), longForm);
}

/// As a program that has just started sees them.
QString outcomeOf(Sandbox& box, bool usesCache = true)
{
    box.reopen();
    if (!usesCache)
        box.project().ignoreScanCache();
    return box.sketch("findings", {"cell", "cause", "message"}) + '\n' + box.sketch("gold");
}

} // namespace

class ScanCacheTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    QStringList entries() const
    {
        QStringList paths;
        for (QDirIterator all(m_folder->path(), QDir::Files, QDirIterator::Subdirectories); all.hasNext();)
            paths << all.next();
        return paths;
    }

    static QByteArray contentOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static void overwrite(const QString& path, const QByteArray& bytes)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(bytes);
    }

private Q_SLOTS:
    void init()
    {
        SKIP_ON_WINDOWS("The environment does not choose the folder of caches");
        qputenv("XDG_CACHE_HOME", m_folder.emplace().path().toLocal8Bit());
    }

    void aSecondRunScansNothingAndGivesTheSame()
    {
        Sandbox box;
        fill(box);
        const QString expected = outcomeOf(box, false);
        VERIFY_CONTAINS(expected, "S1,2025-03-02,0.0015,<0.25");
        VERIFY_CONTAINS(expected, "D16,not_a_number");
        QVERIFY(entries().isEmpty());
        QCOMPARE(outcomeOf(box), expected);
        QCOMPARE(entries().size(), 5);
        QCOMPARE(outcomeOf(box), expected);
        // A scan keeps the values that it has worked out.
        QVERIFY(!box.snapshot()->silver->tables[0].columns[2]->kept);
    }

    void aColumnThatIsConvertedAsAWholeStillIsInASecondRun()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric,,mg/L");
        VERIFY_OK(box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,unit\nlab,zn,zn,ug/L"));
        QByteArray file = "id;zn\n";
        for (int sample = 0; sample < leastCellsToCache; ++sample)
            file += 'S' + QByteArray::number(sample) + ';' + QByteArray::number(sample % 90) + ",5\n";
        box.ingest("lab", file);
        const QString expected = outcomeOf(box);
        VERIFY_CONTAINS(expected, "S1,0.0015 /");
        QCOMPARE(entries().size(), 2);
        QCOMPARE(outcomeOf(box), expected);
    }

    void aChunkThatIsRepairedAfterItsDigestWasTakenIsReadAnew()
    {
        Sandbox box;
        fill(box);
        const QString expected = box.sketch("gold");
        VERIFY_OK(box.project().store([](Database& database) {
            return database.run("UPDATE chunks SET data = x'00' WHERE block = 1 AND column_index = 1");
        }));
        box.reopen();
        Job job;
        VERIFY_OK(box.project().bronze(job));
        QVERIFY(must(repairProject(box.project(), job)).errors.empty());
        QCOMPARE(box.sketch("gold"), expected);
    }

    void anEditIsNeverHiddenByIt_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QByteArray>("rows");
        const auto row = [](const char* table, const char* rows) { QTest::newRow(table) << table << QByteArray(rows); };
        row("columns", "canonical_column_name,max\nzn,0.08");
        row("rules", "canonical_column_id,rule,argument\nid,pattern,S\\d{1}\\d*[1-9]");
        row("vendors", "vendor_id,missing_words\nlab,many");
        row("value_maps", "canonical_column_id,from_value,to_value\nzn,many,12");
        row("unit_spellings", "spelling,means\nug/L,m");
        row("flags", "flag,meaning\nU,rejected");
        row("mappings", "vendor_id,vendor_column_name,canonical_column_id,date_order\nlab,day,day,mdy");
    }

    void anEditIsNeverHiddenByIt()
    {
        QFETCH(const QString, table);
        QFETCH(const QByteArray, rows);
        Sandbox box;
        fill(box);
        const QString before = outcomeOf(box);
        VERIFY_OK(box.load(table, rows));
        const QString expected = outcomeOf(box, false);
        QVERIFY(expected != before);
        QVERIFY(outcomeOf(box) == expected);
    }

    void onlyWhatChangedIsScannedAgain()
    {
        Sandbox box;
        fill(box);
        outcomeOf(box);
        VERIFY_OK(box.load("columns", "canonical_column_name,max\nzn,0.08"));
        outcomeOf(box);
        QCOMPARE(entries().size(), 6);
    }

    void anotherProjectWithTheSameIdsHasItsOwnEntries()
    {
        Sandbox first;
        fill(first, "many");
        outcomeOf(first);
        Sandbox second;
        fill(second, "12,5");
        QVERIFY(outcomeOf(second) == outcomeOf(second, false));
    }

    void damagedOrMisplacedEntriesChangeNothing()
    {
        Sandbox box;
        fill(box);
        const QString expected = outcomeOf(box);
        const QStringList paths = entries();
        const QByteArray first = contentOf(paths.front());
        const std::vector<std::function<QByteArray(QByteArray)>> damages{
            [](const QByteArray&) { return QByteArray(); },
            [](const QByteArray& bytes) { return bytes.first(bytes.size() / 2); },
            [](QByteArray bytes) { return bytes.replace(bytes.size() / 2, 2, "??"); },
            [&](const QByteArray&) { return QByteArray(first); }};
        for (const auto& damage : damages) {
            for (const QString& path : paths)
                overwrite(path, damage(contentOf(path)));
            QVERIFY(outcomeOf(box) == expected);
        }
    }

    void itHoldsNoTextOfACell()
    {
        Sandbox box;
        fill(box);
        outcomeOf(box);
        QVERIFY(!entries().isEmpty());
        for (const QString& path : entries())
            for (const char* text : {"S1234", "2025-03", "/03/", "many", "0.0015", "ug/L"})
                QVERIFY(decompress(contentOf(path)).value_or(text).find(text) == std::string::npos);
    }

    void verifyLeavesItAlone()
    {
        Sandbox box;
        box.define(columnsHeader + "id,,true\nzn,numeric");
        QByteArray file = "id,zn\n";
        for (int sample = 0; sample < leastCellsToCache; ++sample)
            file += 'S' + QByteArray::number(sample) + ",1\n";
        box.ingest("lab", file);
        Job job;
        VERIFY_OK(makeRelease(box.project(), box.snapshot(), {.name = "first", .reviewer = "someone"}, job));
        QVERIFY(QDir(m_folder->filePath("cupel")).removeRecursively());
        QCOMPARE(must(verifyProject(box.path(), job)).damage, QStringList());
        QCOMPARE(entries(), QStringList());
    }

    void earlierMonthsAreDropped()
    {
        QVERIFY(QDir(m_folder->path()).mkpath("cupel/scans/2001-01"));
        overwrite(m_folder->filePath("cupel/scans/2001-01/old"), "old");
        cache(Packer(), 7);
        QCOMPARE(cached<int>(Packer()).value_or(0), 7);
        QCOMPARE(entries().size(), 1);
    }
};

QTEST_GUILESS_MAIN(ScanCacheTest)
#include "scan_cache_test.moc"
