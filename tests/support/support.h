#pragma once

#include "core/analyses/registry.h"
#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/import/importer.h"

#include <QTemporaryDir>
#include <QTest>

#include "core/base/estimate.h"
#include <string>
#include <vector>

namespace contactscope::test {

using namespace std::chrono_literals;

/// Runs one test class. Each tst_*.cpp adds its own with CONTACTSCOPE_TEST, and all of a folder
/// share one executable, because linking is what takes the time.
bool addTest(const char* file, QObject* (*make)());
int runTests(int argc, char** argv);

#define CONTACTSCOPE_TEST(Class)                                                                   \
    [[maybe_unused]] const bool added##Class =                                                     \
        contactscope::test::addTest(__FILE__, []() -> QObject* { return new (Class); })

/// Real data is not shipped. Without it a test skips, except in CI, where it fails.
#define REQUIRE_DATA(present, need)                                                                \
    do {                                                                                           \
        if (!(present)) {                                                                          \
            QVERIFY2(qEnvironmentVariableIsEmpty("CI"), need);                                     \
            QSKIP(need);                                                                           \
        }                                                                                          \
    } while (false)
#define REQUIRE_PAPER_DATA()                                                                       \
    REQUIRE_DATA(contactscope::test::hasPaperData(), "Needs: contactscope-cli datasets --get "     \
                                                     "paper")
#define REQUIRE_OTHER_DATA()                                                                       \
    REQUIRE_DATA(contactscope::test::hasOtherData(),                                               \
                 "Needs files of other origins: see docs/development.md")

#ifdef CONTACTSCOPE_SANITIZED
#define SKIP_UNDER_SANITIZERS() QSKIP("A sanitizer manages memory in its own way")
#else
#define SKIP_UNDER_SANITIZERS() (void)0
#endif

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const std::string shownText(std::string_view{text});                                       \
        QVERIFY2(shownText.contains(part), shownText.c_str());                                     \
    } while (false)

[[nodiscard]] bool hasPaperData();
[[nodiscard]] bool hasOtherData();
[[nodiscard]] std::string realDataPath(const std::string& name);
[[nodiscard]] std::string fixturePath(const std::string& name);

/// Opened once for all tests.
[[nodiscard]] DatasetPtr catalogueSet(const std::string& id);
/// From rows of "t i j".
[[nodiscard]] DatasetPtr datasetOf(const std::string& rows);
/// From a table with a header of its own.
[[nodiscard]] DatasetPtr datasetOfTable(const std::string& text, const SettingTexts& options = {});

/// "0 a b; 20 b c", as listed.
[[nodiscard]] std::string contactsOf(const Dataset& dataset,
                                     Direction direction = Direction::OneWay);

/// All that the user is told of how it was read, a note on each line.
[[nodiscard]] std::string notesOf(const Dataset& dataset);

[[nodiscard]] Report runOn(const std::string& analysis, const DatasetPtr& dataset,
                           const SettingTexts& settings = {},
                           std::optional<Direction> direction = {});
[[nodiscard]] Report runOnSelection(const std::string& analysis, const DatasetPtr& dataset,
                                    const SettingTexts& selection,
                                    const SettingTexts& settings = {});
[[nodiscard]] std::vector<double> columnOf(const Report& report, const std::string& table,
                                           const std::string& column);
[[nodiscard]] std::vector<std::string> textsOf(const Column& column);
[[nodiscard]] bool closeTo(double value, double expected, double relative = 1e-9);
[[nodiscard]] inline bool covers(const Estimate& estimate, double value)
{
    return estimate.low <= value && value <= estimate.high;
}

/// Three people, whose labels look like a number, a formula and markup.
[[nodiscard]] DatasetPtr wardWithOddLabels();

/// A chain of five people, with one long wait.
inline constexpr auto smallRows = "0 a b\n20 b c\n60 c d\n4000 d e\n";

/// What a call throws, or "no error".
template <typename Error = InputError, typename Call>
[[nodiscard]] std::string errorOf(const Call& call)
{
    try {
        (void)call();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

/// Rows of "t i j" with crowded timestamps, uneven gaps and running conversations.
[[nodiscard]] std::string randomRows(Random& random, std::size_t people, std::size_t rows);

/// Encounters over a few days, among people of up to three teams.
[[nodiscard]] DatasetPtr randomTeams(std::uint64_t seed);

/// Small seeded networks in both directions, for comparison with brute force.
[[nodiscard]] std::vector<NetworkPtr> smallNetworks(std::size_t count);

class ScratchFolder {
public:
    [[nodiscard]] std::string path(const std::string& name = {}) const;
    /// Returns the path.
    std::string write(const std::string& name, const std::string& bytes) const;

private:
    QTemporaryDir m_folder;
};

} // namespace contactscope::test
