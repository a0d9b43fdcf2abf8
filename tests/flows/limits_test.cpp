// Each case runs under a cap on memory and processor time, far above what it needs and far below what it claims.
#include "tests/read/workbook_fixtures.h"
#include "tests/support/command_line.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

namespace {

constexpr int mebibyte = 1 << 20;

QByteArray xlsxOf(const QByteArray& rows)
{
    const QByteArray type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    const auto link = [&](const QByteArray& kind, const QByteArray& target) {
        return "<Relationships><Relationship Id='r' Type='" + type + '/' + kind + "' Target='" + target +
               "'/></Relationships>";
    };
    return zipOf(
        {{"[Content_Types].xml", "<Types/>"},
         {"_rels/.rels", link("officeDocument", "xl/workbook.xml")},
         {"xl/workbook.xml", "<workbook xmlns:r='" + type + "'><sheets><sheet name='S' r:id='r'/></sheets></workbook>"},
         {"xl/_rels/workbook.xml.rels", link("worksheet", "sheet.xml")},
         {"xl/sheet.xml", "<worksheet><dimension ref='A1:XFD1048576'/><sheetData><row r='1'><c r='A1' "
                          "t='str'><v>id</v></c></row><row r='2'><c r='A2'><v>7</v></c></row>" +
                              rows + "</sheetData></worksheet>"}});
}

QByteArray odsOf(const QByteArray& rows)
{
    return "<office:document xmlns:office='o' xmlns:table='t' xmlns:text='x' "
           "office:mimetype='application/vnd.oasis.opendocument.spreadsheet'><office:body><office:spreadsheet>"
           "<table:table table:name='S'><table:table-row><table:table-cell><text:p>id</text:p></table:table-cell>"
           "</table:table-row><table:table-row><table:table-cell><text:p>7</text:p></table:table-cell>"
           "</table:table-row>" +
           rows + "</table:table></office:spreadsheet></office:body></office:document>";
}

QByteArray repeatedCells(const QByteArray& content)
{
    return "<table:table-row table:number-rows-repeated='1048000'><table:table-cell "
           "table:number-columns-repeated='16384'>" +
           content + "</table:table-cell></table:table-row>";
}

QByteArray billionLaughs()
{
    QByteArray entities = "<!ENTITY e0 'lol'>";
    for (int level = 1; level < 10; ++level)
        entities += "<!ENTITY e" + QByteArray::number(level) + " '" +
                    ("&e" + QByteArray::number(level - 1) + ';').repeated(10) + "'>";
    return "<?xml version='1.0'?><!DOCTYPE r [" + entities + "]><r><s><id>&e9;</id></s></r>";
}

QByteArray wideCsv(int columns)
{
    QByteArray header = "id";
    for (int column = 1; column < columns; ++column)
        header += ",name" + QByteArray::number(column);
    return header + "\n7" + QByteArray(",1").repeated(columns - 1) + '\n';
}

/// Four gibibytes of rows as zstd: a frame of blocks that each repeat one byte.
QByteArray zstdBomb()
{
    const auto block = [](bool isLast) { return packedFields<uint32_t>(128 * 1024 << 3 | 2 | isLast).left(3) + '\n'; };
    return packedFields<uint32_t>(0xfd2fb528) + '\0' + '\x38' + block(false).repeated(32'767) + block(true);
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

    Run capped(const QStringList& arguments, int mebibytes = 500) const
    {
        // A sanitizer reserves terabytes.
        const QString memory = CUPEL_IS_SANITIZED ? "" : QString("ulimit -d %1; ").arg(mebibytes * 1024);
        return runCli(m_box->path({}), arguments, memory + "ulimit -t 120; export CUPEL_TIME_LIMIT=1");
    }

    Run ingest(const QByteArray& bytes) const
    {
        return capped({"ingest", m_box->path(), "--vendor", "lab", m_box->write("input", bytes)});
    }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init()
    {
        SKIP_ON_WINDOWS("It needs ulimit.");
        m_box = std::make_unique<Sandbox>();
        m_box->define("canonical_column_name\nid\n");
        m_box->close();
    }

    void pastALimitIsRefusedByName_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("limit");
        const QByteArray large(8 * mebibyte + 1, 'x');
        QTest::newRow("cell") << "id,note\n1," + large + '\n' << "8 MiB";
        QTest::newRow("JSON cell") << "[{\"id\":\"" + large + "\"}]"
                                   << "8 MiB";
        QTest::newRow("XML cell") << "<r><s><id>" + large + "</id></s><s><id>1</id></s></r>"
                                  << "8 MiB";
        QTest::newRow("xlsx cell") << xlsxOf("<row><c t='str'><v>" + large + "</v></c></row>") << "8 MiB";
        QTest::newRow("row") << "id,note\n1,2\n" + (large.left(mebibyte) + ',').repeated(40) << "32 MiB";
        QTest::newRow("columns") << wideCsv(50'001) << "50,000";
        QTest::newRow("JSON depth") << QByteArray("{\"a\":").repeated(100'000) << "200";
        QTest::newRow("XML depth") << QByteArray("<a>").repeated(100'000) << "200";
        QTest::newRow("entities") << billionLaughs() << "entit";
        QTest::newRow("compression") << zstdBomb() << "1,000 times";
        QTest::newRow("repeated cells") << odsOf(repeatedCells("<text:p>x</text:p>")) << "1,000 times";
    }

    void pastALimitIsRefusedByName()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, limit);
        const Run run = ingest(bytes);
        VERIFY_CONTAINS(run.messages, limit);
        QCOMPARE(run.code, 1);
        m_box->reopen();
        QCOMPARE(m_box->sketch("deliveries", {"file_name"}), "");
    }

    void belowALimitCostsWhatItHolds_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("cell") << "id,note\n7," + QByteArray(qsizetype{8} * mebibyte, 'x') + '\n';
        QTest::newRow("columns") << wideCsv(50'000);
        QTest::newRow("depth") << "[{\"id\":7,\"a\":" + QByteArray("{\"a\":").repeated(190) + '1' +
                                      QByteArray(191, '}') + ']';
        QTest::newRow("xlsx of empty rows") << xlsxOf(QByteArray("<row><c s='1'/></row>").repeated(1'000'000));
        QTest::newRow("ods of empty rows") << odsOf(repeatedCells({}));
        QTest::newRow("a far-off cell") << xlsxOf("<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>");
    }

    void belowALimitCostsWhatItHolds()
    {
        QFETCH(const QByteArray, bytes);
        const Run run = ingest(bytes);
        QVERIFY2(run.code == 0, qPrintable(run.messages));
        VERIFY_CONTAINS(QString(capped({"export", m_box->path(), "gold"}).out), "id\n7\n");
        VERIFY_CONTAINS(QString(capped({"verify", m_box->path()}).out), "Nothing is damaged");
    }

    void aRunawayQueryIsStopped()
    {
        const QString endless = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) ";
        VERIFY_CONTAINS(capped({"sql", m_box->path(), endless + "SELECT count(*) FROM r"}).messages,
                        "The query has run for 1 second, which is the limit");
        VERIFY_CONTAINS(capped({"sql", m_box->path(), "SELECT hex(zeroblob(99000000))"}).messages, "100 MB");
        QStringList values;
        for (int i = 0; i < 40; ++i)
            values << QString("CAST(zeroblob(%1) AS TEXT)").arg(90'000'000 + i);
        VERIFY_CONTAINS(runCli(m_box->path({}), {"sql", m_box->path(), "SELECT " + values.join(',')}).messages,
                        "more than 1 GB of memory");
    }

    void aRunawayFormulaIsStopped_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QByteArray>("heading");
        QTest::newRow("column") << "columns" << QByteArray("canonical_column_name");
        QTest::newRow("rule") << "row_rules" << QByteArray("name");
    }

    void aRunawayFormulaIsStopped()
    {
        QFETCH(const QString, table);
        QFETCH(const QByteArray, heading);
        m_box->reopen();
        VERIFY_OK(m_box->load(table, heading + ",formula\nslow,length(hex(zeroblob(400000 + length(id))))\n"));
        m_box->ingest("lab", "id\n" + QByteArray("7\n").repeated(300'000));
        m_box->close();
        VERIFY_CONTAINS(capped({"check", m_box->path()}).messages, "has run for 1 second, which is the limit");
    }

    void aPatternDoesNotBacktrack()
    {
        m_box->reopen();
        VERIFY_OK(m_box->load("rules", "canonical_column_id,rule,argument\nid,pattern,(a+)+(a*)*b\n"));
        m_box->ingest("lab", "id\nab\n" + QByteArray(mebibyte, 'a') + '\n');
        m_box->close();
        QCOMPARE(capped({"export", m_box->path(), "gold"}).out, "id\nab\n");
    }

    void lackOfMemoryIsNamedAndLosesNothing()
    {
        if (CUPEL_IS_SANITIZED)
            QSKIP("A sanitizer cannot run under a cap on memory.");
        const QString path = m_box->write("large", '[' + QByteArray("{\"id\":1},").repeated(9'000'000) + "{}]");
        const Run run = capped({"ingest", m_box->path(), "--vendor", "lab", path}, 150);
        VERIFY_CONTAINS(run.messages, "memory");
        QCOMPARE(run.code, 1);
        QCOMPARE(ingest("id\n7\n").code, 0);
        VERIFY_CONTAINS(QString(capped({"verify", m_box->path()}).out), "Checked 1 original");
    }
};

QTEST_GUILESS_MAIN(LimitsTest)
#include "limits_test.moc"
