-- All that the models need and that DuckDB and Spark spell differently.
-- (?d) makes a line end what it is for RE2, which Cupel and DuckDB use.
CREATE TEMPORARY FUNCTION has_match(t STRING, pattern STRING) RETURN regexp_like(t, '(?d)' || pattern);
CREATE TEMPORARY FUNCTION joined(texts ARRAY<STRING>) RETURN array_join(sort_array(texts), '');
CREATE TEMPORARY FUNCTION from_hex_digits(t STRING) RETURN CAST(conv(t, 16, 10) AS BIGINT);
CREATE TEMPORARY FUNCTION iso_weekday_of(d DATE) RETURN weekday(d) + 1;
