#include "app/cli/console.h"
#include "core/catalog/commands.h"
#include "core/commands/decisions.h"
#include "core/commands/quality.h"
#include "core/silver/findings/findings.h"

// A steward's decisions about cells, records and findings.
namespace cupel::cli {
namespace {

CellAddress addressIn(const Arguments& arguments)
{
    return {arguments["DELIVERY"], arguments["--sheet"],
            arguments.has("CELL") ? arguments["CELL"] : arguments["--cell"]};
}

Result<ExitCode> decide(const Arguments& arguments, const std::function<Status(Edit&, const Snapshot&)>& command)
{
    return change(arguments, [&](Edit& edit, Project& project) -> Status {
        Job job;
        CUPEL_ASSIGN(const SnapshotPtr snapshot, project.snapshot(arguments.dataset(), job));
        return command(edit, *snapshot);
    });
}

/// -1 if `--column` is not given.
Result<int> optionalColumnIn(const Silver& silver, const Arguments& arguments)
{
    if (!arguments.has("--column"))
        return -1;
    CUPEL_ASSIGN(const CanonicalColumn* column,
                 existingColumn(*silver.bronze->catalog, silver.dataset, arguments["--column"]));
    return silver.columnIndex(column->columnId);
}

Result<ExitCode> correct(const Arguments& arguments)
{
    return decide(arguments, [&](Edit& edit, const Snapshot& snapshot) -> Status {
        CUPEL_ASSIGN(const Subject cell, cellAt(*snapshot.silver, addressIn(arguments)));
        if (arguments.has("--whole-row"))
            return correctRow(edit, *snapshot.gold, cell, arguments["VALUE"], arguments["--reason"]);
        return correctCell(edit, *snapshot.silver, cell, arguments["VALUE"], arguments["--reason"]);
    });
}

Result<ExitCode> markDeleted(const Arguments& arguments)
{
    return decide(arguments, [&](Edit& edit, const Snapshot& snapshot) -> Status {
        CUPEL_ASSIGN(const Subject cell, cellAt(*snapshot.silver, addressIn(arguments)));
        const Table& table = snapshot.bronze().table(cell.table);
        if (table.attributes[cell.attribute].kind == Attribute::Kind::Field)
            return fail(tr("%1 belongs to every record.").arg(arguments["CELL"]),
                        tr("Give a cell in the record's own row."));
        if (table.recordsSharing({cell.record, table.slotOf(cell.attribute)}, 2).size() > 1)
            return fail(tr("%1 belongs to several records.").arg(arguments["CELL"]),
                        tr("Give a cell that is the record's alone, such as that of its value."));
        return deleteRecord(edit, *snapshot.silver, cell, arguments["--reason"]);
    });
}

/// The open findings that the arguments fit: each one at a cell, or else one for each group.
Result<std::vector<Subject>> findingsIn(const Silver& silver, const Arguments& arguments)
{
    CUPEL_ASSIGN(const Delivery* delivery, deliveryAt(*silver.bronze->catalog, addressIn(arguments)));
    CUPEL_ASSIGN(const int column, optionalColumnIn(silver, arguments));
    CUPEL_ASSIGN(const Subject cell, arguments.has("--cell") ? cellAt(silver, addressIn(arguments)) : Subject());
    std::vector<Subject> found;
    for (const int table : silver.scope) {
        for (const FindingGroup& group : silver.tables[table].findings) {
            if (group.isWaived || silver.bronze->tables[table].delivery != delivery ||
                (column >= 0 && group.column != column) ||
                (arguments.has("--cause") && causeOf(group.problem) != arguments["--cause"]) ||
                (cell.cell && (table != cell.table || !group.records.test(cell.record))))
                continue;
            CUPEL_ASSIGN(const Finding finding,
                         FindingReader(silver, table).read(group, cell.cell ? cell.record : group.firstRecord()));
            if (!cell.cell || finding.subject.cell == cell.cell)
                found.push_back(finding.subject);
        }
    }
    if (found.empty())
        return fail(tr("No open finding fits that."), tr("The findings table has their cells and causes."),
                    delivery->fileName);
    return found;
}

Result<ExitCode> waiveFindings(const Arguments& arguments)
{
    const bool isOne = arguments.has("--cell");
    if (isOne ? arguments.has("--standing") : !arguments.has("--cause"))
        return wrongUsage({tr("Say which findings."),
                           tr("Give --cell for one; or --cause, and --standing if need be, for a group.")});
    const WaiverReach reach = isOne                         ? WaiverReach::Finding
                              : arguments.has("--standing") ? WaiverReach::Vendor
                                                            : WaiverReach::Delivery;
    return decide(arguments, [&](Edit& edit, const Snapshot& snapshot) -> Status {
        CUPEL_ASSIGN(const std::vector<Subject> findings, findingsIn(*snapshot.silver, arguments));
        for (const Subject& finding : findings)
            CUPEL_TRY(waive(edit, *snapshot.silver, finding, reach, arguments["--reason"]));
        return {};
    });
}

Result<ExitCode> pick(const Arguments& arguments)
{
    return decide(arguments, [&](Edit& edit, const Snapshot& snapshot) -> Status {
        const Silver& silver = *snapshot.silver;
        CUPEL_ASSIGN(const Subject cell, cellAt(silver, addressIn(arguments)));
        CUPEL_ASSIGN(int column, optionalColumnIn(silver, arguments));
        const Mappings& mappings = silver.tables[cell.table].mappings[cell.attribute];
        if (column < 0 && mappings.size() == 1)
            column = silver.columnIndex(mappings.front()->columnId);
        const std::optional<int64_t> row = snapshot.gold->rowOf(cell.table, cell.record);
        if (!row || column < 0)
            return fail(tr("That cell does not feed one value of gold."),
                        tr("Take it from the conflicts table, and give --column if it feeds several."));
        return pickValue(edit, *snapshot.gold, *row, column, silver.records.start(cell.table) + cell.record,
                         arguments["--reason"]);
    });
}

/// Those in the cells, or those that their misses cast doubt on.
Result<std::vector<LabResult>> resultsIn(const Snapshot& snapshot, const Arguments& arguments)
{
    CUPEL_ASSIGN(const int column, optionalColumnIn(*snapshot.silver, arguments));
    CUPEL_ASSIGN(const QualityPtr quality, arguments.has("--doubted") ? judgeQuality(snapshot.gold, Job()) : nullptr);
    std::vector<LabResult> results;
    std::vector<const CheckedResult*> misses;
    QStringList names = arguments["CELLS"].toUpper().remove(' ').split(',');
    names.removeDuplicates();
    for (const QString& name : names) {
        CUPEL_ASSIGN(Subject cell, cellAt(*snapshot.silver, {arguments["DELIVERY"], arguments["--sheet"], name}));
        CUPEL_ASSIGN(results.emplace_back(), resultAt(*snapshot.gold, cell, column));
        cell.column = results.back().column;
        const std::vector<const CheckedResult*> own =
            quality ? quality->missesOf(cell) : std::vector<const CheckedResult*>();
        if (arguments.has("--doubted") && own.empty())
            return fail(tr("The result in %1 misses no objective.").arg(name),
                        tr("The table qc has the cells of the misses."));
        misses.insert(misses.end(), own.begin(), own.end());
    }
    return quality ? doubtedBy(*quality, misses) : results;
}

Result<ExitCode> qualify(const Arguments& arguments)
{
    return decide(arguments, [&](Edit& edit, const Snapshot& snapshot) -> Status {
        CUPEL_ASSIGN(const std::vector<LabResult> results, resultsIn(snapshot, arguments));
        return qualifyResults(edit, *snapshot.gold, results,
                              arguments.has("--flag") ? arguments["--flag"] : usualQualifier, arguments["--reason"]);
    });
}

Result<ExitCode> reject(const Arguments& arguments)
{
    return decide(arguments, [&](Edit& edit, const Snapshot& snapshot) -> Status {
        CUPEL_ASSIGN(const std::vector<LabResult> results, resultsIn(snapshot, arguments));
        return rejectResults(edit, *snapshot.gold, results, arguments["--reason"]);
    });
}

Result<ExitCode> revoke(const Arguments& arguments)
{
    return change(arguments,
                  [&](Edit& edit, Project&) { return revokeDecision(edit, arguments["DECISION"].toLongLong()); });
}

} // namespace

std::vector<CliCommand> decisionCommands()
{
    using enum Parameter::Kind;
    const Parameter cell{Word, "CELL", "As a spreadsheet shows it: F17"};
    const Parameter cells{Word, "CELLS", "Those of the results: E4, or E4,E7"};
    const Parameter doubted{Flag, "--doubted", "The cells are of misses: take the results that they cast doubt on"};
    const Parameter sheet{Option, "--sheet", "The cell's sheet"};
    const Parameter column{Option, "--column", "The canonical column"};
    const Parameter reason{RequiredOption, "--reason", "Why, for whoever traces the value later"};
    return {
        {"correct",
         "Lay another value over a cell",
         {projectWord,
          deliveryWord,
          cell,
          {Word, "VALUE", "In the cell's own unit"},
          reason,
          {Flag, "--whole-row", "Also in each other record that gives that value to its row of gold"},
          sheet,
          datasetOption},
         correct},
        {"delete-record",
         "Mark the record that has this cell as deleted",
         {projectWord, deliveryWord, cell, reason, sheet, datasetOption},
         markDeleted},
        {"waive",
         "Let records through in spite of a finding, or of all of one cause",
         {projectWord,
          deliveryWord,
          reason,
          {Option, "--cell", "The cell of one finding"},
          sheet,
          {Option, "--cause", "As the findings table has it"},
          column,
          {Flag, "--standing", "Also in the vendor's other and future deliveries"},
          datasetOption},
         waiveFindings},
        {"pick",
         "Make this cell the winner of its conflict",
         {projectWord, deliveryWord, cell, reason, sheet, column, datasetOption},
         pick},
        {"qualify",
         "Give results a flag, such as J for an estimate",
         {projectWord,
          deliveryWord,
          cells,
          reason,
          {Option, "--flag", "A letter or two; J if not given"},
          doubted,
          sheet,
          column,
          datasetOption},
         qualify},
        {"reject",
         "Take results out of gold",
         {projectWord, deliveryWord, cells, reason, doubted, sheet, column, datasetOption},
         reject},
        {"revoke",
         "Take back a correction, waiver, deletion, pick, qualification or rejection",
         {projectWord, {Word, "DECISION", "Its decision_id"}},
         revoke},
    };
}

} // namespace cupel::cli
