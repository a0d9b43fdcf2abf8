-- Silver as Cupel made it, read once. Each line is a table, a record, a value, a finding or a notice.
SELECT * FROM conformed
