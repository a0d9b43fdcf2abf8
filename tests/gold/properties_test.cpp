#include "core/bronze/deliveries.h"
#include "core/commands/decisions.h"
#include "core/gold/versions.h"
#include "core/load/catalog_table.h"
#include "core/load/row_text.h"
#include "core/query/tables.h"
#include "core/silver/findings/findings.h"
#include "core/silver/listings/listings.h"
#include "tests/support/dice.h"
#include "tests/support/sandbox.h"

#include <QDate>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray columns =
    "canonical_column_name,data_type,is_key,max,unit\nid,,true\nday,date\nph,numeric,,14\nzn,numeric,,,mg/kg\nsite,\n";

void addMessyFiles(Sandbox& box, Dice& dice)
{
    box.define(columns, {"a", "b"});
    must(box.load("datasets", "dataset,duplicates\nmain," + dice.among("one_per_key|drop_identical").toUtf8()));
    for (int file = 0; file < 4; ++file) {
        QString text = "id;day;ph;zn;site;type\n";
        for (int row = 0; row < 9; ++row)
            text += QStringList{dice.among("S1|S2|S3|S4|S5|S6|S7|"),
                                dice.among("2025-01-05|2025-02-01|03/04/2025|13/04/2025|NA|2025-03-01"),
                                dice.among("6.5|6.50|7|15|6,5|x||1.250|5|6"),
                                dice.among("<0.5|ND|5 J|0.1 %|3|3||1.250"),
                                dice.among("Weir|weir|Ford|"),
                                dice.among("N|N|N|MS|X")}
                        .join(';') +
                    '\n';
        text += "S8;2025-01-05;7;3;Ford;N\n";
        box.ingest(dice.among("a|b"), text.toUtf8(), {}, QString("2025-0%1-01T00:00:00Z").arg(1 + dice.below(3)));
    }
}

Command randomRow(Dice& dice)
{
    const QString vendor = dice.among("a|b");
    const QString column = dice.among("ph|zn|site");
    const std::vector<std::pair<QString, Values>> rows{
        {"vendors",
         {{"vendor_id", vendor},
          {"priority", dice.among("0|1")},
          {"decimal_mark", dice.among("|.|,")},
          {"date_order", dice.among("|dmy")},
          {"missing_words", dice.among("|x")}}},
        {"datasets",
         {{"dataset", "main"},
          {"duplicates", dice.among("one_per_key|one_per_key|drop_identical|keep_all")},
          {"report_date_column", dice.among("|day")}}},
        {"columns",
         {{"canonical_column_name", "zn"},
          {"unit", dice.among("mg/kg|%|")},
          {"non_detects", dice.among("as_reported|half_limit|qualifier_column")},
          {"tolerance", dice.among("|50%")}}},
        {"columns", {{"canonical_column_name", dice.among("id|site|day")}, {"is_key", dice.among("true|false")}}},
        {"mappings",
         {{"vendor_id", vendor},
          {"vendor_column_name", dice.among("ph|zn")},
          {"canonical_column_id", dice.among("ph|zn|")},
          {"factor", dice.among("|2")},
          {"table_id", dice.among("||1|2")}}},
        {"rules",
         {{"canonical_column_id", column},
          {"rule", dice.among("required|unique|required_column")},
          {"severity", dice.among("fatal|warning")}}},
        {"rules", {{"rule", "key"}, {"severity", dice.among("fatal|warning")}}},
        {"filters",
         {{"vendor_column_name", "type"},
          {"test", "is"},
          {"argument", dice.among("MS|X")},
          {"action", dice.among("leave_out|delete")}}},
        {"filters", {{"canonical_column_id", column}, {"test", "is_empty"}}},
        {"value_maps",
         {{"canonical_column_id", column}, {"from_value", dice.among("x|weir")}, {"to_value", dice.among("7|Weir")}}},
        {"defaults",
         {{"vendor_id", vendor},
          {"canonical_column_id", column},
          {"value", "4"},
          {"is_constant", dice.among("true|false")}}},
        {"flags", {{"flag", "J"}, {"meaning", dice.among("qualified|rejected|not_detected")}}},
        {"unit_spellings", {{"spelling", "%"}, {"means", dice.among("%|g/kg")}}},
    };
    return [row = rows[dice.below(std::ssize(rows))], replaces = dice.below(4) == 0](Edit& edit) {
        edit.setName("Edit");
        return catalogTable(row.first)->put(edit, {mainDataset,
                                                   {rowOf(row.second)},
                                                   replaces && row.first != "mappings" && row.first != "unit_spellings"
                                                       ? std::optional(Values())
                                                       : std::nullopt});
    };
}

Command randomDecision(Dice& dice, const SnapshotPtr& now)
{
    const Silver& silver = *now->silver;
    const Subject cell{dice.below(4), dice.below(10), dice.below(5)};
    const std::vector<Finding> findings = must(FindingReader(silver, cell.table).ofRecord(cell.record));
    const Delivery delivery = *silver.bronze->tables[cell.table].delivery;
    return [=, kind = dice.below(7), number = dice.below(1000),
            value = dice.among("6|S1|2,5||13/01/2025")](Edit& edit) -> Status {
        const std::vector<Conflict>& conflicts = now->overlaps->conflicts;
        if (kind == 0)
            return deleteRecord(edit, *now->silver, cell, "r");
        if (kind <= 2 && !findings.empty())
            return waive(edit, *now->silver, findings[number % findings.size()].subject,
                         static_cast<WaiverReach>(number % 3), "r");
        if (kind == 3 && !conflicts.empty()) {
            const Conflict conflict = conflicts[number % conflicts.size()];
            return pickValue(edit, *now->gold, conflict.row, conflict.column,
                             now->gold->contendersOf(conflict.row, conflict.column).back(), "r");
        }
        if (kind != 4)
            return correctCell(edit, *now->silver, cell, value, "r");
        Delivery replacing = delivery;
        replacing.replacesId = number % 5;
        if (number % 2 == 0)
            return putDelivery(edit, replacing);
        (delivery.withdrawnAt.isEmpty() ? withdrawDelivery : restoreDelivery)(edit, delivery);
        return {};
    };
}

QString everything(Project& project)
{
    QString all;
    Job job;
    Tables tables(project, must(project.snapshot(mainDataset, job)), job);
    for (const char* name : {"provenance", "fact_measurement", "dim_sample", "records", "silver", "findings", "waived",
                             "causes", "conflicts", "overwritten", "left_out", "unmatched"})
        all += sketch(cellsOf(*must(tables.named(name)).listing)) + '\n';
    return all;
}

void checkThatFatesAddUp(const Snapshot& now)
{
    const Silver& silver = *now.silver;
    const Versions versions(*now.gold);
    std::map<Fate, int64_t> fates = versions.countFates(silver.scope);
    const RecordCounts counts = countRecords(silver, silver.scope);
    QCOMPARE(counts.records, 40);
    QCOMPARE(fates[Fate::InGold] + fates[Fate::Superseded] + fates[Fate::Duplicate], now.gold->recordCount());
    QCOMPARE(now.gold->recordCount() + counts.quarantined + counts.leftOut() + counts.unmapped, 40);
    QCOMPARE(fates[Fate::Quarantined], counts.quarantined);
    QCOMPARE(fates[Fate::Filtered], counts.filtered);
    QCOMPARE(fates[Fate::Deleted], counts.deleted);
    QCOMPARE(fates[Fate::Withdrawn] + fates[Fate::Replaced], counts.withdrawn);
    for (int64_t row = 0; row < now.gold->rowCount(); ++row)
        for (int column = 0; column < std::ssize(silver.columns); ++column)
            QVERIFY(now.gold->winnerOf(row, column) < 0 ||
                    versions.fateOf(now.gold->winnerOf(row, column)) == Fate::InGold);
    for (int64_t number = 0; number < counts.records; ++number) {
        const Spans::Place place = silver.records.find(number);
        const Fate fate = versions.fateOf(number);
        const CellMark mark =
            markOf(must(FindingReader(silver, place.part).ofRecord(place.offset)), [](const Finding&) { return true; });
        QCOMPARE(mark.severity == Severity::Fatal, fate == Fate::Quarantined);
        QCOMPARE(reasonLeftOut(silver, place.part, place.offset).isEmpty(),
                 fate <= Fate::Quarantined || fate == Fate::Unmapped);
    }
}

/// One table of samples, spelled as the dice say.
QByteArray spelledFile(int seed, Dice& style)
{
    Dice data(seed);
    const QString number = style.among("1234.5|1,234.5|1234,5|1.234,5|1 234,5|1'234.5");
    const QString date =
        style.among("yyyy-MM-dd|dd/MM/yyyy|M/d/yyyy|d.M.yyyy|d MMM yyyy|MMMM d, yyyy|dd-MMM-yy|yyyyMMdd");
    const auto spelled = [&](int thousandths, int digits) {
        QString text = QString::number(thousandths / 1000.0, 'f', digits).replace('.', number[number.size() - 2]);
        return thousandths >= 1'000'000 && !number[1].isDigit() ? text.insert(1, number[1]) : text;
    };
    QString text = style.among("id;day;ph;zn|ID;Day;pH;Zn| id ;DAY;p_h;Z N") + '\n';
    for (int row = 0; row < 4; ++row)
        text += QStringList{QString("S%1").arg(row),
                            QLocale::c().toString(QDate(2025, 1 + data.below(12), 1 + data.below(16)), date),
                            spelled(1000 + data.below(8000), 3),
                            data.among("|<") + spelled((1 + data.below(3000)) * 1000, data.below(2))}
                    .join(';') +
                '\n';
    return text.toUtf8();
}

} // namespace

class PropertiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRecordHasOneFateAndLiveEqualsARebuild()
    {
        std::map<Fate, int64_t> seen;
        // Of each kind, the edits that changed the project. The others were refused, or said what it had.
        int steps = 0;
        int rows = 0;
        int decisions = 0;
        for (int seed = 1; seed <= 8; ++seed) {
            Dice dice(seed);
            Sandbox box;
            addMessyFiles(box, dice);
            const QString start = box.project().history().undoName;
            for (int step = 0; step < 40; ++step) {
                const int kind = dice.below(10);
                const bool isStep = kind < 2 && box.project().history().undoName != start;
                const CatalogPtr before = box.project().catalog();
                const Result<Report> done =
                    isStep ? box.project().step(kind == 0 || step % 2 == 0 ? Direction::Undo : Direction::Redo)
                           : box.project().apply(kind < 6 ? randomRow(dice) : randomDecision(dice, box.snapshot()));
                QVERIFY(done || box.project().catalog() == before);
                (isStep ? steps : kind < 6 ? rows : decisions) += box.project().catalog() != before ? 1 : 0;
                const SnapshotPtr now = box.snapshot();
                checkThatFatesAddUp(*now);
                const QString place = QString("seed %1, step %2\n").arg(seed).arg(step);
                QVERIFY2(!QTest::currentTestFailed(), qPrintable(place));
                QCOMPARE(place + everything(box.project()),
                         place + everything(*must(Project::open(box.path(), Access::Read))));
                seen.merge(Versions(*now->gold).countFates(now->silver->scope));
            }
        }
        QVERIFY(steps >= 25 && rows >= 80 && decisions >= 80);
        for (const Fate fate : {Fate::InGold, Fate::Superseded, Fate::Duplicate, Fate::Quarantined, Fate::Filtered,
                                Fate::Deleted, Fate::Withdrawn})
            QVERIFY2(seen.contains(fate), qPrintable("The edits no longer reach " + nameOf(fate)));
    }

    void otherSpellingsGiveTheSameGoldOrNameTheCause()
    {
        int64_t compared = 0;
        for (int seed = 1; seed <= 12; ++seed) {
            std::map<QString, QString> known;
            for (int variant = 0; variant < 8; ++variant) {
                Dice style(seed * 100 + variant);
                const QByteArray file = spelledFile(seed, style);
                Sandbox box;
                box.define(columns);
                box.ingest("lab", file);
                for (const QString& cause : box.sketch("findings", {"cause"}).split(" / ", Qt::SkipEmptyParts))
                    QVERIFY2(cause == "unclear_date_order" || cause == "unclear_decimal_mark" ||
                                 cause == "grouped_points",
                             file + cause.toUtf8());
                const Cells gold = box.table("gold");
                QCOMPARE(gold.size() - 1 + box.sketch("records", {"sys_state"}).count("quarantined"), 4);
                for (const QStringList& row : gold.mid(1)) {
                    const auto [first, isNew] = known.try_emplace(row.front(), row.join(','));
                    QVERIFY2(first->second == row.join(','),
                             file + (first->second + " is now " + row.join(',')).toUtf8());
                    compared += isNew ? 0 : 1;
                }
            }
        }
        QVERIFY(compared > 150);
    }
};

QTEST_GUILESS_MAIN(PropertiesTest)
#include "properties_test.moc"
