-- value * factor + addend, in whole numbers, so that it is exact. Where the factor itself does not end, the result has
-- twelve significant digits of the larger term.
WITH multiplied AS (
    SELECT *, scale_of(value) + scale_of(factor) AS product_scale,
           greatest(scale_of(value) + scale_of(factor), scale_of(addend)) AS places,
           TRY_CAST(replace(value, '.', '') AS DECIMAL(18, 0)) * TRY_CAST(replace(factor, '.', '') AS DECIMAL(19, 0))
               AS product
    FROM routes
),
aligned AS (
    SELECT *, TRY_CAST(CAST(product AS STRING) || zeros(places - product_scale) AS DECIMAL(37, 0)) AS a,
           CASE WHEN addend = '0' THEN 0
                ELSE TRY_CAST(replace(addend, '.', '') || zeros(places - scale_of(addend)) AS DECIMAL(37, 0)) END AS b
    FROM multiplied
),
measured AS (
    SELECT *, CASE WHEN is_exact THEN 0 ELSE greatest(length(CAST(greatest(abs(a), abs(b)) AS STRING)) - 12, 0) END AS cut
    FROM aligned
),
rounded AS (
    SELECT *, CAST(abs(a + b) + CAST(CASE WHEN cut > 0 THEN '5' || zeros(cut - 1) ELSE '0' END AS DECIMAL(36, 0)) AS STRING)
               AS digits
    FROM measured
),
written AS (
    SELECT *, CASE WHEN length(digits) <= cut THEN '0'
                   ELSE from_digits(left(digits, CAST(length(digits) - cut AS INT)) || zeros(cut), places) END AS size
    FROM rounded
)
SELECT table_key, row_index, mapping_id, is_limit, factor LIKE '-%' AS turns,
       CASE WHEN a + b < 0 AND size <> '0' THEN '-' ELSE '' END || size AS value,
       coalesce(cause, CASE WHEN a + b IS NULL THEN 'too_many_digits' END) AS cause
FROM written
