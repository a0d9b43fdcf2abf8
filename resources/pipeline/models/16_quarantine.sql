-- The fatal findings that no waiver covers. A limit breaks a range only if all that it allows does.
WITH measured AS (
    SELECT v.*, r.cause AS rule_cause, a.rule_id IS NOT NULL AS is_accepted,
           CASE WHEN c.data_type IN ('numeric', 'integer', 'duration') THEN compared(v.value, r.bound)
                WHEN replace(v.value, 'Z', '') < replace(r.bound, 'Z', '') THEN -1
                WHEN replace(v.value, 'Z', '') > replace(r.bound, 'Z', '') THEN 1
                ELSE 0 END AS side
    FROM record_values v
    JOIN rules r ON r.canonical_column_id = v.canonical_column_id
    JOIN canonical_columns c ON c.canonical_column_id = v.canonical_column_id
    LEFT JOIN accepted_values a ON a.rule_id = r.rule_id AND a.value = v.comparable
),
-- A later delivery repeats, under the same key, what the steward corrected or deleted.
repeated AS (
    SELECT k.table_key, k.row_index
    FROM keyed k
    JOIN decided_cells x ON x.vendor_id = k.vendor_id AND x.record_key = k.record_key
    JOIN attributes a ON a.table_key = k.table_key AND a.folded_name = x.folded_name
    JOIN cells c ON c.table_key = k.table_key AND c.row_index = k.row_index AND c.attribute = a.attribute
    WHERE k.delivery > x.received_at || '0' || padded(x.delivery_id, 12) AND NOT c.is_corrected
        AND coalesce(c.content, '') = coalesce(x.content, '') AND (a.stands_alone OR a.attribute = x.vendor_column_name)
    GROUP BY k.table_key, k.row_index, x.decision_id
    HAVING count(*) >= max(x.cell_count)
),
findings AS (
    SELECT table_key, row_index, canonical_column_id, cause, cell, attribute, lab_provided_value
    FROM record_values
    WHERE cause <> 'rejected'
    UNION ALL
    SELECT table_key, row_index, canonical_column_id, rule_cause, cell, attribute, lab_provided_value
    FROM measured
    WHERE CASE rule_cause
        WHEN 'required' THEN reported IS NULL AND coalesce(cause, 'rejected') = 'rejected'
        WHEN 'below_min' THEN value IS NOT NULL AND NOT is_above AND (side < 0 OR (side = 0 AND qualifier = '<'))
        WHEN 'above_max' THEN value IS NOT NULL AND NOT is_below AND (side > 0 OR (side = 0 AND qualifier = '>'))
        WHEN 'not_accepted' THEN value IS NOT NULL AND NOT is_accepted END
    UNION ALL
    SELECT table_key, row_index, NULL, 'empty_key', NULL, NULL, NULL
    FROM keyed CROSS JOIN dataset d
    WHERE has_empty_key AND d.needs_key
    UNION ALL
    SELECT table_key, row_index, NULL, flaw, NULL, NULL, NULL FROM keyed WHERE flaw IS NOT NULL
    UNION ALL
    SELECT DISTINCT table_key, row_index, NULL, 'sent_again', NULL, NULL, NULL FROM repeated
),
unwaived AS (
    SELECT f.*
    FROM findings f
    JOIN current_tables t ON t.table_key = f.table_key
    LEFT JOIN waivers w
        ON w.vendor_id = t.vendor_id AND w.cause = f.cause
        AND coalesce(w.canonical_column_id, '') = coalesce(f.canonical_column_id, '')
        AND coalesce(w.table_key, '') IN ('', f.table_key) AND coalesce(w.row_index, f.row_index) = f.row_index
    WHERE w.cause IS NULL AND t.is_mapped
    UNION ALL
    SELECT k.table_key, k.row_index, NULL, t.cause, NULL, t.about, NULL
    FROM keyed k JOIN current_tables t ON t.table_key = k.table_key
    WHERE t.cause IS NOT NULL
)
SELECT f.cause, t.vendor_id, t.file_name, t.sheet, f.cell, f.row_index, f.canonical_column_id,
       f.attribute AS lab_provided_attribute, f.lab_provided_value, f.table_key
FROM unwaived f
JOIN current_tables t ON t.table_key = f.table_key
LEFT JOIN left_out o ON o.table_key = f.table_key AND o.row_index = f.row_index
WHERE o.table_key IS NULL
