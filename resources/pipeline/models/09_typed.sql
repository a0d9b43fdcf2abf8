-- Each text in its type, before flags and units. What neither SQL nor the catalog can read is not_in_catalog.
WITH found AS (
    SELECT t.*, s.value AS listed_value, s.qualifier AS listed_qualifier, s.cause AS listed_cause,
           n.value AS number, n.qualifier AS number_qualifier, n.cause AS number_cause, bare.word AS missing_number,
           d.iso, d.clock, d.cause AS date_cause, coalesce(s.suffix, n.suffix) AS suffix,
           CASE WHEN t.content IS NULL THEN 'empty'
                WHEN t.data_type = 'string' THEN 'string'
                WHEN s.mapping_id IS NOT NULL THEN 'listed'
                WHEN w.word IS NOT NULL THEN 'empty'
                WHEN t.data_type = 'boolean' THEN 'boolean'
                WHEN n.content IS NOT NULL THEN 'number'
                WHEN d.content IS NOT NULL THEN t.data_type
                WHEN t.data_type IN ('numeric', 'integer') AND t.folded IN ('nd', 'n.d.', 'bdl') THEN 'non_detect'
                ELSE 'unknown' END AS kind
    FROM texts t
    LEFT JOIN spellings s
        ON s.mapping_id = t.mapping_id AND s.is_limit = t.is_limit AND s.conventions = t.conventions
        AND s.content = t.content AND s.is_number = t.is_number
    LEFT JOIN numbers n
        ON n.conventions = t.conventions AND n.content = t.content AND n.is_number = t.is_number
        AND t.data_type IN ('numeric', 'integer', 'duration')
    LEFT JOIN dates d ON d.conventions = t.conventions AND d.content = t.content AND t.data_type IN ('date', 'timestamp')
    LEFT JOIN missing_words w
        ON w.vendor_id = t.vendor_id AND w.word = coalesce(CASE WHEN n.suffix IS NULL THEN n.word END, t.folded)
    LEFT JOIN missing_words bare ON bare.vendor_id = t.vendor_id AND bare.word = n.word
),
judged AS (
    SELECT f.*, x.meaning AS suffix_meaning, CASE kind
        WHEN 'listed' THEN listed_cause
        WHEN 'unknown' THEN 'not_in_catalog'
        WHEN 'boolean' THEN CASE WHEN folded NOT IN ('true', 't', 'yes', 'y', '1', 'false', 'f', 'no', 'n', '0')
                                 THEN 'not_a_boolean' END
        WHEN 'number' THEN CASE
            WHEN f.suffix IS NOT NULL AND x.meaning IS NULL AND NOT is_limit THEN 'not_in_catalog'
            WHEN data_type = 'duration' THEN
                CASE WHEN coalesce(number_qualifier, number_cause, missing_number) IS NOT NULL OR x.meaning = 'neither'
                     THEN 'not_a_duration' END
            WHEN f.suffix IS NOT NULL AND (is_limit OR x.meaning = 'neither' OR missing_number IS NOT NULL)
                THEN 'not_a_number'
            ELSE number_cause END
        WHEN 'date' THEN date_cause
        WHEN 'timestamp' THEN date_cause END AS cause
    FROM found f
    LEFT JOIN suffixes x ON x.mapping_id = f.mapping_id AND x.suffix = f.suffix AND kind IN ('listed', 'number')
)
SELECT table_key, row_index, mapping_id, is_limit, vendor_id, data_type, cause,
       CASE WHEN cause IS NULL THEN CASE kind
           WHEN 'string' THEN content
           WHEN 'listed' THEN listed_value
           WHEN 'boolean' THEN CASE WHEN folded IN ('true', 't', 'yes', 'y', '1') THEN 'true' ELSE 'false' END
           WHEN 'number' THEN number
           WHEN 'date' THEN iso
           WHEN 'timestamp' THEN iso || 'T' || clock END END AS value,
       CASE WHEN cause IS NULL THEN CASE kind
           WHEN 'listed' THEN listed_qualifier WHEN 'number' THEN number_qualifier WHEN 'non_detect' THEN 'ND' END END
           AS qualifier,
       CASE WHEN suffix_meaning = 'unit' THEN suffix ELSE unit_beside END AS stated_unit,
       CASE WHEN suffix_meaning = 'flag' THEN suffix END AS own_flag, flag_beside, folded_flag,
       CASE WHEN kind = 'string' THEN folded END AS folded,
       canonical_column_id, column_index, is_result, cell, attribute, lab_provided_value, is_corrected
FROM judged
