#pragma once

#include "ui/pages/analysis_page.h"

class QLabel;
class QSlider;

namespace contactscope {

/// The general page, with a time scrubber, and people picked by a click.
class NetworkPage : public AnalysisPage {
    Q_OBJECT

public:
    NetworkPage(Workspace& workspace, const PageSpec& spec);

private:
    void showSettings();
    void scrubTo(int position);
    void advance();
    void offerPeople();

    QPushButton* m_play;
    QSlider* m_scrubber;
    QLabel* m_time;
    QTimer m_clock;
};

} // namespace contactscope
