#pragma once

#include "ui/pages/analysis_page.h"

namespace contactscope {

class PlayBar;

/// The general page, with a playhead, and people picked by a click. The playhead is no setting: it
/// is neither saved nor undone.
class NetworkPage : public AnalysisPage {
    Q_OBJECT

public:
    NetworkPage(Workspace& workspace, const PageSpec& spec);

    [[nodiscard]] ViewSettings shownSettings() const override;

private:
    /// Takes the playhead back to the end if the data or the page's own end has changed.
    void followPeriod();
    void pickPerson(const QString& label, bool second);
    void scrubTo(int position);

    PlayBar* m_bar;
    /// The period and the network that the scrubber runs over.
    std::optional<Moment> m_start;
    std::optional<Moment> m_end;
    std::weak_ptr<const ContactNetwork> m_network;
    /// Empty at the end.
    std::optional<Moment> m_playhead;
};

} // namespace contactscope
