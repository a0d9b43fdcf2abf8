#include "tests/ui/driver.h"
#include "ui/window/progress.h"

#include <QAbstractItemModelTester>
#include <QScrollBar>
#include <QThread>
#include <QToolButton>

using namespace cupel;
using namespace cupel::test;

namespace {

/// Each cell holds the number of its row.
class Counting : public Listing {
public:
    explicit Counting(int64_t rows) : m_rows(rows) {}

    TypedColumns columns() const override { return columnsNamed({"a", "b"}); }
    int64_t rowCount() const override { return m_rows; }

    Result<TextColumn> read(Rows rows, int /*column*/) const override
    {
        if (QThread::currentThread() == QCoreApplication::instance()->thread())
            qFatal("The GUI thread read data");
        TextColumn cells;
        for (const int64_t row : rows)
            cells.appendNumber(row);
        return cells;
    }

private:
    int64_t m_rows;
};

QString topCell(const ui::ListingView& view)
{
    settle();
    return view.indexAt({2, 2}).data().toString();
}

} // namespace

class GridTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theModelKeepsQtsRules()
    {
        ui::ListingModel model;
        const QAbstractItemModelTester tester(&model);
        model.setListing(std::make_shared<Counting>(200), false);
        settle();
        model.setListing(std::make_shared<Counting>(3), true);
        settle();
        QCOMPARE(model.index(2, 1).data(), "2");
    }

    void reachesEveryRowOfThreeBillion()
    {
        constexpr int64_t rows = 3'000'000'000;
        ui::ListingView view("grid");
        view.show();
        view.setListing(std::make_shared<Counting>(rows), false);
        QCOMPARE(topCell(view), "0");
        QTest::keyClick(&view, Qt::Key_End, Qt::ControlModifier);
        settle();
        QCOMPARE(view.currentIndex().data(), QString::number(rows - 1));

        auto* bar = view.findChild<QScrollBar*>(QString(), Qt::FindDirectChildrenOnly);
        bar->setValue(1000);
        QCOMPARE(topCell(view), "4000");
        QCOMPARE(view.currentCell(), (CellPosition{rows - 1, 0}));
        view.selectAll();
        QCOMPARE(view.selectedArea(), (Area{0, rows, 0, 2}));
    }

    void theArrowKeysCrossTheEdgeOfTheWindow()
    {
        ui::ListingView view("grid");
        view.show();
        view.setListing(std::make_shared<Counting>(1'000'000), false);
        constexpr int start = ui::ListingModel::windowRows - 2100;
        view.goTo({start, 1});
        for (int step = 0; step < 2500; ++step)
            QTest::keyClick(&view, Qt::Key_Down);
        settle();
        QCOMPARE(view.selectedArea(), (Area{start + 2500, start + 2501, 1, 2}));
        QCOMPARE(view.currentIndex().data(), QString::number(start + 2500));
        QVERIFY(view.viewport()->rect().contains(view.visualRect(view.currentIndex()).center()));
    }

    void longWorkShowsProgressAndCanBeCancelled()
    {
        QWidget window;
        auto* progress = new ui::Progress;
        progress->setParent(&window);
        window.show();
        bool wasCancelled = false;
        const auto untilCancelled = [](Job& job) {
            while (!job.isCancelled())
                QThread::msleep(1);
            return job.failIfCancelled();
        };
        ui::runTask(&window, "Working", nullptr, untilCancelled,
                    [&](const Status& outcome) { wasCancelled = outcome.error().cancelled; });
        QTRY_VERIFY_WITH_TIMEOUT(progress->isVisible(), 60'000);
        progress->findChild<QToolButton*>("cancelTask")->click();
        settle();
        QVERIFY(wasCancelled);
    }
};

QTEST_MAIN(GridTest)
#include "grid_test.moc"
