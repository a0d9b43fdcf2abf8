-- What becomes of each record. Those that pass and have one `row_id` make one row of gold.
SELECT k.table_key, k.row_index, t.vendor_id, t.file_name, t.sheet, t.received_at,
       coalesce(o.sys_state, CASE WHEN q.table_key IS NOT NULL THEN 'quarantined'
                                  WHEN t.is_mapped THEN 'passed' ELSE 'unmapped' END) AS sys_state,
       k.valid_from, k.delivery, k.ingest_order, k.strength,
       coalesce(CASE d.duplicates WHEN 'one_per_key' THEN k.record_key END, k.place) AS own_id,
       coalesce(CASE d.duplicates WHEN 'one_per_key' THEN k.record_key WHEN 'drop_identical' THEN k.digest END, k.place)
           AS row_id
FROM keyed k
JOIN current_tables t ON t.table_key = k.table_key
CROSS JOIN dataset d
LEFT JOIN left_out o ON o.table_key = k.table_key AND o.row_index = k.row_index
LEFT JOIN (SELECT DISTINCT table_key, row_index FROM quarantine) q
    ON q.table_key = k.table_key AND q.row_index = k.row_index
