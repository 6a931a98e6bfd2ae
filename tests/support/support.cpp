#include "tests/support/support.h"

#include "core/base/text.h"
#include "core/files/files.h"
#include "core/library/catalogue.h"
#include "core/report/contact_list.h"

#include <filesystem>
#include <format>

namespace contactscope::test {
namespace {

std::map<std::string, QObject* (*)()>& testClasses()
{
    static std::map<std::string, QObject* (*)()> classes;
    return classes;
}

} // namespace

bool addTest(const char* file, QObject* (*make)())
{
    return testClasses().emplace(std::filesystem::path(file).stem(), make).second;
}

int runTests(int argc, char** argv)
{
    const auto found = argc > 1 ? testClasses().find(argv[1]) : testClasses().end();
    if (found == testClasses().end()) {
        qCritical("Give a test file's name first, such as %s.",
                  testClasses().begin()->first.c_str());
        return 2;
    }
    if (qEnvironmentVariableIsEmpty("CONTACTSCOPE_DATA")) {
        qputenv("CONTACTSCOPE_DATA", userDataFolder().c_str());
    }
    // Tests read the user's downloads, but must change neither them nor the user's settings.
    const QTemporaryDir home;
    qputenv("XDG_CONFIG_HOME", home.filePath("config").toUtf8());
    qputenv("XDG_DATA_HOME", home.filePath("data").toUtf8());
    const std::unique_ptr<QObject> test(found->second());
    return QTest::qExec(test.get(), argc - 1, argv + 1);
}

bool hasPaperData()
{
    return std::ranges::all_of(catalogue(), [](const CatalogueEntry& entry) {
        return entry.published.empty() || locate(entry.contacts);
    });
}

bool hasOtherData()
{
    return hasPaperData() && std::filesystem::exists(realDataPath("other"));
}

std::string realDataPath(const std::string& name)
{
    return qEnvironmentVariable("CONTACTSCOPE_DATA").toStdString() + "/" + name;
}

std::string fixturePath(const std::string& name)
{
    return qEnvironmentVariable("CONTACTSCOPE_FIXTURES", "tests/fixtures").toStdString() + "/"
           + name;
}

DatasetPtr catalogueSet(const std::string& id)
{
    static std::map<std::string, DatasetPtr> opened;
    DatasetPtr& dataset = opened[id];
    return dataset = dataset ? dataset : openDataset({id});
}

DatasetPtr datasetOf(const std::string& rows)
{
    return std::make_shared<const Dataset>(importText("test", "t i j\n" + rows));
}

std::string contactsOf(const Dataset& dataset, Direction direction)
{
    const ContactNetwork& network = *dataset.network(direction);
    std::string text =
        join(split(contactListText(network.contacts(), network.people(), {}), '\n'), "; ");
    std::ranges::replace(text, '\t', ' ');
    return text;
}

DatasetPtr datasetOfTable(const std::string& text, const SettingTexts& options)
{
    return std::make_shared<const Dataset>(
        importText("test", text, parseSettings<ImportOptions>(options)));
}

std::string notesOf(const Dataset& dataset)
{
    return join(dataset.notes({}) | std::views::transform(&Note::inFull)
                    | std::ranges::to<std::vector>(),
                "\n");
}

Report runOn(const std::string& analysis, const DatasetPtr& dataset, const SettingTexts& settings,
             std::optional<Direction> direction)
{
    const Analysis& named = analysisNamed(analysis);
    return named.run({{dataset}, direction, named.defaults.with(settings)});
}

Report runOnSelection(const std::string& analysis, const DatasetPtr& dataset,
                      const SettingTexts& selection, const SettingTexts& settings)
{
    const Analysis& named = analysisNamed(analysis);
    return named.run({{dataset},
                      {},
                      named.defaults.with(settings),
                      parseSettings<SelectionSettings>(selection)});
}

std::vector<double> columnOf(const Report& report, const std::string& table,
                             const std::string& column)
{
    return *report.table(table)[column].numbers;
}

std::vector<std::string> textsOf(const Column& column)
{
    return tabulateText(column.size(), [&](auto row) { return column.textAt(row); });
}

bool closeTo(double value, double expected, double relative)
{
    const bool close = std::abs(value - expected) <= relative * std::abs(expected);
    if (!close) {
        qWarning("%.17g is not close to %.17g", value, expected);
    }
    return close;
}

std::string randomRows(Random& random, std::size_t people, std::size_t rows)
{
    std::string text;
    for (std::size_t row = 0; row < rows;) {
        const std::uint64_t first = random.below(people);
        const std::uint64_t second = (first + 1 + random.below(people - 1)) % people;
        std::uint64_t time = 10 * random.below(1 + rows / 3) + (random.below(5) == 0 ? 70 : 0);
        do {
            text += std::format("{} {} {}\n", time += 10, first, second);
        } while (++row < rows && random.below(3) == 0);
    }
    return text;
}

DatasetPtr randomTeams(std::uint64_t seed)
{
    Random random(seed);
    const std::size_t people = 3 + random.below(8);
    std::string text = "t,i,j,team_i,team_j\n";
    for (std::size_t encounters = 2 + random.below(30); encounters > 0; --encounters) {
        const std::size_t first = random.below(people);
        const std::size_t second = (first + 1 + random.below(people - 1)) % people;
        // Around midnights, so that some encounters span two days.
        const std::size_t start = 86'400 * (1 + random.below(3)) - 200 + 20 * random.below(20);
        for (std::size_t step = 0, steps = 1 + random.below(6); step < steps; ++step) {
            text += std::format("{},p{},p{},T{},T{}\n", start + 20 * step, first, second, first % 3,
                                second % 3);
        }
    }
    return datasetOfTable(text, {{"time-zero", "2024-01-01 00:00"}, {"resolution", "20s"}});
}

std::vector<NetworkPtr> smallNetworks(std::size_t count)
{
    std::vector<NetworkPtr> networks;
    for (std::size_t seed = 0; seed < count; ++seed) {
        Random random(seed);
        const std::size_t people = 2 + random.below(9);
        const DatasetPtr dataset = datasetOf(randomRows(random, people, 1 + random.below(30)));
        networks.insert(networks.end(), {dataset->mutual, dataset->oneWay});
    }
    return networks;
}

std::string ScratchFolder::path(const std::string& name) const
{
    return m_folder.path().toStdString() + (name.empty() ? "" : "/" + name);
}

std::string ScratchFolder::write(const std::string& name, const std::string& bytes) const
{
    makeFolder(std::filesystem::path(path(name)).parent_path());
    writeFile(path(name), bytes);
    return path(name);
}

DatasetPtr wardWithOddLabels()
{
    return datasetOfTable(
        "t,i,j,label_i,label_j,age_i,age_j\n0,007,=b<,N,P,30,60\n20,007,=b<,N,P,30,60\n"
        "40,=b<,c,P,P,60,15\n60,=b<,c,P,P,60,15\n4000,007,c,N,P,30,15\n",
        {{"resolution", "20s"}});
}

} // namespace contactscope::test
