-- Each number that is not in its column's unit, and what takes it there. A limit goes by way of its value's unit.
WITH stated AS (
    SELECT table_key, row_index, mapping_id, is_limit, value, stated_unit, CAST(NULL AS STRING) AS limit_unit
    FROM typed
    WHERE NOT is_limit AND value IS NOT NULL AND data_type IN ('numeric', 'integer', 'duration')
    UNION ALL
    SELECT l.table_key, l.row_index, l.mapping_id, true, l.value, v.stated_unit, l.stated_unit
    FROM typed l
    JOIN typed v ON v.table_key = l.table_key AND v.row_index = l.row_index AND v.mapping_id = l.mapping_id
    WHERE l.is_limit AND NOT v.is_limit AND l.value IS NOT NULL
)
SELECT s.table_key, s.row_index, s.mapping_id, s.is_limit, no_zeros(s.value) AS value, u.factor, u.addend, u.is_exact,
       CASE WHEN u.mapping_id IS NULL THEN 'not_in_catalog' ELSE u.cause END AS cause
FROM stated s
LEFT JOIN unit_factors u
    ON u.mapping_id = s.mapping_id AND u.is_limit = s.is_limit
    AND coalesce(u.stated_unit, '') = coalesce(s.stated_unit, '')
    AND coalesce(u.limit_unit, '') = coalesce(s.limit_unit, '')
WHERE u.mapping_id IS NULL OR u.cause IS NOT NULL OR u.factor IS NOT NULL
