#pragma once

#include "core/analyses/outbreak/outbreak_settings.h"
#include "core/analysis/analysis.h"
#include "core/contacts/groups.h"
#include "core/outbreak/estimates.h"

namespace contactscope {

/// Settings turned into a model for one network. It throws UsageError for what cannot be simulated.
class OutbreakPlan {
public:
    /// With RankedOn::FirstHalf, it simulates on the second.
    OutbreakPlan(const Context& context, const RunSettings& settings,
                 RankedOn rankedOn = RankedOn::All);
    /// Halves the time only if somebody is to be ranked.
    OutbreakPlan(const Context& context, const OutbreakSettings& settings);

    [[nodiscard]] const ContactNetwork& network() const { return *m_simulated; }
    [[nodiscard]] const Grouping& groups() const { return m_groups; }
    /// With no intervention.
    [[nodiscard]] const OutbreakModel& baseline() const { return m_baseline; }
    [[nodiscard]] OutbreakModel with(const InterventionSettings& settings) const;
    [[nodiscard]] std::vector<PersonId> ranking(Strategy strategy) const;
    /// Enough for a tenth of the people.
    [[nodiscard]] std::size_t usualDoses() const { return (network().personCount() + 9) / 10; }

    /// An analysis of many models gives each only one in `divisor` of the runs.
    [[nodiscard]] OutbreakQuery query(std::size_t divisor = 1) const;
    [[nodiscard]] Estimate reproduction(std::size_t mostRuns) const;
    /// For a methods section.
    [[nodiscard]] std::string method(std::uint64_t runs, const std::string& interventions) const;
    /// For a subtitle.
    [[nodiscard]] std::string describe(std::uint64_t runs, bool withTransmission = true) const;

private:
    void chooseTimes(const DiseaseSettings& disease);
    void chooseTransmission(const DiseaseSettings& disease);
    [[nodiscard]] std::vector<bool> peopleAmong(const std::vector<std::string>& names) const;

    const Context& m_context;
    RunSettings m_settings;
    const ContactNetwork* m_ranked;
    const ContactNetwork* m_simulated;
    Grouping m_groups;
    OutbreakModel m_baseline;
    std::optional<Estimate> m_calibrated;
};

[[nodiscard]] std::size_t dosesIn(const Interventions& interventions);

/// Empty if its contacts can be averaged to constant rates.
[[nodiscard]] std::string whyNotAveraged(const OutbreakModel& model);

} // namespace contactscope
