-- Cupel has left checksums of its own silver and gold. If this has a row, the run stops before it writes anything.
-- Gold can be compared only while no file has landed.
WITH found AS (
    SELECT 'silver' AS layer, checksum_of(concat_ws(
               '|', v.table_key, CAST(v.row_index AS STRING), v.canonical_column_id, v.value, v.qualifier, v.cause)) AS checksum
    FROM silver v
    JOIN current_tables t ON t.table_key = v.table_key
    WHERE NOT t.is_landed AND coalesce(v.value, v.qualifier, v.cause) IS NOT NULL
    UNION ALL
    SELECT 'gold', checksum_of(concat_ws('|', CAST(sample_durable_key AS STRING), canonical_column_id, shown))
    FROM merged
    WHERE wins AND shown IS NOT NULL
    UNION ALL
    SELECT 'gold', checksum_of(CAST(sample_durable_key AS STRING)) FROM samples
),
totals AS (
    SELECT layer, sum(CAST(checksum AS DECIMAL(20, 0))) AS checksum FROM found GROUP BY layer
),
conformed_files AS (
    SELECT DISTINCT t.bronze_file FROM lines t JOIN lines c ON c.catalog_id = t.catalog_id WHERE c.kind = 'catalog'
)
SELECT 'The ' || e.layer || ' of this run is not that of Cupel, so nothing was written. Publish again, to restore what was '
       || 'changed or lost. If it still differs, that is a fault of Cupel.' AS message
FROM checksums e
LEFT JOIN totals t ON t.layer = e.layer
WHERE coalesce(t.checksum, 0) <> CAST(e.checksum AS DECIMAL(30, 0))
    AND (e.layer = 'silver' OR NOT EXISTS (SELECT 1 FROM current_tables WHERE is_landed))
UNION ALL
SELECT 'The landed file ' || f.name || ' has no silver from this catalog, so nothing was written. Publish again; or '
       || 'delete it, and land its original with this version of cupel-cli.'
FROM landed_files f
LEFT JOIN conformed_files c ON c.bronze_file = f.name
WHERE c.bronze_file IS NULL
