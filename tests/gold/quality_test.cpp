#include "core/commands/quality.h"
#include "core/commands/roles.h"
#include "core/query/tables.h"
#include "core/view/cautions.h"
#include "tests/support/sandbox.h"

using namespace cupel;
using namespace cupel::test;

class QualityTest : public QObject {
    Q_OBJECT

    static constexpr const char* asLong = "--long-name what --long-value result --long-unit unit";

    void defineLab()
    {
        m_box->define(
            "canonical_column_name,data_type,is_key,column_category,unit\nsite,,true\nday,date,true\nrole,,,sample_"
            "role\n"
            "batch,,,result_detail\nparent,,,result_detail\nlab_id,,,result_detail\ntrue_value,numeric,,result_detail\n"
            "reference,numeric,,result_detail\ncu,numeric,,measurement,ug/L\nzn,numeric,,measurement,ug/L\n");
    }

    QualityPtr quality() const { return must(judgeQuality(m_box->snapshot()->gold, Job())); }

    Result<Report> qualifyDoubted(const QString& flag)
    {
        const QualityPtr found = quality();
        const CheckedResult& miss = *std::ranges::find_if(found->checks.all, &CheckedResult::isMiss);
        return m_box->project().apply([&](Edit& edit) {
            const std::vector<LabResult> results = doubtedBy(*found, {&miss});
            return flag.isEmpty() ? rejectResults(edit, found->results->gold(), results, "dirty blank")
                                  : qualifyResults(edit, found->results->gold(), results, flag, "dirty blank");
        });
    }

    Result<Report> acceptRoles()
    {
        const SnapshotPtr now = m_box->snapshot();
        const RoleSource source = must(likelyRoleSource(*now->silver, "lab", Job())).value_or(RoleSource());
        return m_box->project().apply(
            [&](Edit& edit) { return setRoles(edit, source, must(roleValuesIn(*now->silver, source, Job()))); });
    }

    std::unique_ptr<Sandbox> m_box;

private Q_SLOTS:
    void init() { m_box = std::make_unique<Sandbox>(); }

    void theCase()
    {
        m_box->loadCase("qc");
        for (const QString name : {"gold", "qc", "exceedances"}) {
            const QStringList lines = QString(contentsOf(dataPath("cases/qc/" + name + ".csv"))).trimmed().split('\n');
            QCOMPARE(m_box->sketch(name, lines.front().split(',')), lines.mid(1).join(" / "));
        }
        QCOMPARE(m_box->table("gold").front().join(','), "site,taken,copper,nitrate");
        QCOMPARE(m_box->sketch("conflicts", {"key"}) + m_box->sketch("findings", {"cause"}), "");
        QCOMPARE(m_box->table("results").front().join(','),
                 "site,taken,role,canonical_column_name,value,qualifier,limit,unit,method,analysed,vendor_id,file_name,"
                 "sheet,cell,qualification");
        QCOMPARE(m_box->sketch("results", {"role", "value", "limit", "method", "cell"}),
                 "sample,12,,200.8,E2 / sample,1.0,,353.2,E3 / sample,,20,200.7,E6 / sample,0.4,,353.2,E7 / "
                 "sample,,1,200.8,E10 / "
                 "field_duplicate,10,,200.8,E4 / field_duplicate,1.5,,353.2,E5 / field_blank,,1,200.8,E8 / "
                 "field_blank,0.2,,353.2,E9");
        QCOMPARE(m_box->sketch("fact_measurement", {"method"}), "200.8 / 353.2 / 200.7 / 353.2 / 200.8");
        VERIFY_CONTAINS(m_box->lineage("copper", "Mill Race|2025-05-06"), "method: 200.8");
        Job job;
        const QString cautions = cautionsOf(*must(withOverlaps(m_box->snapshot(), job))).join('\n');
        VERIFY_CONTAINS(cautions, "QC: 3 misses in 8 checks");
        VERIFY_CONTAINS(cautions, "Exceeding “aquatic life”: copper (1).");
        for (const char* name : {"results", "qc", "exceedances"})
            QVERIFY(releasedTableNames(m_box->snapshot()->catalog(), mainDataset).contains(name));
    }

    void aProjectWithoutTheCategoriesSeesNoneOfIt()
    {
        m_box->loadCase("keys");
        QVERIFY(!quality());
        for (const char* name : {"results", "qc", "qc_summary", "doubted", "exceedances"})
            QVERIFY(!allTableNames(m_box->snapshot()->catalog(), mainDataset).contains(name));
    }

    void judges_data()
    {
        QTest::addColumn<QByteArray>("role");
        QTest::addColumn<QByteArray>("test");
        QTest::addColumn<QByteArray>("values");
        QTest::addColumn<QString>("outcome");
        const auto row = [](const char* role, const char* test, const char* values, const char* outcome) {
            QTest::addRow("%s %s %s", role, test, values)
                << QByteArray(role) << QByteArray(test) << QByteArray(values) << outcome;
        };
        row("lab_duplicate", "< 20%", "11,9", "20.0,false");
        row("lab_duplicate", "<= 20%", "1.1,0.9", "20.0,true");
        row("lab_duplicate", "< log30%", "100,1000", "40.0,false");
        row("lab_duplicate", "< log30%", "100,300", "21.3,true");
        row("lab_duplicate", "<= 0.1", "7.2,7.1", "0.1,true");
        row("lab_duplicate", "<= 0.001 mg/L", "7,9", "2,false");
        row("lab_duplicate", "< 30%", "<1,<5", "0.0,true");
        row("lab_duplicate", "< 30%", "3,<5", "0.0,true");
        row("lab_duplicate", "< 30%", "15,<5", "100.0,false");
        row("lab_duplicate", "< 30%", ">2400,2500", "0.0,true");
        row("lab_duplicate", "< 30%", "15,", ",");
        row("lab_blank", "not detected", "ND,", "ND,true");
        row("lab_blank", "BDL", "0.3 J,", "0.3,false");
        row("lab_blank", "<= 0.5", "0.5,", "0.5,true");
        row("lab_blank", "<= 0.5", "<1,", "<1,");
        row("control", "75-125%", "7.5,10", "75.0,true");
        row("control", "75 to 125 %", "12.6,10", "126.0,false");
        row("control", "<= 15%", "8.4,10", "84.0,false");
        row("control", "<= 0.2", "7.2,7", "0.2,true");
        row("spike", "75-125%", "<1,10", "0.0,false");
        row("control", "85-115", "115.04,100", "115.04,false");
        row("control", "<= 15% recovery", "49 %,50", "49.0,false");
        row("lab_duplicate", "<= 30% RPD", "11,9", "20.0,true");
    }

    void judges()
    {
        QFETCH(QByteArray, role);
        QFETCH(QByteArray, test);
        QFETCH(QByteArray, values);
        defineLab();
        m_box->ingest("lab", "site,day,role,cu,reference\nA,2025-01-05,,1,\n,," + role + ',' + values + '\n');
        VERIFY_OK(m_box->load("objectives", "canonical_column_id,check,test\ncu," + role + ',' + test + '\n'));
        QTEST(m_box->sketch("qc", {"result", "is_passed"}), "outcome");
        QCOMPARE(m_box->sketch("gold", {"site"}), "A");
    }

    void refusesWhatCannotWork_data()
    {
        QTest::addColumn<QString>("table");
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* table, const char* rows, const char* error) {
            const QByteArray header = table == QByteArray("objectives") ? "canonical_column_id,check,test,from,to\n"
                                                                        : "standard,canonical_column_id,min,max,unit\n";
            QTest::newRow(rows) << table << header + rows << error;
        };
        row("objectives", "cu,field_duplicate,about 30,,", "is not a test of a field duplicate");
        row("objectives", "cu,field_blank,< 30%,,", "not detected, <= 0.5");
        row("objectives", "cu,holding_time,<= 2 kg,,", "<= 2 d");
        row("objectives", "cu,control,<= 2 degC,,", "does not convert to ug/L");
        row("objectives", "site,control,<= 2,,", "is not a measurement");
        row("objectives", "cu,control,<= 2,0,10\ncu,control,<= 3,5,", "some of the same values");
        row("standards", "s,cu,,,", "a min or a max");
        row("standards", "s,cu,35-85,,", "is a range");
        row("standards", "s,cu,,1/2*100,", "drops the fraction");
        row("standards", "s,cu,5,1,", "is above the max");
        row("standards", "s,cu,,1,mg/kg", "does not convert to ug/L");
        row("standards", "s,cu,,2 * hardness,", "no such column: hardness");
    }

    void refusesWhatCannotWork()
    {
        QFETCH(QString, table);
        QFETCH(QByteArray, rows);
        QFETCH(QString, error);
        defineLab();
        VERIFY_CONTAINS(errorOf(m_box->load(table, rows + '\n')), error);
    }

    void anObjectiveIsForItsRangeAndComesBeforeOneForEveryMeasurement()
    {
        defineLab();
        m_box->ingest("lab", "site,day,cu,cu reference,zn,zn reference\nA,2025-01-05,1,2,1,2\nB,2025-01-05,10,20,3,\n");
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,cu "
                                          "reference,reference\nlab,zn reference,reference\n"));
        VERIFY_OK(m_box->load("objectives", "canonical_column_id,check,test,from,to,frequency\n,field_duplicate,< "
                                            "10%,,,60\ncu,field_duplicate,<= 1,,5\ncu,field_duplicate,< 70%,5,\n"));
        QCOMPARE(m_box->sketch("qc", {"cell", "test", "is_passed"}), "C2,<= 1,true / E2,< 10%,false / C3,< 70%,true");
        QCOMPARE(
            m_box->sketch("qc_summary", {"canonical_column_name", "checks", "missed", "share", "is_frequent_enough"}),
            "cu,2,0,100.0, / zn,1,1,50.0,false");
    }

    void aSpikeIsTakenLessItsNamedParentInTheResultsUnit()
    {
        defineLab();
        m_box->ingest("lab",
                      "site,day,role,lab_id,parent,what,result,unit,true_value\nA,2025-01-05,,L1,,cu,0.002,mg/"
                      "L,\nB,2025-01-05,,L2,,cu,0.05,mg/L,\n"
                      ",,spike,L3,L1,cu,0.011,mg/L,0.01\nX,2025-01-05,field_duplicate,L4,b,cu,0.04,mg/"
                      "L,\n,,control,L5,,cu,97,% recovery,\n",
                      asLong);
        QCOMPARE(m_box->sketch("qc", {"check", "value", "other_value", "result", "other_cell"}),
                 "field_duplicate,40,50,22.2,G3 / spike,11,10,90.0,G2 / control,97,100,97.0,");
        QVERIFY(!m_box->sketch("findings", {"severity"}).contains("fatal"));
    }

    void aHoldingTimeCountsHoursWhereItHasThem()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category\nid,,true\ntaken,timestamp\nanalysed,"
                      "timestamp,,result_detail\ncoli,numeric,,measurement\n");
        m_box->ingest("lab",
                      "id,taken,analysed,coli\nA,2025-03-29 20:00,2025-03-30 04:00,1\nB,2025-03-29 20:00,2025-03-30 "
                      "04:30,1\nC,2025-03-29 20:00,2025-03-28 20:00,1\nD,2025-03-29 20:00,,1\n");
        VERIFY_OK(m_box->load("objectives", "canonical_column_id,check,test\ncoli,holding_time,<= 8 h\n"));
        QCOMPARE(m_box->sketch("qc", {"key", "result", "is_passed"}), "A,8,true / B,8.5,false / C,-24,false");
    }

    void aWideFilesDetailsGoWithTheResultBesideThemOrAreConstants()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category,unit\nid,,true\nmethod,,,result_"
                      "detail\nmdl,numeric,,result_detail\n"
                      "cu,numeric,,measurement,ug/L\nzn,numeric,,measurement,ug/L\nph,numeric,,measurement\n");
        m_box->ingest("lab", "id,Cu (mg/L),How,Cu MDL,zn,How too,ph\nA,0.5,200.8,0.001,7,200.7,6\n");
        VERIFY_OK(m_box->load("mappings", "vendor_id,vendor_column_name,canonical_column_id\nlab,Cu "
                                          "(mg/L),cu\nlab,How,method\nlab,How too,method\nlab,Cu MDL,mdl\n"));
        VERIFY_OK(m_box->load("result_details", "canonical_column_id,detail,value\nph,method,probe\n"));
        QCOMPARE(m_box->sketch("results", {"value", "limit", "method"}), "500,1,200.8 / 7,,200.7 / 6,,probe");
        QCOMPARE(m_box->sketch("findings", {"cause"}), "");
    }

    void aMissCastsDoubtOnItsBatchOrElseOnItsDeliveryAndDay()
    {
        defineLab();
        VERIFY_OK(m_box->load("objectives",
                              "canonical_column_id,check,test\n,field_blank,not detected\n,lab_blank,not detected\n"));
        m_box->ingest("lab", "site,day,role,batch,cu,zn\nA,2025-01-05,,b1,5,1\nB,2025-01-06,,b1,<1,2\nC,2025-01-05,,b2,"
                             "7,3\n,,lab_blank,b1,2,<1\n");
        m_box->ingest("lab",
                      "site,day,role,cu,zn\nD,2025-01-05,,5,1\nE,2025-01-06,,6,2\n,2025-01-06,field_blank,<1,9\n");
        QCOMPARE(m_box->sketch("doubted", {"miss_cell", "key", "canonical_column_name"}),
                 "E4,E, 2025-01-06,zn / E5,A, 2025-01-05,cu / E5,B, 2025-01-06,cu");
    }

    void qualifyingAndRejectingShowInGoldAndLineageAndAreOneStep()
    {
        defineLab();
        VERIFY_OK(m_box->load("objectives", "canonical_column_id,check,test\n,lab_blank,not detected\n"));
        m_box->ingest(
            "lab",
            "site,day,role,batch,cu\nA,2025-01-05,,b1,5\nB,2025-01-05,,b1,<1\nC,2025-01-05,,b2,7\n,,lab_blank,b1,2\n");
        VERIFY_CONTAINS(errorOf(qualifyDoubted("<")), "cannot be the flag");
        VERIFY_OK(qualifyDoubted("b"));
        QCOMPARE(m_box->sketch("gold", {"cu"}), "5 B / <1 / 7");
        QCOMPARE(m_box->sketch("results", {"qualification"}), "B: dirty blank / B: dirty blank /  / ");
        VERIFY_CONTAINS(m_box->lineage("cu", "B|2025-01-05"), "Qualified B");
        VERIFY_OK(qualifyDoubted({}));
        QCOMPARE(m_box->sketch("gold", {"site", "cu"}), "A, / B, / C,7");
        VERIFY_CONTAINS(m_box->lineage("cu", "A|2025-01-05"), "dirty blank");
        QCOMPARE(m_box->sketch("findings", {"cause"}), "");
        VERIFY_OK(m_box->project().step(Direction::Undo));
        m_box->reopen();
        QCOMPARE(m_box->sketch("gold", {"cu"}), "5 B / <1 / 7");
    }

    void aLaboratorysDuplicatePairsWithItsOwnResult()
    {
        m_box->define(
            "canonical_column_name,data_type,is_key,column_category,min\nsite,,true\nrole,,,sample_role\nparent,,,"
            "result_detail\nlab_id\ntrue_value,numeric,,result_detail\ncu,numeric,,measurement,0\n",
            {"lab", "other"});
        m_box->ingest("lab", "site,role,lab_id,parent,true_value,cu\nA,sample,L1,,,10\nA,lab_duplicate,L2,,,10.5\nS,"
                             "spike,L3,L1,50,45\nS,spike,L4,L9,50,45\nB,lab_blank,L5,,,-0.2\n");
        m_box->ingest("other", "site,cu\nA,14\n");
        QCOMPARE(m_box->sketch("qc", {"check", "result"}), "lab_duplicate,4.9 / lab_blank,-0.2 / spike,70.0 / spike,");
    }

    void aSecondFlagJoinsTheFirst()
    {
        m_box->loadCase("qc");
        VERIFY_CONTAINS(errorOf(qualifyDoubted("U")), "Not detected");
        VERIFY_OK(qualifyDoubted("J+"));
        VERIFY_OK(qualifyDoubted("H"));
        QCOMPARE(m_box->sketch("gold", {"nitrate"}), "1.0 J+H / 0.4 J+H / ");
    }

    void aDetailThatNamesOneMeasurementIsOfNoOther()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category\nid,,true\nmethod,,,result_detail\nmdl,"
                      "numeric,,result_detail\nnitrate,numeric,,measurement\nph,numeric,,measurement\n");
        m_box->ingest("lab", "id,NO3-N,NO3 method,mdl,ph\nA,ND,300.0,5,6\n");
        VERIFY_OK(m_box->load(
            "mappings",
            "vendor_id,vendor_column_name,canonical_column_id\nlab,NO3-N,nitrate\nlab,NO3 method,method\n"));
        QCOMPARE(m_box->sketch("results", {"limit", "method"}), "5,300.0 / ,");
        VERIFY_OK(m_box->load("standards", "standard,canonical_column_id,max\nwide,nitrate,9\nnarrow,nitrate,1\n"));
        QCOMPARE(m_box->sketch("exceedances", {"standard", "value"}), "narrow,<5");
        VERIFY_OK(m_box->load("objectives", "canonical_column_id,check,test\nnitrate,holding_time,<= 2 d\n"));
        VERIFY_CONTAINS(quality()->describe().join(' '), "The holding time of 1 result is not checked");
    }

    void aDuplicateThatIsSentAgainIsCheckedOnce()
    {
        defineLab();
        m_box->ingest("lab", "site,day,role,cu\nA,2025-01-05,,10\nA,2025-01-05,field_duplicate,100\n");
        m_box->ingest("lab", "site,day,role,cu\nA,2025-01-05,,10\nA,2025-01-05,field_duplicate,10.0\n");
        QCOMPARE(m_box->sketch("qc", {"file_name", "result"}), "2.csv,0.0");
    }

    void rolesComeFromTheValuesOfAColumn()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category\nsite,,true\ncu,numeric,,measurement\n");
        m_box->ingest("lab", "site,type,cu\nA,N,10\nA,FD,12\n,Method Blank,<1\n");
        VERIFY_OK(acceptRoles());
        QCOMPARE(m_box->sketch("gold", {"site", "cu"}), "A,10");
        QCOMPARE(m_box->sketch("qc", {"check", "other_value"}), "field_duplicate,10 / lab_blank,");
        m_box->ingest("lab", "site,type,cu\nB,N,1\nB,XS,99\n");
        QCOMPARE(m_box->sketch("findings", {"cause"}), "unknown_role");
        QCOMPARE(m_box->sketch("gold", {"cu"}), "10 / 1");
    }

    void rolesComeFromMarksInTheName()
    {
        m_box->define("canonical_column_name,data_type,is_key,column_category\nsite,,true\ncu,numeric,,measurement\n");
        m_box->ingest("lab", "site,cu\nMill Race,10\nMill Race DUP,12\nW1,3\nW1-FB,<1\nW1 (dup),4\nDupont "
                             "Weir,5\nW2,8\nW2DUP,9\nTrip Blank,<1\nDUP-W3,6\nW3,7\nKofb,1\n");
        VERIFY_OK(acceptRoles());
        QCOMPARE(m_box->sketch("gold", {"site"}), "Mill Race / W1 / Dupont Weir / W2 / W3 / Kofb");
        QCOMPARE(m_box->sketch("qc", {"check", "key", "other_value"}),
                 "field_duplicate,Mill Race,10 / field_duplicate,W1,3 / field_duplicate,W2,8 / field_duplicate,W3,7 / "
                 "field_blank,W1, / trip_blank,,");
        VERIFY_OK(acceptRoles());
        QCOMPARE(m_box->table("gold").size(), 7);
    }

    /// MassWateR's authors count 309 checks, and these nine misses.
    void aProgrammesResultsGiveItsAuthorsReview()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        m_box->define("canonical_column_name,column_category,data_type,is_key,unit\nMonitoring Location "
                      "ID,,,true\nActivity Start Date,,date,true\n"
                      "Activity Start Time,,,true\nActivity Depth/Height Measure,,,true\nQC Reference "
                      "Value,result_detail,numeric\nWater Temp,measurement,numeric,,deg C\n"
                      "pH,measurement,numeric,,s.u.\nDO,measurement,numeric,,mg/l\nSp "
                      "Conductance,measurement,numeric,,uS/cm\nTP,measurement,numeric,,mg/l\n"
                      "Nitrate,measurement,numeric,,mg/l\nAmmonia,measurement,numeric,,mg/"
                      "l\nE.coli,measurement,numeric,,MPN/100ml\nmdl,result_detail,numeric\n");
        m_box->ingestPaths(
            "lab", {publicPath("qc/ExampleResults.xlsx")},
            "--sheet Results --long-name Characteristic Name --long-value Result Value --long-unit Result Unit");
        VERIFY_OK(acceptRoles());
        Sandbox authors;
        authors.define("canonical_column_name\nParameter\nMDL\nValue Range\nField Duplicate\nLab Duplicate\nField "
                       "Blank\nLab Blank\nSpike/Check Accuracy\n");
        authors.ingestPaths("lab", {publicPath("qc/ExampleDQOAccuracy.xlsx")});
        QString objectives = "canonical_column_id,check,test,from,to\n";
        QString limits = "canonical_column_id,detail,value\n";
        const QStringList checks{"field_duplicate", "lab_duplicate", "field_blank", "lab_blank", "spike", "control"};
        for (const QStringList& row : authors.table("gold").mid(1)) {
            const QString bound = QString(row[2]).remove(QRegularExpression("[^\\d.]"));
            for (int check = 0; check < checks.size(); ++check)
                if (const QString& test = row[std::min(3 + check, 7)]; !test.isEmpty() && test != "na")
                    objectives +=
                        QStringList{row[0], checks[check], test, row[2].contains('>') ? bound + ',' : ',' + bound}.join(
                            ',') +
                        '\n';
            limits += row[1].isEmpty() || row[1] == "na" ? QString() : row[0] + ",mdl," + row[1] + '\n';
        }
        VERIFY_OK(m_box->load("objectives", objectives.toUtf8()));
        VERIFY_OK(m_box->load("result_details", limits.toUtf8()));
        const QStringList found = m_box->sketch("qc", {"is_passed", "check", "canonical_column_name"}).split(" / ");
        QCOMPARE(found.size(), 309);
        QCOMPARE(found.filter("true,").size(), 300);
        QStringList misses = found.filter("false,").replaceInStrings("false,", "");
        misses.sort();
        QCOMPARE(misses.join(' '),
                 "control,Water Temp control,pH field_blank,TP field_duplicate,Ammonia field_duplicate,TP "
                 "lab_blank,Ammonia lab_blank,Sp Conductance lab_duplicate,pH spike,Nitrate");
    }

    /// The file has three digits of each figure, and the laboratory worked from more.
    void recoveriesAgreeWithALaboratorysOwn()
    {
        SKIP_WITHOUT_PUBLIC_DATA();
        QByteArray columns = "canonical_column_name,column_category,data_type,is_key\nLAB_SAMPLE_ID,,,true\nAMOUNT_"
                             "SPIKED,result_detail,numeric\n"
                             "INITIAL_CONC,result_detail,numeric\nPERCENT_RECOVERED,result_detail,numeric\n";
        for (const char* name : {"Nitrate+Nitrite", "Nitrate", "Nitrite", "7440-38-2", "7440-43-9", "7440-47-3",
                                 "7440-50-8", "7439-92-1", "7440-66-6"})
            columns += QByteArray(name) + ",measurement,numeric\n";
        m_box->define(columns);
        m_box->ingestPaths("lab", {publicPath("pdf/lab/1184102.csv")},
                           "--long-name CAS_NUMBER --long-value RESULT --long-unit UNITS --long-flag RESULTFLAG");
        VERIFY_OK(acceptRoles());
        QMap<QString, double> theirs;
        for (const QString& line : m_box->sketch("results", {"cell", "PERCENT_RECOVERED"}).split(" / "))
            if (!line.endsWith(','))
                theirs[line.section(',', 0, 0)] = line.section(',', 1).toDouble();
        QCOMPARE(theirs.size(), 57);
        for (const QString& line : m_box->sketch("qc", {"cell", "result"}).split(" / "))
            if (const QString cell = line.section(',', 0, 0); theirs.contains(cell))
                QVERIFY2(std::abs(theirs.take(cell) - line.section(',', 1).toDouble()) < 0.7, qPrintable(line));
        QCOMPARE(theirs.size(), 0);
    }

    void standards_data()
    {
        QTest::addColumn<QByteArray>("standard");
        QTest::addColumn<QString>("found");
        const auto row = [](const char* standard, const char* found) {
            QTest::newRow(standard) << QByteArray(standard) << found;
        };
        row(",9,,", "A,9,exceeds / C,9,undecided / E,9,exceeds / F,9,undecided");
        row(",0.02,mg/L,", "E,20,exceeds / F,20,undecided");
        row("9,,,", "C,9,undecided / D,9,exceeds / F,9,undecided");
        row(",zn / 10,,", "A,10,exceeds / C,,undecided / D,1,undecided / E,10,exceeds / F,10,undecided");
        row(",9,,zn > 99", "A,9,exceeds / C,9,undecided / E,9,exceeds / F,9,undecided");
        row(",9,,site = 'A'", "A,9,exceeds");
    }

    void standards()
    {
        QFETCH(QByteArray, standard);
        m_box->define("canonical_column_name,data_type,is_key,unit\nsite,,true\ncu,numeric,,ug/L\nzn,numeric\n");
        m_box->ingest("lab", "site,cu,zn\nA,12 J,100\nB,9,90\nC,<20,\nD,<9,10\nE,>20,100\nF,ND,100\nG,,1\n");
        VERIFY_OK(m_box->load("standards",
                              "standard,canonical_column_id,min,max,unit,applies_when\ns,cu," + standard + '\n'));
        VERIFY_OK(m_box->load("columns", "canonical_column_id,canonical_column_name\nzn,zinc\n"));
        QTEST(m_box->sketch("exceedances", {"key", "bound", "outcome"}), "found");
        QCOMPARE(m_box->table("gold").size(), 8);
    }
};

QTEST_GUILESS_MAIN(QualityTest)
#include "quality_test.moc"
