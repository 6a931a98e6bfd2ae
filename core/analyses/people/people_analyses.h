#pragma once

#include "core/activity/daily_contacts.h"
#include "core/analysis/analysis.h"

namespace contactscope {

struct PeopleSettings {
    Delta delta = noLimit;
    bool exact = false;

    static const Fields<PeopleSettings>& fields();
};

struct RateSettings {
    std::optional<ContactMeasure> measure{};
    bool allDays = false;

    /// Unless one is chosen: minutes, or a count where the rows have no regular step.
    [[nodiscard]] ContactMeasure measureFor(const Recording& recording) const
    {
        return measure.value_or(recording.hasRegularStep() ? ContactMeasure::Minutes
                                                           : ContactMeasure::Encounters);
    }
    /// Which days count, for a subtitle.
    [[nodiscard]] std::string describeDays() const;

    static const Fields<RateSettings>& fields();
};

struct RhythmSettings {
    std::optional<Duration> bin{};

    static const Fields<RhythmSettings>& fields();
};

struct MixingSettings {
    RateSettings rates{};
    std::optional<std::size_t> resamples{};
    std::uint64_t seed = 1;

    static const Fields<MixingSettings>& fields();
};

struct ExposureSettings {
    std::string person{};
    std::optional<Moment> at{};
    std::optional<Duration> lookBack{};
    Duration atLeast = std::chrono::minutes{15};
    std::optional<Duration> within{};
    bool indirect = false;
    std::optional<Duration> leastWait{};

    static const Fields<ExposureSettings>& fields();
};

[[nodiscard]] const Analysis& ratesAnalysis();
[[nodiscard]] const Analysis& rhythmAnalysis();
[[nodiscard]] const Analysis& peopleAnalysis();
[[nodiscard]] const Analysis& mixingAnalysis();
[[nodiscard]] const Analysis& daysAnalysis();
[[nodiscard]] const Analysis& exposureAnalysis();

} // namespace contactscope
