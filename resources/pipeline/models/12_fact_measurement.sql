-- A row for each value of a measurement, with its way back to the vendor's cell. A non-detect has a limit and no value.
SELECT CASE WHEN c.data_type IN ('numeric', 'integer', 'duration') THEN CAST(m.measurement AS DOUBLE) END AS value,
       m.qualifier, CAST(m.bound AS DOUBLE) AS limit, c.unit,
       CASE WHEN c.data_type NOT IN ('numeric', 'integer', 'duration') THEN m.measurement END AS value_text,
       coalesce(m.whole_row_cells, concat_ws('/', t.vendor_id, t.file_name, t.sheet) || coalesce('!' || m.cell, ''))
           AS source_cell,
       v.sample_key, m.sample_durable_key, surrogate_key(d.dataset, m.canonical_column_id) AS analyte_key,
       surrogate_key('', t.vendor_id) AS vendor_key, CAST(replace(left(m.valid_from, 10), '-', '') AS BIGINT) AS date_key,
       t.vendor_id, t.file_name, t.sheet, m.cell, m.lab_provided_attribute, m.lab_provided_value, m.mapping_id@DETAILS@
FROM merged m
JOIN canonical_columns c ON c.canonical_column_id = m.canonical_column_id
JOIN current_tables t ON t.table_key = m.table_key
JOIN versions v
    ON v.sample_durable_key = m.sample_durable_key AND v.valid_from <= m.valid_from
    AND (v.valid_until IS NULL OR m.valid_from < v.valid_until)
CROSS JOIN dataset d
WHERE m.wins AND c.is_measurement AND coalesce(m.measurement, m.qualifier) IS NOT NULL
