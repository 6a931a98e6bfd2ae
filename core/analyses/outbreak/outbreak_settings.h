#pragma once

#include "core/outbreak/model.h"
#include "core/settings/moment.h"
#include "core/settings/named_choices.h"
#include <cmath>

namespace contactscope {

/// A length of time, or "forever".
struct InfectiousTime {
    Duration mean;

    friend bool operator==(const InfectiousTime&, const InfectiousTime&) = default;
};

template <>
struct ValueText<InfectiousTime> : TextDefaults {
    static constexpr FieldKind kind = FieldKind::Span;
    static std::optional<InfectiousTime> parse(std::string_view text);
    static std::string print(InfectiousTime time)
    {
        return time.mean == unlimited ? "forever" : textOf(time.mean);
    }
    static bool inBounds(InfectiousTime time, const FieldSpec& spec)
    {
        return ValueText<Duration>::inBounds(time.mean, spec);
    }
    static std::string expected(const FieldSpec& /*spec*/)
    {
        return "a length of time above zero, such as 2d, or forever,";
    }
};

/// A gamma distribution's, or "fixed" for infinity.
struct Shape {
    double value;

    friend bool operator==(const Shape&, const Shape&) = default;
};

template <>
struct ValueText<Shape> : TextDefaults {
    static std::optional<Shape> parse(std::string_view text);
    static std::string print(Shape shape)
    {
        return std::isinf(shape.value) ? "fixed" : textOf(shape.value);
    }
    static std::string expected(const FieldSpec& /*spec*/)
    {
        return "a number from 0.1 to 1,000, or fixed,";
    }
};

struct DiseaseSettings {
    std::optional<double> transmission{};
    std::optional<double> reproduction{};
    Duration latent = oneDay;
    InfectiousTime infectious{2 * oneDay};
    Shape shape{1};
    Answer repeat = Answer::Yes;
    std::optional<Duration> period{};
    Duration horizon = 365 * oneDay;

    static const Fields<DiseaseSettings>& fields();
    friend bool operator==(const DiseaseSettings&, const DiseaseSettings&) = default;
};

/// An illustration from the literature.
struct DiseasePreset {
    std::string name;
    std::string source;
    DiseaseSettings disease;
};

[[nodiscard]] const std::vector<DiseasePreset>& diseasePresets();

struct RunSettings {
    DiseaseSettings disease{};
    std::vector<std::string> index{};
    std::optional<Moment> start{};
    double major = 0.1;
    ContactModel contacts = ContactModel::Recorded;
    std::optional<std::size_t> runs{};
    std::uint64_t seed = 1;

    static const Fields<RunSettings>& fields();
};

enum class Strategy { Random, Partners, Minutes, Closeness, Betweenness, OutbreakSize };

template <>
inline constexpr auto enumNames<Strategy> =
    spelled<Strategy>({{Strategy::Random, "random"},
                       {Strategy::Partners, "partners"},
                       {Strategy::Minutes, "minutes"},
                       {Strategy::Closeness, "closeness"},
                       {Strategy::Betweenness, "betweenness"},
                       {Strategy::OutbreakSize, "outbreak-size"}});

enum class RankedOn { All, FirstHalf };

template <>
inline constexpr auto enumNames<RankedOn> =
    spelled<RankedOn>({{RankedOn::All, "all"}, {RankedOn::FirstHalf, "first-half"}});

struct InterventionSettings {
    std::vector<std::string> vaccinated{};
    std::optional<std::size_t> doses{};
    Strategy strategy = Strategy::Partners;
    double efficacy = 1;
    RankedOn rankedOn = RankedOn::All;
    double cohorting = 0;
    double isolating = 0;
    Duration isolationDelay = oneDay;
    std::optional<std::size_t> closeAfter{};
    Duration closeFor = 7 * oneDay;
    std::optional<Duration> screenEvery{};
    double sensitivity = 0.8;

    /// "5 vaccinated by partners, 50% isolate after 1 d". Empty if none is set.
    [[nodiscard]] std::string describe() const;

    static const Fields<InterventionSettings>& fields();
    friend bool operator==(const InterventionSettings&, const InterventionSettings&) = default;
};

struct OutbreakSettings {
    RunSettings runs{};
    InterventionSettings interventions{};

    static const Fields<OutbreakSettings>& fields();
};

struct ScenarioSettings {
    OutbreakSettings outbreak{};
    std::vector<NamedChoice<InterventionSettings>> named{};

    static const Fields<ScenarioSettings>& fields();
};

struct ReplaySettings {
    OutbreakSettings outbreak{};
    std::optional<std::size_t> run{};
    std::optional<Duration> shownUntil{};

    static const Fields<ReplaySettings>& fields();
};

struct CentralitySettings {
    Delta delta = noLimit;
    DiseaseSettings disease{};
    std::optional<std::size_t> runsEach{};
    std::uint64_t seed = 1;
    bool exact = false;

    static const Fields<CentralitySettings>& fields();
    friend bool operator==(const CentralitySettings&, const CentralitySettings&) = default;
};

} // namespace contactscope
