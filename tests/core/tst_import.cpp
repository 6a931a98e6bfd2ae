#include "core/base/text.h"
#include "core/files/files.h"
#include "tests/support/support.h"

#include <format>

using namespace contactscope;
using namespace contactscope::test;

class TestImport : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

    static ImportOptions optionsOf(const QString& text)
    {
        SettingTexts options;
        for (const std::string& option : split(text.toStdString(), ' ')) {
            options[option.substr(0, option.find(':'))] = option.substr(option.find(':') + 1);
        }
        return parseSettings<ImportOptions>(options);
    }

    static void addRow(const char* name, const std::string& text, const char* expected,
                       const char* options = "")
    {
        QTest::newRow(name) << QByteArray::fromStdString(text) << expected << options;
    }

    static void addColumns()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("options");
    }

    static std::string withTimes(const std::string& first, const std::string& second)
    {
        return std::format("time;i;j\n{};a;b\n{};b;c\n", first, second);
    }

private slots:
    void reads_data()
    {
        addColumns();
        const char* const usual = "0 a b; 20 b c";
        addRow("bare CR", "t,i,j\r10,a,b\r30,b,c\r", usual);
        addRow("titles and gaps",
               "Ward 3, export of 2024\n\n,,\nTime,Source,Target,,\n10,a,b,,\n,,,,\n30,b,c,,\n",
               usual);
        addRow("comments", "# made on 2024-01-01, by \"us\n# i j t\na b 10\n% note\nb c 30\n",
               usual);
        addRow("quotes and padding", "\"T\" , \"I\",\"J\"\n \"10\",\"a\" , b \n30,\u00a0b,c",
               usual);
        addRow("any column order", "Node_B|weight|TIME|Node_A\nb|7|10|a\nc|9|30|b\n", usual);
        addRow("row names from R",
               "\"t\" \"i\" \"j\"\n\"1\" 10 \"a\" \"b\"\n\"2\" 30 \"b\" \"c\"\n", usual);
        addRow("UTF-16",
               std::string("\xff\xfe"
                           "0\0 \0a\0 \0b\0\n\0"
                           "2\0"
                           "0\0 \0b\0 \0c\0",
                           26),
               usual);
        addRow("a named encoding", "t,i,j\n0,Zo\xeb,b\n", "0 Zoë b", "encoding:windows-1252");
        addRow("a repeated header", "t,i,j\n10,a,b\nt,i,j\n30,b,c\n", usual);
        addRow("floats from pandas", "t,i,j\n0,1,2.0\n20,2,3.0\n30,3,NaN\n", "0 1 2; 20 2 3");
        addRow("labels like comments", "i,j,t\n#1,#2,0\n#2,#3,20\n",
               "0 \"#1\" \"#2\"; 20 \"#2\" \"#3\"");
        addRow("a line break in a label", "t,i,j\n0,\"a\nb\",\"c\"\"d\"\n",
               "0 \"a; b\" \"c\"\"d\"");
        addRow("a line break around a label", "t,i,j\n10,\"\na\",\"b\r\n\"\n30,b,c\n", usual);
        addRow("SNAP", "1 2 1082040961\n3 4 1082155839\n5 2 1082414391\n",
               "0 1 2; 114878 3 4; 373430 5 2");
        addRow("KONECT", "% asym positive\n% 2 3 3\n1 2 1 7\n2 3 1 9\n", "0 1 2; 2 2 3");
        addRow("a date among blanks", "2024-03-31 23:59:50 a b\n2024-04-01 00:00:10 b c\n", usual);
        addRow("date and time columns",
               "date,time,id1,id2\n31/03/2024,23:59:50,a,b\n01/04/2024,00:00:10,b,c\n", usual);
        addRow("day numbers", "day,time,i,j\n1,86390,a,b\n2,10,b,c\n", usual);
        addRow("days and hours", "day,hour,id1,id2\n1,9,a,b\n2,10,b,c\n", "0 a b; 90000 b c");
        addRow("clocks without colons", "date,time,i,j\n2024-03-01,0950,a,b\n2024-03-01,1010,b,c\n",
               "0 a b; 1200 b c");
        addRow("clocks with points", "Date;Time;i;j\n13.03.2024;09.50;a;b\n13.03.2024;10.10;b;c\n",
               "0 a b; 1200 b c");
        addRow("a column for PM", "time,half,i,j\n11:00,AM,a,b\n1:00,PM,b,c\n", "0 a b; 7200 b c");
        addRow("a duration called time",
               "i,j,date,contact time (min)\na,b,2024-03-01,15\nb,c,2024-03-02,5\n",
               "0 a b; 300 a b; 600 a b; 86400 b c");
        addRow("a totals row", "i,j,time\n1,2,20\n2,3,40\nTotal,2,60\n", "0 1 2; 20 2 3");
        addRow("a record number", "contact_id,participant_id,partner_id,time\n1,a,b,20\n2,b,c,40\n",
               usual);
        addRow("from and to as times",
               "Person A,Person B,From,To\na,b,09:00,09:02\nb,c,09:05,09:06\n",
               "0 a b; 60 a b; 300 b c");
        addRow("from and to as seconds", "id,contact,from,to\n101,102,0,40\n102,103,60,80\n",
               "0 101 102; 20 101 102; 60 102 103");
        addRow("decimal commas", withTimes("0,5", "20,5"), usual);
        addRow("grouped thousands", withTimes("1,000,000", "1,000,020"), usual);
        addRow("exponents", withTimes("1e3", "1.02E+03"), usual);
        addRow("Unix microseconds", withTimes("1700000000000000", "1700000020000000"), usual);
        addRow("a unit in the header", "time (min),i,j\n0,a,b\n2,b,c\n", "0 a b; 120 b c");
        addRow("steps", withTimes("3", "4"), usual, "time-unit:20s");
        addRow("month first", withTimes("12/31/2023 11:59:50 PM", "1/1/2024 12:00:10 AM"), usual);
        addRow("month names", withTimes("31-Dec-23 23:59:50", "Jan 1, 2024 00:00:10"), usual);
        addRow("compact dates", withTimes("20231231235950", "20240101000010"), usual);
        addRow("offsets", withTimes("2024-01-01T00:00:00.5Z", "2023-12-31T18:30:20.500-05:30"),
               usual);
        addRow("spreadsheet dates", withTimes("45000.5", "45000.5002314815"), usual);
        addRow("a chosen date order", withTimes("01/02/2024", "02/02/2024"), "0 a b; 2678400 b c",
               "date-order:month-first");
        addRow("past midnight", withTimes("23:59:50", "00:00:10"), usual, "midnight:next-day");
        addRow("intervals", "start,end,i,j\n0,60,a,b\n20,20,b,c\n",
               "0 a b; 20 a b; 20 b c; 40 a b");
        addRow("a chosen resolution", "start,end,i,j\n0,50,a,b\n5,6,b,c\n", "0 a b; 0 b c; 30 a b",
               "resolution:30");
        const std::string lasting = "t,i,j,duration\n0,a,b,40\n20,b,c,20\n";
        addRow("durations", lasting, "0 a b; 20 a b; 20 b c");
        addRow("durations left out", lasting, usual, "columns:t=1,i=2,j=3");
        addRow("durations insisted on", lasting, "0 a b; 20 a b; 20 b c",
               "columns:t=1,i=2,j=3 expand-durations:true");
        addRow("a duration's own unit", "t,i,j,length (min)\n0,a,b,2\n60,b,c,1\n",
               "0 a b; 60 a b; 60 b c");
        addRow("a contact's start and end",
               "i,j,contact t1,contact t2,waiting time\na,b,0,40,7\nb,c,20,40,0\n",
               "0 a b; 20 a b; 20 b c");
        addRow("an end declined", "start,end,i,j\n0,60,a,b\n20,80,b,c\n", usual,
               "columns:end=none");
        addRow("up and down", "t,i,j,state\n0,a,b,up\n20,b,c,up\n40,b,a,down\n40,b,c,down\n",
               "0 a b; 20 a b; 20 b c");
        addRow("a down with no up", "t,i,j,state\n0,b,c,up\n20,b,c,down\n40,a,b,down\n",
               "0 a b; 0 b c; 20 a b");
        addRow("an open spell", "start,end,i,j\n0,NA,a,b\n20,60,b,c\n",
               "0 a b; 20 a b; 20 b c; 40 a b; 40 b c");
        addRow("a list of people", "t;from;to\n0;a;b|c\n20;b;c\n", "0 a b; 0 a c; 20 b c");
        addRow("floats beside a list", "t;from;to\n0;1.0;2|3\n20;2.0;3.0\n",
               "0 1 2; 0 1 3; 20 2 3");
        addRow("names with commas", "t;i;j\n0;Lee, A;Ng, B\n", "0 \"Lee, A\" \"Ng, B\"");
        addRow("markers", "t,i,j\n0,1,2\n10,1,-1\n20,2,3\n", "0 1 2; 20 2 3", "missing:-1");
        addRow("hour, minute and second", "i,j,hour,minute,second\na,b,9,59,50\nb,c,10,0,10\n",
               usual);
        addRow("year, month and day", "year,month,day,i,j\n2024,2,28,a,b\n2024,3,1,b,c\n",
               "0 a b; 172800 b c");
        const std::string scans =
            "t;i;j;rssi;kind\n0;a;b;-60,5;x\n10;a;c;-80;x\n15;a;d;NA;z\n20;b;c;-74;y\n";
        addRow("rows above a value", scans, usual, "keep-rows:RSSI>-75");
        addRow("rows by two conditions", scans, usual, "keep-rows:5=x|y,4!=-80");
        addRow("chosen columns", "x,y,z\nb,10,a\nc,30,b\n", usual, "columns:t=Y,i=3,j=x");
        addRow("GEXF", readFile(fixturePath("formats/spells.gexf")),
               "0 a b; 20 a b; 20 b c; 60 b c");
    }

    void reads()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        QFETCH(QString, options);
        std::string contacts;
        QCOMPARE(errorOf([&] {
                     contacts = contactsOf(importText("f", text.toStdString(), optionsOf(options)));
                 }).c_str(),
                 "no error");
        QCOMPARE(qPrintable(expected), contacts.c_str());
    }

    void asks_data()
    {
        addColumns();
        addRow("either date order", withTimes("01/02/2024", "02/02/2024"),
               "f:2: found \"01/02/2024\": every date can be read day-first or month-first");
        addRow("both date orders", withTimes("13/02/2024", "02/14/2024"),
               "others only month-first");
        addRow("a two-digit year", withTimes("24/03/30", "24/03/31"), "--date-order year-first");
        addRow("a comma", withTimes("1,020", "1,040"), "--decimal");
        addRow("points that may group", "t i j\n980 a b\n1.000 b c\n", "--decimal");
        addRow("weekdays", "Day,Time,i,j\nMon,09:00,a,b\nTue,09:00,b,c\n",
               "f:2: the day \"Mon\" is neither a date nor a number");
        addRow("midnight", withTimes("23:59:50", "00:00:10"), "f:3: the times have no date");
        addRow("other bytes", "t,i,j\n0,a,b\n20,Zo\xeb,b\n",
               "f:3: these bytes are not valid UTF-8 text. Name the file's encoding");
        addRow("a last character cut in half", "t,i,j\n0,a,Zo\xc3",
               "f:2: these bytes are not valid");
        addRow("no usable row", withTimes("soon", "later"),
               "f:2: 2 of 2 rows have a time that cannot be read, such as \"soon\"");
        addRow("one unusable row", "t,i,j\n0,a,a\n", "f:2: 1 of 1 row has the same person twice");
        addRow("no times", "source,target,weight\na,b,1\nb,c,3\n", "no column is named as a time");
        std::string mostlyBad = "t,i,j\n0,a,b\n";
        for (int row = 0; row < 20; ++row) {
            mostlyBad += "20,a\n";
        }
        addRow("mostly unreadable", mostlyBad, "20 of 21 rows have too few fields");
    }

    void asks()
    {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(
            errorOf<AmbiguousInput>([&] { return importText("f", text.toStdString()); }),
            expected.toStdString());
    }

    void aLateRowSettlesTheFormatAndKeepsItsLineNumber()
    {
        std::string text = "t,i,j\n";
        for (int row = 0; row < 60'000; ++row) {
            text += std::format("01/02/2024,\"a\n{}\",b\r\n", row);
        }
        const Dataset dataset = importText("f", text + "01/13/2024,a,b\nnever,a,b\n");
        QCOMPARE(dataset.mutual->span(), 11 * oneDay);
        QCOMPARE(dataset.notes({}).at(0).text,
                 "60,002 rows read: 60,001 kept, 1 left out; bad time: 1 (line 120003).");
    }

    void theFileCanSayOneWay()
    {
        for (const char* header :
             {"t,sender,recipient", "t,Caller,Callee", "t,actor_id,recipient_id"}) {
            QCOMPARE(importText("f", header + std::string("\n0,b,a\n")).naturalDirection,
                     Direction::OneWay);
        }
        QCOMPARE(importText("f", "% asym\n1 2 1 7\n").naturalDirection, Direction::OneWay);
        QCOMPARE(importText("f", "t,source,target\n0,b,a\n").naturalDirection, Direction::Mutual);
    }

    void dailyFilesAreNotFoldedOntoOneDay()
    {
        (void)m_folder.write("clocks/1.csv", "time,i,j\n09:00,a,b\n10:00,b,c\n");
        (void)m_folder.write("clocks/2.csv", "time,i,j\n11:00,a,b\n12:00,a,c\n");
        VERIFY_CONTAINS(errorOf([&] { return importContacts(m_folder.path("clocks"), {}); }),
                        "2.csv:2: the times have no date");
        QCOMPARE(
            importContacts(m_folder.path("clocks"), {.midnight = Midnight::NextDay}).mutual->span(),
            27h);
        (void)m_folder.write("counts/1.csv", "t,i,j\n0,a,b\n20,b,c\n");
        (void)m_folder.write("counts/2.csv", "t,i,j\n0,a,c\n40,b,c\n");
        VERIFY_CONTAINS(notesOf(importContacts(m_folder.path("counts"), {})), "times overlap");
    }

    void aRostersRoleIsTheClass()
    {
        const std::string roster =
            m_folder.write("roster.csv", "Name,Badge,Role\nAnn,1,nurse\nBo,2,doctor\n");
        QCOMPARE(importText("f", "t,i,j\n0,1,2\n", {.roster = roster})
                     .mutual->people()
                     .attributes.at(0)
                     .textOf(1),
                 "doctor");
    }

    void oneSlipDoesNotLoseTheClasses()
    {
        for (const auto& [slipAt, slip] :
             {std::pair{0, "nurse "}, {0, "NA"}, {0, "nursr"}, {17, "nursr"}}) {
            std::string rows = "t,i,j,role_i,role_j\n";
            for (int row = 0; row < 30; ++row) {
                rows += std::format("{},1,{},{},patient\n", 20 * row, 2 + row % 3,
                                    row == slipAt ? slip : "nurse");
            }
            const Dataset dataset = importText("f", rows, {});
            QCOMPARE(dataset.mutual->people().attributes.at(0).textOf(0), "nurse");
            QCOMPARE(notesOf(dataset),
                     std::string(slip) != "nursr"
                         ? ""
                         : "The rows disagree on \"role\" for 1 person, who got their commonest "
                           "value. \"1\" is \"nurse\" in 29 rows and \"nursr\" in 1 row.");
        }
    }

    void aClockCanBeGiven()
    {
        const auto dataset = std::make_shared<const Dataset>(
            importText("f", "60 a b\n120 b c\n180 c d\n",
                       parseSettings<ImportOptions>({{"time-zero", "2010-12-06 13:00"}})));
        QCOMPARE(runOn("network", dataset, {{"person", "a"}, {"end", "2010-12-06 13:02"}})
                     .fact("reached")
                     .value,
                 2);
    }

    void aFailedFormulaIsNobody()
    {
        for (const char* error :
             {"#N/A", "#REF!", "#NAME?", "#DIV/0!", "#WERT!", "#NV", "#¡REF!"}) {
            for (const auto& [rows, expected] :
                 {std::pair{"t,i,j\n0,ann,bob\n20,{0},bob\n40,ann,{0}\n60,bob,#1\n",
                            "0 ann bob; 60 bob \"#1\""},
                  {"i,j,t\nann,bob,0\n{0},bob,20\nann,{0},40\nbob,cy,60\n", "0 ann bob; 60 bob cy"},
                  {"t,i,j\n0,1,2\n20,{0},2\n40,1,{0}\n60,2,3\n", "0 1 2; 60 2 3"}}) {
                const Dataset dataset =
                    importText("f.csv", std::vformat(rows, std::make_format_args(error)), {});
                QCOMPARE(contactsOf(dataset), expected);
                VERIFY_CONTAINS(notesOf(dataset), "missing field: 2 (lines 3, 4)");
            }
        }
    }

    void warnsOfStrayTimes()
    {
        VERIFY_CONTAINS(notesOf(*datasetOf("0 a b\n1700000000 a b\n1700000020 b c\n")),
                        "1 contact lies");
        VERIFY_CONTAINS(notesOf(*datasetOf("0 a b\n20 a b\n40 b c\n60 a b\n9000000 b c\n")),
                        "1 contact lies");
    }

    void theFormOfAFileChangesNothing()
    {
        for (std::uint64_t seed = 0; seed < 150; ++seed) {
            Random random(seed);
            const std::string clean =
                randomRows(random, 8 + random.below(30), 40 + random.below(100));
            std::vector<std::string> rows = split(clean, '\n');
            random.shuffle(rows);
            const std::string separator = std::array{",", ";", "\t", "  "}.at(random.below(4));
            const std::uint64_t shift = std::array{0U, 1000U, 1'600'000'000U}.at(random.below(3));
            const bool timeLast = random.below(2) == 0;
            std::string text;
            for (const std::string& row : rows) {
                std::vector<std::string> cells = split(row, ' ');
                cells[0] = std::to_string(*parseNumber<std::uint64_t>(cells[0]) + shift);
                std::swap(cells[1], cells[1 + random.below(2)]);
                std::ranges::rotate(cells, cells.begin() + (timeLast ? 1 : 0));
                text += join(cells, separator) + "\n";
            }
            const Dataset dataset = importText("f", text);
            QCOMPARE(contactsOf(dataset, Direction::Mutual),
                     contactsOf(*datasetOf(clean), Direction::Mutual));
            QCOMPARE(dataset.origin.rows.read, rows.size());
            QCOMPARE(dataset.origin.rows.kept(), dataset.mutual->contacts().size());
        }
    }

    void realFiles_data()
    {
        QTest::addColumn<std::vector<double>>("expected"); // People, contacts, T, pairs.
        using Row = std::vector<double>;
        QTest::newRow("Hospital.csv") << Row{75, 32424, 347500, 5240};
        QTest::newRow("workplace_InVS_tij.dat.zip") << Row{92, 9827, 987620, 8364};
        QTest::newRow("tnet_malawi_pilot.csv.gz") << Row{86, 102293, 1155800, 6745};
        QTest::newRow("ia-contacts_hypertext2009.edges") << Row{113, 20818, 212340, 12663};
        QTest::newRow("sociopatterns_hypertext.dat") << Row{113, 20818, 10617, 12663};
        QTest::newRow("out.sociopatterns-infectious") << Row{410, 17298, 28420, 98784};
        QTest::newRow("calls.csv") << Row{536, 3600, 2416215, 5622};
        QTest::newRow("sms.csv") << Row{568, 24312, 2418964, 30358};
        QTest::newRow("baboons_obs_data.txt.gz") << Row{21, 2417, 2337300, 401};
        QTest::newRow("sashts_data.zip") << Row{340, 70271, 1629290580, 1462};
        QTest::newRow("ht2009_20sec.gexf.gz") << Row{113, 23838, 276760, 12663};
    }

    void realFiles()
    {
        REQUIRE_OTHER_DATA();
        QFETCH(std::vector<double>, expected);
        // The reference values leave the durations out.
        const std::string file = QTest::currentDataTag();
        const QString options = isOneOf(file, "calls.csv sashts_data.zip baboons_obs_data.txt.gz")
                                    ? "columns:duration=none"
                                    : "";
        const auto dataset = std::make_shared<const Dataset>(
            importContacts(realDataPath("other/") + file, optionsOf(options)));
        const Report summary = runOn("summary", dataset);
        QCOMPARE((std::vector{summary.fact("nodes").value, summary.fact("contacts").value,
                              summary.fact("duration").value,
                              runOn("reach", dataset).fact("pairs").value}),
                 expected);
    }
};

CONTACTSCOPE_TEST(TestImport);
#include "tst_import.moc"
