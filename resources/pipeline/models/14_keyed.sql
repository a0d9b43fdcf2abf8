-- Each record with its key, its time, and its strength in the merge as a text that sorts.
WITH gathered AS (
    SELECT v.table_key, v.row_index,
           joined(array_agg(coalesce(
               padded(c.key_part, 5) || replace(nullif(coalesce(qualifier, '') || coalesce(comparable, ''), ''), '|', '||')
               || '|', ''))) AS key_text,
           bool_or(c.key_part IS NOT NULL AND reported IS NULL AND cause IS NOT NULL) AS has_unreadable_key,
           md5(joined(array_agg(CASE WHEN d.duplicates = 'drop_identical' AND reported IS NOT NULL
               THEN padded(c.column_order, 5) || md5(coalesce(qualifier, '') || coalesce(comparable, '')) ELSE '' END)))
               AS digest,
           bool_or(reported IS NULL AND cause IS NOT NULL) AS has_unreadable_value,
           max(CASE WHEN v.canonical_column_id = d.report_date_column THEN left(value || 'T00:00:00', 19) || 'Z' END)
               AS reported_at
    FROM record_values v
    JOIN canonical_columns c ON c.canonical_column_id = v.canonical_column_id
    CROSS JOIN dataset d
    WHERE c.key_part IS NOT NULL OR v.canonical_column_id = d.report_date_column OR d.duplicates = 'drop_identical'
    GROUP BY v.table_key, v.row_index
),
results AS (
    SELECT c.table_key, c.row_index, a.folded_name
    FROM cells c
    JOIN attributes a ON a.table_key = c.table_key AND a.attribute = c.attribute
    WHERE a.is_result
)
SELECT r.table_key, r.row_index, r.flaw, t.vendor_id, t.delivery, coalesce(x.folded_name, '') AS result_name,
       CASE WHEN NOT g.has_unreadable_key THEN nullif(g.key_text, '') END AS record_key,
       t.has_key AND coalesce(g.key_text = '' AND NOT g.has_unreadable_key, true) AS has_empty_key,
       CASE WHEN NOT coalesce(g.has_unreadable_value, false) THEN coalesce(g.digest, md5('')) END AS digest,
       t.place || CAST(r.line AS STRING) AS place,
       coalesce(g.reported_at, t.received_at) AS valid_from,
       t.ingest_order || chr(1) || padded(r.row_index, 10) AS ingest_order,
       padded(t.priority + 2147483648, 10) || coalesce(g.reported_at, t.received_at) || t.received_at
       || t.ingest_order || chr(1) || padded(r.row_index, 10) AS strength
FROM cells r
JOIN current_tables t ON t.table_key = r.table_key
LEFT JOIN gathered g ON g.table_key = r.table_key AND g.row_index = r.row_index
LEFT JOIN results x ON x.table_key = r.table_key AND x.row_index = r.row_index
WHERE r.column_index = 1
