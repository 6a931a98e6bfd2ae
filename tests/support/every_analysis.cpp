#include "tests/support/every_analysis.h"

#include "core/analyses/hcn/hcn_analyses.h"
#include "core/import/importer.h"
#include "core/library/catalogue.h"

namespace contactscope::test {

EveryAnalysis::EveryAnalysis(const std::string& rows) : m_text("t i j class_i class_j\n")
{
    for (const std::string& row : split(rows, '\n')) {
        m_text += row + " X X\n";
    }
    std::ranges::replace(m_text, '\t', ' ');
    m_folder.write(catalogueEntry("ht09")->contacts.name, m_text);
    qputenv("CONTACTSCOPE_DATA", m_folder.path().c_str());
}

EveryAnalysis::~EveryAnalysis()
{
    qputenv("CONTACTSCOPE_DATA", m_usualFolder);
}

DatasetPtr EveryAnalysis::freshDataset() const
{
    return std::make_shared<const Dataset>(importText("test", m_text));
}

std::vector<EveryAnalysis::Case> EveryAnalysis::cases() const
{
    const HcnConfig small{.people = 8,
                          .attributes = {{"team", {2}, 3, {0.9}}, {"floor", {3}, 1, {0.9}}}};
    std::vector<Case> all;
    for (const Analysis* analysis : analyses()) {
        const bool isHcn =
            std::ranges::contains(pageNamed("hcn").panels, analysis, &Panel::analysis);
        if (isHcn) {
            all.push_back({analysis, {{}, {}, HcnSeedSettings{{{small}}, 3}}});
        }
        all.push_back({analysis, {{freshDataset()}, {}, HcnSettings{small, HcnSource::Dataset}}});
    }
    return all;
}

} // namespace contactscope::test
