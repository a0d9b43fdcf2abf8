-- Bronze as silver reads it: trimmed, and with the steward's corrections. `folded` is the text without letter case.
WITH laid AS (
    SELECT b.table_key, b.row_index, b.column_index, b.cell, b.lab_provided_attribute AS attribute, b.lab_provided_value,
           b.line, b.flaw, c.table_key IS NOT NULL AS is_corrected,
           CASE WHEN c.table_key IS NULL THEN nullif(coalesce(b.trimmed_value, b.lab_provided_value), '')
                ELSE c.new_value END AS content,
           CASE WHEN c.table_key IS NULL THEN b.folded_value ELSE c.folded_value END AS folded,
           coalesce(CASE WHEN c.table_key IS NULL THEN b.is_number ELSE c.is_number END, false) AS is_number
    FROM bronze b
    JOIN current_tables t ON t.table_key = b.table_key
    LEFT JOIN corrections c
        ON c.table_key = b.table_key AND c.column_index = b.column_index AND c.row_index = b.row_index
)
SELECT table_key, row_index, column_index, cell, attribute, lab_provided_value, line, flaw, is_corrected, content,
       coalesce(folded, lower(content)) AS folded, is_number
FROM laid
