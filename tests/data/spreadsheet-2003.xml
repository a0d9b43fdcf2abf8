<?xml version="1.0"?>
<?mso-application progid="Excel.Sheet"?>
<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
 <Styles><Style ss:ID="padded"><NumberFormat ss:Format="00000"/></Style></Styles>
 <Worksheet ss:Name="Soil">
  <Table>
   <Row><Cell ss:MergeAcross="1"><Data ss:Type="String">Report</Data><Comment><ss:Data>A note</ss:Data></Comment></Cell></Row>
   <Row ss:Index="3">
    <Cell ss:StyleID="padded"><Data ss:Type="Number">123</Data></Cell>
    <Cell ss:Index="3"><Data ss:Type="Number">16.399999999999999</Data></Cell>
   </Row>
   <Row>
    <Cell><Data ss:Type="DateTime">2024-03-05T00:00:00.000</Data></Cell>
    <Cell><Data ss:Type="DateTime">1899-12-31T10:30:00.000</Data></Cell>
    <Cell><Data ss:Type="Boolean">1</Data></Cell>
   </Row>
  </Table>
 </Worksheet>
 <Worksheet ss:Name="Notes">
  <Table><Row><Cell><ss:Data ss:Type="String" xmlns="http://www.w3.org/TR/REC-html40">pH <B>high</B></ss:Data></Cell></Row></Table>
 </Worksheet>
</Workbook>
