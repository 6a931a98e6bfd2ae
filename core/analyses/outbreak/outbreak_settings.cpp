#include "core/analyses/outbreak/outbreak_settings.h"

#include "core/analyses/refining.h"
#include <format>

namespace contactscope {

using namespace std::chrono_literals;

std::optional<InfectiousTime> ValueText<InfectiousTime>::parse(std::string_view text)
{
    return (text == "forever" ? unlimited : parseDuration(text)).transform([](Duration mean) {
        return InfectiousTime{mean};
    });
}

std::optional<Shape> ValueText<Shape>::parse(std::string_view text)
{
    if (text == "fixed") {
        return Shape{INFINITY};
    }
    const std::optional<double> number = parseNumber<double>(text);
    return number >= 0.1 && number <= 1000 ? std::optional{Shape{*number}} : std::nullopt;
}

const Fields<DiseaseSettings>& DiseaseSettings::fields()
{
    static const Fields<DiseaseSettings> table(
        field("transmission", &DiseaseSettings::transmission, "Risk of one contact, p",
              "The chance that one contact of one step infects. By default 0.005 for 20 s, which "
              "is 20% for 15 minutes, and 0.05 if the rows have no regular step")
            .within(0, 1)
            .withLogSlider(2.5e-5, 1),
        field("r0", &DiseaseSettings::reproduction, "Or infections per case, R0",
              "Find the p at which a first case infects this many people on average, by themselves")
            .within(0.001, 1e6)
            .unsetMeans("follows from p"),
        field("latent", &DiseaseSettings::latent, "Latent for",
              "The mean time from infection until a case can infect. 0 gives the SIR model")
            .withLogSlider(toSeconds(1h), toSeconds(20 * oneDay)),
        field("infectious", &DiseaseSettings::infectious, "Infectious for",
              "The mean time for which a case can infect. forever gives the SI model")
            .positive()
            .withLogSlider(toSeconds(1h), toSeconds(30 * oneDay)),
        field("shape", &DiseaseSettings::shape, "Shape of the two times",
              "The shape of their gamma distribution: 1 is exponential, higher varies less, and "
              "fixed not at all")
            .folded(),
        field("repeat", &DiseaseSettings::repeat, "Repeat the contacts",
              "Whether the recording starts again when it ends, since most infections outlast it")
            .folded(),
        field("period", &DiseaseSettings::period, "Repeat every",
              "After how long it starts again, such as 7d. By default the least whole number of "
              "days that is longer than it")
            .positive()
            .folded()
            .ofData(),
        field("horizon", &DiseaseSettings::horizon, "Stop after",
              "How long after the first infection a run is cut")
            .positive()
            .folded());
    return table;
}

const std::vector<DiseasePreset>& diseasePresets()
{
    static const std::vector<DiseasePreset> presets{
        {"Like influenza",
         "The two periods are those of figure 2 in BMC Medicine 10, 159 (2012). The risk of a "
         "contact is our default.",
         {.latent = 36h, .infectious = {3 * oneDay}}},
        {"Like COVID-19 in early 2020",
         "R0 and the two periods are the starting values of Adam Kucharski's model of Wuhan "
         "(2020-ncov, 2020), whose incubation period stands for the latent one.",
         {.reproduction = 2.5, .latent = 7488min, .infectious = {4176min}}},
        {"Whatever can pass, does",
         "Every contact passes it on at once, and nobody recovers. This is reachability, not a "
         "disease.",
         {.transmission = 1, .latent = 0s, .infectious = {unlimited}, .repeat = Answer::No}}};
    return presets;
}

const Fields<RunSettings>& RunSettings::fields()
{
    static const Fields<RunSettings> table(
        fieldsOf(&RunSettings::disease),
        field("index", &RunSettings::index, "First case",
              "The people or groups among whom the first case is drawn")
            .naming(FieldKind::Person)
            .unsetMeans("anyone"),
        field("start", &RunSettings::start, "First infected at",
              "When the first case is infected: 6h after the first contact, or 2024-03-31 09:00 on "
              "the recording's clock")
            .unsetMeans("any time")
            .folded()
            .ofData(),
        field("major", &RunSettings::major, "Major from",
              "The share of the people from which an outbreak counts as major")
            .within(0, 1)
            .folded(),
        field("network", &RunSettings::contacts, "Contacts",
              "recorded: as they were. static: each pair at a constant rate. matrix: averaged over "
              "each two groups. homogeneous: averaged over all pairs")
            .folded(),
        field("runs", &RunSettings::runs, "Runs",
              "How many outbreaks are simulated. By default 10,000, and 1,000 above a million "
              "contacts")
            .within(1, 2e9)
            .folded(),
        seedField(&RunSettings::seed));
    return table;
}

std::string InterventionSettings::describe() const
{
    std::vector<std::string> parts;
    const std::string vaccine =
        efficacy < 1 ? std::format(" ({} effective)", describeShare(efficacy)) : "";
    if (!vaccinated.empty()) {
        parts.push_back(std::format("{} vaccinated{}",
                                    vaccinated.size() <= 3 ? join(vaccinated, ", ")
                                                           : counted(vaccinated.size(), "name"),
                                    vaccine));
    }
    if (doses > 0) {
        parts.push_back(std::format("{} vaccinated {} {}{}", *doses,
                                    strategy == Strategy::Random ? "at" : "by", nameOf(strategy),
                                    vaccine));
    }
    if (cohorting > 0) {
        parts.push_back(describeShare(cohorting) + " fewer contacts between groups");
    }
    if (isolating > 0) {
        parts.push_back(std::format("{} isolate after {}", describeShare(isolating),
                                    contactscope::describe(isolationDelay)));
    }
    if (screenEvery) {
        parts.push_back("screening every " + contactscope::describe(*screenEvery));
    }
    if (closeAfter) {
        parts.push_back(std::format("closure for {} at {}", contactscope::describe(closeFor),
                                    counted(*closeAfter, "case")));
    }
    return join(parts, " + ");
}

const Fields<InterventionSettings>& InterventionSettings::fields()
{
    using Own = InterventionSettings;
    static const Fields<Own> table(
        field("vaccinate", &Own::vaccinated, "Vaccinate",
              "People or groups, as in 1207,NUR. A name that is both is the person; write the "
              "group as role=1")
            .naming(FieldKind::Person)
            .unsetMeans("nobody by name"),
        field("doses", &Own::doses, "Doses", "Vaccinate this many people, beyond any who are named")
            .within(0, 1e7)
            .unsetMeans("not set"),
        field("strategy", &Own::strategy, "Give them by",
              "Who gets the doses: people at random, or those who rank highest by this"),
        field("efficacy", &Own::efficacy, "Efficacy",
              "The chance that a dose protects fully. Otherwise it does nothing")
            .within(0, 1)
            .withSlider(0, 1),
        field("choose-on", &Own::rankedOn, "Rank people on",
              "first-half ranks them on the first half of the time, and simulates on the second. A "
              "ranking that is tested on its own days flatters itself"),
        field("cohort", &Own::cohorting, "Cohorting",
              "The share of the contacts between groups that is removed")
            .within(0, 1)
            .withSlider(0, 1),
        field("isolate", &Own::isolating, "Share of cases that isolate",
              "The share of the cases that stop all their contacts")
            .within(0, 1)
            .withSlider(0, 1),
        field("isolation-delay", &Own::isolationDelay, "They isolate after",
              "How long after turning infectious they do so")
            .folded(),
        field("close-after", &Own::closeAfter, "Close a group at",
              "A group stops all contacts once this many of its cases have isolated while it was "
              "open")
            .within(1, 1e7)
            .unsetMeans("never"),
        field("close-for", &Own::closeFor, "It closes for", "How long a group stays closed")
            .folded(),
        field("screen-every", &Own::screenEvery, "Screen every",
              "Test everybody this often, such as 3d. Those who are found isolate")
            .positive()
            .unsetMeans("never"),
        field("sensitivity", &Own::sensitivity, "Sensitivity of the test",
              "The chance that a test finds an infectious case")
            .within(0, 1)
            .withSlider(0, 1)
            .folded());
    return table;
}

const Fields<OutbreakSettings>& OutbreakSettings::fields()
{
    static const Fields<OutbreakSettings> table(fieldsOf(&OutbreakSettings::runs),
                                                fieldsOf(&OutbreakSettings::interventions));
    return table;
}

const Fields<ScenarioSettings>& ScenarioSettings::fields()
{
    static const Fields<ScenarioSettings> table(
        fieldsOf(&ScenarioSettings::outbreak),
        field("scenarios", &ScenarioSettings::named, "Named scenarios",
              "More to compare, as in \"Nurses, vaccinate=NUR; Strict, isolate=0.9, cohort=0.5\"")
            .unsetMeans("none")
            .ofData());
    return table;
}

const Fields<ReplaySettings>& ReplaySettings::fields()
{
    static const Fields<ReplaySettings> table(
        fieldsOf(&ReplaySettings::outbreak),
        field("run", &ReplaySettings::run, "Run",
              "Which run to show, from 1. By default the first major one or, if the first 1,000 "
              "have none, their largest")
            .within(1, 2e9),
        field("after", &ReplaySettings::shownUntil, "Draw it after",
              "Draw the network this long after the first infection")
            .unsetMeans("its end"));
    return table;
}

const Fields<CentralitySettings>& CentralitySettings::fields()
{
    static const Fields<CentralitySettings> table(
        deltaField(&CentralitySettings::delta), fieldsOf(&CentralitySettings::disease),
        field("runs-each", &CentralitySettings::runsEach, "Outbreaks from each person",
              "How many outbreaks each person begins, for the risks and sizes: 0 for none. By "
              "default 200, and fewer on large data")
            .within(0, 1e7)
            .folded(),
        seedField(&CentralitySettings::seed), exactField(&CentralitySettings::exact));
    return table;
}

} // namespace contactscope
