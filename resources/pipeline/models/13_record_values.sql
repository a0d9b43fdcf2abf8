-- A row for each record and canonical column. Where two attributes feed one column, the first with something counts.
WITH counted AS (
    SELECT *, row_number() OVER (
        PARTITION BY table_key, row_index, canonical_column_id
        ORDER BY coalesce(value, qualifier, cause) IS NULL, is_result, column_index) AS nth,
        coalesce(qualifier LIKE '<%' OR (value IS NULL AND qualifier = 'ND'), false) AS is_below,
        coalesce(qualifier LIKE '>%', false) AS is_above
    FROM readings
)
SELECT table_key, row_index, canonical_column_id, mapping_id, cell, attribute, lab_provided_value, is_corrected, folded,
       value, qualifier, cause, is_below, is_above,
       CASE WHEN is_below OR is_above THEN qualifier || coalesce(value, '')
            ELSE value || coalesce(' ' || qualifier, '') END AS reported,
       CASE WHEN data_type IN ('numeric', 'integer', 'duration') THEN no_zeros(value) ELSE value END AS comparable
FROM counted
WHERE nth = 1
