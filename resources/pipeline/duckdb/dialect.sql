-- All that the models need and that DuckDB and Spark spell differently.
CREATE TEMPORARY FUNCTION from_hex_digits(t STRING) AS CAST('0x' || t AS BIGINT);
CREATE TEMPORARY FUNCTION iso_weekday_of(d DATE) AS isodow(d);
