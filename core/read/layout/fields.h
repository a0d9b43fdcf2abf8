#pragma once

#include "core/base/result.h"
#include "core/read/layout/lines.h"

namespace cupel {

/// The labelled values above a table, in reading order.
std::vector<Field> fieldsAbove(const SheetView& sheet, const Layout& layout);

/// The fields that `wanted` names, each by its label or as NAME=CELL.
Result<std::vector<Field>> chooseFields(const SheetView& sheet, const Layout& layout, const QStringList& wanted);

/// A field's value, given the text of its cell.
std::string_view valueOfField(const Field& field, std::string_view cell);

/// The places of the attributes that a word list of patterns finds, those of an earlier pattern first.
std::vector<int> slotsNamed(const QStringList& attributes, const char* list);
/// Whether one is named as what was measured, and one as its result.
bool namesLookLong(const QStringList& attributes);

/// Where the tables of a sheet each have a value of one label over them, gives each table its own.
void addOwnFields(const SheetView& sheet, std::vector<Layout>& tables);

} // namespace cupel
