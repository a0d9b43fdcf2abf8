<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.cupel.Cupel</id>
  <name>Cupel</name>
  <summary>Turn vendors' files into one checked table</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Cupel opens files whose columns never agree. A data steward drags each vendor's column names onto canonical
      columns, and sees typed, checked data change live. Any value can be traced to the cell that it came from.
    </p>
  </description>
  <launchable type="desktop-id">cupel.desktop</launchable>
  <provides>
    <binary>cupel</binary>
    <binary>cupel-cli</binary>
    <mediatype>application/x-cupel</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
