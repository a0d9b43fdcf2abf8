-- A row for each attribute of each table. Bronze describes an attribute in the first of its cells.
SELECT table_key, vendor_id, file_name, ingestion_timestamp, sheet, sha256, place, is_landed,
       lab_provided_attribute AS attribute, column_index, folded_name, heading, stands_alone, is_result, is_filled,
       as_number, as_integer, as_date, as_limit
FROM bronze
WHERE sha256 IS NOT NULL
