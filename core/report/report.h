#pragma once

#include "core/contacts/origin.h"
#include "core/report/pictures.h"
#include "core/report/table.h"

#include <functional>
#include <memory>
#include <variant>

namespace contactscope {

/// One value of a report's summary.
struct Fact {
    std::string key;
    /// Without one, the fact is only for programs.
    std::string label;
    Unit unit = Unit::Number;
    double value = missing;
    /// For people, instead of the number. It is the value itself if `isText`.
    std::string text{};
    bool isText = false;
    /// The dataset, in a comparison.
    std::string group{};

    [[nodiscard]] std::string shown() const
    {
        return isText || !text.empty() ? text : describeValue(value, unit);
    }
};

template <typename Number>
[[nodiscard]] Fact countFact(std::string key, std::string label, Number count)
{
    return {std::move(key), std::move(label), Unit::Count, static_cast<double>(count)};
}

[[nodiscard]] inline Fact textFact(std::string key, std::string label, std::string text)
{
    return {std::move(key), std::move(label), Unit::Number, missing, std::move(text), true};
}

/// What a user may change of any chart's look.
struct FigureStyle {
    bool hidesLegend = false;
    std::vector<std::string> legendNames{};
    /// As 0xRRGGBB, in the order of the legend or along a scale.
    std::vector<std::uint32_t> colours{};
    std::string font{};
    /// On screen, a hidden curve keeps a pale entry in the legend.
    bool omitsHidden = false;
    /// Whether it has a row of panels to itself.
    bool isWide = false;
};

struct Figure {
    std::string key;
    std::string title;
    /// The data and settings that made it.
    std::string subtitle;
    /// The table that holds its numbers.
    std::string tableKey;
    std::variant<Plot, HeatMap, RowChart, NetworkDrawing> content;
    /// Figures with the same group are the panels of one.
    std::string group{};
    /// The part of the subtitle that is the analysis' own, without the data's name.
    std::string details{};
    FigureStyle style{};
};

struct Provenance {
    std::string analysis;
    /// Every setting, defaults included.
    std::map<std::string, std::string> settings;
    std::vector<Origin> inputs;
    /// Such as an edge list, a configuration or a project.
    std::vector<InputFile> otherFiles;
    /// The page that it is a part of, if a whole project was computed.
    std::string page{};
    /// For a methods section: a sentence on each dataset and on the selection, and any that the
    /// analysis adds.
    std::vector<std::string> dataSentences{};
    std::string method{};

    /// Every file and folder that was read.
    [[nodiscard]] std::vector<std::string> paths() const;
};

/// All that an analysis has to say. The window, the terminal and every export show this.
struct Report {
    std::string title;
    /// The result in a sentence or two.
    std::string headline;
    std::vector<Fact> summary;
    std::vector<Table> tables;
    std::vector<Figure> figures;
    std::vector<std::string> warnings;
    Provenance provenance;
    /// This report's exact values at its δ, for other reports' curves against δ to pass through.
    std::vector<CurvePoint> curvePoints;

    /// A copy whose step curves pass through the points. Empty if they do so already.
    [[nodiscard]] std::optional<Report> through(const std::vector<CurvePoint>& points) const;

    /// Adds the summary, tables, figures and warnings of a related report.
    void append(const Report& other);

    /// These throw std::out_of_range if there is none with the key.
    [[nodiscard]] const Fact& fact(const std::string& key) const;
    [[nodiscard]] const Table& table(const std::string& key) const;
};

/// A report that only says why there is no result.
[[nodiscard]] inline Report statement(std::string headline)
{
    Report report;
    report.headline = std::move(headline);
    return report;
}

using ReportPtr = std::shared_ptr<const Report>;

} // namespace contactscope
