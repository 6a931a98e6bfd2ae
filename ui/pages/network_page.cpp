#include "ui/pages/network_page.h"

#include "core/base/input_error.h"
#include "core/settings/selection_settings.h"
#include "ui/widgets/network_view.h"
#include "ui/widgets/param_form.h"
#include "ui/widgets/plain_text.h"
#include "ui/widgets/report_view.h"

#include <QCompleter>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QSlider>

namespace contactscope {
namespace {

constexpr int scrubberSteps = 500;

} // namespace

NetworkPage::NetworkPage(Workspace& workspace, const PageSpec& spec)
    : AnalysisPage(workspace, spec), m_play(new QPushButton(tr("&Play"))),
      m_scrubber(new QSlider(Qt::Horizontal)), m_time(new QLabel)
{
    m_play->setObjectName("play");
    m_play->setCheckable(true);
    m_scrubber->setObjectName("scrubber");
    m_scrubber->setAccessibleName(tr("End time"));
    m_scrubber->setRange(0, scrubberSteps);
    m_time->setMinimumWidth(fontMetrics().horizontalAdvance("2000-00-00 00:00:000"));
    auto* const bar = new QWidget;
    auto* const row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    row->addWidget(m_play);
    row->addWidget(m_scrubber, 1);
    row->addWidget(m_time);
    addBelow(bar);

    m_clock.setInterval(40);
    connect(&m_clock, &QTimer::timeout, this, &NetworkPage::advance);
    connect(m_play, &QPushButton::toggled, this, [this](bool playing) {
        if (!playing) {
            m_clock.stop();
            return;
        }
        m_clock.start();
        m_scrubber->setValue(m_scrubber->value() % scrubberSteps);
    });
    connect(m_scrubber, &QSlider::valueChanged, this, &NetworkPage::scrubTo);
    connect(&view(), &ReportView::viewAdded, this, [this](FigureView* added) {
        if (const auto* const network = qobject_cast<NetworkView*>(added)) {
            connect(network, &NetworkView::personClicked, this,
                    [this](const QString& label, bool second) {
                        setParam(second && wanted(0).params.contains("person") ? "other" : "person",
                                 label.toStdString());
                    });
        }
    });
    connect(&workspace, &Workspace::changed, this, &NetworkPage::showSettings);
    connect(&workspace, &Workspace::datasetsChanged, this, &NetworkPage::offerPeople);
    showSettings();
    offerPeople();
}

void NetworkPage::offerPeople()
{
    const NetworkPtr network = workspace().leadingNetwork();
    QStringList labels;
    for (std::size_t person = 0;
         network && network->personCount() <= 20'000 && person < network->personCount(); ++person) {
        labels << toQString(network->people().labels[person]);
    }
    for (const char* key : {"person", "other"}) {
        auto* const field = form().findChild<QLineEdit*>(key);
        field->setClearButtonEnabled(true);
        field->setCompleter(new QCompleter(labels, field));
    }
}

void NetworkPage::advance()
{
    if (!isVisible() || m_scrubber->value() == scrubberSteps || !workspace().leadingNetwork()) {
        m_play->setChecked(false);
    } else if (currentReport()) { // On a large network, playing waits for each frame.
        m_scrubber->setValue(m_scrubber->value() + 1);
    }
}

void NetworkPage::scrubTo(int position)
{
    if (const NetworkPtr network = workspace().leadingNetwork()) {
        const Duration time = network->span() / scrubberSteps * position;
        const Duration grain = network->span() > std::chrono::hours(10)
                                   ? std::chrono::minutes(1)
                                   : std::max(network->gaps().resolution, Duration{1});
        setParam("end", position == scrubberSteps
                            ? ""
                            : spellMoment(network->start() + time - time % grain, *network));
    }
}

void NetworkPage::showSettings()
{
    const NetworkPtr network = workspace().leadingNetwork();
    const ParamValues values = workspace().settings().pageParams(spec().id);
    const ParamSpec end{.key = "end", .label = "", .help = ""};
    m_time->setText(values.contains("end") ? toQString(printable(values.at("end"))).toHtmlEscaped()
                                           : tr("the end"));
    if (!network || m_scrubber->isSliderDown() || m_play->isChecked() || m_scrubber->hasFocus()) {
        return;
    }
    const QSignalBlocker quiet(m_scrubber);
    try {
        const double elapsed =
            toSeconds(momentFrom(end, values, *network).value_or(unlimited) - network->start());
        m_scrubber->setValue(
            qRound(scrubberSteps
                   * std::clamp(elapsed / std::max(toSeconds(network->span()), 1e-9), 0.0, 1.0)));
    } catch (const UsageError&) {
        m_scrubber->setValue(scrubberSteps); // The page's banner explains.
    }
}

} // namespace contactscope
