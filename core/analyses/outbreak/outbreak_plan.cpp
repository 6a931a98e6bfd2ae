#include "core/analyses/outbreak/outbreak_plan.h"

#include "core/analyses/outbreak/rankings.h"
#include "core/base/input_error.h"
#include "core/settings/selecting.h"

#include <format>

namespace contactscope {
namespace {

/// The same people, with the contacts before the middle of the time and with the rest.
struct Halves {
    Halves(const ContactNetwork& network, const Progress& progress)
    {
        const Timeline& all = network.contacts();
        if (all.snapshots() < 2) {
            throw InputError("choose-on: all contacts have one time, so they have no halves.");
        }
        std::array<Timeline, 2> halves;
        for (std::size_t snapshot = 0; snapshot < all.snapshots(); ++snapshot) {
            Timeline& half =
                halves.at(all.times[snapshot] - network.start() <= network.span() / 2 ? 0 : 1);
            half.pairs.items.append_range(all.pairs[snapshot]);
            half.closeSnapshot(all.times[snapshot]);
        }
        first = network.withContacts(std::move(halves[0]), progress);
        second = network.withContacts(std::move(halves[1]), progress);
    }

    NetworkPtr first;
    NetworkPtr second;
};

using LatestCalibration = Latest<std::pair<OutbreakModel, double>, Calibration>;

Duration wholeDaysOver(const ContactNetwork& network)
{
    return (network.span() / oneDay + 1) * oneDay;
}

/// Null if the disease is none of the presets.
const DiseasePreset* presetOf(const DiseaseSettings& disease)
{
    const auto found = std::ranges::find(diseasePresets(), disease, &DiseasePreset::disease);
    return found == diseasePresets().end() ? nullptr : &*found;
}

/// The risk of one step: 0.005 for 20 s, scaled to the recording's step and rounded to two digits.
double usualTransmission(const Recording& recording)
{
    if (!recording.hasRegularStep()) {
        return 0.05;
    }
    const double exact = -std::expm1(std::log1p(-0.005) * toSeconds(recording.step) / 20);
    return std::min(*parseNumber<double>(std::format("{:.2g}", exact)), 0.99);
}

} // namespace

OutbreakPlan::OutbreakPlan(const Context& context, const OutbreakSettings& settings)
    : OutbreakPlan(context, settings.runs,
                   settings.interventions.doses ? settings.interventions.rankedOn : RankedOn::All)
{
}

OutbreakPlan::OutbreakPlan(const Context& context, const RunSettings& settings, RankedOn rankedOn)
    : m_context(context), m_settings(settings), m_ranked(&context.network), m_simulated(m_ranked),
      m_groups(context.groups(), context.network.personCount())
{
    if (rankedOn == RankedOn::FirstHalf) {
        const auto& halves = context.network.index<Halves>(context.progress.cancelOnly());
        m_ranked = halves.first.get();
        m_simulated = halves.second.get();
    }
    m_baseline = {.disease = {0, settings.disease.latent, settings.disease.infectious.mean,
                              settings.disease.shape.value},
                  .contacts = settings.contacts,
                  .horizon = settings.disease.horizon,
                  .groupOf = m_groups.count() > 1 ? m_groups.groupOf : std::vector<std::uint32_t>{},
                  .seed = settings.seed};
    if (settings.contacts == ContactModel::Matrix && network().people().attributes.empty()) {
        throw UsageError("network: these people have no groups, so there is no matrix. Open the "
                         "file with a roster.");
    }
    const bool isAnyone = settings.index.size() == 1 && isOneOf(settings.index[0], "any anyone")
                          && !network().people().find(settings.index[0]);
    if (!settings.index.empty() && !isAnyone) {
        const std::vector<bool> chosen = peopleAmong(settings.index);
        std::ranges::copy_if(indices(chosen.size()), std::back_inserter(m_baseline.indexCases),
                             [&](PersonId person) { return chosen[person]; });
        if (m_baseline.indexCases.empty()) {
            throw UnknownName(
                std::format("index: {} has no contact in this selection. Widen it, or clear it.",
                            inQuotes(textOf(settings.index))));
        }
    }
    chooseTimes(settings.disease);
    chooseTransmission(settings.disease);
}

void OutbreakPlan::chooseTimes(const DiseaseSettings& disease)
{
    if (m_settings.start && !isOneOf(textOf(m_settings.start), "any")) {
        m_baseline.start = timeOf(*m_settings.start, network(), "start");
    }
    // Sums of these must fit a duration.
    const double latest = toSeconds(network().start()) + 3 * toSeconds(network().span())
                          + 2 * toSeconds(disease.period.value_or(oneDay))
                          + toSeconds(disease.horizon)
                          + std::abs(toSeconds(m_baseline.start.value_or(Duration{0})));
    if (latest > 0.9 * toSeconds(unlimited)) {
        throw InputError("The contacts, their repetition and the horizon together reach too far: a "
                         "simulation holds about 250 years.");
    }
    if (disease.repeat == Answer::No) {
        return;
    }
    if (disease.period && *disease.period < network().span()) {
        throw UsageError(std::format("period: {} is shorter than the contacts, which last {}. "
                                     "Lengthen it, or select a shorter time.",
                                     contactscope::describe(*disease.period),
                                     contactscope::describe(network().span())));
    }
    m_baseline.period = disease.period.value_or(wholeDaysOver(network()));
}

void OutbreakPlan::chooseTransmission(const DiseaseSettings& disease)
{
    if (disease.transmission && disease.reproduction) {
        throw UsageError("Give either transmission or r0. Each follows from the other.");
    }
    if (disease.reproduction) {
        const Progress progress = m_context.progress.cancelOnly();
        const auto found = network().index<LatestCalibration>().get(
            {m_baseline, *disease.reproduction}, progress, [&] {
                return std::make_shared<const Calibration>(
                    calibrate(network(), m_baseline, *disease.reproduction, progress));
            });
        if (!found->isReached) {
            throw UsageError(
                std::format("r0: {} is out of reach. Even if every contact infects, a case infects "
                            "{} people on average. Lower it, or lengthen the infectious period.",
                            describeNumber(*disease.reproduction),
                            describeNumber(found->reproduction.mean, 3)));
        }
        m_baseline.disease.transmission = found->transmission;
        m_calibrated = found->reproduction;
        return;
    }
    m_baseline.disease.transmission =
        disease.transmission.value_or(usualTransmission(network().recording()));
    if (const std::string why = whyNotAveraged(m_baseline);
        m_baseline.contacts != ContactModel::Recorded && !why.empty()) {
        throw UsageError("network: " + why);
    }
}

std::vector<bool> OutbreakPlan::peopleAmong(const std::vector<std::string>& names) const
{
    const People& whole = m_context.dataset.mutual->people();
    return picked(peopleNamed(names, whole, m_context.selection),
                  idsWithin(whole, network().people()));
}

std::vector<PersonId> OutbreakPlan::ranking(Strategy strategy) const
{
    OutbreakModel model = m_baseline;
    if (model.period && m_ranked != m_simulated) {
        model.period = std::max(*model.period, wholeDaysOver(*m_ranked));
    }
    return rankingBy(strategy, *m_ranked, model, m_context.progress.cancelOnly());
}

OutbreakModel OutbreakPlan::with(const InterventionSettings& settings) const
{
    OutbreakModel model = m_baseline;
    Interventions& own = model.interventions = {.efficacy = settings.efficacy,
                                                .cohorting = settings.cohorting,
                                                .isolating = settings.isolating,
                                                .isolationDelay = settings.isolationDelay,
                                                .closeAfter = settings.closeAfter.value_or(0),
                                                .closeFor = settings.closeFor,
                                                .screenEvery = settings.screenEvery,
                                                .sensitivity = settings.sensitivity};
    if (settings.cohorting > 0 && network().people().attributes.empty()) {
        throw UsageError(
            "cohort: these people have no groups to keep apart. Open the file with a roster.");
    }
    if (settings.closeAfter && settings.isolating == 0 && !settings.screenEvery) {
        throw UsageError("close-after: a group closes on its isolated cases, so set isolate or "
                         "screen-every too.");
    }
    if (settings.screenEvery > model.horizon) {
        throw UsageError(std::format("screen-every: {} is longer than the horizon, {}.",
                                     textOf(settings.screenEvery), textOf(model.horizon)));
    }
    if (!settings.vaccinated.empty()) {
        own.vaccinated = peopleAmong(settings.vaccinated);
    }
    std::size_t doses = settings.doses.value_or(0);
    if (const std::size_t left = network().personCount() - dosesIn(own); doses > left) {
        throw UsageError(std::format("doses: {} is more than the {} to vaccinate.", doses,
                                     counted(left, "person", "people")));
    }
    if (settings.strategy == Strategy::Random) {
        own.randomDoses = doses;
    } else if (doses > 0) {
        own.vaccinated.resize(network().personCount());
        for (const PersonId person : ranking(settings.strategy)) {
            if (doses > 0 && !own.vaccinated[person]) {
                own.vaccinated[person] = true;
                --doses;
            }
        }
    }
    return model;
}

OutbreakQuery OutbreakPlan::query(std::size_t divisor) const
{
    const std::size_t runs =
        m_settings.runs.value_or(network().contacts().size() > 1'000'000 ? 1'000 : 10'000);
    // The index case alone is no outbreak, however few the people.
    const auto majorSize = static_cast<std::size_t>(std::max(
        2.0, std::ceil(m_settings.major * static_cast<double>(network().personCount()) - 1e-9)));
    const Duration longest =
        m_baseline.period ? m_baseline.horizon : std::min(m_baseline.horizon, network().span());
    const Duration generation =
        std::min(m_baseline.disease.latent, longest)
        + std::min({m_baseline.disease.infectious, m_baseline.period.value_or(longest), longest});
    return {(runs + divisor - 1) / divisor, majorSize,
            roundBinFrom(std::clamp(generation / 4, longest / 4000, longest / 60))};
}

Estimate OutbreakPlan::reproduction(std::size_t mostRuns) const
{
    return m_calibrated ? *m_calibrated
                        : reproductionNumber(network(), m_baseline, std::min(mostRuns, 10'000UZ),
                                             m_context.progress.cancelOnly());
}

std::string OutbreakPlan::method(std::uint64_t runs, const std::string& interventions) const
{
    const Disease& disease = m_baseline.disease;
    const DiseasePreset* const preset = presetOf(m_settings.disease);
    return std::format(
        "Outbreaks were simulated by a stochastic SEIR model on the {} contacts{}, {}, in {} of at "
        "most {} (seed {}). Each began with one case, drawn from {}, at {}. "
        "One contact infected with the probability {}{}. The latent period was {} and the "
        "infectious period {}, {}.{}{}",
        nameOf(m_baseline.contacts),
        m_ranked == m_simulated ? "" : " of the second half of the time",
        m_baseline.period ? "repeated every " + contactscope::describe(*m_baseline.period)
                          : "not repeated",
        counted(runs, "run"), contactscope::describe(m_baseline.horizon), m_baseline.seed,
        m_baseline.indexCases.empty()
            ? "all people"
            : counted(m_baseline.indexCases.size(), "chosen person", "chosen people"),
        m_baseline.start ? textOf(m_settings.start) : "a random time",
        describeNumber(disease.transmission, 3),
        m_calibrated ? ", calibrated to R0 = " + textOf(m_settings.disease.reproduction) : "",
        contactscope::describe(disease.latent),
        disease.infectious == unlimited ? "unlimited" : contactscope::describe(disease.infectious),
        std::isinf(disease.shape)
            ? "both fixed"
            : "as means of gamma distributions with the shape " + textOf(disease.shape),
        preset == nullptr ? "" : " " + preset->source,
        interventions.empty() ? "" : " The interventions were: " + interventions + ".");
}

std::string OutbreakPlan::describe(std::uint64_t runs, bool withTransmission) const
{
    const Disease& disease = m_baseline.disease;
    const DiseasePreset* const preset = presetOf(m_settings.disease);
    return join(
        {preset == nullptr
             ? ""
             : "illustration: " + lowercase(preset->name.substr(0, 1)) + preset->name.substr(1),
         withTransmission ? "p = " + describeNumber(disease.transmission, 3) : "",
         "latent " + contactscope::describe(disease.latent),
         "infectious "
             + (disease.infectious == unlimited ? "forever"
                                                : contactscope::describe(disease.infectious)),
         m_baseline.contacts == ContactModel::Recorded ? ""
                                                       : nameOf(m_baseline.contacts) + " network",
         m_baseline.period ? "" : "not repeated",
         m_ranked == m_simulated ? "" : "ranked on the first half, run on the second",
         runs > 0 ? counted(runs, "run") : ""},
        "\n");
}

std::size_t dosesIn(const Interventions& interventions)
{
    return std::ranges::count(interventions.vaccinated, true) + interventions.randomDoses;
}

std::string whyNotAveraged(const OutbreakModel& model)
{
    return model.disease.transmission < 1 ? ""
                                          : "with p = 1 an averaged contact would infect at an "
                                            "infinite rate. Choose a lower p.";
}

} // namespace contactscope
