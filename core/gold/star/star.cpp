// The dimensions. facts.cpp has the facts.
#include "core/gold/star/star.h"

#include "core/base/job.h"
#include "core/base/text.h"

#include <QDate>

namespace cupel {
namespace {

constexpr DataType integer = DataType::Integer;

QString flagText(bool flag)
{
    return flag ? "true" : "false";
}

/// A version's values as SQL sees them.
MadeColumn describing(const SamplesPtr& samples, const Term& term)
{
    const CanonicalColumn& column = *samples->gold().silver().columns[term.column];
    return {typedColumnOf(term, column), [samples, term](Rows versions) -> Result<TextColumn> {
                const Gold& gold = samples->gold();
                std::vector<int64_t> winners;
                std::vector<int64_t> rows;
                for (const int64_t version : versions) {
                    const std::span<const uint32_t> members =
                        gold.membersOf(rows.emplace_back(samples->versions()[version].row));
                    winners.push_back(members.size() == 1 ? members.front() : samples->winnerOf(version, term.column));
                }
                CUPEL_ASSIGN(TextColumn held, gold.readMembers(winners, term.column, term.part));
                if (!gold.followsInputs(term.column))
                    return held;
                CUPEL_ASSIGN(const TextColumn merged, gold.read(rows, term.column, term.part));
                TextColumn cells;
                for (size_t i = 0; i < versions.size(); ++i)
                    cells.append((samples->isCurrent(versions[i]) ? merged : held).cell(i));
                return cells;
            }};
}

TypedTable sampleTable(const SamplesPtr& samples)
{
    const Silver& silver = samples->gold().silver();
    const bool keepsHistory = silver.settings->history == VersionHistory::Kept;
    const auto timeOf = [samples, keepsHistory](int64_t version) {
        return keepsHistory ? isoTimeOf(samples->versions()[version].from) : QString();
    };
    std::vector<MadeColumn> columns{
        textField(headed("sample_key", "Sample key", integer),
                  [samples](int64_t version) { return QString::number(samples->keyOf(version)); }),
        textField(
            described(headed("sample_durable_key", "Durable key", integer), tr("The same in all versions of a sample")),
            [samples](int64_t version) {
                return QString::number(samples->durableKey(samples->versions()[version].row));
            }),
        textField(headed("sys_valid_from", "Valid from", DataType::Timestamp), timeOf),
        textField(headed("sys_valid_until", "Valid until", DataType::Timestamp),
                  [samples, timeOf](int64_t version) {
                      return samples->isCurrent(version) ? QString() : timeOf(version + 1);
                  }),
        textField(headed("sys_is_latest_version", "Latest", DataType::Boolean),
                  [samples](int64_t version) { return flagText(samples->isCurrent(version)); })};
    constexpr int keyColumns = 2;
    std::vector<int> sources(keyColumns, -1);
    for (const Term& term : termsOf(silver.columns)) {
        if (describesSample(*silver.columns[term.column])) {
            columns.insert(columns.begin() + std::ssize(sources), describing(samples, term));
            sources.push_back(term.column);
        }
    }
    sources.resize(columns.size(), -1);
    TypedTable table =
        typedTableOf(std::ssize(samples->versions()), std::move(columns), [samples, sources](CellPosition cell) {
            const int column = sources[cell.column];
            const int64_t winner = column < 0 ? -1 : samples->winnerOf(cell.row, column);
            if (column >= 0 && samples->isCurrent(cell.row))
                return Subject{.column = column, .goldRow = samples->versions()[cell.row].row};
            const Spans::Place place =
                winner < 0 ? Spans::Place{-1, -1} : samples->gold().silver().records.find(winner);
            return Subject{.table = place.part, .record = place.offset, .column = column};
        });
    table.description = tr("A row for each version of each sample, with the columns that are not measurements.");
    return table;
}

TypedTable analyteTable(const GoldPtr& gold)
{
    std::vector<CanonicalColumn> analytes;
    for (const CanonicalColumn* column : gold->silver().columns)
        if (isMeasurement(*column))
            analytes.push_back(*column);
    const auto all = std::make_shared<const std::vector<CanonicalColumn>>(std::move(analytes));
    const auto text = [&](const char* name, const char* heading, QString CanonicalColumn::*member) {
        return textField(headed(name, heading), [all, member](int64_t row) { return (*all)[row].*member; });
    };
    const auto bound = [&](const char* name, const char* heading, QString CanonicalColumn::*member) {
        return textField(headed(name, heading, DataType::Numeric), [all, member](int64_t row) {
            return isNumeric((*all)[row].type) ? (*all)[row].*member : QString();
        });
    };
    TypedTable table =
        typedTableOf(std::ssize(*all),
                     {textField(headed("analyte_key", "Analyte key", integer),
                                [all](int64_t row) { return QString::number(analyteKey((*all)[row])); }),
                      text("canonical_column_id", "Column id", &CanonicalColumn::columnId),
                      text("canonical_column_name", "Column", &CanonicalColumn::name),
                      textField(headed("data_type", "Type"), [all](int64_t row) { return nameOf((*all)[row].type); }),
                      textField(headed("unit", "Unit"), [all](int64_t row) { return unitOf((*all)[row]); }),
                      bound("min", "Min", &CanonicalColumn::min), bound("max", "Max", &CanonicalColumn::max),
                      text("description", "Description", &CanonicalColumn::description)});
    table.description = tr("The canonical columns of the category measurement.");
    return table;
}

TypedTable vendorTable(const GoldPtr& gold)
{
    const Bronze& bronze = *gold->silver().bronze;
    const QStringList names = gold->silver().vendors();
    TypedTable table = typedTableOf(
        names.size(),
        {textField(headed("vendor_key", "Vendor key", integer),
                   [names](int64_t row) { return QString::number(vendorKey(names[row])); }),
         textField(common::vendor, [names](int64_t row) { return names[row]; }),
         textField(headed("priority", "Priority", integer), [names, catalog = bronze.catalog](int64_t row) {
             return QString::number(catalog->vendorNamed(names[row])->priority);
         })});
    table.description = tr("The vendors that have sent tables to the dataset.");
    return table;
}

Result<Bitmap> yearsOf(const SamplesPtr& samples, const Job& job)
{
    constexpr uint64_t momentsPerYear = 10'000'000'000;
    const Gold& gold = samples->gold();
    Bitmap years;
    for (int64_t row = 0; row < gold.rowCount(); ++row)
        for (const uint32_t member : gold.membersOf(row))
            years.set(samples->validFrom(member) / momentsPerYear % 10'000);
    const TypedTable described = sampleTable(samples);
    const int64_t count = described.listing->rowCount();
    for (int column = 0; column < std::ssize(described.columns); ++column) {
        for (int64_t first = 0; described.columns[column].type == DataType::Date && first < count;
             first += recordsPerStep) {
            CUPEL_TRY(job.failIfCancelled());
            CUPEL_ASSIGN(const TextColumn dates,
                         described.listing->read(rowRange(first, std::min(count, first + recordsPerStep)), column));
            for (size_t i = 0; i < dates.size(); ++i)
                if (!dates[i].empty())
                    years.set(momentOf(dates[i]) / momentsPerYear % 10'000);
        }
    }
    return years;
}

TypedTable dateTable(const Bitmap& years)
{
    const auto days = std::make_shared<std::vector<QDate>>();
    years.forEach([&](int64_t year) {
        for (QDate day(static_cast<int>(year), 1, 1); day.isValid() && day.year() == year; day = day.addDays(1))
            days->push_back(day);
    });
    const auto number = [&](const char* name, const char* heading, int (*of)(QDate)) {
        return textField(headed(name, heading, integer),
                         [days, of](int64_t row) { return QString::number(of((*days)[row])); });
    };
    TypedTable table = typedTableOf(
        std::ssize(*days),
        {number("date_key", "Date key", [](QDate day) { return day.year() * 10'000 + day.month() * 100 + day.day(); }),
         textField(headed("date", "Date", DataType::Date),
                   [days](int64_t row) { return (*days)[row].toString(Qt::ISODate); }),
         number("year", "Year", [](QDate day) { return day.year(); }),
         number("quarter", "Quarter", [](QDate day) { return (day.month() + 2) / 3; }),
         number("month", "Month", [](QDate day) { return day.month(); }),
         number("day", "Day", [](QDate day) { return day.day(); }),
         number("iso_weekday", "Weekday", [](QDate day) { return day.dayOfWeek(); }),
         number("iso_week", "ISO week", [](QDate day) { return day.weekNumber(); }),
         number("iso_year", "ISO year", [](QDate day) {
             int year = 0;
             day.weekNumber(&year);
             return year;
         })});
    table.description = tr("Every day of each year that a fact or a sample's date is in.");
    return table;
}

TypedTable keyedByFirstColumn(TypedTable table)
{
    table.primaryKey = {table.columns.front().name};
    return table;
}

} // namespace

int64_t analyteKey(const CanonicalColumn& column)
{
    return surrogateKey(column.dataset, column.columnId.toStdString());
}

int64_t vendorKey(const QString& vendor)
{
    return surrogateKey({}, vendor.toStdString());
}

TypedTable sampleDimension(const SamplesPtr& samples)
{
    return keyedByFirstColumn(sampleTable(samples));
}

TypedTable analyteDimension(const GoldPtr& gold)
{
    return keyedByFirstColumn(analyteTable(gold));
}

TypedTable vendorDimension(const GoldPtr& gold)
{
    return keyedByFirstColumn(vendorTable(gold));
}

Result<TypedTable> dateDimension(const SamplesPtr& samples, const Job& job)
{
    return yearsOf(samples, job).map(dateTable).map(keyedByFirstColumn);
}

} // namespace cupel
