-- The vendors that have sent tables to the dataset.
SELECT surrogate_key('', vendor_id) AS vendor_key, vendor_id, priority FROM vendors
