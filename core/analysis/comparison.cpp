#include "core/analysis/comparison.h"

#include "core/base/text.h"
#include "core/report/writers.h"

#include "core/analysis/shared_scales.h"
#include <algorithm>
#include <format>
#include <set>

namespace contactscope {
namespace {

/// More would bury the page. The tables have every part.
constexpr std::size_t mostPartsDrawn = 12;
constexpr std::size_t mostPartsInHeadline = 6;

template <typename Item>
using Named = std::vector<std::pair<const NamedReport*, const Item*>>;

/// The items of all reports, grouped by key, in order of first appearance.
template <typename Item>
std::vector<Named<Item>> byKey(const std::vector<NamedReport>& parts,
                               std::vector<Item> Report::* items)
{
    std::vector<Named<Item>> groups;
    for (const NamedReport& part : parts) {
        for (const Item& item : part.report.*items) {
            const auto group =
                std::ranges::find(groups, item.key, [](const auto& g) { return g[0].second->key; });
            (group == groups.end() ? groups.emplace_back() : *group).emplace_back(&part, &item);
        }
    }
    return groups;
}

Table stack(const Named<Table>& tables)
{
    std::vector<std::string> names;
    std::vector<const Column*> models;
    for (const auto& [part, table] : tables) {
        names.insert(names.end(), table->rows(), part->name);
        for (const Column& column : table->columns) {
            if (!std::ranges::contains(models, column.key, &Column::key)) {
                models.push_back(&column);
            }
        }
    }
    Table stacked{
        tables[0].second->key, tables[0].second->title, {{"dataset", "Dataset", std::move(names)}}};
    for (const Column* model : models) {
        std::vector<double> numbers;
        std::vector<std::string> texts;
        for (const auto& [part, table] : tables) {
            const auto own = std::ranges::find(table->columns, model->key, &Column::key);
            for (std::size_t row = 0; row < table->rows(); ++row) {
                const bool present = own != table->columns.end();
                if (!model->isText()) {
                    numbers.push_back(present && own->numbers ? (*own->numbers)[row] : missing);
                } else {
                    texts.push_back(present && own->isText() ? own->textAt(row) : "");
                }
            }
        }
        stacked.columns.push_back(
            model->isText()
                ? Column(model->key, model->key == "clock" ? "Clock time" : model->label,
                         std::move(texts))
                : Column(model->key, model->label, model->unit, std::move(numbers)));
    }
    return stacked;
}

Figure overlay(const Named<Figure>& figures, const std::vector<NamedReport>& parts)
{
    Figure merged = *figures[0].second;
    Plot& plot = std::get<Plot>(merged.content);
    plot.series.clear();
    plot.guides.clear();
    plot.x.range.reset();
    plot.x.tickNames.clear();
    plot.x.role = plot.x.role == AxisRole::Time ? AxisRole::Plain : plot.x.role;
    const auto hasSameClock = [&](const auto& named) {
        return std::get<Plot>(named.second->content).x.clock == plot.x.clock;
    };
    if (!std::ranges::all_of(figures, hasSameClock)) {
        plot.x.clock.reset();
        plot.x.label = "Time";
    }
    // What all share goes under the title; what differs goes into the legend.
    const auto settingsOf = [](const NamedReport* part, const Figure* figure) {
        return split(part->reading + "\n" + figure->subtitle, '\n');
    };
    std::vector<std::string> shared = settingsOf(figures[0].first, figures[0].second);
    for (const auto& [part, figure] : figures) {
        const std::vector<std::string> own = settingsOf(part, figure);
        std::erase_if(shared, [&](const std::string& s) { return !std::ranges::contains(own, s); });
    }
    merged.subtitle = caption(shared);
    for (const auto& [part, figure] : figures) {
        std::vector<std::string> own = settingsOf(part, figure);
        std::erase_if(own, [&](const std::string& s) { return std::ranges::contains(shared, s); });
        Series series = std::get<Plot>(figure->content).series.front();
        series.name =
            own.empty() ? part->name : std::format("{} ({})", part->name, join(own, ", "));
        series.paletteIndex = static_cast<std::size_t>(part - parts.data());
        if (series.style == SeriesStyle::Bars) {
            series.style = SeriesStyle::LinePoints;
            series.extent.reset();
        }
        plot.series.push_back(std::move(series));
    }
    return merged;
}

} // namespace

std::string caption(const std::vector<std::string>& parts)
{
    return join(split(join(parts, "\n"), '\n'), " · ");
}

Report mergeReports(std::vector<NamedReport> parts, Scales scales)
{
    if (parts.size() == 1) {
        NamedReport& only = parts.front();
        only.report.title = caption({only.name, only.reading});
        for (Figure& figure : only.report.figures) {
            figure.details = figure.subtitle;
            figure.subtitle = caption({only.report.title, figure.details});
        }
        return std::move(only.report);
    }
    Report merged;
    std::set<std::string> names;
    for (NamedReport& part : parts) {
        const auto place = static_cast<std::size_t>(&part - parts.data());
        const std::string plain = part.name;
        for (int copy = 2; !names.insert(part.name).second; ++copy) {
            part.name = std::format("{} ({})", plain, copy);
        }
        for (Figure& figure : part.report.figures) {
            if (Plot* const plot = std::get_if<Plot>(&figure.content)) {
                for (Series& series : plot->series) {
                    series.id.dataset = part.name;
                }
            }
        }
        if (std::string& method = merged.provenance.method;
            !method.contains(part.report.provenance.method)) {
            const bool isShared = std::ranges::all_of(parts, [&](const NamedReport& other) {
                return other.report.provenance.method == part.report.provenance.method;
            });
            method += std::format("{}{}{}", method.empty() ? "" : " ",
                                  isShared ? "" : "For " + part.name + ": ",
                                  part.report.provenance.method);
        }
        merged.provenance.settings.insert_range(part.report.provenance.settings);
        for (CurvePoint point : part.report.curvePoints) {
            point.curve.dataset = part.name;
            merged.curvePoints.push_back(std::move(point));
        }
        if (place < mostPartsInHeadline) {
            merged.title += (place == 0 ? "" : ", ") + part.name;
            merged.headline +=
                std::format("{}{}: {}", place == 0 ? "" : "\n", part.name, part.report.headline);
        }
        if (place >= mostPartsDrawn) {
            part.report.figures.clear();
        }
        for (Fact fact : part.report.summary) {
            fact.group = part.name;
            merged.summary.push_back(std::move(fact));
        }
        for (const std::string& warning : part.report.warnings) {
            const auto hasIt = [&](const NamedReport& other) {
                return std::ranges::contains(other.report.warnings, warning);
            };
            if (!std::ranges::all_of(parts, hasIt)) {
                merged.warnings.push_back(part.name + ": " + warning);
            } else if (place == 0) {
                merged.warnings.push_back(warning);
            }
        }
        if (!part.report.summary.empty()) {
            part.report.tables.push_back(summaryTable(part.report));
        }
    }
    if (parts.size() > mostPartsInHeadline) {
        merged.title += std::format(" and {} more", parts.size() - mostPartsInHeadline);
        merged.headline +=
            std::format("\nThe tables have all {} parts{}.", parts.size(),
                        parts.size() > mostPartsDrawn
                            ? std::format(", and the charts the first {}", mostPartsDrawn)
                            : "");
    }
    for (const Named<Table>& tables : byKey(parts, &Report::tables)) {
        merged.tables.push_back(stack(tables));
    }
    for (const Named<Figure>& figures : byKey(parts, &Report::figures)) {
        if (std::ranges::all_of(figures, [](const auto& named) {
                const Plot* const plot = std::get_if<Plot>(&named.second->content);
                return plot && plot->overlays && !plot->series.empty();
            })) {
            merged.figures.push_back(overlay(figures, parts));
            continue;
        }
        int tile = 0;
        for (const auto& [part, figure] : figures) {
            Figure& copy = merged.figures.emplace_back(*figure);
            copy.group = copy.key;
            copy.key += std::format("-{}", ++tile);
            copy.subtitle = caption({copy.title, part->reading, copy.subtitle});
            copy.title = part->name;
        }
        if (scales == Scales::Shared) {
            shareScales(std::span(merged.figures).last(figures.size()));
        }
    }
    return merged;
}

} // namespace contactscope
