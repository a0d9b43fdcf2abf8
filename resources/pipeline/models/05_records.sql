-- What becomes of each record. Those that pass and have one `row_id` make one row of gold.
SELECT table_key, row_index, vendor_id, file_name, sheet, received_at, final_state AS sys_state, valid_from,
       received_at || delivery AS delivery, ingest_order, strength, coalesce(record_key, place) AS own_id,
       coalesce(record_key, digest, place) AS row_id, reported_at
FROM ranked_records
