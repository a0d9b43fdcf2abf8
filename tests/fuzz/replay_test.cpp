#include "tests/fuzz/targets.h"

#include <QTest>

using namespace cupel::test;

class ReplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// A target ends the program where its properties do not hold. A seed that is refused would leave the fuzzer at the
    /// parser's door.
    void seedsAreAcceptedAndFindsStayMended()
    {
        for (const FuzzTarget& target : fuzzTargets()) {
            QVERIFY2(!seedsOf(target).isEmpty(), target.name);
            for (const QByteArray& seed : seedsOf(target))
                QVERIFY2(target.run(seed), target.name + (": " + seed.left(40)));
            for (const QByteArray& find : findsOf(target))
                target.run(find);
        }
    }
};

QTEST_GUILESS_MAIN(ReplayTest)
#include "replay_test.moc"
