-- The fatal findings that no waiver covers.
SELECT f.cause, r.vendor_id, r.file_name, r.sheet, f.cell, f.row_index, f.canonical_column_id, f.lab_provided_attribute,
       f.lab_provided_value, f.table_key
FROM lines f
JOIN records r ON r.table_key = f.table_key AND r.row_index = f.row_index
WHERE f.kind = 'finding' AND r.sys_state = 'quarantined'
