#include "core/read/formats.h"
#include "core/read/options.h"
#include "tests/support/printing.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

const std::vector<double> edges{50, 190, 270, 350, 430, 540};
const Cells results{{"Analyte", "Result", "Reporting\nlimit", "Units", "Remark"},
                    {"Zinc", "12.5", "0.5", "ug/L", ""},
                    {"Nitrate and nitrite\n(as N)", "0.139", "0.1", "mg/L", "Filtered in the\nfield"},
                    {"Lead", "<0.2", "0.2", "ug/L", ""},
                    {"Colour", "Clear", "", "", ""},
                    {"Sodium", "2000", "", "mg/L", "Diluted"},
                    {"Mercury", "ND", "0.05", "ug/L", ""}};

Printer& addProse(Printer& out, double x, double y, int lines = 4)
{
    for (int line = 0; line < lines; ++line)
        out.text(x, y + 11 * line,
                 line % 2 == 0 ? "the samples came in good order on 12 March and"
                               : "were kept at 4 degrees until all of them were read");
    return out;
}

Result<std::vector<Sheet>> sheetsOf(const Printer& out, const QString& options = {})
{
    return readSheets(readGrids, out.bytes(), must(parseOptions(flags(options))).read);
}

/// Its sheets, split by " // ".
QString sketchOf(const Printer& out, const QString& options = {})
{
    const Result<std::vector<Sheet>> sheets = sheetsOf(out, options);
    QStringList texts{errorOf(sheets)};
    for (const Sheet& sheet : sheets.value_or(std::vector<Sheet>()))
        texts << sketch(sheet.cells);
    texts.removeAll(QString());
    return texts.join(" // ");
}

QString asideOf(const Printer& out, Aside::Kind kind)
{
    const Grid grid = must(sheetsOf(out)).front().grid;
    const auto found = std::ranges::find(grid.asides, kind, &Aside::kind);
    return found == grid.asides.end() ? QString() : found->text;
}

} // namespace

class PdfTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableAmongProseIsReadInEachStyle_data()
    {
        QTest::addColumn<int>("style");
        for (int style = 0; style < 24; ++style)
            QTest::addRow("level %d, upright %d, right %d, turn %d", style & 1, (style >> 1) & 1, (style >> 2) & 1,
                          style >> 3)
                << style;
    }

    void aTableAmongProseIsReadInEachStyle()
    {
        QFETCH(int, style);
        Printer out;
        addProse(out.page(style >= 8, style >= 16 ? 90 : 0), 50, 60).text(50, 130, "Table 3. Metals and nutrients");
        addProse(out, 50, out.table(140, edges, results, {(style & 1) != 0, (style & 2) != 0, (style & 4) != 0}) + 30);
        QCOMPARE(sketchOf(out), sketch(results).replace('\n', ' '));
    }

    void proseBesideATableIsNoColumn()
    {
        Printer out;
        const Cells cells{{"Site", "Na", "DL"}, {"Mill", "1.5", "0.1"}, {"Weir", "2.5", "0.1"}, {"Ford", "3.5", "0.2"}};
        addProse(out.page(), 50, 100, 12).table(120, {320, 400, 450, 500}, cells, {.padding = 0.5});
        QCOMPARE(sketchOf(out), sketch(cells));
    }

    void aNameSpansItsColumns()
    {
        Printer out;
        out.page().text(195, 96, "Upstream").text(355, 96, "Downstream");
        out.table(100, {50, 150, 230, 310, 390, 470},
                  {{"Month", "Low", "High", "Low", "High"}, {"May", "1", "2", "3", "4"}, {"June", "5", "6", "7", "8"}},
                  {});
        const Sheet sheet = must(sheetsOf(out)).front();
        QCOMPARE(sketch(sheet.cells), "Month,Upstream,,Downstream, / ,Low,High,Low,High / May,1,2,3,4 / June,5,6,7,8");
        QCOMPARE(std::ranges::count(sheet.grid.merges, *parseArea("D1:E1")), 1);
    }

    void aTableRunsOverPagesWithoutTheirFurniture_data()
    {
        QTest::addColumn<bool>("repeatsHeader");
        QTest::addColumn<bool>("isRuled");
        for (int style = 0; style < 4; ++style)
            QTest::addRow("%d", style) << (style % 2 == 0) << (style > 1);
    }

    void aTableRunsOverPagesWithoutTheirFurniture()
    {
        QFETCH(bool, repeatsHeader);
        QFETCH(bool, isRuled);
        Printer out;
        Cells all{{"Supplier", "Invoice", "Amount"}};
        for (int page = 1; page <= 3; ++page) {
            Cells own = all.mid(0, repeatsHeader || page == 1 ? 1 : 0);
            for (int row = 0; row < (page == 3 ? 2 : 49); ++row)
                all << own.emplace_back(
                    QStringList{"Oak Ltd", QString("INV-%1").arg(all.size()), QString("%1.50").arg(all.size() * 7)});
            out.page().text(53, 30, "Payments").text(273, 30, QString("Page %1 of 3").arg(page));
            out.text(53, 755, "Town Hall")
                .text(193, 755, "Form 7")
                .text(273, 755, "2025")
                .table(60, {50, 190, 270, 350}, own, {isRuled, isRuled, true});
        }
        QCOMPARE(sketchOf(out), sketch(all));
    }

    void marksAreNoDigitsAndStruckNumbersNoNumbers()
    {
        Printer out;
        out.page().table(100, {50, 150, 250},
                         {{"Site", "Flow"}, {"Mill", "12^3"}, {"Weir", "4.5^a"}, {"Ford", "67"}, {"Dam", "8"}}, {});
        QCOMPARE(sketchOf(out.rule(153, 147, 163, 147)),
                 "Site,Flow / Mill,12³ / Weir,4.5ᵃ / Ford,6\u03367\u0336 / Dam,8");
    }

    void twoNumbersNeverShareACell()
    {
        Printer out;
        out.page().table(100, {50, 150, 250},
                         {{"Site", "Count"}, {"Mill", "12\n345"}, {"Weir", "4"}, {"Ford", "6"}, {"Dam", "1 200"}},
                         {true, true});
        QCOMPARE(sketchOf(out), "Site,Count / Mill,12 / ,345 / Weir,4 / Ford,6 / Dam,1 200");
    }

    void blocksOfOneKindAreOneSheet()
    {
        const std::vector<Sheet> sheets = must(sheetsOf(labReport({"S-1", "S-2"})));
        QStringList names;
        for (const Sheet& sheet : sheets)
            names << sheet.grid.sheet;
        QCOMPARE(names, QStringList({"Detection Summary", "Table 1", "Method Blank"}));
        QCOMPARE(sketch(sheets[1].cells.mid(8)),
                 "Sample ID: S-2,,, / Collected: 2025-03-11,,, / Matrix: Water,,, / Batch: B8,,, / "
                 "Analyte,Result,Units,RL / Zinc,2.5,ug/L,0.5 / Lead,0.2 U,ug/L,0.2");
    }

    void aFieldAmongTheRowsStaysThere()
    {
        Printer out;
        out.page().table(60, {50, 170, 250, 330, 400},
                         {{"Analyte", "Result", "Unit", "RL"},
                          {"Sample ID: S-1", "", "", ""},
                          {"Arsenic", "1.1", "mg/kg", "0.5"},
                          {"Lead", "<0.5", "mg/kg", "0.5"},
                          {"Zinc", "130", "mg/kg", "2"},
                          {"Sample ID: S-2", "", "", ""},
                          {"Arsenic", "2.1", "mg/kg", "0.5"},
                          {"Lead", "3", "mg/kg", "0.5"},
                          {"Zinc", "230", "mg/kg", "2"}},
                         {});
        VERIFY_CONTAINS(sketchOf(out), "Zinc,130,mg/kg,2 / Sample ID: S-2,,, / Arsenic,2.1");
    }

    void aSampleCoversItsMethodsButNotTheNextSample()
    {
        Printer out;
        const auto block = [&](double y, const QString& method, const QString& value) {
            out.text(50, y, "Method: " + method)
                .table(y + 8, {50, 150, 250, 350}, {{"Test", "Result", "Units"}, {"Zinc", value, "mg/L"}}, {});
        };
        out.page().text(50, 60, "Sample: S-1").text(50, 72, "Depth: 2 m");
        block(90, "ICP", "1.5");
        block(170, "XRF", "2.5");
        out.text(50, 260, "Sample: S-2");
        block(280, "ICP", "3.5");
        const QString text = sketchOf(out).remove(",,");
        VERIFY_CONTAINS(text, "Sample: S-1 / Depth: 2 m / Method: XRF / Test,Result,Units / Zinc,2.5");
        VERIFY_CONTAINS(text, "/ Sample: S-2 / Method: ICP / Test");
    }

    void aStewardsHintsAreFoundByTheirWords()
    {
        const Printer out = labReport({"S-1"}, 2);
        QCOMPARE(sketchOf(out, "--skip-pages detection summary --skip-pages 5 --page-field Sampler --page-table "
                               "Analyte Result|Batch|-5,100,150,300"),
                 "Sample ID: S-1,, / Collected: 2025-03-10,, / Matrix: Water,, / Sampler: Crew,, / Batch: B7,, / "
                 "Analyte,Result,Units RL / Zinc,1.5,ug/L 0.5 / Lead,0.2 U,ug/L 0.2");
        VERIFY_CONTAINS(errorOf(parseOptions(flags("--page-table a|b|x"))), "is no value for --page-table");
    }

    void whatIsInNoCellIsNamed()
    {
        Printer out;
        out.page().table(100, edges, results, {});
        QCOMPARE(asideOf(out, Aside::Kind::StrayNumbers) + asideOf(out, Aside::Kind::UndecodedText), "");
        out.page().picture();
        out.page().picture().raw("3 Tr").table(100, edges, results, {});
        out.page().text(70, 300, "Tin, total").text(120, 300, "4.5").text(150, 300, "ug/L");
        out.page().table(100, {50, 150, 250}, {{"Site", "Flow"}, {"Mill", "1\x01\x02"}, {"Weir", "4"}}, {});
        QCOMPARE(asideOf(out, Aside::Kind::PicturePage), "page 2");
        QCOMPARE(asideOf(out, Aside::Kind::OcrText), "page 3");
        QCOMPARE(asideOf(out, Aside::Kind::StrayNumbers), "page 4, as in “Tin, total 4.5 ug/L”");
        QCOMPARE(asideOf(out, Aside::Kind::UndecodedText), "page 5");
    }

    void whatCannotBeReadIsRefusedWithItsCause()
    {
        const auto refusalOf = [](const QByteArray& bytes) { return errorOf(readSheets(readGrids, bytes)); };
        const Printer report = labReport({"S-1"});
        VERIFY_CONTAINS(refusalOf(report.bytes().left(700)), "damaged or cut short");
        const QByteArray key = '<' + QByteArray(64, 'A') + '>';
        VERIFY_CONTAINS(refusalOf(report.bytes("/ID [<AA> <AA>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O " +
                                               key + " /U " + key + " >>")),
                        "needs a password");
        VERIFY_CONTAINS(refusalOf(Printer().page().picture().bytes()), "page 1: The PDF has a picture there");
        VERIFY_CONTAINS(refusalOf(addProse(Printer().page(), 50, 50).bytes()), "finds no table");
        Printer many;
        for (int page = 0; page <= limits::pdfPages; ++page)
            many.page();
        VERIFY_CONTAINS(refusalOf(many.bytes()), "more than 2,000 pages");
        const QByteArray path = qgetenv("PATH");
        qputenv("PATH", "nowhere");
        const QString refusal = refusalOf(report.bytes());
        qputenv("PATH", path);
        VERIFY_CONTAINS(refusal, "pdfinfo, which is not installed");
    }
};

QTEST_GUILESS_MAIN(PdfTest)
#include "pdf_test.moc"
