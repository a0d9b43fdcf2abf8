<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cupel">
    <comment>Cupel project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.cupel"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="CUPL"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
