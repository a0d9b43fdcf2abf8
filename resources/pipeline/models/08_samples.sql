-- The rows of gold.
WITH grouped AS (
    SELECT row_id, min_by(own_id, ingest_order) AS own_id, min(valid_from) AS valid_from, count(*) AS record_count,
           min(ingest_order) AS ingest_order
    FROM records
    WHERE sys_state = 'passed'
    GROUP BY row_id
)
SELECT row_id, surrogate_key(d.dataset, own_id) AS sample_durable_key, valid_from, ingest_order, record_count,
       record_count > 1 AND d.duplicates = 'one_per_key' AND d.history <> 'type1' AS has_history
FROM grouped CROSS JOIN dataset d
