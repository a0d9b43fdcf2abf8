-- What the run says when it ends.
SELECT 1 AS nth, 'Rows of gold: ' || (SELECT CAST(count(*) AS STRING) FROM samples)
       || '. Records quarantined: ' || (SELECT CAST(count(*) AS STRING) FROM records WHERE sys_state = 'quarantined')
       || '. Findings that are not_in_catalog: '
       || (SELECT CAST(count(*) AS STRING) FROM quarantine WHERE cause = 'not_in_catalog') || '.' AS report
UNION ALL
SELECT 2, 'Rows of the project that break the rule ' || rule || ' (' || severity || '): ' || CAST(count(*) AS STRING)
       || '. They are listed in catalog/broken_rules.jsonl.'
FROM broken_rules
GROUP BY rule, severity
UNION ALL
SELECT 3, n.message || ' Tables: ' || CAST(count(*) AS STRING) || ', such as ' || min(t.file_name) || '.'
FROM lines n
JOIN current_tables t ON t.table_key = n.table_key
WHERE n.kind = 'notice'
GROUP BY n.message
