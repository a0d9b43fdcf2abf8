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
        QVERIFY(std::ranges::count_if(
                    after, [&](const QByteArray& piece) { return std::ranges::count(before, piece) == 0; }) <= 2);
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
