#pragma once

#include "core/listing/typed_column.h"

namespace cupel::common {

// The columns that many tables have.

inline const TypedColumn vendor{.name = "vendor_id", .heading = "Vendor"};
inline const TypedColumn file{.name = "file_name", .heading = "File"};
inline const TypedColumn sheet{.name = "sheet", .heading = "Sheet"};
inline const TypedColumn cell{.name = "cell", .heading = "Cell"};
inline const TypedColumn key{.name = "key", .heading = "Key"};
inline const TypedColumn severity{.name = "severity", .heading = "Severity"};
inline const TypedColumn message{.name = "message", .heading = "Message"};
inline const TypedColumn column{.name = "canonical_column_name", .heading = "Column"};
inline const TypedColumn attribute{.name = "vendor_column_name", .heading = "Attribute"};
inline const TypedColumn written{.name = "lab_provided_value", .heading = "As written"};
inline const TypedColumn received{.name = "received_at", .type = DataType::Timestamp, .heading = "Received"};
inline const TypedColumn record{.name = "row_index", .type = DataType::Integer, .heading = "Record"};
inline const TypedColumn state{.name = "sys_state", .heading = "State"};

} // namespace cupel::common
