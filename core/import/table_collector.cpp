#include "core/import/table_collector.h"

#include "core/base/text.h"
#include "core/files/export_record.h"
#include <filesystem>
#include <format>
#include <set>

namespace contactscope {
namespace {

class TableCollector {
public:
    TableCollector(std::string name, const ImportOptions& options, std::optional<TableLayout> model)
        : m_name(std::move(name)), m_options(options), m_model(std::move(model))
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
            m_rosters.push_back(source.people);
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
        } catch (const ColumnQuestion&) {
            m_skipped.push_back(
                {source.name, std::current_exception(), false, !isNamedAsDocument(source.name)});
        } catch (const AmbiguousInput&) {
            if (!isNamedAsDocument(source.name)) {
                throw;
            }
            m_skipped.push_back({source.name, std::current_exception(), false});
        }
        if (layout) {
            m_tables.push_back(readRows(source.name, *text, *layout, m_rows));
            m_rows += m_tables.back().account.read;
            if (layout->sharing > 0 && !isNamedAsDocument(source.name)
                && m_tables.back().account.read > m_modelRows) {
                m_model = layout;
                m_modelRows = m_tables.back().account.read;
            }
        }
    }

    /// The largest table whose people are evident. Others of its shape follow it.
    [[nodiscard]] const std::optional<TableLayout>& model() const { return m_model; }

    /// Whether a table was in doubt that the model might have settled, had it come first.
    [[nodiscard]] bool needsSecondPass() const
    {
        return m_model && std::ranges::any_of(m_skipped, &Skipped::inDoubt);
    }

    void askAboutDoubt() const
    {
        if (const auto doubted = std::ranges::find_if(m_skipped, &Skipped::inDoubt);
            doubted != m_skipped.end()) {
            std::rethrow_exception(doubted->error);
        }
    }

    /// Leaves only the contact tables, and names the rest in a warning.
    CollectedTables settle()
    {
        std::erase_if(m_tables, [&](const TableRows& table) { return isExported(table.name); });
        std::erase_if(m_skipped, [&](const Skipped& skipped) { return isExported(skipped.name); });
        if (!m_exported.empty() && m_options.table.empty()) {
            m_notes.push_back(noteOnExports(m_exported.size()));
        }
        if (!m_model) {
            askAboutDoubt();
        }
        if (m_tables.empty()) {
            reportNoTable();
        }
        dropSideTables();
        std::vector<std::string> names;
        for (const Skipped& skipped : m_skipped) {
            // A broken file of the same kind as the others is a missing day, not a by-product.
            if (skipped.unreadable && !isNamedAsDocument(skipped.name)
                && sameExtension(skipped.name, m_tables[0].name)) {
                std::rethrow_exception(skipped.error);
            }
            names.push_back(printable(skipped.name));
        }
        if (!names.empty()) {
            m_notes.emplace_back(
                "Passed over, because no contacts were found in them: " + listOf(names) + ".");
        }
        if (!m_hidden.empty()) {
            m_notes.emplace_back("Passed over, because the workbook hides them: " + listOf(m_hidden)
                                 + ". To read one, name it with --table.");
        }
        for (const TableRows& table : m_tables) {
            const TableLayout& first = m_tables[0].layout;
            if (table.layout.dated != first.dated || table.layout.oneWay != first.oneWay) {
                throw AmbiguousInput(std::format(
                    "{} and {} hold different kinds of contact or time. Choose one with --table.",
                    printable(m_tables[0].name), printable(table.name)));
            }
        }
        return {std::move(m_tables), std::move(m_rosters), std::move(m_notes)};
    }

private:
    struct Skipped {
        std::string name;
        std::exception_ptr error;
        bool unreadable;
        /// It may hold contacts, but in which columns is not evident.
        bool inDoubt = false;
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

    /// Daily files share their columns, and one short day must not be judged on its own. But a
    /// longer table is no such day unless the same columns hold its people.
    [[nodiscard]] bool followsModel(const TableSample& sample) const
    {
        if (!m_model || sample.header != m_model->header || sample.width() != m_model->width) {
            return false;
        }
        if (!sample.header.empty() || sample.rows.size() < 30 || !m_model->joined.empty()) {
            return true;
        }
        const auto& sources = sample.columns[m_model->source].values;
        const auto& targets = sample.columns[m_model->target].values;
        const auto shared = std::ranges::count_if(
            sources, [&](const auto& label) { return targets.contains(label); });
        return 4 * static_cast<double>(shared)
               >= m_model->sharing * static_cast<double>(sources.size() + targets.size());
    }

    [[nodiscard]] TableLayout layOut(const TableSource& source, std::string_view head) const
    {
        ImportOptions options = source.options(m_options);
        const bool mayFollow =
            m_model && options.columns.empty() && !isNamedAsDocument(source.name);
        // A day that follows the others needs no closer look.
        TableSample sample =
            sampleTable(head, options, mayFollow ? SampleReach::FirstRows : SampleReach::Spread);
        if (mayFollow && !followsModel(sample)) {
            sample = sampleTable(head, options);
        }
        if (mayFollow && followsModel(sample)) {
            options.columns = m_model->roles;
        }
        TableLayout layout = layOutTable(source.name, std::move(sample), options);
        layout.oneWay |= source.oneWay;
        return layout;
    }

    /// A list of people can pass for contacts ("600 PC F"), but nobody is in both its columns.
    void dropSideTables()
    {
        const auto merit = [](const TableRows& table) {
            return std::tuple{!isNamedAsDocument(table.name), table.layout.sharing > 0,
                              table.account.kept()};
        };
        const TableRows& main = *std::ranges::max_element(m_tables, {}, merit);
        const std::string mainName = main.name;
        const TableLayout layout = main.layout;
        std::erase_if(m_tables, [&](const TableRows& table) {
            const TableLayout& own = table.layout;
            const bool alike = own.header == layout.header
                               && own.wholeNumberLabels == layout.wholeNumberLabels
                               && own.width == layout.width;
            const bool side = isNamedAsDocument(table.name)
                              || !(own.sharing > 0 || alike || knownNameCount(own.header) >= 3);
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
    std::optional<TableLayout> m_model;
    std::uint64_t m_modelRows = 0;
    std::vector<TableRows> m_tables;
    std::vector<std::shared_ptr<const Roster>> m_rosters;
    std::vector<Note> m_notes;
    std::set<std::string> m_exported;
    std::vector<Skipped> m_skipped;
    std::vector<std::string> m_unwanted;
    std::vector<std::string> m_hidden;
    std::uint64_t m_rows = 0;
};

} // namespace

CollectedTables collectTables(const std::string& name, const TableWalk& walk,
                              const ImportOptions& options, bool rereadable)
{
    const auto collect = [&](std::optional<TableLayout> model) {
        TableCollector collector(name, options, std::move(model));
        walk([&](const TableSource& source) { collector.add(source); });
        return collector;
    };
    TableCollector first = collect({});
    if (!first.needsSecondPass()) {
        return first.settle();
    }
    if (!rereadable) {
        first.askAboutDoubt();
    }
    return collect(first.model()).settle();
}

Note noteOnExports(std::size_t files)
{
    return {
        std::format("Passed over: {} that Contactscope exported. To read one, open it by itself.",
                    counted(files, "file"))};
}

} // namespace contactscope
