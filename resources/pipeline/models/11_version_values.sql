-- What each version says of its sample: the strongest value that had come by then.
WITH known AS (
    SELECT v.sample_key, m.column_order, m.measurement, m.qualifier, m.bound,
           row_number() OVER (PARTITION BY v.sample_key, m.column_order ORDER BY m.standing) AS nth
    FROM versions v
    JOIN merged m ON m.sample_durable_key = v.sample_durable_key
    JOIN canonical_columns c ON c.canonical_column_id = m.canonical_column_id
    WHERE NOT c.is_measurement
        AND CASE WHEN v.valid_until IS NULL THEN m.wins ELSE m.valid_from <= v.valid_from AND m.whole_row_cells IS NULL END
)
SELECT * FROM known WHERE nth = 1
