-- A row for each mapped cell, after its value map, with the unit and the flag beside it; and one for each limit.
WITH beside AS (
    SELECT c.table_key, c.row_index, k.mapping_id,
           max(CASE WHEN part = 'unit' THEN content END) AS unit_beside,
           max(CASE WHEN part = 'flag' THEN content END) AS flag_beside,
           max(CASE WHEN part = 'flag' THEN folded END) AS folded_flag,
           max(CASE WHEN part = 'limit' THEN content END) AS limit_content,
           max(CASE WHEN part = 'limit' THEN folded END) AS limit_folded,
           bool_or(part = 'limit' AND is_number) AS limit_is_number,
           max(CASE WHEN part = 'limit_unit' THEN content END) AS limit_unit
    FROM cells c
    JOIN companions k ON k.table_key = c.table_key AND k.attribute = c.attribute
    GROUP BY c.table_key, c.row_index, k.mapping_id
),
mapped AS (
    SELECT c.table_key, c.row_index, c.column_index, c.cell, c.attribute, c.lab_provided_value, c.is_corrected,
           c.content, c.folded, c.is_number, s.vendor_id, s.mapping_id, s.canonical_column_id, s.data_type, s.is_result,
           s.conventions, s.limit_conventions, coalesce(exact.entry_id, loose.entry_id) AS entry_id
    FROM cells c
    JOIN sources s ON s.table_key = c.table_key AND s.attribute = c.attribute
    LEFT JOIN value_maps exact
        ON exact.vendor_id = s.vendor_id AND exact.canonical_column_id = s.canonical_column_id
        AND exact.from_value = c.content
    LEFT JOIN value_maps loose
        ON loose.vendor_id = s.vendor_id AND loose.canonical_column_id = s.canonical_column_id
        AND loose.folded_from = c.folded
    WHERE s.canonical_column_id IS NOT NULL
)
SELECT m.table_key, m.row_index, m.mapping_id, false AS is_limit, m.vendor_id, m.data_type, m.conventions,
       CASE WHEN m.entry_id IS NULL THEN m.content ELSE v.new_value END AS content,
       CASE WHEN m.entry_id IS NULL THEN m.folded ELSE v.folded_value END AS folded,
       CASE WHEN m.entry_id IS NULL THEN m.is_number ELSE v.is_number END AS is_number,
       b.unit_beside, b.flag_beside, b.folded_flag,
       m.canonical_column_id, m.column_index, m.is_result, m.cell, m.attribute, m.lab_provided_value, m.is_corrected
FROM mapped m
LEFT JOIN value_maps v ON v.entry_id = m.entry_id
LEFT JOIN beside b ON b.table_key = m.table_key AND b.row_index = m.row_index AND b.mapping_id = m.mapping_id
UNION ALL
SELECT m.table_key, m.row_index, m.mapping_id, true, m.vendor_id, 'numeric', m.limit_conventions,
       b.limit_content, b.limit_folded, b.limit_is_number, b.limit_unit, NULL, NULL,
       m.canonical_column_id, m.column_index, m.is_result, NULL, NULL, NULL, false
FROM mapped m
JOIN beside b ON b.table_key = m.table_key AND b.row_index = m.row_index AND b.mapping_id = m.mapping_id
WHERE b.limit_content IS NOT NULL AND m.data_type IN ('numeric', 'integer', 'duration')
