#include "core/import/importer.h"

#include "core/base/text.h"
#include "core/files/files.h"
#include "core/import/import_checks.h"
#include "core/import/import_options.h"
#include "core/import/layout/time_format_guess.h"
#include "core/import/roster.h"
#include "core/import/rows/assembly.h"

#include "core/import/rows/recording_clock.h"
#include "core/import/table_collector.h"
#include <filesystem>
#include <format>

namespace contactscope {
namespace {

/// An input, and how to go through its tables.
struct Input {
    std::string name;
    TableWalk walk;
    /// A pipe can be read only once.
    bool rereadable = true;
};

/// "ward.csv.gz" gives "ward".
std::string datasetName(std::filesystem::path path)
{
    path = (path.has_filename() ? path : path.parent_path()).filename();
    while (isOneOf(lowercase(path.extension().string()),
                   ".gz .bz2 .xz .zip .tar .tgz .csv .tsv .txt .dat .edges .xlsx .xlsm .gexf")) {
        path = path.stem();
    }
    return printable(path.string());
}

/// The options that all the times together call for.
ImportOptions optionsFromEvidence(const std::vector<TableRows>& tables,
                                  const ImportOptions& options)
{
    const TimeEvidence evidence = evidenceOf(tables);
    ImportOptions corrected = options;
    for (const TableRows& table : tables) {
        const TableLayout& layout = table.layout;
        TimeFormat used = layout.time.format;
        used.order = layout.date ? layout.date->format.order : used.order;
        const std::string example = std::format("{}:{}: found {}", printable(table.name),
                                                layout.firstLine, inQuotes(table.goodTime));
        const ImportOptions own =
            correctedOptions(evidence, used, layout.dialect.separator, options, example);
        corrected.dateOrder = corrected.dateOrder ? corrected.dateOrder : own.dateOrder;
        corrected.decimal = corrected.decimal ? corrected.decimal : own.decimal;
    }
    return corrected;
}

/// The clock, counted from the first contact.
Clock clockFrom(Duration firstContact, const Clock& ofFile)
{
    if (std::abs(toSeconds(ofFile.origin().time_since_epoch()) + toSeconds(firstContact)) > 9.2e9) {
        throw UsageError("time-zero: from " + ofFile.describe({})
                         + ", the file's times would lie centuries from today.");
    }
    return ofFile.from(firstContact);
}

/// " Each contact stands for 20 s."
std::string describeStep(const Assembly& parts, bool hasIntervals)
{
    const std::string step = describe(parts.recording.step);
    if (parts.recording.sampling == Sampling::Irregular) {
        return " The rows have no regular step.";
    }
    return hasIntervals ? " Intervals give a contact every " + step + "."
                        : " Each contact stands for " + step + ".";
}

/// Reads again where the whole of the input calls for other options than its start did.
CollectedTables readTables(const Input& input, const ImportOptions& options)
{
    CollectedTables read = collectTables(input.name, input.walk, options, input.rereadable);
    const ImportOptions corrected =
        optionsFromLabels(read.tables, optionsFromEvidence(read.tables, options));
    if (corrected != options) {
        if (!input.rereadable) {
            throw Question(
                printable(input.name)
                    + ": its later rows call for other options, and a pipe cannot be read twice.",
                {{Settings(corrected).changedTexts()}});
        }
        read = {};
        return readTables(input, corrected);
    }
    requireUsableRows(read.tables);
    settleMidnight(read.tables, options.midnight);
    return read;
}

/// What a reading gives. If it leaves another question open, its best answer is taken and added.
std::string outcomeOf(const Input& input, const ImportOptions& options, const Reading& reading,
                      const Progress& progress)
{
    try {
        return describeOutcome(input.name, readTables(input, reading.appliedTo(options)).tables,
                               progress);
    } catch (const Question& next) {
        const SettingTexts& answer = next.readings.front().options;
        if (reading.options.contains(answer.begin()->first)) {
            throw;
        }
        Reading answered = reading;
        answered.options.insert_range(answer);
        return outcomeOf(input, options, answered, progress) + ", if "
               + next.readings.front().flags() + " is right too";
    }
}

/// Tries each reading, so that the question says what they give and offers none that fails.
[[noreturn]] void askWithOutcomes(const Question& question, const Input& input,
                                  const ImportOptions& options, const Progress& progress)
{
    std::vector<Reading> working;
    std::exception_ptr firstFailure;
    for (Reading reading : question.readings) {
        try {
            reading.outcome = outcomeOf(input, options, reading, progress.cancelOnly());
            working.push_back(reading);
        } catch (const InputError&) {
            firstFailure = firstFailure ? firstFailure : std::current_exception();
        }
    }
    if (working.empty()) {
        std::rethrow_exception(firstFailure);
    }
    throw Question(question.doubt, working);
}

Dataset importTables(const Input& input, const ImportOptions& options, const Progress& progress)
{
    const std::string& name = input.name;
    CollectedTables read;
    try {
        read = readTables(input, options);
    } catch (const Question& question) {
        if (!input.rereadable) {
            throw;
        }
        askWithOutcomes(question, input, options, progress);
    }
    std::vector<TableRows>& tables = read.tables;
    settleRepeatedHours(tables);
    const std::optional<Clock> clock = clockOf(tables, options);

    Dataset dataset;
    dataset.remarks = read.notes;
    const TableLayout layout = tables.front().layout;
    addReadingWarnings(tables, dataset.remarks);
    Assembly parts = assemble(name, std::move(tables), options.resolution, progress.slice(0.8, 1));
    dataset.remarks.append_range(parts.notes);
    if (parts.moved > 0 && !options.resolution) {
        dataset.remarks.emplace_back(std::format(
            "{} moved onto a grid of {}, {}. To keep every time, give --resolution exact.",
            counted(parts.moved, "row was", "rows were"), describe(parts.recording.step),
            layout.hasIntervals() ? "a twentieth of the usual interval or less"
                                  : "so that clock noise does not decide who came first"));
    }
    for (const auto& roster : read.rosters) {
        applyRoster(*roster, parts.people);
    }
    if (const std::string& path = options.roster; !path.empty()) {
        const SmallTable table = readSmallTable(path, options.encoding, options.rosterTable);
        Roster roster = rosterFrom(table, parts.people);
        std::ranges::copy(options.rosterColumns | std::views::take(roster.attributeNames.size()),
                          roster.attributeNames.begin());
        dataset.rosterMismatch = applyRoster(roster, parts.people);
        dataset.origin.roster = table.file;
    }

    renameAttributes(parts.people, options.attributeNames);

    dataset.origin.name = datasetName(name);
    dataset.origin.reading = layout.reading + describeStep(parts, layout.hasIntervals());
    dataset.hasDates = layout.dated;
    dataset.origin.rows = std::move(parts.rows);
    dataset.naturalDirection = layout.oneWay ? Direction::OneWay : Direction::Mutual;
    const auto people = std::make_shared<const People>(std::move(parts.people));
    if (clock) {
        parts.recording.clock = clockFrom(parts.origin, *clock);
    }
    dataset.mutual = std::make_shared<const ContactNetwork>(people, parts.mutual, Direction::Mutual,
                                                            parts.recording);
    dataset.oneWay = std::make_shared<const ContactNetwork>(people, parts.asListed,
                                                            Direction::OneWay, parts.recording);
    addNetworkWarnings(*dataset.mutual, dataset.remarks);
    return dataset;
}

} // namespace

Dataset importContacts(const std::string& path, const ImportOptions& options,
                       const Progress& progress)
{
    std::vector<std::string> exported;
    if (filesAt(path, &exported).empty() && !exported.empty()) {
        throw InputError(
            printable(path)
            + ": it holds only files that Contactscope exported. Open one of them by itself.");
    }
    // A pipe can be read only once, so its checksum is taken on the way.
    std::string checksum;
    const auto walk = [&](const TableVisitor& visit) {
        forEachTable(path, progress.slice(0, 0.8), visit, isStream(path) ? &checksum : nullptr);
    };
    Dataset dataset = importTables({path, walk, !isStream(path)}, options, progress);
    if (!exported.empty()) {
        dataset.remarks.push_back(noteOnExports(exported.size()));
    }
    dataset.origin.sha256 = checksum;
    dataset.input = {path, options};
    dataset.origin.path =
        std::filesystem::absolute(std::filesystem::is_directory(path) ? path + "/" : path)
            .lexically_normal();

    return dataset;
}

Dataset importText(const std::string& name, const std::string& text, const ImportOptions& options,
                   const Progress& progress)
{
    const auto walk = [&](const TableVisitor& visit) {
        forEachTableIn(name, streamOf(text), progress, visit);
    };
    return importTables({name, walk}, options, progress);
}

} // namespace contactscope
