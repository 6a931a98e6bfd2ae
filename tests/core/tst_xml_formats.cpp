#include "core/files/files.h"
#include "core/import/formats/gexf.h"
#include "core/import/formats/workbook.h"
#include "core/import/roster.h"
#include "tests/support/archives.h"
#include "tests/support/support.h"

#include <QStringEncoder>

#include <format>

using namespace contactscope;
using namespace contactscope::test;

class TestXmlFormats : public QObject {
    Q_OBJECT

    ScratchFolder m_folder;

    /// The rows of a GEXF file, without their header.
    static std::string rowsOf(const std::string& gexf)
    {
        const std::string csv = readAll("", readGexf("g.gexf", streamOf(gexf)).bytes);
        return csv.substr(csv.find('\n') + 1);
    }

    static std::string graphOf(const std::string& edges)
    {
        return "<gexf><graph><edges>" + edges + "</edges></graph></gexf>";
    }

    static std::string sheetOf(const std::string& rows, const Progress& progress = {})
    {
        return readWorkbook("w.xlsx", workbookWith(rows), progress).at(0).csv;
    }

private slots:
    void readsAWorkbook()
    {
        const std::string bytes = workbookWith(readFile(fixturePath("formats/sheet-rows.xml")));
        const Dataset dataset = importContacts(m_folder.write("ward.xlsx", bytes), {});
        QCOMPARE(contactsOf(dataset), "0 007 7; 20 7 \"a, b\"");
        VERIFY_CONTAINS(notesOf(dataset), "missing field: 1 (line 6)");
        VERIFY_CONTAINS(
            errorOf([&] { return importText("cut.xlsx", bytes.substr(0, bytes.size() / 2), {}); }),
            "cut.xlsx: the archive is damaged");
    }

    void aCellIsItsRunsOfTextAlone()
    {
        QCOMPARE(sheetOf(R"(<row><c t="inlineStr"><is> <r><rPr><b/></rPr><t>R&amp;D</t></r>)"
                         R"(<r><t> </t></r><r><t><![CDATA[<1>]]></t></r><rPh><t>guide</t></rPh>)"
                         R"(</is></c><c/><c t="str"><f>A1</f><v>李</v></c></row>)"),
                 "R&D <1>,,李");
    }

    void excelsEscapesAreDecodedOnce()
    {
        QCOMPARE(
            sheetOf(
                R"(<row><c t="str"><v>a_x000D_b _x005F_x0041_ _xD83D__xDE00_ _x1_</v></c></row>)"),
            "\"a\rb _x0041_ 😀 _x1_\"");
    }

    void refusesADamagedSheet()
    {
        for (const auto& [rows, cause] :
             {std::pair{"<row><c><v>1</v></row>", "xl/sheet1.xml: "},
              {R"(<row><c r="B1"/><c r="A1"/></row>)", "out of order"},
              {R"(<row><c t="s"><v>4</v></c></row>)", "a text that is missing"},
              {"<row><c><v>1</v><row/></c></row>", "a row inside a cell"}}) {
            VERIFY_CONTAINS(errorOf([&] { return sheetOf(rows); }), cause);
        }
    }

    void aWorkbookCanBeCancelledUntilItsLastRow()
    {
        std::string rows;
        for (int row = 0; row < 20'000; ++row) {
            rows += "<row><c><v>1</v></c></row>";
        }
        int checkpoints = 0;
        (void)sheetOf(rows, Progress([&](double) { return ++checkpoints > 0; }));
        // The fault lies at the end, so it is met only if the cancellation goes unnoticed.
        QVERIFY_THROWS_EXCEPTION(Cancelled, (void)sheetOf(rows + "<row>", Progress([&](double) {
                                                              return --checkpoints > 10;
                                                          })));
    }

    void anEdgesOwnTimesCountOnlyWithoutSpells()
    {
        QCOMPARE(rowsOf(graphOf("<edge source='a' target='b' timestamps='[1, 2]'/>"
                                "<edge source='a' target='c' timestamps='[3, 4]'><spell/>"
                                "<spell start='5' end='6'/><slice intervals='[7, 8]; [9, 10]'/>"
                                "</edge><edge source='a' target='d'/>"
                                "<edge source='a' target='e' start='1' end='2'><spell/></edge>")),
                 "1,1,a,b\n2,2,a,b\n5,6,a,c\n7,8,a,c\n9,10,a,c\n,,a,d\n1,2,a,e\n");
    }

    void gexfLabelsKeepEveryCharacter()
    {
        // Long enough that the reader's blocks end inside every kind of token and character.
        std::string edges;
        std::string expected;
        for (int time = 0; time < 20'000; ++time) {
            edges +=
                std::format("<edge source='Zoë &amp; co&#38;' target='李&lt;😀' x:type='directed' "
                            "timestamp='{}'/><!-- é -->\r\n",
                            time);
            expected += std::format("{0},{0},Zoë & co&,李<😀\n", time);
        }
        QVERIFY(rowsOf(graphOf(edges)) == expected);
        QVERIFY(!readGexf("g.gexf", streamOf(graphOf(edges))).oneWay);
    }

    void gexfIsReadInItsDeclaredEncoding()
    {
        const std::string graph = graphOf("<edge source='Zo\xeb' target='\x8a' timestamp='1'/>");
        QCOMPARE(rowsOf("<?xml version='1.0' encoding='windows-1252'?>" + graph), "1,1,Zoë,Š\n");
        for (const char* head : {"", "<?xml version='1.0' encoding='EUC-JP'?>"}) {
            VERIFY_CONTAINS(errorOf([&] { return rowsOf(head + graph); }), "not in the encoding");
        }
        VERIFY_CONTAINS(
            errorOf([&] { return rowsOf("<?xml version='1.0' encoding='none-such'?>" + graph); }),
            "none-such");
        QCOMPARE(rowsOf("<?xml version='1.0' encoding='Shift_JIS'?>"
                        + graphOf("<edge source='~' target='\x87\x40' timestamp='1'/>")),
                 "1,1,~,①\n");
        QCOMPARE(rowsOf("\ufeff<?xml version='1.0' encoding='ISO-8859-1'?>"
                        + graphOf("<edge source='Zoë' target='b' timestamp='1'/>")),
                 "1,1,Zoë,b\n");
    }

    void aFileIsKnownByItsNameToo()
    {
        const std::string graph = graphOf("<edge source='Zoë' target='b' timestamp='1'/>");
        QStringEncoder wide(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        for (const std::string& bytes :
             {QByteArray(wide(QString::fromStdString(graph))).toStdString(),
              "<!--" + std::string(6000, ' ') + "-->" + graph, std::string("t,i,j\n1,Zoë,b\n")}) {
            const std::string path =
                m_folder.write("g.GEXF.gz", packed({{"g", bytes}}, "raw", "gzip"));
            QCOMPARE(contactsOf(importContacts(path, {})), "0 Zoë b");
        }
        const std::string book = workbookWith(readFile(fixturePath("formats/sheet-rows.xml")));
        QCOMPARE(contactsOf(importContacts(
                     m_folder.write("w.xlsx.gz", packed({{"w", book}}, "raw", "gzip")), {})),
                 "0 007 7; 20 7 \"a, b\"");
    }

    void gexfTimesAreInTheGraphsZone()
    {
        const auto rowsIn = [](const std::string& zone, const std::string& times) {
            return rowsOf("<gexf><graph timezone='" + zone + "'><edge source='a' target='b' "
                          + times + "/></graph></gexf>");
        };
        const std::string overSummerTime =
            "start='2024-03-31T01:59:40' end='2024-03-31T03:00:00.5'";
        QCOMPARE(rowsIn("Europe/Paris", overSummerTime),
                 "2024-03-31T01:59:40+01:00,2024-03-31T03:00:00.5+02:00,a,b\n");
        QCOMPARE(rowsIn("America/St_Johns", "start='2024-01-01T09:00' end='2024-01-01T13:00:00Z'"),
                 "2024-01-01T09:00-03:30,2024-01-01T13:00:00Z,a,b\n");
        for (const auto& [zone, offset] : {std::pair{"UTC", "+00:00"},
                                           {"Z", "+00:00"},
                                           {"CET", "+01:00"},
                                           {"GMT+02:00", "+02:00"},
                                           {"UTC+2", "+02:00"},
                                           {"-05:00", "-05:00"}}) {
            QCOMPARE(rowsIn(zone, "start='2024-01-01T09:00'"),
                     std::format("2024-01-01T09:00{},,a,b\n", offset));
        }
        QCOMPARE(rowsIn("Nowhere", "start='20' end='2024-01-01'"), "20,2024-01-01,a,b\n");
        VERIFY_CONTAINS(errorOf([&] { return rowsIn("Nowhere", overSummerTime); }), "Nowhere");
    }

    void aNodeWithNoValueHasTheAttributesDefault()
    {
        const TableSource table = readGexf(
            "g.gexf",
            streamOf("<gexf><graph><attributes class='node'><attribute id='0' "
                     "title='role'>\n<default> PAT </default>"
                     "<options>x</options></attribute></attributes><attributes "
                     "class='edge'><attribute id='1'><default>9</default></attribute></attributes>"
                     "<node id='a'><attvalue for='0' value='NUR'/></node><node id='b'/>"
                     "<edge source='a' target='b' timestamp='1'/></graph></gexf>"));
        QCOMPARE(table.people->values, (std::vector<std::vector<std::string>>{{"NUR"}, {"PAT"}}));
    }

    void gexfThatIsCutAnywhereIsRefused()
    {
        const std::string text = readFile(fixturePath("formats/spells.gexf"));
        for (std::size_t cut = 0; cut < text.find("</gexf>") + 7; ++cut) {
            VERIFY_CONTAINS(errorOf([&] { return rowsOf(text.substr(0, cut)); }), "cut short");
        }
    }

    void gexfMayHoldVeryLongValues()
    {
        // Past the ten million bytes that libxml2 allows by default.
        const std::string blanks(std::size_t{11} * 1000 * 1000, ' ');
        QCOMPARE(rowsOf(graphOf("<!--" + blanks + "--><edge source='1' target='2' timestamps='[5,"
                                + blanks + "6]'/>")),
                 "5,5,1,2\n6,6,1,2\n");
    }

    void gexfCannotNameOtherFiles()
    {
        const std::string other = m_folder.write("other.dtd", "<!ENTITY name 'leak'>");
        const std::string graph = graphOf("<edge source='&name;' target='b' timestamp='1'/>");
        for (const std::string& type : {std::format("[<!ENTITY name SYSTEM '{}'>]", other),
                                        std::format("[<!ENTITY % all SYSTEM '{}'> %all;]", other),
                                        std::string("[<!ENTITY name 'a'>]")}) {
            VERIFY_CONTAINS(
                errorOf([&] { return rowsOf(std::format("<!DOCTYPE gexf {}>{}", type, graph)); }),
                "declares XML entities");
        }
        VERIFY_CONTAINS(
            errorOf([&] { return rowsOf("<!DOCTYPE gexf SYSTEM '" + other + "'>" + graph); }),
            "'name' not defined");
    }
};

CONTACTSCOPE_TEST(TestXmlFormats);
#include "tst_xml_formats.moc"
