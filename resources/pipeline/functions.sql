-- The same for both engines.
CREATE TEMPORARY FUNCTION padded(n BIGINT, width INT) RETURN lpad(CAST(n AS STRING), width, '0');
CREATE TEMPORARY FUNCTION checksum_of(t STRING) RETURN from_hex_digits(left(md5(t), 8));

-- The first 63 bits of the MD5.
CREATE TEMPORARY FUNCTION surrogate_key(scope STRING, id STRING) RETURN
    checksum_of(scope || chr(10) || id) * 2147483648 + (from_hex_digits(substr(md5(scope || chr(10) || id), 9, 8)) >> 1);
