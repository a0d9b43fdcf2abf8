-- Reads each different text of the usual shape: a qualifier, a sign, digits with marks, and a unit or a flag.
-- Conventions such as .dt are the decimal mark, and what the lone mark of 1.234 and of 1,234 is: decimal, thousands
-- or unclear. Cupel has put texts of other shapes in the table spellings.
WITH different AS (
    SELECT DISTINCT conventions, content, is_number,
           '^(<=|>=|<|>)? *(-?)([0-9.,]*[0-9]) *([A-DF-Za-df-z%][!-~]*)?$' AS shape
    FROM texts
    WHERE data_type IN ('numeric', 'integer', 'duration')
),
parts AS (
    SELECT conventions, content, is_number, CASE WHEN is_number THEN '.d?' ELSE conventions END AS marks,
           nullif(regexp_extract(content, shape, 1), '') AS qualifier, regexp_extract(content, shape, 2) AS minus,
           regexp_extract(content, shape, 3) AS digits, nullif(regexp_extract(content, shape, 4), '') AS suffix
    FROM different
    WHERE regexp_extract(content, shape, 0) = content
),
fitted AS (
    SELECT *,
           has_match(digits, '^([0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3})([.][0-9]*)?$')
               AS fits_point,
           has_match(digits, '^([0-9]*|[1-9][0-9]{0,2}([.][0-9]{3})+)(,[0-9]*)?$') AS fits_comma,
           regexp_extract(digits, '[.,]', 0) AS first_mark
    FROM parts
),
marked AS (
    SELECT *, CASE
        WHEN NOT fits_point AND NOT fits_comma THEN 'not_a_number'
        WHEN fits_point <> fits_comma THEN
            CASE WHEN fits_point = (left(marks, 1) = '.') THEN left(marks, 1) ELSE 'other_decimal_mark' END
        WHEN first_mark = '' THEN ''
        ELSE CASE substr(marks, CASE first_mark WHEN '.' THEN 2 ELSE 3 END, 1)
            WHEN 'd' THEN first_mark WHEN 't' THEN '' ELSE 'unclear_decimal_mark' END
        END AS mark
    FROM fitted
),
pointed AS (
    SELECT *, regexp_extract('0' || CASE mark
        WHEN '.' THEN replace(digits, ',', '')
        WHEN ',' THEN replace(replace(digits, '.', ''), ',', '.')
        ELSE replace(replace(digits, '.', ''), ',', '') END, '^0*([0-9].*)', 1) AS plain
    FROM marked
)
SELECT conventions, content, is_number, qualifier, suffix,
       CASE WHEN qualifier IS NULL THEN as_word(minus || digits) END AS word,
       CASE WHEN length(mark) > 1 THEN mark END AS cause,
       CASE WHEN has_match(plain, '[1-9]') THEN minus ELSE '' END || plain AS value
FROM pointed
