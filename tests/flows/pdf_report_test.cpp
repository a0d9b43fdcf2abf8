#include "tests/support/command_line.h"
#include "tests/support/printing.h"
#include "tests/support/steps.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace cupel;
using namespace cupel::test;

class PdfReportTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Sandbox> m_box;

    Run cli(const QString& command, const QStringList& rest = {})
    {
        m_box->close();
        Run run = runCli(m_box->path({}), QStringList{command, m_box->path()} + rest);
        m_box->reopen();
        return run;
    }

    void addReport(const QString& name, const Printer& report, const QString& options = {})
    {
        m_box->ingestPaths("lab", {m_box->write(name, report.bytes())}, options);
    }

    void takeToGold()
    {
        m_box->define("canonical_column_name,is_key\nSample ID,true\n");
        VERIFY_OK(acceptSure(*m_box));
    }

private Q_SLOTS:
    void init() { m_box = std::make_unique<Sandbox>(); }

    void aReportReachesGoldOnceAndTheNextFollows()
    {
        addReport("march.pdf", labReport({"S-1", "S-2"}));
        VERIFY_CONTAINS(sketchSteps(*m_box), "would count as results: Detection Summary, Method Blank");
        takeToGold();
        QCOMPARE(m_box->sketch("gold", {"Sample ID", "zinc", "lead"}), "S-1,1.5,<0.2 / S-2,2.5,<0.2");
        addReport("april.pdf", labReport({"S-3"}, 2));
        QCOMPARE(m_box->sketch("gold", {"Sample ID", "zinc"}), "S-1,1.5 / S-2,2.5 / S-3,1.5");
        QCOMPARE(m_box->table("results").size(), 7);
        QCOMPARE(m_box->sketch("findings", {"rule"}), "");
        QCOMPARE(cli("verify").code, 0);
    }

    void aValueIsTracedToItsBox()
    {
        addReport("march.pdf", labReport({"S-1", "S-2"}));
        takeToGold();
        const QJsonValue source = QJsonDocument::fromJson(cli("trace", {"zinc", "S-2"}).out)["source"];
        QCOMPARE(source["page"].toInt(), 3);
        QCOMPARE(source["box"].toArray(), QJsonArray({183, 156.5, 195.5, 164.9}));
    }

    void aDecisionStaysWithItsPlaceAndHintsWithTheFeed()
    {
        addReport("march.pdf", labReport({"S-1", "S-2"}));
        takeToGold();
        QCOMPARE(cli("correct", {"march.pdf", "B14", "9.5", "--sheet", "Table 1", "--reason", "Reissued"}).code, 0);
        QCOMPARE(cli("reread", {"march.pdf", "--page-field", "Sampler"}).code, 0);
        QCOMPARE(m_box->project().catalog()->all<Decision>().front().cell, "B16");
        QCOMPARE(m_box->sketch("gold", {"Sample ID", "zinc"}), "S-1,1.5 / S-2,9.5");
        addReport("april.pdf", labReport({"S-3", "S-4"}, 1));
        QCOMPARE(m_box->sketch("bronze").count("Sampler,Crew"), 8);
    }

    void aPictureIsAFinding()
    {
        addReport("march.pdf", labReport({"S-1", "S-2"}).page().picture());
        takeToGold();
        VERIFY_CONTAINS(m_box->sketch("findings", {"message"}), "There is only a picture on page 5");
    }

    void aRealReportEqualsItsDataFile()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        std::array<QStringList, 2> found;
        for (const bool isPdf : {false, true}) {
            Sandbox box;
            box.ingestPaths("lab", {publicPath(isPdf ? "pdf/lab/1184102.pdf" : "pdf/lab/1184102.csv")});
            box.define("canonical_column_name,is_key\nLab Sample ID,true\n");
            VERIFY_OK(acceptSure(box));
            for (const QString& result : box.sketch("results", {"Lab Sample ID", "canonical_column_name", "value",
                                                                "qualifier", "limit", "unit"})
                                             .split(" / "))
                if (result.startsWith("1184102"))
                    found.at(isPdf ? 1 : 0) << QString(result)
                                                   .remove("_dissolved")
                                                   .remove(QRegularExpression(R"(\.0+(?=,)|(?<=\.\d|\.\d\d)0+(?=,))"));
            found.at(isPdf ? 1 : 0).sort();
        }
        QCOMPARE(found[1], found[0]);
        QCOMPARE(found[1].size(), 28);
    }
};

QTEST_GUILESS_MAIN(PdfReportTest)
#include "pdf_report_test.moc"
