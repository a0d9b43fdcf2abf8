-- What the run says when it ends.
SELECT 'Rows of gold: ' || (SELECT CAST(count(*) AS STRING) FROM samples)
       || '. Records quarantined: ' || (SELECT CAST(count(*) AS STRING) FROM records WHERE sys_state = 'quarantined')
       || '. Findings that are not_in_catalog: '
       || (SELECT CAST(count(*) AS STRING) FROM quarantine WHERE cause = 'not_in_catalog') || '.' AS report
