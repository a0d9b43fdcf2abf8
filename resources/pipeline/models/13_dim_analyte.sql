-- The canonical columns of the category measurement.
SELECT surrogate_key(d.dataset, canonical_column_id) AS analyte_key, canonical_column_id, canonical_column_name,
       data_type, unit, CAST(min_value AS DOUBLE) AS min, CAST(max_value AS DOUBLE) AS max, description
FROM canonical_columns CROSS JOIN dataset d
WHERE is_measurement
