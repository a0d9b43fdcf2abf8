-- All that the models need and that DuckDB and Spark spell differently.
CREATE TEMPORARY FUNCTION from_hex_digits(t STRING) RETURN CAST(conv(t, 16, 10) AS BIGINT);
CREATE TEMPORARY FUNCTION iso_weekday_of(d DATE) RETURN weekday(d) + 1;
