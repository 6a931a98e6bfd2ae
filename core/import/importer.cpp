#include "core/import/importer.h"

#include "core/base/text.h"
#include "core/files/files.h"
#include "core/import/formats/table_source.h"
#include "core/import/import_checks.h"
#include "core/import/import_options.h"
#include "core/import/layout/time_format_guess.h"
#include "core/import/roster.h"
#include "core/import/rows/assembly.h"

#include "core/files/export_record.h"
#include "core/import/rows/recording_clock.h"
#include <filesystem>
#include <format>
#include <set>

namespace contactscope {
namespace {

using TableWalk = std::function<void(const TableVisitor&)>;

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

Note noteOnExports(std::size_t files)
{
    return {
        std::format("Passed over: {} that Contactscope exported. To read one, open it by itself.",
                    counted(files, "file"))};
}

/// Reads the tables of one input, and decides which of them make up the dataset.
class TableCollector {
public:
    TableCollector(std::string name, const ImportOptions& options)
        : m_name(std::move(name)), m_options(options)
    {
    }

    void add(const TableSource& source)
    {
        if (source.name.ends_with(exportRecordName)) { // In an archive of a folder with results.
            const std::filesystem::path folder = std::filesystem::path(source.name).parent_path();
            for (const auto& file :
                 ExportRecord::fromText(readAll(source.name, source.bytes)).files) {
                m_exported.insert(folder / file.first);
            }
            return;
        }
        if (isExported(source.name)) {
            return;
        }
        if (!matchesTableOption(source.name, m_options)) {
            m_unwanted.push_back(printable(source.name));
            return;
        }
        if (source.hidden && m_options.table.empty()) {
            m_hidden.push_back(printable(source.name));
            return;
        }
        if (source.foreign) {
            m_skipped.push_back({source.name,
                                 std::make_exception_ptr(NotAContactTable(
                                     printable(source.name) + ": " + *source.foreign)),
                                 false});
            return;
        }
        if (source.people) {
            rosters.push_back(source.people);
        }
        std::optional<TextStream> text;
        std::optional<TableLayout> layout;
        try {
            text.emplace(source.bytes, source.options(m_options).encoding);
            layout = layOut(source, text->head());
        } catch (const TextFault& fault) {
            try {
                fault.rethrowIn(source.name);
            } catch (const InputError&) {
                m_skipped.push_back({source.name, std::current_exception(), true});
            }
        } catch (const NotAContactTable&) {
            m_skipped.push_back({source.name, std::current_exception(), false});
        } catch (const AmbiguousInput&) {
            if (!isNamedAsDocument(source.name)) {
                throw;
            }
            m_skipped.push_back({source.name, std::current_exception(), false});
        }
        if (layout) {
            tables.push_back(readRows(source.name, *text, *layout, m_rows));
            m_rows += tables.back().account.read;
        }
    }

    /// Leaves only the contact tables, and names the rest in a warning.
    void settle()
    {
        std::erase_if(tables, [&](const TableRows& table) { return isExported(table.name); });
        std::erase_if(m_skipped, [&](const Skipped& skipped) { return isExported(skipped.name); });
        if (!m_exported.empty() && m_options.table.empty()) {
            notes.push_back(noteOnExports(m_exported.size()));
        }
        if (tables.empty()) {
            reportNoTable();
        }
        dropSideTables();
        std::vector<std::string> names;
        for (const Skipped& skipped : m_skipped) {
            // A broken file of the same kind as the others is a missing day, not a by-product.
            if (skipped.unreadable && !isNamedAsDocument(skipped.name)
                && sameExtension(skipped.name, tables[0].name)) {
                std::rethrow_exception(skipped.error);
            }
            names.push_back(printable(skipped.name));
        }
        if (!names.empty()) {
            notes.emplace_back(
                "Passed over, because no contacts were found in them: " + listOf(names) + ".");
        }
        if (!m_hidden.empty()) {
            notes.emplace_back("Passed over, because the workbook hides them: " + listOf(m_hidden)
                               + ". To read one, name it with --table.");
        }
        for (const TableRows& table : tables) {
            const TableLayout& first = tables[0].layout;
            if (table.layout.dated != first.dated || table.layout.oneWay != first.oneWay) {
                throw AmbiguousInput(std::format(
                    "{} and {} hold different kinds of contact or time. Choose one with --table.",
                    printable(tables[0].name), printable(table.name)));
            }
        }
    }

    std::vector<TableRows> tables;
    std::vector<std::shared_ptr<const Roster>> rosters;
    std::vector<Note> notes;

private:
    struct Skipped {
        std::string name;
        std::exception_ptr error;
        bool unreadable;
    };

    [[nodiscard]] bool isExported(const std::string& name) const
    {
        return m_options.table.empty() && m_exported.contains(name);
    }

    static std::string listOf(std::vector<std::string> names)
    {
        if (names.size() > 8) {
            names[7] = std::format("and {} more", names.size() - 7);
            names.resize(8);
        }
        return join(names, ", ");
    }

    static bool sameExtension(const std::filesystem::path& left, const std::filesystem::path& right)
    {
        return left.extension() == right.extension();
    }

    [[nodiscard]] TableLayout layOut(const TableSource& source, std::string_view head) const
    {
        ImportOptions options = source.options(m_options);
        // Daily files share their columns. One short day must not be guessed at on its own.
        const auto model = std::ranges::max_element(tables, {}, [](const TableRows& table) {
            return std::pair{table.layout.peopleOverlap, table.account.read};
        });
        const bool follows = model != tables.end() && model->layout.peopleOverlap;
        const TableSample sample = sampleTable(head, options);
        if (follows && options.columns.empty() && sample.header.empty()
            && sample.columns.size() == model->layout.width && !isNamedAsDocument(source.name)) {
            options.columns = model->layout.columnRoles();
        }
        TableLayout layout = layOutTable(source.name, sample, options);
        layout.oneWay |= source.oneWay;
        return layout;
    }

    /// A list of people can pass for contacts ("600 PC F"), but nobody is in both its columns.
    void dropSideTables()
    {
        const auto merit = [](const TableRows& table) {
            return std::tuple{!isNamedAsDocument(table.name), table.layout.peopleOverlap,
                              table.account.kept()};
        };
        const TableRows& main = *std::ranges::max_element(tables, {}, merit);
        const std::string mainName = main.name;
        const TableLayout layout = main.layout;
        std::erase_if(tables, [&](const TableRows& table) {
            const TableLayout& own = table.layout;
            const bool alike = own.header == layout.header
                               && own.wholeNumberLabels == layout.wholeNumberLabels
                               && own.width == layout.width;
            const bool side = isNamedAsDocument(table.name)
                              || !(own.peopleOverlap || alike || knownNameCount(own.header) >= 3);
            if (side && table.name != mainName) {
                m_skipped.push_back({table.name, nullptr, false});
                return true;
            }
            return false;
        });
    }

    [[noreturn]] void reportNoTable() const
    {
        if (!m_hidden.empty()) {
            throw AmbiguousInput(std::format("{}: no contacts were found in its visible sheets. To "
                                             "read a hidden one, name it with --table: {}.",
                                             printable(m_name), listOf(m_hidden)));
        }
        if (!m_skipped.empty()) {
            const auto likeliest =
                std::ranges::min_element(m_skipped, {}, [](const Skipped& skipped) {
                    return isNamedAsDocument(skipped.name);
                });
            std::rethrow_exception(likeliest->error);
        }
        if (!m_unwanted.empty()) {
            throw AmbiguousInput(std::format("{}: no table matches {}. It holds {}.",
                                             printable(m_name), inQuotes(m_options.table),
                                             listOf(m_unwanted)));
        }
        throw InputError(printable(m_name) + ": it is empty.");
    }

    std::string m_name;
    const ImportOptions& m_options;
    std::set<std::string> m_exported;
    std::vector<Skipped> m_skipped;
    std::vector<std::string> m_unwanted;
    std::vector<std::string> m_hidden;
    std::uint64_t m_rows = 0;
};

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

Dataset importTables(const std::string& name, const TableWalk& walk, const ImportOptions& options,
                     const Progress& progress)
{
    TableCollector collector(name, options);
    walk([&](const TableSource& source) { collector.add(source); });
    collector.settle();
    std::vector<TableRows>& tables = collector.tables;
    if (const ImportOptions corrected = optionsFromEvidence(tables, options);
        corrected != options) {
        tables.clear();
        return importTables(name, walk, corrected, progress);
    }
    requireUsableRows(tables);
    settleMidnight(tables, options.midnight);

    settleRepeatedHours(tables);
    const std::optional<Clock> clock = clockOf(tables, options);

    Dataset dataset;
    dataset.remarks = collector.notes;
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
    for (const auto& roster : collector.rosters) {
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
    Dataset dataset = importTables(path, walk, options, progress);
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
    return importTables(name, walk, options, progress);
}

} // namespace contactscope
