-- Each record with its strength in the merge, as a text that sorts, and with what the other files make of it.
WITH ranked AS (
    SELECT r.table_key, r.row_index, t.vendor_id, t.file_name, t.sheet, t.received_at, r.sys_state, r.deletes_earlier,
           r.digest, t.delivery, r.reported_at, coalesce(r.reported_at, t.received_at) AS valid_from,
           CASE WHEN r.has_key THEN coalesce(r.record_key, '') END AS record_key,
           coalesce(r.result_name, '') AS result_name, t.place || CAST(r.line AS STRING) AS place,
           t.ingest_order || chr(1) || padded(r.row_index, 10) AS ingest_order,
           padded(t.priority + 2147483648, 10) || coalesce(r.reported_at, t.received_at) || t.received_at
           || t.ingest_order || chr(1) || padded(r.row_index, 10) AS strength
    FROM lines r
    JOIN current_tables t ON t.table_key = r.table_key
    WHERE r.kind = 'record'
),
-- A vendor's flag also deletes its earlier records of the key; in a long table, those of the same result.
last_flags AS (
    SELECT vendor_id, record_key, result_name, max(strength) AS strength
    FROM ranked
    WHERE deletes_earlier
    GROUP BY vendor_id, record_key, result_name
)
SELECT r.*, CASE WHEN r.strength <= f.strength THEN 'deleted' ELSE r.sys_state END AS final_state
FROM ranked r
LEFT JOIN last_flags f ON f.vendor_id = r.vendor_id AND f.record_key = r.record_key AND f.result_name = r.result_name
