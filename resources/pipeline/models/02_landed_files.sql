-- The files in bronze that are not the project's. Deleting one takes it out of the pipeline.
WITH named AS (
    SELECT regexp_extract(replace(path, chr(92), '/'), '[^/]*$', 0) AS name FROM bronze_files
)
SELECT DISTINCT name FROM named WHERE name NOT LIKE 'project-%' AND (name LIKE '%.jsonl' OR name LIKE '%.jsonl.gz')
