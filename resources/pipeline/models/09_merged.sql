-- The values that compete in each row and column, by `standing`, and which of them `wins`. An empty cell replaces
-- nothing, but a rejected result takes back an earlier one. A default stands only where no record has a value.
WITH rivals AS (
    SELECT s.sample_durable_key, v.canonical_column_id, v.table_key, v.row_index, v.cell, v.lab_provided_attribute,
           v.lab_provided_value, v.mapping_id, v.value, v.qualifier, v.shown, v.comparable, v.details, r.vendor_id,
           r.valid_from, r.strength,
           coalesce(v.is_default, false) AS is_default, coalesce(v.is_censored, false) AS is_censored,
           r.delivery || coalesce(r.reported_at, '') AS version,
           CASE WHEN d.duplicates = 'drop_identical' THEN r.ingest_order END AS copy_order
    FROM lines v
    JOIN records r ON r.table_key = v.table_key AND r.row_index = v.row_index
    JOIN samples s ON s.row_id = r.row_id
    JOIN canonical_columns c ON c.canonical_column_id = v.canonical_column_id
    CROSS JOIN dataset d
    WHERE v.kind = 'value' AND r.sys_state = 'passed' AND c.is_in_gold
        AND (coalesce(v.value, v.qualifier) IS NOT NULL OR v.cause = 'rejected')
),
computed AS (
    SELECT DISTINCT canonical_column_id FROM formula_inputs
),
-- A pick counts while it is of its vendor's latest delivery.
picked AS (
    SELECT r.*, CASE WHEN NOT r.is_default AND f.canonical_column_id IS NULL AND r.version = first_value(r.version) OVER (
               PARTITION BY r.sample_durable_key, r.canonical_column_id, r.vendor_id ORDER BY r.is_default, r.strength DESC)
               THEN p.decision_id END AS pick
    FROM rivals r
    LEFT JOIN picks p
        ON p.table_key = r.table_key AND p.row_index = r.row_index AND p.canonical_column_id = r.canonical_column_id
    LEFT JOIN computed f ON f.canonical_column_id = r.canonical_column_id
),
strongest AS (
    SELECT *, row_number() OVER (PARTITION BY sample_durable_key, canonical_column_id
                                 ORDER BY coalesce(pick, 0) DESC, is_default, copy_order, strength DESC) = 1 AS is_strongest
    FROM picked
),
-- A computed value shows only if its record also gives the row all of its inputs, so that it never outlives one.
givers AS (
    SELECT s.sample_durable_key, i.canonical_column_id, count(DISTINCT s.vendor_id) AS vendors,
           min(CASE WHEN NOT s.is_default THEN s.strength END) AS weakest,
           max(CASE WHEN NOT s.is_default THEN s.strength END) AS strongest
    FROM strongest s
    JOIN formula_inputs i ON i.input_id = s.canonical_column_id
    JOIN canonical_columns c ON c.canonical_column_id = i.input_id
    WHERE s.is_strongest AND c.key_part IS NULL
    GROUP BY s.sample_durable_key, i.canonical_column_id
),
-- Where the inputs are in different records, Cupel has computed the value. That holds while the row has the same records.
whole AS (
    SELECT w.*
    FROM whole_row_values w
    JOIN samples s ON s.sample_durable_key = w.sample_durable_key AND s.record_count = w.record_count
    WHERE s.row_id NOT IN (SELECT r.row_id FROM records r JOIN current_tables t ON t.table_key = r.table_key
                           WHERE t.is_landed AND r.sys_state = 'passed')
),
decided AS (
    SELECT s.*, CASE WHEN g.vendors > 1 THEN false
                     WHEN g.weakest IS NULL THEN s.is_strongest
                     ELSE s.strength = g.weakest AND s.strength = g.strongest END AS wins
    FROM strongest s
    LEFT JOIN givers g ON g.sample_durable_key = s.sample_durable_key AND g.canonical_column_id = s.canonical_column_id
)
SELECT r.sample_durable_key, r.canonical_column_id, c.column_order, r.wins,
       row_number() OVER (PARTITION BY r.sample_durable_key, r.canonical_column_id
                          ORDER BY r.wins DESC, r.is_default, r.strength DESC) AS standing,
       r.valid_from, r.table_key, r.cell, r.lab_provided_attribute, r.lab_provided_value, r.mapping_id, r.qualifier,
       coalesce(r.comparable, r.value) AS comparable,
       CASE WHEN NOT r.is_censored THEN r.value END AS measurement,
       CASE WHEN r.is_censored THEN r.value END AS bound,
       CASE WHEN r.qualifier IS NULL THEN r.value ELSE r.shown END AS shown,
       r.details, CAST(NULL AS STRING) AS whole_row_cells
FROM decided r
JOIN canonical_columns c ON c.canonical_column_id = r.canonical_column_id
UNION ALL
SELECT w.sample_durable_key, w.canonical_column_id, c.column_order, true, 0, s.valid_from, s.table_key, NULL, NULL, NULL, NULL,
       NULL, w.value, w.value, NULL, w.value, w.details, coalesce(w.source_cell, '')
FROM whole w
JOIN strongest s ON s.sample_durable_key = w.sample_durable_key AND s.canonical_column_id = w.lead_id AND s.is_strongest
JOIN canonical_columns c ON c.canonical_column_id = w.canonical_column_id
WHERE w.value IS NOT NULL
