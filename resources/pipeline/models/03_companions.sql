-- The other attributes of a record that belong to a value.
SELECT table_key, mapping_id, 'unit' AS part, unit_attribute AS attribute FROM sources WHERE unit_attribute IS NOT NULL
UNION ALL
SELECT table_key, mapping_id, 'flag', flag_attribute FROM sources WHERE flag_attribute IS NOT NULL
UNION ALL
SELECT table_key, mapping_id, 'limit', limit_attribute FROM sources WHERE limit_attribute IS NOT NULL
UNION ALL
SELECT table_key, mapping_id, 'limit_unit', limit_unit_attribute FROM sources WHERE limit_unit_attribute IS NOT NULL
