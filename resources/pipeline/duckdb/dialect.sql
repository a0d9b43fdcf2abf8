-- All that the models need and that DuckDB and Spark spell differently.
CREATE TEMPORARY FUNCTION has_match(t STRING, pattern STRING) AS regexp_matches(t, pattern);
CREATE TEMPORARY FUNCTION joined(texts STRING[]) AS array_to_string(list_sort(texts), '');
CREATE TEMPORARY FUNCTION from_hex_digits(t STRING) AS CAST('0x' || t AS BIGINT);
CREATE TEMPORARY FUNCTION iso_weekday_of(d DATE) AS isodow(d);
