-- Each value with its flag, its limit and its conversion. Of a flag in the value and one beside it, the graver counts.
WITH limits AS (
    SELECT l.table_key, l.row_index, l.mapping_id, l.value AS limit_written, coalesce(c.value, l.value) AS limit_value,
           c.cause AS limit_unit_cause, c.turns AS limit_turns,
           CASE WHEN l.cause = 'not_in_catalog' OR c.cause IN ('not_in_catalog', 'unreadable_limit')
                THEN coalesce(l.cause, c.cause) WHEN l.cause IS NOT NULL THEN 'unreadable_limit' END AS limit_cause
    FROM typed l
    LEFT JOIN converted c
        ON c.table_key = l.table_key AND c.row_index = l.row_index AND c.mapping_id = l.mapping_id AND c.is_limit
    WHERE l.is_limit
),
flagged AS (
    SELECT t.*, coalesce(c.value, t.value) AS in_unit, c.cause AS unit_cause,
           coalesce(c.turns, l.limit_turns, false) AS turns, limit_written, limit_value, limit_unit_cause, limit_cause,
           CASE WHEN t.own_flag IS NOT NULL THEN coalesce(own.meaning, own_word.meaning, 'unknown') END AS own_meaning,
           CASE WHEN t.flag_beside IS NULL THEN 'plain' ELSE coalesce(other.meaning, word.meaning, 'unknown') END
               AS other_meaning
    FROM typed t
    LEFT JOIN converted c
        ON c.table_key = t.table_key AND c.row_index = t.row_index AND c.mapping_id = t.mapping_id AND NOT c.is_limit
    LEFT JOIN limits l ON l.table_key = t.table_key AND l.row_index = t.row_index AND l.mapping_id = t.mapping_id
    LEFT JOIN flags own ON own.vendor_id = t.vendor_id AND own.flag = lower(t.own_flag)
    LEFT JOIN flags other ON other.vendor_id = t.vendor_id AND other.flag = t.folded_flag
    LEFT JOIN (SELECT *, 'plain' AS meaning FROM missing_words) own_word
        ON own_word.vendor_id = t.vendor_id AND own_word.word = lower(t.own_flag)
    LEFT JOIN (SELECT *, 'plain' AS meaning FROM missing_words) word
        ON word.vendor_id = t.vendor_id AND word.word = as_word(t.folded_flag)
    WHERE NOT t.is_limit
),
chosen AS (
    SELECT *, coalesce(instr('plain qualified not_detected above missing rejected unknown', own_meaning)
                       >= instr('plain qualified not_detected above missing rejected unknown', other_meaning), false)
               AS own_counts
    FROM flagged
),
meant AS (
    SELECT *, CASE WHEN own_counts THEN own_meaning ELSE other_meaning END AS meaning,
           CASE WHEN own_counts THEN own_flag ELSE flag_beside END AS flag
    FROM chosen
),
decided AS (
    SELECT *, CASE
        WHEN meaning IN ('missing', 'rejected') THEN meaning
        WHEN data_type NOT IN ('numeric', 'integer', 'duration') OR cause IS NOT NULL THEN 'as_it_is'
        WHEN meaning = 'unknown' THEN CASE WHEN coalesce(value, qualifier) IS NULL THEN 'as_it_is' ELSE 'unknown_flag' END
        WHEN (meaning = 'not_detected' AND qualifier LIKE '>%')
             OR (meaning = 'above' AND (qualifier LIKE '<%' OR qualifier = 'ND')) THEN 'flag_contradicted'
        -- The greater of result and limit is all that can be said of a non-detect, and it is never zero.
        WHEN meaning = 'not_detected' OR qualifier = 'ND' THEN CASE
            WHEN limit_cause IS NOT NULL THEN limit_cause
            WHEN limit_value IS NOT NULL
                 AND (value IS NULL OR compared(limit_value, in_unit) = CASE WHEN turns THEN -1 ELSE 1 END)
                THEN CASE WHEN compared(limit_written, '0') > 0 THEN 'below_limit' ELSE 'not_detected' END
            WHEN compared(value, '0') > 0 THEN 'below_result'
            ELSE 'not_detected' END
        WHEN qualifier IS NULL AND value IS NOT NULL AND meaning <> 'plain' THEN meaning
        ELSE 'as_it_is' END AS outcome
    FROM meant
),
applied AS (
    SELECT *,
           CASE WHEN outcome = 'below_limit' THEN limit_value
                WHEN outcome IN ('as_it_is', 'unknown_flag', 'below_result', 'above', 'qualified') THEN in_unit END
               AS new_value,
           CASE WHEN outcome IN ('as_it_is', 'unknown_flag') THEN qualifier
                WHEN outcome IN ('below_limit', 'below_result') THEN '<'
                WHEN outcome = 'not_detected' THEN 'ND'
                WHEN outcome = 'above' THEN '>'
                WHEN outcome = 'qualified' THEN flag END AS new_qualifier,
           CASE WHEN outcome = 'as_it_is' THEN cause
                WHEN outcome IN ('rejected', 'unknown_flag', 'flag_contradicted') OR outcome = limit_cause THEN outcome END
               AS flag_cause
    FROM decided
),
checked AS (
    SELECT *, CASE WHEN new_value IS NOT NULL THEN coalesce(
        CASE WHEN outcome = 'below_limit' THEN limit_unit_cause ELSE unit_cause END,
        CASE WHEN data_type = 'integer' AND scale_of(no_zeros(new_value)) > 0
                  AND coalesce(left(new_qualifier, 1), '') NOT IN ('<', '>') THEN 'not_an_integer' END) END AS last_cause
    FROM applied
)
SELECT table_key, row_index, mapping_id, canonical_column_id, data_type, column_index, is_result, cell, attribute,
       lab_provided_value, is_corrected, folded, coalesce(last_cause, flag_cause) AS cause,
       CASE WHEN last_cause IS NULL THEN CASE WHEN data_type = 'integer' THEN no_zeros(new_value) ELSE new_value END END
           AS value,
       CASE WHEN last_cause IS NULL THEN CASE WHEN turns AND new_qualifier IN ('<', '<=', '>', '>=')
           THEN translate(new_qualifier, '<>', '><') ELSE new_qualifier END END AS qualifier
FROM checked
