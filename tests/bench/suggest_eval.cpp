#include "core/advise/suggestions.h"
#include "core/load/loaded_rows.h"
#include "tests/support/sandbox.h"

#include <QCoreApplication>

#include <iostream>

// Scores suggestions on a CSV file with the columns lab, header and analyte, and perhaps unit and sample_type. Each
// lab and sample type is one table in a project of its own, with every analyte as a column and no mappings.
using namespace cupel;
using namespace cupel::test;

namespace {

QByteArray csvLine(QStringList cells)
{
    return ('"' + cells.replaceInStrings("\"", "\"\"").join("\",\"") + "\"\n").toUtf8();
}

struct Score {
    int headers = 0;
    int first = 0;
    int firstThree = 0;
    int confident = 0;
    int confidentAndRight = 0;
};

void scoreTable(const QStringList& analytes, const std::vector<LoadedRow>& answers, Score& score)
{
    Sandbox box;
    QByteArray columns = "canonical_column_name\n";
    for (const QString& analyte : analytes)
        columns += csvLine({analyte});
    must(box.load("columns", columns));
    must(box.loadPath("vocabulary", ":/templates/soil/vocabulary.csv"));
    QStringList headers;
    QStringList units;
    for (const LoadedRow& row : answers) {
        if (!headers.contains(row.text("header"))) {
            headers << row.text("header");
            units << row.text("unit");
        }
    }
    box.ingest("lab", csvLine(headers) + csvLine(units) + csvLine(QStringList(headers.size(), "1")),
               "--header-row 1 --header-rows 1 --unit-row 2");
    const SilverPtr silver = box.snapshot()->silver;
    const std::vector<Suggestion> suggestions = must(suggest(*silver, silver->scope, Job()));
    for (const LoadedRow& row : answers) {
        const auto found = std::ranges::find(suggestions, row.text("header"),
                                             [](const Suggestion& one) { return one.from.attribute; });
        const std::vector<Candidate> candidates =
            found == suggestions.end() ? std::vector<Candidate>(1) : found->candidates;
        const auto rank =
            std::ranges::find_if(candidates,
                                 [&](const Candidate& one) {
                                     return one.columnName.compare(row.text("analyte"), Qt::CaseInsensitive) == 0;
                                 }) -
            candidates.begin();
        ++score.headers;
        score.first += rank == 0 ? 1 : 0;
        score.firstThree += rank < std::min<int64_t>(3, std::ssize(candidates)) ? 1 : 0;
        score.confident += candidates.front().isConfident ? 1 : 0;
        score.confidentAndRight += candidates.front().isConfident && rank == 0 ? 1 : 0;
        if (rank != 0)
            std::cerr << qPrintable(QString("%1: %2%3, not %4\n")
                                        .arg(row.text("header"), candidates.front().columnName,
                                             candidates.front().isConfident ? " (confident)" : "",
                                             row.text("analyte")));
    }
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QString path = argc > 1 ? argv[1] : publicPath("soil-labs/header-answers.csv");
    const LoadedRows loaded =
        must(readRows(path, {}, {"lab", "header", "analyte", "unit", "sample_type"}, {"lab", "header", "analyte"}));
    QStringList analytes;
    std::map<QString, std::vector<LoadedRow>> tables;
    for (const LoadedRow& row : loaded.rows) {
        if (!analytes.contains(row.text("analyte"), Qt::CaseInsensitive))
            analytes << row.text("analyte");
        tables[row.text("lab") + '\n' + row.text("sample_type")].push_back(row);
    }
    analytes.sort();
    Score score;
    for (const auto& table : tables)
        scoreTable(analytes, table.second, score);
    std::cout << score.headers << " headers, " << analytes.size() << " columns\nRight at rank 1: " << score.first
              << "\nIn the first three: " << score.firstThree << "\nConfident: " << score.confident
              << ", of which right: " << score.confidentAndRight << '\n';
}
