-- The tables that count: the project's, and then those that were landed. `delivery` and `ingest_order` sort as they came.
WITH unseen AS (
    -- Bytes that the vendor has sent before are skipped.
    SELECT l.*, dense_rank() OVER (PARTITION BY vendor_id, sha256 ORDER BY received_at, bronze_file) AS copy
    FROM lines l
    JOIN landed_files f ON f.name = l.bronze_file
    WHERE NOT EXISTS (SELECT 1 FROM project_tables p WHERE p.vendor_id = l.vendor_id AND p.sha256 = l.sha256)
)
SELECT l.table_key, l.vendor_id, l.priority, l.file_name, l.sheet, l.received_at, l.place, false AS is_landed,
       '0' || padded(p.delivery_id, 12) AS delivery, '0' || padded(p.table_order, 12) AS ingest_order
FROM lines l
JOIN project_tables p ON p.table_key = l.table_key
WHERE l.kind = 'table'
UNION ALL
SELECT table_key, vendor_id, priority, file_name, sheet, received_at, place, true,
       '1' || bronze_file, '1' || received_at || file_name || chr(1) || table_key
FROM unseen
WHERE copy = 1
