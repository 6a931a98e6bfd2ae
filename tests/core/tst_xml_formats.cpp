#include "core/io/files.h"
#include "core/io/gexf.h"
#include "core/io/workbook.h"
#include "tests/support/archives.h"
#include "tests/support/support.h"

#include <fmt/format.h>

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
        VERIFY_CONTAINS(dataset.notes({}).at(0), "missing field: 1 (line 6)");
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
                fmt::format("<edge source='Zoë &amp; co&#38;' target='李&lt;😀' x:type='directed' "
                            "timestamp='{}'/><!-- é -->\r\n",
                            time);
            expected += fmt::format("{0},{0},Zoë & co&,李<😀\n", time);
        }
        QVERIFY(rowsOf(graphOf(edges)) == expected);
        QVERIFY(!readGexf("g.gexf", streamOf(graphOf(edges))).oneWay);
    }

    void gexfIsReadInItsDeclaredEncoding()
    {
        const std::string graph = graphOf("<edge source='Zo\xeb' target='\x8a' timestamp='1'/>");
        QCOMPARE(rowsOf("<?xml version='1.0' encoding='windows-1252'?>" + graph), "1,1,Zoë,Š\n");
        for (const char* head : {"", "<?xml version='1.0' encoding='US-ASCII'?>",
                                 "<?xml version='1.0' encoding='none-such'?>"}) {
            VERIFY_CONTAINS(errorOf([&] { return rowsOf(head + graph); }), "g.gexf:1: ");
        }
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
        const std::string blanks(11'000'000, ' ');
        QCOMPARE(rowsOf(graphOf("<!--" + blanks + "--><edge source='1' target='2' timestamps='[5,"
                                + blanks + "6]'/>")),
                 "5,5,1,2\n6,6,1,2\n");
    }

    void gexfCannotNameOtherFiles()
    {
        const std::string other = m_folder.write("other.dtd", "<!ENTITY name 'leak'>");
        const std::string graph = graphOf("<edge source='&name;' target='b' timestamp='1'/>");
        for (const std::string& type : {fmt::format("[<!ENTITY name SYSTEM '{}'>]", other),
                                        fmt::format("[<!ENTITY % all SYSTEM '{}'> %all;]", other),
                                        std::string("[<!ENTITY name 'a'>]")}) {
            VERIFY_CONTAINS(errorOf([&] { return rowsOf("<!DOCTYPE gexf " + type + ">" + graph); }),
                            "entities may not be declared");
        }
        VERIFY_CONTAINS(
            errorOf([&] { return rowsOf("<!DOCTYPE gexf SYSTEM '" + other + "'>" + graph); }),
            "'name' not defined");
    }
};

CONTACTSCOPE_TEST(TestXmlFormats);
#include "tst_xml_formats.moc"
