#include "core/listing/display_format.h"
#include "core/view/grid_figures.h"
#include "core/view/sort_filter.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

ListingPtr samples()
{
    return listingOf(columnsNamed({"site", "day", "zinc"}), {{"A|1", "2025-03-31T10:00:00", "0.1"},
                                                             {"B", "2025-04-01", "0.20"},
                                                             {"", "2024-12-01", "<5"},
                                                             {"B", "", "10"}});
}

} // namespace

class ConditionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFilterKeepsItsRows_data()
    {
        QTest::addColumn<QString>("expected");
        for (const auto& [filter, zinc] : {std::pair("site = B", "0.20 / 10"),
                                           {R"(site = A\|1|)", "0.1 / <5"},
                                           {"site != B", "0.1 / <5"},
                                           {"zinc = 0.2", "0.20"},
                                           {"zinc >= 2", "<5 / 10"},
                                           {"day <= 2025-03-31", "0.1 / <5"},
                                           {"day >= 2025", "0.1 / 0.20"},
                                           {"site = B; zinc >= 0.2; zinc <= 9", "0.20"}})
            QTest::newRow(filter) << zinc;
    }

    void aFilterKeepsItsRows()
    {
        Job job;
        const Conditions conditions = must(parseConditions(QTest::currentDataTag()));
        QTEST(sketch(cellsOf(*must(viewOf(samples(), {.conditions = conditions}, {}, job))), {"zinc"}), "expected");
        QCOMPARE(spellConditions(conditions), QTest::currentDataTag());
    }

    void whatIsNoFilterIsRefused()
    {
        VERIFY_CONTAINS(errorOf(parseConditions("zinc > 5")), "is not a filter");
        VERIFY_CONTAINS(errorOf(rowsMeeting(*samples(), must(parseConditions("lead = 1")), Job())), "does not have");
    }

    void aFormatShowsAValue_data()
    {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("value");
        QTest::addColumn<QString>("expected");
        for (const QStringList& row :
             std::vector<QStringList>{{"0.00", "2.675", "2.68"},
                                      {"0.00", "-0.001", "0.00"},
                                      {"#,##0.00", "-1234567.5", "-1,234,567.50"},
                                      {"#,##0", "-999.4", "-999"},
                                      {"0.0#", "3", "3.0"},
                                      {"0.00", "<0.004", "<0.004"},
                                      {"0.00", "5.126 J", "5.13 J"},
                                      {"0.00", "ND", "ND"},
                                      {"dd/mm/yyyy", "2025-03-04", "04/03/2025"},
                                      {"d mmm yy hh:mm", "2025-03-04T09:05:00Z", "4 Mar 25 09:05"},
                                      {"h:mm AM/PM", "2025-03-04T00:05:00", "12:05 AM"},
                                      {"yyyy-mm-dd hh:mm", "2025-03-04", "2025-03-04"},
                                      {"hh:mm", "2025-03-04", ""}})
            QTest::newRow(qPrintable(row.join(' '))) << row[0] << row[1] << row[2];
    }

    void aFormatShowsAValue()
    {
        QFETCH(const QString, code);
        QFETCH(const QString, value);
        VERIFY_OK(DisplayFormat::validate(code));
        QTEST(DisplayFormat(code).show(value.toStdString()), "expected");
    }

    void noiseIsHiddenAndDigitsAreNot()
    {
        QCOMPARE(withoutNoise("4.00000000000002"), "4");
        QCOMPARE(withoutNoise("123456789012345.67"), "123456789012345.67");
        VERIFY_CONTAINS(errorOf(DisplayFormat::validate("two decimals")), "is not a format");
    }

    void aSelectionIsSummedExactly()
    {
        QCOMPARE(must(describeCells(*samples(), {0, 3, 2, 3}, {2}, Job())),
                 "Count 3 · Sum 0.3 · Mean 0.15 · without 1 non-detect");
    }
};

QTEST_GUILESS_MAIN(ConditionsTest)
#include "conditions_test.moc"
