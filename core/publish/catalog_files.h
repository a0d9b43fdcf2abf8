#pragma once

#include "core/gold/gold.h"
#include "core/publish/data_file.h"

// The catalog as the pipeline's data. docs/publish.md lists the files.
namespace cupel {

/// By table of bronze, the `table_key` of those in the dataset.
using TableKeys = std::map<int, QString>;

/// The dataset, its vendors, columns, rules, filters and value maps.
DataFiles ruleFiles(const Silver& silver);
/// The project's tables, and the steward's decisions where they fit today.
Result<DataFiles> decisionFiles(const Silver& silver, const TableKeys& keys);
/// Each attribute that the dataset's tables have, and how it is read.
Result<DataFiles> mappingFiles(const Silver& silver, const TableKeys& keys, Job& job);
/// What the model `differences` must find.
Result<DataFile> checksumFile(const GoldPtr& gold, const TableKeys& keys, Job& job);

} // namespace cupel
