-- Reads each different date of digits with a year of four, and a time after it. Conventions are dmy, mdy, ymd or ???,
-- with a ? more where the column has both orders. Cupel has put other spellings in the table spellings.
WITH different AS (
    SELECT DISTINCT conventions, content,
           '^([0-9]{4}|[0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{1,2})'
           || '(?:[T ]([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(Z?))?$' AS shape
    FROM texts
    WHERE data_type IN ('date', 'timestamp') AND conventions <> 'listed'
),
parts AS (
    SELECT conventions, content, regexp_extract(content, shape, 1) AS a, regexp_extract(content, shape, 2) AS b,
           regexp_extract(content, shape, 3) AS c,
           right('00' || regexp_extract(content, shape, 4), 2) || ':'
           || right('00' || regexp_extract(content, shape, 5), 2) || ':'
           || right('00' || regexp_extract(content, shape, 6), 2) || regexp_extract(content, shape, 7) AS clock
    FROM different
    WHERE regexp_extract(content, shape, 0) = content
),
two_digits AS (
    SELECT *, right('0' || a, 2) AS aa, right('0' || b, 2) AS bb FROM parts WHERE (length(a) = 4) <> (length(c) = 4)
),
ordered AS (
    SELECT *, CASE
        WHEN NOT has_match(clock, '^([01].|2[0-3]):[0-5].:[0-5]') THEN 'impossible_date'
        WHEN length(a) = 4 THEN 'ymd'
        WHEN aa > '12' AND bb > '12' THEN 'impossible_date'
        WHEN aa > '12' THEN CASE WHEN left(conventions, 3) IN ('dmy', '???') THEN 'dmy' ELSE 'other_date_order' END
        WHEN bb > '12' THEN CASE WHEN left(conventions, 3) IN ('mdy', '???') THEN 'mdy' ELSE 'other_date_order' END
        WHEN aa = bb THEN 'dmy'
        WHEN conventions IN ('dmy', 'mdy') THEN conventions
        ELSE 'unclear_date_order' END AS reading
    FROM two_digits
),
days AS (
    SELECT *, CASE reading
        WHEN 'ymd' THEN a || '-' || bb || '-' || right('0' || c, 2)
        WHEN 'dmy' THEN c || '-' || bb || '-' || aa
        WHEN 'mdy' THEN c || '-' || aa || '-' || bb END AS iso
    FROM ordered
)
SELECT conventions, content, iso, clock,
       CASE WHEN iso IS NULL THEN reading
            WHEN iso < '0001' OR TRY_CAST(iso AS DATE) IS NULL THEN 'impossible_date' END AS cause
FROM days
