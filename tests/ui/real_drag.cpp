// One drag by the X server's own pointer, which the other suites can only imitate: xvfb-run
// build/release/tests/real_drag
#include "tests/ui/fixture.h"

#include <QListWidget>
#include <QProcess>

using namespace cupel;
using namespace cupel::test;

class RealDrag : public WindowFixture {
    Q_OBJECT

    QPoint placeOf(const QString& listName, const QString& text)
    {
        const auto& list = m_ui->widget<QListWidget>(listName);
        const QRect row = list.visualItemRect(list.findItems(text, Qt::MatchExactly).at(0));
        return list.viewport()->mapToGlobal(QPoint(row.left() + 30, row.center().y()));
    }

private Q_SLOTS:
    void mapsAnAttribute()
    {
        openWith({{"a", "id,reading\nS1,6.5\n"}});
        QVERIFY(QTest::qWaitForWindowExposed(&m_ui->window()));
        QCOMPARE(gold({"ph"}), "");
        const QPoint from = placeOf("attributeList", "reading");
        const QPoint to = placeOf("columnList", "ph");
        QStringList steps;
        constexpr int moves = 10;
        for (int move = 0; move <= moves; ++move) {
            const QPoint point = from + (to - from) * move / moves;
            steps << "mousemove" << QString::number(point.x()) << QString::number(point.y()) << "sleep"
                  << "0.2";
            if (move == 0)
                steps << "mousedown"
                      << "1";
        }
        QProcess pointer;
        pointer.start("xdotool", steps << "sleep"
                                       << "0.5"
                                       << "mouseup"
                                       << "1");
        QTRY_COMPARE_WITH_TIMEOUT(pointer.state(), QProcess::NotRunning, 60'000);
        QTRY_COMPARE_WITH_TIMEOUT(gold({"ph"}), "6.5", 30'000);
    }
};

QTEST_MAIN(RealDrag)
#include "real_drag.moc"
