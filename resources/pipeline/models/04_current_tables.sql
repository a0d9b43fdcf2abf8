-- The tables that count. Cupel has judged the project's own as wholes. Those that `unpivot` landed are judged here.
WITH landed AS (
    SELECT DISTINCT table_key, vendor_id, file_name, ingestion_timestamp AS received_at, sheet, sha256, place
    FROM attributes
    WHERE is_landed
),
-- Bytes that the vendor has sent before are skipped. A key is that of the file, and then the number of the table.
unseen AS (
    SELECT l.*, dense_rank() OVER (PARTITION BY vendor_id, sha256 ORDER BY received_at, left(table_key, 16)) AS copy
    FROM landed l
    WHERE NOT EXISTS (SELECT 1 FROM project_tables p WHERE p.vendor_id = l.vendor_id AND p.sha256 = l.sha256)
),
fed AS (
    SELECT DISTINCT s.table_key, c.canonical_column_id, c.key_part
    FROM sources s
    JOIN canonical_columns c ON c.canonical_column_id = s.canonical_column_id
),
standing AS (
    SELECT * FROM waivers WHERE table_key IS NULL
),
faults AS (
    SELECT table_key, 1 AS gravity, 'not_in_catalog' AS cause, attribute AS about
    FROM sources
    WHERE is_filled AND (mapping_id IS NULL OR conventions = 'unknown' OR limit_conventions = 'unknown')
    UNION ALL
    SELECT l.table_key, 2, 'key_unmapped', NULL
    FROM landed l CROSS JOIN dataset d
    WHERE d.has_key AND NOT EXISTS (SELECT 1 FROM fed f WHERE f.table_key = l.table_key AND f.key_part IS NOT NULL)
        AND NOT EXISTS (SELECT 1 FROM standing w WHERE w.vendor_id = l.vendor_id AND w.cause = 'key_unmapped')
    UNION ALL
    SELECT l.table_key, 3, 'required_column', c.canonical_column_name
    FROM landed l CROSS JOIN canonical_columns c
    LEFT JOIN fed f ON f.table_key = l.table_key AND f.canonical_column_id = c.canonical_column_id
    LEFT JOIN standing w
        ON w.vendor_id = l.vendor_id AND w.canonical_column_id = c.canonical_column_id AND w.cause = 'required_column'
    WHERE c.is_needed AND f.table_key IS NULL AND w.cause IS NULL
    UNION ALL
    SELECT c.table_key, 4, 'attribute_missing', c.attribute
    FROM companions c
    LEFT JOIN attributes a ON a.table_key = c.table_key AND a.attribute = c.attribute
    WHERE a.table_key IS NULL
),
gravest AS (
    SELECT *, row_number() OVER (PARTITION BY table_key ORDER BY gravity, about) AS nth FROM faults
),
together AS (
    SELECT table_key, vendor_id, file_name, received_at, sheet, place, false AS is_landed, is_mapped, has_key, cause,
           CAST(NULL AS STRING) AS about,
           received_at || '0' || padded(delivery_id, 12) AS delivery, '0' || padded(table_order, 12) AS ingest_order
    FROM project_tables
    WHERE is_current
    UNION ALL
    SELECT u.table_key, vendor_id, file_name, received_at, sheet, place, true, m.table_key IS NOT NULL,
           coalesce(m.has_key, false), cause, about,
           received_at || '1' || file_name || chr(1) || sha256, '1' || received_at || file_name || chr(1) || u.table_key
    FROM unseen u
    LEFT JOIN gravest g ON g.table_key = u.table_key AND g.nth = 1
    LEFT JOIN (SELECT table_key, count(key_part) > 0 AS has_key FROM fed GROUP BY table_key) m
        ON m.table_key = u.table_key
    WHERE copy = 1
)
SELECT t.*, coalesce(v.priority, 0) AS priority
FROM together t
LEFT JOIN vendors v ON v.vendor_id = t.vendor_id
