-- The records that a filter catches, or that are deleted. They have no findings.
WITH tested AS (
    SELECT c.table_key, c.row_index, f.filter_id, f.test, f.pattern, f.deletes, coalesce(c.content, '') AS content, c.folded
    FROM cells c
    JOIN current_tables t ON t.table_key = c.table_key
    JOIN filters f ON f.vendor_id = t.vendor_id AND f.vendor_column_name = c.attribute
    UNION ALL
    SELECT v.table_key, v.row_index, f.filter_id, f.test, f.pattern, f.deletes, coalesce(v.reported, ''),
           CASE WHEN c.data_type = 'string' THEN v.folded
                WHEN c.data_type IN ('numeric', 'integer', 'duration') THEN lower(no_zeros(v.reported))
                ELSE lower(v.reported) END
    FROM record_values v
    JOIN current_tables t ON t.table_key = v.table_key
    JOIN filters f ON f.vendor_id = t.vendor_id AND f.canonical_column_id = v.canonical_column_id
    JOIN canonical_columns c ON c.canonical_column_id = v.canonical_column_id
    WHERE v.cause IS NULL
),
caught AS (
    SELECT t.table_key, t.row_index, bool_or(t.deletes) AS is_flagged, bool_or(NOT t.deletes) AS is_filtered
    FROM tested t
    LEFT JOIN filter_values v ON v.filter_id = t.filter_id AND v.folded_value = t.folded
    WHERE CASE WHEN t.test LIKE '%empty' THEN t.content = ''
               WHEN t.test LIKE '%match%' THEN has_match(t.content, t.pattern)
               ELSE v.filter_id IS NOT NULL END = (t.test NOT LIKE '%not%')
    GROUP BY t.table_key, t.row_index
),
-- A vendor's flag also deletes its earlier records of the key; in a long table, those of the same result.
last_flags AS (
    SELECT k.vendor_id, k.record_key, k.result_name, max(k.strength) AS strength
    FROM caught c
    JOIN keyed k ON k.table_key = c.table_key AND k.row_index = c.row_index
    LEFT JOIN deletions x ON x.table_key = c.table_key AND x.row_index = c.row_index
    CROSS JOIN dataset d
    WHERE c.is_flagged AND NOT c.is_filtered AND x.table_key IS NULL AND d.duplicates = 'one_per_key'
    GROUP BY k.vendor_id, k.record_key, k.result_name
),
reasons AS (
    SELECT table_key, row_index, CASE WHEN is_flagged THEN 'deleted' ELSE 'filtered' END AS sys_state FROM caught
    UNION ALL
    SELECT table_key, row_index, 'deleted' FROM deletions
    UNION ALL
    SELECT k.table_key, k.row_index, 'deleted'
    FROM keyed k
    JOIN last_flags f ON f.vendor_id = k.vendor_id AND f.record_key = k.record_key AND f.result_name = k.result_name
    WHERE k.strength <= f.strength
)
SELECT table_key, row_index, min(sys_state) AS sys_state FROM reasons GROUP BY table_key, row_index
