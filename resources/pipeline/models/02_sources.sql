-- Each attribute with its mappings, and with how its table spells values. A mapping for one table comes before one for
-- all. With no mapping_id, the catalog does not know the attribute. With no column, it is ignored or unmapped.
WITH matched AS (
    SELECT a.table_key, a.vendor_id, a.attribute, a.column_index, a.is_result, a.is_filled,
           m.mapping_id, m.canonical_column_id, m.unit_attribute, m.flag_attribute, m.limit_attribute,
           m.limit_unit_attribute,
           coalesce(own.conventions, CASE m.conventions
               WHEN 'as_number' THEN a.as_number WHEN 'as_integer' THEN a.as_integer WHEN 'as_date' THEN a.as_date
               ELSE m.conventions END) AS conventions,
           coalesce(own.limit_conventions, CASE m.limit_conventions
               WHEN 'as_number' THEN beside.as_number WHEN 'as_limit' THEN a.as_limit
               ELSE m.limit_conventions END) AS limit_conventions,
           dense_rank() OVER (PARTITION BY a.table_key, a.attribute ORDER BY m.table_key IS NULL) AS closeness
    FROM attributes a
    LEFT JOIN mappings m
        ON m.vendor_id = a.vendor_id AND m.vendor_column_name = a.attribute AND m.stands_alone = a.stands_alone
        AND coalesce(m.heading, a.heading) = a.heading AND coalesce(m.table_key, a.table_key) = a.table_key
    LEFT JOIN table_conventions own ON own.table_key = a.table_key AND own.mapping_id = m.mapping_id
    LEFT JOIN attributes beside ON beside.table_key = a.table_key AND beside.attribute = m.limit_attribute
)
SELECT m.*, c.data_type
FROM matched m
LEFT JOIN canonical_columns c ON c.canonical_column_id = m.canonical_column_id
WHERE closeness = 1
