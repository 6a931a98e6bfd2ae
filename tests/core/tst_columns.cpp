#include "core/base/text.h"
#include "core/import/question.h"
#include "core/library/catalogue.h"
#include "core/project/migrations.h"
#include "tests/support/support.h"

#include "tests/support/command_line.h"
#include <filesystem>
#include <format>

using namespace contactscope;
using namespace contactscope::test;

/// A file is read unaided only if its layout is evident. Otherwise the question lists the right
/// reading.
class TestColumns : public QObject {
    Q_OBJECT

    using Columns = std::vector<std::vector<std::string>>;

    template <typename Call>
    static std::vector<Reading> offeredBy(const Call& open)
    {
        try {
            (void)open();
        } catch (const Question& question) {
            return question.readings;
        }
        return {};
    }

    static std::vector<Reading> offeredFor(const std::string& path)
    {
        return offeredBy([&] { return importContacts(path, {}); });
    }

    /// Times, and two columns of people.
    static Columns contactColumns(Random& random)
    {
        const std::size_t rows = 40 + random.below(400);
        const std::size_t people = 6 + random.below(rows / 4);
        const std::uint64_t firstLabel = std::array{0U, 1U, 1100U}.at(random.below(3));
        const std::uint64_t step = std::array{1U, 20U, 300U}.at(random.below(3));
        std::uint64_t time = std::array{0U, 31'220U, 1'600'000'000U}.at(random.below(3));
        const bool smallerFirst = random.below(2) == 0;
        Columns columns(3);
        for (std::size_t row = 0; row < rows; ++row) {
            time += step * random.below(3);
            std::uint64_t first = random.below(people);
            std::uint64_t second = (first + 1 + random.below(people - 1)) % people;
            if (smallerFirst && second < first) {
                std::swap(first, second);
            }
            columns[0].push_back(std::to_string(time));
            columns[1].push_back(std::to_string(firstLabel + first));
            columns[2].push_back(std::to_string(firstLabel + second));
        }
        return columns;
    }

    /// What files have besides: a constant, row numbers, weights, signal strengths, distances or
    /// places.
    static std::vector<std::string> padding(Random& random, std::size_t rows)
    {
        const std::uint64_t kind = random.below(7);
        std::vector<std::string> column;
        for (std::size_t row = 0; row < rows; ++row) {
            const std::array<std::string, 7> cells{
                "1",
                std::to_string(row + 1),
                std::to_string(1 + random.below(1 + random.below(9))),
                std::format("-{}", 40 + random.below(50)),
                std::format("{}.{}", random.below(3), random.below(100)),
                std::to_string(random.below(50)),
                std::format("room{}", random.below(4))};
            column.push_back(cells.at(kind));
        }
        return column;
    }

    static std::string textOf(const Columns& columns)
    {
        std::string text;
        for (std::size_t row = 0; row < columns[0].size(); ++row) {
            for (const auto& column : columns) {
                text += column[row] + (&column == &columns.back() ? "\n" : " ");
            }
        }
        return text;
    }

private slots:
    void permutedAndPaddedColumnsAreReadRightlyOrAskedAbout()
    {
        const std::uint64_t files = 600;
        std::uint64_t asked = 0;
        for (std::uint64_t seed = 0; seed < files; ++seed) {
            Random random(seed);
            Columns columns = contactColumns(random);
            const std::string right = contactsOf(*datasetOf(textOf(columns)), Direction::Mutual);
            for (std::uint64_t extra = random.below(4); extra > 0; --extra) {
                columns.push_back(padding(random, columns[0].size()));
            }
            random.shuffle(columns);
            const std::string text = textOf(columns);
            const auto isRight = [&](const Reading& reading) {
                const auto open = [&] { return importText("f", text, reading.appliedTo({})); };
                return offeredBy(open).empty() && contactsOf(open(), Direction::Mutual) == right;
            };
            const auto offered = offeredBy([&] { return importText("f", text); });
            asked += offered.empty() ? 0 : 1;
            QVERIFY2(
                isRight({}) || std::ranges::any_of(offered, isRight),
                std::format("seed {}, {} readings:\n{}", seed, offered.size(), text.substr(0, 200))
                    .c_str());
        }
        QCOMPARE_LT(asked, files / 3); // Always asking would be no answer.
    }

    void everySuggestedOptionWorks()
    {
        std::size_t tried = 0;
        for (const auto& file : std::filesystem::directory_iterator(fixturePath("reading"))) {
            std::vector<Reading> offered;
            (void)errorOf([&] { return offered = offeredFor(file.path()); });
            for (const Reading& reading : offered) {
                if (!reading.outcome.contains(", if --")) {
                    ++tried;
                    const Dataset dataset = importContacts(file.path(), reading.appliedTo({}));
                    VERIFY_CONTAINS(reading.outcome,
                                    counted(dataset.mutual->personCount(), "person", "people"));
                }
            }
        }
        QCOMPARE_GT(tried, 10U);
    }

    void theLikeliestReadingComesFirst()
    {
        for (const auto& [file, flags] :
             {std::pair{"columns_weights_not_times.txt", "--columns t=3,i=1,j=2"},
              {"columns_two_part_ids.csv", "i=1+2,j=3+4"},
              {"people_scan_markers.csv", "-1,-2"},
              {"people_two_numberings.csv", "--numbering separate"}}) {
            VERIFY_CONTAINS(offeredFor(fixturePath("reading/") + file).at(0).flags(), flags);
        }
    }

    void aLabelIsNoTime()
    {
        VERIFY_CONTAINS(errorOf([] {
                            return importText(
                                "f", "source,target,id,weight\na,b,0,3\na,c,1,9\nb,c,5,4\n");
                        }),
                        "no column is named as a time");
    }

    void rowsThatAConditionLeavesOutAreCounted()
    {
        const DatasetPtr dataset = datasetOfTable(
            "t,i,j,distance\n0,a,b,1.5\n20,a,c,2\n40,b,c,0.4\n", {{"keep-rows", "distance<2"}});
        VERIFY_CONTAINS(notesOf(*dataset), "3 rows read: 2 kept, 1 left out; filtered: 1 (line 3)");
        VERIFY_CONTAINS(
            errorOf([] { return datasetOfTable("t,i,j\n0,a,b\n", {{"keep-rows", "rssi>0"}}); }),
            "there is no column \"rssi\"");
    }

    void konectsMinusOneRemovesAnEdge()
    {
        QCOMPARE(contactsOf(importContacts(fixturePath("reading/konect_removals.txt"), {})),
                 "0 1 2; 20 1 2; 20 2 3; 40 2 3; 60 3 4");
    }

    void aDoubtfulDayFollowsTheOthers()
    {
        const ScratchFolder folder;
        folder.write("days/1.txt", "1 2 3\n");
        std::string rows;
        for (int row = 0; row < 40; ++row) {
            rows += std::format("{} {} {}\n", 1 + row % 5, 1 + (row + 1) % 5, 100 + 20 * row);
        }
        folder.write("days/2.txt", rows);
        const Dataset dataset = importContacts(folder.path("days"), {});
        QCOMPARE(dataset.origin.rows.kept(), 41U);
        QCOMPARE(dataset.mutual->span(), 877s);

        // A pipe has no second pass, so it asks.
        const Finished piped =
            shell(folder, "tar c days/1.txt days/2.txt | contactscope-cli summary /dev/stdin");
        QCOMPARE(piped.status, 1);
        VERIFY_CONTAINS(piped.err, "--columns");
    }

    void aProjectOfVersion1AnswersAsThatVersionDid()
    {
        const InputSpec input{fixturePath("reading/people_scan_markers.csv")};
        const DatasetPtr dataset = openAsVersion1(input, {});
        QVERIFY(std::ranges::contains(dataset->mutual->people().labels, "-1"));
        VERIFY_CONTAINS(notesOf(*dataset), "read with --missing none");
    }

    void realFilesThatWereMisread()
    {
        REQUIRE_OTHER_DATA();
        const std::string haggle = realDataPath("more/contacts.Exp3.dat.gz");
        const std::vector<Reading> offered = offeredFor(haggle);
        const Dataset dataset =
            importContacts(haggle, offered.empty() ? ImportOptions{} : offered[0].appliedTo({}));
        QCOMPARE(dataset.mutual->personCount(), 264U);
        QVERIFY(closeTo(toSeconds(dataset.mutual->span()), 255'174, 1e-3));
        VERIFY_CONTAINS(errorOf([] {
                            return importContacts(
                                realDataPath("more/HighSchool2013_contactdiaries_network.csv.gz"),
                                {});
                        }),
                        "looks like a weight");
    }
};

CONTACTSCOPE_TEST(TestColumns);
#include "tst_columns.moc"
