-- Each value with its source cell. A non-detect has its limit as the value, and a qualifier.
SELECT r.vendor_id, r.file_name, r.sheet, v.cell, v.row_index, v.lab_provided_attribute,
       CASE WHEN v.lab_provided_attribute IS NOT NULL THEN coalesce(v.lab_provided_value, '') END AS lab_provided_value,
       coalesce(v.is_corrected, false) AS is_corrected, v.mapping_id, v.canonical_column_id, c.canonical_column_name,
       c.data_type, v.value, v.qualifier, c.unit, v.cause, r.sys_state, v.table_key
FROM lines v
JOIN records r ON r.table_key = v.table_key AND r.row_index = v.row_index
JOIN canonical_columns c ON c.canonical_column_id = v.canonical_column_id
WHERE v.kind = 'value'
