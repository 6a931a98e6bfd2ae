#pragma once

#include "core/base/estimate.h"
#include "core/outbreak/simulator.h"

namespace contactscope {

/// New cases in each bin of time since the first infection, over some runs.
struct CurveSums {
    std::uint64_t runs = 0;
    /// For each bin and each count above zero, the runs that had it.
    std::vector<std::vector<std::uint64_t>> runsByCount;

    void add(const CurveSums& other);
    [[nodiscard]] Estimate meanIn(std::size_t bin) const;
    [[nodiscard]] double quantileIn(std::size_t bin, double share) const;
};

/// What one model's runs add up to. It does not grow with their number.
struct OutbreakSums {
    /// With more groups than this, `infectionsBetween` stays empty.
    static constexpr std::size_t mostGroupsCrossed = 40;

    std::uint64_t runs = 0;
    std::vector<std::uint64_t> runsBySize;
    std::uint64_t cut = 0;
    std::vector<Tally> casesByGroup;
    /// Row by row: the infector's group, and the infected's.
    std::vector<Tally> infectionsBetween;
    CurveSums majorCurve;
    /// Of the other runs that had a second case.
    CurveSums minorCurve;

    void add(const OutbreakSums& other);
    [[nodiscard]] Estimate size() const;
};

struct OutbreakQuery {
    std::size_t runs = 0;
    /// The least size of a major outbreak.
    std::size_t majorSize = 2;
    Duration bin = oneDay;
};

[[nodiscard]] OutbreakSums
sumOutbreaks(const Epidemic& epidemic, const OutbreakQuery& query, const Progress& progress = {},
             const std::function<void(const OutbreakSums&)>& publish = {});

/// Several models over the same runs, which share their draws.
struct ComparedRuns {
    struct Sums {
        Tally size;
        std::uint64_t majors = 0;
        Tally secondsLost;
        /// The cases that it has fewer than the first model, and than its rival.
        Tally averted;
        Tally advantage;

        void add(const Sums& other);
    };

    std::uint64_t runs = 0;
    std::vector<Sums> models;

    void add(const ComparedRuns& other);
};

/// `rivals` gives, for each model, the position of the model that its `advantage` is measured
/// against, which must not come later. If it is empty, that is the first model.
[[nodiscard]] ComparedRuns
compareModels(const ContactNetwork& network, const std::vector<OutbreakModel>& models,
              const std::vector<std::size_t>& rivals, const OutbreakQuery& query,
              const Progress& progress = {},
              const std::function<void(const ComparedRuns&)>& publish = {});

/// From runs in which the model's possible index cases take turns.
struct PersonRisks {
    std::uint64_t runs = 0;
    /// For each person: the outbreaks that they began, their sizes, and how often another infected
    /// them.
    std::vector<std::uint64_t> begun;
    std::vector<Tally> sizes;
    std::vector<std::uint64_t> infections;

    void add(const PersonRisks& other);
    [[nodiscard]] Estimate riskOf(PersonId person) const
    {
        return chanceOf(infections[person], runs - begun[person]);
    }
    /// NaN for one who began none.
    [[nodiscard]] Estimate sizeFrom(PersonId person) const
    {
        return sizes[person].ofCountsOver(begun[person]);
    }
};

[[nodiscard]] PersonRisks personRisks(const ContactNetwork& network, OutbreakModel model,
                                      std::size_t runsEach, const Progress& progress = {});

/// How many people a random index case infects by themselves, from a random start and with no
/// intervention.
[[nodiscard]] Estimate reproductionNumber(const ContactNetwork& network, OutbreakModel model,
                                          std::size_t runs, const Progress& progress = {});

struct Calibration {
    double transmission;
    Estimate reproduction;
    /// If not, this is the greatest transmission.
    bool isReached;
};

/// The transmission that gives this reproduction number, to about 1%.
[[nodiscard]] Calibration calibrate(const ContactNetwork& network, OutbreakModel model,
                                    double reproduction, const Progress& progress = {});

} // namespace contactscope
