#include "core/silver/values/udunits.h"
#include "core/silver/values/units.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray zinc = "canonical_column_name,data_type,is_key,unit\nid,,true\nzn,numeric,,mg/kg\n";
const QByteArray mappingHeader = "vendor_id,vendor_column_name,canonical_column_id,";

const Units& usualUnits()
{
    static const Units units(Sandbox().project().catalog()->all<UnitSpelling>());
    return units;
}

} // namespace

class UnitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void converts()
    {
        // A value, its unit, the wanted unit, and the result; none where it must not convert.
        for (const QString line : {"0.07|%|mg/kg|700",
                                   "100.3|PPM|mg/kg|100.3",
                                   "450|umhos/cm|dS/m|0.45",
                                   "0.018|MG/L|µg/l|18",
                                   "1.1|g kg-1|%|0.11",
                                   "3|mg·kg⁻¹|ppb|3000",
                                   "12.5|meq/100 g|cmol(+)/kg|12.5",
                                   "32|°F|°C|0",
                                   "68|deg F|C|20",
                                   "100|°F|°C|37.7777777778",
                                   "37|°C|°F|98.6",
                                   "300|K|°C|26.85",
                                   "6|in|cm|15.24",
                                   "100|lbs/A|kg/ha|112.085115619",
                                   "12345678901234567.89|g|mg|12345678901234567890",
                                   "1.3|g/cm³|Mg/m3|1.3",
                                   "5|NTU|ntu|5",
                                   "90|min|h|1.5",
                                   "6.2|10^3/uL|10^9/L|6.2",
                                   "4.5|10*6/uL|10^12/L|4.5",
                                   "1250|GBp|GBP|12.5",
                                   "1250|GBX|GBP|12.5",
                                   "175|bps|%|1.75",
                                   "85|dt/ha|t/ha|8.5",
                                   "1|mg/L|mg/kg|",
                                   "1|cmol/kg|mg/kg|",
                                   "1|uL/L|mg/kg|",
                                   "1|ppt|ppm|",
                                   "1|s|Hz|",
                                   "1|degree|%|",
                                   "1|mg N/kg|mg/kg|",
                                   "1|MM|mm|",
                                   "1|meq/L|mmol/L|"}) {
            const QStringList parts = line.split('|');
            const std::optional<Conversion> conversion = usualUnits().between(parts[1], parts[2]);
            QCOMPARE(parts.mid(0, 3).join('|') + '|' +
                         (conversion ? conversion->of(parts[0].toStdString()).c_str() : ""),
                     line);
        }
    }

    void everyUsualSpellingMeansAUnit()
    {
        const CatalogPtr catalog = Sandbox().project().catalog();
        QVERIFY(catalog->all<UnitSpelling>().size() > 100);
        for (const UnitSpelling& entry : catalog->all<UnitSpelling>())
            QVERIFY2(entry.meaning.isEmpty() || isUdunit(usualUnits().parse(entry.spelling).formula),
                     qPrintable(entry.spelling));
    }

    void findsTheUnitInAName()
    {
        for (const QString line : {"Zn (mg/kg)|mg/kg|mg/kg",
                                   "Zn [ppb]|mg/kg|ppb",
                                   "zn_ug_kg|mg/kg|ug/kg",
                                   "Zn, g/kg|mg/kg|g/kg",
                                   "OM%|g/kg|%",
                                   "% Clay||%",
                                   "Zn ppm (DTPA)|mg/kg|ppm",
                                   "P (Olsen, mg/L)|mg/kg|mg/L",
                                   "N (g N/kg)|mg/kg|g N/kg",
                                   "CEC (cmol(+)/kg)||cmol(+)/kg",
                                   "Depth (in)|cm|in",
                                   "Depth_mm|cm|mm",
                                   "Organic C|%|",
                                   "Ratio (C/N)||",
                                   "Stones over 2 mm|cm|",
                                   "pH (1:2.5)|pH|pH",
                                   "P (Olsen)|mg/kg|",
                                   "Ca/Mg||",
                                   "Temperature K|°C|K",
                                   "Potassium ppm K|%|ppm",
                                   "lbs N/A|mg/kg|lbs N/A",
                                   "Zn (ug/kg dry wt)||ug/kg dry wt",
                                   "Zn (DTPA ug/kg)||ug/kg",
                                   "ppb Zn||ppb",
                                   "Zn/ppb||ppb",
                                   "Zn_ugkg||ug/kg",
                                   "Zn.ug.kg||ug/kg",
                                   "ZnPpb||Ppb",
                                   "Zn (ug/kgg)||ug/kgg",
                                   "Zn lbs/acre 0-6in||lbs/acre",
                                   "Zn (x1000 ppm)||x1000 ppm",
                                   "Zn （ug/kg）||ug/kg",
                                   "Zn (DTPA ppb)||ppb",
                                   "Mg_g_kg||g/kg",
                                   "Mg/K||",
                                   "Age days||",
                                   "Zn, mg/kg wet||mg/kg wet",
                                   "Phosphorus ppm P2O5||ppm P2O5",
                                   "95% CI||",
                                   "Mg/Al||"}) {
            const QStringList parts = line.split('|');
            QCOMPARE(parts[0] + '|' + parts[1] + '|' + usualUnits().inName(parts[0], parts[1]), line);
        }
    }

    void takesTheUnitFromTheNearestPlace()
    {
        Sandbox box;
        box.define(zinc);
        VERIFY_OK(
            box.load("mappings",
                     mappingHeader + "unit,unit_attribute\nlab,Zn (%),zn,,\nlab,Zinc (%),zn,,u\nlab,plain,zn,g/kg,\n"));
        box.ingest("lab", "id,Zinc (%),u\nvalue,2 ppb,g/kg\ncolumn,2,g/kg\nblank,2,\n");
        box.ingest("lab", "id,Zn (%)\n,ppm\nrow,2\n", "--unit-row 2");
        box.ingest("lab", "id,x,Zn (%)\nheader,a,2\n");
        box.ingest("lab", "id,plain\nmapping,2\n");
        QCOMPARE(box.sketch("gold", {"id", "zn"}),
                 "value,0.002 / column,2000 / blank,20000 / row,2 / header,20000 / mapping,2000");
        VERIFY_CONTAINS(box.lineage("zn", "header"),
                        "Converted from % to mg/kg: 2 × 10000 = 20000; the unit is from the header");
    }

    void aRowOfUnitsMayBeAboveTheHeader()
    {
        Sandbox box;
        box.define(zinc);
        box.ingest("lab", ",ug/kg,ppm,ppm\nid,zn,Cu,Fe\nS1,5,2,1\nS2,6,3,1\n", "--header-row 2");
        QCOMPARE(box.sketch("gold", {"zn"}), "0.005 / 0.006");
    }

    void aLimitMayHaveAUnitOfItsOwn()
    {
        Sandbox box;
        box.define(zinc);
        VERIFY_OK(box.load("mappings",
                           mappingHeader +
                               "limit_attribute,limit_unit_attribute\nlab,zn,zn,MDL (ug/kg),\nlab,zinc,zn,MDL,in\n"));
        box.ingest("lab", "id,zn,MDL (ug/kg)\nS1,ND,50\n");
        box.ingest("lab", "id,zinc,MDL,in\nS2,ND,1,%\nS3,ND,1,mg/L\n");
        QCOMPARE(box.sketch("gold", {"zn"}), "<0.05 / <10000");
        QCOMPARE(box.sketch("findings", {"cause"}), "unreadable_limit");
    }

    void aNumberCutFromTextKeepsItsSignAndUnit()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,unit\ntop,numeric,cm\nzn,numeric,mg/kg\n");
        VERIFY_OK(box.load("mappings",
                           mappingHeader + "split_on,split_part,extract\nlab,top,top,-,1,\nlab,zn,zn,,,([0-9.]+)\n"));
        box.ingest("lab", "top,zn\n6-12 in,<0.5\n0-15,about 5 ppb\n", "--header-row 1");
        QCOMPARE(box.sketch("gold"), "top,zn / 15.24,<0.5 / 0,0.005");
    }

    void aDoubtfulUnitIsFatal()
    {
        Sandbox box;
        box.define(zinc);
        VERIFY_OK(box.load("mappings", mappingHeader + "unit,unit_attribute\nlab,Zn (ppb),zn,ppm,\nlab,Zinc,zn,,u\n"));
        box.ingest("lab", "id,zn\nS1,7 g\nS2,5 mg/L\nS3,5 apples\n");
        box.ingest("lab", "id,Zn (ppb)\nS4,1\n");
        box.ingest("lab", "id,Zinc,u\nS5,1,\nS6,1,ppm\n");
        box.ingest("lab", "id,Zinc,v\nS7,1,%\n");
        QCOMPARE(box.sketch("gold", {"id"}), "S6");
        QCOMPARE(box.sketch("findings", {"cause"}), "not_a_number / unit_does_not_convert / unit_does_not_convert / "
                                                    "unit_contradicted / unit_missing / attribute_missing");
        VERIFY_OK(box.load("mappings", mappingHeader + "ignore_stated_unit\nlab,Zn (ppb),zn,true\n"));
        QCOMPARE(box.sketch("gold", {"id", "zn"}), "S4,1 / S6,1");
    }

    void aColumnWithoutAUnitTakesOnlyOne()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type\nzn,numeric\n");
        VERIFY_OK(box.load("mappings", mappingHeader + "notes\nlab,Zn (ppm),zn\nlab,Zn (mg/kg),zn\nlab,Zn (%),zn\n"));
        for (const QByteArray header : {"Zn (ppm)", "Zn (mg/kg)", "Zn (%)"})
            box.ingest("lab", "id," + header + "\nS," + QByteArray::number(header.size()) + '\n');
        box.ingest("lab", "id,zn\nS,5%\n");
        QCOMPARE(box.sketch("findings", {"file_name", "cause"}), "3.csv,mixed_units / 4.csv,unit_unexpected");
    }

    void aFactorDoesChemistryAndTheMappingsOwnComesLast()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nid,,true\nca,numeric,,mg/"
                   "kg\ndepth,integer,,cm\nwait,duration\n");
        VERIFY_OK(box.load("unit_factors", "canonical_column_id,unit,factor\nca,cmol/kg,200.4\n"));
        VERIFY_OK(box.load("mappings", mappingHeader + "unit,factor,offset\nlab,depth,depth,m,-1,10\n"));
        box.ingest("lab", "id,ca,depth,wait\nS1,2.5 meq/100g,0.3,90 min\nS2,<1 mmolc/kg,<0.2,1:00:00\nS3,1,0.005,1\n");
        QCOMPARE(box.sketch("gold"), "id,ca,depth,wait / S1,501,-20,5400 / S2,<20.04,>-10,3600");
        QCOMPARE(box.sketch("findings", {"cause"}), "not_an_integer");
        VERIFY_OK(box.load("columns", "canonical_column_name,unit\nca,g/kg\n"));
        QCOMPARE(box.sketch("gold", {"ca"}), "0.501 / <0.02004");
    }
};

QTEST_GUILESS_MAIN(UnitsTest)
#include "units_test.moc"
