-- Every day of each year that a fact or a sample's date is in.
WITH years AS (
    SELECT left(valid_from, 4) AS yyyy FROM records WHERE sys_state = 'passed'
    UNION
    SELECT left(v.measurement, 4)
    FROM version_values v
    JOIN canonical_columns c ON c.column_order = v.column_order
    WHERE c.data_type = 'date' AND v.measurement IS NOT NULL
),
days AS (
    SELECT CAST(yyyy || '-01-01' AS DATE) + CAST(n AS INT) AS d, CAST(yyyy AS INT) AS own_year
    FROM years CROSS JOIN range(366) AS steps (n)
)
SELECT CAST(year(d) * 10000 + month(d) * 100 + day(d) AS BIGINT) AS date_key, d AS date, CAST(year(d) AS BIGINT) AS year,
       CAST(quarter(d) AS BIGINT) AS quarter, CAST(month(d) AS BIGINT) AS month, CAST(day(d) AS BIGINT) AS day,
       CAST(iso_weekday_of(d) AS BIGINT) AS iso_weekday, CAST(weekofyear(d) AS BIGINT) AS iso_week,
       CAST(year(d + CAST(4 - iso_weekday_of(d) AS INT)) AS BIGINT) AS iso_year
FROM days
WHERE year(d) = own_year
