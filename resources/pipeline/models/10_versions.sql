-- A sample has a new version whenever a record changes a column that describes it. The first has the durable key.
WITH describing AS (
    SELECT m.*,
           min(standing) OVER (PARTITION BY m.sample_durable_key, m.canonical_column_id ORDER BY m.valid_from) AS best
    FROM merged m
    JOIN samples s ON s.sample_durable_key = m.sample_durable_key
    JOIN canonical_columns c ON c.canonical_column_id = m.canonical_column_id
    WHERE s.has_history AND NOT c.is_measurement AND c.key_part IS NULL AND m.whole_row_cells IS NULL
),
takeovers AS (
    SELECT sample_durable_key, valid_from, coalesce(comparable, '') AS after,
           lag(coalesce(comparable, '')) OVER (PARTITION BY sample_durable_key, canonical_column_id ORDER BY valid_from)
               AS before
    FROM describing
    WHERE standing = best
),
times AS (
    SELECT sample_durable_key, valid_from FROM samples
    UNION
    SELECT sample_durable_key, valid_from FROM takeovers WHERE before IS NULL OR before <> after
),
spans AS (
    SELECT *, lead(valid_from) OVER (PARTITION BY sample_durable_key ORDER BY valid_from) AS valid_until,
           row_number() OVER (PARTITION BY sample_durable_key ORDER BY valid_from) AS nth
    FROM times
)
SELECT CASE WHEN nth = 1 THEN sample_durable_key
            ELSE surrogate_key(CAST(sample_durable_key AS STRING), valid_from) END AS sample_key,
       sample_durable_key, valid_from, valid_until,
       CASE WHEN d.history <> 'type1' THEN valid_from END AS sys_valid_from
FROM spans CROSS JOIN dataset d
