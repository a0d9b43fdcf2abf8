-- The vendors that have sent tables to the dataset.
WITH senders AS (
    SELECT vendor_id, priority FROM vendors
    UNION
    SELECT vendor_id, priority FROM current_tables
)
SELECT surrogate_key('', vendor_id) AS vendor_key, vendor_id, priority FROM senders
