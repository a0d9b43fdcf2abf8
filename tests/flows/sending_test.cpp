#include "core/query/tables.h"
#include "core/read/formats.h"
#include "tests/support/command_line.h"
#include "tests/support/sending.h"

#include <QJsonDocument>

using namespace cupel;
using namespace cupel::test;

namespace {

const QByteArray returnToAgency =
    "output,table,heading,column,constant,format,vocabulary,filter,sort,required\nReturn,gold,Permit,,EPR-7\nReturn,"
    "gold,Station,site,,,Mill=MR01,site = Mill\n"
    "Return,gold,Date,day,,dd/mm/yyyy,,,descending\nReturn,gold,Zn,zinc,,0.0\nReturn,gold,Sampler,,,,,,,yes\n";

} // namespace

class SendingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Sandbox> m_box;

    Run cli(const QString& command, const QStringList& rest = {})
    {
        m_box->close();
        return runCli(m_box->path({}), QStringList{command, m_box->path()} + rest);
    }

private Q_SLOTS:
    void init()
    {
        m_box = std::make_unique<Sandbox>();
        addWater(*m_box);
    }

    void anOutputIsLiveTracedAndFrozen()
    {
        VERIFY_OK(m_box->load("outputs", returnToAgency));
        const QByteArray wanted = "Permit,Station,Date,Zn,Sampler\nEPR-7,MR01,15/03/2025,44.0,\nEPR-7,MR01,15/02/"
                                  "2025,<5.0,\nEPR-7,MR01,15/01/2025,12.3,\n";
        const Run run = cli("export", {"Return"});
        QCOMPARE(run.out, wanted);
        VERIFY_CONTAINS(run.messages, "still empty: Sampler (every row)");
        QCOMPARE(QJsonDocument::fromJson(cli("trace", {"Zn", "--table", "return", "--row", "1"}).out)["source"]["cell"]
                     .toString(),
                 "C4");
        QCOMPARE(cli("release", {"r1", "--reviewer", "ana"}).code, 0);
        QCOMPARE(cli("rename-column", {"site", "station"}).code, 0);
        QCOMPARE(cli("correct", {"1.csv", "C4", "4.4", "--reason", "typo"}).code, 0);
        VERIFY_CONTAINS(cli("export", {"return"}).out, "MR01,15/03/2025,4.4,");
        QCOMPARE(cli("export", {"return", "--release", "r1"}).out, wanted);
        VERIFY_CONTAINS(cli("export", {"return", "--release", "r1", "--semicolons"}).out,
                        "EPR-7;MR01;15/03/2025;44,0;");
        VERIFY_CONTAINS(cli("remove-column", {"zinc"}).messages, "The output “return” would not work");
        QCOMPARE(cli("verify").code, 0);
    }

    void anOutputKeepsItsOrderThroughTheCatalogsFiles()
    {
        VERIFY_OK(m_box->load("outputs", returnToAgency));
        const QByteArray before = cli("export", {"return"}).out;
        QCOMPARE(cli("export-catalog", {"catalog"}).code, 0);
        QCOMPARE(cli("delete-table", {"return"}).code, 0);
        QCOMPARE(cli("load-catalog", {"catalog"}).code, 0);
        QCOMPARE(cli("export", {"return"}).out, before);
    }

    void aHeadingsUnitIsMetOrRefused()
    {
        Sandbox box;
        box.define("canonical_column_name,data_type,is_key,unit\nid,,true\ncarbon,numeric,,%\n");
        box.ingest("lab", "id,carbon\nA,2.61\nB,<0.5\n");
        VERIFY_OK(box.load("outputs",
                           "output,table,heading,column\ntheirs,gold,TOC (g/kg),carbon\nwet,gold,TOC (mg/L),carbon\n"));
        QCOMPARE(box.sketch("theirs"), "TOC (g/kg) / 26.1 / <5");
        Job job;
        const Result<TypedTable> refused = Tables(box.project(), box.snapshot(), job).named("wet");
        QVERIFY(!refused);
        VERIFY_CONTAINS(refused.error().text(), "asks for mg/L, but carbon is in %");
    }

    void aReceiversTemplateGivesTheHeadings()
    {
        m_box->write("template.csv", "Site,Sampler*,Zinc\n");
        VERIFY_CONTAINS(cli("add-output", {"theirs", "template.csv"}).messages, "Sampler* (required)");
        VERIFY_CONTAINS(cli("export", {"theirs"}).out, "Site,Sampler*,Zinc\nMill,,12.345\n");
    }

    void theWaterQualityExchangeGetsItsOwnWords()
    {
        QCOMPARE(cli("add-output", {"epa", "wqx"}).code, 0);
        VERIFY_CONTAINS(cli("export", {"epa"}).messages, "Project ID (every row)");
        m_box->reopen();
        VERIFY_CONTAINS(
            m_box->sketch("epa", {"Activity ID", "Activity Type", "Activity Start Date", "Characteristic Name",
                                  "Method Speciation", "Result Detection Condition", "Result Value", "Result Unit",
                                  "Result Detection/Quantitation Limit Value"}),
            "Mill:20250215,Sample-Routine,02/15/2025,Zinc,,Not Detected,,ug/l,5 / "
            "Mill:20250215,Sample-Routine,02/15/2025,Nitrate,as N,,1.25,mg/l,");
    }

    void aWorkbookHasTheDataFirstAndNoEmptyColumns()
    {
        VERIFY_OK(m_box->load("outputs", returnToAgency));
        QCOMPARE(cli("workbook", {"out.xlsx"}).code, 0);
        const std::vector<Sheet> sheets = must(readSheets(readGrids, contentsOf(m_box->path("out.xlsx"))));
        QCOMPARE(sheets.size(), 4U);
        QCOMPARE(sheets[0].cells[0], QStringList({"site", "day", "zinc (ug/L)", "nitrate_n (mg/L as N)"}));
        QCOMPARE(sheets[0].cells[2], QStringList({"Mill", "2025-02-15", "<5", "1.25"}));
        QVERIFY(sheets[0].numbers.contains("C2"));
        // The format rounds what is shown, and the cell keeps the value.
        QCOMPARE(sheets[1].cells[3].mid(2, 2), QStringList({"2025-01-15", "12.345"}));
        VERIFY_CONTAINS(sketch(sheets[3].cells), "beyond a standard");
    }

    void aChartFollowsItsFilterAndShowsTheStandard()
    {
        VERIFY_CONTAINS(cli("chart", {"zinc", "zinc.svg", "--where", "site = Mill"}).messages,
                        "A hollow triangle is a non-detect");
        VERIFY_CONTAINS(contentsOf(m_box->path("zinc.svg")), "<svg");
        QCOMPARE(cli("chart", {"zinc", "zinc.png", "--kind", "boxes"}).code, 0);
        QVERIFY(contentsOf(m_box->path("zinc.png")).startsWith("\x89PNG"));
        VERIFY_CONTAINS(cli("chart", {"zinc", "zinc.png", "--kind", "scatter", "--against", "site"}).messages,
                        "second column of numbers");
    }

    void theReportSaysWhoDecidedWhat()
    {
        QCOMPARE(cli("correct", {"1.csv", "D2", "1.6", "--reason", "<b>by phone</b>"}).code, 0);
        QCOMPARE(cli("review-report", {"review.pdf"}).code, 0);
        QProcess reader;
        reader.start("pdftotext", {"-layout", m_box->path("review.pdf"), "-"});
        QVERIFY(reader.waitForFinished());
        const QString text = QString::fromUtf8(reader.readAllStandardOutput()).simplified();
        for (const char* words : {"not yet reviewed", "1.5 → 1.6", "<b>by phone</b>", "River", "Charts"})
            VERIFY_CONTAINS(text, words);
    }
};

QTEST_GUILESS_MAIN(SendingTest)
#include "sending_test.moc"
