-- The values that compete in each row and column; the one with `standing` 1 wins. An empty cell replaces nothing, but
-- a rejected result takes back an earlier one. A pick counts while it is of its vendor's latest delivery.
WITH rivals AS (
    SELECT s.sample_durable_key, v.*, r.valid_from, r.strength, p.decision_id,
           CASE WHEN d.duplicates = 'drop_identical' THEN r.ingest_order END AS copy_order,
           r.delivery || r.valid_from = first_value(r.delivery || r.valid_from) OVER (
               PARTITION BY s.sample_durable_key, v.canonical_column_id, r.vendor_id ORDER BY r.strength DESC) AS is_latest
    FROM record_values v
    JOIN records r ON r.table_key = v.table_key AND r.row_index = v.row_index
    JOIN samples s ON s.row_id = r.row_id
    CROSS JOIN dataset d
    LEFT JOIN picks p
        ON p.table_key = v.table_key AND p.row_index = v.row_index AND p.canonical_column_id = v.canonical_column_id
    WHERE r.sys_state = 'passed' AND (v.reported IS NOT NULL OR v.cause = 'rejected')
),
ranked AS (
    SELECT *, row_number() OVER (
        PARTITION BY sample_durable_key, canonical_column_id
        ORDER BY copy_order, CASE WHEN is_latest THEN coalesce(decision_id, 0) ELSE 0 END DESC, strength DESC) AS standing
    FROM rivals
)
SELECT r.sample_durable_key, r.canonical_column_id, c.column_order, r.standing, r.valid_from, r.table_key, r.cell,
       r.attribute, r.lab_provided_value, r.mapping_id, r.reported, r.qualifier,
       CASE WHEN NOT (is_below OR is_above) THEN value END AS measurement,
       CASE WHEN is_below OR is_above THEN value END AS bound,
       CASE WHEN c.non_detects = 'as_reported' OR qualifier IS NULL THEN reported
            WHEN c.non_detects = 'empty' AND (is_below OR is_above) THEN NULL
            WHEN c.non_detects = 'zero' AND is_below THEN '0'
            WHEN c.non_detects = 'half_limit' AND is_below THEN
                CASE WHEN value LIKE '-%' THEN '-' ELSE '' END
                || from_digits(CAST(abs(TRY_CAST(replace(value, '.', '') AS DECIMAL(36, 0))) * 5 AS STRING), scale_of(value) + 1)
            ELSE value END AS shown
FROM ranked r
JOIN canonical_columns c ON c.canonical_column_id = r.canonical_column_id
