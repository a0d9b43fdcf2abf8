#pragma once

#include "core/gold/findings/row_rules.h"
#include "core/gold/gold.h"
#include "core/gold/star/samples.h"
#include "core/publish/data_file.h"

// The catalog as the pipeline's data. docs/publish.md lists the files.
namespace cupel {

/// By table of bronze, the `table_key` of those in the dataset.
using TableKeys = std::map<int, QString>;

/// The dataset, its vendors, columns, rules, filters, defaults and value maps.
DataFiles ruleFiles(const Silver& silver);
/// The project's tables, and the steward's decisions where they fit today.
Result<DataFiles> decisionFiles(const Silver& silver, const TableKeys& keys);
/// Each attribute that the dataset's tables have, and how it is read.
Result<DataFile> mappingFile(const Silver& silver, const TableKeys& keys);
/// The inputs of computed columns, which the merge follows, and the rows that break a rule across columns.
Result<DataFiles> formulaFiles(const Samples& samples, const RowRuleResults& rowRules, const Job& job);
/// What the model `differences` must find.
Result<DataFile> checksumFile(const Samples& samples, const TableKeys& keys, Job& job);

} // namespace cupel
