#include "core/analysis/analysis.h"
#include "core/analysis/comparison.h"
#include "core/base/input_error.h"
#include "core/settings/selecting.h"

#include "core/contacts/workload.h"
#include <format>

namespace contactscope {
namespace {

/// Stops an analysis at its first answer.
struct Answered : Cancelled {};

/// One dataset, or one part of it.
struct ComparedPart {
    NamedReport named;
    Progress progress{};
    const Dataset* dataset = nullptr;
    NetworkPtr unsplit{};
    /// Null once its report is complete.
    NetworkPtr pending{};
    bool hasAnswered = false;
    std::exception_ptr failure{};

    /// A name that one dataset or part lacks must not hide the others.
    void leaveOut(const InputError& error)
    {
        failure = std::current_exception();
        named.report = {};
        named.report.headline = "left out.";
        named.report.warnings = {publicTextOf(error)};
        pending = nullptr;
        hasAnswered = true;
    }
};

Report reportOfNothing()
{
    Report report;
    report.headline = "No contact is in this selection. Widen it, or clear it.";
    report.summary = {countFact("nodes", "", 0), countFact("contacts", "", 0)};
    return report;
}

std::vector<ComparedPart> partsToCompare(const Request& request, const Progress& progress)
{
    const bool several = request.datasets.size() > 1;
    std::vector<ComparedPart> all;
    for (const auto [i, dataset] : request.datasets | std::views::enumerate) {
        const Direction direction = request.directionOf(*dataset);
        const std::string& name = dataset->origin.name;
        const std::string reading =
            nameOf(direction) + " contacts\n" + request.selection.filter.describe();
        try {
            (void)groupsOf(dataset->mutual->people(), request.selection);
            const NetworkPtr unsplit = request.networkOf(*dataset, progress.cancelOnly());
            const std::vector<SelectedPart> parts =
                partsOf(dataset->network(direction), request.selection, progress.cancelOnly());
            for (const auto [k, part] : parts | std::views::enumerate) {
                all.push_back(
                    {part.name.empty()
                         ? NamedReport{name, reading, {}}
                         : NamedReport{(several ? name + ", " : "") + part.name,
                                       std::format("{}\n{}", several ? "" : name, reading),
                                       {}},
                     progress.part(i, request.datasets.size()).part(k, parts.size()), dataset.get(),
                     unsplit, part.network});
            }
        } catch (const InputError& error) {
            all.emplace_back(NamedReport{name, reading, {}}).leaveOut(error);
        }
    }
    return all;
}

} // namespace

Report compareDatasets(const Request& request, const Progress& progress, const Publisher& publisher,
                       const std::function<Report(const Context&)>& analyse)
{
    std::vector<ComparedPart> parts = partsToCompare(request, progress);
    const auto merged = [&] {
        return mergeReports(parts | std::views::filter(&ComparedPart::hasAnswered)
                                | std::views::transform(&ComparedPart::named)
                                | std::ranges::to<std::vector>(),
                            request.selection.hasParts() ? Scales::Shared : Scales::Own);
    };
    const auto run = [&](ComparedPart& part, const Progress& own, bool stopsAtFirst) {
        const auto listen = [&](Report partial) {
            part.named.report = std::move(partial);
            part.hasAnswered = true;
            if (stopsAtFirst) {
                throw Answered{};
            }
            publisher.offer(merged);
        };
        try {
            part.named.report =
                part.pending->contacts().size() == 0
                    ? reportOfNothing()
                    : analyse({*part.dataset, *part.pending, *part.unsplit, request.selection, own,
                               publisher.isHeard() ? Publisher(listen) : Publisher{}});
            part.pending = nullptr;
            part.hasAnswered = true;
        } catch (const Answered&) { // NOLINT(bugprone-empty-catch): it runs again below.
        } catch (const InputError& error) {
            part.leaveOut(error);
        }
    };
    const auto isPending = [](const ComparedPart& part) { return part.pending != nullptr; };
    // Every part answers once before any is refined.
    if (publisher.isHeard() && parts.size() > 1) {
        for (ComparedPart& part : parts) {
            if (isPending(part)) {
                run(part, part.progress.cancelOnly(), true);
            }
            if (isPending(part) && fillsCores(*part.pending) && &part != &parts.back()) {
                publisher.offer(merged);
            }
        }
        if (std::ranges::any_of(parts, isPending)) {
            publisher.offer(merged);
        }
    }
    for (ComparedPart& part : parts) {
        if (isPending(part)) {
            run(part, part.progress, false);
        }
    }
    if (request.datasets.size() == 1 && !parts.empty()
        && std::ranges::all_of(parts,
                               [](const ComparedPart& part) { return part.failure != nullptr; })) {
        std::rethrow_exception(parts.front().failure);
    }
    return merged();
}

} // namespace contactscope
