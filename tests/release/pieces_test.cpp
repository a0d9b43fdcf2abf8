#include "core/release/release.h"
#include "core/release/verify.h"
#include "tests/support/sandbox.h"

#include <QRandomGenerator>

using namespace cupel;
using namespace cupel::test;

class PiecesTest : public QObject {
    Q_OBJECT

    static QByteArray rowsFrom(int first, int count)
    {
        QRandomGenerator dice(first);
        QByteArray text;
        for (int row = first; row < first + count; ++row)
            text += 'S' + QByteArray::number(row) + ',' + QByteArray::number(dice.bounded(1'000'000)) + '\n';
        return text;
    }

    static std::string joined(const Pieces& pieces)
    {
        std::string text;
        for (size_t piece = 0; piece < pieces.size(); ++piece)
            text += textOf(pieces, piece);
        return text;
    }

    /// With a remark that needs quotes in some rows, and `more` after each number.
    static std::string csvOf(int count, const std::string& more)
    {
        QRandomGenerator dice(1);
        std::string text;
        for (int row = 0; row < count; ++row)
            text += 'S' + std::to_string(row) + (row % 7 == 0 ? R"(,"wet, ""very""",)" : ",,") +
                    std::to_string(dice.bounded(1'000'000)) + more + ',' + std::to_string(dice.bounded(1000)) + "\r\n";
        return text;
    }

    static Pieces byColumns(const std::string& text, const Pieces& twins = {})
    {
        PieceCutter cutter = PieceCutter::byColumns(twins);
        cutter.add(text);
        return cutter.finish();
    }

    static int64_t sizeOf(const Pieces& pieces)
    {
        int64_t size = 0;
        for (const Piece& piece : pieces)
            size += piece.data.size();
        return size;
    }

    static bool continues(const SnapshotPtr& later, const SnapshotPtr& earlier)
    {
        return later->gold->continues(*earlier->gold);
    }

    static void release(const Sandbox& box, const QString& name)
    {
        Job job;
        must(makeRelease(box.project(), box.snapshot(), {.name = name, .reviewer = "reviewer"}, job));
    }

    static QVariant run(const Sandbox& box, const QString& sql)
    {
        Database database(box.path());
        must(database.open());
        return must(database.value(sql));
    }

private Q_SLOTS:
    void cutsDoNotDependOnHowTheTextArrives()
    {
        const std::string text =
            (rowsFrom(0, 60'000) + QByteArray(2'500'000, 'x') + rowsFrom(7, 9000) + "end").toStdString();
        const Pieces whole = piecesOf(text);
        QVERIFY(joined(whole) == text);
        PieceCutter cutter;
        for (size_t first = 0; first < text.size(); first += 7001)
            cutter.add(std::string_view(text).substr(first, 7001));
        QVERIFY(cutter.finish() == whole);
    }

    void aLineInTheMiddleChangesFewPieces()
    {
        const Pieces before = piecesOf((rowsFrom(0, 90'000) + rowsFrom(90'000, 90'000)).toStdString());
        const Pieces after = piecesOf((rowsFrom(0, 90'000) + "new,1\n" + rowsFrom(90'000, 90'000)).toStdString());
        QVERIFY(after.size() > 15);
        QVERIFY(std::ranges::count_if(after, [&](const Piece& piece) {
                    return std::ranges::count(before, piece.data, &Piece::data) == 0;
                }) <= 2);
    }

    void columnsThatATwinHasTakeNoRoom()
    {
        const Pieces gold = byColumns(csvOf(60'000, ""));
        const std::string typed = csvOf(60'000, ",,");
        const Pieces twins = byColumns(typed, gold);
        QVERIFY(gold.size() > 5);
        QVERIFY(joined(twins) == typed);
        QVERIFY(sizeOf(twins) * 20 < sizeOf(byColumns(typed)));
    }

    void textThatIsNoTableComesBackAsItWas_data()
    {
        QTest::addColumn<QByteArray>("text");
        for (const char* text : {"a,b\r\nc\r\n", "a\r\nb,c\r\n", "a,b\r\nc,d", "a,b\r\nc,", "a,b\r", "a\rb\r\n", "\r\n",
                                 "a,\"b\r\n", "a,\"b\r\nc\"\r\n", "a\nb,c\r\n", ",\r\n,\r\n"})
            QTest::newRow(QByteArray(text).toPercentEncoding()) << QByteArray(text);
        QTest::newRow("line breaks in cells") << QByteArray::fromStdString(csvOf(20'000, ",\"a\r\nb\nc\""));
    }
    void textThatIsNoTableComesBackAsItWas()
    {
        QFETCH(QByteArray, text);
        QVERIFY(joined(byColumns(text.toStdString())) == text.toStdString());
        QVERIFY(joined(byColumns(text.toStdString(), byColumns(csvOf(20'000, "")))) == text.toStdString());
    }

    void goldContinuesOnlyIfItsEarlierRowsStay()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nid,,true\nzn,numeric\n");
        box.ingest("lab", "id,zn\na,1\nb,2\n");
        const SnapshotPtr first = box.snapshot();
        box.ingest("lab", "id,zn\nc,3\n");
        const SnapshotPtr second = box.snapshot();
        QVERIFY(continues(second, first));
        QVERIFY(!continues(first, second));
        box.ingest("lab", "id,zn\nb,5\nd,4\n");
        const SnapshotPtr revised = box.snapshot();
        QVERIFY(!continues(revised, second));
        box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,zn,zn,10\n");
        QVERIFY(!continues(box.snapshot(), revised));
    }

    void verifyFindsAReleaseThatHasAnEarlierOnesBytes_data()
    {
        QTest::addColumn<bool>("addsRows");
        QTest::newRow("rows were added") << true;
        QTest::newRow("values were changed") << false;
    }
    void verifyFindsAReleaseThatHasAnEarlierOnesBytes()
    {
        QFETCH(bool, addsRows);
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nid,,true\nzn,numeric\n");
        box.ingest("lab", "id,zn\n" + rowsFrom(0, 20'000));
        release(box, "first");
        if (addsRows)
            box.ingest("lab", "id,zn\n" + rowsFrom(20'000, 5000));
        else
            box.load("mappings", "vendor_id,vendor_column_name,canonical_column_id,factor\nlab,zn,zn,10\n");
        release(box, "second");
        Job job;
        QCOMPARE(must(verifyProject(box.path(), job)).damage, QStringList());
        run(box, "UPDATE release_files SET (sha256, pieces) = (SELECT sha256, pieces FROM release_files WHERE "
                 "release_name = 'first' AND table_name = 'gold') WHERE table_name = 'gold'");
        QCOMPARE(must(verifyProject(box.path(), job)).damage,
                 QStringList{QString("Release second: its gold rebuilds differently from line %1 on.")
                                 .arg(addsRows ? "20,002" : "2")});
    }

    void aSecondReleaseAddsNoPieceAndMendsADamagedOne()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key\nid,,true\nzn,numeric\n");
        box.ingest("lab", "id,zn\n" + rowsFrom(0, 20'000));
        release(box, "first");
        const QVariant count = run(box, "SELECT count(*) FROM pieces");
        run(box, "UPDATE pieces SET data = x'00' WHERE id = 3");
        box.reopen();
        Job job;
        VERIFY_CONTAINS(must(verifyProject(box.path(), job)).damage.join(' '),
                        "The stored gold of the release “first” is damaged.");
        release(box, "second");
        QCOMPARE(run(box, "SELECT count(*) FROM pieces"), count);
        QCOMPARE(must(verifyProject(box.path(), job)).damage, QStringList());
    }
};

QTEST_GUILESS_MAIN(PiecesTest)
#include "pieces_test.moc"
