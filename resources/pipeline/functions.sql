
-- The same for both engines. A number is kept as its digits, such as -12.50, so that nothing is rounded.
CREATE TEMPORARY FUNCTION padded(n BIGINT, width INT) RETURN lpad(CAST(n AS STRING), width, '0');
CREATE TEMPORARY FUNCTION zeros(n BIGINT) RETURN repeat('0', CAST(greatest(n, 0) AS INT));
CREATE TEMPORARY FUNCTION scale_of(n STRING) RETURN CASE WHEN instr(n, '.') > 0 THEN length(n) - instr(n, '.') ELSE 0 END;
CREATE TEMPORARY FUNCTION no_zeros(n STRING) RETURN CASE WHEN instr(n, '.') > 0 THEN regexp_replace(n, '[.]?0*$', '') ELSE n END;

-- The number with these digits, of which the last `scale` follow the point.
CREATE TEMPORARY FUNCTION from_digits(digits STRING, scale BIGINT) RETURN no_zeros(
    CASE WHEN length(digits) > scale THEN left(digits, CAST(length(digits) - scale AS INT)) ELSE '0' END
    || '.' || right(zeros(scale) || digits, CAST(scale AS INT)));

-- Negative, zero or positive.
CREATE TEMPORARY FUNCTION compared(a STRING, b STRING) RETURN CASE
    WHEN TRY_CAST(a AS DOUBLE) < TRY_CAST(b AS DOUBLE) THEN -1
    WHEN TRY_CAST(a AS DOUBLE) > TRY_CAST(b AS DOUBLE) THEN 1
    WHEN TRY_CAST(a AS DECIMAL(38, 18)) < TRY_CAST(b AS DECIMAL(38, 18)) THEN -1
    WHEN TRY_CAST(a AS DECIMAL(38, 18)) > TRY_CAST(b AS DECIMAL(38, 18)) THEN 1
    ELSE 0 END;

-- As the table missing_words has it: -999.0 is -999.
CREATE TEMPORARY FUNCTION as_word(folded STRING) RETURN CASE
    WHEN folded NOT LIKE '%,000' AND has_match(folded, '^-?(0|[1-9][0-9]*)([.,][0-9]+)?$')
    THEN no_zeros(replace(folded, ',', '.')) ELSE folded END;

CREATE TEMPORARY FUNCTION checksum_of(t STRING) RETURN from_hex_digits(left(md5(t), 8));

-- The first 63 bits of the MD5.
CREATE TEMPORARY FUNCTION surrogate_key(scope STRING, id STRING) RETURN
    checksum_of(scope || chr(10) || id) * 2147483648 + (from_hex_digits(substr(md5(scope || chr(10) || id), 9, 8)) >> 1);
