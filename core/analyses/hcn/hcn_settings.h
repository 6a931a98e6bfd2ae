#pragma once

#include "core/graph/igraph_calls.h"
#include "core/settings/fields.h"
#include "core/settings/hcn_files.h"

namespace contactscope {

enum class HcnSource { Model, Dataset, Files };

template <>
inline constexpr auto enumNames<HcnSource> = spelled<HcnSource>(
    {{HcnSource::Model, "model"}, {HcnSource::Dataset, "dataset"}, {HcnSource::Files, "files"}});

enum class HcnStage { Needed, Offered, Agreed };

template <>
inline constexpr auto enumNames<HcnStage> = spelled<HcnStage>(
    {{HcnStage::Needed, "needed"}, {HcnStage::Offered, "offered"}, {HcnStage::Agreed, "agreed"}});

enum class HcnColour { Attribute, Community };

template <>
inline constexpr auto enumNames<HcnColour> =
    spelled<HcnColour>({{HcnColour::Attribute, "attribute"}, {HcnColour::Community, "community"}});

/// Which HCN is meant. Every HCN analysis has these.
struct HcnSettings {
    /// It may be half edited, so HcnModel validates it.
    HcnConfig config = defaultHcnConfig();
    HcnSource source = HcnSource::Model;
    std::string edgeList{};
    std::string attributeTable{};

    static const Fields<HcnSettings>& fields();
    friend bool operator==(const HcnSettings&, const HcnSettings&) = default;
};

struct CommunitySettings {
    CommunityMethod method = CommunityMethod::Leiden;
    double resolution = 1;

    [[nodiscard]] Detection withSeed(std::uint64_t seed) const
    {
        return {method, resolution, seed};
    }

    static const Fields<CommunitySettings>& fields();
};

struct HcnDrawingSettings {
    HcnSettings network{};
    HcnStage stage = HcnStage::Agreed;
    /// Layers and attributes count from 1.
    std::optional<std::size_t> layer{};
    HcnColour colour = HcnColour::Attribute;
    std::size_t attribute = 1;
    std::optional<double> secondShare{};
    CommunitySettings communities{};

    static const Fields<HcnDrawingSettings>& fields();
};

struct HcnStatisticsSettings {
    HcnSettings network{};
    std::size_t attribute = 1;

    static const Fields<HcnStatisticsSettings>& fields();
};

struct HcnCommunitySettings {
    HcnSettings network{};
    CommunitySettings communities{};
    std::optional<Answer> multilayer{};

    static const Fields<HcnCommunitySettings>& fields();
};

struct HcnSeedSettings {
    HcnCommunitySettings each{};
    std::optional<std::size_t> seeds{};

    static const Fields<HcnSeedSettings>& fields();
};

struct SimulationSettings {
    std::uint32_t days = 3;
    double hoursADay = 8;
    double slotsPerUnit = 3;
    bool overlap = false;

    static const Fields<SimulationSettings>& fields();
    friend bool operator==(const SimulationSettings&, const SimulationSettings&) = default;
};

} // namespace contactscope
